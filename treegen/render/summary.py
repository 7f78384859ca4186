"""Trees and lists described in plain text."""

from collections.abc import Mapping, Sequence
from typing import Any

from treegen.lists.wordlists import BUNDLED_LISTS, Lists, WordList, bundled_list, caveat_for
from treegen.phrases import counted, some_words, table
from treegen.tree.model import Tree, by_weight
from treegen.tree.stats import Stats, stats

_BAR_WIDTH = 40
_WORDS_SHOWN = 12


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


def describe(
    tree: Tree, bar: str = "", answers: WordList | None = None, for_the_rest: str | None = None
) -> str:
    """A tree's figures, losses and exceptions; with a `bar` to draw it in, its histogram too.

    Given a command to suggest `for_the_rest`, it names only a few of the lost words.
    """
    figures = stats(tree, answers=answers)
    sections = [table(_facts(tree, figures, answers or tree.lists.answers), "<<")]
    if bar:
        sections.append(histogram(figures.histogram, ("guesses", "answers"), bar))
    unsolved = {
        "Lost": figures.lost,
        "Lost from the cover": figures.cover_lost,
        "No leaf, so not counted": figures.missing,
    }
    for heading, words in unsolved.items():
        if words:
            listed = _listed(tree.lists, words, _WORDS_SHOWN if for_the_rest else len(words))
            sections.append(f"{heading}: {listed}")
    if for_the_rest and max(map(len, unsolved.values())) > _WORDS_SHOWN:
        sections[-1] += f"\nTo see them all, run: {for_the_rest}"
    for heading, lines in (("Exceptions:", _exceptions(tree)), ("Avoided words:", _forced(tree))):
        if lines:
            sections.append("\n".join([heading, *lines]))
    return "\n\n".join(filter(None, [*sections, caveat_for(tree.lists.answers)]))


def _listed(lists: Lists, words: Sequence[str], limit: int = _WORDS_SHOWN) -> str:
    return some_words([lists.casing.upper(word) for word in by_weight(lists, words)], limit)


def _exceptions(tree: Tree) -> list[str]:
    return [
        f"  after {' '.join(patterns)} play {tree.lists.casing.upper(guess)}, "
        f"because of {_listed(tree.lists, bucket)}"
        for patterns, guess, bucket in tree.exceptions
    ]


def _forced(tree: Tree) -> list[str]:
    return [
        f"  {'after ' + ' '.join(patterns) if patterns else 'first'} play "
        f"{tree.lists.casing.upper(node.guess)}: the guarantee needs an avoided word here"
        for patterns in tree.forced
        if (node := tree.walk(patterns))
    ]


def _facts(tree: Tree, figures: Stats, answers: WordList) -> list[tuple[str, str]]:
    lists, aim = tree.lists, tree.options.aim
    cover = lists.cover and f"{figures.cover_words:,} ({lists.cover.name})"
    lost = f", {len(figures.cover_lost):,} lost" if figures.cover_lost else ""
    facts = [
        ("opening", opening(tree)),
        ("options", ", ".join([*_settings(tree), f"limit {tree.options.max_guesses}"])),
        ("answers", f"{figures.answers:,} ({answers.name})"),
        ("no leaf", f"{len(figures.missing):,}" if figures.missing else None),
        *_leanings(lists).items(),
        ("total", f"{figures.total:,}"),
        ("mean", f"{figures.mean:.4f}"),
        ("weighted", _weighted_mean(figures)),
        ("worst", str(figures.worst)),
        (f"over {aim}", aim and f"{sum(n for t, n in figures.histogram.items() if t > aim):,}"),
        ("losses", f"{len(figures.lost):,}"),
        ("exceptions", f"{figures.exceptions:,}"),
        ("cover", cover and f"{cover}, worst {figures.cover_worst}{lost}"),
        ("status", _status(tree, figures, answers)),
    ]
    return [(name, fact) for name, fact in facts if fact]


def _weighted_mean(figures: Stats) -> str | None:
    return None if figures.weighted_mean is None else f"{figures.weighted_mean:.4f}"


def _leanings(lists: Lists) -> dict[str, str | None]:
    """What a tree was told about words, beyond which are answers and guesses."""
    weights = lists.weights.name if lists.weights else None
    if lists.weights and lists.weights.history:
        weights = f"{weights} after {counted(len(lists.weights.history.words), 'word')}"
    return {
        "weights": weights,
        "prefer": lists.prefer.name if lists.prefer else None,
        "avoid": lists.avoid.name if lists.avoid else None,
    }


