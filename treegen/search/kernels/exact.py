"""Branch and bound for the smallest total.

A search is given `beta`, the total to beat. It returns the true total if that is under `beta`, and
otherwise a lower bound of at least `beta`. With a width, "true" means the best among each bucket's
top-ranked guesses. Either way the result depends on the bucket alone, never on what the table
happens to hold, so it is the same for any number of threads.
"""

from treegen.search.kernels.allowed import subsets_lose_no_guess
from treegen.search.kernels.bounds import best_member, bucket_floor, remember_total
from treegen.search.kernels.counting import weight_of
from treegen.search.kernels.families import is_family, largest_family
from treegen.search.kernels.floor import floor_after
from treegen.search.kernels.jit import UNCHECKED, as_bool, as_int, entry, hot, inlined, kernel
from treegen.search.kernels.legality import begin, descend
from treegen.search.kernels.machine import atomic_add, atomic_min
from treegen.search.kernels.narrowing import narrow
from treegen.search.kernels.ranking import rank
from treegen.search.kernels.splitting import listed_bucket, split
from treegen.search.kernels.state import (
    EXHAUSTIVE,
    FLOOR,
    SETTLED,
    UNSOLVABLE,
    UNWELCOME,
    Array,
    Search,
    View,
)
from treegen.search.kernels.table import TOTAL, bucket_key

PART = "the search for the best guess"

#: A race is three numbers that threads share: the next step to hand out, the steps done, and the
#: best result. That packs the total, the guess's place in a tie, and the guess; smaller is better.
NEXT, DONE, BEST = range(3)
_WORD_BITS, _PLACE_BITS = 17, 20
_TOTAL_SHIFT = _WORD_BITS + _PLACE_BITS
NO_RESULT = UNSOLVABLE << _TOTAL_SHIFT


@kernel
def _list_moves(
    search: Search, view: View, members: Array, turns: int, beta: int, top: bool
) -> tuple[View, Array, int, int]:
    """Rank the guesses whose bound is under `beta`; count them.

    Returns the view and members to try them on, that count, and the first dominated column.
    """
    size, count = len(members), rank(search, view, members, turns, beta)
    useful, thresholds = len(view.guesses), search.scratch.thresholds
    fewest = thresholds.narrow_from_words
    if is_family(search, view, members):
        fewest = fewest // 2 + 1  # Nearly every guess is dominated there.
    if (
        search.width == EXHAUSTIVE  # A narrow search must rank the same guesses on every path.
        and turns > 2
        and size >= fewest
        and count >= thresholds.narrow_from_contenders
        and size * view.stride <= search.stack.cells.shape[1]
    ):
        count = count if top else rank(search, view, members, turns, as_int(UNSOLVABLE))
        ranked = search.stack.ranked[turns][:count]
        view, useful = narrow(search, view, members, turns, ranked, top)
        members = search.scratch.identity[:size]
        count = rank(search, view, members, turns, beta)
    _pick_family(search, view, members, turns)
    return view, members, min(count, search.width), useful


@kernel
def _pick_family(search: Search, view: View, members: Array, turns: int) -> None:
    """Put the bucket's largest family on the stack, if it is large enough to need every turn."""
    family, size = search.stack.family[turns], 0
    if search.width == EXHAUSTIVE and turns > 2 and subsets_lose_no_guess(search, view, members):
        for place in range(search.words.families.shape[1]):
            to_beat = max(size, search.scratch.thresholds.family_per_turn * (turns - 1))
            size = max(size, largest_family(search, view, members, place, to_beat, family))
    search.stack.family_size[turns] = size


@inlined
def _solve_bucket(
    search: Search, view: View, members: Array, turns: int, floor: int, beta: int
) -> int:
    """Try guesses in order of their bounds, until none is left that could beat the best."""
    key = bucket_key(search, view, members, turns, as_int(TOTAL))
    ceiling = weight_of(view, members) * turns + 1  # Every tree within the limit costs less.
    best = limit = min(beta, ceiling)
    # Most guesses fall to the first total found, so find one before listing them.
    is_large = len(members) >= search.scratch.thresholds.narrow_from_words
    if is_large and search.width == EXHAUSTIVE and rank(search, view, members, turns, floor + 1):
        _pick_family(search, view, members, turns)
        first = as_int(search.stack.ranked[turns, 0])
        best = min(best, total_after(search, view, members, turns, first, best))
    inner_view, inner_members, count, _ = _list_moves(
        search, view, members, turns, best, as_bool(False)
    )
    for i in range(count):
        if max(floor, search.stack.ranked_floors[turns, i]) >= best:
            break
        column = as_int(search.stack.ranked[turns, i])
        best = min(best, total_after(search, inner_view, inner_members, turns, column, best))
    assert UNCHECKED or floor <= best or best == limit
    settled = best < limit or best == ceiling
    if best == ceiling:
        best = UNSOLVABLE
    if not search.stop[0]:
        remember_total(search.table, key, len(members), best, settled)
    return best


