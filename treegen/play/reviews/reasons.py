"""What a guess does to the words left, and why the advice is not always the quickest word."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from treegen.lists.wordlists import Lists
from treegen.play.game.game import Game
from treegen.rules.patterns import score

#: No list of the best is cut shorter than this for its length alone.
_FEWEST_AT_THE_CAP = 20


class Split(NamedTuple):
    """What a guess does to the answers that fit."""

    buckets: int
    largest: int
    #: That it wins now.
    chance: float


def split_by(guess: str, answers: Sequence[str], lists: Lists) -> Split:
    """If none of the answers has any weight, they count equally."""
    sizes = Counter(score(guess, word) for word in answers)
    weights = {word: lists.weight_of.get(word, 0) for word in answers}
    if not any(weights.values()):
        weights = dict.fromkeys(answers, 1)
    return Split(len(sizes), max(sizes.values()), weights.get(guess, 0) / sum(weights.values()))


def percent(chance: float) -> str:
    """Never rounded to a certainty either way."""
    if 0 < chance < 0.01 or 0.99 < chance < 1:
        return "<1%" if chance < 0.01 else ">99%"
    return f"{chance:.0%}"


def why_suggested(game: Game, quicker: str) -> str:
    """Why the advice is not the `quicker` word, which has a smaller mean. It follows "because"."""
    if game.on_tree and game.guess in game.options.prefix[len(game.rows) :][:1]:
        return "it is one of the tree's opening words" if game.rows else "the tree opens with it"
    if game.is_prefix_due:
        return "it is your own opening word"
    if game.on_tree:
        others = game.lists.targets.intersection(game.candidates) - game.lists.answer_set
        reason = "the tree was also built for the less likely words, which these figures leave out"
        return reason if others else "it is the word that this tree was built to play"
    if not game.suggestion.is_safe:
        return "it lost the fewest words in the quick search behind the advice"
    shortfall = game.policy.shortfall(game.rows, quicker)
    if shortfall == "others":
        return "it also makes sure of less likely words, which these figures leave out"
    name = game.lists.casing.upper(quicker)
    if shortfall == "likeliest":
        return f"the quick search behind the advice could not show that {name} wins in time"
    return f"the quick estimate behind the advice put it ahead of {name}"


def why_so_few(game: Game, listed: int, is_sure: bool) -> str:
    """Why fewer of the best words are listed than were asked for."""
    if len(game.at_stake) == 1:
        return "Only one answer is left, so no other word is worth playing."
    if listed >= _FEWEST_AT_THE_CAP:
        return f"At most {listed} words are listed here."
    merit = "is sure to win in time" if is_sure else "tells the answers apart"
    return f"No other word that was tried here {merit}."
