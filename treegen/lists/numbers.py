"""Reading the numbers beside words exactly: 1200, 1,200, 0.25, 0,25, 2.5e-4, 1/3 and 25%."""

import logging
import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from treegen.errors import InputError, quoted

log = logging.getLogger(__name__)

#: So few counts may well be consecutive numbers.
FEW_ROWS = 10
_MAX_CHARACTERS = 100
_MAX_EXPONENT = 324  # Every float can be written within this.
_PATTERNS = {
    mark: re.compile(
        rf"(?P<sign>[-+]?)(?=[{mark}]?\d)(?P<whole>\d*|[1-9]\d{{0,2}}(?:[{group}'’\s]\d{{3}})+)"
        rf"(?:[{mark}](?P<part>\d*))?(?:[eE](?P<exponent>[-+]?\d+))?"
        r"(?:\s*/\s*(?P<divisor>[1-9]\d*))?\s*(?P<percent>%?)"
    )
    for mark, group in (".,", ",.")
}


class Cell(NamedTuple):
    """Text where a word should be, and any count beside it, as written."""

    text: str
    place: str
    number: str = ""


def read_number(text: str, decimal_marks: str = ".,") -> Fraction | None:
    """The value under the first decimal mark that makes sense of it."""
    if len(text) > _MAX_CHARACTERS:
        return None
    if text.isdecimal():
        return Fraction(int(text))
    match = next(filter(None, (_PATTERNS[mark].fullmatch(text) for mark in decimal_marks)), None)
    if not match or abs(exponent := int(match["exponent"] or 0)) > _MAX_EXPONENT:
        return None
    part = match["part"] or ""
    digits = int(match["sign"] + re.sub(r"\D", "", match["whole"]) + part)
    exponent -= len(part) + 2 * len(match["percent"])
    divisor = int(match["divisor"] or 1)
    return Fraction(digits * 10 ** max(exponent, 0), divisor * 10 ** max(-exponent, 0))


def read_counts(
    cells: Sequence[Cell], origin: str, cell_mark: str = "", usual_mark: str = ""
) -> list[Fraction]:
    """Each cell's count, or 0 for a blank. One decimal mark must serve for them all.

    If either mark would, with different ratios, `usual_mark` is used with a notice. Without one,
    that is an error. `cell_mark` is what parts the file's cells, and is empty for JSON.
    """
    has_marks = any("." in cell.number or "," in cell.number for cell in cells)
    decimal_marks = ".," if has_marks and cell_mark else "."
    usual_mark = "." if cell_mark == "," else usual_mark
    readings = {
        mark: [read_number(cell.number or "0", mark) for cell in cells] for mark in decimal_marks
    }
    mark = min(readings, key=lambda mark: sum(value is None for value in readings[mark]))
    counts = _checked(cells, readings.pop(mark), origin)
    for other_mark, other in readings.items():
        if None not in other and (cell := _ambiguous_cell(cells, counts, other)):
            subject = f"{origin}, {cell.place}: {quoted(cell.number)}"
            if not usual_mark:
                raise InputError(
                    f"{subject} could be a decimal or be in thousands. Write the numbers without "
                    "thousands separators, or add a 0 after the last decimal."
                )
            reading = "a decimal" if usual_mark in cell.number else "in thousands"
            log.warning(f"{subject} and numbers like it are read as {reading}.")
            if usual_mark == other_mark:
                return _checked(cells, other, origin)
    return counts


def _checked(cells: Sequence[Cell], values: list[Fraction | None], origin: str) -> list[Fraction]:
    has_percentages = any(cell.number.endswith("%") for cell in cells)
    counts = []
    for cell, value in zip(cells, values, strict=True):
        if value is None and read_number(cell.number) is None:
            fault = "cannot be read as a finite number. Write one such as 1200, 0.25, 1/4 or 25%"
        elif value is None:
            fault = "uses points or commas unlike the other numbers. Write them all one way"
        elif value.numerator < 0:
            fault = "is negative. Write 0 or more"
        elif has_percentages and value > 1 and not cell.number.endswith("%"):
            fault = "has no % sign, but other numbers do. Write them all one way"
        else:
            counts.append(value)
            continue
        raise InputError(
            f"{origin}, {cell.place}: {quoted(cell.number)}, beside {quoted(cell.text)}, {fault}."
        )
    return counts


def _ambiguous_cell(
    cells: Sequence[Cell], one: Sequence[Fraction], other: Sequence[Fraction | None]
) -> Cell | None:
    """The first cell that two readings differ on, if they give different ratios."""
    if len({b / a for a, b in zip(one, other, strict=True) if a and b}) < 2:
        return None
    return next(cell for cell, a, b in zip(cells, one, other, strict=True) if a != b)


def is_sum_of_others(counts: list[str]) -> bool:
    """Whether the last count is the total of the rest, give or take their rounding."""
    for mark in ".,":
        *others, last = (read_number(count, mark) or Fraction(0) for count in counts)
        if len(others) > 1 and 100 * abs(sum(others) - last) < last:
            return True
    return False


def are_ranks(cells: list[str]) -> bool:
    """Whether the numbers go up or down in ones, allowing a long list gaps or another order."""
    numbers = [read_number(cell.rstrip(".)")) or Fraction(0) for cell in cells]
    numbers = sorted(numbers) if len(numbers) > FEW_ROWS else numbers
    steps = [abs(after - before) for before, after in pairwise(numbers)]
    return steps.count(Fraction(1)) >= 0.9 * len(steps)
