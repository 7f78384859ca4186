"""Every pair of options, and some more at random, on small seeded lists.

For a longer run: `TREEGEN_MIX_ROUNDS=60 pytest tests/search/test_mixes.py -m "slow or not slow"`.
"""

import os
import random
from dataclasses import replace
from itertools import combinations

import pytest
from brute_force import cheapest, keeps_both_rules, whole_cost
from games import TINY, family_game, weighted
from helpers import random_words, seeds

import treegen
from treegen.lists.wordlists import named_list
from treegen.search.effort.tuning import tuned

OPTIONS = ["mode", "weights", "cover", "prefer", "avoid", "prefix"]
OPTIONS += ["leave_at", "strategy", "aim", "losses", "limit", "width"]
PAIRS = list(combinations(OPTIONS, 2))
ROUNDS = int(os.environ.get("TREEGEN_MIX_ROUNDS", 4))
#: Sends a short list down the narrow paths of a long one.
NARROW = TINY | {"short_guess_list": 0, "cover_width": 3, "losing_width": 4, "large_list": 100}


def mixed_game(pair, seed):
    """Families make the limit bite. There is nearly always a first word, or brute force is slow."""
    generator = random.Random(f"{pair} {seed}")
    chosen = {*pair, *(name for name in OPTIONS if generator.random() < 0.25)}
    stems = random_words(generator.random(), 2, "abcdef", 2)
    families = [letter + stem for stem in stems for letter in "abcdefgh"]
    others = random_words(generator.random(), 12, "abcdefgh", 3)
    words = list(dict.fromkeys(generator.sample(families, 12) + others))
    answers = generator.sample(words[:15], generator.randint(4, 12))

    def some(name, most):
        picked = generator.sample(words, generator.randint(1, most))
        return named_list(name, picked) if name in chosen else None

    def pick(name, values, default):
        return generator.choice(values) if name in chosen else default

    lists = replace(
        treegen.load_lists(answers, words),
        cover=some("cover", 8),
        prefer=some("prefer", 10),
        avoid=some("avoid", 12),
    )
    limit = pick("limit", [2, 3, 3, 5], 4)
    options = treegen.Options(
        prefix=tuple(generator.sample(words, min(limit, pick("prefix", [0, 2, 3], 1)))),
        leave_at=pick("leave_at", [1, 3], 0),
        strategy=pick("strategy", ["entropy", "minimax", "letters"], "optimal"),
        max_guesses=limit,
        mode=pick("mode", ["hard", "strict"], "normal"),
        repair=generator.random() < 0.8,
        allow_losses="losses" in chosen,
        width=pick("width", [1, 3], None),
        aim=pick("aim", range(1, limit + 1), None)
        if "strategy" not in chosen or "aim" in pair
        else None,
    )
    return weighted(lists, generator.randrange(100)) if "weights" in chosen else lists, options


def outcome(lists, options):
    try:
        return treegen.build(lists, options, jobs=2)
    except treegen.NoTreeError as failure:
        return failure


def lost_answers(result):
    return len(treegen.stats(result).lost) if isinstance(result, treegen.Tree) else 1000


def check_claims(lists, options, result, path):
    if isinstance(result, treegen.NoTreeError):
        assert not options.allow_losses
        assert not result.exhaustive or cheapest(lists, options) is None
        return
    treegen.save(result, path)
    assert treegen.load(path) == result
    assert treegen.verify(path) == []
    if result.proven:
        options = replace(options, prefix=options.prefix or (result.root.guess,))
        assert whole_cost(result) == cheapest(lists, options, keeps_both_rules)


def check_fewest_losses(lists, options, result):
    """On lists this short the search is exhaustive, whatever it may not claim about the total."""
    least = cheapest(lists, options)
    assert (least is None) == isinstance(result, treegen.NoTreeError)
    assert least is None or lost_answers(result) == least[0]
    if least and not (lists.prefer or lists.avoid):
        assert result.proven
        assert whole_cost(result) == least or len(options.prefix) != 1


