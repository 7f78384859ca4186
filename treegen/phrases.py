"""Counts, lists of words and tables, written the same way in every layer."""

from collections.abc import Iterable, Sequence


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def some_words(words: Sequence[str], limit: int) -> str:
    hidden = len(words) - limit
    return " ".join(words[:limit]) + (f" and {hidden:,} more" if hidden > 0 else "")


def table(lines: Iterable[Sequence[str]], align: str) -> str:
    """Columns padded to fit; `align` has < or > for each."""
    lines = list(lines)
    widths = [max(len(line[i]) for line in lines) for i in range(len(align))]
    return "\n".join(
        "  ".join(
            f"{cell:{side}{width}}" for cell, side, width in zip(line, align, widths, strict=True)
        ).rstrip()
        for line in lines
    )
