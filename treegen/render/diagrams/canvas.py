"""An SVG to draw on, in points. Every picture gets its tiles, its caption and its key from here."""

import textwrap
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple
from xml.etree import ElementTree

from treegen.display import TILES, TileLook
from treegen.lists.wordlists import Lists
from treegen.render.paper import LETTER_WIDTH, MARGIN
from treegen.rules.patterns import Row
from treegen.wording import translatable, wording_for

TILE = 1.3  # From one tile to the next, in ems of its letter.
INK, FAINT = "#141a4a", "#555555"

_PROSE = "'Libertinus Serif','Times New Roman','Liberation Serif',Times,serif"
_MONO = "'DejaVu Sans Mono',Menlo,Consolas,monospace"
_LEADING = 1.4


class Key(NamedTuple):
    look: TileLook
    meaning: str


class Heading(NamedTuple):
    title: str
    #: The rows that lead to the branch that is drawn.
    rows: Sequence[Row]
    paragraphs: Sequence[str]
    keys: Sequence[Key]


_TILE_KEYS = (
    Key(TILES["G"], translatable("green: right place")),
    Key(TILES["Y"], translatable("yellow: wrong place")),
    Key(TILES["B"], translatable("grey: not in the word")),
)


class Canvas:
    """A shape is placed by its left edge and its middle line."""

    def __init__(self, lists: Lists) -> None:
        self._casing, self._wording = lists.casing, wording_for(lists.language)
        #: The words drawn so far, in type or as tiles.
        self.words: set[str] = set()
        self._root = ElementTree.Element("svg", {"xmlns": "http://www.w3.org/2000/svg"})
        self._root.attrib |= {"font-family": _PROSE, "xml:lang": self._wording.language}
        self.add("rect", width="100%", height="100%", fill="white")

    def svg(self, width: float, height: float, fits_window: bool = False) -> str:
        self._root.set("viewBox", f"0 0 {width:.0f} {height:.0f}")
        if not fits_window:
            self._root.attrib |= {"width": f"{width:.0f}pt", "height": f"{height:.0f}pt"}
        return ElementTree.tostring(self._root, encoding="unicode") + "\n"

    def add(self, tag: str, text: str = "", tooltip: str = "", **attributes: object) -> None:
        element = ElementTree.SubElement(self._root, tag)
        element.text, element.tail = text, "\n"
        for name, value in attributes.items():
            shown = round(value, 2) if isinstance(value, float) else value
            element.set(name.strip("_").replace("_", "-"), str(shown))
        if tooltip:
            ElementTree.SubElement(element, "title").text = tooltip

    def text(
        self, text: str, x: float, y: float, size: float, fill: str = INK, **look: str
    ) -> None:
        self.add("text", text, "", x=x, y=y + 0.35 * size, font_size=size, fill=fill, **look)

    def word(self, word: str, x: float, y: float, size: float, ink: str, **look: str) -> None:
        self.words.add(word)
        shown = self._casing.upper(word)
        self.text(shown, x, y, size, ink, font_family=_MONO, font_weight="bold", **look)

    def box(self, x: float, y: float, width: float, height: float, look: TileLook) -> None:
        shape = {"width": width, "height": height, "rx": height / 10}
        paint = {"fill": look.fill, "stroke": look.edge, "stroke_width": min(1.0, height / 16)}
        self.add("rect", "", "", x=x, y=y - height / 2, **shape, **paint)

    def tiles(self, row: Row, x: float, y: float, size: float) -> None:
        self.words.add(row.guess)
        side, drawn = (TILE - 0.12) * size, self._casing.as_drawn
        letters = zip(drawn(self._casing.upper(row.guess)), drawn(row.pattern), strict=True)
        for place, (letter, colour) in enumerate(letters):
            left, look = x + place * TILE * size, TILES[colour]
            self.box(left, y, side, side, look)
            self.text(
                letter, left + side / 2, y, size, look.ink, font_family=_MONO, text_anchor="middle"
            )

    def heading(self, heading: Heading, width: float, size: float) -> float:
        """Draw it at the top left, and give the height at which it ends."""
        self.add("desc", " ".join([f"{heading.title}.", *heading.paragraphs]))
        y = self._paragraph(heading.title, MARGIN, width, 1.8 * size, font_weight="bold")
        for turn, row in enumerate(heading.rows, 1):
            label = self._wording.say("Guess {turn} was", turn=turn)
            self.text(label, MARGIN, y + size, size)
            self.tiles(row, MARGIN + max(6, prose_width(label)) * size, y + size, 1.2 * size)
            y += 1.7 * size
        y += size / 2
        for paragraph in heading.paragraphs:
            y = self._paragraph(paragraph, y, width, size) + size / 4
        tile_keys = [Key(look, self._wording.say(meaning)) for look, meaning in _TILE_KEYS]
        for keys in (tile_keys, heading.keys):
            y = self._keys(keys, y + size / 3, width, size * 0.9)
        return y + size

    def _paragraph(self, text: str, y: float, width: float, size: float, **look: str) -> float:
        for line in textwrap.wrap(text, int(len(text) * width / size / prose_width(text))):
            self.text(line, MARGIN, y + size * _LEADING / 2, size, **look)
            y += size * _LEADING
        return y

    def _keys(self, keys: Sequence[Key], y: float, width: float, size: float) -> float:
        x, line = 0.0, 1.6 * size
        for look, meaning in keys:
            needed = (2.4 + prose_width(meaning)) * size
            if x + needed > width:
                x, y = 0, y + line
            self.box(MARGIN + x, y + line / 2, 1.15 * size, 1.15 * size, look)
            self.text(meaning, MARGIN + x + 1.6 * size, y + line / 2, size, FAINT, class_="key")
            x += needed
        return y + line


def word_width(text: str) -> float:
    """In ems."""
    return sum(1 if unicodedata.east_asian_width(c) in "WF" else LETTER_WIDTH for c in text)


def prose_width(text: str) -> float:
    """In ems, and on the generous side, since an SVG's viewer chooses the font."""
    wide = [letter for letter in text if letter.isupper() or word_width(letter) == 1]
    return 0.8 * word_width(text) + 0.3 * len(wide)
