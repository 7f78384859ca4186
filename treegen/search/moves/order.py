"""Putting the allowed words in order. A one-step strategy is an order, of which it plays the first.

The kernels order their own guesses as `by_saving` does, in `kernels/ranking.py`.
"""

from collections.abc import Callable

import numpy as np

from treegen.search.engine import Engine
from treegen.search.kernels.state import EXHAUSTIVE, UNWELCOME, Array
from treegen.search.lexicon import Lexicon, Position
from treegen.tree.options import Strategy

Chooser = Callable[[Position], int]

_FIXED_POINT = 1 << 24  # Whole numbers make equal splits tie exactly, in any order of summing.
#: A sample of up to so many words ranks first words about as well as all of a longer list.
_SAMPLE = 16_000
#: With more words left than this, `letters` tests new letters. With no more, it plays one of them.
_PLAUSIBLE_FROM = 3
_WIN_BITS = 2  # About what the last guess of a game tells, which a win makes needless.


def familiar_first(lexicon: Lexicon, position: Position, guesses: Array) -> Array:
    """For a tie: a possible answer, then the words in their own order, and the unwelcome last."""
    is_outsider = np.ones(len(lexicon.spellings), np.bool_)
    is_outsider[lexicon.likeliest(position)] = False
    return guesses[np.lexsort((guesses, is_outsider[guesses], lexicon.tiers[guesses] == UNWELCOME))]


def by_saving(engine: Engine, position: Position) -> tuple[Array, Array]:
    """The allowed guesses that split the words, by the bound in `floor`, and what each saves."""
    allowed = np.flatnonzero(engine.moves.allowed(position))
    counts, saved = engine.savings(position.words, allowed[-1] + 1)
    guesses = allowed[counts[allowed] > 1]
    shortfalls = saved.max() - saved[guesses]  # Small numbers, which numpy sorts far more quickly.
    guesses = guesses[np.argsort(shortfalls.astype(np.min_scalar_type(saved.max())), kind="stable")]
    return guesses, saved[guesses]


def by_promise(engine: Engine, position: Position) -> Array:
    """Every allowed first word, by the sum of its ranks for bucket count and for entropy."""
    words = engine.lexicon.likeliest(position)
    words = words[:: len(words) // _SAMPLE + 1].copy()
    counts, _ = engine.savings(words)
    counts[words] += 1
    uncertainty, _ = EvenSplit(engine).measure(words)
    order = np.argsort(_ranks(-counts) + _ranks(uncertainty), kind="stable")
    allowed: Array = order[engine.moves.allowed(position)[order]]
    return allowed


def _ranks(values: Array) -> Array:
    return np.searchsorted(np.sort(values), values)


def chooser(engine: Engine, strategy: Strategy) -> Chooser:
    if strategy == "letters":
        return LetterFrequency(engine)
    return EvenSplit(engine, minimax=strategy == "minimax")


class EvenSplit:
    """Chooses the guess with the most entropy or, for `minimax`, the smallest largest bucket."""

    def __init__(self, engine: Engine, minimax: bool = False) -> None:
        self._engine = engine
        self._minimax = minimax
        self._weights = engine.lexicon.weights.clip(1)  # Every word has to be told apart.
        sizes = np.arange(self._weights.sum() + 1)
        self._size_log_size = (sizes * np.log2(sizes.clip(1)) * _FIXED_POINT).astype(np.int64)

    def __call__(self, position: Position) -> int:
        lexicon, words = self._engine.lexicon, position.words
        if len(words) <= 2:
            return int(words[0])
        # A guess that tells all the words apart is the best by either measure, and quick to find.
        is_small = len(words) <= 3**lexicon.length // 16
        if is_small and position.turns != 1 and not lexicon.is_weighted:
            apart = self._engine.best_guess(position._replace(turns=2), EXHAUSTIVE)
            if apart:
                return apart[1]
        allowed = self._engine.moves.allowed(position)
        guesses = lexicon.heaviest(position) if position.turns == 1 else np.flatnonzero(allowed)
        guesses = guesses[allowed[guesses]]
        uncertainty, largest = self.measure(words)
        guesses = guesses[largest[guesses] < self._weights[words].sum()]  # It must split something.
        for measure in (largest, uncertainty) if self._minimax else (uncertainty,):
            guesses = guesses[measure[guesses] == measure[guesses].min()]
        return int(familiar_first(lexicon, position, guesses)[0])

    def measure(self, words: Array) -> tuple[Array, Array]:
        """For each guess, the uncertainty that it leaves and its largest bucket."""
        uncertainty, largest = self._engine.spread(words, self._size_log_size, self._weights)
        if self._engine.lexicon.is_weighted:  # Or a word that is nearly certain would go unplayed.
            uncertainty[words] -= self._weights[words] * _WIN_BITS * _FIXED_POINT
        return uncertainty, largest


class LetterFrequency:
    """Chooses by the summed frequency, among the answers, of the letters not yet guessed."""

    def __init__(self, engine: Engine) -> None:
        self._lexicon, self._moves = engine.lexicon, engine.moves
        self._is_repeat = engine.lexicon.earlier_copies() > 0

    def __call__(self, position: Position) -> int:
        lexicon, words = self._lexicon, position.words
        if len(words) > _PLAUSIBLE_FROM and position.turns != 1:
            informative = self._top_scoring(position, self._untried_words(position))
            patterns = lexicon.matrix[words, informative]
            if (patterns != patterns[0]).any():
                return informative
        heaviest = lexicon.heaviest(position)
        return self._top_scoring(position, heaviest[self._moves.allowed(position)[heaviest]])

    def _untried_words(self, position: Position) -> Array:
        """The legal words not yet played that hold no letter which is ruled out."""
        letters = self._lexicon.letters
        ruled_out = np.zeros(self._lexicon.alphabet_size, np.bool_)
        ruled_out[letters[list(position.played)]] = True
        ruled_out[letters[position.words[0]]] = False
        allowed = self._moves.allowed(position) & ~ruled_out[letters].any(axis=1)
        allowed[list(position.played)] = False
        return np.flatnonzero(allowed)

    def _top_scoring(self, position: Position, guesses: Array) -> int:
        letters, worth = self._lexicon.letters, self._lexicon.letter_frequency.copy()
        worth[letters[list(position.played)]] = 0
        scores = (worth[letters[guesses]] * ~self._is_repeat[guesses]).sum(axis=1)
        return int(familiar_first(self._lexicon, position, guesses[scores == scores.max()])[0])
