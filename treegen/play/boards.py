"""A game of several boards: the tree's opening, and then the policy for all of them at once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from treegen.errors import InputError, NoFitError, check_range
from treegen.lists.wordlists import Lists, WordList
from treegen.phrases import counted
from treegen.play.history import with_history
from treegen.play.roster import newer_words
from treegen.play.slips import explain_doubt, explain_no_fit
from treegen.play.suggestion import Suggestion
from treegen.rules.modes import Mode
from treegen.rules.notation import TypedTurn, parse_turns
from treegen.rules.patterns import MOST_BOARDS, SPARE_TURNS, Row, is_win, score
from treegen.tree.model import Tree

if TYPE_CHECKING:
    from treegen.play.joint import Joint

_MOST_GUESSES = 100


@dataclass(frozen=True)
class Boards:
    """Each move returns a new game, so undoing one is keeping the old."""

    lists: Lists
    #: It gives the opening. Without one, the policy chooses that too.
    tree: Tree | None
    #: Each board's rows, which end when it is solved.
    boards: tuple[tuple[Row, ...], ...]
    #: The guesses that the game allows.
    limit: int

    @property
    def played(self) -> list[str]:
        return [row.guess for row in max(self.boards, key=len)]

    @cached_property
    def open(self) -> list[int]:
        """The boards still to solve, counting from 0."""
        return [i for i, rows in enumerate(self.boards) if not (rows and is_win(rows[-1].pattern))]

    @property
    def solved(self) -> bool:
        return not self.open

    @property
    def guess(self) -> str:
        """The word to play, while some board is open."""
        return self._opening_word() or self._suggestion.guess

    @property
    def warning(self) -> str:
        """What to tell a player who has lost, or has at most a turn to spare and may."""
        spare = self.limit - len(self.played) - len(self.open)
        if len(self.played) + (not self.solved) > self.limit:
            return f"All {self.limit} guesses are used, so this game is lost."
        if self.solved or spare > 1 or (not self._opening_word() and self._suggestion.sure):
            return ""
        if spare < 0:
            return "More boards are open than guesses are left."
        return "A win is no longer certain: it will take some luck from here."

    @property
    def doubt(self) -> str:
        """What to tell a player whose colours on some board are more probably a slip."""
        for board in self.open:
            if doubt := explain_doubt(self.boards[board], self.candidates(board)[0], self.lists):
                return f"Board {board + 1}: {doubt}"
        return ""

    def candidates(self, board: int) -> list[str]:
        """The words that may be hidden on a board, likeliest first."""
        words = self._joint.policy.words
        return [words[word] for word in self._joint.fitting(self.boards[board]).tolist()]

    @cached_property
    def _joint(self) -> "Joint":
        from treegen.play.joint import joint_for  # It loads numpy, which one board may not need.

        return joint_for(self.lists, self.limit)

    @property
    def _suggestion(self) -> Suggestion:
        return self._joint.advise(tuple(self.boards[board] for board in self.open))

    def _opening_word(self) -> str | None:
        """The prefix's next word, unless the player has left it or the tree would on all boards."""
        if self.tree is None:
            return None
        opening, played = self.tree.options.prefix or (self.tree.root.guess,), self.played
        if len(played) >= len(opening) or tuple(played) != opening[: len(played)]:
            return None
        word = opening[len(played)]
        if word in newer_words(self.lists):
            return None
        nodes = [self.tree.walk([row.pattern for row in self.boards[i]]) for i in self.open]
        return word if any(node is None or node.guess == word for node in nodes) else None

    def play(self, typed: TypedTurn) -> "Boards":
        """The game after one more row. Raises `NoFitError` if no known word fits some board."""
        patterns = self._open_patterns(typed.patterns)
        word = self.guess if typed.word is None else self.lists.known_word(typed.word)
        boards = list(self.boards)
        for board, pattern in zip(self.open, patterns, strict=True):
            rows = boards[board] = (*boards[board], Row(word, pattern))
            if not len(self._joint.fitting(rows)):
                problem = explain_no_fit(rows, self.lists.known, self.lists)
                raise NoFitError(f"Board {board + 1}: {problem}")
        return replace(self, boards=tuple(boards))

    def _open_patterns(self, patterns: Sequence[str]) -> Sequence[str]:
        """A row may keep a cell for every board: all green, or empty, if the board is solved."""
        turn = len(self.played) + 1
        if len(patterns) != len(self.boards) or self.solved:
            self._check_count(len(patterns))
        else:
            for board, pattern in enumerate(patterns):
                if board not in self.open and not is_win(pattern):
                    raise InputError(
                        f"Row {turn} has colours for board {board + 1}, which is already solved. "
                        "Write - in their place, or leave them out."
                    )
            patterns = [patterns[board] for board in self.open]
        for board, pattern in zip(self.open, patterns, strict=True):
            if not pattern:
                raise InputError(f"Row {turn} has no colours for board {board + 1}, which is open.")
        return patterns

    def _check_count(self, count: int) -> None:
        turn = len(self.played)
        if self.solved:
            raise InputError(f"Row {turn} won the game, so no row can follow it.")
        if count != len(self.open):
            remedy = "is still open. Give its colours alone"
            if len(self.open) > 1:
                remedy = "are still open. Give one for each, in order, with commas between"
            raise InputError(
                f"Row {turn + 1} has {counted(count, 'pattern')}, "
                f"but {name_boards(self.open)} {remedy}."
            )

    def play_text(self, text: str) -> list["Boards"]:
        """This game, and the game after each row in `text`."""
        games = [self]
        for typed in parse_turns(text, self.lists.length, self.lists.alphabet, len(self.boards)):
            games.append(games[-1].play(typed))
        return games

    def play_against(self, hidden: Sequence[str], word: str) -> "Boards":
        return self.play(TypedTurn(word, tuple(score(word, hidden[i]) for i in self.open)))


def new_boards(
    lists: Lists, mode: Mode, tree: Tree | None, count: int, max_guesses: int | None = None
) -> Boards:
    check_range("The number of boards", count, 1, MOST_BOARDS)
    limit = count + SPARE_TURNS if max_guesses is None else max_guesses
    check_range("--max-guesses", limit, count, _MOST_GUESSES)
    if mode != "normal":
        raise InputError(
            f"Several boards have no {mode} mode, since one word can seldom obey all their "
            "colours. Use normal mode, and a tree built for it."
        )
    return Boards(lists, tree, ((),) * count, limit)


def boards_for(
    tree: Tree, count: int, history: WordList | None = None, max_guesses: int | None = None
) -> Boards:
    lists = with_history(tree.lists, history)
    return new_boards(lists, tree.options.mode, tree, count, max_guesses)


def play_out_boards(
    tree: Tree,
    words: Sequence[str],
    history: WordList | None = None,
    max_guesses: int | None = None,
) -> Boards:
    game = boards_for(tree, len(words), history, max_guesses)
    hidden = [tree.lists.known_word(word) for word in words]
    while not game.solved:
        game = game.play_against(hidden, game.guess)
    return game


def name_boards(boards: Sequence[int]) -> str:
    """As in "boards 1, 2 and 4"."""
    *others, last = (str(board + 1) for board in boards)
    return f"boards {', '.join(others)} and {last}" if others else f"board {last}"
