"""The search with a cover: every word within the limit, and the least total over the answers.

A position's optimal total with the cover words left out is a lower bound on its total with them.
Guesses are tried in order of that bound, skipping those that leave a bucket unfinishable, until
the bound reaches the best total found.
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from treegen.search.engine import Engine
from treegen.search.kernels.floor import floor_after
from treegen.search.kernels.state import EXHAUSTIVE, UNSOLVABLE, UNWELCOME, Array
from treegen.search.lexicon import Position
from treegen.search.optimal import Optimal
from treegen.search.plan import Plan, join

#: A total and the guess that reaches it. With no guess, the total is only a lower bound.
Result = tuple[int, int | None]


class Cover:
    """Remembers what it has seen, so give each branch of a tree its own for repeatable results."""

    def __init__(self, engine: Engine, width: int, draft: bool = False) -> None:
        """A `draft` takes the first plan that finishes every word."""
        self._engine = engine
        self._lexicon = engine.lexicon
        self._tuning = engine.tuning
        self._width = width
        is_full = width >= self._tuning.cover_width
        self._finishing_width = max(width, self._tuning.cover_finishing_width if is_full else 0)
        self._draft = draft
        self._relaxed_results: dict[object, Result] = {}
        self._results: dict[object, Result] = {}
        self._plans: dict[object, Plan] = {}

    def is_exhaustive(self, position: Position) -> bool:
        if self._width == EXHAUSTIVE or position.turns <= 2:
            return True
        return self._bound_width(position) == EXHAUSTIVE and self._relaxed(position)[1] is None

    def solve(self, position: Position) -> Plan | None:
        total, guess = self._best(position, UNSOLVABLE)
        if guess is None:
            return None
        at_bound = self._bound_width(position) == EXHAUSTIVE and total == self._relaxed(position)[0]
        proven = not self._draft and (at_bound or self.is_exhaustive(position))
        return self._plan(position)._replace(proven=proven)

    def _bound_width(self, position: Position) -> int:
        few = len(self._lexicon.answers(position)) <= self._tuning.cover_exact_answers
        return EXHAUSTIVE if few else self._width

    def _relaxed(self, position: Position) -> Result:
        """The best that the answers could do if there were no cover."""
        answers = self._lexicon.answers_only(position)
        if not len(answers.words):
            return 0, int(position.words[0])
        if (key := answers.key) not in self._relaxed_results:
            best = self._engine.best_guess(answers, self._bound_width(position))
            self._relaxed_results[key] = best or (UNSOLVABLE, None)
        return self._relaxed_results[key]

    def _best(self, position: Position, beta: int) -> Result:
        """The least total found, with its guess if that is under `beta` or was already known."""
        result = self._results.get(position.key, (0, None))
        if result[1] is None and result[0] < beta:
            result = self._results[position.key] = self._search(position, beta)
        return result

    def _search(self, position: Position, beta: int) -> Result:
        floor, favourite = self._relaxed(position)
        answers = len(self._lexicon.answers(position))
        if favourite is None or floor >= beta:
            return floor, None
        if answers == len(position.words):
            return floor, favourite
        fallback = self._finishing_guess(position)
        if fallback is None:
            return UNSOLVABLE, None
        if not answers:
            return 0, fallback
        best: Result = (beta, None)
        if self._finishes(position, favourite):
            best = self._better(position, favourite, best)
        if not self._draft:
            best = self._search_widening(position, floor, best)
        return self._better(position, fallback, best) if best[1] is None else best

    def _better(self, position: Position, guess: int, best: Result) -> Result:
        total = self._after(position, guess, best[0])
        return (total, guess) if total < best[0] else best

    def _search_widening(self, position: Position, floor: int, best: Result) -> Result:
        """Bound the guesses in widening windows, since a tight window is cheap to search."""
        weight = self._lexicon.weight(position.words)
        ceiling = weight * position.turns + 1
        step = max(1, weight // len(self._lexicon.answers(position)))  # About one guess more.
        if best[0] <= floor:
            return best
        waiting, window, tries = self._contenders(position)[0], floor, self._width
        while tries and len(waiting) and window < min(best[0], ceiling):
            window = min(window + step + (window - floor) // 2, best[0])
            bounds = self._bounds(position, waiting, window)
            queue = np.argsort(bounds, kind="stable")
            while tries and len(queue := queue[bounds[queue] < min(window, best[0])]):
                guess = self._finishing_guess(position, waiting[queue])
                if guess is None:
                    break
                best, tries = self._better(position, guess, best), tries - 1
                queue = queue[np.argmax(waiting[queue] == guess) + 1 :]
            waiting = waiting[bounds >= window]
        return best

    def _contenders(self, position: Position) -> tuple[Array, Array]:
        """The guesses worth bounding, and what each saves on all the words.

        In a large bucket, they are those that are good for both kinds of word.
        """
        guesses, saved = self._engine.useful_guesses(position)
        answers = self._lexicon.answers(position)
        if len(answers) <= self._tuning.small_bucket:
            return guesses, saved
        for_answers = self._engine.savings(answers)[guesses]
        for_all = saved - np.isin(guesses, position.words)
        promise = for_answers / max(for_answers.max(), 1) + for_all / for_all.max()
        count = self._width * self._tuning.contenders_per_width
        chosen = np.sort(np.argsort(-promise, kind="stable")[:count])
        return guesses[chosen], saved[chosen]

    def _bounds(self, position: Position, guesses: Array, beta: int) -> Array:
        answers = self._lexicon.answers_only(position)
        return self._engine.totals_after(answers, guesses, beta, self._bound_width(position))

    def _finishing_guess(self, position: Position, offered: Array | None = None) -> int | None:
        return self._engine.finishing_guess(position, self._finishing_width, offered)

    def _finishes(self, position: Position, guess: int) -> bool:
        return self._finishing_guess(position, np.array([guess])) is not None

    def _after(self, position: Position, guess: int, beta: int) -> int:
        """The total with a guess whose buckets can all be finished, or `beta` or more."""
        buckets = [
            (child, self._relaxed(child)[0])
            for child in self._lexicon.play(position, guess).values()
            if child.words[0] < self._lexicon.answer_count
        ]
        total = self._lexicon.weight(position.words) + sum(floor for _, floor in buckets)
        for child, floor in sorted(buckets, key=lambda bucket: -len(bucket[0].words)):
            if total >= beta:
                break
            total += self._best(child, beta - total + floor)[0] - floor
        return total

    def _plan(self, position: Position) -> Plan:
        """The plan for a position that can be finished."""
        if (key := position.key) not in self._plans:
            self._plans[key] = self._plan_unmixed(position) or self._plan_mixed(position)
        return self._plans[key]

    def _plan_unmixed(self, position: Position) -> Plan | None:
        """Words that are all answers, or all cover, need only the plain search."""
        answers = len(self._lexicon.answers(position))
        if 0 < answers < len(position.words):
            return None
        width = min(self._width, self._tuning.cover_only_width)
        if answers or self._width == EXHAUSTIVE:
            width = self._bound_width(position)
        return Optimal(self._engine, width, self._width).solve(position)

    def _plan_mixed(self, position: Position) -> Plan:
        """Among guesses that tie on the answers, take the best for the cover, then the familiar."""
        total, guess = self._best(position, UNSOLVABLE)
        assert guess is not None, "only positions that can be finished are planned"
        best = self._plan_with(position, guess)
        if self._draft:
            return best
        count = int(self._width * self._tuning.ties_per_width)
        for rival in islice(self._ties(position, total, best), count):
            best = min(best, self._plan_with(position, rival), key=self._merit)
        return best

    def _ties(self, position: Position, total: int, incumbent: Plan) -> Iterator[int]:
        """Other guesses that reach `total`, and are more welcome or may suit the cover as well."""
        if 0 < total == self._lexicon.weight(position.words):  # Only a win at once costs so little.
            return
        (guesses, saved), tiers = self._contenders(position), self._lexicon.tiers
        floors = floor_after(len(position.words), saved)
        is_promising = floors <= incumbent.cost.plain_total + incumbent.cost.cover_total
        is_welcome = tiers[guesses] < UNWELCOME
        guesses = guesses[is_welcome & (is_promising | (tiers[incumbent.guess] == UNWELCOME))]
        guesses = guesses[self._bounds(position, guesses, total + 1) <= total]
        for guess in guesses[: self._width].tolist():
            is_rival = guess != incumbent.guess and self._finishes(position, guess)
            if is_rival and self._after(position, guess, total + 1) <= total:
                yield guess

    def _plan_with(self, position: Position, guess: int) -> Plan:
        buckets = self._lexicon.play(position, guess)
        children = {pattern: self._plan(child) for pattern, child in buckets.items()}
        return join(self._lexicon, position, guess, children)

    def _merit(self, plan: Plan) -> tuple[object, ...]:
        """Smaller is better, among plans that tie on the answers."""
        tier = self._lexicon.tiers[plan.guess]
        return tier == UNWELCOME, plan.cost, tier, not plan.can_win
