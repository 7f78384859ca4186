"""The game itself, with hints."""

import random
from collections.abc import Sequence

from treegen.errors import InputError, flag
from treegen.lists.wordlists import Lists
from treegen.play.game.clues import clues_to
from treegen.play.game.game import game_for, new_game
from treegen.play.game.hints import describe_clue
from treegen.rules.modes import MODES, Mode, is_legal
from treegen.tree.file import DEFAULT_TREE, load
from treegen.tree.model import Tree
from treegen.tree.options import Options

_TREES_FOR_HINTS = (DEFAULT_TREE, "safe-hard", "original")
_SQUARES = str.maketrans("GYB", "🟩🟨⬛")


class Practice:
    def __init__(
        self, lists: Lists, mode: Mode, boards: int, seed: int | None, words: Sequence[str]
    ) -> None:
        tree = _tree_for(lists, mode)
        if tree:  # Any answer may be hidden here, even one that the real game has used.
            self.game = game_for(tree, (), boards)
        else:
            self.game = new_game(lists, Options(mode=mode), None, boards)
        self.answers = _hidden_words(lists, boards, seed, words)
        self._hints_given = 0

    @property
    def is_over(self) -> bool:
        return self.game.solved or not self.game.turns_left

    def guess(self, typed: str) -> None:
        """Play a word, or raise `InputError` without using a turn."""
        game = self.game
        word, mode = game.lists.known_word(typed), game.options.mode
        for row in game.rows:
            if not is_legal(word, [row], mode):
                show = game.lists.casing.upper
                raise InputError(
                    f"{show(word)} ignores {show(row.guess)}={row.pattern}. "
                    f"In {mode} mode, {MODES[mode].rule}."
                )
        self.game = game.play_against(self.answers, word)
        self._hints_given = 0

    def next_hint(self) -> str:
        """A guess to try, then clues to the first word still hidden, and then that word.

        The guess is left out when it would give the word away.
        """
        game, show = self.game, self.game.lists.casing.upper
        number = game.open[0]
        word, rows = self.answers[number], game.boards[number].rows
        subject = f"word {number + 1}" if game.boards[1:] else "the word"
        hints = [] if game.guess in self.answers else [f"Try {show(game.guess)}."]
        hints += [describe_clue(clue, subject, game.lists) for clue in clues_to(word, (), rows)]
        hints.append(f"{subject.capitalize()} is {show(word)}.")
        self._hints_given += 1
        return hints[min(self._hints_given, len(hints)) - 1]

    def share_grid(self) -> str:
        """The result as the games share it: the turn that won each board, and a lone one's rows."""
        game = self.game
        turns = "&".join(str(len(board.rows)) if board.solved else "X" for board in game.boards)
        star = "*" if MODES[game.options.mode].restricts else ""
        rows = game.rows if len(game.boards) == 1 else ()
        grid = [row.pattern.translate(_SQUARES) for row in rows]
        return "\n".join([f"treegen practice {turns}/{game.limit}{star}", *grid])

    def letter_colours(self) -> dict[str, str]:
        """The best colour that each guessed letter has shown, on the open boards while any is."""
        boards = [board for board in self.game.boards if not board.solved] or self.game.boards
        tiles = [tile for board in boards for row in board.rows for tile in zip(*row, strict=True)]
        return dict(sorted(tiles, key=lambda tile: "BYG".index(tile[1])))


def _hidden_words(lists: Lists, count: int, seed: int | None, given: Sequence[str]) -> list[str]:
    if given and seed is not None:
        raise InputError(
            f"{flag('--word')} and {flag('--seed')} each choose the hidden word. Give one of them."
        )
    if given and len(given) != count:
        raise InputError(
            f"{flag('--word')} names {len(given)} for {count} boards. Give one for each board."
        )
    if given:
        return [lists.known_word(word) for word in given]
    generator, left = random.Random(seed), list(lists.answers.words)
    if count > len(left):
        raise InputError(f"{count} boards need as many answers, but the list has {len(left)}.")
    return [left.pop(generator.randrange(len(left))) for _ in range(count)]


def _tree_for(lists: Lists, mode: Mode) -> Tree | None:
    for tree in map(load, _TREES_FOR_HINTS):
        if tree.lists.answers == lists.answers and tree.options.mode == mode:
            return tree
    return None
