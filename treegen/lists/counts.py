"""Which column of a table holds its counts. Ranks, dates and puzzle numbers are not counts."""

import re
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from treegen.lists.numbers import read_number

_COUNT_HEADING = re.compile(r"count(?!r)|freq|occur|weight|prob|percent", re.IGNORECASE)
_NOT_COUNT_HEADING = re.compile(r"rank|date|day|year|index|puzzle|length|\bid\b", re.IGNORECASE)
_VAGUE_HEADING = re.compile(r"\b(no|num|number|game|wordle)\b|#", re.IGNORECASE)
_DATE = re.compile(
    r"\b\d{1,4}([-/.])\d\d?\1\d{1,4}\b|\b20\d\d[01]\d[0-3]\d\b"
    r"|\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-., ]+(\d\d?,? )?20\d\d\b",
    re.IGNORECASE,
)
_SAMPLE_ROWS = 2000
_FEW_ROWS = 10  # So few counts may well be consecutive numbers.


class CountColumn(NamedTuple):
    position: int
    #: Why these may not be counts at all, if there is a reason.
    doubt: str = ""


def is_count_heading(name: str) -> bool:
    return bool(_COUNT_HEADING.search(name)) and not _NOT_COUNT_HEADING.search(name)


def count_column(
    records: list[list[str]], header: list[str], word_column: int, weighted: bool
) -> CountColumn | None:
    """`weighted` says that the table was given for its numbers, so that 1, 2, 3 may be meant."""
    records, names = records[:_SAMPLE_ROWS], dict(enumerate(header))
    columns = {
        i: cells
        for i in range(max(map(len, records)))
        if i != word_column and not _NOT_COUNT_HEADING.search(names.get(i, ""))
        if (cells := [record[i] for record in records if i < len(record) and record[i]])
    }
    if headed := [i for i in columns if is_count_heading(names.get(i, ""))]:
        return CountColumn(min(headed, key=lambda i: "weight" not in names[i]))
    numeric = [i for i, cells in columns.items() if _is_numeric(cells)]
    counts = [
        i
        for i in numeric
        if not _is_numbering(columns[i]) and not _VAGUE_HEADING.search(names.get(i, ""))
    ]
    if weighted and not counts:
        counts = numeric or list(columns)
    if not counts:
        return None
    first, doubt = counts[0], ""
    beside = (" ".join(r[:word_column] + r[word_column + 1 :]) for r in records)
    if all(map(_DATE.search, filter(None, beside))):
        doubt = "the numbers look like dates or puzzle numbers"
    elif len(counts) > 1:
        doubt = f"columns {first + 1} and {counts[1] + 1} could both hold the weights"
    elif _is_numbering(columns[first]) and (
        len(records) > _FEW_ROWS or columns[first][0] in ("1.", "1)")
    ):
        doubt = "the numbers look like ranks"
    return CountColumn(first, doubt)


def is_sum_of_others(counts: list[str]) -> bool:
    """Whether the last count is the total of the rest, give or take their rounding."""
    ungrouped = [re.sub(r"[.,](?=\d{3}\b)", "", count) for count in counts]
    for reading in (counts, ungrouped):
        *others, last = (read_number(count) or Fraction(0) for count in reading)
        if len(others) > 1 and 100 * abs(sum(others) - last) < last:
            return True
    return False


def _is_numeric(cells: list[str]) -> bool:
    """One bad cell must not hide a column."""
    return 2 * sum(read_number(cell) is not None for cell in cells) >= len(cells)


def _is_numbering(cells: list[str]) -> bool:
    """Whether the numbers go up or down in ones, allowing a long list gaps or another order."""
    if not all(re.fullmatch(r"\d{1,9}[.)]?", cell) for cell in cells):
        return False
    numbers = [int(cell.rstrip(".)")) for cell in cells]
    if len(numbers) > _FEW_ROWS and len(set(numbers)) == len(numbers):
        numbers.sort()
    steps = [after - before for before, after in pairwise(numbers)]
    return max(steps.count(1), steps.count(-1)) >= 0.9 * len(steps)
