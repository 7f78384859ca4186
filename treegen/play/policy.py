"""Choosing a guess off the tree. The page's policy.js does the same, and must give the same words.

Guesses are ranked by one step's estimate of the guesses still needed. A guard then takes the first
that is known to win in time: for every word to solve if it can, and else for the answers. Failing
that, a rescue looks for the fewest losses. All arithmetic is in whole numbers, and effort is
counted, never timed, so a position has one result.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from treegen.lists.wordlists import Lists
from treegen.play.book import book_for, book_key
from treegen.play.rescue import Rescue
from treegen.play.roster import AVOIDED, LOSES_TIES, MUST_SOLVE, PREFERRED, WELCOME, roster_of
from treegen.play.splitting import Array, Splitter, smallest
from treegen.play.suggestion import Reach, Suggestion
from treegen.rules.modes import Mode
from treegen.rules.patterns import Row, fits

FAVOURITES = 12  # The best-ranked guesses that the guard is offered.
_GUARD_WIDTH = 4  # The guesses that the guard tries in each later bucket.
GUARD_ALL_UP_TO = 200  # With more words to solve than this, it guards the answers alone.
_GUARD_PREFERRED_UP_TO = 600  # The same, for the answers and preferred words together.
_SCAN_CELLS = 1_500_000  # Guesses times words in one ranking; past it, a quick measure thins them.
_EFFORT = 3_000_000  # Cells for one question to the guard.
_HARD_EFFORT = 1_000_000  # In the hard modes more questions fail, and a phone waits for them all.
_CELLS_PER_GUESS, _CELLS_PER_SCAN = 4, 4000  # What a ranking costs beyond its cells.
_FIRM_TURNS = 3  # With no more turns than this, a rescue's count of losses is final.
ONE_GUESS, _A_LOSS = 256, 16_384
_GROWTH, _HALF_GROWTH_AT = 400, 40  # A fit to the guesses that ever larger buckets take.


class Spot(NamedTuple):
    """A position, with words as their places in the roster."""

    words: Array
    #: The words that the mode allows, of those that may be guessed and are not avoided.
    legal: Array
    turns: int
    #: Whether to keep to the preferred words while an answer remains.
    is_choosy: bool = True


class Policy:
    """It plays no word with the mark `shunned` while any other fits."""

    def __init__(self, lists: Lists, mode: Mode, limit: int, shunned: int = 0) -> None:
        roster = roster_of(lists)
        self.words, self.answer_count = roster.words, roster.answer_count
        self.weights, self.marks = np.array(roster.weights), np.array(roster.marks)
        self.splitter = Splitter(roster.words)
        self.mode, self.limit, self._shunned = mode, limit, shunned
        # A history takes every game off the tree, and so away from the tree's guarantee.
        self._guards_preferred = roster.has_history and mode == "normal"
        self.book = book_for(roster, mode, limit)
        self._rates, self._last_rates = (_rates(len(self.words), loss) for loss in (0, _A_LOSS))
        self._numbers = {word: number for number, word in enumerate(roster.words)}
        self.advise = lru_cache(4096)(self._advise)  # Each lookup replays the earlier guesses.
        self.advise_if_firm = lru_cache(4096)(self._advise_if_firm)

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
        words = self.unshunned(self._fitting(rows))
        legal = np.flatnonzero(self.marks & (WELCOME | self._shunned) == WELCOME)
        for row in rows:
            legal = self.still_legal(legal, self._numbers[row.guess], self.splitter.code_of(row))
        return Spot(words, legal, self.limit - len(rows))

    def unshunned(self, words: Array) -> Array:
        kept: Array = words[self.marks[words] & self._shunned == 0]
        return kept if len(kept) else words

    def is_trap(self, code: int) -> bool:
        """Whether the mode now fixes all letters but one, so that each turn tests one word."""
        length = len(self.words[0])
        return self.mode != "normal" and (code & (1 << length) - 1).bit_count() == length - 1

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

    def guesses(self, spot: Spot, cells: int = _SCAN_CELLS) -> Array:
        """The guesses to compare: every allowed one, unless that is too much work."""
        pool, words = spot.legal, self.likeliest(spot.words)
        if spot.is_choosy and spot.words[0] < self.answer_count:
            pool = pool[self.marks[pool] & PREFERRED > 0]
        own, room = self.own_guesses(spot.words), max(cells // len(words), FAVOURITES)
        if len(pool) > room:
            pool = pool[smallest(-self.splitter.balance(pool, words), room)]
        chosen = np.zeros(len(self.words), np.bool_)
        chosen[pool] = chosen[own[: room // 4]] = True
        return chosen.nonzero()[0]

    def costs(self, guesses: Array, words: Array, turns: int, weighted: bool) -> Array:
        """An estimate of the guesses that the words will take after each of these."""
        rates = self._last_rates if turns == 2 else self._rates
        weights = self.weights[words] if weighted else np.ones(len(words), np.int64)
        return self.splitter.costs(guesses, words, weights, rates)

    def _advise(self, rows: tuple[Row, ...]) -> Suggestion:
        if entry := self.book.get(book_key(rows)):
            return Suggestion(entry[0], len(entry) == 1, tuple(entry[1:]))
        return self._weighed(self.spot(rows), may_rescue=True)

    def _advise_if_firm(self, rows: tuple[Row, ...]) -> Suggestion | None:
        """The advice if it is sure, or if no later search can change how many words it loses."""
        spot = self.spot(rows)
        is_firm = spot.turns <= _FIRM_TURNS or self.is_trap(self.splitter.code_of(rows[-1]))
        suggestion = self._weighed(spot, may_rescue=is_firm)
        return suggestion if is_firm or suggestion.sure else None

    def _weighed(self, spot: Spot, may_rescue: bool) -> Suggestion:
        likeliest = self.likeliest(spot.words)
        if spot.turns == 1 or len(spot.words) <= 2:
            won = spot.words[: max(spot.turns, 0)]
            return self._suggestion(spot, spot.words[0], likeliest[len(won) :].tolist(), won)
        favourites = self._favourites(spot)
        if spot.turns < 1:
            return self._suggestion(spot, favourites[0], likeliest.tolist(), likeliest[:0])
        at_stake = spot._replace(words=likeliest, is_choosy=False)
        for words in self._goals(spot):
            if (safe := self._safe_guess(spot._replace(words=words), favourites)) is not None:
                lost = None
                if len(words) < len(likeliest):  # Only unlisted words fit, and the goal has some.
                    lost = Rescue(self).lost_after(at_stake, safe)
                return self._suggestion(spot, safe, lost or [], words)
        if not may_rescue:
            return Suggestion(self.words[favourites[0]], False)
        return self._suggestion(spot, *Rescue(self).best(at_stake, favourites[0]), likeliest[:0])

    def _safe_guess(self, goal: Spot, favourites: list[int]) -> int | None:
        guard = Guard(self)
        safe = next((guess for guess in favourites if guard.finishes(goal, guess)), None)
        return Guard(self).finishing_guess(goal) if safe is None else safe

    def _suggestion(self, spot: Spot, guess: int, lost: list[int], won: Array) -> Suggestion:
        reach: Reach = "answers"
        if len(won) == len(spot.words):
            reach = "all"
        elif self._preferred_count(won) == self._preferred_count(spot.words):
            reach = "preferred"
        names = tuple(self.words[word] for word in sorted(lost))
        return Suggestion(self.words[guess], not lost, names, reach)

    def _preferred_count(self, words: Array) -> int:
        return int(np.count_nonzero(self.marks[words] & PREFERRED))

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

    def _goals(self, spot: Spot) -> list[Array]:
        """The words to make sure of, most ambitious first."""
        likeliest = self.likeliest(spot.words)
        targets = spot.words[self.marks[spot.words] & MUST_SOLVE > 0]
        goals = [likeliest]
        if len(likeliest) < len(targets) <= GUARD_ALL_UP_TO:
            goals.append(targets)
        familiar = targets[(targets < self.answer_count) | (self.marks[targets] & PREFERRED > 0)]
        is_new = len(familiar) not in (0, *map(len, goals))
        if self._guards_preferred and is_new and len(familiar) <= _GUARD_PREFERRED_UP_TO:
            goals.append(familiar)
        return sorted(goals, key=len, reverse=True)


def _rates(most: int, loss: int) -> Array:
    """What a word costs, by the size of its bucket. With one turn left, most are lost."""
    beyond_two = np.arange(most + 1) - 2
    rates: Array = 2 * ONE_GUESS + loss + _GROWTH * beyond_two // (beyond_two + _HALF_GROWTH_AT)
    rates[:2] = 0, ONE_GUESS
    return rates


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
        best = guesses[smallest(2 * costs + loses_ties, width)].tolist()
        return next((guess for guess in best if self.finishes(spot, guess)), None)

    def finishes(self, spot: Spot, guess: int) -> bool:
        for code, words in self._policy.splitter.buckets(guess, spot.words, spot.turns - 1):
            if spot.turns == 2 or self._policy.is_trap(code):
                return False
            legal = self._policy.still_legal(spot.legal, guess, code)
            bucket = Spot(words, legal, spot.turns - 1, spot.is_choosy)
            if self.finishing_guess(bucket) is None:
                return False
        return True


@lru_cache(maxsize=4)
def policy_for(lists: Lists, mode: Mode, limit: int) -> Policy:
    return Policy(lists, mode, limit)
