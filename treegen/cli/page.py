"""`treegen page`."""

import click

from treegen.cli import past, shared
from treegen.play.game.game import game_for
from treegen.rules.modes import Mode


@click.command("page")
@click.argument("named", type=shared.TREE, required=False, metavar="[TREE]")
@shared.tree_or_mode_options
@click.option(
    "-o", "--output", type=shared.FILE, required=True, help="An .html file, or a FOLDER/."
)
@shared.prefix_option
@past.history_option
@click.option("--title", metavar="TEXT", help="Name the page.  [default: Wordle helper]")
def page_command(
    named: str | None,
    tree: str | None,
    mode: Mode | None,
    output: str,
    prefix: str,
    history: str | None,
    title: str | None,
) -> None:
    """Write a page to play from, for a phone or any browser.

    FILE.html is one file that needs no network. FOLDER/ is a site for any static host, which a
    phone can keep on its home screen and use offline.

    \b
    Example:
      treegen page -o wordle.html
      treegen page -o site/ --history past.csv
    """
    from treegen.page.writing import save_page

    tree = shared.one_tree(named, tree)
    loaded = shared.load_for_play(tree, mode, quietly=True)  # The page itself has any caveat.
    given = past.load(loaded, history, tree is None)
    save_page(loaded, output, history=given.history, prefix=prefix, title=title)
    given.tell(game_for(loaded, given.history).past_note)
    shared.warn_of_wording(loaded.lists)
    shared.saved(output)
