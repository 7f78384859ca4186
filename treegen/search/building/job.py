"""The first words that a build tries, and the best tree among them so far."""

import logging
import math
from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from treegen.errors import flag
from treegen.search.background import OnProgress, Progress
from treegen.search.building.clock import Clock
from treegen.search.building.failure import explain
from treegen.search.building.first_word import FirstWord, HoldUp
from treegen.search.building.shortlist import first_words
from treegen.search.building.writing import describe, to_tree
from treegen.search.effort.stages import final_effort
from treegen.search.engine import Engine
from treegen.search.kernels.state import EXHAUSTIVE
from treegen.search.lexicon import Lexicon
from treegen.search.objective.cost import GUESS, Objective, Plan
from treegen.search.solving.prefix import Stuck
from treegen.tree.model import Tree
from treegen.tree.options import Options

log = logging.getLogger(__name__)

#: How many of the best estimates are solved in full, where there is no prefix.
_FINALISTS = 3


class Build:
    def __init__(
        self,
        engine: Engine,
        options: Options,
        has_deadline: bool = False,
        on_progress: OnProgress | None = None,
    ) -> None:
        self._engine, self._lexicon = engine, engine.lexicon
        self._options = options
        self._objective = Objective(engine, options)
        self._root = self._lexicon.start(options.max_guesses)
        self._hurried = has_deadline or self._lexicon.answer_count > engine.tuning.large_list
        self._on_progress = on_progress
        self._tried: dict[int, FirstWord] = {}
        self._failures: dict[int, Stuck] = {}
        self._best_shown: tuple[float, ...] = (math.inf, math.inf, math.inf)

    def is_out_of_time(self, clock: Clock) -> bool:
        has_tree = any(first_word.has_plan for first_word in list(self._tried.values()))
        hold_up = self.hold_up()
        return clock.is_out_of_time(has_tree, hold_up.since if hold_up else math.inf)

    def hold_up(self) -> HoldUp | None:
        """The branch that has been without a plan for longest, though it was tried."""
        found = [
            each for first_word in list(self._tried.values()) for each in first_word.hold_ups()
        ]
        return min(found, key=lambda each: each.since, default=None)

    def run(self) -> Literal[True]:
        self._warn_if_long()
        lexicon, options = self._lexicon, self._options
        if options.prefix:
            self._solve(options.prefix[:1])
        else:
            self._solve(first_words(self._engine, options, self._hurried, self._draft))
        plan = self._best_plan()
        loses = not plan or self._objective.figures(plan.cost)[0]
        if loses and lexicon.ranks_words and not options.prefix:
            # Weights and preferences must not cost a game, so try the words chosen without them.
            plain = replace(lexicon.lists, weights=None, prefer=None, avoid=None)
            with self._engine.beside(Lexicon(plain, options.mode)) as engine:
                self._solve(first_words(engine, options, False, lambda word: None))
        if self._best_plan() is None:
            raise explain(lexicon, options, next(iter(self._failures.values())))
        return True

    def _solve(self, words: Iterable[str]) -> None:
        """Solve in full the first few of the words that have a tree."""
        # With a cover each first word takes minutes, and so does a proof on a large list.
        is_large = self._lexicon.answer_count > self._engine.tuning.large_list
        wanted = 1 if self._lexicon.has_cover or is_large else _FINALISTS
        for word in words:
            first_word = self._draft(word)
            if first_word.guess not in self._failures:
                first_word.improve()
                if (wanted := wanted - 1) == 0:
                    break

    def _draft(self, word: str) -> FirstWord:
        if (guess := self._lexicon.numbers[word]) not in self._tried:

            def report(step: str, done: int, out_of: int) -> None:
                self._report(f"{step} {self._lexicon.lists.casing.upper(word)}", done, out_of)

            self._tried[guess] = FirstWord(
                self._engine, self._root, guess, self._options, self._hurried, report
            )
            if stuck := self._tried[guess].complete(name_all=not self._options.repair):
                self._failures[guess] = stuck
            elif self._hurried:  # Its first plan is only greedy.
                self._tried[guess].improve(last_stage=1)
        return self._tried[guess]

    def _best_plan(self) -> Plan | None:
        plans = [plan for first_word in list(self._tried.values()) if (plan := first_word.plan())]
        return min(plans, key=self._best_first, default=None)

    def _best_first(self, plan: Plan) -> tuple[int, ...]:
        ties = plan.unwelcome, plan.longest, not plan.can_win, self._lexicon.tiers[plan.guess]
        return plan.cost // GUESS, not plan.proven, plan.cost, *ties

    def best_tree(self) -> Tree | None:
        if (plan := self._best_plan()) is None:
            return None
        proven = plan.proven and self._searches_all()
        return to_tree(self._engine, self._options, plan._replace(proven=proven))

    def _searches_all(self) -> bool:
        width = self._options.width or EXHAUSTIVE
        return self._options.strategy == "optimal" and width >= len(self._lexicon.spellings)

    def _warn_if_long(self) -> None:
        lexicon, tuning = self._lexicon, self._engine.tuning
        proving = final_effort(lexicon, tuning, self._options).width == EXHAUSTIVE
        if self._searches_all() and proving and lexicon.target_count > tuning.large_list:
            log.warning(
                f"A proof for {lexicon.target_count:,} words may take very long. Press Ctrl-C, or "
                f"set {flag('--time-limit')}, to save the best tree so far; {flag('--width')} 10 "
                f"or {flag('--strategy')} entropy is much quicker."
            )

    def _report(self, step: str, done: int, out_of: int) -> None:
        if not self._on_progress:
            return
        best = ""
        if plan := self._best_plan():
            # A plan that keeps the prefix or the preferred words better may have a larger total.
            # Its figures would look like a step back, so they are not shown.
            figures = self._objective.figures(plan.cost)
            if figures <= self._best_shown:
                self._best_shown, best = figures, describe(self._lexicon, self._options, *figures)
        self._on_progress(Progress(step, done, out_of, best))
