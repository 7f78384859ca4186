"""Filling the feedback matrix. A pattern is a base-3 number: grey 0, yellow 1, green 2.

A tile's colour depends only on where its own letter stands in the two words. So a hidden word's row
is a sum with one part for each of its letters, and most parts recur in many words.
"""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache

import numpy as np

from treegen.errors import InputError, quoted
from treegen.lists.listfile import check_length
from treegen.rules.letters import LETTERS, Alphabet
from treegen.search.kernels.state import Array

_PARTS_KEPT = 512
#: Given hidden words as [word, tile], it fills a row of the matrix for each.
Filler = Callable[[Array, Array], None]


def patterns(guesses: Iterable[str], answers: Iterable[str]) -> Array:
    """[guess, answer]: the pattern as a number in base 3, with 0 grey, 1 yellow and 2 green."""
    if isinstance(guesses, str) or isinstance(answers, str):
        raise InputError("Give a list of guesses and a list of answers. For one pair, use `score`.")
    guesses, answers = tuple(guesses), tuple(answers)
    if not guesses or not answers:
        return np.zeros((len(guesses), len(answers)), np.uint8)
    casing = LETTERS.seen_in(guesses + answers)
    length = len(casing.lower(guesses[0]))
    check_length(length, f"{quoted(guesses[0])} has {length} letters")
    matrix = np.empty((len(answers), len(guesses)), np.min_scalar_type(3**length))
    _filler_for(guesses, casing, length)(_code_points(answers, casing, length), matrix)
    return matrix.T


@lru_cache(2)  # A strategy scores the same guesses in position after position.
def _filler_for(guesses: tuple[str, ...], casing: Alphabet, length: int) -> Filler:
    letters = _code_points(guesses, casing, length)
    return filler(letters, len(guesses), np.min_scalar_type(3**length))


def _code_points(words: tuple[str, ...], casing: Alphabet, length: int) -> Array:
    stored = list(map(casing.lower, words))
    for word, letters in zip(words, stored, strict=True):
        if len(letters) != length:
            raise InputError(
                f"{quoted(word)} has {len(letters)} letters, but the first guess has {length}. "
                "Give words of one length."
            )
    return np.frombuffer("".join(stored).encode("utf-32-le"), np.uint32).reshape(-1, length)


def filler(letters: Array, columns: int, cell_type: np.dtype) -> Filler:
    """Score these guesses, given as [word, tile]. Any further columns are left zero."""
    length, bits = letters.shape[1], 1 << np.arange(letters.shape[1])
    order = np.argsort(letters.ravel(), kind="stable")
    tiles = letters.ravel()[order].astype(np.int64)

    @cache
    def holders(letter: int) -> tuple[Array, Array]:
        """A guess for each tile with this letter, and a bit for each place where it stands."""
        first, last = np.searchsorted(tiles, (letter, letter + 1))
        words = order[first:last] // length
        return words, (letters[words] == letter) @ bits

    @lru_cache(_PARTS_KEPT)
    def part(letter: int, places: int) -> Array:
        row, (words, their_places) = np.zeros(columns, cell_type), holders(letter)
        row[words] = _colours(length, places)[their_places]
        return row

    def fill(hidden: Array, matrix: Array) -> None:
        for word, row in zip(hidden.tolist(), matrix, strict=True):
            found: dict[int, int] = {}
            for place, letter in enumerate(word):
                found[letter] = found.get(letter, 0) | 1 << place
            row[:] = part(*found.popitem())  # A fresh page that is read first is mapped twice.
            for letter, places in found.items():
                row += part(letter, places)

    return fill


@cache
def _colours(length: int, hidden: int) -> Array:
    """One letter's part of the pattern, by its places in the guess, given those in the answer."""
    given = np.arange(1 << length)[:, None] >> np.arange(length) & 1
    green = given & hidden >> np.arange(length)
    misplaced, spare = given - green, hidden.bit_count() - green.sum(axis=1, keepdims=True)
    yellow = misplaced * (misplaced.cumsum(axis=1) <= spare)
    colours: Array = (2 * green + yellow) @ 3 ** np.arange(length)[::-1]
    return colours
