"""Reading colours as people give them: letters, digits, squares, shortcodes and share grids."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

from treegen.errors import InputError, flag, quoted
from treegen.rules.letters import LETTERS, Alphabet
from treegen.rules.pastes import (
    BOARDS_TITLE,
    HEADER,
    NUMBER,
    SPOILER,
    SQUARE,
    check_one_board,
    check_one_game,
    has_squares,
    listed_words,
    plain,
    refuse_listed_words,
    unmarked,
)
from treegen.rules.patterns import is_win

_SPELLINGS = {"G": "gG2🟩🟧", "Y": "yYpP1🟨🟦🟪", "B": "bB0.-_xX⬛⬜"}
_TILES = {symbol: tile for tile, symbols in _SPELLINGS.items() for symbol in symbols}
_COUNT = rf"[-–:,(\[\s]*{NUMBER}(?:\s+(?:words?|left|remaining))*[)\]]?"


class TypedRow(NamedTuple):
    """A row as a player gives it. With no word, the suggested one was played."""

    word: str | None
    pattern: str


class TypedTurn(NamedTuple):
    """A row of several boards as a player gives it: a pattern for each board, or each open one.

    A dash in the place of a solved board gives an empty pattern.
    """

    word: str | None
    patterns: tuple[str, ...]


def parse_turns(
    text: str, length: int, alphabet: Alphabet = LETTERS, boards: int = 1
) -> list[TypedTurn]:
    """Read typed or pasted rows. Those of several boards are joined by commas, or share a line."""
    if boards == 1:
        return [TypedTurn(word, (pattern,)) for word, pattern in parse_rows(text, length, alphabet)]
    if re.search(BOARDS_TITLE, text):
        return _shared_turns(plain(text).splitlines(), length, alphabet)
    turns: list[TypedTurn] = []
    # A shell parts a word from its colours, and colours from the comma before them.
    joined = re.sub(rf"(?m)^(\w{{{length}}})\n", _joined_if_word, re.sub(r"\s*,\s*", ",", text))
    for line in joined.splitlines():
        for piece in _comma_groups(line) if "," in line else [line]:
            for i, (word, pattern) in enumerate(_cells(piece, length, alphabet)):
                if word or i == 0:
                    turns.append(TypedTurn(word, ()))
                turns[-1] = turns[-1]._replace(patterns=(*turns[-1].patterns, pattern))
    return turns


def _cells(text: str, length: int, alphabet: Alphabet) -> list[TypedRow]:
    """Among whole patterns, a dash alone is a solved board and not a grey tile."""
    parts, won = re.split(r"(?<![^\s,=])[-–](?![^\s,])", text), "G" * length
    others = re.split(r"[\s,=]+", plain(" ".join(parts)))
    if not any(others) or any(0 < len(token) < length for token in others):
        return parse_rows(text, length, alphabet)
    rows = parse_rows(won.join(parts), length, alphabet)
    for count in range(1, len(parts)):
        index = len(parse_rows(won.join(parts[:count]) + won, length, alphabet)) - 1
        rows[index] = rows[index]._replace(pattern="")
    return rows


def _shared_turns(lines: list[str], length: int, alphabet: Alphabet) -> list[TypedTurn]:
    """A share text has its boards in bands, each padded with blanks once it is solved."""
    boards: list[list[str]] = []
    beside: dict[int, str] = {}
    for is_band, band in groupby(
        lines, lambda line: bool(re.search(f"{SQUARE}{{{length}}}", line))
    ):
        grid = [parse_rows(line, length, alphabet) for line in band] if is_band else []
        beside |= {turn: word for turn, rows in enumerate(grid) for word, _ in rows if word}
        for column in zip_longest(*grid):
            patterns = [row.pattern for row in column if row]
            wins = [turn for turn, pattern in enumerate(patterns, 1) if is_win(pattern)]
            boards.append(patterns[: min(wins, default=None)])
    turns = list(zip_longest(*boards, fillvalue=""))
    words = [beside[turn] for turn in range(len(turns)) if turn in beside]
    words = words if len(words) == len(turns) else listed_words(lines, length, len(turns))
    if not turns or not words:
        raise InputError(
            "This share text does not give a word for each turn, so type each word with its "
            "colours on every board, as in CRANE=BYBBG,GBBBB."
        )
    return list(map(TypedTurn, words, turns))


def _joined_if_word(line: re.Match[str]) -> str:
    return line[0] if _is_tiles(line[1]) else f"{line[1]} "


def _comma_groups(line: str) -> list[str]:
    """Split at the spaces that follow colours, so that a word stays with its own."""
    groups = [""]
    for token in re.sub(r"\s*=\s*", "=", line).split():
        groups[-1] += f" {token}"
        if _is_tiles(plain(re.split("[,=]", token)[-1])):
            groups.append("")
    return groups


def parse_rows(text: str, length: int, alphabet: Alphabet = LETTERS) -> list[TypedRow]:
    """Read any number of rows, typed as `PATTERN` or `WORD=PATTERN`, or pasted from a chat."""
    return _parse_spelt(text, length, alphabet, bare_words=False)


def parse_played(
    text: str, length: int, alphabet: Alphabet = LETTERS
) -> list[tuple[str, str | None]]:
    """The words of a game as they were typed, each with its pattern if one was given."""
    rows = _parse_spelt(text, length, alphabet, bare_words=True)
    played = [(word, pattern or None) for word, pattern in rows if word]
    if len(played) < len(rows):
        turn = [word for word, _ in rows].index(None) + 1
        lack = f"Row {turn} has colours but no word" if played else "This grid has no words"
        raise InputError(
            f"{lack}, and colours alone do not say what was played. "
            "Give the words: alone, beside their colours, or listed under the grid."
        )
    return played


def flag_among(arguments: Sequence[str], length: int, alphabet: Alphabet) -> str | None:
    """The first of a command's arguments that is a flag, like `--jsno`, and not like `--g-y`."""
    for name in (each.partition("=")[0] for each in arguments if each.startswith("-")):
        is_word = len(name) == length and alphabet.spells(name)
        if is_word or not re.fullmatch(r"--?[a-zA-Z][\w-]*", name):
            continue
        # A row may come in pieces, so -y is a flag only if its tiles are left over.
        tiles = "".join(filter(_is_tiles, re.split(r"[\s,=]", " ".join(arguments))))
        if not _is_tiles(name) or (len(name) % length and len(tiles) % length):
            return name
    return None


