"""The compiled search against plain Python, on small seeded lists."""

import random
from dataclasses import replace

import pytest
from brute_force import least_cost, solver
from helpers import random_words

import treegen
from treegen.lists.wordlists import Weights, bundled_list
from treegen.rules.patterns import MODES, Row, is_legal, score
from treegen.search.lexicon import Lexicon
from treegen.search.tuning import tuned

#: Thresholds so low that a list of twenty words takes the paths meant for thousands.
TINY = {
    "try_members_up_to": 3,
    "pairwise_up_to": 6,
    "narrow_from_words": 4,
    "narrow_from_contenders": 2,
    "race_from_words": 3,
    "max_table_pairs": 2,
    "cores": 2,
    "core_size": 6,
    "small_bucket": 2,
    "large_list": 10,
    "middle_width": 3,
}


@pytest.mark.parametrize("length", [3, 5, 6, 10])
def test_matrix_equals_the_plain_scorer(length):
    words = random_words(length, 150, "abcdñя", length)
    lexicon = Lexicon(treegen.load_lists(words[:60], words))
    for row, answer in enumerate(lexicon.spellings[:60]):
        found = [lexicon.spell_pattern(code) for code in lexicon.matrix[row, :150]]
        assert found == [score(guess, answer) for guess in lexicon.spellings]


@pytest.mark.parametrize("mode", ["hard", "strict"])
def test_legal_guesses_equal_the_plain_rule(mode):
    words = random_words(0, 120, "abcd", 5)
    lexicon = Lexicon(treegen.load_lists(words), mode)
    for guess in range(0, 120, 5):
        for code, child in lexicon.play(lexicon.start(6), guess).items():
            row = Row(lexicon.spellings[guess], lexicon.spell_pattern(code))
            expected = [is_legal(word, [row], mode) for word in lexicon.spellings]
            assert lexicon.legal_mask(child).tolist() == expected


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


def cost_of(tree):
    turns, weight_of = {w: len(game) for w, game in tree.games().items()}, tree.lists.weight_of
    total = sum(weight * turns.pop(word) for word, weight in weight_of.items())
    return total, sum(turns.values())


def weighted(lists, seed):
    """Few classes, zeros, near ties and weights as large as they can be, by turns."""
    generator = random.Random(seed)
    choices = [[1, 4], [0, 0, 1, 3], range(90, 100), [1, 30, 1000, 30_000], range(1, 9)][seed % 5]
    values = [max(choices), *generator.choices(choices, k=len(lists.answers.words) - 1)]
    generator.shuffle(values)
    return replace(lists, weights=Weights("random", tuple(values)))


def random_game(seed, mode, cover, length=4):
    """Some words are random, and the rest come in families that differ in their first letter."""
    generator = random.Random(seed)
    stems = random_words(seed, 3, "abcdefgh", length - 1)
    families = [letter + stem for stem in stems for letter in "abcdefgh"]
    others = random_words(seed, 18, "abcdefgh", length)
    words = list(dict.fromkeys(generator.sample(families, 16) + others))
    generator.shuffle(words)
    lists = treegen.load_lists(
        words[: generator.randint(4, 22)], words, words[10:28] if cover else None
    )
    options = treegen.Options(
        prefix=tuple(generator.sample(words, generator.randint(1, 3))),
        leave_at=generator.choice([0, 0, 1, 3]),
        max_guesses=generator.randint(3, 5),
        repair=generator.random() < 0.8,
        mode=mode,
    )
    return lists, options


@pytest.mark.parametrize("cover", [False, True])
@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("seed", range(40))
def test_prefixes_modes_and_covers(seed, mode, cover):
    assert_matches_brute_force(*random_game(seed, mode, cover))


@pytest.mark.parametrize("cover", [False, True])
@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("seed", range(25))
def test_weights(seed, mode, cover):
    lists, options = random_game(seed, mode, cover)
    assert_matches_brute_force(weighted(lists, seed), options)


