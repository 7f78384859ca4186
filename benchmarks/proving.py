"""Proving the best first word."""

import json
import random
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from timing import ORIGINAL, report, run, treegen

from treegen import Options, files, load_lists
from treegen.search.engine import Engine
from treegen.search.lexicon import Lexicon
from treegen.search.openers.totals import Bound, outcome_of

#: The flags, the seconds allowed, and the best words. Alex Selby's solver found those with no aim.
CASES = {
    "original": (ORIGINAL, 35, "salet"),
    "likely": ("--guesses accepted", 90, "tarse"),
    "five": (f"{ORIGINAL} --top 5", 240, "salet reast crate trace slate"),
    "hard": (f"{ORIGINAL} --mode hard", 600, "salet"),
    "threes": (f"{ORIGINAL} --aim 3", 300, "trace"),
    "fours": (f"{ORIGINAL} --aim 4", 300, "tenor"),
}
CUT_OFF, THREAD_SAMPLE, PEER_SAMPLE = 7920, 1000, 20


def whole_proof(case: str) -> Iterator[bool]:
    flags, seconds, expected = CASES[case]
    ours = run(treegen(f"openers rank --prove --json {flags}"))
    found = " ".join(each["word"] for each in json.loads(ours.output) if each["best_of_all"])
    met = found == expected and ours.seconds <= seconds and ours.megabytes <= 2000
    measured = f"{ours.seconds:.0f} s, {ours.megabytes:.0f} MB: {found.upper()}"
    yield report(f"proof, {case}", measured, f"{seconds} s, 2000 MB", met)


def leader() -> Iterator[bool]:
    """The whole proof for `accepted` would take days."""
    command = treegen("openers rank --prove --answers accepted --guesses accepted")
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as child:
        line = next(line for line in child.stderr if b"best so far" in line)
        child.kill()
    seconds = time.perf_counter() - start
    measured = f"{seconds:.0f} s: {line.decode().rpartition(': ')[2].strip()}"
    yield report("a leader on accepted", measured, "120 s", seconds < 120)


def _sample(count: int) -> list[str]:
    return random.Random(0).sample(load_lists("original-guesses").answers.words, count)


def _seconds_to_drop(words: list[str], jobs: int) -> float:
    """From reading the lists to showing that no word reaches the cut-off."""
    start, lists = time.perf_counter(), load_lists("original", "original-guesses")
    with Engine(Lexicon(lists), 6, jobs, len(lists.playable)) as engine:
        outcomes = list(
            engine.map(lambda word: outcome_of(engine, Options(), word, CUT_OFF), words)
        )
    assert all(isinstance(outcome, Bound) for outcome in outcomes)
    return time.perf_counter() - start


def samples(peer: str | None) -> Iterator[bool]:
    _seconds_to_drop(_sample(1), 1)
    one, two = (_seconds_to_drop(_sample(THREAD_SAMPLE), jobs) for jobs in (1, 2))
    measured = f"{one:.1f} s against {two:.1f} s, {one / two:.2f} x"
    yield report("two threads on a sample", measured, "1.8 x", one / two >= 1.8)
    if peer:
        words = _sample(PEER_SAMPLE)
        Path("sample.txt").write_text("\n".join(words) + "\n")
        guesses, answers = (
            files.bundled_path("data", f"original{s}.txt") for s in ("-guesses", "")
        )
        rival = [peer, "-a", guesses, "-h", answers, "-t", "sample.txt", "-b", str(CUT_OFF + 1)]
        ours, theirs = _seconds_to_drop(words, 1), run(rival).seconds
        measured = f"{ours:.1f} s on one thread; peer {theirs:.1f} s; {theirs / ours:.1f} x"
        yield report("a sample against the peer", measured, "1 x", ours <= theirs)
