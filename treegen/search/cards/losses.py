"""Which answers a card gives up, where its opening leaves too many to tell apart."""

from typing import NamedTuple

import numpy as np

from treegen.search.effort.stages import FINISHING_WIDTH
from treegen.search.engine import Engine
from treegen.search.kernels.missing import ANY_PRICE, Prices
from treegen.search.kernels.table import LOST_WORDS
from treegen.search.lexicon import Lexicon, Position

#: A position's words and patterns, which mean the same to any lexicon.
Way = tuple[tuple[str, ...], tuple[int, ...]]


class Losses(NamedTuple):
    lost: frozenset[str]
    #: Guesses that win all the other answers. A second narrow search might not find them again.
    guesses: dict[Way, str]


def way_to(position: Position, lexicon: Lexicon) -> Way:
    return lexicon.spell(position.played), position.patterns


def least_losses(engine: Engine, buckets: list[Position]) -> Losses:
    """As few answers as a narrow search can find, with an entry at every step."""
    lexicon, moves = engine.lexicon, engine.moves
    # The widest vocabulary adds only the offensive words, if any, which a card does not print.
    vocabulary = moves.widest - bool(moves.vocabularies[0].avoided.any())
    prices = Prices(LOST_WORDS, np.ones(lexicon.target_count, np.int64))
    guesses: dict[Way, str] = {}

    def lost_from(position: Position) -> list[str]:
        if position.turns < 1:
            return list(lexicon.spell(position.words))
        guess = engine.finishing_guess(position, FINISHING_WIDTH)
        if guess is None:
            _, guess = engine.fewest_missed(position, prices, ANY_PRICE, FINISHING_WIDTH)
        guesses[way_to(position, lexicon)] = lexicon.spellings[guess]
        return [word for each in lexicon.play(position, guess).values() for word in lost_from(each)]

    starts = [lexicon.answers_only(bucket)._replace(vocabulary=vocabulary) for bucket in buckets]
    return Losses(frozenset().union(*engine.map(lost_from, starts)), guesses)
