"""Writes books/safe-hard.json: the builder's word wherever it beats the policy's in hard mode.

Run it after a change to the policy or the odds. Given a folder, it keeps the builder's trees there,
and uses them again on the next run.
"""

import json
import math
import sys
from dataclasses import replace
from pathlib import Path

import treegen
from treegen import Options, Row
from treegen.lists.wordlists import NO_HISTORY, named_list
from treegen.play.game.history import with_history
from treegen.play.policy.book import BOOK_PATH, Book, book_key, describe_game
from treegen.play.policy.policy import Policy
from treegen.rules.buckets import Bucket, partition
from treegen.tree.model import Node

FIRST_WORDS = """
    about adieu alert alone arise arose audio crane crate dream earth great heart irate later least
    ocean raise react roast salet share slate snare stale stare steam tarse tears trace train
"""
LISTS, LIMIT = treegen.load("safe-hard").lists, 6
#: One book serves every history, so it must help with the bundled past answers and with none.
POLICIES = [Policy(lists, "hard", LIMIT) for lists in (LISTS, with_history(LISTS, NO_HISTORY))]
for policy in POLICIES:
    policy.book = {}

Rows = tuple[Row, ...]


def built(row: Row, answers: Bucket, kept: Path | None) -> Node:
    path = kept and kept / f"{row.guess}-{row.pattern}.json"
    if path and path.exists():
        tree = treegen.load(path)
    else:
        lists = replace(LISTS, answers=named_list("left", answers), cover=None, weights=None)
        options = Options(prefix=(row.guess,), mode="hard", allow_losses=True)
        tree = treegen.build(lists, options, time_limit=math.inf)
    if path:
        treegen.save(tree, path)
    return tree.root.children[row.pattern]


def answers_lost(rows: Rows) -> int:
    return max(len(LISTS.answer_set.intersection(each.advise(rows).at_risk)) for each in POLICIES)


def improved(rows: Rows, node: Node) -> tuple[int, Book]:
    """The fewest answers lost from here, and the entries that this takes."""
    usual = answers_lost(rows)
    if not usual or len(rows) + 1 >= LIMIT or node.guess in LISTS.avoided:
        return usual, {}
    lost, book = 0, {book_key(rows): node.guess}
    for pattern, child in node.children.items():
        below, found = improved((*rows, Row(node.guess, pattern)), child)
        lost += below
        book |= found
    return (lost, book) if lost < usual else (usual, {})


def entries(first: str, kept: Path | None) -> Book:
    """The builder plans only the buckets in which the policy loses an answer."""
    book: Book = {}
    for (pattern,), answers in sorted(partition(LISTS.answer_set - {first}, [first]).items()):
        row = Row(first, pattern)
        if len(answers) >= LIMIT and answers_lost((row,)):
            book |= improved((row,), built(row, answers, kept))[1]
    return book


def main(kept: Path | None) -> None:
    book: Book = {}
    for first in FIRST_WORDS.split():
        book |= (found := entries(first, kept))
        print(f"{first}: {len(found)} entries", flush=True)
    content = {"game": describe_game(LISTS, "hard", LIMIT), "positions": book}
    Path(BOOK_PATH).write_text(json.dumps(content, indent=0) + "\n", "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else None)
