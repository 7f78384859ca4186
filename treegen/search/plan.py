"""A subtree under construction, with its cost."""

from typing import NamedTuple, Protocol

from treegen.errors import InputError
from treegen.search.lexicon import Lexicon, Position
from treegen.tree.model import MAX_DEPTH, Node, PrefixException, make_node


class Cost(NamedTuple):
    """What a plan is judged by, most important first."""

    lost_answers: int
    lost_cover: int
    #: The places where an avoided word is played, and the answers that meet an unpreferred one.
    forced: int
    strays: int
    #: By the answers' weights, and then with each answer counted once.
    total: int
    plain_total: int
    cover_total: int

    @property
    def losses(self) -> tuple[int, int]:
        return self.lost_answers, self.lost_cover


class Plan(NamedTuple):
    position: Position
    guess: int
    can_win: bool
    children: dict[int, "Plan"]
    cost: Cost
    #: Whether no plan for this position, under the same options, has a smaller total.
    proven: bool = False
    #: The bucket that made this guess replace the prefix's word, if it does.
    forced_by: Position | None = None


class Solver(Protocol):
    """A way to finish a game from any position."""

    def solve(self, position: Position) -> Plan | None:
        """A complete plan, or None if it found none within the limit."""

    def is_exhaustive(self, position: Position) -> bool:
        """Whether finding no plan here means that there is none."""


def join(
    lexicon: Lexicon,
    position: Position,
    guess: int,
    children: dict[int, Plan],
    proven: bool = False,
) -> Plan:
    """The plan that plays `guess` and then follows `children`, which hold every other word."""
    if len(position.played) >= MAX_DEPTH:
        raise InputError(
            f"The tree would be more than {MAX_DEPTH} guesses deep, which is the limit. "
            "Give more --guesses, so that similar words can be told apart."
        )
    size, answers = len(position.words), len(lexicon.answers(position))
    can_win = size > sum(len(child.position.words) for child in children.values())
    late = can_win and position.turns < 1
    is_answer = guess < lexicon.answer_count
    weight = lexicon.weight(position.words) if lexicon.is_weighted else answers
    forced, strays = lexicon.breaches(position, guess)
    losses = late and is_answer, late and not is_answer
    own = (*losses, forced, strays * answers, weight, answers, size - answers)
    parts = zip(own, *(child.cost for child in children.values()), strict=True)
    return Plan(position, guess, can_win, children, Cost(*map(sum, parts)), proven)


def to_node(lexicon: Lexicon, plan: Plan) -> Node:
    children = {
        lexicon.spell_pattern(pattern): to_node(lexicon, child)
        for pattern, child in plan.children.items()
    }
    return make_node(lexicon.spellings[plan.guess], plan.can_win, children)


def exceptions_in(lexicon: Lexicon, plan: Plan, prefix_length: int) -> list[PrefixException]:
    """The plan's exceptions, in pattern order."""
    if plan.forced_by:
        patterns = tuple(map(lexicon.spell_pattern, plan.position.patterns))
        return [
            PrefixException(
                patterns, lexicon.spellings[plan.guess], lexicon.spell(plan.forced_by.words)
            )
        ]
    if len(plan.position.played) + 1 >= prefix_length:
        return []
    children = (child for _, child in sorted(plan.children.items()))
    return [
        exception
        for child in children
        for exception in exceptions_in(lexicon, child, prefix_length)
    ]


def forced_places(lexicon: Lexicon, plan: Plan, prefix: tuple[str, ...]) -> list[tuple[str, ...]]:
    """The patterns that lead to each avoided word that the search, not the prefix, chose."""
    if not plan.cost.forced:
        return []
    position = plan.position
    is_prefix = lexicon.spell((*position.played, plan.guess)) == prefix[: len(position.played) + 1]
    is_forced = not is_prefix and lexicon.breaches(position, plan.guess)[0]
    places = [tuple(map(lexicon.spell_pattern, position.patterns))] if is_forced else []
    for _, child in sorted(plan.children.items()):
        places += forced_places(lexicon, child, prefix)
    return places
