"""The geometry of a slice of a ring: its outline, and where an upright label fits in it."""

import math
from typing import NamedTuple


class Wedge(NamedTuple):
    """A centre and radii in points, and angles in radians, clockwise from the top."""

    x: float
    y: float
    inner: float
    outer: float
    start: float
    end: float

    @property
    def breadth(self) -> float:
        return self.inner * (self.end - self.start)

    def outline(self) -> str:
        _, _, inner, outer, start, end = self
        large = int(end - start > math.pi)
        corners = [(outer, start), (outer, end), (inner, end), (inner, start)]
        a, b, c, d = ("{:.2f} {:.2f}".format(*self._point(*corner)) for corner in corners)
        return (
            f"M{a}A{outer:.2f} {outer:.2f} 0 {large} 1 {b}"
            f"L{c}A{inner:.2f} {inner:.2f} 0 {large} 0 {d}Z"
        )

    def place_for(self, width: float, height: float) -> tuple[float, float] | None:
        """The middle of an upright box of this size that lies within the slice, if there is one."""
        if self.outer * (self.end - self.start) < height:
            return None
        steps = (-0.5, -0.25, 0, 0.25, 0.5)
        for depth in (0.5, 0.6, 0.7, 0.8, 0.88):
            radius = self.inner + depth * (self.outer - self.inner)
            x, y = self._point(radius, (self.start + self.end) / 2)
            if all(self._holds(x + i * width, y + j * height) for i in steps for j in steps):
                return x, y
        return None

    def _point(self, radius: float, angle: float) -> tuple[float, float]:
        return self.x + radius * math.sin(angle), self.y - radius * math.cos(angle)

    def _holds(self, x: float, y: float) -> bool:
        radius = math.hypot(x - self.x, y - self.y)
        angle = math.atan2(x - self.x, self.y - y) % math.tau
        return self.inner < radius < self.outer and self.start < angle < self.end
