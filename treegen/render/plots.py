"""Plots of guesses per answer and of bucket sizes, as SVG, PNG or PDF."""

import io
import math
import textwrap
import warnings
from collections import Counter
from collections.abc import Mapping, Sequence

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from treegen.errors import InputError
from treegen.files import FilePath, file_kind, write_file
from treegen.lists.sources import ListSource
from treegen.lists.wordlists import Lists, WordList
from treegen.phrases import counted
from treegen.play.reviews.standing import Season
from treegen.rules.buckets import partition
from treegen.tree.model import Tree
from treegen.tree.stats import common_answers, stats

KINDS = ("svg", "png", "pdf")
#: Okabe and Ito's palette, which colour-blind readers can tell apart.
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#000000", "#f0e442")
_PANEL_HEIGHT = 2.8
_LABELLED_BARS = 12
_MAX_BARS = 40
_RUNNING_GAMES = 30


def save_plot(
    trees: Mapping[str, Tree], path: FilePath, *, answers: ListSource | None = None
) -> None:
    """Plot guesses per answer for named trees, and for a lone tree its prefix's buckets.

    It counts the same words as `compare` does.
    """
    if not trees:
        raise InputError("There is no tree to plot. Give at least one, with its name.")
    first, *others = trees.values()
    wanted = common_answers(trees.values(), answers)
    prefix = () if others else first.options.prefix
    figure = _figure(2 if prefix else 1.6)
    top, *strips = figure.subfigures(2 if prefix else 1, 1, squeeze=False)[:, 0]
    _draw_guesses(top.subplots(), trees, wanted)
    if prefix:
        scored = [w for w in (wanted or first.lists.answers).words if w in first.lists.targets]
        _draw_buckets(strips[0].subplots(1, 3), first.lists, scored, prefix)
    _save(figure, path)


def save_bucket_plot(lists: Lists, words: Sequence[str], path: FilePath) -> None:
    figure, words = _figure(1), list(map(lists.known_word, words))
    _draw_buckets(figure.subplots(1, 3), lists, lists.answers.words, words)
    _save(figure, path)


def save_season_plot(season: Season, path: FilePath) -> None:
    """Plot the mean as the games went by, what each turn cost, and what each habit did."""
    figure, summary = _figure(2), season.summary
    top, bottom = figure.subfigures(2, 1, squeeze=False)[:, 0]
    _draw_running_means(top.subplots(), season)
    turns, habits = bottom.subplots(1, 2)
    numbers = range(1, len(summary.cost_by_turn) + 1)
    turns.bar_label(turns.bar(numbers, summary.cost_by_turn, color=_COLOURS[0]), fmt="{:z.2f}")
    turns.margins(y=0.1)
    _label(turns, "Cost by turn", "turn", "guesses a game")
    names = [textwrap.fill(habit.name, 32) for habit in summary.habits]
    bars = habits.barh(names, [habit.cost for habit in summary.habits], color=_COLOURS[0])
    habits.bar_label(bars, fmt="{:.2f}", padding=2)
    if summary.memory_cost:
        bars = habits.barh(["past answers (memory, not skill)"], summary.memory_cost, color="grey")
        habits.bar_label(bars, fmt="{:.2f}", padding=2)
    habits.margins(x=0.15)
    habits.invert_yaxis()
    _label(habits, "Cost by habit", "guesses a game", "")
    habits.xaxis.set_major_locator(MaxNLocator(5))
    _save(figure, path)


