"""`treegen lookup`."""

import sys
from dataclasses import asdict
from typing import TYPE_CHECKING

import click

from treegen.cli import exit_status, shared
from treegen.errors import InputError, NoFitError
from treegen.lists.wordlists import Lists
from treegen.play.game import Game
from treegen.play.history import played_before
from treegen.play.replaying import check_boards, check_hint_alone, replay, replay_boards
from treegen.rules.modes import Mode
from treegen.rules.notation import flag_among
from treegen.tree.model import Tree

if TYPE_CHECKING:
    from treegen.play.boards import Boards


# Unknown options are let through because a pattern such as --g-y looks like one.
@click.command("lookup", context_settings={"ignore_unknown_options": True})
@shared.tree_or_mode_options
@shared.past_answers_option
@click.option("--top", default=0, metavar="N", help="List the N best guesses, with their figures.")
@click.option("--rate", multiple=True, metavar="WORD", help="Rate your own idea. Repeatable.")
@shared.hint_option
@shared.boards_option
@shared.board_limit_option
@shared.json_option
@click.argument("rows", nargs=-1, metavar="[TREE] [ROW]...")
def lookup_command(
    tree: str | None,
    mode: Mode | None,
    history: str | None,
    top: int,
    rate: tuple[str, ...],
    hint: bool,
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
      treegen lookup --hint crane=BYBBG
      treegen lookup --boards 2 crane=BYBBG,GBBBB
    """
    tree, rows = shared.tree_and_rest(tree, rows)
    loaded = shared.load_for_play(tree, mode, quietly=hint)
    _refuse_flags(rows, loaded.lists)
    check_boards(boards, max_guesses, wants_more=bool(top or rate or hint))
    if hint:
        _give_hint(loaded, history, shared.text_of(rows), as_json, top, rate)
        return
    past = shared.load_history(loaded, history)
    if boards != 1:
        text = shared.text_of(rows, "\n")
        _advise_boards(replay_boards(loaded, text, boards, past, max_guesses), as_json)
        return
    game = replay(loaded, shared.text_of(rows), past, shared.notice)
    if as_json:
        _give_json(game, top, rate)
    elif top or rate:
        _give_ratings(game, top, rate)
    else:
        _give_guess(game)


def _refuse_flags(rows: tuple[str, ...], lists: Lists) -> None:
    if unknown := flag_among(rows, lists.length, lists.alphabet):
        ctx = click.get_current_context()
        options = [each for each in ctx.command.get_params(ctx) if isinstance(each, click.Option)]
        raise click.NoSuchOption(unknown, possibilities=[o.opts[0] for o in options], ctx=ctx)


def _give_json(game: Game, top: int, words: tuple[str, ...]) -> None:
    from treegen.play.advice import advise

    if top or words:
        from treegen.cli.screen import rated_advice

        advice = asdict(rated_advice(game, top, words))
    else:
        advice = asdict(advise(game))
        del advice["ratings"], advice["suggested"]
    del advice["letters"]
    if not played_before(game.lists):
        del advice["played_before"]
    if game.sure:
        del advice["risk"]
    shared.echo_json(advice)
    if game.doubt:
        shared.notice(game.doubt)


def _give_guess(game: Game) -> None:
    if sys.stdout.isatty():
        from treegen.cli.screen import show_advice

        show_advice(game)
    else:
        _pipe_guess(game, len(game.rows))


def _pipe_guess(game: "Game | Boards", turns: int) -> None:
    if game.solved:
        shared.notice(f"Solved in {turns}.")
    else:
        click.echo(game.guess)
        for remark in filter(None, (game.warning, game.doubt)):
            shared.notice(remark)


def _advise_boards(game: "Boards", as_json: bool) -> None:
    from treegen.cli.boards import show_boards_advice
    from treegen.play.advice import advise_boards

    if as_json:
        shared.echo_json(advise_boards(game))
    elif sys.stdout.isatty():
        show_boards_advice(game)
    else:
        _pipe_guess(game, len(game.played))


def _give_ratings(game: Game, top: int, words: tuple[str, ...]) -> None:
    from treegen.cli import screen

    advice = screen.rated_advice(game, top, words)
    screen.show_advice(game)
    screen.show_ratings(game, advice, words)


def _give_hint(
    tree: Tree, history: str | None, text: str, as_json: bool, top: int, rate: tuple[str, ...]
) -> None:
    from treegen.play.hints import describe_hint, hint_for, without_words

    try:
        check_hint_alone(top, rate)
        game = replay(tree, text, shared.load_history(tree, history, quietly=True))
    except (InputError, NoFitError) as error:
        shared.notice(without_words(f"Error: {error}", tree.lists))
        click.get_current_context().exit(exit_status(error))
    if as_json:
        # Neither "guess" nor "false" may appear, since each is an answer.
        shared.echo_json(hint_for(game)._asdict() | ({"solved": True} if game.solved else {}))
    else:
        click.echo(describe_hint(game))
