"""The search for a position's best guess. docs/internals.md works through an example."""

from treegen.search.effort.stages import Effort
from treegen.search.engine import Engine
from treegen.search.kernels.state import EXHAUSTIVE
from treegen.search.lexicon import Position
from treegen.search.objective.bounds import Bounds, Terms
from treegen.search.objective.cost import NEVER, Cost, Objective
from treegen.search.solving.picker import Picker

#: A cost and the guess that reaches it. With no guess, the cost is only a lower bound.
Result = tuple[Cost, int | None]


class Search:
    """Remembers what it has seen, so give each branch of a tree its own for repeatable results."""

    def __init__(self, engine: Engine, objective: Objective, effort: Effort) -> None:
        self.engine, self._lexicon = engine, engine.lexicon
        self.objective = objective
        self.effort = effort
        self.bounds = Bounds(engine, objective, effort)
        self._results: dict[object, Result] = {}

    def best(self, position: Position, beta: Cost = NEVER) -> Result:
        """The least cost found, with its guess if that is under `beta` or was already known."""
        result = self._results.get(key := position.key, (0, None))
        if result[1] is None and result[0] < beta:
            result = self._results[key] = self._search(position, beta)
        return result

    def _search(self, position: Position, beta: Cost) -> Result:
        # 1. Find what must be given up: the fewest words, and then the fewest preferences.
        if (terms := self.bounds.terms(position)) is None:
            return NEVER, None
        # 2. Find the least that the position could cost on those terms.
        floor = self.bounds.floor(position, terms)
        if floor.cost >= beta:
            return floor.cost, None
        # 3. Often a kernel's own plan costs just that: always, for answers that can simply be won.
        if floor.plan_turns and not self._lexicon.has_cover_in(position):
            return floor.cost, floor.guess
        if position.words[0] >= self._lexicon.answer_count and not terms.vocabulary:
            return floor.cost, terms.guess
        # 4. Otherwise try the guesses that keep the terms, until none is left that could do better.
        picker, best = Picker(self.bounds, position, terms, beta), None
        for guess in picker.guesses():
            if (cost := self.after(position, terms, guess, picker.beta)) < picker.beta:
                picker.beta, best = cost, guess
        # 5. A narrow search may have met none, but the terms came with one.
        if best is None and (cost := self.after(position, terms, terms.guess, beta)) < beta:
            return cost, terms.guess
        return picker.beta, best

    def after(self, position: Position, terms: Terms, guess: int, beta: Cost) -> Cost:
        """The cost with a guess that keeps the terms, or `beta` or more.

        It starts from the buckets' floors, and each is raised to its true cost in turn.
        """
        objective, floors = self.objective, []
        cost = objective.of_a_turn(position) + objective.of_choosing(position, guess)
        # A guess that keeps clean terms leaves every bucket clean, and cover words cost nothing.
        is_clean = terms.is_clean and position.turns > 0
        buckets = self._lexicon.play(position, guess).values()
        for child in sorted(buckets, key=lambda child: -len(child.words)):
            if is_clean and not objective.trades and child.words[0] >= self._lexicon.answer_count:
                continue
            own = terms if is_clean else self.bounds.terms(child)
            floor = self.bounds.floor(child, own).cost if own else NEVER
            floors.append((child, floor))
            if (cost := cost + floor) >= beta:
                return cost
        for child, floor in floors:
            if (cost := cost - floor + self.best(child, beta - cost + floor)[0]) >= beta:
                break
        return cost

    def is_proven(self, position: Position) -> bool:
        """Whether the result of `best` is certain, be it a guess or that there is none."""
        if (terms := self.bounds.terms(position)) is None:
            return self.bounds.is_hopeless(position)
        floor, loses = self.bounds.floor(position, terms), bool(terms.lost)
        if self.effort.is_draft and (not floor.plan_turns or self._lexicon.has_cover_in(position)):
            return False  # Its ties are still to be broken.
        if floor.is_exact and floor.cost == self.best(position)[0]:
            return True
        if terms.vocabulary or self.objective.trades:
            return False  # Only a few guesses were tried.
        return self.effort.for_mixed(position, loses) == EXHAUSTIVE
