"""Rating the guesses that a player could make next."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from treegen.errors import InputError, check_range
from treegen.lists.wordlists import Lists, Weights, named_list
from treegen.play.game.game import Game
from treegen.play.reviews.reasons import split_by
from treegen.rules.modes import is_legal
from treegen.search.background import run_in_background
from treegen.search.rating import MOST_ANSWERS, Rater, Value


@dataclass(frozen=True)
class Rating:
    guess: str
    #: The mean guesses from here, this one included, with best play afterwards.
    expected: float
    exact: bool
    #: How many patterns it can get from the answers that fit, and the most that share one.
    buckets: int = 0
    largest: int = 0
    #: The chance that it wins now, by the tree's weights.
    chance: float = 0.0
    #: Whether it was shown that some answer is then lost, however well one plays.
    can_lose: bool = False


class Ratings(NamedTuple):
    #: Those asked for, best first; one that risks a loss comes last.
    asked: tuple[Rating, ...] = ()
    suggested: Rating | None = None


def ratings(game: Game, top: int = 0, words: Iterable[str] = ()) -> Ratings:
    """The best `top` guesses and the given words. Alone, words are set beside the suggestion."""
    check_range("--top", top, 0)
    words = [_legal_word(game, word) for word in words]
    if game.solved or not (top or words):
        return Ratings()
    lists = narrowed_to(game.lists, game.candidates)
    values, weight = _values(game, lists, top, [game.guess, *words])
    ranked = sorted(values, key=lambda w: (not values[w].sure, values[w].total, w != game.guess))
    welcome = [word for word in ranked if word == game.guess or word not in lists.unwelcome]
    asked = {*words, *(welcome[:top] or [game.guess])}
    answers = [word for word in game.candidates if word in lists.answer_set]

    def rating(word: str) -> Rating:
        value, split = values[word], split_by(word, answers, lists)
        spelt = game.lists.casing.spelt(word)
        return Rating(spelt, value.total / weight, value.exact, *split, value.can_lose)

    return Ratings(tuple(rating(word) for word in ranked if word in asked), rating(game.guess))


def _values(game: Game, lists: Lists, top: int, words: list[str]) -> tuple[dict[str, Value], int]:
    """The value of each word and of the best, and the weight of the answers that fit."""
    with Rater(lists, game.options, [*words, *(row.guess for row in game.rows)]) as rater:
        lexicon, position = rater.lexicon, rater.position(game.rows)

        def rate() -> dict[str, Value]:
            if game.rows:  # Knowing whether the game can still be won puts the words on one scale.
                rater.best(position)
            best = rater.top(position, top) if top else ()
            values = {lexicon.spellings[value.guess]: value for value in best}
            for word in words:
                values[word] = values.get(word) or rater.after(position, lexicon.numbers[word])
            return values

        return run_in_background(rate) or {}, lexicon.weight(position.words)


def narrowed_to(lists: Lists, candidates: list[str]) -> Lists:
    """The lists to rate by. If no answer with any weight is left, what is left counts equally."""
    answers = [word for word in candidates if word in lists.answer_set]
    has_weight = any(lists.weight_of[word] for word in answers)
    if has_weight and len(lists.answers) <= MOST_ANSWERS:
        return lists
    left = named_list("left", answers or candidates)
    weights = Weights("", tuple(lists.weight_of[word] for word in left)) if has_weight else None
    return replace(lists, answers=left, weights=weights, cover=named_list("", lists.targets))


def _legal_word(game: Game, typed: str) -> str:
    word, mode = game.lists.known_word(typed), game.options.mode
    if not is_legal(word, game.rows, mode):
        raise InputError(f"{game.lists.casing.upper(word)} is not allowed here in {mode} mode.")
    return word
