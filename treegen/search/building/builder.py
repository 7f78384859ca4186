"""Building a tree: complete early, then improved until the search ends or is stopped."""

import logging
import time
from dataclasses import replace

from treegen.errors import InputError, Interrupted, NoTreeError, TreegenError, check_range, flag
from treegen.lists.wordlists import USUAL_GUESSES, Lists, bundled_list, bundled_set
from treegen.phrases import counted
from treegen.search.background import OnProgress, run_in_background
from treegen.search.building.asking import build_by_asking
from treegen.search.building.clock import Clock
from treegen.search.building.failure import out_of_time
from treegen.search.building.job import Build
from treegen.search.effort.stages import TURNS_PAST_THE_LIMIT
from treegen.search.effort.tuning import current_tuning
from treegen.search.engine import Engine
from treegen.search.lexicon import Lexicon
from treegen.tree.model import Tree
from treegen.tree.options import STRATEGIES, Options
from treegen.tree.stats import stats
from treegen.tree.verify import verify

log = logging.getLogger(__name__)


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
    On Ctrl-C, raise `Interrupted`, which carries it. A very short list has a limit by default.
    """
    if time_limit is not None:
        check_range("--time-limit", time_limit, 0)
    deadline = None if time_limit is None else time.monotonic() + time_limit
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
    try:
        return _search(lists, options, _clock(lists, options, deadline), jobs, on_progress)
    except Interrupted as interrupt:
        if interrupt.best or len(lists.answers.words) > current_tuning().large_list:
            raise
        log.warning("Making a quick draft to save. Press Ctrl-C again to do without.")
        try:
            interrupt.best = _search(lists, options, Clock(time.monotonic()), jobs, None)
        except NoTreeError as failure:
            log.warning(failure)
        raise


def _clock(lists: Lists, options: Options, deadline: float | None) -> Clock:
    if deadline is not None:
        return Clock(deadline)
    tuning = current_tuning()
    asks_for_proof = (options.width or 0) >= len(lists.playable)
    is_short = len(lists.targets) <= tuning.short_list and not asks_for_proof
    return Clock(patience=tuning.patience) if is_short else Clock()


def _search(
    lists: Lists, options: Options, clock: Clock, jobs: int | None, on_progress: OnProgress | None
) -> Tree:
    with engine_for(_fit_to_print(lists), options, jobs) as engine:
        job = Build(engine, options, clock.is_limited, on_progress)
        try:
            is_done = run_in_background(job.run, lambda: job.is_out_of_time(clock))
        except KeyboardInterrupt:
            engine.stop()
            raise Interrupted((tree := job.best_tree()) and _checked(tree, False)) from None
    if (tree := job.best_tree()) is None:
        hold_up = job.hold_up()
        raise out_of_time(engine.lexicon, hold_up.branch if hold_up else None)
    if not is_done and clock.is_out_of_patience():
        log.warning(
            "These words are so alike that the search could take very long, so it was stopped. "
            f"To let it run longer, give {flag('--time-limit')}."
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
