"""The guesses that a mode allows, as bit sets."""

import numpy as np

from treegen.search.kernels.jit import as_int, entry, hot, kernel
from treegen.search.kernels.state import Array, ModeDemands, Search, Words

PART = "the rules of the modes"


@kernel
def has_bit(bits: Array, index: int) -> bool:
    return bool(bits[index >> 6] >> np.uint64(index & 63) & np.uint64(1))


@kernel
def copy_into(target: Array, source: Array) -> None:
    for i in range(len(source)):
        target[i] = source[i]


@entry
def apply_hints(words: Words, demands: ModeDemands, legal: Array, guess: int, hidden: int) -> None:
    """Drop the guesses that become illegal once `guess` has been scored against `hidden`.

    The row shows which of the guess's features the hidden word has. A place that it has is a green,
    a count that it has is a letter to reuse, and a feature that it lacks is a miss.
    """
    length = words.features.shape[1] // 2
    for i, feature in enumerate(words.features[guess]):
        holders = words.holders[feature]
        present, slot = has_bit(holders, hidden), len(holders) + (feature >> 6)
        is_kept = demands.keeps_greens if i < length else demands.reuses_letters
        is_demanded = is_kept if present else demands.heeds_misses
        is_new = legal[slot] & np.uint64(1) << np.uint64(feature & 63)
        if not (is_demanded and is_new):
            continue
        legal[slot] ^= is_new
        flip = np.uint64(0) if present else ~np.uint64(0)
        dropped = np.uint64(0)
        for block in range(len(holders)):
            allowed = holders[block] ^ flip
            dropped |= legal[block] & ~allowed
            legal[block] &= allowed
        # The key must tell sets of legal guesses apart, and should be equal for equal ones. Without
        # misses there are few features, and counting them all gives one key in any order of rows.
        if dropped or not demands.heeds_misses:
            legal[-2] += words.feature_keys[feature, as_int(present), 0]
            legal[-1] += words.feature_keys[feature, as_int(present), 1]


@hot
def descend(search: Search, turns: int, guess: int, hidden: int) -> None:
    """Set the legal guesses for the turn after `guess`, in the bucket that holds `hidden`."""
    if search.demands.restricts:
        legal = search.stack.legal
        copy_into(legal[turns - 1], legal[turns])
        apply_hints(search.words, search.demands, legal[turns - 1], guess, hidden)


@kernel
def begin(search: Search, turns: int, legal: Array) -> None:
    """Set the legal guesses at the root, and below it for a mode that never changes them."""
    for level in range(turns + 1):
        copy_into(search.stack.legal[level], legal)
