"""Trees and lists described in plain text."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any

import treegen.display as display
from treegen.errors import InputError, flag
from treegen.lists.sources import ListSource
from treegen.lists.wordlists import BUNDLED_LISTS, Lists, WordList, bundled_list, caveat_for
from treegen.phrases import counted, some_words, table
from treegen.rules.letters import LETTERS
from treegen.rules.modes import MODES
from treegen.tree.card import Card
from treegen.tree.differences import differences
from treegen.tree.model import Tree, by_weight
from treegen.tree.options import STRATEGIES
from treegen.tree.stats import Stats, common_answers, stats

_BAR_WIDTH = 40
_WORDS_SHOWN = 12
_POSITIONS_SHOWN = 5


def bar_character(encoding: str | None) -> str:
    return "█" if (encoding or "").lower().startswith("utf") else "#"


def histogram(counts: Mapping[Any, int], headings: tuple[str, str], bar: str) -> str:
    total, tallest = sum(counts.values()), max(counts.values())
    lines = [
        (str(key), f"{count:,}", f"{count / total:.1%}", bar * ceil(count * _BAR_WIDTH / tallest))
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
    by_stored = {lists.casing.lower(word): word for word in words}
    shown = [lists.casing.upper(by_stored[word]) for word in by_weight(lists, by_stored)]
    return some_words(shown, limit)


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
    lists, options, aim = tree.lists, tree.options, tree.options.aim
    cover = f"{figures.cover_words:,} ({lists.cover.name})" if lists.cover else None
    lost = f", {len(figures.cover_lost):,} lost" if figures.cover_lost else ""
    facts = {
        "opening": opening(tree),
        "options": ", ".join(
            [str(options.strategy), *_settings(tree), f"limit {options.max_guesses}"]
        ),
        "guesses": f"{len(lists.playable):,} ({lists.guesses.name})",
        "language": lists.language,
        "accents": _accents(lists),
        **_scores(tree, figures),
        f"over {aim}": aim and f"{sum(n for t, n in figures.histogram.items() if t > aim):,}",
        "losses": f"{len(figures.lost):,}",
        "exceptions": f"{figures.exceptions:,}",
        "cover": cover and f"{cover}, worst {figures.cover_worst}{lost}",
        "status": _status(tree, figures, answers),
    }
    facts["answers"] = f"{figures.answers:,} ({answers.name})"
    return [(name, fact) for name, fact in facts.items() if fact]


def _accents(lists: Lists) -> str | None:
    """How the commonest accented letter counts, if the lists have one."""
    casing, bare = lists.casing, LETTERS._replace(fold_accents=True).lower
    letters = Counter(casing.spelt(" ".join(lists.answers)))
    accented = [each for each, _ in letters.most_common() if bare(each) != LETTERS.lower(each)]
    if folded := [each for each in accented if casing.lower(each) == bare(each)]:
        way = flag("--fold-accents") if casing.fold_accents else flag("--same-letters")
        said = f"counts as {casing.upper(bare(folded[0]))}; to keep them apart, leave out {way}"
        return f"{casing.upper(folded[0])} {said}"
    if accented:
        letter, plain = map(casing.upper, (accented[0], bare(accented[0])))
        remedy = f"if your game takes them as one, give {flag('--fold-accents')}"
        return f"{letter} does not count as {plain}; {remedy}"
    return None


def _scores(tree: Tree, figures: Stats) -> dict[str, str | None]:
    """The figures that every table has. Those that do not apply to this tree are None."""
    return {
        "answers": f"{figures.answers:,}",
        "no leaf": f"{len(figures.missing):,}" if figures.missing else None,
        **_leanings(tree.lists),
        "total": f"{figures.total:,}",
        "mean": f"{figures.mean:.4f}",
        "weighted": f"{figures.weighted_mean:.4f}" if figures.weighted_mean else None,
        "worst": str(figures.worst),
    }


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
    if tree.options.strategy not in STRATEGIES:
        return f"unproven: {tree.options.strategy}"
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
    mode = [f"{options.mode} mode"] if MODES[options.mode].restricts else []
    numbers = {"leave at": options.leave_at, "aim": options.aim, "width": options.width}
    return mode + [f"{name} {number}" for name, number in numbers.items() if number]


@dataclass(frozen=True, repr=False)
class Comparison:
    """Trees side by side. Print it to see the tables."""

    #: Each tree's figures, by its name.
    stats: dict[str, Stats]
    #: Which words were counted, if the trees have different answers.
    note: str
    _figures: list[list[str]]
    _missing: list[str]
    #: The title of a table of positions, and its lines. Both are empty if there is none.
    _costliest: tuple[str, list[list[str]]]

    def __repr__(self) -> str:
        title, lines = self._costliest
        figures = table(self._figures, "<" + ">" * len(self.stats))
        costliest = title and f"{title}\n{table(lines, '<><<>')}"
        return "\n\n".join(filter(None, [self.note, figures, *self._missing, costliest]))

    def _repr_html_(self) -> str:
        tables = [(" ".join([self.note, *self._missing]), self._figures), self._costliest]
        return "".join(
            display.table(title, lines[0], lines[1:]) for title, lines in tables if lines
        )


def compare(trees: Mapping[str, Tree], *, answers: ListSource | None = None) -> Comparison:
    """Score named trees on the answers that they all share, or on these instead."""
    if not trees:
        raise InputError("There is no tree to compare. Give at least one, with its name.")
    words = common_answers(trees.values(), answers)
    figures = {name: stats(tree, answers=words) for name, tree in trees.items()}
    worst = max(each.worst for each in figures.values())
    columns = [
        _column(tree, figures[name], words or tree.lists.answers, worst)
        for name, tree in trees.items()
    ]
    lines = [["", *trees]]
    for heading in columns[0]:
        if any(cells := [column[heading] for column in columns]):
            lines.append([heading, *(cell or "-" for cell in cells)])
    missing = [
        f"No leaf in {name}, so not counted: {_listed(trees[name].lists, each.missing)}"
        for name, each in figures.items()
        if each.missing
    ]
    weight_of = next(iter(trees.values())).lists.weight_of
    if words:
        weight_of = {word: weight_of[word] if answers is None else 1 for word in words}
    note = _note_on_lists(trees, words) if answers is None else ""
    return Comparison(figures, note, lines, missing, _costliest(trees, weight_of))


def _note_on_lists(trees: Mapping[str, Tree], shared: WordList | None) -> str:
    lists = dict.fromkeys(tree.lists.answers for tree in trees.values())
    if len({each.words for each in lists}) == 1:
        return ""
    sizes = ", ".join(f"{len(each):,} in {each.name}" for each in lists)
    outcome = "They share none, so each is scored on its own, and the means cannot be compared."
    if shared:
        outcome = f"They are compared on the {counted(len(shared), 'answer')} that they share."
    return f"The trees have different answers: {sizes}.\n{outcome}"


def _costliest(trees: Mapping[str, Tree], weight_of: dict[str, int]) -> tuple[str, list[list[str]]]:
    """For two trees with one first word, the positions in which the first loses most."""
    if len(trees) != 2 or len({tree.root.guess for tree in trees.values()}) != 1:
        return "", []
    (name, tree), (other_name, other) = trees.items()
    show = tree.lists.casing.upper
    lines = [
        [" ".join(f"{show(w)}={p}" for w, p in rows), f"{count:,}", show(a), show(b), f"{cost:.4f}"]
        for rows, a, b, count, cost in differences(tree, other, weight_of)[:_POSITIONS_SHOWN]
    ]
    heading = ["after", "answers", name, other_name, "cost"]
    return (f"Where {name} loses most to {other_name}:", [heading, *lines]) if lines else ("", [])


def _column(tree: Tree, figures: Stats, answers: WordList, worst: int) -> dict[str, str | None]:
    shares = {n: figures.histogram.get(n, 0) / figures.answers for n in range(1, worst + 1)}
    return {
        "first word": tree.lists.casing.upper(tree.root.guess),
        "list": answers.name,
        **_scores(tree, figures),
        **{f"turn {turn}": f"{share:.1%}" for turn, share in shares.items()},
        "losses": f"{len(figures.lost):,}",
        "exceptions": f"{figures.exceptions:,}",
        "cover": f"{figures.cover_words:,}" if figures.cover_words else "-",
        "proven": "yes" if figures.proven else "no",
    }


def catalogue(trees: Mapping[str, Tree]) -> str:
    """One line for each tree."""
    scores = ("total", "mean", "weighted", "worst")
    lines: list[Sequence[str]] = [("tree", "answers", *scores, "proven", "plan")]
    for name, tree in trees.items():
        figures = stats(tree)
        lost = f" but for {len(figures.cover_lost):,}" if figures.cover_lost else ""
        cover = [f"covers {tree.lists.cover.name}{lost}"] if tree.lists.cover else []
        leanings = [f"{key} {value}" for key, value in _leanings(tree.lists).items() if value]
        plan = ", ".join([opening(tree), *_settings(tree), *cover, *leanings])
        numbers = (_scores(tree, figures)[heading] or "-" for heading in scores)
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


def describe_card(card: Card) -> str:
    opening = card.casing.upper(" ".join(card.prefix))
    if card.stop_at:
        numbers = card.stop_at if len(set(card.stop_at)) > 1 else card.stop_at[:1]
        opening += f", stop at {','.join(str(each or 'none') for each in numbers)}"
    size = counted(len(card.entries), "entry", "entries")
    weighted = f" ({card.weighted_mean:.3f} weighted)" if card.weighted_mean else ""
    said = f"{opening}: {size}, mean {card.mean:.3f} guesses{weighted}, at worst {card.worst}."
    if card.lost:
        lost = some_words(list(map(card.casing.upper, card.lost)), _WORDS_SHOWN)
        said += f" It loses {card.loss_rate * 100:.3g}% of games, and can lose "
        said += f"{counted(len(card.lost), 'answer')}: {lost}."
    if card.safe_entries:
        said += f" With {counted(card.safe_entries, 'entry', 'entries')} it would be safe."
    return said
