"""Letter case that keeps one letter to one tile, which `str.upper` and `casefold` do not."""

import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

MIN_LENGTH = 3
MAX_LENGTH = 10


class Casing(NamedTuple):
    """The case rules of a word list. Turkish pairs I with ı and İ with i."""

    turkish: bool = False

    @classmethod
    def of(cls, words: Iterable[str]) -> "Casing":
        text = unicodedata.normalize("NFC", "".join(words))
        return cls(turkish="ı" in text or "İ" in text)

    def lower(self, text: str) -> str:
        """The form in which words are stored. Both sigmas are one tile, Σ, in the game."""
        text = unicodedata.normalize("NFC", text).replace("İ", "i")
        if self.turkish:
            text = text.replace("I", "ı")
        return unicodedata.normalize("NFC", text.lower()).replace("ς", "σ")

    def upper(self, word: str) -> str:
        """The form in which words are shown. A letter with no single capital (ß) stays."""
        if self.turkish:
            word = word.replace("i", "İ")
        return "".join(letter if len(letter.upper()) > 1 else letter.upper() for letter in word)
