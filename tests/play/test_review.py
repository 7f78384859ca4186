"""Reviews and ratings, against brute force."""

import json
import random
import re
from dataclasses import replace

import pytest
from brute_force import least_cost
from games import family_game, weighted
from helpers import bundled, replay, seeds

import treegen
from treegen.play.reviews.rating import ratings
from treegen.rules.modes import is_legal
from treegen.rules.patterns import Row, fits
from treegen.search.effort.tuning import tuned
from treegen.search.kernels.state import NO_GUESS
from treegen.search.rating import Rater
from treegen.search.traps import find_escape


def true_mean(tree, rows, guess):
    """With `guess` played after `rows`; None if the limit cannot then be met."""
    lists, options = tree.lists, tree.options
    left = [word for word in lists.answers.words if fits(word, rows)]
    legal = [word for word in lists.playable if is_legal(word, rows, options.mode)]
    weights = {word: lists.weight_of[word] for word in left}
    here = treegen.load_lists(left, legal, weights=weights if any(weights.values()) else None)
    rest = replace(options, prefix=(guess,) if guess else (), max_guesses=6 - len(rows))
    cost = least_cost(here, rest)
    return cost and cost[0] / sum(here.weight_of.values())


def small_tree(seed):
    lists, options = family_game(seed, "hard" if seed % 3 == 2 else "normal")
    lists = weighted(lists, seed) if seed % 2 else lists
    return treegen.build(lists, replace(options, prefix=()))


@pytest.mark.parametrize("seed", seeds(8))
def test_a_review_is_true_and_adds_up(seed):
    tree, generator = small_tree(seed), random.Random(seed)
    hidden, rows = generator.choice(tree.lists.answers.words), []
    while not rows or rows[-1].guess != hidden:
        legal = sorted(w for w in tree.lists.playable if is_legal(w, rows, tree.options.mode))
        guess = generator.choice(legal) if len(rows) < 3 else hidden
        rows.append(Row(guess, treegen.score(guess, hidden)))
    review = treegen.review(tree, [row.guess for row in rows])
    assert review.par + review.cost - review.luck == pytest.approx(len(rows))
    for i, turn in enumerate(review.turns):
        played, best = true_mean(tree, rows[:i], turn.guess), true_mean(tree, rows[:i], None)
        assert turn.exact
        assert turn.gave_up_win == (best is not None and played is None)
        assert played is None or turn.expected == pytest.approx(played)
        assert best is None or turn.best_expected == pytest.approx(best)
        assert best is None or true_mean(tree, rows[:i], turn.best) == pytest.approx(best)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_the_top_guesses_are_the_best(seed):
    tree = small_tree(seed)
    game = replay(tree, "zzz=BBB")
    means = {word: true_mean(tree, game.rows, word) for word in tree.lists.playable}
    found = ratings(game, 5).asked
    assert [r.expected for r in found] == pytest.approx(sorted(filter(None, means.values()))[:5])
    assert all(r.exact and r.expected == pytest.approx(means[r.guess]) for r in found)


def test_a_real_game(run):
    review = json.loads(
        run("review", "crane", "moist", "pound", "--tree", "optimal", "--json").stdout
    )
    first = review["turns"][0]
    assert (first["best"], first["before"], review["answer"]) == ("tarse", 3158, "pound")
    assert (first["expected"], first["best_expected"]) == pytest.approx(
        (11309 / 3158, 11219 / 3158)
    )
    assert review["own_game"] == list(bundled("optimal").games()["pound"])
    *_, the_sum, ending = run("review", "crane", "moist", "pound").stdout.splitlines()
    own = ", ".join(row.guess for row in treegen.solve(bundled("safe"), "pound", history=()))
    assert the_sum.endswith("= 3")
    assert ending == f"On the same answer, treegen would have played {own.upper()}."


def test_remarks(run):
    words = ["sport", "night", "fuzzy", "light", "might", "fight", "--answer", "eight"]
    text = " ".join(run("review", *words, "--tree", "safe-hard").stdout.split())
    assert "It broke hard mode" in text
    assert "It could not have been the answer" in text
    assert "The game was lost: the word was EIGHT" in text
    assert "KEFIR is not on the likely list" in run("review", "caret", "kefir").stdout


def test_a_sure_win_is_given_up_once():
    """After MIGHT, one word can still part NIGHT, SIGHT, TIGHT and WIGHT, but none of those can."""
    review = treegen.review(bundled("optimal"), "caret fight light might night sight tight")
    assert [turn.guess for turn in review.turns if turn.gave_up_win] == ["night"]


@pytest.mark.parametrize("seed", seeds(6))
def test_a_trap_is_found_just_where_there_is_one(seed):
    lists, options = family_game(seed, "hard")
    with Rater(lists, options) as rater:
        lexicon, prices = rater.lexicon, rater._objective.lost_prices
        for limit in range(2, 7):
            guess = find_escape(rater._engine, prices, lexicon.start(limit))
            prefix = () if guess == NO_GUESS else (lexicon.spellings[guess],)
            cost = least_cost(lists, replace(options, prefix=prefix, max_guesses=limit))
            assert (cost is None) == (guess == NO_GUESS)


