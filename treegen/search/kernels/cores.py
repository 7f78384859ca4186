"""The last three turns of `finishing`, where nearly all of its time goes.

A *core* is a few words that no guess tells apart, most often a part of a family.
With three turns left, a guess that gives a core a single pattern loses. So each guess that fails
shows a core, and that strikes out thousands of others at once.
"""

import numpy as np

from treegen.search.kernels.allowed import allowed_guesses, stays_allowed
from treegen.search.kernels.counting import count_column, starts_a_bucket
from treegen.search.kernels.jit import as_int, hot, kernel
from treegen.search.kernels.legality import copy_into, has_bit
from treegen.search.kernels.machine import LANES, any_above, keep_where, load, load_bits, splat
from treegen.search.kernels.ranking import rank_among
from treegen.search.kernels.splitting import listed_bucket, split
from treegen.search.kernels.state import NO_GUESS, UNSOLVABLE, Allowed, Array, Search, View

ANY_GUESS = -1
#: How many guesses are ranked. Good guesses show good cores, but the best are not needed.
_SAMPLE = 4 * LANES
#: The fields of a remembered core.
_SIZE, _VOCABULARY, _WORDS = range(3)


@kernel
def finish_in_three(search: Search, view: View, members: Array, listed: int) -> int:
    """A guess whose every bucket can be told apart by one more; or NO_GUESS.

    It is the first such of the guesses `listed` on the stack or, with ANY_GUESS, any allowed one.
    Only guesses that fail are struck out, so the result never depends on the cores remembered.
    The mode must restrict no guess, or a core of one bucket might be told apart in another.
    """
    turns, contenders = as_int(3), search.scratch.contenders
    ranked, end = search.stack.ranked[turns], _set_contenders(search, view, members, listed)
    _strike_by_memory(search, view, members, end)
    count = listed
    if listed == ANY_GUESS:
        sample = Allowed(contenders, min(end, _SAMPLE))
        count = rank_among(search, view, members, turns, as_int(UNSOLVABLE), sample)
    for guess in ranked[:count]:
        if _finishes(search, view, members, as_int(guess), end):
            return as_int(guess)
    for first in range(0, end if listed == ANY_GUESS else 0, 64):
        for guess in range(first, min(first + 64, end) if contenders[first >> 6] else 0):
            if _finishes(search, view, members, guess, end):
                return guess
    return as_int(NO_GUESS)


@hot
def _set_contenders(search: Search, view: View, members: Array, listed: int) -> int:
    """Set the contenders, and return a number that is higher than all of theirs."""
    contenders, end = search.scratch.contenders, 0
    if listed == ANY_GUESS:
        allowed = allowed_guesses(search, view, members, as_int(3))
        copy_into(contenders, allowed.bits[: len(contenders)])
        return allowed.columns
    contenders[:] = 0
    for guess in search.stack.ranked[3][:listed]:
        contenders[guess >> 6] |= np.uint64(1) << np.uint64(guess & 63)
        end = max(end, guess + 1)
    return end


@hot
def _finishes(search: Search, view: View, members: Array, guess: int, end: int) -> bool:
    is_left = has_bit(search.scratch.contenders, guess) and not search.stop[0]
    return is_left and not _leaves_a_core(search, view, members, guess, end)


@kernel
def _leaves_a_core(search: Search, view: View, members: Array, guess: int, end: int) -> bool:
    """If the guess does, remember it and strike out all the guesses that keep it whole."""
    search.scratch.nodes[0] += 1
    turns = as_int(3)
    count = split(search, view, members, turns, guess, as_int(UNSOLVABLE))[0]
    for i in range(count - 1, -1, -1):  # Smallest first.
        bucket = listed_bucket(search, turns, i)
        size = shrink(search, view, bucket)
        if size:
            _remember(search, bucket[:size])
            _strike_out(search, view, members, bucket[:size], end)
            return True
    return False


