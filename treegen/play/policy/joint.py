"""The policy's choice of one guess for several boards. The page's joint.js gives the same words.

Each board takes one turn to win, so what counts is the turns that win nothing. Guesses are ranked
by the policy's estimate for each board. Near the end, a search over the combinations that remain
reorders the best, and the lookahead takes the first that is known to win in time.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from math import prod

import numpy as np

from treegen.play.policy.endgame import TURN, Endgame
from treegen.play.policy.lookahead import NO_LOSS, Lookahead
from treegen.play.policy.policy import ONE_GUESS, Policy
from treegen.play.policy.position import Position
from treegen.play.policy.roster import LOSES_TIES, MUST_SOLVE, PREFERRED
from treegen.play.policy.splitting import Array, smallest
from treegen.play.policy.suggestion import FEW_WORDS, Suggestion
from treegen.rules.patterns import Row

Rows = tuple[Row, ...]

_SAMPLE = 256  # A board with more words is judged by an even sample of them.
_CONTENDERS = 30  # The best guesses by the estimate, which are then compared.
#: The most combinations that are played out for two boards, three, and more. The same number on
#: fewer boards means more words on each, and so more guesses to try on every later turn.
_FEW_COMBINATIONS = (150, 500, 2000)
_CAREFUL_FROM_SPARE = 2  # It looks for a sure win once no more turns than this can be wasted.
_LONGEST_FINISH = 3  # The most turns that the lookahead plans for one board.

# The estimate of a guess's cost has three terms. Their factors are whole numbers, with 16 for a
# whole turn, so that the page gets exactly the same result.
#: Waste: the turns that each board, played alone, would still spend on guesses that miss. The sum
#: counts _EACH / (boards + 2) times, since a guess that wins one board is a free clue to the rest.
_EACH = 36
#: A penalty for each board, up to a turn in all, times the chance that no board is then ready to
#: be won at once. Without such a win, the next turn gives no free clue.
_NONE_EASY = 2
#: A reward for each board that the guess is expected to win. It is less than a turn, since that
#: board's word would otherwise have been a free clue later.
_A_WIN = 11


class Joint:
    def __init__(self, policy: Policy) -> None:
        self._policy, self._words = policy, policy.words
        self._everything = policy.words.fitting(())
        # Boards recur from game to game, and each lookup replays the earlier guesses.
        self._wastes = lru_cache(512)(lambda rows: self._waste(rows, self._everything))
        self.advise = lru_cache(4096)(self._advise)

    def _fitting(self, rows: Rows) -> Array:
        return self._words.position(rows, self._policy.limit).words

    def _likeliest(self, rows: Rows) -> Array:
        return self._words.likeliest(self._fitting(rows))

    def _advise(self, boards: tuple[Rows, ...]) -> Suggestion:
        """`boards` are the rows of each board that is still open, of which there are several."""
        turns = self._policy.limit - len(boards[0])
        likeliest = [self._likeliest(rows) for rows in boards]
        choices, is_safe = self._favourites(boards), False
        sizes = [len(words) for words in likeliest]
        if min(sizes) > 1 and prod(sizes) <= _FEW_COMBINATIONS[min(len(boards), 4) - 2]:
            choices, is_safe = Endgame(self._words).ranked(likeliest, choices, turns)
        if 0 <= turns - len(boards) <= _CAREFUL_FROM_SPARE:
            for goal in self._wider_goals(boards) + ([] if is_safe else [likeliest]):
                if (guess := self._safe_guess(goal, choices, turns)) is not None:
                    return Suggestion(self._words.spellings[guess], True)
        return Suggestion(self._words.spellings[choices[0]], is_safe)

    def _favourites(self, boards: Sequence[Rows]) -> list[int]:
        """The best guesses by one step's estimate. A board's only word must be played anyway."""
        likeliest = [self._likeliest(rows) for rows in boards]
        if known := [words[0] for words in likeliest if len(words) == 1]:
            guesses = np.unique(known)
            wastes = [self._waste(rows, guesses) for rows in boards]
        else:
            guesses = self._guesses(likeliest)
            wastes = [self._wastes(rows)[guesses].astype(np.int64) for rows in boards]
        wins = [self._wins(words)[guesses] for words in likeliest]
        none_easy = np.full(len(guesses), TURN)
        for waste, win in zip(wastes, wins, strict=True):  # A board that is won helps no more.
            none_easy = none_easy * np.minimum(waste + win, TURN) // TURN
        each = _EACH * np.sum(wastes, axis=0) // (len(boards) + 2)
        costs = each + min(_NONE_EASY * len(boards), 16) * none_easy - _A_WIN * np.sum(wins, axis=0)
        keys = 2 * costs + (self._words.marks[guesses] & LOSES_TIES > 0)
        return [int(guess) for guess in guesses[smallest(keys, _CONTENDERS)]]

    def _guesses(self, likeliest: Sequence[Array]) -> Array:
        pool = self._words.legal(())
        if any(words[0] < self._words.answer_count for words in likeliest):
            pool = pool[self._words.marks[pool] & PREFERRED > 0]
        chosen = np.zeros(len(self._everything), np.bool_)
        chosen[np.concatenate([pool, *map(self._words.own_guesses, likeliest)])] = True
        return np.flatnonzero(chosen)

    def _wins(self, words: Array) -> Array:
        """For every word, the chance that it wins a board with these words."""
        weights, wins = self._words.weights[words], np.zeros(len(self._everything), np.int64)
        wins[words] = weights * TURN // weights.sum()
        return wins

    def _waste(self, rows: Rows, guesses: Array) -> Array:
        """After each guess, the turns that this board alone would take without winning."""
        words = self._likeliest(rows)
        words = words[:: -(-len(words) // _SAMPLE)]
        weights = np.zeros(len(self._everything), np.int64)
        weights[words] = self._words.weights[words]
        costs = self._policy.costs(guesses, words, self._policy.limit, weighted=True)
        wasted = costs - ONE_GUESS * (weights.sum() - weights[guesses])
        waste: Array = (wasted * (TURN // ONE_GUESS) // weights.sum()).astype(np.int32)
        return waste

    def _wider_goals(self, boards: Sequence[Rows]) -> list[list[Array]]:
        """Every word that the tree must solve, if those are more than the answers but few."""
        goal, is_wider = [], False
        for rows in boards:
            words, likeliest = self._fitting(rows), self._likeliest(rows)
            targets = words[self._words.marks[words] & MUST_SOLVE > 0]
            is_wider |= len(targets) > len(likeliest)
            goal.append(max(likeliest, targets, key=len))
        return [goal] if is_wider and sum(map(len, goal)) <= FEW_WORDS else []

    def _safe_guess(self, goal: Sequence[Array], choices: list[int], turns: int) -> int | None:
        """A guess after which the boards can be finished one after another in the turns left."""
        lookahead = self._policy.lookahead()
        for guess in choices:
            rest = [words for words in goal if len(words) > 1 or words[0] != guess]
            if (
                not rest
                or _first_guess(rest, turns - 1, partial(_after, lookahead, guess)) is not None
            ):
                return guess
        return _first_guess(goal, turns, self._winning_guess)

    def _winning_guess(self, words: Array, turns: int) -> int | None:
        outcome = self._policy.lookahead().best(_position(words, turns), NO_LOSS)
        return outcome.guess if outcome else None


def _after(lookahead: Lookahead, guess: int, words: Array, turns: int) -> int | None:
    """The guess, if after it the board can be won in `turns` more."""
    return lookahead.first_to_win(_position(words, turns + 1), [guess])


def _first_guess(
    boards: Sequence[Array], turns: int, win: Callable[[Array, int], int | None]
) -> int | None:
    """What `win` plays on the first board, if it wins all of them within `turns` in all."""
    spare, guesses = turns - len(boards), []
    for words in boards:
        for wasted in range(min(spare + 1, _LONGEST_FINISH)):
            if (guess := win(words, wasted + 1)) is not None:
                break
        else:
            return None
        spare -= wasted
        guesses.append(guess)
    return guesses[0]


def _position(words: Array, turns: int) -> Position:
    """Any allowed word will do to save a game, preferred or not."""
    return Position(words, turns, keeps_to_preferred=False)


@lru_cache(maxsize=4)
def joint_for(policy: Policy) -> Joint:
    return Joint(policy)
