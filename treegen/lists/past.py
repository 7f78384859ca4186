"""Finding the answer in each line of a list of past answers. The page does the same.

An answer is a word that the game accepts and that stands apart: between punctuation or numbers,
or in capitals in a sentence. A line with no number may list several. Any other line has one, and
is refused if neither capitals nor the calendar tell which. Where a header or a JSON key names the
answer, only that column is read.
"""

import re
from typing import NamedTuple

from treegen.errors import InputError, quoted
from treegen.lists.days import ANY_DATE, PUZZLE_NUMBER, day_of_iso, days_of
from treegen.lists.rows import (
    Row,
    has_number,
    is_json,
    json_rows,
    line_rows,
    named_column,
    under_header,
)
from treegen.lists.wordlists import Lists

#: A column that says whether each word was played, and a cell of it that says no.
_FLAG = "used|played|past|seen|^is[_ ]"
_NO = ("false", "no", "0")
#: Words of the game that are more often part of a date.
_CALENDAR = ("March", "April", "Today")
#: With the accents and vowel points that are not joined to one.
_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f\u05b0-\u05bd\u05c1\u05c2\u064b-\u065f])"
#: A comment (but #986 is a puzzle's number), a link, and a tag.
ASIDE = r"(?:^|\s)#(?![\d,;|\t]| \d+\W+\w).*|(?:https?://|www\.)[^\s,;]*|</?[a-z][^<>]*>"
_FETCHED = re.compile(r"(?:20\d\d-\d\d-\d\d,[a-z]{5}\n)+", re.ASCII)


class Past(NamedTuple):
    #: In the file's order, with any repeats.
    answers: list[str]
    #: Each answer's puzzle number, where its line tells it.
    days: list[int | None]
    #: Words in the place of an answer that the game does not accept.
    unknown: list[str]
    #: Words of the game that were taken for a page's menus and headings.
    left_out: list[str]
    #: The other rows with letters in them but no answer, such as titles.
    skipped: list[Row]


class _Line(NamedTuple):
    row: Row
    #: The words of the game that could be answers, as they are written.
    words: list[str]
    unknown: list[str]
    #: The text without any words of digits, which would pass for numbers.
    rest: str
    #: Whether it has a date or a puzzle number, and whether it has no words but `words`.
    is_dated: bool
    is_bare: bool


def parse_past(text: str, origin: str, lists: Lists) -> Past:
    return _parse_fetched(text, lists) or _parse_any(text, origin, lists)


def _parse_fetched(text: str, lists: Lists) -> Past | None:
    """A short cut for what `treegen history` writes, since every lookup reads that."""
    body = text.removeprefix("date,word\n")
    if lists.alphabet.symbols or not _FETCHED.fullmatch(body):
        return None
    dates, words = zip(*(line.split(",") for line in body.splitlines()), strict=True)
    answers = list(map(lists.casing.lower, words))
    if not lists.known.issuperset(answers):
        return None
    return Past(answers, list(map(day_of_iso, dates)), [], [], [])


def _parse_any(text: str, origin: str, lists: Lists) -> Past:
    rows = under_header(_rows(text), lambda cell: lists.casing.lower(cell) in lists.known)
    lines = [_read(row, origin, lists) for row in rows]
    past, beside = Past([], [], [], [], []), []
    for line, is_clutter in zip(lines, _clutter(lines), strict=True):
        words = list(map(lists.casing.lower, line.words))
        if is_clutter and words:
            past.left_out.extend(words)
        elif not is_clutter and (words or line.unknown):
            words = _answers(line, origin, lists)
            past.answers.extend(words)
            past.unknown.extend(line.unknown)
            beside += [line.rest] * len(words)
        elif any(map(str.isalpha, line.row.text)) and named_column(line.row.cells[:1]) is None:
            past.skipped.append(line.row)
    if not past.answers and any(named_column(row.cells[:1]) is None for row in rows):
        raise InputError(
            f"{origin} has no words that the game accepts as answers: {rows[0].place} is "
            f"{quoted(rows[0].text)}. Put one answer on each line."
        )
    return past._replace(days=days_of(past.answers, beside))


