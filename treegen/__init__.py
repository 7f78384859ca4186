"""Wordle guess trees: build, save, load and walk them. docs/python.md is the guide.

The names in `__all__` are the public API; the modules behind them are not.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from treegen.errors import (
        InputError,
        Interrupted,
        NoFitError,
        NoTreeError,
        TreeFileError,
        TreegenError,
    )
    from treegen.lists.sources import load_lists, select_words
    from treegen.lists.wordlists import Lists
    from treegen.play.advice import lookup, solve
    from treegen.play.rating import Rating
    from treegen.play.results import Advice, BoardsAdvice
    from treegen.play.review import review
    from treegen.play.scorecard import Review
    from treegen.render.charts.card_sheet import save_card
    from treegen.render.charts.sheets import save_chart
    from treegen.render.diagrams.boxes import save_diagram
    from treegen.render.drawing import Drawing, draw_chart, draw_diagram, draw_plot
    from treegen.render.page.writing import save_page
    from treegen.render.plots import save_plot
    from treegen.rules.patterns import Row
    from treegen.rules.scoring import score
    from treegen.search.background import Progress
    from treegen.search.building.builder import build
    from treegen.search.cards.making import make_card
    from treegen.search.openers.disjoint import best_disjoint, count_disjoint
    from treegen.search.openers.ranking import rank_first_words
    from treegen.search.openers.sets import search_openers
    from treegen.search.openers.standings import Ranked
    from treegen.tree.card import Card
    from treegen.tree.file import bundled_trees, load, save
    from treegen.tree.formats import export_tree
    from treegen.tree.importing import import_tree
    from treegen.tree.like import settings_like
    from treegen.tree.model import Node, Tree
    from treegen.tree.opener_score import OpeningScore, score_openers
    from treegen.tree.options import Options
    from treegen.tree.stats import Stats, stats
    from treegen.tree.verify import verify

# Imported on first use, so that a program which only looks up never loads the search.
_MODULES = {
    "play.advice": "lookup solve",
    "play.results": "Advice BoardsAdvice",
    "play.rating": "Rating",
    "play.scorecard": "Review",
    "play.review": "review",
    "errors": "Interrupted InputError NoFitError NoTreeError TreeFileError TreegenError",
    "render.diagrams.boxes": "save_diagram",
    "render.page.writing": "save_page",
    "render.drawing": "Drawing draw_chart draw_diagram draw_plot",
    "render.plots": "save_plot",
    "render.charts.card_sheet": "save_card",
    "render.charts.sheets": "save_chart",
    "tree.opener_score": "OpeningScore score_openers",
    "rules.patterns": "Row",
    "rules.scoring": "score",
    "lists.sources": "load_lists select_words",
    "lists.wordlists": "Lists",
    "search.background": "Progress",
    "search.building.builder": "build",
    "search.cards.making": "make_card",
    "search.openers.disjoint": "best_disjoint count_disjoint",
    "search.openers.ranking": "rank_first_words",
    "search.openers.standings": "Ranked",
    "search.openers.sets": "search_openers",
    "tree.card": "Card",
    "tree.file": "bundled_trees load save",
    "tree.formats": "export_tree",
    "tree.importing": "import_tree",
    "tree.like": "settings_like",
    "tree.model": "Node Tree",
    "tree.options": "Options",
    "tree.stats": "Stats stats",
    "tree.verify": "verify",
}

__all__ = [
    "Advice",
    "BoardsAdvice",
    "Card",
    "Drawing",
    "InputError",
    "Interrupted",
    "Lists",
    "NoFitError",
    "NoTreeError",
    "Node",
    "OpeningScore",
    "Options",
    "Progress",
    "Ranked",
    "Rating",
    "Review",
    "Row",
    "Stats",
    "Tree",
    "TreeFileError",
    "TreegenError",
    "best_disjoint",
    "build",
    "bundled_trees",
    "count_disjoint",
    "draw_chart",
    "draw_diagram",
    "draw_plot",
    "export_tree",
    "import_tree",
    "load",
    "load_lists",
    "lookup",
    "make_card",
    "rank_first_words",
    "review",
    "save",
    "save_card",
    "save_chart",
    "save_diagram",
    "save_page",
    "save_plot",
    "score",
    "score_openers",
    "search_openers",
    "select_words",
    "settings_like",
    "solve",
    "stats",
    "verify",
]


def __getattr__(name: str) -> Any:
    for module, names in _MODULES.items():
        if name in names.split():
            return getattr(import_module(f"treegen.{module}"), name)
    raise AttributeError(f"module 'treegen' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
