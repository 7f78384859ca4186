"""The checker of cards. It plays with the plain scorer, and shares no code with their search."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from treegen.errors import InputError
from treegen.lists.wordlists import Lists, WordList
from treegen.rules.buckets import Bucket, partition
from treegen.rules.modes import Mode, is_legal
from treegen.rules.patterns import Row, is_win
from treegen.tree.card import Card, CardEntry, StopRule
from treegen.tree.free_play import FreePlay, Outcome

Rows = tuple[Row, ...]
OutcomeOf = Callable[[Bucket, Lists, frozenset[str], int], Outcome]

_NOTHING = Outcome(0, 0.0, 0.0, 0.0, frozenset())


def check_card(
    prefix: tuple[str, ...],
    entries: Iterable[CardEntry],
    lists: Lists,
    reader: WordList,
    mode: Mode = "normal",
    allow_losses: bool = False,
    stop_at: StopRule | None = None,
) -> Card:
    """Play every answer against every choice that the reader could make.

    An answer that the reader does not know, and no entry names, is an error or else a loss.
    """
    card = Card(prefix, tuple(entries), lists, reader, 0, 0.0, mode, stop_at=stop_at)
    return checked(card, allow_losses)


def outcome_of(words: Bucket, lists: Lists, known: frozenset[str], turns: int) -> Outcome:
    return FreePlay(words, lists, known).outcome(turns)


def checked(card: Card, allow_losses: bool, free_play: OutcomeOf = outcome_of) -> Card:
    """The card with its figures filled in."""
    lists = card.lists
    words = tuple(sorted(lists.answer_set.union(card.reader.words)))
    checker = _Checker(card, allow_losses, free_play)
    worst, total, weighted, losses, lost = checker.outcome(words, (), True)
    count = len(lists.answers)
    return replace(
        card,
        worst=worst,
        mean=total / count,
        weighted_mean=weighted / sum(lists.weights.values) if lists.weights else None,
        lost=tuple(sorted(lost)),
        loss_rate=losses / count,
    )


class _Checker:
    def __init__(self, card: Card, allow_losses: bool, free_play: OutcomeOf) -> None:
        self._card, self._allow_losses, self._free_play = card, allow_losses, free_play
        self._known, self._answers = frozenset(card.reader.words), card.lists.answer_set
        self._plays, self._named = dict(card.entries), card.listed - card.lists.unwelcome
        self._leads_to_entry = {rows[:count] for rows in self._plays for count in range(len(rows))}

    def outcome(self, words: Bucket, rows: Rows, is_opening: bool) -> Outcome:
        card, entry = self._card, self._plays.get(rows)
        usual = card.word_due(rows) if is_opening else None
        if printed := entry or usual:
            self._check_legal(printed, rows)
            return self._by_choice(words, rows, [printed], is_opening=not entry)
        # A word that fits is legal in every mode.
        named = [word for word in words if word in self._named]
        if named and any(rows[:count] in self._plays for count in range(len(rows))):
            return self._by_choice(words, rows, named, is_opening=False)
        choices = [word for word in words if word in self._known]
        if choices and rows in self._leads_to_entry:
            return self._by_choice(words, rows, choices, is_opening=False)
        strangers = [word for word in words if word not in self._known]
        if strangers and not self._allow_losses:
            raise InputError(
                f"The card never finds {strangers[0]}, which its reader does not know."
            )
        return self._free_play(words, card.lists, self._known, card.limit - len(rows))

    def _check_legal(self, word: str, rows: Rows) -> None:
        if not is_legal(word, rows, mode := self._card.mode):
            board = " ".join(f"{guess}={pattern}" for guess, pattern in rows)
            raise InputError(f"The card plays {word} after {board}, against {mode} mode.")

    def _by_choice(
        self, words: Bucket, rows: Rows, choices: list[str], is_opening: bool
    ) -> Outcome:
        below = [
            self.outcome(bucket, (*rows, Row(guess, pattern)), is_opening)
            for guess in choices
            for (pattern,), bucket in partition(words, [guess]).items()
            if not is_win(pattern) and not self._answers.isdisjoint(bucket)
        ]
        worsts, totals, weighted, losses, lost = zip(_NOTHING, *below, strict=True)
        answers, is_late = self._answers.intersection(words), len(rows) >= self._card.limit
        weight = sum(map(self._card.lists.weight_of.__getitem__, answers))
        return Outcome(
            1 + max(worsts),
            len(answers) + sum(totals) / len(choices),
            weight + sum(weighted) / len(choices),
            len(answers) if is_late else sum(losses) / len(choices),
            answers if is_late else frozenset().union(*lost),
        )
