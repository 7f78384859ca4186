"""The exact total of one first word."""

from treegen.search.engine import Engine
from treegen.search.kernels.state import EXHAUSTIVE
from treegen.tree.opener_score import TURNS


def exact_total(engine: Engine, word: str) -> int | None:
    """The smallest total of any tree that starts with `word`; None if none meets the limit."""
    lexicon = engine.lexicon
    buckets = lexicon.play(lexicon.start(TURNS), lexicon.numbers[word]).values()
    total = lexicon.answer_count
    smallest_first = sorted(buckets, key=lambda bucket: len(bucket.words))
    for best in engine.map(lambda bucket: engine.best_guess(bucket, EXHAUSTIVE), smallest_first):
        if best is None:
            return None
        total += best[0]
    return total
