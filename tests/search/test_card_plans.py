"""Cards with a stop rule, and with too few entries to be safe."""

import json
from functools import cache

import pytest
from helpers import random_words, slow

import treegen
from treegen.lists.wordlists import bundled_list, bundled_set
from treegen.rules import patterns
from treegen.search.cards.large_buckets import quick_outcome_of
from treegen.tree.card import bundled_plans
from treegen.tree.card_check import check_card, outcome_of

score = cache(patterns.score)
WORDS = random_words(0, 300, "abcdefghij", 3)
GAME = {"answers": WORDS[:200], "reader": WORDS}
OPENING = "abc", "def", "ghi"
WITH_OPENING = GAME | {"guesses": [*WORDS, *OPENING], "prefix": OPENING}


def read_card(card):
    """The mean and the share lost by a reader who has only the JSON, one hidden word at a time."""
    plays = {tuple(entry["rows"]): entry["play"] for entry in card["entries"]}
    prefix, stop_at = card["prefix"], [None, *(card["stop_at"] or [None] * 9)]

    def printed(hidden, rows, fitting, is_opening):
        turn, found = len(rows), {letter for row in rows for letter in row[:3] if letter in hidden}
        is_opening = is_opening and rows not in plays and turn < len(prefix)
        is_opening = is_opening and len(found) < (stop_at[turn] or 9)
        guess = prefix[turn] if is_opening else plays.get(rows)
        if guess is None:
            return freely(hidden, fitting, turn)
        if guess == hidden:
            return turn + 1, turn >= 6
        rows += (f"{guess}={score(guess, hidden)}",)
        return printed(hidden, rows, left(fitting, guess, hidden), is_opening)

    return means([printed(hidden, (), WORDS, True) for hidden in GAME["answers"]])


@cache
def freely(hidden, fitting, turn):
    won = turn + 1, turn >= 6
    return means(
        [
            won if guess == hidden else freely(hidden, left(fitting, guess, hidden), turn + 1)
            for guess in fitting
        ]
    )


def left(fitting, guess, hidden):
    return tuple(word for word in fitting if score(guess, word) == score(guess, hidden))


def means(pairs):
    return tuple(sum(each) / len(pairs) for each in zip(*pairs, strict=True))


@cache
def with_entries(count):
    return treegen.make_card(entries=count, stop_at=1, **WITH_OPENING)


@pytest.mark.parametrize(
    ("opening", "stop_at", "mean", "lost"),
    [("darts clomp binge", (4, 4), 4.1452, 0.00500), ("crane plots", None, 3.9445, 0.01611)],
)
def test_the_checker_gives_the_known_figures(opening, stop_at, mean, lost):
    prefix, lists = tuple(opening.split()), treegen.load_lists()
    card = check_card(prefix, (), lists, bundled_list("everyday"), stop_at=stop_at)
    assert (round(card.mean, 4), round(card.loss_rate, 5)) == (mean, lost)


@pytest.mark.parametrize(("entries", "stop_at"), [(0, 2), (7, (3, 2)), (40, "none,2"), (None, 2)])
def test_the_figures_are_what_a_reader_gets(entries, stop_at):
    card = treegen.make_card(entries=entries, stop_at=stop_at, **WITH_OPENING)
    assert entries is None or len(card.entries) <= entries
    assert read_card(card.as_json()) == pytest.approx((card.mean, card.loss_rate))


def test_more_entries_lose_less_until_the_card_is_safe():
    enough = with_entries(0).safe_entries
    rates = [with_entries(count).loss_rate for count in (0, 2, enough - 1, enough)]
    assert rates[0] > rates[1] > rates[2] > rates[3] == 0
    assert with_entries(enough).safe_entries is None


