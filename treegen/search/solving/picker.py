"""Handing out a position's guesses, the likeliest to be best first, and only while one could be."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from treegen.search.kernels.floor import floor_after
from treegen.search.kernels.state import UNWELCOME, Array
from treegen.search.lexicon import Position
from treegen.search.moves.order import by_saving, familiar_first
from treegen.search.objective.bounds import Bounds, Terms
from treegen.search.objective.cost import GUESS, LATE, Cost, Plan, count_of, total_of, totals

#: Guesses bounded for each one tried: more finds better guesses that look worse.
_CONTENDERS_PER_TRY = 8
#: The guesses tried where floors say little: for a trade, or where no preferred word will do.
_TRIES_WITHOUT_FLOORS = 6
#: For a trade, the guesses bounded for each one tried.
_TRADE_CONTENDERS_PER_TRY = 40
#: Where words are lost and no preferred word will do, the guesses checked for losing no more.
_LOSING_CONTENDERS = 1000
#: About how many words each further turn can tell apart, for estimating a bucket's losses.
_GROWTH = 2.5


class Picker:
    """For one position. The search lowers `beta`, the cost to beat, as it finds better guesses."""

    def __init__(self, bounds: Bounds, position: Position, terms: Terms, beta: Cost) -> None:
        self._bounds, self._objective, self._effort = bounds, bounds.objective, bounds.effort
        self._engine, self._lexicon = bounds.engine, bounds.engine.lexicon
        self._position, self._terms = position, terms
        self._floor = bounds.floor(position, terms)
        self._width = self._effort.for_mixed(position, bool(terms.lost))
        self.beta = beta

    def guesses(self) -> Iterator[int]:
        """Guesses that keep the terms. The terms' own guess may be missing from them."""
        floor, is_draft = self._floor, self._effort.is_draft
        tries = 1 if is_draft else _TRIES_WITHOUT_FLOORS
        # 1. If the preferred words are not enough, the floor says nothing of totals. Try a few.
        if self._terms.vocabulary:
            yield from islice(self._narrowest_vocabulary_first(), tries)
        if floor.guess is None:
            return
        # 2. Try the guess that gave the floor. If it costs no more than that, none is better.
        yield from self._keeping_terms(np.array([floor.guess]))
        if self.beta <= floor.cost:
            return
        # 3. If cover words may be traded for a lower total, try a few likely trades.
        may_trade = self._objective.trades and self._lexicon.has_cover_in(self._position)
        if may_trade and not self._terms.lost:
            yield from self._best_trades(tries)
        # 4. Otherwise try the rest in order of their own floors, while those are under `beta`.
        elif not is_draft:
            yield from islice(self._fewest_late_first(), self._width)

    def _keeping_terms(self, guesses: Array) -> Iterator[int]:
        """Those of the guesses that keep the terms, in order."""
        while (place := self._first_to_keep(guesses)) is not None:
            yield int(guesses[place])
            guesses = guesses[place + 1 :]

    def _first_to_keep(self, guesses: Array) -> int | None:
        """The place of the first guess that keeps the terms."""
        guess = self._bounds.first_to_keep(self._position, self._terms, guesses)
        return None if guess is None else int(np.argmax(guesses == guess))

    def _narrowest_vocabulary_first(self) -> Iterator[int]:
        """From the narrowest vocabulary that has any, so that the other words come late."""
        position, terms = self._position, self._terms
        for vocabulary in range(terms.vocabulary + 1):
            guesses = by_saving(self._engine, position._replace(vocabulary=vocabulary))[0]
            kept = self._keeping_terms(guesses[:_LOSING_CONTENDERS] if terms.lost else guesses)
            if (first := next(kept, None)) is not None:
                yield first
                yield from kept
                return

    def _fewest_late_first(self) -> Iterator[int]:
        """A late word costs more than any total, so take the guesses by their late weight first."""
        position, floor = self._position, self._floor
        guesses = self._contenders()[0]
        if self._terms.lost:
            guesses = self._bounds.losing_no_more(position, self._terms, guesses)
        if self._objective.turns_to_aim(position) < 1:  # No guess changes what is late.
            yield from self._least_total_first(guesses, floor.late)
            return
        window = floor.late
        while len(guesses) and window < self._late_to_beat():
            window = min(_widened(window, floor.late, 1), self._late_to_beat())
            lates = self._bounds.late_after(position, guesses, window)
            for late in np.unique(lates[lates < window]).tolist():
                yield from self._least_total_first(guesses[lates == late], late)
            guesses = guesses[lates >= window]

    def _least_total_first(self, guesses: Array, late: int) -> Iterator[int]:
        """For guesses that all leave the same weight late."""
        relaxed = self._bounds.relaxed(self._position, self._terms.lost, late)
        one_guess = max(1, self._lexicon.weight(relaxed.words) // len(relaxed.words))
        window = start = min(self._floor.total, self._total_to_beat(relaxed, late) - 1)
        while len(guesses) and window < self._total_to_beat(relaxed, late):
            window = min(_widened(window, start, one_guess), self._total_to_beat(relaxed, late))
            floors = self._bounds.totals_after(relaxed, guesses, window)
            # Hand out the guesses inside the window. Each may lower `beta`, and so rule out others.
            order = np.argsort(floors, kind="stable")[: np.count_nonzero(floors < window)]
            while len(order := order[floors[order] < self._total_to_beat(relaxed, late)]):
                if (place := self._first_to_keep(guesses[order])) is None:
                    break
                yield int(guesses[order[place]])
                order = order[place + 1 :]
            guesses = guesses[floors >= window]

    def _late_to_beat(self) -> int:
        """A guess that leaves this weight late cannot cost less than `beta`."""
        left = self.beta - self._objective.of_losing(self._terms.lost)
        return min(-(-left // LATE), self._lexicon.weight(self._position.words) + 1)

    def _total_to_beat(self, relaxed: Position, late: int) -> int:
        """A guess with this total, and so much late, cannot cost less than `beta`."""
        left = self.beta - self._objective.of_losing(self._terms.lost) - late * LATE
        return min(-(-left // GUESS), self._lexicon.weight(relaxed.words) * relaxed.turns + 1)

    def _contenders(self) -> tuple[Array, Array]:
        """The guesses worth bounding, and what each saves on all the words.

        Among cover words and many answers, they are those that are good for both kinds.
        """
        position, count = self._position, self._width * _CONTENDERS_PER_TRY
        guesses, saved = by_saving(self._engine, position)
        answers = self._lexicon.answers(position)
        if not self._lexicon.has_cover_in(position) or self._width < self._effort.width:
            return guesses[:count], saved[:count]
        if len(answers) <= self._effort.tuning.small_bucket:
            return guesses, saved
        for_answers = self._engine.savings(answers)[1]
        for_answers[answers] -= self._lexicon.weights[answers]
        for_answers, for_all = for_answers[guesses], saved - np.isin(guesses, position.words)
        promise = for_answers / max(for_answers.max(), 1) + for_all / for_all.max()
        chosen = np.sort(np.argsort(-promise, kind="stable")[:count])
        return guesses[chosen], saved[chosen]

    def _best_trades(self, count: int) -> list[int]:
        """The guesses with the least sum of the answers' exact total and the estimated losses."""
        position, objective = self._position, self._objective
        if position.turns < 2:
            return []
        answers = self._lexicon.answers_only(position)
        weight, saved = self._lexicon.weight(answers.words), self._engine.savings(answers.words)[1]
        losses = self._estimated_losses() * (objective.traded_loss / GUESS)
        guesses = np.flatnonzero(self._engine.moves.allowed(position))
        promise = (floor_after(weight, saved) + losses)[guesses]
        guesses = guesses[np.argsort(promise, kind="stable")[: count * _TRADE_CONTENDERS_PER_TRY]]
        # A total far above the floor is slow to find, and seldom worth the words that it saves.
        highest = self._floor.total + weight / 8 + 2 * objective.mean_weight
        to_beat = int(min(self.beta // GUESS, highest)) + 1
        floors = self._bounds.totals_after(answers, guesses, to_beat)
        guesses, floors = guesses[floors < to_beat], floors[floors < to_beat]
        best = guesses[np.argsort(floors + losses[guesses], kind="stable")[:count]]
        return [guess for guess in best.tolist() if guess != self._floor.guess]

    def _estimated_losses(self) -> Array:
        """For each guess, about how many words its buckets hold beyond what the turns can solve."""
        words, turns = self._position.words, self._position.turns
        others = (np.arange(len(words) + 1) - 1).clip(0)  # [size]: a bucket's words but the first.
        room = _GROWTH ** (turns - 2)
        lost = others - room * np.log1p(others / room) if turns > 2 else others
        return self._engine.spread(words, (10 * lost).astype(np.int64))[0] / 10

    def ties(self, plan: Plan) -> Iterator[int]:
        """Other guesses that might cost just `beta`, and suit the cover better or be familiar."""
        lexicon, bounds, position, terms = self._lexicon, self._bounds, self._position, self._terms
        guesses, saved = self._contenders()
        # 1. Keep those that could win the tie against the plan's own guess.
        if lexicon.has_cover_in(position):
            is_promising = floor_after(len(position.words), saved) <= sum(totals(plan.cost)[1:])
            is_promising |= lexicon.tiers[plan.guess] == UNWELCOME
            guesses = guesses[is_promising & (lexicon.tiers[guesses] < UNWELCOME)]
        else:
            guesses = familiar_first(lexicon, position, np.union1d(guesses, [plan.guess]))
            guesses = guesses[: np.argmax(guesses == plan.guess)]
        # 2. Drop those that must lose more, leave more late, or have a larger total.
        late, total = count_of(LATE, self.beta), total_of(self.beta)
        if terms.lost:
            guesses = bounds.losing_no_more(position, terms, guesses)
        if self._objective.turns_to_aim(position) > 0:
            guesses = guesses[bounds.late_after(position, guesses, late + 1) <= late]
        relaxed = bounds.relaxed(position, terms.lost, late)
        guesses = guesses[bounds.totals_after(relaxed, guesses, total + 1) <= total]
        guesses = guesses[: self._effort.width]
        return self._keeping_terms(guesses[guesses != plan.guess])


def _widened(window: int, start: int, step: int) -> int:
    """The next window, half as wide again and a step more.

    A floor is far quicker to find if all that is asked is whether it lies under a low number, the
    *window*. Most searches end with the guesses in the first few.
    """
    return window + step + (window - start) // 2
