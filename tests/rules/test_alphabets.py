"""Games of digits and symbols, folded accents, jamo, and scripts that run from right to left."""

import csv
import json
import random
import re
import shlex
import threading
import unicodedata

import pytest
from helpers import build, random_words
from phone import phone_in

import treegen
from treegen.cli import progress
from treegen.rules.letters import LETTERS, Alphabet
from treegen.rules.notation import parse_played, parse_turns

DIGITS, SUMS = "0123456789", "0123456789+-*/="
PRIMES = ["10007", "10211", "12011", "13597", "99991"]
EQUATIONS = ["1+2=3", "2*3=6", "3*2=6", "8/4=2", "-1=-1", "+1=+1", "9-4=5"]
HEBREW = ["שולחן", "מחברת", "תלמיד", "משפחה", "ילדים", "חברים", "ספרים"]
KOREAN = [unicodedata.normalize("NFD", word) for word in ("사람", "하늘", "학교")]


@pytest.fixture
def built(run, tmp_path):
    def from_words(words, *flags):
        (tmp_path / "w.txt").write_text("\n".join(words), encoding="utf-8")
        run("build", "--answers", "w.txt", *flags, "-o", "t.json")
        run("verify", "t.json")
        return treegen.load(tmp_path / "t.json")

    return from_words


@pytest.mark.parametrize(
    "text",
    [
        "\r\n".join(PRIMES),
        "\ufeff" + ", ".join(PRIMES) + " # primes",
        json.dumps(PRIMES),
        json.dumps(list(map(int, PRIMES))),
        "word\n" + "\n".join(f'"{word}"' for word in PRIMES),
        "rank,word,count\n" + "\n".join(f"{n},{w},{7**n}" for n, w in enumerate(PRIMES, 1)),
        "\n".join(f"2024-01-0{n}\t{word}" for n, word in enumerate(PRIMES, 1)),
    ],
)
def test_layouts_of_digits(tmp_path, text):
    (tmp_path / "f").write_text(text, encoding="utf-8")
    assert treegen.select_words([tmp_path / "f"], alphabet=DIGITS) == PRIMES


@pytest.mark.parametrize(
    ("words", "flags", "cause"),
    [
        (PRIMES, [], "--alphabet"),
        (EQUATIONS, [], "--alphabet"),
        (["crane", "sl8te"], [], "--alphabet"),
        ([*PRIMES, "1009"], ["--alphabet", DIGITS], "line 6: '1009' has 4"),
        ([*PRIMES, "1+2=3"], ["--alphabet", DIGITS], "line 6: '1+2=3' has characters"),
        (PRIMES, ["--alphabet", "0,1"], "',' cannot be a tile"),
        (PRIMES, ["--alphabet", DIGITS, "--guesses", "accepted"], "not in the alphabet"),
    ],
)
def test_refusals(run, tmp_path, words, flags, cause):
    (tmp_path / "f").write_text("\n".join(words))
    assert cause in run("build", "--answers", "f", *flags, "-o", "t.json", status=2).stderr


def test_rows_of_symbols():
    digits, sums = LETTERS.changed(DIGITS, False), LETTERS.changed(SUMS, False)
    assert parse_turns("12+35=47=GBBYBBGB 10*2/4=5 🟩⬛⬛⬛⬛⬛⬛🟪 --------", 8, sums) == [
        ("12+35=47", ("GBBYBBGB",)),
        ("10*2/4=5", ("GBBBBBBY",)),
        (None, ("BBBBBBBB",)),
    ]
    assert parse_turns("10211 10211=20100 10211 GYBBB", 5, digits) == [
        (None, ("YBGYY",)),
        ("10211", ("GBYBB",)),
        ("10211", ("GYBBB",)),
    ]
    assert parse_turns("10211=20100,-,00002", 5, digits, 3) == [("10211", ("GBYBB", "", "BBBBG"))]
    shared = "nerdlegame 728 2/6\n\n🟩⬛⬛⬛⬛⬛⬛🟪\n🟩🟩🟩🟩🟩🟩🟩🟩\n10*2/4=5 12+35=47"
    assert parse_played(shared, 8, sums) == [("10*2/4=5", "GBBBBBBY"), ("12+35=47", "GGGGGGGG")]
    assert parse_played("10211 13597", 5, digits) == [("10211", None), ("13597", None)]
    with pytest.raises(treegen.InputError, match="'13597' is not a row of colours"):
        parse_turns("13597", 5, digits)


