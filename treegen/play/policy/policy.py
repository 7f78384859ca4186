"""Choosing a guess for one board. The page's policy.js does the same, and gives the same words.

All arithmetic is in whole numbers, and effort is counted, never timed, so the result never varies.
"""

from functools import lru_cache
from typing import Literal

import numpy as np

from treegen.lists.wordlists import Lists
from treegen.play.policy.book import book_for, book_key
from treegen.play.policy.lookahead import NO_LOSS, Lookahead, Outcome
from treegen.play.policy.position import Position, Words
from treegen.play.policy.roster import (
    COMMON,
    EVERYDAY,
    LOSES_TIES,
    MUST_SOLVE,
    PREFERRED,
    roster_of,
)
from treegen.play.policy.splitting import Array, smallest
from treegen.play.policy.suggestion import FEW_WORDS, VERY_FEW_WORDS, Suggestion
from treegen.rules.modes import Mode
from treegen.rules.patterns import Row, score

_FAVOURITES = 12  # The best guesses by the estimate, which the lookahead is offered first.
_MANY_WORDS = 1000  # The most words of a narrower kind that it tries to make sure of.
_SAFEST, _SAFEST_CELLS = 24, 300_000  # Those that it is offered next, and the cells to choose them.
#: With more turns left than this in a hard mode, making sure of unlisted words costs too much.
_CAREFUL_TURNS = 4
_TWO_AHEAD_UP_TO = 400  # With more answers, the finer estimate is too slow.
_ESTIMATE_CELLS = 1_500_000
#: The lookahead's effort for a sure win, and where it must make sure of all the common words.
_EFFORT, _KEEPING_EFFORT = 3_000_000, 9_000_000
_RISK_EFFORT = 1_000_000  # For narrowing down what a guess may lose, which changes no advice.
#: Its width. In the hard modes, a guess that avoids every trap seldom comes first.
_WIDTH, _HARD_WIDTH = 2, 5
#: Where no win is sure: its effort, the guesses that it tries, and the cells for choosing those.
_RESCUE_EFFORT, _RESCUE_WIDTH, _RESCUE_CELLS = 12_000_000, 120, 1_000_000
ONE_GUESS, _A_LOSS = 256, 16_384
_GROWTH, _HALF_GROWTH_AT = 400, 40  # A fit to the guesses that ever larger buckets take.


