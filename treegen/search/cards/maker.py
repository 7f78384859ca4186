"""Making the card for one plan: each bucket's share of the entries."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice, starmap
from typing import NamedTuple

import numpy as np

from treegen.errors import NoTreeError, flag
from treegen.lists.wordlists import Lists, WordList, bundled_list, bundled_set, named_list
from treegen.phrases import some_words
from treegen.rules.modes import Mode
from treegen.rules.patterns import Row
from treegen.search.background import OnProgress, Progress
from treegen.search.cards.entries import FEWEST, Aid, EntrySearch
from treegen.search.cards.losses import Losses, Way, least_losses
from treegen.search.effort.stages import FINISHING_WIDTH, NARROW_WIDTH
from treegen.search.engine import Engine
from treegen.search.kernels.state import EXHAUSTIVE, Array
from treegen.search.lexicon import Lexicon, Position
from treegen.search.moves.order import by_promise
from treegen.tree.card import CardEntry, Plan, opening_word
from treegen.tree.model import pattern_order
from treegen.tree.opener_score import TURNS

#: What an entry that a card does not need must take off the mean.
_PRICE = 0.0035
#: What an entry must save, as multiples of that price, for ever fuller cards.
_PRICE_STEPS = (2.5, 1, 0.6, 0.35, 0.2, 0.12, 0.06, 0.02, 0.001)
#: Where the entries are too few to be safe, a lost game counts as this many guesses, so that they
#: go to the losses first. An entry must then save ever fewer games.
_LOSS_PRICE = 1000
_LOSSES_SAVED = (16, 8, 4, 2, 1, 0.5, 0.25, 0.12, 0.06, 0.03, 0.01, 0.001)
#: In a larger bucket, one entry is not worth the rest of the opening.
_LEAVES_OPENING_UP_TO = 80
_LEARNT_FIRST = 5
#: On a short list any entry lowers the mean a lot, so one must also save this many guesses in all.
_LEAST_PRICE = 5
#: With few legal words to choose from, an entry saves less, and at the full price hardly any pays.
_HARD_DISCOUNT = 0.5
#: The guesses that are followed in full in a bucket: time, against entries.
_WIDTH, _LARGE_LIST_WIDTH, _LAST_RESORT_WIDTH = 16, 11, 2
_OPENINGS_JUDGED, _OPENINGS_NAMED, _WORDS_SHOWN = 300, 3, 12
#: Few words can open a hard-mode card, so always try these, from trees/card_openings.py.
_WORTH_TRYING = ("split", "sport", "crept")


def card_lexicon(
    lists: Lists, reader: WordList, mode: Mode, prefix: tuple[str, ...] = ()
) -> Lexicon:
    """Whatever the reader may think of is cover, and the reader's own words are preferred."""
    rarer = bundled_list("rarer").words if bundled_set("everyday").issubset(reader.words) else ()
    rarer = tuple(word for word in rarer if word in lists.playable or word in lists.unwelcome)
    cover, avoid = named_list("cover", reader.words + rarer), named_list("avoid", lists.unwelcome)
    return Lexicon(replace(lists, cover=cover, prefer=reader, avoid=avoid), mode, prefix)


class Draft(NamedTuple):
    """A card that the checker has yet to see."""

    plan: Plan
    entries: tuple[CardEntry, ...]
    learn_first: tuple[CardEntry, ...] = ()
    may_lose: bool = False
    safe_entries: int | None = None


