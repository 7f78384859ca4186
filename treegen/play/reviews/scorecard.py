"""The review of a game, as `review` gives it."""

from dataclasses import dataclass, field
from typing import Any

import treegen.display as display
from treegen.play.reviews.report import describe, own_game
from treegen.tree.model import Tree


@dataclass(frozen=True)
class ReviewedTurn:
    guess: str
    pattern: str
    #: The answers that fit before the guess, and after it.
    before: int
    after: int
    #: The mean guesses from here, this one included, with best play afterwards.
    expected: float
    best: str
    best_expected: float
    exact: bool
    #: `expected` less `best_expected`.
    cost: float
    #: The guesses that the colours saved, against those expected.
    luck: float
    #: Whether the tree's mode allowed the guess, and whether it fitted the colours so far.
    legal: bool
    could_win: bool
    #: Whether every answer could be won in time before the guess, but not after it.
    gave_up_win: bool
    #: How many patterns the guess can get from the answers that fit, and the most that share one.
    buckets: int = 0
    largest: int = 0
    #: The chance that the guess had of winning, by the tree's weights.
    chance: float = 0.0
    #: The part of `cost` that is due only to past answers, and the best word if they are set aside.
    memory_cost: float = 0.0
    plain_best: str = ""
    #: The kind of mistake behind the rest of `cost`, if the guess is blamed for any.
    habit: str = ""
    #: The word that `lookup` would have given.
    suggested: str = ""
    #: The turn in plain words, and what sets `best` apart from the guess.
    verdict: str = ""
    reason: str = ""
    #: The part of `reason`, if any, that says why `best` is the likelier answer.
    odds: str = ""
    #: The answers that fitted before the guess, likeliest first.
    left: tuple[str, ...] = field(default=(), repr=False)

    @property
    def skill_cost(self) -> float:
        return self.cost - self.memory_cost


@dataclass(frozen=True)
class Review:
    """The guesses used, plus `still_needed`, equal `par`, plus `cost`, less `luck`."""

    answer: str
    turns: tuple[ReviewedTurn, ...] = field(repr=False)
    won: bool
    #: What best play would expect to need after the last turn; 0 if that found the word.
    still_needed: float
    #: Whether the tree has the word as an answer. If not, it is counted as its least likely one.
    listed: bool
    #: The words that the advice would have played on this answer.
    own_game: tuple[str, ...]
    tree: Tree = field(repr=False)
    #: Which past answers it was judged by, unless they are the tree's own.
    past_note: str = field(default="", repr=False)

    @property
    def par(self) -> float:
        return self.turns[0].best_expected

    @property
    def cost(self) -> float:
        return sum(turn.cost for turn in self.turns)

    @property
    def memory_cost(self) -> float:
        return sum(turn.memory_cost for turn in self.turns)

    @property
    def luck(self) -> float:
        return sum(turn.luck for turn in self.turns)

    def __str__(self) -> str:
        return describe(self)

    def _repr_html_(self) -> str:
        show = self.tree.lists.casing.upper
        lines = [
            (
                display.tiles(show(turn.guess), turn.pattern),
                f"{turn.before:,} to {turn.after:,}",
                f"{'' if turn.exact else '~'}{turn.expected:.2f}",
                f"{show(turn.best)} {turn.best_expected:.2f}",
                f"{turn.cost:z.2f}",
                f"{turn.luck:+z.2f}",
                turn.verdict,
            )
            for turn in self.turns
        ]
        caption = f"Par {self.par:.2f}, cost {self.cost:z.2f}, luck {self.luck:+z.2f}"
        caption += f". {own_game(self)}"
        return display.table(
            caption, ("played", "words left", "expect", "best", "cost", "luck", "verdict"), lines
        )

    def as_json(self) -> dict[str, Any]:
        keys = ("answer", "won", "listed", "par", "cost", "memory_cost", "luck", "still_needed")
        turns = [vars(turn) | {"left": list(turn.left)} for turn in self.turns]
        lists = {"own_game": list(self.own_game), "turns": turns}
        return {key: getattr(self, key) for key in keys} | lists
