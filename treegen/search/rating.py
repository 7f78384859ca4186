"""What a position or a guess is worth with best play, exactly wherever the bucket is small enough.

Best play wins every answer within the limit if it can, and keeps to the words that a build would.
Where it cannot win them all, it plays on past the limit for the least total.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple, Self

import numpy as np

from treegen.errors import InputError
from treegen.lists.wordlists import Lists, named_list
from treegen.rules.patterns import Row
from treegen.search.background import run_in_background
from treegen.search.building.shortlist import ESTIMATE_WIDTH
from treegen.search.effort.stages import MIDDLE_WIDTH, Effort
from treegen.search.engine import Engine
from treegen.search.kernels.state import EXHAUSTIVE, UNSOLVABLE, UNWELCOME, Array
from treegen.search.lexicon import Lexicon, Position
from treegen.search.moves.order import by_saving, familiar_first
from treegen.search.objective.cost import Objective, total_of, totals
from treegen.search.solving.planner import Planner
from treegen.tree.options import MAX_GUESS_LIMIT, Options

#: The width of an estimate.
_RATING_WIDTH = 10
#: The guesses compared for a list of the best, times the square of the bucket's size.
_RATED_CELLS = 15_000_000
#: The longest list of the best guesses: in a bucket of up to `_FEW_WORDS`, and in a larger one.
_FEW_WORDS, _LONG_TOP, _SHORT_TOP = 200, 100, 20
#: The most answers that can be rated in about a minute.
MOST_ANSWERS = 15_000
#: Among more answers than this, words are so alike that only a small bucket is quick to prove.
_DENSE_FROM, _EXACT_IF_DENSE = 5_000, 60


class Value(NamedTuple):
    guess: int
    #: The guesses from here on, this one included, summed by weight.
    total: int
    exact: bool
    #: Whether every answer is then won within the limit.
    sure: bool
    #: Whether that was shown to be impossible. An estimate may be neither.
    can_lose: bool = False


class Rater:
    """Use it in a `with` block. `words` are any that will be rated but the lists may lack."""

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
        self._estimates: dict[object, Value] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._engine.__exit__()

    def position(self, rows: Sequence[Row]) -> Position:
        """Some answer must fit the rows."""
        lexicon, position = self.lexicon, self.lexicon.start(self._limit)
        for guess, pattern in rows:
            buckets = lexicon.play(position, lexicon.numbers[guess])
            by_pattern = {lexicon.spell_pattern(code): each for code, each in buckets.items()}
            position = by_pattern[pattern]
        return position

    def best(self, position: Position) -> Value:
        return self._best_of_each([position])[0]

    def after(self, position: Position, guess: int) -> Value:
        """The value of any guess, allowed or not, with best play afterwards."""
        known = self._values.get(position.key)
        is_lost = position.turns < 1 or (known is not None and known.can_lose)
        buckets = self.lexicon.play(_unlimited(position) if is_lost else position, guess)
        # Proving a first word by weights takes ten times as long, for thousandths of a guess.
        # In the hard modes, though, an estimate can miss a sure win.
        is_first = not position.played and not self.lexicon.demands.restricts
        is_rough = is_first and self.lexicon.is_weighted
        values = self._best_of_each(list(buckets.values()), is_rough)
        total = self.lexicon.weight(position.words) + sum(value.total for value in values)
        is_sure = not is_lost and all(value.sure for value in values)
        can_lose = is_lost or any(value.can_lose for value in values)
        return Value(guess, total, all(value.exact for value in values), is_sure, can_lose)

    def top(self, position: Position, count: int) -> list[Value]:
        """The best guesses. In a large bucket, the best among those that look most promising."""
        best, engine = self.best(position), self._engine
        count = min(count, _LONG_TOP if len(position.words) <= _FEW_WORDS else _SHORT_TOP)
        if count == 1:
            return [best]
        guesses = self._contenders(position)
        searched = position if best.sure else _unlimited(position)
        width = EXHAUSTIVE if self._is_small(position) else ESTIMATE_WIDTH

        def least_totals() -> list[tuple[int, int]]:
            found: list[tuple[int, int]] = []
            for start in range(0, len(guesses), 2 * count):
                beta = found[-1][0] if len(found) == count else UNSOLVABLE
                totals = engine.totals_after(
                    searched, guesses[start : start + 2 * count], beta, width
                )
                better = [(int(totals[i]), start + int(i)) for i in np.flatnonzero(totals < beta)]
                found = sorted(found + better)[:count]
            return found

        found = run_in_background(least_totals, lambda: False) or []
        others = [int(guesses[i]) for _, i in found if guesses[i] != best.guess][: count - 1]
        return [best, *(self.after(position, guess) for guess in others)]

    def _contenders(self, position: Position) -> Array:
        """The guesses worth rating, by their bounds, and in a tie the familiar first."""
        guesses, saved = by_saving(self._engine, position)
        saving = np.zeros(len(self.lexicon.spellings), np.int64)
        saving[guesses] = saved
        guesses = familiar_first(self.lexicon, position, guesses)
        guesses = guesses[self.lexicon.tiers[guesses] < UNWELCOME]
        room = max(_RATED_CELLS // len(position.words) ** 2, self._engine.tuning.shortlist)
        return guesses[np.argsort(-saving[guesses], kind="stable")[:room]]

    def _is_small(self, position: Position) -> bool:
        most = _EXACT_IF_DENSE if self._is_dense else self._engine.tuning.rated_exactly_up_to
        return len(position.words) <= most

    def _best_of_each(self, positions: list[Position], is_rough: bool = False) -> list[Value]:
        values = self._estimates if is_rough else self._values
        pending = [each for each in positions if each.key not in values]
        pending.sort(key=lambda position: -len(position.words))

        def keep(position: Position) -> None:
            values[position.key] = self._solve(position, is_rough)

        if pending:
            run_in_background(lambda: list(self._engine.map(keep, pending)), lambda: False)
        return [values[position.key] for position in positions]

    def _solve(self, position: Position, is_rough: bool) -> Value:
        engine, is_small = self._engine, not is_rough and self._is_small(position)
        widths = (EXHAUSTIVE, EXHAUSTIVE) if is_small else (_RATING_WIDTH, MIDDLE_WIDTH)
        effort = Effort(self.lexicon, engine.tuning, *widths)
        search = Planner(engine, self._objective, effort)
        for attempt in (position, _unlimited(position)):
            cost, guess = search.best(attempt)
            if guess is not None:
                # Written out, a narrow search's plan is a little better than `cost` says.
                plan = None if is_small or is_rough else search.plan(attempt)
                total = totals(plan.cost)[0] if plan else total_of(cost)
                is_sure = attempt is position
                can_lose = not is_sure and search.is_proven(position)
                return Value(guess, total, search.is_proven(attempt), is_sure, can_lose)
        endless = Objective(engine, Options(allow_losses=True))
        plan = Planner(engine, endless, replace(effort, strategy="entropy")).plan(position)
        assert plan, "there is always a plan where losses are allowed"
        return Value(plan.guess, totals(plan.cost)[0], False, False)


def _unlimited(position: Position) -> Position:
    return position._replace(turns=MAX_GUESS_LIMIT)
