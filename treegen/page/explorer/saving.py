"""Saving a diagram in any format. Only the explorer, which has a script, is made in this layer."""

from pathlib import Path
from typing import Any

from treegen.display import TILES
from treegen.errors import InputError, check_choice, flag
from treegen.files import FilePath, file_kind, write_file
from treegen.page.linking import script
from treegen.render import captions, charts
from treegen.render.diagrams.branch import Branch, position_at
from treegen.render.diagrams.saving import save_picture
from treegen.render.drawing import Drawing, drawn
from treegen.render.paper import Paper
from treegen.render.summary import opening
from treegen.render.templating import fill
from treegen.tree.model import Tree, node_data, positions
from treegen.wording import wording_for

_TEMPLATE = Path(__file__).with_name("explorer.html")
_STYLE = Path(charts.__file__).with_name("templates") / "sheet.css"


def save_diagram(
    tree: Tree,
    path: FilePath,
    *,
    at: str = "",
    depth: int | None = None,
    everything: bool = False,
    style: str | None = None,
    title: str | None = None,
    paper: Paper | None = None,
) -> None:
    """Draw the tree from the rows `at` down, in the format that the path's extension names.

    An `.html` file is the explorer, which holds the whole tree as rings and opens at those rows.
    A picture's `style` is "boxes" (the default), for the largest branches, or "rings", for the
    whole tree. With a `paper`, the picture is scaled to one sheet of it.
    """
    if style is not None:
        check_choice("style", style, ("boxes", "rings"))
    if file_kind(path, ("svg", "png", "pdf", "dot", "html")) != "html":
        save_picture(Branch(tree, at, depth, everything), path, style or "boxes", title, paper)
        return
    given = {
        f"{flag('--style')} boxes": style == "boxes",
        flag("--depth"): depth is not None,
        flag("--all"): everything,
        flag("--paper"): paper is not None,
    }
    if unused := [option for option, is_given in given.items() if is_given]:
        raise InputError(
            f"The explorer always holds the whole tree, as rings, so it takes no {unused[0]}. "
            "Leave that out, or save a picture such as .svg."
        )
    write_file(path, _explorer(tree, at, title))
    captions.warn_of_offensive(tree.lists, _words_of(tree))


def draw_diagram(tree: Tree, format: str = "svg", **options: Any) -> Drawing:
    """What `save_diagram` would write with these options."""
    return drawn(format, lambda path: save_diagram(tree, path, **options))


def _words_of(tree: Tree) -> set[str]:
    return {node.guess for _, node in positions(tree.root)}


def _explorer(tree: Tree, at: str, title: str | None) -> str:
    lists = tree.lists
    rows, _ = position_at(tree, at)
    played, wording = _words_of(tree), wording_for(lists.language)
    spellings = {w: spelt for w, spelt in (lists.casing.spellings or {}).items() if w in played}
    data = {
        "root": node_data(tree.root),
        "weights": lists.weight_of,
        "isWeighted": lists.weights is not None,
        "knowsPast": bool(lists.weights and lists.weights.history),
        "mode": captions.mode_name(wording, tree.options.mode),
        "limit": tree.options.max_guesses,
        "alphabet": lists.casing._replace(spellings=spellings)._asdict(),
        "unprinted": sorted(played & captions.unprinted_words(tree)),
        "opensAt": [row.pattern for row in rows],
    }
    return fill(
        _TEMPLATE,
        lists.language,
        title=captions.title_or(
            title, wording.say("Wordle guesses after {opening}", opening=opening(tree))
        ),
        sheet_style=fill(_STYLE, tile_looks=TILES, right_to_left=lists.casing.right_to_left),
        tile_looks=TILES,
        data=data,
        script=script("explorer"),
    )
