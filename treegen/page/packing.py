"""Trees as the page's scripts read them."""

from collections.abc import Iterable
from typing import Any

from treegen.lists.odds import unplayed_classes
from treegen.play.game.game import opening_of, own_prefix
from treegen.play.game.history import own_history, played_before, takes_history
from treegen.play.policy.book import book_for
from treegen.play.policy.roster import roster_of
from treegen.play.reviews.verdicts import TABLES
from treegen.rules.modes import MODES
from treegen.tree.model import Node, Tree
from treegen.tree.stats import stats
from treegen.wording import wording_for

#: A word's place in the roster, or that followed by the nodes below it. No pattern is stored:
#: a branch's pattern is what its parent's guess scores against any leaf of the branch.
PackedNode = int | list["PackedNode"]


def page_data(trees: list[Tree], prefix: Iterable[str] = ()) -> dict[str, Any]:
    """One plan for each tree. A later plan's roster holds only what differs from the first's."""
    first, *others = plans = [_plan(tree, prefix) for tree in trees]
    for plan in others:
        plan["roster"] = {k: v for k, v in plan["roster"].items() if v != first["roster"][k]}
    alphabet = trees[0].lists.casing._asdict()
    classes = unplayed_classes(trees[0].lists.answers)
    in_order = [classes[word] for word in first["roster"]["words"][: len(classes)]]
    verdicts = _verdicts(trees[0].lists.language)
    return {"plans": plans, "alphabet": alphabet, "classes": in_order, "verdicts": verdicts}


def _verdicts(language: str) -> dict[str, str]:
    """Each sentence of a review that the language has other words for."""
    translated = wording_for(language).translated
    english = (text for rules in TABLES for _, text in rules if text)
    return {text: translated(text) for text in english if translated(text) != text}


def direction(tree: Tree) -> str:
    """Which way the words run, as HTML's `dir` spells it."""
    return "rtl" if tree.lists.casing.right_to_left else "ltr"


def _plan(tree: Tree, prefix: Iterable[str]) -> dict[str, Any]:
    roster = roster_of(tree.lists)
    places = {word: place for place, word in enumerate(roster.words)}
    return {
        "mode": tree.options.mode,
        "demands": MODES[tree.options.mode]._asdict(),
        "limit": tree.options.max_guesses,
        "opening": opening_of(tree),
        "prefix": own_prefix(tree, prefix, tree.options.max_guesses),
        "roster": roster._asdict(),
        "freeLetters": sorted(tree.lists.free_letters),
        "book": book_for(tree.lists, tree.options.mode, tree.options.max_guesses),
        "history": sorted(played_before(tree.lists)),
        "isHistoryBundled": own_history(tree.lists).is_bundled,
        "takesHistory": takes_history(tree.lists),
        "winsEveryAnswer": not stats(tree).lost,
        "root": _packed(tree.root, places),
    }


def _packed(node: Node, places: dict[str, int]) -> PackedNode:
    below = [_packed(child, places) for child in node.children.values()]
    return [places[node.guess], *below] if below else places[node.guess]
