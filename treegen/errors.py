"""The errors treegen raises. Each message names the cause and the remedy."""

import re
import sys
from collections.abc import Collection
from typing import Any


class TreegenError(Exception):
    """The base of every error that treegen raises on purpose.

    Messages are written with the command line's flags. A program reads its own arguments instead.
    """

    #: The command line sets this while it runs.
    names_flags = False

    def __str__(self) -> str:
        message = super().__str__()
        return message if TreegenError.names_flags else re.sub(_FLAG, _as_argument, message)


#: A flag; or else someone's text or a whole command, which stay as they are.
_FLAG = (
    r"""(?<!\w)'[^']*'|"[^"]*"|`[^`]*`|treegen (?:build|words) [^,.]*|(?<![^\s(])--([a-z][a-z-]+)"""
)
_ARGUMENTS = {"no-repair": "repair=False", "words": "size", "like": "settings_like"}


def _as_argument(match: re.Match[str]) -> str:
    flag = match[1]
    return f"`{_ARGUMENTS.get(flag, flag.replace('-', '_'))}`" if flag else match[0]


class InputError(TreegenError):
    """A word, pattern, option or file cannot be used."""


class TreeFileError(InputError):
    """A tree file is damaged, edited or too new."""


class NoFitError(TreegenError):
    """No word fits the colours given."""


class NoTreeError(TreegenError):
    """No tree was found within the guess limit."""

    def __init__(self, message: str, exhaustive: bool = False) -> None:
        super().__init__(message)
        #: True if the search tried everything, so that no such tree exists.
        self.exhaustive = exhaustive


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a search."""

    def __init__(self, best: Any) -> None:
        super().__init__()
        #: What the search would have returned had it ended there; None if it had no tree yet.
        self.best = best


def check_choice(name: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise InputError(f"There is no {name} {quoted(value)}. Choose from {', '.join(choices)}.")


def check_range(flag: str, value: float, least: int, most: int | None = None) -> None:
    """Refuse a number outside the range, NaN, or a whole number too large for a machine word."""
    if isinstance(value, int) and abs(value) > sys.maxsize:
        raise InputError(f"{flag} has too many digits. Give a number nearer to {least}.")
    if not (least <= value and (most is None or value <= most)):
        allowed = f"{least} or more" if most is None else f"from {least} to {most}"
        raise InputError(f"{flag} is {value}, but must be {allowed}.")


def quoted(value: object, limit: int = 60) -> str:
    """Show someone's text in a message: short, and with control characters escaped."""
    text = str(value)
    return repr(text if len(text) <= limit else text[:limit] + "...")


def printable(text: object) -> str:
    """Replace whatever a terminal would obey instead of showing."""
    return "".join(char if char.isprintable() else "?" for char in str(text))
