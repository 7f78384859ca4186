"""Imports run one way, so that lookup stays light and the verifier shares no code with search."""

import ast
import sys
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]

BASICS = ("display", "errors", "files", "phrases", "wording")
#: Lowest first. A layer imports only from itself and from those before it.
LAYERS = ("basics", "rules", "lists", "tree", "search", "play", "render", "page", "cli", "front")
#: All that the light layers may import from outside treegen and the standard library.
LIBRARIES = {
    "basics": ("babel",),
    "rules": (),
    "lists": ("langcodes", "platformdirs", "wordfreq", "requests", "urllib3"),
    "tree": ("orjson",),
}
#: The modules of play that load numpy or the search at once, and so are themselves imported lazily.
HEAVY = tuple(
    f"treegen.play.{name}"
    for name in (
        *("policy.policy", "policy.position", "policy.splitting", "policy.lookahead"),
        *("policy.joint", "policy.endgame", "reviews.rating", "reviews.review"),
        *("reviews.reviewer", "reviews.figures"),
    )
)


def imports(node, package, lazy=False):
    """Each dotted name that is imported, and whether that waits until a function is called."""
    if isinstance(node, ast.Import):
        yield from ((alias.name, lazy) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        module = resolve_name("." * node.level + (node.module or ""), package)
        yield from ((f"{module}.{alias.name}", lazy) for alias in node.names)
    elif isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        lazy = True
    for child in ast.iter_child_nodes(node):
        yield from imports(child, package, lazy or isinstance(node, ast.FunctionDef))


def layer_of(name):
    """The package's own __init__ and __main__ are its front, from which any layer is in reach."""
    part = [*name.split("."), ""][1]
    return "basics" if part in BASICS else part if part in LAYERS else "front"


def fault(module, name, lazy):
    """Why `module` may not import `name`, or None if it may."""
    layer, library = layer_of(module), name.split(".")[0]
    if library in sys.stdlib_module_names:
        return None
    if library == "treegen":
        target = layer_of(name)
        if LAYERS.index(target) > LAYERS.index(layer):
            return f"{target} is above {layer}"
        if layer in ("render", "page") and target == "search":
            return f"{layer} never imports search"
        heavy = target == "search" or any(f"{name}.".startswith(f"{each}.") for each in HEAVY)
    elif layer in LIBRARIES:
        return None if library in LIBRARIES[layer] else f"{layer} may not use {library}"
    else:
        heavy = library in ("numpy", "numba")
    if heavy and not lazy and layer in ("play", "render", "page") and module not in HEAVY:
        # Plots draw with matplotlib, which loads numpy anyway.
        return None if (layer, library) == ("render", "numpy") else "import it inside a function"
    return None


def faults(module, source):
    found = imports(ast.parse(source), package=module.rpartition(".")[0])
    return [
        f"{module}: {name}: {why}" for name, lazy in found if (why := fault(module, name, lazy))
    ]


def sources():
    return {
        ".".join(path.relative_to(ROOT).with_suffix("").parts): path.read_text(encoding="utf-8")
        for path in sorted((ROOT / "treegen").rglob("*.py"))
    }


def test_every_module_has_a_layer():
    front = [module for module in sources() if layer_of(module) == "front"]
    assert front == ["treegen.__init__", "treegen.__main__"]


def test_no_import_runs_against_the_layers():
    assert [each for module, source in sources().items() for each in faults(module, source)] == []


@pytest.mark.parametrize(
    ("module", "source", "cause"),
    [
        ("errors", "from treegen.rules.patterns import Row", "rules is above basics"),
        ("rules.x", "import treegen.lists.cells", "lists is above rules"),
        ("lists.x", "from treegen import tree", "tree is above lists"),
        ("tree.x", "def f():\n from ..search import engine", "search is above tree"),
        ("search.kernels.__init__", "from ...play import game", "play is above search"),
        ("play.x", "if TYPE_CHECKING:\n import treegen.render", "render is above play"),
        ("render.x", "from treegen.cli import shared", "cli is above render"),
        ("render.x", "from treegen import build", "front is above render"),
        ("render.x", "import treegen", "front is above render"),
        ("render.x", "def f():\n import treegen.search", "never imports search"),
        ("render.x", f"import {HEAVY[0]}", "inside a function"),
        ("rules.x", "import numpy as np", "may not use numpy"),
        ("lists.x", "def f():\n import orjson", "may not use orjson"),
        ("tree.x", "from numba import njit", "may not use numba"),
        ("play.x", "from treegen.search.engine import Engine", "inside a function"),
        ("play.policy.x", "class C:\n from . import policy", "inside a function"),
        ("play.x", "import numpy", "inside a function"),
    ],
)
def test_a_wrong_import_is_found(module, source, cause):
    (found,) = faults(f"treegen.{module}", source)
    assert cause in found
