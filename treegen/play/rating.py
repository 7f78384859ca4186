"""Rating the guesses that a player could make next."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from treegen.errors import InputError, check_range
from treegen.lists.wordlists import Lists, named_list
from treegen.play.game import Game
from treegen.rules.patterns import is_legal
from treegen.search.rating import Rater


@dataclass(frozen=True)
class Rating:
    guess: str
    #: The mean guesses from here, this one included, with best play afterwards.
    expected: float
    exact: bool


def ratings(game: Game, top: int = 0, words: Iterable[str] = ()) -> list[Rating]:
    """The best `top` guesses and the given words, best first; one that risks a loss comes last."""
    check_range("--top", top, 0)
    words = [_legal_word(game, word) for word in words]
    if game.solved or not (top or words):
        return []
    played = [*words, *(row.guess for row in game.rows)]
    with Rater(narrowed_to(game.lists, game.candidates), game.options, played) as rater:
        lexicon, position = rater.lexicon, rater.position(game.rows)
        if game.rows:  # Knowing whether the game can still be won puts the words on one scale.
            rater.best(position)
        values = {value.guess: value for value in rater.top(position, top)} if top else {}
        for guess in map(lexicon.numbers.__getitem__, words):
            values[guess] = values.get(guess) or rater.after(position, guess)
        weight = lexicon.weight(position.words)
    ranked = sorted(values.values(), key=lambda value: (not value.sure, value.total))
    return [Rating(lexicon.spellings[v.guess], v.total / weight, v.exact) for v in ranked]


def narrowed_to(lists: Lists, candidates: list[str]) -> Lists:
    """The lists to rate by. If no answer with any weight is left, what is left counts equally."""
    answers = [word for word in candidates if word in lists.answer_set]
    if any(lists.weight_of[word] for word in answers):
        return lists
    left = named_list("left", answers or candidates)
    return replace(lists, answers=left, weights=None, cover=named_list("", lists.targets))


def _legal_word(game: Game, typed: str) -> str:
    word, mode = game.lists.known_word(typed), game.options.mode
    if not is_legal(word, game.rows, mode):
        raise InputError(f"{game.lists.casing.upper(word)} is not allowed here in {mode} mode.")
    return word
