"""Several boards in the terminal: drawing them side by side, and playing them at the prompt."""

from collections.abc import Sequence

import click

from treegen.cli import screen
from treegen.errors import InputError
from treegen.phrases import counted
from treegen.play.boards import Boards, name_boards

_WIDTH, _MARGIN, _GAP = 79, 4, 3
_TILE_WIDTH = 3
_WORDS_SHOWN = 8
INTRODUCTION = """\
Enter the colours on each open board, with commas between, as in BYBBG,GBBBY;
or undo, restart, help or quit."""
_HELP = """\
Enter the colours that the word got on each open board, in order, with commas
between: G green, Y yellow, B grey, as in BYBBG,GBBBY. Leave out a solved board,
or write - for it.
  WORD=COLOURS,COLOURS   you played another word
  undo                   take back the last row
  restart                start a new game
  help, quit"""


def show_boards(game: Boards, boards: Sequence[int]) -> None:
    """As many across as fit, and the rest below."""
    width = max(_TILE_WIDTH * game.lists.length, len("Board 32"))
    across = max(1, (_WIDTH - _MARGIN + _GAP) // (width + _GAP))
    for start in range(0, len(boards) if game.played else 0, across):
        band = boards[start : start + across]
        if start:
            click.echo()
        _show_line("", [f"Board {i + 1}" for i in band], width)
        for turn in range(max(len(game.boards[i]) for i in band)):
            rows = [game.boards[i][turn : turn + 1] for i in band]
            cells = [screen.tiles(row[0], game.lists) if row else "" for row in rows]
            _show_line(f"{turn + 1:>2}", cells, width)


def _columns(cell: str) -> int:
    return len(click.unstyle(cell).replace(screen.LEFT_TO_RIGHT_MARK, ""))


def _show_line(label: str, cells: list[str], width: int) -> None:
    padded = (cell + " " * (width - _columns(cell)) for cell in cells)
    click.echo((label.ljust(_MARGIN) + (" " * _GAP).join(padded)).rstrip())


def show_position(game: Boards) -> None:
    """Solved boards make room for the others once there are more than four."""
    everything = range(len(game.boards))
    show_boards(game, everything if game.solved or len(everything) <= 4 else game.open)


def show_boards_advice(game: Boards) -> None:
    """The boards, the word to play and what remains on each."""
    show_position(game)
    if game.solved:
        click.echo(f"Solved in {len(game.played)}. {game.warning}".rstrip())
        return
    for i in game.open if game.played else []:
        click.echo(screen.wrapped(f"Board {i + 1}: {_words_left(game, i)}"))
    word = click.style(game.lists.casing.upper(game.guess), bold=screen.has_colour() or None)
    turn = len(game.played) + 1
    click.echo(f"Play {word}" + (f" (guess {turn} of {game.limit})" if turn <= game.limit else ""))
    for remark in filter(None, (game.warning, game.doubt)):
        click.echo(screen.wrapped(remark))


def _words_left(game: Boards, index: int) -> str:
    words = game.candidates(index)
    answers = [word for word in words if word in game.lists.answer_set]
    shown = answers or words
    count = counted(len(shown), "answer" if answers else "less likely word")
    return f"{count} left{screen.word_list(shown, game.lists, game.guess, _WORDS_SHOWN)}"


class BoardsTable:
    """A game at the prompt, with the positions that `undo` returns to."""

    def __init__(self, game: Boards) -> None:
        self.history = [game]

    @property
    def game(self) -> Boards:
        return self.history[-1]

    def say(self, message: str) -> None:
        click.echo(message)

    def show(self) -> None:
        click.echo()
        show_boards_advice(self.game)

    def obey(self, line: str) -> None:
        """Carry out one line, wholly or not at all."""
        match line.lower().split():
            case ["help" | "?"]:
                click.echo(_HELP)
            case ["top" | "rate" | "hint", *_] if "=" not in line:
                raise InputError("Ratings and hints are for games of one board.")
            case ["show"]:
                self.show()
            case ["undo"]:
                self._undo()
            case ["restart"]:
                del self.history[1:]
                self.show()
            case _:
                if games := self.game.play_text(line)[1:]:
                    self.history += games
                    self.show()

    def _undo(self) -> None:
        if len(self.history) == 1:
            raise InputError("There is nothing to undo.")
        undone = self.history.pop()
        word = undone.lists.casing.upper(undone.played[-1])
        said = f"Took back {word} on {name_boards(self.game.open)}."
        if reopened := [i for i in self.game.open if i not in undone.open]:
            said += f" That reopens {name_boards(reopened)}."
        click.echo(click.wrap_text(said))
        self.show()
