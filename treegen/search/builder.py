"""Building a tree: complete early, then improved until the search ends or is stopped."""

import logging
import math
import time
from collections.abc import Iterator
from dataclasses import replace

from treegen.errors import InputError, Interrupted, NoTreeError
from treegen.lists.wordlists import Lists
from treegen.search import shortlist
from treegen.search.background import OnProgress, Progress, run_in_background
from treegen.search.engine import Engine
from treegen.search.failure import explain
from treegen.search.first_word import FirstWord
from treegen.search.kernels.state import EXHAUSTIVE
from treegen.search.lexicon import Lexicon, Position
from treegen.search.plan import Plan, exceptions_in, forced_places, to_node
from treegen.search.prefix import Stuck
from treegen.search.stages import chooser, may_stall, widths
from treegen.tree.model import Tree
from treegen.tree.options import STRATEGIES, Options

log = logging.getLogger(__name__)


def build(
    lists: Lists,
    options: Options | None = None,
    *,
    time_limit: float | None = None,
    jobs: int | None = None,
    on_progress: OnProgress | None = None,
) -> Tree:
    """Build a tree, or raise `NoTreeError`.

    After `time_limit` seconds, return the best tree so far; a greedy draft is always waited for.
    On Ctrl-C, raise `Interrupted`, which carries it.
    """
    if time_limit is not None and not time_limit >= 0:
        raise InputError(f"--time-limit is {time_limit}, but must be 0 or more seconds.")
    deadline = time.monotonic() + (math.inf if time_limit is None else time_limit)
    options = options or Options()
    if options.strategy not in STRATEGIES:
        raise InputError(f"To build, choose a strategy from {', '.join(STRATEGIES)}.")
    options = replace(options, prefix=tuple(map(lists.known_word, options.prefix)))
    lexicon = Lexicon(lists, options.mode, options.prefix)
    with Engine(lexicon, max(options.max_guesses, 2), jobs) as engine:
        job = _Build(engine, lists, options, time_limit is not None, on_progress)
        try:
            run_in_background(job.run, lambda: job.is_out_of_time(deadline))
        except KeyboardInterrupt:
            engine.stop()
            raise Interrupted(job.best_tree()) from None
    if (tree := job.best_tree()) is None:
        raise NoTreeError("No tree was found in time. Raise --time-limit, or add --allow-losses.")
    return tree


class _Build:
    def __init__(
        self,
        engine: Engine,
        lists: Lists,
        options: Options,
        has_deadline: bool,
        on_progress: OnProgress | None,
    ) -> None:
        self._engine = engine
        self._lexicon = engine.lexicon
        self._tuning = engine.tuning
        self._lists = lists
        self._options = options
        self._hurried = has_deadline or may_stall(engine, options)
        self._on_progress = on_progress
        self._tried: dict[int, FirstWord] = {}
        self._failures: dict[int, Stuck] = {}

    def is_out_of_time(self, deadline: float) -> bool:
        """Even a short time limit yields a tree, if the greedy stage or a moment more finds one."""
        now, tried = time.monotonic(), list(self._tried.values())
        if now <= deadline:
            return False
        drafted_at = min((first_word.drafted_at for first_word in tried), default=math.inf)
        has_tree = any(first_word.plan() for first_word in tried)
        return has_tree or now > max(deadline, drafted_at) + self._tuning.grace_seconds

    def run(self) -> None:
        self._warn_if_long()
        root = self._lexicon.start(self._options.max_guesses)
        # With a cover each first word takes minutes, and so does a proof on a large list.
        is_slow = self._lexicon.has_cover or self._lexicon.answer_count > self._tuning.large_list
        wanted = 1 if is_slow else self._tuning.finalists
        for guess in self._first_words(root):
            first_word = self._open(root, guess)
            if guess not in self._failures:
                first_word.improve()
                if (wanted := wanted - 1) == 0:
                    break
        if self._best_plan() is None:
            raise explain(self._lexicon, self._options, next(iter(self._failures.values())))

    def _first_words(self, root: Position) -> Iterator[int]:
        engine, options = self._engine, self._options
        if options.prefix:
            yield self._lexicon.numbers[options.prefix[0]]
        elif options.strategy != "optimal":
            yield chooser(engine, options)(root)
        else:
            promising = shortlist.by_promise(engine, root)[: self._tuning.shortlist].tolist()
            if self._hurried:
                self._open(root, promising[0])
            best = shortlist.best_of_few(engine, root)
            yield from best
            self._open(root, promising[0])  # So that a tree exists during the estimates.
            self._report("Shortlisting first words", 0, 1)
            yield from (w for w in shortlist.by_estimate(engine, root, promising) if w not in best)

    def _open(self, root: Position, guess: int) -> FirstWord:
        if guess not in self._tried:
            word = self._lists.casing.upper(self._lexicon.spellings[guess])

            def report(step: str, done: int, out_of: int) -> None:
                self._report(f"{step} {word}", done, out_of)

            self._tried[guess] = FirstWord(
                self._engine, root, guess, self._options, self._hurried, report
            )
            if stuck := self._tried[guess].complete(name_all=not self._options.repair):
                self._failures[guess] = stuck
        return self._tried[guess]

    def _best_plan(self) -> Plan | None:
        plans = [plan for first_word in list(self._tried.values()) if (plan := first_word.plan())]
        return min(plans, key=lambda plan: (plan.cost, not plan.proven), default=None)

    def best_tree(self) -> Tree | None:
        if (plan := self._best_plan()) is None:
            return None
        lexicon, options = self._lexicon, self._options
        exceptions = tuple(exceptions_in(lexicon, plan, len(options.prefix)))
        proven = plan.proven and self._searches_all()
        forced = tuple(forced_places(lexicon, plan, options.prefix))
        return Tree(to_node(lexicon, plan), self._lists, options, exceptions, proven, forced)

    def _searches_all(self) -> bool:
        width = self._options.width or EXHAUSTIVE
        return self._options.strategy == "optimal" and width >= len(self._lexicon.spellings)

    def _warn_if_long(self) -> None:
        proving = self._searches_all() and EXHAUSTIVE in widths(self._engine, self._options)
        if proving and self._lexicon.target_count > self._tuning.large_list:
            log.warning(
                f"A proof for {self._lexicon.target_count:,} words may take very long. Press "
                "Ctrl-C, or set --time-limit, to save the best tree so far; --width 10 or "
                "--strategy entropy is much quicker."
            )

    def _report(self, step: str, done: int, out_of: int) -> None:
        if self._on_progress:
            plan = self._best_plan()
            best = self._lexicon.describe_total(plan.cost.total) if plan else ""
            self._on_progress(Progress(step, done, out_of, best))
