"""Search for the openings that give the best cards on the default lists. Each takes some minutes.

python trees/card_openings.py normal    # one word, by the mean plus a price on each entry
python trees/card_openings.py hard      # the same, in hard mode
python trees/card_openings.py pairs     # two words, by the fewest entries for a mean of MEAN
"""

import heapq
import sys
from collections.abc import Callable, Iterable

import numpy as np

from treegen import Card, NoTreeError, load_lists
from treegen.lists.wordlists import bundled_list
from treegen.search.cards.choosing import card_of
from treegen.search.cards.entries import FEWEST
from treegen.search.cards.maker import CardMaker, card_lexicon
from treegen.search.effort.stages import NARROW_WIDTH
from treegen.search.engine import Engine
from treegen.tree.card import Plan

FINALISTS, FIRST_WORDS, SWAPS, PARTNERS = 30, 1500, 200, 100
#: A pair is charged an entry for each STEP by which its mean is over MEAN.
MEAN, STEP = 3.85, 0.005

Opening = tuple[str, ...]

goal = sys.argv[1]
mode = "hard" if goal == "hard" else "normal"
lists, reader = load_lists(), bundled_list("everyday")
engine = Engine(card_lexicon(lists, reader, mode), 6)
lexicon, maker = engine.lexicon, CardMaker(engine, reader)
search, root = maker.new_search(), lexicon.start(6)
usual = np.flatnonzero(search.allowed(root))


def best_first_words() -> list[Opening]:
    unsafe, totals = search.judge(root, usual)
    promising = usual[np.argsort(totals + maker.price * unsafe)[:FIRST_WORDS]]
    openings = [(word,) for word in lexicon.spell(promising)]
    return [o for o in openings if not maker.dead_end(maker.buckets_after(o), 0, NARROW_WIDTH)]


def size(entries: float, mean: float) -> float:
    return entries + max(0, mean - MEAN) / STEP


def partners(word: str) -> Iterable[tuple[float, str]]:
    """Second words that split the first's buckets well, each with its size judged one step deep."""
    buckets = maker.buckets_after((word,))
    squares = np.arange(lexicon.target_count + 1) ** 2
    crowding = sum(engine.spread(bucket.words, squares)[0] for bucket in buckets)
    guesses = usual[np.argsort(np.asarray(crowding)[usual])[:PARTNERS]]
    unsafe, totals = np.sum([search.judge(bucket, guesses) for bucket in buckets], axis=0)
    sizes = map(size, unsafe, 1 + totals / len(lists.answers))
    return zip(sizes, lexicon.spell(guesses), strict=True)


def best_pairs() -> list[Opening]:
    """Swap one word at a time, always keeping the untried word of the best pair so far."""
    sizes: dict[Opening, float] = {}
    queue, kept = [(0.0, "caret")], set()
    while len(kept) < SWAPS:
        _, word = heapq.heappop(queue)
        if word not in kept:
            kept.add(word)
            for estimate, other in partners(word):
                sizes[min(word, other), max(word, other)] = estimate
                heapq.heappush(queue, (estimate, other))
    return sorted(sizes, key=sizes.__getitem__)


def report(openings: list[Opening], cost: Callable[[Card], float]) -> None:
    cards = []
    for opening in openings[:FINALISTS]:
        try:
            cards.append(card_of(maker.make(Plan(opening)), lists, reader, mode, False))
        except NoTreeError:
            continue
    for card in sorted(cards, key=cost)[:10]:
        print(f"{' '.join(card.prefix).upper()}: {len(card.entries)} entries, mean {card.mean:.4f}")


with engine:
    if goal == "pairs":
        maker.price = FEWEST
        report(best_pairs(), lambda card: size(len(card.entries), card.mean))
    else:
        price = maker.price / len(lists.answers)
        report(best_first_words(), lambda card: card.mean + price * len(card.entries))
