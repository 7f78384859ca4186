"""The tree formats of other tools, as lists of games. docs/exchange.md describes them."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple, get_args

import orjson

from treegen.errors import InputError, check_choice, quoted
from treegen.rules.patterns import is_win, score
from treegen.tree.model import MAX_DEPTH, Node, Tree

Format = Literal["lines", "selby", "olson", "csv"]
FORMATS: tuple[Format, ...] = get_args(Format)

_TO_DIGITS, _FROM_DIGITS = str.maketrans("BYG", "012"), str.maketrans("012", "BYG")
_SELBY_PATTERN = re.compile(r"([GYB]+)(\d{1,3})", re.IGNORECASE)


class WrittenGame(NamedTuple):
    """A game as a file gives it. `patterns` holds those that the file states, from the first."""

    place: str
    guesses: list[str]
    patterns: list[str]


def export_tree(tree: Tree, format: Format = "lines") -> str:
    """The tree, cover included, as the text of another tool's file."""
    check_choice("format", format, FORMATS)
    spelt = tree.lists.casing.spelt
    if format == "olson":
        root = _olson_node(tree.root, spelt)
        document = (
            root if isinstance(root, dict) else {"guess": root, "map": {"2" * len(root): root}}
        )
        return orjson.dumps(document).decode() + "\n"
    games = tree.games().values()
    if format == "csv":
        rows = sorted([spelt(game[-1]), str(len(game)), spelt(" ".join(game))] for game in games)
        return spreadsheet([["answer", "guesses", "words"], *rows])
    if format == "lines":
        return "".join(",".join(map(spelt, game)) + "\n" for game in games)
    return "".join(spelt(line) + "\n" for line in _selby_lines(list(games)))


def spreadsheet(rows: Iterable[Sequence[str]]) -> str:
    """CSV in which no cell is taken for a formula, and Excel reads every letter."""
    buffer = io.StringIO()
    csv.writer(buffer, quoting=csv.QUOTE_ALL, lineterminator="\n").writerows(
        ["'" + cell if cell.startswith(("=", "+", "-", "@")) else cell for cell in row]
        for row in rows
    )
    text = buffer.getvalue()
    return text if text.isascii() else "\N{BYTE ORDER MARK}" + text


def _olson_node(node: Node, spelt: Callable[[str], str]) -> dict[str, Any] | str:
    guess = spelt(node.guess)
    branches = {pattern: _olson_node(child, spelt) for pattern, child in node.children.items()}
    if not branches:
        return guess
    if node.can_win:
        branches["G" * len(guess)] = guess
    return {"guess": guess, "map": {p.translate(_TO_DIGITS): n for p, n in branches.items()}}


def _selby_lines(games: list[tuple[str, ...]]) -> Iterator[str]:
    """A game on each line, with blanks for what it shares with the line above."""
    above: list[str] = []
    for game in games:
        steps = [(guess, f"{score(guess, game[-1])}{turn}") for turn, guess in enumerate(game, 1)]
        fields = [field for step in steps for field in step]
        shared = next((i for i, (a, b) in enumerate(zip(above, fields, strict=False)) if a != b), 0)
        yield " ".join([" " * len(field) for field in fields[:shared]] + fields[shared:])
        above = fields


def read_games(text: str) -> list[WrittenGame]:
    """Work out the format and read its games. Errors start with the place in the file."""
    opening = re.match(r"\s*(export\s+default\s*)?(?=[{\[])", text)
    if opening:
        return _read_olson(
            "\n" * opening[0].count("\n") + text[opening.end() :].rstrip().rstrip(";")
        )
    numbered = enumerate(text.split("\n"), 1)
    lines = [
        (f"line {n}", re.findall(r"[^\s,;\"']+", line.partition("#")[0])) for n, line in numbered
    ]
    lines = [(place, fields) for place, fields in lines if fields]
    if lines and set(map(str.lower, lines[0][1])) > {"answer", "words"}:
        return list(_read_csv(text))
    if lines and any(map(_SELBY_PATTERN.fullmatch, lines[0][1] + lines[-1][1])):
        return list(_read_selby(lines))
    return [WrittenGame(place, fields, []) for place, fields in lines]


def _read_csv(text: str) -> Iterator[WrittenGame]:
    """Only the column of words counts, so a spreadsheet may sort the lines or add columns."""
    table = csv.reader(io.StringIO(text), delimiter=max(",;\t", key=text.count))
    column = None
    try:
        for cells in filter(any, table):
            if column is None:
                column = [cell.strip(' "').lower() for cell in cells].index("words")
            else:
                words = cells[column].strip(" \"'").split() or [""]
                yield WrittenGame(f"line {table.line_num}", words, [])
    except (csv.Error, ValueError, IndexError):
        raise InputError(f"line {table.line_num}: it has no cell for the column 'words'") from None


def _read_selby(lines: list[tuple[str, list[str]]]) -> Iterator[WrittenGame]:
    """The turn numbers say how much a line shares with the one above, so spacing is free."""
    above: list[str] = []
    for place, fields in lines:
        above = above[: _fields_left_blank(fields)] + fields
        steps = [_SELBY_PATTERN.fullmatch(field) for field in above[1::2]]
        patterns = [
            step[1].upper() for n, step in enumerate(steps, 1) if step and int(step[2]) == n
        ]
        if len(patterns) * 2 != len(above):
            raise InputError(
                f"{place}: each step should be a word, then its colours and turn, as in "
                "'salet BBBBB1', with the turns in order"
            )
        if not is_win(patterns[-1]):
            raise InputError(f"{place}: the game stops before it is won")
        yield WrittenGame(place, above[::2], patterns)


def _fields_left_blank(fields: list[str]) -> int:
    """A whole line has two fields for each turn: a word, then its colours and the turn's number."""
    for position, field in enumerate(fields[:2]):
        if colours := _SELBY_PATTERN.fullmatch(field):
            position_in_whole_line = 2 * int(colours[2]) - 1
            return max(position_in_whole_line - position, 0)
    return 0


def _read_olson(text: str) -> list[WrittenGame]:
    try:
        return list(_olson_games(orjson.loads(text), [], []))
    except orjson.JSONDecodeError as error:
        raise InputError(
            f"line {error.lineno}: this is cut short or not JSON ({error.msg})"
        ) from None


def _olson_games(node: object, guesses: list[str], keys: list[str]) -> Iterator[WrittenGame]:
    place = f"branch {quoted(' '.join(keys), 120)}" if keys else "the top"
    patterns = [key.translate(_FROM_DIGITS) for key in keys]
    guess = node.get("guess") if isinstance(node, dict) else node
    branches = node.get("map", {}) if isinstance(node, dict) else {}
    if isinstance(node, dict) and node.get("format") == "treegen":
        raise InputError("the top: this is already a treegen tree, and needs no importing")
    if not isinstance(guess, str) or not isinstance(branches, dict):
        raise InputError(f'{place}: a node should be a word, or an object with "guess" and "map"')
    if len(keys) > MAX_DEPTH:
        raise InputError(f"{place}: the tree is more than {MAX_DEPTH} guesses deep, the limit")
    if not branches:
        is_repeat = bool(keys) and is_win(patterns[-1]) and guess == guesses[-1]
        yield WrittenGame(place, guesses if is_repeat else [*guesses, guess], patterns)
    for key, child in branches.items():
        yield from _olson_games(child, [*guesses, guess], [*keys, key])
