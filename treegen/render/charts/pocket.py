"""A tree as a card, with the entries that a reader needs to win every game that it wins."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from treegen.lists.wordlists import WordList
from treegen.render.captions import everyday_words
from treegen.rules.buckets import Bucket, is_foolproof, partition, unsolved_buckets
from treegen.rules.patterns import Row, is_win
from treegen.tree.card import Card, CardEntry, opening_word
from treegen.tree.model import Node, Tree, is_exception
from treegen.tree.opener_score import ENTRY_SIZE

POCKET_FROM_WORDS = 3

_FOOLPROOF_CHECK_LIMIT = 30  # Checking a larger bucket is slow, and an extra entry does no harm.


class Position(NamedTuple):
    rows: tuple[Row, ...]
    #: None once the reader has played an opening word that the tree did without.
    node: Node | None
    #: The words that fit and that the chart must win.
    words: Bucket
    #: The words that fit and that the reader may think of, which include `words`.
    imagined: Bucket


def pocket_card(tree: Tree, wanted: frozenset[str], min_bucket: int = ENTRY_SIZE) -> Card:
    """The chart for the `wanted` words. Its figures are left for the checker."""
    lists, options = tree.lists, tree.options
    prefix, reader = options.prefix or (tree.root.guess,), _reader(tree, wanted)
    # Nobody can count the answers left, as `leave_at` does, so a reader counts letters found.
    stop_at = (max(1, lists.length - 1),) * (len(prefix) - 1) if options.leave_at else None
    card = Card(prefix, (), lists, reader, 0, 0.0, options.mode, stop_at=stop_at or None)
    start = Position((), tree.root, tuple(sorted(wanted)), reader.words)
    entries = tuple(_Planner(tree, card, wanted, min_bucket).in_opening(start))
    return replace(card, entries=entries, listed=wanted, limit=options.max_guesses)


def _reader(tree: Tree, wanted: frozenset[str]) -> WordList:
    """Only with a language, or the English game, is it known what else a reader may guess."""
    lists = tree.lists
    everyday = everyday_words(lists) if lists.language or lists.guesses.is_bundled else frozenset()
    source = lists.cover if lists.cover and wanted != lists.answer_set else lists.answers
    name, words = "everyday" if wanted <= everyday else source.name, wanted | everyday
    return WordList(name, tuple(sorted(words)), spellings=lists.casing.spellings or {})


class _Planner:
    def __init__(self, tree: Tree, card: Card, wanted: frozenset[str], min_bucket: int) -> None:
        self._tree, self._card = tree, card
        self._wanted, self._min_bucket = wanted, min_bucket

    def _after(self, position: Position, guess: str) -> Iterator[Position]:
        node = position.node
        children = node.children if node and node.guess == guess else {}
        for (pattern,), imagined in partition(position.imagined, [guess]).items():
            words = tuple(sorted(self._wanted.intersection(imagined)))
            if words and not is_win(pattern):
                rows = (*position.rows, Row(guess, pattern))
                yield Position(rows, children.get(pattern), words, imagined)

    def in_opening(self, position: Position) -> Iterator[CardEntry]:
        rows, node, words, imagined = position
        card, due = self._card, self._card.word_due(rows)
        if due is None:
            # Enough letters leave few answers, so only a danger earns an entry there.
            has_enough = len(rows) < len(card.prefix) and not opening_word(
                card.prefix, card.stop_at, rows
            )
            is_slow = self._is_large(position) and not has_enough
            if is_slow or not self._can_guess(position, imagined):
                yield from self._entry(position)
        elif (
            rows
            and node
            and node.guess != due
            and (is_exception(self._tree, rows) or not self._can_play_on(words, len(rows)))
        ):
            yield from self._entry(position)
        else:
            for below in self._after(position, due):
                yield from self.in_opening(below)

    def _entry(self, position: Position) -> Iterator[CardEntry]:
        """From here on the reader chooses among the printed words, and imagines no others."""
        # Off the tree any of the words will do: _can_play_on saw to that.
        node, words = position.node, position.words
        guess = node.guess if node else self._tree.lists.likeliest_first(words)[0]
        yield CardEntry(position.rows, guess)
        for below in self._after(position, guess):
            # A reader who finds no printed word that fits has to think of one after all.
            all_named = self._tree.lists.unwelcome.isdisjoint(below.words)
            choices = below.words if all_named else below.imagined
            if self._is_large(below) or not self._can_guess(below, choices):
                yield from self._entry(below)

    def _is_large(self, position: Position) -> bool:
        return position.node is not None and len(position.words) >= self._min_bucket

    def _can_guess(self, position: Position, choices: Bucket) -> bool:
        turns = max(1, self._tree.options.max_guesses - len(position.rows))
        return len(choices) <= _FOOLPROOF_CHECK_LIMIT and self._always_wins(choices, turns)

    def _always_wins(self, choices: Bucket, turns: int) -> bool:
        """Like `is_foolproof`, but only the wanted words among the choices may be hidden."""
        if len(choices) <= turns or self._wanted.isdisjoint(choices):
            return True
        return turns > 1 and all(
            self._always_wins(rest, turns - 1)
            for guess in choices
            for rest in unsolved_buckets(choices, [guess])
        )

    def _can_play_on(self, words: Bucket, played: int) -> bool:
        """Whether guessing among the words wins, wherever the rest of the opening is left."""
        turns = self._tree.options.max_guesses - played
        return (
            len(words) <= _FOOLPROOF_CHECK_LIMIT
            and is_foolproof(words, turns)
            and all(
                self._can_play_on(rest, played + 1)
                for due in self._card.prefix[played : played + 1]
                for rest in unsolved_buckets(words, [due])
            )
        )