@pytest.mark.parametrize(("words", "tiles"), [(PRIMES, DIGITS), (EQUATIONS, SUMS)])
def test_symbols_from_list_to_export(run, built, tmp_path, words, tiles):
    tree = built(words, "--alphabet", tiles)
    for word in words[1:]:
        advice = treegen.lookup(tree, [f"{words[0]}={treegen.score(words[0], word)}"])
        assert word in advice.candidates
    assert json.loads(run("stats", "t.json", "--answers", "w.txt", "--json").stdout)[
        "answers"
    ] == len(words)
    for style in ("lines", "selby", "olson"):
        run("export", "t.json", "--format", style, "-o", "e")
        assert "--alphabet" in run("import", "e", "-o", "i.json", status=2).stderr
        run("import", "e", "--alphabet", tiles, "-o", "i.json")
        assert treegen.load(tmp_path / "i.json").root == tree.root
    flags = ["--answers", "w.txt", "--alphabet", tiles, "--word", words[1]]
    assert "Solved in 2" in run("practice", *flags, input="\n".join(words[:2])).stdout


def test_openers_and_cards_take_the_alphabet(run, tmp_path):
    (tmp_path / "w.txt").write_text("\n".join(PRIMES))
    flags = ["--answers", "w.txt", "--alphabet", DIGITS]
    (best,) = json.loads(run("openers", "rank", "10211", "--json", *flags).stdout)
    assert (best["word"], best["total"]) == ("10211", 9)
    suggested = run("openers", "search", "--words", 1, "--seconds", 0.1, *flags).stdout
    run(*shlex.split(suggested.splitlines()[-1])[1:])
    run("card", "--prefix", "10211", *flags, "-o", "card.json")
    assert json.loads((tmp_path / "card.json").read_text())["mean"] == 9 / 5


def test_weights_and_history_of_digits(run, built, tmp_path):
    built(PRIMES, "--alphabet", DIGITS)
    (tmp_path / "odds").write_text("10007,10211\n10211,3\n12011,1\n13597,1\n99991,1")
    (tmp_path / "past").write_text("date,word\n2024-01-01,10211\n")
    run("build", "--like", "t.json", "--weights", "odds", "-o", "w.json")
    run("build", "--like", "t.json", "--history", "past", "-o", "h.json")
    assert treegen.load(tmp_path / "w.json").lists.weights.values == (10211, 3, 1, 1, 1)
    assert treegen.load(tmp_path / "h.json").lists.weights.history.words == ("10211",)


def test_symbols_stay_text(run, built, tmp_path):
    built(EQUATIONS, "--alphabet", SUMS, "--prefix", "2*3=6")
    run("chart", "t.json", "-o", "c.csv")
    run("chart", "t.json", "-o", "c.md")
    cells = {
        cell for row in csv.reader((tmp_path / "c.csv").read_text().splitlines()) for cell in row
    }
    assert {"'-1=-1", "'+1=+1"} < cells
    assert not any(cell.startswith(("=", "+", "-")) for cell in cells)
    assert not re.search(r"\d\*\d", (tmp_path / "c.md").read_text())


def test_folded_accents(run, built, tmp_path):
    tree = built(["HADÈS", "hades", "cañón", "canon", "e\u0301cole"], "--fold-accents")
    assert tree.lists.answers.words == ("canon", "ecole", "hades")
    assert treegen.solve(tree, "HADÈS")[-1].guess == "hadès"
    kept = run("words", "w.txt", "--fold-accents", "--alphabet", "Ñ").stdout
    assert kept.split() == ["canon", "cañón", "école", "hadès"]


def test_folded_spellings_add_their_weights():
    weights = {"côtes": 2, "cotés": 3, "école": 1}
    plain = treegen.load_lists(list(weights), weights=weights)
    tree = treegen.build(plain)
    for lists in (
        treegen.load_lists(list(weights), weights=weights, fold_accents=True),
        treegen.settings_like(tree, fold_accents=True)[0],
    ):
        assert lists.weight_of == {"cotes": 5, "ecole": 1}


@pytest.mark.parametrize(
    ("words", "guess", "hidden", "pattern"),
    [
        (["שלומי", "חלומך", "מלכים"], "חלומך", "מלכים", "BGBYY"),
        ([unicodedata.normalize("NFD", w) for w in ("가방", "수박")], "가방", "수박", "YBGGB"),
    ],
)
def test_the_offered_letters_become_one_tile(run, built, caplog, words, guess, hidden, pattern):
    assert treegen.solve(built(words, "--prefix", guess), hidden)[0].pattern != pattern
    groups = re.search("--same-letters (.*)", caplog.text)[1]
    caplog.clear()
    tree = built(words, "--prefix", guess, "--same-letters", groups)
    assert treegen.solve(tree, hidden)[0].pattern == pattern
    assert treegen.lookup(tree, f"{guess}={pattern}").guess == unicodedata.normalize("NFD", hidden)
    assert "--same-letters" not in caplog.text


