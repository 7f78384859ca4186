"""What a ranking knows so far about its first words."""

from dataclasses import dataclass

from treegen.lists.wordlists import Lists
from treegen.search.openers.results import ResultsFile
from treegen.search.openers.totals import NO_CUT_OFF, Bound, Outcome, Totals, keep_better
from treegen.tree.options import Options


@dataclass(frozen=True)
class Ranked:
    """A first word's figures. They are None for a word that cannot meet the guess limit."""

    word: str
    total: int | None
    mean: float | None
    proven: bool
    #: With weights, this is what is proven least, and `total` is that of a tree which reaches it.
    weighted_mean: float | None = None
    #: With an aim, how many answers take more guesses than that.
    over: int | None = None
    #: Whether every word left out of the ranking has been shown to be no better.
    best_of_all: bool = False


class Standings:
    """The `wanted` words get exact totals, and so do the best `places` of all the guesses.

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
        #: The solved words that may take a place. It is replaced, never changed, for its readers.
        self._solved: dict[str, Totals] = {}
        for word, outcome in file.outcomes.items() if file else ():
            self._note(word, outcome)

    def add(self, word: str, outcome: Outcome) -> None:
        if self._file:
            self._file.add(word, outcome)
        self._note(word, outcome)

    def _note(self, word: str, outcome: Outcome) -> None:
        keep_better(self._outcomes, word, outcome)
        if self._places and isinstance(outcome, Totals) and word in self._lists.playable:
            self._solved = self._solved | {word: outcome}
            least = sorted(totals.score for totals in self._solved.values())
            self.cut_off = least[self._places - 1] if len(least) >= self._places else NO_CUT_OFF

    @property
    def has_cut_off(self) -> bool:
        return self.cut_off < NO_CUT_OFF

    def cut_off_for(self, word: str) -> int:
        return NO_CUT_OFF if word in self.wanted else self.cut_off

    def is_settled(self, word: str) -> bool:
        """Whether the word is solved, or is shown to be beyond its cut-off."""
        outcome = self._outcomes.get(word, Bound(0))
        return not isinstance(outcome, Bound) or outcome.at_least > self.cut_off_for(word)

    def ranking(self) -> list[Ranked]:
        is_proven = bool(self._places) and all(map(self.is_settled, self._lists.playable))
        placed = [word for word, totals in self._solved.items() if totals.score <= self.cut_off]
        known = [
            (outcome.score if outcome else NO_CUT_OFF, word, outcome)
            for word in {*placed, *list(self.wanted)}
            if not isinstance(outcome := self._outcomes.get(word, Bound(0)), Bound)
        ]
        return [self._ranked(word, outcome, is_proven) for _, word, outcome in sorted(known)]

    def _ranked(self, word: str, totals: Totals | None, is_proven: bool) -> Ranked:
        word = self._lists.casing.spelt(word)
        if totals is None:
            return Ranked(word, total=None, mean=None, proven=True)
        weights = self._lists.weights
        return Ranked(
            word,
            total=totals.plain,
            mean=totals.plain / len(self._lists.answers.words),
            proven=True,
            weighted_mean=totals.weighted / sum(weights.values) if weights else None,
            over=totals.over if self.options.aim else None,
            best_of_all=is_proven and totals.score <= self.cut_off,
        )

    def leader(self) -> tuple[str, Totals] | None:
        """The best word so far."""
        found = ((w, self._outcomes.get(w)) for w in (*self._solved, *list(self.wanted)))
        solved = [(word, totals) for word, totals in found if isinstance(totals, Totals)]
        return min(solved, key=lambda each: (each[1].score, each[0]), default=None)
