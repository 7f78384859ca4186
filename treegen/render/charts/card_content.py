"""What the printed card says: its lines, its rule, an example and its promise."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from treegen.lists.wordlists import bundled_set, caveat_for
from treegen.phrases import counted
from treegen.rules.patterns import Row, fits, is_win, score
from treegen.tree.card import Card
from treegen.tree.model import pattern_order

_EXAMPLES_TRIED = 400


class Line(NamedTuple):
    """An entry as printed: only the rows that the line it hangs from does not have."""

    level: int
    rows: tuple[Row, ...]
    play: str


class Step(NamedTuple):
    row: Row
    reason: str


@dataclass(frozen=True)
class CardText:
    """All words are in capitals."""

    title: str
    opening: tuple[str, ...]
    instructions: tuple[str, ...]
    order: str
    lines: tuple[Line, ...]
    example: tuple[Step, ...]
    checked: str
    promise: str
    right_to_left: bool


_OPENING, _LISTED, _INDENTED, _FREE = (
    "the opening",
    "from the card",
    "from an indented line",
    "no line: any word that fits",
)


def card_text(card: Card) -> CardText:
    show, answers, reader = card.lists.casing.upper, card.lists.answers, card.reader
    opening = tuple(map(show, card.prefix))
    lines = tuple(_lines(card))
    is_everyday = reader.name == "everyday" and reader.is_bundled
    choice = "everyday word" if is_everyday else "word on the reader's list"
    look_up = "If your colours are below, play the word beside them."
    if any(line.level for line in lines):
        look_up += " Then look for its colours among the lines indented under it."
    side = "right" if card.lists.casing.right_to_left else "left"
    return CardText(
        title="The Wordle card",
        opening=opening,
        instructions=(
            f"Play {', then '.join(opening)}.",
            look_up,
            f"No line for your colours? From then on, play any {choice} that fits all your rows.",
        ),
        order=f"Lines run down each column in tile order, from the {side}: grey, yellow, green.",
        right_to_left=card.lists.casing.right_to_left,
        lines=lines,
        example=tuple(
            Step(Row(show(row.guess), row.pattern), reason) for row, reason in _example(card)
        ),
        checked=f"Checked on every answer, against every choice that the rule allows: at most "
        f"{card.worst} {'guess' if card.worst == 1 else 'guesses'}, and {card.mean:.2f} on average "
        "if you choose at random.",
        promise=f"That holds if the answer is on the list “{answers.name}” "
        f"({counted(len(answers.words), 'word')}) and your own guesses are on the list "
        f"“{reader.name}” ({counted(len(reader.words), 'word')}). {caveat_for(answers)}".strip(),
    )


def _lines(card: Card) -> Iterator[Line]:
    show, played = card.lists.casing.upper, len(card.prefix)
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
            guess, reason = card.prefix[len(rows)], _OPENING
        elif rows in plays:
            guess, reason = plays[rows], _LISTED if len(rows) == len(card.prefix) else _INDENTED
        else:
            guess, reason = next(word for word in words if fits(word, rows)), _FREE
        rows += (Row(guess, score(guess, answer)),)
        steps.append(Step(rows[-1], reason))
    return steps
