"""Lists on which a search could run for hours, and builds that are stopped."""

import logging
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from timing import report, run, treegen, within

from treegen import NoTreeError, build, load_lists

MIXES = 200


def families() -> Iterator[bool]:
    run(treegen("compile"))
    Path("ills.txt").write_text("\n".join(letter + "ills" for letter in "bcdfghjklmnprstvwyz"))
    Path("fills.txt").write_text("fills")
    ills = "build --answers ills.txt --prefix bills --mode hard --allow-losses -o tree.json"
    for flags in ("--prefer everyday", "--guesses ills.txt --avoid fills.txt"):
        yield within(f"-ILLS, {flags}"[:30], treegen(f"{ills} {flags}"), 2, 1000, 3)
    yield _mixes()
    yield from _stopped()


def _mixes() -> bool:
    sys.path.append(str(Path(__file__).parents[1] / "tests"))
    from families import family_mix

    logging.disable()
    times = []
    for seed in range(MIXES):
        mix, start = family_mix(seed), time.perf_counter()
        with suppress(NoTreeError):
            build(*mix)
        times.append(time.perf_counter() - start)
    measured = f"at most {max(times):.1f} s; {sum(each > 1 for each in times)} over a second"
    return report(f"{MIXES} mixes on families", measured, "5 s", max(times) < 5)


def _stopped() -> Iterator[bool]:
    accepted = load_lists("accepted").answers.words
    for name, words, flags in (
        ("three letters", {word[:3] for word in accepted}, "--max-guesses 12"),
        ("four letters", {word[1:] for word in accepted}, "--mode hard --allow-losses"),
        ("ending in S", {word for word in accepted if word[-1] == "s"}, "--mode hard"),
    ):
        words = random.Random(0).sample(sorted(words), min(len(words), 5000))
        Path("words.txt").write_text("\n".join(words))
        command = treegen(f"build --answers words.txt {flags} -o stopped.json")
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as child:
            with suppress(subprocess.TimeoutExpired):
                child.wait(5)
            child.terminate()
            errors = child.stderr.read()
        measured = "saved" if b"Saved" in errors else "named" if b"  after " in errors else ""
        yield report(
            f"stopped, {name}", measured, "a tree saved, or a bucket named", bool(measured)
        )
