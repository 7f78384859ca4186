"""Standard streams that may be closed, full or cut short, without a traceback."""

import errno
import io
import os
import sys
from contextlib import suppress
from typing import Any

from treegen.errors import InputError

#: As a shell reports a program whose reader, such as `head`, has had enough.
READER_GONE = 141


def is_closed_pipe(error: OSError) -> bool:
    """Windows gives EINVAL for it, as Python's own `subprocess` allows for."""
    is_windows = sys.platform == "win32"
    return isinstance(error, BrokenPipeError) or (is_windows and error.errno == errno.EINVAL)


class _Results(io.FileIO):
    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if is_closed_pipe(error):
                raise SystemExit(READER_GONE) from None
            raise InputError(f"Cannot write to standard output: {error.strerror}.") from None


class _Notices(io.FileIO):
    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError:  # A lost notice is no reason to lose the work.
            return len(data)


def prepare_streams() -> None:
    sys.stdin = sys.stdin or _stand_in("r")
    sys.stdin.reconfigure(errors="replace")  # type: ignore[union-attr]
    sys.stdout = _reopened(sys.stdout or _stand_in("w"), _Results)
    sys.stderr = _reopened(sys.stderr or _stand_in("w"), _Notices)


def finish_output() -> None:
    sys.stderr.flush()
    with suppress(InputError, SystemExit):  # What cannot be written has been reported already.
        sys.stdout.flush()


def _stand_in(mode: str) -> Any:
    """Take a closed stream's number before a real file does. It reads as empty; writes fail."""
    return open(os.open(os.devnull, os.O_RDONLY), mode, encoding="utf-8", closefd=False)


def _reopened(stream: Any, kind: type[io.FileIO]) -> Any:
    """Pipes and files get UTF-8. A terminal has its own encoding, and shows ? for what it lacks."""
    if stream.isatty():
        stream.reconfigure(errors="replace")
        return stream
    buffer = io.BufferedWriter(kind(stream.fileno(), "w", closefd=False))
    return io.TextIOWrapper(buffer, "utf-8", errors="replace", line_buffering=True)
