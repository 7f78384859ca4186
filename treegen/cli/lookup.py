"""`treegen lookup`."""

import sys

import click

from treegen.cli import shared
from treegen.play.advice import advise, replay


# Unknown options are let through because a pattern such as --g-y looks like one.
@click.command("lookup", context_settings={"ignore_unknown_options": True})
@shared.tree_option
@shared.json_option
@click.argument("rows", nargs=-1, metavar="[ROW]...")
def lookup_command(tree: str, as_json: bool, rows: tuple[str, ...]) -> None:
    """Give the next guess for the colours so far.

    A ROW is the colours that the suggested word got, or WORD=COLOURS if you played another. Write
    green as G or 2, yellow as Y or 1, and grey as B, 0, x, '.', '-' or '_'; or paste the game's
    squares. A lone - reads the rows, or a share grid, from standard input.

    \b
    Example:
      treegen lookup BYBBG crane=..GY.
    """
    loaded = shared.load_for_play(tree)
    if rows == ("-",):
        text = sys.stdin.buffer.read().decode("utf-8-sig", errors="replace")
    else:
        text = " ".join(rows)
    game = replay(loaded, text, shared.notice)
    if as_json:
        shared.echo_json(advise(game))
    elif sys.stdout.isatty():
        from treegen.cli.board import show_advice

        show_advice(game)
    elif game.solved:
        shared.notice(f"Solved in {len(game.rows)}.")
    else:
        click.echo(game.guess)
        if game.warning:
            shared.notice(game.warning)
