"""Running the kernels: the shared table, the threads and the stop flag."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from copy import copy
from functools import partial
from typing import Self, TypeVar

import numpy as np

from treegen.errors import check_range
from treegen.search.background import run_in_background
from treegen.search.effort.tuning import current_tuning
from treegen.search.kernels import exact, finishing, missing, spread
from treegen.search.kernels.floor import floor_after
from treegen.search.kernels.machine import LANES
from treegen.search.kernels.missing import Prices
from treegen.search.kernels.pinning import pinned
from treegen.search.kernels.state import (
    EXHAUSTIVE,
    NO_GUESS,
    Array,
    Search,
    View,
    aligned_zeros,
    new_scratch,
    new_stack,
)
from treegen.search.kernels.table import new_table
from treegen.search.lexicon import Lexicon, Position
from treegen.search.moves.allowed import Moves

T = TypeVar("T")
R = TypeVar("R")

MAX_JOBS = 4096
_TABLE_PAIRS_PER_WORD, _TRIAL_TABLE_PAIRS = 128, 1 << 16
#: From this many guesses on, bounding them all at once is quicker than one by one.
_SIFT_FROM_GUESSES = 1500
#: In a bucket larger than this, a step takes longer in proportion, so fewer are allowed.
_USUAL_BUCKET = 160
_NONE = np.empty(0, np.uint32)


class StoppedError(Exception):
    """The search was told to stop. It never leaves the search layer."""


def thread_count(jobs: int | None) -> int:
    if jobs is not None:
        check_range("--jobs", jobs, 1, MAX_JOBS)
    if hasattr(os, "sched_getaffinity"):
        return jobs or len(os.sched_getaffinity(0))
    return jobs or os.cpu_count() or 1


class Engine:
    """Answers questions about positions. Any thread may call it; use it in a `with` block."""

    def __init__(
        self, lexicon: Lexicon, max_turns: int, jobs: int | None = None, first_words: int = 1
    ) -> None:
        """A search of many `first_words` gets a larger table."""
        self.lexicon = lexicon
        self.moves = Moves(lexicon)
        self.tuning = current_tuning()
        self._max_turns = max_turns
        self._jobs = thread_count(jobs)
        self._stop, self._owns_stop = np.zeros(1, np.int64), True
        self._local = threading.local()
        self._node_counts: list[Array] = []
        self._sorting = threading.Lock()
        self._sorted_view: View | None = None
        mark = partial(setattr, self._local, "is_in_pool", True)
        self._pool = ThreadPoolExecutor(self._jobs, initializer=mark)
        pairs = lexicon.target_count * _TABLE_PAIRS_PER_WORD * first_words
        pairs = 1 << pairs.bit_length()
        self._table = new_table(min(pairs, self.tuning.max_table_pairs))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._owns_stop:
            self.stop()
        self._pool.shutdown(wait=False, cancel_futures=True)

    def beside(self, lexicon: Lexicon) -> "Engine":
        """An engine for other lists, which stops when this one does, and never before."""
        other = Engine(lexicon, self._max_turns, self._jobs)
        other._stop, other._owns_stop = self._stop, False
        return other

    def within(self, steps: int, position: Position, work: Callable[["Engine"], T]) -> T | None:
        """The work's result, or None if it has the kernels try more than so many guesses.

        It gets one thread and an empty table, so the count is the same whatever was asked before.
        """
        steps = steps * _USUAL_BUCKET // max(len(position.words), _USUAL_BUCKET)
        other = copy(self)
        other._jobs, other._local, other._node_counts = 1, threading.local(), []
        other._stop, other._table = np.zeros(1, np.int64), new_table(_TRIAL_TABLE_PAIRS)
        try:
            found = run_in_background(
                partial(work, other), lambda: other.nodes > steps or bool(self._stop[0])
            )
        finally:
            other.stop()
        self.check_running()
        return found if other.nodes <= steps else None

    def stop(self) -> None:
        """Make every question, asked now or later, raise `StoppedError`."""
        self._stop[0] = 1

    def check_running(self) -> None:
        if self._stop[0]:
            raise StoppedError

    def map(self, function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        """Run a function on the engine's threads or, if this is one of them, on this one."""
        if getattr(self._local, "is_in_pool", False):
            return map(function, items)
        return self._pool.map(function, items)

    def each_as_done(self, function: Callable[[T], R], items: Iterable[T]) -> Iterator[tuple[T, R]]:
        """As `map`, but each item comes with its result as soon as that is ready."""
        tasks = {self._pool.submit(function, item): item for item in items}
        return ((tasks[task], task.result()) for task in as_completed(tasks))

    @property
    def nodes(self) -> int:
        """How many guesses the kernels have tried. With one thread it is the same on every run."""
        return sum(int(count[0]) for count in self._node_counts)

    def best_guess(self, position: Position, width: int) -> tuple[int, int] | None:
        """The smallest total over the position's words and its guess; None if there is none.

        Each thread keeps its last result, which a position's terms, floor and plan all ask for.
        """
        self.check_running()
        if getattr(self._local, "question", None) != (question := (position.key, width)):
            self._local.answer, self._local.question = self._best_guess(position, width), question
        answer: tuple[int, int] | None = self._local.answer
        return answer

    def _best_guess(self, position: Position, width: int) -> tuple[int, int] | None:
        words, view = position.words, self.lexicon.view_for(position.words)
        if position.turns < min(len(words), 2):
            return None
        if len(words) <= 2:
            weights = view.weights[words].tolist()
            return floor_after(sum(weights), sum(weights) + weights[0]), int(words[0])
        if view.weights[words[0]] == 0:  # Every plan ties, so take the best with equal weights.
            best = self._race(position, self.lexicon.view, width)
            return best and (0, best[1])
        return self._race(position, view, width)

    def _race(self, position: Position, view: View, width: int) -> tuple[int, int] | None:
        words = position.words
        race = np.array([0, 0, exact.NO_RESULT], np.int64)

        def run() -> None:
            search = self._search(width, position.vocabulary)
            exact.run_race(search, view, words, position.turns, position.legal, race)

        # Helpers queue behind other buckets, so they join only when a thread would be idle.
        shared = width == EXHAUSTIVE and len(words) >= self.tuning.race_from_words
        helpers = [self._pool.submit(run) for _ in range(self._jobs - 1 if shared else 0)]
        run()
        for helper in helpers:
            if not helper.cancel():
                helper.result()
        self.check_running()
        return exact.race_winner(race)

    def totals_after(self, position: Position, guesses: Array, beta: int, width: int) -> Array:
        """The total with each guess, or `beta` where it is that or more."""
        words, totals = position.words, np.full(len(guesses), beta)
        view, tried = self.lexicon.view_for(words), np.arange(len(guesses))
        if len(guesses) >= _SIFT_FROM_GUESSES:
            floors = floor_after(int(view.weights[words].sum()), self.savings(words)[1][guesses])
            tried = np.flatnonzero(floors < beta)
        search, found = self._search(width, position.vocabulary), np.empty(len(tried), np.int64)
        columns = guesses[tried].astype(np.uint32)
        exact.totals_after(
            search, view, words, position.turns, position.legal, columns, beta, found
        )
        self.check_running()
        totals[tried] = found.clip(max=beta)
        return totals

    def fewest_missed(
        self, position: Position, prices: Prices, beta: int, width: int
    ) -> tuple[int, int]:
        """The least price of the words not won in the position's turns, and its guess.

        From `beta` up the price is only a bound, and the guess means nothing.
        """
        words, turns = position.words, position.turns
        if turns < 2 or len(words) <= turns:
            return int(prices.of_word[words[turns:]].sum()), int(words[0])
        price, guess = self._missed(position, self.lexicon.view, prices, _NONE, beta, width)
        return int(price), int(guess)

    def missed_after(
        self, position: Position, prices: Prices, guesses: Array, beta: int, width: int
    ) -> Array:
        """The least price missed with each guess, or `beta` or more."""
        if position.turns >= 2 and len(guesses):
            return self._missed(position, self.lexicon.view, prices, guesses, beta, width)
        won = np.zeros(len(self.lexicon.spellings), np.int64)
        won[position.words] = prices.of_word[position.words] * position.turns
        missed: Array = prices.of_word[position.words].sum() - won[guesses]
        return missed

    def _missed(
        self, position: Position, view: View, prices: Prices, columns: Array, beta: int, width: int
    ) -> Array:
        search = self._search(width, position.vocabulary)
        results = np.empty(len(columns) or 2, np.int64)
        place = position.words, position.turns, position.legal
        missing.find_missed(search, prices, view, *place, beta, columns.astype(np.uint32), results)
        self.check_running()
        return results

    def first_word_total(self, root: Position, guess: int, beta: int) -> int:
        """As `totals_after`, for one of many first words. A result from `beta` up is a bound."""
        (view, column), total = self._sorted(root, guess), np.empty(1, np.int64)
        search = self._search(EXHAUSTIVE, root.vocabulary)
        exact.totals_after(search, view, root.words, root.turns, root.legal, column, beta, total)
        self.check_running()
        return int(total[0])

    def first_word_missed(self, root: Position, prices: Prices, guess: int, beta: int) -> int:
        """As `missed_after`, for one of many first words."""
        if root.turns < 2:
            return int(self.missed_after(root, prices, np.array([guess]), beta, EXHAUSTIVE)[0])
        view, column = self._sorted(root, guess)
        view = view._replace(weights=self.lexicon.view.weights, is_weighted=False)
        return int(self._missed(root, view, prices, column, beta, EXHAUSTIVE)[0])

    def _sorted(self, root: Position, guess: int) -> tuple[View, Array]:
        with self._sorting:
            self._sorted_view = view = self._sorted_view or self._sort_columns(root)
        return view, np.flatnonzero(view.guesses == guess).astype(np.uint32)

    def _sort_columns(self, root: Position) -> View:
        """A copy of the matrix with the best guesses first, so that most scans can stop early."""
        lexicon, counts = self.lexicon, self.savings(root.words)[0]
        view = lexicon.view_for(root.words)
        movable = slice(len(root.words), len(lexicon.lists.playable))
        order = np.arange(view.stride, dtype=np.uint32)
        order[movable] = order[movable][np.argsort(-counts[movable], kind="stable")]
        cells = aligned_zeros(lexicon.matrix.shape, lexicon.matrix.dtype)
        lexicon.matrix.take(order, axis=1, out=cells, mode="clip")
        _number_closely(cells)
        guesses = order[: len(counts)]
        ceilings = np.maximum.accumulate(counts[guesses][::-1])[::-1][::LANES]
        ceilings = np.pad(ceilings, (0, len(view.ceilings) - len(ceilings))).astype(np.int32)
        return view._replace(cells=cells.ravel(), guesses=guesses, ceilings=ceilings)

    def finishing_guess(
        self, position: Position, width: int, offered: Array | None = None
    ) -> int | None:
        """A guess that lets every word be solved in time: the first such, if some are offered."""
        if position.turns < 1 or (offered is not None and not len(offered)):
            return None
        guesses = _NONE if offered is None else offered.astype(np.uint32)
        search, view = self._search(width, position.vocabulary), self.lexicon.view
        guess = finishing.find_finishing_guess(
            search, view, position.words, position.turns, position.legal, guesses
        )
        self.check_running()
        return None if guess == NO_GUESS else guess

    def savings(self, words: Array, guesses: int | None = None) -> tuple[Array, Array]:
        """For each guess, or the first so many: its buckets, and what it saves (see `floor`)."""
        view, scratch = self.lexicon.view_for(words), self._search(EXHAUSTIVE).scratch
        spread.count_buckets(scratch, view._replace(guesses=view.guesses[:guesses]), words)
        self.check_running()
        count = guesses or len(view.guesses)
        saved, own = scratch.scores[:count].astype(np.int64), words[words < count]
        saved[own] += view.weights[own]
        return scratch.counts[:count].astype(np.int64), saved

    def spread(
        self, words: Array, costs: Array, weights: Array | None = None
    ) -> tuple[Array, Array]:
        """For each guess: the sum of `costs[weight]` over its buckets, and its heaviest bucket."""
        view, count = self.lexicon.view, len(self.lexicon.spellings)
        view = view if weights is None else view._replace(weights=weights)
        sums, largest = np.empty((2, view.stride), np.int64)
        tallies = np.zeros((spread.TALLIES, 3**self.lexicon.length), np.uint32)
        spread.measure_spread(view, words, costs, tallies, self._stop, sums, largest)
        self.check_running()
        return sums[:count], largest[:count]

    def _search(self, width: int, vocabulary: int = 0) -> Search:
        """This thread's own state."""
        lexicon, local = self.lexicon, self._local
        if not hasattr(local, "stack"):
            local.stack = new_stack(lexicon.view, lexicon.words, self._max_turns, self.tuning)
            local.scratch = new_scratch(lexicon.view, lexicon.words, self.tuning)
            self._node_counts.append(local.scratch.nodes)
            local.searches = {}
        if (width, vocabulary) not in local.searches:
            rules = lexicon.words, self.moves.vocabularies[vocabulary], lexicon.demands
            state = Search(*rules, width, self._table, self._stop, local.stack, local.scratch)
            local.searches[width, vocabulary] = pinned(state)
        search: Search = local.searches[width, vocabulary]
        return search


def _number_closely(cells: Array) -> None:
    """Number each guess's patterns from zero. A search only asks which of them are equal."""
    for first in range(0, cells.shape[1] if cells.itemsize == 1 else 0, LANES):
        places = cells[:, first : first + LANES] + np.arange(LANES) * 256
        is_met = np.bincount(places.ravel(), minlength=LANES * 256).reshape(LANES, 256) > 0
        cells[:, first : first + LANES] = (is_met.cumsum(axis=1) - 1).astype(np.uint8).take(places)
