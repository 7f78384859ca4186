"""Ranking first words by their exact totals, and proving which are the best of all."""

import random
import time
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace

import numpy as np

from treegen.errors import InputError, Interrupted, NoTreeError, check_range
from treegen.files import FilePath
from treegen.lists.wordlists import Lists
from treegen.rules.modes import Mode
from treegen.search.background import OnProgress, Progress, run_in_background
from treegen.search.building.shortlist import by_estimate
from treegen.search.building.writing import describe
from treegen.search.effort.stages import FINISHING_WIDTH
from treegen.search.engine import Engine
from treegen.search.kernels.state import UNWELCOME
from treegen.search.lexicon import Lexicon
from treegen.search.moves.order import by_promise
from treegen.search.openers.cluster import outcomes_on_cluster
from treegen.search.openers.migration import lists_as_saved
from treegen.search.openers.results import ResultsFile, kept_until_done
from treegen.search.openers.standings import Ranked, Standings
from treegen.search.openers.totals import Outcome, outcome_of
from treegen.tree.opener_score import TURNS
from treegen.tree.options import Options

_DEFAULT_TOP = 10
#: How many words get an estimate. More take longer, and fewer may miss the best.
_ESTIMATED = 100
#: How many promising words a proof tries first, to tighten the cut-off before it tries the rest.
_TRIED_FIRST = 100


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
    prove: bool = False,
    aim: int | None = None,
) -> list[Ranked]:
    """Solve the given words and the `top` most promising ones exactly, and sort them, best first.

    With `prove`, the `top` are the best of all the guesses, with any that tie. With `aim`, the best
    win most games within so many guesses. On Ctrl-C, `Interrupted` carries those that finished.
    """
    if top is not None:
        check_range("--top", top, 1)
    if lists.language:  # Of what it gives, the odds apply, and offensive words are not ranked.
        lists = replace(lists, prefer=None, avoid=None)
    if lists.cover or lists.prefer or lists.avoid:
        raise InputError(
            "A ranking cannot keep to a cover, or to preferred or avoided words. "
            "Rank on lists without them, or build a tree for each first word."
        )
    options = Options(mode=mode, aim=aim)
    given = dict.fromkeys(map(lists.known_word, words))
    lists = lists.with_offensive_guesses() if allow_offensive else lists
    lists = lists_as_saved(results, lists) if results else lists
    with _results_file(results, lists, options, prove) as file:
        standings = Standings(lists, options, file, places=(top or 1) if prove else 0)
        standings.wanted.update(given)

        def work(engine: Engine) -> None:
            if not prove and (top or not given):
                promising = _most_promising(engine, options, top or _DEFAULT_TOP, allow_offensive)
                standings.wanted.update(dict.fromkeys(promising))
            _settle(engine, standings, _every_word(engine) if prove else [], scheduler, on_progress)

        searched = len(lists.playable) if prove else 1
        with Engine(Lexicon(lists, mode, given), TURNS, jobs, searched) as engine:
            try:
                run_in_background(lambda: work(engine))
            except KeyboardInterrupt:
                raise Interrupted(standings.ranking()) from None
    ranking = standings.ranking()
    if prove and not ranking and all(map(standings.is_settled, lists.playable)):
        raise NoTreeError(f"No first word can solve every answer within {TURNS} guesses.", True)
    return ranking


def _results_file(
    path: FilePath | None, lists: Lists, options: Options, prove: bool
) -> AbstractContextManager[ResultsFile | None]:
    if path:
        return nullcontext(ResultsFile(path, lists, options))
    return kept_until_done(lists, options) if prove else nullcontext()


def _settle(
    engine: Engine,
    standings: Standings,
    others: list[str],
    scheduler: str | None,
    on_progress: OnProgress | None,
) -> None:
    queue = dict.fromkeys([*standings.wanted, *others])
    pending = [word for word in queue if not standings.is_settled(word)]
    report = _ProgressReport(engine, standings, len(queue), len(pending), on_progress)
    for word, outcome in _outcomes(engine, standings, pending, scheduler):
        standings.add(word, outcome)
        report.word_done()


def _outcomes(
    engine: Engine, standings: Standings, words: list[str], scheduler: str | None
) -> Iterator[tuple[str, Outcome]]:
    if scheduler and words:
        yield from outcomes_on_cluster(
            scheduler, engine, standings.options, words, standings.cut_off_for
        )
        return
    # Until there is a cut-off, each word is solved exactly, with every thread. After that most
    # need only a bound, which is quick, so each word takes a thread of its own.
    waiting = iter(words)
    for word in waiting:
        yield word, outcome_of(engine, standings.options, word, standings.cut_off_for(word))
        if word not in standings.wanted and standings.has_cut_off:
            break
    yield from engine.each_as_done(
        lambda word: outcome_of(engine, standings.options, word, standings.cut_off), waiting
    )


def _most_promising(
    engine: Engine, options: Options, count: int, allow_offensive: bool
) -> tuple[str, ...]:
    root = engine.lexicon.start(TURNS)
    guesses = by_promise(engine, root)
    order = guesses[allow_offensive | (engine.lexicon.tiers[guesses] < UNWELCOME)].tolist()
    # The quickest measure is coarse, so its best are ordered by a narrow search.
    if count < _ESTIMATED:
        order = by_estimate(engine, options, order[:_ESTIMATED])
    return engine.lexicon.spell(order[:count])


def _every_word(engine: Engine) -> list[str]:
    """The likely winners first, for a tight cut-off; the rest shuffled, for an even pace."""
    root = engine.lexicon.start(TURNS)
    guesses = by_promise(engine, root).tolist()
    first, rest = guesses[:_TRIED_FIRST], guesses[_TRIED_FIRST:]
    random.Random(0).shuffle(rest)

    def may_fail(guess: int) -> bool:
        return engine.finishing_guess(root, FINISHING_WIDTH, np.array([guess])) is None

    # On a long list most words cannot meet the limit, and showing that gives no leader.
    if engine.lexicon.answer_count > engine.tuning.large_list:
        first.sort(key=dict(zip(first, engine.map(may_fail, first), strict=True)).__getitem__)
    return list(engine.lexicon.spell(first + rest))


def _duration(seconds: float) -> str:
    unit, name = (3600, "h") if seconds > 6000 else (60, "min") if seconds > 100 else (1, "s")
    return f"{seconds / unit:.0f} {name}"


class _ProgressReport:
    """Reports progress, with the time left by the pace of the latter half of the words so far."""

    def __init__(
        self,
        engine: Engine,
        standings: Standings,
        words: int,
        pending: int,
        show: OnProgress | None,
    ) -> None:
        self._lexicon, self._standings, self._show = engine.lexicon, standings, show
        self._words, self._pending = words, pending
        self._times = [time.monotonic()]

    def word_done(self) -> None:
        self._times.append(time.monotonic())
        if self._show:
            done, best = len(self._times) - 1, ""
            left = self._pending - done
            step = f"Ranking first words, {left:,} left"
            if done // 2 >= _TRIED_FIRST:  # The pace of those says nothing of the rest.
                seconds = left * (self._times[-1] - self._times[done // 2]) / (done - done // 2)
                step += f", about {_duration(seconds)}"
            if leader := self._standings.leader():
                (word, totals), options = leader, self._standings.options
                figures = describe(self._lexicon, options, 0, totals.weighted_over, totals.weighted)
                best = f"{self._lexicon.lists.casing.upper(word)}, {figures}"
            self._show(Progress(step, self._words - left, self._words, best))
