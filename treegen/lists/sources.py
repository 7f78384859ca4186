"""From the names, paths and words that people give to the lists of a game."""

import logging
import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any

from treegen.errors import InputError, check_range, flag, printable, quoted
from treegen.files import FilePath, read_text
from treegen.lists.history import read_history
from treegen.lists.language import (
    commonness,
    everyday_list,
    frequency_weights,
    language_code,
    zipf_frequencies,
)
from treegen.lists.listfile import (
    check_length,
    clean_words,
    distinct_words,
    parse_words,
    read_cells,
    tiles_named,
)
from treegen.lists.odds import nyt_weights
from treegen.lists.weights import NYT, WeightSource, read_weights, summed, weights_by_word
from treegen.lists.wordlists import (
    BUNDLED_LISTS,
    USUAL_GUESSES,
    Lists,
    Weights,
    WordList,
    bundled_list,
    is_english,
    named_list,
    spelt_list,
)
from treegen.rules.letters import LETTERS, Alphabet, SameLetters, groups_to_offer

#: A bundled list's name, a file, or the words themselves.
ListSource = FilePath | WordList | Iterable[str]

log = logging.getLogger(__name__)


class Joined(tuple[ListSource, ...]):
    """Several lists to load as one. Unlike in a plain tuple, no string is taken for a word."""


def load_words(
    source: ListSource | Joined,
    alphabet: Alphabet = LETTERS,
    with_counts: list[str] | None = None,
    language: str = "",
) -> WordList:
    """Load a bundled list by name, read a file, or clean up the words given.

    Each file that has counts beside its words is added to `with_counts`. With a `language`, the
    commonest of a word's spellings is kept, and not the first.
    """
    if isinstance(source, WordList):
        return _respelt(source, alphabet)
    if isinstance(source, Joined):
        parts = [load_words(each, alphabet, with_counts, language) for each in source]
        _check_same_length(parts)
        name = " + ".join(dict.fromkeys(part.name for part in parts))
        return spelt_list(name, (word for part in parts for word in part.spelt), alphabet)
    if not isinstance(source, str | os.PathLike):
        source = list(source)
        if source and all(
            each in BUNDLED_LISTS or isinstance(each, os.PathLike | WordList) for each in source
        ):
            # Nobody means a game in which "original" is the hidden word.
            return load_words(Joined(source), alphabet, with_counts, language)
        in_order = sorted(source, key=commonness(language), reverse=True) if language else source
        return spelt_list("custom", clean_words(in_order, alphabet), alphabet)
    if source in BUNDLED_LISTS:
        return _respelt(bundled_list(str(source)), alphabet)
    origin = printable(source)
    found = read_cells(_list_text(source), origin, alphabet)
    if with_counts is not None and not found.doubt and any(cell.number for cell in found.cells):
        with_counts.append(origin)
    rank = commonness(language) if language else None
    return spelt_list(origin, distinct_words(found.cells, origin, alphabet, rank=rank), alphabet)


def _respelt(words: WordList, alphabet: Alphabet) -> WordList:
    """A list that is already clean, but perhaps by another alphabet's rules."""
    if alphabet == LETTERS and not words.spellings:
        return words
    respelt = spelt_list(words.name, words.spelt, alphabet)
    if strays := [word for word in respelt if not alphabet.spells(word)]:
        raise InputError(
            f"{words.name} has {quoted(min(strays))}, with characters that are not "
            f"{tiles_named(alphabet)}. Give another list, or change {flag('--alphabet')}."
        )
    return replace(words, words=respelt.words, spellings=respelt.spellings)


def _ordered_words(
    source: FilePath,
    alphabet: Alphabet,
    length: int | None,
    by_count: bool = False,
    keep_capitals: bool = False,
) -> list[str]:
    if source in BUNDLED_LISTS:
        words = filter(alphabet.spells, bundled_list(str(source)).words)
        return [word for word in words if length in (None, len(word))]
    return parse_words(
        _list_text(source), printable(source), length, by_count, alphabet, keep_capitals
    )


def _list_text(path: FilePath) -> str:
    if not os.path.exists(path):
        raise InputError(
            f"There is no word list called {printable(path)}. "
            f"Give the path of a file, or one of: {', '.join(BUNDLED_LISTS)}."
        )
    return read_text(path)


