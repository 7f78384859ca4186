"""Whose word a player is told: their own, the tree's or the policy's. plan.js chooses alike."""

from typing import TYPE_CHECKING

from treegen.play.policy.suggestion import VERY_FEW_WORDS, Suggestion
from treegen.rules.modes import MODES, is_legal
from treegen.tree.model import Node, positions

if TYPE_CHECKING:
    from treegen.play.game.game import Game


def suggest(game: "Game") -> Suggestion:
    if len(game.boards) > 1:
        return _for_several_boards(game)
    node = game.boards[0].node
    # 1. The player's own words come first. If only the tree's word is left, its promise holds.
    if (own := prefix_left(game)) and not (node and own == (node.guess,)):
        return _from_prefix(game, own)
    # 2. Off the tree, only the policy has a word.
    if node is None:
        return game.policy.advise(game.rows)
    # 3. On it, the tree's word is the best that we know for the odds that it was built for.
    planned = _from_tree(game, node)
    if not game.has_other_odds:
        return planned
    # 4. A history's odds are better, so the policy plays by those wherever that is as safe.
    if not _is_opening(game, node.guess):
        better = game.policy.advise(game.rows)
        if _is_as_safe(game, better, planned):
            return better
    return _allowing_for_the_policy(game, planned)


def prefix_left(game: "Game") -> tuple[str, ...]:
    """The player's own words still to play. They end for good at the first that is not played."""
    turn = len(game.played)
    words = game.prefix[turn:]
    if not words or tuple(game.played) != game.prefix[:turn]:
        return ()
    is_known = all(len(game.candidates_on(game.boards[number])) == 1 for number in game.open)
    return words if is_legal(words[0], game.rows, game.options.mode) and not is_known else ()


def _from_prefix(game: "Game", words: tuple[str, ...]) -> Suggestion:
    """Nothing is searched, so a win is sure only with a turn to spare for each word that fits."""
    if game.boards[0].node is None and len(words) + len(game.candidates) <= game.turns_left:
        return Suggestion(words[0], is_safe=True)
    at_risk = tuple(word for word in game.candidates if word != words[0])
    return Suggestion(words[0], is_safe=False, at_risk=at_risk, is_exact=False)


def _from_tree(game: "Game", node: Node) -> Suggestion:
    if not game.options.allow_losses:
        return Suggestion(node.guess, is_safe=True)
    late = {at.guess for rows, at in positions(node) if at.can_win and len(rows) >= game.turns_left}
    lost = tuple(word for word in game.candidates if word in late)
    return Suggestion(node.guess, late.isdisjoint(game.at_stake), lost)


def _is_opening(game: "Game", word: str) -> bool:
    """Whether the word is the one that the opening has for this turn."""
    turn = len(game.played)
    return turn == 0 or (*game.played, word) == game.opening[: turn + 1]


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
    """The opening, and then the policy. The last board is played as a single one is."""
    from treegen.play.policy.joint import joint_for

    if word := _opening_word(game):
        return Suggestion(word, is_safe=False)
    boards = tuple(game.boards[number].rows for number in game.open)
    return joint_for(game.policy).advise(boards) if boards[1:] else game.policy.advise(boards[0])


def _opening_word(game: "Game") -> str | None:
    """The prefix's next word, unless the player has left it or the tree would on all boards."""
    from treegen.play.policy.roster import newer_words

    if game.prefix:
        return next(iter(prefix_left(game)), None)
    opening, turn = game.opening, len(game.played)
    if turn >= len(opening) or tuple(game.played) != opening[:turn]:
        return None
    word, nodes = opening[turn], [game.boards[number].node for number in game.open]
    is_due = any(node is None or node.guess == word for node in nodes)
    return word if is_due and word not in newer_words(game.lists) else None
