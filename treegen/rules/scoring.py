"""The scorer for words as a person or a program gives them."""

from treegen.errors import InputError, quoted
from treegen.rules import patterns
from treegen.rules.letters import LETTERS


class _LengthError(InputError, ValueError):
    """Also a ValueError, for the programs that catch one."""


def score(guess: str, answer: str) -> str:
    """The pattern, such as "BYBBG", that a guess gets. Letter case makes no difference."""
    given, hidden = map(LETTERS.seen_in((guess, answer)).lower, (guess, answer))
    if len(given) != len(hidden):
        raise _LengthError(
            f"{quoted(guess)} has {len(given)} letters, but {quoted(answer)} has {len(hidden)}. "
            "Give words of one length."
        )
    return patterns.score(given, hidden)
