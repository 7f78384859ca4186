"""Playing out every combination of a few words on several boards. joint.js does the same."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from treegen.play.policy.position import Words
from treegen.play.policy.splitting import Array
from treegen.rules.patterns import score

#: One turn, or a certainty, in whole numbers.
TURN = 65_536

Board = tuple[int, ...]


#: The chance of losing, rounded up so that it is 0 only if the game cannot be lost, and the turns.
Outlook = tuple[int, int]


class Endgame:
    """After the first guess it plays only words that may win, so real play does no worse."""

    def __init__(self, words: Words) -> None:
        self._words = words
        self._best, self._split = cache(self._find_best), cache(self._find_split)
        self._score = cache(score)
        self._own_guesses = cache(lambda board: words.own_guesses(np.array(board)).tolist())

    def ranked(
        self, words: Sequence[Array], favourites: list[int], turns: int
    ) -> tuple[list[int], bool]:
        """The favourites and the boards' own words, best first, and whether the best is sure."""
        boards = tuple(tuple(each.tolist()) for each in words)
        guesses = dict.fromkeys([*favourites, *self._own_guesses(min(boards, key=len))])
        outlooks = {guess: self._after(guess, boards, (), turns) for guess in guesses}
        order = sorted(outlooks, key=outlooks.__getitem__)
        return order, outlooks[order[0]][0] == 0

    def _find_best(self, boards: tuple[Board, ...], turns: int) -> Outlook:
        if sum(map(len, boards)) == len(boards):
            count = len(set(boards))
            return TURN * (count > turns), TURN * count
        guesses = self._own_guesses(min(boards, key=len))  # They are the likeliest to win.
        return min([self._after(guess, boards, (), turns) for guess in guesses])

    def _after(
        self, guess: int, boards: tuple[Board, ...], seen: tuple[Board, ...], turns: int
    ) -> Outlook:
        """The mean over the colours that `boards` may show; `seen` have shown theirs."""
        risk = later = total = 0
        rest = boards[1:]
        for left, weight in self._split(boards[0], guess):
            if rest:
                its_risk, its_turns = self._after(guess, rest, seen + left, turns)
            else:
                its_risk, its_turns = self._best(seen + left, turns - 1)
                its_turns += TURN
            risk += weight * its_risk
            later += weight * its_turns
            total += weight
        return -(-risk // total), later // total

    def _find_split(self, board: Board, guess: int) -> list[tuple[tuple[Board, ...], int]]:
        """For each bucket, the board that it leaves open, if it does, and its weight."""
        words, weights = self._words.spellings, self._words.weights
        buckets: dict[str, list[int]] = {}
        for word in board:
            buckets.setdefault(self._score(words[guess], words[word]), []).append(word)
        return [
            (() if bucket == [guess] else (tuple(bucket),), sum(map(weights.item, bucket)))
            for bucket in buckets.values()
        ]
