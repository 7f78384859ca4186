"""`treegen page`."""

import click

from treegen.cli import shared
from treegen.tree.file import load


@click.command("page")
@shared.tree_argument
@click.option(
    "-o", "--output", type=shared.FILE, required=True, help="An .html file, or a FOLDER/."
)
@shared.prefix_option
@shared.past_answers_option
@click.option("--title", metavar="TEXT", help="Name the page.  [default: Wordle helper]")
def page_command(
    tree: str, output: str, prefix: str, history: str | None, title: str | None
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

    loaded = load(tree)
    save_page(
        loaded, output, history=shared.load_history(loaded, history), prefix=prefix, title=title
    )
    shared.saved(output)
