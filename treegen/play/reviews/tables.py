"""Games kept in a table or in JSON, where each column's name says what it holds."""

import re
from itertools import chain, repeat

from treegen.errors import InputError, quoted
from treegen.lists.rows import Row, is_json, json_rows, line_rows, named_column, named_rows
from treegen.lists.wordlists import Lists
from treegen.play.reviews.entries import COMMENT, Entry, day_in, entries_in, entry_of
from treegen.rules import pastes

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_NUMBERED = r"(?!day|game|puzzle|wordle)[^\W\d]*[ #]*\d"
_ORDINAL = rf"(?:{'|'.join(_ORDINALS)}|\d(?:st|nd|rd|th))(?:[ _](?:guess|word|try))?"
#: The name of a column of guesses, such as `Guess 2`, `essai_2`, `2nd word` or `guesses`.
_GUESSES = f"{_NUMBERED}|{_ORDINAL}|opener|starter|guess|guesses|words"
_DAY = r".*(?:date|day|time|puzzle|wordle|game).*|#|no\.?|number"
_SCORE = "score|result|tries|attempts"
_OUTCOME = "won|win|solved"
_OTHER = f"{_DAY}|player|name|answer"
_LOST = r"(?i)[x07](?:/6)?\*?|lost|loss|fail(?:ed)?|false|no"


def all_entries(text: str, lists: Lists) -> list[Entry]:
    """The games of a file in any layout."""
    text = pastes.plain(text)
    if rows := _json_rows(text):
        return [_entry(row, lists) for row in rows]
    rows = line_rows(text, COMMENT)
    index = next((i for i, row in enumerate(rows) if _is_header(row, lists)), None)
    if index is None:
        return entries_in(text, lists)
    _check_has_first_guess(rows[index])
    above = "\n".join(text.splitlines()[: number_of(rows[index].place) - 1])
    return entries_in(above, lists) + [_entry(row, lists) for row in named_rows(rows[index:])]


def number_of(place: str) -> int:
    return int(place.split()[1])


def _json_rows(text: str) -> list[Row]:
    try:
        return json_rows(text, joins_words=True) if is_json(text) else []
    except (ValueError, RecursionError) as error:
        if re.match(r'\s*\[\s*[\[{"]', text):
            raise InputError(f"The file of games is not whole JSON: {error}.") from None
        return []  # A line may start with [spoiler], or be JSON by itself.


def _is_header(row: Row, lists: Lists) -> bool:
    """GUESS, WORDS and FIRST may be played, so one of the names must be no word of the game."""
    names = [cell.lower() for cell in row.cells]
    guesses = [name for name in names if _holds_guesses(name)]
    has_list = row.mark != " " and any(name in ("guess", "guesses", "words") for name in names)
    no_words = (name for name in names if name not in lists.known and not name.isdigit())
    is_sure = any(name in guesses or re.fullmatch(_OTHER, name) for name in no_words)
    return (len(guesses) > 1 or has_list) and is_sure and not re.search(r"\d\d|\d/", row.text)


def _check_has_first_guess(header: Row) -> None:
    first = min((cell for cell in header.cells if _holds_guesses(cell.lower())), key=_turn_of)
    if _turn_of(first) > 1:
        raise InputError(
            f"In {header.place}, no column before {quoted(first)} is named as a guess. "
            'Head the first "Guess 1".'
        )


def _holds_guesses(name: str) -> bool:
    return re.fullmatch(_GUESSES, name) is not None


def _turn_of(name: str) -> int:
    """The turn that a column's name tells, or else the first."""
    spelt = (turn for turn, word in enumerate(_ORDINALS, 1) if word in name.lower())
    return int(digit[0]) if (digit := re.search(r"\d", name)) else next(spelt, 1)


def _entry(row: Row, lists: Lists) -> Entry:
    if not row.names:
        return entry_of(row.place, row.text, row.text, lists)
    # Guesses with commas between them may run on past the last name.
    named = zip(chain(row.names, repeat(row.names[-1])), row.cells, strict=False)
    cells = sorted(named, key=lambda pair: _turn_of(pair[0]))

    def under(pattern: str) -> list[str]:
        return [cell for name, cell in cells if cell and re.fullmatch(pattern, name)]

    guesses = under(_GUESSES)
    counts = [cell for cell in guesses if re.fullmatch(r"[\dXx](?:/6)?\*?", cell)]
    words = " ".join(cell for cell in guesses if cell not in counts and cell.strip("-–"))
    entry = entry_of(row.place, row.text, words, lists)
    entry.dated = day_in(" ; ".join(under(_DAY)))
    scores = under(_SCORE) + counts
    entry.is_starred = any(map(pastes.is_starred, scores))
    if any(re.fullmatch(_LOST, cell) for cell in scores + under(_OUTCOME)):
        entry.score = "X"
    else:
        entry.score = next((cell[0] for cell in scores if re.match(r"\d\b", cell)), None)
    others = [(name, cell) for name, cell in cells if not _holds_guesses(name)]
    column = named_column([name for name, _ in others])
    entry.answer = None if column is None else others[column][1] or None
    return entry
