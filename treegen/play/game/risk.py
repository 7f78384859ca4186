"""What is sure in a game, the chance of losing, and what to tell the player of them.

The page's risk.js has the same words.
"""

from collections.abc import Iterable
from typing import Literal

from treegen.play.game.game import Game

#: The kinds of word that a win can be sure for, widest first.
Kind = Literal["all", "everyday", "likely"]

_LEAST_RISK_TOLD = 0.001
_LEAST_LARGE_RISK = 0.29
#: A risk below each figure is told as so many losses in so many games.
_LARGE_RISKS = ((0.42, 1, 3), (0.58, 1, 2), (0.71, 2, 3), (0.79, 3, 4), (0.85, 4, 5), (0.95, 9, 10))


def at_risk(game: Game) -> list[str]:
    """The candidates that following the advice is not known to win in time."""
    if game.solved:
        return [game.guess] if game.turns_left < 0 else []
    doubtful = set(game.suggestion.at_risk)
    return [word for word in game.candidates if word in doubtful] if doubtful else []


def sure_of(game: Game) -> Kind | None:
    """The widest kind of word that cannot be lost. A tree speaks only for the words it holds."""
    from treegen.play.policy.roster import everyday_words  # Not for a quick lookup.

    lists, doubtful = game.lists, set(at_risk(game))
    if game.boards[0].node and not game.solved:
        doubtful |= lists.known - lists.targets
    if not doubtful:
        return "all"
    if doubtful.isdisjoint(everyday_words(lists)):
        return "everyday"
    return "likely" if doubtful.isdisjoint(lists.answer_set) else None


def chance_of_losing(game: Game, among: Iterable[str]) -> float:
    """If the hidden word is one of these. It is an upper bound unless the suggestion is exact."""
    from treegen.play.policy.roster import weights_of  # Not for a quick lookup.

    weights = weights_of(game.lists, among)
    return sum(weights.get(word, 0) for word in at_risk(game)) / sum(weights.values())


def warning(game: Game) -> str:
    """What to tell a player who has lost, or may."""
    if game.turns_left < (not game.solved):
        return f"All {game.limit} guesses are used, so this game is lost."
    if game.solved:
        return ""
    if len(game.boards) > 1:
        return _warning_for_boards(game)
    if game.is_prefix_due and not game.suggestion.is_exact:  # No risk has been worked out.
        return ""
    _, is_safe, doubtful, is_exact = game.suggestion
    if not doubtful or (is_safe and not (is_exact and game.rows)):
        return ""
    # A bound on the unlisted words is too loose to be of use beside a bound on the answers.
    words = game.candidates if is_exact else game.at_stake
    return describe_risk(chance_of_losing(game, words), is_exact, words != game.candidates)


def _warning_for_boards(game: Game) -> str:
    """While more than one turn is spare, doubt is usual."""
    spare = game.turns_left - len(game.open)
    if spare > 1 or game.suggestion.is_safe:
        return ""
    if spare < 0:
        return "More boards are open than guesses are left."
    return "A win is no longer certain: it will take some luck from here."


def describe_risk(risk: float, is_exact: bool, for_likely_words: bool = False) -> str:
    if risk < _LEAST_RISK_TOLD:
        return ""
    if risk < _LEAST_LARGE_RISK:
        odds = int(1 / risk + 0.5)
        step = 10 ** (len(str(odds)) - 1) if odds > 20 else 1
        figure = f"1 in {(odds + step // 2 * is_exact) // step * step:,}"
    else:
        figure = next((f"{a} in {b}" for below, a, b in _LARGE_RISKS if risk < below), "")
    chance = f"{'about' if is_exact else 'at most'} {figure}" if figure else "very high"
    case = "for a likely word, " if for_likely_words else ""
    return f"A win is no longer certain: {case}the chance of losing is {chance}."


def assurance(game: Game) -> str:
    """What a win is sure for, once the tree's own guarantee no longer tells."""
    if game.solved or len(game.boards) > 1 or not game.suggestion.is_safe:
        return ""
    if game.on_tree and not game.has_other_odds and not game.suggestion.at_risk:
        return ""
    if not at_risk(game):
        return "Sure to win in time, whichever of these words it is."
    return f"Sure to win in time for any {sure_of(game)} word."
