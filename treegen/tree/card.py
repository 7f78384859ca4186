"""A card: an opening, a rule for leaving it, and what to play in a few positions."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

import orjson

from treegen.files import bundled_path, read_text
from treegen.lists.wordlists import Lists, WordList, bundled_list, bundled_set
from treegen.rules.letters import Alphabet
from treegen.rules.modes import Mode, is_legal
from treegen.rules.patterns import Row
from treegen.tree.opener_score import TURNS


class CardEntry(NamedTuple):
    rows: tuple[Row, ...]
    play: str


#: For each opening word after the first: it is not played, and the opening ends, once the rows have
#: coloured so many different letters. With None, it is played however many they have.
StopRule = tuple[int | None, ...]


class Plan(NamedTuple):
    prefix: tuple[str, ...]
    stop_at: StopRule | None = None


def letters_found(rows: Iterable[Row]) -> int:
    """How many different letters have been green or yellow."""
    tiles = (tile for row in rows for tile in zip(*row, strict=True))
    return len({letter for letter, colour in tiles if colour != "B"})


def opening_word(
    prefix: tuple[str, ...], stop_at: StopRule | None, rows: tuple[Row, ...]
) -> str | None:
    """The next word for a player who has kept to the opening so far, unless it has ended."""
    turn = len(rows)
    if turn >= len(prefix):
        return None
    enough = stop_at[turn - 1] if stop_at and turn else None
    return None if enough is not None and letters_found(rows) >= enough else prefix[turn]


@dataclass(frozen=True)
class Card:
    """Play an entry's word if one matches; else the opening's; else any reader's word that fits.

    The opening ends for good at an entry, by the rule in `stop_at`, or at a word that the mode
    forbids.
    """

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
    stop_at: StopRule | None = None
    #: The share of games lost if choices are random.
    loss_rate: float = 0.0
    #: The few entries that save most, best first, on a card that is meant to be learnt.
    learn_first: tuple[CardEntry, ...] = field(default=(), repr=False)
    #: If it has too few entries to be safe, the fewest that were found to be enough.
    safe_entries: int | None = None
    #: The words that a pocket chart's entries list. After an entry, the reader picks among them.
    listed: frozenset[str] = field(default=frozenset(), repr=False)
    limit: int = TURNS

    @cached_property
    def casing(self) -> Alphabet:
        """That of the lists, with the spellings of the reader's words too."""
        return replace(self.lists, cover=self.reader).casing

    def word_due(self, rows: tuple[Row, ...]) -> str | None:
        """The opening's next word, for a player who has kept to the opening and has no entry."""
        word = opening_word(self.prefix, self.stop_at, rows)
        return word if word and is_legal(word, rows, self.mode) else None

    def as_json(self) -> dict[str, Any]:
        spelt = self.casing.spelt
        entries = [
            {"rows": [f"{spelt(guess)}={pattern}" for guess, pattern in rows], "play": spelt(play)}
            for rows, play in self.entries
        ]
        return {
            "prefix": list(map(spelt, self.prefix)),
            "stop_at": self.stop_at and list(self.stop_at),
            "entries": entries,
            "learn_first": list(map(self.entries.index, self.learn_first)),
            "worst": self.worst,
            "mean": self.mean,
            "weighted_mean": self.weighted_mean,
            "lost": list(map(spelt, self.lost)),
            "loss_rate": self.loss_rate,
            "safe_entries": self.safe_entries,
            "mode": self.mode,
            "answers": self.lists.answers.name,
            "reader": self.reader.name,
        }


def bundled_card(lists: Lists, reader: WordList, mode: Mode) -> Card | None:
    """The card that ships with treegen for these words, if there is one. It has no weights."""
    if (saved := _bundled(mode, lists, reader)) is None:
        return None
    entries = tuple(
        CardEntry(tuple(Row(*row.split("=")) for row in entry["rows"]), entry["play"])
        for entry in saved["entries"]
    )
    if not lists.playable.union(reader.words).issuperset(entry.play for entry in entries):
        return None
    return Card(tuple(saved["prefix"]), entries, lists, reader, saved["worst"], saved["mean"], mode)


class BundledPlan(NamedTuple):
    """The best plan found for cards of this many entries, or more."""

    entries: int
    plan: Plan
    is_safe: bool


def bundled_plans(lists: Lists, reader: WordList, mode: Mode) -> list[BundledPlan]:
    """Those that trees/card_plans.py found for these words, if any, fewest entries first."""
    return [
        BundledPlan(
            each["entries"], Plan(tuple(each["prefix"]), tuple(each["stop_at"])), each["safe"]
        )
        for each in _bundled(f"{mode}-plans", lists, reader) or ()
    ]


def _bundled(name: str, lists: Lists, reader: WordList) -> Any:
    path = bundled_path("trees", os.path.join("cards", f"{name}.json"))
    usual = bundled_list("likely"), bundled_list("everyday"), bundled_set("offensive")
    if (lists.answers, reader, lists.unwelcome) != usual or not os.path.exists(path):
        return None
    return orjson.loads(read_text(path))
