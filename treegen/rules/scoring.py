"""The scorer for words as a person or a program gives them."""

from treegen.errors import InputError, quoted
from treegen.rules import patterns
from treegen.rules.letters import LETTERS


def score(guess: str, answer: str) -> str:
    """The pattern, such as "BYBBG", that a guess gets. Letter case makes no difference."""
    given, hidden = map(LETTERS.seen_in((guess, answer)).lower, (guess, answer))
    if len(given) != len(hidden):
        raise InputError(
            f"{quoted(guess)} has {len(given)} letters, but {quoted(answer)} has {len(hidden)}. "
            "Give words of one length."
        )
    return patterns.score(given, hidden)
