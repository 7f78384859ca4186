"""The part of a tree that a picture is of, and the games that it counts."""

from treegen.errors import InputError, check_range, flag
from treegen.render.captions import mode_name, real_odds, title_or
from treegen.render.diagrams.sectors import Sector, mean_of, measure
from treegen.render.summary import opening
from treegen.rules.notation import parse_turns
from treegen.rules.patterns import Row
from treegen.tree.model import Node, Tree
from treegen.wording import wording_for

Rows = tuple[Row, ...]


class Branch:
    """From the rows `at` down, `depth` guesses deep; `everything` adds the cover words."""

    def __init__(self, tree: Tree, at: str, depth: int | None, everything: bool) -> None:
        if depth is not None:
            check_range("--depth", depth, 1)
        self.tree, self.everything = tree, everything
        self.wording = wording_for(tree.lists.language)
        self.rows, self.node = position_at(tree, at)
        lists, words = tree.lists, self.node.words()
        self.cover = set(words) - lists.answer_set
        # Cover words have no weight, so wherever they are drawn every word counts the same.
        self.draws_cover = (everything and bool(self.cover)) or not any(
            lists.weight_of.get(word) for word in words
        )
        self.is_weighted = bool(lists.weights) and not self.draws_cover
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

    def title(self, own: str | None) -> str:
        played = self.tree.lists.casing.upper(" ".join(row.guess for row in self.rows))
        shown = played or opening(self.tree)
        return title_or(own, self.wording.say("Wordle guesses after {opening}", opening=shown))

    def counted(self, count: int) -> str:
        """A label for so many of the words that are drawn."""
        if self.draws_cover:
            return self.wording.say_count("{count} word", "{count} words", count)
        return self.wording.say_count("{count} answer", "{count} answers", count)

    def subject(self) -> str:
        say_count, count = self.wording.say_count, self.start.games.total()
        mode = mode_name(self.wording, self.tree.options.mode)
        if self.draws_cover:
            return say_count(
                "A Wordle plan in {mode} mode, for {count} word.",
                "A Wordle plan in {mode} mode, for {count} words.",
                count,
                mode=mode,
            )
        return say_count(
            "A Wordle plan in {mode} mode, for {count} answer.",
            "A Wordle plan in {mode} mode, for {count} answers.",
            count,
            mode=mode,
        )

    def figures(self, sector: Sector) -> list[str]:
        """The tree's own figures, which a reader gets only if every branch is drawn."""
        say, say_count, number = self.wording.say, self.wording.say_count, self.wording.number
        games, limit = sector.games, self.tree.options.max_guesses
        taken = {"mean": number(mean_of(games), 2), "worst": max(games)}
        said = [
            say(
                "Here the whole plan takes {mean} guesses on average, and at most {worst}.", **taken
            )
            if sector.rows
            else say(
                "The whole plan takes {mean} guesses on average, and at most {worst}.", **taken
            )
        ]
        if lost := sum(count for turn, count in games.items() if turn > limit):
            said.append(say_count("It loses {count} game.", "It loses {count} games.", lost))
        if (weights := self.tree.lists.weights) and self.is_weighted:
            weighted = number(sector.mean_turn, 2)
            said.append(say("That counts each answer once."))
            said.append(
                real_odds(self.wording, weighted)
                if weights.history
                else say("If likelier answers come up more often, it takes {mean}.", mean=weighted)
            )
        return said

    def rarer_words(self) -> list[str]:
        """What becomes of the cover, if it is not drawn."""
        if self.draws_cover or not self.cover:
            return []
        say_count = self.wording.say_count
        played, limit = self.tree.games(), self.tree.options.max_guesses
        lost = sum(len(played[word]) > limit for word in self.cover)
        left_out = say_count(
            "The figures leave out {count} rarer word.",
            "The figures leave out {count} rarer words.",
            len(self.cover),
        )
        loses = say_count(
            "The plan loses {count} rarer word.", "The plan loses {count} rarer words.", lost
        )
        return [left_out, loses] if lost else [left_out]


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
