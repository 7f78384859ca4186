"""What a game's tiles are, and how text becomes tiles. The page's rules.js does the same."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from treegen.errors import InputError, quoted

MIN_LENGTH = 3
MAX_LENGTH = 10

#: These separate, quote or comment out words in lists and rows.
_RESERVED = " ,;|#\"'“”„‘’«»`\\[]{}"
_JAMO = "\u1100-\u11ff"
_SYLLABLES = "\uac00-\ud7a3"
#: Yi syllables: letters with no case, which no list of digits or symbols will hold.
_STAND_INS = "".join(map(chr, range(0xA000, 0xA100)))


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

    def changed(self, tiles: str | None, fold_accents: bool | None) -> "Alphabet":
        """With `--alphabet` and `--fold-accents` applied, where they are not None."""
        tiles = self.tiles if tiles is None else Alphabet().seen_in([tiles]).lower(tiles)
        tiles = "".join(sorted(set(tiles)))
        for tile in tiles:
            if tile in _RESERVED or not tile.isprintable() or _is_mark(tile):
                raise InputError(
                    f"{quoted(tile)} cannot be a tile. Give --alphabet the tiles with nothing "
                    "between them, as in 0123456789."
                )
        folds = self.fold_accents if fold_accents is None else fold_accents
        alphabet = Alphabet(tiles, folds)
        if len(alphabet.symbols) > len(_STAND_INS):
            raise InputError(f"--alphabet may hold up to {len(_STAND_INS)} digits and symbols.")
        return alphabet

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

    def lower(self, text: str) -> str:
        """The form in which words are stored. Both sigmas are one tile, Σ, in the game."""
        if text.isascii() and not self.turkish:
            return text.lower()
        text = unicodedata.normalize("NFC", text).replace("İ", "i")
        if self.turkish:
            text = text.replace("I", "ı")
        text = unicodedata.normalize("NFC", text.lower()).replace("ς", "σ")
        if self.fold_accents:
            text = "".join(each if each in self.tiles else _bare(each) for each in text)
        if self.jamo:
            text = re.sub(f"[{_SYLLABLES}]", lambda s: unicodedata.normalize("NFD", s[0]), text)
        return text

    def upper(self, word: str) -> str:
        """The form in which words are shown. A letter with no single capital (ß) stays."""
        if self.turkish:
            word = word.replace("i", "İ")
        return "".join(map(_capital, word))

    def as_drawn(self, tiles: str) -> str:
        """A word or a pattern in the order that its tiles stand in, from the left."""
        return tiles[::-1] if self.right_to_left else tiles

    def disguised(self, word: str) -> str:
        """With a letter for each symbol, so that a reader of lists or rows takes it for a word."""
        return word.translate(dict(zip(map(ord, self.symbols), _STAND_INS, strict=False)))

    def undisguised(self, text: str) -> str:
        return text.translate(dict(zip(map(ord, _STAND_INS), self.symbols, strict=False)))


#: Any letters, with accents kept.
LETTERS = Alphabet()


def composed(text: str) -> str:
    """Each accent joined to its letter, as NFC does, but with jamo left apart."""
    return re.sub(f"[^{_JAMO}]+", lambda run: unicodedata.normalize("NFC", run[0]), text)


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
