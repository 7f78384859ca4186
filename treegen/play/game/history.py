"""The odds that past answers give a game whose tree was built without them."""

from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING

from treegen.errors import InputError
from treegen.lists.wordlists import History, Lists, WordList

if TYPE_CHECKING:
    from treegen.lists.history import HistorySource


def past_answers(lists: Lists, history: "HistorySource | None") -> History | None:
    if history is None:
        return None
    from treegen.lists.history import read_history  # Not loaded on lookup's quick path.

    return read_history(history, lists)


def with_history(lists: Lists, history: WordList | None) -> Lists:
    """The lists with this history in place of their own: the same object, if that is no change."""
    if not history or frozenset(history.words) == played_before(lists):
        return lists
    return _reweighted(lists, history)


def takes_history(lists: Lists) -> bool:
    from treegen.lists.weights import NYT  # Not loaded on lookup's quick path.

    return lists.weights is None or lists.weights.name == NYT


def played_before(lists: Lists) -> frozenset[str]:
    return frozenset((lists.weights and lists.weights.history) or ())


@lru_cache(maxsize=4)
def _reweighted(lists: Lists, history: WordList) -> Lists:
    from treegen.lists.odds import nyt_weights  # Not loaded on lookup's quick path.

    if lists.weights and not takes_history(lists):
        raise InputError(
            f"This tree has weights of its own ({lists.weights.name}), which a history would "
            "replace. Leave out the history, or use another tree."
        )
    return replace(lists, weights=nyt_weights(lists.answers, history))
