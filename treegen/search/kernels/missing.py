"""The least price of the words that are not won within some turns, whatever the total.

With the turns to the aim, those are the late words; with the turns to the limit, the lost ones.
As in `exact`, a result is the true one if it is under `beta`, and otherwise a bound of at least
`beta`. The view must be unweighted, and no word may be priced above one numbered before it.

A narrow search picks its guesses by the words' spellings and patterns alone. So weights and
preferences, which renumber the words, cannot make it miss more of them.
"""

from typing import NamedTuple

import numpy as np

from treegen.search.kernels.allowed import allowed_guesses
from treegen.search.kernels.bounds import remember_total
from treegen.search.kernels.counting import count_block
from treegen.search.kernels.families import is_family, most_peeled
from treegen.search.kernels.jit import UNCHECKED, as_bool, as_int, entry, hot, inlined, kernel
from treegen.search.kernels.legality import begin, descend, has_bit
from treegen.search.kernels.machine import LANES
from treegen.search.kernels.narrowing import narrow
from treegen.search.kernels.ranking import rank
from treegen.search.kernels.splitting import listed_bucket, split
from treegen.search.kernels.state import (
    EXHAUSTIVE,
    FLOOR,
    MEMBERS_TRIED,
    NO_GUESS,
    SIZE,
    UNSOLVABLE,
    Array,
    Search,
    View,
)
from treegen.search.kernels.table import LARGEST_NUMBER, bucket_key, recall

PART = "the search for the fewest late or lost games"

#: Above the price of all the words of any game.
ANY_PRICE = 1 << 61


class Prices(NamedTuple):
    question: int  # tells these prices from others in the table
    of_word: Array


@entry
def find_missed(
    search: Search,
    prices: Prices,
    view: View,
    members: Array,
    turns: int,
    legal: Array,
    beta: int,
    offered: Array,
    results: Array,
) -> None:
    """Fill `results` for each guess offered or, if none is, with the least price and its guess."""
    assert UNCHECKED or (turns >= 2 and not view.is_weighted)
    begin(search, turns, legal)
    for i, column in enumerate(offered):
        results[i] = _missed_after(search, prices, view, members, turns, as_int(column), beta)
    if not len(offered):
        results[0], results[1] = _search(search, prices, view, members, turns, as_int(0), beta)


@kernel
def _missed_after(
    search: Search, prices: Prices, view: View, members: Array, turns: int, column: int, beta: int
) -> int:
    """The least price missed when the guess in `column` is played."""
    search.scratch.nodes[0] += 1
    if search.stop[0]:
        return as_int(ANY_PRICE)
    if turns == 2:
        return _missed_in_two(search.scratch.seen, prices, view, members, column)
    count, missed = split(search, view, members, turns, column, as_int(ANY_PRICE))[0], 0
    buckets = search.stack.buckets[turns]
    while count and buckets[count - 1, SIZE] < turns:  # So few can be guessed one by one.
        count -= 1
    # First, a bound for each bucket: from the table or, near the end, more cheaply from its size.
    for i in range(count):
        bucket = listed_bucket(search, turns, i)
        if turns == 3:
            buckets[i, FLOOR] = _price_from(prices, view, bucket, as_int(view.ceilings[0]))
        else:
            descend(search, turns, view.guesses[column], view.guesses[bucket[0]])
            key = bucket_key(search, view, bucket, turns - 1, prices.question)
            buckets[i, FLOOR] = recall(search.table, key) >> 1
        missed += buckets[i, FLOOR]
    # Then a search of each: the smallest first, unless the largest might reach `beta` by itself.
    is_near = count > 0 and beta - missed < buckets[0, SIZE] * _price(prices, view, members[0]) // 2
    for step in range(count):
        if missed >= beta:
            break
        i = step if is_near and not search.demands.restricts else count - 1 - step
        bucket = listed_bucket(search, turns, i)
        descend(search, turns, view.guesses[column], view.guesses[bucket[0]])
        others = missed - buckets[i, FLOOR]
        known = recall(search.table, bucket_key(search, view, bucket, turns - 1, prices.question))
        least = max(known >> 1, as_int(buckets[i, FLOOR]))
        if not known & 1 and others + least < beta:
            least = _search(search, prices, view, bucket, turns - 1, least, beta - others)[0]
        missed = others + least
    return missed


@inlined
def _search(
    search: Search, prices: Prices, view: View, members: Array, turns: int, floor: int, beta: int
) -> tuple[int, int]:
    """The least price missed, and its guess if that is under `beta`."""
    key, size = bucket_key(search, view, members, turns, prices.question), len(members)
    least, guess = _best_member(search, prices, view, members, turns, beta)
    if least > floor and turns == 2:
        least, guess = _best_of_all_in_two(search, prices, view, members, least, guess)
    elif least > floor:
        inner_view, inner_members, count, bound = _list_moves(search, prices, view, members, turns)
        for column in search.stack.ranked[turns][:count]:
            if least <= max(floor, bound):
                break
            missed = _missed_after(
                search, prices, inner_view, inner_members, turns, as_int(column), as_int(least)
            )
            if missed < least:
                least, guess = missed, as_int(inner_view.guesses[column])
    if not search.stop[0] and 2 * least < LARGEST_NUMBER:
        remember_total(search.table, key, size, least, as_bool(least < beta))
    return least, guess


