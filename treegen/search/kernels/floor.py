"""The bound that the search rests on.

When a guess splits n words into k buckets, every word costs that guess, one word in each bucket may
be hit next, and the others need a third guess at least. So from three guesses a word, a guess
*saves* at most one for each bucket, and one more if it is itself among the words.
"""

from typing import TypeVar

from treegen.search.kernels.jit import plain_or_kernel
from treegen.search.kernels.state import Array

Count = TypeVar("Count", int, Array)


@plain_or_kernel
def floor_after(size: int, saved: Count) -> Count:
    """The least total that `size` words can cost after a guess that saves this much."""
    return 3 * size - saved


@plain_or_kernel
def saving_to_beat(size: int, total: int) -> int:
    """A guess must save more than this to cost less than `total`."""
    return floor_after(size, 0) - total
