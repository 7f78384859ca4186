"""Cutting typed or pasted text into tokens, and telling its rows from what surrounds them.

Compiling the long expressions would slow every lookup, so a cheap test comes before each.
"""

import re
import unicodedata
from itertools import pairwise
from typing import Literal, NamedTuple

from treegen.errors import InputError, flag
from treegen.rules.letters import LETTERS, Alphabet

_SPELLINGS = {"G": "gG2🟩🟧", "Y": "yYpP1🟨🟦🟪", "B": "bB0.-_xX⬛⬜"}
TILES = {symbol: tile for tile, symbols in _SPELLINGS.items() for symbol in symbols}
_SQUARES = "🟩🟧🟨🟦🟪⬛⬜"
_NAMES = ("green", "orange", "yellow", "blue", "purple", "black", "white")
_SHORTCODE = rf"(?i):(?:large_)?({'|'.join(_NAMES)})(?:_large)?_square:"
_INVISIBLE = dict.fromkeys(map(ord, "\ufe0e\ufe0f\u200b\u200e\u200f\u2060\ufeff"))
#: In Sutom blue is grey, where Wordle's is yellow. Two red squares alone are another game's score.
_SUTOM_SQUARES, _SUTOM_ROW = str.maketrans("🟥🟡🟦", "🟩🟨⬛"), "(?=🟦*[🟥🟡])[🟥🟡🟦]{3}"

_SPOILER = r"\|\||>!|!<|(?i:\[/?spoiler\])"
_MARKUP = rf"{_SPOILER}|^[>\s]+|[*`]|\\$|#[^\W\d]\w*"  # And quoting, bold, code, breaks and tags.
_OPENING_STARS, _CLOSING_STARS = r"(?<![^\s>|(_])\*+(?![\s*])", r"(?<=[^\s>|(_*])\*+"
_LINK = r"\[[^][]*\]\(http\S*|<?https?://\S*|(?:www\.|[\w.-]+\w\.(?:com|org|net|[a-z]+/))\S*"
_NUMBER = r"\d+(?:[,.\s]\d{3}\b)*"
_BOARD = r"Board \d\d?\W*$"
_HEADER = rf"(?:Wordle\s+#?|#){_NUMBER}(?:\s+[\dX]+/\d+)?|(?:{_NUMBER}\s+)?[\dX]+/\d+|{_BOARD}"
SCORE = r"(?<![\w/])([\dXx])/(\d)(?![\w/])\*?"
#: A game's name with its number, as in `Wordle 1.000` or `Scoredle 3/6`, or a score.
HEADING = (
    rf"(?:(?i:\bWordle)|^\W*[A-Z]\w\w+dle)\s+(?:#?{_NUMBER}(?![\d/-])|(?={SCORE}))"
    rf"|#{_NUMBER}|{SCORE}"
)
_LEFT = "words?|left|remaining|restante?s?|rimast[ae]|übrig"  # The page shares in its own language.
_WORDS_LEFT = rf"(?:[-–] )?\d[\d,.\u202f]*(?:\s+(?:{_LEFT})\b)+"
_ASIDE = r"[-–•:=()\[\]]? ?(?:\d+\.?\d*)?"  # A mark, a number or both, such as "- 37" or "1."
#: The title of a game of several boards, the heading of one board, or the keycaps of its score.
_SHARED_BOARDS = (
    r"(?im)^\W*(?:\w+ ){0,2}(?:D|Qu|Oct|Sedec|Duotrig)ordle\b(?:\W*\d| *$)"
    rf"|^\W*{_BOARD}|\d\u20e3\d\u20e3"
)


class Token(NamedTuple):
    kind: Literal["word", "colours", "header", "other"]
    text: str


Line = list[Token]
EQUALS, COMMA, _COLON = Token("other", "="), Token("other", ","), Token("other", ":")


def plain(text: str) -> str:
    """With squares for shortcodes, and nothing invisible."""
    if ":" in text:
        text = re.sub(_SHORTCODE, lambda code: _SQUARES[_NAMES.index(code[1].lower())], text)
    if text.isascii():
        return text
    text = text.translate(_INVISIBLE)
    if re.search(_SUTOM_ROW, text):
        text = text.translate(_SUTOM_SQUARES)
    return unicodedata.normalize("NFC", text)


def is_tiles(text: str) -> bool:
    return all(symbol in TILES for symbol in text.replace(" ", ""))


def has_squares(text: str) -> bool:
    return any(square in text for square in _SQUARES)


def is_starred(text: str) -> bool:
    """Whether a score has the star of hard mode, as in `4/6*`, and not just markup's stars."""
    for line in plain(text).splitlines() if "*" in text else ():
        score = re.search(r"[\dX]/\d\d?(\**\\\*|\*+(?![\d*]))", line)
        has_spare_star = _stars(_CLOSING_STARS, line) > _stars(_OPENING_STARS, line)
        if score and (has_spare_star or "\\" in score[1]):
            return True
    return False


def is_shared_boards(text: str) -> bool:
    """Whether `plain` text was shared from a game of several boards."""
    may_be = "ordle" in text.lower() or "board" in text.lower() or "\u20e3" in text
    return may_be and bool(re.search(_SHARED_BOARDS, text))


def puzzle_number(text: str) -> int | None:
    """The number in a heading such as `Wordle 1,181 4/6`."""
    text = plain(text)
    found = "Wordle" in text and re.search(rf"Wordle\s+#?({_NUMBER})(?![\d/=-])", text)
    digits = re.sub(r"\D", "", found[1]) if found else ""
    return int(digits) if 0 < len(digits) <= 4 else None  # Five digits are a row of colours.


