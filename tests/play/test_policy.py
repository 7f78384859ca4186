"""Advice off the tree, in Python and on the page."""

import random
import subprocess
import sys
from dataclasses import replace

import pytest
from games import cost_of, weighted
from helpers import bundled, random_words, seeds, slow

import treegen
from treegen.lists.wordlists import bundled_set, named_list
from treegen.page.linking import script
from treegen.play.game.game import game_for, new_game
from treegen.play.policy.policy import Policy
from treegen.play.policy.roster import roster_of
from treegen.rules.buckets import partition
from treegen.rules.modes import MODES, is_legal
from treegen.rules.patterns import Row, fits

OPTIMA = {
    "adieu": 11815,
    "audio": 11822,
    "crane": 11309,
    "raise": 11373,
    "slate": 11283,
    "stare": 11345,
}


def games_below(game, words, guess=None):
    """Every position that these hidden words lead to."""
    yield game
    if not game.solved:
        guess = guess or game.guess
        for bucket in partition(words, [guess]).values():
            yield from games_below(game.play_against(bucket, guess), bucket)


def best_total(lists, first):
    """The least weighted total for the answers alone, with the words that the lists prefer."""
    if lists.weights is None:
        return OPTIMA[first]
    plain = replace(lists, guesses=lists.prefer, cover=None, prefer=None, avoid=None)
    return cost_of(treegen.build(plain, treegen.Options(prefix=(first,))))[0]


@pytest.mark.slow
@pytest.mark.parametrize("word", OPTIMA)
# The default tree pays a little for making sure of unlisted words too. Its advice is a little
# further from the best at the more uneven odds of the bundled past answers.
@pytest.mark.parametrize(
    ("name", "history", "most"),
    [("optimal", None, 1.015), ("safe", (), 1.02), ("safe", None, 1.03)],
)
def test_a_popular_first_word_loses_no_likely_game_and_is_near_its_best(name, history, most, word):
    start = game_for(bundled(name), history)
    games = games_below(start, start.lists.answers.words, word)
    turns = {game.guess: len(game.rows) for game in games if game.solved}
    assert (len(turns), max(turns.values())) == (3158, 6)
    weights = start.lists.weight_of
    total = sum(weights[hidden] * count for hidden, count in turns.items())
    assert total <= most * best_total(start.lists, word)


def test_a_family_is_won_with_everyday_words():
    game = game_for(bundled("safe")).play_against(["wound"], "adieu")
    games = list(games_below(game, [w for w in game.candidates if w in game.lists.answer_set]))
    assert all(game.turns_left >= 0 if game.solved else game.suggestion.is_safe for game in games)
    assert {game.guess for game in games} <= bundled_set("everyday")


def small_lists(seed):
    generator = random.Random(seed)
    words = random_words(seed, 260, "abcdefgя", 3 + seed % 4)
    lists = treegen.load_lists(words[:90], words[60:], words[:150] if seed % 2 else None)
    return replace(
        weighted(lists, seed) if seed % 3 else lists,
        prefer=named_list("prefer", generator.sample(words, 60)) if seed % 5 else None,
        avoid=named_list("avoid", generator.sample(words, 30)),
    )


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("seed", seeds(6))
def test_advice_keeps_the_rules_and_a_sure_win_is_won(seed, mode):
    lists, limit = small_lists(seed), 4 + seed % 2
    policy, verdicts = Policy(lists, mode, limit), set()
    for hidden in sorted(lists.known)[::2]:
        rows, was_sure = (), False
        while not rows or rows[-1].guess != hidden:
            guess, is_safe, at_risk, is_exact = policy.advise(rows)
            left = [word for word in lists.likeliest_first(lists.known) if fits(word, rows)]
            assert policy.candidates(rows) == left
            assert is_legal(guess, rows, mode)
            assert guess not in lists.avoided or lists.avoided.issuperset(left[: left.index(guess)])
            at_stake = lists.answer_set.intersection(left) or set(left)
            assert is_safe == at_stake.isdisjoint(at_risk)
            # Where some answers must be lost, a later turn may choose others.
            sure = hidden not in at_risk and (is_safe or is_exact)
            assert hidden not in at_risk or not was_sure
            rows, was_sure = (*rows, Row(guess, treegen.score(guess, hidden))), sure or was_sure
            verdicts.add(sure)
        assert len(rows) <= limit or not was_sure
    assert True in verdicts


