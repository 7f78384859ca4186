"""The table of what is known about buckets, shared by all threads without locks.

Its size is fixed. A key maps to two slots: one keeps the largest bucket seen, which cost the most
to solve, and the other takes everything else. A slot holds its 128-bit key XORed with its data, so
one that two threads wrote at once matches no key.
"""

import numpy as np

from treegen.search.kernels.jit import UNCHECKED, as_int, hot, kernel
from treegen.search.kernels.state import Array, Search, View, aligned_zeros

Key = tuple[np.uint64, np.uint64]

#: The questions that the table answers. Each has its own keys.
TOTAL, FINISH, LATE_WORDS, LOST_WORDS = range(4)

_SIZE_SHIFT, _LARGEST_SIZE = 52, 2047
LARGEST_NUMBER = (1 << _SIZE_SHIFT) - 1


def new_table(pairs: int) -> Array:
    """`pairs` must be a power of two. Each takes one cache line."""
    return aligned_zeros((pairs, 2, 4), np.uint64)


@hot
def bucket_key(search: Search, view: View, members: Array, turns: int, question: int) -> Key:
    """A key for the words, the legal guesses, the turns left and what is being asked."""
    legal = search.stack.legal[turns]
    asked = (search.vocabulary.number * 4 + question) * 2 + view.is_weighted
    setting = np.uint64((search.width * 64 + turns) * 64 + asked)
    low = legal[-2] + setting * np.uint64(0x9E3779B97F4A7C15)
    high = legal[-1] + setting
    for member in members:
        word = view.guesses[member]
        low += search.words.keys[word, 0]
        high += search.words.keys[word, 1]
    return low, high


@kernel
def recall(table: Array, key: Key) -> int:
    """The number stored under a key, or 0."""
    pair = table[key[0] & np.uint64(len(table) - 1)]
    for slot in range(2):
        data = pair[slot, 2]
        if pair[slot, 0] ^ data == key[0] and pair[slot, 1] ^ data == key[1]:
            return as_int(data) & LARGEST_NUMBER
    return 0


@kernel
def remember(table: Array, key: Key, size: int, number: int) -> None:
    assert UNCHECKED or 0 <= number <= LARGEST_NUMBER
    pair, size = table[key[0] & np.uint64(len(table) - 1)], min(size, _LARGEST_SIZE)
    slot = 0 if size >= as_int(pair[0, 2]) >> _SIZE_SHIFT else 1
    if slot == 0 and pair[0, 0] ^ pair[0, 2] != key[0]:
        for i in range(3):
            pair[1, i] = pair[0, i]
    data = np.uint64(size << _SIZE_SHIFT | number)
    pair[slot, 0], pair[slot, 1], pair[slot, 2] = key[0] ^ data, key[1] ^ data, data
