"""What a card says. A pocket chart is a card that also lists its answers, and has an index."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby, islice

from treegen.render import captions
from treegen.render.charts import card_wording
from treegen.render.charts.content import Line, Section, Sheet, Step
from treegen.rules.buckets import Bucket, partition
from treegen.rules.patterns import Row, is_win, score
from treegen.tree.card import Card
from treegen.tree.card_check import Rows
from treegen.tree.model import by_weight, pattern_order
from treegen.wording import translatable, wording_for

_EXAMPLES_TRIED = 400
_USUAL_GUESSES = 4
_MOST_LINES_IN_A_WALLET = 34
_OPENING, _ANY_WORD = translatable("the opening"), translatable("any word that fits")
_FROM_LINE, _FROM_INDENTED = translatable("from a line"), translatable("from an indented line")


def card_sheet(card: Card) -> Sheet:
    positions, wording = _Positions(card), wording_for(card.lists.language)
    say, mode = wording.say, captions.mode_name(wording, card.mode)
    families = [list(positions.family(rows, str(n))) for n, rows in enumerate(positions.heads, 1)]
    lines = [line for family in families for line in family]
    index, index_help = positions.index() if card.listed and lines else ([], "")
    word_lists = card_wording.word_lists(card)
    counts = {len(family[0].rows) for family in families} | {len(card.prefix)}
    return Sheet(
        card_wording.title(card),
        tuple(map(card.casing.upper, card.prefix)),
        card_wording.instructions(card, lines),
        positions.example(),
        lines,
        key=captions.tile_order(card.lists) if lines else "",
        figures=card_wording.figures(card),
        facts=card_wording.facts(card),
        notice=card_wording.notice(card),
        rule_heading=say("The whole rule, for {mode} mode", mode=mode),
        language=wording.language,
        sections=[
            Section(say("After row {row}", row=count) if len(counts) > 1 else "", list(group))
            for count, group in groupby(families, lambda family: len(family[0].rows))
        ],
        word_lists=word_lists,
        index=index,
        index_help=index_help,
        is_small=len(lines) <= _MOST_LINES_IN_A_WALLET and not (card.listed or word_lists),
    )


class _Positions:
    """A card's entries in the order of printing, and the words that fit any rows."""

    def __init__(self, card: Card) -> None:
        self._card, self._plays, self._show = card, dict(card.entries), card.casing.upper
        self._split = cache(lambda rows, guess: partition(self._fitting(rows), [guess]))
        self._known, self._familiar = frozenset(card.reader), captions.familiar_words(card.lists)
        self._wording = wording_for(card.lists.language)
        words = card.lists.likeliest_first(self._known | card.lists.answer_set)
        self._words = tuple(sorted(words, key=lambda word: word not in self._familiar))
        #: The entries that hang from no other, and those that hang from each.
        self.heads: list[Rows] = []
        self._below: dict[Rows, list[Rows]] = {rows: [] for rows in self._plays}
        for rows in sorted(self._plays, key=_in_order):
            hangs = self._plays.get(rows[:-1]) == rows[-1].guess
            (self._below[rows[:-1]] if hangs else self.heads).append(rows)

    def _fitting(self, rows: Rows) -> Bucket:
        if not rows:
            return self._words
        return self._split(rows[:-1], rows[-1].guess).get((rows[-1].pattern,), ())

    def family(self, rows: Rows, number: str = "", level: int = 0) -> Iterator[Line]:
        card, guess = self._card, self._plays[rows]
        words = by_weight(card.lists, sorted(card.listed.intersection(self._fitting(rows))))
        elsewhere = {word for below in self._below[rows] for word in self._fitting(below)}
        own = [word for word in words if word not in elsewhere]
        patterns = {self._show(word): score(guess, word) for word in own}
        star = card_wording.STAR if (rows, guess) in card.learn_first else ""
        yield Line(
            level,
            tuple(Row(self._show(row.guess), row.pattern) for row in rows),
            self._show(guess),
            len(words),
            captions.listed(card.lists, words, guess),
            tuple((w, patterns.get(w, "")) for w in captions.listed(card.lists, own, guess)),
            mark=number if card.listed else star,
            is_exception=not level and bool(card.word_due(rows)),
        )
        for below in self._below[rows]:
            yield from self.family(below, level=level + 1)

    def index(self) -> tuple[list[tuple[str, str]], str]:
        """Every word that fits a line, answer or not: a reader takes a missing one for no line."""
        numbers = {word: n for n, rows in enumerate(self.heads, 1) for word in self._fitting(rows)}
        named = numbers.keys() - self._card.lists.unwelcome
        hidden = self._wording.say_count(
            "It leaves out {count} word that may offend.",
            "It leaves out {count} words that may offend.",
            len(numbers) - len(named),
        )
        text = captions.sentences(
            self._wording.say(
                "Think of a word that fits all your rows. If it is here, see if that line is yours."
            ),
            hidden if len(named) < len(numbers) else "",
        )
        return sorted((self._show(word), str(numbers[word])) for word in named), text

    def example(self) -> list[Step]:
        """A typical game of familiar words that shows as many parts of the rule as one can."""
        lists, say = self._card.lists, self._wording.say
        won = lists.answer_set.difference(self._card.lost)
        answers = islice((word for word in self._words if word in won), _EXAMPLES_TRIED)
        games = (list(self._game(answer)) for answer in answers)
        best = max(
            (game for game in games if lists.unwelcome.isdisjoint(s.row.guess for s in game)),
            key=lambda game: (
                len({step.reason for step in game} - {_ANY_WORD}),
                -abs(len(game) - _USUAL_GUESSES),
                sum(step.row.guess in self._familiar for step in game),
                game[0].row.pattern.count("G") + len(set(game[0].row.pattern)),
            ),
            default=[],
        )
        return [Step(Row(self._show(row.guess), row.pattern), say(reason)) for row, reason in best]

    def _game(self, answer: str) -> Iterator[Step]:
        rows: Rows = ()
        is_opening = True
        while not (rows and is_win(rows[-1].pattern)):
            due = self._card.word_due(rows) if is_opening else None
            if rows in self._plays:
                guess = self._plays[rows]
                reason = _FROM_LINE if is_opening else _FROM_INDENTED
            else:
                guess, reason = (due, _OPENING) if due else self._choice(rows, is_opening)
            is_opening = bool(due) and rows not in self._plays
            rows += (Row(guess, score(guess, answer)),)
            yield Step(rows[-1], reason)

    def _choice(self, rows: Rows, ends_opening: bool) -> tuple[str, str]:
        words = self._fitting(rows)
        listed = [word for word in words if word in self._card.listed]
        if listed and any(rows[:count] in self._plays for count in range(len(rows))):
            return listed[0], translatable("a listed answer that fits")
        guess = next(word for word in words if word in self._known)
        if ends_opening and len(rows) < len(self._card.prefix):
            return guess, translatable("stop early: any word that fits")
        could_have_line = self._plays and (ends_opening or rows[:-1] in self._plays)
        return guess, translatable("no line: any word that fits") if could_have_line else _ANY_WORD


def _in_order(rows: Rows) -> tuple[object, ...]:
    return len(rows), [pattern_order(row.pattern) for row in rows]
