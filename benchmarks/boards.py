"""Several boards: how well the policy plays them, and how quickly beside doddle."""

import json
import random
import time
from collections.abc import Iterator
from pathlib import Path

from timing import report, run

from treegen import Tree, load, solve
from treegen.play.policy.policy import policy_for
from treegen.rules.patterns import SPARE_TURNS

GAMES, PEER_GAMES, TIMES_FASTER = 2000, 20, 25
#: The highest mean allowed, with no game lost. Eight boards are only measured.
MEANS = {2: 4.73, 4: 6.86, 8: None}


def seeded_games(tree: Tree, boards: int) -> list[list[str]]:
    generator = random.Random(boards)
    return [generator.sample(tree.lists.answers.words, boards) for _ in range(GAMES)]


def play(tree: Tree, games: list[list[str]]) -> tuple[list[int], float]:
    """Each game's length, and the seconds for a game, starting with nothing remembered."""
    policy_for.cache_clear()
    start = time.perf_counter()
    lengths = [len(solve(tree, words)) for words in games]
    return lengths, (time.perf_counter() - start) / len(games)


def quality(tree: Tree, boards: int) -> bool:
    lengths, seconds = play(tree, seeded_games(tree, boards))
    mean, lost = sum(lengths) / GAMES, sum(length > boards + SPARE_TURNS for length in lengths)
    measured, most = f"mean {mean:.4f}, {lost} lost, {seconds:.3f} s a game", MEANS[boards]
    if most is None:
        return report(f"{boards} boards", measured, "none", True)
    return report(f"{boards} boards", measured, f"{most}, none lost", mean <= most and not lost)


def against_doddle(tree: Tree, python: str) -> bool:
    games = seeded_games(tree, 4)[:PEER_GAMES]
    _, ours = play(tree, games)
    script = str(Path(__file__).with_name("doddle_games.py"))
    theirs = float(run([python, script, tree.root.guess, json.dumps(games)]).output.split()[-1])
    measured = f"{ours:.3f} s a game; doddle {theirs:.2f} s; {theirs / ours:.0f} x"
    met = theirs >= TIMES_FASTER * ours
    return report("4 boards against doddle", measured, f"{TIMES_FASTER} x", met)


def suite(doddle_python: str | None) -> Iterator[bool]:
    tree = load("original")
    for boards in MEANS:
        yield quality(tree, boards)
    if doddle_python:
        yield against_doddle(tree, doddle_python)
