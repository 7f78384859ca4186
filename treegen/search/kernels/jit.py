"""The decorators that compile kernels, and the cache that keeps them."""

import hashlib
import logging
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numba.extending
import numpy as np
import platformdirs
from numba.core import event
from numba.core.caching import FunctionCache

F = TypeVar("F", bound=Callable[..., Any])

log = logging.getLogger(__name__)

# Without numba's runtime there is no reference counting, which threads would fight over.
_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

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
    host_setting, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(_CACHE_FOLDER)
    try:
        with suppress(OSError, RuntimeError):  # With nowhere to write, compile on every run.
            os.makedirs(_CACHE_FOLDER, exist_ok=True)
            compiled._cache = _KernelCache(function)
    finally:
        numba.config.CACHE_DIR = host_setting
    return cast(F, compiled)


class _KernelCache(FunctionCache):  # type: ignore[misc]
    """numba's cache, without first readying the compiler, which is a fifth of a short run.

    Loaded code would need that step only for numba's runtime, which the kernels do not use.
    """

    def load_overload(self, signature: Any, context: Any) -> Any:
        with self._guard_against_spurious_io_errors():  # Windows: another process has the file.
            return self._load_overload(signature, context)


def _cache_folder() -> Path:
    """Named for all the kernels' source, since numba misses edits to a callee's file."""
    source = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    root = numba.config.CACHE_DIR or platformdirs.user_cache_dir("treegen")
    return Path(root, "kernels-" + hashlib.sha256(source).hexdigest()[:16])


class _CompileNotice(event.Listener):  # type: ignore[misc]
    announced = False

    def on_start(self, compilation: Any) -> None:
        module = compilation.data["dispatcher"].py_func.__module__ or ""
        if module.startswith(__package__ or "") and not self.announced:
            self.announced = True
            log.warning("Compiling the search for this kind of job (once only, up to 40 seconds).")

    def on_end(self, compilation: Any) -> None:
        pass


_CACHE_FOLDER = _cache_folder()
event.register("numba:compile", _CompileNotice())
