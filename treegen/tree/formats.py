"""The tree formats of other tools, as lists of games. docs/files.md describes them."""

import csv
import io
import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple, get_args

import orjson

from treegen.errors import InputError, check_choice, quoted
from treegen.rules.pastes import TILES, is_tiles, plain
from treegen.rules.patterns import is_win, score
from treegen.tree.file import file_text
from treegen.tree.model import MAX_DEPTH, Node, Tree, positions

Format = Literal["lines", "selby", "olson", "csv", "json"]
FORMATS: tuple[Format, ...] = get_args(Format)

_TO_DIGITS, _FROM_DIGITS = str.maketrans("BYG", "012"), str.maketrans("012", "BYG")
_SELBY_PATTERN = re.compile(r"([GYB]+)(\d{1,3})", re.IGNORECASE)
#: The usual keys for a node's branches.
_HOLDERS = ("map", "next")


class WrittenGame(NamedTuple):
    """A game as a file gives it. `patterns` holds those that the file states, from the first."""

    place: str
    guesses: list[str]
    patterns: list[str]


def export_tree(tree: Tree, format: Format = "lines") -> str:
    """The tree, cover included, as the text of a file for another tool."""
    check_choice("format", format, FORMATS)
    if format == "json":
        return file_text(tree)
    spelt = tree.lists.casing.spelt
    if format == "olson":
        return orjson.dumps(_olson_node(tree.root, spelt)).decode() + "\n"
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


