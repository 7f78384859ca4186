"""Choosing a card's entries for one bucket, with a price on each entry.

A position is *free* if every word that the reader might pick leads only to free positions, in time.
Any other needs an entry. A free one gets an entry only if that saves more guesses than the price.
"""

import math
from typing import NamedTuple

import numpy as np

from treegen.search.effort.stages import RESCUE_WIDTH
from treegen.search.engine import Engine
from treegen.search.kernels import reader
from treegen.search.kernels.floor import floor_after
from treegen.search.kernels.state import UNWELCOME, Array
from treegen.search.lexicon import Position
from treegen.search.moves.order import EvenSplit
from treegen.tree.opener_score import TURNS

#: A price so high that the fewest entries come first, and the total only breaks ties.
FEWEST = 1e6
#: A total that rests on estimates may turn out this much lower.
_OPTIMISM = 0.9
#: The guesses judged one step deep in a bucket, and how many times fewer are followed on each turn.
_CONTENDERS, _NARROWING = 300, 4


class Aid(NamedTuple):
    """Entries as (position, guess), and the guesses to expect with them, over the answers."""

    entries: tuple[tuple[Position, int], ...]
    total: float

    def cost(self, price: float) -> float:
        return self.total + price * len(self.entries)


_NO_AID = Aid((), math.inf)


class EntrySearch:
    """For one thread. The lexicon's cover is the reader's words that are not answers."""

    def __init__(self, engine: Engine, knows: Array) -> None:
        self._engine = engine
        self._lexicon = lexicon = engine.lexicon
        self._reader = reader.new_reader(lexicon.answer_count, knows, 3**lexicon.length, TURNS)
        self._printable = knows & (lexicon.tiers < UNWELCOME)
        self._entropy = EvenSplit(engine)
        self._judged: dict[object, tuple[Array, Array, Array]] = {}

    def unaided(self, position: Position) -> float:
        view = self._lexicon.view
        return reader.unaided_total(self._reader, view, position.words, position.turns)

    def judge(self, position: Position, guesses: Array) -> Array:
        """For each guess: the buckets that are not free, and an estimate of the total."""
        results, view = np.empty((2, len(guesses))), self._lexicon.view
        self._engine.check_running()
        reader.judge_entries(self._reader, view, position.words, position.turns, guesses, results)
        return results

    def best(self, position: Position, price: float, width: int) -> Aid:
        """The cheapest aid found among `width` guesses; its total is infinite if there is none."""
        best, answers = Aid((), self.unaided(position)), len(self._lexicon.answers(position))
        least = price + floor_after(answers, answers + 1)
        if position.turns < min(answers, 2) or best.total <= least:
            return best
        guesses, unsafe, totals = self._candidates(position)
        estimates = totals + price * unsafe
        for i in np.argsort(estimates, kind="stable")[:width]:
            hoped_for = totals[i] * (_OPTIMISM if unsafe[i] else 1) + price * (1 + unsafe[i])
            if hoped_for < best.cost(price):
                best = self._better(position, int(guesses[i]), price, width, best)
        if best.total == math.inf and (guess := self._finishing_guess(position)) is not None:
            best = self._better(position, guess, price, width, best)
        return best

    def _better(self, position: Position, guess: int, price: float, width: int, best: Aid) -> Aid:
        aid = Aid(((position, guess),), len(self._lexicon.answers(position)))
        narrower = max(2, width // _NARROWING)
        for child in self.buckets(position, guess):
            below = self.best(child, price, narrower)
            aid = Aid(aid.entries + below.entries, aid.total + below.total)
            if aid.cost(price) >= best.cost(price):
                return best
        return aid

    def buckets(self, position: Position, guess: int) -> list[Position]:
        """Those that hold an answer, largest first."""
        buckets = self._lexicon.play(position, guess).values()
        unsolved = (bucket for bucket in buckets if bucket.words[0] < self._lexicon.answer_count)
        return sorted(unsolved, key=lambda bucket: -len(bucket.words))

    def _finishing_guess(self, position: Position) -> int | None:
        answers, width = self._lexicon.answers_only(position), RESCUE_WIDTH
        return self._engine.finishing_guess(answers, width, np.flatnonzero(self._allowed(position)))

    def _allowed(self, position: Position) -> Array:
        """The reader's inoffensive words, and answers that the reader would never think of."""
        allowed, answers = self._printable.copy(), self._lexicon.answers(position)
        allowed[answers] |= ~self._reader.knows[answers]
        allowed &= self._engine.moves.allowed(position)
        return allowed

    def _candidates(self, position: Position) -> tuple[Array, Array, Array]:
        if (key := position.key) not in self._judged:
            answers = self._lexicon.answers(position)
            # The answers decide the total, and all the words what the reader can be misled by.
            uncertainty = (
                self._entropy.measure(answers)[0] + self._entropy.measure(position.words)[0]
            )
            allowed = self._allowed(position)
            guesses = np.flatnonzero(allowed)
            guesses = guesses[np.argsort(uncertainty[guesses], kind="stable")[:_CONTENDERS]]
            guesses = np.union1d(guesses, answers[allowed[answers]][:_CONTENDERS])
            unsafe, totals = self.judge(position, guesses)
            self._judged[key] = guesses, unsafe, totals
        return self._judged[key]
