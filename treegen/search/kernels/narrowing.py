"""Copying a bucket's patterns into a compact view, without the guesses that cannot matter."""

import numpy as np

from treegen.search.kernels.allowed import subsets_lose_no_guess
from treegen.search.kernels.families import is_family
from treegen.search.kernels.jit import as_int, hot, kernel
from treegen.search.kernels.legality import has_bit
from treegen.search.kernels.machine import LANES, any_above, load, prefetch, splat
from treegen.search.kernels.state import (
    EXHAUSTIVE,
    UNWELCOME,
    Array,
    Search,
    View,
    stride_for,
)

#: Guesses come in no order that the processor could foresee, so their features are fetched early.
_LOOK_AHEAD = 6


@kernel
def narrow(
    search: Search, view: View, members: Array, turns: int, ranked: Array, top: bool
) -> tuple[View, int]:
    """A view whose columns are `members`, then the useful guesses among `ranked`, in order.

    At the `top` of a search they are followed by those that can only win a tie. The view's
    ceilings leave those out, so that later turns skip them. Also returns where they start.
    """
    stack, scratch, kept = search.stack, search.scratch, search.scratch.columns
    useful, count = _choose_columns(search, view, members, ranked, top)
    stride = stride_for(count)
    narrowed = View(
        stack.cells[turns],
        stride,
        stack.guesses[turns][:count],
        stack.ceilings[turns],
        stack.weights[turns],
        view.is_weighted,
    )
    for i, member in enumerate(members):
        source, target = view.cells[member * view.stride :], narrowed.cells[i * stride :]
        for column in range(np.uint64(count)):
            target[column] = source[kept[column]]
        target[count:stride] = 0
        narrowed.weights[i] = view.weights[member]
    ceiling = 0
    for column in range(count - 1, -1, -1):
        ceiling = max(ceiling, scratch.counts[kept[column]] * (column < useful))
        narrowed.ceilings[column // LANES] = ceiling
        narrowed.guesses[column] = view.guesses[kept[column]]
    return narrowed, useful


@kernel
def _choose_columns(
    search: Search, view: View, members: Array, ranked: Array, top: bool
) -> tuple[int, int]:
    """List the columns to keep in `scratch.columns`; count the useful ones, and all.

    The bucket's own words always stay, since they may win. So does every guess where a word may be
    played only while it may be hidden; and in a mode that restricts guesses, where a finer split
    restricts later ones more. A family is the exception, unless misses must be heeded: only one of
    its buckets needs later guesses, and there the hints are just the features that all words share.
    """
    scratch, size = search.scratch, len(members)
    scratch.kept_holders[:, : stride_for(len(view.guesses) // 8 + 1)] = 0
    for count, member in enumerate(members):
        _keep(search, view, member, count)
        for feature in search.words.features[view.guesses[member]]:
            scratch.tally[feature] += 1
    may_drop, shared = not search.demands.restricts, 0
    if not (may_drop or search.demands.heeds_misses) and is_family(search, view, members):
        may_drop, shared = True, _list_shared_features(search, view, members)
    may_drop &= search.width == EXHAUSTIVE  # A narrow search must rank the same on every path.
    count, may_drop = size, may_drop and subsets_lose_no_guess(search, view, members)
    dropped = 0
    for i, column in enumerate(ranked):
        soon = view.guesses[ranked[min(i + _LOOK_AHEAD, len(ranked) - 1)]]
        prefetch(search.words.features, soon * search.words.features.shape[1])
        if scratch.scores[column] & 1:  # A member.
            continue
        if may_drop and _is_dominated(
            search, view.guesses[column], size, count, shared, as_int(UNWELCOME)
        ):
            ranked[dropped] = column
            dropped += 1
        else:
            _keep(search, view, column, count)
            count += 1
    useful = count
    for column in ranked[: dropped if top else 0]:
        word = view.guesses[column]
        if not _is_dominated(search, word, size, count, shared, as_int(search.words.tiers[word])):
            _keep(search, view, column, count)
            count += 1
    scratch.tally[: len(search.words.holders)] = 0
    return useful, count


@kernel
def _list_shared_features(search: Search, view: View, members: Array) -> int:
    count = 0
    for feature in search.words.features[view.guesses[members[0]]]:
        search.scratch.shared_features[count] = feature
        count += search.scratch.tally[feature] == len(members)
    return count


@hot
def _keep(search: Search, view: View, column: int, place: int) -> None:
    holders, word = search.scratch.kept_holders, view.guesses[column]
    search.scratch.columns[place] = column
    bit = 1 << (place & 7)
    for feature in search.words.features[word]:
        holders[feature, place >> 3] |= bit
    for tier in range(search.words.tiers[word], UNWELCOME + 1):
        holders[len(search.words.holders) + tier, place >> 3] |= bit


@hot
def _is_dominated(search: Search, word: int, size: int, kept: int, shared: int, tier: int) -> bool:
    """Whether a kept guess, of this tier or a better one, has all of this one's live features.

    A feature is live if some of the bucket's words have it and some do not; `scratch.tally` holds
    how many do. The kept guess then splits the bucket, and every subset of it, at least as finely,
    and a finer split never costs more. It must also match in the `shared` features listed.
    """
    holders, live = search.scratch.kept_holders, search.scratch.live_features
    count = 0
    for feature in search.words.features[word]:
        live[count] = feature
        count += 0 < search.scratch.tally[feature] < size
    for start in range(0, kept + 7 >> 3, LANES):
        as_good = load(holders[len(search.words.holders) + tier], start)
        for feature in live[:count]:
            as_good = as_good & load(holders[feature], start)
        for feature in search.scratch.shared_features[:shared]:
            flip = 0 if has_bit(search.words.holders[feature], word) else 255
            as_good = as_good & (load(holders[feature], start) ^ splat(holders, flip))
        if any_above(as_good, 0):
            return True
    return False
