"""Advice by the odds that past answers give, with no tree built for them."""

import random
from dataclasses import replace
from functools import cache

import pytest
from games import weighted
from helpers import bundled, replay, slow

from treegen import InputError, score, solve
from treegen.lists.wordlists import History, bundled_list, bundled_set, named_list
from treegen.play.advice import advise
from treegen.play.game.game import game_for
from treegen.play.game.risk import assurance, chance_of_losing
from treegen.play.policy.roster import weights_of
from treegen.rules.buckets import partition


def whole(words):
    """A history from the first puzzle on, which replaces the bundled one."""
    return History("past", tuple(sorted(words)), ((0, words[0]),))


@cache
def history():
    return whole(random.Random(0).sample(bundled_list("original").words, 1500))


def after(name, past, *rows):
    return replay(bundled(name), " ".join(rows), past)


def ends(game, words):
    """The finished game for each of the words."""
    if game.solved:
        return [game]
    buckets = partition(words, [game.guess]).values()
    return [end for each in buckets for end in ends(game.play_against(each, game.guess), each)]


def fitting(game, name):
    return [word for word in game.candidates if word in bundled_set(name)]


def lost(game, name="likely"):
    return [end.guess for end in ends(game, fitting(game, name)) if end.turns_left < 0]


def test_unplayed_words_are_found_sooner_and_no_everyday_word_is_lost():
    usual, better = (after("safe", past, "caret=BBBYB") for past in (None, history()))
    unplayed = set(fitting(usual, "original")) - set(history())
    before, now = (sum(len(end.rows) for end in ends(game, unplayed)) for game in (usual, better))
    assert now < 0.97 * before
    assert "any everyday word" in assurance(better)
    assert not lost(better, "everyday")


@pytest.mark.parametrize("name", ["safe", "safe-hard"])
@pytest.mark.parametrize(("played", "unplayed"), [("sound", "wound"), ("wound", "sound")])
def test_the_last_guess_goes_to_the_unplayed_word(name, played, unplayed):
    rows = [f"{letter}ound=BGGGG" for letter in "bfhmp"]
    game = after(name, whole(["cigar", played, "round"]), *rows)
    assert (game.guess, played in game.candidates) == (unplayed, True)
    assert 0 < chance_of_losing(game, game.candidates) < 0.2


@pytest.mark.parametrize(
    "first", ["might=BGGGG", "stare=BYBYB", slow("stare=BBBYY"), slow("adieu=YYBGB")]
)
def test_hard_mode_loses_no_more_than_without_a_history(first):
    usual, better = (after("safe-hard", past, first) for past in (None, history()))
    assert len(lost(better)) <= len(lost(usual))
    assert better.suggestion.is_safe >= usual.suggestion.is_safe


def test_in_a_trap_the_unplayed_word_goes_first():
    family = fitting(after("safe-hard", None, "might=BGGGG"), "original")
    game = after("safe-hard", whole(["cigar", *family[:-1]]), "might=BGGGG")
    assert (game.guess, game.suggestion.is_safe) == (family[-1], False)
    assert set(family) <= set(game.candidates)


def test_a_prefix_is_played_to_its_end():
    game = after("tears", history(), "tears=BBBBB")
    assert (game.guess, game.on_tree, game.departure) == ("doing", True, "")


def test_several_boards_go_by_the_history():
    turn = "crane=" + ",".join(score("crane", word) for word in ("crank", "crave"))
    for played, unplayed in (("crave", "craze"), ("craze", "crave")):
        game = game_for(bundled("original"), named_list("past", [played]), 2).play_text(turn)[-1]
        assert game.candidates_on(game.boards[1]).index(unplayed) < 2
        assert game.candidates_on(game.boards[1]).index(played) >= 2


def test_weights_of_ones_own_are_not_replaced():
    tree = bundled("original")
    with pytest.raises(InputError, match="weights of its own"):
        game_for(replace(tree, lists=weighted(tree.lists, 0)), history())


@pytest.mark.parametrize(("name", "hidden"), [("safe", "faxes"), ("safe-hard", "holds")])
def test_a_short_history_gives_up_no_common_word(name, hidden):
    assert len(solve(bundled(name), hidden, history=["cigar", "rebut", "sissy"])) <= 6


@pytest.mark.slow
@pytest.mark.parametrize("count", [3, 1500])
def test_a_history_keeps_the_guarantee_after_the_trees_own_first_word(count):
    past = whole(history().words[:count])
    assert not lost(after("safe", past), "everyday") + lost(after("safe", past), "rarer")
    ours, usual = (lost(after("safe-hard", each), "everyday") for each in (past, None))
    assert len(ours) <= len(usual)
    assert bundled_set("likely").isdisjoint(ours)


@pytest.mark.parametrize("past", [None, history()], ids=["no history", "history"])
@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("safe", "caret=BGBBG"),
        ("safe", "fuzzy=BBBBB mamma=BGBBB"),
        ("safe-hard", "sport=BBGGB"),
        slow("safe-hard", "sport=GBBBB"),
        slow("safe-hard", "stare=BYBYY"),
        slow("safe", "caret=BBBYB"),
    ],
)
def test_no_word_is_lost_that_the_advice_was_sure_of(name, rows, past):
    game = after(name, past, rows)
    advice, weights = advise(game), weights_of(game.lists, game.candidates)
    gone = {end.guess for end in ends(game, game.candidates) if end.turns_left < 0}
    kinds = {"all": "accepted", "everyday": "everyday", "likely": "likely"}
    assert advice.sure == (advice.sure_of == "all")
    assert advice.sure_of is None or gone.isdisjoint(bundled_set(kinds[advice.sure_of]))
    assert sum(map(weights.get, gone)) / sum(map(weights.get, game.candidates)) <= advice.risk
