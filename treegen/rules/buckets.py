"""Splitting words by pattern, and what guessing any word that fits can lead to."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

from treegen.rules.patterns import score

Bucket = tuple[str, ...]


def partition(words: Iterable[str], guesses: Sequence[str]) -> dict[tuple[str, ...], Bucket]:
    """Group words by the patterns that the guesses give them."""
    groups: dict[tuple[str, ...], list[str]] = {}
    for word in words:
        groups.setdefault(tuple(score(guess, word) for guess in guesses), []).append(word)
    return {patterns: tuple(group) for patterns, group in groups.items()}


def unsolved_buckets(words: Iterable[str], guesses: Sequence[str]) -> list[Bucket]:
    """The buckets still to be solved after the guesses, largest first."""
    buckets = partition((word for word in words if word not in guesses), guesses)
    return sorted(buckets.values(), key=len, reverse=True)


@lru_cache(maxsize=100_000)
def is_foolproof(bucket: Bucket, turns: int) -> bool:
    """Whether guessing any word that fits, turn after turn, always wins in time."""
    if len(bucket) <= turns or turns <= 1:
        return len(bucket) <= turns
    return all(
        is_foolproof(rest, turns - 1)
        for guess in bucket
        for rest in unsolved_buckets(bucket, [guess])
    )
