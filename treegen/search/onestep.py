"""The strategies that look one guess ahead: `entropy`, `minimax` and `letters`."""

from collections.abc import Callable

import numpy as np

from treegen.search.engine import Engine
from treegen.search.kernels.state import EXHAUSTIVE, UNWELCOME, Array
from treegen.search.lexicon import Lexicon, Position
from treegen.search.plan import Plan, Solver, join

Chooser = Callable[[Position], int]

_FIXED_POINT = 1 << 24  # Whole numbers make equal splits tie exactly, in any order of summing.
_PLAUSIBLE_FROM = 3
_WIN_BITS = 2  # About what the last guess of a game tells, which a win makes needless.


class OneStep:
    """Grows a plan from a rule for choosing the next guess."""

    def __init__(self, lexicon: Lexicon, choose: Chooser, allow_losses: bool) -> None:
        self._lexicon = lexicon
        self._choose = choose
        self._allow_losses = allow_losses

    def is_exhaustive(self, position: Position) -> bool:
        return False

    def solve(self, position: Position) -> Plan | None:
        plan = self.grow(position)
        return plan if self._allow_losses or not any(plan.cost.losses) else None

    def grow(self, position: Position) -> Plan:
        """A complete plan, however many turns it takes."""
        guess = self._choose(position) if len(position.words) > 1 else int(position.words[0])
        buckets = self._lexicon.play(position, guess)
        children = {pattern: self.grow(child) for pattern, child in buckets.items()}
        return join(self._lexicon, position, guess, children)


class Patched:
    """A one-step plan, with `rescue` called in at the last position that can avoid each loss."""

    def __init__(self, lexicon: Lexicon, choose: Chooser, rescue: Solver) -> None:
        self._lexicon = lexicon
        self._greedy = OneStep(lexicon, choose, allow_losses=True)
        self._rescue = rescue

    def is_exhaustive(self, position: Position) -> bool:
        return False

    def solve(self, position: Position) -> Plan | None:
        return self._patch(self._greedy.grow(position))

    def _patch(self, plan: Plan) -> Plan | None:
        if not any(plan.cost.losses):
            return plan
        if plan.position.turns < 2:
            return None
        children = {}
        for pattern, child in plan.children.items():
            if (patched := self._patch(child)) is None:
                return self._rescue.solve(plan.position)
            children[pattern] = patched
        return join(self._lexicon, plan.position, plan.guess, children)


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
        guesses = np.flatnonzero(lexicon.allowed_mask(position))
        if position.turns == 1:
            guesses = np.intersect1d(guesses, lexicon.heaviest(position))
        uncertainty, largest = self.measure(words)
        guesses = guesses[largest[guesses] < self._weights[words].sum()]  # It must split something.
        for measure in (largest, uncertainty) if self._minimax else (uncertainty,):
            guesses = guesses[measure[guesses] == measure[guesses].min()]
        return most_familiar(lexicon, position, guesses)

    def measure(self, words: Array) -> tuple[Array, Array]:
        """For each guess, the uncertainty that it leaves and its largest bucket."""
        uncertainty, largest = self._engine.spread(words, self._size_log_size, self._weights)
        if self._engine.lexicon.is_weighted:  # Or a word that is nearly certain would go unplayed.
            uncertainty[words] -= self._weights[words] * _WIN_BITS * _FIXED_POINT
        return uncertainty, largest


class LetterFrequency:
    """Chooses by the summed frequency, among the answers, of the letters not yet guessed."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._is_repeat = lexicon.earlier_copies() > 0

    def __call__(self, position: Position) -> int:
        lexicon, words = self._lexicon, position.words
        if len(words) > _PLAUSIBLE_FROM and position.turns != 1:
            informative = self._top_scoring(position, self._untried_words(position))
            patterns = lexicon.matrix[words, informative]
            if (patterns != patterns[0]).any():
                return informative
        heaviest = lexicon.heaviest(position)
        return self._top_scoring(position, heaviest[lexicon.allowed_mask(position)[heaviest]])

    def _untried_words(self, position: Position) -> Array:
        """The legal words not yet played that hold no letter which is ruled out."""
        letters = self._lexicon.letters
        ruled_out = np.zeros(self._lexicon.alphabet_size, np.bool_)
        ruled_out[letters[list(position.played)]] = True
        ruled_out[letters[position.words[0]]] = False
        allowed = self._lexicon.allowed_mask(position) & ~ruled_out[letters].any(axis=1)
        allowed[list(position.played)] = False
        return np.flatnonzero(allowed)

    def _top_scoring(self, position: Position, guesses: Array) -> int:
        letters, worth = self._lexicon.letters, self._lexicon.letter_frequency.copy()
        worth[letters[list(position.played)]] = 0
        scores = (worth[letters[guesses]] * ~self._is_repeat[guesses]).sum(axis=1)
        return most_familiar(self._lexicon, position, guesses[scores == scores.max()])


def most_familiar(lexicon: Lexicon, position: Position, guesses: Array) -> int:
    """Of equally good guesses: a possible answer, else a word on the answer list, else any.

    An unwelcome word comes last of all.
    """
    welcome = guesses[lexicon.tiers[guesses] < UNWELCOME]
    guesses = welcome if len(welcome) else guesses
    possible = np.intersect1d(guesses, lexicon.likeliest(position), assume_unique=True)
    return int((possible if len(possible) else guesses).min())
