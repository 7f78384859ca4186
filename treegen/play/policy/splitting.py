"""How guesses split words, in numpy. Words are their places in the roster.

A feature is "letter L is at place p" or "letter L occurs at least c times". A *code* has a bit for
each of the guess's features that the hidden word shares, which says just what the pattern says.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.rules.patterns import Row

Array = NDArray[Any]

_BLOCK_CELLS = 30_000  # Guesses times words at a time: few enough to stay in the processor's cache.


class Crowds(NamedTuple):
    """Arrays with an item for each crowded bucket. Guesses and groups go by their places."""

    guess: Array
    group: Array
    code: Array
    extra: Array


class Splitter:
    def __init__(self, words: list[str]) -> None:
        length = len(words[0])
        code_points = np.frombuffer("".join(words).encode("utf-32-le"), np.uint32)
        letters = _numbered(code_points).reshape(-1, length).T.copy()
        copies = np.array([(letters[:i] == letters[i]).sum(axis=0) for i in range(length)])
        places, first = np.arange(length)[:, None], letters * 2 * length
        #: [i, word]: its features, first by place and then by count.
        self._features = _numbered(np.vstack([first + places, first + length + copies]))
        self._feature_count = int(self._features.max()) + 1
        self._bits = 1 << np.arange(2 * length)
        #: [place, word]: its *tile*, which is the two features that the place gives.
        self._tiles = _numbered((letters * length + copies) * length + places)
        #: [0 or 1, tile]: each of those features, and its bit in a code.
        self._tile_features = np.zeros((2, self._tiles.max() + 1), np.intp)
        self._tile_features[:, self._tiles] = self._features.reshape(2, length, -1)
        self._tile_bits = np.zeros((*self._tile_features.shape, 1), np.uint32)
        self._tile_bits[:, self._tiles, 0] = self._bits.reshape(2, length, 1)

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
        codes: Array = np.add.reduce(bit_of.take(self._features.take(words, axis=1)))
        return codes

    def buckets(self, guess: int, words: Array, room: int) -> Iterator[tuple[int, Array]]:
        """The code and words of each bucket with more than `room` words, largest first."""
        codes = self.codes(guess, words)
        sizes = Counter(codes.tolist())
        for _, code in sorted((-size, code) for code, size in sizes.items() if size > room):
            yield code, words[codes == code]

    def balance(self, guesses: Array, words: Array) -> Array:
        """A quick measure of each guess: how evenly its features divide the words."""
        holders = np.bincount(self._features[:, words].ravel(), minlength=self._feature_count)
        by_tile = np.add.reduce((holders * (len(words) - holders)).take(self._tile_features))
        balance: Array = np.add.reduce(by_tile.take(self._tiles.take(guesses, axis=1)))
        return balance

    def costs(self, guesses: Array, words: Array, weights: Array, rates: Array) -> Array:
        """For each guess, the sum of each word's weight times a rate.

        That is `rates[0]` for the guess itself, `rates[1]` for the first word of another bucket,
        and `rates[size]` for the rest. `weights` lies beside `words`, which are in order.
        """
        size, shift = len(words), len(words).bit_length()
        by_tile = self._keys_by_tile(words, np.arange(size), shift)
        costs, step = np.empty(len(guesses), np.int64), _BLOCK_CELLS // size + 1
        for start in range(0, len(guesses), step):
            keys = self._sorted_keys(guesses[start : start + step], by_tile)
            # Only the words that follow another of their bucket cost more than `rates[1]`.
            firsts, ends = _runs(keys >> shift, 1)
            totals = weights.take(keys.ravel() & (1 << shift) - 1).cumsum()
            extra = totals.take(ends - 1) - totals.take(firsts - 1)
            extra *= rates.take(ends - firsts + 1) - rates[1]
            costs[start : start + step] = np.bincount(firsts // size, extra, len(keys))
        own = np.minimum(words.searchsorted(guesses), size - 1)
        won: Array = (words[own] == guesses) * weights[own] * (rates[0] - rates[1])
        return costs + won + int(weights.sum() * rates[1])

    def crowds(self, guesses: Array, groups: Sequence[Sequence[int]], room: int) -> Crowds:
        """Wherever a guess leaves more than `room` words of one group in one bucket."""
        words, shift = (
            np.array([word for group in groups for word in group]),
            len(groups).bit_length(),
        )
        labels = np.array([label for label, group in enumerate(groups) for _ in group])
        keys = self._sorted_keys(guesses, self._keys_by_tile(words, labels, shift))
        firsts, ends = _runs(keys, room)
        found = keys.take(firsts).astype(np.int64)
        return Crowds(firsts // len(words), found & (1 << shift) - 1, found >> shift, ends - firsts)

    def _keys_by_tile(self, words: Array, labels: Array, shift: int) -> Array:
        """[tile, word]: the tile's bits of the code, above `shift` bits that hold the label."""
        kind: Any = np.uint32 if len(self._bits) + shift <= 32 else np.uint64
        holds = np.zeros((self._feature_count, len(words)), kind)
        holds[self._features.take(words, axis=1), np.arange(len(words))] = 1 << shift
        by_place, by_count = holds.take(self._tile_features, axis=0) * self._tile_bits
        by_tile: Array = by_place | by_count | labels.astype(kind)
        return by_tile

    def _sorted_keys(self, guesses: Array, by_tile: Array) -> Array:
        """For each guess, every word's whole code and label, in order."""
        first, *others = self._tiles.take(guesses, axis=1)
        keys: Array = by_tile.take(first, axis=0)
        for tiles in others:
            keys |= by_tile.take(tiles, axis=0)
        keys.sort(axis=1)
        return keys


def smallest(keys: Array, count: int) -> Array:
    """The places of the `count` smallest keys, smallest first; equal keys keep their order."""
    if count == 1:
        return np.array([keys.argmin()])
    in_order = keys * len(keys) + np.arange(len(keys))
    if count < len(keys):
        in_order = np.partition(in_order, count)[:count]
    places: Array = np.sort(in_order) % len(keys)
    return places


def _numbered(values: Array) -> Array:
    """Each value's place among the different values."""
    places: Array = (np.cumsum(np.bincount(values.ravel()) > 0) - 1)[values]
    return places


def _runs(rows: Array, skipped: int) -> tuple[Array, Array]:
    """Where each run of equal values in a sorted row starts, after `skipped` of them, and ends.

    The places count through all the rows, and runs no longer than `skipped` are left out.
    """
    flat, width = rows.ravel(), rows.shape[1]
    is_in_run = np.zeros(len(flat) + 1, np.bool_)
    np.equal(flat[skipped:], flat[:-skipped], out=is_in_run[skipped:-1])
    is_in_run[:-1].reshape(-1, width)[:, :skipped] = False
    edges = (is_in_run[1:] != is_in_run[:-1]).nonzero()[0] + 1
    return edges[::2], edges[1::2]
