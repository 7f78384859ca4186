"""Positions as the policy holds them: the words that fit, and the guesses that may be played."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from treegen.play.policy.roster import ALLOWED, AVOIDED, PREFERRED, Roster
from treegen.play.policy.splitting import Array, Splitter, smallest
from treegen.rules.modes import MODES, Mode
from treegen.rules.patterns import Row, fits

#: Each guess as its place in the roster, with the code of its pattern.
CodedRows = tuple[tuple[int, int], ...]

_FEWEST_GUESSES = 12


class Position(NamedTuple):
    #: The words to win, as places in the roster, and so likeliest first.
    words: Array
    turns: int
    rows: CodedRows = ()
    #: Whether guesses keep to the preferred words while an answer remains.
    keeps_to_preferred: bool = True


class Words:
    """A roster under one mode. Words marked `last_resort` are played only if no other fits."""

    def __init__(self, roster: Roster, mode: Mode, last_resort: int = 0) -> None:
        self.spellings, self.answer_count = roster.words, roster.answer_count
        self.weights, self.marks = np.array(roster.weights), np.array(roster.marks)
        self.length, self.splitter = len(roster.words[0]), Splitter(roster.words)
        self.demands, self._last_resort = MODES[mode], last_resort
        self.numbers = {word: number for number, word in enumerate(roster.words)}
        # Each lookup replays the earlier rows, and the lookahead returns to many positions.
        self.fitting, self.legal = lru_cache(4096)(self._fitting), lru_cache(1024)(self._legal)

    def spell(self, words: Array) -> list[str]:
        return [self.spellings[word] for word in words.tolist()]

    def position(self, rows: tuple[Row, ...], limit: int) -> Position:
        words = self.fitting(rows)
        usual = words[self.marks[words] & self._last_resort == 0]
        coded = tuple((self.numbers[row.guess], self.splitter.code_of(row)) for row in rows)
        return Position(usual if len(usual) else words, limit - len(rows), coded)

    def _fitting(self, rows: tuple[Row, ...]) -> Array:
        if not rows:
            return np.arange(len(self.spellings))
        words, row = self.fitting(rows[:-1]), rows[-1]
        codes = self.splitter.codes(self.numbers[row.guess], words)
        kept: Array = words[codes == self.splitter.code_of(row)]
        # A pattern that cannot occur may share the code of one that can.
        return kept if len(kept) and fits(self.spellings[kept[0]], [row]) else kept[:0]

    def _legal(self, rows: CodedRows) -> Array:
        """The allowed words that meet the mode's demands."""
        if not rows:
            return np.flatnonzero(self.marks & (ALLOWED | self._last_resort) == ALLOWED)
        if not self.demands.restricts:
            return self.legal(())
        legal, (guess, code) = self.legal(rows[:-1]), rows[-1]
        # A legal word's code agrees with the row's at each bit that the mode cares about.
        by_place = (1 << self.length) - 1
        greens, letters = code & by_place, code & ~by_place
        must_match = greens * self.demands.keeps_greens | letters * self.demands.reuses_letters
        must_match |= ~code * self.demands.heeds_misses
        kept: Array = legal[(self.splitter.codes(guess, legal) ^ code) & must_match == 0]
        return kept

    def is_forced(self, position: Position) -> bool:
        """Whether each turn can test only one word: the last, or with all tiles but one fixed."""
        greens = position.rows[-1][1] & (1 << self.length) - 1 if position.rows else 0
        is_trap = self.demands.keeps_greens and greens.bit_count() == self.length - 1
        return is_trap or position.turns <= 1

    def crowded_buckets(self, position: Position, guess: int) -> Iterator[Position]:
        """The buckets with too many words to try one by one, largest first."""
        turns = position.turns - 1
        for code, words in self.splitter.buckets(guess, position.words, turns):
            yield Position(
                words, turns, (*position.rows, (guess, code)), position.keeps_to_preferred
            )

    def likeliest(self, words: Array) -> Array:
        """The answers among the words or, if there is none, all of them."""
        answers = words[: words.searchsorted(self.answer_count)]
        return answers if len(answers) else words

    def own_guesses(self, words: Array) -> Array:
        """The likeliest words, less those avoided while a word as likely is not."""
        own = self.likeliest(words)
        avoided = self.marks[own] & AVOIDED > 0
        allowed: Array = own[~avoided | np.logical_and.accumulate(avoided)]
        return allowed

    def guesses(self, position: Position, cells: int) -> Array:
        """The guesses to compare. If there are too many for `cells`, a quick measure thins them."""
        pool, words = self.legal(position.rows), self.likeliest(position.words)
        if position.keeps_to_preferred and words[0] < self.answer_count:
            pool = pool[self.marks[pool] & PREFERRED > 0]
        room = max(cells // len(words), _FEWEST_GUESSES)
        if len(pool) > room:
            pool = pool[smallest(-self.splitter.balance(pool, words), room)]
        chosen = np.zeros(len(self.spellings), np.bool_)
        chosen[pool] = chosen[self.own_guesses(words)[: room // 4]] = True
        return chosen.nonzero()[0]
