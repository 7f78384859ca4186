"""Whether a bucket can be finished within the turns left, whatever the total.

Every rule here rests on one fact: a plan for a set of words also finishes any subset of it, so a
subset that cannot be finished condemns the whole. The subsets worth testing are families, which
differ in one letter only (BILLS, FILLS, GILLS, ...), and the cores of buckets that already failed.
With a width, only that many guesses that get past the cores are tried in full. In a mode that
restricts no guess, the last three turns need no width: see `cores`.

Where words are avoided or not preferred, a subset may have lost the right to play one. A narrow
search risks missing a plan by that; an exhaustive one does without these rules there.
"""

import numpy as np

from treegen.search.kernels.allowed import allowed_guesses, subsets_lose_no_guess
from treegen.search.kernels.cores import ANY_GUESS, finish_in_three, shrink
from treegen.search.kernels.counting import separating_guess
from treegen.search.kernels.families import family_floor, finishing_beta, largest_family
from treegen.search.kernels.jit import as_int, entry, hot, inlined, kernel
from treegen.search.kernels.legality import begin, copy_into, descend, has_bit
from treegen.search.kernels.ranking import rank
from treegen.search.kernels.splitting import listed_bucket, split
from treegen.search.kernels.state import (
    EXHAUSTIVE,
    MEMBERS_TRIED,
    NO_GUESS,
    UNSOLVABLE,
    UNWELCOME,
    Array,
    Search,
    View,
)
from treegen.search.kernels.table import FINISH, bucket_key, recall, remember

PART = "the search for guesses that finish in time"

#: The last slot of `stack.cores`, after the cores themselves.
_PIECE = -1
#: A larger bucket may have only large cores, which strike out too few to do without a width.
_BY_CORES_UP_TO = 255


@entry
def find_finishing_guess(
    search: Search, view: View, members: Array, turns: int, legal: Array, offered: Array
) -> int:
    """A guess after which every bucket can be finished: the first such of any that are offered."""
    begin(search, turns, legal)
    copy_into(search.stack.ranked[turns], offered)
    return _finishing_guess(search, view, members, turns, len(offered))


@kernel
def _finishing_guess(search: Search, view: View, members: Array, turns: int, offered: int) -> int:
    """As above; the `offered` guesses are on the stack. `view` must be whole and unweighted.

    The table holds the guess plus two, so that NO_GUESS differs from the 0 of a missing entry.
    """
    key, count = bucket_key(search, view, members, turns, as_int(FINISH)), offered
    prunes = search.width != EXHAUSTIVE or subsets_lose_no_guess(search, view, members)
    by_cores = turns == 3 and not search.demands.restricts and len(members) <= _BY_CORES_UP_TO
    if not offered:
        if len(members) <= turns:  # Guessing the words one by one is legal in every mode.
            return as_int(members[0])
        if turns < 2 or search.stop[0]:
            return as_int(NO_GUESS)
        known = recall(search.table, key)
        if known:
            return known - 2
        member = _finishing_member(search, view, members, turns)
        if member != NO_GUESS:
            remember(search.table, key, len(members), member + 2)
            return member
        may_finish = turns > 2 and family_floor(search, view, members, turns) < UNSOLVABLE
        if may_finish and not (prunes and _stuck_family(search, view, members, turns)):
            beta = finishing_beta(search, view, members, turns)
            is_any = by_cores and beta == UNSOLVABLE
            count = as_int(ANY_GUESS) if is_any else rank(search, view, members, turns, beta)
    if by_cores and count:
        guess = finish_in_three(search, view, members, count)
    elif turns == 2 and not offered:
        allowed = allowed_guesses(search, view, members, turns)
        guess = separating_guess(search.scratch, view, members, allowed)
    else:
        guess = _first_to_finish(search, view, members, turns, count, prunes)
    if not offered and not search.stop[0]:
        remember(search.table, key, len(members), guess + 2)
    return guess


@hot
def _finishing_member(search: Search, view: View, members: Array, turns: int) -> int:
    """One of the words that leaves so few together that they can be guessed one by one.

    Trying these few first spares most small buckets a look at every guess.
    """
    if len(members) > MEMBERS_TRIED:
        return as_int(NO_GUESS)
    allowed, piece = allowed_guesses(search, view, members, turns), search.scratch.columns
    for member in members:
        guess = as_int(member)
        is_welcome = has_bit(allowed.bits, guess) and search.words.tiers[guess] < UNWELCOME
        if is_welcome and _largest_piece(search.scratch.tally, view, members, guess, piece) < turns:
            return guess
    return as_int(NO_GUESS)


