"""Bringing a dated history up to date from the service."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from datetime import date, timedelta

from treegen.errors import InputError, TreegenError, printable
from treegen.files import check_writable, is_standard_output
from treegen.lists.dated import add_days, days_in
from treegen.lists.days import FIRST_DAY
from treegen.lists.kept import kept_path
from treegen.lists.service import AT_ONCE, NoAnswerError, Service
from treegen.phrases import counted

#: After so many useless replies in a row, the fault is not in the days.
_MAX_MISSES = 12
_SAVE_EVERY = 25 * AT_ONCE
#: On Windows, Ctrl-C is noticed only between waits.
_POLL_SECONDS = 0.1


class Update:
    """One run, which asks only for the days that the file lacks."""

    def __init__(self, path: str, address: str) -> None:
        if is_standard_output(path) or (os.path.exists(path) and not os.path.isfile(path)):
            raise InputError(f"{printable(path)} is not a file. Name one to keep the history in.")
        self._path, self._service = path, Service(address)
        self._wanted = _lacking(list(days_in(path)))
        self._answers: dict[date, str] = {}
        self._misses: dict[date, NoAnswerError] = {}
        if path == kept_path():
            with suppress(OSError):  # The check below explains a failure.
                os.makedirs(os.path.dirname(path), exist_ok=True)
        if self._wanted:
            check_writable(path)

    def run(self, on_progress: Callable[[int, int], None]) -> None:
        """However this ends, what was fetched is saved. It raises if any day is still lacking."""
        pool = ThreadPoolExecutor(AT_ONCE)
        try:
            for done in range(0, len(self._wanted), AT_ONCE):
                on_progress(done, len(self._wanted))
                self._fetch_together(self._wanted[done : done + AT_ONCE], pool)
                self._check_is_answering(self._wanted[: done + AT_ONCE])
                if done % _SAVE_EVERY == 0:
                    add_days(self._path, self._answers)
        finally:
            pool.shutdown(wait=False)
            add_days(self._path, self._answers.copy())  # After Ctrl-C, replies may still come.
        if self._misses:
            raise TreegenError(
                f"{self._misses[min(self._misses)]} The next run will ask again for the "
                f"{counted(len(self._misses), 'day')} left out."
            )

    def summary(self) -> str:
        """What the file has gained, if anything, in a sentence."""
        name, days = printable(self._path), days_in(self._path)
        if not self._wanted:
            return f"{name} is up to date."
        if not (added := len(days.keys() & self._answers)):
            return ""
        return f"Added {counted(added, 'answer')} to {name}, which ends on {max(days)}."

    def _fetch_together(self, days: list[date], pool: ThreadPoolExecutor) -> None:
        requests = [pool.submit(self._fetch, day) for day in days]
        # For all, so that one's failure does not lose the others' answers.
        while wait(requests, _POLL_SECONDS).not_done:
            pass
        for request in requests:
            request.result()

    def _fetch(self, day: date) -> None:
        try:
            self._answers[day] = self._service.answer_on(day)
        except NoAnswerError as miss:
            self._misses[day] = miss

    def _check_is_answering(self, asked: list[date]) -> None:
        latest = asked[-_MAX_MISSES:]
        if len(latest) == _MAX_MISSES and all(day in self._misses for day in latest):
            raise TreegenError(
                f"{self._misses[latest[0]]} It is one of {_MAX_MISSES} failures in a row. "
                "Check the address and the connection, or try again later."
            )


def _lacking(held: list[date]) -> list[date]:
    """Through yesterday. Gaps come last, so that those that never fill hold up nothing else."""
    first = date.fromisoformat(FIRST_DAY)
    past = {first + timedelta(days) for days in range((date.today() - first).days)}
    latest = max(held, default=date.min)
    return sorted(past.difference(held), key=lambda day: (day < latest, day))