def _rows(text: str) -> list[Row]:
    try:
        return json_rows(text) if is_json(text) else line_rows(text, ASIDE)
    except (ValueError, RecursionError):  # It may be a program's array, or JSON on each line.
        return line_rows(text, ASIDE)


def _read(row: Row, origin: str, lists: Lists) -> _Line:
    text, lower = row.text, lists.casing.lower
    if len(row.names) == len(row.cells) and (column := named_column(row.names)) is not None:
        _refuse_flags(row, origin)
        text = row.cells[column]
    text = re.sub(ANY_DATE, " ; ", text, flags=re.ASCII)
    symbols = re.escape(lists.alphabet.symbols)
    pattern = f"(?:{_LETTER}|[{symbols}])+" if symbols else f"{_LETTER}+(?:['’ -]{_LETTER}+)*"
    phrases = re.findall(pattern, text)
    apart = [word for phrase in phrases for word in _apart(phrase, lists)]
    words = [word for word in apart if lower(word) in lists.known]
    strays = map(lower, apart) if len(words) > 1 or len(apart) == 1 else ()
    unknown = [word for word in strays if word not in lists.known and len(word) >= lists.length]
    rest = row.text
    for word in filter(has_number, words):
        rest = rest.replace(word, "", 1)
    is_numbered = re.search("[0-9]", rest) and phrases == apart[:1]
    is_dated = re.search(f"{ANY_DATE}|{PUZZLE_NUMBER}", rest, re.ASCII)
    is_bare = " ".join(phrases) == " ".join(words)
    return _Line(row, words, unknown, rest, bool(is_dated or is_numbered), is_bare)


def _refuse_flags(row: Row, origin: str) -> None:
    for name, cell in zip(row.names, row.cells, strict=True):
        if cell.lower() in _NO and re.search(_FLAG, name):
            raise InputError(
                f"{origin}, {row.place}: the column {quoted(name)} says {quoted(cell.lower())}, "
                "so not every word here was played. Keep only the past answers."
            )


def _apart(phrase: str, lists: Lists) -> list[str]:
    """All the words of a phrase that is mostly the game's; from a sentence, its capitals."""
    words = phrase.split(" ")
    accepted = sum(lists.casing.lower(word) in lists.known for word in words)
    if len(words) == 1 or 2 * accepted > len(words):
        return words
    return [] if phrase.isupper() else [word for word in words if word.isupper()]


def _clutter(lines: list[_Line]) -> list[bool]:
    """Which lines are the rest of a web page: if most answers are dated, those that are not."""
    words = [word for line in lines for word in line.words]
    if 2 * sum(line.is_dated for line in lines if line.words) <= len(words):
        has_headings = any(not word.istitle() for word in words)
        return [has_headings and line.row.text.rstrip(":") in _CALENDAR for line in lines]
    end = len(lines)
    while lines[end - 1].is_bare and not lines[end - 1].is_dated:
        end -= 1
    # Bare words at the end were added by hand, but a page's last links have capitals.
    is_page = any(line.words and not line.is_dated for line in lines[:end])
    return [
        not line.is_dated and (index < end or (is_page and not line.row.text.islower()))
        for index, line in enumerate(lines)
    ]


def _answers(line: _Line, origin: str, lists: Lists) -> list[str]:
    is_flagged = len(line.words) == 2 and line.words[1].lower() == "false"
    if len(line.words) < 2 or not (is_flagged or line.is_dated or re.search("[0-9]", line.rest)):
        return list(map(lists.casing.lower, line.words))
    words = [word for word in line.words if word.title() not in _CALENDAR] or line.words
    capitals = [word for word in words if word.isupper() and word != "FALSE"]
    first, *others = dict.fromkeys(map(lists.casing.lower, capitals or words))
    if others:
        raise InputError(
            f"{origin}, {line.row.place}: {quoted(first)} and {quoted(others[0])} could each be "
            'the answer. Keep one on each line, or head its column "answer".'
        )
    return [first]
