"""A card: the few positions where playing any word that fits could lose, and what to play there.

The checker plays with the plain scorer, and shares no code with the search that makes cards.
"""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import orjson

from treegen.errors import InputError
from treegen.files import bundled_path, read_text
from treegen.lists.wordlists import Lists, WordList, bundled_list, bundled_set
from treegen.rules.buckets import Bucket, partition
from treegen.rules.letters import Alphabet
from treegen.rules.modes import Mode, is_legal
from treegen.rules.patterns import Row, is_win
from treegen.tree.opener_score import TURNS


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
    mode: Mode = "normal"
    #: The mean by the weights of `lists`, if it has any.
    weighted_mean: float | None = None
    #: The answers that some choice of the reader's does not find in time.
    lost: tuple[str, ...] = ()

    @cached_property
    def casing(self) -> Alphabet:
        """That of the lists, with the spellings of the reader's words too."""
        return replace(self.lists, cover=self.reader).casing

    def as_json(self) -> dict[str, Any]:
        spelt = self.casing.spelt
        entries = [
            {"rows": [f"{spelt(guess)}={pattern}" for guess, pattern in rows], "play": spelt(play)}
            for rows, play in self.entries
        ]
        return {
            "prefix": list(map(spelt, self.prefix)),
            "entries": entries,
            "worst": self.worst,
            "mean": self.mean,
            "weighted_mean": self.weighted_mean,
            "lost": list(map(spelt, self.lost)),
            "mode": self.mode,
            "answers": self.lists.answers.name,
            "reader": self.reader.name,
        }


def bundled_card(lists: Lists, reader: WordList, mode: Mode) -> Card | None:
    """The card that ships with treegen for these words, if there is one. It has no weights."""
    path = bundled_path("trees", os.path.join("cards", f"{mode}.json"))
    usual = bundled_list("likely"), bundled_list("everyday"), bundled_set("offensive")
    if (lists.answers, reader, lists.unwelcome) != usual or not os.path.exists(path):
        return None
    saved = orjson.loads(read_text(path))
    entries = tuple(
        CardEntry(tuple(Row(*row.split("=")) for row in entry["rows"]), entry["play"])
        for entry in saved["entries"]
    )
    if not lists.playable.union(reader.words).issuperset(entry.play for entry in entries):
        return None
    return Card(tuple(saved["prefix"]), entries, lists, reader, saved["worst"], saved["mean"], mode)


class _Outcome(NamedTuple):
    """The guesses from a position on: the most, and their expected sum over the answers."""

    worst: int
    total: float
    weighted_total: float
    lost: frozenset[str]


def check_card(
    prefix: tuple[str, ...],
    entries: Iterable[CardEntry],
    lists: Lists,
    reader: WordList,
    mode: Mode = "normal",
    allow_losses: bool = False,
) -> Card:
    """Play every answer against every choice that the reader could make.

    An answer that the reader does not know, and no entry names, is an error or else a loss.
    """
    entries = tuple(entries)
    plays, known, answers = dict(entries), frozenset(reader.words), lists.answer_set
    leads_to_entry = {rows[:count] for rows in plays for count in range(len(rows) + 1)}
    seen: dict[tuple[Bucket, int], _Outcome] = {}

    def outcome(words: Bucket, rows: tuple[Row, ...]) -> _Outcome:
        printed = prefix[len(rows)] if len(rows) < len(prefix) else plays.get(rows)
        if printed:
            if not is_legal(printed, rows, mode):
                board = " ".join(f"{guess}={pattern}" for guess, pattern in rows)
                raise InputError(f"The card plays {printed} after {board}, against {mode} mode.")
            return after(words, rows, printed)
        if rows in leads_to_entry:
            return by_choice(words, rows)
        if (key := (words, len(rows))) not in seen:
            seen[key] = by_choice(words, rows)
        return seen[key]

    def by_choice(words: Bucket, rows: tuple[Row, ...]) -> _Outcome:
        """A word that fits is legal in every mode."""
        results = [after(words, rows, word) for word in words if word in known]
        if not results and allow_losses:
            return after(words, rows, words[0])._replace(lost=answers.intersection(words))
        if not results:
            raise InputError(f"The card never finds {words[0]}, which its reader does not know.")
        worsts, totals, weighted, lost = zip(*results, strict=True)
        means = sum(totals) / len(results), sum(weighted) / len(results)
        return _Outcome(max(worsts), *means, frozenset().union(*lost))

    def after(words: Bucket, rows: tuple[Row, ...], guess: str) -> _Outcome:
        weights = [lists.weight_of[word] for word in words if word in answers]
        worst, total, weighted = 0, float(len(weights)), float(sum(weights))
        lost = answers.intersection(words if len(rows) >= TURNS else ())
        for (pattern,), bucket in partition(words, [guess]).items():
            if not is_win(pattern) and not answers.isdisjoint(bucket):
                below = outcome(bucket, (*rows, Row(guess, pattern)))
                worst = max(worst, below.worst)
                total += below.total
                weighted += below.weighted_total
                lost |= below.lost
        return _Outcome(worst + 1, total, weighted, lost)

    worst, total, weighted, lost = outcome(tuple(sorted(answers | known)), ())
    weighted_mean = weighted / sum(lists.weights.values) if lists.weights else None
    mean, named = total / len(answers), tuple(sorted(lost))
    return Card(prefix, entries, lists, reader, worst, mean, mode, weighted_mean, named)
