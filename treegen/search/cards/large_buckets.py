"""Checking the large buckets of a short card, whose reader has many millions of games to choose."""

import numpy as np

from treegen.errors import InputError, flag
from treegen.lists.wordlists import Lists
from treegen.rules.buckets import Bucket
from treegen.rules.patterns import score
from treegen.search.kernels.free_play import Sums, figures_of
from treegen.tree.card_check import outcome_of
from treegen.tree.free_play import Outcome

#: Up to this size the plain checker is done sooner than the compiled one is ready.
_PLAIN_UP_TO = 60
#: The patterns read for one bucket: about a minute's work.
_MOST_STEPS = 3_000_000_000
#: The table's size, which is 335 MB if every place is used. A family of look-alikes needs most.
_PLACES = 1 << 23


def quick_outcome_of(words: Bucket, lists: Lists, known: frozenset[str], turns: int) -> Outcome:
    """The same as `outcome_of`, from the same plain scorer."""
    if len(words) <= _PLAIN_UP_TO or not known.issuperset(words):
        return outcome_of(words, lists, known, turns)
    sums = _new_sums(words, lists, turns)
    worst, total, weighted, losses = figures_of(sums, turns)
    if sums.steps_left[0] < 0:
        raise InputError(
            f"The opening leaves {len(words):,} words to choose from, which is too many games to "
            f"check. Give more {flag('--entries')}, or a longer {flag('--prefix')}."
        )
    lost = frozenset(words[place] for place in np.flatnonzero(sums.is_lost))
    return Outcome(int(worst), total, weighted, losses, lost)


def _new_sums(words: Bucket, lists: Lists, turns: int) -> Sums:
    count = len(words)
    rows = ([score(guess, word) for word in words] for guess in words)
    return Sums(
        patterns=np.array([np.unique(row, return_inverse=True)[1] for row in rows], np.uint16),
        is_answer=np.array([word in lists.answer_set for word in words]),
        weights=np.array([lists.weight_of.get(word, 0) for word in words], np.float64),
        keys=np.random.PCG64(0).random_raw(count + turns + 1),
        words=np.resize(np.arange(count, dtype=np.uint16), count * (count + 1) // 2),
        part_keys=np.zeros((count, count), np.uint64),
        table_keys=np.zeros(_PLACES, np.uint64),
        table=np.zeros((_PLACES, 4)),
        is_lost=np.zeros(count, np.bool_),
        steps_left=np.array([_MOST_STEPS]),
    )