@kernel
def _remember(search: Search, core: Array) -> None:
    """File a core under its first word, in place of the oldest there."""
    known = search.scratch.known_cores[core[0]]
    if len(core) + _WORDS <= known.shape[1]:
        for slot in range(len(known) - 1, 0, -1):
            copy_into(known[slot], known[slot - 1])
        known[0, _SIZE], known[0, _VOCABULARY] = len(core), search.vocabulary.number
        copy_into(known[0, _WORDS:], core)


@kernel
def _strike_by_memory(search: Search, view: View, members: Array, end: int) -> None:
    is_member = search.scratch.tally
    for member in members:
        is_member[member] = 1
    for member in members:
        for known in search.scratch.known_cores[member]:
            core, present = known[_WORDS : _WORDS + known[_SIZE]], 0
            while present < len(core) and is_member[core[present]]:
                present += 1
            if 0 < present == len(core) and known[_VOCABULARY] >= search.vocabulary.number:
                _strike_out(search, view, members, core, end)
    for member in members:
        is_member[member] = 0


@kernel
def _strike_out(search: Search, view: View, members: Array, core: Array, end: int) -> None:
    """Drop the guesses that give the core one pattern, unless one of its separators shares that."""
    cells, contenders, stride = view.cells, search.scratch.contenders, view.stride
    separators = search.scratch.columns[: _list_separators(search, view, members, core)]
    for first in range(0, end, LANES):
        if contenders[first >> 6] | contenders[(first >> 6) + 1]:
            pattern, spared = load(cells, core[0] * stride + first), splat(cells, 0)
            for member in core[1:]:
                spared = spared | (pattern ^ load(cells, member * stride + first))
            for member in separators:
                spared = spared | (pattern == load(cells, member * stride + first))
            keep_where(contenders, first >> 6, spared)


@kernel
def _list_separators(search: Search, view: View, members: Array, core: Array) -> int:
    """The members that tell a core apart, but are allowed only in a bucket that holds them."""
    count, separators = 0, search.scratch.columns
    for member in members[: 0 if search.vocabulary.is_open else len(members)]:
        if not stays_allowed(search.vocabulary, as_int(member)):
            separators[count] = member
            count += count_column(search.scratch.seen, view, core, as_int(member))[0] == len(core)
    return count


@kernel
def shrink(search: Search, view: View, words: Array) -> int:
    """Move a small core to the front, and return its size; 0 if the words can be told apart."""
    likeliest = _least(words)
    size = _shrink_for(view, words, allowed_guesses(search, view, words, as_int(2)))
    # Without the bucket's answers more guesses are allowed. If one of those works, keep an answer.
    if size and _least(words[:size]) >= search.vocabulary.answer_count > likeliest:
        allowed = allowed_guesses(search, view, words[:size], as_int(2))
        if not search.vocabulary.is_open and _told_apart(view, words[:size], allowed) == size:
            place = size
            while words[place] != likeliest:
                place += 1
            _move_to_front(words, as_int(place))
            size += 1
    return size


@hot
def _shrink_for(view: View, words: Array, allowed: Allowed) -> int:
    size, needed = len(words), 0
    while needed < size:
        size = _told_apart(view, words[:size], allowed) + 1
        if size > len(words):
            return 0
        _move_to_front(words, size - 1)  # Those before it can be told apart, so it is needed.
        needed += 1
    return size


@kernel
def _least(words: Array) -> int:
    least = words[0]
    for word in words:
        least = min(least, word)
    return as_int(least)


@kernel
def _move_to_front(words: Array, place: int) -> None:
    for i in range(place, 0, -1):
        words[i], words[i - 1] = words[i - 1], words[i]


@kernel
def _told_apart(view: View, words: Array, allowed: Allowed) -> int:
    """The most words, from the first on, that one allowed guess tells apart."""
    most = 1
    for first in range(0, allowed.columns, LANES):
        apart = load_bits(allowed.bits, first >> 6, view.cells)
        for i in range(1, len(words)):
            apart = apart & starts_a_bucket(view, words, i, first)
            if not any_above(apart, 0):
                break
            most = max(most, i + 1)
        if most == len(words):
            break
    return most
