"""Judging a set of opening words by the buckets that it leaves."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from treegen.errors import InputError
from treegen.lists.wordlists import Lists
from treegen.rules.buckets import Bucket, is_foolproof, partition

TURNS = 6
ENTRY_SIZE = 3  # A smaller bucket needs no entry on a chart.
_LARGEST_KEPT = 8


@dataclass(frozen=True)
class OpeningScore:
    words: tuple[str, ...]
    buckets: int
    largest: int
    singles: int
    #: Buckets of three or more, each of which needs an entry on a chart.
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

    def as_json(self) -> dict[str, Any]:
        keys = ("words", "buckets", "largest", "singles", "rows", "foolproof")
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
    return OpeningScore(
        words=words,
        buckets=len(buckets),
        largest=len(buckets[0]),
        singles=sizes[1],
        rows=sum(count for size, count in sizes.items() if size >= ENTRY_SIZE),
        foolproof=all(bucket[0] in words or is_foolproof(bucket, turns) for bucket in buckets),
        histogram=dict(sorted(sizes.items())),
        largest_buckets=tuple(bucket for bucket in buckets[:_LARGEST_KEPT] if len(bucket) > 1),
        letters_covered="".join(sorted(covered)),
        letters_missed="".join(sorted(set(letter_counts(lists)) - covered)),
    )


def letter_counts(lists: Lists) -> Counter[str]:
    return Counter("".join(lists.answers.words))


def commonest_first(words: Iterable[str], counts: Counter[str]) -> tuple[str, ...]:
    """The order in which to play a set: the words with the commonest letters first."""
    return tuple(sorted(words, key=lambda word: (-sum(counts[c] for c in set(word)), word)))