def stated_score(text: str) -> str | None:
    """The `4` of `4/6`, or the `X` of a loss."""
    scores = (guesses.upper() for guesses, turns in re.findall(SCORE, text) if turns == "6")
    return next(scores, None)


def _stars(pattern: str, text: str) -> int:
    return sum(map(len, re.findall(pattern, text)))


def tokenise(line: str, length: int, alphabet: Alphabet, needs_words: bool = False) -> Line:
    """The tokens of a line of `plain` text. Tiles with spaces between them are one token."""
    line = re.sub(_WORDS_LEFT, " ", line) if has_squares(line) else line
    tokens: Line = []
    is_typed = not alphabet.symbols and all(each.isalpha() or each in " =" for each in line)
    for piece in re.finditer("[^ =]+|=" if is_typed else _pieces(length, alphabet), line):
        text, rest = piece[0], line[piece.end() :].lstrip()
        is_word = piece.lastgroup == "symbols" or (text.isalpha() and not is_tiles(text))
        if is_tiles(text) and not needs_words:  # Digits are colours too, unless colours follow.
            is_word = is_word and rest.startswith((*"GYBgyb", *_SQUARES))
        if piece.lastgroup == "header":
            tokens.append(Token("header", text))
        elif piece.lastgroup == "markup":
            continue
        elif is_word or (rest.startswith("=") and text.isprintable() and not has_squares(text)):
            tokens.append(Token("word", text))
        else:
            if tokens and _are_one_row(tokens[-1].text, text, length):
                text = f"{tokens.pop().text} {text}"
            is_colours = is_tiles(text) and len(text.replace(" ", "")) == length
            tokens.append(Token("colours" if is_colours else "other", text))
    return _without_header(tokens) if any(kind == "header" for kind, _ in tokens) else tokens


def _pieces(length: int, alphabet: Alphabet) -> str:
    """A word of symbols is looked for first, since 10*2/4=5 would pass for markup and a header."""
    squares = f"[{_SQUARES}]{{{length},}}"
    unbroken = rf"(?:(?!{squares})[^\s=,:#()\[\]<>!|*`\\])+"
    pieces = rf"(?P<markup>{_MARKUP}|{_LINK})|(?P<header>{_HEADER})|{squares}|{unbroken}|\S"
    word = rf"(?<![^\s,])(?P<symbols>(?i:[{re.escape(alphabet.tiles)}]{{{length}}}))(?![^\s,=])"
    return f"{word}|{pieces}" if alphabet.symbols else pieces


def _are_one_row(first: str, second: str, length: int) -> bool:
    """A number such as 112 is a count of words, and never part of a row."""
    has_count = any(part.isdigit() and len(part) > 1 for part in (first, second))
    tiles = first.replace(" ", "") + second
    return is_tiles(tiles) and len(tiles) <= length and not has_count


def has_row(line: Line) -> bool:
    """Whether a line has colours, even miscounted, and not just remarks, numbers or dashes."""
    for kind, text in line:
        is_lettered = is_tiles(text) and len(text) > 2 and re.search("[gybGYB]", text)
        if kind == "colours" or text == "=" or has_squares(text) or is_lettered:
            return True
    return False


def _without_header(line: Line) -> Line:
    """Drop a header such as `Wordle 1,010 4/6*`, and a remark between it and the first row."""
    start = next((place for place, token in enumerate(line) if has_row([token])), len(line))
    lead = [token for token in line[:start] if token.kind != "other"]
    rows = [token for token in line[start:] if token.kind != "header"]
    is_one_word = [token.kind for token in lead[-2:]] == ["header", "word"]
    return lead[-1:] + rows if rows and (is_one_word or rows[0] == EQUALS) else rows


def as_typed(line: Line, source: str) -> Line:
    """A line of squares without its counts and brackets, and with each word before its colours."""
    if not has_squares(source):
        return line
    line = [each for each in line if each.kind != "other" or not re.fullmatch(_ASIDE, each.text)]
    kinds = [token.kind for token in line]
    if kinds[:1] == ["colours"] and (kinds[-1] == "word" or re.search(_SPOILER, source)):
        for place in (place for place, kind in enumerate(kinds) if kind == "word"):
            line[place - 1], line[place] = line[place], line[place - 1]
    return line


def words_listed(line: Line, length: int) -> list[str]:
    """The words of a line that has nothing else but a label, numbering and separators."""
    words: list[str] = []
    for kind, text in line[line.index(_COLON) :] if _COLON in line[:-1] else line:
        words += [text] if kind == "word" else re.findall(r"[^\W\d_]+", text)
    return words if all(len(word) == length for word in words) and not has_row(line) else []


def check_one_board(lines: list[str], length: int) -> None:
    """One line may hold several turns, but a grid of such lines is several boards."""
    wide_lines = 0
    for line in filter(has_squares, map(plain, lines)):
        kinds = [kind for kind, _ in tokenise(line, length, LETTERS) if kind != "other"]
        wide_lines += ("colours", "colours") in pairwise(kinds)
    if wide_lines > 1 or is_shared_boards(plain("\n".join(lines))):
        raise InputError(
            "This looks to be a game of several boards. For lookup and play, give "
            f"{flag('--boards')}; for one board, put each row on its own line."
        )