def test_the_five_to_learn_first_save_more_than_any_other():
    card = with_entries(with_entries(0).safe_entries - 1)

    def lost_with(entry):
        return check_card(OPENING, [entry], card.lists, card.reader, stop_at=(1, 1)).loss_rate

    others = set(card.entries) - set(card.learn_first)
    assert len(card.learn_first) == 5
    assert max(map(lost_with, card.learn_first)) <= min(map(lost_with, others)) + 1e-4


@pytest.mark.slow
def test_a_plan_is_chosen_for_another_list():
    card = treegen.make_card(entries=3, **GAME)
    assert (len(card.entries), len(card.prefix)) == (3, 3)
    assert read_card(card.as_json()) == pytest.approx((card.mean, card.loss_rate))


def test_a_hard_card_may_be_too_short_too():
    words = sorted(bundled_set("original"))[::12] + [letter + "ight" for letter in "fmnrstw"]
    game = {
        "answers": sorted(set(words)),
        "reader": sorted(set(words)),
        "mode": "hard",
        "prefix": ["stare"],
    }
    none, some = (treegen.make_card(entries=count, **game) for count in (0, 2))
    assert none.loss_rate > some.loss_rate


@pytest.mark.parametrize("turns", [0, 2, 4])
def test_the_compiled_checker_agrees_with_the_plain_one(turns):
    words = tuple(sorted(bundled_set("everyday"))[1000:1210:3])
    answers = {word: 1 + i % 5 for i, word in enumerate(words) if i % 4}
    game = words, treegen.load_lists(list(answers), weights=answers), frozenset(words), turns
    ours, plain = quick_outcome_of(*game), outcome_of(*game)
    assert len(words) > 60
    assert ours[:4] == pytest.approx(plain[:4])
    assert ours.lost == plain.lost != frozenset()


def test_too_many_games_to_check_are_refused(monkeypatch):
    monkeypatch.setattr("treegen.search.cards.large_buckets._MOST_STEPS", 100)
    with pytest.raises(treegen.InputError, match="too many games to check"):
        treegen.make_card([WORDS[0]], entries=0, **GAME)


def test_a_rule_is_chosen_for_an_opening_of_ones_own():
    card = treegen.make_card(entries=0, **WITH_OPENING)
    assert card.prefix == OPENING
    assert card.stop_at


@pytest.mark.parametrize(
    ("entries", "mean", "lost"),
    [(0, 4.15, 0.0051), slow(10, 4.15, 0.0016), slow(30, 4.10, 0), slow(50, 3.93, 0)],
)
def test_the_plans_for_likely(run, tmp_path, entries, mean, lost):
    said = run("card", "--entries", entries, "-o", "card.json").stdout
    card = json.loads((tmp_path / "card.json").read_text())
    assert len(card["entries"]) <= entries
    assert card["mean"] <= mean
    assert card["loss_rate"] <= lost
    assert ("it would be safe" in said) == bool(lost)
    assert set(card["prefix"]) <= bundled_set("everyday") - bundled_set("offensive")


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_the_number_that_is_called_safe_is(mode):
    plans = bundled_plans(treegen.load_lists(), bundled_list("everyday"), mode)
    enough = next(each.entries for each in plans if each.is_safe)
    assert not treegen.make_card(entries=enough, mode=mode).lost


def test_avoided_words_stay_off_the_card():
    usual = treegen.make_card(**GAME)
    printed = {*usual.prefix, *(play for _, play in usual.entries)} - set(GAME["answers"])
    card = treegen.make_card(avoid=printed, **GAME)
    assert printed
    assert printed.isdisjoint([*card.prefix, *(play for _, play in card.entries)])


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--stop-at 4", "two or more words"),
        ("--prefix crane,moist --stop-at 4,3", "has 2 numbers"),
        ("--prefix crane,moist --stop-at 6", "--stop-at"),
        ("--prefix crane,moist --stop-at four", "takes numbers of letters"),
    ],
)
def test_a_bad_rule_is_refused(run, flags, cause):
    assert cause in run("card", *flags.split(), "-o", "card.json", status=2).stderr
