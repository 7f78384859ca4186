"""Cutting the lines of a full chart into columns and pages. Lengths are in points."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from treegen.render.charts.content import Line
from treegen.render.paper import LARGE_TYPE, LETTER_WIDTH, MARGIN, PAPERS, Paper

_HEAD_LINES = 5  # A column's head shows this many of the lines above it.
_LEAST_LINES = 14  # Columns that are this short are not spread over more of the page.
_GUTTER = 9
_LINE_EMS = 1.3


class Column(NamedTuple):
    #: The lines that the column's first one hangs from.
    head: list[Line]
    lines: list[Line]


class Layout(NamedTuple):
    type_size: float
    line_height: float
    indent: float
    header_height: float
    gutter: float
    columns_per_page: int
    pages: list[list[Column]]


def lay_out_booklet(first: str, lines: Sequence[Line], paper: Paper, large: bool) -> Layout:
    """Use the largest type that fits on one page or, failing that, the smallest."""
    width, height = (side - 2 * MARGIN for side in PAPERS[paper])
    header, root = 370 if large else 190, Line(0, (), first)
    indents = max((line.level for line in lines), default=1) - 1
    indent = min(1.3, 18 / max(indents, 1))
    tiles_and_word, count = len(first) * (0.88 + LETTER_WIDTH) + 0.4, 2.2
    widest_ems = tiles_and_word + max(indents * indent, indent + count)
    for size in (20, 18, 16, LARGE_TYPE, *(() if large else (12, 11, 10, 9, 8, 7))):
        line_height = size * _LINE_EMS
        across = max(1, int((width + _GUTTER) // (size * widest_ems + _GUTTER)))
        heights = [int((height - header) // line_height)] * across
        heights += [int(height // line_height)] * len(lines)
        columns = _columns(root, lines, heights)
        if len(columns) <= across:
            break
    # Shorten the last page's columns for as long as its lines still fit, to even them out.
    before = max(0, len(columns) - 1) // across * across
    for room in range(heights[before] - 1, 0, -1):
        shorter = _columns(root, lines, heights[:before] + [room] * len(lines))
        if len(shorter) > (before + across if room >= _LEAST_LINES else len(columns)):
            break
        columns = shorter
    pages = [columns[i : i + across] for i in range(0, len(columns), across)] or [[]]
    return Layout(size, line_height, size * indent, header, _GUTTER, across, pages)


def _columns(root: Line, lines: Sequence[Line], heights: list[int]) -> list[Column]:
    """`heights` says how many lines each column holds. A gap under its head takes one."""
    columns: list[Column] = []
    trail, room = [root], 0
    for line, following in pairwise([*lines, root]):
        del trail[line.level :]
        # A line never ends a column if it would look as if nothing hung from it.
        if room < (2 if following.level > line.level else 1):
            head = trail[-_HEAD_LINES:]
            room = heights[len(columns)] - len(head) - 1
            columns.append(Column(head, []))
        columns[-1].lines.append(line)
        trail.append(line)
        room -= 1
    return columns
