"""Finding the answer in each line of a list of past answers. The page does the same.

An answer is a word that the game accepts and that stands apart: between punctuation or numbers,
or in capitals in a sentence. A line with no number may list several. Any other line has one, and
is refused if neither capitals nor the calendar tell which. Where a header or a JSON key names the
answer, only that column is read.
"""

import csv
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from treegen.errors import InputError, quoted
from treegen.lists.wordlists import Lists
from treegen.rules.letters import composed

#: What the column of answers may be called, the surest name first.
_NAMES = ("answer", "solution", "word", "guess")
_NAME = re.compile(rf"(?:wordle |past )?({'|'.join(_NAMES)})(?:e?s)?")
#: A column that says whether each word was played, and a cell of it that says no.
_FLAG = re.compile("used|played|past|seen|^is[_ ]")
_NO = ("false", "no", "0")
#: Words of the game that are more often part of a date.
_CALENDAR = ("march", "april", "today")
_DATE = re.compile(
    r"(?i:\b(?:march|april) (?:\d\d?\w*,? )?20\d\d(?![-/.]?\d))"
    r"|\b(?:March|April) \d\d?(?![-/.]?\d)|(?:^|\s)\d\d?(?:st|nd|rd|th)? (?:March|April)\b"
)
#: A comment (but #986 is a puzzle's number), a link, a tag, and the newest answer's label.
_ASIDE = re.compile(
    r"(?:^|\s)#(?![\d,;|\t]| \d+\W+\w).*|(?:https?://|www\.)[^\s,;]*|</?[a-z][^<>]*>"
    r"|^\W*(?:(?i:today)(?=\s*[-–:]\s*\w)|Today(?=\W+[A-Z]{2}))"
)
#: Alone on a line, above answers that are not written with one capital, these are headings.
_HEADING = re.compile(
    r"(?m)^(?:March|April|Today)[: \r]*$(?=\s+(?:.*\b[A-Z]{3}|[^A-Z\n]*[a-z][^A-Z\n]*$))"
)
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\x1a]")


class Item(NamedTuple):
    """A line, or a value in JSON."""

    place: str
    text: str


class Past(NamedTuple):
    #: In the file's order, with any repeats.
    answers: list[str]
    #: Words in the place of an answer that the game does not accept.
    unknown: list[str]
    #: The other items with letters in them but no answer, such as titles.
    skipped: list[Item]


def parse_past(text: str, origin: str, lists: Lists) -> Past:
    text = _HEADING.sub("", _INVISIBLE.sub("", composed(text)))
    items = [item for item in _items(text, origin, lists) if any(map(str.isalnum, item.text))]
    reader, past = _Reader("".join(item.text for item in items), origin, lists), Past([], [], [])
    for item in items:
        answers, unknown = reader.read(item)
        past.answers.extend(answers)
        past.unknown.extend(unknown)
        if not (answers or unknown) and any(map(str.isalpha, item.text)):
            past.skipped.append(item)
    if items and not past.answers:
        raise InputError(
            f"{origin} has no words that the game accepts as answers: {items[0].place} is "
            f"{quoted(items[0].text.strip())}. Put one answer on each line."
        )
    return past


def _items(text: str, origin: str, lists: Lists) -> Iterable[Item]:
    try:
        value = json.loads(text, parse_int=str, parse_float=str)
        values = list(_json_values(value, origin, is_whole=True))
    except (ValueError, RecursionError):
        return _lines(text, origin, lists)
    return (Item(f"item {n}", composed(each)) for n, each in enumerate(values, 1))


def _json_values(value: Any, origin: str, is_whole: bool = False) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for each in value:
            yield from _json_values(each, origin)
    elif isinstance(value, dict):
        names, cells = list(value), list(value.values())
        if (column := _answer_column(names)) is not None:
            _refuse_flags(names, map(str, cells), origin)
            yield from _json_values(cells[column], origin)
        elif is_whole and not any(isinstance(cell, list | dict) for cell in cells):
            yield from (f"{name}: {cell}" for name, cell in value.items())
        else:
            yield from _json_values(cells, origin)


