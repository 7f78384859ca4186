"""Showing a long job's progress on standard error."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from treegen.cli.shared import notice
from treegen.search.background import OnProgress, Progress

_LOG_SECONDS = 2
_FIRST_LOG_SECONDS = 0.3


@contextmanager
def showing_progress(first_step: str = "") -> Iterator[OnProgress]:
    """A live bar on a terminal; elsewhere, a line every few seconds.

    `first_step` names what comes before the job can report for itself.
    """
    if not sys.stderr.isatty():
        announcement = threading.Timer(_FIRST_LOG_SECONDS, notice, [first_step])
        if first_step:
            announcement.start()
        try:
            yield _LineLogger()
        finally:
            announcement.cancel()
        return
    from rich import progress
    from rich.console import Console

    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(bar_width=20),
        progress.TimeElapsedColumn(),
        progress.TextColumn("{task.fields[best]}", markup=False),
    )
    console = Console(stderr=True)
    with progress.Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(first_step or "Starting", total=None, best="")
        # The bar never quite fills, since a full one stops its clock.
        yield lambda now: bar.update(
            task,
            description=now.step,
            completed=now.done,
            total=now.out_of * 1.001,
            best=_best(now),
        )


class _LineLogger:
    def __init__(self) -> None:
        self._last = time.monotonic()

    def __call__(self, now: Progress) -> None:
        if time.monotonic() - self._last >= _LOG_SECONDS:
            self._last = time.monotonic()
            notice(f"{now.step}: {now.done / now.out_of:.0%} {_best(now)}".rstrip())


def _best(now: Progress) -> str:
    return now.best and f"best so far: {now.best}"
