"""The card's search, against a reader that knows only the card's JSON and its own words."""

import json

import pytest
from helpers import random_words, seeds, slow

import treegen
from treegen.lists.wordlists import bundled_set, named_list
from treegen.rules.buckets import is_foolproof, partition
from treegen.tree.card import check_card


def read_card(card, answers, reader):
    """The worst game and the mean, one hidden word at a time."""
    plays = {tuple(entry["rows"]): entry["play"] for entry in card["entries"]}

    def guesses(hidden, rows, fitting):
        printed = card["prefix"][len(rows) :][:1] or [plays.get(rows)]
        results = []
        for guess in printed if printed[0] else fitting:
            pattern = treegen.score(guess, hidden)
            left = [word for word in fitting if treegen.score(guess, word) == pattern]
            rest = (
                (0, 0) if guess == hidden else guesses(hidden, (*rows, f"{guess}={pattern}"), left)
            )
            results.append(rest)
        return 1 + max(w for w, _ in results), 1 + sum(m for _, m in results) / len(results)

    games = [guesses(hidden, (), reader) for hidden in answers]
    return max(worst for worst, _ in games), sum(mean for _, mean in games) / len(games)


def small_game(seed):
    words = random_words(seed, 420, "abcdefghij", 3)
    return words[:200], words[: 300 + 120 * (seed % 2)]


@pytest.mark.parametrize("seed", seeds(4))
def test_no_choice_loses_and_the_figures_are_true(seed):
    answers, reader = small_game(seed)
    card = treegen.make_card(answers=answers, reader=reader)
    assert card.entries
    assert card.worst <= 6
    assert read_card(card.as_json(), answers, reader) == (card.worst, pytest.approx(card.mean))


@pytest.mark.slow
def test_every_entry_of_the_smallest_card_is_needed_and_more_lower_the_mean():
    answers, reader = small_game(0)
    with pytest.raises(treegen.NoTreeError, match=r"has \d+ entries") as refusal:
        treegen.make_card(answers=answers, reader=reader, entries=0)
    least = int(str(refusal.value).split(" has ")[1].split()[0])
    cards = [
        treegen.make_card(answers=answers, reader=reader, entries=least + n) for n in (0, 3, 20)
    ]
    assert [len(card.entries) for card in cards] == [least, least + 3, least + 20]
    assert cards[0].mean > cards[1].mean > cards[2].mean
    card = cards[0]
    for entry in card.entries:
        others = [each for each in card.entries if each.rows[: len(entry.rows)] != entry.rows]
        assert check_card(card.prefix, others, card.lists, card.reader).worst > 6


def test_an_answer_that_the_reader_does_not_know_is_on_the_card():
    card = treegen.make_card(
        ["crane"], answers=["crane", "kefir", "about"], reader=["crane", "about"]
    )
    assert [entry.play for entry in card.entries] == ["kefir"]
    with pytest.raises(treegen.InputError, match="never finds kefir"):
        check_card(card.prefix, [], card.lists, card.reader)


def test_the_checker_sees_a_family_that_can_be_lost():
    family = [letter + "ill" for letter in "bdfghkm"]
    lists, reader = treegen.load_lists(family[:2]), named_list("reader", family)
    assert not is_foolproof(partition(family, ["zzzz"])[("BBBB",)], 5)
    assert check_card(("zzzz",), [], lists, reader).worst == 8


def test_an_opening_that_cannot_be_safe_names_the_bucket(run):
    result = run("card", "--prefix", "fuzzy,mamma,vivid,queue", "-o", "card.json", status=3)
    assert "No card that opens with FUZZY MAMMA VIVID QUEUE can be safe. After " in result.stderr


@pytest.mark.parametrize(
    ("prefix", "entries", "mean"), [("", 102, 3.72), slow("plate,corns", 75, 3.85)]
)
def test_the_cards_for_likely(run, tmp_path, prefix, entries, mean):
    run("card", "--prefix", prefix, "-o", "card.json")
    card = json.loads((tmp_path / "card.json").read_text())
    assert len(card["entries"]) <= entries
    assert (card["worst"], card["mean"] <= mean) == (6, True)
    played = {*card["prefix"], *(entry["play"] for entry in card["entries"])}
    assert played <= bundled_set("everyday") - bundled_set("offensive")