@kernel
def _best_member(
    search: Search, prices: Prices, view: View, members: Array, turns: int, beta: int
) -> tuple[int, int]:
    """The least that one of a few words misses in two turns; with more turns, only if nothing."""
    allowed, least, guess = allowed_guesses(search, view, members, turns), beta, NO_GUESS
    for member in members[: 0 if len(members) > MEMBERS_TRIED else len(members)]:
        if least > 0 and has_bit(allowed.bits, view.guesses[member]):
            missed = _missed_in_two(search.scratch.seen, prices, view, members, as_int(member))
            if missed < least and (turns == 2 or missed == 0):
                least, guess = missed, as_int(view.guesses[member])
    return least, guess


@kernel
def _best_of_all_in_two(
    search: Search, prices: Prices, view: View, members: Array, least: int, guess: int
) -> tuple[int, int]:
    """Each bucket wins one word, so only guesses that make enough buckets need be priced."""
    scratch, allowed = search.scratch, allowed_guesses(search, view, members, as_int(2))
    needed = _wins_needed(prices, view, members, least)
    for block, first in enumerate(range(0, allowed.columns, LANES)):
        if needed > min(len(members), view.ceilings[block]):
            break
        if count_block(scratch, view, members, first, needed - 1):
            for column in range(first, min(first + LANES, allowed.columns)):
                if scratch.counts[column] >= needed and has_bit(allowed.bits, view.guesses[column]):
                    missed = _missed_in_two(scratch.seen, prices, view, members, column)
                    if missed < least:
                        least, guess = missed, as_int(view.guesses[column])
                        needed = _wins_needed(prices, view, members, least)
    return least, guess


@hot
def _missed_in_two(seen: Array, prices: Prices, view: View, members: Array, column: int) -> int:
    """All but the first word of each bucket. A member's own pattern is a bucket too."""
    seen[-1] += 1
    now, missed = seen[-1], 0
    for member in members:
        pattern = view.cells[np.uint64(member * view.stride + column)]
        missed += (seen[pattern] == now) * _price(prices, view, member)
        seen[pattern] = now
    return missed


@hot
def _price(prices: Prices, view: View, member: int) -> int:
    return as_int(prices.of_word[view.guesses[member]])


@kernel
def _price_from(prices: Prices, view: View, members: Array, wins: int) -> int:
    """The least that is missed if only so many words are won."""
    price = 0
    for member in members[wins:]:
        price += _price(prices, view, member)
    return price


@kernel
def _wins_needed(prices: Prices, view: View, members: Array, beta: int) -> int:
    """The fewest words that must be won to miss less than `beta`."""
    wins, missed = len(members) + 1, 0
    while wins > 1 and missed < beta:
        wins -= 1
        missed += _price(prices, view, members[wins - 1])
    return wins


@kernel
def _list_moves(
    search: Search, prices: Prices, view: View, members: Array, turns: int
) -> tuple[View, Array, int, int]:
    """List the guesses to try. Returns their view and members, their count, and a lower bound."""
    ranked, size, floor = search.stack.ranked[turns], len(members), 0
    if is_family(search, view, members):
        wins = most_peeled(search, view, members, turns) * (turns - 1) + 1
        floor = _price_from(prices, view, members, wins)
    count = rank(search, view, members, turns, as_int(UNSOLVABLE))
    # Once no answer is left, a vocabulary may allow guesses that a narrowed view would lack.
    answers = search.vocabulary.answer_count
    is_mixed = view.guesses[members[0]] < answers <= view.guesses[members[-1]]
    if size * view.stride <= search.stack.cells.shape[1] and (
        search.vocabulary.is_open or not is_mixed
    ):
        view, _ = narrow(search, view, members, turns, ranked[:count], as_bool(False))
        members = search.scratch.identity[:size]
        count = rank(search, view, members, turns, as_int(UNSOLVABLE))
    if search.width != EXHAUSTIVE:
        count = _keep_best(search, view, turns, count, _width_at(search, turns))
    return view, members, count, floor


@kernel
def _width_at(search: Search, turns: int) -> int:
    """The search's width is for three turns. Each earlier turn multiplies the work, so tries fewer.

    A mode that restricts guesses tries more, since one that avoids a trap seldom ranks high.
    """
    if not search.demands.restricts:
        return max(2, search.width >> 2 * min(turns - 3, 2))
    return search.width * (1 if turns == 3 else 4 if turns == 4 else 64)


@kernel
def _keep_best(search: Search, view: View, turns: int, count: int, width: int) -> int:
    """Cut the ranking to `width`. Of those that tie for the last places, go by the alphabet."""
    if count <= width:
        return count
    ranked, floors = search.stack.ranked[turns], search.stack.ranked_floors[turns]
    first = last = width - 1
    while first > 0 and floors[first - 1] == floors[last]:
        first -= 1
    while last < count and floors[last] == floors[first]:
        last += 1
    tied, places = ranked[first:last], search.words.alphabetical
    low, high = 0, len(places)  # Bisect for the last place in the alphabet that is kept.
    while low < high:
        middle, kept = (low + high) // 2, first
        for column in tied:
            kept += places[view.guesses[column]] <= middle
        low, high = (middle + 1, high) if kept < width else (low, middle)
    for column in tied:
        ranked[first] = column
        first += places[view.guesses[column]] <= low
    return width
