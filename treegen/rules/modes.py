"""What each mode demands of a guess. The kernels, the policy and the page all read this table."""

from collections.abc import Iterable
from typing import NamedTuple

from treegen.rules.patterns import Row

#: A key of `MODES`.
Mode = str


class Demands(NamedTuple):
    """Which of the things that a row reveals must be true of every later guess."""

    #: A green letter stays in its place.
    keeps_greens: bool = False
    #: A green or yellow letter is used again, as many times as it was revealed.
    reuses_letters: bool = False
    #: No letter goes back where it was not green, and a grey one is used no more than was revealed.
    heeds_misses: bool = False
    #: The same for a player. It follows "In hard mode,".
    rule: str = ""

    @property
    def restricts(self) -> bool:
        """Whether the legal guesses depend on the rows at all."""
        return self.keeps_greens or self.reuses_letters or self.heeds_misses


MODES: dict[Mode, Demands] = {
    "normal": Demands(),
    "hard": Demands(
        keeps_greens=True,
        reuses_letters=True,
        rule="keep each green in its place and reuse each yellow",
    ),
    "strict": Demands(
        keeps_greens=True,
        reuses_letters=True,
        heeds_misses=True,
        rule="play only words that fit all the colours so far",
    ),
}


def is_legal(word: str, rows: Iterable[Row], mode: Mode) -> bool:
    """Whether `word` may be played after `rows`."""
    demands = MODES[mode]
    return not demands.restricts or all(_meets(demands, word, row) for row in rows)


def _meets(demands: Demands, word: str, row: Row) -> bool:
    revealed = [letter for letter, colour in zip(*row, strict=True) if colour != "B"]
    for own, letter, colour in zip(word, *row, strict=True):
        spare = word.count(letter) - revealed.count(letter)
        repeats_a_miss = (colour != "G" and own == letter) or (colour == "B" and spare > 0)
        if demands.keeps_greens and colour == "G" and own != letter:
            return False
        if demands.reuses_letters and spare < 0:
            return False
        if demands.heeds_misses and repeats_a_miss:
            return False
    return True
