"""What a plan costs. Every search minimises this one number.

Each thing that counts against a plan has a price above all that the lesser things could add up to.
So comparing two costs compares their losses first, then their exceptions, and so on down the list.
"""

from typing import NamedTuple

import numpy as np

from treegen.errors import InputError, flag
from treegen.search.engine import Engine
from treegen.search.kernels.missing import Prices
from treegen.search.kernels.state import UNWELCOME
from treegen.search.kernels.table import LATE_WORDS, LOST_WORDS
from treegen.search.lexicon import Position
from treegen.tree.model import MAX_DEPTH
from treegen.tree.options import Options

Cost = int

_PLACE = 1 << 40
NEVER = _PLACE**11  # There is no plan.
LOST = _PLACE**8  # A word is not won within the limit; times its entry in `lost_prices`.
EXCEPTION = _PLACE**7  # A word leaves the prefix; times the turns left, so that later is better.
FORCED = _PLACE**6  # An avoided word is played.
STRAY = _PLACE**5  # An answer meets a word that is not preferred.
LATE = _PLACE**4  # An answer is not won within the aim; times its weight.
GUESS = _PLACE**3 * 1000  # An answer meets a guess; times its weight. A trade may cost a fraction.
# These three only break ties, and a search leaves them out until it has chosen its guesses.
_WEIGHTED_GUESS, _PLAIN_GUESS, _COVER_GUESS = _PLACE**2, _PLACE, 1
#: The guesses, over all the answers, that saving one obscure cover word is worth in a trade.
_PRICE_OF_A_LOSS = 0.85


class Plan(NamedTuple):
    """A subtree under construction. It suits any position with the same words, turns and rules."""

    guess: int
    can_win: bool
    children: dict[int, "Plan"]
    cost: Cost
    #: The guesses of its longest game, and how many unwelcome words it holds. They break ties.
    longest: int
    unwelcome: int
    #: Whether no plan for this position, under the same options, costs less.
    proven: bool = False
    #: The bucket that made this guess replace the prefix's word, if it does.
    forced_by: Position | None = None


class Objective:
    """An objective that `trades` lets a cover word go where saving it would cost the answers much.

    Saving one more obscure word, which the game will almost never hide, can cost every real game
    dearly. So its loss gets a price in guesses instead. An answer is never traded.
    """

    def __init__(self, engine: Engine, options: Options, trades: bool = False) -> None:
        self._lexicon = lexicon = engine.lexicon
        self._moves = engine.moves
        self.allows_losses = options.allow_losses
        self.trades = trades
        self._turns_after_aim = options.max_guesses - (options.aim or options.max_guesses)
        #: One more guess for an average answer.
        self.mean_weight = lexicon.weights.sum() / lexicon.answer_count
        self.traded_loss = int(_PRICE_OF_A_LOSS * self.mean_weight * 1000) * _PLACE**3
        # Answers count once each, then by their weights, and only then do cover words count.
        cover = lexicon.cover_worths
        self._cover_room = int(sum(cover)) + 1
        weights = lexicon.weights[: lexicon.answer_count] * lexicon.is_weighted
        self._answer_price = (int(weights.sum()) + 1) * self._cover_room
        answers = self._answer_price + weights * self._cover_room
        self.lost_prices = Prices(LOST_WORDS, np.concatenate([answers, cover]).astype(np.int64))
        self.late_prices = Prices(LATE_WORDS, lexicon.weights)

    def turns_to_aim(self, position: Position) -> int:
        """The guesses left before the words are late; negative if no more can become so."""
        return position.turns - self._turns_after_aim if self._turns_after_aim else -1

    def at_stake(self, position: Position) -> Position:
        """The position with only the words that are to be saved at any total."""
        answers = self._lexicon.answers_only(position) if self.trades else position
        return answers if len(answers.words) else position

    def of_losing(self, price: int) -> Cost:
        traded = price % self._cover_room if self.trades else 0
        return (price - traded) * LOST + traded * self.traded_loss

    def losses(self, price: int) -> tuple[int, int]:
        """How many answers a sum of `lost_prices` stands for, and what worth of cover words."""
        return price // self._answer_price, price % self._cover_room

    def of_a_turn(self, position: Position) -> Cost:
        """What the words pay for meeting one more guess."""
        weight = self._lexicon.weight(position.words)
        cost = weight * (GUESS + LATE if self.turns_to_aim(position) == 0 else GUESS)
        if position.turns == 0:
            cost += self.of_losing(int(self.lost_prices.of_word[position.words].sum()))
        return cost

    def of_choosing(self, position: Position, guess: int) -> Cost:
        """What a guess costs for lying outside the words preferred, or among those avoided."""
        if not self._moves.is_outside_preferred(position, guess):
            return 0
        is_avoided = self._moves.is_avoided(guess)
        return FORCED if is_avoided else STRAY * len(self._lexicon.answers(position))

    def join(
        self, position: Position, guess: int, children: dict[int, Plan], extra: Cost = 0
    ) -> Plan:
        """The plan that plays `guess` and then follows `children`, which hold every other word."""
        if len(position.played) >= MAX_DEPTH:
            raise InputError(
                f"The tree would be more than {MAX_DEPTH} guesses deep, which is the limit. Give "
                f"more {flag('--guesses')}, so that similar words can be told apart."
            )
        size, answers = len(position.words), len(self._lexicon.answers(position))
        ties = self._lexicon.weight(position.words) * _WEIGHTED_GUESS
        ties += answers * _PLAIN_GUESS + (size - answers) * _COVER_GUESS
        cost = self.of_a_turn(position) + extra + ties
        longest, unwelcome = 0, int(self._lexicon.tiers[guess] == UNWELCOME)
        for child in children.values():
            cost += child.cost
            longest, unwelcome = max(longest, child.longest), unwelcome + child.unwelcome
        return Plan(guess, guess in position.words.tolist(), children, cost, longest + 1, unwelcome)

    def figures(self, cost: Cost) -> tuple[int, int, int]:
        """A plan's lost answers, late weight and total."""
        return self.losses(cost // LOST)[0], count_of(LATE, cost), totals(cost)[0]


def count_of(price: Cost, cost: Cost) -> int:
    """How many times a cost holds one of the prices from EXCEPTION down to LATE."""
    return cost // price % _PLACE


def total_of(cost: Cost) -> int:
    """The answers' guesses, by their weights, in a search's cost."""
    return cost % LATE // GUESS


def totals(cost: Cost) -> tuple[int, int, int]:
    """A plan's guesses: by the answers' weights, for each answer once, and for the cover words."""
    return count_of(_WEIGHTED_GUESS, cost), count_of(_PLAIN_GUESS, cost), cost % _PLACE
