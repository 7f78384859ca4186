"""Finding the words in a list file: a JSON array, a table, or words with separators between.

This guesses enough. A new layout gets a flag or a clear refusal, not another rule here.
"""

import csv
import json
import re
from collections import Counter
from itertools import pairwise
from typing import Any, NamedTuple

from treegen.errors import InputError
from treegen.lists.counts import count_column, is_count_heading, is_sum_of_others
from treegen.lists.numbers import Cell

#: Column names that are plainly not data when they head a file.
WORD_HEADINGS = {"word", "words", "answer", "answers", "guess", "guesses", "solution", "solutions"}
HEADINGS = WORD_HEADINGS | {"column", "count", "list", "wordlist", "wordle"}

#: What programs and spreadsheets write where they have no number.
_NO_NUMBER = re.compile(r"#?n/?a|nan|[-+]?inf(inity)?|null|none|#[\w/]+[!?]|[-?∞]", re.IGNORECASE)
_COMMENT = re.compile(r"(^[\"']?|\s(?!#N/A|#[A-Z/0]+[!?]))#.*")
_DELIMITERS = "\t;,| "
_QUOTES = "\"'“”„‘’«»"
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\x1a"))
_MAX_TITLE_LINES = 5
_SAMPLE_LINES = 2000


class Line(NamedTuple):
    number: int
    text: str


class Found(NamedTuple):
    cells: list[Cell]
    #: Titles and headers.
    skipped: list[Line]
    #: Where and why the cells' counts may be something else.
    doubt: str = ""
    #: The decimal marks that the format allows, and the one that it suggests.
    decimal_marks: str = ".,"
    usual_mark: str = ""
    #: A first line taken as a header, which could also be a word with a bad count.
    unnamed_header: Cell | None = None


def find_cells(text: str, origin: str, weighted: bool = False) -> Found:
    """`weighted` says that the file is meant to have a number beside each word."""
    text = text.translate(_INVISIBLE)
    numbered = (Line(n, _without_comment(line)) for n, line in enumerate(text.split("\n"), 1))
    lines = [line for line in numbered if _tokens(line.text)]
    if lines and lines[0].text.lstrip()[0] in "[{":
        kept = dict(lines)
        text = "\n".join(kept.get(n, "") for n in range(1, lines[-1].number + 1))
        return _from_json(text, origin, weighted)
    names = set(_tokens(lines[0].text.lower())) if len(lines) == 1 else set()
    if not lines or (names & {"word", "date"} and names <= {*HEADINGS, "date"}):
        return Found([], lines)
    try:
        if weighted or _is_table(lines):
            return _from_table(lines, origin, weighted)
        return _from_running_words(lines)
    except csv.Error as error:
        raise InputError(f"{origin} cannot be read as a table ({error}).") from None


def _without_comment(line: str) -> str:
    """A `#` that is a column's whole name, as in `#,word`, does no harm when read as a comment."""
    return _COMMENT.sub("", line) if "#" in line else line


def _clean(text: str) -> str:
    return text.strip().strip(_QUOTES).strip()


def _tokens(text: str) -> list[str]:
    return [token for token in map(_clean, re.split(r"[\s,;|]+", text)) if token]


def _has_letter(text: str) -> bool:
    return any(map(str.isalpha, text))


def _is_count_like(text: str) -> bool:
    return _has_digit(text) or _NO_NUMBER.fullmatch(text) is not None


def _has_digit(text: str) -> bool:
    return re.search(r"\d", text) is not None


class _Number(NamedTuple):
    """A JSON number as written, so that it can be read exactly."""

    text: str


class _Members(tuple[tuple[str, Any], ...]):
    """A JSON object that keeps a key given twice."""


