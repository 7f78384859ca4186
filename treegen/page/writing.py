"""The page: one HTML file that makes no request, or a folder for a static host."""

import os
from collections.abc import Iterable
from pathlib import Path

from treegen.errors import printable
from treegen.files import FilePath, file_kind, write_file
from treegen.lists.history import HistorySource
from treegen.lists.wordlists import NO_HISTORY, History, bundled_list, caveat_for
from treegen.page.linking import FOLDER, script
from treegen.page.packing import direction, page_data
from treegen.page.site import save_site
from treegen.play.game.history import check_takes_history, past_answers, takes_history
from treegen.render.summary import opening
from treegen.render.templating import fill
from treegen.rules.modes import MODES
from treegen.rules.patterns import MOST_BOARDS
from treegen.tree.file import DEFAULT_TREE, load
from treegen.tree.model import Tree
from treegen.tree.stats import stats
from treegen.wording import wording_for

_DEFAULT_HARD_TREE = "safe-hard"


def save_page(
    tree: Tree,
    path: FilePath,
    *,
    history: HistorySource | None = None,
    prefix: Iterable[str] | str = (),
    title: str | None = None,
) -> None:
    """Write a tree's page as an `.html` file or, given a folder, as a site that phones install.

    `history` is a file of past answers, or the words: the page's own list starts with them.
    With no words, the page starts with its switch for no past answers turned on.
    The words of `prefix` are suggested first, in place of the tree's.
    `title` names the page in its heading, in its tab and on a home screen.
    """
    wording = wording_for(tree.lists.language)
    name = printable(" ".join((title or "").split())) or wording.say("Wordle helper")
    past = past_answers(tree.lists, history)
    if past:
        check_takes_history(tree.lists)
    words = prefix if isinstance(prefix, str) else tuple(prefix)  # Each plan reads them.
    if os.fspath(path).endswith(("/", os.sep)) or os.path.isdir(path):
        save_site(_html(tree, past, words, name, is_site=True), name, wording.language, Path(path))
    else:
        file_kind(path, ("html", "htm"))
        write_file(path, _html(tree, past, words, name, is_site=False))


def _html(tree: Tree, past: History | None, prefix: Iterable[str], name: str, is_site: bool) -> str:
    trees = [tree, load(_DEFAULT_HARD_TREE)] if tree == load(DEFAULT_TREE) else [tree]
    most_boards = 1 if MODES[tree.options.mode].restricts else MOST_BOARDS
    packed = page_data(trees, prefix)
    data = packed | {
        "worker": script("worker"),  # As text, since it does not run in the page itself.
        "mostBoards": most_boards,
        "ignoresPast": past is NO_HISTORY and takes_history(tree.lists),
        "pastAnswers": past.words if past else [],
        "pastDays": past.days if past else [],
        "likelyCount": len(bundled_list("likely").words),
    }
    return fill(
        FOLDER / "page.html",
        tree.lists.language,
        takes_history=takes_history(tree.lists),
        name=name,
        has_prefix=any(plan["prefix"] for plan in packed["plans"]),
        is_site=is_site,
        most_boards=most_boards,
        plans=[(opening(each), stats(each)) for each in trees],
        direction=direction(tree),
        caveat=caveat_for(tree.lists.answers),
        data=data,
        script=script("main", "install") if is_site else script("main"),
    )
