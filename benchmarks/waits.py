"""The commands that people wait for, each beside an earlier treegen if one is given."""

import os
import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

from timing import ORIGINAL, TREEGEN, report, run

from treegen import load_lists

#: The arguments, the seconds allowed, and whether the compile cache starts empty.
CASES = {
    "the first build": (f"build {ORIGINAL} --prefix salet -o t.json", 10, True),
    "the first review": ("review crane moist pound", 15, True),
    "CHUMP": (f"build {ORIGINAL} --prefix chump -o t.json", 3, False),
    "TARSE, hard mode": ("build --prefix tarse --mode hard -o t.json", 3, False),
    "--like safe --history": ("build --like safe --history past.txt -o t.json", 7, False),
    "--like safe --prefix crane": ("build --like safe --prefix crane -o t.json", 25, False),
    "TROPE covering accepted": ("build --prefix trope --cover accepted -o t.json", 20, False),
    "lookup --history": ("lookup --history past.txt stare=BBBBB", 1, False),
}


def _seconds(program: str, arguments: str, is_cold: bool) -> float:
    with tempfile.TemporaryDirectory() as empty:
        env = os.environ | ({"NUMBA_CACHE_DIR": empty} if is_cold else {})
        return run([program, *arguments.split()], env=env).seconds


def suite(earlier: str | None) -> Iterator[bool]:
    """The history is made up, so that it differs from the bundled one."""
    played = random.Random(0).sample(load_lists("original").answers.words, 1500)
    Path("past.txt").write_text("\n".join(played))
    for program in filter(None, (TREEGEN, earlier)):
        run([program, "compile"])
    for name, (arguments, allowed, is_cold) in CASES.items():
        seconds = _seconds(TREEGEN, arguments, is_cold)
        measured = f"{seconds:.1f} s"
        if earlier and not arguments.startswith("lookup"):
            before = _seconds(earlier, arguments, is_cold)
            measured += f" against {before:.1f} s, {seconds / before:.2f} x"
        yield report(name, measured, f"{allowed} s", seconds <= allowed)
