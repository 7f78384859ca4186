"""Resuming a ranking that version 0.3.0 or earlier began, under defaults that have since changed.

Its totals hold only for the lists that it was begun with, so it goes on with those.
"""

import logging
import os
from dataclasses import replace
from fractions import Fraction

from treegen.errors import printable
from treegen.files import FilePath, read_text
from treegen.lists.weights import NYT, whole_numbers
from treegen.lists.wordlists import Lists, Weights, bundled_set
from treegen.search.openers.results import fingerprints, parse_line

log = logging.getLogger(__name__)


def lists_as_saved(path: FilePath, lists: Lists) -> Lists:
    header = parse_line(read_text(path).lstrip().partition("\n")[0]) if os.path.isfile(path) else {}
    earlier = {"guesses": lists.with_offensive_guesses().guesses, "weights": _earlier_odds(lists)}
    for key, value in earlier.items():
        before = replace(lists, **{key: value})  # type: ignore[arg-type]
        if header.get(key) == fingerprints(before).get(key) != fingerprints(lists).get(key):
            log.warning(f"{printable(path)} goes on with the default {key} that it was begun with.")
            lists = before
    return lists


def _earlier_odds(lists: Lists) -> Weights | None:
    """They gave unplayed words of `original` 82%, other unplayed ones 8%, and repeats 10%."""
    if lists.weights is None or lists.weights.name != NYT:
        return lists.weights
    played = lists.answer_set.intersection(lists.weights.history or ())
    usual = lists.answer_set & bundled_set("original") or lists.answer_set
    other = lists.answer_set - usual
    share = 82 + (0 if other else 8) + (0 if played else 10)
    classes = [(usual - played, share), (other - played, 8), (played, 10)]
    odds = {word: Fraction(part, len(words)) for words, part in classes for word in words}
    if len(usual - played) * 10 >= len(played) * share > 0:  # A short history's words got a tenth.
        odds |= dict.fromkeys(played, Fraction(share, 10 * len(usual - played)))
    return replace(lists.weights, values=whole_numbers([odds[word] for word in lists.answers]))
