"""Saving a diagram. Graphviz lays out boxes as SVG, and typst turns any SVG into PNG or PDF."""

import re
import textwrap
from html import escape
from itertools import count
from pathlib import Path

import graphviz

from treegen.errors import InputError, check_choice, check_range
from treegen.files import FilePath, file_kind, write_file
from treegen.lists.wordlists import caveat_for
from treegen.render.diagrams.conventions import LETTER_WIDTH, TILES, Rows, title
from treegen.render.diagrams.graphviz_process import to_svg
from treegen.render.diagrams.rings import PAGE, Rings
from treegen.render.diagrams.sketch import Box, Kind, Sketcher
from treegen.render.summary import mean_guesses
from treegen.render.typesetting import check_printable, typeset
from treegen.rules.notation import parse_rows
from treegen.rules.patterns import Row
from treegen.tree.model import Node, Tree
from treegen.tree.stats import stats

_TEMPLATES = Path(__file__).with_name("templates")
_FONT = "DejaVu Sans Mono,monospace"
_TILE_SIZE = 16
_BOXES: dict[Kind, tuple[str, str, str, int]] = {  # Fill, text, border and its width.
    "guess": ("white", "black", "#555555", 1),
    "may win": ("#e6f3e8", "black", "#1e6b34", 2),
    "win": ("#1e6b34", "white", "#1e6b34", 1),
    "exception": ("#fde9e7", "#a01810", "#a01810", 3),
    "trunk": ("#22303c", "white", "#22303c", 1),
    "stub": ("white", "#666666", "white", 0),
}
_EDGES = {"stub": {"style": "dotted"}, "trunk": {"penwidth": "3", "weight": "20"}}
_PNG_PPI = 120
_RINGS_PPI = 180  # Their smallest labels need it.
_MAX_PNG_TIPS = 200
_MAX_PNG_PIXELS = 16_000


def save_diagram(
    tree: Tree,
    path: FilePath,
    *,
    at: str = "",
    depth: int | None = None,
    everything: bool = False,
    style: str = "boxes",
) -> None:
    """Draw the tree from the rows `at` down, in the format that the path's extension names.

    `style` is "boxes", for the largest branches, or "rings", for the whole tree.
    """
    check_choice("style", style, ("boxes", "rings"))
    kind = file_kind(path, ("svg", "png", "pdf", *["dot"] * (style == "boxes")))
    if depth is not None:
        check_range("--depth", depth, 1)
    rows, node = _position(tree, at)
    if style == "rings":
        svg = Rings(tree, rows, node, depth, everything).svg()
        write_file(path, svg if kind == "svg" else _typeset(svg, kind, PAGE, _RINGS_PPI))
        return
    sketcher = Sketcher(tree, rows, node, depth)
    root = sketcher.everything() if everything else sketcher.overview()
    if kind == "png" and root.tips > _MAX_PNG_TIPS:
        raise _too_large(f"{root.tips:,} branches tall", f"{_MAX_PNG_TIPS}")
    dot = _Composer(tree).compose(root, rows)
    write_file(path, dot if kind == "dot" else _render(dot, kind))


def _position(tree: Tree, at: str) -> tuple[Rows, Node]:
    rows: Rows = ()
    node, casing = tree.root, tree.lists.casing
    for word, pattern in parse_rows(at, tree.lists.length, casing):
        if pattern not in node.children or casing.lower(word or node.guess) != node.guess:
            raise InputError(
                f"Row {len(rows) + 1} of --at is not a branch of {casing.upper(node.guess)}, which "
                "the tree plays there. Check the rows with `treegen lookup`."
            )
        rows, node = (*rows, Row(node.guess, pattern)), node.children[pattern]
    return rows, node


