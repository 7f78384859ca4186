"""Sharing out a circle among a tree's positions, in proportion to their words."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from treegen.rules.patterns import Row
from treegen.tree.model import Node


@dataclass(frozen=True)
class Sector:
    """A position, and the games that pass through it."""

    rows: tuple[Row, ...]
    guess: str
    #: The weight of the game that the guess wins, if there is one.
    own_weight: int
    #: Largest first, and among equals quickest first.
    children: list["Sector"]
    #: How many games end on each turn, and their weight.
    games: Counter[int]
    weights: Counter[int]

    @property
    def turn(self) -> int:
        return len(self.rows) + 1

    @property
    def weight(self) -> int:
        return self.weights.total()

    @property
    def mean_turn(self) -> float:
        return mean_of(self.weights)


def mean_of(turns: Counter[int]) -> float:
    return sum(turn * count for turn, count in turns.items()) / turns.total()


def measure(node: Node, rows: tuple[Row, ...], weight_of: Mapping[str, int]) -> Sector:
    """The sectors from this position down, counting only the words of `weight_of`."""
    games, weights, children = Counter[int](), Counter[int](), []
    own_weight = 0
    if node.can_win and node.guess in weight_of:
        games[len(rows) + 1] = 1
        weights[len(rows) + 1] = own_weight = weight_of[node.guess]
    for pattern, child in node.children.items():
        sector = measure(child, (*rows, Row(node.guess, pattern)), weight_of)
        games.update(sector.games)
        weights.update(sector.weights)
        if sector.weight:
            children.append(sector)
    children.sort(key=lambda child: (-child.games.total(), child.mean_turn))
    return Sector(rows, node.guess, own_weight, children, games, weights)


def spread(sector: Sector, last_turn: int, start: int = 0) -> Iterator[tuple[Sector, int]]:
    """Each sector down to `last_turn`, with the weight that lies before it around the circle."""
    yield sector, start
    if sector.turn < last_turn:
        for child in sector.children:
            yield from spread(child, last_turn, start)
            start += child.weight
