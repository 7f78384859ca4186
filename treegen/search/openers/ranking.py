"""Ranking first words by their exact totals."""

from collections.abc import Iterable
from dataclasses import replace
from math import inf
from typing import Any, NamedTuple

from treegen.errors import Interrupted, check_range
from treegen.files import FilePath
from treegen.lists.wordlists import Lists
from treegen.rules.patterns import Mode
from treegen.search import shortlist
from treegen.search.background import OnProgress, Progress, run_in_background
from treegen.search.engine import Engine
from treegen.search.kernels.state import UNWELCOME
from treegen.search.lexicon import Lexicon
from treegen.search.openers.cluster import totals_on_cluster
from treegen.search.openers.results import ResultsFile
from treegen.search.openers.totals import Totals, exact_totals
from treegen.tree.opener_score import TURNS

_DEFAULT_TOP = 10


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

    def _asdict(self) -> dict[str, Any]:
        return super()._asdict() | vars(self)


def rank_first_words(
    lists: Lists,
    words: Iterable[str] = (),
    *,
    top: int | None = None,
    mode: Mode = "normal",
    results: FilePath | None = None,
    scheduler: str | None = None,
    jobs: int | None = None,
    on_progress: OnProgress | None = None,
    allow_offensive: bool = False,
) -> list[Ranked]:
    """Solve the given words and the `top` most promising ones exactly, and sort them, best first.

    On Ctrl-C, `Interrupted` carries those that finished.
    """
    if top is not None:
        check_range("--top", top, 1)
    lists = replace(lists, cover=None, prefer=None, avoid=None)
    wanted = dict.fromkeys(map(lists.known_word, words))
    file = ResultsFile(results, lists, mode) if results else None
    totals = dict(file.totals) if file else {}

    def ranking() -> list[Ranked]:
        ranked = [_ranked(lists, word, totals[word]) for word in list(wanted) if word in totals]
        return sorted(ranked, key=lambda each: (each.weighted_mean or each.mean or inf, each.word))

    def work(engine: Engine) -> None:
        if top or not wanted:
            wanted.update(
                dict.fromkeys(_most_promising(engine, top or _DEFAULT_TOP, allow_offensive))
            )
        pending = [word for word in wanted if word not in totals]
        finishing: Iterable[tuple[str, Totals | None]] = (
            (w, exact_totals(engine, w)) for w in pending
        )
        if scheduler and pending:
            finishing = totals_on_cluster(scheduler, lists, mode, pending)
        for word, total in finishing:
            totals[word] = total
            if file:
                file.add(word, total)
            if on_progress:
                on_progress(_progress(lists, ranking(), len(wanted)))

    with Engine(Lexicon(lists, mode, wanted), TURNS, jobs) as engine:
        try:
            run_in_background(lambda: work(engine), lambda: False)
        except KeyboardInterrupt:
            raise Interrupted(ranking()) from None
    return ranking()


def _ranked(lists: Lists, word: str, totals: Totals | None) -> Ranked:
    total = totals and totals.plain
    ranked = Ranked(word, total, total and total / len(lists.answers.words), True)
    if lists.weights:
        ranked.weighted_mean = totals and totals.weighted / sum(lists.weights.values)
    return ranked


def _most_promising(engine: Engine, count: int, allow_offensive: bool) -> tuple[str, ...]:
    root = engine.lexicon.start(TURNS)
    guesses = shortlist.by_promise(engine, root)
    order = guesses[allow_offensive | (engine.lexicon.tiers[guesses] < UNWELCOME)].tolist()
    # The quickest measure is coarse, so its best are ordered by a narrow search.
    if count < engine.tuning.ranking_shortlist:
        order = shortlist.by_estimate(engine, root, order[: engine.tuning.ranking_shortlist])
    return engine.lexicon.spell(order[:count])


def _progress(lists: Lists, ranking: list[Ranked], wanted: int) -> Progress:
    first = ranking[0]
    mean = first.weighted_mean or first.mean
    best = f"{lists.casing.upper(first.word)}, mean {mean:.4f}" if mean else ""
    return Progress("Ranking first words", len(ranking), wanted, best)
