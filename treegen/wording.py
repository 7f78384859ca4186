"""The words of pages, sheets and pictures, in the game's language. The terminal stays in English.

A message is a whole English sentence, with placeholders in braces. Each language has a gettext
catalogue in locales/, which docs/catalogues.py keeps in step with the source.

The install for playing alone has no babel, yet loads this module, so babel is imported on use.
"""

import io
import os
from collections.abc import Iterable
from functools import cache
from gettext import GNUTranslations, NullTranslations, c2py
from typing import Any

FOLDER = os.path.join(os.path.dirname(__file__), "locales")
ENGLISH = "en"
#: Every language's rule for plurals repeats each hundred, from 100 on.
_PLURAL_COUNTS = 200


class Wording:
    def __init__(self, language: str) -> None:
        from babel import Locale

        #: For HTML's `lang`.
        self.language = language
        self._locale = Locale.parse(language)
        self._translations = NullTranslations() if language == ENGLISH else _read(language)

    def translated(self, message: str) -> str:
        """With its placeholders still to be filled."""
        return self._translations.gettext(message)

    def say(self, message: str, /, **values: object) -> str:
        return self.translated(message).format(**values)

    def say_count(self, one: str, many: str, count: int, /, **values: object) -> str:
        """The message that suits the count, which fills its `{count}`."""
        message = self._translations.ngettext(one, many, count)
        return message.format(count=self.number(count), **values)

    def number(self, value: float, decimals: int = 0) -> str:
        from babel.numbers import format_decimal

        return format_decimal(round(value, decimals), _pattern(decimals), self._locale)

    def percent(self, share: float, decimals: int = 0) -> str:
        from babel.numbers import format_percent

        usual = self._locale.percent_formats[None].pattern
        return format_percent(share, usual.replace("#,##0", _pattern(decimals)), self._locale)

    def joined(self, items: Iterable[str]) -> str:
        """As in "A, B and C"."""
        from babel.lists import format_list

        locale = "en_GB" if self.language == ENGLISH else self._locale
        return format_list(list(items), locale=locale)

    def for_scripts(self) -> dict[str, Any]:
        """What say.js needs. A message with plurals has a list of forms."""
        from babel.messages.pofile import read_po

        if self.language == ENGLISH:
            forms = [int(count != 1) for count in range(_PLURAL_COUNTS)]
            return {"language": ENGLISH, "messages": {}, "forms": forms}
        with open(_path(self.language), "rb") as file:
            catalogue = read_po(file)
        in_scripts = (each for each in catalogue if "script" in each.auto_comments)
        return {
            "language": self.language,
            "messages": {m.id[0] if m.pluralizable else m.id: m.string for m in in_scripts},
            "forms": list(map(c2py(catalogue.plural_expr), range(_PLURAL_COUNTS))),
        }


def translatable(message: str) -> str:
    """Marks a message for the catalogues, where it is kept as data and said later."""
    return message


@cache
def wording_for(language: str) -> Wording:
    """English, for a game that names no language or one with no catalogue."""
    return Wording(language if has_catalogue(language) else ENGLISH)


def has_catalogue(language: str) -> bool:
    return os.path.isfile(_path(language))


def _path(language: str) -> str:
    return os.path.join(FOLDER, f"{language}.po")


def _read(language: str) -> GNUTranslations:
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    with open(_path(language), "rb") as file:
        write_mo(compiled, read_po(file))
    compiled.seek(0)
    return GNUTranslations(compiled)


def _pattern(decimals: int) -> str:
    return "#,##0" + ("." + "0" * decimals) * bool(decimals)
