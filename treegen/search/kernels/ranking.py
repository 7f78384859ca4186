"""Putting a bucket's guesses in order of promise.

A guess's score is 2 x (what it saves + 1), as `floor` explains, plus one if it is among the
bucket's words, so that those come first in a tie. A useless guess scores zero.
"""

from treegen.search.kernels.counting import count_all
from treegen.search.kernels.floor import floor_after, saving_to_beat
from treegen.search.kernels.jit import as_int, kernel
from treegen.search.kernels.legality import copy_into, has_bit
from treegen.search.kernels.state import (
    DIGIT_BITS,
    DIGIT_VALUES,
    NORMAL,
    Array,
    Scratch,
    Search,
    View,
)
from treegen.search.kernels.vocabulary import allowed_guesses


@kernel
def score_guesses(search: Search, view: View, members: Array, turns: int) -> None:
    """Fill `scratch.scores`.

    A guess that splits nothing only spends a turn, and with two turns left a guess must tell all
    the words apart. Neither kind is ever needed.
    """
    scores, counts = search.scratch.scores[: len(view.guesses)], search.scratch.counts
    allowed = allowed_guesses(search, view, members, turns)
    count_all(search.scratch, view, members, allowed.columns)
    fewest = len(members) if turns == 2 else 2
    for column in range(allowed.columns):
        scores[column] = 2 * (scores[column] + 1) * (counts[column] >= fewest)
    scores[allowed.columns :] = 0
    if search.mode != NORMAL or not search.vocabulary.is_open:
        for column in range(allowed.columns):
            scores[column] *= has_bit(allowed.bits, view.guesses[column])
    for member in members:
        if scores[member]:
            scores[member] += 2 * view.weights[member] + 1


@kernel
def rank(search: Search, view: View, weight: int, turns: int, beta: int) -> int:
    """List on the stack the useful columns whose bound is under `beta`, best first; count them."""
    scores, ranked = search.scratch.scores[: len(view.guesses)], search.stack.ranked[turns]
    lowest, count = max(1, 2 * (saving_to_beat(weight, beta) + 2)), 0
    for column, score in enumerate(scores):
        if score >= lowest:
            ranked[count] = column
            count += 1
    _sort_by_score(search.scratch, ranked[:count])
    for i, column in enumerate(ranked[:count]):
        search.stack.ranked_floors[turns, i] = floor_after(weight, (scores[column] >> 1) - 1)
    return count


@kernel
def _sort_by_score(scratch: Scratch, columns: Array) -> None:
    """A stable radix sort, highest first. Without weights, one digit is nearly always enough."""
    scores, places, unsorted = scratch.scores, scratch.tally, scratch.columns[: len(columns)]
    highest, lowest = 0, 1 << 32
    for column in columns:
        highest, lowest = max(highest, as_int(scores[column])), min(lowest, as_int(scores[column]))
    shift = as_int(0)
    while highest - lowest >> shift > 0:
        digits = min((highest - lowest >> shift) + 1, DIGIT_VALUES)
        copy_into(unsorted, columns)
        for column in unsorted:
            places[_digit(highest - scores[column], shift)] += 1
        start = 0
        for digit in range(digits):
            places[digit], start = start, start + places[digit]
        for column in unsorted:
            digit = _digit(highest - scores[column], shift)
            columns[places[digit]] = column
            places[digit] += 1
        places[:digits] = 0
        shift += DIGIT_BITS


@kernel
def _digit(number: int, shift: int) -> int:
    return as_int(number >> shift & DIGIT_VALUES - 1)