def _parse_spelt(text: str, length: int, alphabet: Alphabet, bare_words: bool) -> list[TypedRow]:
    """Words of digits and symbols go in disguise, or they would pass for colours and markup."""
    if not alphabet.symbols:
        return _parse(text, length, bare_words)

    def disguised(found: re.Match[str]) -> str:
        has_colours = re.match(rf"[ \t]*(?:[=GYBgyb]|{SQUARE})", text[found.end() :])
        is_word = bare_words or has_colours or not _is_tiles(found[0])
        return alphabet.disguised(found[0]) if is_word else found[0]

    word = rf"(?i)(?<![^\s,])[{re.escape(alphabet.tiles)}]{{{length}}}(?![^\s,=])"
    try:
        rows = _parse(re.sub(word, disguised, text), length, bare_words)
    except InputError as error:
        raise InputError(alphabet.undisguised(str(error))) from None
    return [row._replace(word=row.word and alphabet.undisguised(row.word)) for row in rows]


def _parse(text: str, length: int, bare_words: bool) -> list[TypedRow]:
    lines = plain(text).splitlines()
    is_grid = any(map(has_squares, lines))
    if is_grid:
        check_one_board(lines, length)
    if re.search(BOARDS_TITLE, text):
        raise InputError(
            f"This is a game of several boards. For lookup and play, give {flag('--boards')}."
        )
    check_one_game(lines, length)
    rows: list[TypedRow] = []
    strays = []
    for pasted in lines:
        line = _without_wrapping(pasted, length)
        if has_squares(line):
            rows += _parse_squares(line, length, bare_words, bool(re.search(SPOILER, pasted)))
        elif not is_grid or _could_be_rows(line, length):
            rows += _parse_line(line, length, bare_words)
        elif len(line) == length and line.isalpha() and (line.isupper() or bare_words):
            strays.append(line)
    is_wordless = is_grid and not any(word for word, _ in rows)
    if is_wordless and (words := _words_for_grid(lines, length, len(rows), bare_words)):
        return [row._replace(word=word) for row, word in zip(rows, words, strict=True)]
    if strays:
        raise InputError(
            f"{quoted(strays[0])} is on a line by itself, so it may be a word played or a remark. "
            "Put it beside its colours, or remove it."
        )
    return rows


def _words_for_grid(lines: list[str], length: int, count: int, are_needed: bool) -> list[str]:
    """Where rows can do without words, a word or two that read as a remark are taken for one."""
    if not are_needed:
        said = [line for line in lines if count > 2 or line != line.capitalize()]
        return listed_words(said, length, count) if count > 1 else []
    if not (words := listed_words(lines, length, count)):
        refuse_listed_words(lines, length, count)
    return words


def _is_tiles(text: str) -> bool:
    return all(symbol in _TILES for symbol in text)


