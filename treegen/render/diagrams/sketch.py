"""Choosing what a diagram shows, since a whole tree would be tens of metres tall."""

import heapq
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal, NamedTuple

from treegen.phrases import counted, some_words
from treegen.render.captions import unprinted_words
from treegen.rules.patterns import Row
from treegen.tree.model import Node, Tree, by_weight, is_exception, positions

Rows = tuple[Row, ...]
Kind = Literal["guess", "may win", "win", "exception", "trunk", "stub"]

_BOXES = 28
_LEVELS = 5
_DRAW_ALL_UP_TO = 36
_DEPTH_BONUS = 2.6  # Without it, only second guesses would be large enough to be drawn.
_PLAN_BUCKETS = 8
_PLAN_EXCEPTIONS = 4
_WORDS_SHOWN = 8


@dataclass
class Box:
    kind: Kind
    word: str
    note: str
    #: The rows that lead here from the box before; none means any colours.
    rows: Rows = ()
    children: list["Box"] = field(default_factory=list)

    @property
    def tips(self) -> int:
        return sum(child.tips for child in self.children) or 1


class _Place(NamedTuple):
    rows: Rows
    node: Node


class Sketcher:
    """Draws from a position down, `depth` guesses deep."""

    def __init__(self, tree: Tree, rows: Rows, node: Node, depth: int | None) -> None:
        self._tree = tree
        self._start = _Place(rows, node)
        self._unprinted = unprinted_words(tree)
        self._last_turn = len(rows) + (depth or len(tree.lists.targets) + len(tree.options.prefix))

    def everything(self) -> Box:
        return self._grow(self._start, None)

    def overview(self) -> Box:
        rows, node = self._start
        trunk = self._tree.options.prefix[len(rows) : self._last_turn]
        on_trunk = tuple(row.guess for row in rows) == self._tree.options.prefix[: len(rows)]
        first = [_Place(*each) for each in islice(positions(node, rows), _DRAW_ALL_UP_TO + 1)]
        if len(first) <= _DRAW_ALL_UP_TO:
            return self._grow(self._start, {place.rows for place in self._printable(first)})
        if on_trunk and len(trunk) > 1 and node.guess == trunk[0]:
            return self._trunk([self._start], trunk)
        return self._grow(self._start, self._largest_branches())

    def _below(self, place: _Place) -> list[_Place]:
        rows, node = place
        return [_Place((*rows, Row(node.guess, p)), child) for p, child in node.children.items()]

    def _printable(self, places: list[_Place]) -> list[_Place]:
        return [place for place in places if place.node.guess not in self._unprinted]

    def _answers(self, place: _Place) -> list[str]:
        return [word for word in place.node.words() if word in self._tree.lists.answer_set]

    def _by_size(self, places: list[_Place]) -> list[_Place]:
        return sorted(
            places, key=lambda p: (len(self._answers(p)), len(p.node.words())), reverse=True
        )

    def _size(self, places: list[_Place]) -> str:
        answers = sum(len(self._answers(place)) for place in places)
        others = sum(len(place.node.words()) for place in places) - answers
        return counted(answers, "answer") + (f" + {others:,} rarer" if others else "")

    def _stub(self, places: list[_Place], text: str) -> list[Box]:
        return [Box("stub", "", text.format(self._size(places)))] if places else []

    def _largest_branches(self) -> set[Rows]:
        chosen: set[Rows] = set()
        queue = [(0.0, self._start.rows, self._start)]
        while queue and len(chosen) < _BOXES:
            _, rows, place = heapq.heappop(queue)
            chosen.add(rows)
            if len(rows) + 1 < min(self._last_turn, len(self._start.rows) + _LEVELS):
                for rank, child in enumerate(self._by_size(self._printable(self._below(place)))):
                    worth = len(self._answers(child)) * _DEPTH_BONUS ** len(rows) / (rank + 2)
                    heapq.heappush(queue, (-worth, child.rows, child))
        return chosen

    def _box(self, place: _Place, rows: Rows) -> Box:
        node = place.node
        kind: Kind = "win" if not node.children else "may win" if node.can_win else "guess"
        note = f"wins in {len(place.rows) + 1}" if kind == "win" else self._size([place])
        if is_exception(self._tree, place.rows):
            kind, note = "exception", f"exception: {note}"
        return Box(kind, self._tree.lists.casing.upper(node.guess), note, rows)

    def _grow(self, place: _Place, chosen: set[Rows] | None) -> Box:
        box, below = self._box(place, place.rows[-1:]), self._below(place)
        too_deep = len(place.rows) + 1 >= self._last_turn
        shown = [p for p in below if not too_deep and (chosen is None or p.rows in chosen)]
        box.children = [self._grow(child, chosen) for child in shown]
        box.children += self._stub([p for p in below if p not in shown], "{} not drawn")
        return box

    def _trunk(self, places: list[_Place], words: tuple[str, ...]) -> Box:
        """One box for a fixed word, however many positions it is played in."""
        box = Box("trunk", self._tree.lists.casing.upper(words[0]), self._size(places))
        below = [child for place in places for child in self._below(place)]
        if len(words) == 1:
            shown = _PLAN_BUCKETS if len(places[0].rows) + 1 < self._last_turn else 0
            box.children = self._buckets(below, shown, "{} not drawn")
            return box
        excepted = [place for place in below if is_exception(self._tree, place.rows)]
        onward = [place for place in below if place.node.guess == words[1]]
        left = [p for p in below if p.node.guess != words[1] and p not in excepted]
        box.children = [self._trunk(onward, words[1:])] if onward else []
        box.children += self._buckets(excepted, _PLAN_EXCEPTIONS, "{} in more exceptions")
        box.children += self._stub(left, "{} leave the opening")
        return box

    def _buckets(self, places: list[_Place], count: int, stub_text: str) -> list[Box]:
        shown = self._by_size(self._printable(places))[:count]
        boxes = [self._box(place, place.rows[len(self._start.rows) :]) for place in shown]
        for box, place in zip(boxes, shown, strict=True):
            box.note += "\n" + self._some_answers(place)
        return boxes + self._stub([place for place in places if place not in shown], stub_text)

    def _some_answers(self, place: _Place) -> str:
        lists = self._tree.lists
        words = sorted(by_weight(lists, self._answers(place)), key=self._unprinted.__contains__)
        count = min(_WORDS_SHOWN, len(set(words) - self._unprinted))
        return some_words([lists.casing.upper(word) for word in words], count) if count else ""
