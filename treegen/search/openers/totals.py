"""The exact figures of one first word, or a proof that they are too high to matter."""

from functools import partial
from typing import NamedTuple

from treegen.search.effort.stages import final_effort
from treegen.search.engine import Engine
from treegen.search.kernels.state import UNSOLVABLE
from treegen.search.lexicon import Position
from treegen.search.objective.cost import LATE, Objective, Plan, count_of, total_of, totals
from treegen.search.solving.planner import Planner
from treegen.tree.options import Options

#: Above any score.
NO_CUT_OFF = UNSOLVABLE**2


class Totals(NamedTuple):
    """The best tree's total, and its answers over the aim: by weight, and counting each once."""

    weighted: int
    plain: int
    weighted_over: int = 0
    over: int = 0

    @property
    def score(self) -> int:
        """One number to rank by: fewest answers over the aim first, and then the least total."""
        return self.weighted_over * UNSOLVABLE + self.weighted


class Bound(NamedTuple):
    """No tree with the word has a smaller score."""

    at_least: int


#: What is known of a first word. None means that it cannot meet the guess limit.
Outcome = Totals | Bound | None


def keep_better(outcomes: dict[str, Outcome], word: str, outcome: Outcome) -> None:
    """Record an outcome, unless it is a bound that says less than is known."""
    known = outcomes.get(word, Bound(0))
    if not isinstance(outcome, Bound) or (isinstance(known, Bound) and outcome > known):
        outcomes[word] = outcome


def outcome_of(engine: Engine, options: Options, word: str, cut_off: int) -> Outcome:
    """The word's totals or, if it cannot do as well as `cut_off`, a bound that shows it."""
    if cut_off >= NO_CUT_OFF:
        return exact_totals(engine, options, word)
    lexicon = engine.lexicon
    root, guess = lexicon.start(options.max_guesses), lexicon.numbers[word]
    most_over, most_total = divmod(cut_off, UNSOLVABLE)  # The two parts of `Totals.score`.
    over = 0
    if options.aim:
        prices = Objective(engine, options).late_prices
        by_the_aim = root._replace(turns=options.aim)
        over = engine.first_word_missed(by_the_aim, prices, guess, most_over + 1)
    if over > most_over:
        return Bound(over * UNSOLVABLE)
    # A word with fewer answers over the aim beats the cut-off whatever its total.
    total = engine.first_word_total(root, guess, most_total + 1) if over == most_over else 0
    if total > most_total:
        return None if total >= UNSOLVABLE else Bound(over * UNSOLVABLE + total)
    is_plain = not (lexicon.is_weighted or options.aim)
    return Totals(total, total) if is_plain else exact_totals(engine, options, word)


def exact_totals(engine: Engine, options: Options, word: str) -> Totals | None:
    """The totals of the best tree that starts with `word`; None if none meets the limit."""
    lexicon = engine.lexicon
    root = lexicon.start(options.max_guesses)
    buckets = lexicon.play(root, lexicon.numbers[word]).values()
    found = Totals(lexicon.weight(root.words), lexicon.answer_count)
    smallest_first = sorted(buckets, key=lambda bucket: len(bucket.words))
    solve = partial(_bucket_totals, engine, options, Objective(engine, options))
    for part in engine.map(solve, smallest_first):
        if part is None:
            return None
        found = Totals(*map(sum, zip(found, part, strict=True)))
    return found


def _bucket_totals(
    engine: Engine, options: Options, objective: Objective, bucket: Position
) -> Totals | None:
    search = Planner(engine, objective, final_effort(engine.lexicon, engine.tuning, options))
    cost, guess = search.best(bucket)
    if guess is None:
        return None
    total, weighted_over = total_of(cost), count_of(LATE, cost)
    if not engine.lexicon.is_weighted:
        return Totals(total, total, weighted_over, weighted_over)
    plan = search.plan(bucket)
    assert plan, "the search has found its guess"
    over = _words_after(plan, options.aim - 1) if options.aim else 0
    return Totals(total, totals(plan.cost)[1], weighted_over, over)


def _words_after(plan: Plan, turns: int) -> int:
    """How many words the plan has still not solved after so many turns."""
    here = plan.can_win and turns < 1
    return here + sum(_words_after(child, turns - 1) for child in plan.children.values())
