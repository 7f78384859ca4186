"""Following the opening words, and abandoning them only where they would lose."""

from typing import NamedTuple

from treegen.search.lexicon import Position
from treegen.search.objective.cost import EXCEPTION, LOST, Plan
from treegen.search.solving.planner import Planner
from treegen.tree.options import Options


class Stuck(NamedTuple):
    """The buckets that could not be finished, and whether everything was tried on them."""

    buckets: list[Position]
    exhaustive: bool


class PrefixPlanner:
    """Plans a position after the first word, which is never replaced."""

    def __init__(self, search: Planner, options: Options) -> None:
        self._search = search
        self._lexicon, self._moves = search.engine.lexicon, search.engine.moves
        self._options = options

    def plan(self, position: Position) -> Plan | Stuck:
        due = self._moves.word_due(position, self._options)
        if due is None:
            return self._search.plan(position) or Stuck([position], self._is_hopeless(position))
        # Later positions get the first chance of an exception, so it comes as late as possible.
        kept = self._keep(position, due)
        if not self._options.repair:
            return kept
        if isinstance(kept, Stuck):
            if (free := self._search.plan(position)) and free.guess != due:
                return _exception(position, free, kept.buckets[0], kept.exhaustive)
            return Stuck(kept.buckets, kept.exhaustive and self._is_hopeless(position))
        return self._lose_fewer(position, due, kept) if kept.cost >= LOST else kept

    def _is_hopeless(self, position: Position) -> bool:
        bounds, is_searched = self._search.bounds, self._search.effort.strategy == "optimal"
        return is_searched and bounds.terms(position) is None and bounds.is_hopeless(position)

    def _keep(self, position: Position, due: int) -> Plan | Stuck:
        buckets = self._lexicon.play(position, due)
        outcomes = {pattern: self.plan(child) for pattern, child in sorted(buckets.items())}
        plans = {pattern: plan for pattern, plan in outcomes.items() if isinstance(plan, Plan)}
        if len(plans) < len(outcomes):
            return merge([stuck for stuck in outcomes.values() if isinstance(stuck, Stuck)])
        proven = all(plan.proven for plan in plans.values())
        return self._search.objective.join(position, due, plans)._replace(proven=proven)

    def _lose_fewer(self, position: Position, due: int, kept: Plan) -> Plan:
        free, losses = self._search.plan(position), self._search.objective.losses
        assert free, "there is always a plan where losses are allowed"
        if free.guess != due and losses(free.cost // LOST) < losses(kept.cost // LOST):
            return _exception(position, free, self._losing_bucket(position, kept), kept.proven)
        return kept._replace(proven=kept.proven and free.proven)

    def _losing_bucket(self, position: Position, plan: Plan) -> Position:
        """Where the prefix ends on the way to the plan's worst losses."""
        while plan.children and plan.guess == self._moves.word_due(position, self._options):
            pattern, worst = max(plan.children.items(), key=lambda item: item[1].cost // LOST)
            position, plan = self._lexicon.play(position, plan.guess)[pattern], worst
        return position


def _exception(position: Position, free: Plan, bucket: Position, is_needed: bool) -> Plan:
    cost = free.cost + len(position.words) * position.turns * EXCEPTION
    return free._replace(cost=cost, proven=free.proven and is_needed, forced_by=bucket)


def merge(failures: list[Stuck]) -> Stuck:
    """One bucket that certainly cannot be finished is enough to make the whole certain."""
    certain = [stuck for stuck in failures if stuck.exhaustive]
    return Stuck(
        [bucket for stuck in certain or failures for bucket in stuck.buckets], bool(certain)
    )
