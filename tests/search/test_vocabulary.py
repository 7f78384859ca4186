"""Preferred, avoided and offensive words."""

import json
import random
from dataclasses import replace

import pytest
from brute_force import keeps_avoid_rule, keeps_both_rules, least_cost, solver
from games import TINY, cost_of, family_game, random_game, weighted
from helpers import build, bundled, seeds

import treegen
from treegen.lists.wordlists import Weights, bundled_list, bundled_set, named_list
from treegen.rules.modes import MODES, is_legal
from treegen.search.effort.tuning import tuned
from treegen.tree.model import positions
from treegen.tree.options import STRATEGIES

EVERYDAY, OFFENSIVE = bundled_set("everyday"), bundled_set("offensive")


def restricted_game(seed, mode):
    cover = seed % 2
    if seed % 3:
        lists, options = random_game(seed, mode, cover)
    else:
        lists, options = family_game(seed, mode, 20 - 8 * cover, cover, max_guesses=5)
    generator, words = random.Random(seed), sorted(lists.playable)
    lists = replace(
        weighted(lists, seed) if seed % 4 > 1 else lists,
        prefer=named_list("prefer", generator.sample(words, 12)),
        avoid=named_list("avoid", generator.sample(words, generator.choice([4, 20]))),
    )
    return lists, replace(options, prefix=options.prefix[:1])


def can_finish_with(lists, options, rows, words, guess):
    legal = [word for word in lists.playable if is_legal(word, rows, options.mode)]
    rest = replace(options, prefix=(guess,), max_guesses=options.max_guesses - len(rows))
    splits = len({treegen.score(guess, word) for word in words}) > 1
    left = replace(treegen.load_lists(words, legal), avoid=lists.avoid)
    left = replace(
        left, weights=Weights("", tuple(lists.weight_of.get(w, -1) + 1 for w in sorted(words)))
    )
    return guess in legal and splits and solver(left, rest, keeps_avoid_rule)((guess,))


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("seed", seeds(30, always=3))
def test_other_words_are_played_only_to_meet_the_limit(seed, mode):
    lists, options = restricted_game(seed, mode)
    if least_cost(lists, options) is None:
        with pytest.raises(treegen.NoTreeError, match="impossible"):
            treegen.build(lists, options)
        return
    strictly = solver(lists, options, keeps_both_rules)(options.prefix)
    for tuning in ({}, TINY):
        with tuned(**tuning):
            tree = treegen.build(lists, options)
        assert treegen.verify(tree) == []
        assert tree.proven == bool(strictly)
        assert not strictly or cost_of(tree)[0] == strictly[0]
        assert bool(tree.forced) != bool(solver(lists, options, keeps_avoid_rule)(options.prefix))
    for rows, node in list(positions(tree.root))[1:]:
        words = frozenset(node.words())
        if not keeps_both_rules(lists, words, node.guess) and not tree.forced:
            rivals = [guess for guess in lists.playable if keeps_both_rules(lists, words, guess)]
            assert not any(can_finish_with(lists, options, rows, words, g) for g in rivals)


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("mode", MODES)
def test_every_strategy_keeps_to_the_words_and_the_weights(strategy, mode):
    answers, avoid = bundled_list("original").words[::12], bundled_list("original").words[::36]
    weights = dict.fromkeys(answers, 1) | {answers[50]: 10_000}
    lists = treegen.load_lists(answers, weights=weights, prefer="original", avoid=avoid)
    options = treegen.Options(prefix=("fuzzy",), strategy=strategy, mode=mode, max_guesses=12)
    tree = treegen.build(lists, options)
    for _, node in list(positions(tree.root))[1:]:
        assert keeps_both_rules(lists, frozenset(node.words()), node.guess)
    assert strategy == "letters" or len(tree.games()[answers[50]]) == 2


