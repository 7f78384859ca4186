"""`treegen play` and `solve`."""

import re

import click

from treegen.cli import screen, shared
from treegen.cli.boards import INTRODUCTION, BoardsTable, show_boards_advice
from treegen.cli.prompt import Prompt
from treegen.errors import InputError, NoFitError
from treegen.play.advice import check_boards_alone, new_game, play_out, rate_guesses, solve, step
from treegen.play.boards import boards_for, play_out_boards
from treegen.play.game import Game
from treegen.play.hints import describe_hint, without_words
from treegen.rules.notation import check_one_board, parse_rows
from treegen.rules.patterns import Mode
from treegen.tree.model import Tree

_HELP = """\
Enter the colours that the word got: G green, Y yellow, B grey, as in BYBBG.
  Digits (2 1 0), dots for grey, and pasted squares or a share grid work too.
  WORD=COLOURS   you played another word
  top [N]        list the best guesses, with their figures
  rate WORD      rate your own idea
  hint           how many words fit, and which letters would tell most
  undo           take back the last row
  restart        start a new game
  help, quit"""
_INTRODUCTION = "Enter each row's colours, as in BYBBG; or top, undo, restart, help or quit."
_HELP_WITH_HINTS = """\
Type each word that you play with its colours, as in WORD=BYBBG; or undo,
restart or quit. To see the suggestion and the answers left, type show."""
_USUAL_TOP = 5


class _Table:
    """A game at the prompt, with the positions that `undo` returns to."""

    def __init__(self, game: Game, hints_only: bool) -> None:
        self.history, self.hints_only = [game], hints_only
        # The last line and the length of the history before it, since a paste comes line by line.
        self._previous = "", 1

    @property
    def game(self) -> Game:
        return self.history[-1]

    def say(self, message: str) -> None:
        click.echo(without_words(message, self.game.lists) if self.hints_only else message)

    def show(self) -> None:
        click.echo()
        if not self.hints_only:
            screen.show_advice(self.game)
            return
        if not self.game.solved:
            screen.show_rows(self.game.rows, self.game.lists)
        click.echo(describe_hint(self.game))

    def obey(self, line: str) -> None:
        """Carry out one line, wholly or not at all."""
        self._refuse_boards(line)
        match line.lower().split():
            case ["help" | "?"]:
                self.say(_HELP_WITH_HINTS if self.hints_only else _HELP)
            case ["hint"]:
                click.echo(describe_hint(self.game))
            case ["show"]:
                screen.show_advice(self.game)
            case ["top" | "rate" as command, *_] if (
                "=" not in line or "=" in self.game.lists.alphabet.tiles
            ):
                self._rate(command, shared.split_commas(line)[1:])
            case ["undo"] if len(self.history) == 1:
                raise InputError("There is nothing to undo.")
            case ["undo" | "restart" as command]:
                del self.history[-1 if command == "undo" else 1 :]
                self.show()
            case _:
                self._play(line)

    def _refuse_boards(self, line: str) -> None:
        """Only a grid's second line shows that it has two boards, so take back its first."""
        previous, kept = self._previous
        try:
            check_one_board([previous, line], self.game.lists.length)
        except InputError:
            del self.history[kept:]
            raise
        self._previous = line, len(self.history)

    def _rate(self, command: str, given: tuple[str, ...]) -> None:
        if self.hints_only:
            raise InputError("Ratings may give the answer away. Type show to see the suggestion.")
        count = " ".join(given) or str(_USUAL_TOP)
        if command == "rate" and given:
            top, words = 0, given
        elif command == "top" and re.fullmatch(r"[1-9]\d{0,5}", count):
            top, words = int(count), ()
        else:
            raise InputError("Type top and a number, as in top 3, or rate and a word.")
        screen.show_ratings(self.game, rate_guesses(self.game, top, words), words)

    def _play(self, line: str) -> None:
        games = [self.game]
        for typed in parse_rows(line, self.game.lists.length, self.game.lists.alphabet):
            games.append(step(games[-1], typed, str if self.hints_only else click.echo))
        if len(games) > 1:
            self.history += games[1:]
            self.show()


def _set_table(tree: Tree, hints_only: bool, count: int) -> _Table | BoardsTable:
    if count == 1:
        table = _Table(new_game(tree), hints_only)
        table.say(_HELP_WITH_HINTS if hints_only else _INTRODUCTION)
        return table
    check_boards_alone(hints_only)
    game = boards_for(tree, count)
    click.echo(INTRODUCTION)
    return BoardsTable(game)


@click.command("play")
@shared.tree_or_mode_options
@shared.hint_option
@shared.boards_option
def play_command(tree: str | None, mode: Mode | None, hint: bool, boards: int) -> None:
    """Get each guess as you play, entering the colours in turn.

    \b
    Example:
      treegen play --mode hard
      treegen play --boards 4
    """
    table = _set_table(shared.load_for_play(tree, mode, quietly=hint), hint, boards)
    table.show()
    for line in Prompt().lines("colours> "):
        try:
            table.obey(line)
        except (InputError, NoFitError) as error:
            table.say(click.wrap_text(str(error)))
        if table.game.solved:
            break


@click.command("solve")
@click.argument("words", nargs=-1, required=True, metavar="WORD...")
@shared.tree_or_mode_options
@shared.json_option
def solve_command(
    words: tuple[str, ...], tree: str | None, mode: Mode | None, as_json: bool
) -> None:
    """Show the tree playing against a hidden word, or one on each board.

    \b
    Example:
      treegen solve kefir
      treegen solve kefir mango
    """
    loaded, words = shared.load_for_play(tree, mode), shared.split_commas(" ".join(words))
    if as_json:
        shared.echo_json({"guesses": [turn.guess for turn in solve(loaded, list(words))]})
    elif len(words) == 1:
        screen.show_advice(play_out(loaded, words[0], shared.notice))
    else:
        show_boards_advice(play_out_boards(loaded, words))
