"""Turning the JSON of a tree file, which is untrusted, into a `Tree`.

Each version of the format only adds keys, so an older file is read as the newest with those absent.
"""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, repeat
from typing import Any, TypeVar

from treegen.errors import InputError, quoted
from treegen.lists.wordlists import (
    BUNDLED_LISTS,
    MAX_WORDS,
    USUAL_GUESSES,
    WEIGHT_SCALE,
    Lists,
    Weights,
    WordList,
    bundled_list,
)
from treegen.rules.letters import LETTERS, MAX_LENGTH, MIN_LENGTH, Alphabet
from treegen.tree.model import MAX_DEPTH, Node, PrefixException, Tree
from treegen.tree.options import Options

T = TypeVar("T")

_JSON_NAMES = {dict: "an object", list: "a list", str: "text", int: "a number", bool: "a boolean"}
_OPTION_TYPES: dict[str, type] = {
    "leave_at": int,
    "strategy": str,
    "max_guesses": int,
    "mode": str,
    "repair": bool,
    "allow_losses": bool,
}
_LIST_KEYS = ("answers", "guesses", "cover", "weights", "prefer", "avoid", "alphabet")


def parse_tree(document: dict[str, Any], root: Node | None = None) -> Tree:
    """Check every type, word and pattern; whether the patterns are true is left to `verify`.

    A tree that ships with treegen gives its `root`, whose nodes go unchecked to save lookup time.
    """
    lists = _parse_lists(_field(document, "lists", dict))
    if "spellings" in document:
        lists = _with_spellings(lists, _field(document, "spellings", dict))
    if "language" in document:
        lists = replace(lists, language=_parse_language(document))
    options = _parse_options(_field(document, "options", dict))
    if root is None:
        if outside := _unplayable(options.prefix, lists):
            _refuse_unknown(outside - lists.known)
        _check_nodes(nodes := document.get("tree", {}), lists, options.prefix)
        root = Node(nodes)
    tree = Tree(
        root,
        lists,
        options,
        tuple(_parse_exception(entry, lists) for entry in _field(document, "exceptions", list)),
        _field(_field(document, "stats", dict), "proven", bool),
        _parse_forced(document),
    )
    _check_exceptions(tree)
    _check_forced(tree)
    return tree


def _check_exceptions(tree: Tree) -> None:
    for exception in tree.exceptions:
        node = tree.walk(exception.patterns)
        in_prefix = 0 < len(exception.patterns) < len(tree.options.prefix)
        if not in_prefix or node is None or node.guess != exception.guess:
            raise InputError(
                f"the exception {quoted(exception.guess)} is not where it is said to be"
            )


def _check_forced(tree: Tree) -> None:
    for patterns in tree.forced:
        if (node := tree.walk(patterns)) is None or node.guess not in tree.lists.avoided:
            raise InputError(
                f'"forced" names {quoted(" ".join(patterns))}, where no avoided word is played'
            )


def _check_keys(entries: dict[str, Any], known: Iterable[str], section: str) -> None:
    """A key that we ignored might change what the tree means."""
    if unknown := set(entries).difference(known):
        raise InputError(f'{quoted(min(unknown))} under "{section}" is not a key of the format')


def _field(parent: object, key: str, kind: type[T]) -> T:
    value = parent.get(key) if isinstance(parent, dict) else None
    if type(value) is not kind:
        raise InputError(f'"{key}" is missing or is not {_JSON_NAMES[kind]}')
    return value


def _strings(parent: object, key: str) -> tuple[str, ...]:
    values = _field(parent, key, list)
    if not set(map(type, values)) <= {str}:
        raise InputError(f'"{key}" holds something other than text')
    return tuple(values)


def _unplayable(words: Iterable[str], lists: Lists) -> set[str]:
    """Quicker than `lists.playable`, which lookup would have to build."""
    if unknown := set(words) - lists.targets:
        unknown.difference_update(lists.guesses.words)
    return unknown


def _refuse_unknown(words: set[str]) -> None:
    if words:
        raise InputError(f"{quoted(min(words))} is in none of its word lists")


def _parse_lists(entries: dict[str, Any]) -> Lists:
    _check_keys(entries, _LIST_KEYS, "lists")
    alphabet = _parse_alphabet(entries)
    answers, guesses = (_parse_list(entries, key, alphabet) for key in ("answers", "guesses"))
    cover, prefer, avoid = (
        _optional_list(entries, key, alphabet) for key in ("cover", "prefer", "avoid")
    )
    weights = None
    if entries.get("weights") is not None:
        weights = _parse_weights(_field(entries, "weights", dict), answers, alphabet)
    parts = (answers, guesses, cover, prefer, avoid, weights and weights.history)
    if len({len(part.words[0]) for part in parts if part}) > 1:
        raise InputError("its word lists have different word lengths")
    return Lists(answers, guesses, cover, weights, prefer, avoid, alphabet)


def _parse_language(document: dict[str, Any]) -> str:
    code = _field(document, "language", str)
    if not (code.isascii() and code.isalpha() and len(code) <= 3):
        raise InputError(f"{quoted(code)} is not the code of a language")
    return code


def _with_spellings(lists: Lists, spellings: dict[str, Any]) -> Lists:
    _refuse_unknown(_unplayable(spellings, lists))
    for word, spelt in spellings.items():
        if type(spelt) is not str or len(spelt) != len(word) or lists.casing.lower(spelt) != word:
            raise InputError(f'"spellings" gives {quoted(word)} the letters of another word')

    def with_own(part: WordList) -> WordList:
        return replace(part, spellings={w: spellings[w] for w in part if w in spellings})

    answers, guesses = with_own(lists.answers), with_own(lists.guesses)
    cover = lists.cover and with_own(lists.cover)
    return replace(lists, answers=answers, guesses=guesses, cover=cover)


