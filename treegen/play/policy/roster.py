"""A game's words as the off-tree policy reads them, in Python and on the page alike."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from treegen.lists.wordlists import ALL_ANSWERS_WEIGHT, Lists, bundled_list, bundled_set

#: What a word may be. Its mark is the sum of those that hold.
ALLOWED, PREFERRED, AVOIDED, LOSES_TIES, MUST_SOLVE = (1 << bit for bit in range(5))
#: Today's game accepts it, but the first did not.
NEWER = 32
#: The answers and everyday words, and then those with the rarer words too.
EVERYDAY, COMMON = 64, 128


class Roster(NamedTuple):
    #: Every word that the game may hide or accept, likeliest first, so the answers come first.
    words: list[str]
    answer_count: int
    weights: list[int]
    marks: list[int]


def roster_of(lists: Lists) -> Roster:
    words = lists.likeliest_first(lists.known)
    allowed = lists.playable - lists.avoided
    marked = {
        ALLOWED: allowed,
        PREFERRED: allowed.intersection(lists.prefer.words) if lists.prefer else allowed,
        AVOIDED: lists.avoided,
        LOSES_TIES: lists.unwelcome,
        MUST_SOLVE: lists.targets,
        NEWER: newer_words(lists),
        EVERYDAY: everyday_words(lists),
        COMMON: common_words(lists),
    }
    marks = dict.fromkeys(words, 0)
    for mark, holders in marked.items():
        for word in holders & lists.known:
            marks[word] += mark
    weights = list(weights_of(lists, words).values())
    return Roster(words, len(lists.answers), weights, list(marks.values()))


def weights_of(lists: Lists, words: Iterable[str]) -> dict[str, int]:
    """How likely each of the words is, whether or not it is an answer."""
    own = lists.weight_of
    scale = ALL_ANSWERS_WEIGHT // sum(own.values())
    return {w: max(1, scale * own[w]) if w in own else lists.unlisted_weight(w) for w in words}


@lru_cache(maxsize=4)
def everyday_words(lists: Lists) -> frozenset[str]:
    """The answers, and the other words that a player would expect to be won."""
    return lists.answer_set.union(lists.prefer or bundled_set("everyday")) & lists.known


@lru_cache(maxsize=4)
def common_words(lists: Lists) -> frozenset[str]:
    return everyday_words(lists) | (bundled_set("rarer") & lists.known)


def newer_words(lists: Lists) -> frozenset[str]:
    """The words that Wordle accepts today, but the games of several boards refuse."""
    return _added_since_the_first_game() if lists.guesses.is_bundled else frozenset()


@cache
def _added_since_the_first_game() -> frozenset[str]:
    return bundled_set("accepted").difference(bundled_list("original-guesses").words)