def _draw_running_means(axes: Axes, season: Season) -> None:
    games, summary = season.games, season.summary
    span = min(_RUNNING_GAMES, math.ceil(len(games) / 4))
    ends = range(span, len(games) + 1)
    series: dict[str, list[float]] = {
        "your guesses": [len(game.turns) for game in games],
        "with luck taken out": [game.par + game.cost for game in games],
        "par": [game.par for game in games],
    }
    for (name, values), colour in zip(series.items(), _COLOURS, strict=False):
        means = [sum(values[end - span : end]) / span for end in ends]
        axes.plot(ends, means, color=colour, label=name, marker="." if span < 5 else "")
    for name, mean, style in (
        ("any word that fits", summary.any_that_fits, ":"),
        ("the advice", summary.advice, "--"),
    ):
        axes.axhline(mean, color="grey", linestyle=style, label=f"{name} ({mean:.2f})")
    axes.legend(frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
    title = f"{counted(summary.games, 'game')}, with a mean of {summary.mean:.2f}"
    _label(axes, title, "game", f"guesses (mean of the last {span})" if span > 1 else "guesses")


def _figure(strips: float) -> Figure:
    return Figure(figsize=(11, 0.4 + _PANEL_HEIGHT * strips), layout="constrained")


def _label(axes: Axes, title: str, x: str, y: str) -> None:
    axes.set_title(title, loc="left", fontsize=11, parse_math=False)
    axes.set(xlabel=x, ylabel=y)
    axes.spines[["top", "right"]].set_visible(False)
    axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1))


def _draw_guesses(axes: Axes, trees: Mapping[str, Tree], answers: WordList | None) -> None:
    width, series, names = 0.8 / len(trees), [], []
    for i, (name, tree) in enumerate(trees.items()):
        figures = stats(tree, answers=answers)
        places = [turn - 0.4 + width * (i + 0.5) for turn in figures.histogram]
        shares = [count / figures.answers for count in figures.histogram.values()]
        series.append(axes.bar(places, shares, width, color=_COLOURS[i % len(_COLOURS)]))
        game = f"{tree.options.mode} mode, {counted(figures.answers, 'answer')}"
        names.append(f"{name.removesuffix('.json')} (mean {figures.mean:.3f})\n{game}")
        if len(trees) == 1:
            axes.bar_label(series[-1], [f"{count:,}" for count in figures.histogram.values()])
    legend = axes.legend(series, names, frameon=False, loc="upper left", bbox_to_anchor=(1, 1))
    for text in legend.get_texts():
        text.set_parse_math(False)
    axes.margins(y=0.1)
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    _label(axes, "Guesses per answer", "guesses", "share of answers")


def _draw_buckets(
    panels: Sequence[Axes], lists: Lists, answers: Sequence[str], words: Sequence[str]
) -> None:
    each, by_bucket, by_answer = panels
    buckets = partition(answers, words).values()
    size_of = {word: len(bucket) for bucket in buckets for word in bucket}
    sizes = [size_of[word] for word in answers]
    each.scatter(range(len(sizes)), sizes, s=5, color=_COLOURS[0], alpha=0.5, linewidths=0)
    each.set_ylim(bottom=0)
    each.yaxis.set_major_locator(MaxNLocator(integer=True))
    title = f"After {lists.casing.upper(' '.join(words))}"
    _label(each, title, "answers, in alphabetical order", "answers with the same colours")
    _draw_sizes(by_bucket, [len(bucket) for bucket in buckets], "group")
    _draw_sizes(by_answer, sizes, "answer")


def _draw_sizes(axes: Axes, sizes: Sequence[int], noun: str) -> None:
    """A histogram of bucket sizes, given one size for each `noun`."""
    step = math.ceil(max(sizes) / _MAX_BARS)
    edges = [edge + 0.5 for edge in range(0, max(sizes) + step, step)]
    axes.hist(sizes, edges, rwidth=0.85, color=_COLOURS[0])
    if max(sizes) <= _LABELLED_BARS:
        for size, count in Counter(sizes).items():
            axes.annotate(f"{count:,}", (size, count), ha="center", va="bottom", fontsize=8)
    axes.margins(y=0.1)
    _label(axes, counted(len(sizes), noun), "size of the group with the same colours", f"{noun}s")


def _save(figure: Figure, path: FilePath) -> None:
    kind, buffer = file_kind(path, KINDS), io.BytesIO()
    repeatable = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(kind)
    with (
        warnings.catch_warnings(),
        matplotlib.rc_context({"svg.hashsalt": "", "svg.fonttype": "none"}),
    ):
        warnings.filterwarnings("ignore" if kind == "svg" else "error", "Glyph .* missing")
        try:
            figure.savefig(buffer, format=kind, dpi=130, metadata=repeatable)
        except UserWarning:
            raise InputError(
                "The built-in font cannot print some of these letters. "
                "Use .svg, which takes its fonts from the viewer."
            ) from None
    write_file(path, buffer.getvalue())
