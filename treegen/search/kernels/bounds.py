"""Lower bounds on a bucket's total. All come from the one in `floor`."""

import numpy as np

from treegen.search.kernels.allowed import allowed_guesses
from treegen.search.kernels.counting import count_column, most_saved, separating_guess, weight_of
from treegen.search.kernels.families import family_floor
from treegen.search.kernels.floor import floor_after, saving_to_beat
from treegen.search.kernels.jit import as_int, hot, kernel
from treegen.search.kernels.state import NO_GUESS, UNSOLVABLE, Array, Search, View
from treegen.search.kernels.table import TOTAL, Key, bucket_key, recall, remember


@hot
def best_member(search: Search, view: View, members: Array, turns: int) -> tuple[int, int, bool]:
    """The first allowed member to save the most, that saving, and whether it is best.

    It is the best of all guesses if it meets its bound and saves the words' whole weight, which is
    the most that a guess from outside can save.
    """
    scratch, best, most, seen_welcome = search.scratch, NO_GUESS, -1, False
    for member in members:
        if not search.vocabulary.avoided[view.guesses[member]]:
            seen_welcome = True
        elif seen_welcome:
            continue
        count, saved = count_column(scratch.seen, view, members, as_int(member))
        saved += view.weights[member]
        if count == len(members) and saved > most:  # No lighter word can save more than this.
            return as_int(member), saved, True
        if saved > most and turns > 2:
            best, most = as_int(member), saved
    is_best = most >= weight_of(view, members) and _meets_floor(scratch.tally, view, members, best)
    return best, most, is_best


@hot
def _meets_floor(tally: Array, view: View, members: Array, column: int) -> bool:
    """Whether a guess leaves nothing worse than pairs, so that its bound is its total."""
    largest = 0
    for member in members:
        pattern = view.cells[np.uint64(member * view.stride + column)]
        tally[pattern] += 1
        largest = max(largest, tally[pattern])
    for member in members:
        tally[view.cells[np.uint64(member * view.stride + column)]] = 0
    return largest <= 2


@hot
def bucket_floor(
    search: Search, view: View, members: Array, turns: int, enough: int
) -> tuple[int, bool]:
    """A lower bound on the total for three or more words, and whether it is the true total.

    No work is spent on raising it past `enough`.
    """
    key = bucket_key(search, view, members, turns, as_int(TOTAL))
    known = recall(search.table, key)
    if known:
        return known >> 1, bool(known & 1)
    # A bound that was raised only partway has a key of its own, which maps to the same slots.
    partway = key[0], ~key[1]
    raised = recall(search.table, partway) >> 1
    if raised >= enough:
        return raised, False
    floor, settled, is_full = _one_step_floor(search, view, members, turns, enough)
    remember_total(search.table, key if is_full else partway, len(members), floor, settled)
    return floor, settled


@hot
def _one_step_floor(
    search: Search, view: View, members: Array, turns: int, enough: int
) -> tuple[int, bool, bool]:
    """As `bucket_floor`, and whether the bound is the highest that one guess ahead can give."""
    scratch, weight = search.scratch, weight_of(view, members)
    member, saved, is_best = best_member(search, view, members, turns)
    if is_best:
        return floor_after(weight, saved), True, True
    allowed = allowed_guesses(search, view, members, turns)
    if turns == 2:  # The last guess must win, so this one must tell all the words apart.
        apart = separating_guess(scratch, view, members, allowed) != NO_GUESS
        return (floor_after(weight, weight) if apart else UNSOLVABLE), True, True
    # Showing that no guess saves enough is much quicker than finding the best.
    to_beat = max(saved, saving_to_beat(weight, enough))
    outsider, most = most_saved(scratch, view, members, allowed, to_beat)
    if outsider == NO_GUESS and to_beat > saved:
        return enough, False, False
    if _meets_floor(scratch.tally, view, members, member if outsider == NO_GUESS else outsider):
        return floor_after(weight, most), True, True
    floor = max(floor_after(weight, most), family_floor(search, view, members, turns))
    return floor, floor == UNSOLVABLE, True


@kernel
def remember_total(table: Array, key: Key, size: int, total: int, settled: bool) -> None:
    remember(table, key, size, total << 1 | settled)
