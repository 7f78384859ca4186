"""`treegen openers`."""

import re
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from functools import wraps
from typing import Any, TypeVar

import click

from treegen.cli import INTERRUPTED, shared
from treegen.cli.build import LIST_FLAGS
from treegen.cli.progress import showing_progress
from treegen.errors import InputError, Interrupted, NoTreeError
from treegen.lists.sources import load_union
from treegen.lists.wordlists import Lists
from treegen.render import opener_reports
from treegen.render.summary import bar_character
from treegen.search.background import OnProgress
from treegen.tree.opener_score import OpeningScore, score_openers
from treegen.tree.options import Options

T = TypeVar("T")

_size_option = click.option("--words", "size", type=int, required=True, metavar="K", help="1 to 6.")
_offensive_option = click.option(
    "--allow-offensive", is_flag=True, help="Also suggest words on the offensive list."
)


def _common_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options that every opener command takes, and hand them over as one `_Request`."""

    @shared.answers_option
    @shared.guesses_option
    @shared.language_option
    @shared.alphabet_options
    @shared.json_option
    @wraps(command)
    def with_request(as_json: bool, **options: Any) -> None:
        list_options = {name: options.pop(name) for name in LIST_FLAGS if name in options}
        command(_Request(list_options, as_json), **options)

    return with_request


def _run_and_show(work: Callable[[OnProgress], T], show: Callable[[T], None]) -> None:
    """Show a long job's results, or as many as it had when Ctrl-C stopped it."""
    try:
        with showing_progress() as on_progress:
            results = work(on_progress)
    except Interrupted as interrupt:
        shared.notice("Interrupted; these are the results so far.")
        show(interrupt.best)
        raise SystemExit(INTERRUPTED) from None
    show(results)


class _Request:
    """The options that name the lists, and --json."""

    def __init__(self, list_options: dict[str, Any], as_json: bool) -> None:
        self.lists = load_union(**list_options)
        self.as_json = as_json
        self._list_options = list_options

    def show_sets(self, scores: list[OpeningScore]) -> None:
        if self.as_json:
            shared.echo_json([score.as_json() for score in scores])
        elif scores:
            click.echo(opener_reports.set_table(scores, self.lists.casing) + "\n")
            flags = self._list_options | {"prefix": ",".join(scores[0].words)}
            click.echo(shared.command_line("build", **flags, output="plan.json"))
        else:
            click.echo("No set was found.")


@click.group("openers", context_settings={"show_default": True})
def openers_command() -> None:
    """Score, find and rank opening words.

    \b
    Example:
      treegen openers score stare
    """


@openers_command.command("score")
@click.argument("words", nargs=-1, required=True, metavar="W,W,... [W,W,...]...")
@_common_options
@shared.weights_option
@shared.history_option
@shared.plot_option
def score_command(request: _Request, words: tuple[str, ...], plot: str | None) -> None:
    """Show the buckets that some opening words leave, or compare several sets.

    \b
    Example:
      treegen openers score handy,swift,glove,crump
      treegen openers score crane,plots salet,round
    """
    scores = [score_openers(request.lists, each) for each in _sets(words)]
    if plot:
        from treegen.render.plots import save_bucket_plot

        if len(scores) > 1:
            raise InputError("--plot draws one set of words. Give one, or leave out --plot.")
        save_bucket_plot(request.lists, scores[0].words, plot)
        shared.saved(plot)
    entries = [_chart_entries(request.lists, score.words) for score in scores]
    if request.as_json:
        items = [s.as_json() | {"entries": n} for s, n in zip(scores, entries, strict=True)]
        shared.echo_json(items if len(items) > 1 else items[0])
    else:
        bar = bar_character(sys.stdout.encoding)
        click.echo(opener_reports.describe(scores, entries, request.lists, bar))


def _sets(arguments: tuple[str, ...]) -> list[tuple[str, ...]]:
    """Each argument is a set, unless all are single words. A space may follow a comma."""
    typed = re.sub(r"\s*,\s*", ",", "\n".join(arguments))
    sets = [shared.split_commas(each) for each in typed.split("\n")]
    return sets if any(len(each) > 1 for each in sets) else [shared.split_commas(typed)]


