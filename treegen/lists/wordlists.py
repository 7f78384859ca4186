"""Word lists: the bundled ones, and those that define a game."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import filterfalse, repeat

from treegen.display import short_repr
from treegen.errors import InputError, quoted
from treegen.files import bundled_path, read_text
from treegen.phrases import counted
from treegen.rules.letters import LETTERS, Alphabet

BUNDLED_LISTS = {
    "original": "the first game's answers",
    "original-guesses": "every word the first game accepted",
    "likely": "WordleBot's plausible answers, July 2023",
    "accepted": "every word today's game accepts",
    "everyday": "words that people know",
    "offensive": "slurs, obscenities and sexual terms, for --avoid",
    "played-2025": "the real game's answers to 29 September 2025",
}
#: The guesses of an English game, unless the user names a list. Any answer may be played too.
USUAL_GUESSES = "accepted, less offensive words"
MAX_WORDS = 100_000
_LATIN = "abcdefghijklmnopqrstuvwxyz"  # Importing `string` would slow every lookup.
_ENGLISH_SHARE = 0.8
OBSCURE = 3
#: What weights are scaled to add up to, unless they are smaller whole numbers already. Rounding
#: may add up to one for each word, and the search has room for that.
WEIGHT_SCALE = 1_000_000
#: What the answers weigh together, beside the weights below for words that are not answers. Those
#: of today's game then come to 4%, as they did in its 99 puzzles to 28 November 2026.
ALL_ANSWERS_WEIGHT = 16_000_000
#: A word of `likely`; one of `everyday` or rarer.txt; an everyday plural; any other word or plural.
LIKELY_WEIGHT, _COMMON_WEIGHT, _EVERYDAY_PLURAL_WEIGHT = 4000, 350, 30
OBSCURE_WEIGHT, _PLURAL_WEIGHT = 25, 2


@dataclass(frozen=True, repr=False)
class WordList:
    """Distinct words of one length, in their stored form and sorted."""

    name: str
    words: tuple[str, ...]
    #: How the list spells each word that is stored in another form.
    spellings: Mapping[str, str] = field(default_factory=dict, compare=False, kw_only=True)

    def __repr__(self) -> str:
        return f"<WordList {self.name}: {counted(len(self.words), 'word')}>"

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __len__(self) -> int:
        return len(self.words)

    def __getitem__(self, index: int) -> str:
        return self.words[index]

    @property
    def spelt(self) -> list[str]:
        """The words as the list spells them."""
        return [self.spellings.get(word, word) for word in self.words]

    @property
    def sha256(self) -> str:
        import hashlib  # Slow to load, and lookup never needs it.

        return hashlib.sha256("".join(word + "\n" for word in self.words).encode()).hexdigest()

    @property
    def is_bundled(self) -> bool:
        return self.name in (*BUNDLED_LISTS, USUAL_GUESSES) and self == bundled_list(self.name)


@dataclass(frozen=True, repr=False)
class History(WordList):
    """Past answers that have been read and checked."""

    #: Each puzzle number that is known, with its answer, oldest first.
    days: tuple[tuple[int, str], ...] = ()

    @property
    def undated(self) -> frozenset[str]:
        return frozenset(self.words).difference(word for _, word in self.days)

    @property
    def starts_at_first_puzzle(self) -> bool:
        return bool(self.days) and self.days[0][0] == 0

    def added_to(self, earlier: WordList) -> "History":
        if not self:
            return History(earlier.name, earlier.words)
        return replace(self, words=tuple(sorted({*earlier, *self})))


#: Given as a history, it sets aside even the past answers that a tree was built with.
NO_HISTORY = History("none", ())


@cache
def bundled_list(name: str) -> WordList:
    if name == USUAL_GUESSES:
        is_offensive = bundled_set("offensive").__contains__
        return WordList(name, tuple(filterfalse(is_offensive, bundled_list("accepted").words)))
    return WordList(name, tuple(read_text(bundled_path("data", name + ".txt")).split()))


@cache
def bundled_set(name: str) -> frozenset[str]:
    return frozenset(bundled_list(name).words)


def is_english(words: WordList) -> bool:
    """Whether Wordle accepts these words, give or take a few names."""
    return len(bundled_set("accepted").intersection(words)) >= _ENGLISH_SHARE * len(words)


def caveat_for(answers: WordList) -> str:
    """What whoever plays by these answers should know about them, if anything."""
    if answers.name == "original" and answers.is_bundled:
        return "The original list lacks 48 real answers (to August 2026), such as GUANO and GIZMO."
    return ""


def named_list(name: str, words: Iterable[str]) -> WordList:
    """Make a list from clean words; `name` may be the path that they came from."""
    return WordList(os.path.basename(name), tuple(sorted(set(words))))


def spelt_list(name: str, spellings: Iterable[str], alphabet: Alphabet) -> WordList:
    """Make a list from words as they are spelt. Of several for one stored word, the first stays."""
    spellings = list(spellings)
    casing = alphabet.seen_in(spellings)
    first = {casing.lower(each): casing.spelling_of(each) for each in reversed(spellings)}
    differing = {word: spelling for word, spelling in first.items() if spelling != word}
    return WordList(os.path.basename(name), tuple(sorted(first)), spellings=differing)


@dataclass(frozen=True, repr=False)
class Weights:
    """How likely each answer is: whole numbers, not all zero, in the order of the answer list."""

    name: str
    values: tuple[int, ...]
    #: The answers already played, if the weights are the real game's odds after those.
    history: WordList | None = None

    def __repr__(self) -> str:
        return f"<Weights {self.name}>"


@dataclass(frozen=True, repr=False)
class Lists:
    """The words of a game. Answers and cover words may be guessed even if `guesses` lacks them."""

    answers: WordList
    guesses: WordList
    cover: WordList | None = None
    weights: Weights | None = None
    prefer: WordList | None = None
    avoid: WordList | None = None
    #: What `--alphabet` and the flags beside it chose. `casing` adds what the words show.
    alphabet: Alphabet = LETTERS
    #: The code that `--language` gave, if it was given.
    language: str = ""
    #: The words that the player's game has taken, though these lists lack them.
    unlisted: frozenset[str] = frozenset()

    __repr__ = short_repr

    @property
    def length(self) -> int:
        return len(self.answers.words[0])

    @cached_property
    def answer_set(self) -> frozenset[str]:
        return frozenset(self.answers.words)

    @cached_property
    def weight_of(self) -> dict[str, int]:
        """Each answer's weight, which is 1 if there are no weights."""
        if self.weights is None:
            return dict.fromkeys(self.answers.words, 1)
        return dict(zip(self.answers.words, self.weights.values, strict=True))

    @cached_property
    def targets(self) -> frozenset[str]:
        """Every word that a tree must solve."""
        return self.answer_set.union(self.cover.words if self.cover else ())

    @cached_property
    def playable(self) -> frozenset[str]:
        return self.targets.union(self.guesses.words)

    @cached_property
    def casing(self) -> Alphabet:
        """Turns what people type into stored words, and those into what people see."""
        spellings: dict[str, str] = {}
        # Where the lists spell a word differently, the answers have the last say.
        for part in filter(None, (self.guesses, self.cover, self.answers)):
            if spellings:
                spellings = {word: spellings[word] for word in spellings.keys() - part.words}
            spellings |= part.spellings
        casing = self.alphabet.seen_in(self.answers.words + self.guesses.words)
        return casing._replace(spellings=spellings or None)

    @cached_property
    def _is_english_game(self) -> bool:
        return self.guesses.is_bundled

    @cached_property
    def known(self) -> frozenset[str]:
        """Every word that a real game might hide or accept, even if the tree never heard of it."""
        return self.playable.union(
            bundled_list("accepted") if self._is_english_game else self.unlisted
        )

    def _knows(self, word: str) -> bool:
        """Most played words are answers, which spares a lookup from gathering all the rest."""
        return word in self.answer_set or word in self.known

    @cached_property
    def avoided(self) -> frozenset[str]:
        return frozenset(self.avoid.words if self.avoid else ())

    @cached_property
    def offensive(self) -> frozenset[str]:
        """Those of the game's language, where there is a list of them, and else the English."""
        path = bundled_path("data", os.path.join("offensive", f"{self.language}.txt"))
        if not os.path.exists(path):
            return bundled_set("offensive")
        # Many lists have no accents, though their game is not told to fold them.
        spellings = read_text(path).split()
        casings = self.casing, self.casing._replace(fold_accents=True)
        kept, bare = ({casing.lower(word) for word in spellings} for casing in casings)
        return frozenset(kept | bare if "".join(self.answers).isascii() else kept)

    @cached_property
    def unwelcome(self) -> frozenset[str]:
        """The words that lose every tie."""
        return self.avoided | self.offensive

    @cached_property
    def obscurity(self) -> Callable[[str], int]:
        """0 for an answer, then 1 if `likely`, 2 if preferred or everyday, and else OBSCURE."""
        likely, everyday = (
            bundled_list(name).words if self._is_english_game else ()
            for name in ("likely", "everyday")
        )
        ranks: dict[str, int] = defaultdict(repeat(OBSCURE).__next__)
        for rank, words in ((2, self.prefer or everyday), (1, likely), (0, self.answers)):
            ranks.update(dict.fromkeys(words, rank))
        return ranks.__getitem__

    def unlisted_weight(self, word: str) -> int:
        """How likely a word is if it is not an answer. The real game never hides a plain plural."""
        if word in self.unwelcome:
            return 1
        obscurity, is_english = self.obscurity(word), self._is_english_game
        if obscurity < 2:
            return LIKELY_WEIGHT
        if is_english and word[-1] == "s" and word[-2] not in "sui":
            return _PLURAL_WEIGHT if obscurity == OBSCURE else _EVERYDAY_PLURAL_WEIGHT
        is_common = obscurity < OBSCURE or (is_english and word in bundled_set("rarer"))
        return _COMMON_WEIGHT if is_common else OBSCURE_WEIGHT

    def familiar_first(self, words: Iterable[str]) -> list[str]:
        """The order in which words win a tie, with the unwelcome ones last."""
        ordered = sorted(words)
        # Several stable sorts with built-in keys are much quicker than one with a Python key.
        for key in (self.obscurity, self.unwelcome.__contains__, self.avoided.__contains__):
            ordered.sort(key=key)
        return ordered

    def likeliest_first(self, words: Iterable[str]) -> list[str]:
        """The answers by their weights, and then the other words by theirs."""
        ordered, is_answer = self.familiar_first(words), self.answer_set.__contains__
        answers = sorted(filter(is_answer, ordered), key=self.weight_of.__getitem__, reverse=True)
        others = sorted(filterfalse(is_answer, ordered), key=self.unlisted_weight, reverse=True)
        return answers + others

    def with_fewer_answers(self, answers: WordList) -> "Lists":
        """Each keeps its weight."""
        values = tuple(map(self.weight_of.__getitem__, answers))
        weights = self.weights and replace(self.weights, values=values)
        return replace(self, answers=answers, weights=weights)

    def with_offensive_guesses(self) -> "Lists":
        """With all the accepted words as guesses, if the usual ones were taken by default."""
        is_usual = self.guesses.name == USUAL_GUESSES
        return replace(self, guesses=bundled_list("accepted")) if is_usual else self

    def openers(self, allow_offensive: bool) -> list[str]:
        """The guesses that a search for opening words may choose from."""
        return [w for w in self.guesses.words if allow_offensive or w not in self.unwelcome]

    def played_word(self, typed: str) -> str:
        """As `known_word`. But a list of one's own is never quite the game's, so may lack it."""
        word = self.casing.lower(typed.strip())
        is_spelt = len(word) == self.length and self.free_letters.issuperset(word)
        return word if is_spelt else self.known_word(typed)

    @cached_property
    def free_letters(self) -> frozenset[str]:
        """Any word of these letters is taken as played. The bundled lists have none."""
        if self._is_english_game:
            return frozenset()
        letters = frozenset("".join(self.playable) + self.alphabet.tiles)
        # A short list need not have every letter of the Latin alphabet.
        is_latin = not self.alphabet.tiles and not letters.isdisjoint(_LATIN)
        return letters.union(_LATIN) if is_latin else letters

    def taking(self, word: str) -> "Lists":
        """The lists after the player's game has accepted this word."""
        return self if self._knows(word) else replace(self, unlisted=self.unlisted | {word})

    def remark_on(self, word: str) -> str:
        """What to tell someone who has played this word."""
        if self._knows(word):
            return ""
        return f"{self.casing.upper(word)} is not in the word list, but is taken as played."

    def known_word(self, typed: str) -> str:
        """The stored form of a word that someone typed, which the game must accept."""
        word = self.casing.lower(typed.strip())
        if len(word) != self.length:
            raise InputError(
                f"{quoted(typed)} has {len(word)} letters, but these words have {self.length}."
            )
        if not self._knows(word):
            raise InputError(
                f"{quoted(typed)} is not in the guess list ({self.guesses.name}). "
                "Check the spelling."
            )
        return word
