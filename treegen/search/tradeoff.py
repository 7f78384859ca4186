"""Trading lost cover words against the answers' total, where not every word can be saved.

Saving one more obscure word, which the game will almost never hide, can cost every real game
dearly. So once `--prefer` has said which words matter, each lost word gets a price instead. No
answer is given up.
"""

import numpy as np

from treegen.search.engine import Engine
from treegen.search.kernels.floor import floor_after
from treegen.search.kernels.state import EXHAUSTIVE, UNSOLVABLE, Array
from treegen.search.lexicon import Position
from treegen.search.losses import FewestLosses
from treegen.search.plan import Plan, Solver, join

#: About how many words each further turn can tell apart, for guessing at a bucket's losses.
_GROWTH = 2.5


class Tradeoff:
    """Plans positions that hold both kinds of word, and leaves the rest to `losses`.

    A solver given as `first` gets the chance to save every word, whatever that costs.
    """

    def __init__(
        self, engine: Engine, first: Solver | None, losses: FewestLosses, width: int
    ) -> None:
        self._first = first
        self._engine = engine
        self._lexicon = lexicon = engine.lexicon
        self._losses = losses
        self._width = width
        self._one_guess = lexicon.weights.sum() / lexicon.answer_count
        self._price = engine.tuning.price_of_a_loss * self._one_guess
        self._choices: dict[object, tuple[float, int]] = {}
        self._relaxed_results: dict[object, tuple[int, int] | None] = {}

    def is_exhaustive(self, position: Position) -> bool:
        return False

    def solve(self, position: Position) -> Plan:
        return (self._first and self._first.solve(position)) or self._plan(position)

    def _plan(self, position: Position) -> Plan:
        answers = len(self._lexicon.answers(position))
        if answers in (0, len(position.words)) or self._relaxed(position) is None:
            return self._losses.solve(position)
        guess = self._choose(position)[1]
        buckets = self._lexicon.play(position, guess)
        children = {pattern: self._plan(child) for pattern, child in buckets.items()}
        return join(self._lexicon, position, guess, children)

    def _relaxed(self, position: Position) -> tuple[int, int] | None:
        """The answers' own best total and guess."""
        answers = self._lexicon.answers_only(position)
        if (key := answers.key) not in self._relaxed_results:
            self._relaxed_results[key] = self._engine.best_guess(answers, EXHAUSTIVE)
        return self._relaxed_results[key]

    def _floor(self, position: Position) -> int:
        if position.words[0] >= self._lexicon.answer_count:
            return 0
        return (self._relaxed(position) or [UNSOLVABLE])[0]

    def _cost(self, position: Position) -> float:
        """The answers' total, plus the price of the words lost."""
        if position.words[0] >= self._lexicon.answer_count:
            return float(self._price * self._losses.losses(position))
        return self._choose(position)[0]

    def _choose(self, position: Position) -> tuple[float, int]:
        if (key := position.key) not in self._choices:
            self._choices[key] = self._search(position)
        return self._choices[key]

    def _search(self, position: Position) -> tuple[float, int]:
        relaxed = self._relaxed(position)
        assert relaxed, "only guesses that save every answer are followed"
        floor, best = relaxed
        if position.words[-1] < self._lexicon.answer_count:
            return relaxed
        least = self._after(position, best, np.inf)
        if least > floor and position.turns > 1:
            for guess in self._rivals(position, floor, least):
                if guess != best and (cost := self._after(position, guess, least)) < least:
                    least, best = cost, guess
        return least, best

    def _after(self, position: Position, guess: int, beta: float) -> float:
        """The cost with a guess, or `beta` or more."""
        buckets = self._lexicon.play(position, guess).values()
        floors = [(child, self._floor(child)) for child in buckets]
        cost: float = self._lexicon.weight(position.words) + sum(floor for _, floor in floors)
        for child, floor in sorted(floors, key=lambda bucket: -len(bucket[0].words)):
            if cost >= beta:
                break
            cost += self._cost(child) - floor
        return cost

    def _rivals(self, position: Position, floor: int, least: float) -> list[int]:
        """The guesses with the best sum of the answers' exact total and a guess at the losses."""
        engine, answers = self._engine, self._lexicon.answers_only(position)
        weight = self._lexicon.weight(answers.words)
        saved = engine.savings(answers.words)
        saved[answers.words] += self._lexicon.weights[answers.words]
        feared = self._feared_losses(position) * self._price
        guesses = np.flatnonzero(self._lexicon.allowed_mask(position))
        promise = (floor_after(weight, saved) + feared)[guesses]
        count = self._width * engine.tuning.tradeoff_contenders_per_width
        guesses = guesses[np.argsort(promise, kind="stable")[:count]]
        beta = int(min(least, floor + weight / 8 + 2 * self._one_guess)) + 1
        totals = engine.totals_after(answers, guesses, beta, EXHAUSTIVE)
        guesses, totals = guesses[totals < beta], totals[totals < beta]
        best = np.argsort(totals + feared[guesses], kind="stable")[: self._width]
        return [int(guess) for guess in guesses[best]]

    def _feared_losses(self, position: Position) -> Array:
        """For each guess, about how many words its buckets hold beyond what the turns can solve."""
        sizes = np.arange(len(position.words) + 1)
        room = _GROWTH ** (position.turns - 2)
        beyond = (sizes - room * np.log1p((sizes - 1).clip(0) / room) - 1).clip(0)
        tenths = (10 * (beyond if position.turns > 2 else (sizes - 1).clip(0))).astype(np.int64)
        return self._engine.spread(position.words, tenths, self._lexicon.view.weights)[0] / 10
