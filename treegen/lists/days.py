"""The day of each past answer, as a puzzle number, from its date or its number."""

import datetime
import re

from treegen.errors import InputError, flag, quoted

#: A date, a puzzle number, or either of those as text.
Day = datetime.date | int | str
#: The day of puzzle 0.
FIRST_DAY = "2021-06-19"

_MONTHS = "January February March April May June July August September October November December"
_SHORT_MONTHS = [name[:3].lower() for name in _MONTHS.split()]
_MONTH = "|".join([*_MONTHS.split(), "Sept", *map(str.title, _SHORT_MONTHS)])
_ANY_MONTH = f"(?:{_MONTH}|{_MONTH.lower()}|{_MONTH.upper()})"
_DAY, _END = r"\d\d?(?:st|nd|rd|th)?", r"(?![-/.]?\d|=)"
DATE = (
    rf"\b(?:20\d\d[-/.]\d\d?[-/.]\d\d?|20\d\d[01]\d[0-3]\d"
    rf"|\d\d?[-/.](?:\d\d?|{_ANY_MONTH})[-/.](?:20)?\d\d"
    rf"|(?:{_ANY_MONTH}\.? {_DAY}|{_DAY} {_ANY_MONTH}\.?),? 20\d\d){_END}"
)
#: A part of one gives no day. Its case tells March from the answer MARCH.
ANY_DATE = (
    rf"{DATE}|\b(?:{_ANY_MONTH} 20\d\d|(?:{_MONTH}) {_DAY}){_END}|(?:^|\s){_DAY} (?:{_MONTH})\b"
    r"|^\W*(?:(?:[Tt]oday|TODAY|[Yy]esterday)(?=\s*[-–:]\s*\S)|Today(?=\W+[A-Z]{2}))"
)
PUZZLE_NUMBER = r"(?:#|\b[Ww]ordle) ?(\d,\d{3}|\d{1,4})\b"
#: A list that has numbers this low is counting rows or guesses, unless it has these answers.
_FIRST_ANSWERS = ("cigar", "rebut", "sissy", "humph", "awake", "blush", "focal")


def days_of(answers: list[str], lines: list[str]) -> list[int | None]:
    """`lines` has the text beside each answer. Where day and month could swap, there is no day."""
    # One line may hold every answer, so each is read once.
    read = {line: (re.search(DATE, line, re.ASCII), _number_in(line)) for line in set(lines)}
    dates, numbers = [read[line][0] for line in lines], [read[line][1] for line in lines]
    one, other = (
        [_day_of(date[0], day_first) if date else None for date in dates]
        for day_first in (False, True)
    )
    if one.count(None) != other.count(None):
        one = other = min(one, other, key=lambda days: days.count(None))
    first = dict(enumerate(_FIRST_ANSWERS))
    pairs = zip(numbers, answers, strict=True)
    if any(number in first and answer != first[number] for number, answer in pairs):
        numbers = [None] * len(lines)
    both = zip(one, other, numbers, strict=True)
    return [day if day is not None and day == same else number for day, same, number in both]


def _day_of(date: str, day_first: bool) -> int | None:
    month, day, year = re.findall(r"^20\d\d|20\d\d$|\d\d?|[a-z]{3,}", date.lower())
    if len(month) == 4 and month.isdigit():
        year, month, day = month, day, year
    elif day.isalpha() or (day_first and month.isdigit()):
        month, day = day, month
    month_number = int(month) if month.isdigit() else _SHORT_MONTHS.index(month[:3]) + 1
    return day_of_iso(f"20{year[-2:]:0>2}-{month_number:02}-{int(day):02}")


def day_of_iso(date: str) -> int | None:
    try:
        found = datetime.date.fromisoformat(date)
    except ValueError:
        return None
    days = (found - datetime.date.fromisoformat(FIRST_DAY)).days
    return days if days >= 0 else None


def today() -> int:
    """By the player's own date, as the game goes."""
    return puzzle_of(datetime.date.today())


def date_of(day: int) -> datetime.date:
    return datetime.date.fromisoformat(FIRST_DAY) + datetime.timedelta(day)


def puzzle_of(given: Day) -> int:
    """The number of the puzzle on a day that someone names."""
    text = given.isoformat()[:10] if isinstance(given, datetime.date) else str(given).strip()
    number = re.fullmatch(r"#?([0-9][,. ]?[0-9]{3}|[0-9]{1,3})", text)
    day = int(re.sub(r"\D", "", number[1])) if number else day_of_iso(text)
    if day is None:
        raise InputError(
            f"{quoted(text)} is not the day of a puzzle. Give {flag('--date')} a date from "
            f"{FIRST_DAY} on, written like that one, or a puzzle number such as 1181."
        )
    return day


def _number_in(line: str) -> int | None:
    """The number that is marked as a puzzle's, or else the only one."""
    line = re.sub(ANY_DATE, " ", line, flags=re.ASCII)
    marked = [number.replace(",", "") for number in re.findall(PUZZLE_NUMBER, line, re.ASCII)]
    found = marked or re.findall("[0-9]+", line)
    return int(found[0]) if len(found) == 1 and len(found[0]) <= 4 else None
