"""Making a card: a short one that cannot lose, or the best of a given size."""

import math
from collections.abc import Iterable

import numpy as np

from treegen.errors import InputError, NoTreeError, check_range
from treegen.lists.sources import ListSource, lists_like, load_lists, load_words
from treegen.lists.wordlists import Lists, WordList, bundled_list, bundled_set
from treegen.phrases import some_words
from treegen.rules.letters import SameLetters
from treegen.rules.patterns import Row
from treegen.search.background import OnProgress, Progress, run_in_background
from treegen.search.cards.entries import FEWEST, Aid, EntrySearch
from treegen.search.engine import Engine
from treegen.search.kernels.state import EXHAUSTIVE, UNWELCOME
from treegen.search.lexicon import Lexicon, Position
from treegen.search.moves.order import by_promise
from treegen.tree.card import Card, CardEntry, check_card
from treegen.tree.model import pattern_order
from treegen.tree.opener_score import TURNS

#: The best that trees/card_openings.py found for the default lists.
DEFAULT_PREFIX = ("caret",)
#: What an entry must take off the mean, as multiples of the usual price, for ever fuller cards.
_PRICE_STEPS = (FEWEST, 2.5, 1, 0.6, 0.35, 0.2, 0.12, 0.06, 0.02, 0.001)
_WORDS_SHOWN = 12
#: The guesses that are followed in full in a bucket: time, against entries.
_WIDTH = 16


def make_card(
    prefix: Iterable[str] = (),
    *,
    answers: ListSource = "likely",
    reader: ListSource | None = None,
    entries: int | None = None,
    jobs: int | None = None,
    on_progress: OnProgress | None = None,
    alphabet: str | None = None,
    fold_accents: bool = False,
    same_letters: SameLetters = None,
) -> Card:
    """A short card or, with `entries`, the one of at most so many with the least mean found.

    The reader defaults to `everyday` or, for a game in other words, to the answers.
    """
    if isinstance(prefix, str):
        raise InputError("Give the prefix as a tuple of words, such as ('salet',).")
    if entries is not None:
        check_range("--entries", entries, 0)
    lists = load_lists(
        answers, alphabet=alphabet, fold_accents=fold_accents, same_letters=same_letters
    )
    is_english = lists.guesses.is_bundled
    reader = reader or (bundled_list("everyday") if is_english else lists.answers)
    known = load_words(reader, lists.alphabet)
    typed = lists_like(lists, cover=known)
    words = tuple(map(typed.known_word, prefix))
    check_range("The number of prefix words", len(words), 0, TURNS - 1)
    if not words and (lists.answer_set, known) == (bundled_set("likely"), bundled_list("everyday")):
        words = DEFAULT_PREFIX
    with Engine(card_lexicon(lists, known, words), TURNS, jobs) as engine:
        maker = CardMaker(engine, on_progress)
        found = run_in_background(lambda: maker.make(words, entries), lambda: False)
    assert found
    card = check_card(*found, lists, known)
    assert card.worst <= TURNS, "the search keeps only entries that cannot lose"
    return card


def card_lexicon(lists: Lists, reader: WordList, prefix: tuple[str, ...] = ()) -> Lexicon:
    return Lexicon(Lists(lists.answers, reader, reader, alphabet=lists.alphabet), prefix=prefix)


