"""Which guesses a bucket allows, given the hard-mode rule and the words preferred or avoided.

Any legal word of the pool is allowed, and so is an answer that may be hidden. An avoided word is
allowed only if it may be hidden and is numbered before every such word that is not avoided, which
is so exactly when every word left that is as likely is avoided too.
"""

import numpy as np

from treegen.search.kernels.jit import as_int, hot, kernel
from treegen.search.kernels.legality import has_bit
from treegen.search.kernels.state import Allowed, Array, Search, View


@hot
def allowed_guesses(search: Search, view: View, members: Array, turns: int) -> Allowed:
    """The result lasts until the next call."""
    vocabulary, legal = search.vocabulary, search.stack.legal[turns]
    if vocabulary.is_open:
        return Allowed(legal, len(view.guesses))
    first = first_welcome = len(vocabulary.avoided)
    for member in members:
        word = as_int(view.guesses[member])
        first = min(first, word)
        first_welcome = first_welcome if vocabulary.avoided[word] else min(first_welcome, word)
    no_answer = as_int(first >= search.words.answer_count)
    bits, pool = search.scratch.allowed, vocabulary.pools[no_answer]
    for i in range(len(bits)):
        bits[i] = legal[i] & pool[i]
    for member in members:
        word = as_int(view.guesses[member])
        if (no_answer or word < search.words.answer_count) and (
            word < first_welcome or not vocabulary.avoided[word]
        ):
            bits[word >> 6] |= np.uint64(1) << np.uint64(word & 63)
    return Allowed(bits, min(len(view.guesses), vocabulary.reaches[no_answer]))


@kernel
def subsets_lose_no_guess(search: Search, view: View, members: Array) -> bool:
    """Whether every member that may be played stays allowed once it is ruled out."""
    vocabulary = search.vocabulary
    for member in members[: 0 if vocabulary.is_open else len(members)]:
        word = view.guesses[member]
        if not has_bit(vocabulary.pools[as_int(word >= search.words.answer_count)], word):
            return False
    return True