class CardMaker:
    def __init__(
        self, engine: Engine, reader: WordList, on_progress: OnProgress | None = None
    ) -> None:
        self.engine = engine
        self._lexicon = lexicon = engine.lexicon
        self.on_progress = on_progress or (lambda _: None)
        known = frozenset(reader.words)
        self.knows = np.array([word in known for word in lexicon.spellings])
        share = _PRICE * (_HARD_DISCOUNT if lexicon.demands.restricts else 1)
        self.price = max(share * lexicon.answer_count, _LEAST_PRICE)
        is_large = lexicon.answer_count > engine.tuning.large_list
        self._width = _LARGE_LIST_WIDTH if is_large else _WIDTH

    def new_search(
        self, safe_guesses: dict[Way, str] | None = None, loss_price: float = math.inf
    ) -> EntrySearch:
        return EntrySearch(self.engine, self.knows, safe_guesses or {}, loss_price)

    def make(self, plan: Plan, safe_guesses: dict[Way, str] | None = None) -> Draft:
        """A safe card, with every entry that is worth the usual price."""
        buckets = self._first_buckets(plan)
        widest = self.engine.moves.widest
        if not safe_guesses and (dead_end := self.dead_end(buckets, widest, FINISHING_WIDTH)):
            raise self._unsafe(plan.prefix, dead_end)
        searches = [self.new_search(safe_guesses) for _ in buckets]
        aids = self._aids(plan, buckets, searches, self.price)
        for bucket, aid in zip(buckets, aids, strict=True):
            if aid.total == math.inf:
                raise self._unsafe(plan.prefix, self._lexicon.answers_only(bucket))
        return self._draft(plan, aids, may_lose=False)

    def make_within(
        self, plan: Plan, room: int, safe_guesses: dict[Way, str] | None = None
    ) -> Draft:
        """The quickest safe card of so many entries or, failing that, the one that loses least."""
        buckets = self._first_buckets(plan)
        searches = [self.new_search(safe_guesses) for _ in buckets]
        offers = [self._aids(plan, buckets, searches, FEWEST)]
        fewest = _size(offers[0]) if all(aid.total < math.inf for aid in offers[0]) else None
        prices = [step * self.price for step in _PRICE_STEPS]
        if may_lose := fewest is None or fewest > room:
            searches = [self.new_search(loss_price=_LOSS_PRICE) for _ in buckets]
            prices = [math.inf, *(step * _LOSS_PRICE for step in _LOSSES_SAVED)]
        for price in prices:
            offers.append(self._aids(plan, buckets, searches, price))
            if _size(offers[-1]) >= room:
                break
        draft = self._draft(plan, _best_within(offers, room), may_lose)
        return draft._replace(safe_entries=fewest) if may_lose else draft

    def give_up(self, plan: Plan) -> tuple[Plan, Losses]:
        """The plan, and the answers to do without so that the rest can be safe."""
        plan = plan._replace(prefix=plan.prefix or self.choose_opening())
        self.on_progress(Progress("Choosing what to give up", 0, 1, ""))
        return plan, least_losses(self.engine, self._first_buckets(plan))

    def _first_buckets(self, plan: Plan) -> list[Position]:
        """With no stop rule, the reader need not look at the card until the opening is over."""
        return self.buckets_after(plan.prefix[:1] if plan.stop_at else plan.prefix)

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
            if is_large and self.engine.finishing_guess(answers, width) is None:
                return answers
        return None

    def _aids(
        self, plan: Plan, buckets: list[Position], searches: list[EntrySearch], price: float
    ) -> list[Aid]:
        aids = []
        self.on_progress(Progress("Choosing entries", 0, len(buckets), ""))
        work = zip(searches, buckets, strict=True)
        for aid in self.engine.map(lambda each: self._aid(plan, each[0], price, each[1]), work):
            aids.append(aid)
            self.on_progress(Progress("Choosing entries", len(aids), len(buckets), ""))
        return aids

    def _aid(self, plan: Plan, search: EntrySearch, price: float, position: Position) -> Aid:
        """For a position that the opening leads to. An entry there may replace its next word."""
        word = opening_word(*plan, self._rows(position))
        if word is None:
            return self._aid_after_opening(search, price, position)
        usual = search.after(
            position, self._lexicon.numbers[word], partial(self._aid, plan, search, price)
        )
        if usual.total < math.inf and len(position.words) > _LEAVES_OPENING_UP_TO:
            return usual
        return search.best(position, price, self._width, usual)

    def _aid_after_opening(self, search: EntrySearch, price: float, position: Position) -> Aid:
        """Words that the reader may not know are a last resort."""
        widest = 0 if search.may_lose else self.engine.moves.widest
        is_hopeless = bool(widest and self.dead_end([position], 0, NARROW_WIDTH))
        for vocabulary in range(is_hopeless, widest + 1):
            width = _LAST_RESORT_WIDTH if vocabulary else self._width
            aid = search.best(position._replace(vocabulary=vocabulary), price, width)
            if aid.total < math.inf:
                break
        return aid

    def _draft(self, plan: Plan, aids: list[Aid], may_lose: bool) -> Draft:
        chosen = [entry for aid in aids for entry in aid.entries]
        entries = sorted(
            starmap(self._spell, chosen), key=lambda e: [pattern_order(r.pattern) for r in e.rows]
        )
        is_to_learn = (may_lose or plan.stop_at) and len(chosen) > _LEARNT_FIRST
        first = self._most_useful(plan, chosen) if is_to_learn else ()
        return Draft(plan, tuple(entries), first, may_lose)

    def _most_useful(self, plan: Plan, chosen: list[tuple[Position, int]]) -> tuple[CardEntry, ...]:
        """The entries that save most for someone who has learnt no other."""
        search, ways = self.new_search(loss_price=_LOSS_PRICE), {self._rows(at) for at, _ in chosen}

        def saving(position: Position, guess: int) -> float:
            rows = self._rows(position)
            if any(rows[:count] in ways for count in range(len(rows))):
                return -math.inf  # Only another entry leads to it.
            alone = search.after(position, guess, lambda each: Aid((), search.unaided(each)))
            return self._aid(plan, search, math.inf, position).total - alone.total

        ranked = sorted(chosen, key=lambda entry: -saving(*entry))
        return tuple(starmap(self._spell, ranked[:_LEARNT_FIRST]))

    def opening_words(self) -> Array:
        """The reader's words that may be printed, most promising first."""
        root = self._lexicon.start(TURNS)
        guesses, is_usual = (
            by_promise(self.engine, root),
            self.new_search().allowed(root) & self.knows,
        )
        return guesses[is_usual[guesses]] if is_usual.any() else guesses

    def _first_words(self) -> list[str]:
        """Promising words that may be printed, those that look to give the cheapest card first."""
        self.on_progress(Progress("Choosing the opening", 0, 1, ""))
        guesses = self.opening_words()[:_OPENINGS_JUDGED]
        unsafe, totals = self.new_search().judge(self._lexicon.start(TURNS), guesses)
        order = np.argsort(totals + self.price * unsafe, kind="stable")
        return list(self._lexicon.spell(guesses[order]))

    def _working(self, words: list[str]) -> Iterator[str]:
        for done, word in enumerate(words):
            self.on_progress(Progress("Trying openings", done, len(words), ""))
            if not self.dead_end(self.buckets_after((word,)), 0, NARROW_WIDTH):
                yield word

    def _worth_trying(self) -> list[str]:
        return [word for word in _WORTH_TRYING if word in self._lexicon.lists.playable]

    def choose_opening(self) -> tuple[str, ...]:
        words = self._first_words()
        return (next(self._working(words + self._worth_trying()), words[0]),)

    def _unsafe(self, prefix: tuple[str, ...], answers: Position) -> NoTreeError:
        lexicon = self._lexicon
        is_certain = bool(self.dead_end([answers], self.engine.moves.widest, EXHAUSTIVE))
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

    def _rows(self, position: Position) -> tuple[Row, ...]:
        patterns = map(self._lexicon.spell_pattern, position.patterns)
        return tuple(map(Row, self._lexicon.spell(position.played), patterns))

    def _spell(self, position: Position, guess: int) -> CardEntry:
        return CardEntry(self._rows(position), self._lexicon.spellings[guess])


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
