"""The kinds of costly move that a player can learn to avoid."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from treegen.play.reviews.scorecard import Review, ReviewedTurn
from treegen.rules.patterns import Row, fits

_LOOK_ALIKES = 3
#: Each habit, and what to do about it.
_REMEDIES = {
    "a weak first word": "Open with {opener}, or another word of common letters.",
    "guessing among look-alikes": (
        "When several words differ in one letter, play a word that tests those letters together."
    ),
    "playing a word that fits when another would tell more": (
        "While many words are left, test new letters, even with a word that cannot win."
    ),
    "playing a word that cannot win when one could": (
        "When few words are left, play one of them, and check it against every colour."
    ),
    "playing an unlikely word before a likelier one": (
        "Of the words that fit, try the likeliest first. A game's review names it, and says why."
    ),
    "testing letters that tell little": (
        "Think of several words that fit, and play the letters in which they differ."
    ),
}
_FIRST_WORD, _ALIKE, _TOO_EAGER, _CANNOT_WIN, _UNLIKELY, _TELLS_LITTLE = _REMEDIES


class Move(NamedTuple):
    #: The game's place among those reviewed, from 0, and the turn's number, from 1.
    game: int
    number: int
    turn: ReviewedTurn


class Habit(NamedTuple):
    name: str
    moves: int
    #: In guesses a game, over all the games.
    cost: float
    remedy: str


def costly_moves(games: Sequence[Review]) -> list[Move]:
    """Costliest first, leaving aside what past answers cost."""
    moves = [
        Move(game, number, turn)
        for game, review in enumerate(games)
        for number, turn in enumerate(review.turns, 1)
        if turn.habit
    ]
    return sorted(moves, key=lambda move: -move.turn.skill_cost)


def habits_in(games: Sequence[Review]) -> list[Habit]:
    """Costliest first. Each costly move counts toward one."""
    costs: dict[str, list[float]] = {}
    for move in costly_moves(games):
        costs.setdefault(move.turn.habit, []).append(move.turn.skill_cost)
    opener = games[0].tree.lists.casing.upper(games[0].turns[0].suggested)
    habits = [
        Habit(name, len(each), sum(each) / len(games), _REMEDIES[name].format(opener=opener))
        for name, each in costs.items()
    ]
    return sorted(habits, key=lambda habit: -habit.cost)


def habit_of(
    guess: str, best: str, left: Sequence[str], rows: Sequence[Row], is_unlikely: bool
) -> str:
    """For a costly guess after `rows`. It `is_unlikely` if the odds are the reason for that."""
    if not rows:
        return _FIRST_WORD
    if not fits(guess, rows):
        return _CANNOT_WIN if best in left else _TELLS_LITTLE
    if best in left:
        return _UNLIKELY if is_unlikely else _TELLS_LITTLE
    return _ALIKE if _family_size(guess, left) >= max(_LOOK_ALIKES, len(left) / 3) else _TOO_EAGER


def _family_size(guess: str, words: Sequence[str]) -> int:
    """The most words that match the guess in all but one and the same place, with the guess."""
    places: Counter[int] = Counter()
    for word in words:
        differing = [
            i for i, pair in enumerate(zip(guess, word, strict=False)) if len(set(pair)) > 1
        ]
        places.update(differing if len(differing) == 1 else ())
    return 1 + max(places.values(), default=0)
