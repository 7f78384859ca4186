"""Several boards: the policy, the notation and the commands."""

import json
import random
from functools import cache
from itertools import combinations, cycle, product

import numpy as np
import pytest
from helpers import ORIGINAL, build, bundled, slow

import treegen
from treegen import InputError, NoFitError, score
from treegen.lists.wordlists import bundled_set
from treegen.play.game.game import game_for
from treegen.play.game.risk import warning
from treegen.play.policy.endgame import Endgame
from treegen.play.policy.policy import Policy
from treegen.rules.buckets import partition
from treegen.rules.notation import parse_turns

RUSIN = ("blast", "midge", "porch")
TWO = ("--tree", "original", "--boards", 2)


def row(guess, *hidden):
    return f"{guess}={','.join(score(guess, word) for word in hidden)}"


def guesses(tree, words):
    return [turn.guess for turn in treegen.solve(tree, list(words))]


@cache
def rusin_tree():
    return build(ORIGINAL, " ".join(RUSIN), max_guesses=5, repair=False)


def rusin_buckets():
    return sorted(partition(rusin_tree().lists.answers.words, RUSIN).values(), key=len)


def check_pairs(pairs):
    for pair in pairs:
        played = guesses(rusin_tree(), pair)
        assert tuple(played[:3]) == RUSIN[: len(played)]
        assert len(played) <= 7, pair


@pytest.mark.slow
def test_every_bucket_of_the_three_words_is_sure_beside_the_largest():
    *_, largest = buckets = rusin_buckets()
    assert sum(map(len, buckets)) == 2315
    for bucket in (each for each in buckets if len(each) > 2):  # Two words take two turns.
        game = game_for(rusin_tree(), boards=2)
        for word in RUSIN:
            game = game.play_against([bucket[0], largest[0]], word)
        assert game.suggestion.is_safe, bucket


def test_the_three_words_never_lose_the_largest_buckets():
    for first, second in combinations(rusin_buckets()[-3:], 2):
        check_pairs(product(first, second))


@pytest.mark.slow
def test_the_three_words_never_lose_any_word_beside_the_largest_bucket():
    hard = cycle(rusin_buckets()[-1])
    check_pairs(zip(rusin_tree().lists.answers.words, hard, strict=False))


@pytest.mark.parametrize(("turns", "is_sure"), [(3, False), (4, True)])
def test_the_endgame_is_sure_only_with_turns_for_the_worst_case(turns, is_sure):
    """No word of one board tells the other's apart, so each board may take two turns."""
    lists = treegen.load_lists(["batch", "catch", "sound", "wound"], ["batch"])
    boards = [np.array([0, 1]), np.array([2, 3])]
    assert Endgame(Policy(lists, "normal", 7).words).ranked(boards, [], turns)[1] == is_sure


@pytest.mark.parametrize(("count", "games", "mean"), [(2, 40, 4.9), (4, 15, 7.1), slow(32, 1, 36)])
def test_seeded_games_are_won_quickly(count, games, mean):
    tree, generator = bundled("original"), random.Random(count)
    hidden = [generator.sample(tree.lists.answers.words, count) for _ in range(games)]
    played = [guesses(tree, words) for words in hidden]
    assert all(set(words) <= set(game) for words, game in zip(hidden, played, strict=True))
    assert max(map(len, played)) <= count + 5
    assert sum(map(len, played)) <= mean * games


def test_lookup_follows_solve_with_unlisted_and_repeated_words():
    tree, rows = bundled("safe"), []
    for guess, patterns in treegen.solve(tree, ["kefir", "zoppo", "mango", "mango"]):
        assert treegen.lookup(tree, rows, boards=4).guess == guess
        rows.append(",".join(filter(None, patterns)))
    advice = treegen.lookup(tree, rows, boards=4)
    assert (advice.guess, advice.solved, advice.boards[1].candidates) == (None, True, ("zoppo",))


def test_a_boards_only_word_is_played():
    rows = [row("crane", "crank", "fuzzy"), row("skimp", "crank", "fuzzy")]
    assert treegen.lookup(bundled("original"), rows, boards=2).guess == "crank"


@pytest.mark.parametrize(
    "text",
    [
        "crane=BYBBG,GGGGG BBBBY",
        "crane = bybbg, ggggg\n....1",
        "crane BYBBG GGGGG\r\nBBBBY\r\n",
        "crane\nBYBBG,\nGGGGG\nBBBBY",
        "crane ⬛️🟨⬛⬛🟩 🟩🟩🟩🟩🟩\n⬛⬛⬛⬛🟨",
    ],
)
def test_rows_as_people_type_them(text):
    assert parse_turns(text, 5, boards=4) == [("crane", ("BYBBG", "GGGGG")), (None, ("BBBBY",))]


