"""The hard-mode positions, after popular first words, where a build beats the policy.

trees/make_book.py writes the book. What an entry loses depends on how the policy plays on from it,
so the book holds only for the very words, weights and rules that it was made with.
"""

import zlib
from collections.abc import Iterable

import orjson

from treegen.files import bundled_path, read_text
from treegen.play.roster import Roster
from treegen.rules.modes import Mode
from treegen.rules.patterns import Row

#: For the rows of a position: the word to play, and then the answers that are still lost.
Book = dict[str, list[str]]

BOOK_PATH = bundled_path("trees", "books/safe-hard.json")


def book_for(roster: Roster, mode: Mode, limit: int) -> Book:
    if mode != "hard":
        return {}
    saved = orjson.loads(read_text(BOOK_PATH))
    return dict(saved["positions"]) if saved["game"] == fingerprint(roster, limit) else {}


def fingerprint(roster: Roster, limit: int) -> int:
    return zlib.crc32(orjson.dumps([*roster, limit]))


def book_key(rows: Iterable[Row]) -> str:
    return " ".join(map("=".join, rows))
