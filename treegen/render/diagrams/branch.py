"""The part of a tree that a picture is of, and the games that it counts."""

from treegen.errors import InputError, check_range, flag
from treegen.phrases import counted
from treegen.render import captions
from treegen.render.diagrams.sectors import Sector, mean_of, measure
from treegen.rules.notation import parse_turns
from treegen.rules.patterns import Row
from treegen.tree.model import Node, Tree

Rows = tuple[Row, ...]


class Branch:
    """From the rows `at` down, `depth` guesses deep; `everything` adds the cover words."""

    def __init__(self, tree: Tree, at: str, depth: int | None, everything: bool) -> None:
        if depth is not None:
            check_range("--depth", depth, 1)
        self.tree, self.everything = tree, everything
        self.rows, self.node = position_at(tree, at)
        lists, words = tree.lists, self.node.words()
        self.cover = set(words) - lists.answer_set
        # Cover words have no weight, so wherever they are drawn every word counts the same.
        self.draws_cover = (everything and bool(self.cover)) or not any(
            lists.weight_of.get(word) for word in words
        )
        self.noun = "word" if self.draws_cover else "answer"
        self._is_weighted = bool(lists.weights) and not self.draws_cover
        weight_of = dict.fromkeys(words, 1) if self.draws_cover else lists.weight_of
        self.start = measure(self.node, self.rows, weight_of)
        self.worst = max(self.start.games)
        self.last_turn = min(self.worst, len(self.rows) + (depth or self.worst))

    @property
    def opening(self) -> tuple[str, ...]:
        """The opening words that are still to be played, unless the branch has left them."""
        played = (*(row.guess for row in self.rows), self.node.guess)
        prefix = self.tree.options.prefix
        return prefix[len(self.rows) :] if prefix[: len(played)] == played else ()

    def figures(self, sector: Sector) -> str:
        games, limit = sector.games, self.tree.options.max_guesses
        weighted = sector.mean_turn if self._is_weighted else None
        taken = captions.guesses_taken(mean_of(games), weighted, max(games))
        lost = sum(count for turn, count in games.items() if turn > limit)
        ending = f"; {lost:,} lost." if lost else "."
        return f"{counted(games.total(), self.noun)}: {taken}{ending}"

    def summary(self) -> str:
        plan = "Part of a Wordle plan" if self.rows else "A Wordle plan"
        return f"{plan} in {self.tree.options.mode} mode, for {self.figures(self.start)}"


def position_at(tree: Tree, at: str) -> tuple[Rows, Node]:
    rows: Rows = ()
    node, casing = tree.root, tree.lists.casing
    for word, (pattern,) in parse_turns(at, tree.lists.length, casing):
        if pattern not in node.children or casing.lower(word or node.guess) != node.guess:
            raise InputError(
                f"Row {len(rows) + 1} of {flag('--at')} is not a branch of "
                f"{casing.upper(node.guess)}, which the tree plays there. Check the rows with "
                "`treegen lookup` on the same tree."
            )
        rows, node = (*rows, Row(node.guess, pattern)), node.children[pattern]
    return rows, node
