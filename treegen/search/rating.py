"""What a position or a guess is worth with best play, exactly wherever that is quick enough.

Best play wins every answer within the limit if it can. Where it cannot, it plays on past the limit
for the least total. Any word may be guessed; preferences only break ties.
"""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple, Self

import numpy as np

from treegen.lists.wordlists import Lists, named_list
from treegen.rules.patterns import Row
from treegen.search.background import run_in_background
from treegen.search.engine import Engine
from treegen.search.kernels.state import EXHAUSTIVE, UNSOLVABLE, UNWELCOME, Array
from treegen.search.lexicon import Lexicon, Position
from treegen.search.onestep import EvenSplit, OneStep
from treegen.search.optimal import Optimal
from treegen.tree.options import MAX_GUESS_LIMIT, Options


class Value(NamedTuple):
    guess: int
    #: The guesses from here on, this one included, summed by weight.
    total: int
    exact: bool
    #: Whether every answer is then won within the limit.
    sure: bool
    #: Whether that was shown to be impossible. An estimate may be neither.
    can_lose: bool = False


class Rater:
    """Use it in a `with` block. `words` are any that will be rated but the lists may lack."""

    def __init__(self, lists: Lists, options: Options, words: Iterable[str] = ()) -> None:
        guesses = lists.guesses
        if not lists.answer_set.union(guesses.words).issuperset(lists.targets):
            guesses = named_list(guesses.name, lists.playable)
        self.lexicon = Lexicon(replace(lists, guesses=guesses, cover=None), options.mode, words)
        self._limit = options.max_guesses
        self._engine = Engine(self.lexicon, MAX_GUESS_LIMIT)
        self._values: dict[object, Value] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._engine.__exit__()

    def position(self, rows: Sequence[Row]) -> Position:
        """Some answer must fit the rows."""
        lexicon = self.lexicon
        position = lexicon.start(self._limit)._replace(vocabulary=len(lexicon.vocabularies) - 1)
        for guess, pattern in rows:
            buckets = lexicon.play(position, lexicon.numbers[guess])
            (position,) = (
                b for code, b in buckets.items() if lexicon.spell_pattern(code) == pattern
            )
        return position

    def best(self, position: Position) -> Value:
        return self._best_of_each([position])[0]

    def after(self, position: Position, guess: int) -> Value:
        """The value of one guess, with best play afterwards."""
        known = self._values.get(position.key)
        is_lost = position.turns < 1 or (known is not None and known.can_lose)
        buckets = self.lexicon.play(_unlimited(position) if is_lost else position, guess)
        values = self._best_of_each(list(buckets.values()))
        total = self.lexicon.weight(position.words) + sum(value.total for value in values)
        is_sure = not is_lost and all(value.sure for value in values)
        can_lose = is_lost or any(value.can_lose for value in values)
        return Value(guess, total, all(value.exact for value in values), is_sure, can_lose)

    def top(self, position: Position, count: int) -> list[Value]:
        """The best guesses. In a large bucket, the best among those that look most promising."""
        best, engine = self.best(position), self._engine
        if count == 1:
            return [best]
        guesses = self._contenders(position)
        searched = position if best.sure else _unlimited(position)
        width = EXHAUSTIVE if self._is_small(position) else engine.tuning.estimate_width

        def least_totals() -> list[tuple[int, int]]:
            found: list[tuple[int, int]] = []
            for start in range(0, len(guesses), 2 * count):
                beta = found[-1][0] if len(found) == count else UNSOLVABLE
                totals = engine.totals_after(
                    searched, guesses[start : start + 2 * count], beta, width
                )
                better = [(int(totals[i]), start + int(i)) for i in np.flatnonzero(totals < beta)]
                found = sorted(found + better)[:count]
            return found

        found = run_in_background(least_totals, lambda: False) or []
        others = [int(guesses[i]) for _, i in found if guesses[i] != best.guess][: count - 1]
        return [best, *(self.after(position, guess) for guess in others)]

    def _contenders(self, position: Position) -> Array:
        """The guesses worth rating, by their bounds, and in a tie the familiar first."""
        lexicon, engine, words = self.lexicon, self._engine, position.words
        saved, tiers = engine.savings(words), lexicon.tiers.copy()
        saved[words] += lexicon.weights[words]
        tiers[words] = -1
        guesses = np.union1d(engine.useful_guesses(position)[0], words)
        guesses = guesses[tiers[guesses] < UNWELCOME]
        order = np.lexsort((tiers[guesses], -saved[guesses]))
        room = max(engine.tuning.rated_cells // len(words) ** 2, engine.tuning.shortlist)
        chosen: Array = guesses[order[:room]]
        return chosen

    def _is_small(self, position: Position) -> bool:
        return len(position.words) <= self._engine.tuning.rated_exactly_up_to

    def _best_of_each(self, positions: list[Position]) -> list[Value]:
        """Solve what can be solved in the time, and estimate the rest."""
        pending = sorted(positions, key=lambda position: len(position.words))
        self._run(self._solve, [each for each in pending if self._is_small(each)], timed=True)
        self._run(self._estimate, pending, timed=False)
        return [self._values[position.key] for position in positions]

    def _run(
        self, solve: Callable[[Engine, Position], Value], positions: list[Position], timed: bool
    ) -> None:
        engine, started = self._engine, []
        positions = [each for each in positions if each.key not in self._values]

        def keep(position: Position) -> None:
            self._values[position.key] = solve(engine, position)

        def work() -> bool:
            engine.compile()  # Which is no reason to settle for an estimate.
            started.append(time.monotonic())
            list(engine.map(keep, positions))
            return True

        def is_late() -> bool:
            return timed and any(
                time.monotonic() - t > engine.tuning.rating_seconds for t in started
            )

        if positions and not run_in_background(work, is_late):
            engine.__exit__()
            self._engine = Engine(self.lexicon, MAX_GUESS_LIMIT)

    def _solve(self, engine: Engine, position: Position) -> Value:
        for attempt in (position, _unlimited(position)):
            if best := engine.best_guess(attempt, EXHAUSTIVE):
                return Value(best[1], best[0], True, attempt is position, attempt is not position)
        return self._estimate(engine, position)

    def _estimate(self, engine: Engine, position: Position) -> Value:
        tuning = engine.tuning
        narrow = Optimal(engine, tuning.rating_width, tuning.draft_rescue_width)
        plan = narrow.solve(position)
        is_sure = plan is not None
        plan = plan or narrow.solve(_unlimited(position))
        plan = plan or OneStep(self.lexicon, EvenSplit(engine), allow_losses=True).grow(position)
        return Value(plan.guess, plan.cost.total, plan.proven, is_sure)


def _unlimited(position: Position) -> Position:
    return position._replace(turns=MAX_GUESS_LIMIT)
