"""The colours that a guess earns, and the guesses that they leave legal."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, get_args

Mode = Literal["normal", "hard", "strict"]
MODES: tuple[Mode, ...] = get_args(Mode)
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


def is_legal(word: str, rows: Iterable[Row], mode: Mode) -> bool:
    """Whether `word` may be played after `rows`."""
    if mode == "strict":
        return fits(word, rows)
    return mode == "normal" or all(_reuses_hints(word, row) for row in rows)


def _reuses_hints(word: str, row: Row) -> bool:
    tiles = list(zip(row.guess, row.pattern, strict=True))
    revealed = [letter for letter, colour in tiles if colour != "B"]
    greens_stay = all(word[i] == letter for i, (letter, tile) in enumerate(tiles) if tile == "G")
    return greens_stay and all(word.count(letter) >= revealed.count(letter) for letter in revealed)
