"""The tree file: versioned JSON with a checksum. docs/files.md describes it."""

import os
from dataclasses import asdict
from typing import Any

import orjson

from treegen.errors import InputError, TreeFileError, printable
from treegen.files import FilePath, bundled_path, read_text, write_file
from treegen.lists.wordlists import Lists, Weights, WordList
from treegen.rules.letters import LETTERS, Alphabet
from treegen.tree.model import Node, Tree, node_data
from treegen.tree.schema import parse_tree

FORMAT = "treegen"
VERSION = 3
DEFAULT_TREE = "safe"


def bundled_trees() -> list[str]:
    """The names of the trees that ship with treegen."""
    names = os.listdir(bundled_path("trees"))
    return sorted(name.removesuffix(".json") for name in names if name.endswith(".json"))


def load(source: FilePath = DEFAULT_TREE) -> Tree:
    """Open a bundled tree by name, or a tree file."""
    if source in bundled_trees():  # Verified before each release, to spare every lookup the wait.
        with open(_locate(source), "rb") as file:
            document = orjson.loads(file.read())
        return parse_tree(document, Node(document["tree"]))
    if was_edited(document := read_document(source), source):
        raise damaged(source, "its checksum does not match, so it was edited after it was saved")
    try:
        return parse_tree(document)
    except InputError as error:
        raise damaged(source, str(error)) from None


def save(tree: Tree, path: FilePath) -> None:
    """Write a tree file, whole or not at all. The same tree always gives the same bytes."""
    write_file(path, file_text(tree).encode())


def file_text(tree: Tree) -> str:
    return orjson.dumps(to_document(tree), option=orjson.OPT_INDENT_2).decode() + "\n"


def read_document(source: FilePath) -> dict[str, Any]:
    """Read the JSON of a tree file of a version that this release knows."""
    try:
        document = orjson.loads(read_text(_locate(source)))
    except orjson.JSONDecodeError as error:
        reason = f"it is cut short or is not JSON (line {error.lineno}: {error.msg})"
        raise damaged(source, reason) from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise TreeFileError(
            f"{printable(source)} is not a treegen tree. "
            "If another tool made it, convert it with `treegen import`."
        )
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise damaged(source, 'its "version" is not a whole number')
    if version > VERSION:
        raise TreeFileError(
            f"{printable(source)} has format version {version}, which is newer than this treegen "
            f"reads (version {VERSION}). Upgrade treegen."
        )
    return document


def to_document(tree: Tree) -> dict[str, Any]:
    """What `save` writes, which is always the newest version of the format."""
    from treegen.tree.stats import stats  # Lookup reads files but never writes them.

    figures = stats(tree).as_json()
    del figures["missing"]
    spellings = tree.lists.casing.spellings
    head = {"format": FORMAT, "version": VERSION}
    body = {
        "options": asdict(tree.options),
        "stats": figures,
        "exceptions": [exception._asdict() for exception in tree.exceptions],
        "forced": tree.forced,
        "lists": _list_entries(tree.lists),
        **({"language": tree.lists.language} if tree.lists.language else {}),
        **({"spellings": dict(sorted(spellings.items()))} if spellings else {}),
        "tree": node_data(tree.root),
    }
    return head | {"checksum": checksum(head | body)} | body


def was_edited(document: dict[str, Any], source: FilePath) -> bool:
    try:
        return document.get("checksum") != checksum(document)
    except orjson.JSONEncodeError:
        raise damaged(source, "it is nested too deeply") from None


def checksum(document: dict[str, Any]) -> str:
    """A CRC of the content, not the layout, so that a reformatted file still opens."""
    import zlib  # A lookup in a bundled tree never needs it.

    content = {key: value for key, value in document.items() if key != "checksum"}
    return f"{zlib.crc32(orjson.dumps(content, option=orjson.OPT_SORT_KEYS)):08x}"


def damaged(source: FilePath, reason: str) -> TreeFileError:
    return TreeFileError(
        f"{printable(source)} is not a usable tree file: {reason.rstrip('.')}. "
        "Build it again, or get a fresh copy."
    )


def _list_entries(lists: Lists) -> dict[str, Any]:
    return {
        "answers": _list_entry(lists.answers),
        "guesses": _list_entry(lists.guesses),
        "cover": lists.cover and _list_entry(lists.cover),
        "weights": lists.weights and _weights_entry(lists.weights),
        "prefer": lists.prefer and _list_entry(lists.prefer),
        "avoid": lists.avoid and _list_entry(lists.avoid),
        **({"alphabet": _alphabet_entry(lists.alphabet)} if lists.alphabet != LETTERS else {}),
    }


def _alphabet_entry(alphabet: Alphabet) -> dict[str, Any]:
    same = {"same_letters": list(alphabet.same_letters)} if alphabet.same_letters else {}
    return {"tiles": alphabet.tiles, "fold_accents": alphabet.fold_accents, **same}


def _weights_entry(weights: Weights) -> dict[str, Any]:
    return {
        "name": weights.name,
        "values": list(weights.values),
        "history": weights.history and _list_entry(weights.history),
    }


def _list_entry(words: WordList) -> dict[str, Any]:
    entry = {"name": words.name, "count": len(words.words), "sha256": words.sha256}
    return entry if words.is_bundled else entry | {"words": " ".join(words.words)}


def _locate(source: FilePath) -> FilePath:
    if source in bundled_trees():
        return bundled_path("trees", f"{source}.json")
    if not os.path.exists(source):
        raise InputError(
            f"There is no tree called {printable(source)}. "
            f"Give the path of a file, or one of: {', '.join(bundled_trees())}."
        )
    return source
