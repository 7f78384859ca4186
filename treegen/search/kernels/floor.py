"""The bound that the search rests on.

When a guess splits words into buckets, every word costs that guess, one word in each bucket may be
hit next, and the others need a third guess at least. So from three guesses a word, a guess *saves*
at most the weight of each bucket's heaviest word, and its own weight again if it is among the
words. With n words of weight one in k buckets, the bound is 3n - k, or one less.
"""

from typing import TypeVar

from treegen.search.kernels.jit import plain_or_kernel
from treegen.search.kernels.state import Array

Saving = TypeVar("Saving", int, Array)


@plain_or_kernel
def floor_after(weight: int, saved: Saving) -> Saving:
    """The least total that words of this weight can cost after a guess that saves this much."""
    return 3 * weight - saved


@plain_or_kernel
def saving_to_beat(weight: int, total: int) -> int:
    """A guess must save more than this to cost less than `total`."""
    return floor_after(weight, 0) - total
