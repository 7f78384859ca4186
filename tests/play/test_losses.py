"""Where no win is sure: the rescue, the book, and the chance of losing."""

from itertools import chain

import pytest
from helpers import bundled, random_words, seeds, slow

import treegen
from treegen.lists.wordlists import bundled_set
from treegen.play.policy import Policy, policy_for
from treegen.play.replaying import replay
from treegen.play.suggestion import describe_risk
from treegen.rules.buckets import partition
from treegen.rules.modes import MODES, is_legal
from treegen.rules.patterns import Row, is_win

#: What a plain `build --mode hard --allow-losses` loses after each.
BUILT = {
    "stare": 0,
    "train": 0,
    "slate": 1,
    "heart": 1,
    "irate": 3,
    "crane": 4,
    "arise": 15,
    "raise": 18,
    "audio": 39,
    "adieu": 51,
}


def hard_policy():
    return policy_for(bundled("safe-hard").lists, "hard", 6)


def rows_of(text):
    return tuple(Row(*row.split("=")) for row in text.split())


def turns_taken(policy, rows, words=None):
    """The turn on which the advice wins each answer that fits."""
    words = words or [word for word in policy.fitting(rows) if word in bundled_set("likely")]
    guess, turns = policy.advise(rows).guess, {}
    assert is_legal(guess, rows, policy.mode)
    for (pattern,), bucket in partition(words, [guess]).items():
        after = (*rows, Row(guess, pattern))
        turns |= {guess: len(after)} if is_win(pattern) else turns_taken(policy, after, bucket)
    return turns


def lost_from(policy, rows, words=None):
    return {word for word, turn in turns_taken(policy, rows, words).items() if turn > policy.limit}


def fewest_lost(words, guesses, rows, mode, turns):
    """By trying everything."""
    if turns == 1 or len(words) <= turns:
        return max(len(words) - turns, 0)
    return min(
        sum(
            fewest_lost(bucket, guesses, (*rows, Row(guess, pattern)), mode, turns - 1)
            for (pattern,), bucket in partition(words, [guess]).items()
            if not is_win(pattern)
        )
        for guess in guesses
        if is_legal(guess, rows, mode)
    )


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("seed", seeds(4, 1))
def test_with_three_turns_it_loses_the_fewest_possible_and_says_so(seed, mode):
    words = random_words(seed, 45, "abcdefghij", 3)
    policy = Policy(treegen.load_lists(words[:36], words), mode, 3)
    fewest = fewest_lost(words[:36], words, (), mode, 3)
    assert 0 < fewest == len(policy.advise(()).lost) == len(lost_from(policy, (), words[:36]))


@pytest.mark.parametrize("rows", ["stare=BBBBB", "tarse=YGBBB", slow("vaped=BBBBB")])
def test_hard_mode_keeps_a_sure_win_out_of_a_trap(rows):
    assert hard_policy().advise(rows_of(rows)).sure
    assert not lost_from(hard_policy(), rows_of(rows))


def test_two_words_of_ones_own_lose_nothing_that_can_be_saved():
    policy = policy_for(bundled("safe").lists, "normal", 6)
    assert not lost_from(policy, rows_of("adieu=YYBGB story=BBBBB"))


def test_the_chance_of_losing_is_the_weight_of_the_words_lost():
    tree, rows = bundled("safe-hard"), "might=BGGGG"
    game, lost = replay(tree, rows), lost_from(hard_policy(), rows_of(rows))
    weights = [tree.lists.weight_of.get(word, 0) for word in game.candidates]
    assert game.risk == pytest.approx(sum(map(tree.lists.weight_of.get, lost)) / sum(weights))
    assert game.warning.endswith("the chance of losing is about 1 in 3.")


@pytest.mark.parametrize(
    ("risk", "words"),
    [
        (1 / 1449, "1 in 1,000"),
        (1 / 37, "1 in 40"),
        (0.084, "1 in 12"),
        (0.5, "1 in 2"),
        (0.75, "3 in 4"),
    ],
)
def test_the_chance_is_in_round_figures(risk, words):
    assert describe_risk(risk).endswith(f" about {words}.")


def test_the_book_is_for_the_bundled_hard_tree_alone():
    assert hard_policy().advise(rows_of("stare=BBBYY")).sure
    assert not Policy(bundled("hard").lists, "hard", 6).book
    assert not Policy(bundled("safe-hard").lists, "hard", 7).book


@pytest.mark.slow
def test_the_book_loses_no_more_than_it_says():
    """If this fails, the policy has changed: run trees/rebuild.sh book."""
    policy = hard_policy()
    assert policy.book
    for key, (_, *lost) in policy.book.items():
        assert len(lost_from(policy, rows_of(key))) <= len(lost), key


@pytest.mark.slow
@pytest.mark.parametrize("first", BUILT)
def test_a_popular_first_word_loses_no_more_than_a_build(first):
    buckets = partition(bundled_set("likely") - {first}, [first])
    lost = (hard_policy().advise((Row(first, pattern),)).lost for (pattern,) in buckets)
    assert len(list(chain(*lost))) <= BUILT[first]
