"""What the printed card says: its lines, its rule, an example and its promise."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice
from typing import NamedTuple

from treegen.lists.wordlists import bundled_set
from treegen.phrases import counted
from treegen.render import captions
from treegen.render.charts.layout import Line
from treegen.rules.modes import MODES, Mode
from treegen.rules.patterns import Row, fits, is_win, score
from treegen.tree.card import Card
from treegen.tree.model import pattern_order

_EXAMPLES_TRIED = 400
_INDEX_TILES = 2


class Step(NamedTuple):
    row: Row
    reason: str


@dataclass(frozen=True)
class CardText:
    """All words are in capitals."""

    title: str
    mode: Mode
    opening: tuple[str, ...]
    instructions: tuple[str, ...]
    order: str
    lines: tuple[Line, ...]
    example: tuple[Step, ...]
    checked: str
    promise: str


def card_text(card: Card, title: str | None = None) -> CardText:
    show = card.casing.upper
    opening = tuple(map(show, card.prefix))
    lines = tuple(_lines(card))
    look_up = "If your colours are below, play the word beside them."
    if any(line.level for line in lines):
        look_up += " Then look for its colours among the lines indented under it."
    kind = f"{card.mode}-mode " if MODES[card.mode].restricts else ""
    taken = captions.guesses_taken(card.mean, card.weighted_mean, card.worst)
    return CardText(
        title=captions.title_or(title, f"The {kind}Wordle card"),
        mode=card.mode,
        opening=opening,
        instructions=(
            f"Play {', then '.join(opening)}.",
            look_up,
            f"No line for your colours? From then on, {_free_choice(card)}",
        ),
        order=captions.tile_order(card.lists),
        lines=lines,
        example=tuple(
            Step(Row(show(row.guess), row.pattern), reason) for row, reason in _example(card)
        ),
        checked=f"Checked on every answer and every choice that the rule allows: {taken}.",
        promise=f"{captions.game(card.lists, card.mode)} Your own guesses must be on the list "
        f"“{card.reader.name}” ({counted(len(card.reader.words), 'word')}).",
    )


def _free_choice(card: Card) -> str:
    """What kind of word to pick."""
    known, everyday = set(card.reader.words), bundled_set("everyday")
    if not everyday <= known <= everyday | card.lists.answer_set:
        return f"play any word that fits all your rows and is on the list “{card.reader.name}”."
    if known != everyday:
        return "play any everyday word, or word on your list, that fits all your rows."
    return "play any everyday word that fits all your rows. Avoid rare words and names."


def parts(lines: Sequence[Line]) -> list[tuple[Row, list[list[Line]]]]:
    """For an index: each line with those under it, grouped by the first tiles of the opening."""
    families: list[list[Line]] = []
    for line in lines:
        if line.level:
            families[-1].append(line)
        else:
            families.append([line])

    def first_tiles(family: list[Line]) -> Row:
        return Row(*(each[:_INDEX_TILES] for each in family[0].rows[0]))

    return [(tiles, list(group)) for tiles, group in groupby(families, first_tiles)]


def _lines(card: Card) -> Iterator[Line]:
    show, played = card.casing.upper, len(card.prefix)
    for entry in sorted(card.entries, key=lambda e: [pattern_order(r.pattern) for r in e.rows]):
        level = len(entry.rows) - played
        rows = entry.rows[-1:] if level else entry.rows
        yield Line(level, tuple(Row(show(r.guess), r.pattern) for r in rows), show(entry.play))


def _example(card: Card) -> list[Step]:
    """A short game of familiar words that shows as many parts of the rule as one can."""
    lists, familiar = card.lists, bundled_set("original")
    plays = {entry.rows: entry.play for entry in card.entries}
    words = sorted(
        lists.likeliest_first(lists.answer_set.union(card.reader.words) - lists.unwelcome),
        key=lambda word: word not in familiar,
    )
    answers = (word for word in words if word in lists.answer_set)
    games = (_game(card, plays, words, answer) for answer in islice(answers, _EXAMPLES_TRIED))
    return max(
        (game for game in games if lists.unwelcome.isdisjoint(step.row.guess for step in game)),
        key=lambda game: (
            len({step.reason for step in game}),
            -len(game),
            sum(step.row.guess in familiar for step in game),
            game[0].row.pattern.count("G") + len(set(game[0].row.pattern)),
        ),
        default=[],
    )


def _game(
    card: Card, plays: dict[tuple[Row, ...], str], words: list[str], answer: str
) -> list[Step]:
    steps: list[Step] = []
    rows: tuple[Row, ...] = ()
    while not (rows and is_win(rows[-1].pattern)):
        if len(rows) < len(card.prefix):
            guess, reason = card.prefix[len(rows)], "the opening"
        elif rows in plays:
            is_indented = len(rows) > len(card.prefix)
            guess, reason = plays[rows], "from an indented line" if is_indented else "from the card"
        else:
            guess = next(word for word in words if fits(word, rows))
            reason = "no line: any word that fits"
        rows += (Row(guess, score(guess, answer)),)
        steps.append(Step(rows[-1], reason))
    return steps
