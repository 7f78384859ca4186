"""What a cheat sheet says, whatever format it is printed in."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from textwrap import shorten
from typing import Literal, NamedTuple, get_args

from treegen.errors import InputError, check_choice, check_range
from treegen.lists.wordlists import caveat_for
from treegen.phrases import counted
from treegen.render.charts.pocket import PocketPlanner, everyday_words, letters_to_stop_at
from treegen.render.summary import mean_guesses, opening
from treegen.rules.buckets import Bucket
from treegen.rules.letters import Alphabet
from treegen.rules.patterns import Row, score
from treegen.tree.model import Node, Tree, by_weight
from treegen.tree.stats import stats

Style = Literal["pocket", "full"]
STYLES: tuple[Style, ...] = get_args(Style)

RIGHT_TO_LEFT = "A row's first colour is that of its first letter, on the right."
_POCKET_FROM_WORDS = 3


class Entry(NamedTuple):
    """After `rows`, play `guess`; `words` may be hidden. All are in capitals."""

    rows: tuple[Row, ...]
    guess: str
    words: tuple[str, ...]

    @property
    def patterns(self) -> list[str]:
        return [row.pattern for row in self.rows]

    @property
    def is_certain(self) -> bool:
        return self.words == (self.guess,)

    @property
    def outcomes(self) -> list[tuple[str, str]]:
        """Each word, with the colours that the guess gets if that word is hidden."""
        return [(word, score(self.guess, word)) for word in self.words]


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


@dataclass(frozen=True)
class Chart:
    style: Style
    title: str
    facts: str
    instructions: tuple[str, ...]
    opening: tuple[str, ...]
    #: Pocket charts only: where to break off the opening.
    exceptions: tuple[Entry, ...]
    entries: tuple[Entry, ...]
    alphabet: Alphabet

    @property
    def index(self) -> list[tuple[str, int]]:
        """Each word, with the number of the first entry that holds it."""
        numbers: dict[str, int] = {}
        for number, entry in enumerate(self.entries, 1):
            for word in entry.words:
                numbers.setdefault(word, number)
        return sorted(numbers.items())


def make_chart(
    tree: Tree, style: Style | None, depth: int | None, min_bucket: int, with_cover: bool
) -> Chart:
    is_plan = len(tree.options.prefix) >= _POCKET_FROM_WORDS and depth is None
    style = style or ("pocket" if is_plan else "full")
    check_choice("style", style, STYLES)
    if depth is not None and (depth < 2 or style == "pocket"):
        raise InputError("--depth counts the guesses in a full chart, and must be 2 or more.")
    check_range("--min-bucket", min_bucket, 1)
    maker = _ChartMaker(tree, with_cover)
    return maker.pocket(min_bucket) if style == "pocket" else maker.full(depth)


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
        ending = self._full_ending()
        if depth and any(
            len(entry.rows) == depth - 1 and not entry.is_certain for entry in entries
        ):
            ending = f"The chart stops at guess {depth}. Go on alone, or with treegen lookup."
        second = "Find your next colours among the lines indented under that word, and play again."
        instructions = (
            f"Play {first}. Find its colours among the lines that are not indented, and play the "
            "word beside them.",
            "Beside a bold word is the number of words left. Any other word is the only one."
            if depth == 2
            else second,
            ending,
        )
        name = "second guesses" if depth == 2 else "tree"
        title = f"Wordle {name}: {shorten(opening(self._tree), 40)}"
        return Chart(
            "full",
            title,
            self._facts("Mean"),
            instructions,
            (first,),
            (),
            entries,
            self._tree.lists.casing,
        )

    def _full_ending(self) -> str:
        text = (
            "A word that is not bold is the last on the list that fits. If it misses, or your "
            "colours have no line, the answer is not on the list: "
        )
        if self._tree.lists.cover and not self._with_cover:
            return text + "go on with treegen lookup or the chart made with --all, or guess."
        return text + "play any word that fits."

    def pocket(self, min_bucket: int) -> Chart:
        exceptions: list[Entry] = []
        entries: list[Entry] = []
        planner = PocketPlanner(self._tree, self._wanted, min_bucket)
        for position, guess, is_exception in planner.printed():
            entry = self._entry(position.rows, guess, position.words)
            (exceptions if is_exception else entries).append(entry)
        choice = "everyday word" if everyday_words(self._tree.lists) else "answer"
        instructions = (
            self._opening_instruction(bool(exceptions)),
            "Find the entry with exactly your colours, and play its bold word. (The index may be "
            "quicker, but has only the answers.)",
            "Then, unless another entry has your new row too, play only answers listed beside "
            "that bold word: any that fits all your colours.",
            f"No entry when the opening ends? Play any {'word' if self._with_cover else choice} "
            "that fits all your colours, until you win.",
        )
        return Chart(
            "pocket",
            "Wordle pocket chart",
            self._facts("Played as its tree plays: mean"),
            instructions,
            tuple(map(self._show, self._prefix)),
            tuple(exceptions),
            tuple(entries),
            self._tree.lists.casing,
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

    def _facts(self, mean_label: str) -> str:
        figures, lists, options = stats(self._tree), self._tree.lists, self._tree.options
        facts = (
            f"Word list: {lists.answers.name} ({counted(figures.answers, 'answer')}), "
            f"{options.mode} mode. {mean_label} {mean_guesses(figures)}, "
            f"worst case {figures.worst}."
        )
        if caveat := caveat_for(lists.answers):
            facts += f" {caveat}"
        if lists.casing.right_to_left:
            facts += f" {RIGHT_TO_LEFT}"
        if figures.lost:
            facts += f" Past the limit of {options.max_guesses}: {len(figures.lost):,}."
        if lists.cover and self._with_cover:
            return f"{facts} Includes the cover, {lists.cover.name}."
        if lists.cover:
            return f"{facts} Answers' branches only; the cover is left out."
        return facts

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
