"""The real game's odds, and the history of answers that they depend on."""

import logging
import os
import re
from collections.abc import Iterable
from fractions import Fraction

from treegen.errors import InputError, printable, quoted
from treegen.files import FilePath, read_text
from treegen.lists.listfile import read_cells
from treegen.lists.weights import NYT, whole_numbers
from treegen.lists.wordlists import Lists, Weights, WordList, bundled_list, named_list

log = logging.getLogger(__name__)

# Where the real game's answers came from, January to August 2026, in percent.
_UNPLAYED_ORIGINAL = 82
_UNPLAYED_OTHER = 8
_PLAYED = 10
#: A played word's weight against an unplayed one's; about what a whole history gives.
_PLAYED_IN_A_SHORT_HISTORY = Fraction(1, 10)

_MAX_NAMED = 20


def nyt_weights(answers: WordList, history: WordList | None) -> Weights:
    """Spread each class's share over its answers. An empty class's goes to the rest in ratio."""
    words = set(answers.words)
    played = words.intersection(history.words if history else ())
    original = words.intersection(bundled_list("original").words)
    usual, other = (original, words - original) if original else (words, set())
    usual_share = (
        _UNPLAYED_ORIGINAL + (0 if other else _UNPLAYED_OTHER) + (0 if played else _PLAYED)
    )
    classes = [(usual - played, usual_share), (other - played, _UNPLAYED_OTHER), (played, _PLAYED)]
    shares = {word: Fraction(share, len(members)) for members, share in classes for word in members}
    if played and len(usual - played) * _PLAYED >= len(played) * usual_share:
        # The repeats' share, spread over so few words, would make them the likeliest of all.
        unplayed = Fraction(usual_share, len(usual - played))
        shares |= dict.fromkeys(played, unplayed * _PLAYED_IN_A_SHORT_HISTORY)
    return Weights(NYT, whole_numbers([shares[word] for word in answers.words]), history)


def read_history(source: FilePath | WordList | Iterable[str], lists: Lists) -> WordList | None:
    """The past answers that the game accepts, or None if there are none."""
    if isinstance(source, str | os.PathLike):
        origin = name = printable(source)
        entries = _entries(read_text(source), origin, lists)
    elif isinstance(source, WordList):
        origin, name, entries = source.name, source.name, list(source.words)
    else:
        origin, name, entries = "The history", "custom", [word.strip() for word in source]
    words = dict.fromkeys(map(lists.casing.lower, entries))
    different = f" ({len(words):,} different)" if len(words) < len(entries) else ""
    noun = "answer" if len(entries) == 1 else "answers"
    log.warning(f"{origin}: read {len(entries):,} past {noun}{different}.")
    if unknown := [word for word in words if word not in lists.known]:
        more = f" and {len(unknown) - _MAX_NAMED:,} more" if len(unknown) > _MAX_NAMED else ""
        log.warning(
            f"{origin}: ignored {len(unknown):,} that the game does not accept: "
            f"{', '.join(map(quoted, unknown[:_MAX_NAMED]))}{more}."
        )
    accepted = lists.known.intersection(words)
    return named_list(name, accepted) if accepted else None


def _entries(text: str, origin: str, lists: Lists) -> list[str]:
    for number, line in enumerate(text.split("\n"), 1):
        if re.match(r"\W*(wordle\s*)?#\d+\W+\w", line, re.IGNORECASE):
            raise InputError(
                f"{origin}, line {number}: # starts a comment, which would hide the answer. "
                "Remove the # before each puzzle number."
            )
    found = read_cells(text, origin, lists.alphabet, length=lists.length)
    entries = [cell.text for cell in found.cells]
    if entries in ([], ["date"], ["Date"]) and re.search(r"^[\s\",;]*\d", text, re.MULTILINE):
        raise InputError(f"{origin} has dates or numbers, but no words. Add the answers.")
    return entries
