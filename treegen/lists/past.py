"""Finding the answer in each line of a list of past answers. The page does the same.

An answer is a word that the game accepts and that stands apart: between punctuation or numbers,
or in capitals in a sentence. A line with no number may list several. Any other line has one, and
is refused if neither capitals nor the calendar tell which. Where a header or a JSON key names the
answer, only that column is read. Words that are set out unlike most of the others are left out.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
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
_LABEL = r"^[-*> ]*([A-Za-z][a-z]+)\** ?[:=]"
#: So many words in alphabetical order are no chance, and a menu has no more than so many.
_SORTED_RUN, _MAX_MENU = 10, 20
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
    #: The rows of answers whose date or number gives no day.
    undated: Sequence[Row] = ()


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
    has_digits: bool
    #: Any word before a colon, as in `title: Past answers`.
    label: str
    #: Whether it is neither in a named column nor a list in lower case.
    may_be_menu: bool


def parse_past(text: str, origin: str, lists: Lists) -> Past:
    return _parse_fetched(text, lists) or _parse_any(text, origin, lists)


def _parse_fetched(text: str, lists: Lists) -> Past | None:
    """A short cut for what `treegen history` writes, since every lookup reads that."""
    body = text.removeprefix("date,word\n")
    if lists.alphabet.symbols or not _FETCHED.fullmatch(body):
        return None
    dates, words = zip(*(line.split(",") for line in body.splitlines()), strict=True)
    answers, days = list(map(lists.casing.lower, words)), list(map(day_of_iso, dates))
    if None in days or not lists.known.issuperset(answers):
        return None
    return Past(answers, days, [], [], [], [])


def _parse_any(text: str, origin: str, lists: Lists) -> Past:
    rows = under_header(_rows(text), lambda cell: lists.casing.lower(cell) in lists.known)
    lines = [_read(row, origin, lists) for row in rows]
    past, sources = Past([], [], [], [], []), []
    for line, left_out in zip(lines, _clutter(lines), strict=True):
        words = [word for word in line.words if word not in left_out]
        answers = _answers(line, words, origin, lists) if words else []
        past.answers.extend(answers)
        sources += [line] * len(answers)
        past.left_out.extend(map(lists.casing.lower, left_out))
        past.unknown.extend(() if left_out else line.unknown)
    past.skipped.extend(line.row for line in lines if _is_other_text(line))
    if not past.answers and any(named_column(row.cells[:1]) is None for row in rows):
        raise InputError(
            f"{origin} has no words that the game accepts as answers: {rows[0].place} is "
            f"{quoted(rows[0].text)}. Put one answer on each line."
        )
    days = days_of(past.answers, [line.rest for line in sources])
    dayless = (line for line, day in zip(sources, days, strict=True) if day is None)
    return past._replace(days=days, undated=[line.row for line in dayless if line.has_digits])


def _rows(text: str) -> list[Row]:
    try:
        return json_rows(text) if is_json(text) else line_rows(text, ASIDE)
    except (ValueError, RecursionError):  # It may be a program's array, or JSON on each line.
        return line_rows(text, ASIDE)


def _read(row: Row, origin: str, lists: Lists) -> _Line:
    text, lower = row.text, lists.casing.lower
    column = named_column(row.names) if len(row.names) == len(row.cells) else None
    if column is not None:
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
    has_digits = re.search("[0-9]", rest) is not None
    is_numbered = has_digits and phrases == apart[:1]
    is_dated = is_numbered or re.search(f"{ANY_DATE}|{PUZZLE_NUMBER}", rest, re.ASCII) is not None
    is_bare = " ".join(phrases) == " ".join(words) and not _is_heading(row)
    label = found[1] if (found := re.match(_LABEL, row.text)) else ""
    may_be_menu = column is None and not any(map(str.islower, words))
    return _Line(row, words, unknown, rest, is_dated, is_bare, has_digits, label, may_be_menu)


def _is_heading(row: Row) -> bool:
    return row.text.rstrip(":") in _CALENDAR


def _is_other_text(line: _Line) -> bool:
    """Whether it has letters, but neither a word in an answer's place nor a column's name."""
    is_name = named_column(line.row.cells[:1]) is not None
    return not (line.words or line.unknown or is_name) and any(map(str.isalpha, line.row.text))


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


def _clutter(lines: list[_Line]) -> list[list[str]]:
    """The words to leave out of each line: those unlike the rest, unless added at the end."""
    is_odd = iter(_unlike_the_rest(lines))
    odd = [[word for word in line.words if next(is_odd)] for line in lines]
    end = len(lines)
    while end and (last := lines[end - 1]).is_bare and not last.is_dated:
        if odd[end - 1] != last.words:
            break
        end -= 1
    # A page's last links are bare words too, but they have capitals.
    has_links = any(odd[:end]) or (end > 0 and not lines[end - 1].words)
    added = ([] if line.row.text.islower() or not has_links else line.words for line in lines[end:])
    return [*odd[:end], *added]


def _unlike_the_rest(lines: list[_Line]) -> list[bool]:
    """For each word, whether it has a sign of a page's other text that most of the words lack."""
    found = [(line, word) for line in lines for word in line.words]
    is_dated = 2 * sum(line.is_dated for line in lines if line.words) > len(found)
    is_page = any(_is_other_text(line) or _is_heading(line.row) for line in lines)
    span = _alphabetical_span([word.lower() for _, word in found])
    signs = [
        (
            is_dated and not line.is_dated,
            word == line.label,
            is_page and word.istitle() and line.may_be_menu,
            not (place in span or line.is_dated or word.islower()),
        )
        for place, (line, word) in enumerate(found)
    ]
    rare = [i for i, sign in enumerate(zip(*signs, strict=True)) if 2 * sum(sign) <= len(found)]
    return [any(each[i] for i in rare) for each in signs]


def _alphabetical_span(words: list[str]) -> range:
    """The places of an alphabetical list between a page's menus, or else every place."""
    falls = (i for i in range(1, len(words)) if words[i] < words[i - 1])
    runs = [run for run in pairwise([0, *falls, len(words)]) if run[1] - run[0] >= _SORTED_RUN]
    if 2 * sum(stop - start for start, stop in runs) <= len(words):
        return range(len(words))
    start, stop = runs[0][0], runs[-1][1]
    return range(
        start if start <= _MAX_MENU else 0, stop if len(words) - stop <= _MAX_MENU else len(words)
    )


def _answers(line: _Line, words: list[str], origin: str, lists: Lists) -> list[str]:
    """Those of the line's remaining `words` that are answers."""
    if len(line.words) == 2 and line.words[1].lower() == "false":
        words = line.words  # The first may be marked as not played.
    elif len(words) < 2 or not (line.is_dated or line.has_digits):
        return list(map(lists.casing.lower, words))
    words = [word for word in words if word.title() not in _CALENDAR] or words
    capitals = [word for word in words if word.isupper() and word != "FALSE"]
    first, *others = dict.fromkeys(map(lists.casing.lower, capitals or words))
    if others:
        raise InputError(
            f"{origin}, {line.row.place}: {quoted(first)} and {quoted(others[0])} could each be "
            'the answer. Keep one on each line, or head its column "answer".'
        )
    return [first]
