"""What a cheat sheet says, whatever format it is printed in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from textwrap import shorten
from typing import Literal, NamedTuple, get_args

from treegen.errors import InputError, check_choice, check_range, flag
from treegen.lists.wordlists import bundled_set
from treegen.phrases import counted
from treegen.render import captions
from treegen.render.charts.layout import Line, Step
from treegen.render.charts.pocket import PocketPlanner, Printed, everyday_words, letters_to_stop_at
from treegen.render.summary import opening
from treegen.rules.buckets import Bucket
from treegen.rules.modes import MODES
from treegen.rules.patterns import Row, score
from treegen.tree.model import Node, Tree, by_weight
from treegen.tree.opener_score import ENTRY_SIZE
from treegen.tree.stats import stats

Style = Literal["pocket", "full"]
STYLES: tuple[Style, ...] = get_args(Style)

POCKET_FROM_WORDS = 3


class Entry(NamedTuple):
    """After `rows`, play `guess`; `words` may be hidden. All are in capitals."""

    rows: tuple[Row, ...]
    guess: str
    words: tuple[str, ...]
    #: The words as they may be printed.
    listed: tuple[str, ...]

    @property
    def place(self) -> str:
        """A name for the position in which the last of the rows is played, to link to."""
        return "-".join(["start", *(row.pattern for row in self.rows[:-1])])


class Family(NamedTuple):
    """A numbered line of a pocket chart, and those indented under it."""

    number: int
    lines: list[Line]


class Section(NamedTuple):
    heading: str
    families: list[Family]


@dataclass(frozen=True)
class Chart:
    style: Style
    title: str
    facts: str
    instructions: tuple[str, ...]
    opening: tuple[str, ...]
    #: Each comes after the one that it follows from.
    entries: Sequence[Entry]
    # Only a full chart has these.
    lines: Sequence[Line] = ()
    #: The instructions where lines are links, and none is indented.
    on_screen: tuple[str, ...] = ()
    example: Sequence[Step] = ()
    # Only a pocket chart has these.
    exceptions: Sequence[Entry] = ()
    sections: Sequence[Section] = ()
    #: Each word that a reader may think of, with the number of the first line that it fits.
    index: Sequence[tuple[str, int]] = ()
    index_help: str = ""


def make_chart(
    tree: Tree,
    style: Style | None = None,
    depth: int | None = None,
    min_bucket: int = ENTRY_SIZE,
    with_cover: bool = False,
    title: str | None = None,
) -> Chart:
    is_plan = len(tree.options.prefix) >= POCKET_FROM_WORDS and depth is None
    style = style or ("pocket" if is_plan else "full")
    check_choice("style", style, STYLES)
    if depth is not None and (depth < 2 or style == "pocket"):
        raise InputError(
            f"{flag('--depth')} counts the guesses in a full chart, and must be 2 or more."
        )
    check_range("--min-bucket", min_bucket, 1)
    maker = _ChartMaker(tree, with_cover)
    chart = maker.pocket(min_bucket) if style == "pocket" else maker.full(depth)
    return replace(chart, title=captions.title_or(title, chart.title))


class _ChartMaker:
    def __init__(self, tree: Tree, with_cover: bool) -> None:
        self._tree = tree
        self._with_cover = with_cover
        self._wanted = tree.lists.targets if with_cover else tree.lists.answer_set
        self._prefix = tree.options.prefix or (tree.root.guess,)
        self._show = tree.lists.casing.upper

    def full(self, depth: int | None) -> Chart:
        first = self._show(self._tree.root.guess)
        entries = tuple(self._outline(self._tree.root, (), depth))
        find = "Find its colours {}, and play the word beside them."
        if any(len(entry.rows) > 1 for entry in entries):
            on_paper = [
                find.format("among the lines that are not indented"),
                "Find your next colours among the lines indented under that word, and so on.",
            ]
            on_screen = [
                find.format("below"),
                "If that word is underlined, tap it. Find your next colours in the list that "
                "appears, and so on.",
            ]
        else:
            on_paper = on_screen = [find.format("below")]
        ending = "No line for your colours? Play any word that fits all your rows."
        if any(len(e.rows) + 1 == depth and e.words != (e.guess,) for e in entries):
            ending = f"After guess {depth}, or with no line, play any word that fits all your rows."
        key = "A word that is not bold is the only answer left. A number counts the answers left."
        name = "second guesses" if depth == 2 else "guesses"
        return Chart(
            "full",
            f"Wordle {name} after {shorten(opening(self._tree), 40)}",
            f"{key} {self._facts(is_whole=depth is None)}",
            (f"Play {first}.", *on_paper, ending),
            (first,),
            entries,
            lines=[Line(len(e.rows), e.rows[-1:], e.guess, e.words) for e in entries],
            on_screen=(f"Play {first}.", *on_screen, ending),
            example=self._example(entries),
        )

    def _example(self, entries: Sequence[Entry]) -> list[Step]:
        """A game of up to three rows, in familiar words and with every colour if possible."""
        lists = self._tree.lists

        def played(rows: Sequence[Row]) -> set[str]:
            return {lists.casing.lower(row.guess) for row in rows}

        games = (
            (*entry.rows, Row(entry.guess, "G" * lists.length))
            for entry in entries
            if len(entry.rows) <= 2 and entry.guess in entry.words
        )
        best = max(
            (rows for rows in games if lists.unwelcome.isdisjoint(played(rows))),
            key=lambda rows: (
                len(rows),
                len(played(rows) & bundled_set("original")),
                len({colour for row in rows[:-1] for colour in row.pattern}),
            ),
            default=(),
        )
        reasons = ("the first word", "the word beside that row", "the word beside that row")
        return list(map(Step, best, reasons))

    def pocket(self, min_bucket: int) -> Chart:
        printed = PocketPlanner(self._tree, self._wanted, min_bucket).printed()
        entries = [self._entry(at.rows, guess, at.words) for at, guess, _, _ in printed]
        exceptions = [e for e, each in zip(entries, printed, strict=True) if each.is_exception]
        families, count = self._families(printed), len(exceptions)
        sections = (
            Section("Exceptions: stop the opening, and play the bold word", families[:count]),
            Section("After the opening", families[count:]),
        )
        choice = "everyday word" if everyday_words(self._tree.lists) else "answer"
        then = "Then"
        if any(each.level for each in printed):
            then = "If its colours are on a line indented under it, go on from there. If not,"
        anything = f"any {'word' if self._with_cover else choice} that fits all your colours"
        choose = f"{then} play only answers listed with that bold word: any that fits."
        if any(entry.listed != entry.words for entry in entries):
            choose += f" If none does, the answer is not shown: play {anything}."
        instructions = (
            self._opening_instruction(bool(exceptions)),
            "Find the numbered line with exactly your colours, and play its bold word.",
            choose,
            f"No line when the opening ends? Play {anything}, until you win.",
        )
        index, index_help = self._index(printed, choice)
        return Chart(
            "pocket",
            "Wordle pocket chart",
            self._facts(is_whole=False),
            instructions,
            tuple(map(self._show, self._prefix)),
            entries,
            exceptions=exceptions,
            sections=[section for section in sections if section.families],
            index=index,
            index_help=index_help,
        )

    def _index(self, printed: list[Printed], choice: str) -> tuple[list[tuple[str, int]], str]:
        """Every word that fits a line, answer or not: a reader takes a missing one for no line."""
        heads = [each.position for each in printed if each.level == 0]
        numbers = {word: n for n, head in enumerate(heads, 1) for word in head.imagined}
        named = numbers.keys() - self._tree.lists.unwelcome
        text = f"Think of an {choice} that fits all your colours. If it is here, go to that line."
        if hidden := len(numbers) - len(named):
            text += f" It leaves out {counted(hidden, 'word')} that may offend."
        return sorted((self._show(word), numbers[word]) for word in named), text

    def _families(self, printed: list[Printed]) -> list[Family]:
        """A line lists only the words that lead to no line under it."""
        lists = self._tree.lists
        last_line_of = {word: each for each in printed for word in each.position.words}
        families: list[Family] = []
        for each in printed:
            position, guess, level, _ = each
            if level == 0:
                families.append(Family(len(families) + 1, []))
            own = by_weight(lists, (w for w in position.words if last_line_of[w] is each))
            entry = self._entry(position.rows[-1:] if level else position.rows, guess, own)
            patterns = tuple(score(guess, w) for w in own if self._show(w) in entry.listed)
            families[-1].lines.append(Line(level, entry.rows, entry.guess, entry.listed, patterns))
        return families

    def _opening_instruction(self, has_exceptions: bool) -> str:
        mode = self._tree.options.mode
        text = "Play the opening words in order"
        text += ", unless your colours so far match an exception." if has_exceptions else "."
        if MODES[mode].restricts:
            text += f" Stop at the first that {mode} mode forbids."
        if letters := letters_to_stop_at(self._tree):
            found = counted(letters, "different letter")
            text += f" Stop as soon as you have found {found} (green or yellow), or more."
        return text

    def _facts(self, is_whole: bool) -> str:
        takes = "It takes" if is_whole else "With the computer's choices it takes"
        figures, lists, options = stats(self._tree), self._tree.lists, self._tree.options
        taken = captions.guesses_taken(figures.mean, figures.weighted_mean, figures.worst)
        facts = [captions.game(lists, options.mode), f"{takes} {taken}."]
        if figures.lost:
            lost = counted(len(figures.lost), "answer")
            facts.append(f"It needs more than {options.max_guesses} guesses for {lost}.")
        if rarer := len(lists.targets - lists.answer_set):
            verb = "includes" if self._with_cover else "leaves out"
            facts.append(f"It {verb} {counted(rarer, 'rarer word')}.")
        return " ".join([*facts, captions.tile_order(lists)])

    def _entry(self, rows: tuple[Row, ...], guess: str, words: Bucket) -> Entry:
        shown = tuple(Row(self._show(row.guess), row.pattern) for row in rows)
        words = by_weight(self._tree.lists, words)
        listed = captions.listed(self._tree.lists, words, guess)
        return Entry(shown, self._show(guess), tuple(map(self._show, words)), listed)

    def _outline(self, node: Node, rows: tuple[Row, ...], depth: int | None) -> Iterator[Entry]:
        if len(rows) + 1 == depth:
            return
        for pattern, child in node.children.items():
            if words := tuple(word for word in child.words() if word in self._wanted):
                below = (*rows, Row(node.guess, pattern))
                yield self._entry(below, child.guess, words)
                yield from self._outline(child, below, depth)
