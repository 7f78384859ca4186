"""Cutting text into games: one to a line, a word to a line, or pasted one after another."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from treegen.lists.days import ANY_DATE, PUZZLE_NUMBER
from treegen.lists.wordlists import Lists
from treegen.rules import pastes
from treegen.rules.patterns import is_win

#: `#986` is a puzzle's number, and `#,` heads a column.
COMMENT = r"(?:^|\s)#\s.*|^#[^\W\d].*"
_TIME = r"(?i:(?:T|\b)\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m\b|Z|[-+]\d\d:?\d\d)?)"
_WEEKDAY = r"^\W*(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs)?|Fri|Sat(?:ur)?|Sun)(?:day)?\b\.?"
_DAY = f"{ANY_DATE}|{PUZZLE_NUMBER}"
_LEADING_NUMBERS = r"^(?:\W*(?:\d,\d{3}|\d{1,4})[.):]?(?=[\s,;\"]|$))+"
_LAST_CELL_SCORE = r"(?<=[^\W\d])[\s,;|]+([1-7Xx])[\s,;|]*$"
#: As in `guesses: crane, moist` and `answer: pound`.
_KEY = r"(?i)\b(?:guess(?:es| ?\d)?|words|date)\"? ?:"
_ANSWER = r"(?i)\b(?:answer|solution)\"? ?:\W*(\w+)"
_SEPARATORS = r"[-–—→>/|.!'“”‘’()\[\]{}]"


@dataclass
class Entry:
    """What was written of one game, which may yet prove unreadable."""

    #: Its first line or its item of JSON, such as `line 3`, and the text there.
    place: str
    written: str
    #: The text with its date or number, its score such as `4` or `X`, and its hidden word.
    dated: str = ""
    score: str | None = None
    answer: str | None = None
    is_starred: bool = False
    #: Without those labels. Only a game with rows of colours needs more than its `words`.
    lines: list[str] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    rows: int = 0
    takes_rows: bool = True

    @property
    def is_stacked(self) -> bool:
        """Whether it has a word to a line, and no colours."""
        return not self.rows and len(self.words) == len(self.lines)


class _Line(NamedTuple):
    text: str
    words: list[str]
    rows: list[str]
    #: Whether it has a date, a puzzle's number or a score, and so starts a game.
    is_heading: bool


def entries_in(text: str, lists: Lists) -> list[Entry]:
    entries: list[Entry] = []
    is_after_gap = True
    for number, whole in enumerate(pastes.plain(text).splitlines(), 1):
        written = re.sub(COMMENT, "", whole).strip()
        answer = re.search(_ANSWER, written)
        line = _read(re.sub(_ANSWER, "", written), lists)
        if line.words or line.rows or line.is_heading or answer:
            if not entries or not _continues(entries[-1], line, is_after_gap):
                entries.append(Entry(f"line {number}", written))
            _add(entries[-1], line, written)
            entries[-1].answer = answer[1] if answer else entries[-1].answer
        is_after_gap = not (line.words or line.rows)
    return [entry for entry in entries if entry.lines]


def holds_several_games(text: str, lists: Lists) -> bool:
    """Remarks may surround a paste."""
    entries = entries_in(text, lists)
    if grids := sum(entry.rows > 0 for entry in entries):
        return grids > 1
    return len(entries) > 1 and any(len(entry.words) > 1 for entry in entries)


def entry_of(place: str, written: str, guesses: str, lists: Lists) -> Entry:
    """A game whose guesses are already apart from the rest of what is written."""
    _add(entry := Entry(place, written), _read(guesses, lists), guesses)
    return entry


def _read(written: str, lists: Lists) -> _Line:
    has_symbols = bool(lists.alphabet.symbols)  # Its words could pass for any label.
    text = written if has_symbols else _unlabelled(written)
    tokens = pastes.tokenise(text, lists.length, lists.alphabet, needs_words=True)
    rows = [each.text for each in tokens if each.kind == "colours"]
    words = [each.text for each in tokens if each.kind == "word"]
    if not rows and pastes.has_row(tokens):  # Its colours are miscounted.
        rows = [""]
    elif not rows and not has_symbols:
        pieces = re.sub(_SEPARATORS, " ", " ".join(each.text for each in tokens))
        has_letters = any(map(str.isalpha, pieces))  # Scoredle has a line with only a count.
        words = re.findall(r"\S*\w\S*", pieces.replace(" :", ":")) if has_letters else []
    is_labelled = re.search(f"{_DAY}|{pastes.HEADING}", written) is not None
    return _Line(text, words, rows, is_labelled and not rows and not (has_symbols and words))


def _unlabelled(line: str) -> str:
    """Without its date, time, heading and keys, or a spreadsheet's separators."""
    line = re.sub(_KEY, " ", line)
    line = re.sub(f"{ANY_DATE}|{_TIME}|{pastes.HEADING}|{PUZZLE_NUMBER}|{_WEEKDAY}", " ", line)
    if not pastes.has_squares(line) and "=" not in line:
        line = re.sub(_LAST_CELL_SCORE, "", line)
    line = re.sub(r'[,;"]', " ", re.sub(_LEADING_NUMBERS, " ", line))
    return re.sub(r"^[\s:–-]+\s", "", line).strip()


def _continues(entry: Entry, line: _Line, is_after_gap: bool) -> bool:
    if not entry.lines:  # It is only a heading so far.
        return True
    if line.is_heading:
        return False
    if line.rows:
        return len(line.rows) == 1 and entry.takes_rows
    if not line.words:  # It only names the answer.
        return not (is_after_gap or entry.answer)
    if entry.rows:
        listed = " ".join(line.words).rpartition(":")[2].split()
        return len(entry.words) + len(listed) <= entry.rows
    return entry.is_stacked and len(line.words) == 1 and not is_after_gap


def _add(entry: Entry, line: _Line, written: str) -> None:
    """The label nearest to a game's words is its own."""
    if not entry.lines:
        is_numbered = not entry.dated and len(line.words) > 1 and not line.rows
        if re.search(_DAY, written) or (is_numbered and re.match(_LEADING_NUMBERS, written)):
            entry.dated = day_in(written)
        last_cell = len(line.words) > 1 and not line.rows and re.search(_LAST_CELL_SCORE, written)
        stated = last_cell[1].upper() if last_cell else pastes.stated_score(written)
        entry.score = stated or entry.score
        entry.is_starred |= pastes.is_starred(written)
    if line.words or line.rows:
        entry.lines.append(line.text)
    entry.words += line.words
    entry.rows += len(line.rows)
    if line.rows:
        colours = "".join(pastes.TILES[tile] for tile in line.rows[-1].replace(" ", ""))
        entry.takes_rows = len(line.rows) == 1 and not is_win(colours or "B")
    elif line.words and not entry.rows:  # Words may be listed between a score and its grid.
        entry.takes_rows = entry.score is not None


def day_in(line: str) -> str:
    """The line with no other numbers than may tell its day."""
    if (number := pastes.puzzle_number(line)) is not None:
        return f"#{number}"
    line = re.sub(f"{_TIME}|{pastes.SCORE}|{_LAST_CELL_SCORE}", " ", line)
    return line if re.search(ANY_DATE, line) else re.sub(r"\b(\d)[,. ](\d{3})\b", r"\1\2", line)
