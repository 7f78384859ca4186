"""Building a tree: complete early, then improved until the search ends or is stopped."""

import logging
import math
import time
from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

from treegen.errors import InputError, Interrupted, NoTreeError, TreegenError, check_range, flag
from treegen.lists.wordlists import USUAL_GUESSES, Lists, bundled_list, bundled_set
from treegen.phrases import counted
from treegen.search.background import OnProgress, Progress, run_in_background
from treegen.search.building.asking import build_by_asking
from treegen.search.building.failure import explain
from treegen.search.building.first_word import FirstWord
from treegen.search.building.shortlist import first_words
from treegen.search.building.writing import describe, to_tree
from treegen.search.effort.stages import TURNS_PAST_THE_LIMIT, final_effort, may_stall
from treegen.search.engine import Engine
from treegen.search.kernels.state import EXHAUSTIVE
from treegen.search.lexicon import Lexicon
from treegen.search.objective.cost import GUESS, Objective, Plan
from treegen.search.solving.prefix import Stuck
from treegen.tree.model import Tree
from treegen.tree.options import STRATEGIES, Options
from treegen.tree.stats import stats
from treegen.tree.verify import verify

log = logging.getLogger(__name__)

#: How many of the best estimates are solved in full, where there is no prefix.
_FINALISTS = 3
#: How long past the time limit to wait for a first tree, if the greedy stage found none.
_GRACE_SECONDS = 1.5


def build(
    lists: Lists,
    options: Options | None = None,
    *,
    time_limit: float | None = None,
    jobs: int | None = None,
    on_progress: OnProgress | None = None,
) -> Tree:
    """Build a tree and verify it, or raise `NoTreeError`.

    After `time_limit` seconds, return the best tree so far; a greedy draft is always waited for.
    On Ctrl-C, raise `Interrupted`, which carries it.
    """
    if time_limit is not None:
        check_range("--time-limit", time_limit, 0)
    deadline = time.monotonic() + (math.inf if time_limit is None else time_limit)
    options = options or Options()
    options = replace(options, prefix=tuple(map(lists.known_word, options.prefix)))
    if callable(options.strategy):
        return _checked(build_by_asking(options.strategy, lists, options, time_limit), True)
    if options.strategy not in STRATEGIES:
        raise InputError(f"To build, choose a strategy from {', '.join(STRATEGIES)}.")
    if options.aim and options.strategy != "optimal":
        raise InputError(
            f"{flag('--aim')} needs {flag('--strategy')} optimal, since the others never look "
            "ahead."
        )
    with engine_for(_fit_to_print(lists), options, jobs) as engine:
        job = Build(engine, options, time_limit is not None, on_progress)
        try:
            is_done = run_in_background(job.run, lambda: job.is_out_of_time(deadline))
        except KeyboardInterrupt:
            engine.stop()
            raise Interrupted((tree := job.best_tree()) and _checked(tree, False)) from None
    if (tree := job.best_tree()) is None:
        raise NoTreeError(
            f"No tree was found in time. Raise {flag('--time-limit')}, or add "
            f"{flag('--allow-losses')}."
        )
    return _checked(tree, bool(is_done))


def _fit_to_print(lists: Lists) -> Lists:
    """Unless the guesses were named, keep to words that the tree's reader will be glad to see."""
    if lists.guesses.name != USUAL_GUESSES:
        return lists
    if not lists.answers.is_bundled:
        lists = replace(lists, prefer=lists.prefer or bundled_list("everyday"))
    if bundled_set("offensive") & (lists.targets - lists.answer_set):  # Cover words may be played.
        lists = replace(lists, avoid=lists.avoid or bundled_list("offensive"))
    return lists


def _checked(tree: Tree, is_done: bool) -> Tree:
    if problems := verify(tree):
        raise TreegenError(f"A fault in treegen made a wrong tree, which is dropped. {problems[0]}")
    if not is_done and tree.options.allow_losses and not tree.proven:
        figures = stats(tree)
        if lost := len(figures.lost) or len(figures.cover_lost):
            games = counted(lost, "answer" if figures.lost else "cover word")
            log.warning(
                f"The search was stopped early, and this tree loses {games}. "
                "Given longer, it may lose fewer."
            )
    return tree


def engine_for(lists: Lists, options: Options, jobs: int | None = None) -> Engine:
    turns = max(options.max_guesses, 2) + TURNS_PAST_THE_LIMIT * options.allow_losses
    return Engine(Lexicon(lists, options.mode, options.prefix), turns, jobs)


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
        self._hurried = has_deadline or may_stall(self._lexicon, engine.tuning, options)
        self._on_progress = on_progress
        self._tried: dict[int, FirstWord] = {}
        self._failures: dict[int, Stuck] = {}
        self._best_shown: tuple[float, ...] = (math.inf, math.inf, math.inf)

    def is_out_of_time(self, deadline: float) -> bool:
        """Even a short time limit yields a tree, if the greedy stage or a moment more finds one."""
        now, tried = time.monotonic(), list(self._tried.values())
        if now <= deadline:
            return False
        drafted_at = min((first_word.drafted_at for first_word in tried), default=math.inf)
        has_tree = any(first_word.plan() for first_word in tried)
        return has_tree or now > max(deadline, drafted_at) + _GRACE_SECONDS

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
        return self._tried[guess]

    def _best_plan(self) -> Plan | None:
        plans = [plan for first_word in list(self._tried.values()) if (plan := first_word.plan())]
        return min(
            plans, key=lambda plan: (plan.cost // GUESS, not plan.proven, plan.cost), default=None
        )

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
