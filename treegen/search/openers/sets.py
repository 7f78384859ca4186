"""Searching for the best set of opening words, by iterated local search.

Each thread swaps one word at a time for the best in its place. When no swap helps, it *kicks* the
set: it drops two words, and fills their places partly at random.
"""

import random
import threading
import time
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from treegen.errors import InputError, Interrupted, check_choice, check_range, flag
from treegen.lists.wordlists import Lists
from treegen.search.background import OnProgress, Progress, run_in_background
from treegen.search.engine import Engine, thread_count
from treegen.search.kernels.state import Array
from treegen.search.lexicon import Lexicon
from treegen.search.openers.judging import GOALS, Cost, Goal, Judge
from treegen.search.openers.pairs import PairFinder
from treegen.tree.opener_score import TURNS, OpeningScore, commonest_first, score_openers

WordSet = tuple[int, ...]
Found = tuple[Cost, WordSet]

_RESULTS = 10
#: A kick plays one of this many promising words, or pairs; the better ones more often.
_KICK_WORDS, _KICK_PAIRS = 400, 30
#: How often a kick is answered with a pair of words with new letters.
_PAIR_SHARE = 0.8
#: After this many kicks with no gain, the search starts afresh.
_PATIENCE = 150
#: A kick that makes the set worse is still kept if it is worse by about this much or less.
_WORSENING_ALLOWED = 1.5
#: How many sets have their best completion remembered, to save working it out again.
_SETS_REMEMBERED = 30_000


def search_openers(
    lists: Lists,
    size: int,
    *,
    goal: Goal = "buckets",
    keep: Iterable[str] = (),
    seconds: float = 30,
    seed: int = 0,
    jobs: int | None = None,
    on_progress: OnProgress | None = None,
    allow_offensive: bool = False,
) -> list[OpeningScore]:
    """The best sets of `size` words found in `seconds`, best first; they are not proven best.

    The clock starts with the first result. On Ctrl-C, `Interrupted` carries the results so far.
    """
    kept = tuple(dict.fromkeys(map(lists.known_word, keep)))
    lists = lists.with_offensive_guesses() if allow_offensive else lists
    pool = lists.openers(allow_offensive)
    _check(pool, size, goal, kept, seconds)
    if len(kept) == size:
        return [score_openers(lists, kept)]
    with Engine(Lexicon(lists, prefix=kept), 2, jobs) as engine:
        board = _Leaderboard(lists, engine.lexicon, kept, goal)

        def work() -> None:
            walkers = [
                _Walker(engine, pool, size, goal, kept, board) for _ in range(thread_count(jobs))
            ]
            seeds = [random.Random(f"{seed} {i}") for i in range(len(walkers))]
            list(engine.map(lambda i: walkers[i].walk(seeds[i]), range(len(walkers))))

        def time_is_up() -> bool:
            if board.started is None:
                return False
            elapsed = time.monotonic() - board.started
            if on_progress:
                on_progress(
                    Progress("Searching", min(elapsed, seconds), seconds or 1, board.best())
                )
            return elapsed >= seconds

        try:
            run_in_background(work, time_is_up)
        except KeyboardInterrupt:
            engine.stop()
            raise Interrupted(board.scores()) from None
    return board.scores()


def _check(pool: list[str], size: int, goal: str, kept: tuple[str, ...], seconds: float) -> None:
    check_range("--words", size, 1, TURNS)
    check_choice("goal", goal, GOALS)
    if len(kept) > size:
        raise InputError(
            f"{flag('--keep')} has {len(kept)} words, more than {flag('--words')} {size}."
        )
    if len({*kept, *pool}) < size:
        raise InputError(
            f"There are fewer than {size} words to choose from. Give more {flag('--guesses')}."
        )
    check_range("--seconds", seconds, 0)


