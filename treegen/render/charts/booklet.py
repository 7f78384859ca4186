"""Cutting a full chart into columns and pages. Lengths are in points."""

from collections.abc import Iterator
from typing import NamedTuple

from treegen.render.charts.content import Chart, Entry
from treegen.render.paper import MARGIN, PAPERS, Paper

LARGE_TYPE = 14

_HEADER, _LARGE_HEADER = 112, 260
_GUTTER = 9
_HEAD_LINES = 5  # A running head shows this many of the guesses above it.
_TYPE_SIZES = (12, 11, 10, 9, 8, 7)
# These are in ems.
_LINE, _LETTER, _TILE, _INDENT, _MAX_INDENT, _COUNT = 1.3, 0.61, 0.8, 1.3, 18, 2.2


class Column(NamedTuple):
    #: The entries that the column's first one hangs from.
    head: list[Entry]
    entries: list[Entry]


class Booklet(NamedTuple):
    type_size: float
    line_height: float
    indent: float
    header_height: float
    gutter: float
    columns_per_page: int
    pages: list[list[Column]]


def lay_out(chart: Chart, paper: Paper, large: bool) -> Booklet:
    """Use the largest type that fits on one page or, failing that, the smallest."""
    for size in (LARGE_TYPE,) if large else _TYPE_SIZES:
        booklet = _lay_out_at(chart, paper, size, _LARGE_HEADER if large else _HEADER)
        if len(booklet.pages) == 1:
            break
    return booklet


def _lay_out_at(chart: Chart, paper: Paper, size: float, header: float) -> Booklet:
    width, height = (side - 2 * MARGIN for side in PAPERS[paper])
    levels = max((len(entry.rows) for entry in chart.entries), default=1) - 1
    indent = min(_INDENT, _MAX_INDENT / max(levels, 1))
    ems = (
        len(chart.opening[0]) * (_LETTER + _TILE) + _LETTER + max(levels * indent, indent + _COUNT)
    )
    per_page = max(1, int((width + _GUTTER) // (ems * size + _GUTTER)))
    first, later = (int(room // (size * _LINE)) for room in (height - header, height))
    columns = list(_columns(chart, [first] * per_page, later))
    pages = [columns[i : i + per_page] for i in range(0, len(columns), per_page)] or [[]]
    return Booklet(size, size * _LINE, size * indent, header, _GUTTER, per_page, pages)


def _columns(chart: Chart, first_heights: list[int], height: int) -> Iterator[Column]:
    heights = iter(first_heights)
    trail = [Entry((), chart.opening[0], ())]
    column, room = Column([], []), 0
    for entry in chart.entries:
        del trail[len(entry.rows) :]
        if room == 0:
            if column.entries:
                yield column
            column = Column(trail[-_HEAD_LINES:], [])
            room = next(heights, height) - len(column.head) - 1
        column.entries.append(entry)
        trail.append(entry)
        room -= 1
    if column.entries:
        yield column
