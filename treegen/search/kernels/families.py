"""Bounds for a family: words that differ at one place only, such as BILLS, FILLS and GILLS.

A guess peels off, one to a bucket, the words whose own letter it tests, and leaves the others
together. So a large family takes far more guesses than the bound in `floor` says.
"""

from treegen.search.kernels.allowed import allowed_guesses
from treegen.search.kernels.counting import most_saved, unit_of
from treegen.search.kernels.floor import floor_after
from treegen.search.kernels.jit import as_int, hot, kernel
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
def _peeling_floor(search: Search, view: View, members: Array, turns: int) -> int:
    """The total if every guess could peel off as many as the best can now, and hit one of them."""
    unit, allowed = unit_of(view, members), allowed_guesses(search, view, members, turns)
    buckets = most_saved(search.scratch, view, members, allowed, as_int(0))[1] // unit
    left, total = len(members), 0
    peeled = buckets if buckets == left else buckets - 1
    if left > peeled * (turns - 1) + 1:
        return as_int(UNSOLVABLE)
    while left > 0:
        total += left + min(peeled, left) - 1
        left -= peeled
    return total * unit


@hot
def family_floor(search: Search, view: View, members: Array, turns: int) -> int:
    """A lower bound on the total if the words are a family of equal weights, and otherwise 0."""
    # In a narrower vocabulary, a better guess might become allowed on a later turn.
    applies = search.vocabulary.is_open and unit_of(view, members) > 0
    if applies and len(members) > 3 and is_family(search, view, members):
        return _peeling_floor(search, view, members, turns)
    return 0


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
