"""Counting the buckets that guesses split a set of words into. Most of the time goes here."""

from typing import Any

import numpy as np

from treegen.search.kernels.jit import as_int, kernel
from treegen.search.kernels.legality import has_bit
from treegen.search.kernels.machine import LANES, any_above, load, splat, store
from treegen.search.kernels.state import NO_GUESS, Array, Scratch, View


@kernel
def count_column(seen: Array, view: View, members: Array, column: int) -> int:
    """How many buckets one guess makes."""
    seen[-1] += 1
    now, count = seen[-1], 0
    for member in members:
        pattern = view.cells[np.uint64(member * view.stride + column)]
        count += seen[pattern] != now
        seen[pattern] = now
    return count


@kernel
def _count_pairwise(view: View, members: Array, column: int, to_beat: int) -> Any:
    """Bucket counts for a block of guesses: a member counts if it differs from all before it.

    Gives up, with counts too low, once the members left could not lift any count above `to_beat`.
    """
    cells, stride = view.cells, view.stride
    one = splat(cells, 1)
    counts = one
    for i in range(1, len(members)):
        pattern = load(cells, members[i] * stride + column)
        is_new = one
        for j in range(i):
            is_new = min(is_new, pattern ^ load(cells, members[j] * stride + column))
        counts = counts + is_new
        needed = to_beat - (len(members) - 1 - i)
        if needed > 0 and not any_above(counts, needed):
            break
    return counts


@kernel
def _count_block(scratch: Scratch, view: View, members: Array, column: int, to_beat: int) -> bool:
    """Fill a block of `scratch.counts`. False means that none of them exceeds `to_beat`."""
    if len(members) <= scratch.thresholds.pairwise_up_to:
        counts = _count_pairwise(view, members, column, to_beat)
        store(scratch.counts, column, counts)
        return bool(any_above(counts, to_beat))
    for each in range(column, column + LANES):
        scratch.counts[each] = count_column(scratch.seen, view, members, each)
    return True


@kernel
def count_all(scratch: Scratch, view: View, members: Array) -> None:
    """Fill `scratch.counts` for every guess."""
    for column in range(0, len(view.guesses), LANES):
        _count_block(scratch, view, members, column, as_int(0))


@kernel
def most_buckets(scratch: Scratch, view: View, members: Array, legal: Array, to_beat: int) -> int:
    """The most buckets that a legal guess makes, or `to_beat` if none makes more."""
    most = to_beat
    for block, first in enumerate(range(0, len(view.guesses), LANES)):
        # A guess makes no more buckets of a subset than it made of the view's whole set.
        if most >= min(len(members), view.ceilings[block]):
            break
        if _count_block(scratch, view, members, first, most):
            for column in range(first, min(first + LANES, len(view.guesses))):
                if scratch.counts[column] > most and has_bit(legal, view.guesses[column]):
                    most = as_int(scratch.counts[column])
    return most


@kernel
def separating_guess(scratch: Scratch, view: View, members: Array, legal: Array) -> int:
    """The first legal guess that gives every word a pattern of its own, or NO_GUESS."""
    if len(members) <= view.ceilings[0]:
        for first in range(0, len(view.guesses), LANES):
            if _count_block(scratch, view, members, first, len(members) - 1):
                for column in range(first, min(first + LANES, len(view.guesses))):
                    if scratch.counts[column] == len(members) and has_bit(
                        legal, view.guesses[column]
                    ):
                        return column
    return NO_GUESS


@kernel
def best_member(seen: Array, view: View, members: Array) -> tuple[int, int]:
    """The first of the words themselves to make the most buckets, and how many it makes."""
    best, most = 0, 0
    for member in members:
        count = count_column(seen, view, members, as_int(member))
        if count > most:
            best, most = as_int(member), count
            if most == len(members):
                break
    return best, most
