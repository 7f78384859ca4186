"""Losing as few words as a narrow search can, where the guard finds no sure win.

The page's rescue.js does the same. Guesses are tried in order of the danger that they leave. Most
of that lies in a *family*: words that differ at one place only, such as those that end in IGHT.
"""

from collections import defaultdict
from functools import lru_cache
from math import inf
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from treegen.play.roster import LOSES_TIES, PREFERRED
from treegen.play.splitting import Array, smallest

if TYPE_CHECKING:
    from treegen.play.policy import Policy, Spot

_EFFORT = 12_000_000  # Cells, each one guess against one word.
_CELLS_PER_GUESS, _CELLS_PER_SCAN = 10, 20_000  # What a ranking costs beyond its cells.
_FIRST_CELLS, _LATER_CELLS = 1_000_000, 20_000  # In one ranking, now and on later turns.
_FIRST_WIDTH = 120  # The guesses tried now. Later it is two, and one for the last three turns.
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


class Rescue:
    def __init__(self, policy: "Policy") -> None:
        self._policy, self._length = policy, len(policy.words[0])
        self._effort_left = _EFFORT
        revealed = np.array([bits.bit_count() for bits in range(1 << self._length)])
        by_mode = {"normal": _FREE_IN_NORMAL_MODE, "hard": self._length - revealed, "strict": 1}
        free = np.asarray(by_mode[policy.mode])
        #: By the half of a code that says which letters were revealed.
        self._free = np.broadcast_to(free, revealed.shape).clip(max=len(_FAMILY_LOSS) - 1)

    def best(self, spot: "Spot", favourite: int) -> Outcome:
        """The guess that loses fewest. One that is not preferred must lose fewer than the rest."""
        best, least = Outcome(favourite, []), 2 * self._harm(spot.words.tolist()) + 2
        safest = self._safest(spot, _FIRST_WIDTH, _FIRST_CELLS)
        for guess in dict.fromkeys([favourite, *safest]):
            is_obscure = not self._policy.marks[guess] & PREFERRED and guess not in spot.words
            if (lost := self.lost_after(spot, guess, (least - is_obscure + 1) // 2)) is not None:
                best, least = Outcome(guess, lost), 2 * self._harm(lost) + is_obscure
            if not least or self._effort_left < 0:
                break
        return best

    def lost_after(self, spot: "Spot", guess: int, bound: float = inf) -> list[int] | None:
        """The words lost after this guess, if it finds a way to do less harm than `bound`."""
        policy, turns = self._policy, spot.turns - 1
        lost: list[int] = []
        for code, words in policy.splitter.buckets(guess, spot.words, turns):
            if self._harm(lost) >= bound:
                return None
            if turns == 1 or self._effort_left < 0 or policy.is_trap(code):
                lost += words[turns:].tolist()
                continue
            if self._is_easy(words, turns):
                continue
            legal = policy.still_legal(spot.legal, guess, code)
            bucket = spot._replace(words=words, legal=legal, turns=turns)
            lost += self._fewest_lost(bucket, bound - self._harm(lost))
        return lost if self._harm(lost) < bound else None

    def _is_easy(self, words: Array, turns: int) -> bool:
        """Whether one of the first few words leaves a turn for each of the rest. Most do."""
        for guess in self._policy.own_guesses(words)[:_EASY_TRIES].tolist():
            self._effort_left -= _CELLS_PER_TRY
            if next(self._policy.splitter.buckets(guess, words, turns - 1), None) is None:
                return True
        return False

    def _harm(self, lost: list[int]) -> int:
        """Answers count alike. Other words, at stake only when no answer is, go by weight."""
        if not lost or lost[0] < self._policy.answer_count:
            return len(lost)
        return sum(map(self._policy.weights.item, lost))

    def _fewest_lost(self, spot: "Spot", bound: float) -> list[int]:
        """It gives up any way that would do as much harm as `bound`."""
        fewest: list[int] = spot.words[spot.turns :].tolist()  # Each turn can test one word.
        for guess in self._safest(spot, 2 if spot.turns > 3 else 1, _LATER_CELLS):
            if (lost := self.lost_after(spot, guess, min(bound, self._harm(fewest)))) is not None:
                fewest = lost
            if not fewest:
                break
        return fewest

    def _safest(self, spot: "Spot", count: int, cells: int) -> list[int]:
        guesses = self._policy.guesses(spot, cells)
        self._effort_left -= len(guesses) * (len(spot.words) + _CELLS_PER_GUESS)
        self._effort_left -= len(spot.legal) + _CELLS_PER_SCAN
        marks = self._policy.marks[guesses]
        keys = 4 * self._dangers(guesses, spot) + 2 * (marks & LOSES_TIES > 0)
        return list(guesses[smallest(keys + (marks & PREFERRED == 0), count)].tolist())

    def _dangers(self, guesses: Array, spot: "Spot") -> Array:
        """An estimate of the words that each guess will lose. With one turn after it, exact."""
        turns, words = spot.turns - 1, spot.words.tolist()
        families = self._families(words, turns) if turns > 1 else []
        crowds = self._policy.splitter.crowds(guesses, [words, *families], turns)
        losses = crowds.extra * _A_LOST_WORD
        if turns > 1:
            free = self._free[crowds.code >> self._length]
            ease = _PER_TURN ** min(turns, 6) * _PER_LETTER**free // _CROWD_DIVISOR
            in_bucket = np.minimum(losses, losses * crowds.extra // ease)
            losses = np.where(crowds.group, losses * np.take(_FAMILY_LOSS, free) // 100, in_bucket)
        return np.bincount(crowds.guess, losses, len(guesses)).astype(np.int64)

    def _families(self, words: list[int], room: int) -> list[list[int]]:
        families = defaultdict(list)
        for word in words:
            for name in _family_names(self._policy.words[word]):
                families[name].append(word)
        return [family for family in families.values() if len(family) > room]


@lru_cache(4096)
def _family_names(word: str) -> list[str]:
    return [f"{word[:place]} {word[place + 1 :]}" for place in range(len(word))]
