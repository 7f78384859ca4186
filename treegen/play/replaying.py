"""Reaching the game that some rows, or a hidden word, lead to."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from treegen.errors import InputError, flag
from treegen.lists.wordlists import History, WordList
from treegen.play.game import Game, game_for
from treegen.rules.notation import TypedRow, parse_rows
from treegen.rules.patterns import score
from treegen.tree.model import Tree

if TYPE_CHECKING:
    from treegen.lists.odds import HistorySource
    from treegen.play.boards import Boards


def past_answers(tree: Tree, history: "HistorySource | None") -> WordList | None:
    """Read a history, unless it has been read already."""
    if history is None or isinstance(history, History):
        return history
    from treegen.lists.odds import read_history  # Not loaded on lookup's quick path.

    past = read_history(history, tree.lists)
    return past and History(past.name, past.words)


def check_hint_alone(top: int, words: tuple[str, ...]) -> None:
    if top or words:
        raise InputError(
            f"Ratings may give the answer away, so {flag('--hint')} cannot go with {flag('--top')} "
            f"or {flag('--rate')}."
        )


def check_boards(count: int, max_guesses: int | None, wants_more: bool = False) -> None:
    if count != 1 and wants_more:
        raise InputError(
            f"Ratings and hints are for one board, so they cannot go with {flag('--boards')}."
        )
    if count == 1 and max_guesses is not None:
        raise InputError(
            f"{flag('--max-guesses')} is for several boards. One board has the limit that its tree "
            "was built with."
        )


def replay(
    tree: Tree, text: str, past: WordList | None = None, tell: Callable[[str], object] = str
) -> Game:
    """The game after the rows in `text`. `tell` hears of leaving the tree before any wait."""
    game = game_for(tree, past)
    for typed in parse_rows(text, tree.lists.length, tree.lists.alphabet):
        game = step(game, typed, tell)
    return game


def play_out(
    tree: Tree, word: str, past: WordList | None = None, tell: Callable[[str], object] = str
) -> Game:
    game, hidden = game_for(tree, past), tree.lists.known_word(word)
    while not game.solved:
        game = step(game, TypedRow(None, score(game.guess, hidden)), tell)
    return game


def step(game: Game, typed: TypedRow, tell: Callable[[str], object]) -> Game:
    game = game.play(typed)
    if game.departure:
        tell(game.departure)
    return game


def replay_boards(
    tree: Tree, text: str, count: int, past: WordList | None, max_guesses: int | None
) -> "Boards":
    from treegen.play.boards import boards_for  # Not loaded on lookup's quick path.

    return boards_for(tree, count, past, max_guesses).play_text(text)[-1]
