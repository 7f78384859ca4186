"""The decorators that compile kernels, and the notice that they are doing so."""

import logging
import os
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numba.extending
import numpy as np
from numba.core import event

from treegen.search.kernels.internals import InnerCompiler, KernelCache

F = TypeVar("F", bound=Callable[..., Any])

log = logging.getLogger(__name__)

#: What the notice calls each module that has an entry.
PARTS = {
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
_INNER = {**_OPTIONS, "no_cpython_wrapper": True, "pipeline_class": InnerCompiler}

# Arguments are cast so that each kernel is compiled for one signature. A literal or a narrower
# number would add another, and a recursive kernel with two crashes when loaded from the cache.
as_int = cast(Callable[[Any], int], np.int64)
as_bool = cast(Callable[[Any], bool], np.bool_)


def kernel(function: F) -> F:
    """Compile a function that only other kernels call."""
    return cast(F, numba.njit(**_INNER)(function))


def hot(function: F) -> F:
    """As `kernel`, but merged into each caller: for what runs most often."""
    return cast(F, numba.njit(forceinline=True, **_INNER)(function))


def plain_or_kernel(function: F) -> F:
    """Leave a function as it is for Python, and let kernels call it too."""
    return cast(F, numba.extending.register_jitable(_nrt=False)(function))


def inlined(function: F) -> F:
    """Paste a function into its caller. numba's cache crashes on true mutual recursion."""
    return cast(F, numba.njit(inline="always", **_OPTIONS)(function))


def entry(function: F) -> F:
    """Compile a function that Python calls, and cache it with all that it calls."""
    compiled = numba.njit(**_OPTIONS)(function)
    compiled._cache = KernelCache(
        f"{function.__module__}.{function.__name__}{'' if UNCHECKED else '-checked'}"
    )
    return cast(F, compiled)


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


event.register("numba:compile", _CompileNotice())
