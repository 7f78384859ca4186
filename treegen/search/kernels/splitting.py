"""Splitting a bucket by one guess's patterns."""

import numpy as np

from treegen.search.kernels.counting import weight_of
from treegen.search.kernels.floor import floor_after
from treegen.search.kernels.jit import hot, inlined, kernel
from treegen.search.kernels.state import (
    FLOOR,
    SETTLED,
    SIZE,
    START,
    UNSOLVABLE,
    Array,
    Search,
    View,
)


@hot
def group(
    tally: Array,
    patterns: Array,
    stride: int,
    members: Array,
    guess: int,
    fewest: int,
    grouped: Array,
    starts: Array,
) -> int:
    """Group the members by `patterns[member * stride]`, keeping their order, and count the groups.

    Group i is `grouped[starts[i] : starts[i + 1]]`, and the caller sets `starts[0]`. The guess
    itself is left out, and so is a group of under `fewest` words. `tally` is all zero between uses.
    """
    count = 0
    for member in members:
        tally[patterns[np.uint64(member * stride)]] += member != guess
    for member in members:
        pattern = patterns[np.uint64(member * stride)]
        if tally[pattern] >= fewest:  # The first word of a group.
            starts[count + 1] = starts[count] + tally[pattern]
            tally[pattern] = ~np.int64(starts[count])  # Negative: where its next word goes.
            count += 1
        if tally[pattern] < 0:
            grouped[np.uint64(~tally[pattern])] = member
            tally[pattern] -= 1
    for member in members:
        tally[patterns[np.uint64(member * stride)]] = 0
    return count


@hot
def split(search: Search, view: View, members: Array, turns: int, column: int) -> tuple[int, int]:
    """List on the stack the buckets of three or more words that a guess leaves, largest first.

    Returns how many it listed, and a lower bound on the total with this guess.
    """
    tally, starts = search.scratch.tally, search.scratch.starts
    grouped = search.stack.members[turns]
    count = group(tally, view.cells[column:], view.stride, members, column, 1, grouped, starts)
    total, listed, lightest = weight_of(view, members), 0, view.weights[members[-1]]
    for i in range(count):
        start, size = starts[i], starts[i + 1] - starts[i]
        weight = weight_of(view, grouped[start : start + size]) if view.is_weighted else size
        # No guess splits a bucket into more parts than it splits the view's whole set.
        saved = weight - max(0, size - view.ceilings[0]) * lightest
        floor = floor_after(weight, saved + view.weights[grouped[np.uint64(start)]])
        total += floor if min(size, 2) < turns else UNSOLVABLE
        if size > 2:
            _insert_by_size(search.stack.buckets[turns], listed, start, size, floor)
            listed += 1
    return listed, total


@kernel
def _insert_by_size(buckets: Array, place: int, start: int, size: int, floor: int) -> None:
    while place > 0 and buckets[place - 1, SIZE] < size:
        for field in range(4):
            buckets[place, field] = buckets[place - 1, field]
        place -= 1
    buckets[place, START], buckets[place, SIZE] = start, size
    buckets[place, FLOOR], buckets[place, SETTLED] = floor, 0


@inlined
def listed_bucket(search: Search, turns: int, i: int) -> Array:
    """The members of the ith bucket that `split` listed."""
    start, size = search.stack.buckets[turns, i, START], search.stack.buckets[turns, i, SIZE]
    return search.stack.members[turns, start : start + size]
