"""`treegen play`, `solve` and `practice`."""

import sys
from collections.abc import Iterator
from contextlib import suppress

import click

from treegen.cli import board, shared
from treegen.errors import InputError, NoFitError
from treegen.lists.sources import load_lists, union
from treegen.play.advice import new_game, play_out, step
from treegen.play.game import Game
from treegen.play.practice import Practice
from treegen.rules.notation import parse_rows
from treegen.rules.patterns import Mode

_QUIT = ("quit", "exit", "q")
_PLAY_HELP = """\
Enter the colours that the word got: G green, Y yellow, B grey, as in BYBBG.
  Digits (2 1 0), dots for grey, and pasted squares or a share grid work too.
  WORD=COLOURS   you played another word
  undo           take back the last row
  restart        start a new game
  help, quit"""


def _lines(prompt: str) -> Iterator[str]:
    """What the player types, until they quit or the input ends."""
    if sys.stdin.isatty():
        with suppress(ImportError):
            import readline  # noqa: F401  (importing it gives `input` line editing)
    try:
        while (line := input(prompt).strip()).lower() not in _QUIT:
            if not sys.stdin.isatty():
                click.echo()
            yield line
    except EOFError:
        click.echo()


@click.command("play")
@shared.tree_option
def play_command(tree: str) -> None:
    """Get each guess as you play, entering the colours in turn.

    \b
    Example:
      treegen play --tree hard
    """
    history = [new_game(shared.load_for_play(tree))]
    click.echo("Enter each row's colours, as in BYBBG; or undo, restart, help or quit.\n")
    board.show_advice(history[-1])
    for line in _lines("colours> "):
        try:
            changed = _obey(line, history)
        except (InputError, NoFitError) as error:
            click.echo(click.wrap_text(str(error)))
            continue
        if changed:
            click.echo()
            board.show_advice(history[-1])
        if history[-1].solved:
            break


def _obey(line: str, history: list[Game]) -> bool:
    """Carry out one line, wholly or not at all. Returns whether there is a board to show."""
    match line.lower():
        case "help" | "?":
            click.echo(_PLAY_HELP)
            return False
        case "undo" if len(history) == 1:
            raise InputError("There is nothing to undo.")
        case "undo":
            history.pop()
        case "restart":
            del history[1:]
        case _:
            games = [history[-1]]
            for typed in parse_rows(line, history[0].lists.length):
                games.append(step(games[-1], typed, click.echo))
            history += games[1:]
            return len(games) > 1
    return True


@click.command("solve")
@click.argument("word")
@shared.tree_option
def solve_command(word: str, tree: str) -> None:
    """Show the tree playing against a hidden word.

    \b
    Example:
      treegen solve kefir
    """
    board.show_advice(play_out(shared.load_for_play(tree), word, shared.notice))


@click.command("practice")
@shared.answers_option
@shared.mode_option
@click.option("--seed", type=int, metavar="N", help="The same seed hides the same word.")
def practice_command(answers: tuple[str, ...], mode: Mode, seed: int | None) -> None:
    """Play Wordle in the terminal.

    \b
    Example:
      treegen practice --mode hard
    """
    practice = Practice(load_lists(union(answers)), mode, seed)
    lists = practice.game.lists
    shared.warn_of_answers(lists)
    rules = f"Find the {lists.length}-letter word in six guesses. Type a word, hint or quit."
    click.echo(rules if board.has_colour() else f"{rules}\n{board.PLAIN_LEGEND}")
    for line in filter(None, _lines("guess> ")):
        if line.lower() in ("hint", "?"):
            click.echo(f"Try {lists.casing.upper(practice.game.guess)}.")
        elif line.lower() == "help":
            click.echo(rules)
        else:
            _guess(practice, line)
        if practice.is_over:
            break
    if practice.game.solved:
        click.echo(f"Solved in {len(practice.game.rows)}.")
    elif practice.is_over:
        click.echo(f"The word was {lists.casing.upper(practice.answer)}.")


def _guess(practice: Practice, word: str) -> None:
    try:
        practice.guess(word)
    except InputError as error:
        click.echo(error)
        return
    board.show_rows(practice.game.rows, practice.game.lists)
    click.echo()
    board.show_keyboard(practice.letter_colours(), practice.game.lists)
