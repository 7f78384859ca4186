"""Counting the buckets that guesses make, and what they save. Most of the time goes here."""

from typing import Any

import numpy as np

from treegen.search.kernels.jit import as_int, kernel
from treegen.search.kernels.legality import has_bit
from treegen.search.kernels.machine import LANES, any_above, load, splat, splat_where, store
from treegen.search.kernels.state import NO_GUESS, Allowed, Array, Scratch, View


@kernel
def weight_of(view: View, members: Array) -> int:
    if _is_even(view, members):
        return len(members) * as_int(view.weights[members[0]])
    weight = 0
    for member in members:
        weight += view.weights[member]
    return weight


@kernel
def _is_even(view: View, members: Array) -> bool:
    """Whether the words weigh the same, so that counting buckets, which is quicker, is enough."""
    return not view.is_weighted or bool(view.weights[members[0]] == view.weights[members[-1]])


@kernel
def count_column(seen: Array, view: View, members: Array, column: int) -> tuple[int, int]:
    """How many buckets one guess makes, and the weight of their first words."""
    seen[-1] += 1
    now, count, saved = seen[-1], 0, 0
    for member in members:
        pattern = view.cells[np.uint64(member * view.stride + column)]
        is_new = seen[pattern] != now
        count += is_new
        saved += is_new * view.weights[member]
        seen[pattern] = now
    return count, saved


@kernel
def _starts_a_bucket(view: View, members: Array, i: int, column: int) -> Any:
    """For a block of guesses, 1 where member i's pattern differs from all those before it."""
    pattern = load(view.cells, members[i] * view.stride + column)
    is_new = splat(view.cells, 1)
    for j in range(i):
        is_new = min(is_new, pattern ^ load(view.cells, members[j] * view.stride + column))
    return is_new


@kernel
def _count_block(scratch: Scratch, view: View, members: Array, column: int, to_beat: int) -> bool:
    """Fill a block of `scratch.counts`, or return False on seeing that none exceeds `to_beat`."""
    if len(members) > scratch.thresholds.pairwise_up_to:
        return _tally_block(scratch, view, members, column)
    counts = splat(view.cells, 1)
    for i in range(1, len(members)):
        counts = counts + _starts_a_bucket(view, members, i, column)
        needed = to_beat - (len(members) - 1 - i)
        if needed > 0 and not any_above(counts, needed):
            return False
    store(scratch.counts, column, counts)
    return True


@kernel
def _weigh_block(scratch: Scratch, view: View, members: Array, column: int, slack: int) -> bool:
    """Fill a block of `scratch.counts`, and of `scratch.scores` with what each guess saves.

    Returns False instead on seeing that each misses `slack` or more of the words' whole weight.
    """
    if len(members) > scratch.thresholds.pairwise_up_to:
        return _tally_block(scratch, view, members, column)
    weight = view.weights[members[0]]
    counts, saved = splat(view.cells, 1), splat(scratch.scores, weight)
    for i in range(1, len(members)):
        is_new = _starts_a_bucket(view, members, i, column)
        counts = counts + is_new
        saved = saved + splat_where(scratch.scores, view.weights[members[i]], is_new)
        weight += view.weights[members[i]]
        if weight >= slack and not any_above(saved, weight - slack):
            return False
    store(scratch.counts, column, counts)
    store(scratch.scores, column, saved)
    return True


@kernel
def _tally_block(scratch: Scratch, view: View, members: Array, column: int) -> bool:
    for each in range(column, column + LANES):
        scratch.counts[each], scratch.scores[each] = count_column(scratch.seen, view, members, each)
    return True


@kernel
def count_all(scratch: Scratch, view: View, members: Array, columns: int) -> None:
    """For the first guesses, fill `scratch.counts`, and `scratch.scores` with what it saves."""
    if _is_even(view, members):
        for first in range(0, columns, LANES):
            _count_block(scratch, view, members, first, as_int(0))
        weight = np.uint32(view.weights[members[0]])
        for column in range(columns):
            scratch.scores[column] = scratch.counts[column] * weight
    else:
        slack = weight_of(view, members) + 1
        for first in range(0, columns, LANES):
            _weigh_block(scratch, view, members, first, slack)


@kernel
def most_saved(
    scratch: Scratch, view: View, members: Array, allowed: Allowed, to_beat: int
) -> tuple[int, int]:
    """The first allowed guess to save the most as if it were no member, and what it saves.

    If none saves more than `to_beat`, the result is NO_GUESS and `to_beat`.
    """
    is_even, lightest = _is_even(view, members), as_int(view.weights[members[-1]])
    unit = max(lightest, 1) if is_even else 1
    found = scratch.counts if is_even else scratch.scores
    best, most, weight = NO_GUESS, to_beat // unit, weight_of(view, members)
    for block, first in enumerate(range(0, allowed.columns, LANES)):
        # A guess makes no more buckets of a subset than it made of the view's whole set.
        if most * unit >= weight - max(0, len(members) - view.ceilings[block]) * lightest:
            break
        if (
            _count_block(scratch, view, members, first, most)
            if is_even
            else _weigh_block(scratch, view, members, first, weight - most)
        ):
            for column in range(first, min(first + LANES, allowed.columns)):
                if found[column] > most and has_bit(allowed.bits, view.guesses[column]):
                    best, most = column, as_int(found[column])
    return best, most * unit


@kernel
def separating_guess(scratch: Scratch, view: View, members: Array, allowed: Allowed) -> int:
    """The first allowed guess that gives every word a pattern of its own, or NO_GUESS."""
    size = len(members)
    for block, first in enumerate(range(0, allowed.columns, LANES)):
        if size > view.ceilings[block]:
            break
        if _count_block(scratch, view, members, first, size - 1):
            for column in range(first, min(first + LANES, allowed.columns)):
                if scratch.counts[column] == size and has_bit(allowed.bits, view.guesses[column]):
                    return column
    return NO_GUESS
