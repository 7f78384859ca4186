"""Which cells of a word list or a weights file are its words, and which are their counts."""

import json
import logging
import re
from collections import Counter
from collections.abc import Callable
from itertools import takewhile
from statistics import mode
from typing import NamedTuple

from treegen.errors import InputError, quoted
from treegen.lists.days import DATE
from treegen.lists.numbers import FEW_ROWS, Cell, are_ranks, is_sum_of_others, read_number
from treegen.lists.rows import (
    COUNT_NAME,
    IsWord,
    Row,
    has_number,
    is_json,
    json_rows,
    line_rows,
    named_column,
    split,
    under_header,
)
from treegen.rules.letters import MIN_LENGTH, Alphabet

log = logging.getLogger(__name__)

#: #N/A and the like are what a spreadsheet writes where it has no number.
_COMMENT = r"(^[\"']?|\s)#(?!N/A|[A-Z/0]+[!?]|[,;|\t]\w).*"
_NOT_COUNT_NAME = r"rank|date|day|year|index|puzzle|length|game|wordle|\b(id|no)\b|#"
_SAMPLE_ROWS = 2000
_MAX_TITLE_LINES = 5


class Found(NamedTuple):
    cells: list[Cell]
    #: Where and why the cells' counts may be something else.
    doubt: str = ""
    #: What parts the cells, which tells how numbers may be written.
    mark: str = ""


def find_cells(text: str, origin: str, alphabet: Alphabet, length: int | None = None) -> Found:
    """With no `length`, a word of the game is as long as most of those in the file."""

    def is_word(cell: str) -> bool:
        return alphabet.spells(word := alphabet.lower(cell)) and len(word) == length

    rows = read_rows(text, origin)
    length = length or _usual_length(rows, alphabet)
    rows = under_header(rows, is_word)
    wide = (row for row in rows if len(row.cells) > 1)
    numbered = sum(
        any(has_number(cell) and not is_word(cell) for cell in row.cells) for row in wide
    )
    if rows and (rows[-1].names or numbered > len(rows) / 2):
        return read_table(rows, origin, alphabet, is_word)
    return Found(_running_words(rows, origin, alphabet, is_word))


def read_rows(text: str, origin: str) -> list[Row]:
    if text.lstrip().startswith("{") and len(re.findall(r'"\s*:\s*\[', text)) > 1:
        raise InputError(f"{origin} holds several lists. Keep one in each file.")
    try:
        return json_rows(text) if is_json(text) else line_rows(text, _COMMENT)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{origin}, line {error.lineno}: this is not JSON ({error.msg})."
        ) from None
    except RecursionError:
        raise InputError(f"{origin} is JSON, but is nested too deeply to be a list.") from None


def _usual_length(rows: list[Row], alphabet: Alphabet) -> int:
    """A tie goes to the end of the file, away from any title."""
    text = " ".join(cell for row in rows[-_SAMPLE_ROWS:] for cell in row.cells)
    words = filter(alphabet.spells, dict.fromkeys(map(alphabet.lower, reversed(text.split()))))
    return mode([len(word) for word in words if len(word) >= MIN_LENGTH] or [0])


def _running_words(rows: list[Row], origin: str, alphabet: Alphabet, is_word: IsWord) -> list[Cell]:
    one_a_line = sum(len(row.text.split()) == 1 for row in rows) > len(rows) / 2

    def words_in(row: Row) -> list[str]:
        pieces = split(re.sub('[,;|"“”]', " ", row.text), " ")
        words = [word for word in pieces if word.strip("-*•")]
        lengths = {len(word) for word in words if read_number(word) is None or is_word(word)}
        is_phrase = one_a_line and row.mark in (" ", "") and len(lengths) > 1
        return [" ".join(words)] if is_phrase else words  # ICE CREAM does not give CREAM.

    def is_title(row: Row) -> bool:
        words = words_in(row)
        if len(words) != 1 or is_word(words[0]):
            like_words = sum(map(is_word, words))
            return not like_words or (row.mark == " " and like_words < len(words) / 2)
        stands_out = row.text[0].isupper() and rows[-1].text.islower()
        return stands_out or _is_label(words[0], alphabet)

    rows = _below_titles(rows, origin, is_title)
    if rows and named_column(rows[0].cells[:1]) == 0:
        _warn_of_header(rows[0], origin)
    return [Cell(word, row.place) for row in rows for word in words_in(row)]


def _is_label(text: str, alphabet: Alphabet) -> bool:
    """Whether it is a label such as `My list`, `Column1` or `word`, and not a mistyped word."""
    ends_like_word = alphabet.spells(alphabet.lower(text)[-1:])
    return " " in text or not ends_like_word or named_column([text]) is not None


