"""Listing sets of words that share no letter.

A word is a bit mask of its letters, with the rarest letter in the lowest bit, and the words are
sorted by their lowest bit. Each set is found once, in that order.
"""

from typing import NamedTuple

from treegen.search.kernels.jit import as_int, entry, kernel
from treegen.search.kernels.state import Array

PART = "the search for words that share no letter"


class Packing(NamedTuple):
    masks: Array
    spare: int  # how many letters a set leaves unused
    options: Array  # [level]: the later words that share no letter with those chosen
    chosen: Array
    found: Array  # [set, level]; sets that do not fit here are only counted
    tally: Array  # one number: how many sets there are


@entry
def pack_from(packing: Packing, first: int) -> None:
    """Add the sets that start with the word `first`. `options[0]` must list every word."""
    _extend(packing, as_int(0), first, first + 1, len(packing.masks), as_int(0))


@kernel
def _extend(packing: Packing, level: int, start: int, stop: int, size: int, used: int) -> None:
    """Try `options[level, start:stop]` as the next word; `size` of them may follow."""
    options, masks = packing.options[level], packing.masks
    for i in range(start, stop):
        mask = masks[options[i]]
        # No later word holds a rarer letter, so those unused by now stay unused.
        if _count_bits(~used & ((mask & -mask) - 1)) > packing.spare:
            break
        packing.chosen[level] = options[i]
        if level + 1 == len(packing.chosen):
            _record(packing)
            continue
        count = 0
        for word in options[i + 1 : size]:
            packing.options[level + 1, count] = word
            count += masks[word] & mask == 0
        _extend(packing, level + 1, as_int(0), as_int(count), as_int(count), used | mask)


@kernel
def _record(packing: Packing) -> None:
    if packing.tally[0] < len(packing.found):
        for level, word in enumerate(packing.chosen):
            packing.found[packing.tally[0], level] = word
    packing.tally[0] += 1


@kernel
def _count_bits(bits: int) -> int:
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count
