"""A game in progress: on the tree while it can be, and improvised after that."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from treegen.errors import InputError, NoFitError
from treegen.lists.wordlists import Lists
from treegen.rules.notation import TypedRow
from treegen.rules.patterns import Row, fits, is_win
from treegen.tree.model import Node
from treegen.tree.options import Options


@dataclass(frozen=True)
class Game:
    """Each move returns a new game, so undoing one is keeping the old."""

    lists: Lists
    options: Options
    #: Where the game is on the tree, or None once it has left.
    node: Node | None
    #: Works out a guess off the tree.
    improvise: Callable[["Game"], str]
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
        if self.node:
            return self.node.guess
        on_last_turn = len(self.rows) == self.options.max_guesses - 1
        return (
            self.candidates[0] if on_last_turn or len(self.candidates) < 3 else self.improvise(self)
        )

    @cached_property
    def candidates(self) -> list[str]:
        """The words that may be hidden, likeliest first."""
        if self.solved:
            return [self.guess] if fits(self.guess, self.rows) else []
        if self.node:
            return self.lists.likeliest_first(self.node.words())
        return self.lists.likeliest_first(w for w in self.lists.known if fits(w, self.rows))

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
