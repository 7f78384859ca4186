"""What a position or a guess is worth with best play, exactly wherever that takes few enough steps.

Best play wins every answer within the limit if it can, and keeps to the words that a build would.
Where it cannot win them all, it plays on past the limit for the least total.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from enum import IntEnum
from functools import partial
from threading import Lock
from typing import Any, NamedTuple, Self, TypeVar

import numpy as np

from treegen.errors import InputError
from treegen.lists.wordlists import Lists, named_list
from treegen.rules.patterns import Row
from treegen.search.building.shortlist import ESTIMATE_WIDTH, SHORTLIST
from treegen.search.effort.stages import NARROW_WIDTH, Effort
from treegen.search.engine import Engine
from treegen.search.kernels.state import EXHAUSTIVE, NO_GUESS, UNSOLVABLE, UNWELCOME, Array
from treegen.search.lexicon import Lexicon, Position
from treegen.search.moves.order import by_saving, familiar_first
from treegen.search.objective.cost import Objective, total_of, totals
from treegen.search.solving.planner import Planner
from treegen.search.traps import find_escape
from treegen.tree.options import MAX_GUESS_LIMIT, Options

T = TypeVar("T")

#: The width of an estimate. In the hard modes, the guess that avoids every trap may rank lower.
_RATING_WIDTH, _TRAP_WIDTH = 10, 40
#: The guesses compared for a list of the best, times the square of the bucket's size.
_RATED_CELLS = 15_000_000
#: The longest list of the best guesses: in a bucket of up to `_FEW_WORDS`, and in a larger one.
_FEW_WORDS, _LONG_TOP, _SHORT_TOP = 200, 100, 20
#: The most answers that can be rated in about a minute.
MOST_ANSWERS = 15_000
#: Among more answers than this, words are so alike that only a small bucket is quick to prove.
_DENSE_FROM, _EXACT_IF_DENSE = 5_000, 60
#: In a larger bucket, running out of steps says nothing of whether a win is sure.
_DOUBTED_UP_TO = 250
_DIGITS = str.maketrans("BYG", "012")


class Outlook(IntEnum):
    """Whether every answer is won within the limit. A guess has the worst of its buckets'."""

    SURE = 0
    #: No way was found by a quick search, or by a long one; or it was shown that there is none.
    UNKNOWN, DOUBTFUL, LOST = 1, 2, 3


class Value(NamedTuple):
    guess: int
    #: The guesses from here on, this one included, summed by weight.
    total: int
    exact: bool
    outlook: Outlook

    @property
    def sure(self) -> bool:
        return self.outlook is Outlook.SURE

    @property
    def is_doubted(self) -> bool:
        return self.outlook >= Outlook.DOUBTFUL

    @property
    def can_lose(self) -> bool:
        return self.outlook is Outlook.LOST


