"""Opening words of the player's own, in place of the tree's."""

import json

import pytest
from helpers import bundled

import treegen
from treegen.rules.modes import is_legal

SAFE, PAST = bundled("safe"), ["cigar", "rebut", "sissy"]


def guesses(tree, word, **settings):
    return [row.guess for row in treegen.solve(tree, word, **settings)]


@pytest.mark.parametrize("history", [None, PAST])
def test_a_row_with_no_word_is_for_the_prefix(history):
    def advice(rows, **settings):
        return treegen.lookup(SAFE, rows, history=history, **settings)

    prefix = ("CRANE", "moist")
    assert advice("", prefix=prefix).guess == "crane"
    assert advice("BBBGB", prefix=prefix).guess == "moist"
    assert advice("BBBGB BGBBB", prefix=prefix) == advice("crane=BBBGB moist=BGBBB")
    assert advice("BBBGB", prefix=prefix, hint=True).remaining == advice("crane=BBBGB").remaining


@pytest.mark.parametrize("rows", ["slate=BBBGB", "caret=BYBBG"])
def test_a_player_may_depart_from_it(rows):
    assert treegen.lookup(SAFE, rows, prefix="crane,moist") == treegen.lookup(SAFE, rows)


def test_the_trees_own_opening_keeps_its_guarantee():
    assert treegen.lookup(SAFE, prefix=["caret"]) == treegen.lookup(SAFE)
    assert treegen.lookup(SAFE, "BYBBG", prefix="caret,blond") == treegen.lookup(SAFE, "BYBBG")


@pytest.mark.parametrize("prefix", ["adieu", "caret,fuzzy"])
def test_nothing_is_promised_while_it_is_due(prefix):
    advice = treegen.lookup(SAFE, prefix=prefix)
    assert (advice.sure, advice.sure_of) == (False, None)
    assert 0.99 < advice.risk <= 1


def test_a_win_is_sure_with_a_turn_for_each_word():
    assert not treegen.lookup(SAFE, "GGGBG", prefix="crane,moist").sure
    advice = treegen.lookup(SAFE, "GBGGG", prefix="fuzzy,moist")
    assert (advice.guess, advice.remaining, advice.sure) == ("moist", 2, True)


def test_it_ends_when_one_word_is_left():
    assert guesses(SAFE, "fuzzy", prefix="muzzy,fizzy,crane,moist") == ["muzzy", "fizzy", "fuzzy"]


def test_hard_mode_passes_over_a_word_that_it_forbids():
    hard = bundled("safe-hard")
    assert guesses(hard, "lymph", prefix="adieu,sport")[:2] == ["adieu", "sport"]
    rows = treegen.solve(hard, "mango", prefix="adieu,sport")
    assert rows == treegen.solve(hard, "mango", prefix="adieu")
    assert all(is_legal(row.guess, rows[:turn], "hard") for turn, row in enumerate(rows))


def test_several_boards():
    assert guesses(SAFE, ["kefir", "mango"], prefix="adieu,sport")[:2] == ["adieu", "sport"]


def test_another_alphabet():
    words = ["σοφός", "λόγος", "νόμος", "τόπος"]
    tree = treegen.build(treegen.load_lists(words, words, fold_accents=True))
    for word in words:
        assert guesses(tree, "λόγος", prefix=word.upper())[0] == word


@pytest.mark.parametrize(
    ("prefix", "message"),
    [
        ("adieu,zzzzz", "not in the guess list"),
        ("adieu,adieu", "repeats a word"),
        ("adieu,sport,crane,moist,lucky,whump", "Leave a turn"),
    ],
)
def test_a_bad_prefix_is_refused(run, prefix, message):
    assert message in run("lookup", "--prefix", prefix, status=2).stderr


def test_the_commands_say_nothing_of_the_tree_or_of_losing(run):
    played = run("play", "--prefix", "crane,moist", input="BBBGB\nBGBBB\nquit\n").output
    assert all(f"Play {word}" in played for word in ("CRANE", "MOIST", "BOUND"))
    assert "tree" not in played
    assert "losing" not in played
    assert run("lookup", "--prefix", "crane,moist", "BBBGB").output == "moist\n"
    solved = run("solve", "--prefix", "crane", "--json", "pound").stdout
    assert json.loads(solved)["guesses"][0] == "crane"