class Policy:
    """With `keeps_common`, it stands in for a tree, and keeps the guarantee for common words.

    Those are the everyday words and, in normal mode, the rarer ones too.
    """

    def __init__(
        self, lists: Lists, mode: Mode, limit: int, last_resort: int = 0, keeps_common: bool = False
    ) -> None:
        self.words, self.limit = _words_for(lists, mode, last_resort), limit
        kind = EVERYDAY if self.words.demands.restricts else COMMON
        #: The marks of the words whose guarantee it keeps, if any.
        self._kept = MUST_SOLVE | kind if keeps_common else 0
        self.book = book_for(lists, mode, limit)
        most = len(self.words.spellings)
        self._rates, self._last_rates = _rates(most, 0), _rates(most, _A_LOSS)
        self.advise = lru_cache(4096)(self._advise)  # Each lookup replays the earlier guesses.

    def candidates(self, rows: tuple[Row, ...]) -> list[str]:
        """The words that may be hidden, likeliest first."""
        return self.words.spell(self.words.fitting(rows))

    def lookahead(self) -> Lookahead:
        """One with the effort to look for a sure win."""
        if self.words.demands.restricts:
            return Lookahead(self.words, _EFFORT, _HARD_WIDTH)
        return Lookahead(self.words, _KEEPING_EFFORT if self._kept else _EFFORT, _WIDTH)

    def _advise(self, rows: tuple[Row, ...]) -> Suggestion:
        if word := self.book.get(book_key(rows)):
            return self._from_book(rows, word)
        position = self.words.position(rows, self.limit)
        guess, won = self._choose(position)
        at_risk, is_exact = self._at_risk(position, guess, set(won.tolist()))
        return self._suggestion(position, guess, at_risk, is_exact)

    def _choose(self, position: Position) -> tuple[int, Array]:
        """The guess, and words that it is known to win in time."""
        words, turns = position.words, position.turns
        # 1. Where the words can only be tried in turn, or there are two, play the likeliest.
        if len(words) <= 2 or (turns > 0 and self.words.is_forced(position)):
            words = self._in_turn(words)
            return words.item(0), words[: max(turns, 0)]
        # 2. Rank the guesses by an estimate. Past the limit, nothing else matters.
        favourites = self._favourites(position)
        if turns < 1:
            return favourites[0], words[:0]
        # 3. Take the first that is sure to win in time, for as many kinds of word as can be.
        for goal in self._goals(position):
            if (guess := self._safe_guess(goal, favourites)) is not None:
                return guess, goal.words
        # 4. Failing that, lose the fewest of the likeliest words.
        likeliest = self.words.likeliest(words)
        guess, lost = self._rescue(position._replace(words=likeliest), favourites[0])
        return guess, np.delete(likeliest, likeliest.searchsorted(lost))

    def _in_turn(self, words: Array) -> Array:
        """The order in which to try words one by one: likeliest first, but kept ones before all."""
        is_kept = self.words.marks[words] & self._kept == self._kept
        return np.concatenate([words[is_kept], words[~is_kept]])

    def _safe_guess(self, goal: Position, favourites: list[int]) -> int | None:
        """A favourite, or else the quickest of the safest guesses, or else any that wins."""
        if (guess := self.lookahead().first_to_win(goal, favourites)) is not None:
            return guess
        lookahead = self.lookahead()
        safest = np.array(lookahead.safest(goal, _SAFEST, _SAFEST_CELLS))
        costs = self.costs(safest, self.words.likeliest(goal.words), goal.turns, weighted=True)
        guess = lookahead.first_to_win(goal, safest[smallest(costs, len(costs))].tolist())
        if guess is None and (outcome := self.lookahead().best(goal, NO_LOSS)):
            return outcome.guess
        return guess

    def costs(self, guesses: Array, words: Array, turns: int, weighted: bool) -> Array:
        """An estimate of the guesses that the words will take after each of these."""
        rates = self._last_rates if turns == 2 else self._rates
        weights = self.words.weights[words] if weighted else np.ones(len(words), np.int64)
        return self.words.splitter.costs(guesses, words, weights, rates)

    def _favourites(self, position: Position) -> list[int]:
        """The best guesses for the likeliest words; in a tie, for all the words."""
        guesses = self.words.guesses(position, _ESTIMATE_CELLS)
        likeliest = self.words.likeliest(position.words)
        costs = self.costs(guesses, likeliest, position.turns, weighted=True)
        good = costs <= np.sort(costs)[:_FAVOURITES][-1]
        guesses, costs = guesses[good], costs[good]
        overall = np.zeros_like(costs)
        if len(likeliest) < len(position.words) <= FEW_WORDS:
            overall = self.costs(guesses, position.words, position.turns, weighted=False)
        order = np.lexsort((overall, self.words.marks[guesses] & LOSES_TIES, costs))
        favourites = [int(guess) for guess in guesses[order[:_FAVOURITES]]]
        is_early = position.turns > _CAREFUL_TURNS and len(likeliest) <= _TWO_AHEAD_UP_TO
        if self.words.demands.restricts and is_early:
            favourites.sort(key=lambda guess: self._cost_two_ahead(guess, likeliest))
        return favourites

    def _cost_two_ahead(self, guess: int, words: Array) -> int:
        """A finer estimate for the hard modes, where a bucket has little to play but its words."""
        cost = 0
        for _, bucket in self.words.splitter.buckets(guess, words, 0):
            if bucket[0] != guess:
                cost += ONE_GUESS * int(self.words.weights[bucket].sum())
                cost += int(self.costs(bucket, bucket, self.limit, weighted=True).min())
        return cost

    def _goals(self, position: Position) -> list[Position]:
        """The sets of words to make sure of, largest first. One is the likeliest words."""
        words, marks = position.words, self.words.marks[position.words]
        kinds = [(MUST_SOLVE, FEW_WORDS)]
        if self._kept:
            kinds = [(MUST_SOLVE, VERY_FEW_WORDS), (self._kept, _MANY_WORDS)]
        elif self.words.demands.restricts and position.turns > _CAREFUL_TURNS:
            kinds = []
        likeliest = self.words.likeliest(words)
        goals = {len(likeliest): likeliest}
        for kind, most in kinds:
            if 0 < len(goal := words[marks & kind == kind]) <= most:
                goals[len(goal)] = goal
        return [position._replace(words=goals[size]) for size in sorted(goals, reverse=True)]

    def _rescue(self, position: Position, favourite: int) -> Outcome:
        """The guess that does least harm. An obscure word must do less than any other."""
        position = position._replace(keeps_to_preferred=False)
        lookahead = Lookahead(self.words, _RESCUE_EFFORT, _WIDTH)
        best = Outcome(favourite, position.words.tolist())
        is_obscure = False
        for guess in dict.fromkeys(
            [favourite, *lookahead.safest(position, _RESCUE_WIDTH, _RESCUE_CELLS)]
        ):
            is_plain = bool(self.words.marks[guess] & PREFERRED) or guess in position.words
            bound = lookahead.harm(best.lost) + (is_obscure and is_plain)
            if bound and (lost := lookahead.lost_after(position, guess, bound)) is not None:
                best, is_obscure = Outcome(guess, lost), not is_plain
            if lookahead.effort_left < 0:
                break
        return best

    def shortfall(self, rows: tuple[Row, ...], word: str) -> Literal["likeliest", "others"] | None:
        """The words that the advice is sure of, but that the lookahead cannot win after `word`."""
        position, guess = self.words.position(rows, self.limit), self.words.numbers[word]
        at_risk = set(self.advise(rows).at_risk)
        for goal in reversed(self._goals(position)):
            is_reached = at_risk.isdisjoint(self.words.spell(goal.words))
            if is_reached and self.lookahead().first_to_win(goal, [guess]) is None:
                is_wider = len(goal.words) > len(self.words.likeliest(position.words))
                return "others" if is_wider else "likeliest"
        return None

    def _at_risk(self, position: Position, guess: int, won: set[int]) -> tuple[list[int], bool]:
        """The words that may be lost after the guess, and whether they all will be."""
        if position.turns <= 1 or len(won) == len(position.words):
            return [word for word in position.words.tolist() if word not in won], True
        lookahead, at_risk, is_exact = self.lookahead(), [], True
        lookahead.effort_left = _RISK_EFFORT
        for bucket in reversed(list(self.words.crowded_buckets(position, guess))):
            if self.words.is_forced(bucket):
                at_risk += self._in_turn(bucket.words)[bucket.turns :].tolist()
                continue
            # Next turn, step 3 will reach at least the goal that the lookahead reaches now.
            doubtful = set(bucket.words.tolist()) - won
            for goal in self._goals(bucket):
                if not doubtful.isdisjoint(goal.words.tolist()) and lookahead.best(goal, NO_LOSS):
                    doubtful -= set(goal.words.tolist())
            at_risk += doubtful
            is_exact &= not doubtful
        return at_risk, is_exact

    def _from_book(self, rows: tuple[Row, ...], word: str) -> Suggestion:
        """The book gives only the word. What it may lose is found by asking a turn ahead."""
        position, guess = self.words.position(rows, self.limit), self.words.numbers[word]
        later = [
            self.advise((*rows, Row(word, score(word, self.words.spellings[bucket.words[0]]))))
            for bucket in self.words.crowded_buckets(position, guess)
        ]
        at_risk = [self.words.numbers[lost] for each in later for lost in each.at_risk]
        return self._suggestion(position, guess, at_risk, all(each.is_exact for each in later))

    def _suggestion(
        self, position: Position, guess: int, at_risk: list[int], is_exact: bool
    ) -> Suggestion:
        is_safe = not at_risk or min(at_risk) > self.words.likeliest(position.words).item(-1)
        names = tuple(self.words.spellings[word] for word in sorted(at_risk))
        return Suggestion(self.words.spellings[guess], is_safe, names, is_exact)


def _rates(most: int, loss: int) -> Array:
    """What a word costs, by the size of its bucket. With one turn left, most are lost."""
    beyond_two = np.arange(most + 1) - 2
    rates: Array = 2 * ONE_GUESS + loss + _GROWTH * beyond_two // (beyond_two + _HALF_GROWTH_AT)
    rates[:2] = 0, ONE_GUESS
    return rates


@lru_cache(maxsize=4)
def _words_for(lists: Lists, mode: Mode, last_resort: int) -> Words:
    return Words(roster_of(lists), mode, last_resort)


policy_for = lru_cache(maxsize=4)(Policy)
