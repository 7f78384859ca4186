"""Trees and lists described in plain text."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from treegen.lists.wordlists import BUNDLED_LISTS, bundled_list
from treegen.phrases import some_words
from treegen.tree.model import Tree
from treegen.tree.stats import Stats, stats

_BAR_WIDTH = 40


def table(lines: Iterable[Sequence[str]], align: str) -> str:
    """Columns padded to fit; `align` has < or > for each."""
    lines = list(lines)
    widths = [max(len(line[i]) for line in lines) for i in range(len(align))]
    return "\n".join(
        "  ".join(
            f"{cell:{side}{width}}" for cell, side, width in zip(line, align, widths, strict=True)
        ).rstrip()
        for line in lines
    )


def bar_character(encoding: str | None) -> str:
    return "█" if (encoding or "").lower().startswith("utf") else "#"


def histogram(counts: Mapping[Any, int], headings: tuple[str, str], bar: str) -> str:
    total, tallest = sum(counts.values()), max(counts.values())
    lines = [
        (str(key), f"{count:,}", f"{count / total:.1%}", bar * -(-count * _BAR_WIDTH // tallest))
        for key, count in counts.items()
    ]
    return table([(*headings, "", ""), *lines], ">>><")


def opening(tree: Tree) -> str:
    return tree.lists.casing.upper(" ".join(tree.options.prefix) or tree.root.guess)


def describe(tree: Tree, bar: str = "") -> str:
    """A tree's figures, losses and exceptions; with a `bar` to draw it in, its histogram too."""
    figures, show = stats(tree), tree.lists.casing.upper
    sections = [table(_facts(tree, figures), "<<")]
    if bar:
        sections.append(histogram(figures.histogram, ("guesses", "answers"), bar))
    for heading, lost in (("Lost", figures.lost), ("Lost from the cover", figures.cover_lost)):
        if lost:
            words = some_words([show(word) for word in lost], len(lost) if bar else 12)
            sections.append(f"{heading}: {words}")
    if tree.exceptions:
        lines = [
            f"  after {' '.join(patterns)} play {show(guess)}, "
            f"because of {some_words([show(word) for word in bucket], 12)}"
            for patterns, guess, bucket in tree.exceptions
        ]
        sections.append("\n".join(["Exceptions:", *lines]))
    return "\n\n".join(sections)


def _facts(tree: Tree, figures: Stats) -> list[tuple[str, str]]:
    lists = tree.lists
    facts = [
        ("opening", opening(tree)),
        ("options", ", ".join([*_settings(tree), f"limit {tree.options.max_guesses}"])),
        ("answers", f"{figures.answers:,} ({lists.answers.name})"),
        ("total", f"{figures.total:,}"),
        ("mean", f"{figures.mean:.4f}"),
        ("worst", str(figures.worst)),
        ("losses", f"{len(figures.lost):,}"),
        ("exceptions", f"{figures.exceptions:,}"),
    ]
    if lists.cover:
        cover = f"{figures.cover_words:,} ({lists.cover.name}), worst {figures.cover_worst}"
        facts.append(("cover", cover))
    return [*facts, ("status", _status(tree))]


def _status(tree: Tree) -> str:
    if tree.options.strategy == "imported":
        return "unproven: imported"
    if not tree.proven:
        return "unproven: the best found, and a smaller total may exist"
    status = "proven: no tree with this first word and these options has a smaller total"
    if not tree.options.prefix:
        status += ";\n            the first word is from a shortlist, and is not proven best"
    return status


def _settings(tree: Tree) -> list[str]:
    options = tree.options
    settings = [
        options.strategy,
        f"{options.mode} mode" * (options.mode != "normal"),
        f"leave at {options.leave_at}" * bool(options.leave_at),
        f"width {options.width}" * bool(options.width),
    ]
    return [setting for setting in settings if setting]


def comparison(trees: Mapping[str, Tree]) -> str:
    """One column for each tree."""
    figures = [stats(tree) for tree in trees.values()]
    lines = [
        ["", *trees],
        ["first word", *(tree.lists.casing.upper(tree.root.guess) for tree in trees.values())],
        ["list", *(tree.lists.answers.name for tree in trees.values())],
        ["answers", *(f"{each.answers:,}" for each in figures)],
        ["total", *(f"{each.total:,}" for each in figures)],
        ["mean", *(f"{each.mean:.4f}" for each in figures)],
        ["worst", *(str(each.worst) for each in figures)],
        *(
            [f"turn {turn}", *(f"{s.histogram.get(turn, 0) / s.answers:.1%}" for s in figures)]
            for turn in range(1, max(each.worst for each in figures) + 1)
        ),
        ["losses", *(f"{len(each.lost):,}" for each in figures)],
        ["exceptions", *(f"{each.exceptions:,}" for each in figures)],
        ["cover", *(f"{each.cover_words:,}" if each.cover_words else "-" for each in figures)],
        ["proven", *("yes" if each.proven else "no" for each in figures)],
    ]
    return table(lines, "<" + ">" * len(trees))


def catalogue(trees: Mapping[str, Tree]) -> str:
    """One line for each tree."""
    lines = [("tree", "answers", "total", "mean", "worst", "proven", "plan")]
    for name, tree in trees.items():
        figures = stats(tree)
        cover = [f"covers {tree.lists.cover.name}"] if tree.lists.cover else []
        plan = [opening(tree), *_settings(tree)[1:], *cover]
        numbers = f"{figures.total:,}", f"{figures.mean:.4f}", str(figures.worst)
        proven = "yes" if tree.proven else "no"
        lines.append((name, tree.lists.answers.name, *numbers, proven, ", ".join(plan)))
    return table(lines, "<<>>><<")


def word_lists() -> str:
    lines = [
        (name, f"{len(bundled_list(name).words):,}", about) for name, about in BUNDLED_LISTS.items()
    ]
    return table([("list", "words", ""), *lines], "<><")
