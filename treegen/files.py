"""Reading and writing files, with errors that a person can act on."""

import os
import sys
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import AnyStr

from treegen.errors import InputError, printable

FilePath = str | os.PathLike[str]

MAX_FILE_BYTES = 100_000_000


def bundled_path(folder: str, name: str = "") -> str:
    """Locate `data` or `trees`: inside the package in a wheel, beside it in a checkout."""
    package = os.path.dirname(__file__)
    root = package if os.path.isdir(os.path.join(package, folder)) else os.path.dirname(package)
    return os.path.join(root, folder, name)


def read_text(path: FilePath) -> str:
    """Return a UTF-8 file's text, with any byte-order mark dropped and line ends unified."""
    name = printable(path)
    try:
        with open(path, encoding="utf-8-sig") as file:
            return read_whole(file.read, name)
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror}. Check the path.") from None
    except UnicodeDecodeError:
        raise InputError(
            f"{name} is not UTF-8 text. Save it again with the encoding set to UTF-8 "
            '(in a spreadsheet, as "CSV UTF-8").'
        ) from None


def read_whole(read: Callable[[int], AnyStr], name: str) -> AnyStr:
    """All that `read` gives, within the limit. A pipe has no size to ask for beforehand."""
    content = read(MAX_FILE_BYTES + 1)
    if len(content) > MAX_FILE_BYTES:
        raise InputError(
            f"{name} is over {MAX_FILE_BYTES:,} bytes, which is the limit. Use a smaller file."
        )
    return content


def file_kind(path: FilePath, kinds: Collection[str]) -> str:
    """Return the extension of an output file, which must be one of `kinds`."""
    kind = os.path.splitext(path)[1][1:].lower()
    if kind not in kinds:
        endings = ", ".join(f".{kind}" for kind in kinds)
        raise InputError(f"Cannot tell the format of {printable(path)}. End it with {endings}.")
    return kind


def is_standard_output(path: FilePath) -> bool:
    """Whether this is a lone dash, or another name for wherever standard output goes."""
    return path == "-" or _lead_to_one_place(path, "/dev/stdout")


def is_same_file(first: FilePath, second: FilePath) -> bool:
    """Whether both lead to one ordinary file, by whatever links."""
    if not (os.path.isfile(first) and os.path.isfile(second)):
        return False
    if os.stat(first).st_ino == 0:  # Some drives number every file 0, so all would be the same.
        return _lead_to_one_place(first, second)
    return os.path.samefile(first, second)


def check_writable(path: FilePath) -> None:
    """Fail now, before any long work, if `write_file` would fail later."""
    if is_standard_output(path):
        return
    if not os.path.basename(path) or os.path.isdir(path):
        raise _unwritable(path, "that is a folder, not a file")
    if os.path.exists(path) and not os.access(path, os.W_OK):
        raise _unwritable(path, "the file is read-only")
    if _is_stream(path):
        return
    try:
        open(_scratch_path(path), "wb").close()
        os.remove(_scratch_path(path))
    except OSError as error:
        raise _unwritable(path, error.strerror) from None


def write_file(path: FilePath, content: bytes | str) -> None:
    """Write a file whole or not at all. A stream, such as `-` or /dev/stdout, is added to."""
    check_writable(path)
    data = content.encode() if isinstance(content, str) else content
    try:
        if is_standard_output(path) or _lead_to_one_place(path, "/dev/stderr"):
            # Opened again by name, the stream would lose its place after what was printed.
            printed = sys.stdout if is_standard_output(path) else sys.stderr
            printed.flush()
            printed.buffer.write(data)
            printed.flush()
        elif _is_stream(path):
            with open(path, "ab") as stream:
                stream.write(data)
        else:
            replace_file(path, data)
    except OSError as error:
        raise _unwritable(path, error.strerror) from None


def replace_file(path: FilePath, data: bytes) -> None:
    """Swap in a whole new file, with the old one's permissions, or raise `OSError`.

    Click's atomic `open_file` will not do, since it swaps the file in even if writing failed.
    """
    import shutil  # A lookup writes nothing, and would wait for this.

    scratch = _scratch_path(path)
    try:
        with open(scratch, "wb") as file:
            with suppress(OSError):  # There may be no old file, or no permissions on this drive.
                shutil.copymode(path, scratch)
            file.write(data)
        os.replace(scratch, os.path.realpath(path))
    finally:
        if os.path.exists(scratch):
            os.remove(scratch)


def _lead_to_one_place(first: FilePath, second: FilePath) -> bool:
    return os.path.realpath(first) == os.path.realpath(second)


def _is_stream(path: FilePath) -> bool:
    """Whether this is a device, a pipe or an open descriptor, which must never be replaced."""
    is_descriptor = _lead_to_one_place(os.path.dirname(path), "/dev/fd")
    return is_descriptor or (os.path.exists(path) and not os.path.isfile(path))


def _scratch_path(path: FilePath) -> str:
    return f"{os.path.realpath(path)}.{os.getpid()}.tmp"


def _unwritable(path: FilePath, reason: str | None) -> InputError:
    return InputError(f"Cannot write {printable(path)}: {reason}. Choose another path.")
