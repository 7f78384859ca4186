"""Searching for a whole card: its opening, and each bucket's share of the entries."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from typing import TypeVar

import numpy as np

from treegen.errors import NoTreeError, flag
from treegen.lists.wordlists import Lists, WordList, bundled_list, bundled_set, named_list
from treegen.phrases import some_words
from treegen.rules.modes import Mode
from treegen.rules.patterns import Row
from treegen.search.background import OnProgress, Progress, run_in_background
from treegen.search.cards.entries import FEWEST, Aid, EntrySearch
from treegen.search.cards.losses import Losses, Way, least_losses
from treegen.search.effort.stages import FINISHING_WIDTH, MIDDLE_WIDTH
from treegen.search.engine import Engine
from treegen.search.kernels.state import EXHAUSTIVE
from treegen.search.lexicon import Lexicon, Position
from treegen.search.moves.order import by_promise
from treegen.tree.card import Card, CardEntry
from treegen.tree.card_check import check_card
from treegen.tree.model import pattern_order
from treegen.tree.opener_score import TURNS

T = TypeVar("T")

#: What an entry must save, as multiples of the usual price, for ever fuller cards.
_PRICE_STEPS = (FEWEST, 2.5, 1, 0.6, 0.35, 0.2, 0.12, 0.06, 0.02, 0.001)
#: On a short list any entry lowers the mean a lot, so one must also save this many guesses in all.
_LEAST_PRICE = 5
#: With few legal words to choose from, an entry saves less, and at the full price hardly any pays.
_HARD_DISCOUNT = 0.5
#: The guesses that are followed in full in a bucket: time, against entries.
_WIDTH, _LARGE_LIST_WIDTH, _LAST_RESORT_WIDTH = 16, 11, 2
_OPENINGS_JUDGED, _OPENINGS_NAMED, _WORDS_SHOWN = 300, 3, 12
#: Few words can open a hard-mode card, so always try these, from trees/card_openings.py.
_WORTH_TRYING = ("split", "sport", "crept")


def search_card(
    prefix: tuple[str, ...],
    lists: Lists,
    reader: WordList,
    mode: Mode,
    room: int | None = None,
    jobs: int | None = None,
    on_progress: OnProgress | None = None,
    allow_losses: bool = False,
) -> Card:
    """With `allow_losses`, it is a safe card for all the answers but those given up."""

    def search(lists: Lists, work: Callable[[CardMaker], T]) -> T:
        with Engine(card_lexicon(lists, reader, mode, prefix), TURNS, jobs) as engine:
            maker = CardMaker(engine, reader, on_progress)
            found = run_in_background(lambda: work(maker))
        assert found
        return found

    lost, guesses = Losses(frozenset(), {})
    if allow_losses:
        prefix, (lost, guesses) = search(lists, lambda maker: maker.give_up(prefix))
    found = search(_without(lists, lost), lambda maker: maker.make(prefix, room, guesses))
    card = check_card(*found, lists, reader, mode, allow_losses)
    assert lost.issuperset(card.lost), "the search keeps only entries that cannot lose"
    return card


def _without(lists: Lists, lost: frozenset[str]) -> Lists:
    """The lost answers may still be guessed."""
    if not lost:
        return lists
    kept = tuple(word for word in lists.answers.words if word not in lost)
    weights = lists.weights and replace(
        lists.weights, values=tuple(map(lists.weight_of.__getitem__, kept))
    )
    guesses = replace(
        lists.guesses, words=(*lists.guesses.words, *sorted(lost.difference(lists.guesses.words)))
    )
    return replace(lists, answers=named_list("kept", kept), guesses=guesses, weights=weights)


def card_lexicon(
    lists: Lists, reader: WordList, mode: Mode, prefix: tuple[str, ...] = ()
) -> Lexicon:
    """Whatever the reader may think of is cover, and the reader's own words are preferred."""
    rarer = bundled_list("rarer").words if bundled_set("everyday").issubset(reader.words) else ()
    rarer = tuple(word for word in rarer if word in lists.playable or word in lists.unwelcome)
    cover, avoid = named_list("cover", reader.words + rarer), named_list("avoid", lists.unwelcome)
    return Lexicon(replace(lists, cover=cover, prefer=reader, avoid=avoid), mode, prefix)


