"""Adding today's answer to a history of bare words, or of words and dates, in its own layout."""

import datetime
import os
import re
from pathlib import Path

from treegen.files import FilePath, read_text, write_file
from treegen.lists.past import ASIDE, parse_past
from treegen.lists.rows import is_json, line_rows, named_column
from treegen.lists.wordlists import Lists

_DATE = re.compile(r"\d{4}-\d\d-\d\d")


def add_answer(path: FilePath, word: str, lists: Lists) -> bool:
    """Write the file again with the word at its end. False if its layout is not one to add to."""
    if addition := addition_for(path, word, lists):
        write_file(path, Path(path).read_bytes() + addition.encode())
    return addition is not None


def addition_for(path: FilePath, word: str, lists: Lists) -> str | None:
    """What to add: nothing if the word is there already, and None if the layout is unclear."""
    if not os.path.isfile(path):
        return None
    text = read_text(path)
    if word in (answers := parse_past(text, "", lists).answers):
        return ""
    dates, line = _DATE.findall(text), _line_like(text, word, lists)
    if is_json(text) or line is None or dates[:1] > dates[-1:]:  # The newest may come first.
        return None
    end = "\r\n" if b"\r\n" in Path(path).read_bytes() else "\n"
    addition = end * (text[-1:] not in ("", "\n")) + line + end
    is_read_back = parse_past(text + addition, "", lists).answers == [*answers, word]
    return addition if is_read_back else None


def _line_like(text: str, word: str, lists: Lists) -> str | None:
    """The last line, with this word and today's date in place of its own."""
    spelt, shown = lists.casing.spelt(word), lists.casing.upper(word)
    if not (rows := line_rows(text, ASIDE)):
        return spelt
    last, today = rows[-1], datetime.date.today().isoformat()
    cells = [cell for cell in last.cells if cell.strip("-*") and not _DATE.fullmatch(cell)]
    if cells and all(lists.casing.lower(cell) in lists.known for cell in cells):
        if not cells[0].isupper():
            shown = shown[0] + spelt[1:] if cells[0].istitle() else spelt
        return _DATE.sub(today, last.text.replace(cells[0], shown)) if len(cells) == 1 else shown
    if (column := named_column(last.cells)) is None:
        return None
    dated = [today if "date" in name.lower() else "" for name in last.cells]
    return last.mark.join([*dated[:column], spelt, *dated[column + 1 :]])
