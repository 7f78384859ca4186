"""The ever wider sets of words that a search chooses its guesses from."""

from collections.abc import Sequence

import numpy as np

from treegen.lists.wordlists import Lists
from treegen.search.kernels.state import Array, Vocabulary


def vocabularies_of(lists: Lists, spellings: Sequence[str]) -> list[Vocabulary]:
    """The preferred words, all that are not avoided, and all: those of the three that differ."""

    def mask(words: frozenset[str]) -> Array:
        return np.fromiter(map(words.__contains__, spellings), np.bool_, len(spellings))

    playable, avoided = np.arange(len(spellings)) < len(lists.playable), mask(lists.avoided)
    welcome = playable & ~avoided
    preferred = welcome & mask(frozenset(lists.prefer.words)) if lists.prefer else welcome
    choices = [(preferred, welcome, avoided)] if (preferred != welcome).any() else []
    choices += [(welcome, welcome, avoided)] if avoided.any() else []
    choices += [(playable, playable, np.zeros_like(avoided))]
    may_be_hidden = len(lists.answers.words), len(lists.targets)
    return [
        Vocabulary(
            number,
            bool(pools[0].all()),
            np.array([_pack_bits(pool) for pool in pools]),
            np.array([np.flatnonzero(pool).max(initial=0) + 1 for pool in pools]).clip(
                may_be_hidden
            ),
            shunned,
        )
        for number, (*pools, shunned) in enumerate(choices)
    ]


def _pack_bits(mask: Array) -> Array:
    padded = np.pad(mask, (0, 64 - len(mask) % 64))
    return np.packbits(padded, bitorder="little").view("<u8").astype(np.uint64)


def unpack_bits(bits: Array, count: int) -> Array:
    return np.unpackbits(bits.astype("<u8").view(np.uint8), bitorder="little")[:count].view(
        np.bool_
    )
