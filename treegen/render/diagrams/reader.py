"""What a reader gets from the boxes alone, by playing any word that fits where none is drawn."""

from collections.abc import Iterator
from typing import NamedTuple

from treegen.errors import InputError
from treegen.lists.wordlists import OBSCURE, Lists
from treegen.render.diagrams.branch import Branch, Rows
from treegen.render.diagrams.sketch import Box
from treegen.rules.buckets import Bucket, partition
from treegen.rules.modes import is_legal
from treegen.rules.patterns import Row, is_win, score
from treegen.tree.free_play import FreePlay

#: Every choice is tried, which takes seconds in a bucket of more words than this.
_LARGEST_BUCKET = 150
#: So it does in a large family, whose parts double with each word.
_MOST_PARTS = 20_000


class Reading(NamedTuple):
    """Each answer counts once, and each word that fits is as likely a choice as any other."""

    mean: float
    worst: int
    loss_rate: float


def known_words(lists: Lists) -> frozenset[str]:
    """The answers, and the everyday words of a game that has any."""
    return frozenset(word for word in lists.known if lists.obscurity(word) < OBSCURE)


def reading(branch: Branch, root: Box) -> Reading | None:
    """None if the boxes leave too much to the reader, or count words that the reader lacks."""
    lists, limit = branch.tree.lists, branch.tree.options.max_guesses
    known = known_words(lists)
    words = tuple(sorted(w for w in known if all(score(g, w) == p for g, p in branch.rows)))
    endings = list(_endings(branch, root, words))
    if branch.draws_cover or max(len(bucket) for _, bucket in endings) > _LARGEST_BUCKET:
        return None
    games, total, worst, losses = 0, 0.0, 0, 0.0
    for played, bucket in endings:
        try:
            outcome = FreePlay(bucket, lists, known, _MOST_PARTS).outcome(limit - played)
        except InputError:  # A caption is not worth a long wait.
            return None
        answers = len(lists.answer_set.intersection(bucket))
        games, total = games + answers, total + played * answers + outcome.total
        worst, losses = max(worst, played + outcome.worst), losses + outcome.losses
    return Reading(total / games, worst, losses / games)


def _endings(branch: Branch, root: Box, words: Bucket) -> Iterator[tuple[int, Bucket]]:
    """Each bucket in which the reader is left to choose, and the guesses made by then."""
    tree, plays = branch.tree, dict(_plays(root, branch.rows))
    opening = tuple(box.word for box in root.walk() if box.kind == "trunk")
    waiting = [(branch.rows, words)]
    for rows, bucket in waiting:
        if tree.lists.answer_set.isdisjoint(bucket):
            continue
        guess, played = plays.get(rows), tuple(row.guess for row in rows[len(branch.rows) :])
        if not guess and len(played) < len(opening) and played == opening[: len(played)]:
            guess = opening[len(played)]
        if not guess or not is_legal(guess, rows, tree.options.mode):
            yield len(rows), bucket
            continue
        for (pattern,), part in partition(bucket, [guess]).items():
            if not is_win(pattern):
                waiting.append(((*rows, Row(guess, pattern)), part))
            elif guess in tree.lists.answer_set:
                yield len(rows), part  # Its one choice is the guess.


def _plays(box: Box, rows: Rows) -> Iterator[tuple[Rows, str]]:
    rows += box.rows
    if box.kind not in ("trunk", "stub"):
        yield rows, box.word
    for child in box.children:
        yield from _plays(child, rows)
