"""The stages of a build: a quick draft first, then ever wider searches."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from treegen.search.cover import Cover
from treegen.search.engine import Engine
from treegen.search.kernels.state import EXHAUSTIVE
from treegen.search.lexicon import Position
from treegen.search.losses import FewestLosses
from treegen.search.onestep import Chooser, EvenSplit, LetterFrequency, OneStep, Patched
from treegen.search.optimal import Optimal
from treegen.search.plan import Solver
from treegen.search.prefix import PrefixPlanner
from treegen.search.reluctant import Reluctant, finishing_proposer
from treegen.search.tradeoff import Tradeoff
from treegen.tree.options import Options

#: Makes a fresh planner, since a planner's memory must not pass from one branch to another.
Stage = Callable[[], PrefixPlanner]


def stages(
    engine: Engine, options: Options, branches: list[Position], hurried: bool
) -> list[Stage]:
    """The stages for the branches of one first word. A `hurried` build starts with a greedy one."""
    lexicon, tuning = engine.lexicon, engine.tuning
    if options.strategy != "optimal":
        return [_one_step_stage(engine, options)]
    drafts = [_greedy_stage(engine, options)] if hurried else []
    if options.allow_losses and lexicon.has_cover and lexicon.lists.prefer:
        return drafts + _tradeoff_stages(engine, options, branches)
    searches = widths(engine, options)
    if lexicon.has_cover:
        # Failing to finish a bucket is the slow part, and with losses allowed a draft need not try.
        width = min(searches[0], tuning.draft_width) if options.allow_losses else searches[0]
        drafts.append(_optimal_stage(engine, options, width, True))
    return drafts + [_optimal_stage(engine, options, width, False) for width in searches]


def first_stage(engine: Engine, options: Options, branch: Position, hurried: bool) -> int:
    """Where a branch starts: a small one goes straight to its proof, if that is the next stage."""
    is_plain = not (hurried or options.allow_losses or engine.lexicon.has_cover)
    is_proof_next = options.strategy == "optimal" and widths(engine, options)[1:] == [EXHAUSTIVE]
    return int(is_plain and is_proof_next and len(branch.words) <= engine.tuning.undrafted_up_to)


def may_stall(engine: Engine, options: Options) -> bool:
    """Whether even a narrow search can take far longer than a greedy tree.

    It can on a large list, and where short words or spare turns let trees grow deep.
    """
    lexicon, tuning = engine.lexicon, engine.tuning
    is_deep = lexicon.length < tuning.shallow_length or options.max_guesses > tuning.shallow_turns
    return is_deep or lexicon.answer_count > tuning.large_list


def chooser(engine: Engine, options: Options) -> Chooser:
    if options.strategy == "letters":
        return LetterFrequency(engine.lexicon)
    return EvenSplit(engine, minimax=options.strategy == "minimax")


def widths(engine: Engine, options: Options) -> list[int]:
    lexicon, tuning = engine.lexicon, engine.tuning
    guesses = len(lexicon.spellings)
    if lexicon.has_cover:
        early = [tuning.cover_width]
        default = guesses if guesses <= tuning.cover_exhaustive_guesses else tuning.cover_width
    else:
        is_large = lexicon.answer_count > tuning.large_list
        early = [tuning.draft_width, tuning.middle_width] if is_large else [tuning.draft_width]
        default = guesses
    last = options.width or default
    return [width for width in early if width < last] + [EXHAUSTIVE if last >= guesses else last]


def _one_step_stage(engine: Engine, options: Options) -> Stage:
    choose = chooser(engine, options)

    def stage() -> PrefixPlanner:
        solver: Solver = OneStep(engine.lexicon, choose, options.allow_losses)
        if len(engine.lexicon.vocabularies) > 1:
            solver = Reluctant(engine, solver, lambda position, _: [choose(position)])
        return PrefixPlanner(engine.lexicon, options, solver, solver)

    return stage


def _greedy_stage(engine: Engine, options: Options) -> Stage:
    if options.allow_losses:
        return _one_step_stage(engine, replace(options, strategy="entropy"))
    choose, tuning = EvenSplit(engine), engine.tuning

    def stage() -> PrefixPlanner:
        rescue = _lossless(engine, 1, tuning.draft_width, draft=True)
        solver = Patched(engine.lexicon, choose, rescue)
        return PrefixPlanner(engine.lexicon, options, solver, solver)

    return stage


def _optimal_stage(engine: Engine, options: Options, width: int, draft: bool) -> Stage:
    tuning = engine.tuning
    # An exception that follows a loss could not be proven however wide it searched.
    losing_width = min(width, tuning.losing_width)
    narrow_width = losing_width if engine.lexicon.has_cover else min(width, tuning.middle_width)
    rescue_width = options.width or tuning.rescue_width
    if options.allow_losses:
        rescue_width = losing_width
    elif width == tuning.draft_width:
        rescue_width = min(rescue_width, tuning.draft_rescue_width)

    def stage() -> PrefixPlanner:
        main = for_exceptions = _lossless(engine, width, rescue_width, draft)
        if options.allow_losses:
            narrow = _lossless(engine, narrow_width, rescue_width, draft)
            main = FewestLosses(engine, main, narrow, losing_width)
            for_exceptions = FewestLosses(engine, narrow, narrow, losing_width)
        return PrefixPlanner(engine.lexicon, options, main, for_exceptions)

    return stage


def _lossless(engine: Engine, width: int, rescue_width: int, draft: bool) -> Solver:
    lexicon = engine.lexicon
    plain = (
        Cover(engine, width, draft) if lexicon.has_cover else Optimal(engine, width, rescue_width)
    )
    if len(lexicon.vocabularies) == 1:
        return plain
    return Reluctant(engine, plain, finishing_proposer(engine, width))


def _tradeoff_stages(engine: Engine, options: Options, branches: list[Position]) -> list[Stage]:
    tuning, widest = engine.tuning, len(engine.lexicon.vocabularies) - 1
    # In the hard modes a branch pays dearly to save every word, which only a guarantee is worth.
    saves_branches = options.mode == "normal" or all(
        engine.finishing_guess(branch._replace(vocabulary=widest), tuning.losing_width) is not None
        for branch in branches
    )

    def stage(width: int, draft: bool) -> PrefixPlanner:
        losing_width = min(width, tuning.losing_width)
        narrow = Cover(engine, losing_width, draft)
        losses = FewestLosses(engine, narrow, narrow, losing_width)
        first = _lossless(engine, width, losing_width, draft) if saves_branches else None
        solver = Tradeoff(engine, first, losses, 1 if draft else min(width, tuning.tradeoff_width))
        return PrefixPlanner(engine.lexicon, options, solver, solver)

    searches = [partial(stage, width, False) for width in widths(engine, options)]
    return [partial(stage, tuning.draft_width, True), *searches]
