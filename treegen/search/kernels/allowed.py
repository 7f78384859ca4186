"""Applying the rule of `moves/allowed.py` to one bucket. Python and the kernels both call this."""

import numpy as np

from treegen.search.kernels.jit import as_int, entry, hot, kernel
from treegen.search.kernels.legality import has_bit
from treegen.search.kernels.state import Allowed, Array, Search, View, Vocabulary

PART = "the rule for preferred and avoided words"


@entry
def fill_allowed(
    vocabulary: Vocabulary, legal: Array, words: Array, members: Array, bits: Array
) -> int:
    """Set the bits of the allowed guesses, and return a number that is higher than all of theirs.

    `words[members]` may be hidden. Words are numbered likeliest first, and among equals the avoided
    last; so an avoided word is as good as any left exactly when no other is numbered before it.
    """
    first = first_welcome = len(vocabulary.avoided)
    for member in members:
        word = as_int(words[member])
        first = min(first, word)
        first_welcome = first_welcome if vocabulary.avoided[word] else min(first_welcome, word)
    no_answer = as_int(first >= vocabulary.answer_count)
    pool = vocabulary.pools[no_answer]
    for i in range(len(bits)):
        bits[i] = legal[i] & pool[i]
    for member in members:
        word = as_int(words[member])
        if (no_answer or word < vocabulary.answer_count) and (
            word < first_welcome or not vocabulary.avoided[word]
        ):
            bits[word >> 6] |= np.uint64(1) << np.uint64(word & 63)
    return as_int(vocabulary.ends[no_answer])


@hot
def allowed_guesses(search: Search, view: View, members: Array, turns: int) -> Allowed:
    """The result lasts until the next call."""
    legal, bits = search.stack.legal[turns], search.scratch.allowed
    if search.vocabulary.is_open:
        return Allowed(legal, len(view.guesses))
    end = fill_allowed(search.vocabulary, legal, view.guesses, members, bits)
    return Allowed(bits, min(len(view.guesses), end))


@kernel
def subsets_lose_no_guess(search: Search, view: View, members: Array) -> bool:
    """Whether every member that may be played stays allowed once it is ruled out."""
    if not search.vocabulary.is_open:
        for member in members:
            if not stays_allowed(search.vocabulary, as_int(view.guesses[member])):
                return False
    return True


@kernel
def stays_allowed(vocabulary: Vocabulary, word: int) -> bool:
    """Whether a word may be played even where it cannot be the hidden one."""
    return has_bit(vocabulary.pools[as_int(word >= vocabulary.answer_count)], word)
