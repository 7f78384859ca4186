"""Words are shown as their list spells them, though games are scored on the stored form."""

import json
import unicodedata
from pathlib import Path

import pytest

import treegen
from treegen.render.charts.sheets import chart_sheet
from treegen.rules.patterns import score
from treegen.tree.file import checksum

KOREAN = unicodedata.normalize("NFD", "한자 산나 한나 잔하").split()
#: Each word has a letter that is stored as another.
GAMES = {
    "hebrew": (["שלום", "חלום", "מלון", "חלון"], {"same_letters": "מם,נן"}),
    "korean": (KOREAN, {"same_letters": "\u1102\u11ab"}),
    "german": (["große", "grüße", "süßes", "stoße"], {"same_letters": "sß"}),
    "greek": (["λογος", "νομος", "τοπος", "πονος"], {}),
    "spanish": (["árbol", "ángel", "débil", "fácil"], {"fold_accents": True}),
}


class Language:
    def __init__(self, name):
        self.words, self.settings = GAMES[name]
        self.flags = [
            f"--{key.replace('_', '-')}" + ("" if value is True else f"={value}")
            for key, value in self.settings.items()
        ]
        Path("w.txt").write_text("\n".join(self.words), encoding="utf-8")
        self.lists = treegen.load_lists("w.txt", **self.settings)
        treegen.save(treegen.build(self.lists), "t.json")
        self.tree = treegen.load("t.json")

    def check(self, text):
        """Some word is there as spelt, and none in its stored form, in either case."""
        plain = self.lists.alphabet.seen_in(self.words)
        spelt = {*self.words, *map(plain.upper, self.words)}
        stored = {*self.lists.answers, *map(plain.upper, self.lists.answers)} - spelt
        assert any(word in text for word in spelt), text
        assert not [word for word in stored if word in text], text


@pytest.fixture(params=GAMES)
def language(request, run):
    return Language(request.param)


def test_commands_that_print(language, run):
    word, lists = language.words[0], ["--answers", "w.txt", *language.flags]
    for command in (
        ["words", "w.txt", *language.flags],
        ["words", "w.txt", "--within", "w.txt", "--top", "3", *language.flags],
        ["stats", "t.json"],
        *(["export", "t.json", "--format", name] for name in ("lines", "selby", "olson", "csv")),
        ["openers", "score", word, *lists],
        ["openers", "score", word, "--json", *lists],
        ["openers", "rank", word, "--json", *lists],
    ):
        language.check(run(*command).stdout)


def test_commands_that_play(language, run):
    first = language.lists.casing.spelt(language.tree.root.guess)
    hidden = next(word for word in language.words if word != first)
    for command in (
        ["lookup"],
        ["lookup", "--json", "--top", "2"],
        ["lookup", "--rate", hidden],
        ["lookup", "--boards", "2", "--json"],
        ["solve", hidden],
        ["solve", hidden, first, "--json"],
        ["review", first, hidden],
        ["review", first, hidden, "--json"],
    ):
        language.check(run(*command, "--tree", "t.json").stdout)
    assert "your word" in run("lookup", "--rate", hidden, "--tree", "t.json").stdout
    language.check(run("play", "--tree", "t.json", input="quit\n").stdout)
    practice = ["practice", "--answers", "w.txt", "--word", hidden, *language.flags]
    language.check(run(*practice, input=f"{first}\ngive up\n").stdout)


def test_python_results_are_spelt_and_can_be_given_back(language):
    tree = language.tree
    assert sorted(treegen.lookup(tree).candidates) == sorted(language.words)
    for word in language.words:
        *before, last = rows = treegen.solve(tree, word)
        assert last.guess == treegen.lookup(tree, before).guess == word
        assert treegen.review(tree, rows).turns[-1].guess == word
        assert treegen.solve(tree, [word])[-1].guess == word


def test_the_page(language, browser):
    treegen.save_page(language.tree, "page.html")
    page = browser.new_page()
    page.goto(Path("page.html").resolve().as_uri())
    page.get_by_role("button", name="Suggest words").click()
    page.wait_for_selector("#suggestion[data-guess]:not(:empty)")
    language.check(page.inner_text("body"))
    page.close()


def test_sheets_and_pictures(language):
    card = treegen.make_card(like=language.tree)
    for name in ("card.txt", "card.html", "card.json"):
        treegen.save_card(card, name)
        language.check(Path(name).read_text(encoding="utf-8"))
    for style in ("pocket", "full"):
        for kind in ("html", "md", "txt", "csv"):
            drawing = treegen.draw_chart(language.tree, kind, style=style, min_bucket=1)
            language.check(drawing.data.decode())
    language.check(treegen.draw_diagram(language.tree, "dot").data.decode())
    language.check(treegen.draw_diagram(language.tree, style="rings").data.decode())


def test_spellings_outlast_exporting_copying_and_joining(language):
    Path("t.txt").write_text(treegen.export_tree(language.tree), encoding="utf-8")
    for lists in (
        treegen.import_tree("t.txt", **language.settings).lists,
        treegen.settings_like(language.tree)[0],
        treegen.load_lists([Path("w.txt"), Path("w.txt")], **language.settings),
        treegen.load_lists(language.words, **language.settings),
    ):
        assert sorted(map(lists.casing.spelt, lists.answers)) == sorted(language.words)
    fewer = treegen.load_lists("w.txt", exclude=language.words[:1], **language.settings)
    assert sorted(fewer.answers.spelt) == sorted(language.words[1:])


def test_the_first_spelling_of_the_answers_is_shown():
    answers, guesses = ["PAPÁ", "papa", "mama"], ["papà", "mamá", "bebé"]
    casing = treegen.load_lists(answers, guesses, fold_accents=True).casing
    assert casing.upper("papa mama bebe") == "PAPÁ MAMA BEBÉ"


def test_a_copy_that_stops_folding_gets_its_accents_back(run):
    lists, _ = treegen.settings_like(Language("spanish").tree, fold_accents=False)
    assert set(lists.answers) == set(GAMES["spanish"][0])


def test_a_spelling_has_one_character_for_each_tile():
    lists = treegen.load_lists(["שָׁלוֹם"], fold_accents=True, same_letters="מם")
    assert lists.answers.spelt == ["שלום"]


def test_a_pocket_chart_colours_the_stored_letters():
    words = ["ábaco", "abaca", "bácoa", "cábao", "zzzzz"]
    lists = treegen.load_lists(words, fold_accents=True)
    tree, lower = treegen.build(lists, treegen.Options(prefix=("zzzzz",))), lists.casing.lower
    line = chart_sheet(tree, "pocket").lines[0]
    assert len(line.choices) == 4
    assert all(pattern == score(lower(line.guess), lower(word)) for word, pattern in line.choices)


@pytest.mark.parametrize("spellings", [{"arbol": "ángel"}, {"arbol": 5}, {"otros": "ótros"}, []])
def test_a_false_spelling_in_a_tree_file_is_refused(run, spellings):
    Language("spanish")
    document = json.loads(Path("t.json").read_bytes()) | {"spellings": spellings}
    Path("t.json").write_text(json.dumps(document | {"checksum": checksum(document)}))
    with pytest.raises(treegen.TreeFileError, match=r"spellings|none of its word lists"):
        treegen.load("t.json")
