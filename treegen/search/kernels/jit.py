"""The decorators that compile kernels, and the notice that they are doing so."""

import logging
import os
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numba.extending
import numpy as np
from numba.core import event

from treegen.search.kernels.internals import EntryCompiler, InnerCompiler, KernelCache

F = TypeVar("F", bound=Callable[..., Any])

log = logging.getLogger(__name__)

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
    """Paste a function into its caller.

    That is for mutual recursion, on which numba's cache crashes, and for returning a slice.
    """
    return cast(F, numba.njit(inline="always", **_OPTIONS)(function))


def entry(function: F) -> F:
    """Compile a function that Python calls, and cache it with all that it calls.

    Its module's `PART` names it in the notice.
    """
    compiled = numba.njit(pipeline_class=EntryCompiler, **_OPTIONS)(function)
    compiled._cache = KernelCache(
        f"{function.__module__}.{function.__name__}{'' if UNCHECKED else '-checked'}"
    )
    return cast(F, compiled)


class _CompileNotice(event.Listener):  # type: ignore[misc]
    """Names each part as its compiling starts. numba compiles on one thread at a time."""

    def __init__(self) -> None:
        self._announced: set[str] = set()
        self.depth = 0

    def on_start(self, compilation: Any) -> None:
        self.depth += 1
        compiled = compilation.data["dispatcher"]
        # A program that imports treegen may compile functions of its own.
        is_entry = isinstance(getattr(compiled, "_cache", None), KernelCache)
        part = compiled.py_func.__globals__.get("PART") if is_entry else None
        if self.depth > 1 or not part or part in self._announced:
            return
        if self._announced:
            log.warning(f"Also compiling {part}.")
        else:
            log.warning(f"Compiling {part} (once only; `treegen compile` does every part ahead).")
        self._announced.add(part)

    def on_end(self, compilation: Any) -> None:
        self.depth -= 1


def is_compiling() -> bool:
    return _NOTICE.depth > 0


_NOTICE = _CompileNotice()
event.register("numba:compile", _NOTICE)
