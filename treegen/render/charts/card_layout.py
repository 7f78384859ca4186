"""Cutting a card's lines into columns and pages. Lengths are in points."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from treegen.render.charts.booklet import LARGE_TYPE
from treegen.render.charts.card_content import Line
from treegen.render.paper import MARGIN, PAPERS, Paper

_TYPE_SIZES = (12, 11, 10.5, 10, 9.5, 9)
#: The room above the first page's columns, and under the last page's.
_FRAME, _LARGE_FRAME = (170, 56), (345, 125)
_GUTTER = 17
_KEPT_TOGETHER = 6  # A line and those under it are never parted if there are no more than this.
# These are in ems, and agree with card.typ.
_LINE, _TILE, _LETTER, _GAP, _INDENT = 1.56, 1.3, 0.61, 0.7, 1.0


class Column(NamedTuple):
    #: The lines that the column's first one hangs from.
    head: list[Line]
    lines: list[Line]


class CardLayout(NamedTuple):
    type_size: float
    header_height: float
    column_width: float
    columns_per_page: int
    pages: list[list[Column]]


def lay_out(lines: Sequence[Line], paper: Paper, large: bool) -> CardLayout:
    """Use the largest type that fits on one page or, failing that, the smallest."""
    for size in (LARGE_TYPE,) if large else _TYPE_SIZES:
        layout = _lay_out_at(lines, paper, size, *(_LARGE_FRAME if large else _FRAME))
        if len(layout.pages) == 1:
            break
    return layout


def _lay_out_at(
    lines: Sequence[Line], paper: Paper, size: float, header: float, footer: float
) -> CardLayout:
    width, height = (side - 2 * MARGIN for side in PAPERS[paper])
    widest = size * max(map(_ems, lines), default=10)
    across = max(1, int((width + _GUTTER) // (widest + _GUTTER)))
    first, later = (int((room - footer) // (size * _LINE)) for room in (height - header, height))
    columns = _columns(lines, [first] * across, later)
    # Even out the last page's columns.
    full = [first] * across if len(columns) > across else []
    pages_before = (len(columns) - 1) // across
    full += [later] * across * max(0, pages_before - 1)
    for room in range(later if full else first, _KEPT_TOGETHER, -1):
        shorter = _columns(lines, full, room)
        if len(shorter) > len(full) + across:
            break
        columns = shorter
    pages = [columns[i : i + across] for i in range(0, len(columns), across)] or [[]]
    # Spare width goes between the columns, so that a word is nearest to its own colours.
    column_width = min(widest + size, (width + _GUTTER) / across - _GUTTER)
    return CardLayout(size, header, column_width, across, pages)


def _ems(line: Line) -> float:
    letters = len(line.play)
    return line.level * _INDENT + len(line.rows) * (letters * _TILE + _GAP) + letters * _LETTER


def _columns(lines: Sequence[Line], first_heights: list[int], height: int) -> list[Column]:
    heights = iter(first_heights)
    columns: list[Column] = []
    trail: list[Line] = []
    room = 0
    for i, line in enumerate(lines):
        del trail[line.level :]
        if room < _needed(line, lines[i + 1 : i + 1 + _KEPT_TOGETHER]):
            columns.append(Column(list(trail), []))
            room = next(heights, height) - len(trail)
        columns[-1].lines.append(line)
        trail.append(line)
        room -= 1
    return columns


def _needed(line: Line, following: Sequence[Line]) -> int:
    """The room that a line needs, so that it never looks as if nothing hung from it."""
    below = sum(1 for _ in takewhile(lambda later: later.level > line.level, following))
    return 1 + below if below < _KEPT_TOGETHER else 2
