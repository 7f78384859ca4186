"""Which positions a pocket chart must print, so that a reader who follows it cannot lose."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from treegen.lists.wordlists import Lists, bundled_set
from treegen.rules.buckets import Bucket, is_foolproof, partition, unsolved_buckets
from treegen.rules.modes import is_legal
from treegen.rules.patterns import Row, is_win
from treegen.tree.model import Node, Tree, is_exception, pattern_order

_FOOLPROOF_CHECK_LIMIT = 30  # Checking a larger bucket is slow, and an extra entry does no harm.


class Position(NamedTuple):
    rows: tuple[Row, ...]
    #: None once the reader has played an opening word that the tree did without.
    node: Node | None
    #: The words that fit and that the chart must win.
    words: Bucket
    #: The words that fit and that the reader may think of, which include `words`.
    imagined: Bucket


class Printed(NamedTuple):
    position: Position
    guess: str
    #: How many printed entries lead to this one.
    level: int
    is_exception: bool


def everyday_words(lists: Lists) -> frozenset[str]:
    """What a reader may guess besides the answers. Only for the English game is that known."""
    return bundled_set("everyday") if lists.guesses.is_bundled else frozenset()


def letters_to_stop_at(tree: Tree) -> int | None:
    """Nobody can count the answers left, as `leave_at` does, so a reader counts letters found."""
    leaves_early = tree.options.leave_at and len(tree.options.prefix) > 1
    return max(1, tree.lists.length - 1) if leaves_early else None


class PocketPlanner:
    def __init__(self, tree: Tree, wanted: frozenset[str], min_bucket: int) -> None:
        self._tree = tree
        self._wanted = wanted
        self._min_bucket = min_bucket
        self._prefix = tree.options.prefix or (tree.root.guess,)
        self._stop_at = letters_to_stop_at(tree)

    def printed(self) -> list[Printed]:
        """The exceptions and then the other entries, in pattern order, each with those under it."""
        imagined = self._wanted | everyday_words(self._tree.lists)
        start = Position((), self._tree.root, tuple(sorted(self._wanted)), tuple(imagined))
        families = [
            family for at in self._after(start, self._prefix[0]) for family in self._in_opening(at)
        ]
        families.sort(key=lambda family: not family[0].is_exception)
        return [each for family in families for each in family]

    def _after(self, position: Position, guess: str) -> Iterator[Position]:
        node = position.node
        children = node.children if node and node.guess == guess else {}
        buckets = partition(position.imagined, [guess])
        for (pattern,) in sorted(buckets, key=lambda key: pattern_order(key[0])):
            imagined = buckets[pattern,]
            words = tuple(sorted(self._wanted.intersection(imagined)))
            if words and not is_win(pattern):
                rows = (*position.rows, Row(guess, pattern))
                yield Position(rows, children.get(pattern), words, imagined)

    def _in_opening(self, position: Position) -> Iterator[list[Printed]]:
        rows, node, words, _ = position
        due = self._prefix[len(rows)] if len(rows) < len(self._prefix) else None
        if due is None or not is_legal(due, rows, self._tree.options.mode):
            if self._is_large(position) or not self._can_guess(position, position.imagined):
                yield list(self._entry(position))
        elif self._stop_at and _letters_found(rows) >= self._stop_at:
            if not self._can_guess(position, position.imagined):
                yield list(self._entry(position))
        elif (
            node
            and node.guess != due
            and (is_exception(self._tree, rows) or not self._can_play_on(words, len(rows)))
        ):
            yield list(self._entry(position, breaks_off=True))
        else:
            for below in self._after(position, due):
                yield from self._in_opening(below)

    def _entry(
        self, position: Position, level: int = 0, breaks_off: bool = False
    ) -> Iterator[Printed]:
        """From here on the reader chooses among the printed words, and imagines no others."""
        # Off the tree any of the words will do: _can_play_on saw to that.
        node, words = position.node, position.words
        guess = node.guess if node else self._tree.lists.likeliest_first(words)[0]
        yield Printed(position, guess, level, breaks_off)
        for below in self._after(position, guess):
            # A reader who finds no printed word that fits has to think of one after all.
            all_named = self._tree.lists.unwelcome.isdisjoint(below.words)
            choices = below.words if all_named else below.imagined
            if self._is_large(below) or not self._can_guess(below, choices):
                yield from self._entry(below, level + 1)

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
                for due in self._prefix[played : played + 1]
                for rest in unsolved_buckets(words, [due])
            )
        )


def _letters_found(rows: Sequence[Row]) -> int:
    tiles = (tile for row in rows for tile in zip(*row, strict=True))
    return len({letter for letter, colour in tiles if colour != "B"})
