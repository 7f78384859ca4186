"""The game itself, with hints."""

import random
from collections.abc import Iterable, Sequence

from treegen.errors import InputError, flag
from treegen.lists.wordlists import Lists
from treegen.play.boards import new_boards
from treegen.play.game import Game, game_for
from treegen.rules.modes import Mode, is_legal
from treegen.rules.notation import TypedRow
from treegen.rules.patterns import Row, score
from treegen.tree.file import DEFAULT_TREE, load
from treegen.tree.model import Tree
from treegen.tree.options import Options

_TREES_FOR_HINTS = (DEFAULT_TREE, "safe-hard", "original")
_SQUARES = str.maketrans("GYB", "🟩🟨⬛")
_RULES = {
    "hard": "keep each green in its place and reuse each yellow",
    "strict": "play only words that fit all the colours so far",
}


class Practice:
    def __init__(self, lists: Lists, mode: Mode, seed: int | None, word: str | None = None) -> None:
        (self.answer,) = _hidden_words(lists, 1, seed, [] if word is None else [word])
        #: The bundled tree for these answers and this mode, if there is one.
        self.tree = _tree_for(lists, mode)
        self.game = game_for(self.tree) if self.tree else Game(lists, Options(mode=mode), None)

    @property
    def is_over(self) -> bool:
        return self.game.solved or len(self.game.rows) == self.game.options.max_guesses

    def guess(self, typed: str) -> None:
        """Play a word, or raise `InputError` without using a turn."""
        game = self.game
        word, mode = game.lists.known_word(typed), game.options.mode
        for row in game.rows:
            if not is_legal(word, [row], mode):
                show = game.lists.casing.upper
                raise InputError(
                    f"{show(word)} ignores {show(row.guess)}={row.pattern}. "
                    f"In {mode} mode, {_RULES[mode]}."
                )
        self.game = game.play(TypedRow(word, score(word, self.answer)))

    def share_grid(self) -> str:
        """The result as the game shares it, with no letters."""
        rows, options = self.game.rows, self.game.options
        result = f"{len(rows) if self.game.solved else 'X'}/{options.max_guesses}"
        header = f"treegen practice {result}{'' if options.mode == 'normal' else '*'}"
        return "\n".join([header, *(row.pattern.translate(_SQUARES) for row in rows)])

    def letter_colours(self) -> dict[str, str]:
        """The best colour that each guessed letter has shown."""
        return _best_colours(self.game.rows)


class BoardsPractice:
    def __init__(
        self, lists: Lists, mode: Mode, count: int, seed: int | None, words: Sequence[str] = ()
    ) -> None:
        self.game = new_boards(lists, mode, _tree_for(lists, mode), count)
        self.answers = _hidden_words(lists, count, seed, words)

    @property
    def is_over(self) -> bool:
        return self.game.solved or len(self.game.played) == self.game.limit

    def guess(self, typed: str) -> None:
        """Play a word, or raise `InputError` without using a turn."""
        self.game = self.game.play_against(self.answers, self.game.lists.known_word(typed))

    def share_grid(self) -> str:
        """The turn that won each board."""
        game = self.game
        turns = ["X" if i in game.open else str(len(rows)) for i, rows in enumerate(game.boards)]
        return f"treegen practice {'&'.join(turns)}/{game.limit}"

    def letter_colours(self) -> dict[str, str]:
        """The best colour that each guessed letter has shown on a board still open."""
        return _best_colours(row for board in self.game.open for row in self.game.boards[board])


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


def _best_colours(rows: Iterable[Row]) -> dict[str, str]:
    tiles = [tile for row in rows for tile in zip(*row, strict=True)]
    return dict(sorted(tiles, key=lambda tile: "BYG".index(tile[1])))


def _tree_for(lists: Lists, mode: Mode) -> Tree | None:
    for tree in map(load, _TREES_FOR_HINTS):
        if tree.lists.answers == lists.answers and tree.options.mode == mode:
            return tree
    return None
