"""Putting a bucket's guesses in order of promise.

A guess's score is twice what it saves (see `floor`), plus one if it is
among the bucket's words, so that those come first in a tie. A useless guess scores zero.
"""

from treegen.search.kernels.counting import count_all
from treegen.search.kernels.floor import floor_after, saving_to_beat
from treegen.search.kernels.jit import as_int, kernel
from treegen.search.kernels.legality import has_bit
from treegen.search.kernels.state import NORMAL, Array, Search, View


@kernel
def score_guesses(search: Search, view: View, members: Array, turns: int) -> None:
    """Fill `scratch.counts` with scores.

    A guess that splits nothing only spends a turn, and with two turns left a guess must tell all
    the words apart. Neither kind is ever needed.
    """
    scores, legal = search.scratch.counts[: len(view.guesses)], search.stack.legal[turns]
    count_all(search.scratch, view, members)
    fewest = len(members) if turns == 2 else 2
    for column in range(len(scores)):
        scores[column] = 2 * scores[column] * (scores[column] >= fewest)
    if search.mode != NORMAL:
        for column in range(len(scores)):
            scores[column] *= has_bit(legal, view.guesses[column])
    for member in members:
        if scores[member]:
            scores[member] += 3


@kernel
def lowest_useful_score(size: int, beta: int) -> int:
    """The score that a guess needs for its bound to be under `beta`."""
    return max(1, 2 * (saving_to_beat(size, beta) + 1))


@kernel
def rank(search: Search, view: View, size: int, turns: int, lowest: int) -> int:
    """List the columns that score `lowest` or more on the stack, best first; return how many."""
    scores, places = search.scratch.counts[: len(view.guesses)], search.scratch.tally
    highest = 0
    for score in scores:
        if score >= lowest:
            places[score] += 1
            highest = max(highest, as_int(score))
    count = 0
    for score in range(highest, lowest - 1, -1):
        places[score], count = count, count + places[score]
    ranked, floors = search.stack.ranked[turns], search.stack.ranked_floors[turns]
    for column, score in enumerate(scores):
        if score >= lowest:
            place = places[score]
            ranked[place], floors[place] = column, floor_after(size, score >> 1)
            places[score] += 1
    places[: highest + 1] = 0
    return count
