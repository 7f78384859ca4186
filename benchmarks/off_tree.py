"""Playing every answer by the off-tree policy, after the player's own first words."""

from collections import Counter
from collections.abc import Iterator

from treegen import Tree
from treegen.play.advice import new_game
from treegen.play.game import Game
from treegen.rules.buckets import partition
from treegen.rules.notation import TypedRow
from treegen.rules.patterns import is_legal


def positions_after(tree: Tree, own: tuple[str, ...]) -> Iterator[Game]:
    """Every position that an answer leads to. A word of `own` is skipped where it is illegal."""

    def below(game: Game, words: tuple[str, ...]) -> Iterator[Game]:
        yield game
        if not game.solved:
            due = own[len(game.rows) : len(game.rows) + 1]
            guess = due[0] if due and is_legal(due[0], game.rows, tree.options.mode) else game.guess
            for (pattern,), bucket in partition(words, [guess]).items():
                yield from below(game.play(TypedRow(guess, pattern)), bucket)

    return below(new_game(tree), tree.lists.answers.words)


def turns_after(tree: Tree, own: tuple[str, ...]) -> Counter[int]:
    """How many answers are won on each turn."""
    return Counter(len(game.rows) for game in positions_after(tree, own) if game.solved)
