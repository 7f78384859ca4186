"""The boxes as a Graphviz graph, for those who lay out or restyle a picture themselves."""

import textwrap
from collections.abc import Sequence
from xml.etree.ElementTree import Element, tostring

import graphviz

from treegen.display import TILES, TileLook
from treegen.render import captions
from treegen.render.diagrams import boxes
from treegen.render.diagrams.branch import Branch
from treegen.render.diagrams.canvas import Heading
from treegen.render.diagrams.sketch import Box, sketch
from treegen.render.paper import MARGIN, PAPERS, Paper
from treegen.rules.letters import Alphabet
from treegen.rules.patterns import Row
from treegen.tree.model import Tree

_COLUMNS = 90  # Of the caption, which Graphviz would not wrap.


def to_graphviz(
    tree: Tree,
    *,
    at: str = "",
    depth: int | None = None,
    everything: bool = False,
    title: str | None = None,
) -> graphviz.Digraph:
    """The boxes that `save_diagram` would draw. Only rendering them needs the `dot` program."""
    branch = Branch(tree, at, depth, everything)
    root = sketch(branch)
    captions.warn_of_offensive(tree.lists, boxes.words_named(branch, root))
    return as_graph(root, boxes.heading(branch, root, branch.title(title)), tree.lists.casing)


def as_graph(
    root: Box, heading: Heading, casing: Alphabet, paper: Paper | None = None
) -> graphviz.Digraph:
    graph = graphviz.Digraph("tree", node_attr={"shape": "plain"})
    lines: list[Element | str] = [
        _tag("B", heading.title),
        *([_tiles(heading.rows, casing)] if heading.rows else []),
        *(line for paragraph in heading.paragraphs for line in textwrap.wrap(paragraph, _COLUMNS)),
    ]
    label = _label([[_tag("TD", line)] for line in lines])
    graph.graph_attr.update(rankdir="LR", nodesep="0.04", labelloc="t", label=label)
    if paper:
        inches = (f"{(side - 2 * MARGIN) / 72:.2f}" for side in PAPERS[paper])
        graph.graph_attr["size"] = ",".join(inches)
    _add(graph, root, "n", casing)
    return graph


def _add(graph: graphviz.Digraph, box: Box, name: str, casing: Alphabet) -> None:
    if box.kind == "stub":
        graph.node(name, box.note)
        return
    word, note = _tag("B", casing.upper(box.word)), _tag("I", box.note)
    cells = [_tag("TD", _tiles(box.rows, casing))] if box.rows else []
    graph.node(name, _label([[*cells, _cell(boxes.KEYS[box.kind].look, word, _tag("BR"), note)]]))
    for number, child in enumerate(box.children, 1):
        graph.edge(f"{name}:e", f"{name}_{number}:w")
        _add(graph, child, f"{name}_{number}", casing)


def _tiles(rows: Sequence[Row], casing: Alphabet) -> Element:
    drawn = casing.as_drawn
    lines = (zip(drawn(casing.upper(word)), drawn(colours), strict=True) for word, colours in rows)
    return _table([[_cell(TILES[colour], letter) for letter, colour in line] for line in lines])


def _cell(look: TileLook, *content: Element | str) -> Element:
    text = _tag("FONT", *content, COLOR=look.ink)
    return _tag("TD", text, BGCOLOR=look.fill, BORDER="1", COLOR=look.edge, WIDTH="20")


def _table(lines: list[list[Element]]) -> Element:
    return _tag("TABLE", *(_tag("TR", *cells) for cells in lines), BORDER="0", CELLSPACING="1")


def _label(lines: list[list[Element]]) -> str:
    return f"<{tostring(_table(lines), encoding='unicode')}>"


def _tag(name: str, *content: Element | str, **attributes: str) -> Element:
    """Of Graphviz's HTML labels, in which it still expands escapes such as \\N."""
    element = Element(name, attributes)
    element.text = graphviz.escape("".join(each for each in content if isinstance(each, str)))
    element.extend(each for each in content if isinstance(each, Element))
    return element