def _from_json(text: str, origin: str, weighted: bool) -> Found:
    try:
        value: Any = json.loads(
            text,
            object_pairs_hook=_Members,
            parse_int=_Number,
            parse_float=_Number,
            parse_constant=_Number,
        )
    except json.JSONDecodeError as error:
        raise InputError(
            f"{origin}, line {error.lineno}: this is not JSON ({error.msg})."
        ) from None
    except (RecursionError, ValueError):
        value = None
    if isinstance(value, _Members):
        kinds = {type(count) for _, count in value}
        if kinds.isdisjoint({list, _Members}) and (weighted or _Number in kinds):
            return Found(_counted_keys(value, text), [], decimal_marks=".")
        if len(value) == 1:
            ((_, value),) = value
    if weighted:
        raise InputError(f'{origin} is JSON, but not weights such as {{"crane": 3, "slate": 1}}.')
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise InputError(f'{origin} is JSON, but not an array of words such as ["crane", "slate"].')
    return Found([Cell(word.strip(), f"item {n}") for n, word in enumerate(value, 1)], [])


def _counted_keys(members: _Members, text: str) -> list[Cell]:
    tokens = re.finditer(r'"(?:[^"\\]|\\.)*"(\s*:)?', text)
    starts = [0, *(token.start() for token in tokens if token[1])]
    cells, line = [], 1
    for (word, count), (previous, start) in zip(members, pairwise(starts), strict=True):
        line += text.count("\n", previous, start)
        written = count.text if isinstance(count, _Number) else json.dumps(count).strip('"')
        cells.append(Cell(word.strip(), f"line {line}", written))
    return cells


def _from_running_words(lines: list[Line]) -> Found:
    records = [_tokens(line.text) for line in lines]
    start = 0
    while start < min(len(records) - 1, _MAX_TITLE_LINES) and _is_title(lines, records, start):
        start += 1
    one_a_line = sum(len(record) == 1 for record in records[start:]) > 0.8 * len(records[start:])
    cells = []
    for line, record in zip(lines[start:], records[start:], strict=True):
        is_phrase = (
            one_a_line and len(set(map(len, record))) > 1 and not re.search("[,;|\t]", line.text)
        )
        cells += [
            Cell(text, f"line {line.number}")
            for text in ([" ".join(record)] if is_phrase else record)
        ]
    return Found(cells, lines[:start])


def _is_title(lines: list[Line], records: list[list[str]], index: int) -> bool:
    """Whether a line at the top is unlike those below it in a way that words would not be."""
    record, *below = (
        [*filter(_has_letter, tokens)] for tokens in records[index : index + _SAMPLE_LINES]
    )
    words = [word for other in below for word in other]
    if not record or not words:
        return not record
    length = Counter(map(len, words)).most_common(1)[0][0]
    if len(record) > 1:
        like_words = sum(len(word) == length and word.isalpha() for word in record)
        is_prose = not re.search("[,;|\t]", lines[index].text.strip(",;|\t "))
        one_a_line = sum(len(other) == 1 for other in below) > max(2, 0.8 * len(below))
        is_sentence = is_prose and (one_a_line or record[0][0].isupper() != words[-1][0].isupper())
        return like_words <= len(record) / 2 or is_sentence
    (text,) = record
    if not text.isalpha():
        return re.fullmatch(r".*:|sep=|[^\W\d]{5,}1", text) is not None  # As in Column1.
    stands_out = text[0].isupper() and not words[-1][0].isupper()
    if len(text) != length:
        return text.lower() in HEADINGS or stands_out
    # WORDS and COUNT are words too. In its alphabetical place, or under a header, it is one.
    in_order = [text, *words] == sorted([text, *words])
    under_header = (
        index > 0 and records[index - 1][0].lower() in HEADINGS and len(records[index - 1]) == 1
    )
    return text.lower() in HEADINGS and not under_header and (stands_out or not in_order)


def _is_table(lines: list[Line]) -> bool:
    """A table has numbers or dates beside its words, or a header that names the word column."""
    records = [_tokens(line.text) for line in lines[:_SAMPLE_LINES]]
    numeric = [any(map(str.isalpha, record)) and any(map(_has_digit, record)) for record in records]
    if any(numeric):
        numeric = [
            is_numeric or any(map(_NO_NUMBER.fullmatch, record[1:]))
            for is_numeric, record in zip(numeric, records, strict=True)
        ]
    if sum(numeric) > len(records) / 2 or (any(numeric[-1:]) and len(records) <= _MAX_TITLE_LINES):
        return True
    top = (re.split("[,;|\t]", line.text) for line in lines[:-1][:_MAX_TITLE_LINES])
    headers = filter(_is_header, ([*filter(None, map(_clean, cells))] for cells in top))
    # Names of one length could as well be the first words of a list.
    return any(len(set(map(len, names))) > 1 for names in headers)