def _olson_node(node: Node, spelt: Callable[[str], str]) -> dict[str, Any]:
    """His viewer reads `ranking.counts`: the games won on each turn, counted from this node."""
    guess = spelt(node.guess)
    branches: dict[str, dict[str, Any] | str] = {
        pattern: _olson_node(child, spelt) if child.children else spelt(child.guess)
        for pattern, child in node.children.items()
    }
    if node.can_win:
        branches["G" * len(guess)] = guess
    wins = Counter(len(rows) for rows, below in positions(node) if below.can_win)
    return {
        "guess": guess,
        "depth": max(wins),
        "ranking": {"counts": [wins[turn] for turn in range(max(wins) + 1)]},
        "map": {pattern.translate(_TO_DIGITS): child for pattern, child in branches.items()},
    }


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
        return _read_nested(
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
    if _has_colours([fields for _, fields in lines]):
        return [_coloured_game(place, fields) for place, fields in lines]
    return [WrittenGame(place, fields, []) for place, fields in lines]


def _pattern(field: str) -> str | None:
    """The colours that a field spells, in any notation that a player may type."""
    tiles = plain(field)
    return "".join(map(TILES.__getitem__, tiles)) if is_tiles(tiles) else None


def _has_colours(lines: list[list[str]]) -> bool:
    """Colours such as `bybbg` or `10210` could be words of some game, so it takes a further sign.

    Either they are written unlike the first word, or two games end in all green, as no two
    different games could end in the same word.
    """
    games = {tuple(fields) for fields in lines if len(fields) > 1}
    if sum(is_win(_pattern(game[-1]) or "B") for game in games) > 1:
        return True
    return any(
        word.isalpha() and _pattern(after) and not (after.isalpha() and _same_case(word, after))
        for word, after, *_ in games
    )


def _same_case(word: str, other: str) -> bool:
    return word[1:].islower() == other[1:].islower()


def _coloured_game(place: str, fields: list[str]) -> WrittenGame:
    """Each guess is followed by its colours, though the winning one need not be."""
    guesses, patterns = fields[::2], list(filter(None, map(_pattern, fields[1::2])))
    if len(patterns) != len(fields) // 2 or len(set(map(len, patterns + guesses[:1]))) > 1:
        raise unknown_format(place, fields)
    if len(patterns) == len(guesses) and not is_win(patterns[-1]):
        raise InputError(f"{place}: the game stops before it is won")
    return WrittenGame(place, guesses, patterns)


def unknown_format(place: str, fields: list[str]) -> InputError:
    return InputError(
        f"{place}: {quoted(' '.join(fields))} is not a game in a known format. Those are lines "
        "(crane,moist or crane 00000 moist 22222), selby (crane BBBBB1 moist GGGGG2), "
        "olson (nested JSON) and csv"
    )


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


def _read_nested(text: str) -> list[WrittenGame]:
    try:
        root = json.loads(text, object_pairs_hook=_without_repeats, parse_int=float)
        return list(_nested_games(_unwrapped(root), [], [], []))
    except json.JSONDecodeError as error:
        raise InputError(
            f"line {error.lineno}: this is cut short or not JSON ({error.msg})"
        ) from None
    except RecursionError:
        raise InputError("the top: it is nested too deeply") from None


def _unwrapped(top: object) -> object:
    """The tree may be under a key, beside other things such as the words."""
    if not isinstance(top, dict):
        return top
    if top.get("format") == "treegen":
        raise InputError("the top: this is already a treegen tree, and needs no importing")
    found = list(_outermost_nodes(top, ""))
    if len(found) > 1:
        keys = " and ".join(quoted(key) for key, _ in found[:2])
        raise InputError(f"the top: there are trees under both {keys}. Keep only one")
    return found[0][1] if found else top


def _outermost_nodes(entries: dict[str, Any], key: str) -> Iterator[tuple[str, object]]:
    if "guess" in entries:
        yield key, entries
    elif not entries.keys() & _HOLDERS:  # Or it is a node that lacks its guess.
        for name, value in entries.items():
            if isinstance(value, dict):
                yield from _outermost_nodes(value, f"{key} {name}".strip())


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """A JSON reader keeps only the last entry of a key, which would drop a branch."""
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise InputError(f"one node has the key {quoted(key)} twice")
    return dict(pairs)


def _nested_games(
    node: object, guesses: list[str], keys: list[str], patterns: list[str]
) -> Iterator[WrittenGame]:
    place = f"branch {quoted(' '.join(keys), 120)}" if keys else "the top"
    entries = node if isinstance(node, dict) else {"guess": node}
    if not isinstance(guess := entries.get("guess"), str):
        raise InputError(f'{place}: a node should be a word, or an object with "guess" and "map"')
    if len(keys) > MAX_DEPTH:
        raise InputError(f"{place}: the tree is more than {MAX_DEPTH} guesses deep, the limit")
    if not (branches := list(_branches(entries, guess, place))):
        yield WrittenGame(
            place, guesses if guesses[-1:] == [guess] else [*guesses, guess], patterns
        )
    for holder, key, child in branches:
        # Only Olson's notation is known, and so checked. The words give the colours in any case.
        is_olson = holder == "map" and len(key) == len(guess) and not key.strip("012")
        stated = [key.translate(_FROM_DIGITS)] * (is_olson and len(patterns) == len(keys))
        yield from _nested_games(child, [*guesses, guess], [*keys, key], patterns + stated)


def _branches(node: dict[str, Any], guess: str, place: str) -> Iterator[tuple[str, str, object]]:
    """Each child, with the entry that holds it and its key there."""
    holders = [name for name in _HOLDERS if node.get(name)]
    holders += [
        name
        for name, value in node.items()
        # Beside a known holder, a word or a list is a remark, such as the words that are left.
        if name not in holders
        and (isinstance(value, dict) or not holders)
        and _holds_another_word(value, guess)
    ]
    for name in holders:
        if not isinstance(node[name], dict) or "guess" in node[name]:
            raise InputError(
                f'{place}: {quoted(name)} cannot be read. A node keeps its branches under "map", '
                "as an object with an entry for each pattern"
            )
        yield from ((name, key, child) for key, child in node[name].items())


def _holds_another_word(value: object, guess: str) -> bool:
    if isinstance(value, str):
        return len(value) == len(guess) and value != guess
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return any(_holds_another_word(part, guess) for part in parts)
