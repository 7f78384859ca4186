"""`treegen review`."""

import click

from treegen.cli import past, screen, shared
from treegen.cli.progress import showing_progress
from treegen.errors import InputError
from treegen.files import check_writable, file_kind, read_text
from treegen.rules.modes import Mode
from treegen.rules.pastes import is_starred


@click.command("review")
@click.argument("words", nargs=-1, metavar="[TREE] WORD...")
@click.option(
    "--answer", metavar="WORD", help="The hidden word, if it was not the last you played."
)
@click.option(
    "--games", type=shared.FILE, help="Review many games, a line or a paste each. - reads them in."
)
@shared.plot_option
@shared.tree_or_mode_options
@past.history_option
@past.date_option
@shared.json_option
def review_command(
    words: tuple[str, ...],
    answer: str | None,
    games: str | None,
    plot: str | None,
    tree: str | None,
    mode: Mode | None,
    history: str | None,
    date: str | None,
    as_json: bool,
) -> None:
    """Show what each guess of a game cost, and how lucky it was.

    Give the words that you played. A lone - reads them, or a pasted game, from standard input.

    \b
    Example:
      treegen review crane moist pound
      treegen review --games games.txt
    """
    from treegen.play.reviews.review import review

    if games is not None:
        tree, words = shared.tree_and_rest(tree, words)
        if words or answer:
            raise InputError("--games reads every word from its file. Give no words or --answer.")
        if date is not None:
            raise InputError("--date is for one game. In a file, put each game's date beside it.")
        _review_games(games, plot, tree, mode, history, as_json)
        return
    if plot:
        raise InputError("--plot draws many games. Give them with --games, or leave out --plot.")
    if not words:
        raise click.UsageError("Give the words that you played, or a file with --games.")
    tree, words = shared.tree_and_words(tree, words)
    text = shared.text_of(words)
    loaded = shared.load_for_play(tree, shared.mode_of_paste(text, tree, mode))
    given = past.load(loaded, history, tree is None)
    with showing_progress() as show:
        found = review(
            loaded, text, answer=answer, history=given.history, date=date, on_progress=show
        )
    given.tell(found.past_note)
    if as_json:
        shared.echo_json(found.as_json())
    else:
        screen.show_review(found)


def _review_games(
    path: str,
    plot: str | None,
    tree: str | None,
    mode: Mode | None,
    history: str | None,
    as_json: bool,
) -> None:
    from treegen.play.reviews.review import review_games

    if plot:  # Refuse a bad name before the wait.
        from treegen.render.plots import KINDS, save_season_plot

        file_kind(plot, KINDS)
        check_writable(plot)
    text = shared.text_of(("-",)) if path == "-" else read_text(path)
    loaded, hard = shared.load_for_play(tree, mode), None
    if tree is None and not mode and is_starred(text):
        shared.notice(
            "Games with a star are judged in hard mode. To ignore it, give --mode normal."
        )
        hard = shared.load_for_play(None, "hard")
    given = past.load(loaded, history, tree is None)
    with showing_progress() as show:
        season = review_games(loaded, text, history=given.history, hard_tree=hard, on_progress=show)
    given.tell(season.past_note)
    if as_json:
        shared.echo_json(season.as_json())
    else:
        click.echo(season)
    if plot:
        save_season_plot(season, plot)
        shared.saved(plot)
