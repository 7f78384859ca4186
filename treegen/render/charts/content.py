"""What a sheet says, whatever format it is printed in. All its words are in capitals."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from treegen.rules.patterns import Row


class Line(NamedTuple):
    """After `rows`, play `guess`. An indented line prints only its last row."""

    level: int
    rows: tuple[Row, ...]
    guess: str
    #: How many answers are left, and their names as they may be printed.
    left: int = 0
    answers: tuple[str, ...] = ()
    #: On a pocket chart, the answers that lead to no line under this one, each with the pattern
    #: that the guess gets from it.
    choices: tuple[tuple[str, str], ...] = ()
    #: What stands before the line: its number in the index, or a star.
    mark: str = ""
    #: Whether the line takes the place of an opening word.
    is_exception: bool = False

    @property
    def place(self) -> str:
        """A name for the position in which the last of the rows is played, to link to."""
        return "-".join(["start", *(row.pattern for row in self.rows[:-1])])


class Section(NamedTuple):
    heading: str
    #: Each is a line, and then those indented under it.
    families: list[list[Line]]


class Step(NamedTuple):
    """A row of the game that a sheet gives as its example."""

    row: Row
    reason: str


@dataclass(frozen=True)
class Sheet:
    """A card, a pocket chart or a full chart."""

    title: str
    opening: tuple[str, ...]
    instructions: tuple[str, ...]
    example: Sequence[Step]
    #: Each comes after the one that it follows from.
    lines: Sequence[Line]
    #: How to read the lines.
    key: str
    figures: str
    #: The game that the figures hold for.
    facts: str
    rule_heading: str
    #: The code of the language that it is in.
    language: str
    #: What comes before the rule: how often it loses, and what to learn first.
    notice: str = ""
    #: A card's lines, by how many rows they follow. A full chart has none.
    sections: Sequence[Section] = ()
    #: Words to print under the lines, by their heading.
    word_lists: Sequence[tuple[str, tuple[str, ...]]] = ()
    #: Each word that a reader may think of, with the number of the first line that it fits.
    index: Sequence[tuple[str, str]] = ()
    index_help: str = ""
    #: Whether it is short enough for a wallet, or one screen of a phone.
    is_small: bool = False
    is_full: bool = False
    #: A full chart's instructions where lines are links, and none is indented.
    on_screen: tuple[str, ...] = ()
