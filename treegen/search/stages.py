"""The stages of a build: a quick draft first, then ever wider searches."""

from collections.abc import Callable
from dataclasses import replace

from treegen.search.cover import Cover
from treegen.search.engine import Engine
from treegen.search.kernels.state import EXHAUSTIVE
from treegen.search.losses import FewestLosses
from treegen.search.onestep import Chooser, EvenSplit, LetterFrequency, OneStep
from treegen.search.optimal import Optimal
from treegen.search.plan import Solver
from treegen.search.prefix import PrefixPlanner
from treegen.tree.options import Options

#: Makes a fresh planner, since a planner's memory must not pass from one branch to another.
Stage = Callable[[], PrefixPlanner]

LARGE_LIST = 5000
_HUGE_LIST = 20_000  # Even the narrowest search is too slow for a draft.
_DRAFT_WIDTH = 2
_MIDDLE_WIDTH = 12  # Only a large list takes long enough to want a stage between draft and proof.
_COVER_WIDTH = 100
_COVER_EXHAUSTIVE_GUESSES = 300
_LOSING_WIDTH = 48
_RESCUE_WIDTH = 100


def stages(engine: Engine, options: Options) -> list[Stage]:
    lexicon = engine.lexicon
    if options.strategy != "optimal":
        solver = OneStep(lexicon, chooser(engine, options), options.allow_losses)
        return [lambda: PrefixPlanner(lexicon, options, solver, solver)]
    searches = widths(engine, options)
    drafts = []
    if options.allow_losses and lexicon.target_count > _HUGE_LIST:
        drafts = stages(engine, replace(options, strategy="entropy"))
    elif lexicon.has_cover:
        # Failing to finish a bucket is the slow part, and with losses allowed a draft need not try.
        width = min(searches[0], _DRAFT_WIDTH) if options.allow_losses else searches[0]
        drafts = [_optimal_stage(engine, options, width, True)]
    return drafts + [_optimal_stage(engine, options, width, False) for width in searches]


def chooser(engine: Engine, options: Options) -> Chooser:
    if options.strategy == "letters":
        return LetterFrequency(engine.lexicon)
    return EvenSplit(engine, minimax=options.strategy == "minimax")


def widths(engine: Engine, options: Options) -> list[int]:
    lexicon = engine.lexicon
    guesses = len(lexicon.spellings)
    if lexicon.has_cover:
        early = [_COVER_WIDTH]
        default = guesses if guesses <= _COVER_EXHAUSTIVE_GUESSES else _COVER_WIDTH
    else:
        early = [_DRAFT_WIDTH, _MIDDLE_WIDTH][: 1 + (lexicon.answer_count > LARGE_LIST)]
        default = guesses
    last = options.width or default
    return [width for width in early if width < last] + [EXHAUSTIVE if last >= guesses else last]


def _optimal_stage(engine: Engine, options: Options, width: int, draft: bool) -> Stage:
    has_cover = engine.lexicon.has_cover
    # An exception that follows a loss could not be proven however wide it searched.
    losing_width = min(width, _LOSING_WIDTH)
    rescue_width = losing_width if options.allow_losses else options.width or _RESCUE_WIDTH

    def solver(width: int) -> Solver:
        return Cover(engine, width, draft) if has_cover else Optimal(engine, width, rescue_width)

    def stage() -> PrefixPlanner:
        main = for_exceptions = solver(width)
        if options.allow_losses:
            narrow = solver(losing_width if has_cover else min(width, _MIDDLE_WIDTH))
            main = FewestLosses(engine, main, narrow, losing_width)
            for_exceptions = FewestLosses(engine, narrow, narrow, losing_width)
        return PrefixPlanner(engine.lexicon, options, main, for_exceptions)

    return stage
