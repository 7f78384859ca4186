"""Writes books/safe-hard.json: the builder's word wherever it beats the policy's in hard mode.

Run it after any change to the policy, since an entry counts on how the policy plays on from it.
Given a folder, it keeps the builder's trees there, and uses them again on the next run.
"""

import json
import sys
from dataclasses import replace
from pathlib import Path

import treegen
from treegen import Options, Row, Tree
from treegen.lists.wordlists import named_list
from treegen.play.book import BOOK_PATH, Book, book_key, fingerprint
from treegen.play.policy import Policy
from treegen.play.roster import roster_of
from treegen.rules.buckets import Bucket, partition
from treegen.tree.model import Node

FIRST_WORDS = """
    about adieu alert alone arise arose audio crane crate dream earth great heart irate later least
    ocean raise react roast salet share slate snare stale stare steam tarse tears trace train
"""

Rows = tuple[Row, ...]


class Editor:
    def __init__(self, tree: Tree, kept: Path | None) -> None:
        self._lists, self._kept = tree.lists, kept
        self._policy = Policy(tree.lists, "hard", tree.options.max_guesses)
        self._policy.book = {}

    def entries(self, first: str) -> Book:
        """The builder plans only the buckets in which the policy loses an answer."""
        book: Book = {}
        others = self._lists.answer_set - {first}
        for (pattern,), answers in sorted(partition(others, [first]).items()):
            row = Row(first, pattern)
            # Fewer answers than the limit can be tried one by one.
            if len(answers) >= self._policy.limit and self._lost((row,)):
                book |= self._improved((row,), self._built(row, answers).root.children[pattern])[1]
        return book

    def _built(self, row: Row, answers: Bucket) -> Tree:
        path = self._kept and self._kept / f"{row.guess}-{row.pattern}.json"
        if path and path.exists():
            return treegen.load(path)
        lists = replace(self._lists, answers=named_list("left", answers), cover=None, weights=None)
        tree = treegen.build(lists, Options(prefix=(row.guess,), mode="hard", allow_losses=True))
        if path:
            treegen.save(tree, path)
        return tree

    def _lost(self, rows: Rows) -> list[str]:
        return list(self._policy.advise(rows).lost)

    def _improved(self, rows: Rows, node: Node) -> tuple[list[str], Book]:
        """The fewest answers lost from here, and the entries that this takes."""
        usual = self._lost(rows)
        if not usual or len(rows) + 1 >= self._policy.limit or node.guess in self._lists.avoided:
            return usual, {}
        lost: list[str] = []
        book: Book = {}
        for pattern, child in node.children.items():
            below, entries = self._improved((*rows, Row(node.guess, pattern)), child)
            lost += below
            book |= entries
        if len(lost) >= len(usual):
            return usual, {}
        return lost, {book_key(rows): [node.guess, *self._lists.likeliest_first(lost)], **book}


def main(kept: Path | None) -> None:
    tree, book = treegen.load("safe-hard"), Book()
    editor = Editor(tree, kept)
    for first in FIRST_WORDS.split():
        book |= (entries := editor.entries(first))
        print(f"{first}: {len(entries)} entries", flush=True)
    write(book, tree)


def write(book: Book, tree: Tree) -> None:
    lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(entry)}" for key, entry in book.items())
    game = fingerprint(roster_of(tree.lists), tree.options.max_guesses)
    Path(BOOK_PATH).write_text(f'{{"game": {game}, "positions": {{\n{lines}\n}}}}\n', "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else None)
