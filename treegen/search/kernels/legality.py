"""The legal guesses of the hard modes, as bit sets."""

import numpy as np

from treegen.search.kernels.jit import as_int, entry, hot, kernel
from treegen.search.kernels.state import HARD, NORMAL, Array, Search, Words


@kernel
def has_bit(bits: Array, index: int) -> bool:
    return bool(bits[index >> 6] >> np.uint64(index & 63) & np.uint64(1))


@kernel
def copy_into(target: Array, source: Array) -> None:
    for i in range(len(source)):
        target[i] = source[i]


@entry
def apply_hints(words: Words, mode: int, legal: Array, guess: int, hidden: int) -> None:
    """Drop the guesses that become illegal once `guess` has been scored against `hidden`.

    Hard mode demands each feature that the two share. Strict mode also forbids the others.
    """
    for feature in words.features[guess]:
        holders = words.holders[feature]
        present, place = has_bit(holders, hidden), len(holders) + (feature >> 6)
        is_new = legal[place] & np.uint64(1) << np.uint64(feature & 63)
        if not is_new or (mode == HARD and not present):
            continue
        legal[place] ^= is_new
        flip = np.uint64(0) if present else ~np.uint64(0)
        dropped = np.uint64(0)
        for i in range(len(holders)):
            allowed = holders[i] ^ flip
            dropped |= legal[i] & ~allowed
            legal[i] &= allowed
        if dropped or mode == HARD:  # Hard mode's few features give the same key in any order.
            legal[-2] += words.feature_keys[feature, as_int(present), 0]
            legal[-1] += words.feature_keys[feature, as_int(present), 1]


@hot
def descend(search: Search, turns: int, guess: int, hidden: int) -> None:
    """Set the legal guesses for the turn after `guess`, in the bucket that holds `hidden`."""
    if search.mode != NORMAL:
        legal = search.stack.legal
        copy_into(legal[turns - 1], legal[turns])
        apply_hints(search.words, search.mode, legal[turns - 1], guess, hidden)


@kernel
def begin(search: Search, turns: int, legal: Array) -> None:
    """Set the legal guesses at the root of a search; normal mode keeps them all the way down."""
    for level in range(turns + 1):
        copy_into(search.stack.legal[level], legal)
