"""Choosing a card's entries for one bucket, with a price on each entry.

A position is *free* if every word that the reader might pick leads only to free positions, in time.
Any other needs an entry. A free one gets an entry only if that saves more than the price.
On a card that is too short to be safe, a lost game has a price too, and so every position is free.

Every cost is in guesses, summed over the answers by weights that average one.
"""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from treegen.search.cards.losses import Way, way_to
from treegen.search.effort.stages import FINISHING_WIDTH, NARROW_WIDTH
from treegen.search.engine import Engine
from treegen.search.kernels import reader
from treegen.search.kernels.state import UNWELCOME, Array
from treegen.search.lexicon import Lexicon, Position
from treegen.tree.opener_score import TURNS

#: A price so high that the fewest entries come first, and the total only breaks ties.
FEWEST = 1e6
#: What a game costs if it is lost by a reader who thinks of rarer words than the card promises for.
_LOSS_PRICE = 4
#: What it costs to print a word from outside the narrowest vocabulary.
_ODD_WORD_PRICE = 30
#: A total that rests on estimates may turn out this much lower.
_OPTIMISM = 0.9
#: The guesses judged one step deep in a bucket, and how many times fewer are followed on each turn.
_CONTENDERS, _NARROWING = 300, 4


class Aid(NamedTuple):
    """Entries as (position, guess), and what the games cost with them."""

    entries: tuple[tuple[Position, int], ...]
    total: float

    def cost(self, price: float) -> float:
        return self.total + price * len(self.entries) if self.entries else self.total


class _Candidate(NamedTuple):
    guess: int
    #: The buckets that it leaves in need of an entry.
    unsafe: float
    total: float


def reader_of(lexicon: Lexicon, knows: Array, loss_price: float) -> reader.Reader:
    weights = lexicon.weights[: lexicon.answer_count]
    return reader.new_reader(weights / weights.mean(), knows, 3**lexicon.length, TURNS, loss_price)


