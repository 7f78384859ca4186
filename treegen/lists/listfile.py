"""Turning the text of a word list, a dictionary or a frequency table into words."""

import logging
from collections import Counter
from collections.abc import Callable, Iterable

from treegen.errors import InputError, flag, quoted
from treegen.lists.cells import Found, find_cells
from treegen.lists.numbers import Cell, read_counts
from treegen.rules.letters import LETTERS, MAX_LENGTH, MIN_LENGTH, Alphabet, composed

log = logging.getLogger(__name__)

_LOWER_CASE_SHARE = 0.25  # A file with this much lower case uses capitals for names.
_FILTER_HINT = "or filter the file with `treegen words FILE --length N`"


def parse_words(
    text: str,
    origin: str,
    length: int | None = None,
    by_count: bool = False,
    alphabet: Alphabet = LETTERS,
    keep_capitals: bool = False,
) -> list[str]:
    """The file's distinct words, in its order or, if asked and it has counts, commonest first.

    With a `length`, whatever is not a common word of that length is dropped; without one, it is
    an error.
    """
    found = read_cells(text, origin, alphabet, length=length)
    cells = _commonest_first(found, origin) if by_count else found.cells
    return distinct_words(cells, origin, alphabet, length, keep_capitals)


def read_cells(text: str, origin: str, alphabet: Alphabet, length: int | None = None) -> Found:
    """The file's cells, less any numbers that stand among words of letters."""
    found = find_cells(text, origin, alphabet, length)
    if alphabet.symbols:
        return found
    has_letters = [any(map(str.isalpha, cell.text)) for cell in found.cells]
    if found.cells and not any(has_letters):
        raise InputError(f"{origin} holds no words of letters. {_symbols_hint()}")
    return found._replace(cells=_dropping(found.cells, has_letters, origin, "with no letters"))


def _commonest_first(found: Found, origin: str) -> list[Cell]:
    # Counts are whole, so 1.234 is in thousands unless the format suggests otherwise.
    has_commas = any("," in cell.number for cell in found.cells)
    counts = read_counts(found.cells, origin, found.mark, "." if has_commas else ",")
    order = sorted(range(len(counts)), key=counts.__getitem__, reverse=True)
    return [found.cells[index] for index in order]


def clean_words(words: Iterable[str], alphabet: Alphabet) -> list[str]:
    """Check and normalise words that a program gave."""
    cells = [Cell(composed(word), f"item {n}") for n, word in enumerate(words, 1)]
    return distinct_words(cells, "The word list", alphabet)


def distinct_words(
    cells: list[Cell],
    origin: str,
    alphabet: Alphabet,
    length: int | None = None,
    keep_capitals: bool = False,
    rank: Callable[[str], float] | None = None,
) -> list[str]:
    """Of a word's spellings, the first is kept, or the highest by `rank`."""
    if not cells:
        raise InputError(f"{origin} holds no words. Put one word on each line.")
    alphabet = alphabet.seen_in(cell.text for cell in cells)
    if length is None:
        _check_alike(cells, origin, alphabet)
    else:
        has_names = sum(cell.text.islower() for cell in cells) >= _LOWER_CASE_SHARE * len(cells)
        cells = _of_length(cells, origin, alphabet, length)
        if has_names and not keep_capitals:
            is_common = [cell.text == cell.text.lower() for cell in cells]
            hint = f" If they are not names, as in German, give {flag('--keep-capitals')}."
            cells = _dropping(cells, is_common, origin, "with capitals", hint)
    _check_sigmas(cells, origin, alphabet._replace(fold_accents=False, same_letters=()))
    words: dict[str, str] = {}
    spellings = [alphabet.spelling_of(cell.text) for cell in cells]
    for spelling in sorted(spellings, key=rank, reverse=True) if rank else spellings:
        words.setdefault(alphabet.lower(spelling), spelling)
    if len(words) < len(cells):
        log.warning(f"{origin}: skipped {len(cells) - len(words):,} repeated.")
    return list(words.values())


def _check_alike(cells: list[Cell], origin: str, alphabet: Alphabet) -> None:
    words = [alphabet.lower(cell.text) for cell in cells]
    length = Counter(map(len, words)).most_common(1)[0][0]
    for (text, place, _), word in zip(cells, words, strict=True):
        if not alphabet.spells(word):
            raise InputError(
                f"{origin}, {place}: {quoted(text)} has characters that are not "
                f"{tiles_named(alphabet)}. Correct it, {_FILTER_HINT}. {_symbols_hint()}"
            )
        if len(word) != length:
            raise InputError(
                f"{origin}, {place}: {quoted(text)} has {len(word)} letters, but most words have "
                f"{length}. Remove it, {_FILTER_HINT}."
            )
    check_length(length, f"{origin} has words of {length} letters")


def tiles_named(alphabet: Alphabet) -> str:
    return f"in the alphabet {quoted(alphabet.tiles)}" if alphabet.tiles else "letters"


def check_length(length: int, subject: str) -> None:
    if not MIN_LENGTH <= length <= MAX_LENGTH:
        raise InputError(f"{subject}, but words must have {MIN_LENGTH} to {MAX_LENGTH}.")


def _check_sigmas(cells: list[Cell], origin: str, alphabet: Alphabet) -> None:
    """Both sigmas are stored as σ, which must not quietly make one word of two."""
    first_spelling: dict[str, Cell] = {}
    for cell in cells:
        if "σ" in (word := alphabet.lower(cell.text)):
            first = first_spelling.setdefault(word, cell)
            if first.text.lower() != cell.text.lower():
                raise InputError(
                    f"{origin}, {cell.place}: {quoted(cell.text)} and {quoted(first.text)} "
                    f"({first.place}) are the same tiles, since σ and ς are both Σ. Remove one."
                )


def _of_length(cells: list[Cell], origin: str, alphabet: Alphabet, length: int) -> list[Cell]:
    are_spelt = [alphabet.spells(alphabet.lower(cell.text)) for cell in cells]
    reason = "with other characters" if alphabet.tiles else "with punctuation or digits"
    cells = _dropping(cells, are_spelt, origin, reason)
    are_right = [len(alphabet.lower(cell.text)) == length for cell in cells]
    return _dropping(cells, are_right, origin, "of other lengths")


def _dropping(
    cells: list[Cell], keep: list[bool], origin: str, reason: str, hint: str = ""
) -> list[Cell]:
    if not all(keep):
        text, place, _ = cells[keep.index(False)]
        example = f"such as {quoted(text)} ({place})"
        log.warning(f"{origin}: skipped {keep.count(False):,} {reason}, {example}.{hint}")
    return [cell for cell, kept in zip(cells, keep, strict=True) if kept]


def _symbols_hint() -> str:
    return f"For a game of digits or symbols, name its tiles with {flag('--alphabet')}."
