"""Choosing a guess off the tree. The page's policy.js does the same, and must give the same words.

Guesses are ranked by one step's estimate of the guesses still needed. A guard then takes the first
that is known to win in time: for every word to solve if it can, and else for the answers. All
arithmetic is in whole numbers, and effort is counted, never timed, so a position has one result.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from treegen.lists.wordlists import Lists
from treegen.play.roster import AVOIDED, LOSES_TIES, MUST_SOLVE, PREFERRED, WELCOME, roster_of
from treegen.play.splitting import Array, Splitter
from treegen.rules.patterns import Mode, Row, fits

FAVOURITES = 12  # The best-ranked guesses that the guard is offered.
_GUARD_WIDTH = 4  # The guesses that the guard tries in each later bucket.
GUARD_ALL_UP_TO = 200  # With more words to solve than this, it guards the answers alone.
_SCAN_CELLS = 1_500_000  # Guesses times words in one ranking; past it, a quick measure thins them.
_EFFORT = 3_000_000  # Cells for one question to the guard.
_HARD_EFFORT = 1_600_000  # In the hard modes more questions fail, and a phone waits for them all.
_CELLS_PER_GUESS, _CELLS_PER_SCAN = 4, 4000  # What a ranking costs beyond its cells.
ONE_GUESS, _A_LOSS = 256, 16_384
_GROWTH, _HALF_GROWTH_AT = 400, 40  # A fit to the guesses that ever larger buckets take.


class Suggestion(NamedTuple):
    guess: str
    #: Whether following on must win in time, for every answer or, if none fits, for every word.
    sure: bool


class Spot(NamedTuple):
    """A position, with words as their places in the roster."""

    words: Array
    #: The words that the mode allows, of those that may be guessed and are not avoided.
    legal: Array
    turns: int
    #: Whether to keep to the preferred words while an answer remains.
    is_choosy: bool = True


class Policy:
    def __init__(self, lists: Lists, mode: Mode, limit: int) -> None:
        roster = roster_of(lists)
        self.words, self.answer_count = roster.words, roster.answer_count
        self.weights, self.marks = np.array(roster.weights), np.array(roster.marks)
        self.splitter = Splitter(roster.words)
        self.mode, self.limit = mode, limit
        self._numbers = {word: number for number, word in enumerate(roster.words)}
        self.advise = lru_cache(4096)(self._advise)  # Each lookup replays the earlier guesses.

    def fitting(self, rows: tuple[Row, ...]) -> list[str]:
        """The words that may be hidden, likeliest first."""
        return [self.words[word] for word in self._fitting(rows).tolist()]

    def _fitting(self, rows: tuple[Row, ...]) -> Array:
        words: Array = np.arange(len(self.words))
        for row in rows:
            words = self.narrowed(words, row)
        return words

    def narrowed(self, words: Array, row: Row) -> Array:
        """The words that fit one more row."""
        codes = self.splitter.codes(self._numbers[row.guess], words)
        kept: Array = words[codes == self.splitter.code_of(row)]
        return kept if len(kept) and fits(self.words[kept[0]], [row]) else kept[:0]

    def spot(self, rows: tuple[Row, ...]) -> Spot:
        words, legal = self._fitting(rows), np.flatnonzero(self.marks & WELCOME)
        for row in rows:
            legal = self.still_legal(legal, self._numbers[row.guess], self.splitter.code_of(row))
        return Spot(words, legal, self.limit - len(rows))

    def still_legal(self, legal: Array, guess: int, code: int) -> Array:
        if self.mode == "normal":
            return legal
        codes = self.splitter.codes(guess, legal)
        kept: Array = legal[(codes & code if self.mode == "hard" else codes) == code]
        return kept

    def likeliest(self, words: Array) -> Array:
        """The answers among the words or, if there is none, all of them."""
        answers = words[: words.searchsorted(self.answer_count)]
        return answers if len(answers) else words

    def own_guesses(self, words: Array) -> Array:
        """The likeliest words, less those avoided while a word as likely is not."""
        own = self.likeliest(words)
        avoided = self.marks[own] & AVOIDED > 0
        allowed: Array = own[~avoided | np.logical_and.accumulate(avoided)]
        return allowed

    def guesses(self, spot: Spot) -> Array:
        """The guesses to compare: every allowed one, unless that is too much work."""
        pool, words = spot.legal, self.likeliest(spot.words)
        if spot.is_choosy and spot.words[0] < self.answer_count:
            pool = pool[self.marks[pool] & PREFERRED > 0]
        own, room = self.own_guesses(spot.words), max(_SCAN_CELLS // len(words), FAVOURITES)
        if len(pool) > room:
            pool = pool[np.argsort(-self.splitter.balance(pool, words), kind="stable")[:room]]
        chosen = np.zeros(len(self.words), np.bool_)
        chosen[pool] = chosen[own[: room // 4]] = True
        return np.flatnonzero(chosen)

    def costs(self, guesses: Array, words: Array, turns: int, weighted: bool) -> Array:
        """An estimate of the guesses that the words will take after each of these."""
        beyond_two = np.arange(len(words) + 1) - 2
        rates = 2 * ONE_GUESS + _GROWTH * beyond_two // (beyond_two + _HALF_GROWTH_AT)
        rates[2:] += _A_LOSS * (turns == 2)
        rates[:2] = 0, ONE_GUESS
        weights = self.weights[words] if weighted else np.ones_like(words)
        return self.splitter.costs(guesses, words, weights, rates)

    def _advise(self, rows: tuple[Row, ...]) -> Suggestion:
        spot = self.spot(rows)
        if spot.turns == 1 or len(spot.words) <= 2:
            is_sure = len(self.likeliest(spot.words)) <= spot.turns
            return Suggestion(self.words[spot.words[0]], is_sure)
        favourites = self._favourites(spot)
        for goal in self._goals(spot) if spot.turns > 0 else []:
            guard = Guard(self)
            safe = next((guess for guess in favourites if guard.finishes(goal, guess)), None)
            if safe is not None or (safe := Guard(self).finishing_guess(goal)) is not None:
                return Suggestion(self.words[safe], True)
        return Suggestion(self.words[favourites[0]], False)

    def _favourites(self, spot: Spot) -> list[int]:
        """The best guesses for the likeliest words; in a tie, for all the words."""
        guesses, likeliest = self.guesses(spot), self.likeliest(spot.words)
        costs = self.costs(guesses, likeliest, spot.turns, weighted=True)
        good = costs <= np.sort(costs)[:FAVOURITES][-1]
        guesses, costs = guesses[good], costs[good]
        overall = np.zeros_like(costs)
        if len(likeliest) < len(spot.words) <= GUARD_ALL_UP_TO:
            overall = self.costs(guesses, spot.words, spot.turns, weighted=False)
        order = np.lexsort((overall, self.marks[guesses] & LOSES_TIES, costs))
        return [int(guess) for guess in guesses[order[:FAVOURITES]]]

    def _goals(self, spot: Spot) -> list[Spot]:
        """What to make sure of, most ambitious first."""
        likeliest = self.likeliest(spot.words)
        targets = spot.words[self.marks[spot.words] & MUST_SOLVE > 0]
        goals = [spot._replace(words=likeliest)]
        if len(likeliest) < len(targets) <= GUARD_ALL_UP_TO:
            goals.insert(0, spot._replace(words=targets))
        if likeliest[0] < self.answer_count and not (self.marks[spot.legal] & PREFERRED).all():
            goals.append(spot._replace(words=likeliest, is_choosy=False))
        return goals


class Guard:
    """A narrow search for a way to win in time. It may miss one, but what it finds is real.

    A bucket that it finished as part of a larger question takes no more effort when it is asked
    about alone, a turn later, so a game that was sure stays sure.
    """

    def __init__(self, policy: Policy) -> None:
        self._policy = policy
        self._effort_left = _EFFORT if policy.mode == "normal" else _HARD_EFFORT

    def finishing_guess(self, spot: Spot) -> int | None:
        if len(spot.words) <= spot.turns:
            return int(spot.words[0])
        if spot.turns < 2 or self._effort_left < 0:
            return None
        # The words themselves are few to try, and nearly always enough.
        own = self._policy.own_guesses(spot.words)[:GUARD_ALL_UP_TO]
        guess = self._first_to_finish(spot, own, 1)
        if guess is None:
            width = _GUARD_WIDTH if spot.turns > 2 else 1
            guess = self._first_to_finish(spot, self._policy.guesses(spot), width)
        return guess

    def _first_to_finish(self, spot: Spot, guesses: Array, width: int) -> int | None:
        self._effort_left -= len(guesses) * (len(spot.words) + _CELLS_PER_GUESS) + _CELLS_PER_SCAN
        if self._effort_left < 0:
            return None
        costs = self._policy.costs(guesses, spot.words, spot.turns, weighted=False)
        loses_ties = self._policy.marks[guesses] & LOSES_TIES > 0
        best = guesses[np.argsort(2 * costs + loses_ties, kind="stable")[:width]].tolist()
        return next((guess for guess in best if self.finishes(spot, guess)), None)

    def finishes(self, spot: Spot, guess: int) -> bool:
        words = spot.words[spot.words != guess]
        codes = self._policy.splitter.codes(guess, words)
        found, sizes = np.unique(codes, return_counts=True)
        for i in np.argsort(-sizes, kind="stable"):
            if sizes[i] < spot.turns:
                break
            if spot.turns == 2:
                return False
            legal = self._policy.still_legal(spot.legal, guess, found[i])
            bucket = Spot(words[codes == found[i]], legal, spot.turns - 1, spot.is_choosy)
            if self.finishing_guess(bucket) is None:
                return False
        return True


@lru_cache(maxsize=4)
def policy_for(lists: Lists, mode: Mode, limit: int) -> Policy:
    return Policy(lists, mode, limit)