def test_advice_keeps_to_the_guess_list():
    lists = treegen.load_lists("original", "original")
    game = new_game(lists, treegen.Options(), None, 1).play_text("fuzzy=BBBBG")[-1]
    answers = [word for word in game.candidates if word in lists.answer_set]
    assert {game.guess for game in games_below(game, answers)} <= lists.answer_set


def test_it_says_when_a_win_is_no_longer_sure(run):
    rows = [
        f"{word}={treegen.score(word, 'night')}" for word in ("fuzzy", "mamma", "cocco", "might")
    ]
    assert "no longer certain" in run("lookup", *rows).stderr
    assert not treegen.lookup(bundled("safe"), rows).sure
    assert "no longer certain" not in run("lookup", rows[-1]).stderr


def test_lookup_off_the_tree_loads_no_compiler():
    script = (
        "import sys, treegen; treegen.lookup(treegen.load(), 'adieu=BYBBB'); print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "treegen.play.policy.policy" in modules
    assert [module for module in modules if module.startswith(("numba", "treegen.search"))] == []


def seeded_positions(policy, seed, count):
    """Games that mix the policy's guesses with any words at all, and may run past the limit."""
    generator, positions, words = random.Random(seed), [], policy.words.spellings
    while len(positions) < count:
        pool = words[: policy.words.answer_count] if generator.random() < 0.7 else words
        hidden, rows = generator.choice(pool), ()
        while len(rows) <= policy.limit:
            is_own = not rows or generator.random() < 0.5
            guess = generator.choice(words) if is_own else policy.advise(rows).guess
            if guess == hidden:
                break
            rows = (*rows, Row(guess, treegen.score(guess, hidden)))
            positions.append(rows)
    return positions


def assert_the_page_agrees(browser, lists, mode, limit, seed, count):
    policy = Policy(lists, mode, limit, keeps_common=seed % 4 == 1)
    positions = seeded_positions(policy, seed, count)
    page = browser.new_page()
    page.add_script_tag(content=script("policy", "position"))
    found = page.evaluate(
        """([roster, demands, limit, book, keepsCommon, positions]) => {
            const words = new modules.position.Words(roster, demands);
            const policy = new modules.policy.Policy(words, limit, book, keepsCommon);
            return positions.map((rows) => policy.advise(rows));
        }""",
        [
            roster_of(lists)._asdict(),
            MODES[mode]._asdict(),
            limit,
            policy.book,
            seed % 4 == 1,
            [[row._asdict() for row in rows] for rows in positions],
        ],
    )
    page.close()
    expected = map(policy.advise, positions)
    assert found == [each._asdict() | {"at_risk": list(each.at_risk)} for each in expected]


@pytest.mark.smoke
@pytest.mark.parametrize("seed", seeds(9))
def test_the_page_gives_the_same_words_on_small_lists(browser, seed):
    assert_the_page_agrees(
        browser, small_lists(seed), list(MODES)[seed // 3], 4 + seed % 2, seed, 300
    )


@pytest.mark.parametrize("count", [10, slow(250)])
@pytest.mark.parametrize("name", ["safe", slow("safe-hard"), slow("original")])
def test_the_page_gives_the_same_words_on_the_bundled_trees(browser, name, count):
    tree = bundled(name)
    assert_the_page_agrees(browser, tree.lists, tree.options.mode, 6, count, count)