class CardMaker:
    def __init__(self, engine: Engine, on_progress: OnProgress | None = None) -> None:
        self._engine = engine
        self._lexicon = lexicon = engine.lexicon
        self._on_progress = on_progress
        reader = frozenset(lexicon.lists.guesses.words)
        self._knows = np.array([word in reader for word in lexicon.spellings])

    def new_search(self) -> EntrySearch:
        return EntrySearch(self._engine, self._knows)

    def make(
        self, prefix: tuple[str, ...], room: int | None
    ) -> tuple[tuple[str, ...], list[CardEntry]]:
        prefix = prefix or self._lexicon.spell([self._first_word()])
        buckets = self.buckets_after(prefix)
        searches = [self.new_search() for _ in buckets]
        if not buckets:
            return prefix, []
        offers: list[list[Aid]] = [[] for _ in buckets]
        price = self._engine.tuning.card_price * self._lexicon.answer_count
        for step in (1,) if room is None else _PRICE_STEPS:
            aids = self._aids(buckets, searches, step * price)
            for offered, aid in zip(offers, aids, strict=True):
                offered.append(aid)
            if len(offers[0]) == 1:
                self._check_safe(prefix, buckets, aids, room)
            if room is None or _size(aids) >= room:
                break
        chosen = aids if room is None else _best_within(offers, room)
        entries = [self._spell(*entry) for aid in chosen for entry in aid.entries]
        return prefix, sorted(entries, key=lambda e: [pattern_order(row.pattern) for row in e.rows])

    def buckets_after(self, prefix: tuple[str, ...]) -> list[Position]:
        search, buckets = self.new_search(), [self._lexicon.start(TURNS)]
        for guess in map(self._lexicon.numbers.__getitem__, prefix):
            buckets = [child for bucket in buckets for child in search.buckets(bucket, guess)]
        return buckets

    def _aids(
        self, buckets: list[Position], searches: list[EntrySearch], price: float
    ) -> list[Aid]:
        width, aids = _WIDTH, []
        work = zip(searches, buckets, strict=True)
        for aid in self._engine.map(lambda each: each[0].best(each[1], price, width), work):
            aids.append(aid)
            if self._on_progress:
                self._on_progress(Progress("Choosing entries", len(aids), len(buckets), ""))
        return aids

    def _first_word(self) -> int:
        """Of the promising words, the one that leaves the fewest buckets in need of an entry."""
        root = self._lexicon.start(TURNS)
        guesses = by_promise(self._engine, root)
        is_printable = self._knows[guesses] & (self._lexicon.tiers[guesses] < UNWELCOME)
        guesses = guesses[np.argsort(~is_printable, kind="stable")]
        guesses = guesses[: min(max(is_printable.sum(), 1), self._engine.tuning.shortlist)]
        unsafe, totals = self.new_search().judge(root, guesses)
        return int(guesses[np.lexsort((totals, unsafe))[0]])

    def _check_safe(
        self, prefix: tuple[str, ...], buckets: list[Position], aids: list[Aid], room: int | None
    ) -> None:
        lexicon, show = self._lexicon, self._lexicon.lists.casing.upper
        opening = show(" ".join(prefix))
        for bucket, aid in zip(buckets, aids, strict=True):
            if aid.total == math.inf:
                answers = lexicon.answers_only(bucket)
                is_certain = self._engine.finishing_guess(answers, EXHAUSTIVE) is None
                verdict = "can be safe" if is_certain else "was found, though one may exist"
                patterns = " ".join(map(lexicon.spell_pattern, bucket.patterns))
                words = some_words(
                    show(" ".join(lexicon.spell(answers.words))).split(), _WORDS_SHOWN
                )
                raise NoTreeError(
                    f"No card that opens with {opening} {verdict}. After {patterns}, the reader's "
                    f"words do not find all of these in time: {words}. Try another --prefix.",
                    is_certain,
                )
        if room is not None and _size(aids) > room:
            raise NoTreeError(
                f"The smallest safe card found for {opening} has {_size(aids)} entries. "
                "Raise --entries, or try another --prefix."
            )

    def _spell(self, position: Position, guess: int) -> CardEntry:
        lexicon = self._lexicon
        patterns = map(lexicon.spell_pattern, position.patterns)
        rows = tuple(map(Row, lexicon.spell(position.played), patterns))
        return CardEntry(rows, lexicon.spellings[guess])


def _size(aids: list[Aid]) -> int:
    return sum(len(aid.entries) for aid in aids)


def _best_within(offers: list[list[Aid]], room: int) -> list[Aid]:
    """One aid for each bucket, with the least total for `room` entries: a knapsack."""
    room = min(room, sum(max(len(aid.entries) for aid in offered) for offered in offers))
    least, picks = np.zeros(room + 1), []
    for offered in offers:
        totals = np.full((len(offered), room + 1), np.inf)
        for i, aid in enumerate(offered):
            if (size := len(aid.entries)) <= room:
                totals[i, size:] = least[: room + 1 - size] + aid.total
        least = totals.min(axis=0)
        picks.append(totals.argmin(axis=0))
    chosen = []
    for offered, pick in zip(reversed(offers), reversed(picks), strict=True):
        chosen.append(offered[pick[room]])
        room -= len(chosen[-1].entries)
    return chosen
