"""Sizes of paper and type, in points."""

from typing import Literal

Paper = Literal["a4", "letter"]
PAPERS: dict[Paper, tuple[float, float]] = {"a4": (595.3, 841.9), "letter": (612, 792)}
MARGIN = 30
LARGE_TYPE = 14
LETTER_WIDTH = 0.61  # In ems, of a monospaced font.
