"""The colours that a guess earns."""

from collections.abc import Iterable
from typing import NamedTuple

COLOUR_NAMES = {"G": "green", "Y": "yellow", "B": "grey"}
#: A game of several boards allows a guess for each, and this many more.
SPARE_TURNS = 5
MOST_BOARDS = 32


class Row(NamedTuple):
    """One line of the board: a guess and its pattern of G, Y and B."""

    guess: str
    pattern: str


def score(guess: str, answer: str) -> str:
    """Return the pattern: greens first, then yellows from left to right."""
    unmatched = [wanted for given, wanted in zip(guess, answer, strict=True) if given != wanted]
    pattern = ""
    for given, wanted in zip(guess, answer, strict=True):
        if given == wanted:
            pattern += "G"
        elif given in unmatched:
            unmatched.remove(given)
            pattern += "Y"
        else:
            pattern += "B"
    return pattern


def is_win(pattern: str) -> bool:
    return not pattern.strip("G")


def fits(word: str, rows: Iterable[Row]) -> bool:
    """Whether `word` could be the answer."""
    return all(score(guess, word) == pattern for guess, pattern in rows)
