"""Turning the JSON of a tree file, which is untrusted, into a `Tree`."""

from itertools import chain, repeat
from typing import Any, TypeVar

from treegen.errors import InputError, quoted
from treegen.lists.wordlists import BUNDLED_LISTS, Lists, WordList, bundled_list
from treegen.rules.letters import MAX_LENGTH, MIN_LENGTH
from treegen.tree.model import MAX_DEPTH, Node, NodeData, PrefixException, Tree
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


def parse_tree(document: dict[str, Any], trusted: bool = False) -> Tree:
    """Check every type, word and pattern; whether the patterns are true is left to `verify`.

    The nodes of a `trusted` tree, one that ships with treegen, go unchecked to save lookup time.
    """
    lists = _parse_lists(_field(document, "lists", dict))
    root: NodeData = document.get("tree", {})
    if not trusted:
        _check_nodes(root, lists)
    tree = Tree(
        Node(root),
        lists,
        _parse_options(_field(document, "options", dict), lists),
        tuple(_parse_exception(entry, lists) for entry in _field(document, "exceptions", list)),
        _field(_field(document, "stats", dict), "proven", bool),
    )
    for exception in tree.exceptions:
        node = tree.walk(exception.patterns)
        in_prefix = 0 < len(exception.patterns) < len(tree.options.prefix)
        if not in_prefix or node is None or node.guess != exception.guess:
            raise InputError(
                f"the exception {quoted(exception.guess)} is not where it is said to be"
            )
    return tree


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


def _known_words(parent: object, key: str, lists: Lists) -> tuple[str, ...]:
    words = _strings(parent, key)
    _check_playable(words, lists)
    return words


def _check_playable(words: tuple[str, ...], lists: Lists) -> None:
    if unknown := set(words) - lists.targets:
        unknown.difference_update(lists.guesses.words)
    if unknown:
        raise InputError(f"{quoted(min(unknown))} is in none of its word lists")


def _parse_lists(entries: dict[str, Any]) -> Lists:
    answers = _parse_list(_field(entries, "answers", dict))
    guesses = _parse_list(_field(entries, "guesses", dict))
    cover = None if entries.get("cover") is None else _parse_list(entries["cover"])
    if len({len(part.words[0]) for part in (answers, guesses, cover or answers)}) > 1:
        raise InputError("its word lists have different word lengths")
    return Lists(answers, guesses, cover)


def _parse_list(entry: dict[str, Any]) -> WordList:
    name = _field(entry, "name", str)
    if not name.isprintable():
        raise InputError(f"the list name {quoted(name)} has control characters")
    if "words" not in entry and name in BUNDLED_LISTS:
        return bundled_list(name)
    words = _field(entry, "words", str).split(" ")
    length = len(words[0])
    for word in words:
        if not (word.isalpha() and len(word) == length and MIN_LENGTH <= length <= MAX_LENGTH):
            raise InputError(f"{quoted(word)} in the list {name} is not a word like the others")
    return WordList(name, tuple(sorted(set(words))))


def _parse_options(entries: dict[str, Any], lists: Lists) -> Options:
    values: dict[str, Any] = {
        key: _field(entries, key, kind) for key, kind in _OPTION_TYPES.items()
    }
    width = None if entries.get("width") is None else _field(entries, "width", int)
    return Options(prefix=_known_words(entries, "prefix", lists), width=width, **values)


def _parse_exception(entry: object, lists: Lists) -> PrefixException:
    return PrefixException(
        _strings(entry, "patterns"),
        _field(entry, "guess", str),
        _known_words(entry, "bucket", lists),
    )


def _check_nodes(root: object, lists: Lists) -> None:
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
    _check_playable(tuple(guesses), lists)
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
