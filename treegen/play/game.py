"""A game in progress: on the tree while it can be, and by the policy after that."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from treegen.errors import InputError, NoFitError
from treegen.lists.wordlists import Lists
from treegen.rules.notation import TypedRow
from treegen.rules.patterns import Row, fits, is_win
from treegen.tree.model import Node, positions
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

    @property
    def solved(self) -> bool:
        return bool(self.rows) and is_win(self.rows[-1].pattern)

    @cached_property
    def guess(self) -> str:
        """The word to play; once the game is solved, the word that won."""
        if self.solved:
            return self.rows[-1].guess
        return self.node.guess if self.node else self._policy.advise(self.rows).guess

    @cached_property
    def sure(self) -> bool:
        """Whether the advice must win in time: for every answer or, if none fits, every word."""
        turns = self.options.max_guesses - len(self.rows)
        if self.solved:
            return turns >= 0
        if self.node is None:
            return self._policy.advise(self.rows).sure
        if not self.options.allow_losses:
            return True
        late = {at.guess for rows, at in positions(self.node) if at.can_win and len(rows) >= turns}
        has_answer = self.candidates[0] in self.lists.answer_set
        return not (late & self.lists.answer_set if has_answer else late)

    @property
    def warning(self) -> str:
        """What to tell a player whose win is not sure."""
        if self.solved or self.sure:
            return ""
        if len(self.rows) >= self.options.max_guesses:
            return f"All {self.options.max_guesses} guesses are used, so this game is lost."
        return "A win is no longer certain: it will take some luck from here."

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
        if node or self.node is None or is_win(row.pattern):
            return ""
        show = self.lists.casing.upper
        if row.guess == self.node.guess:
            reason = "only unlisted words fit"
        else:
            reason = f"{show(row.guess)} instead of {show(self.node.guess)}"
        return f"Off the tree ({reason}): working guesses out on the spot."
