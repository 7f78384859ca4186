"""Saving a diagram as a picture."""

from treegen.errors import check_choice
from treegen.files import FilePath, file_kind, write_file
from treegen.render import captions
from treegen.render.diagrams import boxes, dot, rings
from treegen.render.diagrams.branch import Branch
from treegen.render.diagrams.picture import picture
from treegen.render.diagrams.sketch import sketch
from treegen.render.paper import PAPERS, Paper

_BOXES_PPI, _RINGS_PPI = 130, 180


def save_picture(
    branch: Branch, path: FilePath, style: str, title: str | None, paper: Paper | None
) -> None:
    tree, language = branch.tree, branch.wording.language
    kind = file_kind(path, ("svg", "png", "pdf", *["dot"] * (style == "boxes")))
    if paper is not None:
        check_choice("paper", paper, PAPERS)
    title = branch.title(title)
    if style == "rings":
        smallest = rings.SHRUNK_TYPE if paper or kind == "svg" else rings.POSTER_TYPE
        poster = rings.Rings(branch, smallest)
        write_file(path, picture(poster.svg(title), kind, paper, smallest, _RINGS_PPI, language))
        captions.warn_of_offensive(tree.lists, poster.canvas.words)
        return
    root = sketch(branch)
    heading = boxes.heading(branch, root, title)
    if kind == "dot":
        write_file(path, dot.as_graph(root, heading, tree.lists.casing, paper).source)
    else:
        svg = boxes.as_svg(root, heading, tree.lists)
        write_file(path, picture(svg, kind, paper, boxes.TYPE, _BOXES_PPI, language))
    captions.warn_of_offensive(tree.lists, boxes.words_named(branch, root))
