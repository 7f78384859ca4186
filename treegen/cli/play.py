"""`treegen play` and `solve`."""

import re

import click

from treegen.cli import screen, shared
from treegen.cli.boards import INTRODUCTION, BoardsTable, show_boards_advice
from treegen.cli.prompt import Prompt
from treegen.errors import InputError, NoFitError, printable
from treegen.files import append_text
from treegen.lists.wordlists import WordList
from treegen.play.advice import solve
from treegen.play.boards import boards_for, play_out_boards
from treegen.play.game import Game, game_for
from treegen.play.hints import describe_hint, without_words
from treegen.play.replaying import check_boards, play_out, step
from treegen.rules.modes import Mode
from treegen.rules.notation import parse_rows
from treegen.rules.pastes import check_one_board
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
_INTRODUCTION = """\
Enter each row's colours, as in BYBBG, or WORD=BYBBG if you played another word;
or top, undo, restart, help or quit."""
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
        screen.show_ratings(self.game, screen.rated_advice(self.game, top, words), words)

    def _play(self, line: str) -> None:
        games = [self.game]
        for typed in parse_rows(line, self.game.lists.length, self.game.lists.alphabet):
            games.append(step(games[-1], typed, str if self.hints_only else click.echo))
        if len(games) > 1:
            self.history += games[1:]
            self.show()


def _set_table(
    tree: Tree, past: WordList | None, hints_only: bool, count: int, limit: int | None
) -> _Table | BoardsTable:
    if count == 1:
        table = _Table(game_for(tree, past), hints_only)
        table.say(_HELP_WITH_HINTS if hints_only else _INTRODUCTION)
        return table
    game = boards_for(tree, count, past, limit)
    click.echo(INTRODUCTION)
    return BoardsTable(game)


def _offer_to_record(table: _Table, path: str, prompt: Prompt) -> None:
    from treegen.lists.recording import addition_for

    word, lists, name = table.game.guess, table.game.lists, printable(path)
    addition = addition_for(path, word, lists)
    subject = "the answer" if table.hints_only else lists.casing.upper(word)
    if addition is None:
        table.say(f"Add {subject} to {name} yourself, since its layout is not one to add to.")
    elif addition and prompt.agrees(f"Add {subject} to {name}?"):
        append_text(path, addition)
        table.say("Added.")


@click.command("play")
@click.argument("named", type=shared.TREE, required=False, metavar="[TREE]")
@shared.tree_or_mode_options
@shared.past_answers_option
@shared.hint_option
@shared.boards_option
@shared.board_limit_option
def play_command(
    named: str | None,
    tree: str | None,
    mode: Mode | None,
    history: str | None,
    hint: bool,
    boards: int,
    max_guesses: int | None,
) -> None:
    """Get each guess as you play, entering the colours in turn.

    With --history, it offers to add the answer to that file after a win.

    \b
    Example:
      treegen play --mode hard
      treegen play --boards 4
    """
    check_boards(boards, max_guesses, wants_more=hint)
    tree = shared.one_tree(named, tree)
    loaded, prompt = shared.load_for_play(tree, mode, quietly=hint), Prompt()
    past = shared.load_history(loaded, history, quietly=hint)
    table = _set_table(loaded, past, hint, boards, max_guesses)
    table.show()
    for line in prompt.lines("colours> "):
        try:
            table.obey(line)
        except (InputError, NoFitError) as error:
            table.say(click.wrap_text(str(error)))
        if table.game.solved:
            break
    if history and isinstance(table, _Table) and table.game.solved:
        _offer_to_record(table, history, prompt)


@click.command("solve")
@click.argument("words", nargs=-1, required=True, metavar="[TREE] WORD...")
@shared.tree_or_mode_options
@shared.past_answers_option
@click.option("--boards", type=int, metavar="N", help="One for each word, which is the default.")
@shared.board_limit_option
@shared.json_option
def solve_command(
    words: tuple[str, ...],
    tree: str | None,
    mode: Mode | None,
    history: str | None,
    boards: int | None,
    max_guesses: int | None,
    as_json: bool,
) -> None:
    """Show the tree playing against a hidden word, or several.

    \b
    Example:
      treegen solve kefir
      treegen solve kefir mango
    """
    tree, words = shared.tree_and_words(tree, words)
    loaded, words = shared.load_for_play(tree, mode), shared.split_commas(" ".join(words))
    if boards not in (None, len(words)):
        raise InputError(f"--boards is {boards}, so give as many words, not {len(words)}.")
    check_boards(len(words), max_guesses)
    past = shared.load_history(loaded, history)
    if as_json:
        turns = solve(loaded, list(words), history=past, max_guesses=max_guesses)
        shared.echo_json({"guesses": [turn.guess for turn in turns]})
    elif len(words) == 1:
        screen.show_advice(play_out(loaded, words[0], past, shared.notice))
    else:
        show_boards_advice(play_out_boards(loaded, words, past, max_guesses))
