"""Choosing which boxes to draw, since a whole tree would be tens of metres tall."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from treegen.render.diagrams.branch import Branch, Rows
from treegen.render.diagrams.sectors import Sector, spread
from treegen.tree.model import by_weight, is_exception, pattern_order

Kind = Literal["guess", "may win", "last", "exception", "trunk", "stub"]

_WHOLE_UP_TO = 60  # Words.
_FIRST_ROW_SHARE = 0.75
_BOXES = 44
_LEAST_FURTHER_BOXES = 8
_PLAN_BUCKETS = 8
_PLAN_EXCEPTIONS = 4
_WORDS_SHOWN = 6


@dataclass
class Box:
    kind: Kind
    word: str
    note: str
    #: The rows that lead here from the box before; none means any other colours.
    rows: Rows = ()
    children: list["Box"] = field(default_factory=list)
    #: Some of the answers that are left, for a box with no children.
    examples: str = ""
    #: Whether the word is one of those that the picture counts, and may be hidden here.
    ends_a_game: bool = False

    def walk(self) -> Iterator["Box"]:
        yield self
        for child in self.children:
            yield from child.walk()


def sketch(branch: Branch) -> Box:
    start = branch.start
    if branch.everything or start.games.total() <= _WHOLE_UP_TO:
        return _grow(branch, start, {each.rows for each, _ in spread(start, branch.last_turn)})
    trunk = branch.opening[: branch.last_turn - len(branch.rows)]
    if len(trunk) > 1:
        return _trunk(branch, [start], trunk)
    return _grow(branch, start, _wide_then_deep(branch))


def _games(sectors: list[Sector]) -> int:
    return sum(sector.games.total() for sector in sectors)


def _largest_first(sectors: list[Sector]) -> list[Sector]:
    return sorted(sectors, key=lambda sector: -sector.weight)


def _wide_then_deep(branch: Branch) -> set[Rows]:
    """First rows for most games, by number and by weight, and then the largest of what is left."""
    start, first = branch.start, list[Sector]()
    for sector in _largest_first(start.children):
        share = sum(each.weight for each in first) / start.weight
        if min(share, _games(first) / start.games.total()) >= _FIRST_ROW_SHARE:
            break
        first.append(sector)
    chosen = {sector.rows for sector in first}
    _, *below = (sector for sector, _ in spread(start, branch.last_turn))
    rest = _largest_first([sector for sector in below if sector.rows not in chosen])
    further = rest[: max(_BOXES - len(chosen), _LEAST_FURTHER_BOXES)]
    return chosen | {sector.rows for sector in further}


def _box(branch: Branch, sector: Sector, rows: Rows) -> Box:
    count, ends_a_game = sector.games.total(), sector.turn in sector.games
    kind: Kind = "guess" if not ends_a_game else "may win" if count > 1 else "last"
    note = branch.counted(count)
    if kind == "last" and sector.turn > branch.tree.options.max_guesses:
        kind, note = "guess", branch.wording.say("too late")
    if is_exception(branch.tree, sector.rows):
        kind = "exception"
    return Box(kind, sector.guess, note, rows, ends_a_game=ends_a_game)


def _stub(branch: Branch, sectors: list[Sector]) -> list[Box]:
    say_count = branch.wording.say_count
    if branch.draws_cover:
        note = say_count("{count} word not drawn", "{count} words not drawn", _games(sectors))
    else:
        note = say_count("{count} answer not drawn", "{count} answers not drawn", _games(sectors))
    return [Box("stub", "", note)] if sectors else []


def _grow(branch: Branch, sector: Sector, chosen: set[Rows]) -> Box:
    box = _box(branch, sector, sector.rows[len(branch.rows) :][-1:])
    left_out = []
    for child in sorted(sector.children, key=lambda each: pattern_order(each.rows[-1].pattern)):
        if child.rows in chosen and child.turn <= branch.last_turn:
            box.children.append(_grow(branch, child, chosen))
        else:
            left_out.append(child)
    if box.children:
        box.children += _stub(branch, left_out)
    return box


def _trunk(branch: Branch, sectors: list[Sector], words: tuple[str, ...]) -> Box:
    """One box for a fixed word, however many positions it is played in."""
    box = Box("trunk", words[0], branch.counted(_games(sectors)))
    below = [child for sector in sectors for child in sector.children]
    if len(words) == 1:
        shown = _largest_first(below)[: _PLAN_BUCKETS * (sectors[0].turn < branch.last_turn)]
    else:
        excepted = [sector for sector in below if is_exception(branch.tree, sector.rows)]
        shown = _largest_first(excepted)[:_PLAN_EXCEPTIONS]
        if onward := [sector for sector in below if sector.guess == words[1]]:
            box.children.append(_trunk(branch, onward, words[1:]))
        below = [sector for sector in below if sector.guess != words[1]]
    for sector in shown:
        box.children.append(_box(branch, sector, sector.rows[len(branch.rows) :]))
        box.children[-1].examples = _examples(branch, sector)
    box.children += _stub(branch, [sector for sector in below if sector not in shown])
    return box


def _examples(branch: Branch, sector: Sector) -> str:
    lists = branch.tree.lists
    answers = sorted(each.guess for each, _ in spread(sector, branch.worst) if each.own_weight)
    words = sorted(by_weight(lists, answers), key=lists.unwelcome.__contains__)
    count = min(_WORDS_SHOWN, len(set(words) - lists.unwelcome))
    shown = " ".join(map(lists.casing.upper, words[:count]))
    if count in (0, len(words)):
        return shown
    return branch.wording.say_count(
        "{words} and {count} more", "{words} and {count} more", len(words) - count, words=shown
    )