def _render(dot: str, kind: str) -> bytes:
    svg = to_svg(dot)
    if kind == "svg":
        return svg
    width, height = map(int, re.findall(rb'(?:width|height)="(\d+)pt"', svg)[:2])
    if kind == "png" and (pixels := max(width, height) * _PNG_PPI // 72) > _MAX_PNG_PIXELS:
        raise _too_large(f"{pixels:,} pixels across", f"{_MAX_PNG_PIXELS:,}")
    return _typeset(svg.decode(), kind, (width, height), _PNG_PPI)


def _typeset(svg: str, kind: str, page: tuple[int, int], ppi: int) -> bytes:
    check_printable(svg, "Use .svg, which takes its fonts from the viewer.")
    data = {"svg": svg, "width": page[0], "height": page[1]}
    return typeset(_TEMPLATES / "picture.typ", data, ppi if kind == "png" else None)


def _too_large(size: str, limit: str) -> InputError:
    return InputError(
        f"A PNG {size} would be too large to read; the limit is {limit}. "
        "Use .svg or --style rings, or draw less with --at or --depth."
    )


class _Composer:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._names = map("n{}".format, count())
        self._graph = graphviz.Digraph(
            "tree",
            graph_attr={"rankdir": "LR", "nodesep": "0.04", "splines": "polyline", "pad": "0.25"},
            node_attr={"shape": "plain", "fontname": _FONT},
            edge_attr={"color": "#777777", "arrowsize": "0.5", "fontname": _FONT, "fontsize": "9"},
        )

    def compose(self, root: Box, rows: Rows) -> str:
        self._graph.attr(
            label=f"<{self._caption(rows)}>", labelloc="t", labeljust="l", fontname=_FONT
        )
        self._add(root)
        return str(self._graph.source)

    def _caption(self, rows: Rows) -> str:
        tree, figures = self._tree, stats(self._tree)
        facts = f"{tree.lists.answers.name}: mean {mean_guesses(figures)}, worst {figures.worst}"
        lines = [
            _text(title(tree, rows), 16, "black", bold=True),
            *(
                _text(line, 10, "#444444")
                for line in (facts, caveat_for(tree.lists.answers))
                if line
            ),
            _text("Tiles: dark green, framed yellow, pale grey.", 10, "#444444"),
            _text("Boxes: solid green wins, green outline may win.", 10, "#444444"),
        ]
        return _table(lines, 'BORDER="0" CELLPADDING="1"')

    def _add(self, box: Box) -> str:
        """A branch's tiles sit at its end, against the box, so that they are plainly its own."""
        name, is_trunk = next(self._names), box.kind == "trunk"
        tiles = f"<TD>{self._tiles(box.rows)}</TD>" if box.rows and not is_trunk else ""
        label = _table([f"{tiles}<TD>{self._label(box)}</TD>"], 'BORDER="0" CELLPADDING="1"')
        self._graph.node(name, f"<{label}>", group="trunk" if is_trunk else None)
        for child in box.children:
            look = _EDGES.get(child.kind, {})
            self._graph.edge(f"{name}:e", f"{self._add(child)}:w", **look)
        return name

    def _label(self, box: Box) -> str:
        fill, ink, border, width = _BOXES[box.kind]
        note = ("exception: " if box.kind == "exception" else "") + box.note
        word = self._tree.lists.casing.upper(box.word)
        lines = [_text(word, 18 if box.kind == "trunk" else 13, ink, bold=True)] if word else []
        parts = (part for line in note.split("\n") for part in textwrap.wrap(line, 36))
        lines += [_text(part, 9, ink) for part in parts]
        look = f'BGCOLOR="{fill}" COLOR="{border}" BORDER="{width}" CELLPADDING="2"'
        return _table(lines, look)

    def _tiles(self, rows: Rows) -> str:
        show, drawn = self._tree.lists.casing.upper, self._tree.lists.casing.as_drawn
        lines = ["".join(map(_tile, drawn(show(guess)), drawn(pattern))) for guess, pattern in rows]
        width, height = ((_TILE_SIZE + 1) * n + 1 for n in (self._tree.lists.length, len(rows)))
        look = f'BORDER="0" CELLPADDING="0" FIXEDSIZE="TRUE" WIDTH="{width}" HEIGHT="{height}"'
        return _table(lines, look, spacing=1)


def _table(lines: list[str], look: str, spacing: int = 0) -> str:
    body = "".join(f"<TR>{line}</TR>" for line in lines)
    return f'<TABLE {look} CELLBORDER="0" CELLSPACING="{spacing}">{body}</TABLE>'


def _text(text: str, size: int, ink: str, bold: bool = False) -> str:
    # Graphviz expands backslash escapes, such as \\N, even in HTML labels.
    content = escape(text).replace("\\", "\\\\")
    # Its own measure of small text comes out short.
    width = round((len(text) * LETTER_WIDTH + 0.6) * size)
    content = f"<B>{content}</B>" if bold else content
    font = f'<FONT POINT-SIZE="{size}" COLOR="{ink}">{content}</FONT>'
    return f'<TD WIDTH="{width}" HEIGHT="{size + 6}" ALIGN="LEFT">{font}</TD>'


def _tile(letter: str, colour: str) -> str:
    fill, ink, border = TILES[colour]
    look = (
        f'BGCOLOR="{fill}" BORDER="1" COLOR="{border}" WIDTH="{_TILE_SIZE}" HEIGHT="{_TILE_SIZE}"'
    )
    return f'<TD {look}><FONT POINT-SIZE="10" COLOR="{ink}">{escape(letter)}</FONT></TD>'
