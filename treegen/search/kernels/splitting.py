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
    tally, met, places = search.scratch.tally, search.scratch.met, search.scratch.columns
    # No guess splits a bucket into more parts than it splits the view's whole set.
    most, lightest = view.ceilings[0], view.weights[members[-1]]
    total = count = largest = 0
    for i, member in enumerate(members):
        pattern, is_left = view.cells[np.uint64(member * view.stride + column)], member != column
        places[np.uint64(i)] = before = tally[pattern]
        tally[pattern], met[np.uint64(count)] = before + 1, pattern
        total += view.weights[member] * (1 + is_left + (before > 0)) + lightest * (before >= most)
        count, largest = count + (before == 0), max(largest, before + is_left)
    total, listed = total if min(largest, 2) < turns else as_int(UNSOLVABLE), 0
    if total < beta and largest > 2:
        listed = _list_buckets(search.stack.buckets[turns], tally, met[:count])
        _fill_buckets(search, view, members, turns, column, listed)
    for pattern in met[:count]:
        tally[np.uint64(pattern)] = 0
    return listed, total


@hot
def _list_buckets(buckets: Array, tally: Array, met: Array) -> int:
    """`tally` holds the size of each pattern's bucket, and afterwards where that bucket starts."""
    start = listed = 0
    for pattern in met:
        size, tally[np.uint64(pattern)] = tally[np.uint64(pattern)], start
        if size > 2:
            place, listed = listed, listed + 1
            while place > 0 and buckets[place - 1, SIZE] < size:
                buckets[place, START] = buckets[place - 1, START]
                buckets[place, SIZE] = buckets[place - 1, SIZE]
                place -= 1
            buckets[place, START], buckets[place, SIZE] = start, size
        start += size
    return listed


@hot
def _fill_buckets(
    search: Search, view: View, members: Array, turns: int, column: int, listed: int
) -> None:
    """`scratch.columns` holds each member's place in its bucket. Two loops are quicker than one."""
    places, buckets = search.scratch.columns, search.stack.buckets[turns]
    for i, member in enumerate(members):
        pattern = view.cells[np.uint64(member * view.stride + column)]
        places[np.uint64(i)] += search.scratch.tally[pattern]
    for i, member in enumerate(members):
        search.stack.members[turns, places[np.uint64(i)]] = member
    for i in range(listed):
        bucket = listed_bucket(search, turns, i)
        weight = weight_of(view, bucket)
        saved = weight - max(0, len(bucket) - view.ceilings[0]) * view.weights[members[-1]]
        buckets[i, FLOOR] = floor_after(weight, saved + view.weights[bucket[0]])
        buckets[i, SETTLED] = 0


@inlined
def listed_bucket(search: Search, turns: int, i: int) -> Array:
    """The members of the ith bucket that `split` listed."""
    start, size = search.stack.buckets[turns, i, START], search.stack.buckets[turns, i, SIZE]
    return search.stack.members[turns, start : start + size]
