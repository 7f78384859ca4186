"""Weights from a file or a program, and their rounding to whole numbers."""

import logging
import math
import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction

from treegen.errors import InputError, flag, printable, quoted
from treegen.files import FilePath, read_text
from treegen.lists.cells import read_rows, read_table
from treegen.lists.numbers import Cell, read_counts
from treegen.lists.rows import under_header
from treegen.lists.wordlists import WEIGHT_SCALE, Lists, Weights
from treegen.rules.letters import composed

#: The name of the real game's odds.
NYT = "nyt"
#: `nyt`, a file, or each word's weight.
WeightSource = FilePath | Mapping[str, float | Fraction | Decimal]

log = logging.getLogger(__name__)


def read_weights(source: WeightSource, lists: Lists) -> Weights:
    """The weights that a file or a mapping gives to the answers."""
    if isinstance(source, str | os.PathLike):
        origin, name = printable(source), os.path.basename(printable(source))
        cells, counts = _read_file(source, origin, lists)
    else:
        origin, name = "The weights", "custom"
        cells = [
            Cell(composed(word), f"item {n}", str(weight))
            for n, (word, weight) in enumerate(source.items(), 1)
        ]
        counts = read_counts(cells, origin)
    by_word = _answers_counts(cells, counts, origin, lists)
    return weights_by_word(f"./{name}" if name == NYT else name, by_word, lists)


def weights_by_word(name: str, by_word: Mapping[str, Fraction | int], lists: Lists) -> Weights:
    """Answers that `by_word` lacks weigh nothing."""
    answers = lists.answers
    shares = [Fraction(by_word.get(word, 0)) for word in answers.words]
    if not any(shares):
        raise InputError(
            f"No answer in {answers.name} has a weight above zero in {name}. Check "
            f"{flag('--weights')} and {flag('--answers')}."
        )
    if missing := [word for word in answers.words if word not in by_word]:
        log.warning(
            f"No weight in {name} for {len(missing):,} of the {len(shares):,} answers, such as "
            f"{quoted(missing[0])}. They get 0, and are still solved."
        )
    return Weights(name, whole_numbers(shares))


def whole_numbers(shares: Sequence[Fraction]) -> tuple[int, ...]:
    """The smallest whole numbers in this ratio or, if those are too large, the nearest on scale."""
    least = min(filter(None, shares))
    multiplier = 1
    for share in shares:
        multiplier = math.lcm(multiplier, (share / least).denominator)
        if multiplier > WEIGHT_SCALE:
            break
    total = sum(shares)
    if total / least * multiplier <= WEIGHT_SCALE:
        return tuple(int(share / least * multiplier) for share in shares)
    factor = Fraction(WEIGHT_SCALE) / total
    return tuple(max(1, round(share * factor)) if share else 0 for share in shares)


def _read_file(path: FilePath, origin: str, lists: Lists) -> tuple[list[Cell], list[Fraction]]:
    if not os.path.exists(path):
        raise InputError(
            f"There is no weights file called {origin}. Give the path of a file, or {NYT}."
        )

    def is_word(cell: str) -> bool:
        return lists.casing.lower(cell) in lists.known

    example = "Put a word and a number on each line, such as crane,12."
    if not (rows := under_header(read_rows(read_text(path), origin), is_word)):
        raise InputError(f"{origin} is empty, apart from any header. {example}")
    found = read_table(rows, origin, lists.alphabet, is_word, weighted=True)
    if found.doubt:
        raise InputError(
            f"{origin}, {found.doubt}. If the file does hold weights, give it a header that names "
            'the columns "word" and "weight", with each number in one cell. Past answers go to '
            f"{flag('--history')}."
        )
    if not any(cell.number for cell in found.cells):
        raise InputError(f"{origin} has no weights. {example}")
    return found.cells, read_counts(found.cells, origin, found.mark)


def _answers_counts(
    cells: list[Cell], counts: list[Fraction], origin: str, lists: Lists
) -> dict[str, Fraction]:
    """A frequency table may hold both march and March; the lower-case one is the answer.

    Spellings that differ only in folded accents or same letters are different words, and add up.
    """
    with_accents = lists.casing._replace(fold_accents=False, same_letters=())
    chosen: dict[str, tuple[Cell, Fraction]] = {}
    ignored = []
    counted = ((cell, count) for cell, count in zip(cells, counts, strict=True) if cell.number)
    for cell, count in sorted(counted, key=lambda pair: not pair[0].text.islower()):
        word = lists.casing.lower(cell.text)
        if word not in lists.answer_set:
            ignored.append(cell)
            continue
        first, first_count = chosen.setdefault(with_accents.lower(cell.text), (cell, count))
        if first.text.islower() and not cell.text.islower():
            ignored.append(cell)
        elif count != first_count:
            raise InputError(
                f"{origin}, {cell.place}: {quoted(cell.text)} has another weight on "
                f"{first.place}. Keep one, or add them up."
            )
    if ignored:
        log.warning(
            f"{origin}: ignored {len(ignored):,} not among the answers, "
            f"such as {quoted(ignored[0].text)} ({ignored[0].place})."
        )
    return summed({word: count for word, (_, count) in chosen.items()}, lists)


def summed(by_spelling: Mapping[str, Fraction | int], lists: Lists) -> dict[str, Fraction]:
    """The weights of all the spellings that these lists take for one word, added up."""
    by_word: dict[str, Fraction] = defaultdict(Fraction)
    for spelling, weight in by_spelling.items():
        by_word[lists.casing.lower(spelling)] += weight
    return by_word
