"""The errors treegen raises. Each message names the cause and the remedy."""

import sys
from collections.abc import Collection
from typing import Any


class TreegenError(Exception):
    """The base of every error that treegen raises on purpose."""

    #: The command line sets this while it runs, for the sake of `flag`.
    names_flags = False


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


#: The arguments that are not simply named after their flags.
_ARGUMENTS = {"--no-repair": "repair=False", "--words": "size", "--like": "settings_like"}


def flag(name: str) -> str:
    """A setting, for a message: its flag on the command line, and its argument in a program."""
    if TreegenError.names_flags:
        return name
    return f"`{_ARGUMENTS.get(name, name.removeprefix('--').replace('-', '_'))}`"


def check_choice(name: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        raise InputError(f"There is no {name} {quoted(value)}. Choose from {', '.join(choices)}.")


def check_range(name: str, value: float, least: int, most: int | None = None) -> None:
    """Refuse a number outside the range, NaN, or a whole number too large for a machine word."""
    if isinstance(value, int) and abs(value) > sys.maxsize:
        raise InputError(f"{flag(name)} has too many digits. Give a number nearer to {least}.")
    if not (least <= value and (most is None or value <= most)):
        allowed = f"{least} or more" if most is None else f"from {least} to {most}"
        raise InputError(f"{flag(name)} is {value}, but must be {allowed}.")


def quoted(value: object, limit: int = 60) -> str:
    """Show someone's text in a message: short, and with control characters escaped."""
    text = str(value)
    return repr(text if len(text) <= limit else text[:limit] + "...")


def printable(text: object) -> str:
    """Replace whatever a terminal would obey instead of showing."""
    return "".join(char if char.isprintable() else "?" for char in str(text))
