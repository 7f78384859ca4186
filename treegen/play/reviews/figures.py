"""Rating one turn: the word that was played, beside the best."""

from typing import NamedTuple

import numpy as np

from treegen.play.reviews.reasons import Split
from treegen.rules.modes import is_legal
from treegen.rules.patterns import Row
from treegen.search.lexicon import Lexicon, Position
from treegen.search.rating import Rater, Value


class Rated(NamedTuple):
    word: str
    value: Value
    #: The mean guesses from here, this one included.
    expected: float
    split: Split
    #: The answers that it leaves, on average.
    mean_left: float


class Figures(NamedTuple):
    played: Rated
    best: Rated
    #: The answers that fit, likeliest first.
    left: tuple[str, ...]

    @property
    def cost(self) -> float:
        return self.played.expected - self.best.expected


def figures_of(rater: Rater, rows: list[Row], turn: int, suggested: str) -> Figures:
    """After the last row of a game that was not won, the best word stands for the one played."""
    lexicon, position = rater.lexicon, rater.position(rows[:turn])

    def after(word: str) -> Value:
        return rater.after(position, lexicon.numbers[word])

    def rank(value: Value) -> tuple[bool, int]:
        return not value.sure, value.total

    best = rater.best(position) if turn else after(suggested)
    unnamed = lexicon.lists.unwelcome.difference(row.guess for row in rows)
    if lexicon.spellings[best.guess] in unnamed and len(position.words) > 1:
        best = after(suggested)
    elif not best.exact:
        best = min(best, after(suggested)._replace(exact=False), key=rank)
    played = after(rows[turn].guess) if turn < len(rows) else best
    # A word that is not preferred can beat the best, and so can any if that was an estimate.
    is_best = played.guess == best.guess or rank(played) <= rank(best)
    if is_best and is_legal(lexicon.spellings[played.guess], rows[:turn], lexicon.mode):
        best = played._replace(exact=played.exact and best.exact)
    rated = (_rated(lexicon, position, value) for value in (played, best))
    return Figures(next(rated), next(rated), lexicon.spell(position.words.tolist()))


def _rated(lexicon: Lexicon, position: Position, value: Value) -> Rated:
    """The split is `split_by`'s, but read from the matrix: far quicker for a first word."""
    words, guess, weight = position.words, value.guess, lexicon.weight(position.words)
    patterns, weights = lexicon.matrix[words, guess], lexicon.weights[words]
    sizes, chance = np.bincount(patterns), int(weights[words == guess].sum()) / weight
    split = Split(int(np.count_nonzero(sizes)), int(sizes.max()), chance)
    mean_left = int(sizes[patterns] @ weights) / weight - chance
    return Rated(lexicon.spellings[guess], value, value.total / weight, split, mean_left)
