"""Reading and writing files, with errors that a person can act on."""

import os
from collections.abc import Collection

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
        if (size := os.path.getsize(path)) > MAX_FILE_BYTES:
            raise InputError(
                f"{name} is {size:,} bytes, and the limit is {MAX_FILE_BYTES:,}. "
                "Use a smaller file."
            )
        with open(path, encoding="utf-8-sig") as file:
            return file.read()
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror}. Check the path.") from None
    except UnicodeDecodeError:
        raise InputError(
            f"{name} is not UTF-8 text. Save it again with the encoding set to UTF-8 "
            '(in a spreadsheet, as "CSV UTF-8").'
        ) from None


def file_kind(path: FilePath, kinds: Collection[str]) -> str:
    """Return the extension of an output file, which must be one of `kinds`."""
    kind = os.path.splitext(path)[1][1:].lower()
    if kind not in kinds:
        endings = ", ".join(f".{kind}" for kind in kinds)
        raise InputError(f"Cannot tell the format of {printable(path)}. End it with {endings}.")
    return kind


def check_writable(path: FilePath) -> None:
    """Fail now, before any long work, if `write_file` would fail later."""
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
    """Write a file whole or not at all."""
    check_writable(path)
    scratch = _scratch_path(path)
    in_place = _is_stream(path)
    try:
        with open(path if in_place else scratch, "wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
        if not in_place:
            os.replace(scratch, os.path.realpath(path))
    except OSError as error:
        raise _unwritable(path, error.strerror) from None
    finally:
        if os.path.exists(scratch):
            os.remove(scratch)


def _is_stream(path: FilePath) -> bool:
    """Whether this is a device or a pipe, which must be written to and never replaced."""
    return os.path.exists(path) and not os.path.isfile(path)


def _scratch_path(path: FilePath) -> str:
    return f"{os.path.realpath(path)}.{os.getpid()}.tmp"


def _unwritable(path: FilePath, reason: str | None) -> InputError:
    return InputError(f"Cannot write {printable(path)}: {reason}. Choose another path.")
