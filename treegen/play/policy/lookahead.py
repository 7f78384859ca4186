"""A narrow search for the way to lose fewest words. It may miss one, but what it finds is real.

Asked to lose nothing, it looks for a sure win. A bucket that it won as part of a larger question
takes no more effort when it is asked about alone, a turn later, so a sure win stays sure.

Guesses are tried in order of the danger that they leave. Most of that lies in a *family*: words
that differ at one place only, such as those that end in IGHT.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from treegen.play.policy.position import Position, Words
from treegen.play.policy.roster import LOSES_TIES, PREFERRED
from treegen.play.policy.splitting import Array, smallest

#: A bound on the harm that allows no loss.
NO_LOSS = 1

# Effort is counted in cells, each one guess against one word.
_CELLS_PER_GUESS, _CELLS_PER_SCAN = 10, 20_000  # What a ranking costs beyond its cells.
_RANKING_CELLS = 20_000
_EASY_TRIES, _CELLS_PER_TRY = 2, 1500
_A_LOST_WORD = 65_536
#: By the letters that a guess may still choose freely: the percentage that is lost of a family's
#: words beyond the turns left. With one free letter, each turn tests one word.
_FAMILY_LOSS = (100, 100, 80, 55, 35, 25)
_FREE_IN_NORMAL_MODE = 3  # Few words test more of a family's letters than this.
#: A bucket loses about the square of its words beyond the turns left, over a number that grows by
#: these factors with each turn and each free letter, and is then divided by the third.
_PER_TURN, _PER_LETTER, _CROWD_DIVISOR = 6, 3, 32


class Outcome(NamedTuple):
    guess: int
    lost: list[int]


class Lookahead:
    """Each method that takes a `bound` gives None unless it finds a way to do less harm."""

    def __init__(self, words: Words, effort: int, width: int) -> None:
        """`width` is how many guesses it tries in a bucket with more than three turns left."""
        self._words, self.effort_left, self._width = words, effort, width

    def harm(self, lost: list[int]) -> int:
        """Answers count alike. Other words go by weight."""
        answer_count, weights = self._words.answer_count, self._words.weights
        return sum(1 if word < answer_count else weights.item(word) for word in lost)

    def best(self, position: Position, bound: int) -> Outcome | None:
        """The guess that does least harm, of the few that it tries."""
        # At worst, each turn tests one word.
        best = Outcome(position.words.item(0), position.words[position.turns :].tolist())
        if best.lost and not self._words.is_forced(position) and self.effort_left >= 0:
            if (easy := self._easy_guess(position)) is not None:
                return Outcome(easy, [])
            width = self._width if position.turns > 3 else 1  # Then the danger is nearly exact.
            for guess in self.safest(position, width, _RANKING_CELLS):
                lost = self.lost_after(position, guess, min(bound, self.harm(best.lost)))
                best = best if lost is None else Outcome(guess, lost)
                if not best.lost:
                    break
        return best if self.harm(best.lost) < bound else None

    def lost_after(self, position: Position, guess: int, bound: int) -> list[int] | None:
        lost: list[int] = []
        for bucket in self._words.crowded_buckets(position, guess):
            if (outcome := self.best(bucket, bound - self.harm(lost))) is None:
                return None
            lost += outcome.lost
        return lost

    def first_to_win(self, position: Position, guesses: Iterable[int]) -> int | None:
        """The first of the guesses after which it loses nothing."""
        return next((g for g in guesses if self.lost_after(position, g, NO_LOSS) == []), None)

    def _easy_guess(self, position: Position) -> int | None:
        """One of the first few words, if it leaves a turn for each of the rest. Most do."""
        for guess in self._words.own_guesses(position.words)[:_EASY_TRIES].tolist():
            self.effort_left -= _CELLS_PER_TRY
            if next(self._words.crowded_buckets(position, guess), None) is None:
                return int(guess)
        return None

    def safest(self, position: Position, count: int, cells: int) -> list[int]:
        """The guesses that leave least danger, of as many as `cells` can rank."""
        guesses = self._words.guesses(position, cells)
        self.effort_left -= len(guesses) * (len(position.words) + _CELLS_PER_GUESS)
        self.effort_left -= len(self._words.legal(position.rows)) + _CELLS_PER_SCAN
        marks = self._words.marks[guesses]
        keys = 4 * self._dangers(guesses, position) + 2 * (marks & LOSES_TIES > 0)
        return list(guesses[smallest(keys + (marks & PREFERRED == 0), count)].tolist())

    def _dangers(self, guesses: Array, position: Position) -> Array:
        """An estimate of the words that each guess will lose. With one turn after it, exact."""
        turns, words = position.turns - 1, position.words.tolist()
        families = self._families(words, turns) if turns > 1 else []
        crowds = self._words.splitter.crowds(guesses, [words, *families], turns)
        losses = crowds.extra * _A_LOST_WORD
        if turns > 1:
            free = self._free_letters(crowds.code)
            ease = _PER_TURN ** min(turns, 6) * _PER_LETTER**free // _CROWD_DIVISOR
            in_bucket = np.minimum(losses, losses * crowds.extra // ease)
            losses = np.where(crowds.group, losses * np.take(_FAMILY_LOSS, free) // 100, in_bucket)
        return np.bincount(crowds.guess, losses, len(guesses)).astype(np.int64)

    def _free_letters(self, codes: Array) -> Array:
        """After a row with each code, how many letters the next guess may choose freely."""
        demands, length = self._words.demands, self._words.length
        if demands.heeds_misses or not demands.restricts:
            return np.array(1 if demands.heeds_misses else _FREE_IN_NORMAL_MODE)
        revealed = np.bitwise_count(codes >> length).astype(np.int64)
        return np.array(length - revealed).clip(max=len(_FAMILY_LOSS) - 1)

    def _families(self, words: list[int], room: int) -> list[list[int]]:
        """Those with more than `room` words."""
        families = defaultdict(list)
        for word in words:
            for name in _family_names(self._words.spellings[word]):
                families[name].append(word)
        return [family for family in families.values() if len(family) > room]


@lru_cache(4096)
def _family_names(word: str) -> list[str]:
    return [f"{word[:place]} {word[place + 1 :]}" for place in range(len(word))]