def _lines(text: str, origin: str, lists: Lists) -> Iterator[Item]:
    header: list[str] = []
    delimiter, column = ",", 0
    for number, whole in enumerate(re.split(r"\r\n?|\n", text), 1):
        line, place = _ASIDE.sub(" ", whole), f"line {number}"
        if not header or _NAME.search(line.lower()):
            mark = max("\t;|,", key=line.count)
            if _is_header(names := _cells(line, mark), lists):
                if sum(map(bool, names)) > 1:
                    header, delimiter, column = names, mark, _answer_column(names) or 0
                continue
        if header and len(cells := _cells(line, delimiter)) == len(header):
            _refuse_flags(header, cells, f"{origin}, {place}")
            line = cells[column]
        yield Item(place, line)


def _cells(line: str, delimiter: str) -> list[str]:
    try:
        return [cell.strip() for cell in next(csv.reader([line], delimiter=delimiter))]
    except csv.Error:  # A cell too long to be a table's.
        return [line]


def _answer_column(names: list[str]) -> int | None:
    found = (_NAME.fullmatch(name.lower()) for name in names)
    named = [(_NAMES.index(name[1]), column) for column, name in enumerate(found) if name]
    return min(named)[1] if named else None


def _is_header(names: list[str], lists: Lists) -> bool:
    """WORDS and GUESS may be two answers among many, but not beside a number."""
    column = _answer_column(names)
    if column is None or names[column].lower() not in lists.known:
        return column is not None
    others = [name.lower() for name in names if name and name != names[column]]
    return lists.known.isdisjoint(others) and not re.search(r"\d", "".join(others))


def _refuse_flags(names: list[str], cells: Iterable[str], where: str) -> None:
    for name, cell in zip(names, cells, strict=True):
        if cell.lower() in _NO and _FLAG.search(name.lower()):
            raise InputError(
                f"{where}: the column {quoted(name)} says {quoted(cell.lower())}, so not every "
                "word here was played. Keep only the past answers."
            )


class _Reader:
    """The rule for one item."""

    def __init__(self, text: str, origin: str, lists: Lists) -> None:
        self._origin, self._lists = origin, lists
        letters = (each for each in set(text) if unicodedata.category(each)[0] in "LM")
        tile = f"[a-z{re.escape(''.join(letters) + lists.alphabet.symbols)}]"
        word = f"{tile}+" if lists.alphabet.symbols else rf"{tile}+(?:['’-]{tile}+)*"
        self._word = re.compile(word)
        self._phrase = re.compile(word if lists.alphabet.symbols else rf"{word}(?: {word})*")

    def read(self, item: Item) -> tuple[list[str], list[str]]:
        """The item's answers, and the words in their place that the game does not accept."""
        lower, known = self._lists.casing.lower, self._lists.known
        text = _DATE.sub(" 0 ", item.text)
        apart = [word for phrase in self._phrase.findall(text) for word in self._apart(phrase)]
        words = [word for word in apart if lower(word) in known]
        if len(words) > 1 and not self._is_run(text, words):
            return [self._only_answer(words, item)], []
        is_stray = len(words) > 1 or len(apart) == 1
        unknown = [word for word in map(lower, apart) if is_stray and word not in known]
        return list(map(lower, words)), [w for w in unknown if len(w) >= self._lists.length]

    def _apart(self, phrase: str) -> list[str]:
        """All the words of a phrase that is mostly the game's; from a sentence, its capitals."""
        words = phrase.split(" ")
        accepted = sum(self._lists.casing.lower(word) in self._lists.known for word in words)
        if len(words) == 1 or 2 * accepted > len(words):
            return words
        return [] if phrase.isupper() else [word for word in words if word.isupper()]

    def _is_run(self, text: str, words: list[str]) -> bool:
        rest = self._word.sub(lambda word: "" if word[0] in words else word[0], text)
        is_flagged = len(words) == 2 and words[1].lower() == "false"
        return not (is_flagged or re.search(r"\d", rest))

    def _only_answer(self, words: list[str], item: Item) -> str:
        casing = self._lists.casing
        words = [word for word in words if word.lower() not in _CALENDAR] or words
        capitals = [word for word in words if word.isupper() and word != "FALSE"]
        first, *others = dict.fromkeys(map(casing.lower, capitals or words))
        if others:
            raise InputError(
                f"{self._origin}, {item.place}: {quoted(first)} and {quoted(others[0])} could each "
                'be the answer. Keep one on each line, or head its column "answer".'
            )
        return first