def check_no_option_costs_a_game(lists, options, result):
    stricter = [
        (replace(lists, weights=None), options),
        (replace(lists, prefer=None, avoid=None), options),
        (lists, replace(options, allow_losses=False)),
    ]
    if options.max_guesses > max(len(options.prefix), options.aim or 1):
        stricter.append((lists, replace(options, max_guesses=options.max_guesses - 1)))
    for each in stricter if lost_answers(result) else ():
        assert each == (lists, options) or lost_answers(result) <= lost_answers(outcome(*each))


@pytest.mark.parametrize("seed", seeds(ROUNDS, always=1))
@pytest.mark.parametrize("pair", PAIRS, ids="+".join)
def test_a_mix_is_sound(pair, seed, tmp_path):
    lists, options = mixed_game(pair, seed)
    if options.aim and options.strategy != "optimal":
        with pytest.raises(treegen.InputError, match="needs"):
            treegen.build(lists, options)
        return
    result = outcome(lists, options)
    check_claims(lists, options, result, tmp_path / "tree.json")
    check_no_option_costs_a_game(lists, options, result)
    if options.strategy == "optimal" and not options.width:
        check_fewest_losses(lists, options, result)
    for tuning in (TINY | {"large_list": 100}, NARROW):
        with tuned(**tuning):
            check_claims(lists, options, outcome(lists, options), tmp_path / "tree.json")


@pytest.mark.parametrize(("pair", "seed"), [(("mode", "cover"), 52), (("prefer", "width"), 27)])
def test_mixes_that_a_short_run_would_miss(pair, seed, tmp_path):
    test_a_mix_is_sound(pair, seed, tmp_path)


def test_a_forced_word_is_recorded_where_it_is_played(tmp_path):
    lists = treegen.load_lists(
        ["dears", "bears", "tears", "fears", "wears"],
        ["fayed", "gavot", "sears"],
        ["gears", "years", "pears"],
        avoid=["gavot"],
        weights={"wears": 1},
    )
    tree = treegen.build(lists, treegen.Options(prefix=("sears",)))
    treegen.save(tree, tmp_path / "tree.json")
    assert treegen.load(tmp_path / "tree.json") == tree


def test_a_first_word_may_lie_outside_the_preferred_words():
    lists = treegen.load_lists(["ded", "dgd", "dhd", "did"], ["gde"], prefer=["did"])
    options = treegen.Options(mode="strict", max_guesses=3)
    assert (
        treegen.build(lists, options).root
        == treegen.build(replace(lists, prefer=None), options).root
    )


def test_among_equal_losses_the_lighter_words_go():
    family = {"bat": 1, "cat": 50, "fat": 2, "hat": 40}
    lists = treegen.load_lists(family, ["zzz"], weights=family)
    options = treegen.Options(prefix=("zzz",), max_guesses=3, allow_losses=True)
    tree = treegen.build(lists, options)
    assert (treegen.stats(tree).lost, tree.proven) == (("bat", "fat"), True)


def test_a_wrong_tree_is_never_saved(run, tmp_path, monkeypatch):
    monkeypatch.setattr("treegen.search.building.builder.verify", lambda tree: ["It is wrong."])
    flags = ["--answers", "original", "--prefix", "salet", "--strategy", "entropy"]
    assert "It is wrong." in run("build", *flags, "-o", "t.json", status=1).stderr
    assert not (tmp_path / "t.json").exists()


def test_a_tree_stopped_early_says_that_it_loses(run, caplog):
    flags = ["--prefix", "qajaq", "--mode", "hard", "--allow-losses", "--time-limit", 0]
    run("build", *flags, "-o", "t.json")
    lost = len(treegen.stats(treegen.load("t.json")).lost)
    assert f"stopped early, and this tree loses {lost} answers" in caplog.text


@pytest.mark.parametrize("seed", seeds(16, always=4))
@pytest.mark.parametrize("goal", [{"aim": 3}, {"max_guesses": 3, "allow_losses": True}])
def test_the_total_yields_to_an_aim_and_to_lighter_losses(goal, seed):
    """Weights that nearly tie, so that the least total seldom gives up the lightest words."""
    lists, options = family_game(seed, "normal", answers=14)
    lists, options = weighted(lists, 5 * seed + 2) if seed % 4 else lists, replace(options, **goal)
    tree = treegen.build(lists, options)
    assert (whole_cost(tree), tree.proven) == (cheapest(lists, options), True)
