"""Counting the buckets that guesses make, and what they save. Most of the time goes here."""

from typing import Any

import numpy as np

from treegen.search.kernels.jit import as_int, hot, kernel
from treegen.search.kernels.legality import has_bit
from treegen.search.kernels.machine import (
    LANES,
    any_above,
    count_bits,
    load,
    prefetch,
    splat,
    splat_where,
    store,
)
from treegen.search.kernels.state import MARK_ROWS, NO_GUESS, Allowed, Array, Scratch, View


@hot
def weight_of(view: View, members: Array) -> int:
    unit = unit_of(view, members)
    if unit:
        return len(members) * unit
    weight = 0
    for member in members:
        weight += view.weights[member]
    return weight


@hot
def unit_of(view: View, members: Array) -> int:
    """What each word weighs, or 0 if they differ. With equal weights, buckets are only counted."""
    if not view.is_weighted:
        return 1
    heaviest = as_int(view.weights[members[0]])
    return heaviest if heaviest == view.weights[members[-1]] else 0


@hot
def count_column(seen: Array, view: View, members: Array, column: int) -> tuple[int, int]:
    """How many buckets one guess makes, and the weight of their first words."""
    seen[-1] += 1
    now, count, saved = seen[-1], 0, 0
    for member in members:
        pattern = view.cells[np.uint64(member * view.stride + column)]
        is_new = seen[pattern] != now
        count += is_new
        if view.is_weighted:  # Adding weights takes a branch that is often mispredicted.
            saved += is_new * view.weights[member]
        seen[pattern] = now
    return count, saved if view.is_weighted else count


@hot
def starts_a_bucket(view: View, members: Array, i: int, column: int) -> Any:
    """For a block of guesses, 1 where member i's pattern differs from all those before it."""
    cells, stride = view.cells, view.stride
    prefetch(cells, members[np.uint64(i)] * stride + column + 2 * LANES)
    pattern = load(cells, members[np.uint64(i)] * stride + column)
    is_new = min(splat(cells, 1), pattern ^ load(cells, members[0] * stride + column))
    for j in range(np.uint64(1), np.uint64(i)):
        is_new = min(is_new, pattern ^ load(cells, members[j] * stride + column))
    return is_new


@hot
def count_block(scratch: Scratch, view: View, members: Array, column: int, to_beat: int) -> bool:
    """Fill a block of `scratch.counts`, or return False on seeing that none exceeds `to_beat`."""
    # Comparing in pairs gives up once too many words have shared a pattern. Marking cannot.
    may_share, many = len(members) - to_beat, scratch.thresholds.mark_above
    if len(members) > many and may_share > many // 3 and len(scratch.marks):
        return _mark_block(scratch, view, members, column, to_beat)
    if len(members) > scratch.thresholds.pairwise_up_to:
        return _tally_block(scratch, view, members, column)
    counts = splat(view.cells, 1)
    for i in range(1, len(members)):
        counts = counts + starts_a_bucket(view, members, i, column)
        needed = to_beat - (len(members) - 1 - i)
        if needed > 0 and not any_above(counts, needed):
            return False
    store(scratch.counts, column, counts)
    return True


@hot
def _weigh_block(scratch: Scratch, view: View, members: Array, column: int, slack: int) -> bool:
    """Fill a block of `scratch.counts`, and of `scratch.scores` with what each guess saves.

    Returns False instead on seeing that each misses `slack` or more of the words' whole weight.
    """
    if len(members) > scratch.thresholds.pairwise_up_to:
        return _tally_block(scratch, view, members, column)
    weight = view.weights[members[0]]
    counts, saved = splat(view.cells, 1), splat(scratch.scores, weight)
    for i in range(1, len(members)):
        is_new = starts_a_bucket(view, members, i, column)
        counts = counts + is_new
        saved = saved + splat_where(scratch.scores, view.weights[members[i]], is_new)
        weight += view.weights[members[i]]
        if weight >= slack and not any_above(saved, weight - slack):
            return False
    store(scratch.counts, column, counts)
    store(scratch.scores, column, saved)
    return True


@kernel
def _mark_block(scratch: Scratch, view: View, members: Array, column: int, to_beat: int) -> bool:
    """Set a bit for each pattern that a guess gives, eight to a row of lanes; count the bits."""
    cells, marks, stride = view.cells[column:], scratch.marks, view.stride
    rows, zero = _rows_in_use(cells, stride, members), splat(cells, 0)
    for i in range(0, len(members), 2):  # Two at a time halves the writing.
        row, bit = _row_and_bit(cells, members[i] * stride)
        next_row, next_bit = _row_and_bit(cells, members[min(i + 1, len(members) - 1)] * stride)
        for each in range(rows):
            here = splat(cells, each)
            bits = (bit & (zero - (row == here))) | (next_bit & (zero - (next_row == here)))
            store(marks, each * LANES, load(marks, each * LANES) | bits)
    counts = zero
    for each in range(rows):
        counts = counts + count_bits(load(marks, each * LANES))
        store(marks, each * LANES, zero)
    store(scratch.counts, column, counts)
    return to_beat < 0 or any_above(counts, min(to_beat, 255))


