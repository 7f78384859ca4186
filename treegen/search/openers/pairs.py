"""Pairs of words that bring only new letters to a set.

The best sets barely repeat a letter, so replacing one word seldom leads anywhere: few words fit the
letters that it frees. Two at a time can trade letters between them.
"""

import numpy as np

from treegen.search.kernels.state import Array
from treegen.search.lexicon import Lexicon

#: The words that pairs are drawn from, and the pairs that are weighed.
_PAIR_WORDS, _PAIRS_WEIGHED = 1200, 1000


class PairFinder:
    def __init__(self, lexicon: Lexicon, pool: Array) -> None:
        # Past 64 letters some share a bit, which only makes a few pairs go unnoticed.
        bits = np.uint64(1) << (lexicon.letters % 64).astype(np.uint64)
        self._masks = np.bitwise_or.reduce(bits, axis=1)
        # The logarithm, since a letter that is merely not rare is nearly as useful as a common one.
        self._worth = np.log1p(lexicon.letter_frequency)[lexicon.letters].sum(axis=1)
        self._pool = pool[np.bitwise_count(self._masks[pool]) == lexicon.length]

    def completing(self, others: tuple[int, ...]) -> Array:
        """`others` followed by each of the pairs with the commonest letters."""
        used = np.bitwise_or.reduce(self._masks[list(others)])
        words = self._pool[self._masks[self._pool] & used == 0]
        words = words[np.argsort(-self._worth[words], kind="stable")[:_PAIR_WORDS]]
        masks = self._masks[words]
        first, second = np.nonzero(np.triu(masks[:, None] & masks == 0))
        worth = self._worth[words[first]] + self._worth[words[second]]
        best = np.sort(np.argsort(-worth, kind="stable")[:_PAIRS_WEIGHED])
        start = np.tile(np.array(others, np.int64), (len(best), 1))
        return np.column_stack([start, words[first[best]], words[second[best]]])
