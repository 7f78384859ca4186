import json
import random

import pytest
from helpers import bundled, slow

import treegen
from treegen.lists.wordlists import bundled_list
from treegen.rules.modes import is_legal


@pytest.mark.parametrize("name", treegen.bundled_trees())
@pytest.mark.slow
def test_true_colours_solve_every_word_as_recorded(name):
    tree = bundled(name)
    for word, game in tree.games().items():
        assert tuple(row.guess for row in treegen.solve(tree, word)) == game


def games_outside(name, count):
    """The rows played against words that the tree does not hold."""
    tree = bundled(name)
    outside = sorted(set(bundled_list("accepted").words) - tree.lists.targets)
    return [treegen.solve(tree, word) for word in random.Random(1).sample(outside, count)]


def test_a_real_answer_outside_the_tree_is_found_in_time():
    assert len(treegen.solve(bundled("original"), "kefir")) <= 6


@pytest.mark.slow
def test_words_outside_the_tree_are_mostly_found_in_time():
    """Advice off the tree looks one guess ahead, so it can lose. It must get no worse.

    These games take 4,720 guesses, and 13 are lost. A game's length varies by one guess, so the
    bounds allow one standard error of each figure, for a change that only breaks ties differently.
    """
    turns = [len(rows) for rows in games_outside("original", 1000)]
    assert sum(turns) <= 4750
    assert sum(turn > 6 for turn in turns) <= 16


@pytest.mark.parametrize("count", [6, slow(25)])
def test_hard_mode_holds_outside_the_tree(count):
    for rows in games_outside("hard", count):
        assert [
            row for i, row in enumerate(rows) if not is_legal(row.guess, rows[:i], "hard")
        ] == []


@pytest.mark.parametrize("rows", [["--g-y"], ["-----"], ["-g-y-"], ["-", "-", "g", "-", "y"]])
def test_dashes_are_tiles(run, rows):
    plain = "".join(rows).replace("-", "B")
    assert run("lookup", *rows).stdout == run("lookup", plain).stdout


def test_piped_output_is_the_guess_alone(run):
    assert run("lookup", "--tree", "original").stdout == "salet\n"
    assert run("lookup", "--tree", "original", "SALET=bbbbb").stdout == "courd\n"


@pytest.mark.parametrize(
    "command",
    ["lookup --tree original", "play --tree original", "practice --answers original", "trees"],
)
def test_the_original_list_comes_with_a_warning(run, command):
    assert "lacks 48 real answers" in run(*command.split(), input="").output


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
        "sure": True,
        "sure_of": "all",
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
    advice = treegen.lookup(bundled("safe"), "crane=BYBBG house=BYBBG")
    assert result.stdout == f"{advice.guess}\n"


def test_no_fit_points_to_the_slip(run):
    rows = ["crane=GGGBG", "doubt=BBBBY", "slate=BYGGG"]  # CRATE, but for a yellow L.
    message = run("lookup", *rows, status=1).stderr
    assert "row 3: if tile 2 of SLATE is grey, not yellow" in message


def test_a_pattern_that_cannot_occur_is_called_that(run):
    assert "GGGGY cannot occur" in run("lookup", "GGGGY", status=1).stderr


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (["BBBB"], "'BBBB' has 4 tiles"),
        (["zzzzz=BBBBB"], "'zzzzz' is not in the guess list"),
        (["crane=GGGGG", "BBBBB"], "Row 1 won the game"),
    ],
)
def test_bad_rows(run, rows, cause):
    assert run("lookup", *rows, status=2).stderr.startswith(f"Error: {cause}")


def test_solve(run):
    assert "Solved in 4: WHIFF" in run("solve", "whiff", "--tree", "original").stdout
