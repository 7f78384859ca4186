"""The `optimal` strategy: the smallest total over all of a position's words."""

from treegen.search.engine import Engine
from treegen.search.kernels.state import EXHAUSTIVE
from treegen.search.lexicon import Position
from treegen.search.plan import Plan, join


class Optimal:
    """Tries each bucket's `width` most promising guesses, and all of them in a small bucket.

    Where none of them fits the limit, it settles for any that does among `rescue_width` more.
    """

    def __init__(self, engine: Engine, width: int, rescue_width: int) -> None:
        self._engine = engine
        self._width = width
        self._rescue_width = rescue_width

    def is_exhaustive(self, position: Position) -> bool:
        small = len(position.words) <= self._engine.tuning.small_bucket or position.turns <= 2
        return small or self._width == EXHAUSTIVE

    def solve(self, position: Position) -> Plan | None:
        exhaustive = self.is_exhaustive(position)
        best = self._engine.best_guess(position, EXHAUSTIVE if exhaustive else self._width)
        guess = best[1] if best else None
        if guess is None and not exhaustive:
            guess = self._engine.finishing_guess(position, self._rescue_width)
        if guess is None:
            return None
        lexicon = self._engine.lexicon
        children = {}
        for pattern, child in lexicon.play(position, guess).items():
            plan = self.solve(child)
            assert plan, "the search chose this guess because all its buckets can be finished"
            children[pattern] = plan
        return join(lexicon, position, guess, children, exhaustive)
