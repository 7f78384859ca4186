"""Ranking first words on a Dask cluster, one task for each word."""

import asyncio
import logging
import pickle
import threading
import time
import uuid
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import lru_cache
from queue import Empty, SimpleQueue
from typing import Any

from treegen.errors import InputError, TreegenError, flag, printable
from treegen.search.background import run_in_background
from treegen.search.engine import Engine, StoppedError
from treegen.search.lexicon import Lexicon
from treegen.search.openers.totals import Outcome, outcome_of
from treegen.tree.opener_score import TURNS
from treegen.tree.options import Options

log = logging.getLogger(__name__)

_CONNECT_SECONDS = 10
_POLL_SECONDS = 0.5
#: How often each running task asks the scheduler whether it is still wanted.
_WATCH_SECONDS = 2
#: Words are handed out only a little ahead of the workers, so each takes the latest cut-off along.
_TASKS_PER_THREAD = 3
_setting_up = threading.Lock()


def outcomes_on_cluster(
    address: str,
    engine: Engine,
    options: Options,
    words: list[str],
    cut_off_for: Callable[[str], int],
) -> Iterator[tuple[str, Outcome]]:
    """Yield each word once, as it finishes. Dask hands a dead worker's words to another."""
    lexicon = engine.lexicon
    extra = set(words) - lexicon.lists.playable
    # The random part keeps a new ranking from meeting the stopped engine of a cancelled one.
    job = uuid.uuid4(), len(words), replace(lexicon.lists), lexicon.mode, extra
    with _connect(address) as client:
        if not client.nthreads():
            log.warning("The scheduler has no workers yet; waiting for some.")
        # As a task's result, not scattered data, the game survives the worker that holds it.
        game = client.submit(bytes, pickle.dumps(job))

        def submit(word: str) -> Any:
            return client.submit(_work, game, options, word, cut_off_for(word), pure=False)

        suspects: list[str] = []
        yield from _run(engine, submit, words, lambda: _room(client), suspects.append)
        # Dask blames every word that a dying worker held, so each gets a last try by itself.
        yield from _run(engine, submit, suspects, lambda: 1, _report_left_out)


@contextmanager
def _connect(address: str) -> Iterator[Any]:
    try:
        import distributed
    except ImportError:
        raise InputError(
            f"{flag('--scheduler')} needs Dask. "
            'In a clone of treegen, run: pip install ".[cluster]"'
        ) from None
    # Dask logs a traceback for each failure that is also raised, and reported here in a sentence.
    with distributed.utils.silence_logging_cmgr(logging.CRITICAL):
        try:
            asyncio.run(_try_address(address))
            client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except Exception as error:  # Each kind of address fails in its own way.
            raise InputError(
                f"Cannot reach a Dask scheduler at {printable(address)}: {printable(error)}. "
                "Start one with `dask scheduler`, and check the address; for tls://, name your "
                "certificates in Dask's configuration."
            ) from None
        try:
            with client:
                yield client
        except (TreegenError, StoppedError):
            raise
        except Exception as error:  # Dask passes on whatever went wrong in a worker.
            raise InputError(
                f"The cluster failed: {printable(repr(error))}. Check that its scheduler is "
                f"running and that its workers have this treegen; {flag('--results')} keeps the "
                "finished words."
            ) from None


async def _try_address(address: str) -> None:
    """Fail before there is a client, since a half-made one hangs when it is closed."""
    import distributed

    settings = distributed.Security().get_connection_args("client")
    connection = await distributed.comm.connect(address, _CONNECT_SECONDS, **settings)
    await connection.close()


def _room(client: Any) -> int:
    return _TASKS_PER_THREAD * max(1, int(sum(client.nthreads().values())))


def _report_left_out(word: str) -> None:
    log.warning(f"{word.upper()} is left out, since every worker that tried it died.")


def _run(
    engine: Engine,
    submit: Callable[[str], Any],
    words: list[str],
    room: Callable[[], int],
    on_killed: Callable[[str], None],
) -> Iterator[tuple[str, Outcome]]:
    import distributed

    waiting, finished = deque(words), SimpleQueue[Any]()
    running: dict[Any, str] = {}
    while waiting or running:
        engine.check_running()  # Leaving closes the client, which cancels its tasks.
        try:
            for _ in range(min(len(waiting), room() - len(running))):
                task = submit(word := waiting.popleft())
                running[task] = word
                task.add_done_callback(finished.put)
            with suppress(Empty):
                word = running.pop(task := finished.get(timeout=_POLL_SECONDS))
                yield word, task.result()
        except distributed.KilledWorker:
            on_killed(word)


def _work(game: bytes, options: Options, word: str, cut_off: int) -> Outcome:
    """Dask cannot interrupt a task that is cancelled, so this watches for that and stops itself."""
    is_cancelled = _watch_for_cancelling()
    with _setting_up:
        engine = _worker_engine(game)
    found = run_in_background(
        lambda: list(engine.map(lambda word: outcome_of(engine, options, word, cut_off), [word])),
        is_cancelled,
    )
    if found is None:
        engine.stop()
        _worker_engine.cache_clear()
        raise StoppedError
    return found[0]


def _watch_for_cancelling() -> Callable[[], bool]:
    """Whether the scheduler has dropped this task, as it does when its client leaves or dies."""
    import distributed

    worker, client = distributed.get_worker(), distributed.get_client()
    key, asked = worker.get_current_task(), time.monotonic()

    def is_cancelled() -> bool:
        nonlocal asked
        if time.monotonic() - asked < _WATCH_SECONDS:
            return False
        asked = time.monotonic()
        return key not in client.processing([worker.address]).get(worker.address, ())

    return is_cancelled


@lru_cache(maxsize=1)
def _worker_engine(game: bytes) -> Engine:
    """One matrix and one table for each worker process, shared by its threads."""
    import distributed

    _, words, *settings = pickle.loads(game)
    lexicon = Lexicon(*settings)
    _ = lexicon.view, lexicon.words  # Built now, under the lock, and so only once.
    address = distributed.get_worker().address
    return Engine(lexicon, TURNS, distributed.get_client().nthreads([address])[address], words)
