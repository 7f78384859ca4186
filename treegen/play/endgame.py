"""Playing out every combination of a few words on several boards. joint.js does the same."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from treegen.play.policy import Policy
from treegen.play.splitting import Array

#: One turn, or a certainty, in whole numbers.
TURN = 65_536

Board = tuple[int, ...]


class Outlook(NamedTuple):
    #: The chance of losing, rounded up so that it is 0 only if the game cannot be lost.
    risk: int
    turns: int


class Endgame:
    """After the first guess it plays only words that may win, so real play does no worse."""

    def __init__(self, policy: Policy) -> None:
        self._policy = policy
        self._buckets: dict[tuple[Board, int], list[tuple[Board, int]]] = {}
        self._outlooks: dict[tuple[tuple[Board, ...], int], Outlook] = {}

    def ranked(
        self, words: Sequence[Array], favourites: list[int], turns: int
    ) -> tuple[list[int], bool]:
        """The favourites and the boards' own words, best first, and whether the best is sure."""
        boards = tuple(tuple(each.tolist()) for each in words)
        guesses = dict.fromkeys([*favourites, *self._own_guesses(boards)])
        outlooks = {guess: self._after(guess, boards, (), turns) for guess in guesses}
        order = sorted(outlooks, key=outlooks.__getitem__)
        return order, outlooks[order[0]].risk == 0

    def _own_guesses(self, boards: Sequence[Board]) -> list[int]:
        """Those of the smallest board, which are the likeliest to win."""
        return list(self._policy.own_guesses(np.array(min(boards, key=len))).tolist())

    def _best(self, boards: tuple[Board, ...], turns: int) -> Outlook:
        if all(len(board) == 1 for board in boards):
            return Outlook(TURN * (len(set(boards)) > turns), TURN * len(set(boards)))
        if (boards, turns) not in self._outlooks:
            self._outlooks[boards, turns] = min(
                self._after(guess, boards, (), turns) for guess in self._own_guesses(boards)
            )
        return self._outlooks[boards, turns]

    def _after(
        self, guess: int, boards: tuple[Board, ...], seen: tuple[Board, ...], turns: int
    ) -> Outlook:
        """The mean over the colours that `boards` may show; `seen` have shown theirs."""
        if not boards:
            risk, later = self._best(seen, turns - 1)
            return Outlook(risk, later + TURN)
        risk = later = total = 0
        for bucket, weight in self._split(boards[0], guess):
            still_open = seen if bucket == (guess,) else (*seen, bucket)
            outlook = self._after(guess, boards[1:], still_open, turns)
            risk += weight * outlook.risk
            later += weight * outlook.turns
            total += weight
        return Outlook(-(-risk // total), later // total)

    def _split(self, board: Board, guess: int) -> list[tuple[Board, int]]:
        """The buckets, each with its weight."""
        if (board, guess) not in self._buckets:
            buckets: dict[int, list[int]] = {}
            codes = self._policy.splitter.codes(guess, np.array(board)).tolist()
            for word, code in zip(board, codes, strict=True):
                buckets.setdefault(code, []).append(word)
            self._buckets[board, guess] = [
                (tuple(words), sum(map(self._policy.weights.item, words)))
                for words in buckets.values()
            ]
        return self._buckets[board, guess]
