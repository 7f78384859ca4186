"""Plots of guesses per answer and of bucket sizes, as SVG or PNG."""

import io
import math
import warnings
from collections import Counter
from collections.abc import Mapping, Sequence

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from treegen.errors import InputError
from treegen.files import FilePath, file_kind, write_file
from treegen.lists.sources import ListSource, load_words
from treegen.lists.wordlists import Lists, WordList
from treegen.phrases import counted
from treegen.rules.buckets import partition
from treegen.rules.letters import LETTERS
from treegen.tree.model import Tree
from treegen.tree.stats import stats

KINDS = ("svg", "png")
#: Okabe and Ito's palette, which colour-blind readers can tell apart.
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#000000", "#f0e442")
_PANEL_HEIGHT = 2.8
_LABELLED_BARS = 12
_MAX_BARS = 40


def save_plot(
    trees: Mapping[str, Tree], path: FilePath, *, answers: ListSource | None = None
) -> None:
    """Plot guesses per answer for named trees, and the buckets that each prefix leaves.

    With `answers`, plot those of its words that have a leaf instead of each tree's own.
    """
    alphabet = next((tree.lists.alphabet for tree in trees.values()), LETTERS)
    wanted = None if answers is None else load_words(answers, alphabet)
    with_prefix = [(i, tree) for i, tree in enumerate(trees.values()) if tree.options.prefix]
    figure = _figure(1 + len(with_prefix))
    top, *strips = figure.subfigures(1 + len(with_prefix), 1, squeeze=False)[:, 0]
    _draw_guesses(top.subplots(), trees, wanted)
    for strip, (i, tree) in zip(strips, with_prefix, strict=True):
        scored = [w for w in (wanted or tree.lists.answers).words if w in tree.lists.targets]
        _draw_buckets(strip.subplots(1, 3), tree.lists, scored, tree.options.prefix, _colour(i))
    _save(figure, path)


def save_bucket_plot(lists: Lists, words: Sequence[str], path: FilePath) -> None:
    figure, words = _figure(1), list(map(lists.known_word, words))
    _draw_buckets(figure.subplots(1, 3), lists, lists.answers.words, words, _colour(0))
    _save(figure, path)


def _figure(strips: int) -> Figure:
    return Figure(figsize=(11, 0.4 + _PANEL_HEIGHT * strips), layout="constrained")


def _colour(index: int) -> str:
    return _COLOURS[index % len(_COLOURS)]


def _label(axes: Axes, title: str, x: str, y: str) -> None:
    axes.set_title(title, loc="left", fontsize=11, parse_math=False)
    axes.set(xlabel=x, ylabel=y)
    axes.spines[["top", "right"]].set_visible(False)
    axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1))


def _draw_guesses(axes: Axes, trees: Mapping[str, Tree], answers: WordList | None) -> None:
    width, series, names = 0.8 / len(trees), [], []
    for i, (name, tree) in enumerate(trees.items()):
        figures, scored = stats(tree, answers=answers), answers or tree.lists.answers
        places = [turn - 0.4 + width * (i + 0.5) for turn in figures.histogram]
        shares = [count / figures.answers for count in figures.histogram.values()]
        series.append(axes.bar(places, shares, width, color=_colour(i)))
        names.append(
            f"{name} (mean {figures.mean:.3f})\n{tree.options.mode} mode, list “{scored.name}”"
        )
        if len(trees) == 1:
            axes.bar_label(series[-1], [f"{count:,}" for count in figures.histogram.values()])
    legend = axes.legend(series, names, frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
    for text in legend.get_texts():
        text.set_parse_math(False)
    axes.margins(y=0.1)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    title = f"Guesses per answer of {answers.name}" if answers else "Guesses per answer"
    _label(axes, title, "guesses", "share of answers")


def _draw_buckets(
    panels: Sequence[Axes], lists: Lists, answers: Sequence[str], words: Sequence[str], colour: str
) -> None:
    each, by_bucket, by_answer = panels
    buckets = partition(answers, words).values()
    size_of = {word: len(bucket) for bucket in buckets for word in bucket}
    sizes = [size_of[word] for word in answers]
    each.scatter(range(len(sizes)), sizes, s=5, color=colour, alpha=0.5, linewidths=0)
    each.set_ylim(bottom=0)
    each.yaxis.set_major_locator(MaxNLocator(integer=True))
    title = f"After {lists.casing.upper(' '.join(words))}"
    _label(each, title, "answers, in alphabetical order", "answers with the same colours")
    _draw_sizes(by_bucket, [len(bucket) for bucket in buckets], "group", colour)
    _draw_sizes(by_answer, sizes, "answer", colour)


def _draw_sizes(axes: Axes, sizes: Sequence[int], noun: str, colour: str) -> None:
    """A histogram of bucket sizes, given one size for each `noun`."""
    step = math.ceil(max(sizes) / _MAX_BARS)
    edges = [edge + 0.5 for edge in range(0, max(sizes) + step, step)]
    axes.hist(sizes, edges, rwidth=0.85, color=colour)
    if max(sizes) <= _LABELLED_BARS:
        for size, count in Counter(sizes).items():
            axes.annotate(f"{count:,}", (size, count), ha="center", va="bottom", fontsize=8)
    axes.margins(y=0.1)
    _label(axes, counted(len(sizes), noun), "size of the group with the same colours", f"{noun}s")


def _save(figure: Figure, path: FilePath) -> None:
    kind, buffer = file_kind(path, KINDS), io.BytesIO()
    repeatable = {"Date": None} if kind == "svg" else None
    with (
        warnings.catch_warnings(),
        matplotlib.rc_context({"svg.hashsalt": "", "svg.fonttype": "none"}),
    ):
        warnings.filterwarnings("error" if kind == "png" else "ignore", "Glyph .* missing")
        try:
            figure.savefig(buffer, format=kind, dpi=130, metadata=repeatable)
        except UserWarning:
            raise InputError(
                "The built-in font cannot print some of these letters. "
                "Use .svg, which takes its fonts from the viewer."
            ) from None
    write_file(path, buffer.getvalue())
