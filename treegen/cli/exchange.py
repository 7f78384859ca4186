"""`treegen export`, `import` and `words`."""

import click

from treegen.cli import shared
from treegen.files import check_writable, write_file
from treegen.lists.sources import select_words
from treegen.render import summary
from treegen.rules.modes import Mode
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
    """Write a tree in another tool's format, or as CSV for a spreadsheet.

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
@shared.alphabet_options
def import_command(
    file: str,
    output: str,
    answers: str | None,
    mode: Mode,
    alphabet: str | None,
    fold_accents: bool,
    same_letters: str | None,
) -> None:
    """Convert a lines, selby, olson or csv tree, checking every game.

    \b
    Example:
      treegen import salet.tree -o salet.json
    """
    check_writable(output)
    tree = import_tree(
        file,
        answers=answers,
        mode=mode,
        alphabet=alphabet,
        fold_accents=fold_accents,
        same_letters=same_letters,
    )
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
def words_command(
    lists: tuple[str, ...],
    length: int | None,
    within: str | None,
    top: int | None,
    keep_capitals: bool,
    alphabet: str | None,
    fold_accents: bool,
    same_letters: str | None,
    output: str | None,
) -> None:
    """Name the bundled word lists, or make a list from others.

    \b
    Example:
      treegen words /usr/share/dict/words --length 6 -o six.txt
    """
    if lists or length or within or top or alphabet or fold_accents or same_letters:
        words = select_words(
            lists,
            length=length,
            within=within,
            top=top,
            keep_capitals=keep_capitals,
            alphabet=alphabet,
            fold_accents=fold_accents,
            same_letters=same_letters,
        )
        _emit("".join(word + "\n" for word in words), output)
    else:
        _emit(summary.word_lists() + "\n", output)
