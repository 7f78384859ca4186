"""The prompt of `treegen play`: what each line does to the game."""

import re
from contextlib import suppress

import click

from treegen.cli import screen
from treegen.cli.boards import show_boards
from treegen.cli.shared import notice, split_commas
from treegen.errors import InputError
from treegen.play.game.game import Game, name_boards
from treegen.play.game.hints import ladder, without_words
from treegen.rules.notation import parse_turns
from treegen.rules.pastes import check_one_board

_HELP = """\
Enter the colours that the word got: G green, Y yellow, B grey, as in BYBBG.
  Digits (2 1 0), dots for grey, and pasted squares or a share grid work too.
  On several boards, give those of each open board, with commas between.
  WORD=COLOURS   you played another word
  top [N]        list the best guesses, with their figures
  rate WORD      rate your own idea
  hint           the letters to try; again for a letter, its place, the word
  undo           take back the last row
  restart        start a new game
  help, quit"""
_INTRODUCTION = """\
Enter each row's colours, as in BYBBG, or WORD=BYBBG if you played another word;
or top, undo, restart, help or quit."""
_INTRODUCTION_TO_BOARDS = """\
Enter the colours on each open board, with commas between, as in BYBBG,GBBBY;
or undo, restart, help or quit."""
_HELP_WITH_HINTS = """\
Type each word that you play with its colours, as in WORD=BYBBG; or undo,
restart or quit. For more help, type hint, once or more. To see the suggestion
and the answers left, type show."""
_USUAL_TOP = 5


class Table:
    """A game at the prompt, with the positions that `undo` returns to."""

    def __init__(self, game: Game, hints_only: bool) -> None:
        if hints_only:
            game.check_one_board()
        self._start, self._games, self.hints_only = game, [game], hints_only
        # The last line, and how many games there were before it, since a paste comes line by line.
        self._previous = "", 1
        self._hints_given = 0

    @property
    def game(self) -> Game:
        return self._games[-1]

    def introduce(self) -> None:
        usual = _INTRODUCTION if len(self.game.boards) == 1 else _INTRODUCTION_TO_BOARDS
        self.say(_HELP_WITH_HINTS if self.hints_only else usual)
        self._show()

    def say(self, message: str) -> None:
        click.echo(without_words(message, self.game.lists) if self.hints_only else message)

    def obey(self, line: str) -> None:
        """Carry out one line, wholly or not at all."""
        self._refuse_boards(line)
        match [] if self._is_row(line) else line.lower().removeprefix("/").split():
            case ["help" | "?"]:
                self.say(_HELP_WITH_HINTS if self.hints_only else _HELP)
            case ["hint"]:
                self._give_hint()
            case ["show"]:
                screen.show_advice(self.game)
            case ["top" | "rate" as command, *_] if not re.match(r"\S+\s*=", line):
                self._rate(command, split_commas(line)[1:])
            case ["undo"]:
                self._undo()
            case ["restart"]:
                self._games = [self._start]
                self._show()
            case _:
                self._play(line)

    def _show(self) -> None:
        self._hints_given = 0
        click.echo()
        if not self.hints_only:
            screen.show_advice(self.game)
            return
        if not self.game.solved:
            show_boards(self.game)
        self._give_hint()

    def _give_hint(self) -> None:
        hints = ladder(self.game, "Type hint for more.")
        click.echo(hints[min(self._hints_given, len(hints) - 1)])
        self._hints_given += 1

    def _is_row(self, line: str) -> bool:
        """Whether it is a word of the game with its colours, though that word be RATE or TOP."""
        lists = self.game.lists
        with suppress(InputError):
            turns = parse_turns(line, lists.length, lists.alphabet, len(self.game.boards))
            return any(lists.casing.lower(turn.word or "") in lists.known for turn in turns)
        return False

    def _refuse_boards(self, line: str) -> None:
        """Only a grid's second line shows that it has two boards, so take back its first."""
        previous, kept = self._previous
        try:
            if len(self.game.boards) == 1:
                check_one_board([previous, line], self.game.lists.length)
        except InputError:
            del self._games[kept:]
            raise
        self._previous = line, len(self._games)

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
        screen.show_ratings(self.game, screen.rate(self.game, top, words), top, words)

    def _undo(self) -> None:
        if len(self._games) == 1:
            raise InputError("There is nothing to undo.")
        undone = self._games.pop()
        if len(undone.boards) > 1:
            word = undone.lists.casing.upper(undone.played[-1])
            said = f"Took back {word} on {name_boards(self.game.open)}."
            if reopened := [number for number in self.game.open if number not in undone.open]:
                said += f" That reopens {name_boards(reopened)}."
            click.echo(click.wrap_text(said))
        self._show()

    def _play(self, line: str) -> None:
        start = self.game.dated_by(line)
        games = start.play_text(line, str if self.hints_only else click.echo)[1:]
        if start.past_note not in ("", self.game.past_note):
            notice(start.past_note)
        self._games[-1] = start
        if games:
            self._games += games
            self._show()