class _Leaderboard:
    """The best sets that any thread has found."""

    def __init__(self, lists: Lists, lexicon: Lexicon, kept: tuple[str, ...], goal: Goal) -> None:
        self.started: float | None = None
        self._lists = lists
        self._lexicon = lexicon
        self._kept = kept
        self._goal = goal
        self._top: list[Found] = []
        self._lock = threading.Lock()

    def offer(self, cost: Cost, words: WordSet) -> None:
        with self._lock:
            self._top = sorted({*self._top, (cost, words)})[:_RESULTS]
            self.started = self.started or time.monotonic()

    @property
    def is_perfect(self) -> bool:
        return bool(self._top) and not any(self._top[0][0])

    def best(self) -> str:
        (losable, entries, shared), words = self._top[0]
        figure = {
            "buckets": f"{self._lexicon.answer_count - shared:,} buckets",
            "rows": f"{entries} of three or more",
            "foolproof": f"{losable} losable",
        }[self._goal]
        return f"{self._lists.casing.upper(' '.join(self._in_order(words)))}, {figure}"

    def scores(self) -> list[OpeningScore]:
        scores = []
        for (losable, _, _), words in self._top:
            score = score_openers(self._lists, self._in_order(words))
            is_counted = self._goal == "foolproof" and len(words) < TURNS
            scores.append(replace(score, losable=losable) if is_counted else score)
        return scores

    def _in_order(self, words: WordSet) -> tuple[str, ...]:
        others = set(self._lexicon.spell(words)).difference(self._kept)
        return self._kept + commonest_first(others, self._lists)


class _Walker:
    """One thread's search."""

    def __init__(
        self,
        engine: Engine,
        words: list[str],
        size: int,
        goal: Goal,
        kept: tuple[str, ...],
        board: _Leaderboard,
    ) -> None:
        numbers = engine.lexicon.numbers
        pool = np.array([numbers[word] for word in words])
        self._engine = engine
        self._judge = Judge(engine, pool, size, goal)
        self._pairs = PairFinder(engine.lexicon, pool)
        self._size = size
        self._kept = tuple(sorted(numbers[word] for word in kept))
        self._board = board
        self._best_last = lru_cache(_SETS_REMEMBERED)(self._find_best_last)
        self._best_pairs = lru_cache(_SETS_REMEMBERED)(self._find_best_pairs)
        self._promising = lru_cache(_SETS_REMEMBERED // 10)(self._judge.promising)

    def walk(self, generator: random.Random) -> None:
        if self._size - len(self._kept) == 1:  # Nothing to search: every word is compared at once.
            for cost, word in self._judge.completions(self._kept, _RESULTS):
                self._board.offer(cost, _with(self._kept, word))
            return
        while not self._board.is_perfect:
            best = current = self._descend(self._fill(self._kept, generator))
            stale = 0
            while stale < _PATIENCE and not self._board.is_perfect:
                kicked = generator.sample(self._free(current[1]), 2)
                trial = self._fill(tuple(w for w in current[1] if w not in kicked), generator)
                worsening = _as_one_number(trial[0]) - _as_one_number(current[0])
                if worsening <= generator.expovariate(1 / _WORSENING_ALLOWED):
                    current = self._descend(trial) if worsening < 0 else trial
                best, stale = (current, 0) if current < best else (best, stale + 1)

    def _free(self, words: WordSet) -> list[int]:
        return [word for word in words if word not in self._kept]

    def _fill(self, words: WordSet, generator: random.Random) -> Found:
        """Complete a set with some randomness, and with the best last word."""
        self._engine.check_running()
        while len(words) < self._size - 1:
            words = _with(words, self._next_word(words, generator))
        return self._best_last(words)

    def _descend(self, found: Found) -> Found:
        """Improve a set until no one word can be bettered."""
        while True:
            swaps = (tuple(w for w in found[1] if w != word) for word in self._free(found[1]))
            better = next((trial for trial in map(self._best_last, swaps) if trial < found), None)
            if better is None:
                return found
            found = better

    def _next_word(self, words: WordSet, generator: random.Random) -> int:
        if self._size > 2 and len(words) == self._size - 2 and generator.random() < _PAIR_SHARE:
            pairs = self._best_pairs(words)
            if len(pairs):
                return int(_early_choice(pairs, generator)[generator.choice((-2, -1))])
        return int(_early_choice(self._promising(words, _KICK_WORDS), generator))

    def _find_best_pairs(self, others: WordSet) -> Array:
        return self._judge.best_first(self._pairs.completing(others))[:_KICK_PAIRS].copy()

    def _find_best_last(self, others: WordSet) -> Found:
        cost, word = self._judge.completions(others)[0]
        self._board.offer(cost, _with(others, word))
        return cost, _with(others, word)


def _early_choice(choices: Array, generator: random.Random) -> Any:
    """A random one, with the earlier more likely."""
    return choices[int(len(choices) * generator.random() ** 2)]


def _with(words: WordSet, word: int) -> WordSet:
    return tuple(sorted((*words, word)))


def _as_one_number(cost: Cost) -> float:
    """A rough size for a cost, to say how much worse one is than another."""
    losable, entries, shared = cost
    return losable / 2 + entries + shared / 10 if losable or entries else shared / 2
