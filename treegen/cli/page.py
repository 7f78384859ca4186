"""`treegen page`."""

import click

from treegen.cli import shared
from treegen.tree.file import load


@click.command("page")
@shared.tree_argument
@click.option(
    "-o", "--output", type=shared.FILE, required=True, help="An .html file, or a FOLDER/."
)
def page_command(tree: str, output: str) -> None:
    """Write a page to play from, for a phone or any browser.

    FILE.html is one file that needs no network. FOLDER/ is a site for any static host, which a
    phone can keep on its home screen and use offline.

    \b
    Example:
      treegen page -o wordle.html
      treegen page -o site/
    """
    from treegen.render.page.writing import save_page

    save_page(load(tree), output)
    shared.saved(output)
