"""The options for past answers and the day, and which file of past answers a command reads."""

import os
from typing import NamedTuple

import click

from treegen.cli import shared
from treegen.errors import InputError, printable
from treegen.files import is_same_file
from treegen.lists.kept import HISTORY_VARIABLE, kept_path, staleness, usual_path
from treegen.lists.wordlists import History
from treegen.play.game.history import check_takes_history, past_answers
from treegen.tree.model import Tree

history_option = click.option(
    "--history",
    type=shared.LIST,
    metavar="FILE",
    help="More past answers, or '' for none at all.  "
    f"[default: with no tree named, {HISTORY_VARIABLE} or the kept history]",
)
date_option = click.option(
    "--date", metavar="DAY", help="The game's day, as in 2024-09-12, or its puzzle number."
)


class Given(NamedTuple):
    """The past answers that a command was given, and the file that they came from."""

    history: History | None = None
    path: str = ""

    @property
    def is_kept(self) -> bool:
        return bool(self.path) and is_same_file(self.path, kept_path())

    def tell(self, note: str) -> None:
        """One line, on the past answers in use."""
        reminder = staleness(self.history) if self.history and self.is_kept else ""
        if note or reminder:
            shared.notice(f"{note} {reminder}".strip())


def load(tree: Tree, flagged: str | None, is_usual_game: bool, quietly: bool = False) -> Given:
    """The usual game is on one board, with no tree named. Only it has a history without a flag."""
    if flagged is not None:
        return _read(tree, flagged, quietly)
    if not is_usual_game:
        return Given()
    path = usual_path()
    origin = f"{HISTORY_VARIABLE} names" if path != kept_path() else ""
    if not os.path.exists(path):
        if origin:
            shared.notice(f"{origin} {printable(path)}, but it has not been made yet.")
        return Given()
    try:
        return _read(tree, path, quietly or not origin)
    except InputError as error:
        origin = f"{origin} this history" if origin else "This is the kept history"
        raise InputError(f"{error} {origin}; --history played-2025 plays without it.") from None


def _read(tree: Tree, path: str, quietly: bool) -> Given:
    import logging  # Not loaded on lookup's quick path.

    logging.disable(logging.WARNING if quietly else logging.NOTSET)
    try:
        history = past_answers(tree.lists, path)
    finally:
        logging.disable(logging.NOTSET)
    if history:
        check_takes_history(tree.lists)
    return Given(history, path)
