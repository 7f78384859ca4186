"""A tree's figures."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from treegen.tree.model import Tree


@dataclass(frozen=True)
class Stats:
    """Figures over the answers alone, except those named for the cover."""

    answers: int
    total: int
    mean: float
    worst: int
    #: How many answers are solved on each turn, from the first to the worst.
    histogram: dict[int, int]
    #: The answers that take more guesses than the limit.
    lost: tuple[str, ...]
    exceptions: int
    proven: bool
    cover_words: int
    cover_worst: int
    cover_lost: tuple[str, ...]

    def as_json(self) -> dict[str, Any]:
        cover = {
            "words": self.cover_words,
            "worst": self.cover_worst,
            "losses": len(self.cover_lost),
        }
        return {
            "answers": self.answers,
            "total": self.total,
            "mean": self.mean,
            "worst": self.worst,
            "histogram": {str(turn): count for turn, count in self.histogram.items()},
            "losses": len(self.lost),
            "exceptions": self.exceptions,
            "proven": self.proven,
            "cover": cover if self.cover_words else None,
        }


def stats(tree: Tree) -> Stats:
    """Count the guesses that a tree takes."""
    turns = {word: len(game) for word, game in tree.games().items()}
    answers = tree.lists.answers.words
    cover = tree.lists.cover.words if tree.lists.cover else ()
    counts = Counter(turns[word] for word in answers)
    total = sum(turn * count for turn, count in counts.items())
    limit = tree.options.max_guesses
    return Stats(
        answers=len(answers),
        total=total,
        mean=total / len(answers),
        worst=max(counts),
        histogram={turn: counts[turn] for turn in range(1, max(counts) + 1)},
        lost=tuple(word for word in answers if turns[word] > limit),
        exceptions=len(tree.exceptions),
        proven=tree.proven,
        cover_words=len(cover),
        cover_worst=max((turns[word] for word in cover), default=0),
        cover_lost=tuple(word for word in cover if turns[word] > limit),
    )
