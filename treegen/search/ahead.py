"""Compiling ahead, by doing a tiny job of each kind, so the kernels get their real signatures."""

from pathlib import Path

from treegen.errors import InputError, printable
from treegen.lists.sources import load_lists
from treegen.lists.wordlists import bundled_list
from treegen.search.building.builder import build
from treegen.search.cards.making import make_card
from treegen.search.kernels.internals import CACHE_FOLDER, KernelCache
from treegen.search.openers.disjoint import best_disjoint
from treegen.search.openers.ranking import rank_first_words
from treegen.search.openers.sets import search_openers
from treegen.tree.options import Options

#: Alike enough that a card needs an entry for them.
_LOOK_ALIKES = ("bight", "fight", "light", "might", "night", "right", "sight", "tight", "wight")


def compile_ahead() -> Path:
    """Compile all that games of up to five letters need, and return the folder that keeps it."""
    common = bundled_list("original").words
    words = sorted({*common[::40], *_LOOK_ALIKES})
    lists = load_lists(words, common)
    build(lists, Options(prefix=("crane",)))
    build(lists, Options(prefix=("crane",), mode="hard", aim=3))
    build(load_lists(words, common, avoid=words[:1]), Options(strategy="entropy"))
    build(load_lists(words, common, cover=common[::10]), Options(prefix=("crane",)))
    rank_first_words(lists, prove=True)
    search_openers(lists, 3, seconds=0)
    best_disjoint(lists, 2)
    make_card(["crane"], answers=words)
    make_card(["crane", "moist"], answers=words, entries=0)
    make_card(["fuzzy"], answers=common[::20], reader=common[::20], entries=0)
    if KernelCache.failure:
        raise InputError(
            f"Cannot write in {printable(CACHE_FOLDER)}: {KernelCache.failure}. "
            "Make room there, or set NUMBA_CACHE_DIR to another folder."
        )
    return CACHE_FOLDER