def _chart_entries(lists: Lists, words: tuple[str, ...]) -> int | None:
    """The lines of the pocket chart. Its exceptions come from the tree, so that must be built."""
    from treegen.render.charts.pocket import POCKET_FROM_WORDS, pocket_card

    if len(words) < POCKET_FROM_WORDS:
        return None
    from treegen.search.building.builder import build

    with suppress(NoTreeError), showing_progress() as show:
        tree = build(lists, Options(prefix=words), on_progress=show)
        return len(pocket_card(tree, lists.answer_set).entries)
    return None


@openers_command.command("search")
@_size_option
@click.option(
    "--goal",
    type=click.Choice(["buckets", "rows", "foolproof"]),
    default="buckets",
    help="Most buckets, fewest of three or more, or fewest games that guessing can lose.",
)
@click.option("--keep", metavar="W,...", help="Words that every set must hold.")
@click.option("--seconds", default=30.0, metavar="N", help="How long to search.")
@click.option("--seed", default=0, metavar="N", help="Another seed searches another way.")
@_offensive_option
@shared.jobs_option
@_common_options
def search_command(request: _Request, keep: str | None, **settings: Any) -> None:
    """Search for the best set of K opening words.

    \b
    Example:
      treegen openers search --words 4 --goal rows --guesses likely
    """
    from treegen.search.openers.sets import search_openers

    kept = shared.split_commas(keep)
    _run_and_show(
        lambda show: search_openers(request.lists, keep=kept, on_progress=show, **settings),
        request.show_sets,
    )


@openers_command.command("disjoint")
@_size_option
@click.option("--letters", help="The letters to draw from.  [default: the commonest]")
@click.option("--count", is_flag=True, help="Print only how many sets there are.")
@click.option("--top", default=10, metavar="N", help="How many sets to list.")
@_offensive_option
@_common_options
def disjoint_command(
    request: _Request, size: int, letters: str | None, count: bool, **settings: Any
) -> None:
    """List sets of K words that share no letter, most buckets first.

    \b
    Example:
      treegen openers disjoint --words 4 --letters filesprangdutchwomby
    """
    from treegen.search.openers.disjoint import best_disjoint, count_disjoint

    if count:
        click.echo(count_disjoint(request.lists, size, letters))
    else:
        _run_and_show(
            lambda show: best_disjoint(request.lists, size, letters, on_progress=show, **settings),
            request.show_sets,
        )


@openers_command.command("rank")
@click.argument("words", nargs=-1, metavar="[WORD]...")
@click.option("--top", type=int, metavar="N", help="The N most promising words.  [default: 10]")
@click.option(
    "--prove", is_flag=True, help="Find the best word of all, or the --top N, with proof."
)
@click.option("--aim", type=int, metavar="N", help="Rank by the games won within N guesses.")
@shared.mode_option
@click.option("--results", type=shared.FILE, help="Append each result here, and resume from it.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
@_offensive_option
@shared.jobs_option
@_common_options
@shared.weights_option
@shared.history_option
def rank_command(request: _Request, words: tuple[str, ...], **settings: Any) -> None:
    """Rank first words by their exact totals, or with weights by their weighted means.

    \b
    Example:
      treegen openers rank salet crane stare
      treegen openers rank --prove --top 5
    """
    from treegen.search.openers.ranking import rank_first_words
    from treegen.search.openers.standings import Ranked

    lists = request.lists
    given = shared.split_commas(",".join(words))

    def show_ranking(ranking: list[Ranked]) -> None:
        items = [asdict(each) for each in ranking]
        for item in items:
            if not lists.weights:
                del item["weighted_mean"]
            if not settings["aim"]:
                del item["over"]
        if request.as_json:
            shared.echo_json(items)
        else:
            click.echo(opener_reports.ranking_table(items, lists.casing))

    _run_and_show(
        lambda show: rank_first_words(lists, given, on_progress=show, **settings), show_ranking
    )
