"""Bounds for a family: words that differ at one place only, such as BILLS, FILLS and GILLS.

A guess peels off, one to a bucket, the words whose own letter it tests, and leaves the others
together. So a large family takes far more guesses than the bound in `floor` says.
"""

from treegen.search.kernels.counting import count_block
from treegen.search.kernels.floor import floor_after
from treegen.search.kernels.jit import as_int, hot, kernel
from treegen.search.kernels.legality import has_bit
from treegen.search.kernels.machine import LANES
from treegen.search.kernels.state import UNSOLVABLE, Array, Search, View


@hot
def is_family(search: Search, view: View, members: Array) -> bool:
    families, first = search.words.families, view.guesses[members[0]]
    for place in range(families.shape[1]):
        alike = 1
        while alike < len(members):
            if families[view.guesses[members[alike]], place] != families[first, place]:
                break
            alike += 1
        if alike == len(members):
            return True
    return False


@kernel
def largest_family(
    search: Search, view: View, members: Array, place: int, to_beat: int, family: Array
) -> int:
    """Collect the most words that differ only at `place`, if that is over `to_beat` but not all."""
    stems, tally = search.words.families[:, place], search.scratch.tally
    largest = stems[view.guesses[members[0]]]
    for member in members:
        stem = stems[view.guesses[member]]
        tally[stem] += 1
        largest = stem if tally[stem] > tally[largest] else largest
    is_wanted, size = to_beat < tally[largest] < len(members), 0
    for member in members:
        stem = stems[view.guesses[member]]
        tally[stem] = 0
        if is_wanted and stem == largest and size < len(family):
            family[size] = member
            size += 1
    return size


@kernel
def most_peeled(search: Search, view: View, members: Array, turns: int) -> int:
    """The most words that a legal guess peels off. So many are won on each turn but the first.

    Every legal guess counts, since one outside the vocabulary may come into it on a later turn.
    """
    scratch, legal, most = search.scratch, search.stack.legal[turns], as_int(2)
    for first in range(0, len(view.guesses), LANES):
        if count_block(scratch, view, members, first, most):
            for column in range(first, min(first + LANES, len(view.guesses))):
                if scratch.counts[column] > most and has_bit(legal, view.guesses[column]):
                    most = as_int(scratch.counts[column])
    return most - 1


@kernel
def family_floor(search: Search, view: View, members: Array, turns: int) -> int:
    """The total if every guess could peel off as many as the best can now; 0 if not a family."""
    if len(members) <= 3 or not is_family(search, view, members):
        return as_int(0)
    peeled, total = most_peeled(search, view, members, turns), 0
    if len(members) > peeled * (turns - 1) + 1:
        return as_int(UNSOLVABLE)
    for i, member in enumerate(members):
        total += view.weights[member] * (1 + (i + peeled - 1) // peeled)
    return total


@hot
def finishing_beta(search: Search, view: View, members: Array, turns: int) -> int:
    """A bound for `rank` that keeps some finishing guess, if there is one. `view` is unweighted.

    The guesses that finish a family must peel off all its words but one. If the same guesses stay
    allowed they can come in any order, so one that peels at least an even share can go first.
    """
    is_any_order = search.vocabulary.is_open and not search.demands.restricts
    if is_any_order and is_family(search, view, members):
        share = (len(members) + turns - 3) // (turns - 1)
        return floor_after(len(members), share)
    return as_int(UNSOLVABLE)
