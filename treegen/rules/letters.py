"""What a game's tiles are, and how text becomes tiles. The page's rules.js does the same."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from treegen.errors import InputError, flag, quoted

MIN_LENGTH = 3
MAX_LENGTH = 10

#: These separate, quote or comment out words in lists and rows.
_RESERVED = " ,;|#\"'“”„‘’«»`\\[]{}"
_JAMO = "\u1100-\u11ff"
_SYLLABLES = "\uac00-\ud7a3"


#: Groups of letters: a list of them, or one string with commas between.
SameLetters = str | Iterable[str] | None


class Alphabet(NamedTuple):
    """How a game spells its words, one character to a tile."""

    #: What `--alphabet` named; with none, any letter is a tile.
    tiles: str = ""
    fold_accents: bool = False
    # The words themselves show the rest: see `seen_in`.
    #: I pairs with ı, and İ with i.
    turkish: bool = False
    #: Korean, with a tile for each part of a syllable.
    jamo: bool = False
    right_to_left: bool = False
    #: From `--same-letters`: groups of letters that are one tile, which is the group's first.
    same_letters: tuple[str, ...] = ()
    #: From `Lists.casing`: how the lists spell each word that is stored in another form.
    spellings: Mapping[str, str] | None = None

    def changed(
        self, tiles: str | None, fold_accents: bool | None, same_letters: SameLetters = None
    ) -> "Alphabet":
        """With `--alphabet`, `--fold-accents` and `--same-letters` applied, where not None."""
        tiles = self.tiles if tiles is None else Alphabet().seen_in([tiles]).lower(tiles)
        tiles = "".join(sorted(set(tiles)))
        for tile in tiles:
            if tile in _RESERVED or not tile.isprintable() or _is_mark(tile):
                raise InputError(
                    f"{quoted(tile)} cannot be a tile. Give {flag('--alphabet')} the tiles with "
                    "nothing between them, as in 0123456789."
                )
        folds = self.fold_accents if fold_accents is None else fold_accents
        groups = self.same_letters if same_letters is None else _groups(same_letters)
        return Alphabet(tiles, folds, same_letters=groups)

    def seen_in(self, words: Iterable[str]) -> "Alphabet":
        """With what these words show about their language."""
        words = list(words)
        if (text := "".join(words)).isascii():
            return self
        sides = [unicodedata.bidirectional(letter) for letter in set(text)]
        return self._replace(
            turkish=self.turkish or "ı" in text or "İ" in composed(text),
            jamo=self.jamo or (bool(re.search(f"[{_JAMO}]", text)) and not _are_syllables(words)),
            right_to_left=sides.count("R") + sides.count("AL") > sides.count("L"),
        )

    @property
    def symbols(self) -> str:
        """The tiles that are not letters."""
        return "".join(tile for tile in self.tiles if not tile.isalpha())

    def spells(self, word: str) -> bool:
        """Whether a stored form is all tiles. Accented letters alone are only kept from folding."""
        if not self.tiles or (self.fold_accents and all(_bare(t) != t for t in self.tiles)):
            return word.isalpha()
        return bool(word) and not word.strip(self.tiles)

    def spelling_of(self, text: str) -> str:
        """A word as it was written, but in lower case and with one character for each tile."""
        if text.isascii() and not self.turkish:
            return text.lower()
        text = unicodedata.normalize("NFC", text).replace("İ", "i")
        if self.turkish:
            text = text.replace("I", "ı")
        text = unicodedata.normalize("NFC", text.lower())
        if self.fold_accents:
            text = "".join(each for each in text if not _is_mark(each))
        if self.jamo:
            text = re.sub(f"[{_SYLLABLES}]", lambda s: unicodedata.normalize("NFD", s[0]), text)
        return text

    def lower(self, text: str) -> str:
        """The form in which words are stored and scored. Both sigmas are one tile, Σ."""
        text = self.spelling_of(text).replace("ς", "σ")
        if self.fold_accents and not text.isascii():
            text = "".join(each if each in self.tiles else _bare(each) for each in text)
        return text.translate(_tile_of(self.same_letters)) if self.same_letters else text

    def spelt(self, words: str) -> str:
        """A stored word, or several with spaces between, as the lists spell them."""
        if not self.spellings:
            return words
        return " ".join(self.spellings.get(word, word) for word in words.split(" "))

    def upper(self, words: str) -> str:
        """As `spelt`, in capitals. A letter with no single capital (ß) stays, to fill one tile."""
        words = self.spelt(words)
        if self.turkish:
            words = words.replace("i", "İ")
        return "".join(map(_capital, words))

    def as_drawn(self, tiles: str) -> str:
        """A word or a pattern in the order that its tiles stand in, from the left."""
        return tiles[::-1] if self.right_to_left else tiles


#: Any letters, with accents kept.
LETTERS = Alphabet()


def composed(text: str) -> str:
    """Each accent joined to its letter, as NFC does, but with jamo left apart."""
    return re.sub(f"[^{_JAMO}]+", lambda run: unicodedata.normalize("NFC", run[0]), text)


def groups_to_offer(words: Iterable[str]) -> str:
    """For `--same-letters`: the letters that these words hold in both a final and a usual form."""
    letters = {unicodedata.name(letter, ""): letter for letter in sorted(set("".join(words)))}
    usual = {name: name.replace("FINAL ", "").replace("JONGSEONG", "CHOSEONG") for name in letters}
    pairs = ((usual[name], name) for name in letters if name.startswith(("HEBREW", "HANGUL")))
    return ",".join(letters[a] + letters[b] for a, b in pairs if a != b and a in letters)


def _groups(given: str | Iterable[str]) -> tuple[str, ...]:
    """Each group with its plainest letter first, so that ßs and sß store words alike."""
    typed = given.replace(",", " ").split() if isinstance(given, str) else list(given)
    groups = [dict.fromkeys(map(LETTERS.lower, composed(group))) for group in typed]
    seen: set[str] = set()
    for text, group in zip(typed, groups, strict=True):
        if len(group) < 2 or not "".join(group).isalpha() or not seen.isdisjoint(group):
            raise InputError(
                f"{quoted(text)} cannot be a group of {flag('--same-letters')}. Give two or more "
                "letters in each, with commas between the groups and no letter in two, as in "
                "sß,oœ."
            )
        seen.update(group)
    return tuple(sorted("".join(sorted(group, key=_oddness)) for group in groups))


def _oddness(letter: str) -> tuple[bool, bool]:
    return not letter.isascii(), bool(re.search("FINAL|JONGSEONG", unicodedata.name(letter, "")))


@cache
def _tile_of(groups: tuple[str, ...]) -> dict[int, str]:
    return {ord(letter): group[0] for group in groups for letter in group[1:]}


def _capital(letter: str) -> str:
    """Unicode gives Georgian capitals, but Georgians do not write words in them."""
    capital = letter.upper()
    return letter if len(capital) > 1 or "\u10d0" <= letter <= "\u10ff" else capital


def _is_mark(character: str) -> bool:
    return unicodedata.category(character) == "Mn"


def _bare(letter: str) -> str:
    parts = (part for part in unicodedata.normalize("NFD", letter) if not _is_mark(part))
    return unicodedata.normalize("NFC", "".join(parts))


def _are_syllables(words: list[str]) -> bool:
    """Whether jamo are only how a file was saved: its words have one length just when joined."""
    joined = {len(unicodedata.normalize("NFC", word)) for word in words}
    return len(joined) == 1 and min(joined) >= MIN_LENGTH and len(set(map(len, words))) > 1
