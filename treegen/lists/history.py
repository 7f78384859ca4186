"""Reading a history of past answers, and saying what was made of it."""

import logging
import os
from collections.abc import Iterable

from treegen.errors import InputError, printable, quoted
from treegen.files import FilePath, read_text
from treegen.lists.past import Past, parse_past
from treegen.lists.wordlists import (
    BUNDLED_LISTS,
    NO_HISTORY,
    History,
    Lists,
    WordList,
    bundled_list,
)
from treegen.phrases import counted, some_words

#: A file of past answers, or the words themselves.
HistorySource = FilePath | WordList | Iterable[str]

log = logging.getLogger(__name__)

_NEARLY_ALL, _ALL_BUT_A_FEW = 0.9, 0.98
_MAX_NAMED = 20
_UNNAMED = "The history", "custom"


def read_history(source: HistorySource, lists: Lists, tells_count: bool = True) -> History | None:
    """The past answers that the game accepts, or None if the source has none of those.

    An empty name, or no words at all, asks for `NO_HISTORY`.
    """
    if isinstance(source, History):
        return source
    if not isinstance(source, str | os.PathLike | WordList):
        source = list(source)
    if not source:
        return NO_HISTORY
    if isinstance(source, str) and source in BUNDLED_LISTS:
        source = bundled_list(source)
    if isinstance(source, str | os.PathLike):
        origin = name = printable(source)
        past = parse_past(read_text(source), origin, lists)
    else:
        origin, name = (source.name,) * 2 if isinstance(source, WordList) else _UNNAMED
        given = [lists.casing.lower(word.strip()) for word in source]
        unknown = [word for word in given if word not in lists.known]
        past = Past([word for word in given if word in lists.known], [], unknown, [], [])
    played = set(past.answers)
    _check_is_history(played, origin)
    if tells_count and isinstance(source, str | os.PathLike):  # It shows if a file was misread.
        _report_count(past, origin)
    _report_left_out(past, origin)
    days = {
        (day, word) for day, word in zip(past.days, past.answers, strict=False) if day is not None
    }
    words = tuple(sorted(played))
    return History(os.path.basename(name), words, tuple(sorted(days))) if words else None


def _check_is_history(played: set[str], origin: str) -> None:
    likely, original = bundled_list("likely").words, bundled_list("original").words
    if (held := len(played.intersection(likely))) > _NEARLY_ALL * len(likely):
        raise InputError(
            f"{origin} holds {held:,} of the {len(likely):,} likely words, so it is a word list "
            "and not a history. Give only the answers that the game has already used."
        )
    if len(played.intersection(original)) > _ALL_BUT_A_FEW * len(original):
        log.warning(
            f"{origin} holds nearly all the first game's answers, so it may be a word list and "
            "not a history. Give only the answers that the game has already used."
        )


def _report_count(past: Past, origin: str) -> None:
    different = len(set(past.answers))
    repeats = f" ({different:,} different)" if different < len(past.answers) else ""
    log.warning(f"{origin}: read {counted(len(past.answers), 'past answer')}{repeats}.")


def _report_left_out(past: Past, origin: str) -> None:
    if unknown := list(map(quoted, dict.fromkeys(past.unknown))):
        named = some_words(unknown, _MAX_NAMED)
        log.warning(f"{origin}: ignored {len(unknown):,} that the game does not accept: {named}.")
    if past.left_out:
        named = " ".join(map(quoted, dict.fromkeys(past.left_out)))
        log.warning(f"{origin}: left out {named}. Add any answer at the end, in lower case.")
    if past.undated:
        place, text, *_ = past.undated[0]
        log.warning(
            f"{origin}: found no day for {counted(len(past.undated), 'answer')} with a number, "
            f"such as {quoted(text)} ({place}). Write dates as 2021-06-19."
        )
    if past.skipped:
        place, text, *_ = past.skipped[0]
        log.warning(
            f"{origin}: found no answer in {counted(len(past.skipped), place.split()[0])}, "
            f"such as {quoted(text)} ({place})."
        )
