"""The least that a position could cost, worked out one part of the cost at a time.

The kernels answer three simple questions quickly: can every word be won in time, which must be
missed if not, and what is the least total? Each answer ignores the other parts of the cost, and so
is a bound on it.
"""

from typing import NamedTuple

import numpy as np

from treegen.search.effort.stages import TURNS_PAST_THE_LIMIT, Effort
from treegen.search.engine import Engine
from treegen.search.kernels.missing import ANY_PRICE
from treegen.search.kernels.state import EXHAUSTIVE, Array
from treegen.search.lexicon import Position
from treegen.search.objective.cost import GUESS, LATE, STRAY, Cost, Objective

#: Guesses offered to the kernel at once, when only the first that will do is wanted.
_BATCH = 8
#: For a first look for a plan, where there is something to fall back on.
_BRIEF_WIDTH = 2
#: In a mode that restricts guesses, with more legal ones, proving a loss takes many minutes.
_PROVABLE = 1000


class Terms(NamedTuple):
    """What a position has to give up, if anything, and a guess that gives up no more."""

    #: The price of the words lost, and the narrowest vocabulary that loses no more.
    lost: int
    vocabulary: int
    guess: int

    @property
    def is_clean(self) -> bool:
        return not (self.lost or self.vocabulary)


class Floor(NamedTuple):
    """The least that a position could cost on its terms."""

    cost: Cost
    #: The late weight and the total that are part of that cost.
    late: int = 0
    total: int = 0
    #: The guess that reached them, unless a narrow search found none.
    guess: int | None = None
    #: Whether it is a true bound, and not just the best that a narrow search saw.
    is_exact: bool = False
    #: If the kernel's own plan costs just this, the turns to ask it for that plan with.
    plan_turns: int | None = None


