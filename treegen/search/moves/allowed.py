"""Which words may be played. Every search asks here.

A word must be legal in the mode. It must also be in the position's *vocabulary*, of which there
are up to three, each wider than the last:

- the preferred words, and any answer that may be hidden;
- every word that is not avoided, which is also the first vocabulary once no answer is left;
- every word.

In the first two, an avoided word is allowed only if it may be hidden, and every word left that is
as likely is avoided too. A word of the prefix is exempt, and is the only move while it is due.
"""

import numpy as np

from treegen.search.kernels.allowed import fill_allowed
from treegen.search.kernels.pinning import pinned
from treegen.search.kernels.state import Array, Vocabulary, stride_for
from treegen.search.lexicon import Lexicon, Position
from treegen.tree.options import Options


class Moves:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._every_word = np.arange(len(lexicon.spellings), dtype=np.uint32)
        #: Those of the three that differ, narrowest first.
        self.vocabularies = [pinned(each) for each in _vocabularies(lexicon)]
        self.widest = len(self.vocabularies) - 1

    def legal(self, position: Position) -> Array:
        """For each word, whether the mode allows it."""
        return self._unpack(position.legal)

    def allowed(self, position: Position) -> Array:
        """For each word, whether it is legal and in the position's vocabulary."""
        vocabulary = self.vocabularies[position.vocabulary]
        if vocabulary.is_open:
            return self.legal(position)
        bits = np.empty_like(vocabulary.pools[0])
        fill_allowed(vocabulary, position.legal, self._every_word, position.words, bits)
        return self._unpack(bits)

    def is_outside_preferred(self, position: Position, guess: int) -> bool:
        """Whether a legal guess lies outside the narrowest vocabulary."""
        if not self.widest or guess == position.words[0]:
            return False
        return not self.allowed(position._replace(vocabulary=0))[guess]

    def is_avoided(self, guess: int) -> bool:
        return bool(self.vocabularies[0].avoided[guess])

    def word_due(self, position: Position, options: Options) -> int | None:
        """The prefix's word for a position after the first turn; None where the prefix is over."""
        lexicon, depth = self._lexicon, len(position.played)
        if depth >= len(options.prefix):
            return None
        if options.leave_at and len(lexicon.answers(position)) <= options.leave_at:
            return None
        due = lexicon.numbers[options.prefix[depth]]
        return due if not lexicon.demands.restricts or self.legal(position)[due] else None

    def _unpack(self, bits: Array) -> Array:
        octets, count = bits.astype("<u8").view(np.uint8), len(self._every_word)
        return np.unpackbits(octets, count=count, bitorder="little").view(np.bool_)


def _vocabularies(lexicon: Lexicon) -> list[Vocabulary]:
    lists, spellings = lexicon.lists, lexicon.spellings

    def mask(words: frozenset[str]) -> Array:
        return np.fromiter(map(words.__contains__, spellings), np.bool_, len(spellings))

    playable, avoided = np.arange(len(spellings)) < len(lists.playable), mask(lists.avoided)
    welcome = playable & ~avoided
    preferred = welcome & mask(frozenset(lists.prefer.words)) if lists.prefer else welcome
    choices = [(preferred, welcome, avoided)] if (preferred != welcome).any() else []
    choices += [(welcome, welcome, avoided)] if avoided.any() else []
    choices += [(playable, playable, np.zeros_like(avoided))]
    may_be_hidden = lexicon.answer_count, lexicon.target_count
    return [
        Vocabulary(
            number,
            bool(pools[0].all()),
            lexicon.answer_count,
            np.array([_pack(pool) for pool in pools]),
            np.maximum([np.flatnonzero(pool).max(initial=0) + 1 for pool in pools], may_be_hidden),
            shunned,
        )
        for number, (*pools, shunned) in enumerate(choices)
    ]


def _pack(mask: Array) -> Array:
    padded = np.pad(mask, (0, stride_for(len(mask)) - len(mask)))
    return np.packbits(padded, bitorder="little").view("<u8").astype(np.uint64)
