"""Clues to a word: a letter that is in it, and then a letter's place. The page has a twin."""

from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from treegen.rules.patterns import Row


class Clue(NamedTuple):
    letter: str
    #: Which copy of the letter: the rows may have shown the first.
    copy: int
    #: Its place, from 0, if the clue gives that.
    tile: int | None
    #: How many of the words it is true of.
    holders: int


def clues_to(word: str, among: Sequence[str], rows: Sequence[Row]) -> list[Clue]:
    """What the rows have not shown of a word, and most of those that it is `among` share.

    A clue is left out if there is nothing new for it to say.
    """
    words, holders = [word, *(each for each in among if each != word)], attrgetter("holders")
    letter = max(_new_letters(words, rows), key=holders, default=None)
    places = list(_new_places(words, rows))
    of_that_letter = [each for each in places if letter and each.letter == letter.letter]
    place = max(of_that_letter or places, key=holders, default=None)
    return [clue for clue in (letter, place) if clue]


def _new_letters(words: Sequence[str], rows: Sequence[Row]) -> Iterator[Clue]:
    shown = [[letter for letter, colour in zip(*row, strict=True) if colour != "B"] for row in rows]
    for letter in words[0]:
        copy = 1 + max((letters.count(letter) for letters in shown), default=0)
        if copy <= words[0].count(letter):
            yield Clue(letter, copy, None, sum(word.count(letter) >= copy for word in words))


def _new_places(words: Sequence[str], rows: Sequence[Row]) -> Iterator[Clue]:
    """A place is no news if it was green, or if the letter has nowhere else to go."""
    word = words[0]
    open_tiles = [i for i in range(len(word)) if all(row.pattern[i] != "G" for row in rows)]
    for tile in open_tiles:
        letter = word[tile]
        elsewhere = [i for i in open_tiles if word[i] != letter]
        if any(all(row.guess[i] != letter for row in rows) for i in elsewhere):
            yield Clue(letter, 1, tile, sum(each[tile] == letter for each in words))
