"""Playing by a tree."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from treegen.errors import InputError
from treegen.play.game import Game
from treegen.rules.notation import TypedRow, parse_rows
from treegen.rules.patterns import Row, score
from treegen.tree.model import Tree

if TYPE_CHECKING:
    from treegen.play.rating import Rating


@dataclass(frozen=True)
class Advice:
    """What to play next."""

    #: None once the game is solved, and in a hint.
    guess: str | None
    solved: bool
    remaining: int
    #: The words that may be hidden, likeliest first. A hint leaves them out.
    candidates: tuple[str, ...]
    on_tree: bool
    #: Whether following the advice must win in time, for every answer that fits.
    sure: bool = True
    #: The guesses asked for with `top` and `rate`, best first.
    ratings: tuple["Rating", ...] = ()
    #: In a hint, the untried letters that would tell most.
    letters: tuple[str, ...] = ()


def lookup(
    tree: Tree,
    rows: Iterable[str] | str = (),
    *,
    top: int = 0,
    rate: Iterable[str] | str = (),
    hint: bool = False,
) -> Advice:
    """Advise on the rows so far, each `PATTERN` or `WORD=PATTERN` in any notation.

    `top` and `rate` ask for ratings of the best guesses and of given words. `hint` names no word.
    """
    words = (rate,) if isinstance(rate, str) else tuple(rate)
    text = rows if isinstance(rows, str) else "\n".join(rows)
    if not hint:
        return advise(replay(tree, text), top, words)
    from treegen.play.hints import hint_for

    check_hint_alone(top, words)
    game = replay(tree, text)
    return replace(advise(game), guess=None, candidates=(), letters=hint_for(game).letters)


def check_hint_alone(top: int, words: tuple[str, ...]) -> None:
    if top or words:
        raise InputError(
            "Ratings may give the answer away, so --hint cannot go with --top or --rate."
        )


def solve(tree: Tree, word: str) -> list[Row]:
    """The rows of the game that the tree plays when `word` is hidden."""
    return list(play_out(tree, word).rows)


def new_game(tree: Tree) -> Game:
    return Game(tree.lists, tree.options, tree.root)


def replay(tree: Tree, text: str, tell: Callable[[str], object] = str) -> Game:
    """The game after the rows in `text`. `tell` hears of leaving the tree before any wait."""
    game = new_game(tree)
    for typed in parse_rows(text, tree.lists.length):
        game = step(game, typed, tell)
    return game


def play_out(tree: Tree, word: str, tell: Callable[[str], object] = str) -> Game:
    game, hidden = new_game(tree), tree.lists.known_word(word)
    while not game.solved:
        game = step(game, TypedRow(None, score(game.guess, hidden)), tell)
    return game


def step(game: Game, typed: TypedRow, tell: Callable[[str], object]) -> Game:
    game = game.play(typed)
    if game.departure:
        tell(game.departure)
    return game


def rate_guesses(game: Game, top: int, words: tuple[str, ...]) -> tuple["Rating", ...]:
    """The best `top` guesses and `words`. Alone, words are set beside the suggestion."""
    if not (top or words):
        return ()
    from treegen.play.rating import ratings  # It loads the search.

    return tuple(ratings(game, top, words if top or game.solved else (game.guess, *words)))


def advise(game: Game, top: int = 0, words: tuple[str, ...] = ()) -> Advice:
    guess, candidates = None if game.solved else game.guess, tuple(game.candidates)
    on_tree, ratings = game.node is not None, rate_guesses(game, top, words)
    return Advice(guess, game.solved, len(candidates), candidates, on_tree, game.sure, ratings)