class EntrySearch:
    """For one thread. The lexicon's cover is the reader's other words, and any rarer ones."""

    def __init__(
        self, engine: Engine, knows: Array, safe_guesses: dict[Way, str], loss_price: float
    ) -> None:
        self._safe_guesses = safe_guesses
        self._engine = engine
        self._lexicon = lexicon = engine.lexicon
        self._reader = reader_of(lexicon, knows, loss_price)
        self.may_lose = loss_price < math.inf
        self._is_promised = knows | (np.arange(len(knows)) < lexicon.answer_count)
        self._is_welcome = lexicon.tiers < UNWELCOME
        sizes = np.arange(lexicon.target_count + 1)
        self._entropy_steps = np.diff(sizes * np.log2(sizes.clip(1)))
        # Each price meets the same positions again.
        self._judged: dict[object, tuple[Array, Array, Array]] = {}
        self._unaided_totals: dict[object, float] = {}
        self._buckets: dict[object, list[Position]] = {}

    def best(self, position: Position, price: float, width: int, usual: Aid | None = None) -> Aid:
        """The cheapest aid found among `width` guesses; its total is infinite if there is none.

        With no entry here, the reader plays any word that fits, unless that leads to `usual`.
        """
        best, weights = usual or Aid((), self.unaided(position)), self._weights(position)
        least = price + 2 * weights.sum() - weights[0]
        if position.turns < min(len(weights), 2) or best.cost(price) <= least:
            return best
        width_left = width
        for guess, unsafe, total in self._candidates(position, price):
            hoped_for = total * (_OPTIMISM if unsafe else 1) + price * (1 + unsafe)
            if hoped_for < best.cost(price):
                if unsafe and self._finishing(position, NARROW_WIDTH, np.array([guess])) is None:
                    continue  # In hard mode most are dead ends, which must not use up the width.
                best = self._better(position, guess, price, width, best)
            if not (width_left := width_left - 1):
                break
        if best.total == math.inf and (safe := self._any_safe_guess(position)) is not None:
            best = self._better(position, safe, price, width, best)
        return best

    def after(self, position: Position, guess: int, aid_for: Callable[[Position], Aid]) -> Aid:
        """What follows a guess that needs no entry."""
        aids = list(map(aid_for, self.buckets(position, guess)))
        total = self._weights(position).sum() + sum(aid.total for aid in aids)
        return Aid(tuple(entry for aid in aids for entry in aid.entries), total)

    def judge(self, position: Position, guesses: Array) -> Array:
        """For each guess: the buckets that are not free, and an estimate of the total."""
        results, words = np.empty((2, len(guesses))), self._promised(position)
        self._engine.check_running()
        view = self._lexicon.view
        reader.judge_entries(self._reader, view, words, position.turns, guesses, results)
        return results

    def buckets(self, position: Position, guess: int) -> list[Position]:
        """Those that hold an answer, largest first."""
        key = position.played, position.patterns, position.vocabulary, guess
        if key not in self._buckets:
            buckets = self._lexicon.play(position, guess).values()
            unsolved = (each for each in buckets if each.words[0] < self._lexicon.answer_count)
            self._buckets[key] = sorted(unsolved, key=lambda bucket: -len(bucket.words))
        return self._buckets[key]

    def unaided(self, position: Position) -> float:
        if (key := (position.words.tobytes(), position.turns)) not in self._unaided_totals:
            self._unaided_totals[key] = self._find_unaided(position)
        return self._unaided_totals[key]

    def allowed(self, position: Position) -> Array:
        """The allowed words that are not offensive. An answer may be printed if it has to be."""
        printable, answers = self._is_welcome.copy(), self._lexicon.answers(position)
        printable[answers] |= ~self._reader.knows[answers] | bool(position.vocabulary)
        allowed: Array = self._engine.moves.allowed(position) & printable
        return allowed

    def _promised(self, position: Position) -> Array:
        """The position's words, without the rarer ones."""
        words: Array = position.words[self._is_promised[position.words]]
        return words

    def _weights(self, position: Position) -> Array:
        weights: Array = self._reader.weights[self._lexicon.answers(position)]
        return weights

    def _find_unaided(self, position: Position) -> float:
        view, words, turns = self._lexicon.view, self._promised(position), position.turns
        total = reader.unaided_total(self._reader, view, words, turns)
        is_safe = total < math.inf and not self.may_lose
        if is_safe and len(position.words) > max(turns, len(words)):
            total += _LOSS_PRICE * reader.expected_losses(self._reader, view, position.words, turns)
        return total

    def _oddness(self, position: Position, guesses: Array) -> Array:
        if not position.vocabulary:
            return np.zeros(len(guesses))
        costs: Array = _ODD_WORD_PRICE * ~self.allowed(position._replace(vocabulary=0))[guesses]
        return costs

    def _better(self, position: Position, guess: int, price: float, width: int, best: Aid) -> Aid:
        total = self._weights(position).sum() + self._oddness(position, np.array([guess]))[0]
        aid = Aid(((position, guess),), total)
        for child in self.buckets(position, guess):
            below = self.best(child, price, max(2, width // _NARROWING))
            aid = Aid(aid.entries + below.entries, aid.total + below.total)
            if aid.cost(price) >= best.cost(price):
                return best
        return aid

    def _any_safe_guess(self, position: Position) -> int | None:
        """Any guess that lets every answer be found in time."""
        known = self._safe_guesses.get(way_to(position, self._lexicon))
        if known and (position.vocabulary or not self._engine.moves.widest):
            return self._lexicon.numbers[known]
        allowed = self.allowed(position)
        if position.vocabulary:  # Among so many words, only the engine's own order finds one.
            guess = self._finishing(position, FINISHING_WIDTH)
            if guess is None or allowed[guess]:
                return guess
        return self._finishing(position, FINISHING_WIDTH, np.flatnonzero(allowed))

    def _finishing(
        self, position: Position, width: int, offered: Array | None = None
    ) -> int | None:
        return self._engine.finishing_guess(self._lexicon.answers_only(position), width, offered)

    def _candidates(self, position: Position, price: float) -> Iterator[_Candidate]:
        """Those that look cheapest first."""
        if (key := position.key) not in self._judged:
            guesses = self._contenders(position)
            unsafe, totals = self.judge(position, guesses)
            self._judged[key] = guesses, unsafe, totals + self._oddness(position, guesses)
        guesses, unsafe, totals = self._judged[key]
        for i in np.argsort(totals + price * unsafe, kind="stable"):
            yield _Candidate(int(guesses[i]), unsafe[i], totals[i])

    def _contenders(self, position: Position) -> Array:
        """The guesses that split the words best, and the likeliest answers."""
        allowed, answers = self.allowed(position), self._lexicon.answers(position)
        guesses, words = np.flatnonzero(allowed), self._promised(position)
        uncertainty, view = np.empty(len(guesses)), self._lexicon.view
        reader.measure_entries(self._reader, view, words, guesses, self._entropy_steps, uncertainty)
        guesses = guesses[np.argsort(uncertainty, kind="stable")[:_CONTENDERS]]
        if position.vocabulary:  # Or odd words, being many, would crowd out the usual ones.
            guesses = np.union1d(guesses, self._contenders(position._replace(vocabulary=0)))
        return np.union1d(guesses, answers[allowed[answers]][:_CONTENDERS])
