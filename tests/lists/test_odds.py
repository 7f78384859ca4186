"""The real game's odds: the latest shares, and those learnt from a dated history."""

import datetime

import pytest

from treegen import load_lists
from treegen.lists.wordlists import bundled_set

LIKELY = bundled_set("likely")
SELDOM = {w for w in LIKELY if w.endswith("ed") and not w.endswith("eed")}
SELDOM |= LIKELY & bundled_set("offensive")
ORIGINAL = sorted((LIKELY & bundled_set("original")) - SELDOM)
OTHERS = sorted(LIKELY - bundled_set("original") - SELDOM)


def shares(history, *classes):
    weight_of = load_lists(weights="nyt", history=history).weight_of
    return [sum(map(weight_of.get, words)) / sum(weight_of.values()) for words in classes]


def dated(saved, answers, first_puzzle=0):
    first = datetime.date(2021, 6, 19) + datetime.timedelta(first_puzzle)
    return saved("".join(f"{first + datetime.timedelta(i)},{w}\n" for i, w in enumerate(answers)))


def test_with_no_history_the_repeats_share_goes_to_the_first_games_answers():
    assert shares(None, ORIGINAL, OTHERS, SELDOM) == pytest.approx([0.68, 0.31, 0.01], abs=0.002)


def test_an_undated_history_has_the_latest_shares():
    played, unplayed = ORIGINAL[:1800], ORIGINAL[1800:]
    found = shares(played, unplayed, OTHERS, played)
    assert found == pytest.approx([0.57, 0.31, 0.11], abs=0.003)


def test_the_shares_follow_the_recent_answers(saved):
    usual, changed = ORIGINAL[:1800], [*ORIGINAL[:1740], *OTHERS[:60]]
    assert shares(dated(saved, usual), OTHERS)[0] < 0.02
    # The last 60 days count for half, less what the latest shares take.
    assert shares(dated(saved, changed), OTHERS[60:])[0] == pytest.approx(0.49, abs=0.02)
    assert shares(dated(saved, changed[::-1]), OTHERS[60:])[0] < 0.02


def test_repeats_are_learnt_by_the_year_in_which_they_were_first_played(saved):
    early, later = ORIGINAL[:365], ORIGINAL[365:1800]
    found = shares(dated(saved, [*early, *later, *early[:10]]), early, later)
    assert found == pytest.approx([0.084, 0], abs=0.005)


def test_puzzle_numbers_do_as_well_as_dates(saved):
    """The days cross the end of the first year, and have repeats, so that each one counts."""
    answers = [*ORIGINAL[:30], *OTHERS[:30], *ORIGINAL[:3]]
    numbered = "".join(f"Wordle #{day + 350} {word}\n" for day, word in enumerate(answers))
    by_number = load_lists(weights="nyt", history=saved(numbered)).weight_of
    assert by_number == load_lists(weights="nyt", history=dated(saved, answers, 350)).weight_of
    assert shares(saved(numbered), OTHERS)[0] > shares(answers, OTHERS)[0] + 0.05


@pytest.mark.parametrize("count", [1, 200, 1000])
def test_a_played_word_is_unlikely_however_short_the_history(count):
    played, unplayed = shares(ORIGINAL[:count], ORIGINAL[:1], ORIGINAL[-1:])
    assert played / unplayed == pytest.approx(0.1, abs=0.003)


def test_a_few_added_answers_do_not_take_a_whole_share():
    weight_of = load_lists([*ORIGINAL, OTHERS[0]], weights="nyt").weight_of
    assert weight_of[OTHERS[0]] == 3 * weight_of[ORIGINAL[0]]


def test_unlisted_words_are_common_ones_first_and_plurals_last():
    words = ["bords", "noris", "holds", "loris", "crane"]
    assert load_lists().likeliest_first(words) == words[::-1]