class CardMaker:
    def __init__(
        self, engine: Engine, reader: WordList, on_progress: OnProgress | None = None
    ) -> None:
        self._engine = engine
        self._lexicon = lexicon = engine.lexicon
        self._on_progress = on_progress or (lambda _: None)
        known = frozenset(reader.words)
        self._knows = np.array([word in known for word in lexicon.spellings])
        share = engine.tuning.card_price * (_HARD_DISCOUNT if lexicon.demands.restricts else 1)
        self.price = max(share * lexicon.answer_count, _LEAST_PRICE)
        is_large = lexicon.answer_count > engine.tuning.large_list
        self._width = _LARGE_LIST_WIDTH if is_large else _WIDTH

    def new_search(self, safe_guesses: dict[Way, str] | None = None) -> EntrySearch:
        return EntrySearch(self._engine, self._knows, safe_guesses or {})

    def make(
        self, prefix: tuple[str, ...], room: int | None, safe_guesses: dict[Way, str] | None = None
    ) -> tuple[tuple[str, ...], list[CardEntry]]:
        prefix = prefix or self._choose_opening()
        buckets = self.buckets_after(prefix)
        if not buckets:
            return prefix, []
        widest = self._engine.moves.widest
        if not safe_guesses and (dead_end := self.dead_end(buckets, widest, FINISHING_WIDTH)):
            raise self._unsafe(prefix, dead_end)
        searches = [self.new_search(safe_guesses) for _ in buckets]
        offers: list[list[Aid]] = []
        for step in (1,) if room is None else _PRICE_STEPS:
            offers.append(self._aids(buckets, searches, step * self.price))
            if len(offers) == 1:
                self._check_safe(prefix, buckets, offers[0], room)
            if room is None or _size(offers[-1]) >= room:
                break
        chosen = offers[0] if room is None else _best_within(offers, room)
        entries = [self._spell(*entry) for aid in chosen for entry in aid.entries]
        return prefix, sorted(entries, key=lambda e: [pattern_order(row.pattern) for row in e.rows])

    def give_up(self, prefix: tuple[str, ...]) -> tuple[tuple[str, ...], Losses]:
        """The opening, and the answers to do without so that the rest can be safe."""
        prefix = prefix or self._choose_opening()
        self._on_progress(Progress("Choosing what to give up", 0, 1, ""))
        return prefix, least_losses(self._engine, self.buckets_after(prefix))

    def buckets_after(self, prefix: tuple[str, ...]) -> list[Position]:
        search, buckets = self.new_search(), [self._lexicon.start(TURNS)]
        for guess in map(self._lexicon.numbers.__getitem__, prefix):
            buckets = [child for bucket in buckets for child in search.buckets(bucket, guess)]
        return buckets

    def dead_end(self, buckets: list[Position], vocabulary: int, width: int) -> Position | None:
        """A bucket whose answers are not all found in time, even with an entry at every step."""
        for bucket in sorted(buckets, key=lambda bucket: len(bucket.words)):
            answers = self._lexicon.answers_only(bucket)._replace(vocabulary=vocabulary)
            is_large = len(answers.words) > answers.turns
            if is_large and self._engine.finishing_guess(answers, width) is None:
                return answers
        return None

    def _aids(
        self, buckets: list[Position], searches: list[EntrySearch], price: float
    ) -> list[Aid]:
        def aid_for(search: EntrySearch, bucket: Position) -> Aid:
            """Words that the reader may not know are a last resort."""
            widest = self._engine.moves.widest
            is_hopeless = bool(widest and self.dead_end([bucket], 0, MIDDLE_WIDTH))
            for vocabulary in range(is_hopeless, widest + 1):
                width = _LAST_RESORT_WIDTH if vocabulary else self._width
                aid = search.best(bucket._replace(vocabulary=vocabulary), price, width)
                if aid.total < math.inf:
                    break
            return aid

        aids = []
        self._on_progress(Progress("Choosing entries", 0, len(buckets), ""))
        work = zip(searches, buckets, strict=True)
        for aid in self._engine.map(lambda each: aid_for(*each), work):
            aids.append(aid)
            self._on_progress(Progress("Choosing entries", len(aids), len(buckets), ""))
        return aids

    def _first_words(self) -> list[str]:
        """Promising words that may be printed, those that look to give the cheapest card first."""
        root, search = self._lexicon.start(TURNS), self.new_search()
        self._on_progress(Progress("Choosing the opening", 0, 1, ""))
        guesses, is_usual = by_promise(self._engine, root), search.allowed(root) & self._knows
        guesses = (guesses[is_usual[guesses]] if is_usual.any() else guesses)[:_OPENINGS_JUDGED]
        unsafe, totals = search.judge(root, guesses)
        order = np.argsort(totals + self.price * unsafe, kind="stable")
        return list(self._lexicon.spell(guesses[order]))

    def _working(self, words: list[str]) -> Iterator[str]:
        for done, word in enumerate(words):
            self._on_progress(Progress("Trying openings", done, len(words), ""))
            if not self.dead_end(self.buckets_after((word,)), 0, MIDDLE_WIDTH):
                yield word

    def _worth_trying(self) -> list[str]:
        return [word for word in _WORTH_TRYING if word in self._lexicon.lists.playable]

    def _choose_opening(self) -> tuple[str, ...]:
        words = self._first_words()
        return (next(self._working(words + self._worth_trying()), words[0]),)

    def _check_safe(
        self, prefix: tuple[str, ...], buckets: list[Position], aids: list[Aid], room: int | None
    ) -> None:
        for bucket, aid in zip(buckets, aids, strict=True):
            if aid.total == math.inf:
                raise self._unsafe(prefix, self._lexicon.answers_only(bucket))
        if room is not None and _size(aids) > room:
            raise NoTreeError(
                f"The smallest safe card found for {self._show(' '.join(prefix))} has "
                f"{_size(aids)} entries. Raise {flag('--entries')}, or try another "
                f"{flag('--prefix')}."
            )

    def _unsafe(self, prefix: tuple[str, ...], answers: Position) -> NoTreeError:
        lexicon = self._lexicon
        is_certain = bool(self.dead_end([answers], self._engine.moves.widest, EXHAUSTIVE))
        verdict = "can be safe" if is_certain else "was found, though one may exist"
        patterns = " ".join(map(lexicon.spell_pattern, answers.patterns))
        words = some_words([*map(self._show, lexicon.spell(answers.words))], _WORDS_SHOWN)
        return NoTreeError(
            f"No card that opens with {self._show(' '.join(prefix))} {verdict}. After {patterns}, "
            f"too few guesses are left to tell these apart: {words}. {self._remedy(prefix)} "
            f"To keep this opening and lose some answers, give {flag('--allow-losses')}.",
            is_certain,
        )

    def _remedy(self, prefix: tuple[str, ...]) -> str:
        def others(words: list[str]) -> list[str]:
            working = self._working([word for word in words if (word,) != prefix])
            return list(islice(working, _OPENINGS_NAMED))

        likely = self._worth_trying() if self._lexicon.demands.restricts else []
        if named := others(likely) or others(self._first_words()):
            return f"These work as {flag('--prefix')}: {self._show(', '.join(named))}."
        return f"No other opening that was tried works either, so use fewer {flag('--answers')}."

    def _show(self, words: str) -> str:
        return self._lexicon.lists.casing.upper(words)

    def _spell(self, position: Position, guess: int) -> CardEntry:
        lexicon = self._lexicon
        patterns = map(lexicon.spell_pattern, position.patterns)
        rows = tuple(map(Row, lexicon.spell(position.played), patterns))
        return CardEntry(rows, lexicon.spellings[guess])


def _size(aids: list[Aid]) -> int:
    return sum(len(aid.entries) for aid in aids)


def _best_within(cards: list[list[Aid]], room: int) -> list[Aid]:
    """Take each bucket's aid from one of the cards, for the least total within `room` entries."""
    offers = list(zip(*cards, strict=True))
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
