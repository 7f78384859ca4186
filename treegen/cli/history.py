"""`treegen history`."""

import click

from treegen.cli import shared
from treegen.cli.progress import showing_progress
from treegen.search.background import Progress

_SERVICE = "https://www.nytimes.com/svc/wordle/v2"


@click.command("history")
@click.argument("file", type=shared.FILE, required=False)
@click.option(
    "--from",
    "address",
    metavar="URL",
    default=_SERVICE,
    show_default=True,
    help="The folder that holds each day's YYYY-MM-DD.json.",
)
def history_command(file: str | None, address: str) -> None:
    """Fetch the game's past answers, for better advice.

    It adds the days that FILE lacks, through yesterday, as lines such as 2021-06-19,cigar. With no
    FILE it uses TREEGEN_HISTORY, or else a file in your data folder. Then lookup, play, solve,
    review and page use that with no flag.

    The service is unofficial. No other command uses the network.

    \b
    Example:
      treegen history
      treegen history past.csv
    """
    from treegen.lists.fetching import Update
    from treegen.lists.kept import usual_path

    update = Update(file or usual_path(), address)
    try:
        with showing_progress() as show:
            update.run(lambda done, days: show(Progress("Fetching past answers", done, days, "")))
    finally:
        if summary := update.summary():
            click.echo(summary)
