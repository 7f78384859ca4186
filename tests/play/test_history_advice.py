"""Advice by the odds that past answers give, with no tree built for them."""

import random
from dataclasses import replace
from functools import cache

import pytest
from games import weighted
from helpers import bundled, replay, slow

from treegen import InputError, score
from treegen.lists.wordlists import bundled_list, bundled_set, named_list
from treegen.play.game.game import game_for
from treegen.play.game.risk import assurance, chance_of_losing
from treegen.rules.buckets import partition


@cache
def history():
    return named_list("past", random.Random(0).sample(bundled_list("original").words, 1500))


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
    game = after(name, named_list("past", [played, "round"]), *rows)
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
    game = after("safe-hard", named_list("past", family[:-1]), "might=BGGGG")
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