@hot
def _rows_in_use(cells: Array, stride: int, members: Array) -> int:
    """How many rows of marks a block needs: few, if the view numbers its patterns from zero."""
    rows, highest = 1, splat(cells, 0)
    for member in members:
        highest = max(highest, load(cells, member * stride))
    while rows < MARK_ROWS and any_above(highest, 8 * rows - 1):
        rows += 1
    return rows


@hot
def _row_and_bit(cells: Array, index: int) -> tuple[Any, Any]:
    prefetch(cells, index + LANES)  # Fetch the next block while this one is being marked.
    patterns = load(cells, index)
    return patterns >> splat(cells, 3), splat(cells, 1) << (patterns & splat(cells, 7))


@kernel
def _tally_block(scratch: Scratch, view: View, members: Array, column: int) -> bool:
    for each in range(column, column + LANES):
        scratch.counts[each], scratch.scores[each] = count_column(scratch.seen, view, members, each)
    return True


@hot
def cutoff_for(weight: int, unit: int, to_beat: int) -> int:
    """A saving to beat, as `measure_block` takes it: in buckets, or else as weight not saved.

    It is worked out once, since dividing is too slow to do for each block.
    """
    return to_beat // unit if unit else weight - to_beat


@hot
def measure_block(
    scratch: Scratch, view: View, members: Array, first: int, unit: int, cutoff: int
) -> bool:
    """Prepare a block for `saving_at`, or return False if none of its guesses saves enough."""
    if unit:
        return count_block(scratch, view, members, first, cutoff)
    return _weigh_block(scratch, view, members, first, cutoff)


@hot
def saving_at(scratch: Scratch, unit: int, column: int) -> int:
    """What a measured guess saves, leaving out its own win if it is a member."""
    return as_int(scratch.counts[column] * unit if unit else scratch.scores[column])


@hot
def worth_trying(view: View, members: Array, allowed: Allowed, weight: int, to_beat: int) -> int:
    """The column from which no guess saves more than `to_beat`, leaving out a member's own win.

    A guess makes no more buckets of a subset than it made of the view's whole set.
    """
    if to_beat >= weight:
        return 0
    lightest, blocks = view.weights[members[-1]], (allowed.columns + LANES - 1) // LANES
    needed = len(members) - (weight - to_beat - 1) // lightest if lightest else 0
    while blocks > 0 and view.ceilings[blocks - 1] < needed:
        blocks -= 1
    return min(blocks * LANES, allowed.columns)


@kernel
def most_saved(
    scratch: Scratch, view: View, members: Array, allowed: Allowed, to_beat: int
) -> tuple[int, int]:
    """The first allowed guess to save the most, leaving out a member's own win, and that saving.

    If none saves more than `to_beat`, the result is NO_GUESS and `to_beat`.
    """
    best, most, weight, unit = NO_GUESS, to_beat, weight_of(view, members), unit_of(view, members)
    cutoff = cutoff_for(weight, unit, most)
    end = worth_trying(view, members, allowed, weight, most)
    for first in range(0, end, LANES):
        if first >= end:  # The end comes nearer as better guesses are found.
            break
        if measure_block(scratch, view, members, first, unit, cutoff):
            for column in range(first, min(first + LANES, allowed.columns)):
                saved = saving_at(scratch, unit, column)
                if saved > most and has_bit(allowed.bits, view.guesses[column]):
                    best, most = column, saved
            cutoff = cutoff_for(weight, unit, most)
            end = worth_trying(view, members, allowed, weight, most)
    return best, most


@kernel
def separating_guess(scratch: Scratch, view: View, members: Array, allowed: Allowed) -> int:
    """The first allowed guess that gives every word a pattern of its own, or NO_GUESS."""
    size = len(members)
    for block, first in enumerate(range(0, allowed.columns, LANES)):
        if size > view.ceilings[block]:
            break
        if count_block(scratch, view, members, first, size - 1):
            for column in range(first, min(first + LANES, allowed.columns)):
                if scratch.counts[column] == size and has_bit(allowed.bits, view.guesses[column]):
                    return column
    return NO_GUESS
