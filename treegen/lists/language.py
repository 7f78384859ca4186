"""What a game's language gives it: the odds of its answers, and its everyday words.

Both come from the word frequencies of the wordfreq package, which is an optional extra.
"""

import math
from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from types import ModuleType

from treegen.errors import InputError, flag, quoted
from treegen.lists.weights import whole_numbers
from treegen.lists.wordlists import Lists, Weights, WordList
from treegen.rules.letters import Alphabet

#: A word is everyday from this Zipf frequency, which is once in a million words.
_EVERYDAY_ZIPF = 3
#: Editors choose words that people know, and not the commonest. So a word's weight rises through
#: the everyday frequency, over about this span, and then levels off at 1 above the least.
_ZIPF_SPAN, _LEAST_WEIGHT = 0.4, 0.01
#: In langcodes' measure: pt-BR passes for pt, but Galician does not pass for Spanish.
_MOST_DISTANCE = 10


def language_code(given: str) -> str:
    """The code that wordfreq has for the language."""
    codes = sorted(_wordfreq().available_languages())
    from langcodes import closest_supported_match  # It comes with wordfreq.

    try:
        code = closest_supported_match(given, codes, _MOST_DISTANCE)
    except ValueError:
        code = None
    if code is None:
        raise InputError(
            f"There are no word frequencies for {quoted(given)}. Give {flag('--language')} one of "
            f"these codes: {', '.join(codes)}."
        )
    return code


def commonness(language: str) -> Callable[[str], float]:
    """How common one spelling is."""
    table = _frequencies(language)
    return lambda spelling: table.get(spelling.casefold(), 0)


def zipf_frequencies(lists: Lists) -> dict[str, float]:
    """For each word that wordfreq has, with its spellings added up: CITTA stands for città too."""
    # wordfreq folds case, so it has ss for ß.
    words = {word.casefold(): word for word in sorted(lists.playable)}
    casing, bare = lists.casing, Alphabet(fold_accents=True)
    totals: dict[str, float] = defaultdict(float)
    for spelling, frequency in _frequencies(lists.language).items():
        if len(spelling) <= lists.length + 2:
            stored = casing.lower(spelling)
            if word := words.get(stored) or words.get(bare.lower(stored)):
                totals[word] += frequency
    return {word: math.log10(total) + 9 for word, total in totals.items()}


def frequency_weights(lists: Lists, zipf: dict[str, float]) -> Weights:
    def weight(word: str) -> Fraction:
        known = 1 / (1 + math.exp((_EVERYDAY_ZIPF - zipf.get(word, 0)) / _ZIPF_SPAN))
        # Whole hundredths of the range, so that every machine rounds alike.
        return Fraction(round((_LEAST_WEIGHT + known * (word not in lists.offensive)) * 100))

    return Weights(f"wordfreq {lists.language}", whole_numbers(list(map(weight, lists.answers))))


def everyday_list(language: str, zipf: dict[str, float]) -> WordList | None:
    words = tuple(sorted(word for word, each in zipf.items() if each >= _EVERYDAY_ZIPF))
    return WordList(f"everyday {language}", words) if words else None


def _frequencies(language: str) -> dict[str, float]:
    table: dict[str, float] = _wordfreq().get_frequency_dict(language)
    return table


def _wordfreq() -> ModuleType:
    try:
        import wordfreq
    except ImportError:
        raise InputError(
            f"{flag('--language')} needs the word frequencies of the wordfreq package. "
            "Install it with: pip install wordfreq"
        ) from None
    module: ModuleType = wordfreq
    return module
