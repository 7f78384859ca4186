"""Branch and bound for the smallest total.

A search is given `beta`, the total to beat. It returns the true total if that is under `beta`, and
otherwise a lower bound of at least `beta`. With a width, "true" means the best among each bucket's
top-ranked guesses. Either way the result depends on the bucket alone, never on what the table
happens to hold, so it is the same for any number of threads.
"""

from treegen.search.kernels.bounds import bucket_floor, member_settles, remember_total, split
from treegen.search.kernels.counting import best_member
from treegen.search.kernels.floor import floor_after
from treegen.search.kernels.jit import as_bool, as_int, entry, inlined, kernel
from treegen.search.kernels.legality import begin, descend
from treegen.search.kernels.machine import atomic_add, atomic_min
from treegen.search.kernels.narrowing import narrow
from treegen.search.kernels.ranking import lowest_useful_score, rank, score_guesses
from treegen.search.kernels.state import (
    EXHAUSTIVE,
    FLOOR,
    SETTLED,
    SIZE,
    START,
    UNSOLVABLE,
    Array,
    Search,
    View,
)
from treegen.search.kernels.table import TOTAL, bucket_key

#: A race is two numbers that threads share: the next guess to hand out, and the best result. A
#: result packs the total, the guess's place in a tie, and the guess, so that smaller is better.
NEXT, BEST = range(2)
_FIELD = 19
NO_RESULT = UNSOLVABLE << 2 * _FIELD


@kernel
def open_bucket(
    search: Search, view: View, members: Array, turns: int, beta: int, top: bool
) -> tuple[View, Array, int]:
    """Rank the guesses whose bound is under `beta`; return the view and members to try them on."""
    size, lowest = len(members), lowest_useful_score(len(members), beta)
    score_guesses(search, view, members, turns)
    count = rank(search, view, size, turns, lowest)
    thresholds = search.scratch.thresholds
    if (
        search.width == EXHAUSTIVE  # A narrow search must rank the same guesses on every path.
        and turns > 2
        and size >= thresholds.narrow_from_words
        and count >= thresholds.narrow_from_contenders
        and size * view.stride <= search.stack.cells.shape[1]
    ):
        ranked = search.stack.ranked[turns][: rank(search, view, size, turns, as_int(1))]
        view, members = (
            narrow(search, view, members, turns, ranked, top),
            search.scratch.identity[:size],
        )
        count = rank(search, view, size, turns, lowest)
    return view, members, min(count, search.width)


@inlined
def _solve_bucket(
    search: Search, view: View, members: Array, turns: int, floor: int, beta: int
) -> int:
    """Try guesses in order of their bounds, until none is left that could beat the best."""
    key = bucket_key(search, view, members, turns, as_int(TOTAL))
    ceiling = len(members) * turns + 1  # Every tree within the limit costs less.
    best = limit = min(beta, ceiling)
    inner_view, inner_members, count = open_bucket(
        search, view, members, turns, limit, as_bool(False)
    )
    for i in range(count):
        if max(floor, search.stack.ranked_floors[turns, i]) >= best:
            break
        column = as_int(search.stack.ranked[turns, i])
        best = min(best, total_after(search, inner_view, inner_members, turns, column, best))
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
    if search.stop[0]:
        return as_int(UNSOLVABLE)
    # First, bounds from the buckets' sizes alone.
    count, total = split(search, view, members, turns, column)
    buckets, grouped, guess = (
        search.stack.buckets[turns],
        search.stack.members[turns],
        view.guesses[column],
    )
    # Second, each bucket's own best bound.
    for i in range(count):
        if total >= beta:
            return total
        bucket = grouped[buckets[i, START] : buckets[i, START] + buckets[i, SIZE]]
        descend(search, turns, guess, view.guesses[bucket[0]])
        floor, settled = bucket_floor(search, view, bucket, turns - 1)
        if floor >= buckets[i, FLOOR]:
            total += floor - buckets[i, FLOOR]
            buckets[i, FLOOR], buckets[i, SETTLED] = floor, settled
    # Third, a full search of each, smallest first.
    for i in range(count - 1, -1, -1):
        if total >= beta:
            return total
        if not buckets[i, SETTLED]:
            bucket = grouped[buckets[i, START] : buckets[i, START] + buckets[i, SIZE]]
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

    Ties go to one of the bucket's words, then to a word on the answer list, then to the rest.
    """
    begin(search, turns, legal)
    best, inside = best_member(search.scratch.seen, view, members)
    if member_settles(len(members), inside, turns):
        atomic_min(race, BEST, _result(floor_after(len(members), inside + 1), as_int(0), best))
        return
    view, members, count = open_bucket(
        search, view, members, turns, as_int(UNSOLVABLE), as_bool(True)
    )
    while not search.stop[0]:
        i, best = atomic_add(race, NEXT, 1), atomic_add(race, BEST, 0)
        if i >= count or search.stack.ranked_floors[turns, i] > best >> 2 * _FIELD:
            break
        column = as_int(search.stack.ranked[turns, i])
        guess = as_int(view.guesses[column])
        obscurity = 2 if guess >= search.words.answer_count else as_int(not _holds(members, column))
        place = obscurity << (_FIELD - 2) | i
        wins_ties = place < (best >> _FIELD) & ((1 << _FIELD) - 1)
        beta = (best >> 2 * _FIELD) + wins_ties
        if search.stack.ranked_floors[turns, i] < beta:
            total = total_after(search, view, members, turns, column, beta)
            if total < beta:
                atomic_min(race, BEST, _result(total, place, guess))


@kernel
def _holds(members: Array, column: int) -> bool:
    found = False
    for member in members:
        found |= member == column
    return found


@kernel
def _result(total: int, place: int, guess: int) -> int:
    return (total << _FIELD | place) << _FIELD | guess


def race_winner(race: Array) -> tuple[int, int] | None:
    """The best total and its guess, or None if no guess finishes within the limit."""
    best = int(race[BEST])
    return None if best >= NO_RESULT else (best >> 2 * _FIELD, best & ((1 << _FIELD) - 1))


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
    for i, guess in enumerate(guesses):
        totals[i] = total_after(search, view, members, turns, as_int(guess), beta)
