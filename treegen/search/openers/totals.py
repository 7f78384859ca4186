"""The exact total of one first word."""

from typing import NamedTuple

from treegen.search.engine import Engine
from treegen.search.kernels.state import EXHAUSTIVE
from treegen.search.lexicon import Position
from treegen.search.optimal import Optimal
from treegen.tree.opener_score import TURNS


class Totals(NamedTuple):
    """The least total by the weights, and such a tree's total with each answer counted once."""

    weighted: int
    plain: int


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
