"""Putting a bucket's guesses in order of promise.

A guess's score is twice what it saves (see `floor`), plus one if it is among the bucket's words, so
that those come first in a tie.
"""

from treegen.search.kernels.allowed import allowed_guesses
from treegen.search.kernels.counting import (
    count_column,
    cutoff_for,
    measure_block,
    saving_at,
    unit_of,
    weight_of,
    worth_trying,
)
from treegen.search.kernels.floor import floor_after, saving_to_beat
from treegen.search.kernels.jit import UNCHECKED, as_int, hot, kernel
from treegen.search.kernels.legality import copy_into, has_bit
from treegen.search.kernels.machine import LANES
from treegen.search.kernels.state import (
    DIGIT_BITS,
    DIGIT_VALUES,
    Allowed,
    Array,
    Scratch,
    Search,
    View,
)


@hot
def rank(search: Search, view: View, members: Array, turns: int, beta: int) -> int:
    """As `rank_among`, for all the allowed guesses."""
    allowed = allowed_guesses(search, view, members, turns)
    return rank_among(search, view, members, turns, beta, allowed)


@kernel
def rank_among(
    search: Search, view: View, members: Array, turns: int, beta: int, allowed: Allowed
) -> int:
    """List on the stack the useful columns whose bound is under `beta`, best first; count them.

    A guess that splits nothing only spends a turn, and with two turns left a guess must tell all
    the words apart. Neither kind is ever needed. Those listed have their `scratch.counts` set.
    """
    scratch, ranked, weight = search.scratch, search.stack.ranked[turns], weight_of(view, members)
    fewest, to_beat = len(members) if turns == 2 else 2, saving_to_beat(weight, beta)
    count = _list_outsiders(scratch, view, members, allowed, fewest, to_beat, ranked)
    for member in members:
        buckets, saved = count_column(scratch.seen, view, members, as_int(member))
        saved += view.weights[member]
        if buckets >= fewest and saved > to_beat and has_bit(allowed.bits, view.guesses[member]):
            ranked[count], scratch.scores[member] = member, 2 * saved + 1
            count += 1
        scratch.counts[member] = buckets
    _sort_by_score(scratch, ranked[:count])
    for i, column in enumerate(ranked[:count]):
        search.stack.ranked_floors[turns, i] = floor_after(weight, scratch.scores[column] >> 1)
        assert UNCHECKED or i == 0 or scratch.scores[column] <= scratch.scores[ranked[i - 1]]
    return count


@hot
def _list_outsiders(
    scratch: Scratch,
    view: View,
    members: Array,
    allowed: Allowed,
    fewest: int,
    to_beat: int,
    listed: Array,
) -> int:
    weight, unit, is_member = weight_of(view, members), unit_of(view, members), scratch.tally
    # With nothing to beat, list even the columns that the view's ceilings leave out.
    end = allowed.columns if to_beat < 0 else worth_trying(view, members, allowed, weight, to_beat)
    to_beat, count = max(to_beat, (fewest - 1) * unit if unit else -1), 0
    cutoff = cutoff_for(weight, unit, to_beat)
    for member in members:
        is_member[member] = 1
    for first in range(0, end, LANES):
        if measure_block(scratch, view, members, first, unit, cutoff):
            for column in range(first, min(first + LANES, allowed.columns)):
                saved = saving_at(scratch, unit, column)
                if saved > to_beat and has_bit(allowed.bits, view.guesses[column]):
                    listed[count], scratch.scores[column] = column, 2 * saved
                    count += scratch.counts[column] >= fewest and not is_member[column]
    for member in members:
        is_member[member] = 0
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
