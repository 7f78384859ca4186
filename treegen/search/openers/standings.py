"""What a ranking knows so far about its first words."""

from typing import Any, NamedTuple

from treegen.lists.wordlists import Lists
from treegen.search.openers.results import ResultsFile
from treegen.search.openers.totals import NO_CUT_OFF, Bound, Outcome, Totals, keep_better
from treegen.tree.options import Options


class _RankedFields(NamedTuple):
    word: str
    total: int | None
    mean: float | None
    proven: bool


class Ranked(_RankedFields):
    """`total` and `mean` are None for a word that cannot meet the guess limit.

    It unpacks as four values; what follows is read by name.
    """

    #: With weights, this is what is proven least, and `total` is that of a tree which reaches it.
    weighted_mean: float | None = None
    #: Whether every word left out of the ranking has been shown to be no better.
    best_of_all: bool = False
    #: With an aim, how many answers take more guesses than that.
    over: int | None = None

    def __repr__(self) -> str:
        return f"Ranked({', '.join(f'{key}={value!r}' for key, value in self._asdict().items())})"

    def _asdict(self) -> dict[str, Any]:
        return super()._asdict() | vars(self)


class Standings:
    """`wanted` words get exact totals. With `places`, so do the best so many of all the guesses.

    One thread adds to it, and any may read it.
    """

    def __init__(
        self, lists: Lists, options: Options, file: ResultsFile | None, places: int
    ) -> None:
        self.options = options
        self.wanted: dict[str, None] = {}
        #: The score that a word must reach to take one of the places.
        self.cut_off = NO_CUT_OFF
        self._lists = lists
        self._file = file
        self._places = places
        self._outcomes: dict[str, Outcome] = {}
        self._contenders: dict[str, Totals] = {}
        for word, outcome in file.outcomes.items() if file else ():
            self._note(word, outcome)

    def add(self, word: str, outcome: Outcome) -> None:
        if self._file:
            self._file.add(word, outcome)
        self._note(word, outcome)

    def _note(self, word: str, outcome: Outcome) -> None:
        keep_better(self._outcomes, word, outcome)
        if self._places and isinstance(outcome, Totals) and word in self._lists.playable:
            self._contenders = self._contenders | {word: outcome}
            least = sorted(totals.score for totals in self._contenders.values())
            self.cut_off = least[self._places - 1] if len(least) >= self._places else NO_CUT_OFF

    @property
    def has_cut_off(self) -> bool:
        return self.cut_off < NO_CUT_OFF

    def cut_off_for(self, word: str) -> int:
        return NO_CUT_OFF if word in self.wanted else self.cut_off

    def is_settled(self, word: str) -> bool:
        outcome = self._outcomes.get(word, Bound(0))
        return not isinstance(outcome, Bound) or outcome.at_least > self.cut_off_for(word)

    def ranking(self) -> list[Ranked]:
        is_proven = bool(self._places) and all(map(self.is_settled, self._lists.playable))
        placed = [word for word, totals in self._contenders.items() if totals.score <= self.cut_off]
        known = [
            (outcome.score if outcome else NO_CUT_OFF, word, outcome)
            for word in {*placed, *list(self.wanted)}
            if not isinstance(outcome := self._outcomes.get(word, Bound(0)), Bound)
        ]
        return [self._ranked(word, outcome, is_proven) for _, word, outcome in sorted(known)]

    def _ranked(self, word: str, totals: Totals | None, is_proven: bool) -> Ranked:
        total, weights = totals and totals.plain, self._lists.weights
        ranked = Ranked(word, total, total and total / len(self._lists.answers.words), True)
        if weights:
            ranked.weighted_mean = totals and totals.weighted / sum(weights.values)
        if self.options.aim:
            ranked.over = totals and totals.over
        ranked.best_of_all = is_proven and totals is not None and totals.score <= self.cut_off
        return ranked

    def leader(self) -> tuple[str, Totals] | None:
        """The best word so far."""
        found = ((w, self._outcomes.get(w)) for w in (*self._contenders, *list(self.wanted)))
        solved = [(word, totals) for word, totals in found if isinstance(totals, Totals)]
        return min(solved, key=lambda each: (each[1].score, each[0]), default=None)
