"""Playing by a tree."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, overload

from treegen.errors import InputError
from treegen.play.game import Game
from treegen.play.results import Advice, Board, BoardsAdvice, Rows, Turn, Turns
from treegen.rules.notation import TypedRow, parse_rows
from treegen.rules.patterns import Row, score
from treegen.tree.model import Tree

if TYPE_CHECKING:
    from treegen.play.boards import Boards
    from treegen.play.rating import Rating


#: A row as typed, or as `solve` returns it.
GivenRow = str | Row | Turn


@overload
def lookup(
    tree: Tree,
    rows: Iterable[GivenRow] | str = (),
    *,
    top: int = 0,
    rate: Iterable[str] | str = (),
    hint: bool = False,
) -> Advice: ...
@overload
def lookup(
    tree: Tree, rows: Iterable[GivenRow] | str = (), *, boards: int
) -> Advice | BoardsAdvice: ...
def lookup(
    tree: Tree,
    rows: Iterable[GivenRow] | str = (),
    *,
    top: int = 0,
    rate: Iterable[str] | str = (),
    hint: bool = False,
    boards: int = 1,
) -> Advice | BoardsAdvice:
    """Advise on the rows so far, each `PATTERN` or `WORD=PATTERN` in any notation.

    `top` and `rate` ask for ratings of the best guesses and of given words. `hint` names no word.
    With several `boards`, a row has a pattern for each one still open, with commas between.
    """
    words = (rate,) if isinstance(rate, str) else tuple(rate)
    text = rows if isinstance(rows, str) else "\n".join(map(_as_typed, rows))
    if boards != 1:
        check_boards_alone(bool(top or words or hint))
        return advise_boards(replay_boards(tree, text, boards))
    if not hint:
        return advise(replay(tree, text), top, words)
    from treegen.play.hints import hint_for

    check_hint_alone(top, words)
    game = replay(tree, text)
    return replace(advise(game), guess=None, candidates=(), letters=hint_for(game).letters)


def _as_typed(row: GivenRow) -> str:
    if isinstance(row, str):
        return row
    guess, patterns = row
    return f"{guess}={patterns if isinstance(patterns, str) else ','.join(filter(None, patterns))}"


def check_hint_alone(top: int, words: tuple[str, ...]) -> None:
    if top or words:
        raise InputError(
            "Ratings may give the answer away, so --hint cannot go with --top or --rate."
        )


def check_boards_alone(wants_more: bool) -> None:
    if wants_more:
        raise InputError("Ratings and hints are for one board, so they cannot go with --boards.")


@overload
def solve(tree: Tree, word: str) -> list[Row]: ...
@overload
def solve(tree: Tree, word: list[str] | tuple[str, ...]) -> list[Turn]: ...
def solve(tree: Tree, word: str | Sequence[str]) -> list[Row] | list[Turn]:
    """The game that the tree plays when `word` is hidden or, given a list, one on each board."""
    if isinstance(word, str):
        return Rows(play_out(tree, word).rows)
    if len(word) == 1:
        return Turns(Turn(guess, (pattern,)) for guess, pattern in solve(tree, word[0]))
    from treegen.play.boards import play_out_boards

    game = play_out_boards(tree, word)
    return Turns(
        Turn(guess, tuple(rows[turn].pattern if turn < len(rows) else None for rows in game.boards))
        for turn, guess in enumerate(game.played)
    )


def replay_boards(tree: Tree, text: str, count: int) -> "Boards":
    from treegen.play.boards import boards_for  # Not loaded on lookup's quick path.

    return boards_for(tree, count).play_text(text)[-1]


def advise_boards(game: "Boards") -> BoardsAdvice:
    fitting = [tuple(game.candidates(board)) for board in range(len(game.boards))]
    boards = [Board(i not in game.open, len(words), words) for i, words in enumerate(fitting)]
    return BoardsAdvice(None if game.solved else game.guess, game.solved, tuple(boards))


def new_game(tree: Tree) -> Game:
    return Game(tree.lists, tree.options, tree.root)


def replay(tree: Tree, text: str, tell: Callable[[str], object] = str) -> Game:
    """The game after the rows in `text`. `tell` hears of leaving the tree before any wait."""
    game = new_game(tree)
    for typed in parse_rows(text, tree.lists.length, tree.lists.alphabet):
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
