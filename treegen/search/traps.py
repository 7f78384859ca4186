"""Whether a bucket can be won in time in the hard modes, where look-alikes may trap any plan.

Searching a whole bucket for that can take minutes. But the trouble lies in a few of its words, and
a plan for the bucket is also a plan for those. So search them alone: if they can be lost, so can
the bucket. If a guess wins them, try it on the bucket, and add any words that it fails to win.
"""

from collections import defaultdict
from functools import partial
from itertools import combinations

import numpy as np

from treegen.search.engine import Engine
from treegen.search.kernels.missing import Prices
from treegen.search.kernels.state import EXHAUSTIVE, NO_GUESS, Array
from treegen.search.lexicon import Lexicon, Position

#: A search of this width goes first, since it is far quicker to find most escapes.
_QUICK_WIDTH = 32


def find_escape(engine: Engine, prices: Prices, position: Position) -> int | None:
    """A guess that makes sure of a win; NO_GUESS if there is none; None if the steps ran out."""
    search = partial(_escape, prices=prices, position=position)
    quick_steps, full_steps = engine.tuning.escape_steps
    guess = engine.within(quick_steps, position, partial(search, width=_QUICK_WIDTH))
    if guess in (None, NO_GUESS):
        return engine.within(full_steps, position, partial(search, width=EXHAUSTIVE))
    return guess


def _escape(engine: Engine, prices: Prices, position: Position, width: int) -> int:
    def search(part: Position) -> int:
        lost, guess = engine.fewest_missed(part, prices, 1, width)
        return NO_GUESS if lost else guess

    lexicon = engine.lexicon
    position = position._replace(vocabulary=engine.moves.widest)
    core = _look_alikes(lexicon, position.words)
    while (guess := search(position._replace(words=core))) != NO_GUESS:
        buckets = sorted(lexicon.play(position, guess).values(), key=lambda each: len(each.words))
        stuck = next((each for each in buckets if search(each) == NO_GUESS), None)
        if stuck is None:
            break
        if np.isin(stuck.words, core).all():  # A narrow search may miss what it has just found.
            return NO_GUESS
        core = np.union1d(core, stuck.words)
    return guess


def _look_alikes(lexicon: Lexicon, words: Array) -> Array:
    """The most words that differ at two places only, such as FAXED, GAZED and WAVED."""
    alike = defaultdict(list)
    for word, spelling in zip(words.tolist(), lexicon.spell(words), strict=True):
        for i, j in combinations(range(lexicon.length), 2):
            alike[i, j, spelling[:i], spelling[i + 1 : j], spelling[j + 1 :]].append(word)
    return np.array(max(alike.values(), key=len, default=words), np.uint32)
