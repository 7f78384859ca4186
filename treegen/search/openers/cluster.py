"""Ranking first words on a Dask cluster, one task for each word."""

import logging
import pickle
import threading
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from treegen.errors import InputError, printable
from treegen.lists.wordlists import Lists
from treegen.rules.patterns import Mode
from treegen.search.engine import Engine
from treegen.search.lexicon import Lexicon
from treegen.search.openers.totals import Totals, exact_totals
from treegen.tree.opener_score import TURNS

log = logging.getLogger(__name__)

_CONNECT_SECONDS = 10
_setting_up = threading.Lock()


def totals_on_cluster(
    address: str, lists: Lists, mode: Mode, words: list[str]
) -> Iterator[tuple[str, Totals | None]]:
    """Yield each word once, as it finishes. Dask hands a dead worker's words to another."""
    try:
        import distributed
    except ImportError:
        raise InputError(
            '--scheduler needs Dask. In a clone of treegen, run: pip install ".[cluster]"'
        ) from None
    try:
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"Cannot reach a Dask scheduler at {printable(address)}: {printable(error)}. "
            "Start one with `dask scheduler`, and check the address."
        ) from None
    with client:
        if not client.nthreads():
            log.warning("The scheduler has no workers yet; waiting for some.")
        # As a task's result, not scattered data, the game survives the worker that holds it.
        game = client.submit(
            bytes, pickle.dumps((replace(lists), mode, set(words) - lists.playable))
        )
        tasks = [client.submit(_work, game, word, priority=-i) for i, word in enumerate(words)]
        for task in distributed.as_completed(tasks, loop=client.loop):
            try:
                yield task.result()
            except Exception as error:
                raise InputError(
                    f"The cluster failed: {printable(repr(error))}. Check that it is running and "
                    "that its workers have this treegen; --results keeps the finished words."
                ) from None


def _work(game: bytes, word: str) -> tuple[str, Totals | None]:
    with _setting_up:
        engine = _worker_engine(game)
    return word, exact_totals(engine, word)


@lru_cache(maxsize=1)
def _worker_engine(game: bytes) -> Engine:
    """One matrix and one table for each worker process, shared by its threads."""
    import distributed

    lexicon = Lexicon(*pickle.loads(game))
    _ = lexicon.view, lexicon.words  # Built now, under the lock, and so only once.
    return Engine(lexicon, TURNS, distributed.get_worker().state.nthreads)
