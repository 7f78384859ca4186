"""Drawing a game in the terminal, with or without colour."""

import os
import sys
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

import click

from treegen.lists.wordlists import Lists
from treegen.phrases import counted
from treegen.play.game import Game
from treegen.rules.patterns import Row

if TYPE_CHECKING:
    from treegen.play.rating import Rating

_WORDS_SHOWN = 24
_COLOURS = {"G": (231, 28), "Y": (16, 220), "B": (231, 240)}  # Text and tile, of 256 colours.
_PLAIN = {"G": "[{}]", "Y": "({})", "B": " {} "}
_QWERTY = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_KEYS_PER_ROW = 12
LEFT_TO_RIGHT_MARK = "\u200e"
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
    return LEFT_TO_RIGHT_MARK.join(["", *reversed(list(tiles)), ""])


def tiles(row: Row, lists: Lists) -> str:
    return _in_a_row(map(_tile, lists.casing.upper(row.guess), row.pattern), lists)


def show_rows(rows: tuple[Row, ...], lists: Lists) -> None:
    for turn, row in enumerate(rows, 1):
        word = lists.casing.upper(row.guess)
        click.echo(f"{turn:>2}  {tiles(row, lists)}  {word} {row.pattern}")


def show_advice(game: Game) -> None:
    """The board, the word to play and what remains."""
    show_rows(game.rows, game.lists)
    word = click.style(game.lists.casing.upper(game.guess), bold=has_colour() or None)
    if game.solved:
        click.echo(f"Solved in {len(game.rows)}: {word}.")
        return
    click.echo(f"Play {word}")
    if game.warning:
        click.echo(f"  {game.warning}")
    answers = [word for word in game.candidates if word in game.lists.answer_set]
    others = game.candidates[len(answers) :]
    _show_words(f"{counted(len(answers), 'answer')} left", answers, game.lists)
    if others:
        _show_words(f"{len(others):,} less likely", others, game.lists)


def _show_words(heading: str, words: list[str], lists: Lists) -> None:
    listed = f": {lists.casing.upper(' '.join(words))}" if 0 < len(words) <= _WORDS_SHOWN else ""
    click.echo(textwrap.fill(heading + listed, 76, initial_indent="  ", subsequent_indent="    "))


def show_ratings(game: Game, ratings: Sequence["Rating"], own: Sequence[str]) -> None:
    if not ratings:
        return
    casing = game.lists.casing
    notes = {
        "suggested": {game.guess},
        "your word": {casing.lower(word.strip()) for word in own},
        "could be the answer": set(game.candidates),
    }
    click.echo("\nGuesses to expect from here, this one included:")
    for rating in ratings:
        figure = f"{' ' if rating.exact else '~'}{rating.expected:.3f}"
        said = ", ".join(note for note, words in notes.items() if rating.guess in words)
        click.echo(f"  {casing.upper(rating.guess)} {figure}  {said}".rstrip())
    if not all(rating.exact for rating in ratings):
        click.echo("~ marks an estimate.")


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
