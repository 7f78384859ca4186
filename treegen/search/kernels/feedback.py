"""Filling the feedback matrix. A pattern is a base-3 number: grey 0, yellow 1, green 2."""

from treegen.search.kernels.jit import entry
from treegen.search.kernels.machine import LANES, load, splat, store
from treegen.search.kernels.state import Array


@entry
def fill_patterns(letters: Array, cells: Array, first: int, last: int) -> None:
    """Score every guess against words first..last-1. `letters` is [position, word]."""
    length, stride = letters.shape
    zero, one, three = splat(cells, 0), splat(cells, 1), splat(cells, 3)
    for hidden in range(first, last):
        for column in range(0, stride, LANES):
            pattern = zero
            for tile in range(length):
                letter = load(letters[tile], column)
                # The tile is yellow if the answer has more unmatched copies of its letter
                # than the unmatched tiles to its left have claimed.
                spare = claimed = zero
                for other in range(length):
                    given, wanted = (
                        load(letters[other], column),
                        splat(cells, letters[other, hidden]),
                    )
                    unmatched = one - (given == wanted)
                    spare = spare + (unmatched & (wanted == letter))
                    if other < tile:
                        claimed = claimed + (unmatched & (given == letter))
                green = letter == splat(cells, letters[tile, hidden])
                pattern = pattern * three + green + green + ((one - green) & (spare > claimed))
            store(cells, hidden * stride + column, pattern)
