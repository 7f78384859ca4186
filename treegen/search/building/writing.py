"""Turning a plan into a tree, and its figures into words."""

from collections.abc import Iterator

from treegen.search.engine import Engine
from treegen.search.lexicon import Lexicon, Position
from treegen.search.objective.cost import EXCEPTION, FORCED, Plan, count_of
from treegen.tree.model import Node, PrefixException, Tree, make_node
from treegen.tree.options import Options


def to_tree(engine: Engine, options: Options, plan: Plan) -> Tree:
    lexicon = engine.lexicon
    exceptions, forced = [], []
    for position, part in _departures(lexicon, lexicon.start(options.max_guesses), plan):
        patterns = tuple(map(lexicon.spell_pattern, position.patterns))
        if part.forced_by:
            bucket = lexicon.spell(part.forced_by.words)
            exceptions.append(PrefixException(patterns, lexicon.spellings[part.guess], bucket))
        below = sum(child.cost for child in part.children.values())
        if count_of(FORCED, part.cost) > count_of(FORCED, below):
            forced.append(patterns)
    root = _to_node(lexicon, plan)
    return Tree(root, lexicon.lists, options, tuple(exceptions), plan.proven, tuple(forced))


def _departures(
    lexicon: Lexicon, position: Position, plan: Plan
) -> Iterator[tuple[Position, Plan]]:
    """The parts that hold an exception or an avoided word, in pattern order."""
    if count_of(EXCEPTION, plan.cost) or count_of(FORCED, plan.cost):
        yield position, plan
        for pattern, child in sorted(lexicon.play(position, plan.guess).items()):
            yield from _departures(lexicon, child, plan.children[pattern])


def _to_node(lexicon: Lexicon, plan: Plan) -> Node:
    children = {
        lexicon.spell_pattern(pattern): _to_node(lexicon, child)
        for pattern, child in plan.children.items()
    }
    return make_node(lexicon.spellings[plan.guess], plan.can_win, children)


def describe(lexicon: Lexicon, options: Options, lost: int, late: int, total: int) -> str:
    """For progress: `late` and `total` are by the weights."""
    weight, is_weighted = lexicon.weights.sum(), lexicon.is_weighted
    parts = [f"{lost:,} lost"] if lost else []
    if options.aim and options.aim < options.max_guesses:
        over = f"{late / weight:.2%}" if is_weighted else f"{late:,}"
        parts.append(f"{over} over {options.aim}")
    parts.append(f"weighted mean {total / weight:.4f}" if is_weighted else f"total {total:,}")
    return ", ".join(parts)