def _could_be_rows(text: str, length: int) -> bool:
    """Tells colours from what else is said around a grid: remarks, counts and ruled lines."""
    tokens = text.replace(",", " ").split()
    joined = "".join(tokens)
    if "=" in text or any(len(token) == length and _is_tiles(token) for token in tokens):
        return True
    is_word = bool(tokens) and len(tokens[0]) == length and tokens[0].isalpha()
    if is_word and len(joined) > length and len(joined) % length == 0:
        return _could_be_rows(" ".join(tokens[1:]), length)
    return _is_tiles(joined) and (len(joined) % length == 0 or bool(re.search("[bgyBGY]", joined)))


def _without_wrapping(line: str, length: int) -> str:
    """Drop markup, links, tags and a header such as `Wordle 1,010 4/6*`, but never a row."""
    if _is_tiles(line):
        return line
    line = unmarked(line)
    parts = re.split(HEADER, line)
    if len(parts) > 1:
        line = " ".join(_without_remark(part, length) for part in parts)
    return line.strip()


def _without_remark(text: str, length: int) -> str:
    """What is left of the text beside a header, from its first row on."""
    lead = re.split(SQUARE, text, maxsplit=1)[0]
    is_played = lead != text and re.fullmatch(rf"\s*[^\W\d_]{{{length}}}\W*", lead)
    return text if is_played or _could_be_rows(lead, length) else text[len(lead) :]


def _parse_squares(line: str, length: int, bare_words: bool, has_spoiler: bool) -> list[TypedRow]:
    """Typed words come before their colours. In a paste they may follow, and so may a count."""
    if has_spoiler and (rows := _annotated_rows(line, length)):
        return rows
    try:
        return list(_parse_line(line, length, bare_words=False))
    except InputError:
        return _annotated_rows(line, length) or list(_parse_line(line, length, bare_words))


def _annotated_rows(line: str, length: int) -> list[TypedRow]:
    """The rows of a line whose words all follow their squares, or all lead; else nothing."""
    squares = rf"(?P<squares>(?:{SQUARE}\s*){{{length}}})(?!{SQUARE})"
    word, gap = rf"(?P<word>[^\W\d_]{{{length}}})\b", r"[-–:=(\s]*"
    line = re.sub(r"^(?:\d+[.):]|[-•])\s+", "", line)  # An item of a list.
    for row in (rf"{squares}(?:{gap}{word}\)?)?", rf"{word}{gap}{squares}"):
        form = re.compile(rf"{row}(?:{_COUNT})?[,\s]*")
        if not form.sub("", line):
            return [
                TypedRow(found["word"], _pattern("".join(found["squares"].split())))
                for found in form.finditer(line)
            ]
    return []


def _pattern(tiles: str) -> str:
    return "".join(_TILES[symbol] for symbol in tiles)


def _parse_line(line: str, length: int, bare_words: bool) -> Iterator[TypedRow]:
    """With `bare_words`, a word may have no colours, and its pattern is then empty."""
    tokens = line.replace(",", " ").replace("=", " = ").split()
    word: str | None = None
    tiles = ""
    for token, following in zip(tokens, [*tokens[1:], ""], strict=False):
        if token == "=" and word and not tiles:
            continue
        if not tiles and _is_word(token, following, bare_words):
            if word and not bare_words:
                raise _no_colours(word, length)
            if word:
                yield TypedRow(word, "")
            word = token
            continue
        if not _is_tiles(token):
            is_short = has_squares(tiles)
            raise _wrong_length(tiles, length) if is_short else _not_colours(token, length)
        if tiles and len(tiles + token) > length:
            raise _wrong_length(tiles, length)
        tiles += token
        if len(tiles) > length:
            raise _wrong_length(tiles, length)
        if len(tiles) == length:
            yield TypedRow(word, _pattern(tiles))
            word, tiles = None, ""
    if tiles:
        raise _wrong_length(tiles, length)
    if word and not bare_words:
        raise _no_colours(word, length)
    if word:
        yield TypedRow(word, "")


def _is_word(token: str, following: str, bare_words: bool) -> bool:
    """A word comes before `=`, or before its colours; mostly-tile text is a mistyped pattern."""
    # P is a colour too, but is so common in words that it counts against a pattern with a fault.
    strangers = 0 if _is_tiles(token) else sum(s not in _TILES or s in "pP" for s in token)
    if following == "=":
        return token.isprintable()
    is_expected = bare_words or has_squares(following)
    return token.isalpha() and strangers > (0 if is_expected else 1)


def _no_colours(word: str, length: int) -> InputError:
    return InputError(
        f"{quoted(word)} is not a row of colours, and no colours follow it. If you played it, "
        f"put its colours next, as in WORD={('BYBBG' * 2)[:length]}."
    )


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
