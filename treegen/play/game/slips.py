"""Explaining colours that no word fits, or only an unlikely one."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from treegen.lists.wordlists import LIKELY_WEIGHT, Lists
from treegen.play.policy.roster import weights_of
from treegen.rules.patterns import COLOUR_NAMES, Row, is_win, score


class Slip(NamedTuple):
    """A tile that may have been copied wrongly, counting from 0, and the colour that would fit."""

    row: int
    tile: int
    colour: str


#: The slips that are put right together.
Mend = tuple[Slip, ...]


def can_occur(row: Row) -> bool:
    """Whether any string of letters at all gives this guess this pattern."""
    unmatched = [tile for tile in zip(row.guess, row.pattern, strict=True) if tile[1] != "G"]
    for letter in set(row.guess):
        own = "".join(colour for other, colour in unmatched if other == letter)
        # Yellows go left to right, and each needs a place that another letter failed to match.
        if "BY" in own or own.count("Y") > len(unmatched) - len(own):
            return False
    return True


def explain_no_fit(rows: Sequence[Row], lists: Lists) -> str:
    """Say what is wrong with the rows, and which tiles most likely slipped."""
    show, last = lists.casing.upper, rows[-1]
    if can_occur(last):
        problem = "No word fits these colours."
    else:
        problem = f"{last.pattern} cannot occur for {show(last.guess)}, whatever the answer is."
    mends = likeliest_mends(rows, lists.known, lists)
    if not mends:
        return f"{problem} No single tile explains it, so check each row's word and colours."
    if _is_one_mistake(mends[0], rows):
        return f"{problem} The likeliest slip is {_describe(mends[0], rows, lists)} fits."
    wrong = [
        f"row {index + 1} is {show(guess)}={score(guess, last.guess)}, not {pattern}"
        for index, (guess, pattern) in enumerate(rows)
        if any(slip.row == index for slip in mends[0])
    ]
    return f"{problem} If the answer is {show(last.guess)}, then {'; '.join(wrong)}."


def explain_doubt(rows: Sequence[Row], likeliest: str, lists: Lists) -> str:
    """Name the slip that would let an answer fit, if the `likeliest` word that fits is unlikely."""
    if likeliest in lists.answer_set or lists.unlisted_weight(likeliest) >= LIKELY_WEIGHT:
        return ""
    if is_win(rows[-1].pattern) or not (mends := likeliest_mends(rows, lists.answers, lists)):
        return ""
    return (
        "Only unlikely words fit, so a slip is more probable. "
        f"The likeliest is {_describe(mends[0], rows, lists)} fits a likely word."
    )


def _describe(mend: Mend, rows: Sequence[Row], lists: Lists) -> str:
    (index, tile, colour), *swapped = mend
    guess, pattern = rows[index]
    colours = {slip.tile: slip.colour for slip in mend}
    mended = "".join(colours.get(place, old) for place, old in enumerate(pattern))
    shown = lists.casing.upper(guess)
    if swapped:
        change = f"tiles {tile + 1} and {swapped[0].tile + 1} of {shown} swap colours"
    else:
        names = f"{COLOUR_NAMES[colour]}, not {COLOUR_NAMES[pattern[tile]]}"
        change = f"tile {tile + 1} of {shown} is {names}"
    return f"in row {index + 1}: if {change}, then {mended}"


def likeliest_mends(rows: Sequence[Row], words: Iterable[str], lists: Lists) -> list[Mend]:
    """Each mistake that alone keeps one of `words` out: by the answers' weight, then the others'.

    After a win the answer is known, so there is one mend, however many tiles it takes.
    """
    early = {row.guess for row in rows[:-1]}  # A win ends the game.
    if is_win(rows[-1].pattern) and rows[-1].guess not in early:
        return [_slips_for(rows, rows[-1].guess)]
    answers: Counter[Mend] = Counter()
    others: Counter[Mend] = Counter()
    found = {word: _slips_for(rows, word, most=2) for word in words if word not in early}
    mends = {word: mend for word, mend in found.items() if _is_one_mistake(mend, rows)}
    for word, weight in weights_of(lists, mends).items():
        weight += word == rows[-1].guess  # A win takes a tie.
        (answers if word in lists.answer_set else others)[mends[word]] += weight
    return sorted(answers | others, key=lambda m: (answers[m], others[m], m), reverse=True)


def _slips_for(rows: Sequence[Row], word: str, most: float = math.inf) -> Mend:
    """The tiles that are wrong if `word` is the answer. It stops once there are over `most`."""
    slips = []
    for index, (guess, given) in enumerate(rows):
        actual = score(guess, word)
        slips += [Slip(index, i, colour) for i, colour in enumerate(actual) if colour != given[i]]
        if len(slips) > most:
            break
    return tuple(slips)


def _is_one_mistake(mend: Mend, rows: Sequence[Row]) -> bool:
    """One wrong tile, or a yellow on the wrong copy of a letter."""
    if len(mend) != 2 or mend[0].row != mend[1].row:
        return len(mend) == 1
    (guess, pattern), (one, other) = rows[mend[0].row], mend
    change = pattern[one.tile] + pattern[other.tile] + one.colour + other.colour
    return guess[one.tile] == guess[other.tile] and change in ("BYYB", "YBBY")
