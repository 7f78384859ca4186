"""Finding the words in a list file: a JSON array, a table, or words with separators between.

This guesses enough. A new layout gets a flag or a clear refusal, not another rule here.
"""

import csv
import json
import re
from collections import Counter
from typing import Any, NamedTuple

from treegen.errors import InputError

#: Column names that are plainly not data when they head a file.
WORD_HEADINGS = {"word", "words", "answer", "answers", "guess", "guesses", "solution", "solutions"}
HEADINGS = WORD_HEADINGS | {"count", "list", "wordlist", "wordle"}

_COUNT_HEADING = re.compile(r"count|freq|occur|weight", re.IGNORECASE)
_NOT_COUNT_HEADING = re.compile(r"rank|date|day|index|\b(id|no|number)\b", re.IGNORECASE)
_DELIMITERS = "\t;,| "
_QUOTES = "\"'“”„‘’«»"
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\x1a"))
_MAX_TITLE_LINES = 5
_SAMPLE_LINES = 2000


class Cell(NamedTuple):
    """Text where a word should be, and any count beside it."""

    text: str
    place: str
    weight: float = 0


class Line(NamedTuple):
    number: int
    text: str


class Found(NamedTuple):
    cells: list[Cell]
    #: Titles and headers.
    skipped: list[Line]


def find_cells(text: str, origin: str) -> Found:
    text = text.translate(_INVISIBLE)
    numbered = (Line(n, _without_comment(line)) for n, line in enumerate(text.split("\n"), 1))
    lines = [line for line in numbered if _tokens(line.text)]
    if lines and lines[0].text.lstrip()[0] in "[{":
        kept = dict(lines)
        return _from_json(
            "\n".join(kept.get(n, "") for n in range(1, lines[-1].number + 1)), origin
        )
    try:
        return _from_table(lines, origin) if _is_table(lines) else _from_running_words(lines)
    except csv.Error as error:
        raise InputError(f"{origin} cannot be read as a table ({error}).") from None


def _without_comment(line: str) -> str:
    """A `#` that is a column's whole name, as in `#,word`, does no harm when read as a comment."""
    return re.sub(r"(^[\"']?|\s)#.*", "", line) if "#" in line else line


def _clean(text: str) -> str:
    return text.strip().strip(_QUOTES).strip()


def _tokens(text: str) -> list[str]:
    return [token for token in map(_clean, re.split(r"[\s,;|]+", text)) if token]


def _has_letter(text: str) -> bool:
    return any(map(str.isalpha, text))


def _has_digit(text: str) -> bool:
    return re.search(r"\d", text) is not None


def _from_json(text: str, origin: str) -> Found:
    try:
        value: Any = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{origin}, line {error.lineno}: this is not JSON ({error.msg})."
        ) from None
    except (RecursionError, ValueError):
        value = None
    if isinstance(value, dict) and all(type(count) in (int, float) for count in value.values()):
        return Found([Cell(word, f"item {n}", value[word]) for n, word in enumerate(value, 1)], [])
    if isinstance(value, dict) and len(value) == 1:
        (value,) = value.values()
    if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
        raise InputError(f'{origin} is JSON, but not an array of words such as ["crane", "slate"].')
    return Found([Cell(word.strip(), f"item {n}") for n, word in enumerate(value, 1)], [])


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
        return text.endswith(":") or text == "sep="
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
    if sum(numeric) > len(records) / 2 or (any(numeric[-1:]) and len(records) <= _MAX_TITLE_LINES):
        return True
    top = (re.split("[,;|\t]", line.text) for line in lines[:-1][:_MAX_TITLE_LINES])
    headers = filter(_is_header, ([*filter(None, map(_clean, cells))] for cells in top))
    # Names of one length could as well be the first words of a list.
    return any(len(set(map(len, names))) > 1 for names in headers)


def _is_header(cells: list[str]) -> bool:
    is_named = not WORD_HEADINGS.isdisjoint(map(str.lower, cells))
    return is_named and len(cells) > 1 and not any(map(_has_digit, cells))


def _split(text: str, delimiter: str) -> list[str]:
    if delimiter == " ":
        return [_clean(cell).rstrip(":") for cell in text.split()]
    return list(map(_clean, next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))))


def _distinct_words(records: list[list[str]]) -> Counter[int]:
    """For each column, how many different words it holds."""
    cells = {(i, cell) for record in records for i, cell in enumerate(record) if cell.isalpha()}
    return Counter(sorted(i for i, _ in cells))


def _from_table(lines: list[Line], origin: str) -> Found:
    def words_found(delimiter: str) -> int:
        records = [_split(line.text, delimiter) for line in lines[:_SAMPLE_LINES]]
        return max(_distinct_words(records).values(), default=0)

    delimiter = max(_DELIMITERS, key=words_found)
    records = [_split(line.text, delimiter) for line in lines]
    start = _first_record(records)
    header = [name.lower() for name in records[start - 1]] if start else []
    column = _word_column(records[start:], header, origin, lines[start].number)
    counts = _counts(records[start:], header)
    cells, skipped = [], lines[:start]
    for line, record, count in zip(lines[start:], records[start:], counts, strict=True):
        is_sum = line is lines[-1] and len(counts) > 2 and 0 < 2 * count == sum(counts)
        word = record[column] if column < len(record) else ""
        if (
            not word
            or (start and record == records[start - 1])
            or (is_sum and word.lower() == "total")
        ):
            skipped.append(line)
        else:
            cells.append(Cell(word, f"line {line.number}", count))
    return Found(cells, skipped)


def _first_record(records: list[list[str]]) -> int:
    """The record after the header or, with no header, the first that is shaped like the last."""
    top = [[cell for cell in record if cell] for record in records[: _MAX_TITLE_LINES + 1]]
    for index, cells in enumerate(top[: len(records) - 1]):
        if _is_header(cells):
            return index + 1
    for index, cells in enumerate(top):
        is_record = any(map(_has_digit, cells)) and any(map(str.isalpha, cells))
        if is_record and len(records[index]) == len(records[-1]):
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


def _counts(records: list[list[str]], header: list[str]) -> list[float]:
    """The column of counts, or zeros if there is none. Ranks and dates are not counts."""
    names = dict(enumerate(header))
    columns = sorted(
        range(len(records[0])), key=lambda i: not _COUNT_HEADING.search(names.get(i, ""))
    )
    for i in columns:
        numbers = _numbers([record[i] if i < len(record) else "" for record in records])
        if not numbers or _NOT_COUNT_HEADING.search(names.get(i, "")):
            continue
        is_numbering = numbers == [numbers[0] + step for step in range(len(numbers))]
        if not is_numbering or _COUNT_HEADING.search(names.get(i, "")):
            return numbers
    return [0] * len(records)


def _numbers(cells: list[str]) -> list[float] | None:
    grouped = all(re.fullmatch(r"\d*|[1-9]\d{0,2}([,.'\s]\d{3})+", cell) for cell in cells)
    plain = (
        re.sub(r"\D", "", cell) if grouped else cell.replace(",", ".").rstrip("%") for cell in cells
    )
    try:
        return [float(cell or 0) for cell in plain] if any(map(_has_digit, cells)) else None
    except ValueError:
        return None
