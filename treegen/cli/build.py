"""`treegen build`."""

from typing import Any

import click
from click.core import ParameterSource

from treegen.cli import INTERRUPTED, shared
from treegen.cli.shared import LIST, notice
from treegen.errors import Interrupted
from treegen.files import check_writable
from treegen.lists.sources import Joined
from treegen.lists.wordlists import USUAL_GUESSES
from treegen.render import summary
from treegen.rules.letters import LETTERS
from treegen.tree.file import load, save
from treegen.tree.like import settings_like
from treegen.tree.model import Tree
from treegen.tree.options import STRATEGIES, Options

#: The headings of --help, each with the flag that opens it.
_HEADINGS = {
    "--output": "Everyday",
    "--answers": "Which words may be hidden, and how likely each is",
    "--guesses": "Which words are played",
    "--aim": "What counts as the best tree",
    "--time-limit": "A quicker build",
    "--language": "Other languages and games",
    "--help": "Help",
}
_FLAG_COLUMN = 20
#: The flags that name the lists, and that `build` and `openers` both take.
LIST_FLAGS = (
    "answers",
    "guesses",
    "weights",
    "history",
    "language",
    "alphabet",
    "fold_accents",
    "same_letters",
)


class _GroupedFlags(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {}
        heading = ""
        for param in self.get_params(ctx):
            heading = _HEADINGS.get(param.opts[-1], heading)
            if record := param.get_help_record(ctx):
                sections.setdefault(heading, []).append(record)
        for heading, records in sections.items():
            with formatter.section(heading):
                aligned = [(flag.ljust(_FLAG_COLUMN), about) for flag, about in records]
                formatter.write_dl(aligned, col_max=_FLAG_COLUMN)


@click.command("build", cls=_GroupedFlags, context_settings={"show_default": True})
@shared.output_option
@click.option("--prefix", metavar="W,W,...", help="Opening words, played whatever the colours.")
@shared.mode_option
@click.option(
    "--like",
    type=shared.TREE,
    help="Start from this tree's lists and options; flags override them.",
)
@shared.answers_option
@shared.weights_option
@shared.history_option
@click.option("--cover", type=LIST, help="Unexpected words that must still be solved in time.")
@click.option("--exclude", type=LIST, help="Words to take out of the answers.")
@shared.guesses_option
@click.option("--prefer", type=LIST, help="Guess other words only to stay within the limit.")
@click.option("--avoid", type=LIST, help="Play these only when no other word left is as likely.")
@click.option("--leave-at", default=0, metavar="N", help="Leave the prefix at N answers or fewer.")
@click.option("--no-repair", is_flag=True, help="Fail rather than abandon the prefix on a branch.")
@click.option("--aim", type=int, metavar="N", help="Win the most games within N guesses.")
@click.option("--max-guesses", default=6, metavar="N", help="The guess limit.")
@click.option("--allow-losses", is_flag=True, help="Go past the limit where it cannot be met.")
@click.option("--time-limit", type=float, metavar="SECONDS", help="Keep the best tree by then.")
@click.option("--width", type=int, metavar="N", help="Try N guesses a bucket: faster, unproven.")
@click.option(
    "--strategy",
    type=click.Choice(STRATEGIES),
    default="optimal",
    metavar="NAME",
    help=f"How each guess is chosen: {', '.join(STRATEGIES)}.",
)
@shared.jobs_option
@shared.language_option
@shared.alphabet_options
def build_command(
    output: str, like: str | None, time_limit: float | None, jobs: int | None, **flags: Any
) -> None:
    """Build a guess tree and save it as JSON.

    A LIST is a file or a name from `treegen words`. Ctrl-C saves the best tree so far.

    \b
    Example:
      treegen build --prefix salet -o salet.json
      treegen build --like safe --history past.csv -o mine.json
    """
    from treegen.cli.progress import showing_progress

    try:
        with showing_progress("Preparing the word lists") as show:
            base = None if like is None else load(like)
            lists, options = settings_like(base, **given_flags(flags))
            check_writable(output)

            from treegen.search.building.builder import build

            tree = build(lists, options, time_limit=time_limit, jobs=jobs, on_progress=show)
    except Interrupted as interrupt:
        if interrupt.best:
            notice("Interrupted; keeping the best tree so far.")
            _save(interrupt.best, output)
        else:
            notice("Interrupted before there was a complete tree; nothing was saved.")
        raise SystemExit(INTERRUPTED) from None
    _save(tree, output)
    shared.warn_of_wording(tree.lists)
    if ranking := _ranking_for(tree, flags, is_copy=base is not None):
        notice(f"To find the best first word of all, with proof, run: {ranking}")


def given_flags(flags: dict[str, Any]) -> dict[str, Any]:
    """The flags that were really typed, as `settings_like` takes them."""
    source = click.get_current_context().get_parameter_source
    given = {
        name: value for name, value in flags.items() if source(name) != ParameterSource.DEFAULT
    }
    if "answers" in given:
        given["answers"] = Joined(given["answers"])
    if "prefix" in given:
        given["prefix"] = shared.split_commas(given["prefix"])
    if "no_repair" in given:
        given["repair"] = not given.pop("no_repair")
    return given


def _save(tree: Tree, output: str) -> None:
    save(tree, output)
    for_the_rest = shared.stats_command_line(output)
    shared.summarise(summary.describe(tree, for_the_rest=for_the_rest), output)
    shared.saved(output)


def _ranking_for(tree: Tree, flags: dict[str, Any], is_copy: bool) -> str | None:
    """The command that ranks first words for this very game, if there is one."""
    lists, options = tree.lists, tree.options
    if options.prefix or options.max_guesses != Options().max_guesses or flags["exclude"]:
        return None
    if lists.cover or lists.prefer or lists.avoid:
        return None
    named = {name: flags[name] for name in LIST_FLAGS}
    if is_copy:  # A tree file keeps the words of its lists, and not where they came from.
        if lists.weights or lists.alphabet != LETTERS:
            return None
        if not (lists.answers.is_bundled and lists.guesses.is_bundled):
            return None
        named = {"answers": lists.answers.name, "guesses": lists.guesses.name}
        named = {name: value for name, value in named.items() if value != USUAL_GUESSES}
    mode = None if options.mode == Options().mode else options.mode
    return shared.command_line("openers rank --prove", **named, mode=mode, aim=options.aim)
