"""The lookup page: one HTML file that holds a tree and makes no network request."""

from pathlib import Path

from treegen.files import FilePath, file_kind, write_file
from treegen.render.summary import mean_guesses, opening
from treegen.render.templating import fill
from treegen.tree.model import Tree, node_data
from treegen.tree.stats import stats

_TEMPLATES = Path(__file__).with_name("templates")


def save_page(tree: Tree, path: FilePath) -> None:
    """Write the lookup page for a tree to an `.html` file."""
    file_kind(path, ("html", "htm"))
    lists = tree.lists
    data = {
        "tree": node_data(tree.root),
        "answerCount": len(lists.answers.words),
        "words": " ".join(lists.likeliest_first(lists.known)),
        "limit": tree.options.max_guesses,
        "turkish": lists.casing.turkish,
    }
    text = fill(
        _TEMPLATES / "page.html",
        tree=tree,
        opening=opening(tree),
        figures=stats(tree),
        mean_guesses=mean_guesses,
        data=data,
    )
    write_file(path, text)
