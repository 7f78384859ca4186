"""Cutting the text of a word list, a weights file or a history into rows and cells."""

import csv
import json
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from treegen.rules.letters import composed

#: What the column of words may be called, the surest name first.
_NAMES = ("answer", "solution", "word", "guess")
_NAME = f"(?:wordle |past )?({'|'.join(_NAMES)})(?:e?s| ?list)?"
COUNT_NAME = "count(?!r)|freq|occur|weight|prob|percent"
_MAX_NAMES = 5
_INVISIBLE = "[\ufeff\u200b\u200e\u200f\x1a]"
_QUOTE = "[\"'“”„‘’«»]"
#: A quote at one end only is part of the word, as in the Italian `'notte`.
_QUOTED = f"^{_QUOTE}(.*){_QUOTE}$"
#: Markdown's front matter, and the rule under a table's header.
_FRONT_MATTER = r"^\s*(---|\+\+\+)\s+[\w-]+ ?[:=][\s\S]*?[\r\n]\1(?=\s+\S)"
_RULE = r"^(?=.*\|)(?=.*-)[-|:+ ]+$"
#: What may part cells, the surest first. The comma in `crane 1,200` belongs to its number.
_MARKS = (("\t", "\t"), (";", ";"), ("|", "[|]"), (",", "[^0-9],|,[^0-9]|,$|^[^ ]*,"))

#: Whether a cell is a word of the game.
IsWord = Callable[[str], bool]


class Row(NamedTuple):
    """A line, or an item of JSON."""

    place: str
    text: str
    cells: list[str]
    #: What parts the cells, which in JSON is nothing.
    mark: str = ""
    #: The header above the row, or its keys in JSON, in lower case.
    names: Sequence[str] = ()


def is_json(text: str) -> bool:
    return _visible(text).lstrip().startswith(("[", "{"))


def json_rows(text: str, joins_words: bool = False) -> list[Row]:
    """Numbers stay as they are written, and an object is a tuple, so a repeated key is kept.

    With `joins_words`, a key's array of words is one cell, and not a row for each word.
    """
    hook = _with_words_joined if joins_words else tuple
    value = json.loads(_visible(text), object_pairs_hook=hook, parse_int=str, parse_float=str)
    rows = []
    for number, (values, names) in enumerate(_records(value), 1):
        cells = [_cell(each) for each in values]
        rows.append(Row(f"item {number}", ", ".join(cells), cells, "", names))
    return rows


def _with_words_joined(pairs: list[tuple[str, Any]]) -> tuple[tuple[str, Any], ...]:
    def are_words(value: Any) -> bool:
        return isinstance(value, list) and all(re.fullmatch(r"[^\s,]*", str(x)) for x in value)

    return tuple(
        (key, " ".join(map(str, each)) if are_words(each) else each) for key, each in pairs
    )


def _records(value: Any, in_array: bool = False) -> Iterator[tuple[list[Any], list[str]]]:
    if isinstance(value, list) and (not in_array or any(map(_is_nested, value))):
        for item in value:
            yield from _records(item, in_array=True)
    elif isinstance(value, tuple):
        names, values = [key.lower() for key, _ in value], [each for _, each in value]
        column = named_column(names)
        if column is not None and _is_nested(values[column]):
            yield from _records(values[column])
        elif column is not None and (in_array or str(values[column])[:1].isalpha()):
            yield values, names
        elif any(map(_is_nested, values)):
            for item in filter(_is_nested, values):
                yield from _records(item)
        else:
            yield from [(values, names)] if in_array else [(list(pair), []) for pair in value]
    else:
        yield value if isinstance(value, list) else [value], []


def _cell(value: Any) -> str:
    if isinstance(value, str):
        return composed(value).strip()
    return "" if _is_nested(value) else json.dumps(value)


def _is_nested(value: Any) -> bool:
    return isinstance(value, list | tuple)


def line_rows(text: str, comment: str) -> list[Row]:
    """Each line that has more in it than Markdown's markup and matches of `comment`."""
    text = re.sub(_FRONT_MATTER, lambda found: re.sub(r"[^\r\n]", "", found[0]), _visible(text))
    rows = []
    for number, whole in enumerate(re.split(r"\r\n?|\n", text), 1):
        line = re.sub(f"{_RULE}|{comment}", " ", whole, flags=re.ASCII).strip(" ")
        unquoted = re.sub('"[^"]*"', '""', line)
        mark = next((mark for mark, sign in _MARKS if re.search(sign, unquoted)), " ")
        if any(cells := split(line, mark)):
            rows.append(Row(f"line {number}", line, cells, mark))
    return rows


def split(line: str, mark: str) -> list[str]:
    if mark == " ":  # A spreadsheet may have put quotes round the whole line.
        cells = re.split(r":?\s+", re.sub('^"([^"]*)"$', r"\1", line.strip()))
    elif len(line) > csv.field_size_limit():
        cells = line.split(mark)
    else:
        cells = next(csv.reader([line], delimiter=mark, skipinitialspace=True))
    return [_unquoted(cell.strip()) for cell in cells]


def _unquoted(cell: str) -> str:
    found = re.match(_QUOTED, cell)
    return found[1].strip() if found else cell


def under_header(rows: list[Row], is_word: IsWord) -> list[Row]:
    """The rows without their header, if they have one."""
    for index, header in enumerate(rows):
        if header.mark and _is_header(rows, index, is_word):
            return rows[:index] + named_rows(rows[index:])
    return rows


def named_rows(table: list[Row]) -> list[Row]:
    """The rows below the first, each cut as that header is, and with its names."""
    header, names = table[0], [cell.lower() for cell in table[0].cells]
    return [
        Row(row.place, row.text, split(row.text, header.mark), header.mark, names)
        for row in table
        if row.cells != header.cells
    ]


def _is_header(rows: list[Row], index: int, is_word: IsWord) -> bool:
    """Names can be words of a list too, so a header with no numbers below it must be plain."""
    row, below = rows[index], rows[index + 1 : index + 2]
    cells = [cell.lower() for cell in row.cells if cell]
    if len(cells) < 2 or has_number(row.text):
        return False
    is_over_numbers = any(has_number(each.text) and each.mark == row.mark for each in below)
    names_counts = any(re.search(COUNT_NAME, cell) for cell in cells)
    if names_counts and is_over_numbers:
        return True
    column = named_column(cells)
    if column is None or (row.mark == " " and not names_counts):
        return False
    is_over_cells = all(each.mark == row.mark for each in below)
    starts_table = index == 0 or (is_over_cells and not _lists_words(rows[index - 1]))
    is_placed = is_over_numbers or (starts_table and len(cells) <= _MAX_NAMES)
    return is_placed and (not is_word(cells[column]) or sum(map(is_word, cells)) == 1)


def _lists_words(row: Row) -> bool:
    cells = [cell for cell in row.cells if cell]
    return row.mark != " " and len(cells) > 1 and not any(" " in cell for cell in cells)


def named_column(names: Sequence[str]) -> int | None:
    found = (re.fullmatch(_NAME, name.lower()) for name in names)
    named = [(_NAMES.index(name[1]), column) for column, name in enumerate(found) if name]
    return min(named)[1] if named else None


def has_number(text: str) -> bool:
    return re.search(r"\b\d", text, re.ASCII) is not None


def _visible(text: str) -> str:
    return re.sub(_INVISIBLE, "", composed(text)).replace("\xa0", " ")