@inlined
def _is_stuck(search: Search, view: View, members: Array, turns: int) -> bool:
    return _finishing_guess(search, view, members, turns, as_int(0)) == NO_GUESS


@inlined
def _first_to_finish(
    search: Search, view: View, members: Array, turns: int, count: int, prunes: bool
) -> int:
    """The first of the `count` guesses on the stack that leaves no bucket stuck, or NO_GUESS."""
    found, attempts, cores, last_failed = NO_GUESS, 0, 0, 0
    slots = search.stack.core_sizes.shape[1]
    for column in search.stack.ranked[turns][:count]:
        guess = as_int(column)
        failed = _failed_core(search, view, turns, guess, min(cores, slots), last_failed)
        if failed >= 0:
            last_failed = failed
            continue
        stuck = _stuck_bucket(search, view, members, turns, guess)
        if len(stuck) == 0:
            found = guess
            break
        attempts += 1
        if attempts == search.width or search.stop[0]:
            break
        if prunes:
            cores += _learn_core(search, view, stuck, turns, cores % slots)
    return found


@inlined
def _stuck_bucket(search: Search, view: View, members: Array, turns: int, guess: int) -> Array:
    """A bucket that this guess leaves unfinishable, or no words if there is none."""
    search.scratch.nodes[0] += 1
    count, bound = split(search, view, members, turns, guess, as_int(UNSOLVABLE))
    stuck = search.stack.members[turns, :0]
    if bound >= UNSOLVABLE:  # Too few turns for some bucket. Any word stands for it.
        stuck = members[:1]
    for i in range(count):
        bucket = listed_bucket(search, turns, i)
        descend(search, turns, guess, bucket[0])
        if _is_stuck(search, view, bucket, turns - 1):
            stuck = bucket
            break
    return stuck


@inlined
def _stuck_family(search: Search, view: View, members: Array, turns: int) -> int:
    """The size of a family that cannot be finished, left on the stack; or else 0."""
    stuck, family = 0, search.stack.family[turns]
    for place in range(search.words.families.shape[1]):
        size = largest_family(search, view, members, place, turns, family)
        if size and _is_stuck(search, view, family[:size], turns):
            stuck = size
            break
    return stuck


@inlined
def _learn_core(search: Search, view: View, stuck: Array, turns: int, slot: int) -> bool:
    """Record a small subset of a stuck bucket that is stuck too, if one is cheap to find."""
    size = 0 if turns < 3 else _stuck_family(search, view, stuck, turns - 1)
    words = search.stack.family[turns - 1][:size] if size else stuck
    if turns == 3:
        size = shrink(search, view, words)
    learned = 0 < size <= search.stack.cores.shape[2]
    if learned:
        copy_into(search.stack.cores[turns, slot], words[:size])
        search.stack.core_sizes[turns, slot] = size
    return learned


@inlined
def _failed_core(search: Search, view: View, turns: int, guess: int, cores: int, first: int) -> int:
    """A core whose largest piece under the guess is still stuck, or -1. `first` is tried first."""
    failed, piece = -1, search.stack.cores[turns, _PIECE]
    for step in range(cores):
        slot = first + step - (cores if first + step >= cores else 0)
        core = search.stack.cores[turns, slot][: search.stack.core_sizes[turns, slot]]
        if not search.demands.restricts and _stays_whole(view, core, guess):
            failed = slot
        else:
            size = _largest_piece(search.scratch.tally, view, core, guess, piece)
            descend(search, turns, guess, piece[0])
            if size >= turns and _is_stuck(search, view, piece[:size], turns - 1):
                failed = slot
        if failed >= 0:
            break
    return failed


@hot
def _stays_whole(view: View, core: Array, guess: int) -> bool:
    pattern = view.cells[np.uint64(core[0] * view.stride + guess)]
    for member in core[1:]:
        if view.cells[np.uint64(member * view.stride + guess)] != pattern:
            return False
    return True


@kernel
def _largest_piece(tally: Array, view: View, core: Array, guess: int, piece: Array) -> int:
    """Copy into `piece` the most words that the guess leaves together, and count them."""
    commonest = size = 0
    for member in core:
        pattern = as_int(view.cells[np.uint64(member * view.stride + guess)])
        tally[pattern] += member != guess
        if tally[pattern] > tally[commonest]:
            commonest = pattern
    for member in core:
        pattern = as_int(view.cells[np.uint64(member * view.stride + guess)])
        tally[pattern] = 0
        piece[size] = member
        size += pattern == commonest
    return size
