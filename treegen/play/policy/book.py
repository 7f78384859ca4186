"""The hard-mode positions, after popular first words, where a build beats the policy.

trees/make_book.py writes the book.
"""

from collections.abc import Iterable

import orjson

from treegen.files import bundled_path, read_text
from treegen.lists.wordlists import Lists
from treegen.rules.modes import Mode
from treegen.rules.patterns import Row

#: The word to play, for the rows of a position.
Book = dict[str, str]

BOOK_PATH = bundled_path("trees", "books/safe-hard.json")


def book_for(lists: Lists, mode: Mode, limit: int) -> Book:
    """Empty unless this is the game that the book was made for, at whatever odds."""
    saved = orjson.loads(read_text(BOOK_PATH))
    return dict(saved["positions"]) if saved["game"] == describe_game(lists, mode, limit) else {}


def describe_game(lists: Lists, mode: Mode, limit: int) -> list[str | int | None]:
    chosen = lists.answers, lists.guesses, lists.prefer, lists.avoid
    return [mode, limit, *(each.name if each and each.is_bundled else None for each in chosen)]


def book_key(rows: Iterable[Row]) -> str:
    return " ".join(map("=".join, rows))
