"""Asking the game's unofficial service for one day's answer. Nothing else uses the network."""

import json
import os
import re
import ssl
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from datetime import date
from http import HTTPStatus
from typing import NamedTuple

import requests
import urllib3

from treegen.errors import InputError, TreegenError, printable, quoted
from treegen.lists.wordlists import bundled_set

#: How many requests may be open together.
AT_ONCE = 4

_MAX_REPLY_BYTES = 100_000
_SILENCE_SECONDS = 10
_REPLY_SECONDS = 20
#: Before each further try, unless the service asks for longer.
_PAUSES_SECONDS = (0.5, 1, 2)
_LONGEST_WAIT_SECONDS = 60
_BUSY = (429, 500, 502, 503, 504)
_DROPPED = (requests.ConnectionError, requests.Timeout, requests.exceptions.ChunkedEncodingError)


class NoAnswerError(TreegenError):
    """One day's reply is of no use, though another's may be."""


class _PassingError(TreegenError):
    """A failure that another try may not meet."""

    def __init__(self, message: str, wait_seconds: float = 0) -> None:
        super().__init__(message)
        self.wait_seconds = wait_seconds


class _Reply(NamedTuple):
    status: int
    retry_after: str
    body: bytes


class Service:
    """A folder on the web that holds each day's `YYYY-MM-DD.json`."""

    def __init__(self, address: str) -> None:
        try:
            parts = urllib3.util.parse_url(address)
            proxies = requests.utils.get_environ_proxies(address)
        except ValueError:
            parts = urllib3.util.Url()
        if parts.scheme not in ("http", "https") or not parts.host:
            raise InputError(
                f"{quoted(address)} is not a web address. Give one that starts with https://."
            )
        self._folder, self._host = address.rstrip("/"), printable(parts.netloc)
        self._remedy = "Check the connection, or try again later."
        if proxy := requests.utils.select_proxy(address, proxies):
            self._host += f" (through the proxy {_without_password(proxy)})"
            self._remedy = (
                f"Check the proxy, and its setting, such as {parts.scheme.upper()}_PROXY."
            )
        self._downloads = ThreadPoolExecutor(AT_ONCE)
        self._session = requests.Session()
        self._session.headers.update({"User-Agent": "treegen", "Accept": "application/json"})
        self._session.verify = os.environ.get("SSL_CERT_FILE") or True
        self._session.hooks["response"].append(_leave_redirect_unread)

    def answer_on(self, day: date) -> str:
        body = self._get(f"{self._folder}/{day}.json")
        if len(body) > _MAX_REPLY_BYTES:
            raise NoAnswerError(
                f"The reply for {day} is over {_MAX_REPLY_BYTES:,} bytes, too large for an answer."
            )
        try:
            puzzle = json.loads(body)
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

    def _get(self, url: str) -> bytes:
        for pause in _PAUSES_SECONDS:
            try:
                return self._body_of(self._reply_in_time(url))
            except _PassingError as error:
                time.sleep(max(pause, error.wait_seconds))
        return self._body_of(self._reply_in_time(url))

    def _reply_in_time(self, url: str) -> _Reply:
        """The library times only each silence, so a trickle is timed from another thread."""
        download = self._downloads.submit(self._download, url)
        if wait([download], _REPLY_SECONDS).not_done:
            raise TreegenError(
                f"{self._host} took over {_REPLY_SECONDS} seconds to reply. {self._remedy}"
            )
        try:
            return download.result()
        except (OSError, ValueError, urllib3.exceptions.HTTPError) as error:
            raise self._explained(error) from None

    def _download(self, url: str) -> _Reply:
        with self._session.get(url, stream=True, timeout=_SILENCE_SECONDS) as reply:
            body = b""
            for piece in reply.iter_content(_MAX_REPLY_BYTES):  # Unpacked only this far.
                if len(body := body + piece) > _MAX_REPLY_BYTES:
                    break
            return _Reply(reply.status_code, reply.headers.get("Retry-After", "0"), body)

    def _body_of(self, reply: _Reply) -> bytes:
        if reply.status in (HTTPStatus.OK, HTTPStatus.NOT_FOUND):
            return reply.body if reply.status == HTTPStatus.OK else b"{}"
        if reply.status == HTTPStatus.PROXY_AUTHENTICATION_REQUIRED:
            raise TreegenError(
                f"Cannot reach {self._host}: the proxy wants a name and password (HTTP 407). "
                f"{self._remedy}"
            )
        trouble = "is out of service" if reply.status >= 500 else "refused the request"
        message = f"{self._host} {trouble} (HTTP {reply.status}). Try again later."
        if reply.status in _BUSY:
            raise _PassingError(message, _seconds_asked(reply.retry_after))
        raise TreegenError(message)

    def _explained(self, error: Exception) -> TreegenError:
        cause = _first_cause(error)
        if isinstance(cause, ssl.SSLCertVerificationError):
            return TreegenError(
                f"Cannot trust the certificate of {self._host}: "
                f"{printable(cause.verify_message).rstrip('.')}. Check the address and this "
                "computer's clock. If your network signs with its own certificate, name that "
                "file in REQUESTS_CA_BUNDLE."
            )
        why = _without_password(getattr(cause, "strerror", None) or cause).rstrip(".")
        message = f"Cannot reach {self._host}: {why}."
        # Reading the trusted certificates fails with a bare OSError, or in OpenSSL's X509 part.
        if type(error) is OSError or getattr(cause, "library", None) == "X509":
            return TreegenError(f"{message} Check the file in REQUESTS_CA_BUNDLE or SSL_CERT_FILE.")
        kind = _PassingError if isinstance(error, _DROPPED) else TreegenError
        return kind(f"{message} {self._remedy}")


def _leave_redirect_unread(reply: requests.Response, **_: object) -> None:
    """Or the library would read all of its body, however large."""
    if reply.is_redirect:
        reply.close()


def _seconds_asked(retry_after: str) -> float:
    """Gives up on a long wait, which would look like a hang."""
    try:
        seconds = urllib3.Retry(retry_after_max=sys.maxsize).parse_retry_after(retry_after)
    except (urllib3.exceptions.InvalidHeader, ValueError, OverflowError):
        return 0
    if seconds > _LONGEST_WAIT_SECONDS:
        raise TreegenError(
            f"The service asks for a wait of {seconds / 60:,.0f} min. Try again after that."
        )
    return seconds


def _first_cause(error: BaseException) -> BaseException:
    """The libraries wrap an error by raising from it, or by passing it as an argument."""
    if isinstance(error, urllib3.exceptions.LocationParseError):  # Its own cause says less.
        return error
    for inner in (error.__cause__, *error.args):
        if isinstance(inner, BaseException):
            return _first_cause(inner)
    return error


def _without_password(text: object) -> str:
    return printable(re.sub(r"\S*@", "", str(text)))
