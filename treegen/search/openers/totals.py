"""The exact total of one first word, or a proof that it is too high to matter."""

from typing import NamedTuple

from treegen.search.engine import Engine
from treegen.search.kernels.state import EXHAUSTIVE, UNSOLVABLE
from treegen.search.lexicon import Position
from treegen.search.optimal import Optimal
from treegen.tree.opener_score import TURNS


class Totals(NamedTuple):
    """The least total by the weights, and such a tree's total with each answer counted once."""

    weighted: int
    plain: int


class Bound(NamedTuple):
    """No tree with the word has a smaller total by the weights."""

    at_least: int


#: What is known of a first word. None means that it cannot meet the guess limit.
Outcome = Totals | Bound | None


def keep_better(outcomes: dict[str, Outcome], word: str, outcome: Outcome) -> None:
    """Record an outcome, unless it is a bound that says less than is known."""
    known = outcomes.get(word, Bound(0))
    if not isinstance(outcome, Bound) or (isinstance(known, Bound) and outcome > known):
        outcomes[word] = outcome


def outcome_of(engine: Engine, word: str, cut_off: int) -> Outcome:
    """The word's totals or, if it cannot do as well as `cut_off`, a bound that shows it."""
    if cut_off >= UNSOLVABLE:
        return exact_totals(engine, word)
    lexicon = engine.lexicon
    total = engine.first_word_total(lexicon.start(TURNS), lexicon.numbers[word], cut_off + 1)
    if total > cut_off:
        return None if total >= UNSOLVABLE else Bound(total)
    return exact_totals(engine, word) if lexicon.is_weighted else Totals(total, total)


def exact_totals(engine: Engine, word: str) -> Totals | None:
    """The totals of the best tree that starts with `word`; None if none meets the limit."""
    lexicon = engine.lexicon
    root = lexicon.start(TURNS)
    buckets = lexicon.play(root, lexicon.numbers[word]).values()
    weighted, plain = lexicon.weight(root.words), lexicon.answer_count
    smallest_first = sorted(buckets, key=lambda bucket: len(bucket.words))
    for totals in engine.map(lambda bucket: _bucket_totals(engine, bucket), smallest_first):
        if totals is None:
            return None
        weighted, plain = weighted + totals.weighted, plain + totals.plain
    return Totals(weighted, plain)


def _bucket_totals(engine: Engine, bucket: Position) -> Totals | None:
    if not engine.lexicon.is_weighted:
        best = engine.best_guess(bucket, EXHAUSTIVE)
        return best and Totals(best[0], best[0])
    plan = Optimal(engine, EXHAUSTIVE, EXHAUSTIVE).solve(bucket)
    return plan and Totals(plan.cost.total, plan.cost.plain_total)
