"""What the printed card says: its lines, its rule, an example and its promise."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, islice

from treegen.lists.wordlists import bundled_set
from treegen.phrases import counted
from treegen.render import captions
from treegen.render.charts.layout import Line, Step
from treegen.rules.modes import MODES, Mode
from treegen.rules.patterns import Row, fits, is_win, score
from treegen.tree.card import Card
from treegen.tree.model import pattern_order

_EXAMPLES_TRIED = 400
_INDEX_TILES = 2
_LONGEST_LIST = 200


@dataclass(frozen=True)
class CardText:
    """All words are in capitals."""

    title: str
    mode: Mode
    opening: tuple[str, ...]
    instructions: tuple[str, ...]
    order: str
    lines: tuple[Line, ...]
    #: The reader's words that are not everyday ones, if they are few enough to print.
    word_list: tuple[str, ...]
    example: tuple[Step, ...]
    #: Which answers can be lost, if any.
    losses: str
    checked: str
    promise: str


def card_text(card: Card, title: str | None = None) -> CardText:
    show = card.casing.upper
    opening = tuple(map(show, card.prefix))
    lines = tuple(_lines(card))
    choice, word_list = _free_choice(card)
    rule = [f"Then {choice}"]
    if lines:
        look_up = "If your colours are below, play the word beside them."
        if any(line.level for line in lines):
            look_up += " Then look for its colours among the lines indented under it."
        rule = [look_up, f"No line for your colours? From then on, {choice}"]
    promise = captions.game(card.lists, card.mode)
    if not word_list:
        size = counted(len(card.reader.words), "word")
        promise += f" Your own guesses must be on the list “{card.reader.name}” ({size})."
    kind = f"{card.mode}-mode " if MODES[card.mode].restricts else ""
    taken = captions.guesses_taken(card.mean, card.weighted_mean, card.worst)
    return CardText(
        title=captions.title_or(title, f"The {kind}Wordle card"),
        mode=card.mode,
        opening=opening,
        instructions=(f"Play {', then '.join(opening)}.", *rule),
        order=captions.tile_order(card.lists) if lines else "",
        lines=lines,
        word_list=word_list,
        example=tuple(
            Step(Row(show(row.guess), row.pattern), reason) for row, reason in _example(card)
        ),
        losses=_losses(card),
        checked=f"Checked on every answer and every choice that the rule allows: {taken}.",
        promise=promise,
    )


def _losses(card: Card) -> str:
    if not card.lost:
        return ""
    words = " ".join(captions.listed(card.lists, card.lost))
    return f"This card can lose {counted(len(card.lost), 'answer')}: {words}."


def _free_choice(card: Card) -> tuple[str, tuple[str, ...]]:
    """What kind of word to pick, and the list to print for that."""
    known, everyday = set(card.reader.words), bundled_set("everyday")
    if known == everyday:
        return "play any everyday word that fits all your rows. Avoid rare words and names.", ()
    kind = "everyday word, or word" if everyday <= known else "word"
    own = sorted(known - everyday if everyday <= known else known)
    if len(own) > _LONGEST_LIST:
        return f"play any {kind} on the list “{card.reader.name}” that fits all your rows.", ()
    word_list = captions.listed(replace(card.lists, cover=card.reader), own)
    return f"play any {kind} on the list below that fits all your rows.", word_list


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
    answers = (word for word in words if word in lists.answer_set and word not in card.lost)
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
            reason = "no line: any word that fits" if plays else "any word that fits"
        rows += (Row(guess, score(guess, answer)),)
        steps.append(Step(rows[-1], reason))
    return steps
