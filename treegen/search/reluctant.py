"""Going outside the preferred words, or to an avoided one, only to stay within the limit."""

from collections.abc import Callable, Iterable

import numpy as np

from treegen.search.engine import Engine
from treegen.search.lexicon import Position
from treegen.search.plan import Plan, Solver, join

#: The guesses worth trying from a position's vocabulary, if later ones may come from the one given.
Proposer = Callable[[Position, int], Iterable[int]]


class Reluctant:
    """Uses `solver` in the narrowest vocabulary; where that loses, widens it as late as it can."""

    def __init__(self, engine: Engine, solver: Solver, propose: Proposer) -> None:
        self._lexicon = engine.lexicon
        self._solver = solver
        self._propose = propose
        self._widest = len(engine.lexicon.vocabularies) - 1
        self._plans: dict[object, Plan | None] = {}

    def is_exhaustive(self, position: Position) -> bool:
        return self._solver.is_exhaustive(position._replace(vocabulary=self._widest))

    def solve(self, position: Position) -> Plan | None:
        if (key := position.key) not in self._plans:
            self._plans[key] = self._search(position)
        plan = self._plans[key]
        return plan and plan._replace(position=position)

    def _search(self, position: Position) -> Plan | None:
        best = self._solver.solve(position)
        for later in range(1, self._widest + 1):
            for now in range(later + 1):
                if best and (position.turns < 2 or not any(best.cost.losses)):
                    return best
                guesses = self._propose(position._replace(vocabulary=now), later)
                plans = [best, *(self._plan_with(position, guess) for guess in guesses)]
                best = min(filter(None, plans), key=lambda plan: plan.cost, default=None)
            # The proposals are few, so only the solver can tell that this vocabulary has no plan.
            if best is None and (plan := self._solver.solve(position._replace(vocabulary=later))):
                best = self._plan_with(position, plan.guess) or plan._replace(proven=False)
        return best

    def _plan_with(self, position: Position, guess: int) -> Plan | None:
        children = {}
        for pattern, child in self._lexicon.play(position, guess).items():
            if (plan := self.solve(child)) is None:
                return None
            children[pattern] = plan
        return join(self._lexicon, position, guess, children)


def finishing_proposer(engine: Engine, width: int) -> Proposer:
    """Proposes the few guesses that make the most buckets and let every word be finished."""

    def propose(position: Position, later: int) -> Iterable[int]:
        wider = position._replace(vocabulary=later)
        if engine.finishing_guess(wider, width) is None:
            return
        waiting = engine.useful_guesses(position)[0]
        for _ in range(min(width, engine.tuning.reluctant_width)):
            if (guess := engine.finishing_guess(wider, width, waiting)) is None:
                return
            yield guess
            waiting = waiting[np.argmax(waiting == guess) + 1 :]

    return propose