@pytest.mark.parametrize("with_weights", [False, True])
@pytest.mark.parametrize(("seed", "mode"), [*((seed, "normal") for seed in range(5)), (5, "hard")])
def test_every_first_word(seed, mode, with_weights):
    """The best first word can hide a wrong bucket, which the others then show."""
    stems = random_words(seed, 4, "abcd", 2)
    answers = random.Random(seed).sample([c + stem for stem in stems for c in "abcdefgh"], 20)
    lists = treegen.load_lists(answers, random_words(seed, 30, "abcdefghxyz", 3))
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
@pytest.mark.parametrize("seed", range(8))
def test_words_too_long_for_a_pattern_to_fit_a_byte(seed, mode):
    assert_matches_brute_force(*random_game(seed, mode, seed % 2, length=6 + seed % 3))


def unsplit_game(seed, mode, cover=False):
    """ZZZ splits nothing, which leaves one bucket of all the words and a search of some depth."""
    words = random_words(seed, 40, "abcde", 3)
    lists = treegen.load_lists(words[: 12 if cover else 24], [*words, "zzz"], words[:24])
    return lists, treegen.Options(prefix=("zzz",), max_guesses=5 + seed % 2, mode=mode)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("seed", range(6))
def test_deep_searches(seed, mode):
    assert_matches_brute_force(*unsplit_game(seed, mode))


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("seed", range(6))
def test_a_narrow_cover_search_claims_no_more_than_it_found(seed, mode):
    """With a width of one, many a total is too high; wider, but still narrow, none is."""
    lists, options = unsplit_game(seed, mode, cover=True)
    expected = least_cost(lists, options)
    for width in (1, len(lists.playable) - 1):
        with tuned(**TINY | {"cover_width": width, "cover_exhaustive_guesses": 0}):
            try:
                tree = treegen.build(lists, options)
            except treegen.NoTreeError as failure:
                tree, is_certain = None, failure.exhaustive
        if tree is None:
            assert expected is None or (width == 1 and not is_certain)
            continue
        assert treegen.verify(tree) == []
        assert cost_of(tree)[0] == expected[0] or (width == 1 and not tree.proven)


@pytest.mark.parametrize("seed", range(8))
def test_no_prefix(seed):
    words = random_words(seed, 30)
    assert_matches_brute_force(treegen.load_lists(words[:18], words), treegen.Options())


@pytest.mark.parametrize(
    ("seed", "mode"),
    [
        (0, "normal"),
        (0, "hard"),
        pytest.param(0, "strict", marks=pytest.mark.slow),
        *(pytest.param(seed, "normal", marks=pytest.mark.slow) for seed in range(1, 6)),
    ],
)
def test_buckets_large_enough_to_be_narrowed(seed, mode):
    """ZZZ splits nothing, and X and Y are in no answer, so that many guesses are dominated."""
    answers = random_words(seed, 28, "abcde", 3)
    guesses = [*random_words(seed, 150, "abcdexy", 3), "zzz"]
    options = treegen.Options(prefix=("zzz",), max_guesses=5, mode=mode)
    assert_matches_brute_force(treegen.load_lists(answers, guesses), options)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("seed", range(25))
def test_losses_spare_every_answer_that_can_be_saved(seed, mode):
    lists, options = random_game(seed, mode, cover=True)
    settings = {"prefix": options.prefix, "max_guesses": options.max_guesses, "mode": mode}
    tree = treegen.build(lists, treegen.Options(allow_losses=True, **settings))
    figures, within_limit = treegen.stats(tree), treegen.Options(**settings)
    answers_only = treegen.load_lists(lists.answers, lists.playable)
    assert treegen.verify(tree) == []
    assert bool(figures.lost) == (least_cost(answers_only, within_limit) is None)
    assert bool(figures.lost + figures.cover_lost) == (least_cost(lists, within_limit) is None)
