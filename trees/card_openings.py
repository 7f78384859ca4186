"""Search for the openings that give the best cards on the default lists. It takes some minutes.

Every printable word, and every pair among the best few hundred, is judged one step deep. The most
promising then get a whole card, and are listed by its cost: the mean, with a price on each entry.
"""

from itertools import combinations

import numpy as np

from treegen import NoTreeError, load_lists
from treegen.lists.wordlists import bundled_list
from treegen.search.cards.making import CardMaker, card_lexicon
from treegen.search.engine import Engine
from treegen.search.kernels.state import UNWELCOME
from treegen.search.moves.order import by_promise
from treegen.tree.card import check_card

FINALISTS = 60
PAIR_WORDS, PAIRS_JUDGED = 1500, 4000

lists, reader = load_lists(), bundled_list("everyday")
engine = Engine(card_lexicon(lists, reader), 6)
lexicon, maker = engine.lexicon, CardMaker(engine)
price = engine.tuning.card_price * lexicon.answer_count
words = by_promise(engine, lexicon.start(6))
words = words[lexicon.tiers[words] < UNWELCOME]


def estimate(opening: tuple[int, ...]) -> float:
    search, cost = maker.new_search(), 0.0
    for bucket in maker.buckets_after(lexicon.spell(opening[:-1])):
        unsafe, total = search.judge(bucket, np.array(opening[-1:]))[:, 0]
        cost += total + price * unsafe
    return cost


def finest_pairs() -> list[tuple[int, ...]]:
    """The pairs with ten different letters that make the most buckets."""
    patterns = lexicon.by_guess[:, : lexicon.answer_count].astype(np.int32)
    letters = [set(word) for word in lexicon.spellings]
    pairs = combinations(words[:PAIR_WORDS].tolist(), 2)
    apart = [(a, b) for a, b in pairs if len(letters[a] | letters[b]) == 10]
    counts = [np.count_nonzero(np.bincount(patterns[a] * 243 + patterns[b])) for a, b in apart]
    return [apart[i] for i in np.argsort(counts)[::-1][:PAIRS_JUDGED]]


def report(openings: list[tuple[int, ...]]) -> None:
    estimates = dict(zip(openings, engine.map(estimate, openings), strict=True))
    results = []
    for opening in sorted(openings, key=estimates.__getitem__)[:FINALISTS]:
        try:
            card = check_card(*maker.make(lexicon.spell(opening), None), lists, reader)
        except NoTreeError:
            continue
        cost = card.mean + engine.tuning.card_price * len(card.entries)
        results.append((cost, " ".join(card.prefix).upper(), len(card.entries), card.mean))
    for _, name, entries, mean in sorted(results)[:10]:
        print(f"{name}: {entries} entries, mean {mean:.4f}", flush=True)


with engine:
    report([(word,) for word in words.tolist()])
    report(finest_pairs())
