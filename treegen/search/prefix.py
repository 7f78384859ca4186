"""Following the opening words, and abandoning them only where they would lose."""

from typing import NamedTuple

from treegen.search.lexicon import Lexicon, Position
from treegen.search.plan import Plan, Solver, join
from treegen.tree.options import Options


class Stuck(NamedTuple):
    """The buckets that could not be finished, and whether everything was tried on them."""

    buckets: list[Position]
    exhaustive: bool


class PrefixPlanner:
    """Plans a position after the first word, which is never replaced."""

    def __init__(
        self, lexicon: Lexicon, options: Options, solver: Solver, for_exceptions: Solver
    ) -> None:
        self._lexicon = lexicon
        self._options = options
        self._solver = solver
        self._for_exceptions = for_exceptions
        self._prefix = [lexicon.numbers[word] for word in options.prefix]

    def plan(self, position: Position) -> Plan | Stuck:
        due = self._word_due(position)
        if due is None:
            solver = self._solver
            return solver.solve(position) or Stuck([position], solver.is_exhaustive(position))
        # Later positions get the first chance of an exception, so it comes as late as possible.
        kept = self._keep(position, due)
        if self._options.repair and (isinstance(kept, Stuck) or any(kept.cost.losses)):
            return self._make_exception(position, due, kept)
        return kept

    def _word_due(self, position: Position) -> int | None:
        """The prefix's word for this position, or None where the prefix has ended."""
        depth, leave_at = len(position.played), self._options.leave_at
        if depth >= len(self._prefix):
            return None
        if leave_at and len(self._lexicon.answers(position)) <= leave_at:
            return None
        due = self._prefix[depth]
        return due if not self._lexicon.mode or self._lexicon.legal_mask(position)[due] else None

    def _keep(self, position: Position, due: int) -> Plan | Stuck:
        buckets = self._lexicon.play(position, due)
        outcomes = {pattern: self.plan(child) for pattern, child in sorted(buckets.items())}
        plans = {pattern: plan for pattern, plan in outcomes.items() if isinstance(plan, Plan)}
        if len(plans) < len(outcomes):
            return merge([stuck for stuck in outcomes.values() if isinstance(stuck, Stuck)])
        proven = all(plan.proven for plan in plans.values())
        return join(self._lexicon, position, due, plans, proven)

    def _make_exception(self, position: Position, due: int, kept: Plan | Stuck) -> Plan | Stuck:
        free = self._for_exceptions.solve(position)
        if free is None or free.guess == due:
            if isinstance(kept, Plan):
                return kept
            return Stuck(
                kept.buckets, kept.exhaustive and self._for_exceptions.is_exhaustive(position)
            )
        if isinstance(kept, Stuck):
            return free._replace(forced_by=kept.buckets[0], proven=free.proven and kept.exhaustive)
        if free.cost.losses < kept.cost.losses:
            return free._replace(forced_by=self._losing_bucket(kept), proven=False)
        return kept

    def _losing_bucket(self, plan: Plan) -> Position:
        """Where the prefix ends on the way to the plan's worst losses."""
        while plan.children and plan.guess == self._word_due(plan.position):
            plan = max(plan.children.values(), key=lambda child: child.cost.losses)
        return plan.position


def merge(failures: list[Stuck]) -> Stuck:
    """One bucket that certainly cannot be finished is enough to make the whole certain."""
    certain = [stuck for stuck in failures if stuck.exhaustive]
    return Stuck(
        [bucket for stuck in certain or failures for bucket in stuck.buckets], bool(certain)
    )
