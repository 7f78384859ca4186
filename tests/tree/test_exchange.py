import csv
import json

import pytest
from helpers import build, bundled, random_words
from hypothesis import given
from hypothesis import strategies as st

import treegen
from treegen.tree.formats import FORMATS

GAMES = {"crane": ("crane",), "slate": ("crane", "slate"), "plate": ("crane", "slate", "plate")}
HOLLOW = """\
crane GGGGG1
      BBGBG1 slate GGGGG2
                   BGGGG2 plate GGGGG3
"""
FULL = "crane GGGGG1\ncrane BBGBG1 slate GGGGG2\ncrane BBGBG1 slate BGGGG2 plate GGGGG3\n"
DIGITS = "crane 22222\ncrane 00202 slate 22222\ncrane 00202 slate 02222 plate 22222\n"
OLSON = {
    "guess": "crane",
    "n": 3,
    "map": {
        "22222": "crane",
        "00202": {"guess": "slate", "map": {"22222": "slate", "02222": "plate"}},
    },
}


def imported(folder, text, **settings):
    (folder / "other").write_text(text, encoding="utf-8")
    return treegen.import_tree(folder / "other", **settings)


@pytest.mark.parametrize(
    "text",
    [
        "crane\ncrane,slate\ncrane,slate,plate\n",
        '\ufeff# games\r\n"CRANE";;\r\n\r\nCRANE;SLATE;\r\nCRANE;SLATE;PLATE',
        "Words;note;Answer\ncrane slate plate;a, b;plate\n;;\ncrane;;crane\ncrane slate;;slate",
        HOLLOW,
        FULL,
        DIGITS,
        DIGITS.replace(" 22222", "").replace(" ", ","),
        DIGITS.translate(str.maketrans("02", "bg")),
        DIGITS.translate(str.maketrans("02", "BG")).upper(),
        DIGITS.replace("0", "⬜\ufe0f").replace("2", "🟩"),
        json.dumps({"words": list(GAMES), "about": {"by": "me"}, "root": OLSON}),
        json.dumps({"data": {"tree": OLSON}}),
        json.dumps(OLSON),
        json.dumps(OLSON).replace("map", "next").replace("2", "+").replace("0", "_"),
        json.dumps(OLSON).replace("map", "children").replace("00202", "20"),
        json.dumps(OLSON).replace("00202", "20"),
        json.dumps({"guess": "crane", "next": {"won": "crane"}, "others": OLSON["map"]}),
        f"export default {json.dumps(OLSON, indent=1)};\n",
    ],
)
def test_each_format_is_recognised(tmp_path, text):
    assert imported(tmp_path, text).games() == GAMES


def test_words_made_of_digits_are_not_taken_for_colours(tmp_path):
    tree = imported(tmp_path, "10210\n10210,22222\n10210,00121\n", alphabet="012")
    assert set(tree.games()) == {"10210", "22222", "00121"}


def test_selby_is_written_hollow(tmp_path):
    assert treegen.export_tree(imported(tmp_path, FULL), "selby") == HOLLOW


@given(
    st.integers(0, 999),
    st.integers(1, 40),
    st.integers(3, 5),
    st.sampled_from([style for style in FORMATS if style != "json"]),
    st.integers(0, 3),
)
def test_round_trips(tmp_path_factory, seed, count, length, style, prefix):
    words = random_words(seed, count + 3, "abgyñ", length)
    tree = build(
        (words[:count], words), " ".join(words[:prefix]), strategy="entropy", max_guesses=20
    )
    back = imported(tmp_path_factory.mktemp("tree"), treegen.export_tree(tree, style))
    assert back.root == tree.root
    assert treegen.verify(back) == []


