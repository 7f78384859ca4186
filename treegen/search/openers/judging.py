"""Finding the best word to add to some openers."""

from typing import Literal, get_args

import numpy as np

from treegen.search.engine import Engine
from treegen.search.kernels import grouping
from treegen.search.kernels.state import Array
from treegen.tree.opener_score import ENTRY_SIZE, TURNS

Goal = Literal["buckets", "rows", "foolproof"]
GOALS: tuple[Goal, ...] = get_args(Goal)
#: Losable games, chart entries, and answers beyond the first of each bucket.
#: A figure that the goal ignores is 0.
Cost = tuple[int, int, int]

#: The estimate of a word that is in the set already.
_TAKEN = np.iinfo(np.int32).max
#: How many of the best estimated last words are judged exactly. More make a better, slower step.
_JUDGED = {"buckets": 2, "rows": 12, "foolproof": 80}


class Judge:
    """One thread's means of comparing words. Every word is estimated, and the best are judged."""

    def __init__(self, engine: Engine, pool: Array, size: int, goal: Goal) -> None:
        lexicon = engine.lexicon
        self._engine = engine
        self._pool = pool
        self._goal = goal
        self._turns = max(TURNS - size, 1) if goal == "foolproof" else 0
        #: How many answers a bucket may hold before it counts against the goal.
        self._room = {"buckets": 1, "rows": ENTRY_SIZE - 1, "foolproof": self._turns}[goal]
        self._judged = _JUDGED[goal if size > 2 else "buckets"]
        self._groups = grouping.new_groups(lexicon.answer_count, 3**lexicon.length, TURNS)
        self._small = np.zeros(lexicon.view.stride, lexicon.matrix.dtype)

    def promising(self, others: tuple[int, ...], count: int) -> Array:
        """The `count` words that best split what `others` leave, best first."""
        for level, word in enumerate(others):
            grouping.refine(self._groups, level, self._engine.lexicon.matrix[:, word])
        overflow = self._overflow(len(others), self._room)
        if self._room > 1 and overflow.min() == 0:  # The goal is met, so go on to make buckets.
            overflow = np.where(overflow == 0, self._overflow(len(others), 1), _TAKEN - 1)
        overflow[list(others)] = _TAKEN
        estimates = overflow[self._pool]
        count = min(count, int(np.count_nonzero(estimates < _TAKEN)))
        best = np.argpartition(estimates, count - 1)[:count]
        words: Array = self._pool[best[np.argsort(estimates[best], kind="stable")]]
        return words

    def completions(self, others: tuple[int, ...], at_least: int = 1) -> list[tuple[Cost, int]]:
        """A few of the best last words, with their costs, best first."""
        matrix, results = self._engine.lexicon.matrix, []
        for word in self.promising(others, max(self._judged, at_least)).tolist():
            self._engine.check_running()
            losable, entries, shared = grouping.judge(
                matrix, self._groups, len(others), word, self._turns
            )
            results.append(((losable, entries * (self._goal != "buckets"), shared), word))
        return sorted(results)

    def best_first(self, sets: Array) -> Array:
        """Sort whole sets of words."""
        sums = np.zeros(len(sets), np.int64)
        patterns = self._engine.lexicon.by_guess
        turns = self._turns if self._turns <= 2 else 0  # With more, counting losses is too slow.
        grouping.weigh_sets(self._groups, patterns, sets.astype(np.uint32), self._room, turns, sums)
        return sets[np.argsort(sums, kind="stable")]

    def _overflow(self, level: int, room: int) -> Array:
        """For each word, played next: the answers beyond `room` in each bucket, summed."""
        engine, groups = self._engine, self._groups
        sums = np.zeros(len(self._small), np.int32)
        grouping.add_overflow(engine.lexicon.view, groups, level, room, self._small, sums)
        overflow = sums[: len(engine.lexicon.spellings)]
        starts = groups.starts[level, : groups.counts[level] + 1]
        for i in np.flatnonzero(np.diff(starts) > grouping.LANE_LIMIT):
            members = groups.members[level, starts[i] : starts[i + 1]]
            costs = (np.arange(len(members) + 1) - room).clip(0)
            overflow += engine.spread(members, costs)[0]
        return overflow
