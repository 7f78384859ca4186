"""The buckets that a set of opening words leaves. Answers that stand alone are dropped."""

from typing import NamedTuple

import numpy as np

from treegen.search.kernels.jit import as_int, entry, inlined, kernel
from treegen.search.kernels.machine import LANES, load, splat, store
from treegen.search.kernels.splitting import group
from treegen.search.kernels.state import NO_GUESS, Array, View

PART = "the search for sets of openers"

#: The most that a lane can count to.
LANE_LIMIT = 255
#: So that a group's patterns stay in the cache while they are compared.
_COLUMNS_AT_ONCE = 16 * LANES


class Groups(NamedTuple):
    """Group i after `level` words is `members[level, starts[level, i] : starts[level, i + 1]]`."""

    members: Array
    starts: Array
    counts: Array  # [level]: how many groups there are
    tally: Array  # [pattern]; all zero between uses
    fitting: Array  # [turns]: working space for `_can_lose`


def new_groups(answers: int, patterns: int, levels: int) -> Groups:
    """Before any word is played, all the answers are one group."""
    members = np.zeros((levels + 1, answers), np.uint32)
    starts = np.zeros((levels + 1, answers + 1), np.int64)
    counts = np.zeros(levels + 1, np.int64)
    members[0], starts[0, 1], counts[0] = np.arange(answers), answers, 1
    return Groups(members, starts, counts, np.zeros(patterns, np.int64), np.zeros_like(members))


@inlined
def _bucket(groups: Groups, level: int, index: int) -> Array:
    return groups.members[level, groups.starts[level, index] : groups.starts[level, index + 1]]


@entry
def refine(groups: Groups, level: int, patterns: Array) -> int:
    """Fill the next level from one more word's patterns; return the answers minus the buckets."""
    tally, members, starts = groups.tally, groups.members[level + 1], groups.starts[level + 1]
    count = 0
    for index in range(groups.counts[level]):
        bucket = _bucket(groups, level, index)
        count += group(tally, patterns, 1, bucket, NO_GUESS, 2, members, starts[count:])
    groups.counts[level + 1] = count
    return as_int(starts[count] - count)


@entry
def weigh_sets(
    groups: Groups, patterns: Array, sets: Array, room: int, turns: int, sums: Array
) -> None:
    """For each set of words, count the losable games or, if `turns` is zero, the overflow.

    The overflow is the answers beyond the first `room` in each bucket. `patterns` is [word,
    answer]. Sets that start alike should be adjacent, since the work on their start is kept.
    """
    size = sets.shape[1]
    for i in range(len(sets)):
        same = 0
        while i and same < size - 1 and sets[i, same] == sets[i - 1, same]:
            same += 1
        for level in range(same, size):
            refine(groups, level, patterns[sets[i, level]])
        starts, sums[i] = groups.starts[size], _count_losable(patterns.T, groups, size, turns)
        for index in range(0 if turns else groups.counts[size]):
            sums[i] += max(0, starts[index + 1] - starts[index] - room)


@entry
def add_overflow(
    view: View, groups: Groups, level: int, room: int, small: Array, sums: Array
) -> None:
    """For every guess as the next word, count the answers beyond the first `room` in each bucket.

    Groups of more than LANE_LIMIT are left to the caller. `small` is working space.
    """
    for first in range(0, view.stride, _COLUMNS_AT_ONCE):
        last = min(first + _COLUMNS_AT_ONCE, view.stride)
        pending = 0
        for index in range(groups.counts[level]):
            bucket = _bucket(groups, level, index)
            if room < len(bucket) <= LANE_LIMIT:
                if pending + len(bucket) > LANE_LIMIT:
                    _flush(small[first:last], sums[first:last])
                    pending = 0
                _add_group(view, bucket, first, room, small[first:last])
                pending += len(bucket)
        _flush(small[first:last], sums[first:last])


@kernel
def _add_group(view: View, bucket: Array, first: int, room: int, small: Array) -> None:
    """An answer overflows if `room` earlier ones share its pattern."""
    cells, zero, most = view.cells[first:], splat(small, 0), splat(small, room - 1)
    for column in range(0, len(small), LANES):
        overflow = load(small, column)
        for i in range(room, len(bucket)):
            pattern, earlier = load(cells, bucket[i] * view.stride + column), zero
            for j in range(i):
                earlier = earlier + (pattern == load(cells, bucket[j] * view.stride + column))
            overflow = overflow + (earlier > most)
        store(small, column, overflow)


@kernel
def _flush(small: Array, sums: Array) -> None:
    for i in range(len(small)):
        sums[i] += small[i]
        small[i] = 0


@entry
def judge(
    matrix: Array, groups: Groups, level: int, guess: int, turns: int
) -> tuple[int, int, int]:
    """With `guess` as the last word: the losable games, the entries, and the answers minus buckets.

    Losable games are counted only if `turns`, the guesses left after it, is not zero.
    """
    shared = refine(groups, level, matrix[:, guess])
    starts, entries = groups.starts[level + 1], 0
    for index in range(groups.counts[level + 1]):
        entries += starts[index + 1] - starts[index] > 2
    return _count_losable(matrix, groups, level + 1, turns), entries, shared


@kernel
def _count_losable(matrix: Array, groups: Groups, level: int, turns: int) -> int:
    losable = 0
    for index in range(groups.counts[level] if turns else 0):
        bucket = _bucket(groups, level, index)
        if len(bucket) > turns:
            for answer in bucket:
                losable += _can_lose(matrix, groups.fitting, bucket, as_int(answer), turns)
    return losable


@kernel
def _can_lose(matrix: Array, fitting: Array, bucket: Array, answer: int, turns: int) -> bool:
    """Whether `turns` successive guesses can each fit the colours so far and still miss."""
    if len(bucket) <= turns or turns == 1:
        return len(bucket) > turns
    for guess in bucket:
        if guess != answer:
            size = 0
            for member in bucket:
                fitting[turns, size] = member
                size += matrix[member, guess] == matrix[answer, guess]
            if _can_lose(matrix, fitting, fitting[turns, :size], answer, turns - 1):
                return True
    return False
