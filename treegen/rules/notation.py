"""Reading rows as people give them: typed in any notation, or pasted from a game or a chat."""

import re
from collections.abc import Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

from treegen.errors import InputError, quoted
from treegen.phrases import counted
from treegen.rules import pastes
from treegen.rules.letters import LETTERS, Alphabet
from treegen.rules.pastes import COMMA, EQUALS, TILES, Line, Token, has_squares


class TypedTurn(NamedTuple):
    """A row as a player gives it, with a pattern for each board, or for each open one.

    With no word, the suggested one was played. A dash for a solved board gives an empty pattern.
    """

    word: str | None
    patterns: tuple[str, ...]


def parse_turns(
    text: str, length: int, alphabet: Alphabet = LETTERS, boards: int = 1, needs_words: bool = False
) -> list[TypedTurn]:
    """Read any number of rows. With `needs_words`, as for a review, a word needs no colours."""
    text = pastes.plain(text)
    if boards == 1:
        text = text.replace(",", " ")  # A comma only joins boards.
        pastes.check_one_board(text.splitlines(), length)
    lines = [pastes.tokenise(line, length, alphabet, needs_words) for line in text.splitlines()]
    if pastes.is_shared_boards(text):
        return _read_shared_boards(lines, length)
    if boards == 1 and has_squares(text):
        turns = _read_grid(lines, text, length, needs_words)
    else:
        turns = _read(lines, length, boards)
    alone = [word for word, patterns in turns if word and not patterns]
    if alone and not needs_words:
        raise _not_colours(alone[-1], length)  # In `crane BBQGG`, the last is the mistyped one.
    return turns


def parse_played(
    text: str, length: int, alphabet: Alphabet = LETTERS
) -> list[tuple[str, str | None]]:
    """The words of a game as they were typed, each with its pattern if one was given."""
    turns = parse_turns(text, length, alphabet, needs_words=True)
    played = [(word, patterns[0] if patterns else None) for word, patterns in turns if word]
    if len(played) < len(turns):
        turn = [word for word, _ in turns].index(None) + 1
        lack = f"Row {turn} has colours but no word" if played else "This grid has no words"
        raise InputError(
            f"{lack}, and colours alone do not say what was played. "
            "Give the words: alone, beside their colours, or listed under the grid."
        )
    return played


def flag_among(arguments: Sequence[str], length: int, alphabet: Alphabet) -> str | None:
    """The first of a command's arguments that is a flag, like `--jsno`, and not like `--g-y`."""
    tokens = pastes.tokenise(" ".join(arguments), length, alphabet)
    left_over = " ".join(text for kind, text in tokens if kind != "colours").split()
    for name in (argument.partition("=")[0] for argument in arguments if argument[:1] == "-"):
        is_flag = re.fullmatch(r"--?[a-zA-Z][\w-]*", name) and not alphabet.spells(name)
        if is_flag and name in left_over:
            return name
    return None


def _read(lines: list[Line], length: int, boards: int) -> list[TypedTurn]:
    """Colours belong to the word before them. A row's boards are joined by commas, or one line."""
    turns: list[TypedTurn] = []
    takes_colours = False
    for line in filter(None, lines):
        for token in line:
            if token.kind == "word":
                turns.append(TypedTurn(token.text, ()))
                takes_colours = True
            elif token == COMMA or (token == EQUALS and takes_colours):
                takes_colours = bool(turns)
            else:
                word, patterns = turns.pop() if takes_colours else (None, ())
                turns.append(TypedTurn(word, patterns + _patterns(token, length, boards)))
                takes_colours = boards > 1 and COMMA not in line
        # A shell's arguments come as lines, which part a word or a comma from the next colours.
        is_lone_word = len(line) == 1 and line[0].kind == "word"
        takes_colours = takes_colours and (is_lone_word or line[-1] == COMMA)
    return turns


def _patterns(token: Token, length: int, boards: int) -> tuple[str, ...]:
    """The pattern of a token of colours, or an empty one for each dash of a solved board."""
    if token.kind == "colours":
        return ("".join(TILES[symbol] for symbol in token.text.replace(" ", "")),)
    if boards > 1 and set(token.text.split()) <= {"-", "–"}:
        return ("",) * len(token.text.split())
    raise _not_colours(token.text, length)


def _read_grid(lines: list[Line], text: str, length: int, needs_words: bool) -> list[TypedTurn]:
    """One board's squares, among remarks. Their words are beside them, or listed apart."""
    games = re.split(rf"\b[\dX]/\d\b|(?<=[🟩🟧]{{{length}}}).*\n", text)  # At a score or a win.
    if (count := sum(map(has_squares, games))) > 1:
        raise InputError(f"This paste holds {count} games. Give one at a time.")
    pasted = zip(lines, text.splitlines(), strict=True)
    rows = [pastes.as_typed(line, source) for line, source in pasted if pastes.has_row(line)]
    return _with_listed_words(_read(rows, length, boards=1), lines, length, needs_words)


def _read_shared_boards(lines: list[Line], length: int) -> list[TypedTurn]:
    """A share text has its boards side by side in bands, each padded with blanks once solved."""
    boards, won = [], "G" * length
    beside: dict[int, str] = {}
    for is_band, band in groupby(lines, lambda line: any(kind == "colours" for kind, _ in line)):
        grid = []
        for turn, line in enumerate(band if is_band else ()):
            grid.append([_patterns(cell, length, 1)[0] for cell in line if pastes.has_row([cell])])
            beside.update((turn, text) for kind, text in line if kind == "word")
        for board in zip_longest(*grid, fillvalue=""):
            boards.append(board[: board.index(won) + 1] if won in board else board)
    rows = zip_longest(*boards, fillvalue="")
    turns = [TypedTurn(beside.get(turn), patterns) for turn, patterns in enumerate(rows)]
    turns = _with_listed_words(turns, lines, length, needs_words=True)
    if not turns or not all(word for word, _ in turns):
        lack = "does not give a word for each turn" if turns else "has no grid of colours"
        raise InputError(
            f"This share text {lack}, so type each word with its colours on every board, "
            "as in CRANE=BYBBG,GBBBB."
        )
    return turns


def _with_listed_words(
    turns: list[TypedTurn], lines: list[Line], length: int, needs_words: bool
) -> list[TypedTurn]:
    """Give each row its word from those listed over or under the grid, if any are."""
    lists = [words for line in lines if (words := pastes.words_listed(line, length))]
    if sum(map(len, lists)) != len(turns) or (len(turns) <= 2 and not needs_words):
        # A word or two that start like a sentence, such as "Great start", are a remark.
        lists = [words for words in lists if len(words) > 2 or not words[0].istitle()]
    listed = [word for words in lists for word in words]
    is_remark = len(listed) == 1 and len(turns) > 1 and listed[0].islower()
    if not listed or is_remark or all(word for word, _ in turns):
        return turns
    if len(listed) != len(turns):
        raise InputError(
            f"This grid has {counted(len(turns), 'row')}, but {counted(len(listed), 'word')} "
            "listed with it. Give one for each row, and remove any remark that could be a word."
        )
    return [turn._replace(word=turn.word or word) for turn, word in zip(turns, listed, strict=True)]


def _not_colours(text: str, length: int) -> InputError:
    example, fault = ("BYBBG" * 2)[:length], "is not a row of colours"
    if pastes.is_tiles(text):
        fault = f"has {counted(len(text.replace(' ', '')), 'tile')}, but a row has {length}"
    return InputError(
        f"{quoted(text)} {fault}. Write G for green, Y for yellow and B for grey, "
        f"as in {example}; if you played another word, write WORD={example}."
    )
