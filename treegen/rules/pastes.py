"""What surrounds the squares in a pasted game: markup, headers, and lists of the words played."""

import re
import unicodedata
from itertools import groupby

from treegen.errors import InputError, flag
from treegen.phrases import counted

_SQUARES = {
    "green": "🟩",
    "orange": "🟧",
    "yellow": "🟨",
    "blue": "🟦",
    "purple": "🟪",  # As Nerdle shows a tile that is out of place.
    "white": "⬜",
    "black": "⬛",
}
_SHORTCODE = rf"(?i):(?:large_)?({'|'.join(_SQUARES)})(?:_large)?_square:"
SQUARE = f"[{''.join(_SQUARES.values())}]"
_INVISIBLE = dict.fromkeys(map(ord, "\ufe0e\ufe0f\u200b\u200e\u200f\u2060\ufeff"))
SPOILER = r"\|\||>!|!<|(?i:\[/?spoiler\])"
#: Spoiler marks, quoting, bold, code and line breaks, as chats and forums write them.
_MARKUP = rf"{SPOILER}|^[>\s]+|[*`]|\\$"
_LINK_OR_TAG = (
    r"\[[^][]*\]\(http\S*|<?https?://\S*|#[^\W\d]\w*"
    r"|(?<!\S)(?:www\.|[\w.-]+\w\.(?:com|org|net|[a-z]{2,}(?=/))\b)\S*"
)
NUMBER = r"\d+(?:[,.\s]\d{3}\b)*"
HEADER = rf"(?:\bWordle\s+|#)#?{NUMBER}(?:\s+[\dX]+/\d+)?|(?:\b{NUMBER}\s+)?\b[\dX]+/\d+"
#: The title of a game of several boards, or the heading of one of them.
BOARDS_TITLE = (
    r"(?im)^\W*(?:\w+ ){0,2}(?:D|Qu|Oct|Sedec|Duotrig)ordle\b(?:\W*\d| *$)|^\W*Board \d\d?\W*$"
)


def plain(text: str) -> str:
    """With squares for shortcodes, and nothing invisible."""
    if ":" in text:
        text = re.sub(_SHORTCODE, lambda match: _SQUARES[match[1].lower()], text)
    return unicodedata.normalize("NFC", text.translate(_INVISIBLE))


def unmarked(line: str) -> str:
    return re.sub(_LINK_OR_TAG, " ", re.sub(_MARKUP, " ", line))


def has_squares(line: str) -> bool:
    return any(square in line for square in _SQUARES.values())


def check_one_board(lines: list[str], length: int) -> None:
    """One line may hold several turns, but a grid of such lines is several boards."""
    row = rf"(?:{SQUARE}\s*){{{length}}}"
    if sum(bool(re.search(rf"{row}[|\s]*{row}", plain(line))) for line in lines) > 1:
        raise InputError(
            "This looks to be several boards side by side, and not one game. Use "
            f"{flag('--boards')} for that; for one game, put each row on its own line."
        )


def check_one_game(lines: list[str], length: int) -> None:
    """A game starts with the first row, and with the first after a win or a header."""
    games, is_between = 0, True
    for line in lines:
        is_between = is_between or bool(re.search(r"\b[\dX]/\d\b", line))
        if has_squares(line):
            games += is_between
            is_between = bool(re.search(rf"(?:[🟩🟧]\s*){{{length}}}", line))
    if games > 1:
        raise InputError(f"This paste holds {games} games. Give one at a time.")


def listed_words(lines: list[str], length: int, count: int) -> list[str]:
    """The words listed over or under a grid, if there is one for each of its `count` rows."""
    found = [_words_of(line, length) for line in lines if line.strip()]
    blocks = [[w for words in run for w in words] for held, run in groupby(found, bool) if held]
    for choices in ([[word for block in blocks for word in block]], blocks):
        if len(fitting := [words for words in choices if len(words) == count]) == 1:
            return fitting[0]
    return []


def refuse_listed_words(lines: list[str], length: int, count: int) -> None:
    """For a grid that needs words, when `listed_words` found none."""
    if words := sum(len(_words_of(line, length)) for line in lines):
        raise InputError(
            f"This grid has {counted(count, 'row')}, but {counted(words, 'word')} listed with it. "
            "Give one word for each row, or put each beside its colours."
        )


def _words_of(line: str, length: int) -> list[str]:
    """The words of a line that has nothing else but a label, numbering and separators."""
    words = re.findall(r"[^\W\d_]+", re.sub(r"^[^:]*:(?=\W*\w)", "", unmarked(line)))
    is_list = not has_squares(line) and not re.search(HEADER, line)
    return words if is_list and all(len(word) == length for word in words) else []
