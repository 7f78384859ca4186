"""Working out one good guess, quickly, for a game that has left its tree.

Lookup keeps no state and works earlier guesses out again, so effort is limited by width and size,
never by the clock.
"""

from treegen.lists.wordlists import Lists, named_list
from treegen.play.game import Game
from treegen.rules.patterns import is_legal
from treegen.search.background import run_in_background
from treegen.search.cover import Cover
from treegen.search.engine import Engine
from treegen.search.lexicon import Lexicon
from treegen.search.losses import FewestLosses
from treegen.search.onestep import EvenSplit

_WIDTH = 8
_SEARCH_UP_TO = 120
_DRAFT_UP_TO = 500


def best_guess(game: Game) -> str:
    """The best guess for the likeliest words that, if it can, also finishes the rest in time."""
    limit = game.options.max_guesses
    turns = max(limit - len(game.rows), 0) or limit  # A lost game is still worth finishing.
    with Engine(_lexicon(game), max(turns, 2), jobs=1) as engine:
        guess = run_in_background(lambda: _choose(engine, turns), lambda: False)
    assert guess is not None
    return engine.lexicon.spellings[guess]


def _lexicon(game: Game) -> Lexicon:
    lists, mode, words = game.lists, game.options.mode, game.candidates
    likeliest = [word for word in words if lists.obscurity(word) == lists.obscurity(words[0])]
    legal = (word for word in lists.known if is_legal(word, game.rows, mode))
    remaining = Lists(
        named_list("likeliest", likeliest),
        named_list("legal", legal),
        named_list("fitting", words) if len(words) <= _DRAFT_UP_TO else None,
    )
    return Lexicon(remaining, mode)


def _choose(engine: Engine, turns: int) -> int:
    position = engine.lexicon.start(turns)
    size = len(position.words)
    if size > _DRAFT_UP_TO or turns < 2:
        return EvenSplit(engine)(position)
    cover = Cover(engine, _WIDTH, draft=size > _SEARCH_UP_TO)
    guess = cover.best_guess(position)
    return (
        FewestLosses(engine, cover, cover, _WIDTH).best_guess(position) if guess is None else guess
    )
