"""The policy's choice of one guess for several boards. The page's joint.js gives the same words.

Each board takes one turn to win, so what counts is the turns that win nothing. Guesses are ranked
by the policy's estimate for each board. Near the end, a search over the combinations that remain
reorders the best, and the guard takes the first that is known to win in time.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import prod

import numpy as np

from treegen.lists.wordlists import Lists
from treegen.play.endgame import TURN, Endgame
from treegen.play.policy import GUARD_ALL_UP_TO, ONE_GUESS, Guard, Policy, Spot
from treegen.play.roster import LOSES_TIES, MUST_SOLVE, NEWER, PREFERRED
from treegen.play.splitting import Array, smallest
from treegen.play.suggestion import Suggestion
from treegen.rules.patterns import Row

Rows = tuple[Row, ...]

_SAMPLE = 256  # A board with more words is judged by an even sample of them.
_CONTENDERS = 30  # The best guesses by the estimate, which the endgame and the guard compare.
#: The most combinations that are played out for two boards, three, and more. The same number on
#: fewer boards means more words on each, and so more guesses to try on every later turn.
_FEW_COMBINATIONS = (150, 500, 2000)
_GUARD_FROM_SPARE = 2  # The guard starts once no more turns than this can be wasted.
_LONGEST_FINISH = 3  # The most turns that the guard plans for one board.
#: Sixteenths of a turn for each that a board would waste alone. It is divided by the boards, plus
#: two, since the guesses that win the others help it for nothing.
_EACH = 36
#: Sixteenths, for each board up to a whole turn, if none is left easy enough to start that chain.
_NONE_EASY = 2
#: Sixteenths saved by winning a board now: less than a turn, since its word then helps no other.
_A_WIN = 11


class Joint:
    def __init__(self, policy: Policy) -> None:
        self.policy = policy
        self._start = policy.spot(())
        self._everything = np.arange(len(policy.words))
        # Boards recur from game to game, and each lookup replays the earlier guesses.
        self.fitting = lru_cache(4096)(self._fitting)
        self._wastes = lru_cache(512)(lambda rows: self._waste(rows, self._everything))
        self.advise = lru_cache(4096)(self._advise)

    def _fitting(self, rows: Rows) -> Array:
        if not rows:
            return self._everything
        return self.policy.narrowed(self.fitting(rows[:-1]), rows[-1])

    def _likeliest(self, rows: Rows) -> Array:
        return self.policy.likeliest(self.policy.unshunned(self.fitting(rows)))

    def _advise(self, boards: tuple[Rows, ...]) -> Suggestion:
        """`boards` are the rows of each board that is still open."""
        policy = self.policy
        if len(boards) == 1:
            return policy.advise(boards[0])
        turns = policy.limit - len(boards[0])
        likeliest = [self._likeliest(rows) for rows in boards]
        choices, is_sure = self._favourites(boards), False
        sizes = [len(words) for words in likeliest]
        if min(sizes) > 1 and prod(sizes) <= _FEW_COMBINATIONS[min(len(boards), 4) - 2]:
            choices, is_sure = Endgame(policy).ranked(likeliest, choices, turns)
        if 0 <= turns - len(boards) <= _GUARD_FROM_SPARE:
            goals = [] if is_sure else [likeliest]
            for goal in self._wider_goals(boards) + goals:
                if (safe := self._safe_guess(goal, choices, turns)) is not None:
                    return Suggestion(policy.words[safe], True)
        return Suggestion(policy.words[choices[0]], is_sure)

    def _favourites(self, boards: Sequence[Rows]) -> list[int]:
        """The best guesses by one step's estimate. A board's only word must be played anyway."""
        policy = self.policy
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
        keys = 2 * costs + (policy.marks[guesses] & LOSES_TIES > 0)
        return [int(guess) for guess in guesses[smallest(keys, _CONTENDERS)]]

    def _guesses(self, likeliest: Sequence[Array]) -> Array:
        policy, pool = self.policy, self._start.legal
        if any(words[0] < policy.answer_count for words in likeliest):
            pool = pool[policy.marks[pool] & PREFERRED > 0]
        chosen = np.zeros(len(policy.words), np.bool_)
        chosen[np.concatenate([pool, *map(policy.own_guesses, likeliest)])] = True
        return np.flatnonzero(chosen)

    def _wins(self, words: Array) -> Array:
        """For every word, the chance that it wins a board with these words."""
        weights, wins = self.policy.weights[words], np.zeros(len(self._everything), np.int64)
        wins[words] = weights * TURN // weights.sum()
        return wins

    def _waste(self, rows: Rows, guesses: Array) -> Array:
        """After each guess, the turns that this board alone would take without winning."""
        words = self._likeliest(rows)
        words = words[:: -(-len(words) // _SAMPLE)]
        weights = np.zeros(len(self._everything), np.int64)
        weights[words] = self.policy.weights[words]
        costs = self.policy.costs(guesses, words, self.policy.limit, weighted=True)
        wasted = costs - ONE_GUESS * (weights.sum() - weights[guesses])
        waste: Array = (wasted * (TURN // ONE_GUESS) // weights.sum()).astype(np.int32)
        return waste

    def _wider_goals(self, boards: Sequence[Rows]) -> list[list[Array]]:
        """Every word that the tree must solve, if those are more than the answers but few."""
        goal, is_wider = [], False
        for rows in boards:
            words, likeliest = self.policy.unshunned(self.fitting(rows)), self._likeliest(rows)
            targets = words[self.policy.marks[words] & MUST_SOLVE > 0]
            is_wider |= len(targets) > len(likeliest)
            goal.append(max(likeliest, targets, key=len))
        return [goal] if is_wider and sum(map(len, goal)) <= GUARD_ALL_UP_TO else []

    def _safe_guess(self, goal: Sequence[Array], choices: list[int], turns: int) -> int | None:
        """A guess after which the boards can be finished one after another in the turns left."""
        guard = Guard(self.policy)
        for guess in choices:
            if self._finishes(guard, goal, guess, turns):
                return guess
        first = None
        spare = turns - len(goal)
        for words in goal:
            for wasted in range(min(spare + 1, _LONGEST_FINISH)):
                found = Guard(self.policy).finishing_guess(self._spot(words, wasted + 1))
                if found is not None:
                    break
            else:
                return None
            spare -= wasted
            first = found if first is None else first
        return first

    def _finishes(self, guard: Guard, goal: Sequence[Array], guess: int, turns: int) -> bool:
        rest = [words for words in goal if len(words) > 1 or words[0] != guess]
        spare = turns - 1 - len(rest)
        for words in rest:
            for wasted in range(min(spare + 1, _LONGEST_FINISH)):
                if guard.finishes(self._spot(words, wasted + 2), guess):
                    break
            else:
                return False
            spare -= wasted
        return True

    def _spot(self, words: Array, turns: int) -> Spot:
        """Any welcome word will do to save a game, preferred or not."""
        return Spot(words, self._start.legal, turns, is_choosy=False)


@lru_cache(maxsize=4)
def joint_for(lists: Lists, limit: int) -> Joint:
    return Joint(Policy(lists, "normal", limit, shunned=NEWER))
