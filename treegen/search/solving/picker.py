"""Handing out a position's guesses, the likeliest to be best first, and only while one could be."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

import numpy as np

from treegen.search.effort.stages import Effort
from treegen.search.engine import Engine
from treegen.search.kernels.floor import floor_after
from treegen.search.kernels.state import UNWELCOME, Array
from treegen.search.lexicon import Position
from treegen.search.moves.order import by_saving, familiar_first
from treegen.search.objective.bounds import Bounds, Floor, Terms
from treegen.search.objective.cost import (
    GUESS,
    LATE,
    Cost,
    Objective,
    Plan,
    count_of,
    total_of,
    totals,
)

#: The cost that a guess must beat, which falls as the search goes on.
Bar = Callable[[], Cost]

#: Guesses bounded for each one tried: more finds better guesses that look worse.
_CONTENDERS_PER_TRY = 8
#: Where the bounds say little, because words must be traded or cannot be preferred: the guesses
#: tried, and for a trade the guesses bounded for each of those.
_BLIND_TRIES, _TRADE_CONTENDERS_PER_TRY = 6, 40
#: The guesses checked for losing no more, where that takes words that are not preferred.
_RELUCTANT_CONTENDERS = 1000
#: About how many words each further turn can tell apart, for guessing at a bucket's losses.
_GROWTH = 2.5


class Picker:
    def __init__(
        self, engine: Engine, objective: Objective, effort: Effort, bounds: Bounds
    ) -> None:
        self._engine, self._lexicon = engine, engine.lexicon
        self._objective = objective
        self._effort = effort
        self._bounds = bounds

    def guesses(self, position: Position, terms: Terms, floor: Floor, bar: Bar) -> Iterator[int]:
        """Guesses that keep the terms. The terms' own guess may be missing from them."""
        is_draft = self._effort.is_draft
        if terms.vocabulary:
            yield from islice(self._reluctant(position, terms), 1 if is_draft else _BLIND_TRIES)
        if floor.favourite is None:
            return
        yield from self._keepers(position, terms, np.array([floor.favourite]))
        if bar() <= floor.cost:
            return
        if self._objective.trades and not terms.lost and self._lexicon.has_cover_in(position):
            yield from self._traded(position, floor, bar(), 1 if is_draft else _BLIND_TRIES)
        elif not is_draft:
            width = self._effort.for_mixed(position, bool(terms.lost))
            yield from islice(self._by_bounds(position, terms, floor, bar, width), width)

    def _keepers(self, position: Position, terms: Terms, guesses: Array) -> Iterator[int]:
        while (guess := self._bounds.first_to_keep(position, terms, guesses)) is not None:
            yield guess
            guesses = guesses[np.argmax(guesses == guess) + 1 :]

    def _reluctant(self, position: Position, terms: Terms) -> Iterator[int]:
        """From the narrowest vocabulary that has any, so that the other words come late."""
        width = _RELUCTANT_CONTENDERS if terms.lost else None
        for vocabulary in range(terms.vocabulary + 1):
            guesses = by_saving(self._engine, position._replace(vocabulary=vocabulary))[0][:width]
            if terms.lost:
                keepers = iter(self._bounds.keeping(position, terms, guesses).tolist())
            else:
                keepers = self._keepers(position, terms, guesses)
            if (first := next(keepers, None)) is not None:
                yield first
                yield from keepers
                return

    def _by_bounds(
        self, position: Position, terms: Terms, floor: Floor, bar: Bar, width: int
    ) -> Iterator[int]:
        guesses = self._contenders(position, width)[0]
        if terms.lost:
            guesses = self._bounds.keeping(position, terms, guesses)
        losing = self._objective.of_losing(terms.lost)
        for late, group in self._by_lateness(position, guesses, floor, lambda: bar() - losing):
            rest = partial(lambda spent: bar() - spent, losing + late * LATE)
            yield from self._by_total(position, terms, floor, late, group, rest)

    def _by_lateness(
        self, position: Position, guesses: Array, floor: Floor, bar: Bar
    ) -> Iterator[tuple[int, Array]]:
        """The guesses in groups, by the least weight that they leave late."""
        if self._objective.turns_to_aim(position) < 1:
            yield floor.late, guesses
            return
        bound, most = (
            partial(self._bounds.late_after, position),
            self._lexicon.weight(position.words),
        )
        for batch, lates in _windows(guesses, bound, floor.late, 1, _in_units(bar, LATE, most)):
            yield from ((late, batch[lates == late]) for late in np.unique(lates).tolist())

    def _by_total(
        self, position: Position, terms: Terms, floor: Floor, late: int, guesses: Array, bar: Bar
    ) -> Iterator[int]:
        relaxed = self._bounds.relaxed(position, terms.lost, late)
        weight, bound = (
            self._lexicon.weight(relaxed.words),
            partial(self._bounds.totals_after, relaxed),
        )
        ceiling = _in_units(bar, GUESS, weight * relaxed.turns)
        one_guess = max(1, weight // len(relaxed.words))
        for batch, bounds in _windows(
            guesses, bound, min(floor.total, ceiling() - 1), one_guess, ceiling
        ):
            while len(batch := batch[bounds[: len(batch)] < ceiling()]):
                guess = (
                    int(batch[0])
                    if terms.lost
                    else self._bounds.first_to_keep(position, terms, batch)
                )
                if guess is None:
                    break
                yield guess
                after = np.argmax(batch == guess) + 1
                batch, bounds = batch[after:], bounds[after:]

    def _contenders(self, position: Position, width: int) -> tuple[Array, Array]:
        """The guesses worth bounding, and what each saves on all the words.

        Among cover words and many answers, they are those that are good for both kinds.
        """
        guesses, saved = by_saving(self._engine, position)
        answers, count = self._lexicon.answers(position), width * _CONTENDERS_PER_TRY
        if not self._lexicon.has_cover_in(position) or width < self._effort.width:
            return guesses[:count], saved[:count]
        if len(answers) <= self._effort.tuning.small_bucket:
            return guesses, saved
        for_answers = self._engine.savings(answers)[1]
        for_answers[answers] -= self._lexicon.weights[answers]
        for_answers, for_all = for_answers[guesses], saved - np.isin(guesses, position.words)
        promise = for_answers / max(for_answers.max(), 1) + for_all / for_all.max()
        chosen = np.sort(np.argsort(-promise, kind="stable")[:count])
        return guesses[chosen], saved[chosen]

    def _traded(self, position: Position, floor: Floor, bar: Cost, count: int) -> list[int]:
        """The guesses with the best sum of the answers' exact total and a guess at the losses."""
        if position.turns < 2:
            return []
        answers, objective = self._lexicon.answers_only(position), self._objective
        weight, saved = self._lexicon.weight(answers.words), self._engine.savings(answers.words)[1]
        feared = self._feared_losses(position) * (objective.traded_loss / GUESS)
        guesses = np.flatnonzero(self._engine.moves.allowed(position))
        promise = (floor_after(weight, saved) + feared)[guesses]
        guesses = guesses[np.argsort(promise, kind="stable")[: count * _TRADE_CONTENDERS_PER_TRY]]
        beta = int(min(bar // GUESS, floor.total + weight / 8 + 2 * objective.mean_weight)) + 1
        bounds = self._bounds.totals_after(answers, guesses, beta)
        guesses, bounds = guesses[bounds < beta], bounds[bounds < beta]
        best = guesses[np.argsort(bounds + feared[guesses], kind="stable")[:count]]
        return [guess for guess in best.tolist() if guess != floor.favourite]

    def _feared_losses(self, position: Position) -> Array:
        """For each guess, about how many words its buckets hold beyond what the turns can solve."""
        sizes = np.arange(len(position.words) + 1)
        room = _GROWTH ** (position.turns - 2)
        beyond = (sizes - room * np.log1p((sizes - 1).clip(0) / room) - 1).clip(0)
        tenths = (10 * (beyond if position.turns > 2 else (sizes - 1).clip(0))).astype(np.int64)
        return self._engine.spread(position.words, tenths)[0] / 10

    def rivals(self, position: Position, terms: Terms, cost: Cost, plan: Plan) -> Iterator[int]:
        """Other guesses that might reach `cost`, and suit the cover better or be more familiar."""
        lexicon, width = self._lexicon, self._effort.for_mixed(position, bool(terms.lost))
        (guesses, saved), late = self._contenders(position, width), count_of(LATE, cost)
        if lexicon.has_cover_in(position):
            is_promising = floor_after(len(position.words), saved) <= sum(totals(plan.cost)[1:])
            is_promising |= lexicon.tiers[plan.guess] == UNWELCOME
            guesses = guesses[is_promising & (lexicon.tiers[guesses] < UNWELCOME)]
        else:
            guesses = familiar_first(lexicon, position, np.union1d(guesses, [plan.guess]))
            guesses = guesses[: np.argmax(guesses == plan.guess)]
        if terms.lost:
            guesses = self._bounds.keeping(position, terms, guesses)
        if self._objective.turns_to_aim(position) > 0:
            guesses = guesses[self._bounds.late_after(position, guesses, late + 1) <= late]
        relaxed, total = self._bounds.relaxed(position, terms.lost, late), total_of(cost)
        guesses = guesses[self._bounds.totals_after(relaxed, guesses, total + 1) <= total]
        guesses = guesses[: self._effort.width]
        return self._keepers(position, terms, guesses[guesses != plan.guess])


def _in_units(bar: Bar, unit: Cost, most: int) -> Callable[[], int]:
    """How many of a unit, of which there can be so many at most, are too many to beat the bar."""
    return lambda: min(-(-bar() // unit), most + 1)


def _windows(
    guesses: Array,
    bound: Callable[[Array, int], Array],
    least: int,
    step: int,
    ceiling: Callable[[], int],
) -> Iterator[tuple[Array, Array]]:
    """The guesses and their bounds, lowest first, in batches: a tight window is cheap to search."""
    window = least
    while len(guesses) and window < ceiling():
        window = min(window + step + (window - least) // 2, ceiling())
        bounds = bound(guesses, window)
        order = np.argsort(bounds, kind="stable")[: np.count_nonzero(bounds < window)]
        yield guesses[order], bounds[order]
        guesses = guesses[bounds >= window]
