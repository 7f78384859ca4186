"""How evenly each guess splits a bucket, for the one-step strategies."""

import numpy as np

from treegen.search.kernels.counting import cutoff_for, measure_block, saving_at, unit_of, weight_of
from treegen.search.kernels.jit import as_int, entry, kernel
from treegen.search.kernels.machine import LANES
from treegen.search.kernels.state import Array, Scratch, View

PART = "the comparison of guesses"

#: Guesses tallied side by side, so that each cache line of the matrix is read once.
TALLIES = 32


@entry
def count_buckets(scratch: Scratch, view: View, members: Array) -> None:
    """Fill `scratch.counts` with how many buckets each guess makes, `scores` with its saving."""
    weight, unit = weight_of(view, members), unit_of(view, members)
    for first in range(0, len(view.guesses), LANES):
        measure_block(scratch, view, members, first, unit, cutoff_for(weight, unit, as_int(-1)))
    for column in range(len(view.guesses)):
        scratch.scores[column] = saving_at(scratch, unit, column)


@entry
def measure_spread(
    view: View,
    members: Array,
    costs: Array,
    tallies: Array,
    stop: Array,
    sums: Array,
    largest: Array,
) -> None:
    """For each guess, find its heaviest bucket and the sum of `costs[weight]` over its buckets.

    `tallies` is [TALLIES, pattern], and all zero before and after.
    """
    for first in range(0, len(sums), TALLIES):
        for member in members:
            patterns = view.cells[member * view.stride + first :]
            weight = view.weights[member]
            for lane in range(TALLIES):
                tallies[lane, patterns[lane]] += weight
        for lane in range(TALLIES):
            column = first + lane
            sums[column], largest[column] = _drain(view, members, column, tallies[lane], costs)
        if stop[0]:
            return


@kernel
def _drain(view: View, members: Array, column: int, tally: Array, costs: Array) -> tuple[int, int]:
    """Sum and clear one guess's tally, by way of the members or, if fewer, the patterns."""
    total = largest = 0
    by_member = len(members) < len(tally)
    for i in range(min(len(members), len(tally))):
        pattern = np.uint64(
            view.cells[np.uint64(members[i] * view.stride + column)] if by_member else i
        )
        size, tally[pattern] = tally[pattern], 0
        total += costs[size]
        largest = max(largest, as_int(size))
    return total, largest
