"""Where no win is sure: the rescue, the book, and the chance of losing."""

import json

import pytest
from helpers import bundled, random_words, replay, seeds, slow

import treegen
from treegen.lists.wordlists import bundled_set
from treegen.play.game.risk import describe_risk, warning
from treegen.play.policy.policy import Policy, policy_for
from treegen.play.policy.roster import weights_of
from treegen.rules.buckets import partition
from treegen.rules.modes import MODES, is_legal
from treegen.rules.patterns import Row, is_win

#: What a plain `build --mode hard --allow-losses` loses after each.
BUILT = {
    "stare": 0,
    "train": 0,
    "slate": 1,
    "heart": 1,
    "irate": 1,
    "crane": 1,
    "arise": 5,
    "raise": 4,
    "audio": 10,
    "adieu": 37,
}


MODE_OF = {demands: mode for mode, demands in MODES.items()}


def hard_policy():
    return policy_for(bundled("safe-hard").lists, "hard", 6)


def rows_of(text):
    return tuple(Row(*row.split("=")) for row in text.split())


def turns_taken(policy, rows, words=None):
    """The turn on which the advice wins each answer that fits."""
    words = words or [word for word in policy.candidates(rows) if word in bundled_set("likely")]
    guess, turns = policy.advise(rows).guess, {}
    assert is_legal(guess, rows, MODE_OF[policy.words.demands])
    for (pattern,), bucket in partition(words, [guess]).items():
        after = (*rows, Row(guess, pattern))
        turns |= {guess: len(after)} if is_win(pattern) else turns_taken(policy, after, bucket)
    return turns


def lost_from(policy, rows, words=None):
    return {word for word, turn in turns_taken(policy, rows, words).items() if turn > policy.limit}


def likely_at_risk(rows):
    return bundled_set("likely").intersection(hard_policy().advise(rows).at_risk)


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
    claimed = set(policy.advise(()).at_risk).intersection(words[:36])
    assert 0 < fewest == len(claimed) == len(lost_from(policy, (), words[:36]))


@pytest.mark.parametrize("rows", ["stare=BBBBB", "tarse=YGBBB", slow("vaped=BBBBB")])
def test_hard_mode_keeps_a_sure_win_out_of_a_trap(rows):
    assert hard_policy().advise(rows_of(rows)).is_safe
    assert not lost_from(hard_policy(), rows_of(rows))


def test_two_words_of_ones_own_lose_nothing_that_can_be_saved():
    policy = policy_for(bundled("safe").lists, "normal", 6)
    assert not lost_from(policy, rows_of("adieu=YYBGB story=BBBBB"))


def test_the_chance_of_losing_is_the_weight_of_the_words_lost():
    tree, rows = bundled("safe-hard"), "might=BGGGG"
    game, weights = replay(tree, rows), weights_of(tree.lists, tree.lists.known)
    lost = lost_from(hard_policy(), game.rows, game.candidates)
    share = sum(map(weights.get, lost)) / sum(map(weights.get, game.candidates))
    assert treegen.lookup(tree, rows).risk == pytest.approx(share)
    assert warning(game).endswith("certain: the chance of losing is about 1 in 12.")


@pytest.mark.parametrize(
    ("risk", "words"),
    [
        (1 / 949, "1 in 900"),
        (1 / 37, "1 in 40"),
        (0.084, "1 in 12"),
        (0.5, "1 in 2"),
        (0.75, "3 in 4"),
    ],
)
def test_the_chance_is_in_round_figures(risk, words):
    assert describe_risk(risk, is_exact=True).endswith(f" about {words}.")


def test_the_book_is_for_the_bundled_hard_tree_alone():
    assert hard_policy().advise(rows_of("stare=BBBYY")).is_safe
    assert not Policy(bundled("hard").lists, "hard", 6).book
    assert not Policy(bundled("safe-hard").lists, "hard", 7).book


@pytest.mark.slow
def test_the_book_loses_no_more_than_it_says():
    policy = hard_policy()
    assert policy.book
    for rows in map(rows_of, policy.book):
        assert len(lost_from(policy, rows)) <= len(likely_at_risk(rows)), rows


@pytest.mark.slow
@pytest.mark.parametrize("first", BUILT)
def test_a_popular_first_word_loses_no_more_than_a_build(first):
    buckets = partition(bundled_set("likely") - {first}, [first])
    lost = [likely_at_risk((Row(first, pattern),)) for (pattern,) in buckets]
    assert sum(map(len, lost)) <= BUILT[first]


def test_sure_is_for_every_candidate(run):
    rows = "pivot=BBBBY weave=BBYBB hurls=BBBBB facts=BGBGB batty=BGGGG"
    advice = json.loads(run("lookup", "--json", *rows.split()).stdout)
    assert (advice["remaining"], advice["sure"], advice["sure_of"]) == (3, False, "likely")
    assert 0 < advice["risk"] < 0.2


def test_a_bound_is_called_one_and_is_rounded_up():
    assert describe_risk(1 / 37, is_exact=False).endswith(" is at most 1 in 30.")
    assert " at most " in warning(replay(bundled("safe-hard"), "adieu=YYBGB"))


def test_a_tiny_risk_is_not_told():
    assert describe_risk(1 / 1100, is_exact=True) == ""


def test_hard_mode_wins_a_real_answer_that_is_on_no_list():
    assert len(treegen.solve(bundled("safe-hard"), "loris")) <= 6