class Rater:
    """Use it in a `with` block, from any threads but the main one, which must answer Ctrl-C.

    `words` are any that will be rated but the lists may lack.
    """

    def __init__(self, lists: Lists, options: Options, words: Iterable[str] = ()) -> None:
        if len(lists.answers) > MOST_ANSWERS:
            raise InputError(
                f"There are {len(lists.answers):,} answers to weigh, but ratings and reviews have "
                f"a limit of {MOST_ANSWERS:,}. Use fewer answers, or ask for ratings after a row."
            )
        self._is_dense = len(lists.answers) > _DENSE_FROM
        guesses = lists.guesses
        if not lists.answer_set.union(guesses.words).issuperset(lists.targets):
            guesses = named_list(guesses.name, lists.playable)
        self.lexicon = Lexicon(replace(lists, guesses=guesses, cover=None), options.mode, words)
        self._limit = options.max_guesses
        self._engine = Engine(self.lexicon, MAX_GUESS_LIMIT)
        # A rating is a mean number of guesses, whatever the tree's aim.
        self._objective = Objective(self._engine, Options())
        self._values: dict[object, Value] = {}
        self._found: dict[object, Any] = {}
        self._locks: dict[object, Lock] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._engine.__exit__()

    def position(self, rows: Sequence[Row]) -> Position:
        """Some answer must fit the rows."""
        lexicon, position = self.lexicon, self.lexicon.start(self._limit)
        for guess, pattern in rows:
            number, code = lexicon.numbers[guess], int(pattern.translate(_DIGITS), 3)
            fitting = position.words[lexicon.matrix[position.words, number] == code]
            position = lexicon.play(position._replace(words=fitting), number)[code]
        return position

    def best(self, position: Position) -> Value:
        return self._value(position, is_rough=False)

    def after(self, position: Position, guess: int) -> Value:
        """The value of any guess, allowed or not, with best play afterwards."""
        known = self._values.get((position.key, False))
        outlook = Outlook.LOST if position.turns < 1 else known.outlook if known else Outlook.SURE
        # Proving a first word by weights takes ten times as long, for thousandths of a guess.
        # A later word is set beside the best, so it needs no proof where that gets none.
        is_rough = not self._is_small(position) if position.played else self.lexicon.is_weighted
        if outlook >= Outlook.DOUBTFUL:
            return self._after(_unlimited(position), guess, is_rough)._replace(outlook=outlook)
        return self._after(position, guess, is_rough, seeks_traps=is_rough)

    def top(self, position: Position, count: int) -> list[Value]:
        """The best guesses. In a large bucket, the best among those that look most promising."""
        best, engine = self.best(position), self._engine
        count = min(count, _LONG_TOP if len(position.words) <= _FEW_WORDS else _SHORT_TOP)
        if count == 1:
            return [best]
        guesses = self._contenders(position)
        searched = position if best.sure else _unlimited(position)
        width = EXHAUSTIVE if self._is_small(position) else ESTIMATE_WIDTH
        found: list[tuple[int, int]] = []
        for start in range(0, len(guesses), 2 * count):
            beta = found[-1][0] if len(found) == count else UNSOLVABLE
            totals = engine.totals_after(searched, guesses[start : start + 2 * count], beta, width)
            better = [(int(totals[i]), start + int(i)) for i in np.flatnonzero(totals < beta)]
            found = sorted(found + better)[:count]
        others = [int(guesses[i]) for _, i in found if guesses[i] != best.guess][: count - 1]
        return [best, *(self.after(position, guess) for guess in others)]

    def _contenders(self, position: Position) -> Array:
        """The guesses worth rating, by their bounds, and in a tie the familiar first."""
        guesses, saved = by_saving(self._engine, position)
        saving = np.zeros(len(self.lexicon.spellings), np.int64)
        saving[guesses] = saved
        guesses = familiar_first(self.lexicon, position, guesses)
        guesses = guesses[self.lexicon.tiers[guesses] < UNWELCOME]
        room = max(_RATED_CELLS // len(position.words) ** 2, SHORTLIST)
        return guesses[np.argsort(-saving[guesses], kind="stable")[:room]]

    def _is_small(self, position: Position) -> bool:
        most = self._engine.tuning.rated_exactly_up_to // (1 + self.lexicon.is_weighted)
        return len(position.words) <= (_EXACT_IF_DENSE if self._is_dense else most)

    def _once(self, search: Callable[[Position], T], position: Position) -> T:
        """A long search, which two turns of a game may both be waiting for."""
        key = search.__name__, position.key
        with self._locks.setdefault(key, Lock()):
            if key not in self._found:
                self._found[key] = search(position)
        found: T = self._found[key]
        return found

    def _after(
        self, position: Position, guess: int, is_rough: bool, seeks_traps: bool = False
    ) -> Value:
        buckets = sorted(self.lexicon.play(position, guess).values(), key=lambda b: -len(b.words))
        value_of = partial(self._value, is_rough=is_rough)
        # Handing a small bucket to another thread takes longer than solving it.
        list(self._engine.map(value_of, [each for each in buckets if not self._is_easy(each)]))
        values = list(map(value_of, buckets))
        # One trap settles the outlook, and is soonest found where the fewest guesses stay legal.
        unsure = [i for i, value in enumerate(values) if seeks_traps and not value.sure]
        for i in sorted(unsure, key=lambda i: self._engine.moves.legal(buckets[i]).sum()):
            if not any(value.is_doubted for value in values):
                values[i] = self._escaping(buckets[i], is_rough)
        total = self.lexicon.weight(position.words) + sum(value.total for value in values)
        outlook = max((value.outlook for value in values), default=Outlook.SURE)
        return Value(guess, total, all(value.exact for value in values), outlook)

    def _is_easy(self, position: Position) -> bool:
        return len(position.words) <= self._engine.tuning.small_bucket

    def _value(self, position: Position, is_rough: bool) -> Value:
        is_rough = is_rough and not self._is_easy(position)
        if (key := (position.key, is_rough)) not in self._values:
            found = None if is_rough else self._proof(position)
            self._values[key] = found or self._estimate(position, is_rough)
        return self._values[key]

    def _proof(self, position: Position) -> Value | None:
        """None if it would take too long."""
        engine = self._engine
        if self._is_easy(position):
            if best := engine.best_guess(position, EXHAUSTIVE):
                return Value(best[1], best[0], True, Outlook.SURE)
            return self._searched(position, engine)
        if not self._is_small(position):
            return None
        return self._once(self._searched_briefly, position)

    def _searched_briefly(self, position: Position) -> Value | None:
        steps = self._engine.tuning.rating_steps
        return self._engine.within(steps, position, partial(self._searched, position))

    def _searched(self, position: Position, engine: Engine) -> Value | None:
        effort = Effort(self.lexicon, engine.tuning, EXHAUSTIVE, is_thorough=True)
        search, outlook = Planner(engine, self._objective, effort), Outlook.SURE
        for attempt in (position, _unlimited(position)):
            cost, guess = search.best(attempt)
            if guess is not None:
                return Value(guess, total_of(cost), search.is_proven(attempt), outlook)
            outlook = Outlook.LOST if search.is_proven(position) else Outlook.UNKNOWN
        return None

    def _estimate(self, position: Position, is_rough: bool) -> Value:
        engine, restricts = self._engine, self.lexicon.demands.restricts
        if best := engine.best_guess(position, _RATING_WIDTH):
            return Value(best[1], best[0], False, Outlook.SURE)
        if position.turns == MAX_GUESS_LIMIT:
            return self._greedy(position)
        for vocabulary in () if restricts else sorted({0, engine.moves.widest}):
            guess = engine.finishing_guess(position._replace(vocabulary=vocabulary), NARROW_WIDTH)
            if guess is not None:
                return self._winning_with(guess, position)
        if is_rough:
            return self._past_the_limit(position, is_rough, Outlook.UNKNOWN)
        return self._escaping(position, is_rough)

    def _escaping(self, position: Position, is_rough: bool) -> Value:
        """For a position in which an estimate found no sure win."""
        if not self.lexicon.demands.restricts:
            return self._past_the_limit(position, is_rough, Outlook.UNKNOWN)
        if best := self._engine.best_guess(position, _TRAP_WIDTH):
            return Value(best[1], best[0], False, Outlook.SURE)
        guess = self._once(self._escape, position)
        if guess is not None and guess != NO_GUESS:
            return self._winning_with(guess, position)
        doubt = Outlook.DOUBTFUL if len(position.words) <= _DOUBTED_UP_TO else Outlook.UNKNOWN
        return self._past_the_limit(position, is_rough, doubt if guess is None else Outlook.LOST)

    def _escape(self, position: Position) -> int | None:
        return find_escape(self._engine, self._objective.lost_prices, position)

    def _winning_with(self, guess: int, position: Position) -> Value:
        return Value(guess, self._after(position, guess, is_rough=True).total, False, Outlook.SURE)

    def _past_the_limit(self, position: Position, is_rough: bool, outlook: Outlook) -> Value:
        value = self._value(_unlimited(position), is_rough)
        return value._replace(exact=value.exact and outlook is Outlook.LOST, outlook=outlook)

    def _greedy(self, position: Position) -> Value:
        endless = Objective(self._engine, Options(allow_losses=True))
        effort = Effort(self.lexicon, self._engine.tuning, _RATING_WIDTH, strategy="entropy")
        plan = Planner(self._engine, endless, effort).plan(position)
        assert plan, "there is always a plan where losses are allowed"
        return Value(plan.guess, totals(plan.cost)[0], False, Outlook.UNKNOWN)


def _unlimited(position: Position) -> Position:
    return position._replace(turns=MAX_GUESS_LIMIT)
