"""What `lookup` and `solve` return."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

import treegen.display as display
from treegen.lists.wordlists import bundled_set
from treegen.phrases import some_words
from treegen.rules.letters import LETTERS
from treegen.rules.patterns import Row

if TYPE_CHECKING:
    from treegen.play.reviews.rating import Rating

_WORDS_SHOWN = 20


@dataclass(frozen=True, repr=False)
class Advice:
    """What to play next."""

    #: None once the game is solved, and in a hint.
    guess: str | None
    solved: bool
    remaining: int
    #: The words that may be hidden, likeliest first. A hint leaves them out.
    candidates: tuple[str, ...]
    on_tree: bool
    #: Whether following the advice must win in time, for every one of the candidates.
    sure: bool = True
    #: The widest kind of word that cannot be lost: "all", "everyday", "likely" or None.
    sure_of: str | None = "all"
    #: The guesses asked for with `top` and `rate`, best first.
    ratings: tuple["Rating", ...] = ()
    #: In a hint, the untried letters that would tell most.
    letters: tuple[str, ...] = ()
    #: With `top` or `rate`, the rating of `guess`.
    suggested: "Rating | None" = None
    #: The chance of losing for a player who follows the advice, or a bound above it.
    risk: float = 0.0
    #: Those of the candidates that the history holds.
    played_before: tuple[str, ...] = ()

    __repr__ = display.short_repr

    def _repr_html_(self) -> str:
        lines = [_words_left(self.remaining, self.candidates)]
        lines += [("letters to try", _shown(" ".join(self.letters)))] if self.letters else []
        lines += [(_shown(each.guess), f"{each.expected:.3f} guesses") for each in self.ratings]
        return display.table(_caption(self.guess, self.solved), (), lines)


@dataclass(frozen=True, repr=False)
class Board:
    """One of several boards."""

    solved: bool
    remaining: int
    #: The words that may be hidden, likeliest first.
    candidates: tuple[str, ...]

    __repr__ = display.short_repr


@dataclass(frozen=True, repr=False)
class BoardsAdvice:
    """What to play next on several boards."""

    #: None once every board is solved.
    guess: str | None
    solved: bool
    boards: tuple[Board, ...]

    __repr__ = display.short_repr

    def _repr_html_(self) -> str:
        lines = [_words_left(board.remaining, board.candidates) for board in self.boards]
        return display.table(_caption(self.guess, self.solved), (), lines)


class Turn(NamedTuple):
    """A guess, and its pattern on each board: None on one that was already solved."""

    guess: str
    patterns: tuple[str | None, ...]


class Rows(list[Row]):
    """A game, as a list that a notebook draws."""

    #: Whether the hidden word was a past answer, and so was taken to be unlikely.
    played_before = False

    def _repr_html_(self) -> str:
        lines = [(i, display.tiles(_shown(guess), p)) for i, (guess, p) in enumerate(self, 1)]
        remark = ", though it was a past answer" * self.played_before
        return display.table(f"Solved in {len(self)}{remark}", (), lines)


class Turns(list[Turn]):
    """A game on several boards, as a list that a notebook draws."""

    def _repr_html_(self) -> str:
        lines = [
            (i, *(display.tiles(_shown(guess), pattern) if pattern else "" for pattern in patterns))
            for i, (guess, patterns) in enumerate(self, 1)
        ]
        return display.table(f"Solved in {len(self)}", (), lines)


def _shown(text: str) -> str:
    return LETTERS.seen_in([text]).upper(text)


def _caption(guess: str | None, solved: bool) -> str:
    return "Solved" if solved else f"Play {_shown(guess)}" if guess else "A hint"


def _words_left(remaining: int, candidates: tuple[str, ...]) -> tuple[str, str]:
    welcome = [_shown(word) for word in candidates if word not in bundled_set("offensive")]
    return f"{remaining:,} left", some_words(welcome, _WORDS_SHOWN)
