"""Drawing a game in the terminal, with or without colour."""

import os
import shutil
import sys
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

import click

from treegen.lists.wordlists import Lists
from treegen.phrases import counted, table
from treegen.play.advice import advise
from treegen.play.game import Game
from treegen.play.history import played_before
from treegen.play.reasons import percent, why_suggested
from treegen.play.report import describe
from treegen.play.results import Advice
from treegen.rules.patterns import Row

if TYPE_CHECKING:
    from treegen.play.scorecard import Review

_WORDS_SHOWN = 24
_SLOW_TO_RATE = 300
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
    for remark in filter(None, (game.warning, game.doubt, game.assurance)):
        click.echo(wrapped(remark))
    answers = [word for word in game.candidates if word in game.lists.answer_set]
    others = game.candidates[len(answers) :]
    groups = [(f"{counted(len(answers), 'answer')} left", answers)]
    groups += [(f"{len(others):,} less likely", others)] * bool(others)
    for heading, words in groups:
        click.echo(wrapped(heading + word_list(words, game.lists, game.guess, _WORDS_SHOWN)))


def word_list(words: Sequence[str], lists: Lists, advised: str, most: int) -> str:
    """What follows a count of words: the words, if few. Offensive ones are only counted."""
    played = played_before(lists)
    repeats = [word for word in words if word in played]
    fresh = [word for word in words if word not in played]

    def named(group: list[str]) -> str:
        shown = [word for word in group if word == advised or word not in lists.unwelcome]
        hidden = f"({len(group) - len(shown)} not shown)" * (len(shown) < len(group))
        return " ".join([*map(lists.casing.upper, shown), hidden]).strip()

    if not repeats:
        return f": {named(fresh)}" if 0 < len(fresh) <= most else ""
    if len(words) <= most:
        return f": {named(fresh)}{'; ' * bool(fresh)}played before: {named(repeats)}"
    listed = f": {named(fresh)};" if 0 < len(fresh) <= most else ","
    return f"{listed} {len(repeats):,} played before"


def wrapped(text: str) -> str:
    return textwrap.fill(text, 78, initial_indent="  ", subsequent_indent="    ")


def rated_advice(game: Game, top: int, words: tuple[str, ...]) -> Advice:
    """With a sign of life meanwhile, if so many answers are left that it will take a while."""
    if len(game.lists.answer_set.intersection(game.candidates)) < _SLOW_TO_RATE:
        return advise(game, top, words)
    from treegen.cli.progress import showing_progress

    with showing_progress("Rating the guesses"):
        return advise(game, top, words)


def show_ratings(game: Game, advice: Advice, own: Sequence[str]) -> None:
    """The ratings asked for, with the suggestion's among them or after them."""
    if advice.suggested is None:
        return
    casing, rated = game.lists.casing, list(dict.fromkeys([*advice.ratings, advice.suggested]))
    notes = {
        "suggested": {game.guess},
        "your word": {casing.lower(word.strip()) for word in own},
        "played before": played_before(game.lists).intersection(game.candidates),
        "can lose": {rating.guess for rating in rated if rating.can_lose},
    }
    lines = [("", "", "expect", "groups", "largest", "wins now", "")]
    for each in rated:
        said = ", ".join(note for note, words in notes.items() if each.guess in words)
        figure = f"{'' if each.exact else '~'}{each.expected:.3f}"
        split = f"{each.buckets:,}", f"{each.largest:,}", percent(each.chance)
        lines.append(("", casing.upper(each.guess), figure, *split, said))
    click.echo(f"\n{table(lines, '<<>>>><')}\n")
    remarks = ['"Expect" is the guesses from here, this one included.']
    if not all(rating.exact for rating in rated):
        remarks.append("~ marks an estimate.")
    if rated[0] != advice.suggested:
        remarks.append(f"{casing.upper(game.guess)} is suggested because {why_suggested(game)}.")
    click.echo(textwrap.fill(" ".join(remarks), 78))


def show_review(review: "Review") -> None:
    width = min(shutil.get_terminal_size().columns, 100) if sys.stdout.isatty() else None
    click.echo(describe(review, width))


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
