"""Playing by a tree."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from treegen.play.game import Game
from treegen.rules.notation import TypedRow, parse_rows
from treegen.rules.patterns import Row, score
from treegen.tree.model import Tree


@dataclass(frozen=True)
class Advice:
    """What to play next."""

    #: None once the game is solved.
    guess: str | None
    solved: bool
    remaining: int
    #: The words that may be hidden, likeliest first.
    candidates: tuple[str, ...]
    on_tree: bool
    #: Whether following the advice must win in time, for every answer that fits.
    sure: bool = True


def lookup(tree: Tree, rows: Iterable[str] | str = ()) -> Advice:
    """Advise on the rows so far, each `PATTERN` or `WORD=PATTERN` in any notation."""
    return advise(replay(tree, rows if isinstance(rows, str) else "\n".join(rows)))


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


def advise(game: Game) -> Advice:
    guess, candidates = None if game.solved else game.guess, tuple(game.candidates)
    return Advice(guess, game.solved, len(candidates), candidates, game.node is not None, game.sure)