def select_words(
    sources: Sequence[FilePath] | FilePath,
    *,
    length: int | None = None,
    within: FilePath | None = None,
    top: int | None = None,
    alphabet: str | None = None,
    fold_accents: bool = False,
    same_letters: SameLetters = None,
    keep_capitals: bool = False,
) -> list[str]:
    """Join lists, dictionaries or frequency tables, filter them, and sort the result."""
    sources = [sources] if isinstance(sources, str | os.PathLike) else sources
    if not sources:
        raise InputError("Name at least one word list or file to take the words from.")
    if top is not None:
        check_range("--top", top, 1)
    if length is not None:
        check_length(length, f"{flag('--length')} is {length}")
    spelling = LETTERS.changed(alphabet, fold_accents, same_letters)
    ordered = partial(_ordered_words, alphabet=spelling, keep_capitals=keep_capitals)
    allowed = None if within is None else spelt_list("", ordered(within, length=length), spelling)
    if allowed:
        length = len(allowed[0])
    parts = {
        printable(source): ordered(source, length=length, by_count=top is not None)
        for source in sources
    }
    _check_same_length([named_list(name, words) for name, words in parts.items() if words])
    spellings = [word for words in parts.values() for word in words]
    joined = spelt_list("", spellings, spelling)
    in_order = dict.fromkeys(map(spelling.seen_in(spellings).lower, spellings))
    kept = set(joined if allowed is None else allowed)
    words = [word for word in in_order if word in kept]
    if not words:
        raise InputError(
            f"No word passes the filters. Check {flag('--length')} and {flag('--within')}."
        )
    return [joined.spellings.get(word, word) for word in sorted(words[:top])]


def load_union(answers: Sequence[ListSource], **others: Any) -> Lists:
    """As `load_lists`, with several lists of answers joined."""
    return load_lists(Joined(answers), **others)


def load_lists(
    answers: ListSource | Joined | None = None,
    guesses: ListSource | None = None,
    cover: ListSource | None = None,
    exclude: ListSource | None = None,
    *,
    weights: WeightSource | None = None,
    history: ListSource | None = None,
    prefer: ListSource | None = None,
    avoid: ListSource | None = None,
    alphabet: str | None = None,
    fold_accents: bool | None = None,
    same_letters: SameLetters = None,
    language: str | None = None,
    like: Lists | None = None,
) -> Lists:
    """Gather a game's lists. What is not given comes from `like`, whose weights follow the words.

    Otherwise the answers are `likely`, and an English game's guesses are the accepted words less
    the offensive ones.
    `weights` is "nyt", a file, or a mapping of word to number. `history` is the answers already
    played, as a file or as words, and implies "nyt". `alphabet`, `fold_accents` and `same_letters`
    are the flags of `treegen build`. A `language`, such as "it", gives the weights and the
    preferred and avoided words, unless those are given too.
    """
    code = language_code(language) if language else like.language if like else ""
    if language and code != "en" and answers is None and like is None:
        raise InputError(f"Give the words of your game with {flag('--answers')}.")
    if history is not None and weights not in (None, NYT):
        raise InputError(
            f"{flag('--history')} works only with the real game's odds ({flag('--weights')} "
            f"{NYT}), not with weights of your own. Leave out one or the other."
        )
    sources = {
        "answers": "likely" if answers is None and like is None else answers,
        "guesses": guesses,
        "cover": cover,
        "prefer": prefer,
        "avoid": avoid,
    }
    spelling = (like.alphabet if like else LETTERS).changed(alphabet, fold_accents, same_letters)
    with_counts: list[str] = []
    given = {
        role: load_words(
            source, spelling, None if role in ("prefer", "avoid") else with_counts, code
        )
        for role, source in sources.items()
        if source is not None
    }
    base = like or Lists(given["answers"], default_guesses(given["answers"], spelling))
    if base.alphabet.symbols and not spelling.symbols:
        raise InputError(
            f"The {flag('--like')} tree has digits or symbols, so {flag('--alphabet')} must name "
            "them."
        )
    kept = {role: getattr(base, role) for role in sources if role not in given}
    chosen: dict[str, Any] = {
        role: words and _respelt(words, spelling) for role, words in kept.items()
    }
    chosen |= given
    _check_same_length([chosen[role] for role in sources if chosen[role]])
    if exclude is not None:
        chosen["answers"] = _without(chosen["answers"], load_words(exclude, spelling))
    lists = replace(base, **chosen, weights=None, alphabet=spelling, language=code)
    if code and (code, lists.playable, lists.answers) != (
        base.language,
        base.playable,
        base.answers,
    ):
        base = _in_language(lists, base)
        lists = replace(
            lists, prefer=given.get("prefer", base.prefer), avoid=given.get("avoid", base.avoid)
        )
    lists = replace(lists, weights=_weigh(lists, base, weights, history))
    if "answers" in given:
        _offer_same_letters(lists.answers, spelling)
    if with_counts and lists.weights is None:
        log.warning(
            f"The numbers beside the words of {' and '.join(dict.fromkeys(with_counts))} are not "
            "used. To make some answers likelier than others, build with "
            f"{flag('--weights')} {with_counts[0]}."
        )
    return lists


