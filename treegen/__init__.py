"""Wordle guess trees: build, save, load and walk them. docs/python.md is the guide.

The names in `__init__.pyi` are the public API; the modules behind them are not. Each is imported on
first use, so that a program which only looks up never loads the search.
"""

import os
from importlib import import_module

with open(os.path.join(os.path.dirname(__file__), "__init__.pyi"), encoding="utf-8") as _stub:
    _IMPORTS = [line.split() for line in _stub if line.startswith("from ")]
_MODULE_OF = {name: module for _from, module, _import, name, *_alias in _IMPORTS}
__all__ = sorted(_MODULE_OF)


def __getattr__(name: str) -> object:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'treegen' has no attribute {name!r}")
    return getattr(import_module(_MODULE_OF[name]), name)


def __dir__() -> list[str]:
    return __all__
