"""Asking the game's unofficial service for one day's answer. Nothing else uses the network."""

from datetime import date

import urllib3
from urllib3.exceptions import HTTPError, LocationParseError

from treegen.errors import InputError, TreegenError, printable, quoted
from treegen.lists.wordlists import bundled_set

#: How many requests may be open together.
AT_ONCE = 4

_TIMEOUT_SECONDS = 10
_LONGEST_WAIT_SECONDS = 60
_BUSY = (429, 500, 502, 503, 504)
_NOT_FOUND = 404


class NoAnswerError(TreegenError):
    """One day's reply is of no use, though another's may be."""


class _Retry(urllib3.Retry):
    """Gives up on a long Retry-After, since waiting would look like a hang."""

    def parse_retry_after(self, retry_after: str) -> float:
        if (seconds := super().parse_retry_after(retry_after)) > _LONGEST_WAIT_SECONDS:
            raise TreegenError(
                f"The service asks for a wait of {seconds / 60:,.0f} min. Try again after that."
            )
        return seconds


class Service:
    """A folder on the web that holds each day's `YYYY-MM-DD.json`."""

    def __init__(self, address: str) -> None:
        try:
            parts = urllib3.util.parse_url(address)
        except LocationParseError:
            parts = urllib3.util.Url()
        if parts.scheme not in ("http", "https") or not parts.host:
            raise InputError(
                f"{quoted(address)} is not a web address. Give one that starts with https://."
            )
        self._folder, self._host = address.rstrip("/"), printable(parts.netloc)
        self._pool = urllib3.PoolManager(
            maxsize=AT_ONCE,
            headers={"User-Agent": "treegen", "Accept": "application/json"},
            timeout=_TIMEOUT_SECONDS,
            retries=_Retry(3, backoff_factor=0.5, status_forcelist=_BUSY, raise_on_status=False),
        )

    def answer_on(self, day: date) -> str:
        reply = self._get(day)
        try:
            puzzle = {} if reply.status == _NOT_FOUND else reply.json()
        except (ValueError, RecursionError):
            raise NoAnswerError(f"The reply for {day} is not JSON, but perhaps a page.") from None
        if not isinstance(puzzle, dict) or not isinstance(word := puzzle.get("solution"), str):
            raise NoAnswerError(f"The service has no answer for {day}.")
        if (printed := puzzle.get("print_date")) != day.isoformat():
            dated = f"is dated {quoted(printed)}" if printed else "has no date"
            raise NoAnswerError(f"The reply for {day} {dated}.")
        if word.lower() not in bundled_set("accepted"):
            raise NoAnswerError(f"The game does not accept {quoted(word)}, the answer for {day}.")
        return word.lower()

    def _get(self, day: date) -> urllib3.BaseHTTPResponse:
        try:
            reply = self._pool.request("GET", f"{self._folder}/{day}.json")
        except HTTPError as error:
            raise TreegenError(
                f"Cannot reach {self._host}: {_first_cause(error)}. "
                "Check the connection, or try again later."
            ) from None
        if reply.status not in (200, _NOT_FOUND):
            trouble = "is out of service" if reply.status >= 500 else "refused the request"
            raise TreegenError(f"{self._host} {trouble} (HTTP {reply.status}). Try again later.")
        return reply


def _first_cause(error: BaseException) -> str:
    while error.__cause__:
        error = error.__cause__
    return printable(getattr(error, "strerror", None) or error)
