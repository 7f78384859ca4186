"""The tree under one first word, improved a branch at a time."""

import math
import time
from collections.abc import Callable, Iterator

from treegen.search.engine import Engine
from treegen.search.kernels.state import EXHAUSTIVE
from treegen.search.lexicon import Position
from treegen.search.plan import Plan, join
from treegen.search.prefix import Stuck, merge
from treegen.search.stages import first_stage, stages
from treegen.tree.options import Options

#: Called with the name of the step, the words it has dealt with, and the words it will.
Report = Callable[[str, int, int], None]
#: What came of each branch, by its pattern.
Outcomes = Iterator[tuple[int, Plan | Stuck]]


class FirstWord:
    """Holds the best plan so far for each pattern of the first word."""

    def __init__(
        self,
        engine: Engine,
        root: Position,
        guess: int,
        options: Options,
        hurried: bool,
        report: Report,
    ) -> None:
        self.guess = guess
        #: When the quick first stage had done all that it could.
        self.drafted_at = math.inf
        self._engine = engine
        self._root = root
        self._report = report
        buckets = engine.lexicon.play(root, guess)
        self._branches = dict(sorted(buckets.items(), key=lambda item: len(item[1].words)))
        self._stages = stages(engine, options, list(self._branches.values()), hurried)
        must_finish = options.mode == "normal" and not options.allow_losses
        self._checks_families = must_finish and engine.lexicon.has_cover
        self._plans: dict[int, Plan] = {}
        #: For each branch's latest stage. It orders the work, and changes no result.
        self._seconds_taken: dict[int, float] = {}
        self._stages_run = {
            pattern: first_stage(engine, options, branch, hurried)
            for pattern, branch in self._branches.items()
        }

    def plan(self) -> Plan | None:
        """The best complete plan so far. Another thread may call this at any time."""
        plans = self._plans.copy()
        if len(plans) < len(self._branches):
            return None
        proven = all(plan.proven for plan in plans.values())
        return join(self._engine.lexicon, self._root, self.guess, plans, proven)

    def complete(self, name_all: bool) -> Stuck | None:
        """Give every branch its first plan, or return what even the last stage cannot finish.

        With `name_all`, that is every stuck bucket; otherwise the smallest branch that holds one.
        """
        if self._checks_families and not name_all and (family := self._hopeless_family()):
            return Stuck([family], exhaustive=True)
        failures, patterns = {}, list(self._branches)
        # Small branches fail soonest, but a cover's largest takes as long as all the others.
        run = self._engine.map_last_first if self._engine.lexicon.has_cover else self._engine.map
        outcomes = zip(patterns, run(self._first_plan, patterns), strict=True)
        for pattern, outcome in self._reported("Drafting", patterns, outcomes):
            if isinstance(outcome, Plan):
                self._plans[pattern] = outcome
            elif name_all:
                failures[pattern] = outcome
            else:
                return Stuck([self._branches[pattern]], outcome.exhaustive)
        self._note_drafted()
        return merge([failures[pattern] for pattern in sorted(failures)]) if failures else None

    def _hopeless_family(self) -> Position | None:
        """A cover is searched narrowly, but a family is small enough to search in full."""
        engine = self._engine
        widest = len(engine.lexicon.vocabularies) - 1
        for branch in self._branches.values():
            for family in engine.lexicon.families_in(branch._replace(vocabulary=widest)):
                if engine.finishing_guess(family, EXHAUSTIVE) is None:
                    return family
        return None

    def improve(self) -> None:
        for stage in range(1, len(self._stages)):
            unfinished = [
                pattern
                for pattern, stages_run in self._stages_run.items()
                if stages_run <= stage and not self._plans[pattern].proven
            ]
            if self._engine.lexicon.has_cover:  # No second thread can join in, so slowest first.
                unfinished.sort(key=lambda pattern: -self._seconds_taken[pattern])
            outcomes = self._engine.each_as_done(self._next_plan, unfinished)
            for pattern, outcome in self._reported("Improving", unfinished, outcomes):
                if isinstance(outcome, Stuck):
                    continue
                if outcome.proven or _merit(outcome) <= _merit(self._plans[pattern]):
                    self._plans[pattern] = outcome

    def _next_plan(self, pattern: int) -> Plan | Stuck:
        stage = self._stages[self._stages_run[pattern]]
        self._stages_run[pattern] += 1
        start = time.monotonic()
        outcome = stage().plan(self._branches[pattern])
        self._seconds_taken[pattern] = time.monotonic() - start
        return outcome

    def _first_plan(self, pattern: int) -> Plan | Stuck:
        while True:
            outcome = self._next_plan(pattern)
            is_last = self._stages_run[pattern] == len(self._stages)
            if isinstance(outcome, Plan) or outcome.exhaustive or is_last:
                return outcome
            self._note_drafted()

    def _note_drafted(self) -> None:
        self.drafted_at = min(self.drafted_at, time.monotonic())

    def _reported(self, step: str, patterns: list[int], outcomes: Outcomes) -> Outcomes:
        sizes, done = {pattern: len(self._branches[pattern].words) for pattern in patterns}, 0
        for pattern, outcome in outcomes:
            yield pattern, outcome
            done += sizes[pattern]
            self._report(step, done, sum(sizes.values()))


def _merit(plan: Plan) -> tuple[object, ...]:
    """Smaller is better. A draft that left the prefix too early is cheaper, but not better."""
    return plan.cost.losses, _words_off_prefix(plan), plan.cost


def _words_off_prefix(plan: Plan) -> int:
    """The words under exceptions, each counted once for every turn that is left there."""
    if plan.forced_by:
        return len(plan.position.words) * plan.position.turns
    return sum(map(_words_off_prefix, plan.children.values()))
