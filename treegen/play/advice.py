"""`lookup` and `solve`, and the results that they make of a game."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import TYPE_CHECKING, overload

from treegen.play.game.game import Game, game_for
from treegen.play.game.history import played_before, report_past
from treegen.play.game.risk import at_risk, chance_of_losing, sure_of
from treegen.play.results import Advice, Board, BoardsAdvice, Rows, Turn, Turns
from treegen.rules.patterns import Row
from treegen.tree.model import Tree

if TYPE_CHECKING:
    from treegen.lists.days import Day
    from treegen.lists.history import HistorySource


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
    date: "Day | None" = None,
    prefix: Iterable[str] | str = (),
) -> Advice: ...
@overload
def lookup(
    tree: Tree,
    rows: Iterable[GivenRow] | str = (),
    *,
    boards: int,
    history: "HistorySource | None" = None,
    date: "Day | None" = None,
    prefix: Iterable[str] | str = (),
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
    date: "Day | None" = None,
    prefix: Iterable[str] | str = (),
    max_guesses: int | None = None,
) -> Advice | BoardsAdvice:
    """Advise on the rows so far, each `PATTERN` or `WORD=PATTERN` in any notation.

    `top` and `rate` ask for ratings of the best guesses and of given words. `hint` names no word.
    With several `boards`, a row has a pattern for each one still open, with commas between, and
    `max_guesses` changes the limit. `history` is more past answers, as a file or words, or `()` for
    none at all. Only those before `date` count: a date, a puzzle number, or today if there is none.
    The words of `prefix` are played first, in place of the tree's.
    """
    words = (rate,) if isinstance(rate, str) else tuple(rate)
    text = rows if isinstance(rows, str) else "\n".join(map(_as_typed, rows))
    game = game_for(tree, history, boards, max_guesses, prefix, date).dated_by(text)
    report_past(game.past_note, history)
    game = game.play_text(text)[-1]
    if not hint:
        return advise(game, top, words)
    from treegen.play.game.hints import check_hint_alone, hint_for

    check_hint_alone(top, words)
    letters = hint_for(game).letters
    return replace(_for_one(game), guess=None, candidates=(), played_before=(), letters=letters)


def _as_typed(row: GivenRow) -> str:
    if isinstance(row, str):
        return row
    guess, patterns = row
    return f"{guess}={patterns if isinstance(patterns, str) else ','.join(filter(None, patterns))}"


@overload
def solve(
    tree: Tree,
    word: str,
    *,
    history: "HistorySource | None" = None,
    date: "Day | None" = None,
    prefix: Iterable[str] | str = (),
) -> Rows: ...
@overload
def solve(
    tree: Tree,
    word: list[str] | tuple[str, ...],
    *,
    history: "HistorySource | None" = None,
    date: "Day | None" = None,
    prefix: Iterable[str] | str = (),
    max_guesses: int | None = None,
) -> list[Turn]: ...
def solve(
    tree: Tree,
    word: str | Sequence[str],
    *,
    history: "HistorySource | None" = None,
    date: "Day | None" = None,
    prefix: Iterable[str] | str = (),
    max_guesses: int | None = None,
) -> Rows | list[Turn]:
    """The game that the tree plays when `word` is hidden or, given a list, one on each board."""
    words = [word] if isinstance(word, str) else word
    game = game_for(tree, history, len(words), max_guesses, prefix, date).play_out(words)
    report_past(game.past_note, history)
    spelt = game.lists.casing.spelt
    if isinstance(word, str):
        rows = Rows(Row(spelt(guess), pattern) for guess, pattern in game.rows)
        rows.played_before = game.guess in played_before(game.lists)
        return rows
    by_turn = zip_longest(*([row.pattern for row in board.rows] for board in game.boards))
    return Turns(map(Turn, map(spelt, game.played), by_turn))


def advise(game: Game, top: int = 0, words: tuple[str, ...] = ()) -> Advice | BoardsAdvice:
    if top or words:
        return rated_advice(game, top, words)
    if len(game.boards) == 1:
        return _for_one(game)
    fitting = [(board.solved, _spelt(game, game.candidates_on(board))) for board in game.boards]
    boards = tuple(Board(solved, len(words), words) for solved, words in fitting)
    return BoardsAdvice(_next_guess(game), game.solved, boards)


def rated_advice(game: Game, top: int, words: tuple[str, ...]) -> Advice:
    game.check_one_board()
    from treegen.play.reviews.rating import ratings  # It loads the search.

    asked, suggested = ratings(game, top, words)
    return replace(_for_one(game), ratings=asked, suggested=suggested)


def _for_one(game: Game) -> Advice:
    candidates, is_sure = tuple(game.candidates), not at_risk(game)
    return Advice(
        guess=_next_guess(game),
        solved=game.solved,
        remaining=len(candidates),
        candidates=_spelt(game, candidates),
        on_tree=game.on_tree,
        sure=is_sure,
        sure_of=sure_of(game),
        risk=0.0 if is_sure else chance_of_losing(game, candidates),
        played_before=_spelt(game, filter(played_before(game.lists).__contains__, candidates)),
    )


def _next_guess(game: Game) -> str | None:
    return None if game.solved else game.lists.casing.spelt(game.guess)


def _spelt(game: Game, words: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(game.lists.casing.spelt, words))
