"""The decorators that compile kernels, and the cache that keeps them."""

import hashlib
import logging
import os
import pickle
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import llvmlite
import numba
import numba.extending
import numpy as np
import platformdirs
from numba.core import event
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

from treegen.files import replace_file

F = TypeVar("F", bound=Callable[..., Any])

log = logging.getLogger(__name__)

#: What the notice calls each module that has an entry.
PARTS = {
    "feedback": "the scoring of guesses",
    "legality": "the rules of hard mode",
    "spread": "the comparison of guesses",
    "exact": "the search for the best guess",
    "finishing": "the search for guesses that finish in time",
    "missing": "the search for the fewest late or lost games",
    "allowed": "the rule for preferred and avoided words",
    "grouping": "the search for sets of openers",
    "packing": "the search for words that share no letter",
    "reader": "the search for cards",
}

#: With TREEGEN_CHECKS=1, kernels check every index, and their `assert UNCHECKED or ...` lines.
#: Otherwise the compiler drops both.
UNCHECKED = os.environ.get("TREEGEN_CHECKS") != "1"

# Without numba's runtime there is no reference counting, which threads would fight over.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_OPTIONS["boundscheck"] = not UNCHECKED

# Arguments are cast so that each kernel is compiled for one signature. A literal or a narrower
# number would add another, and a recursive kernel with two crashes when loaded from the cache.
as_int = cast(Callable[[Any], int], np.int64)
as_bool = cast(Callable[[Any], bool], np.bool_)


def kernel(function: F) -> F:
    """Compile a function that only other kernels call."""
    return cast(F, numba.njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def hot(function: F) -> F:
    """As `kernel`, but merged into each caller: a call would copy every array of the state."""
    return cast(F, numba.njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function))


def plain_or_kernel(function: F) -> F:
    """Leave a function as it is for Python, and let kernels call it too."""
    return cast(F, numba.extending.register_jitable(_nrt=False)(function))


def inlined(function: F) -> F:
    """Paste a function into its caller. numba's cache crashes on true mutual recursion."""
    return cast(F, numba.njit(inline="always", **_OPTIONS)(function))


def entry(function: F) -> F:
    """Compile a function that Python calls, and cache it with all that it calls."""
    compiled = numba.njit(**_OPTIONS)(function)
    compiled._cache = KernelCache(f"{function.__module__}.{function.__name__}")
    return cast(F, compiled)


class KernelCache(NullCache):  # type: ignore[misc]
    """One file for each signature, with a checksum: numba's own cache would run damaged code.

    Nor does it first ready the compiler, which is a fifth of a short run. Loaded code would need
    that step only for numba's runtime, which the kernels do not use.
    """

    #: Why compiled code could not be kept, if that has happened.
    failure: str | None = None

    def __init__(self, name: str) -> None:
        self._name = name

    def load_overload(self, signature: Any, context: Any) -> Any:
        path = self._path(signature, context.codegen())
        try:
            checksum, _, content = path.read_bytes().partition(b"\n")
        except OSError:
            return None
        if checksum != _checksum(path, content):
            return None
        return CompileResult._rebuild(context, *pickle.loads(content))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        assert not compiled.library.has_dynamic_globals, "such code holds this process's addresses"
        path, content = self._path(signature, compiled.codegen), dumps(compiled._reduce())
        try:
            CACHE_FOLDER.mkdir(parents=True, exist_ok=True)
            replace_file(path, _checksum(path, content) + b"\n" + content)
        except OSError as error:
            if not KernelCache.failure:
                log.warning(f"Running without the compile cache: {error.strerror}.")
            KernelCache.failure = error.strerror

    def _path(self, signature: Any, codegen: Any) -> Path:
        versions = sys.implementation.cache_tag, numba.__version__, llvmlite.__version__
        key = repr((versions, UNCHECKED, codegen.magic_tuple(), [*map(str, signature)]))
        return CACHE_FOLDER / f"{self._name}-{hashlib.sha256(key.encode()).hexdigest()[:16]}"


def _checksum(path: Path, content: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + content).hexdigest().encode()


def _cache_folder() -> Path:
    """Named for all the kernels' source, so that an edit to a callee's file is noticed too."""
    source = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    root = numba.config.CACHE_DIR or platformdirs.user_cache_dir("treegen")
    return Path(root, "kernels-" + hashlib.sha256(source).hexdigest()[:16])


class _CompileNotice(event.Listener):  # type: ignore[misc]
    """Names each part as its compiling starts. numba compiles on one thread at a time."""

    def __init__(self) -> None:
        self._announced: set[str] = set()
        self._depth = 0

    def on_start(self, compilation: Any) -> None:
        self._depth += 1
        module = compilation.data["dispatcher"].py_func.__module__ or ""
        part = PARTS.get(module.removeprefix(f"{__package__}.")) if "." in module else None
        if self._depth > 1 or not part or part in self._announced:
            return
        if self._announced:
            log.warning(f"Also compiling {part}.")
        else:
            log.warning(f"Compiling {part} (once only; `treegen compile` does every part ahead).")
        self._announced.add(part)

    def on_end(self, compilation: Any) -> None:
        self._depth -= 1


CACHE_FOLDER = _cache_folder()
event.register("numba:compile", _CompileNotice())
