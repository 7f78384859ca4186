"""Cutting a player's diary into games: one to a line, or pasted one after another."""

import re
from dataclasses import dataclass, field

from treegen.lists.days import ANY_DATE, PUZZLE_NUMBER
from treegen.lists.wordlists import Lists
from treegen.rules import pastes
from treegen.rules.patterns import is_win

_SCORE = r"\b[\dX]/\d\b\*?"
_WEEKDAY = r"^\W*(?:Mon|Tues?|Wed(?:nes)?|Thu(?:rs)?|Fri|Sat(?:ur)?|Sun)(?:day)?\b\.?"
_REMARK = r"(?:^|\s)#\s.*"
_LEADING_NUMBER = r"^\W*(?:\d,\d{3}|\d{1,4})[.):]?(?=[\s,;\"]|$)"


@dataclass
class Entry:
    """The text of one game, which may yet prove unreadable."""

    line_number: int
    #: As it was written, with any date, number and score.
    heading: str
    lines: list[str] = field(default_factory=list)
    words: int = 0
    rows: int = 0
    takes_rows: bool = True

    @property
    def text(self) -> str:
        return "\n".join(self.lines)


def entries_in(text: str, lists: Lists) -> list[Entry]:
    entries: list[Entry] = []
    for number, written in enumerate(pastes.plain(text).splitlines(), 1):
        line = _unlabelled(written, lists)
        tokens = pastes.tokenise(line, lists.length, lists.alphabet, needs_words=True)
        rows = [each.text for each in tokens if each.kind == "colours"]
        words = sum(each.kind == "word" for each in tokens)
        is_labelled = re.search(f"{ANY_DATE}|{PUZZLE_NUMBER}|{_SCORE}", written) and not rows
        if not (tokens or is_labelled):
            continue
        last = entries[-1] if entries else None
        if last and not last.lines:  # It is only a heading so far.
            last.heading += f" {written}" * bool(is_labelled)
        elif not last or is_labelled or not _continues(last, len(rows), words):
            entries.append(last := Entry(number, written))
        last.lines += [line] * bool(tokens)
        last.words, last.rows = last.words + words, last.rows + len(rows)
        if rows:
            colours = "".join(pastes.TILES[tile] for tile in rows[-1].replace(" ", ""))
            last.takes_rows = len(rows) == 1 and not is_win(colours)
        elif last.rows == 0 and words:  # Words may be listed between a score and its grid.
            last.takes_rows = bool(re.search(_SCORE, last.heading))
    return [entry for entry in entries if entry.lines]


def _continues(entry: Entry, rows: int, words: int) -> bool:
    if rows:
        return rows == 1 and entry.takes_rows
    return entry.words + words <= entry.rows


def _unlabelled(line: str, lists: Lists) -> str:
    """Without its date, number, score and remark, or a spreadsheet's separators."""
    if lists.alphabet.symbols:  # Its words could pass for any of those.
        return line
    line = re.sub(f"{ANY_DATE}|{PUZZLE_NUMBER}|{_SCORE}|{_WEEKDAY}|{_REMARK}", " ", line)
    line = re.sub(r'[,;"]', " ", re.sub(_LEADING_NUMBER, " ", line))
    return re.sub(r"^[\s:–-]+\s", "", line).strip()


def holds_several_games(text: str, lists: Lists) -> bool:
    """Remarks may surround a paste, and one game may have a line for each word."""
    entries = entries_in(text, lists)
    if grids := sum(entry.rows > 0 for entry in entries):
        return grids > 1
    return len(entries) > 1 and any(entry.words > 1 for entry in entries)