@pytest.mark.parametrize(
    ("rows", "boards", "error", "message"),
    [
        ("BBBBB,GGGGG,BBBBY BBBBB", 3, InputError, "Row 2 has 1 pattern, but boards 1 and 3 are"),
        ("crane=GGGGG,BBBBB BBBBB,BBBBB", 2, InputError, "board 1, which is already solved"),
        ("crane=GGGGG,BBBBB GGGGG,-", 2, InputError, "no colours for board 2, which is open"),
        ("crane=GGGGG,BBBBB BBBBB,BBBBB,BBBBB", 2, InputError, "but board 2 is still open"),
        ("crane=GGGGG,GGGGG BBBBB", 2, InputError, "Row 1 won the game"),
        ("crane=BBBBB,GGGGY", 2, NoFitError, "Board 2: .* slip is in row 1"),
        ("", 33, InputError, "from 1 to 32"),
        ("", 0, InputError, "from 1 to 32"),
    ],
)
def test_bad_rows_name_the_boards(rows, boards, error, message):
    with pytest.raises(error, match=message):
        treegen.lookup(bundled("original"), rows, boards=boards)


@pytest.mark.parametrize("cell", ["GGGGG", "-"])
def test_a_solved_board_may_keep_its_cell(cell):
    tree, first = bundled("original"), "crane=GGGGG,BBBBB"
    kept = treegen.lookup(tree, [first, f"moist={cell},BYBBB"], boards=2)
    assert kept == treegen.lookup(tree, [first, "moist=BYBBB"], boards=2)


@pytest.mark.parametrize("name", ["safe", "optimal"])
def test_a_word_that_quordle_refuses_is_played_only_when_nothing_else_fits(name):
    tree, accepted = bundled(name), bundled_set("original-guesses")
    for hidden in (["glamp", "clamp"], ["janky", "flowy", "lanky"]):
        game = game_for(tree, boards=len(hidden))
        while not game.solved:
            boards = [game.candidates_on(game.boards[board]) for board in game.open]
            is_forced = any(game.guess in words and accepted.isdisjoint(words) for words in boards)
            assert game.guess in accepted or is_forced
            game = game.play_against(hidden, game.guess)


def test_another_limit_changes_the_warning():
    rows = row("crane", "moist", "fuzzy")
    usual, short = (
        game_for(bundled("original"), boards=2, max_guesses=limit).play_text(rows)[-1]
        for limit in (None, 3)
    )
    assert (usual.limit, warning(usual)) == (7, "")
    assert "no longer certain" in warning(short)


def test_what_boards_refuse(run):
    assert "no hard mode" in run("lookup", "--boards", 2, "--mode", "hard", status=2).output
    assert "one board" in run("lookup", *TWO, "--hint", status=2).output


def test_json(run):
    advice = json.loads(run("lookup", *TWO, "--json", "crane=GGGGG,GGGGB").stdout)
    assert advice == {
        "guess": "crank",
        "solved": False,
        "boards": [
            {"solved": True, "remaining": 1, "candidates": ["crane"]},
            {"solved": False, "remaining": 2, "candidates": ["crank", "crans"]},
        ],
    }
    for words in (["kefir"], ["kefir", "mango"]):
        found = json.loads(run("solve", *words, "--json").stdout)
        assert found == {"guesses": guesses(bundled("safe"), words)}


def test_many_boards_fit_eighty_columns(run):
    shown = run("solve", *bundled("safe").lists.answers.words[::300]).output
    assert "    Board 1           Board 2           Board 3           Board 4\n" in shown
    assert max(map(len, shown.splitlines())) < 80


def test_play_with_a_slip_and_undo(run):
    lines = "crane=GGGGG,GGGGY\ncrane=GGGGG,GGGGB\nundo\ncrane=GGGGB,GGGGG\nGGGGG\n"
    shown = run("play", *TWO, input=lines).output
    assert "Board 2: GGGGY cannot occur" in shown
    assert "Took back CRANE on boards 1 and 2. That reopens board 1." in shown
    assert shown.endswith("Solved in 2.\n")


def test_practice(run):
    won = run("practice", "--boards", 2, "--word", "kefir,mango", input="mango\nzzzzz\nkefir\n")
    assert won.output.endswith("Solved in 2.\n\ntreegen practice 2&1/7\n")
    lost = run("practice", "--word", "kefir", "--word", "mango", input="mango\n" + "crane\n" * 6)
    assert lost.output.endswith("Board 1 was KEFIR.\n\ntreegen practice X&1/7\n")
    assert run("practice", "--boards", 3, "--seed", 1, input="give up\n").output.count(" was ") == 3
