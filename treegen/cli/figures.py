"""`treegen stats`, `compare`, `verify` and `trees`."""

import sys

import click

from treegen.cli import shared
from treegen.errors import printable
from treegen.lists.sources import load_words
from treegen.lists.wordlists import WordList
from treegen.phrases import counted
from treegen.render import summary
from treegen.tree.file import DEFAULT_TREE, bundled_trees, load
from treegen.tree.model import Tree
from treegen.tree.stats import stats
from treegen.tree.verify import verify

_PROBLEMS_SHOWN = 20

_answers_option = click.option(
    "--answers", type=shared.LIST, help="Score on these words, not the tree's own answers."
)


@click.command("stats")
@shared.tree_argument
@_answers_option
@click.option("--all", "every_word", is_flag=True, help="Name every word that is lost or missing.")
@shared.json_option
@shared.plot_option
def stats_command(
    tree: str, answers: str | None, every_word: bool, as_json: bool, plot: str | None
) -> None:
    """Show a tree's figures, histogram and exceptions.

    \b
    Example:
      treegen stats original
    """
    loaded = load(tree)
    words = None if answers is None else load_words(answers, loaded.lists.alphabet)
    _plot({printable(tree): loaded}, plot, words)
    if as_json:
        shared.echo_json(stats(loaded, answers=words).as_json())
    else:
        bar = summary.bar_character(sys.stdout.encoding)
        for_the_rest = None if every_word else shared.stats_command_line(tree, answers)
        click.echo(summary.describe(loaded, bar, words, for_the_rest))


@click.command("compare")
@click.argument("trees", type=shared.TREE, nargs=-1, metavar="TREE TREE...")
@click.option("--tree", "flagged", type=shared.TREE, multiple=True, help="The same as a TREE.")
@_answers_option
@shared.json_option
@shared.plot_option
def compare_command(
    trees: tuple[str, ...],
    flagged: tuple[str, ...],
    answers: str | None,
    as_json: bool,
    plot: str | None,
) -> None:
    """Show trees side by side, on the answers that they all share.

    \b
    Example:
      treegen compare optimal hard tears
    """
    if not (trees := trees + flagged):
        raise click.UsageError("Name the trees to compare, as in: treegen compare safe optimal")
    loaded = {printable(name): load(name) for name in trees}
    alphabet = loaded[printable(trees[0])].lists.alphabet
    words = None if answers is None else load_words(answers, alphabet)
    _plot(loaded, plot, words)
    comparison = summary.compare(loaded, answers=words)
    if as_json:
        shared.echo_json({name: each.as_json() for name, each in comparison.stats.items()})
        if comparison.note:
            shared.notice(comparison.note)
    else:
        click.echo(comparison)


def _plot(trees: dict[str, Tree], path: str | None, answers: WordList | None) -> None:
    if path:
        from treegen.render.plots import save_plot

        save_plot(trees, path, answers=answers)
        shared.saved(path)


@click.command("verify")
@shared.tree_argument
def verify_command(tree: str) -> None:
    """Replay every word of a tree, and check its recorded figures.

    \b
    Example:
      treegen verify salet.json
    """
    problems = verify(tree)
    for problem in problems[:_PROBLEMS_SHOWN]:
        click.echo(problem)
    if problems:
        click.echo(f"FAILED: {counted(len(problems), 'problem')} in {printable(tree)}.")
        raise SystemExit(1)
    click.echo(f"OK: {printable(tree)} solves every word legally, and its figures are right.")


@click.command("trees")
def trees_command() -> None:
    """List the bundled trees.

    \b
    Example:
      treegen trees
    """
    click.echo(summary.catalogue({name: load(name) for name in bundled_trees()}))
    click.echo(f"\nThe default is {DEFAULT_TREE}.")
