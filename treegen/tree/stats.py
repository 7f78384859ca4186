"""A tree's figures."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import treegen.display as display
from treegen.errors import InputError, flag
from treegen.lists.sources import ListSource, load_words
from treegen.lists.wordlists import WordList
from treegen.tree.model import Tree


@dataclass(frozen=True, repr=False)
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
    #: The mean by the tree's weights; None if it gives these words none.
    weighted_mean: float | None = None
    #: The words of another list that have no leaf, and so are in no figure.
    missing: tuple[str, ...] = ()

    __repr__ = display.short_repr

    def _repr_html_(self) -> str:
        weighted = f" ({self.weighted_mean:.4f} weighted)" if self.weighted_mean else ""
        caption = f"{self.answers:,} answers: total {self.total:,}, mean {self.mean:.4f}{weighted}"
        tallest = max(self.histogram.values())
        lines = [(turn, f"{n:,}", display.bar(n / tallest)) for turn, n in self.histogram.items()]
        return display.table(caption, ("guesses", "answers", ""), lines)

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
            "weighted_mean": self.weighted_mean,
            "worst": self.worst,
            "histogram": {str(turn): count for turn, count in self.histogram.items()},
            "losses": len(self.lost),
            "exceptions": self.exceptions,
            "proven": self.proven,
            "cover": cover if self.cover_words else None,
            "missing": list(self.missing),
        }


def stats(tree: Tree, *, answers: ListSource | None = None) -> Stats:
    """Count the guesses that a tree takes on its own answers, or on these instead."""
    turns = {word: len(game) for word, game in tree.games().items()}
    wanted = tree.lists.answers if answers is None else load_words(answers, tree.lists.alphabet)
    scored = [word for word in wanted.words if word in turns]
    if not scored:
        raise InputError(
            f"No word of {wanted.name} has a leaf in the tree built on {tree.lists.answers.name}, "
            f"so there is nothing to score. Check {flag('--answers')}."
        )
    cover = tree.lists.cover.words if tree.lists.cover else ()
    counts = Counter(turns[word] for word in scored)
    total = sum(turn * count for turn, count in counts.items())
    limit, spelt = tree.options.max_guesses, tree.lists.casing.spelt
    return Stats(
        answers=len(scored),
        total=total,
        mean=total / len(scored),
        worst=max(counts),
        histogram={turn: counts[turn] for turn in range(1, max(counts) + 1)},
        lost=tuple(spelt(word) for word in scored if turns[word] > limit),
        exceptions=len(tree.exceptions),
        proven=tree.proven and wanted.words == tree.lists.answers.words,
        cover_words=len(cover),
        cover_worst=max((turns[word] for word in cover), default=0),
        cover_lost=tuple(spelt(word) for word in cover if turns[word] > limit),
        weighted_mean=_weighted_mean(tree, {word: turns[word] for word in scored}),
        missing=tuple(wanted.spellings.get(word, word) for word in wanted if word not in turns),
    )


def common_answers(trees: Iterable[Tree], answers: ListSource | None = None) -> WordList | None:
    """The words on which to score several trees, or None to score each on its own answers.

    Any solver does better on a shorter list, so lists that differ give way to their overlap.
    """
    first, *others = (tree.lists for tree in trees)
    if answers is not None:
        return load_words(answers, first.alphabet)
    if all(each.answers.words == first.answers.words for each in others):
        return None
    shared = first.answer_set.intersection(*(each.answer_set for each in others))
    return WordList("shared", tuple(sorted(shared))) if shared else None


def _weighted_mean(tree: Tree, turns: dict[str, int]) -> float | None:
    if tree.lists.weights is None:
        return None
    weights = {word: tree.lists.weight_of.get(word, 0) for word in turns}
    total = sum(weight * turns[word] for word, weight in weights.items())
    return total / sum(weights.values()) if total else None
