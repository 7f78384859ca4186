"""Writing out a whole plan, from the search's guesses or from a one-step strategy's."""

from collections.abc import Callable
from functools import cached_property
from itertools import islice

from treegen.search.effort.stages import TURNS_PAST_THE_LIMIT
from treegen.search.kernels.state import UNSOLVABLE, UNWELCOME
from treegen.search.lexicon import Position
from treegen.search.moves.order import Chooser, chooser
from treegen.search.objective.bounds import Floor, Terms
from treegen.search.objective.cost import FORCED, LOST, STRAY, Cost, Plan, count_of
from treegen.search.solving.picker import Picker
from treegen.search.solving.search import Search

#: Comparing guesses that tie on the answers gains little, so it gets this share of the width.
_WIDTH_PER_TIE = 16


class Planner(Search):
    """A search that can also give the plan behind its result."""

    def plan(self, position: Position) -> Plan | None:
        """A complete plan, or None if none was found within the limit."""
        is_searched = self.effort.strategy == "optimal"
        return self._searched(position) if is_searched else self._followed(position)

    @cached_property
    def _plans(self) -> dict[object, Plan | None]:
        return {}

    @cached_property
    def _choose(self) -> Chooser:
        return chooser(self.engine, self.effort.strategy)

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
        floor = self.bounds.floor(position, terms)
        if plan := self._kernel_plan(position, terms, floor):
            return plan
        plan = self._with(position, guess, self._searched)
        is_rough = floor.guess is None or self.objective.trades or self.effort.is_draft
        return plan if is_rough or not plan else self._break_tie(position, terms, cost, plan)

    def _kernel_plan(self, position: Position, terms: Terms, floor: Floor) -> Plan | None:
        """For words that are all answers, or all cover, the plan with the least total."""
        turns = None if self._lexicon.has_cover_in(position) else floor.plan_turns
        if position.words[0] >= self._lexicon.answer_count and position.turns < 1:
            turns = position.turns + TURNS_PAST_THE_LIMIT
        elif position.words[0] >= self._lexicon.answer_count and terms.is_clean:
            turns = position.turns
        return self._read_out(position, turns) if turns and turns > 0 else None

    def _read_out(self, position: Position, turns: int, most: int = UNSOLVABLE) -> Plan | None:
        """The kernel's plan for so many turns, unless its total is more than `most`."""
        if len(position.words) == 1:
            return self.objective.join(position, int(position.words[0]), {})
        asked = position._replace(turns=turns)
        best = self.engine.best_guess(asked, self.effort.for_total(asked))
        if best is None or best[0] > most:
            return None
        plan = self._with(position, best[1], lambda child: self._read_out(child, turns - 1))
        # In a small bucket it costs little to ask whether a turn less would do as well. Cover words
        # only seem to tie, since the first are the likelier.
        are_answers = position.words[0] < self._lexicon.answer_count
        if plan and plan.longest > 2 and are_answers and self.effort.is_easy(asked):
            shorter = self._read_out(position, plan.longest - 1, best[0])
            if shorter and shorter.cost <= plan.cost and shorter.unwelcome <= plan.unwelcome:
                return shorter
        return plan

    def _with(
        self, position: Position, guess: int, then: Callable[[Position], Plan | None]
    ) -> Plan | None:
        children = {}
        for pattern, child in self._lexicon.play(position, guess).items():
            if (plan := then(child)) is None:
                return None
            children[pattern] = plan
        extra = self.objective.of_choosing(position, guess)
        return self.objective.join(position, guess, children, extra)

    def _break_tie(self, position: Position, terms: Terms, cost: Cost, plan: Plan) -> Plan:
        """Among guesses of equal cost, take the best for the cover, the shortest, the familiar."""
        weight = self._lexicon.weight(position.words)
        if plan.can_win and weight == self._lexicon.weights[plan.guess] > 0:
            return plan  # Only a win at once costs so little.
        if plan.guess == position.words[0] and self._goes_one_by_one(position):
            return plan  # Every other order of the words is no better, and there are very many.
        others = Picker(self.bounds, position, terms, cost).ties(plan)
        ties = (guess for guess in others if self.after(position, terms, guess, cost + 1) <= cost)
        plans = filter(None, (self._with(position, guess, self._searched) for guess in ties))
        if not self._lexicon.has_cover_in(position):
            return next(plans, plan)
        compared = [plan, *islice(plans, self.effort.width // _WIDTH_PER_TIE)]
        return min(compared, key=self._tie_order)

    def _goes_one_by_one(self, position: Position) -> bool:
        """Whether the words are a family of which no legal guess tests more than one."""
        if not self._lexicon.families_in(position, len(position.words) - 1):
            return False
        buckets = self.engine.savings(position.words)[0]
        return bool(buckets[self.engine.moves.legal(position)].max() <= 2)

    def _tie_order(self, plan: Plan) -> tuple[object, ...]:
        tier = self._lexicon.tiers[plan.guess]
        return tier == UNWELCOME, plan.cost, plan.longest, tier, not plan.can_win

    def _followed(self, position: Position) -> Plan | None:
        """The strategy's plan. If the effort `mends`, the search takes over where it fails."""
        if position.turns < min(len(position.words), 2) and not self.objective.allows_losses:
            return None
        guess = self._choose(position) if len(position.words) > 1 else int(position.words[0])
        plan = self._with(position, guess, self._followed)
        if not self.effort.mends or (plan and not self._gives_up_too_much(position, plan)):
            return plan
        mended = self._searched(position)
        if mended and (not plan or mended.cost < plan.cost):
            return mended._replace(proven=False)
        return plan

    def _gives_up_too_much(self, position: Position, plan: Plan) -> bool:
        """Whether the position's terms lose less, or keep to a narrower vocabulary."""
        if plan.cost < STRAY or (terms := self.bounds.terms(position)) is None:
            return False
        vocabulary = int(count_of(STRAY, plan.cost) > 0)
        vocabulary = self.engine.moves.widest if count_of(FORCED, plan.cost) else vocabulary
        lost = self.objective.of_losing(terms.lost) // LOST
        return (lost, terms.vocabulary) < (plan.cost // LOST, vocabulary)
