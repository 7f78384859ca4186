"""Where one tree does worse than another that has the same first word."""

from collections.abc import Iterator
from typing import NamedTuple

from treegen.rules.patterns import Row
from treegen.tree.model import Node, Tree


class Difference(NamedTuple):
    """A position that both trees reach, and in which they play different words."""

    rows: tuple[Row, ...]
    guess: str
    other_guess: str
    answers: int
    #: What the position adds to the tree's mean, beyond what it adds to the other's.
    cost: float


def differences(tree: Tree, other: Tree, weight_of: dict[str, int]) -> list[Difference]:
    """Those that cost `tree` something, most first, over the words that both trees solve."""
    games, other_games = tree.games(), other.games()
    shared = weight_of.keys() & games.keys() & other_games.keys()
    whole, found = sum(map(weight_of.__getitem__, shared)), []
    for rows, node, other_node in _partings(tree.root, other.root, ()):
        words = shared.intersection(node.words())
        extra = sum(weight_of[w] * (len(games[w]) - len(other_games[w])) for w in words)
        if extra > 0:
            found.append(Difference(rows, node.guess, other_node.guess, len(words), extra / whole))
    return sorted(found, key=lambda difference: -difference.cost)


def _partings(
    node: Node, other: Node, rows: tuple[Row, ...]
) -> Iterator[tuple[tuple[Row, ...], Node, Node]]:
    if node.guess != other.guess:
        yield rows, node, other
        return
    others = other.children
    for pattern, child in node.children.items():
        if pattern in others:
            yield from _partings(child, others[pattern], (*rows, Row(node.guess, pattern)))
