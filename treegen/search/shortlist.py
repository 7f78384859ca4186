"""Choosing the first words worth solving."""

import numpy as np

from treegen.search.engine import Engine
from treegen.search.kernels.state import EXHAUSTIVE, UNSOLVABLE, Array
from treegen.search.lexicon import Position
from treegen.search.onestep import EvenSplit


def by_promise(engine: Engine, position: Position) -> Array:
    """Every allowed guess, best first, by the sum of its ranks for bucket count and for entropy."""
    words = engine.lexicon.likeliest(position)
    counts = engine.bucket_counts(words)
    counts[words] += 1
    uncertainty, _ = EvenSplit(engine).measure(words)
    order = np.argsort(_ranks(-counts) + _ranks(uncertainty), kind="stable")
    allowed: Array = order[engine.lexicon.allowed_mask(position)[order]]
    return allowed


def by_estimate(engine: Engine, position: Position, guesses: list[int]) -> list[int]:
    """The guesses, best first, by the total that a narrow search reaches on the answers."""
    answers = engine.lexicon.answers_only(position)

    def estimate(guess: int) -> int:
        return int(
            engine.totals_after(
                answers, np.array([guess]), UNSOLVABLE, engine.tuning.estimate_width
            )[0]
        )

    estimates = dict(zip(guesses, engine.map(estimate, guesses), strict=True))
    return sorted(guesses, key=estimates.__getitem__)


def best_of_few(engine: Engine, position: Position) -> list[int]:
    """The best first word for the answers, if they are few enough to search them all."""
    answers = engine.lexicon.answers_only(position)
    if len(answers.words) > engine.tuning.all_first_words_up_to:
        return []
    best = engine.best_guess(answers, EXHAUSTIVE)
    return [best[1]] if best else []


def _ranks(values: Array) -> Array:
    return np.searchsorted(np.sort(values), values)
