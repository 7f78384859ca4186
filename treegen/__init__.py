"""Wordle guess trees: build, save, load and walk them. docs/python.md is the guide.

The names in `__all__` are the public API; the modules behind them are not.
"""

from importlib import import_module
from typing import TYPE_CHECKING

# Each name is imported on first use, so that a program which only looks up never loads the search.
_MODULES = {
    "play.advice": "lookup solve",
    "play.results": "Advice BoardsAdvice",
    "play.reviews.rating": "Rating",
    "play.reviews.scorecard": "Review",
    "play.reviews.review": "review",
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

if TYPE_CHECKING:  # Type checkers and editors cannot read that table, so here it is in their terms.
    from treegen.errors import InputError as InputError
    from treegen.errors import Interrupted as Interrupted
    from treegen.errors import NoFitError as NoFitError
    from treegen.errors import NoTreeError as NoTreeError
    from treegen.errors import TreeFileError as TreeFileError
    from treegen.errors import TreegenError as TreegenError
    from treegen.lists.sources import load_lists as load_lists
    from treegen.lists.sources import select_words as select_words
    from treegen.lists.wordlists import Lists as Lists
    from treegen.play.advice import lookup as lookup
    from treegen.play.advice import solve as solve
    from treegen.play.results import Advice as Advice
    from treegen.play.results import BoardsAdvice as BoardsAdvice
    from treegen.play.reviews.rating import Rating as Rating
    from treegen.play.reviews.review import review as review
    from treegen.play.reviews.scorecard import Review as Review
    from treegen.render.charts.card_sheet import save_card as save_card
    from treegen.render.charts.sheets import save_chart as save_chart
    from treegen.render.diagrams.boxes import save_diagram as save_diagram
    from treegen.render.drawing import Drawing as Drawing
    from treegen.render.drawing import draw_chart as draw_chart
    from treegen.render.drawing import draw_diagram as draw_diagram
    from treegen.render.drawing import draw_plot as draw_plot
    from treegen.render.page.writing import save_page as save_page
    from treegen.render.plots import save_plot as save_plot
    from treegen.rules.patterns import Row as Row
    from treegen.rules.scoring import score as score
    from treegen.search.background import Progress as Progress
    from treegen.search.building.builder import build as build
    from treegen.search.cards.making import make_card as make_card
    from treegen.search.openers.disjoint import best_disjoint as best_disjoint
    from treegen.search.openers.disjoint import count_disjoint as count_disjoint
    from treegen.search.openers.ranking import rank_first_words as rank_first_words
    from treegen.search.openers.sets import search_openers as search_openers
    from treegen.search.openers.standings import Ranked as Ranked
    from treegen.tree.card import Card as Card
    from treegen.tree.file import bundled_trees as bundled_trees
    from treegen.tree.file import load as load
    from treegen.tree.file import save as save
    from treegen.tree.formats import export_tree as export_tree
    from treegen.tree.importing import import_tree as import_tree
    from treegen.tree.like import settings_like as settings_like
    from treegen.tree.model import Node as Node
    from treegen.tree.model import Tree as Tree
    from treegen.tree.opener_score import OpeningScore as OpeningScore
    from treegen.tree.opener_score import score_openers as score_openers
    from treegen.tree.options import Options as Options
    from treegen.tree.stats import Stats as Stats
    from treegen.tree.stats import stats as stats
    from treegen.tree.verify import verify as verify
else:
    _MODULE_OF = {name: module for module, names in _MODULES.items() for name in names.split()}
    __all__ = sorted(_MODULE_OF)

    def __getattr__(name):
        if name not in _MODULE_OF:
            raise AttributeError(f"module 'treegen' has no attribute {name!r}")
        return getattr(import_module(f"treegen.{_MODULE_OF[name]}"), name)

    def __dir__():
        return __all__
