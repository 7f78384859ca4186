"""A game's words as the off-tree policy reads them, in Python and on the page alike."""

from typing import NamedTuple

from treegen.lists.wordlists import OBSCURE, Lists

#: What a word may be. Its mark is the sum of those that hold.
WELCOME, PREFERRED, AVOIDED, LOSES_TIES, MUST_SOLVE = (1 << bit for bit in range(5))

#: For words that are not answers, by obscurity: they are weighed only against each other.
_UNLISTED_WEIGHTS = {1: 64, 2: 16, OBSCURE: 1}
#: Answers' weights are scaled up by this, so that one of zero can count as 1 and hardly matter.
_ANSWER_SCALE = 16


class Roster(NamedTuple):
    #: Every word that the game may hide or accept, likeliest first, so the answers come first.
    words: list[str]
    answer_count: int
    weights: list[int]
    marks: list[int]


def roster_of(lists: Lists) -> Roster:
    words = lists.likeliest_first(lists.known)
    count, unwelcome = len(lists.answers.words), lists.unwelcome
    weights = [max(1, _ANSWER_SCALE * lists.weight_of[word]) for word in words[:count]]
    weights += [
        1 if w in unwelcome else _UNLISTED_WEIGHTS[lists.obscurity(w)] for w in words[count:]
    ]
    welcome = lists.playable - lists.avoided
    marked = {
        WELCOME: welcome,
        PREFERRED: welcome.intersection(lists.prefer.words) if lists.prefer else welcome,
        AVOIDED: lists.avoided,
        LOSES_TIES: unwelcome,
        MUST_SOLVE: lists.targets,
    }
    marks = dict.fromkeys(words, 0)
    for mark, holders in marked.items():
        for word in holders & lists.known:
            marks[word] += mark
    return Roster(words, count, weights, list(marks.values()))