def test_same_letters_everywhere(run, built, tmp_path):
    flag = ["--same-letters", "ßs,Œo"]
    tree = built(["große", "wiese", "cœurs", "grose"], *flag)
    assert tree.lists.answers.words == ("cours", "grose", "wiese")
    assert json.loads((tmp_path / "t.json").read_bytes())["version"] == 3
    weights = {"große": 2, "grose": 3, "wiese": 1}
    assert treegen.settings_like(tree, weights=weights)[0].weight_of["grose"] == 5
    assert treegen.lookup(tree, history=["GROẞE"]).played_before == ("große",)
    assert run("words", "w.txt", *flag).stdout.split() == tree.lists.answers.spelt
    played = run("practice", "--answers", "w.txt", *flag, "--word", "grose", input="große").stdout
    assert "Solved in 1" in played
    run("export", "t.json", "-o", "lines")
    run("import", "lines", *flag, "-o", "back.json")
    assert treegen.load(tmp_path / "back.json").lists.alphabet == tree.lists.alphabet
    found = run("openers", "search", "--words", 1, "--seconds", 0, "--answers", "w.txt", *flag)
    assert "--same-letters" in found.stdout
    run("card", "--answers", "w.txt", "--prefix", "große", *flag, "-o", "card.txt")


@pytest.mark.parametrize("groups", ["s", "sß,sz", "s1"])
def test_a_bad_group_is_refused(groups):
    with pytest.raises(treegen.InputError, match="cannot be a group"):
        treegen.load_lists(["große"], same_letters=groups)


def test_jamo_stay_apart(built):
    tree = built(KOREAN)
    assert tree.lists.answers.words == tuple(sorted(KOREAN))
    assert treegen.solve(tree, "사람")[-1].guess == KOREAN[0]


def test_syllables_saved_as_jamo_are_still_syllables():
    words = ["바나나", "선생님"]
    saved = [unicodedata.normalize("NFD", word) for word in words]
    assert treegen.load_lists(saved).answers.words == tuple(words)


def test_right_to_left_in_the_terminal_and_diagrams(run, built, tmp_path):
    built(HEBREW, "--prefix", "מחברת")
    assert treegen.score("מחברת", "משפחה") == "GYBBB"
    board = run("solve", "משפחה", "--tree", "t.json").stdout
    assert "\u200e".join(["", " ת ", " ר ", " ב ", "(ח)", "[מ]", ""]) in board
    run("diagram", "t.json", "-o", "d.dot")
    tiles = re.findall(
        r'<TD BGCOLOR="(#\w+)"[^>]*><FONT[^>]*>(.)<', (tmp_path / "d.dot").read_text()
    )
    assert {letter for _, letter in tiles[4::5]} == {"מ"}
    assert ("#1e6b34", "מ") in tiles
    run("chart", "t.json", "-o", "c.md")
    assert "⬜⬜⬜🟨🟩 `GYBBB`" in (tmp_path / "c.md").read_text()


def test_the_first_step_is_announced_before_any_report(monkeypatch):
    said = threading.Event()
    monkeypatch.setattr(progress, "notice", lambda step: step == "Preparing" and said.set())
    with progress.showing_progress("Preparing"):
        assert said.wait(30)


def test_the_page_spells_as_python_does(browser, page_of):
    generator = random.Random(0)
    texts = random_words(0, 300, "aIİıiÈéñÑ\u0303ßΣςй한\u1112\u1161ㄱשָׁأ1+%", 6)
    cases = [
        (Alphabet(generator.choice(["", "ñй"]), *generator.choices([False, True], k=3)), text)
        for text in texts
    ]
    groups = [(), ("ai", "sß", "\u1112\u11ab")]
    cases = [(each._replace(same_letters=generator.choice(groups)), text) for each, text in cases]
    with phone_in(browser) as phone:
        found = phone.open(page_of("safe")).page.evaluate(
            """(cases) => cases.map(([alphabet, text]) =>
                ["lower", "upper"].map((to) => modules.rules.casing(alphabet)[to](text)))""",
            [[alphabet._asdict(), text] for alphabet, text in cases],
        )
    assert found == [[alphabet.lower(text), alphabet.upper(text)] for alphabet, text in cases]


def test_symbols_survive_in_the_address(browser, tmp_path):
    words = ["%41=1", "1+2=3", "8/4=2"]
    tree = treegen.build(treegen.load_lists(words, alphabet=SUMS + "%"))
    treegen.save_page(tree, tmp_path / "p.html")
    rows = [{"guess": word, "pattern": treegen.score(word, words[2])} for word in words[:2]]
    with phone_in(browser) as phone:
        page = phone.open((tmp_path / "p.html").as_uri()).page
        phone.play(*(f"{row['guess']}={row['pattern']}" for row in rows))
        board = phone.board
        page.evaluate("localStorage.clear()")
        page.reload()
        assert "%2541" in page.url
        assert phone.board == board


def test_an_html_chart_draws_the_first_colour_on_the_right(browser, tmp_path):
    treegen.save_chart(build([HEBREW], "מחברת"), tmp_path / "c.html")
    with browser.new_page() as page:
        page.goto((tmp_path / "c.html").as_uri())
        tiles = page.locator('#start [aria-label$=" GYBBB"]').first
        assert tiles.locator(".G").bounding_box()["x"] > tiles.locator(".Y").bounding_box()["x"]
