"""What happens when a person plays any word that they know and that fits, to the game's end."""

from collections.abc import Iterator
from functools import cache
from itertools import count
from typing import NamedTuple

from treegen.errors import InputError, flag
from treegen.lists.wordlists import Lists
from treegen.rules.buckets import Bucket
from treegen.rules.patterns import score

#: The parts of one bucket that are followed: some minutes, and a gigabyte.
_MOST_PARTS = 1_000_000


class Outcome(NamedTuple):
    """The games from a position on. Sums are over the answers, with every choice equally likely."""

    worst: int
    total: float
    weighted_total: float
    losses: float
    #: The answers that some choice loses.
    lost: frozenset[str]


class FreePlay:
    """For one bucket, which can have very many parts. So a part is a number: a bit for each word.

    Where the reader knows none of the words left, the game is lost, and any of them is played.
    It gives up, with an InputError, once it has followed `most_parts`.
    """

    def __init__(
        self, words: Bucket, lists: Lists, known: frozenset[str], most_parts: int = _MOST_PARTS
    ) -> None:
        self._words, self._most_parts = words, most_parts
        self._answers, self._known = self._part_of(lists.answer_set), self._part_of(known)
        self._weights = [lists.weight_of.get(word, 0) for word in words]
        self._alike = list(map(self._alike_for, words))
        self._parts_met = count()
        self._lengths, self._losses = cache(self._find_lengths), cache(self._find_losses)

    def outcome(self, turns: int) -> Outcome:
        whole = (1 << len(self._words)) - 1
        losses, lost = self._losses(whole, turns)
        named = frozenset(self._words[place] for place in _places(lost))
        return Outcome(*self._lengths(whole), losses, named)

    def _part_of(self, words: frozenset[str]) -> int:
        return sum(1 << place for place, word in enumerate(self._words) if word in words)

    def _alike_for(self, guess: str) -> list[int]:
        """For each word, all those that give the guess the same pattern."""
        patterns = [score(guess, word) for word in self._words]
        parts = dict.fromkeys(patterns, 0)
        for place, pattern in enumerate(patterns):
            parts[pattern] |= 1 << place
        return [parts[pattern] for pattern in patterns]

    def _split(self, part: int) -> tuple[int, list[int]]:
        """How many choices there are, and every part with an answer that any of them leaves."""
        choices, left = part & self._known or part, []
        for guess in _places(choices):
            alike, answers = self._alike[guess], part & self._answers & ~(1 << guess)
            while answers:
                left.append(each := part & alike[answers.bit_length() - 1])
                answers &= ~each
        return choices.bit_count(), left

    def _find_lengths(self, part: int) -> tuple[int, float, float]:
        if next(self._parts_met) > self._most_parts:
            raise InputError(
                f"The opening leaves {len(self._words):,} words to choose from, which is too many "
                f"games to check. Give more {flag('--entries')}, or a longer {flag('--prefix')}."
            )
        choices, left = self._split(part)
        worsts, totals, weighted = zip((0, 0, 0), *map(self._lengths, left), strict=True)
        weights = [self._weights[place] for place in _places(part & self._answers)]
        means = len(weights) + sum(totals) / choices, sum(weights) + sum(weighted) / choices
        return 1 + max(worsts), *means

    def _find_losses(self, part: int, turns: int) -> tuple[float, int]:
        """How many games are lost on average, and which answers can be."""
        answers = part & self._answers
        if turns <= 0 or not part & self._known:
            return answers.bit_count(), answers
        if self._lengths(part)[0] <= turns and not answers & ~self._known:
            return 0.0, 0
        choices, left = self._split(part)
        losses, lost = 0.0, 0
        for each in left:
            more, others = self._losses(each, turns - 1)
            losses, lost = losses + more, lost | others
        return losses / choices, lost


def _places(part: int) -> Iterator[int]:
    while part:
        yield (place := part.bit_length() - 1)
        part ^= 1 << place
