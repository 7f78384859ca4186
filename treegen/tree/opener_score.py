"""Judging a set of opening words by the buckets that it leaves."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from treegen.display import short_repr
from treegen.errors import InputError
from treegen.lists.wordlists import Lists
from treegen.rules.buckets import Bucket, is_foolproof, partition
from treegen.tree.model import by_weight

TURNS = 6
ENTRY_SIZE = 3  # A smaller bucket seldom needs an entry on a chart.
_LARGEST_KEPT = 8


@dataclass(frozen=True, repr=False)
class OpeningScore:
    words: tuple[str, ...]
    buckets: int
    largest: int
    singles: int
    #: Buckets of three or more. A chart has a line for each, and for some smaller ones.
    rows: int
    #: Whether any answer that fits may be guessed next, and the game is still won in time.
    foolproof: bool
    #: How many buckets there are of each size.
    histogram: dict[int, int]
    largest_buckets: tuple[Bucket, ...]
    letters_covered: str
    letters_missed: str
    #: How many games guessing any answer that fits can lose. Only a foolproof search counts them.
    losable: int | None = None
    #: With weights only: how many answers are left in the mean game.
    mean_left: float | None = None
    #: With weights only: the chance that the likeliest word left is the answer.
    likeliest_chance: float | None = None

    __repr__ = short_repr

    def as_json(self) -> dict[str, Any]:
        keys = ["words", "buckets", "largest", "singles", "rows", "foolproof"]
        if self.mean_left is not None:
            keys += ["mean_left", "likeliest_chance"]
        return {key: getattr(self, key) for key in keys}


def score_openers(lists: Lists, words: Iterable[str]) -> OpeningScore:
    """Play the words against every answer."""
    words = tuple(map(lists.known_word, words))
    if not 1 <= len(words) <= TURNS:
        raise InputError(f"An opening has 1 to {TURNS} words, not {len(words)}.")
    buckets = sorted(partition(lists.answers.words, words).values(), key=len, reverse=True)
    sizes = Counter(map(len, buckets))
    turns = TURNS - len(words)
    covered = set("".join(words))
    mean_left, likeliest_chance = _odds(lists, buckets) if lists.weights else (None, None)
    largest = (by_weight(lists, each) for each in buckets[:_LARGEST_KEPT] if len(each) > 1)
    spelt = lists.casing.spelt
    return OpeningScore(
        words=tuple(map(spelt, words)),
        buckets=len(buckets),
        largest=len(buckets[0]),
        singles=sizes[1],
        rows=sum(count for size, count in sizes.items() if size >= ENTRY_SIZE),
        foolproof=all(bucket[0] in words or is_foolproof(bucket, turns) for bucket in buckets),
        histogram=dict(sorted(sizes.items())),
        largest_buckets=tuple(tuple(map(spelt, bucket)) for bucket in largest),
        letters_covered="".join(sorted(covered)),
        letters_missed="".join(sorted(set(letter_counts(lists)) - covered)),
        mean_left=mean_left,
        likeliest_chance=likeliest_chance,
    )


def _odds(lists: Lists, buckets: list[Bucket]) -> tuple[float, float]:
    weights = [[lists.weight_of[word] for word in bucket] for bucket in buckets]
    whole = sum(map(sum, weights))
    return sum(sum(each) * len(each) for each in weights) / whole, sum(map(max, weights)) / whole


def letter_counts(lists: Lists) -> Counter[str]:
    return Counter("".join(lists.answers.words))


def commonest_first(words: Iterable[str], lists: Lists) -> tuple[str, ...]:
    """The order in which to play a set: the words with the commonest letters first."""
    counts = letter_counts(lists)
    return tuple(sorted(words, key=lambda word: (-sum(counts[c] for c in set(word)), word)))
