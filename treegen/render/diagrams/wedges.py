"""The geometry of a slice of a ring: its outline, and the largest label that it holds."""

import math
import unicodedata
from typing import NamedTuple

from treegen.render.paper import LETTER_WIDTH

_LARGEST_TYPE = 26.0
_MARGIN = 0.88  # The share of a ring's depth that a label may take.


class Label(NamedTuple):
    #: Moves the origin to the label's middle. The places after `size` are in ems from there.
    transform: str
    size: float
    word_at: tuple[float, float]
    tiles_at: tuple[float, float] | None


class _Layout(NamedTuple):
    """In ems. A tile is as wide as a narrow letter."""

    width: float
    height: float
    word_at: tuple[float, float] = (0, 0)
    tiles_at: tuple[float, float] | None = None


class Wedge(NamedTuple):
    """Radii in points, and angles in radians, clockwise from the top."""

    inner: float
    outer: float
    start: float
    end: float

    @property
    def breadth(self) -> float:
        return self.inner * (self.end - self.start)

    def outline(self) -> str:
        inner, outer, start, end = self
        large = int(end - start > math.pi)
        return (
            f"M{_point(outer, start)}A{outer:.2f} {outer:.2f} 0 {large} 1 {_point(outer, end)}"
            f"L{_point(inner, end)}A{inner:.2f} {inner:.2f} 0 {large} 0 {_point(inner, start)}Z"
        )

    def label(self, word: str, smallest: float) -> Label | None:
        """The word with its tiles, or failing that alone, or None if it would be too small."""
        width, tiles = text_width(word), len(word) * LETTER_WIDTH + 0.15
        stacked = _Layout(width + 0.5, 2.1, (0, 0.42), (0, -0.48))
        in_line = _Layout(width + tiles + 0.4, 1.1, (tiles / 2 + 0.2, 0), (-width / 2 - 0.2, 0))
        return self._largest([stacked, in_line], smallest) or self._largest(
            [_Layout(width + 0.1, 1.0)], smallest
        )

    def _largest(self, layouts: list[_Layout], smallest: float) -> Label | None:
        ways = [(self._room(each.height, each.width), 0, each) for each in layouts]
        ways += [(self._room(each.width, each.height), 90, each) for each in layouts]
        size, tilt, layout = max(ways, key=lambda way: way[0])
        if size < smallest:
            return None
        angle = (self.start + self.end) / 2
        upright = (math.degrees(angle) + tilt + 90) % 180 - 90
        middle = _point((self.inner + self.outer) / 2, angle)
        transform = f"translate({middle}) rotate({upright:.1f})"
        return Label(transform, round(size, 1), layout.word_at, layout.tiles_at)

    def _room(self, along: float, across: float) -> float:
        """The type size at which a box, so many ems along the radius and across it, just fits."""
        radius = (self.inner + self.outer) / 2
        reach = radius + _MARGIN * (self.outer - radius)
        slope = math.tan(min(self.end - self.start, 3) / 2)
        within_sides = 2 * radius * slope / (across + along * slope)
        diagonal = along**2 + across**2
        root = math.sqrt((radius * along) ** 2 + diagonal * (reach**2 - radius**2))
        within_rim = 2 * (root - radius * along) / diagonal
        return min(within_sides, within_rim, _LARGEST_TYPE)


def text_width(text: str) -> float:
    """In ems."""
    return sum(1 if unicodedata.east_asian_width(c) in "WF" else LETTER_WIDTH for c in text)


def _point(radius: float, angle: float) -> str:
    return f"{radius * math.sin(angle):.2f} {-radius * math.cos(angle):.2f}"
