"""`treegen lookup`."""

import sys
from collections.abc import Callable
from dataclasses import asdict

import click

from treegen.cli import exit_status, past, shared
from treegen.errors import InputError, NoFitError
from treegen.lists.wordlists import Lists
from treegen.play.game.game import Game, game_for
from treegen.play.game.history import played_before
from treegen.play.game.risk import warning
from treegen.rules.modes import Mode
from treegen.rules.notation import flag_among


# Unknown options are let through because a pattern such as --g-y looks like one.
@click.command("lookup", context_settings={"ignore_unknown_options": True})
@shared.tree_or_mode_options
@shared.prefix_option
@past.history_option
@past.date_option
@click.option("--top", default=0, metavar="N", help="List the N best guesses, with their figures.")
@click.option("--rate", multiple=True, metavar="WORD", help="Rate your own idea. Repeatable.")
@click.option(
    "--hint",
    count=True,
    help="Name no word: say how many fit, and which letters to try. Repeat it for a letter, its "
    "place, and the word.",
)
@shared.boards_option
@shared.board_limit_option
@shared.json_option
@click.argument("rows", nargs=-1, metavar="[TREE] [ROW]...")
def lookup_command(
    tree: str | None,
    mode: Mode | None,
    prefix: str,
    history: str | None,
    date: str | None,
    top: int,
    rate: tuple[str, ...],
    hint: int,
    boards: int,
    max_guesses: int | None,
    as_json: bool,
    rows: tuple[str, ...],
) -> None:
    """Give the next guess for the colours so far.

    A ROW is the colours that the suggested word got, or WORD=COLOURS if you played another. Write
    green as G or 2, yellow as Y or 1, and grey as B, 0, x, '.', '-' or '_'; or paste the game's
    squares. A lone - reads the rows, or a share grid, from standard input.

    With --boards, a ROW has the colours of each board still unsolved, with commas between.

    A TREE whose name could be a guess, such as tears, needs --tree.

    \b
    Example:
      treegen lookup BYBBG crane=..GY.
      treegen lookup --prefix adieu BBBGB
      treegen lookup --hint crane=BYBBG
      treegen lookup --boards 2 crane=BYBBG,GBBBB
    """
    tree, rows = shared.tree_and_rest(tree, rows)
    text = shared.text_of(rows, " " if boards == 1 else "\n")
    mode = shared.mode_of_paste(text, tree, mode) if boards == 1 else mode
    loaded = shared.load_for_play(tree, mode, quietly=hint > 0)
    _refuse_flags(rows, loaded.lists)

    def reach_game() -> Game:
        given = past.load(loaded, history, tree is None and boards == 1, quietly=hint > 0)
        start = game_for(loaded, given.history, boards, max_guesses, prefix, date).dated_by(text)
        given.tell(start.past_note)
        return start.play_text(text, str if hint else shared.notice)[-1]

    if hint:
        _give_hint(reach_game, loaded.lists, hint, as_json, top, rate)
    elif as_json:
        _give_json(reach_game(), top, rate)
    elif top or rate or sys.stdout.isatty():
        _show(reach_game(), top, rate)
    else:
        _pipe_guess(reach_game())


def _refuse_flags(rows: tuple[str, ...], lists: Lists) -> None:
    if unknown := flag_among(rows, lists.length, lists.alphabet):
        ctx = click.get_current_context()
        options = [each for each in ctx.command.get_params(ctx) if isinstance(each, click.Option)]
        raise click.NoSuchOption(unknown, possibilities=[o.opts[0] for o in options], ctx=ctx)


def _give_json(game: Game, top: int, words: tuple[str, ...]) -> None:
    from treegen.cli.screen import rate
    from treegen.play.advice import advise

    advice = asdict(rate(game, top, words) if top or words else advise(game))
    applies = {
        "letters": False,
        "ratings": top or words,
        "suggested": top or words,
        "played_before": played_before(game.lists),
        "risk": not advice.get("sure"),
    }
    shared.echo_json({key: value for key, value in advice.items() if applies.get(key, True)})
    if game.doubt:
        shared.notice(game.doubt)


def _show(game: Game, top: int, words: tuple[str, ...]) -> None:
    from treegen.cli import screen

    advice = screen.rate(game, top, words) if top or words else None
    screen.show_advice(game)
    if advice:
        screen.show_ratings(game, advice, top, words)


def _pipe_guess(game: Game) -> None:
    if game.solved:
        shared.notice(f"Solved in {len(game.played)}.")
    else:
        click.echo(game.lists.casing.spelt(game.guess))
        for remark in filter(None, (warning(game), game.doubt)):
            shared.notice(remark)


def _give_hint(
    reach_game: Callable[[], Game],
    lists: Lists,
    count: int,
    as_json: bool,
    top: int,
    rate: tuple[str, ...],
) -> None:
    from treegen.play.game.hints import check_hint_alone, hint_for, ladder, without_words

    try:
        check_hint_alone(top, rate)
        game = reach_game()
    except (InputError, NoFitError) as error:
        shared.notice(without_words(f"Error: {error}", lists))
        click.get_current_context().exit(exit_status(error))
    if as_json:
        # Neither "guess" nor "false" may appear, since each is an answer.
        found = hint_for(game)._asdict() | ({"solved": True} if game.solved else {})
        shared.echo_json(found | ({"ladder": ladder(game)[:count]} if count > 1 else {}))
    else:
        click.echo("\n".join(ladder(game, "Repeat --hint for more." * (count == 1))[:count]))
