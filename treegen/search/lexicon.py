"""A game's words in the form that the kernels read: numbered, with their feedback matrix."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import cache, cached_property
from itertools import filterfalse, product
from typing import NamedTuple

import numpy as np

from treegen.errors import InputError
from treegen.lists.wordlists import MAX_WORDS, OBSCURE, OBSCURE_WEIGHT, Lists
from treegen.rules.modes import MODES, Mode
from treegen.search.feedback import filler
from treegen.search.kernels.legality import apply_hints
from treegen.search.kernels.machine import LANES
from treegen.search.kernels.pinning import pinned
from treegen.search.kernels.state import (
    UNWELCOME,
    Array,
    ModeDemands,
    View,
    Words,
    aligned_zeros,
    legal_length,
    stride_for,
)

MAX_MATRIX_BYTES = 8_000_000_000
#: How many obscure cover words a preferred one is worth, and a rarer one that is not a plural.
_PREFERRED_WORTH, _RARER_WORTH = 16, 3


class Position(NamedTuple):
    """A point in a game."""

    words: Array  # those that may be hidden, in order, so the answers come first
    turns: int  # the guesses left
    legal: Array  # as `Stack.legal`
    played: tuple[int, ...] = ()
    patterns: tuple[int, ...] = ()
    vocabulary: int = 0  # which of `Moves.vocabularies` guesses are chosen from

    @property
    def key(self) -> tuple[bytes, int, bytes, int]:
        """Equal for positions with the same future, however they were reached."""
        return self.words.tobytes(), self.turns, self.legal[-2:].tobytes(), self.vocabulary


class Lexicon:
    """Numbers the answers first, heaviest first, then the cover words, then the other guesses."""

    def __init__(self, lists: Lists, mode: Mode = "normal", prefix: Iterable[str] = ()) -> None:
        """Ties go to the lowest number. A `prefix` word that the lists lack is never chosen."""
        self.lists = lists
        cover = lists.likeliest_first(lists.targets - lists.answer_set)
        worth = {word: _worth(lists, word) for word in cover}
        cover.sort(key=worth.__getitem__, reverse=True)
        #: [cover word]: what losing it costs.
        self.cover_worths = [worth[word] for word in cover]
        others = lists.familiar_first(filterfalse(lists.targets.__contains__, lists.guesses))
        others += sorted(set(prefix) - lists.playable)
        answers = lists.likeliest_first(lists.answers.words)
        self.spellings = [*answers, *cover, *others]
        #: [word that may be hidden]: its weight in the total, which is zero for a cover word.
        self.weights = np.array([*map(lists.weight_of.get, answers), *[0] * len(cover)], np.int64)
        self._weight_list: list[int] = self.weights.tolist()
        self.is_weighted = bool((self.weights[: len(answers)] != 1).any())
        self.answer_count = len(lists.answers.words)
        self.target_count = len(lists.targets)
        self.has_cover = bool(cover)
        #: Whether some words are weighed, preferred or avoided.
        self.ranks_words = any((lists.weights, lists.prefer, lists.avoid))
        self.length = lists.length
        self.mode = mode
        demands = (getattr(MODES[mode], name) for name in ModeDemands._fields)
        self.demands = pinned(ModeDemands(*demands))
        code_points = np.frombuffer("".join(self.spellings).encode("utf-32-le"), np.uint32)
        #: [word, position]: letters numbered from zero.
        self.letters = _renumber(code_points).reshape(-1, self.length)
        self.alphabet_size = int(self.letters.max()) + 1
        narrow = 3**self.length <= 256 and self.alphabet_size <= 256
        self._cell_type = np.uint8 if narrow else np.uint16
        self._check_size()

    def _check_size(self) -> None:
        guesses = len(self.spellings)
        if guesses > MAX_WORDS:
            raise InputError(
                f"The lists hold {guesses:,} words in all, and the limit is {MAX_WORDS:,}. "
                "Shorten them, for instance with `treegen words --top`."
            )
        size = self.target_count * guesses * np.dtype(self._cell_type).itemsize
        if size > MAX_MATRIX_BYTES:
            raise InputError(
                f"{self.target_count:,} words to solve and {guesses:,} guesses need a matrix of "
                f"{size / 1e9:.2f} GB, and the limit is {MAX_MATRIX_BYTES / 1e9:.0f} GB. "
                "Shorten a list, for instance with `treegen words --top`."
            )

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.spellings)}

    @cached_property
    def letter_frequency(self) -> Array:
        """How often each letter occurs among the answers, by their weights."""
        letters, weights = self.letters[: self.target_count], self.weights.repeat(self.length)
        return np.bincount(letters.ravel(), weights, self.alphabet_size).astype(np.int64)

    def earlier_copies(self) -> Array:
        """[word, position]: how often that letter has already occurred in the word."""
        same = self.letters[:, :, None] == self.letters[:, None, :]
        copies: Array = np.tril(same, -1).sum(axis=2)
        return copies

    def spell(self, words: Iterable[int]) -> tuple[str, ...]:
        return tuple(self.spellings[word] for word in words)

    def spell_pattern(self, pattern: int) -> str:
        return _pattern_spellings(self.length)[pattern]

    @cached_property
    def matrix(self) -> Array:
        """[word that may be hidden, guess]: the pattern. The columns are padded with zeros."""
        shape = self.target_count, stride_for(len(self.spellings))
        matrix = aligned_zeros(shape, self._cell_type)
        filler(self.letters, shape[1], matrix.dtype)(self.letters[: self.target_count], matrix)
        return matrix

    @cached_property
    def by_guess(self) -> Array:
        """The matrix the other way round, for reading one guess's patterns at a time."""
        return np.ascontiguousarray(self.matrix.T[: len(self.spellings)])

    @cached_property
    def view(self) -> View:
        """The whole matrix, in which every word weighs one."""
        stride = self.matrix.shape[1]
        ceilings = np.full(stride // LANES, 3**self.length, np.int32)
        guesses = np.arange(len(self.spellings), dtype=np.uint32)
        return View(
            self.matrix.ravel(), stride, guesses, ceilings, np.ones_like(self.weights), False
        )

    def view_for(self, words: Array) -> View:
        """Answers count by their weights; with a cover word among them, all words count alike."""
        if self.is_weighted and words[-1] < self.answer_count:
            return self.view._replace(weights=self.weights, is_weighted=True)
        return self.view

    def weight(self, words: Array) -> int:
        answers = self._answers_among(words)
        if self.is_weighted:
            return sum(map(self._weight_list.__getitem__, words.data[:answers]))
        return answers

    def _answers_among(self, words: Array) -> int:
        """By `bisect`, since numpy would release the interpreter's lock and wait to get it back."""
        return bisect_left(words.data, self.answer_count) if self.has_cover else len(words)

    @cached_property
    def words(self) -> Words:
        features = self._features()
        count, feature_count = len(features), int(features.max()) + 1
        holders = np.zeros((feature_count, stride_for(count) // 64), np.uint64)
        word = np.arange(count, dtype=np.uint64)[:, None]
        np.add.at(holders, (features, (word >> 6).astype(np.intp)), np.uint64(1) << (word & 63))
        keys = np.random.PCG64(0).random_raw(2 * count + 4 * feature_count)
        word_keys, feature_keys = keys[: 2 * count], keys[2 * count :]
        words = Words(
            self.tiers,
            np.argsort(np.lexsort(self.letters.T[::-1])),
            np.ascontiguousarray(features),
            holders,
            self._families(),
            word_keys.reshape(-1, 2),
            feature_keys.reshape(-1, 2, 2),
        )
        return pinned(words)

    @cached_property
    def tiers(self) -> Array:
        """[word]: its place in a tie."""
        tiers = np.array(list(map(self.lists.obscurity, self.spellings)))
        tiers[np.array(list(map(self.lists.unwelcome.__contains__, self.spellings)))] = UNWELCOME
        return tiers

    def _features(self) -> Array:
        """Two for each tile: its letter in its place, and its letter's nth occurrence."""
        length, copies = self.length, self.earlier_copies()
        first = self.letters.astype(np.int64) * 2 * length
        return _renumber(np.hstack([first + np.arange(length), first + length + copies]))

    def _families(self) -> Array:
        letters = self.letters[: self.target_count]
        families = np.empty(letters.shape, np.uint32)
        for place in range(self.length):
            rest = np.ascontiguousarray(np.delete(letters, place, axis=1))
            stems = rest.view(f"V{rest.shape[1] * rest.itemsize}").ravel()
            families[:, place] = np.unique(stems, return_inverse=True)[1]
        return families

    def start(self, turns: int) -> Position:
        legal = np.full(legal_length(self.words), np.iinfo(np.uint64).max, np.uint64)
        return Position(np.arange(self.target_count, dtype=np.uint32), turns, legal)

    def answers(self, position: Position) -> Array:
        return position.words[: self._answers_among(position.words)]

    def has_cover_in(self, position: Position) -> bool:
        return self.has_cover and bool(position.words[-1] >= self.answer_count)

    def answers_only(self, position: Position) -> Position:
        """The position as it would be with no cover."""
        return position._replace(words=self.answers(position)) if self.has_cover else position

    def likeliest(self, position: Position) -> Array:
        """The answers that remain or, if none does, the cover words."""
        answers = self.answers(position)
        return answers if len(answers) else position.words

    def heaviest(self, position: Position) -> Array:
        """Those of the likeliest words that weigh the most."""
        words = self.likeliest(position)
        heaviest: Array = words[self.weights[words] == self.weights[words[0]]]
        return heaviest

    def families_in(self, position: Position, to_beat: int) -> list[Position]:
        """The position cut down to each family of more than `to_beat` words, largest first."""
        found = []
        for stems in self.words.families[position.words].T:
            large = np.flatnonzero(np.bincount(stems) > to_beat)
            found += [position._replace(words=position.words[stems == stem]) for stem in large]
        return sorted(found, key=lambda family: -len(family.words))

    def play(self, position: Position, guess: int) -> dict[int, Position]:
        """The position that each pattern but the winning one leads to."""
        if len(position.words) == 1 and position.words[0] == guess:
            return {}
        buckets: dict[int, list[int]] = {}
        patterns = self.matrix[position.words, guess].tolist()
        for word, pattern in zip(position.words.tolist(), patterns, strict=True):
            if word != guess:
                buckets.setdefault(pattern, []).append(word)
        return {
            pattern: Position(
                np.array(bucket, np.uint32),
                position.turns - 1,
                self._legal_after(position.legal, guess, bucket[0]),
                (*position.played, guess),
                (*position.patterns, pattern),
                position.vocabulary,
            )
            for pattern, bucket in buckets.items()
        }

    def _legal_after(self, legal: Array, guess: int, hidden: int) -> Array:
        if self.demands.restricts:
            legal = legal.copy()
            apply_hints(self.words, self.demands, legal, guess, hidden)
        return legal


def _worth(lists: Lists, word: str) -> int:
    if lists.prefer is None or lists.unlisted_weight(word) <= OBSCURE_WEIGHT:
        return 1
    return _PREFERRED_WORTH if lists.obscurity(word) < OBSCURE else _RARER_WORTH


@cache
def _pattern_spellings(length: int) -> list[str]:
    return ["".join(tiles) for tiles in product("BYG", repeat=length)]


def _renumber(values: Array) -> Array:
    """Replace each value by its rank among the distinct values."""
    return (np.cumsum(np.bincount(values.ravel()) > 0) - 1).astype(np.uint32)[values]
