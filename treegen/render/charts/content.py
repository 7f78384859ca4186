"""What a cheat sheet says, whatever format it is printed in."""

from collections.abc import Iterator
from dataclasses import dataclass
from textwrap import shorten
from typing import Literal, NamedTuple, get_args

from treegen.errors import InputError, check_choice, check_range
from treegen.lists.wordlists import caveat_for
from treegen.phrases import counted
from treegen.render.summary import mean_guesses, opening
from treegen.rules.buckets import Bucket, is_foolproof, unsolved_buckets
from treegen.rules.patterns import Row, is_legal
from treegen.tree.model import Node, Tree, by_weight, is_exception
from treegen.tree.stats import stats

Style = Literal["pocket", "full"]
STYLES: tuple[Style, ...] = get_args(Style)

_POCKET_FROM_WORDS = 3
_FOOLPROOF_CHECK_LIMIT = 30  # Checking a larger bucket is slow, and an extra entry does no harm.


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


@dataclass(frozen=True)
class Chart:
    style: Style
    title: str
    facts: str
    instructions: tuple[str, str, str]
    opening: tuple[str, ...]
    #: Pocket charts only: where to break off the opening.
    exceptions: tuple[Entry, ...]
    entries: tuple[Entry, ...]

    @property
    def index(self) -> list[tuple[str, list[int]]]:
        """Each word, with the numbers of the entries that hold it."""
        numbers: dict[str, list[int]] = {}
        for number, entry in enumerate(self.entries, 1):
            for word in entry.words:
                numbers.setdefault(word, []).append(number)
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
        ending = "Repeat until you win. A word that is not bold is the answer."
        if depth and any(
            len(entry.rows) == depth - 1 and not entry.is_certain for entry in entries
        ):
            ending = f"The chart stops at guess {depth}. Go on alone, or with treegen lookup."
        second = "Find your next colours among the lines indented under that word, and play again."
        instructions = (
            f"Play {first}. Find its colours at the left edge, and play the word beside them.",
            "Beside a bold word is the number of words left. Any other word is the answer."
            if depth == 2
            else second,
            ending,
        )
        title = f"Wordle {'card' if depth == 2 else 'tree'}: {shorten(opening(self._tree), 40)}"
        return Chart("full", title, self._facts(), instructions, (first,), (), entries)

    def pocket(self, min_bucket: int) -> Chart:
        exceptions: list[Entry] = []
        entries: list[Entry] = []
        for rows, node, words, breaks_off in self._prefix_ends(self._tree.root, ()):
            if not breaks_off:
                entries += self._needed(node, rows, words, min_bucket)
            elif is_exception(self._tree, rows) or not self._safe_either_way(words, len(rows)):
                exceptions.append(self._entry(rows, node, words))
                entries += self._needed_below(node, rows, min_bucket)
        instructions = (
            self._opening_instruction(bool(exceptions)),
            "Find your entry by its colours, or look up any word that fits in the index. "
            "Play its bold word, then look again.",
            f"No entry? Guess any {'word' if self._with_cover else 'answer'} that fits all your "
            "colours, until you win.",
        )
        words = tuple(map(self._show, self._prefix))
        title = "Wordle pocket chart"
        return Chart(
            "pocket", title, self._facts(), instructions, words, tuple(exceptions), tuple(entries)
        )

    def _opening_instruction(self, has_exceptions: bool) -> str:
        options = self._tree.options
        text = "Play the opening words in order"
        text += ", unless your colours match an exception." if has_exceptions else "."
        if options.mode != "normal":
            text += f" Stop at the first that {options.mode} mode forbids."
        if options.leave_at:
            text += f" You may stop once {counted(options.leave_at, 'answer')} or fewer fit."
        return text

    def _facts(self) -> str:
        figures, lists, options = stats(self._tree), self._tree.lists, self._tree.options
        facts = (
            f"Word list: {lists.answers.name} ({counted(figures.answers, 'answer')}), "
            f"{options.mode} mode. Mean {mean_guesses(figures)}, worst case {figures.worst}."
        )
        if caveat := caveat_for(lists.answers):
            facts += f" {caveat}"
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

    def _entry(self, rows: tuple[Row, ...], node: Node, words: Bucket) -> Entry:
        shown = tuple(Row(self._show(guess), pattern) for guess, pattern in rows)
        listed = map(self._show, by_weight(self._tree.lists, words))
        return Entry(shown, self._show(node.guess), tuple(listed))

    def _outline(self, node: Node, rows: tuple[Row, ...], depth: int | None) -> Iterator[Entry]:
        if len(rows) + 1 != depth:
            for below, child, words in self._branches(node, rows):
                yield self._entry(below, child, words)
                yield from self._outline(child, below, depth)

    def _prefix_ends(
        self, node: Node, rows: tuple[Row, ...]
    ) -> Iterator[tuple[tuple[Row, ...], Node, Bucket, bool]]:
        """Each position where the tree leaves the prefix, and whether a reader would play on."""
        for below, child, words in self._branches(node, rows):
            due = self._prefix[len(below)] if len(below) < len(self._prefix) else None
            if due == child.guess and child.children and not self._left_early(words):
                yield from self._prefix_ends(child, below)
            else:
                yield (
                    below,
                    child,
                    words,
                    bool(due and is_legal(due, below, self._tree.options.mode)),
                )

    def _left_early(self, words: Bucket) -> bool:
        answers = self._tree.lists.answer_set.intersection(words)
        return bool(self._tree.options.leave_at) and len(answers) <= self._tree.options.leave_at

    def _needs_no_help(self, words: Bucket, played: int) -> bool:
        turns = self._tree.options.max_guesses - played
        return len(words) <= _FOOLPROOF_CHECK_LIMIT and is_foolproof(words, turns)

    def _safe_either_way(self, words: Bucket, played: int) -> bool:
        """A reader may not see that few answers remain, so playing on must win as well."""
        return self._needs_no_help(words, played) and all(
            self._safe_either_way(rest, played + 1)
            for due in self._prefix[played : played + 1]
            for rest in unsolved_buckets(words, [due])
        )

    def _needed(
        self, node: Node, rows: tuple[Row, ...], words: Bucket, min_bucket: int
    ) -> Iterator[Entry]:
        """An entry for a large bucket, and for a small one that guessing could lose."""
        if len(words) >= min_bucket or (
            len(words) > 1 and not self._needs_no_help(words, len(rows))
        ):
            yield self._entry(rows, node, words)
            yield from self._needed_below(node, rows, min_bucket)

    def _needed_below(self, node: Node, rows: tuple[Row, ...], min_bucket: int) -> Iterator[Entry]:
        for below, child, words in self._branches(node, rows):
            yield from self._needed(child, below, words, min_bucket)
