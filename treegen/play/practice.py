"""The game itself, with hints."""

import random

from treegen.errors import InputError
from treegen.lists.wordlists import Lists
from treegen.play.advice import new_game
from treegen.play.game import Game
from treegen.rules.notation import TypedRow
from treegen.rules.patterns import Mode, is_legal, score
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
        if word is None:
            word = random.Random(seed).choice(lists.answers.words)
        elif seed is not None:
            raise InputError("--word and --seed each choose the hidden word. Give one of them.")
        self.answer = lists.known_word(word)
        #: The bundled tree for these answers and this mode, if there is one.
        self.tree = _tree_for(lists, mode)
        self.game = new_game(self.tree) if self.tree else Game(lists, Options(mode=mode), None)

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
        tiles = [tile for row in self.game.rows for tile in zip(*row, strict=True)]
        return dict(sorted(tiles, key=lambda tile: "BYG".index(tile[1])))


def _tree_for(lists: Lists, mode: Mode) -> Tree | None:
    for tree in map(load, _TREES_FOR_HINTS):
        if tree.lists.answers == lists.answers and tree.options.mode == mode:
            return tree
    return None
