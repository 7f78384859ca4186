"""A guess tree and its nodes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import treegen.display as display
from treegen.lists.wordlists import Lists
from treegen.rules.patterns import Row, is_win
from treegen.tree.options import Options

MAX_DEPTH = 100
_BRANCHES_SHOWN = 10

#: A node as the file holds it: a bare word, or {"guess": word, "next": {pattern: node}}.
NodeData = str | dict[str, Any]


class Node:
    """A position: the word to play, and the position that each pattern leads to.

    It is a view of the file's own data, so that lookup pays only for the nodes it visits.
    """

    __slots__ = ("_data",)

    def __init__(self, data: NodeData) -> None:
        self._data = data

    def __repr__(self) -> str:
        return f"<Node {self.guess}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Node) and self._data == other._data

    @property
    def guess(self) -> str:
        return self._data if isinstance(self._data, str) else str(self._data["guess"])

    @property
    def can_win(self) -> bool:
        """Whether the guess is one of the words that may be hidden here."""
        return isinstance(self._data, str) or "G" * len(self.guess) in self._data["next"]

    @property
    def children(self) -> dict[str, "Node"]:
        """The next position for each pattern but the winning one, in pattern order."""
        if isinstance(self._data, str):
            return {}
        branches = self._data["next"]
        return {
            pattern: Node(branches[pattern])
            for pattern in sorted(branches, key=pattern_order)
            if not is_win(pattern)
        }

    def words(self) -> list[str]:
        """Every word that is solved here or below, sorted."""
        return sorted(words_under(self))


def node_after(node: Node, pattern: str) -> Node | None:
    """Where a pattern leads, which for a win is the node itself; None if that is off the tree."""
    if is_win(pattern):
        return node if node.can_win else None
    data = None if isinstance(node._data, str) else node._data["next"].get(pattern)
    return None if data is None else Node(data)


def words_under(node: Node) -> Iterator[str]:
    """The node's words in no order, for a caller that may need only a few."""
    pending = [node._data]
    while pending:
        data = pending.pop()
        if isinstance(data, str):
            yield data
        else:
            pending.extend(data["next"].values())


def pattern_order(pattern: str) -> str:
    """A sort key: tile by tile, grey before yellow before green."""
    return pattern.replace("G", "Z")


def make_node(guess: str, can_win: bool, children: Mapping[str, Node]) -> Node:
    if not children:
        return Node(guess)
    branches = {key: children[key]._data for key in sorted(children, key=pattern_order)}
    if can_win:
        branches["G" * len(guess)] = guess
    return Node({"guess": guess, "next": branches})


def node_data(node: Node) -> NodeData:
    return node._data


def positions(node: Node, rows: tuple[Row, ...] = ()) -> Iterator[tuple[tuple[Row, ...], Node]]:
    """Every node from this one down, in pattern order, with the rows that lead to it."""
    yield rows, node
    for pattern, child in node.children.items():
        yield from positions(child, (*rows, Row(node.guess, pattern)))


class PrefixException(NamedTuple):
    """After `patterns`, play `guess` instead of the prefix, to save `bucket`."""

    patterns: tuple[str, ...]
    guess: str
    bucket: tuple[str, ...]


@dataclass(frozen=True, repr=False)
class Tree:
    """A complete strategy, with the lists and options that it was built from."""

    root: Node
    lists: Lists
    options: Options
    exceptions: tuple[PrefixException, ...] = ()
    #: True only if no tree with this first word and these options does better: by its losses,
    #: then its aim, and then its total or weighted mean.
    proven: bool = False
    #: The patterns that lead to each place where the guarantee needs an avoided word.
    forced: tuple[tuple[str, ...], ...] = ()

    def __repr__(self) -> str:
        return f"<Tree {self.root.guess} on {self.lists.answers.name}>"

    def _repr_html_(self) -> str:
        show, answers = self.lists.casing.upper, self.lists.answer_set
        first, branches = show(self.root.guess), self.root.children
        sizes = {key: len(answers.intersection(node.words())) for key, node in branches.items()}
        largest = sorted(sizes, key=lambda pattern: -sizes[pattern])[:_BRANCHES_SHOWN]
        caption = (
            f"{first} on {self.lists.answers.name}: {len(largest)} of its {len(sizes)} branches"
        )
        lines = [(display.tiles(first, p), sizes[p], show(branches[p].guess)) for p in largest]
        return display.table(caption, ("after", "answers", "play"), lines)

    def walk(self, patterns: Sequence[str]) -> Node | None:
        """The position after these patterns, or None if the game is won or off the tree."""
        node = self.root
        for pattern in patterns:
            if (child := node.children.get(pattern)) is None:
                return None
            node = child
        return node

    def games(self) -> dict[str, tuple[str, ...]]:
        """The guesses that solve each word, cover included, in pattern order."""
        games, pending = {}, [(self.root._data, tuple[str, ...]())]
        while pending:
            data, played = pending.pop()
            if isinstance(data, str):
                games[data] = (*played, data)
                continue
            guess, branches = data["guess"], data["next"]
            for pattern in sorted(branches, key=pattern_order, reverse=True):
                if is_win(pattern):
                    games[guess] = (*played, guess)
                else:
                    pending.append((branches[pattern], (*played, guess)))
        return games

    @cached_property
    def _exception_patterns(self) -> frozenset[tuple[str, ...]]:
        return frozenset(exception.patterns for exception in self.exceptions)


def is_exception(tree: Tree, rows: Sequence[Row]) -> bool:
    """Whether the tree records an exception at the position after these rows."""
    return tuple(row.pattern for row in rows) in tree._exception_patterns


def by_weight(lists: Lists, words: Iterable[str]) -> tuple[str, ...]:
    """The words likeliest first if there are weights, and otherwise as they are."""
    return tuple(lists.likeliest_first(words) if lists.weights else words)
