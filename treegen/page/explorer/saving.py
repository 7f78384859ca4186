"""Saving a diagram in any format. Only the explorer, which has a script, is made in this layer."""

from pathlib import Path
from typing import Any

from treegen.display import TILES
from treegen.errors import InputError, flag
from treegen.files import FilePath, file_kind, write_file
from treegen.page.linking import script
from treegen.render import captions, charts
from treegen.render.diagrams import saving as pictures
from treegen.render.diagrams.branch import position_at
from treegen.render.summary import opening
from treegen.render.templating import fill
from treegen.tree.model import Tree, node_data, positions

_TEMPLATE = Path(__file__).with_name("explorer.html")
_STYLE = Path(charts.__file__).with_name("templates") / "sheet.css"


def save_diagram(
    tree: Tree, path: FilePath, *, at: str = "", title: str | None = None, **settings: Any
) -> None:
    """Draw the tree from the rows `at` down, in the format that the path's extension names.

    An `.html` file is the explorer, which holds the whole tree and opens at those rows. The other
    formats are pictures, which also take `style`, `depth`, `everything` and `paper`.
    """
    if file_kind(path, ("svg", "png", "pdf", "dot", "html")) != "html":
        pictures.save_diagram(tree, path, at=at, title=title, **settings)
        return
    unused = {"depth": flag("--depth"), "everything": flag("--all"), "paper": flag("--paper")}
    for name, option in unused.items():
        if settings.get(name) not in (None, False):
            raise InputError(
                f"The explorer always holds the whole tree, so it takes no {option}. "
                "Leave that out, or save a picture such as .svg."
            )
    write_file(path, _explorer(tree, at, title))
    captions.warn_of_offensive(tree.lists, _words_of(tree))


def _words_of(tree: Tree) -> set[str]:
    return {node.guess for _, node in positions(tree.root)}


def _explorer(tree: Tree, at: str, title: str | None) -> str:
    lists = tree.lists
    rows, _ = position_at(tree, at)
    words = _words_of(tree)
    spellings = {w: spelt for w, spelt in (lists.casing.spellings or {}).items() if w in words}
    data = {
        "root": node_data(tree.root),
        "weights": lists.weight_of,
        "isWeighted": lists.weights is not None,
        "limit": tree.options.max_guesses,
        "alphabet": lists.casing._replace(spellings=spellings)._asdict(),
        "unprinted": sorted(words & captions.unprinted_words(tree)),
        "opensAt": [row.pattern for row in rows],
    }
    return fill(
        _TEMPLATE,
        title=captions.title_or(title, f"Wordle guesses after {opening(tree)}"),
        mode=tree.options.mode,
        sheet_style=fill(_STYLE, tile_looks=TILES, right_to_left=lists.casing.right_to_left),
        tile_looks=TILES,
        data=data,
        script=script("explorer"),
    )
