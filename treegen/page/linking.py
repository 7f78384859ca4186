"""Joins the page's JavaScript modules into one script, so that the page is one file.

The modules use a small part of the standard syntax, which the usual checkers read as it is:

    import { score } from "./rules.js";                     // Another module; no cycles.
    import { SPARE_TURNS } from "treegen.rules.patterns";   // Python's constants, as JSON.
    export const ..., export function ..., export class ...

Each module keeps a scope of its own, and its exports are `modules.rules.score` and so on. So no two
files may have the same name, even in different folders.
"""

import re
from graphlib import TopologicalSorter
from importlib import import_module
from pathlib import Path

from jinja2.utils import htmlsafe_json_dumps

from treegen.files import read_text

FOLDER = Path(__file__).parent

_IMPORT = re.compile(r'^import \{([^}]*)\} from "(?:\.\S*/([\w-]+)\.js|(treegen[\w.]+))";', re.M)
_EXPORT = re.compile(r"^export (?=(?:const|class|function|async function) (\w+))", re.M)


def script(*entries: str) -> str:
    """The named modules and all that they import, each after those that it needs."""
    paths = {path.stem: path for path in FOLDER.rglob("*.js")}
    sources: dict[str, str] = {}
    needs: dict[str, list[str]] = {}
    waiting = list(entries)
    for name in waiting:
        if name not in sources:
            sources[name] = read_text(paths[name])
            needs[name] = [found[2] for found in _IMPORT.finditer(sources[name]) if found[2]]
            waiting += needs[name]
    scoped = (_scoped(name, sources[name]) for name in TopologicalSorter(needs).static_order())
    return '"use strict";\nconst modules = {};\n' + "".join(scoped)


def _scoped(name: str, source: str) -> str:
    exports = ", ".join(_EXPORT.findall(source))
    body = _IMPORT.sub(_binding, _EXPORT.sub("", source))
    return f'modules["{name}"] = (() => {{\n{body}return {{ {exports} }};\n}})();\n'


def _binding(statement: re.Match[str]) -> str:
    names, sibling, python = statement.groups()
    if sibling:
        return f'const {{{names}}} = modules["{sibling}"];'
    # A constant that Python keeps to its module, as _NAME, is NAME in that module's twin.
    defined = vars(import_module(python))
    values = {n: defined[n if n in defined else f"_{n}"] for n in re.findall(r"\w+", names)}
    return f"const {{{names}}} = {htmlsafe_json_dumps(values)};"
