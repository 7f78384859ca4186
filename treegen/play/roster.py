"""A game's words as the off-tree policy reads them, in Python and on the page alike."""

from functools import cache
from typing import NamedTuple

from treegen.lists.wordlists import OBSCURE, Lists, bundled_list, bundled_set
from treegen.play.history import played_before

#: What a word may be. Its mark is the sum of those that hold.
WELCOME, PREFERRED, AVOIDED, LOSES_TIES, MUST_SOLVE = (1 << bit for bit in range(5))
#: Which of the bundled lists hold it: `accepted` but not `original-guesses`, and `original`.
NEWER, ORIGINAL = 32, 64

#: For words that are not answers, by obscurity: they are weighed only against each other.
LIKELY_WEIGHT = 64
_UNLISTED_WEIGHTS = {1: LIKELY_WEIGHT, 2: 16, OBSCURE: 1}
#: Answers' weights are scaled up by this, so that one of zero can count as 1 and hardly matter.
_ANSWER_SCALE = 16


class Roster(NamedTuple):
    #: Every word that the game may hide or accept, likeliest first, so the answers come first.
    words: list[str]
    answer_count: int
    weights: list[int]
    marks: list[int]
    #: Whether the weights are the odds after some past answers.
    has_history: bool


def roster_of(lists: Lists) -> Roster:
    words = lists.likeliest_first(lists.known)
    welcome = lists.playable - lists.avoided
    marked = {
        WELCOME: welcome,
        PREFERRED: welcome.intersection(lists.prefer.words) if lists.prefer else welcome,
        AVOIDED: lists.avoided,
        LOSES_TIES: lists.unwelcome,
        MUST_SOLVE: lists.targets,
        NEWER: newer_words(lists),
        ORIGINAL: bundled_set("original"),
    }
    marks = dict.fromkeys(words, 0)
    for mark, holders in marked.items():
        for word in holders & lists.known:
            marks[word] += mark
    weights = [weight_in(lists, word) for word in words]
    return Roster(
        words, len(lists.answers), weights, list(marks.values()), bool(played_before(lists))
    )


def weight_in(lists: Lists, word: str) -> int:
    if word in lists.answer_set:
        return max(1, _ANSWER_SCALE * lists.weight_of[word])
    return 1 if word in lists.unwelcome else _UNLISTED_WEIGHTS[lists.obscurity(word)]


def newer_words(lists: Lists) -> frozenset[str]:
    """The words that Wordle accepts today, but the games of several boards refuse."""
    return _added_since_the_first_game() if lists.guesses.is_bundled else frozenset()


@cache
def _added_since_the_first_game() -> frozenset[str]:
    return bundled_set("accepted").difference(bundled_list("original-guesses").words)