def read_table(
    rows: list[Row], origin: str, alphabet: Alphabet, is_word: IsWord, weighted: bool = False
) -> Found:
    """A word and any count from each row. If it is `weighted`, 1, 2, 3 may be meant as counts."""
    names = rows[-1].names
    if (column := named_column(names)) is None:
        column = _word_column(rows, origin, alphabet, is_word)

    def is_title(row: Row) -> bool:
        words = [cell for cell in row.cells if cell]
        if names and not row.names:
            return not all(map(is_word, words))
        word = _field(row, column)
        is_counted = alphabet.spells(alphabet.lower(word)) and has_number(row.text)
        return not (row.names or is_counted or is_word(word))

    rows = _below_titles(rows, origin, is_title)
    for row in rows:
        is_uncounted = len(row.cells) > 1 and not row.names and not has_number(row.text)
        if is_uncounted and all(map(is_word, row.cells)):
            raise InputError(
                f"{origin}, {row.place}: {quoted(row.text)} is several words, but the file is "
                'a table. Put each on its own line or, if it is a header, write "word,count".'
            )
        if is_uncounted and row is rows[0]:
            _warn_of_header(row, origin)
    counted, doubt = _count_column(rows, column, weighted)
    cells = [Cell(_field(row, column) or row.text, row.place, _field(row, counted)) for row in rows]
    if cells[-1].text.lower() == "total" and is_sum_of_others([cell.number for cell in cells]):
        log.warning(f"{origin}, {cells.pop().place}: skipped the total.")
    return Found(cells, doubt, rows[-1].mark)


def _below_titles(rows: list[Row], origin: str, is_title: Callable[[Row], bool]) -> list[Row]:
    lines = [row for row in rows[:-1][:_MAX_TITLE_LINES] if row.mark]
    titles = list(takewhile(is_title, lines))
    for row in titles:
        log.warning(f"{origin}, {row.place}: skipped {quoted(row.text)} as a title.")
    return rows[len(titles) :]


def _warn_of_header(row: Row, origin: str) -> None:
    log.warning(f"{origin}, {row.place}: kept {quoted(row.text)}. If it is a header, remove it.")


def _field(row: Row, column: int | None) -> str:
    return row.cells[column] if column is not None and column < len(row.cells) else ""


def _word_column(rows: list[Row], origin: str, alphabet: Alphabet, is_word: IsWord) -> int:
    """The column with the most different words. Counts can look like words of digits."""
    cells = {(i, cell) for row in rows[:_SAMPLE_ROWS] for i, cell in enumerate(row.cells)}
    found = Counter(sorted(i for i, cell in cells if is_word(cell)))
    (best, most), *others = found.most_common() or [(0, 0)]
    if others and others[0][1] > most / 2 and not alphabet.symbols:
        place = next(row.place for row in rows if is_word(_field(row, others[0][0])))
        raise InputError(
            f"{origin}, {place}: columns {best + 1} and {others[0][0] + 1} both hold words. "
            'Add a header that names the right one "word".'
        )
    return best


def _count_column(rows: list[Row], word_column: int, weighted: bool) -> tuple[int | None, str]:
    """Where the counts are, and any doubt of it. Ranks, dates and puzzle numbers are not counts."""
    names, sample = dict(enumerate(rows[-1].names)), rows[:_SAMPLE_ROWS]
    columns = {
        i: [_field(row, i) for row in sample if _field(row, i)]
        for i in range(max(len(row.cells) for row in sample))
        if i != word_column and not re.search(_NOT_COUNT_NAME, names.get(i, ""))
    }
    if headed := [i for i in columns if re.search(COUNT_NAME, names.get(i, ""))]:
        counts = [min(headed, key=lambda i: "weight" not in names[i])]
    elif all(re.search(DATE, row.text) for row in sample):
        return None, f"{rows[0].place}: the numbers look like dates or puzzle numbers"
    else:
        numeric = [i for i in columns if any(read_number(cell) is not None for cell in columns[i])]
        counts = [i for i in numeric if not are_ranks(columns[i])]
        if numeric and not counts:
            if not weighted or len(rows) > FEW_ROWS or columns[numeric[0]][0] in ("1.", "1)"):
                return None, f"{rows[0].place}: the numbers look like ranks"
            counts = numeric
    if not counts:
        return None, ""
    first, after = counts[0], counts[0] + 1
    if len(counts) > 1:
        return first, f"{rows[0].place}: columns {first + 1} and {counts[1] + 1} both hold numbers"
    pieces = [row.place for row in rows if _field(row, after).isdecimal()]
    if pieces and after != word_column and not names.get(after):
        return first, f"{pieces[0]}: a number seems to be split over two cells"
    return first, ""
