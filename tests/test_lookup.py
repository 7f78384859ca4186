import json
import random

import pytest
from helpers import bundled

import treegen
from treegen.lists.wordlists import bundled_list
from treegen.rules.patterns import is_legal


@pytest.mark.parametrize("name", treegen.bundled_trees())
def test_true_colours_solve_every_word_as_recorded(name):
    tree = bundled(name)
    for word, game in tree.games().items():
        assert tuple(row.guess for row in treegen.solve(tree, word)) == game


@pytest.mark.parametrize("name", ["original", pytest.param("hard", marks=pytest.mark.slow)])
def test_words_outside_the_tree_are_found_legally(name):
    tree = bundled(name)
    outside = sorted(set(bundled_list("accepted").words) - tree.lists.targets)
    for word in ["kefir", *random.Random(1).sample(outside, 25)]:
        rows = treegen.solve(tree, word)
        assert rows[-1] == (word, "GGGGG")
        assert all(is_legal(row.guess, rows[:i], tree.options.mode) for i, row in enumerate(rows))


@pytest.mark.slow
def test_after_another_first_word_the_answers_are_found_in_time():
    tree = bundled("original")
    for word in random.Random(2).sample(tree.lists.answers.words, 8):
        rows = [f"adieu={treegen.score('adieu', word)}"]
        while not (advice := treegen.lookup(tree, rows)).solved:
            assert word in advice.candidates
            rows.append(treegen.score(advice.guess, word))
        assert len(rows) <= 6


@pytest.mark.parametrize("rows", [["--g-y"], ["-----"], ["-g-y-"], ["-", "-", "g", "-", "y"]])
def test_dashes_are_tiles(run, rows):
    plain = "".join(rows).replace("-", "B")
    assert run("lookup", *rows).stdout == run("lookup", plain).stdout


def test_piped_output_is_the_guess_alone(run):
    assert run("lookup", "--tree", "original").stdout == "salet\n"
    assert run("lookup", "--tree", "original", "SALET=bbbbb").output == "courd\n"


def test_a_grid_on_standard_input(run):
    grid = "\ufeffWordle 1,010 4/6*\r\n\r\n⬛⬛⬛⬛⬛\r\n".encode()
    assert run("lookup", "--tree", "original", "-", input=grid).stdout == "courd\n"


def test_json(run):
    assert json.loads(run("lookup", "--tree", "optimal", "--json", "crane=GGGGG").stdout) == {
        "guess": None,
        "solved": True,
        "remaining": 1,
        "candidates": ["crane"],
        "on_tree": False,
    }


def test_answers_are_listed_before_cover_words():
    tree = bundled("safe")
    advice = treegen.lookup(tree, ["BYBBG"])
    is_answer = [word in tree.lists.answer_set for word in advice.candidates]
    assert is_answer == sorted(is_answer, reverse=True)
    assert set(is_answer) == {True, False}


def test_leaving_the_tree_is_said_once(run):
    result = run("lookup", "crane=BYBBG", "house=BYBBG")
    assert result.stderr.count("Off the tree") == 1
    assert result.stdout.strip() in bundled_list("accepted").words


def test_no_fit_points_to_the_slip(run):
    rows = ["crane=GGGBG", "doubt=BBBBY", "slate=BYGGG"]  # CRATE, but for a yellow L.
    message = run("lookup", *rows, status=1).stderr
    assert "row 3: if tile 2 of SLATE is grey, not yellow" in message


def test_a_pattern_that_cannot_occur_is_called_that(run):
    assert "GGGGY cannot occur" in run("lookup", "GGGGY", status=1).stderr


@pytest.mark.parametrize("rows", [["BBBB"], ["zzzzz=BBBBB"], ["crane=GGGGG", "BBBBB"], ["--jsno"]])
def test_bad_rows(run, rows):
    assert run("lookup", *rows, status=2).stderr.startswith("Error: ")


def test_solve(run):
    assert "Solved in 4: WHIFF" in run("solve", "whiff", "--tree", "original").stdout