@pytest.mark.parametrize("strategy", ["optimal", "entropy"])
def test_the_guarantee_wins_and_the_place_is_named(run, tmp_path, strategy):
    for name, words in {"a": "batch hatch latch match", "g": "blimp", "avoid": "blimp"}.items():
        (tmp_path / name).write_text(words)
    flags = ["--answers", "a", "--guesses", "g", "--avoid", "avoid", "--prefix", "catch"]
    (tmp_path / "g").write_text("blimp catch")
    output = run("build", *flags, "--max-guesses", 3, "--strategy", strategy, "-o", "t.json").stdout
    assert "after BGGGG play BLIMP" in output
    run("verify", "t.json")
    assert "BLIMP" not in run("build", *flags, "-o", "t.json").stdout


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("seed", seeds(12))
def test_losses_spare_the_answers_whatever_words_that_takes(seed, mode):
    lists, options = restricted_game(2 * seed + 1, mode)
    tree = treegen.build(lists, replace(options, allow_losses=True))
    answers_only = treegen.load_lists(lists.answers, lists.playable)
    assert treegen.verify(tree) == []
    assert bool(treegen.stats(tree).lost) == (least_cost(answers_only, options) is None)


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("cover", [None, ["ditch"]])
def test_a_tie_goes_against_an_offensive_word(strategy, cover):
    tree = build((["bitch", "pitch"], ["fuzzy"], cover), "fuzzy", strategy=strategy)
    assert tree.walk(["BBBBB"]).guess == "pitch"


def test_verify_finds_a_word_that_a_preferred_one_could_replace():
    tree = build(
        (["batch", "hatch", "latch", "match"], ["blimp", "limbo", "fuzzy"]), "fuzzy", max_guesses=3
    )
    played = tree.walk(["BBBBB"]).guess
    (other,) = {"blimp", "limbo"} - {played}

    def problems(word):
        return treegen.verify(
            replace(tree, lists=replace(tree.lists, prefer=named_list("", [word])))
        )

    assert problems("fuzzy") == problems(played) == []
    assert f"not a preferred word, and {other.upper()} would" in problems(other)[0]


def test_a_strategy_that_avoids_words_still_meets_the_limit():
    lists = treegen.load_lists(avoid="offensive")
    tree = treegen.build(lists, treegen.Options(prefix=("tarse",), strategy="letters"))
    assert treegen.stats(tree).worst == 6


def test_a_tie_goes_to_an_everyday_word():
    tree = build((["batch", "hatch", "latch", "match"], "accepted"), "fuzzy")
    assert tree.walk(["BBBBB"]).guess in EVERYDAY


def test_a_prefix_word_may_lie_outside_the_guesses(run, tmp_path):
    (tmp_path / "a").write_text("\n".join(bundled_list("likely").words[::8]))
    run("build", "--answers", "a", "--guesses", "likely", "--prefix", "fuzzy,tarse", "-o", "t.json")
    run("verify", "t.json")
    played = {word for game in treegen.load("t.json").games().values() for word in game[2:]}
    assert played <= bundled_set("likely")
    assert run("lookup", "--tree", "t.json", "BBBBB").stdout == "tarse\n"


@pytest.mark.parametrize(
    "command",
    [["search", "--words", 1], ["disjoint", "--words", 1, "--letters", "spunkfog"], ["rank"]],
)
def test_opener_searches_leave_offensive_words_out_unless_asked(run, tmp_path, command):
    (tmp_path / "w").write_text("spunk\nfungo\npunks\nspoon\n")
    arguments = ["openers", *command, "--answers", "w", "--guesses", "w", "--json"]
    assert json.loads(found := run(*arguments).stdout)
    assert "spunk" not in found
    assert "spunk" in run(*arguments, "--allow-offensive").stdout


@pytest.mark.parametrize(
    ("name", "most_lost", "mean"), [("safe", 0, 3.43), ("safe-hard", 929, 3.53)]
)
def test_the_safe_trees_are_fit_to_print(name, most_lost, mean):
    tree = bundled(name)
    figures, games = treegen.stats(tree), tree.games()
    assert set(games) == bundled_set("accepted")
    assert (figures.lost, tree.forced, tree.lists.avoided) == ((), (), OFFENSIVE)
    assert len(figures.cover_lost) <= most_lost
    assert all(EVERYDAY.issuperset(games[word]) for word in bundled_set("likely"))
    assert figures.weighted_mean <= mean
    assert figures.mean <= 3.85
