"""Counts and lists of words, worded the same way in every layer."""

from collections.abc import Sequence


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def some_words(words: Sequence[str], limit: int) -> str:
    hidden = len(words) - limit
    return " ".join(words[:limit]) + (f" and {hidden:,} more" if hidden > 0 else "")