def _is_header(cells: list[str]) -> bool:
    is_named = not WORD_HEADINGS.isdisjoint(map(str.lower, cells))
    return is_named and len(cells) > 1 and not any(map(_is_count_like, cells))


def _split(text: str, delimiter: str) -> list[str]:
    if delimiter == " ":
        return [_clean(cell).rstrip(":") for cell in text.split()]
    return list(map(_clean, next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))))


def _distinct_words(records: list[list[str]]) -> Counter[int]:
    """For each column, how many different words it holds."""
    cells = {(i, cell) for record in records for i, cell in enumerate(record) if cell.isalpha()}
    return Counter(sorted(i for i, _ in cells))


def _from_table(lines: list[Line], origin: str, weighted: bool) -> Found:
    def words_found(delimiter: str) -> int:
        records = [_split(line.text, delimiter) for line in lines[:_SAMPLE_LINES]]
        return max(_distinct_words(records).values(), default=0)

    delimiter = max(_DELIMITERS, key=words_found)
    records = [_split(line.text, delimiter) for line in lines]
    start = _first_record(records)
    header = [name.lower() for name in records[start - 1]] if start else []
    column = _word_column(records[start:], header, origin, lines[start].number)
    counted = count_column(records[start:], header, column, weighted)
    cells, skipped, doubt = [], lines[:start], ""
    if counted and counted.doubt:
        doubt = f"line {lines[start].number}: {counted.doubt}"

    def cell_at(index: int) -> Cell:
        count = _field(records[index], counted.position) if counted else ""
        return Cell(_field(records[index], column), f"line {lines[index].number}", count)

    for index in range(start, len(lines)):
        cell, record = cell_at(index), records[index]
        if not cell.text or (start and record == records[start - 1]):
            skipped.append(lines[index])
            continue
        cells.append(cell)
        if counted and _field(record, after := counted.position + 1)[:1].isdigit():
            is_piece = not _field(header, after) and not re.search(r"\d[-/:]\d", record[after])
            if is_piece and after != column:
                doubt = doubt or f"{cell.place}: a number seems to be split over two cells"
    ends_in_total = cells and cells[-1].text.lower() == "total"
    if ends_in_total and is_sum_of_others([cell.number for cell in cells]):
        cells.pop()
        skipped.append(lines[-1])
    is_unnamed = start and not _is_header(header) and not any(map(is_count_heading, header))
    top = cell_at(start - 1) if is_unnamed else None
    usual_mark = "." if delimiter == "," else ""
    return Found(cells, skipped, doubt, ".,", usual_mark, top if top and top.number else None)


def _field(record: list[str], position: int) -> str:
    return record[position] if position < len(record) else ""


def _first_record(records: list[list[str]]) -> int:
    """The record after the header or, with no header, the first that is like the last."""
    top = [[cell for cell in record if cell] for record in records[: _MAX_TITLE_LINES + 1]]
    for index, cells in enumerate(top[: len(records) - 1]):
        if _is_header(cells):
            return index + 1
    length = len(next(filter(str.isalpha, records[-1]), ""))
    for index, cells in enumerate(top):
        words, counts = [*filter(str.isalpha, cells)], sum(map(_is_count_like, cells))
        is_shaped = words and counts and len(records[index]) == len(records[-1])
        # A word with too few or too many counts is a fault to name, and no title.
        is_word = len(words) == 1 == len(cells) - counts and (counts > 1 or len(words[0]) == length)
        if is_shaped or (is_word and (counts or words[0].lower() not in HEADINGS)):
            return index
    return 0


def _word_column(records: list[list[str]], header: list[str], origin: str, line: int) -> int:
    found = _distinct_words(records)
    named = [i for i, name in enumerate(header) if name in WORD_HEADINGS and found[i]]
    (best, most), *others = found.most_common() or [(0, 0)]
    if len(named) == 1:
        return named[0]
    if others and others[0][1] > most / 2:
        raise InputError(
            f"{origin}, line {line}: columns {best + 1} and {others[0][0] + 1} both hold words. "
            'Add a header that names the right one "word".'
        )
    return best
