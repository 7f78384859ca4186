"""Cards: how long they take, and how often a well-read player could still lose."""

import os
import random
import string
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from timing import report, run, treegen, within

from treegen import Card, Row, make_card
from treegen.lists.wordlists import bundled_set
from treegen.rules.buckets import Bucket, partition
from treegen.rules.patterns import is_win


def speed() -> Iterator[bool]:
    for mode in ("normal", "hard"):
        command = treegen(f"card --mode {mode} -o card.pdf")
        seconds = run(command, env=os.environ | {"NUMBA_CACHE_DIR": "empty"}).seconds
        yield report(f"the {mode} card, empty cache", f"{seconds:.2f} s", "3 s", seconds < 3)
    for flags in ("--prefix slate", "--prefix sport --mode hard", "--like safe"):
        run(command := treegen(f"card {flags} -o card.pdf"))
        yield within(f"card {flags}", command, 30, 1000, 3)
    for entries in (0, 10, 30, 50):
        run(command := treegen(f"card --entries {entries} -o card.pdf"))
        yield within(f"card --entries {entries}", command, 5, 1000, 3)
    yield within("the largest card", treegen("card --reader accepted -o card.txt"), 60, 1000, 1)
    words = random.Random(0).sample(sorted(bundled_set("accepted")), 10_000)
    Path("words.txt").write_text("\n".join(words))
    yield within("10,000 answers", treegen("card --answers words.txt -o card.txt"), 25, 1000, 1)

    letters = random.Random(0).choices(string.ascii_lowercase, k=5 * 30_000)
    Path("many.txt").write_text("\n".join(map("".join, zip(*[iter(letters)] * 5, strict=True))))
    start = time.perf_counter()
    refusal = subprocess.run(treegen("card --answers many.txt -o card.txt"), capture_output=True)
    seconds = time.perf_counter() - start
    met = b"the limit for a card" in refusal.stderr and seconds < 3
    yield report("a card for 30,000 answers", f"refused in {seconds:.2f} s", "3 s", met)


def chances_of_losing(card: Card, words: Bucket, rows: tuple[Row, ...] = ()) -> dict[str, float]:
    """For each answer that can be lost, the chance of that if free choices are random."""
    answers = card.lists.answer_set.intersection(words)
    if len(rows) == 6 or not answers:
        return dict.fromkeys(answers, 1.0)
    printed = card.prefix[len(rows) :][:1] or [play for at, play in card.entries if at == rows]
    chances: dict[str, float] = {}
    for guess in (choices := printed or words):
        for (pattern,), left in partition(words, [guess]).items():
            if not is_win(pattern):
                after = (*rows, Row(guess, pattern))
                for word, chance in chances_of_losing(card, left, after).items():
                    chances[word] = chances.get(word, 0) + chance / len(choices)
    return chances


def rarer_words() -> Iterator[bool]:
    for mode in ("normal", "hard"):
        card = make_card(mode=mode)
        chances = chances_of_losing(card, tuple(bundled_set("everyday") | bundled_set("rarer")))
        share = sum(chances.values()) / len(card.lists.answers)
        measured = f"{share:.2%} of games lost; {len(chances)} answers can be"
        yield report(f"a well-read player, {mode}", measured, "1%", share < 0.01)