def _in_language(lists: Lists, base: Lists) -> Lists:
    """The lists with what their language gives. Whatever `base` has of its own choosing stays."""
    zipf, is_new = zipf_frequencies(lists), lists.language != base.language
    offensive = lists.offensive & lists.playable
    given: dict[str, Any] = {
        "weights": frequency_weights(lists, zipf),
        "prefer": everyday_list(lists.language, zipf),
        "avoid": named_list(f"offensive {lists.language}", offensive) or None,
    }
    for role, name in (("weights", "wordfreq"), ("prefer", "everyday"), ("avoid", "offensive")):
        own = getattr(base, role)
        if own and not is_new and own.name != f"{name} {lists.language}":
            given[role] = _weigh(lists, base, None, None) if role == "weights" else own
    return replace(lists, **given)


def _offer_same_letters(answers: WordList, spelling: Alphabet) -> None:
    if not spelling.same_letters and (groups := groups_to_offer(answers.words)):
        log.warning(
            f"{answers.name} has letters in both a usual and a final form. If your game treats "
            f"them as one tile, give {flag('--same-letters')} {groups}"
        )


def _weigh(
    lists: Lists, base: Lists, weights: WeightSource | None, history: ListSource | None
) -> Weights | None:
    if weights is not None and weights != NYT:
        return read_weights(weights, lists)
    if weights == NYT and not is_english(lists.answers):
        raise InputError(
            f"{flag('--weights')} {NYT} is the odds of the English game, but "
            f"{lists.answers.name} is not English. Give {flag('--language')} instead."
        )
    if history and lists.language not in ("", "en"):
        raise InputError(
            f"{flag('--history')} would replace the odds that {flag('--language')} gives. Leave "
            "out one or the other."
        )
    stored = base.weights
    if weights is None and history is None:
        if stored is None or lists.answers.words == base.answers.words:
            return stored
        if stored.name != NYT:
            by_spelling = dict(zip(base.answers.spelt, stored.values, strict=True))
            return weights_by_word(stored.name, summed(by_spelling, lists), lists)
    is_same_game = lists.length == base.length
    played = stored.history if stored and is_same_game else None
    played = played and _respelt(played, lists.alphabet)
    given = None if history is None else read_history(history, lists)
    if given is not None:
        is_added = given and not given.starts_at_first_puzzle
        played = given.added_to(played) if is_added and played else given
    return nyt_weights(lists.answers, played or None)


def default_guesses(words: WordList, alphabet: Alphabet) -> WordList:
    """The usual ones if the words are English, and else the words alone."""
    return bundled_list(USUAL_GUESSES) if is_english(words) and not alphabet.tiles else words


def _without(answers: WordList, excluded: WordList) -> WordList:
    _check_same_length([answers, excluded])
    kept = set(answers.words).difference(excluded.words)
    if not kept:
        raise InputError(f"Excluding {excluded.name} leaves no answers. Exclude fewer words.")
    log.warning(
        "The real game now repeats answers, so a tree that excludes past ones can lose. Add them "
        f"back with {flag('--cover')} to stay safe."
    )
    spellings = {word: each for word, each in answers.spellings.items() if word in kept}
    return replace(named_list(f"{answers.name} - {excluded.name}", kept), spellings=spellings)


def _check_same_length(lists: Sequence[WordList]) -> None:
    for first, other in pairwise(lists):
        if len(other.words[0]) != len(first.words[0]):
            raise InputError(
                f"{first.name} has words of {len(first.words[0])} letters, but {other.name} has "
                f"words of {len(other.words[0])}. Use lists of one length."
            )
