"""Lower bounds on a bucket's total. All come from the one in `floor`."""

import numpy as np

from treegen.search.kernels.counting import best_member, most_buckets
from treegen.search.kernels.floor import floor_after
from treegen.search.kernels.jit import as_int, kernel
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
from treegen.search.kernels.table import TOTAL, Key, bucket_key, recall, remember


@kernel
def split(search: Search, view: View, members: Array, turns: int, column: int) -> tuple[int, int]:
    """Group the members by a guess's patterns, and list the groups of three or more on the stack.

    Returns how many it listed, and a lower bound on the total with this guess.
    """
    tally, grouped = search.scratch.tally, search.stack.members[turns]
    buckets, patterns = search.stack.buckets[turns], search.scratch.columns
    for i, member in enumerate(members):
        patterns[i] = view.cells[np.uint64(member * view.stride + column)]
        tally[patterns[i]] += member != column
    total, listed, end = len(members), 0, 0
    for pattern in patterns[: len(members)]:
        size = as_int(tally[pattern])
        if size > 0:
            # No guess splits a bucket into more parts than it splits the view's whole set.
            floor = floor_after(size, min(size, view.ceilings[0]) + 1)
            total += floor if min(size, 2) < turns else UNSOLVABLE
            if size > 2:
                _insert_by_size(buckets, listed, end, size, floor)
                listed += 1
            tally[pattern] = -end - 1  # From here on, where the group's next member goes.
            end += size
    for i, member in enumerate(members):
        if member != column:
            grouped[-tally[patterns[i]] - 1] = member
            tally[patterns[i]] -= 1
    for pattern in patterns[: len(members)]:
        tally[pattern] = 0
    return listed, total


@kernel
def _insert_by_size(buckets: Array, place: int, start: int, size: int, floor: int) -> None:
    while place > 0 and buckets[place - 1, SIZE] < size:
        for field in range(4):
            buckets[place, field] = buckets[place - 1, field]
        place -= 1
    buckets[place, START], buckets[place, SIZE] = start, size
    buckets[place, FLOOR], buckets[place, SETTLED] = floor, 0


@kernel
def member_settles(size: int, count: int, turns: int) -> bool:
    """Whether a member that makes `count` buckets is as good as any guess.

    With all words apart it costs 2n - 1, the least possible. With one pair left it costs 2n,
    which no guess from outside can beat.
    """
    return count == size or (count == size - 1 and turns > 2)


@kernel
def bucket_floor(search: Search, view: View, members: Array, turns: int) -> tuple[int, bool]:
    """A lower bound on the total for three or more words, and whether it is the true total."""
    size, scratch = len(members), search.scratch
    if size <= scratch.thresholds.try_members_up_to:
        _, inside = best_member(scratch.seen, view, members)
        if member_settles(size, inside, turns):
            return floor_after(size, inside + 1), True
    key = bucket_key(search, view, members, turns, as_int(TOTAL))
    known = recall(search.table, key)
    if known:
        return known >> 1, bool(known & 1)
    floor, settled = _one_step_floor(search, view, members, turns)
    remember_total(search.table, key, size, floor, settled)
    return floor, settled


@kernel
def _one_step_floor(search: Search, view: View, members: Array, turns: int) -> tuple[int, bool]:
    size, scratch, legal = len(members), search.scratch, search.stack.legal[turns]
    _, inside = best_member(scratch.seen, view, members)
    if member_settles(size, inside, turns):
        return floor_after(size, inside + 1), True
    if turns == 2:  # The last guess must win, so this one must tell all the words apart.
        apart = most_buckets(scratch, view, members, legal, size - 1) == size
        return (floor_after(size, size) if apart else UNSOLVABLE), True
    most = most_buckets(scratch, view, members, legal, inside + 1)
    # A guess that leaves nothing worse than one pair meets its bound.
    return floor_after(size, most), most > inside + 1 and most >= size - 1


@kernel
def remember_total(table: Array, key: Key, size: int, total: int, settled: bool) -> None:
    remember(table, key, size, total << 1 | settled)
