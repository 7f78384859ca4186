"""A game in progress: on the tree while it can be, and by the policy after that."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from treegen.errors import InputError, NoFitError
from treegen.lists.wordlists import Lists, WordList
from treegen.play.history import with_history
from treegen.play.suggestion import Reach, Suggestion, describe_risk
from treegen.rules.notation import TypedRow
from treegen.rules.patterns import Row, fits, is_win
from treegen.tree.model import Node, Tree, node_after, positions, words_under
from treegen.tree.options import Options

if TYPE_CHECKING:
    from treegen.play.policy import Policy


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

    @property
    def on_tree(self) -> bool:
        """Whether the advice is the tree's. After the opening, a history's odds come first."""
        return self.node is not None and (self.solved or self._by_history is None)

    @property
    def sure(self) -> bool:
        """Whether the advice must win in time: for every answer or, if none fits, every word."""
        return self._turns >= 0 if self.solved else self._suggestion.sure

    @property
    def risk(self) -> float:
        """The chance of losing for a player who follows the advice, by the best way yet found."""
        if self.solved or self.sure:
            return float(not self.sure)
        from treegen.play.roster import weight_in  # Not loaded on lookup's quick path.

        lost, total = (
            sum(weight_in(self.lists, word) for word in words)
            for words in (self._suggestion.lost, self._at_stake)
        )
        return lost / total

    @property
    def warning(self) -> str:
        """What to tell a player whose win is not sure."""
        if self.solved or self.sure:
            return ""
        if self._turns <= 0:
            return f"All {self.options.max_guesses} guesses are used, so this game is lost."
        return describe_risk(self.risk)

    @property
    def assurance(self) -> str:
        """What a sure win is sure of, since a history's odds give up the tree's guarantee."""
        if self.tree_lists is None or self.solved or not self.sure:
            return ""
        reach, prefer = self._suggestion.reach, self.lists.prefer
        if reach == "all" or self.candidates[0] not in self.lists.answer_set:
            return "Sure to win in time, whichever of these words it is."
        is_everyday = reach == "preferred" and prefer and prefer.name == "everyday"
        kind = "everyday" if is_everyday else "likely"
        return f"Sure to win in time for any {kind} word, played before or not."

    @property
    def doubt(self) -> str:
        """What to tell a player whose colours fit only words less likely than a slip."""
        if self.solved:
            return ""
        # Every lookup waits for this, so on the tree it stops at the first answer.
        fitting = words_under(self.node) if self.node else self.candidates
        if not self.lists.answer_set.isdisjoint(fitting):
            return ""
        from treegen.play.slips import explain_doubt  # Not loaded on lookup's quick path.

        return explain_doubt(self.rows, self.candidates[0], self.lists)

    @property
    def _turns(self) -> int:
        return self.options.max_guesses - len(self.rows)

    @property
    def _at_stake(self) -> list[str]:
        return [w for w in self.candidates if w in self.lists.answer_set] or self.candidates

    @property
    def _suggestion(self) -> Suggestion:
        return self._by_history or self._without_history

    @cached_property
    def _by_history(self) -> Suggestion | None:
        """The advice by the history's odds, unless it gives up words that the usual advice wins."""
        if self.tree_lists is None or self._is_opening:
            return None
        better = self._policy(self.lists).advise_if_firm(self.rows)
        if better is None or self._gives_up_preferred(better):
            return None
        return (
            better if better.sure or len(better.lost) <= len(self._without_history.lost) else None
        )

    @property
    def _is_opening(self) -> bool:
        due = self.options.prefix[len(self.rows) : len(self.rows) + 1]
        return self.node is not None and (not self.rows or self.node.guess in due)

    def _gives_up_preferred(self, suggestion: Suggestion) -> bool:
        is_kept = self.node is not None and wins_preferred(self.lists, self.options)
        return is_kept and suggestion.reach == "answers"

    @cached_property
    def _without_history(self) -> Suggestion:
        if self.node is None:
            return self._policy(self.tree_lists or self.lists).advise(self.rows)
        if not self.options.allow_losses:
            is_wide = self.tree_lists and wins_preferred(self.tree_lists, self.options)
            reach: Reach = "preferred" if is_wide else "answers"
            return Suggestion(self.node.guess, True, (), reach)
        below = positions(self.node)
        late = {at.guess for rows, at in below if at.can_win and len(rows) >= self._turns}
        lost = tuple(word for word in self._at_stake if word in late)
        return Suggestion(self.node.guess, not lost, lost)

    def _policy(self, lists: Lists) -> "Policy":
        from treegen.play.policy import policy_for  # It loads numpy, which the tree does not need.

        return policy_for(lists, self.options.mode, self.options.max_guesses)

    @cached_property
    def candidates(self) -> list[str]:
        """The words that may be hidden, likeliest first."""
        if self.solved:
            return [self.guess] if fits(self.guess, self.rows) else []
        if self.node:
            return self.lists.likeliest_first(self.node.words())
        return self._policy(self.lists).fitting(self.rows)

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
        return node_after(self.node, row.pattern)

    def _departure(self, row: Row, node: Node | None) -> str:
        if node or self.node is None or self.tree_lists or is_win(row.pattern):
            return ""
        show = self.lists.casing.upper
        if row.guess == self.node.guess:
            reason = "only unlisted words fit"
        else:
            reason = f"{show(row.guess)} instead of {show(self.node.guess)}"
        return f"Off the tree ({reason}): working guesses out on the spot."


def wins_preferred(lists: Lists, options: Options) -> bool:
    """Whether a tree built from these is sure to win every preferred word, answer or not."""
    if lists.prefer is None or options.allow_losses:
        return False
    return lists.targets.issuperset(lists.known.intersection(lists.prefer))


def game_for(tree: Tree, history: WordList | None = None) -> Game:
    """A new game, with the odds that these past answers give."""
    lists = with_history(tree.lists, history)
    tree_lists = None if lists is tree.lists else tree.lists
    return Game(lists, tree.options, tree.root, tree_lists=tree_lists)
