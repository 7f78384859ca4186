"""Filling the feedback matrix. A pattern is a base-3 number: grey 0, yellow 1, green 2.

A tile's colour depends only on where its own letter stands in the two words. So a hidden word's row
is a sum with one part for each of its letters, and most parts recur in many words.
"""

from functools import cache, lru_cache

import numpy as np

from treegen.search.kernels.state import Array

_PARTS_KEPT = 512


def fill_patterns(letters: Array, matrix: Array) -> None:
    """Score every word against the first few, one for each row. `letters` is [word, tile]."""
    length, bits = letters.shape[1], 1 << np.arange(letters.shape[1])
    tiles, order = letters.ravel(), np.argsort(letters.ravel(), kind="stable")
    #: [letter]: a word for each tile that has it.
    holders = np.split(order // length, np.bincount(tiles).cumsum()[:-1])

    @cache
    def places_of(letter: int) -> Array:
        """For each of its holders, a bit for each place where it stands."""
        places: Array = (letters[holders[letter]] == letter) @ bits
        return places

    @lru_cache(_PARTS_KEPT)
    def part(letter: int, places: int) -> Array:
        row = np.zeros(matrix.shape[1], matrix.dtype)
        row[holders[letter]] = _colours(length, places)[places_of(letter)]
        return row

    for word, row in zip(letters[: len(matrix)].tolist(), matrix, strict=True):
        found: dict[int, int] = {}
        for place, letter in enumerate(word):
            found[letter] = found.get(letter, 0) | 1 << place
        row[:] = part(*found.popitem())  # A fresh page that is read first is mapped twice.
        for letter, places in found.items():
            row += part(letter, places)


@cache
def _colours(length: int, hidden: int) -> Array:
    """One letter's part of the pattern, by its places in the guess, given those in the answer."""
    given = np.arange(1 << length)[:, None] >> np.arange(length) & 1
    green = given & hidden >> np.arange(length)
    misplaced, spare = given - green, hidden.bit_count() - green.sum(axis=1, keepdims=True)
    yellow = misplaced * (misplaced.cumsum(axis=1) <= spare)
    colours: Array = (2 * green + yellow) @ 3 ** np.arange(length)[::-1]
    return colours