@pytest.mark.slow
def test_a_first_word_in_hard_mode_is_doubted_until_it_is_proven():
    def first_turn(word):
        return treegen.review(bundled("safe-hard"), [word, "pound"]).turns[0]

    assert "It risked a sure win" in first_turn("sadly").verdict
    assert not first_turn("stare").gave_up_win
    with tuned(escape_steps=(0, 0)):
        assert "It probably risked a sure win" in first_turn("sadly").verdict


def test_a_proof_of_too_many_steps_gives_way_to_an_estimate():
    proven = treegen.review(bundled("safe"), "crane moist pound").turns[1]
    with tuned(rating_steps=0):
        estimated = treegen.review(bundled("safe"), "crane moist pound").turns[1]
    assert (proven.exact, estimated.exact) == (True, False)
    assert 0 <= estimated.best_expected - proven.best_expected < 0.02


def test_an_estimate_is_marked_and_close():
    tree = bundled("original")
    with tuned(rated_exactly_up_to=100):
        (turn, _) = treegen.review(tree, ["raise", "pound"]).turns
    assert not turn.exact
    assert 0 <= turn.expected - 8014 / 2315 < 0.01


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["crane", "pound", "crane"], "won the game on turn 1"),
        (["crane=GGGGB", "pound"], "against POUND it is BBBGB"),
        (["crane=GGGGG", "pound"], "CRANE won the game on turn 1"),
        (["crane=BBBGB", "moist=BGBBB"], "name the hidden word"),
        (["zzzzz"], "not in the guess list"),
    ],
)
def test_bad_games(run, words, cause):
    assert cause in run("review", *words, status=2).stderr


def test_the_reasons_for_a_figure():
    words = ["bat", "cat", "hat", "mat", "bit"]
    lists = treegen.load_lists(words, weights=dict(zip(words, [1, 1, 1, 5, 2], strict=True)))
    tree = treegen.build(lists)
    (turn, _) = treegen.review(tree, "bat mat").turns
    (rating,) = (r for r in treegen.lookup(tree, rate="bat").ratings if r.guess == "bat")
    for each in (turn, rating):
        assert (each.buckets, each.largest, each.chance) == (3, 3, 0.1)


def test_following_the_suggestion_is_no_mistake(run):
    """A fixed opening is the costliest advice there is."""
    rows = treegen.solve(bundled("tears"), "pound")
    review = treegen.review(bundled("tears"), rows)
    assert max(turn.cost for turn in review.turns) > 0.5
    assert not re.search("weak|costly|fair|gave up|could not", str(review))
    assert "opening words" in review.turns[2].reason
    printed = run("review", *(row.guess for row in rows), "--tree", "tears").stdout
    assert printed == f"{review}\n"
    assert all(turn["verdict"] in printed for turn in review.as_json()["turns"])


def test_top_always_shows_the_suggestion(run):
    rows = ["tears=BBBBB", "doing=YGBGB"]
    advice = treegen.lookup(bundled("tears"), rows, top=1)
    assert [rating.guess for rating in advice.ratings] != [advice.suggested.guess] == ["lucky"]
    screen = " ".join(run("lookup", "--tree", "tears", "--top", 1, *rows).stdout.split())
    assert re.search("LUCKY [0-9. %]+ suggested .* LUCKY is suggested because", screen)


def test_offensive_words_are_counted_but_not_named(run):
    rows = ["ditch=BGGGG"]
    assert "bitch" in json.loads(run("lookup", "--json", *rows).stdout)["candidates"]
    screen = run("lookup", "--top", 20, *rows).stdout
    assert "BITCH" not in screen
    assert "1 not shown" in screen
    assert "BITCH" in run("lookup", "--rate", "bitch", *rows).stdout


def test_too_many_answers_are_refused_until_a_row_thins_them(monkeypatch):
    tree, rows = bundled("safe"), "crane=BBBGB moist=BGBBB"
    expected = treegen.lookup(tree, rows, rate="pound").ratings
    for module in ("play.reviews", "search"):
        monkeypatch.setattr(f"treegen.{module}.rating.MOST_ANSWERS", 1000)
    with pytest.raises(treegen.InputError, match=r"3,158 answers .* limit of 1,000"):
        treegen.review(tree, "crane pound")
    assert treegen.lookup(tree, rows, rate="pound").ratings == expected


def test_the_default_names_everyday_words_and_only_so_many():
    rated = treegen.lookup(bundled("safe"), "crane=BBBGB moist=BGBBB", top=10**9).ratings
    assert len(rated) == 100
    assert {rating.guess for rating in rated} <= set(bundled("safe").lists.prefer)
