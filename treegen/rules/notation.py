"""Reading colours as people give them: letters, digits, squares, shortcodes and share grids."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from treegen.errors import InputError, quoted

_SPELLINGS = {"G": "gG2🟩🟧", "Y": "yY1🟨🟦", "B": "bB0.-_xX⬛⬜"}
_TILES = {symbol: tile for tile, symbols in _SPELLINGS.items() for symbol in symbols}
_SQUARES = {
    "green": "🟩",
    "orange": "🟧",
    "yellow": "🟨",
    "blue": "🟦",
    "white": "⬜",
    "black": "⬛",
}
_SHORTCODE = rf"(?i):(?:large_)?({'|'.join(_SQUARES)})(?:_large)?_square:"
_INVISIBLE = dict.fromkeys(map(ord, "\ufe0e\ufe0f\u200b\ufeff"))
_HEADER = r"\b[\dX]+/\d+|^\W*Wordle\s+#?\d[\d,. ]*$|^\s*https?://"


class TypedRow(NamedTuple):
    """A row as a player gives it. With no word, the suggested one was played."""

    word: str | None
    pattern: str


def parse_rows(text: str, length: int) -> list[TypedRow]:
    """Read any number of rows, each `PATTERN` or `WORD=PATTERN`, on one line or several."""
    if ":" in text:
        text = re.sub(_SHORTCODE, lambda match: _SQUARES[match[1].lower()], text)
    lines = text.translate(_INVISIBLE).splitlines()
    if any(map(_has_squares, lines)):
        # In a share grid, whatever else is said around the squares is not colours.
        lines = [line for line in lines if _has_squares(line) or _could_be_rows(line)]
    return [typed for line in lines for typed in _parse_line(_without_header(line), length)]


def _has_squares(line: str) -> bool:
    return any(square in line for square in _SQUARES.values())


def _could_be_rows(line: str) -> bool:
    return "=" in line or all(symbol in _TILES for symbol in "".join(line.split()))


def _without_header(line: str) -> str:
    """Drop a header such as `Wordle 1,010 4/6*`, keeping any squares that follow on its line."""
    if ("/" in line or "Wordle" in line) and re.search(_HEADER, line):
        return re.sub(f"^[^{''.join(_SQUARES.values())}]*", "", line)
    return line


def _parse_line(line: str, length: int) -> Iterator[TypedRow]:
    tokens = line.replace(",", " ").replace("=", " = ").split()
    word: str | None = None
    tiles = ""
    for token, following in zip(tokens, [*tokens[1:], ""], strict=False):
        is_tiles = all(symbol in _TILES for symbol in token)
        if token == "=" and word and not tiles:
            continue
        if not (word or tiles) and token.isprintable() and _is_word(token, following, is_tiles):
            word = token
            continue
        if not is_tiles:
            raise _not_colours(token, length)
        if tiles and len(tiles + token) > length:
            raise _wrong_length(tiles, length)
        tiles += token
        if len(tiles) > length:
            raise _wrong_length(tiles, length)
        if len(tiles) == length:
            yield TypedRow(word, "".join(_TILES[symbol] for symbol in tiles))
            word, tiles = None, ""
    if tiles:
        raise _wrong_length(tiles, length)
    if word:
        raise _not_colours(word, length)


def _is_word(token: str, following: str, is_tiles: bool) -> bool:
    """A word comes before `=`, or before its colours; mostly-tile text is a mistyped pattern."""
    strangers = sum(symbol not in _TILES for symbol in token)
    return following == "=" or (not is_tiles and token.isalpha() and strangers > 1)


def _not_colours(text: str, length: int) -> InputError:
    example = ("BYBBG" * 2)[:length]
    return InputError(
        f"{quoted(text)} is not a row of colours. Write G for green, Y for yellow and B for grey, "
        f"as in {example}; if you played another word, write WORD={example}."
    )


def _wrong_length(tiles: str, length: int) -> InputError:
    return InputError(
        f"{quoted(tiles)} has {len(tiles)} tiles, but a row has {length}. "
        "Give one colour for each letter."
    )
