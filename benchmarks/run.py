"""Measure treegen against its speed targets. docs/internals.md explains the method."""

import compileall
import contextlib
import json
import multiprocessing
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from pathlib import Path

import boards
import cards
import click
import explorer_taps
import mixes
import off_tree
import proving
import stalls
import waits
from timing import ORIGINAL, in_turn, report, run, treegen, within

from treegen import files, load_lists

LISTS = {"original": "original-guesses", "likely": "accepted"}
#: The first word, the answers, the mode, and how many times faster than the peer treegen must be.
PEER_CASES = [
    ("salet", "original", "normal", 3),
    ("tarse", "likely", "normal", 5),
    ("tarse", "likely", "hard", 3),
    ("chump", "original", "normal", 10),
]
#: The flags of an opener search, the figure that it is judged by, and the figure to reach.
SEARCHES = [
    (f"--words 2 {ORIGINAL}", "buckets", 1104),
    (f"--words 3 {ORIGINAL}", "buckets", 1952),
    (f"--words 4 {ORIGINAL}", "buckets", 2260),
    (f"--words 4 --goal foolproof {ORIGINAL}", "foolproof", True),
    ("--words 2", "buckets", 1244),
    ("--words 3", "buckets", 2499),
    ("--words 4", "buckets", 3017),
    ("--words 4 --goal rows", "rows", 8),
]


def build(flags: str) -> list[str]:
    return treegen(f"build {flags} -o tree.json")


def built_total() -> int:
    return json.loads(run(treegen("stats tree.json --json")).output)["total"]


def lookups() -> Iterator[bool]:
    baseline = [sys.executable, "-c", "import click, orjson"]
    for rows in ("--tree original BBBBB", "--tree safe BBBBB", "BYBBG"):
        ours, theirs = in_turn([treegen(f"lookup {rows}"), baseline], 60)
        ratio = ours.seconds / theirs.seconds
        measured = f"{ours.seconds * 1000:.0f} ms, {ratio:.2f} x importing click and orjson"
        yield report(f"lookup {rows}", measured, "1.35 x", ratio <= 1.35)


def builds() -> Iterator[bool]:
    run(build(f"{ORIGINAL} --prefix salet"))
    yield within("SALET on original", build(f"{ORIGINAL} --prefix salet"), 2, 500, 5)
    yield within("four-word plan", build("--prefix tears,doing,lucky,whump"), 3, 1000, 5)
    chump = f"{ORIGINAL} --prefix chump --jobs"
    one, two = in_turn([build(f"{chump} 1"), build(f"{chump} 2")], 3)
    gain = one.seconds / two.seconds
    measured = f"{one.seconds:.2f} s against {two.seconds:.2f} s, {gain:.2f} x"
    yield report("two threads on CHUMP", measured, "1.7 x", gain >= 1.7)


def weights() -> Iterator[bool]:
    run(build("--prefix tarse --weights nyt"))
    plain, weighted = in_turn([build("--prefix tarse"), build("--prefix tarse --weights nyt")], 5)
    ratio = weighted.seconds / plain.seconds
    measured = f"{weighted.seconds:.2f} s against {plain.seconds:.2f} s, {ratio:.2f} x"
    yield report("TARSE with weights", measured, "3 x", ratio <= 3)


def reviews() -> Iterator[bool]:
    run(treegen("review crane pound"))
    yield within("a typical review", treegen("review crane moist pound"), 3, 1000, 3)
    lost = "idols brose store swore spore score --answer shore"
    run(treegen("review --mode hard adieu pound"))
    for words in (lost, "audio stern whelp"):
        yield within(f"hard mode, {words}", treegen(f"review --mode hard {words}"), 3, 1000, 3)
    # The slowest that are known: each leads to a trap that is hard to settle, or to a huge bucket.
    for words in ("idols fancy waved", "crane later wafer", "mamma fuzzy pound", "qajaq pound"):
        for mode in ("normal", "hard"):
            command = treegen(f"review --mode {mode} {words}")
            yield within(f"{mode} mode, {words}", command, 4, 1000, 1)


