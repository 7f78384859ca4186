"""Choosing the first words worth solving."""

from collections.abc import Callable, Iterator

import numpy as np

from treegen.search.effort.stages import final_effort
from treegen.search.engine import Engine
from treegen.search.kernels.missing import ANY_PRICE
from treegen.search.kernels.state import UNSOLVABLE
from treegen.search.moves.order import by_promise, chooser
from treegen.search.objective.cost import Objective
from treegen.search.solving.planner import Planner
from treegen.tree.options import Options

#: With this few words, every first word can be searched in a moment.
_ALL_FIRST_WORDS_UP_TO = 150
#: Otherwise this many get an estimate, at this width, before the best are solved.
SHORTLIST, ESTIMATE_WIDTH = 60, 3


def first_words(
    engine: Engine, options: Options, hurried: bool, draft: Callable[[str], object]
) -> Iterator[str]:
    """The best first. Before any wait, `draft` gets a word, so that a tree exists meanwhile."""
    lexicon, root = engine.lexicon, engine.lexicon.start(options.max_guesses)
    if options.strategy != "optimal":
        yield lexicon.spellings[chooser(engine, str(options.strategy))(root)]
        return
    promising = by_promise(engine, root)[:SHORTLIST].tolist()
    if hurried:
        draft(lexicon.spellings[promising[0]])
    best = _best_of_all(engine, options)
    yield from lexicon.spell(best)
    draft(lexicon.spellings[promising[0]])
    yield from lexicon.spell(w for w in by_estimate(engine, options, promising) if w not in best)


def by_estimate(engine: Engine, options: Options, guesses: list[int]) -> list[int]:
    """First words, best first, by the cost that a narrow search reaches on the answers."""
    answers = engine.lexicon.answers_only(engine.lexicon.start(options.max_guesses))
    objective = Objective(engine, options)
    due, prices = answers._replace(turns=objective.turns_to_aim(answers)), objective.late_prices

    def estimate(guess: int) -> tuple[bool, int, int]:
        late, only = 0, np.array([guess])
        if due.turns > 0:
            (late,) = engine.missed_after(due, prices, only, ANY_PRICE, ESTIMATE_WIDTH)
        total = engine.totals_after(answers, only, UNSOLVABLE, ESTIMATE_WIDTH)[0]
        return total == UNSOLVABLE, late, total

    estimates = dict(zip(guesses, engine.map(estimate, guesses), strict=True))
    return sorted(guesses, key=estimates.__getitem__)


def _best_of_all(engine: Engine, options: Options) -> list[int]:
    """The best first word for all the words or else for the answers, if those are few enough."""
    root = engine.lexicon.start(options.max_guesses)
    for position in (root, engine.lexicon.answers_only(root)):
        if len(position.words) <= _ALL_FIRST_WORDS_UP_TO:
            effort = final_effort(engine.lexicon, engine.tuning, options)
            plan = Planner(engine, Objective(engine, options), effort).plan(position)
            return [plan.guess] if plan else []
    return []
