"""How guesses split words, in numpy. Words are their places in the roster.

A feature is "letter L is at place p" or "letter L occurs at least c times". A *code* has a bit for
each of the guess's features that the hidden word shares, which says just what the pattern says.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from treegen.rules.patterns import Row

Array = NDArray[Any]


class Splitter:
    def __init__(self, words: list[str]) -> None:
        length = len(words[0])
        code_points = np.frombuffer("".join(words).encode("utf-32-le"), np.uint32)
        letters = np.unique(code_points, return_inverse=True)[1].reshape(-1, length)
        copies = np.tril(letters[:, :, None] == letters[:, None, :], -1).sum(axis=2)
        first = letters * 2 * length
        features = np.hstack([first + np.arange(length), first + length + copies])
        #: [i, word]: its features, first by place and then by count.
        self._features = (np.cumsum(np.bincount(features.ravel()) > 0) - 1)[features.T].copy()
        self._feature_count = int(self._features.max()) + 1
        self._bits = 1 << np.arange(2 * length)

    @staticmethod
    def code_of(row: Row) -> int:
        """The code of a pattern. One that cannot occur may get the code of one that can."""
        guess, pattern = row
        shown = [letter for letter, colour in zip(guess, pattern, strict=True) if colour != "B"]
        bits = [colour == "G" for colour in pattern]
        bits += [guess[:i].count(letter) < shown.count(letter) for i, letter in enumerate(guess)]
        return sum(bit << i for i, bit in enumerate(bits))

    def codes(self, guess: int, words: Array) -> Array:
        bit_of = np.zeros(self._feature_count, np.int32)
        bit_of[self._features[:, guess]] = self._bits
        codes: Array = bit_of[self._features.take(words, axis=1)].sum(axis=0)
        return codes

    def balance(self, guesses: Array, words: Array) -> Array:
        """A quick measure of each guess: how evenly its features divide the words."""
        holders = np.bincount(self._features[:, words].ravel(), minlength=self._feature_count)
        balance: Array = (holders * (len(words) - holders))[self._features[:, guesses]].sum(axis=0)
        return balance

    def costs(self, guesses: Array, words: Array, weights: Array, rates: Array) -> Array:
        """For each guess, the sum of each word's weight times a rate.

        That is `rates[0]` for the guess itself, `rates[1]` for the first word of another bucket,
        and `rates[size]` for the rest. `weights` lies beside `words`, which are in order.
        """
        size, shift = len(words), len(words).bit_length()
        keys = self._keys(guesses, words, shift)
        keys.sort(axis=1)
        codes, sorted_weights = keys >> shift, weights.take(keys.ravel() & (1 << shift) - 1)
        # Only the words that follow another of their bucket cost more than `rates[1]`.
        follows = np.zeros(keys.shape, np.bool_)
        np.equal(codes[:, 1:], codes[:, :-1], out=follows[:, 1:])
        places = np.flatnonzero(follows)
        runs = np.flatnonzero(np.diff(places, prepend=-2) > 1)
        extra = np.add.reduceat(sorted_weights.take(places), runs)
        extra *= rates[np.diff(runs, append=len(places)) + 1] - rates[1]
        costs = np.bincount(places[runs] // size, extra, len(guesses)).astype(np.int64)
        own = np.searchsorted(words, guesses).clip(max=size - 1)
        won: Array = (words[own] == guesses) * weights[own] * (rates[0] - rates[1])
        return costs + won + int(weights.sum() * rates[1])

    def _keys(self, guesses: Array, words: Array, shift: int) -> Array:
        """[guess, word]: the code, above `shift` bits that hold the word's place among `words`."""
        kind: Any = np.uint32 if len(self._bits) + shift <= 32 else np.uint64
        places: Array = np.arange(len(words), dtype=kind)
        holds = np.zeros((self._feature_count, len(words)), kind)
        holds[self._features[:, words], places] = 1 << shift
        keys = np.tile(places, (len(guesses), 1))
        for i, features in enumerate(self._features):
            keys |= (holds << i).take(features.take(guesses), axis=0)
        return keys
