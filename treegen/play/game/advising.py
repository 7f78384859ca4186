"""Whose word a player is told: the tree's, or the policy's. The page's plan.js chooses alike."""

from typing import TYPE_CHECKING

from treegen.play.policy.suggestion import VERY_FEW_WORDS, Suggestion
from treegen.rules.modes import MODES
from treegen.tree.model import Node, positions

if TYPE_CHECKING:
    from treegen.play.game.game import Game


def suggest(game: "Game") -> Suggestion:
    if len(game.boards) > 1:
        return _for_several_boards(game)
    node = game.boards[0].node
    # 1. Off the tree, only the policy has a word.
    if node is None:
        return game.policy.advise(game.rows)
    # 2. On it, the tree's word is the best that we know for the odds that it was built for.
    planned = _from_tree(game, node)
    if not game.has_history:
        return planned
    # 3. A history's odds are better, so the policy plays by those wherever that is as safe.
    if not _is_opening(game, node.guess):
        better = game.policy.advise(game.rows)
        if _is_as_safe(game, better, planned):
            return better
    return _allowing_for_the_policy(game, planned)


def _from_tree(game: "Game", node: Node) -> Suggestion:
    if not game.options.allow_losses:
        return Suggestion(node.guess, is_safe=True)
    late = {at.guess for rows, at in positions(node) if at.can_win and len(rows) >= game.turns_left}
    lost = tuple(word for word in game.candidates if word in late)
    return Suggestion(node.guess, late.isdisjoint(game.at_stake), lost)


def _is_opening(game: "Game", word: str) -> bool:
    """Whether the word is the one that the tree's opening has for this turn."""
    turn = len(game.played)
    return turn == 0 or game.options.prefix[turn : turn + 1] == (word,)


def _is_as_safe(game: "Game", better: Suggestion, planned: Suggestion) -> bool:
    """Whether it loses no more words of any kind that counts."""
    at_risk = set(game.candidates).intersection(better.at_risk)
    return all(
        len(kind & at_risk) <= len(kind.intersection(planned.at_risk)) for kind in _kinds(game)
    )


def _allowing_for_the_policy(game: "Game", planned: Suggestion) -> Suggestion:
    """What the tree's word promises when the policy may take over on a later turn."""
    kept = _kinds(game)[-1].difference(planned.at_risk)
    at_risk = tuple(word for word in game.candidates if word not in kept)
    return planned._replace(at_risk=at_risk, is_exact=not at_risk)


def _kinds(game: "Game") -> list[frozenset[str]]:
    """The kinds of word that a history may not cost, narrowest first. Among few, that is all."""
    from treegen.play.policy.roster import common_words, everyday_words  # Not for a quick lookup.

    lists = game.lists
    kinds = [lists.answer_set, everyday_words(lists), common_words(lists), lists.known]
    if len(game.candidates) <= VERY_FEW_WORDS:
        return kinds
    return kinds[:2] if MODES[game.options.mode].restricts else kinds[:3]


def _for_several_boards(game: "Game") -> Suggestion:
    """The tree's opening, and then the policy. The last board is played as a single one is."""
    from treegen.play.policy.joint import joint_for

    if word := _opening_word(game):
        return Suggestion(word, is_safe=False)
    boards = tuple(game.boards[number].rows for number in game.open)
    return joint_for(game.policy).advise(boards) if boards[1:] else game.policy.advise(boards[0])


def _opening_word(game: "Game") -> str | None:
    """The prefix's next word, unless the player has left it or the tree would on all boards."""
    from treegen.play.policy.roster import newer_words

    if game.tree is None:
        return None
    opening, turn = game.options.prefix or (game.tree.root.guess,), len(game.played)
    if turn >= len(opening) or tuple(game.played) != opening[:turn]:
        return None
    word, nodes = opening[turn], [game.boards[number].node for number in game.open]
    is_due = any(node is None or node.guess == word for node in nodes)
    return word if is_due and word not in newer_words(game.lists) else None
