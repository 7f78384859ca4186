"""Explaining colours that no word fits, or only an unlikely one."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from treegen.lists.wordlists import LIKELY_WEIGHT, Lists
from treegen.play.policy.roster import weights_of
from treegen.rules.patterns import COLOUR_NAMES, Row, score


class Slip(NamedTuple):
    """A tile that may have been copied wrongly, counting from 0, and the colour that would fit."""

    row: int
    tile: int
    colour: str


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
    """Say what is wrong with the rows, and which single tile most likely slipped."""
    show, last = lists.casing.upper, rows[-1]
    if can_occur(last):
        problem = "No word fits these colours."
    else:
        problem = f"{last.pattern} cannot occur for {show(last.guess)}, whatever the answer is."
    slips = likeliest_slips(rows, lists.known, lists)
    if not slips:
        return f"{problem} No single tile explains it, so check each row's word and colours."
    return f"{problem} The likeliest slip is {_describe(slips[0], rows, lists)} fits."


def explain_doubt(rows: Sequence[Row], likeliest: str, lists: Lists) -> str:
    """Name the slip that would let an answer fit, if the `likeliest` word that fits is unlikely."""
    if likeliest in lists.answer_set or lists.unlisted_weight(likeliest) >= LIKELY_WEIGHT:
        return ""
    if not (slips := likeliest_slips(rows, lists.answers, lists)):
        return ""
    return (
        "Only unlikely words fit, so a slip is more probable. "
        f"The likeliest is {_describe(slips[0], rows, lists)} fits a likely word."
    )


def _describe(slip: Slip, rows: Sequence[Row], lists: Lists) -> str:
    index, tile, colour = slip
    guess, pattern = rows[index]
    return (
        f"in row {index + 1}: if tile {tile + 1} of {lists.casing.upper(guess)} "
        f"is {COLOUR_NAMES[colour]}, not {COLOUR_NAMES[pattern[tile]]}, then "
        f"{pattern[:tile]}{colour}{pattern[tile + 1 :]}"
    )


def likeliest_slips(rows: Sequence[Row], words: Iterable[str], lists: Lists) -> list[Slip]:
    """Each change that alone lets one of `words` fit: by the answers' weight, then the others'."""
    answers: Counter[Slip] = Counter()
    others: Counter[Slip] = Counter()
    slips = {word: slip for word in words if (slip := _only_change(rows, word))}
    for word, weight in weights_of(lists, slips).items():
        weight += word == rows[-1].guess  # A win takes a tie.
        (answers if word in lists.answer_set else others)[slips[word]] += weight
    return sorted(answers | others, key=lambda s: (answers[s], others[s], s), reverse=True)


def _only_change(rows: Sequence[Row], word: str) -> Slip | None:
    """The one change that would make `word` fit, if one would."""
    changes = []
    for index, (guess, given) in enumerate(rows):
        actual = score(guess, word)
        changes += [Slip(index, i, colour) for i, colour in enumerate(actual) if colour != given[i]]
        if len(changes) > 1 or (guess == word and index < len(rows) - 1):  # A win ends the game.
            return None
    return changes[0] if changes else None
