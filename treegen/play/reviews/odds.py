"""Saying why the odds favour one word over another."""

from treegen.lists.odds import OTHER, SELDOM, unplayed_classes
from treegen.lists.weights import NYT
from treegen.lists.wordlists import Lists
from treegen.play.game.history import played_before
from treegen.play.reviews.reasons import Split

_MUCH_LIKELIER = 1.5
#: The gap in the chance of winning that matters: between like splits, and beside a better one.
_SMALL_GAP, _LARGE_GAP = 0.01, 0.1


def odds_between(lists: Lists, best: str, guess: str, better: Split, worse: Split) -> str:
    """For a guess that fitted. It is empty unless the odds help to decide the verdict."""
    gap = _LARGE_GAP if better.buckets > worse.buckets else _SMALL_GAP
    if better.chance < max(worse.chance + gap, worse.chance * _MUCH_LIKELIER):
        return ""
    name, other = map(lists.casing.upper, (best, guess))
    if guess not in lists.answer_set or not worse.chance:
        return f"{other} fitted, but is not among the likely answers."
    times = better.chance / worse.chance
    figure = f"{times:,.0f}" if times >= 3 else f"{times:.2g}"
    return f"{name} is {figure} times as likely as {other}, {_cause(lists, best, guess)}."


def _cause(lists: Lists, best: str, guess: str) -> str:
    if not lists.weights or lists.weights.name != NYT:
        return "by the tree's weights"
    if guess in (played := played_before(lists)):
        return "which was an answer more recently" if best in played else "which has been an answer"
    kind = unplayed_classes(lists.answers)[guess]
    if kind == SELDOM:
        return "which is of a kind that the game seldom picks"
    if kind == OTHER:
        return "which is not on the game's original list of answers"
    if not played:
        return "which is on the game's original list, so may have been used already"
    return "since the game has lately favoured words that its original list lacks"
