"""`treegen export`, `import` and `words`."""

from typing import Any

import click

from treegen.cli import shared
from treegen.files import check_writable, write_file
from treegen.lists.sources import select_words
from treegen.render import summary
from treegen.tree.file import load, save
from treegen.tree.formats import FORMATS, Format, export_tree
from treegen.tree.importing import import_tree

_optional_output = click.option(
    "-o", "--output", type=shared.FILE, help="Write here, not to the screen."
)


def _emit(text: str, output: str | None) -> None:
    """As UTF-8 whatever the console, so that a redirected list or tree can be read back."""
    if output:
        write_file(output, text)
        shared.saved(output)
    else:
        click.echo(text.encode(), nl=False)


@click.command("export")
@shared.tree_argument
@click.option("--format", "style", type=click.Choice(FORMATS), default="lines", show_default=True)
@_optional_output
def export_command(tree: str, style: Format, output: str | None) -> None:
    """Write a tree for another tool, or as CSV for a spreadsheet.

    \b
    Example:
      treegen export original --format selby -o salet.tree
      treegen export safe --format csv -o safe.csv
    """
    _emit(export_tree(load(tree), style), output)


@click.command("import")
@click.argument("file", type=shared.FILE)
@shared.output_option
@click.option("--answers", type=shared.LIST, help="Count only these; the other words are cover.")
@shared.mode_option
@click.option("--max-guesses", default=6, metavar="N", help="Longer games are losses.")
@shared.alphabet_options
def import_command(file: str, output: str, **settings: Any) -> None:
    """Convert a lines, selby, olson or csv tree, checking every game.

    \b
    Example:
      treegen import salet.tree -o salet.json
    """
    check_writable(output)
    tree = import_tree(file, **settings)
    save(tree, output)
    shared.summarise(summary.describe(tree), output)
    shared.saved(output)


@click.command("words")
@click.argument("lists", type=shared.LIST, nargs=-1, metavar="[LIST]...")
@click.option("--length", type=int, metavar="N", help="Keep common words of N letters.")
@click.option("--within", type=shared.LIST, help="Keep words that are in this list too.")
@click.option("--top", type=int, metavar="N", help="Keep the first N, by count or file order.")
@click.option("--keep-capitals", is_flag=True, help="Keep words with capitals, as German nouns.")
@shared.alphabet_options
@_optional_output
def words_command(lists: tuple[str, ...], output: str | None, **filters: Any) -> None:
    """Name the bundled word lists, or make a list from others.

    \b
    Example:
      treegen words /usr/share/dict/words --length 6 -o six.txt
    """
    if lists or any(filters.values()):
        words = select_words(lists, **filters)
        _emit("".join(word + "\n" for word in words), output)
    else:
        _emit(summary.word_lists() + "\n", output)
