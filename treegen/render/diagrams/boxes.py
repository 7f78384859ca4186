"""Saving a diagram. Graphviz lays out the boxes, as SVG."""

import textwrap
from html import escape
from itertools import count

import graphviz

from treegen.display import TILES
from treegen.errors import InputError, check_choice, check_range, flag
from treegen.files import FilePath, file_kind, write_file
from treegen.render import captions
from treegen.render.diagrams.graphviz_process import to_svg
from treegen.render.diagrams.picture import picture, too_large
from treegen.render.diagrams.rings import POSTER_TYPE, SHRUNK_TYPE, Rings
from treegen.render.diagrams.sketch import Box, Kind, Rows, Sketcher
from treegen.render.paper import LETTER_WIDTH, MARGIN, PAPERS, Paper
from treegen.render.summary import opening
from treegen.rules.notation import parse_turns
from treegen.rules.patterns import Row
from treegen.tree.model import Node, Tree
from treegen.tree.stats import stats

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
_SMALL_TYPE = 9
_CAPTION_LETTERS = 110


def save_diagram(
    tree: Tree,
    path: FilePath,
    *,
    at: str = "",
    depth: int | None = None,
    everything: bool = False,
    style: str = "boxes",
    title: str | None = None,
    paper: Paper | None = None,
) -> None:
    """Draw the tree from the rows `at` down, in the format that the path's extension names.

    `style` is "boxes", for the largest branches, or "rings", for the whole tree. With a `paper`,
    the picture is scaled to one sheet of it.
    """
    check_choice("style", style, ("boxes", "rings"))
    kind = file_kind(path, ("svg", "png", "pdf", *["dot"] * (style == "boxes")))
    if depth is not None:
        check_range("--depth", depth, 1)
    if paper is not None:
        check_choice("paper", paper, PAPERS)
    rows, node = position_at(tree, at)
    played = " ".join(f"{tree.lists.casing.upper(guess)}={pattern}" for guess, pattern in rows)
    title = captions.title_or(title, f"Wordle guesses after {played or opening(tree)}")
    if style == "rings":
        smallest = SHRUNK_TYPE if paper or kind == "svg" else POSTER_TYPE
        svg = Rings(tree, rows, node, depth, everything).svg(title, smallest)
        write_file(path, picture(svg, kind, paper, smallest, _RINGS_PPI))
        return
    sketcher = Sketcher(tree, rows, node, depth)
    root = sketcher.everything() if everything else sketcher.overview()
    if kind == "png" and root.tips > _MAX_PNG_TIPS:
        raise too_large(f"{root.tips:,} branches tall", f"{_MAX_PNG_TIPS}")
    dot = _Composer(tree, paper if kind == "dot" else None).compose(root, title)
    if kind == "dot":
        write_file(path, dot)
    else:
        write_file(path, picture(to_svg(dot).decode(), kind, paper, _SMALL_TYPE, _PNG_PPI))


def position_at(tree: Tree, at: str) -> tuple[Rows, Node]:
    rows: Rows = ()
    node, casing = tree.root, tree.lists.casing
    for word, (pattern,) in parse_turns(at, tree.lists.length, casing):
        if pattern not in node.children or casing.lower(word or node.guess) != node.guess:
            raise InputError(
                f"Row {len(rows) + 1} of {flag('--at')} is not a branch of "
                f"{casing.upper(node.guess)}, which the tree plays there. Check the rows with "
                "`treegen lookup` on the same tree."
            )
        rows, node = (*rows, Row(node.guess, pattern)), node.children[pattern]
    return rows, node


class _Composer:
    def __init__(self, tree: Tree, paper: Paper | None) -> None:
        self._tree = tree
        self._names = map("n{}".format, count())
        self._graph = graphviz.Digraph(
            "tree",
            graph_attr={"rankdir": "LR", "nodesep": "0.04", "splines": "polyline", "pad": "0.25"},
            node_attr={"shape": "plain", "fontname": _FONT},
            edge_attr={"color": "#777777", "arrowsize": "0.5", "fontname": _FONT, "fontsize": "9"},
        )
        if paper:
            inches = (f"{(side - 2 * MARGIN) / 72:.2f}" for side in reversed(PAPERS[paper]))
            self._graph.attr(size=",".join(inches))

    def compose(self, root: Box, title: str) -> str:
        self._graph.attr(
            label=f"<{self._caption(title)}>", labelloc="t", labeljust="l", fontname=_FONT
        )
        self._add(root)
        return str(self._graph.source)

    def _caption(self, title: str) -> str:
        lists, figures = self._tree.lists, stats(self._tree)
        taken = captions.guesses_taken(figures.mean, figures.weighted_mean, figures.worst)
        paragraphs = [
            captions.game(lists, self._tree.options.mode),
            f"This Wordle plan takes {taken}.",
            "Play the word on the left. Follow the arrow to the colours that you got, and play the "
            f"word in that box. {captions.picture_key(lists)}",
            "A box counts the answers that are left"
            + ", and the rarer words that also fit" * bool(lists.cover)
            + ". A solid green box wins, and one with a green outline may win.",
        ]
        wrapped = (line for each in paragraphs for line in textwrap.wrap(each, _CAPTION_LETTERS))
        lines = [_text(title, 16, "black", bold=True)]
        lines += [_text(line, 10, "#444444") for line in wrapped]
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
        size = 18 if box.kind == "trunk" else 13
        lines = [_text(box.word, size, ink, bold=True)] if box.word else []
        parts = (part for line in box.note.split("\n") for part in textwrap.wrap(line, 42))
        lines += [_text(part, _SMALL_TYPE, ink) for part in parts]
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
