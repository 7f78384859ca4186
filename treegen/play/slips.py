"""Explaining colours that no word fits."""

from collections import Counter
from collections.abc import Iterable, Sequence

from treegen.lists.wordlists import Lists
from treegen.rules.patterns import COLOUR_NAMES, Row, is_win, score

_ANSWER_WEIGHT = 100  # A change that leads to an answer is likelier than one to obscure words.


def can_occur(row: Row) -> bool:
    """Whether any string of letters at all gives this guess this pattern."""
    unmatched = [tile for tile in zip(row.guess, row.pattern, strict=True) if tile[1] != "G"]
    for letter in set(row.guess):
        own = "".join(colour for other, colour in unmatched if other == letter)
        # Yellows go left to right, and each needs a place that another letter failed to match.
        if "BY" in own or own.count("Y") > len(unmatched) - len(own):
            return False
    return True


def explain_no_fit(rows: Sequence[Row], words: Iterable[str], lists: Lists) -> str:
    """Say what is wrong with the rows, and which single tile most likely slipped."""
    show, last = lists.casing.upper, rows[-1]
    if can_occur(last):
        problem = "No word fits these colours."
    else:
        problem = f"{last.pattern} cannot occur for {show(last.guess)}, whatever the answer is."
    votes: Counter[tuple[int, int, str]] = Counter()
    for word in words:
        if change := _only_change(rows, word):
            votes[change] += _ANSWER_WEIGHT if word in lists.answer_set else 1
    if not votes:
        return f"{problem} No single tile explains it, so check each row's word and colours."
    index, tile, colour = max(votes, key=lambda change: (votes[change], change))
    guess, pattern = rows[index]
    return (
        f"{problem} The likeliest slip is in row {index + 1}: if tile {tile + 1} of {show(guess)} "
        f"is {COLOUR_NAMES[colour]}, not {COLOUR_NAMES[pattern[tile]]}, then "
        f"{pattern[:tile]}{colour}{pattern[tile + 1 :]} fits."
    )


def _only_change(rows: Sequence[Row], word: str) -> tuple[int, int, str] | None:
    """The row, tile and colour of the one change that would make `word` fit, if one would."""
    changes = []
    for index, (guess, given) in enumerate(rows):
        actual = score(guess, word)
        changes += [(index, i, colour) for i, colour in enumerate(actual) if colour != given[i]]
        if len(changes) > 1 or (is_win(actual) and index < len(rows) - 1):
            return None
    return changes[0] if changes else None