def against_peer(peer: str | None, rounds: int) -> Iterator[bool]:
    for word, answers, mode, floor in PEER_CASES:
        guesses, name = LISTS[answers], f"{word.upper()}, {answers}, {mode}"
        command = build(f"--answers {answers} --guesses {guesses} --prefix {word} --mode {mode}")
        run(command)
        if peer is None:
            yield within(name, command, 60, 1000, rounds)
            continue
        paths = [files.bundled_path("data", f"{each}.txt") for each in (guesses, answers)]
        rival = [peer, "-w", word, "-a", paths[0], "-h", paths[1], *["-H"] * (mode == "hard")]
        ours, theirs = in_turn([command, rival], rounds)
        peer_total = int(re.search(r"Best first guess score = (\d+)", theirs.output)[1])
        if peer_total != built_total():
            sys.exit(f"{name}: treegen's total is {built_total()}, the peer's {peer_total}.")
        ratio = theirs.seconds / ours.seconds
        measured = f"{ours.seconds:.2f} s, {ours.megabytes:.0f} MB; "
        measured += f"peer {theirs.seconds:.2f} s; {ratio:.1f} x"
        yield report(
            name, measured, f"{floor} x, 1000 MB", ratio >= floor and ours.megabytes < 1000
        )


def every_word(peer: str | None) -> Iterator[bool]:
    """Any accepted word may be hidden. The peer's folder has the list that it solved."""
    yield within(
        "LANES on accepted",
        build("--answers accepted --guesses accepted --prefix lanes"),
        35,
        1000,
        1,
    )
    if peer:
        words = Path(peer).with_name("wordlist_nyt20220215_all")
        seconds = run([*build("--prefix lants"), "--answers", words, "--guesses", words]).seconds
        measured, met = f"{seconds:.0f} s, total {built_total():,}", built_total() == 52_777
        yield report("LANTS on the peer's list", measured, "35 s, 52,777", met and seconds < 35)


def openers() -> Iterator[bool]:
    count = treegen(f"openers disjoint --words 4 --letters filesprangdutchwomby --count {ORIGINAL}")
    run(count)
    yield within("counting disjoint sets", count, 5, 1000, 3)
    for flags, figure, target in SEARCHES:
        best = json.loads(run(treegen(f"openers search {flags} --seconds 60 --json")).output)[0]
        met = best[figure] <= target if figure == "rows" else best[figure] >= target
        measured = f"{figure} {best[figure]}: {' '.join(best['words'])}"
        yield report(flags.replace(ORIGINAL, "on original"), measured, str(target), met)


def made_up_words(count: int) -> str:
    """Made-up words with English letter pairs, which form families as a real dictionary's do."""
    generator, real = random.Random(0), load_lists("accepted").answers.words
    following = defaultdict(list)
    for word in real:
        for place, pair in enumerate(pairwise(" " + word)):
            following[place, pair[0]].append(pair[1])
    words: dict[str, None] = {}
    while len(words) < count:
        word = " "
        for place in range(5):
            word += generator.choice(following[place, word[-1]])
        words[word.strip()] = None
    return "\n".join(words)


def growth() -> Iterator[bool]:
    """Ten times the usual list. The card's limit is in its own suite."""
    Path("words.txt").write_text(made_up_words(30_000))
    command = build("--answers words.txt --strategy entropy --allow-losses")
    yield within("entropy on 30,000 words", command, 60, 4000, 1)
    first, hidden = Path("words.txt").read_text().split()[:2]
    for name, flags in (("review", f"{first} {hidden}"), ("lookup", "--top 1000000000")):
        start = time.perf_counter()
        done = subprocess.run(treegen(f"{name} --tree tree.json {flags}"), capture_output=True)
        seconds, is_refused = time.perf_counter() - start, b"limit" in done.stderr
        measured = f"{'refused' if done.returncode else 'done'} in {seconds:.1f} s"
        met = seconds < 5 and is_refused if done.returncode else seconds < 60
        yield report(f"{name} on 30,000 words", measured, "60 s, or refused", met)


