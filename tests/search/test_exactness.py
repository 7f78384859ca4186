"""The compiled search against plain Python, on small seeded lists."""

from dataclasses import replace
from itertools import product

import pytest
from brute_force import least_cost, solver
from games import TINY, cost_of, family_game, random_game, weighted
from helpers import random_words, seeds, slow

import treegen
from treegen.lists.wordlists import bundled_list
from treegen.rules.modes import MODES, Demands, is_legal
from treegen.rules.patterns import Row, score
from treegen.search.effort.tuning import tuned
from treegen.search.lexicon import Lexicon
from treegen.search.moves.allowed import Moves


@pytest.mark.parametrize("length", [3, 5, 6, 10])
def test_matrix_equals_the_plain_scorer(length):
    words = random_words(length, 150, "abcdñя", length)
    lexicon = Lexicon(treegen.load_lists(words[:60], words))
    for row, answer in enumerate(lexicon.spellings[:60]):
        found = [lexicon.spell_pattern(code) for code in lexicon.matrix[row, :150]]
        assert found == [score(guess, answer) for guess in lexicon.spellings]


@pytest.fixture(
    params=[Demands(*flags) for flags in product([False, True], repeat=3)],
    ids=lambda demands: "+".join(name for name, on in demands._asdict().items() if on) or "none",
)
def any_mode(request, monkeypatch):
    """Each combination of demands, as a new mode that is stated in one place."""
    monkeypatch.setitem(MODES, "new", request.param)
    return "new"


@pytest.mark.slow
def test_legal_guesses_equal_the_plain_rule(any_mode):
    lexicon = Lexicon(treegen.load_lists(random_words(0, 120, "abcd", 5)), any_mode)
    moves = Moves(lexicon)
    for guess in range(0, 120, 10):
        for first in lexicon.play(lexicon.start(6), guess).values():
            for position in (first, *lexicon.play(first, guess + 5).values()):
                patterns = map(lexicon.spell_pattern, position.patterns)
                rows = list(map(Row, lexicon.spell(position.played), patterns))
                expected = [is_legal(word, rows, any_mode) for word in lexicon.spellings]
                assert moves.legal(position).tolist() == expected


def assert_matches_brute_force(lists, options):
    expected = least_cost(lists, options)
    assert_builds(lists, options, expected)
    with tuned(**TINY):
        assert_builds(lists, options, expected)


def assert_builds(lists, options, expected):
    if expected is None:
        with pytest.raises(treegen.NoTreeError) as failure:
            treegen.build(lists, options, jobs=3)
        assert failure.value.exhaustive == bool(options.prefix)
        return
    tree = treegen.build(lists, options, jobs=3)
    compared = 1 if lists.weights else 2  # With weights, other ties come before the cover's.
    assert cost_of(tree)[:compared] == expected[:compared]
    assert tree.proven
    assert treegen.verify(tree) == []


@pytest.mark.parametrize("cover", [False, True])
@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("seed", seeds(40))
def test_prefixes_modes_and_covers(seed, mode, cover):
    assert_matches_brute_force(*random_game(seed, mode, cover))


@pytest.mark.parametrize("cover", [False, True])
@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("seed", seeds(25))
def test_weights(seed, mode, cover):
    lists, options = random_game(seed, mode, cover)
    assert_matches_brute_force(weighted(lists, seed), options)


@pytest.mark.parametrize("with_weights", [False, True])
@pytest.mark.parametrize(
    ("seed", "mode"), [(0, "normal"), *(slow(seed, "normal") for seed in range(1, 5)), (5, "hard")]
)
def test_every_first_word(seed, mode, with_weights):
    """The best first word can hide a wrong bucket, which the others then show."""
    lists, _ = family_game(seed, mode)
    lists = weighted(lists, seed) if with_weights else lists
    least, weight = solver(lists, treegen.Options(mode=mode)), sum(lists.weight_of.values())
    expected = {word: (least((word,)) or [None])[0] for word in lists.playable}
    for tuning in ({}, TINY):
        with tuned(**tuning):
            ranking = treegen.rank_first_words(lists, lists.playable, mode=mode, jobs=3)
        means = {each.word: each.weighted_mean or each.mean for each in ranking}
        assert {word: mean and round(mean * weight) for word, mean in means.items()} == expected


@pytest.mark.parametrize("with_weights", [False, True])
def test_tuning_changes_no_total_of_a_list_too_long_for_brute_force(with_weights):
    lists = treegen.load_lists(
        bundled_list("original").words[::6], bundled_list("likely").words[::4]
    )
    lists = weighted(lists, 4) if with_weights else lists
    words, rankings = lists.answers.words[::12], []
    for tuning in ({"narrow_from_words": 10**6, "race_from_words": 10**6}, TINY):
        with tuned(**tuning):
            ranking = treegen.rank_first_words(lists, words, jobs=3)
        rankings.append([(each.word, each.weighted_mean or each.total) for each in ranking])
    assert rankings[0] == rankings[1]


