"""The tree under one first word, improved a branch at a time."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from treegen.search.effort.stages import stages
from treegen.search.engine import Engine
from treegen.search.kernels.state import EXHAUSTIVE
from treegen.search.lexicon import Position
from treegen.search.objective.cost import LOST, Objective, Plan
from treegen.search.solving.planner import Planner
from treegen.search.solving.prefix import PrefixPlanner, Stuck, merge
from treegen.tree.options import Options

#: Up to this many words times legal guesses, a branch's fewest losses are proven in seconds.
_PROVABLE_PAIRS = 100_000

#: Called with the name of the step, the words it has dealt with, and the words it will.
Report = Callable[[str, int, int], None]
#: What came of each branch, by its pattern.
Outcomes = Iterator[tuple[int, Plan | Stuck]]


class HoldUp(NamedTuple):
    since: float
    branch: Position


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
        self._engine = engine
        self._root = root
        self._report = report
        lexicon = engine.lexicon
        buckets = lexicon.play(root, guess)
        #: Smallest first, since those fail soonest.
        self._branches = dict(sorted(buckets.items(), key=lambda item: len(item[1].words)))
        self._options = options
        self._stages = stages(lexicon, engine.tuning, options, hurried)
        self.objective = Objective(engine, options)
        self._plans: dict[int, Plan] = {}
        self._hold_ups: dict[int, HoldUp] = {}
        self._stages_run = dict.fromkeys(self._branches, 0)

    def plan(self) -> Plan | None:
        """The best complete plan so far. Another thread may call this at any time."""
        if not self.has_plan:
            return None
        plans = self._plans.copy()
        extra = 0 if self._options.prefix else self.objective.of_choosing(self._root, self.guess)
        proven = not extra and all(plan.proven for plan in plans.values())
        return self.objective.join(self._root, self.guess, plans, extra)._replace(proven=proven)

    @property
    def has_plan(self) -> bool:
        return len(self._plans) == len(self._branches)

    def hold_ups(self) -> list[HoldUp]:
        """The branches that the first stage could not finish, and no later one has."""
        return [
            each for pattern, each in self._hold_ups.copy().items() if pattern not in self._plans
        ]

    def complete(self, name_all: bool) -> Stuck | None:
        """Give every branch its first plan, or return what even the last stage cannot finish.

        With `name_all`, that is every stuck bucket; otherwise the smallest branch that holds one.
        """
        if not name_all and (family := self._hopeless_family()):
            self._hold_ups[family.patterns[0]] = HoldUp(time.monotonic(), family)
            return Stuck([family], exhaustive=True)
        failures, patterns = {}, list(self._branches)
        outcomes = zip(patterns, self._engine.map(self._first_plan, patterns), strict=True)
        for pattern, outcome in self._reported("Drafting", patterns, outcomes):
            if isinstance(outcome, Stuck):
                if not name_all:
                    return Stuck([self._branches[pattern]], outcome.exhaustive)
                failures[pattern] = outcome
        return merge([failures[pattern] for pattern in sorted(failures)]) if failures else None

    def _hopeless_family(self) -> Position | None:
        """Proof that no tree wins the cover, which is itself too large to search in full."""
        engine, options, widest = self._engine, self._options, self._engine.moves.widest
        if engine.lexicon.demands.restricts or options.allow_losses or not engine.lexicon.has_cover:
            return None
        for branch in self._branches.values():
            for family in engine.lexicon.families_in(branch, branch.turns):
                if engine.finishing_guess(family._replace(vocabulary=widest), EXHAUSTIVE) is None:
                    return family
        return None

    def improve(self, last_stage: int | None = None) -> None:
        for stage in range(1, len(self._stages))[:last_stage]:
            unfinished = [
                pattern
                for pattern, stages_run in self._stages_run.items()
                if stages_run <= stage and not self._plans[pattern].proven
            ]
            if self._engine.lexicon.has_cover:  # One thread does each, so start the largest first.
                unfinished.reverse()
            unfinished.sort(key=lambda pattern: -self._lost_answers(self._plans[pattern]))
            outcomes = self._engine.each_as_done(self._next_plan, unfinished)
            for pattern, outcome in self._reported("Improving", unfinished, outcomes):
                if isinstance(outcome, Plan) and (
                    outcome.proven or outcome.cost <= self._plans[pattern].cost
                ):
                    self._plans[pattern] = outcome

    def _lost_answers(self, plan: Plan) -> int:
        return self.objective.losses(plan.cost // LOST)[0]

    def _next_plan(self, pattern: int) -> Plan | Stuck:
        effort, branch = self._stages[self._stages_run[pattern]], self._branches[pattern]
        self._stages_run[pattern] += 1
        if effort is self._stages[-1] and not effort.is_draft and self._can_prove_losses(branch):
            effort = replace(effort, losing=EXHAUSTIVE)
        # The greedy stage must be instant, and choosing an objective takes a search of its own.
        is_greedy = effort.strategy != self._options.strategy
        objective = self.objective if is_greedy else self._objective_for(pattern)
        planner = PrefixPlanner(Planner(self._engine, objective, effort), self._options)
        return planner.plan(branch)

    def _can_prove_losses(self, branch: Position) -> bool:
        """In hard mode, the branches that lose games are mostly those with few legal guesses."""
        engine, options = self._engine, self._options
        if not options.allow_losses or options.aim or engine.lexicon.has_cover:
            return False
        pairs = len(branch.words) * int(engine.moves.legal(branch).sum())
        # A proof for each vocabulary takes far longer than one.
        most = _PROVABLE_PAIRS // (10 if engine.moves.widest else 1)
        return pairs <= most and self._stages[-1].is_thorough

    def _objective_for(self, pattern: int) -> Objective:
        """Once `prefer` says which cover words matter, a branch that cannot save them all trades.

        If the mode restricts guesses, saving every word adds much to the total. That is worth it
        only if the whole tree can then promise them all, so either no branch trades or each does.
        """
        lexicon, options = self._engine.lexicon, self._options
        if not (options.allow_losses and lexicon.has_cover and lexicon.lists.prefer):
            return self.objective
        is_saved = self._can_save_all if lexicon.demands.restricts else self._can_save(pattern)
        return self.objective if is_saved else Objective(self._engine, options, trades=True)

    @cached_property
    def _can_save_all(self) -> bool:
        return all(map(self._can_save, self._branches))

    def _can_save(self, pattern: int) -> bool:
        branch = self._branches[pattern]._replace(vocabulary=self._engine.moves.widest)
        return self._engine.finishing_guess(branch, self._stages[-1].width) is not None

    def _first_plan(self, pattern: int) -> Plan | Stuck:
        while isinstance(outcome := self._next_plan(pattern), Stuck):
            self._hold_ups.setdefault(pattern, HoldUp(time.monotonic(), self._branches[pattern]))
            if outcome.exhaustive or self._stages_run[pattern] == len(self._stages):
                return outcome
        self._plans[pattern] = outcome
        return outcome

    def _reported(self, step: str, patterns: list[int], outcomes: Outcomes) -> Outcomes:
        sizes, done = {pattern: len(self._branches[pattern].words) for pattern in patterns}, 0
        for pattern, outcome in outcomes:
            yield pattern, outcome
            done += sizes[pattern]
            self._report(step, done, sum(sizes.values()))
