"""The real game's odds. The page's odds.js works out the same whole numbers.

Every answer is in one class, and each class has a share, which is spread evenly over its words.
"""

from collections import Counter

from treegen.lists.weights import NYT
from treegen.lists.wordlists import (
    WEIGHT_SCALE,
    History,
    Weights,
    WordList,
    bundled_set,
    is_english,
)

#: Unplayed: in `original`, seldom chosen, or neither. Played: first in the first year, or later.
ORIGINAL, SELDOM, OTHER, EARLY, LATER = range(5)
#: Each class's percentage of the answers in `likely`, in the 99 puzzles to 28 November 2026.
_LATEST_SHARES = (57, 1, 31, 10, 1)
#: Beside a history's own answers, those shares count for as much as this many new ones.
_WORTH_OF_LATEST = 5
#: An answer counts half as much for each such number of days that it is older than the newest.
_HALF_LIFE = 60
_A_PERCENT = 1024  # Of one answer, in whole numbers that can be halved many times.
_FIRST_YEAR = 365
#: A share that is spread over very few words, as in a short history, would make them far too
#: likely. So a word of each class weighs at most this percentage of an unplayed one of `original`.
_MOST_WEIGHT = (100, 100, 300, 33, 10)


def nyt_weights(answers: WordList, history: WordList | None) -> Weights:
    days = history.days if isinstance(history, History) else ()
    unplayed = unplayed_classes(answers)
    counts = _counts(unplayed, days)
    played = dict.fromkeys(history or (), LATER)
    played |= {word: EARLY for day, word in days if day < _FIRST_YEAR}
    classes = [played.get(word, unplayed[word]) for word in answers.words]
    weights = _weights(counts, Counter(classes))
    # A tree's file keeps the words of its history, but not their days.
    kept = history and WordList(history.name, history.words)
    return Weights(NYT, tuple(weights[each] for each in classes), kept)


def unplayed_classes(answers: WordList) -> dict[str, int]:
    """The class of each answer until it is played. A game in another language has just one."""
    original, offensive = bundled_set("original"), bundled_set("offensive")
    if not is_english(answers):
        return dict.fromkeys(answers.words, ORIGINAL)

    def class_of(word: str) -> int:
        if word in offensive or (word.endswith("ed") and not word.endswith("eed")):
            return SELDOM
        return ORIGINAL if word in original else OTHER

    return {word: class_of(word) for word in answers.words}


def _counts(unplayed: dict[str, int], days: tuple[tuple[int, str], ...]) -> list[int]:
    """How often each class has been chosen of late, by each answer's class on its own day."""
    counts = [share * _WORTH_OF_LATEST * _A_PERCENT for share in _LATEST_SHARES]
    classes = dict(unplayed)
    for day, word in days:
        if word in classes:
            counts[classes[word]] += 100 * _A_PERCENT >> (days[-1][0] - day) // _HALF_LIFE
            if classes[word] < EARLY:
                classes[word] = EARLY if day < _FIRST_YEAR else LATER
    return counts


def _weights(counts: list[int], sizes: Counter[int]) -> dict[int, int]:
    """What one word of each class weighs."""
    # Repeats still come when it is not known which words they are, and are mostly of `original`.
    for played, heir in ((EARLY, LATER), (LATER, ORIGINAL)):
        counts[heir] += 0 if sizes[played] else counts[played]
    total = sum(counts[each] for each in sizes)
    weights = {each: WEIGHT_SCALE * counts[each] // (total * size) for each, size in sizes.items()}
    usual = weights.get(ORIGINAL, 100 * WEIGHT_SCALE)
    return {each: max(1, min(weights[each], usual * _MOST_WEIGHT[each] // 100)) for each in sizes}
