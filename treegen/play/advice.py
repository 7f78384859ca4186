"""`lookup` and `solve`, and the results that they make of a game."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, overload

from treegen.play.game import Game
from treegen.play.history import played_before
from treegen.play.replaying import (
    check_boards,
    check_hint_alone,
    past_answers,
    play_out,
    replay,
    replay_boards,
)
from treegen.play.results import Advice, Board, BoardsAdvice, Rows, Turn, Turns
from treegen.rules.patterns import Row
from treegen.tree.model import Tree

if TYPE_CHECKING:
    from treegen.lists.odds import HistorySource
    from treegen.play.boards import Boards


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
    history: "HistorySource | None" = None,
) -> Advice: ...
@overload
def lookup(
    tree: Tree,
    rows: Iterable[GivenRow] | str = (),
    *,
    boards: int,
    history: "HistorySource | None" = None,
    max_guesses: int | None = None,
) -> Advice | BoardsAdvice: ...
def lookup(
    tree: Tree,
    rows: Iterable[GivenRow] | str = (),
    *,
    top: int = 0,
    rate: Iterable[str] | str = (),
    hint: bool = False,
    boards: int = 1,
    history: "HistorySource | None" = None,
    max_guesses: int | None = None,
) -> Advice | BoardsAdvice:
    """Advise on the rows so far, each `PATTERN` or `WORD=PATTERN` in any notation.

    `top` and `rate` ask for ratings of the best guesses and of given words. `hint` names no word.
    With several `boards`, a row has a pattern for each one still open, with commas between, and
    `max_guesses` changes the limit. `history` is the answers of earlier days, as a file or words.
    """
    words = (rate,) if isinstance(rate, str) else tuple(rate)
    text = rows if isinstance(rows, str) else "\n".join(map(_as_typed, rows))
    check_boards(boards, max_guesses, wants_more=bool(top or words or hint))
    past = past_answers(tree, history)
    if boards != 1:
        return advise_boards(replay_boards(tree, text, boards, past, max_guesses))
    if not hint:
        return advise(replay(tree, text, past), top, words)
    from treegen.play.hints import hint_for

    check_hint_alone(top, words)
    game = replay(tree, text, past)
    letters = hint_for(game).letters
    return replace(advise(game), guess=None, candidates=(), played_before=(), letters=letters)


def _as_typed(row: GivenRow) -> str:
    if isinstance(row, str):
        return row
    guess, patterns = row
    return f"{guess}={patterns if isinstance(patterns, str) else ','.join(filter(None, patterns))}"


@overload
def solve(tree: Tree, word: str, *, history: "HistorySource | None" = None) -> list[Row]: ...
@overload
def solve(
    tree: Tree,
    word: list[str] | tuple[str, ...],
    *,
    history: "HistorySource | None" = None,
    max_guesses: int | None = None,
) -> list[Turn]: ...
def solve(
    tree: Tree,
    word: str | Sequence[str],
    *,
    history: "HistorySource | None" = None,
    max_guesses: int | None = None,
) -> list[Row] | list[Turn]:
    """The game that the tree plays when `word` is hidden or, given a list, one on each board."""
    check_boards(1 if isinstance(word, str) else len(word), max_guesses)
    past = past_answers(tree, history)
    if isinstance(word, str):
        return Rows(play_out(tree, word, past).rows)
    if len(word) == 1:
        return Turns(
            Turn(guess, (colours,)) for guess, colours in play_out(tree, word[0], past).rows
        )
    from treegen.play.boards import play_out_boards

    game = play_out_boards(tree, word, past, max_guesses)
    return Turns(
        Turn(guess, tuple(rows[turn].pattern if turn < len(rows) else None for rows in game.boards))
        for turn, guess in enumerate(game.played)
    )


def advise_boards(game: "Boards") -> BoardsAdvice:
    fitting = [tuple(game.candidates(board)) for board in range(len(game.boards))]
    boards = [Board(i not in game.open, len(words), words) for i, words in enumerate(fitting)]
    return BoardsAdvice(None if game.solved else game.guess, game.solved, tuple(boards))


def advise(game: Game, top: int = 0, words: tuple[str, ...] = ()) -> Advice:
    guess, candidates = None if game.solved else game.guess, tuple(game.candidates)
    played = tuple(filter(played_before(game.lists).__contains__, candidates))
    advice = Advice(guess, game.solved, len(candidates), candidates, game.on_tree, game.sure)
    if top or words:
        from treegen.play.rating import ratings  # It loads the search.

        asked, suggested = ratings(game, top, words)
        advice = replace(advice, ratings=asked, suggested=suggested)
    return replace(advice, risk=game.risk, played_before=played)
