"""A game in progress: on the tree while it can be, and by the policy after that."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from treegen.errors import InputError, NoFitError
from treegen.lists.wordlists import Lists, WordList
from treegen.play.history import with_history
from treegen.rules.notation import TypedRow
from treegen.rules.patterns import Row, fits, is_win
from treegen.tree.model import Node, Tree, positions
from treegen.tree.options import Options

if TYPE_CHECKING:
    from treegen.play.policy import Policy, Suggestion


@dataclass(frozen=True)
class Game:
    """Each move returns a new game, so undoing one is keeping the old."""

    lists: Lists
    options: Options
    #: Where the game is on the tree, or None once it has left.
    node: Node | None
    rows: tuple[Row, ...] = ()
    #: Why the last row left the tree, if it was the one that did.
    departure: str = ""
    #: The tree's own lists, if `lists` has the odds of a history that the tree was not built for.
    tree_lists: Lists | None = None

    @property
    def solved(self) -> bool:
        return bool(self.rows) and is_win(self.rows[-1].pattern)

    @cached_property
    def guess(self) -> str:
        """The word to play; once the game is solved, the word that won."""
        if self.solved:
            return self.rows[-1].guess
        return self.node.guess if self.node and self.on_tree else self._suggestion.guess

    @cached_property
    def on_tree(self) -> bool:
        """Whether the advice is the tree's. After the opening, a history's odds come first."""
        if self.node is None or self.tree_lists is None or self.solved:
            return self.node is not None
        opening = self.options.prefix[len(self.rows) :]
        return not self.rows or self.node.guess in opening[:1] or not self._suggestion.sure

    @property
    def sure(self) -> bool:
        """Whether the advice must win in time: for every answer or, if none fits, every word."""
        return not self.risk

    @cached_property
    def risk(self) -> float:
        """The chance of losing for a player who follows the advice."""
        turns = self.options.max_guesses - len(self.rows)
        if self.solved:
            return float(turns < 0)
        if self.node is None or not self.on_tree:
            return 0.0 if self._suggestion.sure else 0.5
        if not self.options.allow_losses:
            return 0.0
        late = {at.guess for rows, at in positions(self.node) if at.can_win and len(rows) >= turns}
        words = [w for w in self.candidates if w in self.lists.answer_set] or self.candidates
        return len(late.intersection(words)) / len(words)

    @property
    def warning(self) -> str:
        """What to tell a player whose win is not sure."""
        if self.solved or self.sure:
            return ""
        if len(self.rows) >= self.options.max_guesses:
            return f"All {self.options.max_guesses} guesses are used, so this game is lost."
        return "A win is no longer certain: it will take some luck from here."

    @property
    def assurance(self) -> str:
        """What a sure win is sure of, since a history's odds give up the tree's guarantee."""
        if self.tree_lists is None or self.solved or not self.sure:
            return ""
        return "This wins in time for every likely word, played before or not."

    @property
    def doubt(self) -> str:
        """What to tell a player whose colours fit only words less likely than a slip."""
        return ""

    @property
    def _suggestion(self) -> "Suggestion":
        return self._policy.advise(self.rows)

    @property
    def _policy(self) -> "Policy":
        from treegen.play.policy import policy_for  # It loads numpy, which the tree does not need.

        return policy_for(self.lists, self.options.mode, self.options.max_guesses)

    @cached_property
    def candidates(self) -> list[str]:
        """The words that may be hidden, likeliest first."""
        if self.solved:
            return [self.guess] if fits(self.guess, self.rows) else []
        if self.node:
            return self.lists.likeliest_first(self.node.words())
        return self._policy.fitting(self.rows)

    def play(self, typed: TypedRow) -> "Game":
        """The game after one more row. Raises `NoFitError` if no known word fits."""
        if self.solved:
            raise InputError(f"Row {len(self.rows)} won the game, so no row can follow it.")
        word = self.guess if typed.word is None else self.lists.known_word(typed.word)
        row = Row(word, typed.pattern)
        node = self._follow(row)
        game = replace(
            self, node=node, rows=(*self.rows, row), departure=self._departure(row, node)
        )
        if node is None and not game.candidates:
            from treegen.play.slips import explain_no_fit  # Not loaded on lookup's quick path.

            raise NoFitError(explain_no_fit(game.rows, self.lists.known, self.lists))
        return game

    def _follow(self, row: Row) -> Node | None:
        if self.node is None or row.guess != self.node.guess:
            return None
        if is_win(row.pattern):
            return self.node if self.node.can_win else None
        return self.node.children.get(row.pattern)

    def _departure(self, row: Row, node: Node | None) -> str:
        if node or self.node is None or self.tree_lists or is_win(row.pattern):
            return ""
        show = self.lists.casing.upper
        if row.guess == self.node.guess:
            reason = "only unlisted words fit"
        else:
            reason = f"{show(row.guess)} instead of {show(self.node.guess)}"
        return f"Off the tree ({reason}): working guesses out on the spot."


def game_for(tree: Tree, history: WordList | None = None) -> Game:
    """A new game, with the odds that these past answers give."""
    lists = with_history(tree.lists, history)
    tree_lists = None if lists is tree.lists else tree.lists
    return Game(lists, tree.options, tree.root, tree_lists=tree_lists)
