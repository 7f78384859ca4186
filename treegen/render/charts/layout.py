"""Cutting the lines of a card or a full chart into columns and pages. Lengths are in points."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from treegen.render.paper import LARGE_TYPE, LETTER_WIDTH, MARGIN, PAPERS, Paper
from treegen.rules.patterns import Row

_HEAD_LINES = 5  # A column's head shows this many of the lines above it.
_LEAST_LINES = 14  # Columns that are this short are not spread over more of the page.


class Line(NamedTuple):
    """An entry as printed, in capitals: only the rows that the line it hangs from does not have."""

    level: int
    rows: tuple[Row, ...]
    guess: str
    #: The words that may be hidden here, if the sheet lists or counts them.
    words: tuple[str, ...] = ()
    #: Pocket charts only: the pattern that the guess gets from each of those words.
    patterns: tuple[str, ...] = ()


class Step(NamedTuple):
    """A row of the game that a sheet gives as its example."""

    row: Row
    reason: str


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
    column_width: float
    columns_per_page: int
    pages: list[list[Column]]


class _Measures(NamedTuple):
    """The shape of a kind of sheet, which must agree with its templates."""

    type_sizes: tuple[float, ...]
    #: The room above the first page's columns, and under every page's.
    header: float
    footer: float
    gutter: float
    line_ems: float
    indent_ems: float
    widest_ems: float
    #: A line and those under it are never parted if there are no more than this.
    kept_together: int = 1
    #: The line that all the others hang from. It heads every column, with a gap under the head.
    root: Line | None = None


def lay_out_card(lines: Sequence[Line], paper: Paper, large: bool, losses: str = "") -> Layout:
    """The sentence on `losses` has room over the footer, unless it is long enough to run on."""
    per_line, line_height = (55, 18) if large else (82, 12)
    for_losses = (min(len(losses) // per_line, 8) + 2) * line_height if losses else 0

    def ems(line: Line) -> float:
        letters = len(line.guess)
        return line.level + len(line.rows) * (letters * 1.3 + 0.7) + letters * LETTER_WIDTH

    measures = _Measures(
        type_sizes=(LARGE_TYPE,) if large else (12, 11, 10.5, 10, 9.5, 9),
        header=345 if large else 170,
        footer=(125 if large else 56) + for_losses,
        gutter=17,
        line_ems=1.56,
        indent_ems=1,
        widest_ems=max(map(ems, lines), default=10),
        kept_together=6,
    )
    return _lay_out(lines, paper, measures)


def lay_out_booklet(first: str, lines: Sequence[Line], paper: Paper, large: bool) -> Layout:
    indents = max((line.level for line in lines), default=1) - 1
    indent = min(1.3, 18 / max(indents, 1))
    tiles_and_word, count = len(first) * (0.88 + LETTER_WIDTH) + 0.4, 2.2
    measures = _Measures(
        type_sizes=(20, 18, 16, LARGE_TYPE, *(() if large else (12, 11, 10, 9, 8, 7))),
        header=350 if large else 180,
        footer=0,
        gutter=9,
        line_ems=1.3,
        indent_ems=indent,
        widest_ems=tiles_and_word + max(indents * indent, indent + count),
        root=Line(0, (), first),
    )
    return _lay_out(lines, paper, measures)


def _lay_out(lines: Sequence[Line], paper: Paper, measures: _Measures) -> Layout:
    """Use the largest type that fits on one page or, failing that, the smallest."""
    width, height = (side - 2 * MARGIN for side in PAPERS[paper])
    header, gutter = measures.header, measures.gutter
    for size in measures.type_sizes:
        widest, line_height = size * measures.widest_ems, size * measures.line_ems
        across = max(1, int((width + gutter) // (widest + gutter)))
        first = int((height - measures.footer - header) // line_height)
        later = int((height - measures.footer) // line_height)
        heights = [first] * across + [later] * len(lines)
        columns = _columns(lines, heights, measures)
        if len(columns) <= across:
            break
    # Shorten the last page's columns for as long as its lines still fit, to even them out.
    before = max(0, len(columns) - 1) // across * across
    for room in range(heights[before] - 1, 0, -1):
        shorter = _columns(lines, heights[:before] + [room] * len(lines), measures)
        if len(shorter) > (before + across if room >= _LEAST_LINES else len(columns)):
            break
        columns = shorter
    pages = [columns[i : i + across] for i in range(0, len(columns), across)] or [[]]
    # Spare width goes between the columns, so that a word is nearest to its own colours.
    column_width = min(widest + size, (width + gutter) / across - gutter)
    indent = size * measures.indent_ems
    return Layout(size, line_height, indent, header, gutter, column_width, across, pages)


def _columns(lines: Sequence[Line], heights: list[int], measures: _Measures) -> list[Column]:
    """`heights` says how many lines each column holds."""
    columns: list[Column] = []
    trail, gap = ([measures.root], 1) if measures.root else ([], 0)
    room = 0
    for i, line in enumerate(lines):
        del trail[line.level :]
        if room < _needed(line, lines[i + 1 : i + 1 + measures.kept_together], measures):
            head = trail[-_HEAD_LINES:]
            room = heights[len(columns)] - len(head) - gap
            columns.append(Column(head, []))
        columns[-1].lines.append(line)
        trail.append(line)
        room -= 1
    return columns


def _needed(line: Line, following: Sequence[Line], measures: _Measures) -> int:
    """The room that a line needs, so that it never looks as if nothing hung from it."""
    below = sum(1 for _ in takewhile(lambda later: later.level > line.level, following))
    return 1 + below if below < measures.kept_together else 2
