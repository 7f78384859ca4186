"""Showing a long job's progress on standard error."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from treegen.cli.shared import notice
from treegen.search.background import OnProgress, Progress

_LOG_SECONDS = 2


@contextmanager
def showing_progress() -> Iterator[OnProgress]:
    """A live bar on a terminal; elsewhere, a line every few seconds."""
    if not sys.stderr.isatty():
        yield _LineLogger()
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
        task = bar.add_task("Starting", total=None, best="")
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
