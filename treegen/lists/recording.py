"""The line that adds today's answer to a history, in the file's own layout."""

import datetime
import os
import re

from treegen.errors import InputError
from treegen.files import FilePath, read_text
from treegen.lists.past import parse_past
from treegen.lists.wordlists import Lists

_DATE = re.compile(r"\d{4}-\d\d-\d\d")
#: Beside a word and its date, a line to copy may have only these.
_PUNCTUATION = " \t,;|:\"'-*"


def addition_for(path: FilePath, word: str, lists: Lists) -> str | None:
    """What to append: nothing if the word is there already, and None if the layout is unclear."""
    if not os.path.isfile(path):
        return None
    text = read_text(path)
    before = parse_past(text, "", lists).answers
    if word in before:
        return ""
    if (line := _line_like(text, before, word, lists)) is None:
        return None
    with open(path, "rb") as file:
        ending = re.search(rb"\r\n?|\n", file.readline())
    end = ending[0].decode() if ending else "\n"
    addition = end * (text[-1:] not in ("", "\n")) + line + end
    try:
        is_read_back = parse_past(text + addition, "", lists).answers == [*before, word]
    except InputError:
        return None
    return addition if is_read_back else None


def _line_like(text: str, answers: list[str], word: str, lists: Lists) -> str | None:
    """The last line, with this word and today's date in place of its own."""
    today, dates = datetime.date.today().isoformat(), _DATE.findall(text)
    last = text.rstrip("\n \t,;").rpartition("\n")[2]
    last += text[text.rfind(last) + len(last) :].partition("\n")[0]
    if not answers:
        return _under_header(last, lists.casing.spelt(word), today)
    if dates[:1] > dates[-1:]:  # The newest comes first, so the end is the wrong place.
        return None
    found = re.finditer(r"[^\s,;|:\"'*]+", last)
    held = [each[0] for each in found if lists.casing.lower(each[0]) in answers]
    rest = _DATE.sub("", last)
    for each in held:
        rest = rest.replace(each, "")
    if not held or rest.strip(_PUNCTUATION):
        return None
    shown, spelt = lists.casing.upper(word), lists.casing.spelt(word)
    shown = shown if held[0].isupper() else shown[0] + spelt[1:] if held[0].istitle() else spelt
    return _DATE.sub(today, last.replace(held[0], shown)) if len(held) == 1 else shown


def _under_header(header: str, word: str, today: str) -> str:
    """The first line of a history that is still empty."""
    parts = re.split("([,;\t])", header)
    if len(parts) != 3 or "date" not in header.lower():
        return word
    return parts[1].join(today if "date" in name.lower() else word for name in parts[::2])
