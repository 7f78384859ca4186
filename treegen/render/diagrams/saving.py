"""Saving a diagram."""

from treegen.errors import check_choice, check_range
from treegen.files import FilePath, file_kind, write_file
from treegen.render import captions
from treegen.render.diagrams import boxes, rings
from treegen.render.diagrams.branch import Branch
from treegen.render.diagrams.picture import picture
from treegen.render.diagrams.sketch import sketch
from treegen.render.paper import PAPERS, Paper
from treegen.render.summary import opening
from treegen.tree.model import Tree

_BOXES_PPI, _RINGS_PPI = 130, 180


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
    branch = Branch(tree, at, depth, everything)
    played = tree.lists.casing.upper(" ".join(row.guess for row in branch.rows))
    title = captions.title_or(title, f"Wordle guesses after {played or opening(tree)}")
    if style == "rings":
        smallest = rings.SHRUNK_TYPE if paper or kind == "svg" else rings.POSTER_TYPE
        poster = rings.Rings(branch, smallest)
        write_file(path, picture(poster.svg(title), kind, paper, smallest, _RINGS_PPI))
        captions.warn_of_offensive(tree.lists, poster.canvas.words)
        return
    root = sketch(branch)
    heading = boxes.heading(branch, root, title)
    if kind == "dot":
        write_file(path, boxes.as_dot(root, heading, tree.lists.casing, paper))
    else:
        svg = boxes.as_svg(root, heading, tree.lists.casing)
        write_file(path, picture(svg, kind, paper, boxes.TYPE, _BOXES_PPI))
    named = [*(row.guess for row in branch.rows), *(box.word for box in root.walk())]
    captions.warn_of_offensive(tree.lists, named)
