"""The search for a position's cheapest plan. docs/internals.md works through an example."""

from collections.abc import Callable
from itertools import islice

from treegen.search.effort.stages import TURNS_PAST_THE_LIMIT, Effort
from treegen.search.engine import Engine
from treegen.search.kernels.state import EXHAUSTIVE, UNWELCOME
from treegen.search.lexicon import Position
from treegen.search.moves.order import chooser
from treegen.search.objective.bounds import Bounds, Floor, Terms
from treegen.search.objective.cost import (
    FORCED,
    LOST,
    NEVER,
    STRAY,
    Cost,
    Objective,
    Plan,
    count_of,
)
from treegen.search.solving.picker import Picker

#: A cost and the guess that reaches it. With no guess, the cost is only a lower bound.
Result = tuple[Cost, int | None]

#: Comparing guesses that tie on the answers gains little, so it gets this share of the width.
_WIDTH_PER_TIE = 16


class Search:
    """Remembers what it has seen, so give each branch of a tree its own for repeatable results."""

    def __init__(self, engine: Engine, objective: Objective, effort: Effort) -> None:
        self.engine, self._lexicon = engine, engine.lexicon
        self.objective = objective
        self.effort = effort
        self.bounds = Bounds(engine, objective, effort)
        self._picker = Picker(engine, objective, effort, self.bounds)
        self._choose = None if effort.strategy == "optimal" else chooser(engine, effort.strategy)
        self._results: dict[object, Result] = {}
        self._plans: dict[object, Plan | None] = {}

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
        floor = self.bounds.floor(position, terms.lost, terms.vocabulary)
        if floor.cost >= beta:
            return floor.cost, None
        # 3. Often a kernel's own plan costs just that: always, for answers that can simply be won.
        if floor.plan_turns and not self._lexicon.has_cover_in(position):
            return floor.cost, floor.favourite
        if position.words[0] >= self._lexicon.answer_count and not terms.vocabulary:
            return floor.cost, terms.guess
        # 4. Otherwise try the guesses that keep the terms, until none is left that could do better.
        least, best = beta, None
        for guess in self._picker.guesses(position, terms, floor, lambda: least):  # noqa: B023
            if (cost := self._after(position, terms, guess, least)) < least:
                least, best = cost, guess
        # 5. A narrow search may have met none, but the terms came with one.
        if best is None and (cost := self._after(position, terms, terms.guess, least)) < least:
            least, best = cost, terms.guess
        return least, best

    def _after(self, position: Position, terms: Terms, guess: int, beta: Cost) -> Cost:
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
            floor = self.bounds.floor(child, own.lost, own.vocabulary).cost if own else NEVER
            floors.append((child, floor))
            if (cost := cost + floor) >= beta:
                return cost
        for child, floor in floors:
            if (cost := cost - floor + self.best(child, beta - cost + floor)[0]) >= beta:
                break
        return cost

    def plan(self, position: Position) -> Plan | None:
        """A complete plan, or None if none was found within the limit."""
        return self._searched(position) if self._choose is None else self._followed(position)

    def is_proven(self, position: Position) -> bool:
        """Whether the result of `best` is certain, be it a guess or that there is none."""
        if (terms := self.bounds.terms(position)) is None:
            return self.bounds.is_hopeless(position)
        floor, loses = self.bounds.floor(position, terms.lost, terms.vocabulary), bool(terms.lost)
        if self.effort.is_draft and (not floor.plan_turns or self._lexicon.has_cover_in(position)):
            return False  # Its ties are still to be broken.
        if floor.is_exact and floor.cost == self.best(position)[0]:
            return True
        is_blind = terms.vocabulary or self.objective.trades
        return not is_blind and self.effort.for_mixed(position, loses) == EXHAUSTIVE

    def _searched(self, position: Position) -> Plan | None:
        if len(position.words) == 1 and (position.turns > 0 or self.objective.allows_losses):
            return self.objective.join(position, int(position.words[0]), {})._replace(proven=True)
        if (key := position.key) not in self._plans:
            plan = self._write_out(position)
            self._plans[key] = plan and plan._replace(proven=self.is_proven(position))
        return self._plans[key]

    def _write_out(self, position: Position) -> Plan | None:
        (cost, guess), terms = self.best(position), self.bounds.terms(position)
        if guess is None or terms is None:
            return None
        floor = self.bounds.floor(position, terms.lost, terms.vocabulary)
        if plan := self._kernel_plan(position, terms, floor):
            return plan
        plan = self._with(position, guess, self._searched)
        is_open = (
            terms.vocabulary == 0 and floor.favourite is not None and not self.objective.trades
        )
        if plan and is_open and not self.effort.is_draft:
            return self._break_tie(position, terms, cost, plan)
        return plan

    def _kernel_plan(self, position: Position, terms: Terms, floor: Floor) -> Plan | None:
        """For words that are all answers, or all cover, the plan with the least total."""
        turns = None if self._lexicon.has_cover_in(position) else floor.plan_turns
        if position.words[0] >= self._lexicon.answer_count and position.turns < 1:
            turns = position.turns + TURNS_PAST_THE_LIMIT
        elif position.words[0] >= self._lexicon.answer_count and terms.is_clean:
            turns = position.turns
        return self._read_out(position, turns) if turns and turns > 0 else None

    def _read_out(self, position: Position, turns: int) -> Plan | None:
        if len(position.words) == 1:
            return self.objective.join(position, int(position.words[0]), {})
        asked = position._replace(turns=turns)
        if (best := self.engine.best_guess(asked, self.effort.for_total(asked))) is None:
            return None
        return self._with(position, best[1], lambda child: self._read_out(child, turns - 1), 0)

    def _with(
        self,
        position: Position,
        guess: int,
        then: Callable[[Position], Plan | None],
        extra: Cost | None = None,
    ) -> Plan | None:
        children = {}
        for pattern, child in self._lexicon.play(position, guess).items():
            if (plan := then(child)) is None:
                return None
            children[pattern] = plan
        extra = self.objective.of_choosing(position, guess) if extra is None else extra
        return self.objective.join(position, guess, children, extra)

    def _break_tie(self, position: Position, terms: Terms, cost: Cost, plan: Plan) -> Plan:
        """Among guesses of equal cost, take the best for the cover, and then the familiar."""
        if (
            plan.can_win
            and self._lexicon.weight(position.words) == self._lexicon.weights[plan.guess] > 0
        ):
            return plan  # Only a win at once costs so little.
        rivals = self._picker.rivals(position, terms, cost, plan)
        ties = (g for g in rivals if self._after(position, terms, g, cost + 1) <= cost)
        if not self._lexicon.has_cover_in(position):
            return next(filter(None, (self._with(position, g, self._searched) for g in ties)), plan)
        plans = (self._with(position, guess, self._searched) for guess in ties)
        return min(
            [plan, *filter(None, islice(plans, self.effort.width // _WIDTH_PER_TIE))],
            key=self._merit,
        )

    def _merit(self, plan: Plan) -> tuple[object, ...]:
        tier = self._lexicon.tiers[plan.guess]
        return tier == UNWELCOME, plan.cost, tier, not plan.can_win

    def _followed(self, position: Position) -> Plan | None:
        """The strategy's plan; mended at the last position from which the search does better."""
        assert self._choose
        if position.turns < min(len(position.words), 2) and not self.objective.allows_losses:
            return None
        guess = self._choose(position) if len(position.words) > 1 else int(position.words[0])
        plan = self._with(position, guess, self._followed, 0)
        if not self.effort.mends or (plan and plan.cost < STRAY):
            return plan
        terms = self.bounds.terms(position)
        if terms is None or (plan and not self._improves(terms, plan.cost)):
            return plan
        mended = self._searched(position)
        return (
            mended._replace(proven=False)
            if mended and (not plan or mended.cost < plan.cost)
            else plan
        )

    def _improves(self, terms: Terms, cost: Cost) -> bool:
        widest = self.engine.moves.widest
        vocabulary = widest if count_of(FORCED, cost) else int(count_of(STRAY, cost) > 0)
        return (self.objective.of_losing(terms.lost) // LOST, terms.vocabulary) < (
            cost // LOST,
            vocabulary,
        )
