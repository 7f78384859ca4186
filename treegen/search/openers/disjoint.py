"""Sets of opening words that share no letter."""

from functools import partial

import numpy as np

from treegen.errors import InputError, Interrupted, check_range, flag, quoted
from treegen.lists.wordlists import Lists, named_list
from treegen.search.background import OnProgress, Progress, run_in_background
from treegen.search.engine import Engine
from treegen.search.kernels.grouping import new_groups, weigh_sets
from treegen.search.kernels.packing import Packing, pack_from
from treegen.search.kernels.state import Array
from treegen.search.lexicon import Lexicon
from treegen.tree.opener_score import (
    TURNS,
    OpeningScore,
    commonest_first,
    letter_counts,
    score_openers,
)

MAX_LETTERS = 63
MAX_RANKED_SETS = 50_000_000

#: How many answers a set leaves beyond one in each bucket, and its words.
Found = tuple[int, list[int]]


def count_disjoint(lists: Lists, size: int, letters: str | None = None) -> int:
    """How many unordered sets of `size` guesses use no letter twice, and only `letters`.

    The letters default to the commonest among the answers, as many as the words can hold.
    """
    packer = _Packer(lists.with_offensive_guesses(), size, letters, allow_offensive=True)
    return sum(run_in_background(packer.counts) or ())


def best_disjoint(
    lists: Lists,
    size: int,
    letters: str | None = None,
    *,
    top: int = 10,
    on_progress: OnProgress | None = None,
    allow_offensive: bool = False,
) -> list[OpeningScore]:
    """Of the sets that `count_disjoint` counts, the `top` that leave the most buckets.

    On Ctrl-C, `Interrupted` carries the best of those ranked so far.
    """
    check_range("--top", top, 1)
    lists = lists.with_offensive_guesses() if allow_offensive else lists
    packer = _Packer(lists, size, letters, allow_offensive)
    best: list[Found] = []

    def scores() -> list[OpeningScore]:
        spelled = [[packer.words[word] for word in words] for _, words in best.copy()]
        return [score_openers(lists, commonest_first(words, lists)) for words in spelled]

    try:
        with Engine(Lexicon(Lists(lists.answers, named_list("usable", packer.words))), 2) as engine:
            run_in_background(partial(_rank, engine, packer, top, best, on_progress))
    except KeyboardInterrupt:
        raise Interrupted(scores()) from None
    return scores()


class _Packer:
    """Lists the sets. Each letter is a bit, rarest first, and each word the mask of its letters."""

    def __init__(self, lists: Lists, size: int, letters: str | None, allow_offensive: bool) -> None:
        check_range("--words", size, 1, TURNS)
        needed, counts = size * lists.length, letter_counts(lists)
        allowed = _allowed_letters(lists, needed, letters)
        bits = {c: 1 << i for i, c in enumerate(sorted(allowed, key=lambda c: (counts[c], c)))}
        masks = {
            word: sum(map(bits.__getitem__, word))
            for word in lists.openers(allow_offensive)
            if len(allowed.intersection(word)) == len(word)
        }
        # By rarest letter, since `mask & -mask` is the lowest bit.
        self.words = sorted(masks, key=lambda word: masks[word] & -masks[word])
        self.size = size
        self._masks = np.array([masks[word] for word in self.words], np.int64)
        self._spare = len(allowed) - needed

    def counts(self) -> list[int]:
        """How many sets start with each word."""
        return [int(self.pack(first, 0).tally[0]) for first in range(len(self.words))]

    def pack(self, first: int, room: int) -> Packing:
        """Count the sets that start with this word, and list up to `room` of them."""
        options = np.empty((self.size, len(self.words)), np.uint32)
        options[0] = np.arange(len(self.words))
        chosen, found = np.zeros(self.size, np.uint32), np.zeros((room, self.size), np.uint32)
        packing = Packing(self._masks, self._spare, options, chosen, found, np.zeros(1, np.int64))
        pack_from(packing, first)
        return packing


def _allowed_letters(lists: Lists, needed: int, letters: str | None) -> set[str]:
    if letters is None:
        counts = letter_counts(lists)
        alphabet = sorted(set("".join(lists.playable)), key=lambda c: (-counts[c], c))
        allowed = set(alphabet[:needed])
    else:
        allowed = set(lists.casing.lower(letters)) - set(", ")
        if not "".join(allowed).isalpha():
            raise InputError(f"{flag('--letters')} takes letters only, not {quoted(letters)}.")
    if not needed <= len(allowed) <= MAX_LETTERS:
        raise InputError(
            f"These words need from {needed} to {MAX_LETTERS} different letters, and there are "
            f"{len(allowed)}. Change {flag('--words')} or {flag('--letters')}."
        )
    return allowed


def _rank(
    engine: Engine, packer: _Packer, top: int, best: list[Found], show: OnProgress | None
) -> None:
    """Keep the `top` sets so far in `best`."""
    lexicon, counts = engine.lexicon, packer.counts()
    if (total := sum(counts)) > MAX_RANKED_SETS:
        raise InputError(
            f"There are {total:,} sets, and the limit for ranking is {MAX_RANKED_SETS:,}. Give "
            f"fewer {flag('--letters')}, or use {flag('--count')}."
        )
    patterns = lexicon.by_guess[[lexicon.numbers[word] for word in packer.words]]

    def best_from(first: int) -> list[Found]:
        sets: Array = packer.pack(first, counts[first]).found
        groups = new_groups(lexicon.answer_count, 3**lexicon.length, packer.size)
        shared = np.zeros(len(sets), np.int64)
        weigh_sets(groups, patterns, sets, 1, 0, shared)
        return [(int(shared[i]), sets[i].tolist()) for i in np.argsort(shared, kind="stable")[:top]]

    firsts = [first for first, count in enumerate(counts) if count]
    done = 0
    for first, found in zip(firsts, engine.map(best_from, firsts), strict=True):
        best[:] = sorted(best + found)[:top]
        done += counts[first]
        if show:
            buckets = f"{lexicon.answer_count - best[0][0]:,} buckets"
            show(Progress(f"Ranking {total:,} sets", done, total, buckets))
