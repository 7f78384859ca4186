"""Splitting a bucket by one guess's patterns."""

import numpy as np

from treegen.search.kernels.counting import weight_of
from treegen.search.kernels.floor import floor_after
from treegen.search.kernels.jit import as_int, hot, inlined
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
def split(
    search: Search, view: View, members: Array, turns: int, column: int, beta: int
) -> tuple[int, int]:
    """List on the stack the buckets of three or more words that a guess leaves, largest first.

    Returns how many it listed, and a lower bound on the total. From `beta` up it lists none.
    """
    tally, starts = search.scratch.tally, search.scratch.starts
    grouped = search.stack.members[turns]
    count = group(tally, view.cells[column:], view.stride, members, column, 1, grouped, starts)
    total, listed = weight_of(view, members), 0
    for i in range(count):
        start, size = starts[i], starts[i + 1] - starts[i]
        if min(size, 2) >= turns:
            return 0, as_int(UNSOLVABLE)
        floor = _size_floor(view, grouped[start : start + size], view.weights[members[-1]])
        total += floor
        if size > 2:
            _insert(search.stack.buckets[turns], as_int(listed), start, size, floor)
            listed += 1
    return (listed if total < beta else 0), total


@hot
def _size_floor(view: View, bucket: Array, lightest: int) -> int:
    """At best the first word wins at once, and the others on the next turn.

    But no guess splits a bucket into more parts than it splits the view's whole set.
    """
    weight = weight_of(view, bucket)
    saved = weight - max(0, len(bucket) - view.ceilings[0]) * lightest
    return as_int(floor_after(weight, saved + view.weights[bucket[0]]))


@hot
def _insert(buckets: Array, place: int, start: int, size: int, floor: int) -> None:
    """Add a bucket to the `place` that are listed, which stay in order of size."""
    buckets[place, SETTLED] = 0
    while place > 0 and buckets[place - 1, SIZE] < size:
        for field in (START, SIZE, FLOOR):
            buckets[place, field] = buckets[place - 1, field]
        place -= 1
    buckets[place, START], buckets[place, SIZE], buckets[place, FLOOR] = start, size, floor


@inlined
def listed_bucket(search: Search, turns: int, i: int) -> Array:
    """The members of the ith bucket that `split` listed."""
    start, size = search.stack.buckets[turns, i, START], search.stack.buckets[turns, i, SIZE]
    return search.stack.members[turns, start : start + size]
