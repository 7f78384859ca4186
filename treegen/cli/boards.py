"""Drawing boards and the keyboard in the terminal, with or without colour."""

import os
import sys
from collections.abc import Iterable, Mapping
from itertools import zip_longest

import click

from treegen.lists.wordlists import Lists
from treegen.play.game.game import Game
from treegen.rules.patterns import Row

_WIDTH, _MARGIN, _GAP, _TILE_WIDTH = 79, 4, 3, 3
_COLOURS = {"G": (231, 28), "Y": (16, 220), "B": (231, 240)}  # Text and tile, of 256 colours.
_PLAIN = {"G": "[{}]", "Y": "({})", "B": " {} "}
_QWERTY = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_KEYS_PER_ROW = 12
_LEFT_TO_RIGHT_MARK = "\u200e"
PLAIN_LEGEND = "[A] is green and (A) is yellow."


def has_colour() -> bool:
    wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    return wanted and sys.stdout.isatty()


def _tile(letter: str, colour: str) -> str:
    if not has_colour():
        return _PLAIN[colour].format(letter)
    text, background = _COLOURS[colour]
    return click.style(f" {letter} ", fg=text, bg=background, bold=True)


def _in_a_row(tiles: Iterable[str], lists: Lists) -> str:
    """Right-to-left tiles are laid out here, and fenced so that a terminal leaves them in place."""
    if not lists.casing.right_to_left:
        return "".join(tiles)
    return _LEFT_TO_RIGHT_MARK.join(["", *reversed(list(tiles)), ""])


def _tiles(row: Row, lists: Lists) -> str:
    return _in_a_row(map(_tile, lists.casing.upper(row.guess), row.pattern), lists)


def show_boards(game: Game) -> None:
    """A lone board has its rows in words too. Solved boards make room once there are over four."""
    if len(game.boards) == 1:
        for turn, row in enumerate(game.rows, 1):
            word = game.lists.casing.upper(row.guess)
            click.echo(f"{turn:>2}  {_tiles(row, game.lists)}  {word} {row.pattern}")
        return
    shown = range(len(game.boards)) if game.solved or len(game.boards) <= 4 else game.open
    width = max(_TILE_WIDTH * game.lists.length, len("Board 32"))
    across = max(1, (_WIDTH - _MARGIN + _GAP) // (width + _GAP))
    for start in range(0, len(shown) if game.played else 0, across):
        band = shown[start : start + across]
        if start:
            click.echo()
        _show_line("", [f"Board {i + 1}" for i in band], width)
        for turn, rows in enumerate(zip_longest(*(game.boards[i].rows for i in band)), 1):
            _show_line(
                f"{turn:>2}", [_tiles(row, game.lists) if row else "" for row in rows], width
            )


def _show_line(label: str, cells: list[str], width: int) -> None:
    padded = (cell + " " * (width - _columns(cell)) for cell in cells)
    click.echo((label.ljust(_MARGIN) + (" " * _GAP).join(padded)).rstrip())


def _columns(cell: str) -> int:
    return len(click.unstyle(cell).replace(_LEFT_TO_RIGHT_MARK, ""))


def show_keyboard(colours: Mapping[str, str], lists: Lists) -> None:
    alphabet = "".join(sorted(set("".join(lists.playable))))
    rows = [alphabet[i : i + _KEYS_PER_ROW] for i in range(0, len(alphabet), _KEYS_PER_ROW)]
    if alphabet.isascii() and alphabet.isalpha():
        rows = list(_QWERTY)
    for indent, letters in enumerate(rows):
        keys = (_key(lists.casing.upper(letter), colours.get(letter)) for letter in letters)
        click.echo(" " * (4 + indent) + _in_a_row(keys, lists))


def _key(letter: str, colour: str | None) -> str:
    if colour is None:
        return f" {letter} "
    return " . " if colour == "B" else _tile(letter, colour)
