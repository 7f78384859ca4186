"""Drawing boxes: a column for each guess, with each box level with the first one after it."""

from pathlib import Path

from treegen.display import TILES, TileLook
from treegen.render.diagrams.branch import Branch
from treegen.render.diagrams.canvas import (
    FAINT,
    TILE,
    Canvas,
    Heading,
    Key,
    prose_width,
    word_width,
)
from treegen.render.diagrams.sketch import Box, Kind
from treegen.render.paper import MARGIN, PAPERS, Paper
from treegen.render.templating import fill
from treegen.rules.letters import Alphabet

TYPE = 11
_GREEN = TILES["G"].fill
_KEYS: dict[Kind, Key] = {
    "trunk": Key(TileLook("#22303c", "#ffffff", "#22303c"), "an opening word"),
    "exception": Key(TileLook("#fde9e7", "#a01810", "#a01810"), "an exception: play it instead"),
    "guess": Key(TileLook("#ffffff", "#000000", FAINT), "a word to play"),
    "may win": Key(TileLook("#e6f3e8", "#000000", _GREEN), "it may win"),
    "win": Key(TileLook("#93d5bd", "#000000", _GREEN), "it wins"),
}

_DOT = Path(__file__).with_name("templates") / "boxes.dot"
_WORD_TYPE, _CAPTION_TYPE = 13, 13
_BOX_HEIGHT, _ROW_HEIGHT, _GAP = 18, 16, 4
_LINK = 24  # From a box to the tiles after it.
_LEAST_WIDTH = 560


def heading(branch: Branch, root: Box, title: str) -> Heading:
    kinds = {box.kind for box in root.walk()}
    first = branch.tree.lists.casing.upper(root.word)
    start = "the opening words in turn" if "trunk" in kinds else first
    sentences = [
        branch.summary(),
        f"Play {start}, then find your colours and play the word beside them.",
        "If your colours are not drawn, play any word that fits all your colours so far.",
    ]
    return Heading(title, branch.rows, sentences, [_KEYS[kind] for kind in _KEYS if kind in kinds])


def as_svg(root: Box, heading: Heading, casing: Alphabet) -> str:
    canvas = Canvas(casing)
    layout = _Layout(canvas, root)
    width = max(_LEAST_WIDTH, layout.reach(root))
    top = canvas.heading(heading, width, _CAPTION_TYPE)
    bottom = layout.draw(root, MARGIN, top)
    return canvas.svg(width + 2 * MARGIN, bottom + MARGIN)


def as_dot(root: Box, heading: Heading, casing: Alphabet, paper: Paper | None) -> str:
    inches = [(side - 2 * MARGIN) / 72 for side in PAPERS[paper]] if paper else None
    looks = {"keys": _KEYS, "tile_looks": TILES}
    return fill(_DOT, root=root, heading=heading, casing=casing, inches=inches, **looks)


class _Layout:
    def __init__(self, canvas: Canvas, root: Box) -> None:
        self._canvas = canvas
        self._tiles_width = len(root.word) * TILE * TYPE + _GAP
        boxes = [box for box in root.walk() if box.word]
        self._word_width = max(word_width(box.word) for box in boxes) * _WORD_TYPE + 3 * _GAP
        self._box_width = self._word_width + max(prose_width(box.note) for box in boxes) * TYPE

    def reach(self, box: Box) -> float:
        """The width of a box with its tiles and all that follows it."""
        if box.kind == "stub":
            return prose_width(box.note) * TYPE
        after = (_LINK + self.reach(child) for child in box.children)
        examples = _GAP + prose_width(box.examples) * TYPE
        return self._tiles_width * bool(box.rows) + self._box_width + max(after, default=examples)

    def draw(self, box: Box, x: float, top: float) -> float:
        """Draw a box and all that follows it, and give the height at which they end."""
        canvas, y = self._canvas, top + _BOX_HEIGHT / 2
        if box.kind == "stub":
            canvas.text(box.note, x, y, TYPE, FAINT, font_style="italic")
            return top + _BOX_HEIGHT + _GAP
        for place, row in enumerate(box.rows):
            canvas.tiles(row, x, y + place * _ROW_HEIGHT, TYPE)
        x += self._tiles_width * bool(box.rows)
        look = _KEYS[box.kind].look
        canvas.box(x, y, self._box_width, _BOX_HEIGHT, look)
        canvas.word(box.word, x + _GAP, y, _WORD_TYPE, look.ink)
        canvas.text(box.note, x + self._word_width, y, TYPE, look.ink)
        x += self._box_width
        if box.examples:
            canvas.text(box.examples, x + _GAP, y, TYPE, FAINT)
        below = top
        for child in box.children:
            self._link(child, x, y, below + _BOX_HEIGHT / 2)
            below = self.draw(child, x + _LINK, below)
        stacked = (_ROW_HEIGHT + _GAP / 2) * max(len(box.rows) - 1, 0)
        return max(below, top + _BOX_HEIGHT + stacked + _GAP)

    def _link(self, child: Box, x: float, y: float, child_y: float) -> None:
        self._canvas.add(
            "path",
            d=f"M{x:.1f} {y:.1f}h{_LINK / 2}V{child_y:.1f}h{_LINK / 2 - 2}",
            fill="none",
            stroke="#777777",
            stroke_width=3 if child.kind == "trunk" else 0.8,
            stroke_dasharray="2" if child.kind == "stub" else "none",
        )