def _status(tree: Tree, figures: Stats, answers: WordList) -> str:
    if answers.words != tree.lists.answers.words:
        return f"unproven for these words: the tree was built on {tree.lists.answers.name}"
    if tree.options.strategy == "imported":
        return "unproven: imported"
    measure = "weighted mean" if tree.lists.weights else "total"
    goals = ["loses fewer games"] if figures.lost or figures.cover_lost else []
    goals += [f"wins more within {tree.options.aim} guesses"] if tree.options.aim else []
    if not tree.proven:
        better = f"a tree that {goals[0]}" if goals else f"a smaller {measure}"
        return f"unproven: the best found, and {better} may exist"
    claim = ",\n            or ties on that and ".join([*goals, f"has a smaller {measure}"])
    status = f"proven: no tree with this first word and these options {claim}"
    if tree.lists.weights:
        status += ",\n            under the weights as rounded to whole numbers"
    if not tree.options.prefix:
        status += ";\n            the first word is from a shortlist, and is not proven best"
    return status


def _settings(tree: Tree) -> list[str]:
    options = tree.options
    settings = [
        options.strategy,
        f"{options.mode} mode" * (options.mode != "normal"),
        f"leave at {options.leave_at}" * bool(options.leave_at),
        f"aim {options.aim}" * bool(options.aim),
        f"width {options.width}" * bool(options.width),
    ]
    return [setting for setting in settings if setting]


def comparison(trees: Mapping[str, Tree], answers: WordList | None = None) -> str:
    """One column for each tree, and then the words of `answers` that any has no leaf for."""
    figures = [stats(tree, answers=answers) for tree in trees.values()]
    leanings = [_leanings(tree.lists) for tree in trees.values()]
    lines = [
        ["", *trees],
        ["first word", *(tree.lists.casing.upper(tree.root.guess) for tree in trees.values())],
        ["list", *((answers or tree.lists.answers).name for tree in trees.values())],
        ["answers", *(f"{each.answers:,}" for each in figures)],
        *_if_any("no leaf", [f"{len(s.missing):,}" if s.missing else None for s in figures]),
        *(line for key in leanings[0] for line in _if_any(key, [each[key] for each in leanings])),
        ["total", *(f"{each.total:,}" for each in figures)],
        ["mean", *(f"{each.mean:.4f}" for each in figures)],
        *_if_any("weighted", list(map(_weighted_mean, figures))),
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
    missing = [
        f"No leaf in {name}, so not counted: {_listed(tree.lists, each.missing)}"
        for (name, tree), each in zip(trees.items(), figures, strict=True)
        if each.missing
    ]
    return "\n\n".join([table(lines, "<" + ">" * len(trees)), *missing])


def _if_any(heading: str, cells: Sequence[str | None]) -> list[list[str]]:
    """A line of a table, or none if it would be all dashes."""
    return [[heading, *(cell or "-" for cell in cells)]] if any(cells) else []


def catalogue(trees: Mapping[str, Tree]) -> str:
    """One line for each tree."""
    lines = [("tree", "answers", "total", "mean", "weighted", "worst", "proven", "plan")]
    for name, tree in trees.items():
        figures = stats(tree)
        lost = f" but for {len(figures.cover_lost):,}" if figures.cover_lost else ""
        cover = [f"covers {tree.lists.cover.name}{lost}"] if tree.lists.cover else []
        leanings = [f"{key} {value}" for key, value in _leanings(tree.lists).items() if value]
        plan = ", ".join([opening(tree), *_settings(tree)[1:], *cover, *leanings])
        means = f"{figures.mean:.4f}", _weighted_mean(figures) or "-"
        numbers = f"{figures.total:,}", *means, str(figures.worst)
        lines.append(
            (name, tree.lists.answers.name, *numbers, "yes" if tree.proven else "no", plan)
        )
    caveats = dict.fromkeys(caveat_for(tree.lists.answers) for tree in trees.values())
    return "\n\n".join(filter(None, [table(lines, "<<>>>><<"), *caveats]))


def word_lists() -> str:
    lines = [
        (name, f"{len(bundled_list(name).words):,}", about) for name, about in BUNDLED_LISTS.items()
    ]
    return table([("list", "words", ""), *lines], "<><")
