"""What a cheat sheet says, whatever format it is printed in."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from textwrap import shorten
from typing import Literal, NamedTuple, get_args

from treegen.errors import InputError, check_choice, check_range, flag
from treegen.lists.wordlists import caveat_for
from treegen.phrases import counted
from treegen.render import captions
from treegen.render.charts.pocket import PocketPlanner, everyday_words, letters_to_stop_at
from treegen.render.summary import opening
from treegen.rules.buckets import Bucket
from treegen.rules.letters import Alphabet
from treegen.rules.patterns import Row, score
from treegen.tree.model import Node, Tree, by_weight
from treegen.tree.stats import stats

Style = Literal["pocket", "full"]
STYLES: tuple[Style, ...] = get_args(Style)

_RIGHT_TO_LEFT = "A row's first colour is that of its first letter, on the right."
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
    def is_certain(self) -> bool:
        return self.words == (self.guess,)


class Branch(NamedTuple):
    entry: Entry
    below: list["Branch"]


def nested(entries: Iterable[Entry]) -> list[Branch]:
    """An outline, with each entry under the one that has the same rows but the last."""
    top: list[Branch] = []
    below: dict[tuple[Row, ...], list[Branch]] = {}
    for entry in entries:
        branch = Branch(entry, below.setdefault(entry.rows, []))
        below.get(entry.rows[:-1], top).append(branch)
    return top


class PocketLine(NamedTuple):
    """An entry as printed. One that follows from another is indented, with only its new row."""

    level: int
    #: Lines that are not indented have a number, for the index.
    number: int | None
    rows: tuple[Row, ...]
    guess: str
    #: The words to choose from next: those that lead to no line under this one.
    words: tuple[str, ...]

    @property
    def outcomes(self) -> list[tuple[str, Row]]:
        """Each word, with the row that the guess makes if that word is hidden."""
        return [(word, Row(self.guess, score(self.guess, word))) for word in self.words]


def _pocket_lines(branch: Branch, number: int | None, level: int = 0) -> Iterator[PocketLine]:
    rows, guess, words = branch.entry
    led_on = {word for each in branch.below for word in each.entry.words}
    words = tuple(word for word in words if word not in led_on)
    yield PocketLine(level, number, rows[-1:] if level else rows, guess, words)
    for each in branch.below:
        yield from _pocket_lines(each, None, level + 1)


class Section(NamedTuple):
    heading: str
    #: Each numbered line, with those indented under it.
    families: list[list[PocketLine]]


@dataclass(frozen=True)
class Chart:
    style: Style
    title: str
    facts: str
    instructions: tuple[str, ...]
    opening: tuple[str, ...]
    #: In pattern order, so that each comes after the one that it follows from.
    entries: tuple[Entry, ...]
    alphabet: Alphabet
    #: Pocket charts only: the entries that break off the opening.
    exceptions: frozenset[Entry] = frozenset()
    #: Full charts only: the instructions where lines are links, and none is indented.
    on_screen: tuple[str, ...] = ()
    index_help: str = _INDEX_HELP

    @property
    def _numbered(self) -> list[tuple[int, Branch]]:
        branches = sorted(nested(self.entries), key=lambda each: each.entry not in self.exceptions)
        return list(enumerate(branches, 1))

    @property
    def sections(self) -> list[Section]:
        families = [list(_pocket_lines(branch, number)) for number, branch in self._numbered]
        count = len(self.exceptions)
        sections = (
            Section("Exceptions: stop the opening, and play the bold word", families[:count]),
            Section("After the opening", families[count:]),
        )
        return [section for section in sections if section.families]

    @property
    def index(self) -> list[tuple[str, int]]:
        """Each word, with the number of the line that its game comes to first."""
        return sorted((word, n) for n, branch in self._numbered for word in branch.entry.words)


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
            self._tree.lists.casing,
            on_screen=(*on_screen, ending),
        )

    @property
    def _lookup(self) -> str:
        """The command that plays on in this chart's game. A tree does not know its file's name."""
        lists, mode = self._tree.lists, self._tree.options.mode
        if mode == "strict" or not lists.answers.is_bundled:
            return "treegen lookup --tree FILE"
        return "treegen lookup" + " --mode hard" * (mode == "hard")

    def _full_ending(self, entries: tuple[Entry, ...], depth: int | None) -> str:
        text = "A number counts the words left, and a word that is not bold is the only one. "
        if any(len(entry.rows) + 1 == depth and not entry.is_certain for entry in entries):
            return text + f"The chart stops at guess {depth}: go on alone, or with {self._lookup}."
        text += "If it misses, or your colours have no line, the answer is not on the list: "
        if self._tree.lists.cover and not self._with_cover:
            return text + f"go on with {self._lookup} or the chart made with --all, or guess."
        return text + "play any word that fits."

    def pocket(self, min_bucket: int) -> Chart:
        planner = PocketPlanner(self._tree, self._wanted, min_bucket)
        is_exception = {
            self._entry(position.rows, guess, position.words): breaks_off
            for position, guess, breaks_off in planner.printed()
        }
        exceptions = frozenset(filter(is_exception.__getitem__, is_exception))
        choice = "everyday word" if everyday_words(self._tree.lists) else "answer"
        then = "Then"
        if any(branch.below for branch in nested(is_exception)):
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
            tuple(is_exception),
            self._tree.lists.casing,
            exceptions,
        )

    def _opening_instruction(self, has_exceptions: bool) -> str:
        mode = self._tree.options.mode
        text = "Play the opening words in order"
        text += ", unless your colours so far match an exception." if has_exceptions else "."
        if mode != "normal":
            text += f" Stop at the first that {mode} mode forbids."
        if letters := letters_to_stop_at(self._tree):
            found = counted(letters, "different letter")
            text += f" Stop as soon as you have found {found} (green or yellow), or more."
        return text

    def _facts(self, takes: str) -> str:
        figures, lists, options = stats(self._tree), self._tree.lists, self._tree.options
        taken = captions.guesses_taken(figures.mean, figures.weighted_mean, figures.worst)
        facts = [captions.game(lists, options.mode), f"{takes} {taken}.", caveat_for(lists.answers)]
        if figures.lost:
            lost = counted(len(figures.lost), "answer")
            facts.append(f"It needs more than {options.max_guesses} guesses for {lost}.")
        if rarer := len(lists.targets - lists.answer_set):
            verb = "includes" if self._with_cover else "leaves out"
            facts.append(f"It {verb} {counted(rarer, 'rarer word')}.")
        facts += [captions.tile_order(lists), _RIGHT_TO_LEFT * lists.casing.right_to_left]
        return " ".join(filter(None, facts))

    def _branches(
        self, node: Node, rows: tuple[Row, ...]
    ) -> Iterator[tuple[tuple[Row, ...], Node, Bucket]]:
        for pattern, child in node.children.items():
            if words := tuple(word for word in child.words() if word in self._wanted):
                yield (*rows, Row(node.guess, pattern)), child, words

    def _entry(self, rows: tuple[Row, ...], guess: str, words: Bucket) -> Entry:
        shown = tuple(Row(self._show(row.guess), row.pattern) for row in rows)
        listed = map(self._show, by_weight(self._tree.lists, words))
        return Entry(shown, self._show(guess), tuple(listed))

    def _outline(self, node: Node, rows: tuple[Row, ...], depth: int | None) -> Iterator[Entry]:
        if len(rows) + 1 != depth:
            for below, child, words in self._branches(node, rows):
                yield self._entry(below, child.guess, words)
                yield from self._outline(child, below, depth)
