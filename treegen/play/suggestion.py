"""A word to play with what it promises, and the chance of losing in a player's words."""

from typing import Literal, NamedTuple

#: The words that fit which are sure to be won in time.
Reach = Literal["answers", "preferred", "all"]

_LEAST_LARGE_RISK = 0.29
#: The words for a risk below each figure.
_LARGE_RISKS = (
    (0.42, "about 1 in 3"),
    (0.58, "about 1 in 2"),
    (0.71, "about 2 in 3"),
    (0.79, "about 3 in 4"),
    (0.85, "about 4 in 5"),
    (0.95, "about 9 in 10"),
    (2, "very high"),
)


class Suggestion(NamedTuple):
    guess: str
    #: Whether following on must win in time, for every answer or, if none fits, for every word.
    sure: bool
    #: Those of them that it loses by the best way found. Several boards leave this empty.
    lost: tuple[str, ...] = ()
    reach: Reach = "answers"


def describe_risk(risk: float) -> str:
    """The page's rules.js has the same words."""
    if risk < _LEAST_LARGE_RISK:
        odds = int(1 / risk + 0.5)
        step = 10 ** (len(str(odds)) - 1) if odds > 20 else 1
        chance = f"about 1 in {(odds + step // 2) // step * step:,}"
    else:
        chance = next(words for below, words in _LARGE_RISKS if risk < below)
    return f"A win is no longer certain: the chance of losing is {chance}."
