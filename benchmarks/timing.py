"""Timing whole processes against each other."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

ORIGINAL = "--answers original --guesses original-guesses"
TREEGEN = str(Path(sys.executable).with_name("treegen"))

# A developer's own past answers would change what is timed.
os.environ.pop("TREEGEN_HISTORY", None)
_DATA_FOLDER = tempfile.TemporaryDirectory()
os.environ["XDG_DATA_HOME"] = os.environ["WIN_PD_OVERRIDE_LOCAL_APPDATA"] = _DATA_FOLDER.name


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def run(command: list[str], **settings: object) -> Run:
    with tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        child = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=errors, text=True, **settings
        )
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        if status:
            errors.seek(0)
            sys.exit(f"{' '.join(command)} failed:\n{errors.read()}")
    return Run(seconds, usage.ru_maxrss / (1 << (20 if sys.platform == "darwin" else 10)), output)


def in_turn(commands: list[list[str]], rounds: int) -> list[Run]:
    """Alternate the commands, so that a change in the machine's load falls on all alike.

    Returns each one's median time, peak memory and last output.
    """
    runs = [[run(command) for command in commands] for _ in range(rounds)]
    return [
        Run(
            statistics.median(each.seconds for each in own),
            max(each.megabytes for each in own),
            own[-1].output,
        )
        for own in zip(*runs, strict=True)
    ]


def treegen(arguments: str) -> list[str]:
    return [TREEGEN, *arguments.split()]


def report(name: str, measured: str, target: str, met: bool) -> bool:
    print(f"{'ok  ' if met else 'MISS'}  {name:<30} {measured:<62} target: {target}", flush=True)
    return met


def within(name: str, command: list[str], seconds: int, megabytes: int, rounds: int) -> bool:
    (ours,) = in_turn([command], rounds)
    met = ours.seconds < seconds and ours.megabytes < megabytes
    measured = f"{ours.seconds:.2f} s, {ours.megabytes:.0f} MB"
    return report(name, measured, f"{seconds} s, {megabytes} MB", met)
