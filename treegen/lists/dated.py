"""A history with a line such as `2021-06-19,cigar` for each day, to which lines are only added."""

import codecs
import os
import re
from collections.abc import Mapping
from datetime import date
from pathlib import Path

from treegen.errors import InputError, printable, quoted
from treegen.files import read_text, write_file

_HEADER = re.compile(r"date, ?(word|answer|solution)", re.IGNORECASE)
_LINE = re.compile(r"([0-9]{4}-[0-9]{2}-[0-9]{2}), ?[A-Za-z]{5}")


def days_in(path: str) -> dict[date, int]:
    """Each day that the file has, in order, with the index of its first line."""
    days: dict[date, int] = {}
    latest = date.min
    for index, line in enumerate(read_text(path).split("\n") if os.path.exists(path) else ()):
        bare = line.replace('"', "").strip()
        if not bare or (not days and _HEADER.fullmatch(bare)):
            continue
        day = _day_of(bare)
        if day is None or day < latest:
            raise InputError(
                f"{printable(path)}, line {index + 1}: {quoted(line)} is "
                f"{'out of order' if day else 'not a date and a word'}. Only lines such as "
                "2021-06-19,cigar, oldest first, can be brought up to date. Name a new file."
            )
        days.setdefault(day, index)
        latest = day
    return days


def _day_of(line: str) -> date | None:
    found = _LINE.fullmatch(line)
    try:
        return date.fromisoformat(found[1]) if found else None
    except ValueError:
        return None


def add_days(path: str, answers: Mapping[date, str]) -> None:
    """Put each answer that the file lacks in its place, and keep every byte that is there."""
    days = days_in(path)
    if not (new := sorted(answers.keys() - days.keys(), reverse=True)):
        return
    content = Path(path).read_bytes() if os.path.exists(path) else b""
    mark = codecs.BOM_UTF8 if content.startswith(codecs.BOM_UTF8) else b""
    end = b"\r\n" if b"\r\n" in content else b"\n"
    lines = content.removeprefix(mark).splitlines(keepends=True)
    if lines and not lines[-1].endswith((b"\r", b"\n")):
        lines[-1] += end
    length = len(lines)
    for day in new:  # Latest first, so that the places of the earlier ones do not move.
        place = next((index for later, index in days.items() if later > day), length)
        lines.insert(place, f"{day},{answers[day]}".encode() + end)
    write_file(path, mark + b"".join(lines))