def test_a_cover_comes_back_when_the_answers_are_named(tmp_path):
    back = imported(tmp_path, treegen.export_tree(bundled("safe")), answers="likely")
    assert back.root == bundled("safe").root
    assert back.lists == treegen.load_lists("likely", "accepted", cover="accepted")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            "crane,slate\ncrane,plate\n",
            "line 2: it plays plate after BBGBG, but line 1 plays slate",
        ),
        ("crane\nslate\n", "line 2: it plays slate first"),
        ("crane,slate,crane\n", "line 1: the game goes on"),
        ("crane,sl\x1bte\n", r"line 1: 'sl\\x1bte' is not a word"),
        (HOLLOW.replace("BGGGG2", "YGGGG2"), "line 3: slate against plate gives BGGGG"),
        (HOLLOW.replace("GGGGG3", "GGGGG4"), "line 3: each step"),
        (HOLLOW.replace(" plate GGGGG3", ""), "line 3: the game stops"),
        (json.dumps(OLSON).replace("02222", "12222"), "branch '00202 12222': slate against plate"),
        (json.dumps(OLSON)[:-9], "line 1: this is cut short"),
        ('{"guess":"crane","map":{"00000":' * 400 + '"x"' + "}}" * 400, "deep"),
        ("", "no games"),
        ('{"guess":"crane","map":{"00000":"moist","00000":"pithy"}}', "'00000' twice"),
        ('{"guess":"crane","kids":[{"guess":"moist"}]}', "'kids' cannot be read"),
        ('{"guess":"crane","00000":"moist"}', "'00000' cannot be read"),
        ("A tree for crane:\ncrane,moist", "line 1: .* known format"),
        ("crane\ncrane ⬜⬜⬜⬜⬜ 1 moist", "line 2: .* known format"),
        ("crane BBBBB moist pithy", "line 1: .* known format"),
        (DIGITS.replace("02222", "12222"), "line 3: slate against plate gives BGGGG"),
        (DIGITS.replace(" plate 22222", ""), "line 3: the game stops"),
        (json.dumps({"easy": OLSON, "hard": OLSON}), "both 'easy' and 'hard'"),
        (json.dumps({"map": OLSON["map"]}), "the top: a node should be"),
    ],
    ids=range(21),
)
def test_inconsistent_trees_are_refused(tmp_path, text, cause):
    with pytest.raises(treegen.InputError, match=cause):
        imported(tmp_path, text)


@pytest.mark.slow
def test_an_imported_tree_works_with_every_command(run):
    run("export", "tears", "--format", "selby", "-o", "t.tree")
    assert "16,174" in run("import", "t.tree", "-o", "t.json").stdout
    assert run("lookup", "--tree", "t.json", "BBBBB").stdout == "doing\n"
    for command in (
        "verify",
        "stats",
        "compare tears",
        "chart -o c.txt",
        "diagram -o d.dot",
        "page -o p.html",
    ):
        run(*command.split(), "t.json")
    assert "illegal" in run("import", "t.tree", "--mode", "hard", "-o", "t.json", status=2).stderr


def test_long_games_are_losses(tmp_path):
    words = [first + "ight" for first in "eflmnrst"]
    text = "\n".join(",".join(words[:count]) for count in range(1, 9))
    assert treegen.stats(imported(tmp_path, text)).lost == ("sight", "tight")
    assert treegen.stats(imported(tmp_path, text, max_guesses=8)).lost == ()
    assert treegen.verify(imported(tmp_path, text)) == []


def test_olson_has_the_counts_of_each_node(tmp_path):
    root = json.loads(treegen.export_tree(imported(tmp_path, FULL), "olson"))
    assert (root["depth"], root["ranking"]) == (2, {"counts": [1, 1, 1]})
    assert root["map"]["00202"]["ranking"] == {"counts": [1, 1]}


def test_a_bundled_tree_is_exported_as_a_tree_file(run):
    run("export", "tears", "--format", "json", "-o", "t.json")
    assert treegen.load("t.json") == bundled("tears")


def test_the_odd_word_out_is_the_one_blamed(tmp_path):
    with pytest.raises(treegen.InputError, match="line 3: 'cranes' is not a word of 5"):
        imported(tmp_path, "crane\ncrane,slate\ncranes\n")


def test_csv_has_a_line_for_each_word(tmp_path):
    text = treegen.export_tree(imported(tmp_path, FULL), "csv")
    assert list(csv.reader(text.splitlines())) == [
        ["answer", "guesses", "words"],
        ["crane", "1", "crane"],
        ["plate", "3", "crane slate plate"],
        ["slate", "2", "crane slate"],
    ]
    with pytest.raises(treegen.InputError, match="line 5: it has no cell"):
        imported(tmp_path, text + "total,6")


def test_csv_holds_no_formula(tmp_path):
    tree = imported(tmp_path, "-1+2\n-1+2,+1-2\n", alphabet="12+-")
    text = treegen.export_tree(tree, "csv")
    assert list(csv.reader(text.splitlines()))[1] == ["'+1-2", "2", "'-1+2 +1-2"]
    assert imported(tmp_path, text, alphabet="12+-").root == tree.root
