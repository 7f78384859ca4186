"""A ladder of hints, in which only the last names a word. The page picks the same letters."""

import re
from collections import Counter
from typing import NamedTuple

from treegen.errors import InputError, flag
from treegen.lists.wordlists import Lists
from treegen.phrases import counted
from treegen.play.game.clues import Clue, clues_to
from treegen.play.game.game import Game
from treegen.play.game.history import played_before

_MOST_LETTERS = 4
#: For the five-letter words of our own messages, which are answers or accepted guesses too.
_STAND_INS = {
    "check": "look at",
    "error": "problem",
    "green": "G",
    "guess": "word",
    "occur": "happen",
    "these": "the",
    "tiles": "squares",
    "words": "entries",
    "write": "use",
}


class Hint(NamedTuple):
    #: How many words fit, and how many of those are answers.
    remaining: int
    answers: int
    #: The untried letters that would tell most, best first.
    letters: tuple[str, ...]


def check_hint_alone(top: int, words: tuple[str, ...]) -> None:
    if top or words:
        raise InputError(
            f"Ratings may give the answer away, so {flag('--hint')} cannot go with {flag('--top')} "
            f"or {flag('--rate')}."
        )


def hint_for(game: Game) -> Hint:
    """A letter tells most when it is in half of the answers left, and nothing when in all."""
    game.check_one_board()
    answers = [word for word in game.candidates if word in game.lists.answer_set]
    unplayed = set(answers) - played_before(game.lists)  # Past answers seldom come again.
    words = unplayed if len(unplayed) > 1 else answers or game.candidates
    tried = {letter for row in game.rows for letter in row.guess}
    holders = Counter(letter for word in words for letter in set(word) - tried)
    telling = sorted(
        (abs(2 * count - len(words)), letter)
        for letter, count in holders.items()
        if count < len(words)
    )
    most = min(_MOST_LETTERS, game.lists.length - 1)  # Too few to spell a word.
    return Hint(len(game.candidates), len(answers), tuple(letter for _, letter in telling[:most]))


def ladder(game: Game, way_on: str = "") -> list[str]:
    """Each hint in turn: the count and the letters to try, then clues to the word to play, then it.

    The likeliest word may lose a game that the advice wins, so no hint leads to that one.
    Where there is no letter to try, the first hint has the first clue, and says the `way_on`.
    """
    game.check_one_board()
    lists = game.lists
    if game.solved:
        return [without_words(f"Solved in {len(game.rows)}.", lists)]
    word = game.guess
    hints = [_describe_hint(game), *_clues(word, game)]
    if not hint_for(game).letters:
        hints[:2] = [" ".join([*hints[:2], without_words(way_on, lists)]).strip()]
    hints[-1] += without_words(" The next hint is the word to play.", lists)
    return [*hints, f"Play {lists.casing.upper(word)}."]


def _clues(word: str, game: Game) -> list[str]:
    words, lists = game.at_stake, game.lists
    if word not in words:
        return [
            without_words("The word to play is not likely to win: it narrows the list.", lists),
            without_words(f"It begins with {lists.casing.upper(word)[0]}.", lists),
        ]
    kind = "answer" if word in lists.answer_set else "word"
    return [
        describe_clue(clue, f"{_share(clue.holders, len(words), kind)} left", lists)
        for clue in clues_to(word, words, game.rows)
    ]


def _share(holders: int, count: int, kind: str) -> str:
    if holders < count:
        return f"{holders:,} of the {counted(count, kind)}"
    return f"each {kind}" if count > 1 else f"the only {kind}"


def describe_clue(clue: Clue, holders: str, lists: Lists) -> str:
    letter = lists.casing.upper(clue.letter)
    if clue.tile is not None:
        return without_words(f"Letter {clue.tile + 1} is {letter} in {holders}.", lists)
    subject = "Another" if clue.copy > 1 else "The letter"
    return without_words(f"{subject} {letter} is in {holders}.", lists)


def _describe_hint(game: Game) -> str:
    """The hint in a sentence or two, in whichever wording holds none of the game's words."""
    remaining, answers, letters = hint_for(game)
    shown = ", ".join(map(game.lists.casing.upper, letters))
    full = f"{counted(answers, 'answer')} left"
    full += f", and {remaining - answers:,} less likely." if remaining > answers else "."
    if letters:
        full += f" Untried letters that tell most: {shown}."
    elif (answers or remaining) > 1:
        full += " No untried letter would tell them apart."
    if without_words(full, game.lists) == full:
        return full
    terse = f"Words: {answers or remaining:,}." + (f" Worth a go: {shown}." if letters else "")
    return without_words(terse, game.lists)


def without_words(message: str, lists: Lists) -> str:
    """Take out every word of the game, whether or not it fits, so that the gaps tell nothing."""

    def harmless(match: re.Match[str]) -> str:
        word = lists.casing.lower(match[0])
        if word not in lists.known:
            return match[0]
        stand_in = _STAND_INS.get(word, "*" * len(word))
        return stand_in.capitalize() if match[0].istitle() else stand_in

    return re.sub(r"[^\W\d_]+", harmless, message)
