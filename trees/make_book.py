"""Writes books/safe-hard.json: the builder's word wherever it beats the policy's in hard mode.

Run it after any change to the policy, since an entry counts on how the policy plays on from it.
Given a folder, it keeps the builder's trees there, and uses them again while they still apply.
"""

import json
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import treegen
from treegen import Options, Row, Tree
from treegen.lists.wordlists import OBSCURE, Lists, named_list
from treegen.play.book import BOOK_PATH, Book, book_key, fingerprint
from treegen.play.policy import Policy
from treegen.play.roster import roster_of
from treegen.rules.buckets import partition
from treegen.tree.model import Node

FIRST_WORDS = """
    about adieu alert alone arise arose audio canoe crane crate dealt dream earth great heart
    house irate learn least later ocean raise roate saint salet share slate stare steam tarse
    tears trace train
"""

Rows = tuple[Row, ...]


class Editor:
    def __init__(self, tree: Tree, kept: Path | None) -> None:
        self._lists, self._kept = tree.lists, kept
        self._policy = Policy(tree.lists, "hard", tree.options.max_guesses)
        self._policy.book = {}

    def entries(self, first: str) -> Book:
        """The builder plans only for the answers after which the policy is not sure."""
        starts = {
            (Row(first, pattern),): bucket
            for (pattern,), bucket in partition(self._lists.answers, [first]).items()
        }
        unsure = {rows: words for rows, words in starts.items() if self._lost(rows)}
        if not unsure:
            return {}
        answers = named_list("unsure", (word for words in unsure.values() for word in words))
        tree = self._built(replace(self._lists, answers=answers, cover=None, weights=None), first)
        found = (self._improved(rows, tree.root.children[rows[0].pattern]) for rows in unsure)
        return {key: entry for _, book in found for key, entry in book.items()}

    def _built(self, lists: Lists, first: str) -> Tree:
        path = self._kept and self._kept / f"{first}-{lists.answers.sha256[:8]}.json"
        if path and path.exists():
            return treegen.load(path)
        tree = treegen.build(lists, Options(prefix=(first,), mode="hard", allow_losses=True))
        if path:
            treegen.save(tree, path)
        return tree

    def _lost(self, rows: Rows) -> list[str]:
        return list(self._policy.advise(rows).lost)

    def _improved(self, rows: Rows, node: Node) -> tuple[list[str], Book]:
        """The fewest words lost from here, and the entries that this takes."""
        usual = self._lost(rows)
        if not usual or len(rows) + 1 >= self._policy.limit or node.guess in self._lists.avoided:
            return usual, {}
        lost: list[str] = []
        book: Book = {}
        for below, entries in self._below(rows, node):
            lost += below
            book |= entries
        if self._cost(node.guess, lost) >= self._cost(self._policy.advise(rows).guess, usual):
            return usual, {}
        return lost, {book_key(rows): [node.guess, *self._lists.likeliest_first(lost)], **book}

    def _below(self, rows: Rows, node: Node) -> Iterator[tuple[list[str], Book]]:
        for pattern, child in node.children.items():
            yield self._improved((*rows, Row(node.guess, pattern)), child)

    def _cost(self, guess: str, lost: list[str]) -> tuple[int, int]:
        return len(lost), self._lists.obscurity(guess) == OBSCURE


def main(kept: Path | None) -> None:
    tree, book = treegen.load("safe-hard"), Book()
    editor = Editor(tree, kept)
    for first in FIRST_WORDS.split():
        book |= (entries := editor.entries(first))
        print(f"{first}: {len(entries)} entries", flush=True)
    lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(entry)}" for key, entry in book.items())
    game = fingerprint(roster_of(tree.lists), tree.options.max_guesses)
    Path(BOOK_PATH).write_text(f'{{"game": {game}, "positions": {{\n{lines}\n}}}}\n', "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else None)