@pytest.mark.slow
@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("seed", seeds(8))
def test_words_too_long_for_a_pattern_to_fit_a_byte(seed, mode):
    assert_matches_brute_force(*random_game(seed, mode, seed % 2, length=6 + seed % 3))


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("seed", seeds(6))
def test_deep_searches(seed, mode):
    assert_matches_brute_force(*family_game(seed, mode))


@pytest.mark.parametrize("cover", [False, True])
@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("seed", seeds(8, always=1))
def test_one_large_family(seed, mode, cover):
    """A is in the stem as well as among the first letters, and many guesses give hints."""
    family = [letter + "ab" for letter in "acdefghijk"]
    guesses = [*random_words(seed, 45, "abcdefghijkxy", 3), "zzz"]
    lists = treegen.load_lists(family[: 6 if cover else 10], guesses, family)
    options = treegen.Options(prefix=("zzz",), mode=mode, max_guesses=5 + seed % 3)
    assert_matches_brute_force(lists, options)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(12))
def test_any_demands_give_the_least_total(seed, any_mode):
    assert_matches_brute_force(*random_game(seed, any_mode, cover=seed % 2))
    assert_matches_brute_force(*family_game(seed, any_mode, answers=14))
    test_one_large_family(seed, any_mode, cover=seed % 2)


def test_a_guess_that_gives_a_hint_does_not_stand_in_for_one_that_gives_none(any_mode):
    """CDAX splits the family as CDXX does, but hard mode then forbids EFXX and GHXX."""
    family = [letter + "abw" for letter in "cdefghi"]
    guesses = ["cdax", "cdxx", "efbx", "efxx", "ghwx", "ghxx", "zzzz"]
    options = treegen.Options(prefix=("zzzz",), mode=any_mode, max_guesses=5)
    assert_matches_brute_force(treegen.load_lists(family, guesses), options)


def test_a_guess_does_not_stand_in_for_one_with_other_misses(any_mode):
    """CDVY splits the family as CDXX does, but its grey V and Y can forbid EFVX and EFYY."""
    family = [letter + "abw" for letter in "cdefgh"]
    guesses = ["cdvy", "cdxx", "efvx", "efyy", "zzzz"]
    options = treegen.Options(prefix=("zzzz",), mode=any_mode, max_guesses=5)
    assert_matches_brute_force(treegen.load_lists(family, guesses), options)


@pytest.mark.parametrize("seed", [*seeds(12), 12, 18, 21, 22])
def test_a_narrow_cover_search_claims_no_more_than_it_found(seed):
    """At a width of three the last four totals are too high; wider, but still narrow, none is."""
    lists, options = family_game(seed, "normal", answers=9, cover=True, max_guesses=5)
    expected = least_cost(lists, options)
    for width in (3, len(lists.playable) - 1):
        with tuned(**TINY | {"cover_width": width, "short_guess_list": 0}):
            try:
                tree = treegen.build(lists, options)
            except treegen.NoTreeError as failure:
                tree, is_certain = None, failure.exhaustive
        if tree is None:
            assert expected is None or (width == 3 and not is_certain)
            continue
        assert treegen.verify(tree) == []
        assert cost_of(tree)[0] == expected[0] or (width == 3 and not tree.proven)


@pytest.mark.parametrize("seed", seeds(8))
def test_no_prefix(seed):
    words = random_words(seed, 30)
    assert_matches_brute_force(treegen.load_lists(words[:18], words), treegen.Options())


@pytest.mark.parametrize(
    ("seed", "mode"),
    [
        (0, "normal"),
        slow(0, "hard"),
        slow(0, "strict"),
        *(slow(seed, "normal") for seed in range(1, 6)),
    ],
)
def test_buckets_large_enough_to_be_narrowed(seed, mode):
    """ZZZ splits nothing, and X and Y are in no answer, so that many guesses are dominated."""
    answers = random_words(seed, 28, "abcde", 3)
    guesses = [*random_words(seed, 150, "abcdexy", 3), "zzz"]
    options = treegen.Options(prefix=("zzz",), max_guesses=5, mode=mode)
    assert_matches_brute_force(treegen.load_lists(answers, guesses), options)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("seed", seeds(25))
def test_losses_spare_every_answer_that_can_be_saved(seed, mode):
    lists, options = random_game(seed, mode, cover=True)
    settings = {"prefix": options.prefix, "max_guesses": options.max_guesses, "mode": mode}
    tree = treegen.build(lists, treegen.Options(allow_losses=True, **settings))
    figures, within_limit = treegen.stats(tree), treegen.Options(**settings)
    answers_only = treegen.load_lists(lists.answers, lists.playable)
    assert treegen.verify(tree) == []
    assert bool(figures.lost) == (least_cost(answers_only, within_limit) is None)
    assert bool(figures.lost + figures.cover_lost) == (least_cost(lists, within_limit) is None)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("seed", seeds(12, always=6))
def test_no_tree_of_the_same_total_has_a_shorter_longest_game(seed, mode):
    lists, options = family_game(seed, mode, answers=4 + seed)
    figures = treegen.stats(treegen.build(lists, options))
    shorter = least_cost(lists, replace(options, max_guesses=figures.worst - 1))
    assert shorter is None or shorter[0] > figures.total
