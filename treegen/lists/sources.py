"""From the names, paths and words that people give to the lists of a game."""

import logging
import os
from collections.abc import Iterable, Sequence
from itertools import pairwise

from treegen.errors import InputError, check_range, printable
from treegen.files import FilePath, read_text
from treegen.lists.listfile import check_length, clean_words, parse_words
from treegen.lists.wordlists import BUNDLED_LISTS, Lists, WordList, bundled_list, named_list

#: A bundled list's name, a file, or the words themselves.
ListSource = FilePath | WordList | Iterable[str]

log = logging.getLogger(__name__)


def load_words(source: ListSource) -> WordList:
    """Load a bundled list by name, read a file, or clean up the words given."""
    if isinstance(source, WordList):
        return source
    if not isinstance(source, str | os.PathLike):
        return named_list("custom", clean_words(source))
    if source in BUNDLED_LISTS:
        return bundled_list(str(source))
    return named_list(printable(source), _ordered_words(source))


def _ordered_words(source: FilePath, length: int | None = None) -> list[str]:
    if source in BUNDLED_LISTS:
        return [word for word in bundled_list(str(source)).words if length in (None, len(word))]
    if not os.path.exists(source):
        raise InputError(
            f"There is no word list called {printable(source)}. "
            f"Give the path of a file, or one of: {', '.join(BUNDLED_LISTS)}."
        )
    return parse_words(read_text(source), printable(source), length)


def select_words(
    sources: Sequence[FilePath],
    *,
    length: int | None = None,
    within: FilePath | None = None,
    top: int | None = None,
) -> list[str]:
    """Join lists, dictionaries or frequency tables, filter them, and sort the result."""
    if not sources:
        raise InputError("Name at least one word list or file to take the words from.")
    if top is not None:
        check_range("--top", top, 1)
    if length is not None:
        check_length(length, f"--length is {length}")
    allowed = None if within is None else set(_ordered_words(within, length))
    if allowed:
        length = len(next(iter(allowed)))
    parts = {printable(source): _ordered_words(source, length) for source in sources}
    _check_same_length([named_list(name, words) for name, words in parts.items() if words])
    joined = dict.fromkeys(word for words in parts.values() for word in words)
    words = [word for word in joined if allowed is None or word in allowed]
    if not words:
        raise InputError("No word passes the filters. Check --length and --within.")
    return sorted(words[:top])


def union(sources: Sequence[ListSource]) -> WordList:
    lists = [load_words(source) for source in sources]
    _check_same_length(lists)
    words = (word for part in lists for word in part.words)
    return named_list(" + ".join(dict.fromkeys(part.name for part in lists)), words)


def load_lists(
    answers: ListSource = "likely",
    guesses: ListSource | None = None,
    cover: ListSource | None = None,
    exclude: ListSource | None = None,
) -> Lists:
    """Gather a game's lists. The guesses default to `accepted` if that holds every answer."""
    answer_list = load_words(answers)
    guess_list = default_guesses(answer_list) if guesses is None else load_words(guesses)
    cover_list = None if cover is None else load_words(cover)
    _check_same_length([answer_list, guess_list, cover_list or answer_list])
    if exclude is not None:
        answer_list = _without(answer_list, load_words(exclude))
    return Lists(answer_list, guess_list, cover_list)


def default_guesses(words: WordList) -> WordList:
    """`accepted` if that holds all these words, and otherwise the words themselves."""
    accepted = bundled_list("accepted")
    return accepted if set(accepted.words).issuperset(words.words) else words


def _without(answers: WordList, excluded: WordList) -> WordList:
    _check_same_length([answers, excluded])
    kept = set(answers.words).difference(excluded.words)
    if not kept:
        raise InputError(f"Excluding {excluded.name} leaves no answers. Exclude fewer words.")
    log.warning(
        "The real game now repeats answers, so a tree that excludes past ones can lose. "
        "Add them back with --cover to stay safe."
    )
    return named_list(f"{answers.name} - {excluded.name}", kept)


def _check_same_length(lists: Sequence[WordList]) -> None:
    for first, other in pairwise(lists):
        if len(other.words[0]) != len(first.words[0]):
            raise InputError(
                f"{first.name} has words of {len(first.words[0])} letters, but {other.name} has "
                f"words of {len(other.words[0])}. Use lists of one length."
            )