class Bounds:
    """Remembers what it has found. For one thread."""

    def __init__(self, engine: Engine, objective: Objective, effort: Effort) -> None:
        self.engine, self._lexicon = engine, engine.lexicon
        self.objective = objective
        self.effort = effort
        self._terms: dict[object, Terms | None] = {}
        self._floors: dict[object, Floor] = {}

    def terms(self, position: Position) -> Terms | None:
        """None if words would be lost, and that is not allowed."""
        if len(position.words) <= position.turns or position.turns < 0:
            return Terms(0, 0, int(position.words[0]))
        if (key := position.key) not in self._terms:
            self._terms[key] = self._find_terms(self.objective.at_stake(position))
        return self._terms[key]

    def _find_terms(self, position: Position) -> Terms | None:
        is_traded = self.objective.trades and not len(self._lexicon.answers(position))
        vocabularies = range(1 if is_traded else self.engine.moves.widest + 1)
        found = None
        # The widest goes second: if it has no plan, none between has.
        for vocabulary in dict.fromkeys([0, *reversed(vocabularies)]):
            guess = self._winning_guess(position._replace(vocabulary=vocabulary))
            if guess is not None:
                found = Terms(0, vocabulary, guess)
            is_settled = guess is not None if vocabulary == 0 else guess is None
            if is_settled:  # The narrowest has a plan, or a wider one has none.
                break
        if found:
            return found
        return self._losing_terms(position, vocabularies) if self.objective.allows_losses else None

    def _winning_guess(self, position: Position) -> int | None:
        """A guess after which every word can be won in time."""
        engine, effort = self.engine, self.effort
        if not self._lexicon.has_cover_in(position):
            # The total is wanted next anyway, but is slow to show that there is no plan.
            has_fallback = self.objective.allows_losses or engine.moves.widest
            is_brief = has_fallback and not effort.is_easy(position)
            width = _BRIEF_WIDTH if is_brief else effort.for_total(position)
            if (best := engine.best_guess(position, width)) or width == EXHAUSTIVE:
                return best and best[1]
        for width in effort.for_finishing(position, self._is_worth_a_proof(position)):
            if (guess := self._finishing_guess(position, width)) is not None:
                return guess
        is_widest = position.vocabulary == engine.moves.widest
        return None if is_widest else self._plain_winning_guess(position)

    def _is_worth_a_proof(self, position: Position) -> bool:
        """With restricted guesses, proving that no plan exists is slow. A fallback spares that."""
        moves = self.engine.moves
        if not self._lexicon.demands.restricts or self.effort.losing == EXHAUSTIVE:
            return True
        if position.vocabulary == 0 and self._lexicon.lists.prefer and moves.widest:
            return False
        return not (self.objective.allows_losses and moves.legal(position).sum() > _PROVABLE)

    def _finishing_guess(
        self, position: Position, width: int, offered: Array | None = None
    ) -> int | None:
        """Any guess, or the first of those offered, that loses nothing."""
        engine, prices = self.engine, self.objective.lost_prices
        if not self._lexicon.demands.restricts or self._lexicon.has_cover_in(position):
            return engine.finishing_guess(position, width, offered)
        # Few guesses stay legal, and only this kernel gains speed from that.
        if offered is None:
            lost, guess = engine.fewest_missed(position, prices, 1, width)
            return None if lost else guess
        return self._first_within(position, offered, 0, width)

    def _first_within(
        self, position: Position, guesses: Array, most: int, width: int
    ) -> int | None:
        """The first of the guesses that loses words of at most this price."""
        prices = self.objective.lost_prices
        for start in range(0, len(guesses), _BATCH):
            batch = guesses[start : start + _BATCH]
            lost = self.engine.missed_after(position, prices, batch, most + 1, width)
            if (lost <= most).any():
                return int(batch[np.argmax(lost <= most)])
        return None

    def _plain_winning_guess(self, position: Position) -> int | None:
        """One whose buckets can all be guessed one by one, which a narrow search may overlook."""
        if position.turns < 3:
            return None
        _, largest = self.engine.spread(position.words, np.zeros(len(position.words) + 1, np.int64))
        guesses = np.flatnonzero(self.engine.moves.allowed(position) & (largest < position.turns))
        return int(guesses[0]) if len(guesses) else None

    def _losing_terms(self, position: Position, vocabularies: range) -> Terms:
        prices, width = self.objective.lost_prices, self.effort.for_losses(position)
        best = Terms(ANY_PRICE, 0, 0)
        for vocabulary in reversed(vocabularies):
            narrower = position._replace(vocabulary=vocabulary)
            lost, guess = self.engine.fewest_missed(narrower, prices, best.lost + 1, width)
            best = Terms(lost, vocabulary, guess) if lost <= best.lost else best
        answers, losses = self._lexicon.answers_only(position), self.objective.losses
        if 0 < len(answers.words) < len(position.words) and losses(best.lost)[0]:
            alone = self.terms(answers)  # The cover may have led a narrow search astray.
            return alone if alone and losses(alone.lost)[0] < losses(best.lost)[0] else best
        return best

    def is_hopeless(self, position: Position) -> bool:
        """For a position with no terms: whether it is certain that there are none."""
        effort, answers = self.effort, self._lexicon.answers_only(position)
        if position.turns <= 2 or effort.for_finishing(position, True)[-1] == EXHAUSTIVE:
            return True
        is_searched = len(answers.words) > 0 and effort.for_total(answers) == EXHAUSTIVE
        widest = answers._replace(vocabulary=self.engine.moves.widest)
        return is_searched and self.engine.best_guess(widest, EXHAUSTIVE) is None

    def first_to_keep(self, position: Position, terms: Terms, guesses: Array) -> int | None:
        """The first of the guesses that gives up no more than the terms do."""
        position = self.objective.at_stake(position)._replace(vocabulary=terms.vocabulary)
        if position.turns < 1:
            return int(guesses[0]) if len(guesses) else None
        if terms.lost:
            width = self.effort.for_losses(position)
            return self._first_within(position, guesses, terms.lost, width)
        is_thorough = not terms.vocabulary  # Otherwise no proof is at stake.
        width = self.effort.for_finishing(position, is_thorough)[-1]
        return self._finishing_guess(position, width, guesses)

    def losing_no_more(self, position: Position, terms: Terms, guesses: Array) -> Array:
        """For terms that lose some words: all the guesses that keep them."""
        position = self.objective.at_stake(position)._replace(vocabulary=terms.vocabulary)
        prices, width = self.objective.lost_prices, self.effort.for_losses(position)
        lost = self.engine.missed_after(position, prices, guesses, terms.lost + 1, width)
        kept: Array = guesses[lost <= terms.lost]
        return kept

    def floor(self, position: Position, terms: Terms) -> Floor:
        lost, losing = terms.lost, self.objective.of_losing(terms.lost)
        if terms.vocabulary:
            return Floor(losing + STRAY)
        if position.words[0] >= self._lexicon.answer_count:
            return Floor(losing, is_exact=not lost)
        answers = self._lexicon.answers_only(position)
        if (key := (answers.key, self.objective.losses(lost)[0] > 0)) not in self._floors:
            self._floors[key] = self._answers_floor(answers, lost)
        floor = self._floors[key]
        return floor._replace(cost=floor.cost + losing, is_exact=False) if lost else floor

    def _answers_floor(self, answers: Position, lost: int) -> Floor:
        to_aim, width = self.objective.turns_to_aim(answers), self.effort.for_total(answers)
        late, fewest_late = 0, None
        if to_aim >= 0:
            due, prices = answers._replace(turns=to_aim), self.objective.late_prices
            late, fewest_late = self.engine.fewest_missed(
                due, prices, ANY_PRICE, self._late_width(due)
            )
        relaxed = self.relaxed(answers, lost, late)
        total, guess = self.engine.best_guess(relaxed, width) or (0, None)
        # The total's own plan will do only if it was searched within the turns that count: those to
        # the aim, or else to the limit. Once none is left, every plan is as late as any other.
        deadline = to_aim if to_aim > 0 else answers.turns
        is_met = guess is not None and (deadline < 1 or relaxed.turns == deadline)
        if to_aim > 0 and guess is not None and not is_met:
            guess = fewest_late
        is_exact = width == EXHAUSTIVE and (not late or self._late_width(due) == EXHAUSTIVE)
        plan_turns = relaxed.turns if is_met else None
        return Floor(late * LATE + total * GUESS, late, total, guess, is_exact, plan_turns)

    def relaxed(self, position: Position, lost: int, late: int) -> Position:
        """The answers alone, with the turns that they may take once so much is lost and late."""
        answers = self._lexicon.answers_only(position)
        to_aim = self.objective.turns_to_aim(position)
        if position.turns < 1 or self.objective.losses(lost)[0]:
            return answers._replace(turns=max(position.turns + TURNS_PAST_THE_LIMIT, 0))
        if to_aim > 0 and not late and self._lexicon.weights[answers.words[-1]]:
            return answers._replace(turns=to_aim)
        return answers

    def totals_after(self, relaxed: Position, guesses: Array, beta: int) -> Array:
        """The least total with each guess, or `beta` where it is that or more."""
        return self.engine.totals_after(relaxed, guesses, beta, self.effort.for_total(relaxed))

    def late_after(self, position: Position, guesses: Array, beta: int) -> Array:
        """The least late weight with each guess, or `beta` where it is that or more."""
        to_aim = self.objective.turns_to_aim(position)
        due = self._lexicon.answers_only(position)._replace(turns=to_aim)
        prices = self.objective.late_prices
        return self.engine.missed_after(due, prices, guesses, beta, self._late_width(due))

    def _late_width(self, due: Position) -> int:
        is_full = self.effort.for_total(due) == EXHAUSTIVE
        return EXHAUSTIVE if is_full else self.effort.width