def large_list() -> Iterator[bool]:
    run(treegen("compile"))
    Path("words.txt").write_text(made_up_words(64_000))
    for flags, seconds in (("--strategy entropy", 180), ("--time-limit 30", 35)):
        command = build(f"--answers words.txt --allow-losses {flags}")
        yield within(f"64,000 words, {flags}"[:30], command, seconds, 8000, 1)


def diagrams() -> Iterator[bool]:
    for kind in ("svg", "png", "pdf"):
        command = treegen(f"diagram safe --style rings -o rings.{kind}")
        yield within(f"rings of safe as {kind.upper()}", command, 5, 1000, 3)


SUITES = {
    "diagrams": diagrams,
    "explorer": explorer_taps.taps,
    "off-tree": off_tree.speed,
    "own-words": off_tree.own_words,
    "page": off_tree.page,
    "weights": weights,
    "aim": mixes.aims,
    "losses": mixes.losses,
    "nodes": mixes.nodes,
    "review": reviews,
    "card": cards.speed,
    "rarer-words": cards.rarer_words,
    "stalls": stalls.families,
    "prove-accepted": proving.leader,
    **{f"prove-{case}": partial(proving.whole_proof, case) for case in proving.CASES},
    "openers": openers,
    "large": large_list,
    "lookup": lookups,
    "build": builds,
    "growth": growth,
}


def season(games: str | None) -> Iterator[bool]:
    if games is None:
        print("Skipped the season. Name a file of 365 games with --games.")
        return
    for mode, seconds in (("normal", 40), ("hard", 150)):
        command = [*treegen(f"review --mode {mode} --history= --games"), games]
        yield within(f"a year of games in {mode} mode", command, seconds, 1000, 1)


def run_apart(suite: Callable[[], Iterator[bool]]) -> bool:
    """In a process of its own, since a command's peak memory counts that of whatever started it."""
    process = multiprocessing.get_context("fork").Process(
        target=lambda: sys.exit(not all([*suite()]))
    )
    process.start()
    process.join()
    return process.exitcode == 0


@click.command(help=__doc__)
@click.argument(
    "suites",
    nargs=-1,
    type=click.Choice([*SUITES, "peer", "every-word", "season", "prove-sample", "boards", "waits"]),
)
@click.option("--peer", type=click.Path(exists=True, resolve_path=True), help="The peer's program.")
@click.option("--rounds", default=3, show_default=True, help="Runs of each case against the peer.")
@click.option("--doddle", type=click.Path(exists=True), help="A Python that has doddle 1.6.0.")
@click.option(
    "--earlier", type=click.Path(exists=True, resolve_path=True), help="An older treegen."
)
@click.option("--games", type=click.Path(exists=True, resolve_path=True), help="A year of games.")
def main(
    suites: tuple[str, ...],
    peer: str | None,
    rounds: int,
    doddle: str | None,
    earlier: str | None,
    games: str | None,
) -> None:
    # As pip does when it installs a package, so that a checkout is timed like an installed copy.
    compileall.compile_dir(os.path.dirname(files.__file__), quiet=1)
    doddle = doddle and os.path.abspath(doddle)  # Resolving its link would leave its environment.
    available = SUITES | {
        "peer": lambda: against_peer(peer, rounds),
        "every-word": lambda: every_word(peer),
        "prove-sample": lambda: proving.samples(peer),
        "season": lambda: season(games),
        "waits": lambda: waits.suite(earlier),
        "boards": lambda: boards.suite(doddle),
    }
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        results = [run_apart(available[suite]) for suite in suites or available]
    sys.exit(not all(results))


if __name__ == "__main__":
    main()
