"""A card: the few positions where playing any word that fits could lose, and what to play there.

The checker plays with the plain scorer, and shares no code with the search that makes cards.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from treegen.errors import InputError
from treegen.lists.wordlists import Lists, WordList
from treegen.rules.buckets import Bucket, partition
from treegen.rules.patterns import Row, is_win


class CardEntry(NamedTuple):
    rows: tuple[Row, ...]
    play: str


@dataclass(frozen=True)
class Card:
    """Play the prefix; then the word of an entry that matches, or any reader's word that fits."""

    prefix: tuple[str, ...]
    entries: tuple[CardEntry, ...] = field(repr=False)
    lists: Lists = field(repr=False)
    #: The words that the card's user might think of.
    reader: WordList = field(repr=False)
    #: The most guesses over every answer and every choice, and the mean if choices are random.
    worst: int
    mean: float

    def as_json(self) -> dict[str, Any]:
        entries = [
            {"rows": [f"{guess}={pattern}" for guess, pattern in rows], "play": play}
            for rows, play in self.entries
        ]
        return {
            "prefix": list(self.prefix),
            "entries": entries,
            "worst": self.worst,
            "mean": self.mean,
            "answers": self.lists.answers.name,
            "reader": self.reader.name,
        }


def check_card(
    prefix: tuple[str, ...], entries: Iterable[CardEntry], lists: Lists, reader: WordList
) -> Card:
    """Play every answer against every choice that the reader could make."""
    entries = tuple(entries)
    plays, known, answers = dict(entries), frozenset(reader.words), lists.answer_set
    leads_to_entry = {rows[:count] for rows in plays for count in range(len(rows) + 1)}
    seen: dict[Bucket, tuple[int, float]] = {}

    def outcome(words: Bucket, rows: tuple[Row, ...]) -> tuple[int, float]:
        """The most guesses from here, and their expected sum over the answers."""
        if len(rows) < len(prefix) or rows in plays:
            return after(words, rows, prefix[len(rows)] if len(rows) < len(prefix) else plays[rows])
        if rows in leads_to_entry:
            return by_choice(words, rows)
        if words not in seen:
            seen[words] = by_choice(words, rows)
        return seen[words]

    def by_choice(words: Bucket, rows: tuple[Row, ...]) -> tuple[int, float]:
        results = [after(words, rows, word) for word in words if word in known]
        if not results:
            raise InputError(f"The card never finds {words[0]}, which its reader does not know.")
        return max(worst for worst, _ in results), sum(total for _, total in results) / len(results)

    def after(words: Bucket, rows: tuple[Row, ...], guess: str) -> tuple[int, float]:
        worst, total = 0, float(len(answers.intersection(words)))
        for (pattern,), bucket in partition(words, [guess]).items():
            if not is_win(pattern) and not answers.isdisjoint(bucket):
                longest, guesses = outcome(bucket, (*rows, Row(guess, pattern)))
                worst, total = max(worst, longest), total + guesses
        return worst + 1, total

    worst, total = outcome(tuple(sorted(answers | known)), ())
    return Card(prefix, entries, lists, reader, worst, total / len(answers))
