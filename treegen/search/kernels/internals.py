"""All that leans on numba's private classes: the cache, and optimising no more than pays.

numba has no public way to do either. Its own cache misses an edit to a callee in another file.
"""

import hashlib
import logging
import pickle
import sys
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import llvmlite
import llvmlite.binding as llvm
import numba
import platformdirs
from numba.core.caching import NullCache
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, CompileResult
from numba.core.serialize import dumps

from treegen.files import replace_file

log = logging.getLogger(__name__)


class InnerCompiler(Compiler):  # type: ignore[misc]
    """For a kernel that only kernels call. It is optimised later, as a part of each entry.

    numba would optimise it and make machine code, and then do both again for each of its callers.
    """

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.state.library = _Unoptimised(self.state.targetctx.codegen(), "inner")


class _Unoptimised(JITCodeLibrary):  # type: ignore[misc]
    codegen = SimpleNamespace(set_env=lambda name, environment: None)

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class EntryCompiler(Compiler):  # type: ignore[misc]
    """For a kernel that Python calls. Its loops are left rolled up.

    The kernels work on whole vectors already, so unrolling would only be slow to compile.
    """

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.state.library = _NotUnrolled(self.state.targetctx.codegen(), "entry")
        self.state.library.enable_object_caching()


class _NotUnrolled(JITCodeLibrary):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        options = llvm.create_pipeline_tuning_options(speed_level=2)
        options.loop_unrolling = options.loop_interleaving = False
        builder = llvm.create_pass_builder(self._codegen._tm, options)
        builder.getModulePassManager().run(self._final_module, builder)


class KernelCache(NullCache):  # type: ignore[misc]
    """One file for each signature, with a checksum: numba's own cache would run damaged code.

    It also skips setting up the compiler before a load, which takes a fifth of a short run. Loaded
    code would need that step only for numba's runtime, which the kernels do not use.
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
        return _rebuild(context, *pickle.loads(content))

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
        key = repr((versions, codegen.magic_tuple(), [*map(str, signature)]))
        return CACHE_FOLDER / f"{self._name}-{hashlib.sha256(key.encode()).hexdigest()[:16]}"


def _rebuild(context: Any, library: Any, description: Any, *rest: Any) -> Any:
    """Load the machine code alone. Its bitcode is slow to parse, and only a new caller needs it."""
    name, kind, (machine_code, bitcode) = library
    symbols = description.llvm_func_name, description.llvm_cpython_wrapper_name
    context.codegen()._engine._defined_symbols.update(symbols)
    library = name, kind, (machine_code, llvm.parse_assembly("").as_bitcode())
    compiled = CompileResult._rebuild(context, library, description, *rest)
    compiled.library._get_module_for_linking = partial(llvm.parse_bitcode, bitcode)
    return compiled


def _checksum(path: Path, content: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + content).hexdigest().encode()


def _cache_folder() -> Path:
    """Named for all the kernels' source, so that an edit to a callee's file is noticed too."""
    source = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    root = numba.config.CACHE_DIR or platformdirs.user_cache_dir("treegen")
    return Path(root, "kernels-" + hashlib.sha256(source).hexdigest()[:16])


CACHE_FOLDER = _cache_folder()
