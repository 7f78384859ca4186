"""What a cheat sheet says, whatever format it is printed in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from textwrap import shorten
from typing import Literal, NamedTuple, get_args

from treegen.errors import InputError, check_choice, check_range, flag
from treegen.phrases import counted
from treegen.render import captions
from treegen.render.charts.layout import Line
from treegen.render.charts.pocket import PocketPlanner, Printed, everyday_words, letters_to_stop_at
from treegen.render.summary import opening
from treegen.rules.buckets import Bucket
from treegen.rules.modes import MODES
from treegen.rules.patterns import Row, score
from treegen.tree.file import DEFAULT_TREE, bundled_trees
from treegen.tree.model import Node, Tree, by_weight
from treegen.tree.stats import stats

Style = Literal["pocket", "full"]
STYLES: tuple[Style, ...] = get_args(Style)

_INDEX_HELP = (
    "A quicker way to your line: think of a word that fits all your colours. "
    "If it is here, go to the line with its number."
)
_POCKET_FROM_WORDS = 3


class Entry(NamedTuple):
    """After `rows`, play `guess`; `words` may be hidden. All are in capitals."""

    rows: tuple[Row, ...]
    guess: str
    words: tuple[str, ...]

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
    #: In pattern order, so that each comes after the one that it follows from.
    entries: Sequence[Entry]
    # Only a full chart has these.
    lines: Sequence[Line] = ()
    #: The instructions where lines are links, and none is indented.
    on_screen: tuple[str, ...] = ()
    # Only a pocket chart has these.
    exceptions: Sequence[Entry] = ()
    sections: Sequence[Section] = ()
    #: Each word, with the number of the line that its game comes to first.
    index: Sequence[tuple[str, int]] = ()
    index_help: str = _INDEX_HELP


def make_chart(
    tree: Tree,
    style: Style | None,
    depth: int | None,
    min_bucket: int,
    with_cover: bool,
    title: str | None,
) -> Chart:
    is_plan = len(tree.options.prefix) >= _POCKET_FROM_WORDS and depth is None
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
        play = f"Play {first}. Find its colours {{}}, and play the word beside them."
        if any(len(entry.rows) > 1 for entry in entries):
            on_paper = [
                play.format("among the lines that are not indented"),
                "Find your next colours among the lines indented under that word, and play again.",
            ]
            on_screen = [
                play.format("below"),
                "If that word is underlined, tap it. Find your next colours in the list that "
                "appears, and do the same again.",
            ]
        else:
            on_paper = on_screen = [play.format("below")]
        ending = self._full_ending(entries, depth)
        name = "second guesses" if depth == 2 else "guesses"
        return Chart(
            "full",
            f"Wordle {name} after {shorten(opening(self._tree), 40)}",
            self._facts("It takes" if depth is None else "Played to the end, it takes"),
            (*on_paper, ending),
            (first,),
            entries,
            lines=[Line(len(rows), rows[-1:], guess, words) for rows, guess, words in entries],
            on_screen=(*on_screen, ending),
        )

    @property
    def _lookup(self) -> str:
        """The command that plays on in this chart's game. A tree does not know its file's name."""
        lists, mode = self._tree.lists, self._tree.options.mode
        if lists.answers.is_bundled and not MODES[mode].restricts:
            return "treegen lookup"
        if lists.answers.is_bundled and f"{DEFAULT_TREE}-{mode}" in bundled_trees():
            return f"treegen lookup --mode {mode}"
        return "treegen lookup --tree FILE"

    def _full_ending(self, entries: tuple[Entry, ...], depth: int | None) -> str:
        text = "A number counts the words left, and a word that is not bold is the only one. "
        if any(len(rows) + 1 == depth and words != (guess,) for rows, guess, words in entries):
            return text + f"The chart stops at guess {depth}: go on alone, or with {self._lookup}."
        text += "If it misses, or your colours have no line, the answer is not on the list: "
        if self._tree.lists.cover and not self._with_cover:
            return text + f"go on with {self._lookup} or the chart made with --all, or guess."
        return text + "play any word that fits."

    def pocket(self, min_bucket: int) -> Chart:
        printed = list(PocketPlanner(self._tree, self._wanted, min_bucket).printed())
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
        instructions = (
            self._opening_instruction(bool(exceptions)),
            "Find the numbered line with exactly your colours, and play its bold word.",
            f"{then} play only answers listed beside that bold word: any that fits.",
            f"No line when the opening ends? Play any {'word' if self._with_cover else choice} "
            "that fits all your colours, until you win.",
        )
        return Chart(
            "pocket",
            "Wordle pocket chart",
            self._facts("With the computer's choices it takes"),
            instructions,
            tuple(map(self._show, self._prefix)),
            entries,
            exceptions=exceptions,
            sections=[section for section in sections if section.families],
            index=sorted((w, n) for n, lines in families for line in lines for w in line.words),
        )

    def _families(self, printed: list[Printed]) -> list[Family]:
        """The exceptions come first. A line lists only the words that lead to no line under it."""
        last_line_of = {word: each for each in printed for word in each.position.words}
        exceptions: list[list[Line]] = []
        others: list[list[Line]] = []
        for each in printed:
            position, guess, level, is_exception = each
            if level == 0:
                lines: list[Line] = []
                (exceptions if is_exception else others).append(lines)
            own = [word for word in position.words if last_line_of[word] is each]
            words = by_weight(self._tree.lists, own)
            entry = self._entry(position.rows[-1:] if level else position.rows, guess, words)
            lines.append(Line(level, *entry, tuple(score(guess, word) for word in words)))
        return [Family(number, lines) for number, lines in enumerate(exceptions + others, 1)]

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

    def _facts(self, takes: str) -> str:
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
        listed = map(self._show, by_weight(self._tree.lists, words))
        return Entry(shown, self._show(guess), tuple(listed))

    def _outline(self, node: Node, rows: tuple[Row, ...], depth: int | None) -> Iterator[Entry]:
        if len(rows) + 1 == depth:
            return
        for pattern, child in node.children.items():
            if words := tuple(word for word in child.words() if word in self._wanted):
                below = (*rows, Row(node.guess, pattern))
                yield self._entry(below, child.guess, words)
                yield from self._outline(child, below, depth)