@kernel
def total_after(
    search: Search, view: View, members: Array, turns: int, column: int, beta: int
) -> int:
    """The total when the guess in `column` is played.

    It starts as a sum of bounds, one for each bucket, which three passes raise toward the truth.
    A bound only ever rises, so the guess is dropped as soon as the sum reaches `beta`.
    """
    search.scratch.nodes[0] += 1
    if search.stop[0]:
        return as_int(UNSOLVABLE)
    # A guess that cannot finish a family cannot finish the bucket, and that is far quicker to see.
    family = search.stack.family[turns, : search.stack.family_size[turns]]
    never = as_int(UNSOLVABLE)
    if 0 < len(family) < len(members) and (
        total_after(search, view, family, turns, column, never) >= never
    ):
        return never
    # First, bounds from the buckets' sizes alone.
    count, total = split(search, view, members, turns, column, beta)
    buckets, guess = search.stack.buckets[turns], view.guesses[column]
    # Second, each bucket's own best bound; smallest first, which gains the most for the work.
    for i in range(count - 1, -1, -1):
        if total >= beta:
            return total
        bucket = listed_bucket(search, turns, i)
        descend(search, turns, guess, view.guesses[bucket[0]])
        enough = beta - total + buckets[i, FLOOR]
        floor, settled = bucket_floor(search, view, bucket, turns - 1, enough)
        if floor >= buckets[i, FLOOR]:
            total += floor - buckets[i, FLOOR]
            buckets[i, FLOOR], buckets[i, SETTLED] = floor, settled
    # Third, a full search of each.
    for i in range(count - 1, -1, -1):
        if total >= beta:
            return total
        if not buckets[i, SETTLED]:
            bucket = listed_bucket(search, turns, i)
            descend(search, turns, guess, view.guesses[bucket[0]])
            floor = as_int(buckets[i, FLOOR])
            others = total - floor
            total = others + _solve_bucket(search, view, bucket, turns - 1, floor, beta - others)
    return total


@entry
def run_race(
    search: Search, view: View, members: Array, turns: int, legal: Array, race: Array
) -> None:
    """Find the best guess for a bucket. Any number of threads may join the same race.

    Ties go to one of the bucket's words, then by tier; but always against an unwelcome word.
    """
    begin(search, turns, legal)
    member, saved, is_best = best_member(search, view, members, turns)
    if is_best and search.words.tiers[member] < UNWELCOME:
        total = floor_after(weight_of(view, members), saved)
        atomic_min(race, BEST, _result(total, as_int(0), member))
        return
    view, members, count, useful = _list_moves(
        search, view, members, turns, as_int(UNSOLVABLE), as_bool(True)
    )
    # The ranking is run through twice. Dominated guesses wait for the second run, since once all
    # the others are done they can only win a tie.
    while not search.stop[0]:
        step = atomic_add(race, NEXT, 1)
        if step >= (count if useful == len(view.guesses) else 2 * count):
            break
        i, is_first_run = step % count, step < count
        if (search.stack.ranked[turns, i] < useful) == is_first_run:
            only_a_tie = not is_first_run and atomic_add(race, DONE, 0) == count
            _try_in_race(search, view, members, turns, i, race, only_a_tie)
        atomic_add(race, DONE, as_int(is_first_run))


@hot
def _try_in_race(
    search: Search, view: View, members: Array, turns: int, i: int, race: Array, only_a_tie: bool
) -> None:
    best, floor = atomic_add(race, BEST, 0), search.stack.ranked_floors[turns, i]
    if floor > best >> _TOTAL_SHIFT:
        return
    column = as_int(search.stack.ranked[turns, i])
    guess = as_int(view.guesses[column])
    place = _tie_class(search.words.tiers[guess], _holds(members, column)) << _WORD_BITS | i
    wins_ties = place < (best >> _WORD_BITS) & ((1 << _PLACE_BITS) - 1)
    beta = (best >> _TOTAL_SHIFT) + wins_ties
    if floor < beta and (wins_ties or not only_a_tie):
        total = total_after(search, view, members, turns, column, beta)
        if total < beta:
            atomic_min(race, BEST, _result(total, place, guess))


@kernel
def _tie_class(tier: int, is_member: bool) -> int:
    if tier == UNWELCOME:
        return UNWELCOME + 2 - is_member
    return 0 if is_member else tier + 1


@kernel
def _holds(members: Array, column: int) -> bool:
    found = False
    for member in members:
        found |= member == column
    return found


@kernel
def _result(total: int, place: int, guess: int) -> int:
    return (total << _PLACE_BITS | place) << _WORD_BITS | guess


def race_winner(race: Array) -> tuple[int, int] | None:
    """The best total and its guess, or None if no guess finishes within the limit."""
    best = int(race[BEST])
    return None if best >= NO_RESULT else (best >> _TOTAL_SHIFT, best & ((1 << _WORD_BITS) - 1))


@entry
def totals_after(
    search: Search,
    view: View,
    members: Array,
    turns: int,
    legal: Array,
    guesses: Array,
    beta: int,
    totals: Array,
) -> None:
    """Fill `totals` with the result of a search after each of `guesses`."""
    begin(search, turns, legal)
    _pick_family(search, view, members, turns)
    for i, guess in enumerate(guesses):
        totals[i] = total_after(search, view, members, turns, as_int(guess), beta)