def _parse_alphabet(entries: dict[str, Any]) -> Alphabet:
    if entries.get("alphabet") is None:
        return LETTERS
    entry = _field(entries, "alphabet", dict)
    _check_keys(entry, ("tiles", "fold_accents", "same_letters"), "alphabet")
    same = _strings(entry, "same_letters") if "same_letters" in entry else ()
    return LETTERS.changed(_field(entry, "tiles", str), _field(entry, "fold_accents", bool), same)


def _parse_weights(entry: dict[str, Any], answers: WordList, alphabet: Alphabet) -> Weights:
    _check_keys(entry, ("name", "values", "history"), "weights")
    values = _field(entry, "values", list)
    if len(values) != len(answers.words):
        raise InputError("it does not have one weight for each answer")
    if set(map(type, values)) != {int} or min(values) < 0:
        raise InputError("a weight is not a whole number of 0 or more")
    if not 0 < sum(values) <= WEIGHT_SCALE + MAX_WORDS:
        raise InputError(f"its weights do not add up to between 1 and {WEIGHT_SCALE + MAX_WORDS:,}")
    return Weights(_name(entry), tuple(values), _optional_list(entry, "history", alphabet))


def _name(entry: dict[str, Any]) -> str:
    name = _field(entry, "name", str)
    if not name.isprintable():
        raise InputError(f"the list name {quoted(name)} has control characters")
    return name


def _optional_list(parent: dict[str, Any], key: str, alphabet: Alphabet) -> WordList | None:
    return None if parent.get(key) is None else _parse_list(parent, key, alphabet)


def _parse_list(parent: dict[str, Any], key: str, alphabet: Alphabet) -> WordList:
    entry = _field(parent, key, dict)
    _check_keys(entry, ("name", "count", "sha256", "words"), key)
    name = _name(entry)
    if "words" not in entry and name in (*BUNDLED_LISTS, USUAL_GUESSES):
        return bundled_list(name)
    words = _field(entry, "words", str).split(" ")
    length = len(words[0])
    for word in words:
        if not (
            alphabet.spells(word) and len(word) == length and MIN_LENGTH <= length <= MAX_LENGTH
        ):
            raise InputError(f"{quoted(word)} in the list {name} is not a word like the others")
    return WordList(name, tuple(sorted(set(words))))


def _parse_options(entries: dict[str, Any]) -> Options:
    _check_keys(entries, ("prefix", "width", "aim", *_OPTION_TYPES), "options")
    values: dict[str, Any] = {
        key: _field(entries, key, kind) for key, kind in _OPTION_TYPES.items()
    }
    for key in ("width", "aim"):
        values[key] = None if entries.get(key) is None else _field(entries, key, int)
    return Options(prefix=_strings(entries, "prefix"), **values)


def _parse_forced(document: dict[str, Any]) -> tuple[tuple[str, ...], ...]:
    places = _field(document, "forced", list) if "forced" in document else []
    return tuple(_strings({"forced": place}, "forced") for place in places)


def _parse_exception(entry: object, lists: Lists) -> PrefixException:
    bucket = _strings(entry, "bucket")
    _refuse_unknown(_unplayable(bucket, lists))
    return PrefixException(_strings(entry, "patterns"), _field(entry, "guess", str), bucket)


def _check_nodes(root: object, lists: Lists, prefix: tuple[str, ...]) -> None:
    """Check a level at a time, in bulk, since every lookup waits for this."""
    leaves: list[str] = []
    guesses: list[str] = []
    patterns: set[str] = set()
    level: list[Any] = [root]
    for _ in range(MAX_DEPTH + 1):
        leaves += [node for node in level if type(node) is str]
        words, branches = _unpack([node for node in level if type(node) is not str], lists.length)
        guesses += words
        patterns.update(*branches)
        level = list(chain.from_iterable(map(dict.values, branches)))
    if level:
        raise InputError(f"it is more than {MAX_DEPTH} guesses deep, which is the limit")
    for pattern in patterns:
        if len(pattern) != lists.length or pattern.strip("GYB"):
            raise InputError(f"{quoted(pattern)} is not a pattern")
    _refuse_unknown(_unplayable(guesses, lists).difference(prefix))
    _check_leaves(leaves, lists)


def _unpack(forks: list[Any], length: int) -> tuple[list[str], list[dict[str, Any]]]:
    """The guesses and branches of nodes that are not bare words."""
    if not set(map(type, forks)) <= {dict}:
        raise InputError("a node is neither a word nor an object")
    guesses, branches = ([node.get(key) for node in forks] for key in ("guess", "next"))
    if not (
        set(map(type, guesses)) <= {str} and set(map(type, branches)) <= {dict} and all(branches)
    ):
        raise InputError('a node lacks a word as its "guess", or branches as its "next"')
    if list(map(dict.get, branches, repeat("G" * length), guesses)) != guesses:
        raise InputError("an all-green branch leads to a word other than the guess")
    return guesses, branches


def _check_leaves(leaves: list[str], lists: Lists) -> None:
    if (found := set(leaves)) != lists.targets:
        word = min(found ^ lists.targets)
        problem = "has no leaf" if word in lists.targets else "is a leaf but not a word to solve"
        raise InputError(f"{quoted(word)} {problem}")
    if len(leaves) != len(lists.targets):
        raise InputError("a word has more than one leaf")
