"""A word to play, with what it promises."""

from typing import NamedTuple

#: With no more words than this, the advice makes sure of even the most obscure.
FEW_WORDS = 200
#: The same where a history has taken over from a tree, and common words already cost much to keep.
VERY_FEW_WORDS = 60


class Suggestion(NamedTuple):
    guess: str
    #: Whether following the advice must win in time for every answer that fits or, if none does,
    #: for every word.
    is_safe: bool
    #: The words that fit, answers or not, which it is not known to win in time. Several boards
    #: leave this empty.
    at_risk: tuple[str, ...] = ()
    #: Whether it does lose just those. Otherwise a later turn may find a way to save some.
    is_exact: bool = True
