"""`treegen build`."""

from typing import Any

import click

from treegen.cli import INTERRUPTED, shared
from treegen.cli.shared import LIST, notice
from treegen.errors import Interrupted
from treegen.files import check_writable
from treegen.lists.sources import load_lists, union
from treegen.render import summary
from treegen.tree.file import save
from treegen.tree.model import Tree
from treegen.tree.options import STRATEGIES, Options


@click.command("build", context_settings={"show_default": True})
@shared.output_option
@shared.answers_option
@shared.guesses_option
@click.option("--exclude", type=LIST, help="Words to take out of the answers.")
@click.option("--cover", type=LIST, help="Unexpected words that must still be solved in time.")
@click.option("--prefix", metavar="W,W,...", help="Opening words, played whatever the colours.")
@click.option("--leave-at", default=0, metavar="N", help="Leave the prefix at N answers or fewer.")
@click.option(
    "--strategy", type=click.Choice(STRATEGIES), default="optimal", help="How buckets are split."
)
@click.option("--max-guesses", default=6, metavar="N", help="The guess limit.")
@shared.mode_option
@click.option("--no-repair", is_flag=True, help="Fail rather than abandon the prefix on a branch.")
@click.option("--allow-losses", is_flag=True, help="Go past the limit where it cannot be met.")
@click.option("--width", type=int, metavar="N", help="Try N guesses a bucket: faster, unproven.")
@click.option("--time-limit", type=float, metavar="SECONDS", help="Keep the best tree by then.")
@shared.jobs_option
def build_command(output: str, time_limit: float | None, jobs: int | None, **given: Any) -> None:
    """Build a guess tree and save it as JSON.

    A LIST is a file or a name from `treegen words`. Ctrl-C saves the best tree so far.

    \b
    Example:
      treegen build --prefix salet -o salet.json
    """
    lists = load_lists(
        union(given.pop("answers")), *map(given.pop, ("guesses", "cover", "exclude"))
    )
    prefix = tuple(map(lists.playable_word, shared.split_commas(given.pop("prefix"))))
    options = Options(prefix=prefix, repair=not given.pop("no_repair"), **given)
    check_writable(output)

    from treegen.cli.progress import showing_progress
    from treegen.search.builder import build

    try:
        with showing_progress() as show:
            tree = build(lists, options, time_limit=time_limit, jobs=jobs, on_progress=show)
    except Interrupted as interrupt:
        if interrupt.best:
            notice("Interrupted; keeping the best tree so far.")
            _save(interrupt.best, output)
        else:
            notice("Interrupted before there was a complete tree; nothing was saved.")
        raise SystemExit(INTERRUPTED) from None
    _save(tree, output)


def _save(tree: Tree, output: str) -> None:
    save(tree, output)
    click.echo(summary.describe(tree))
    shared.saved(output)
