"""Which past answers a game knows, and the odds that they give. The page has the same rule."""

import os
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from treegen.errors import InputError
from treegen.lists.wordlists import NO_HISTORY, History, Lists, WordList
from treegen.phrases import counted

if TYPE_CHECKING:
    from treegen.lists.history import HistorySource


def past_answers(lists: Lists, history: "HistorySource | None") -> History | None:
    if history is None:
        return None
    from treegen.lists.history import read_history  # Not loaded on lookup's quick path.

    return read_history(history, lists, tells_count=False)  # `describe_past` tells it.


def known_past(
    own: WordList, given: History | None, day: int | None, hidden: str | None = None
) -> History:
    """The answers before a game's day, from those that its tree was built with and those given.

    The day is today unless it is named, or the game is over and its `hidden` word shows otherwise.
    """
    if given is NO_HISTORY:
        return NO_HISTORY
    if given is None and day is None and hidden is None:
        return NO_HISTORY.added_to(own)
    from treegen.lists.days import today  # Not loaded on lookup's quick path.

    given = given or NO_HISTORY
    own = NO_HISTORY if given.starts_at_first_puzzle else own
    day = _day_of_answer(hidden, own, given) if day is None else day
    day = today() if day is None else day
    # A word with no date is known only to be from before tomorrow.
    undated = given.undated - {hidden} if day >= today() else frozenset()
    days = tuple(each for each in given.days if each[0] < day)
    earlier = History(given.name, tuple(sorted(undated.union(word for _, word in days))), days)
    return earlier.added_to(own) if _ends_before(own, day, hidden) else earlier


def _day_of_answer(hidden: str | None, own: WordList, given: History) -> int | None:
    """The last day on which it was the answer or, if it has no date, the first that it can be."""
    if days := [day for day, word in given.days if word == hidden]:
        return days[-1]
    if hidden in own.words:
        return 0
    if hidden in given.words:
        return given.days[-1][0] + 1 if given.starts_at_first_puzzle else len(own)
    return None


def _ends_before(own: WordList, day: int, hidden: str | None) -> bool:
    """A tree keeps no dates, but there was one answer a day, so their number shows the last day."""
    # A user's list can run on for longer than that, since answers now repeat.
    return day >= len(own) and (own.is_bundled or hidden not in own.words)


def describe_past(past: History, own: WordList) -> str:
    """It is shown beside hints, so it has no word of five letters."""
    from treegen.lists.days import date_of  # Not loaded on lookup's quick path.

    if not past:
        return "The advice uses no past answers, as none is certain to be from before this game."
    undated, last = past.undated, past.days[-1][0] if past.days else -1
    total = len(past.days) + len(undated)
    if own.is_bundled and set(past.words).issuperset(own):  # It has puzzle 0 on, with no gap.
        undated, last = undated.difference(own), max(last, len(own) - 1)
    count = counted(total, "past answer")
    count += f" ({len(past):,} different)" if len(past) < total else ""
    if last < 0:
        return f"The advice uses {count}, with no date."
    if not undated:
        return f"The advice uses {count}, up to {date_of(last)}."
    dated = f"{total - len(undated):,} up to {date_of(last)}"
    return f"The advice uses {count}: {dated}, and {len(undated):,} with no date."


def report_past(note: str, source: "HistorySource | None") -> None:
    """A program that names a file is told what was made of it, as a person is."""
    if note and isinstance(source, str | os.PathLike):
        import logging  # Not loaded on lookup's quick path.

        logging.getLogger(__name__).warning(note)


def with_history(lists: Lists, history: WordList) -> Lists:
    """The lists with this history in place of their own: the same object, if that is no change."""
    return lists if history.words == own_history(lists).words else _reweighted(lists, history)


def takes_history(lists: Lists) -> bool:
    from treegen.lists.weights import NYT  # Not loaded on lookup's quick path.

    return lists.weights is None or lists.weights.name == NYT


def check_takes_history(lists: Lists) -> None:
    if lists.weights and not takes_history(lists):
        raise InputError(
            f"This tree has weights of its own ({lists.weights.name}), which a history would "
            "replace. Leave out the history, or use another tree."
        )


def own_history(lists: Lists) -> WordList:
    return (lists.weights and lists.weights.history) or NO_HISTORY


def played_before(lists: Lists) -> frozenset[str]:
    return frozenset(own_history(lists))


@lru_cache(maxsize=4)
def _reweighted(lists: Lists, history: WordList) -> Lists:
    from treegen.lists.odds import nyt_weights  # Not loaded on lookup's quick path.

    check_takes_history(lists)
    return replace(lists, weights=nyt_weights(lists.answers, history or None))
