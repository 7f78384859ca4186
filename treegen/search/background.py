"""Running a search off the main thread, which stays free to answer Ctrl-C."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import NamedTuple, TypeVar

T = TypeVar("T")

_POLL_SECONDS = 0.05


class Progress(NamedTuple):
    """How far a step has come. `best` describes the best result so far, once there is one."""

    step: str
    done: float
    out_of: float
    best: str


OnProgress = Callable[[Progress], None]


def run_in_background(
    work: Callable[[], T], should_stop: Callable[[], bool] | None = None
) -> T | None:
    """Return the work's result, or None as soon as `should_stop` is true.

    The caller must then tell the work to stop, as it must after an interrupt.
    """
    outcome: Future[T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    while not wait([outcome], _POLL_SECONDS).done:
        if should_stop and should_stop():
            return None
    return outcome.result()
