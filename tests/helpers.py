import random
import subprocess
import sys
from functools import cache

import pytest

import treegen
from treegen.play.game.game import game_for

COMMAND = [sys.executable, "-m", "treegen"]
ORIGINAL = ("original", "original-guesses")
ORIGINAL_FLAGS = ["--answers", "original", "--guesses", "original-guesses"]
LIKELY = ("likely", "accepted")
TEARS = "tears doing lucky whump"
FILES = "files prang dutch womby"

bundled = cache(treegen.load)


def build(lists, prefix="", jobs=None, **options):
    options = treegen.Options(prefix=tuple(prefix.split()), **options)
    return treegen.build(treegen.load_lists(*lists), options, jobs=jobs)


def random_words(seed, count, alphabet="abcdef", length=4):
    """A small alphabet gives many repeated letters and near-identical words."""
    generator, words = random.Random(seed), {}
    while len(words) < count:
        words["".join(generator.choices(alphabet, k=length))] = None
    return list(words)


def process(*args, **settings):
    return subprocess.run([*COMMAND, *map(str, args)], capture_output=True, text=True, **settings)


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


def seeds(count, always=None):
    """The first quarter, or so many, always run, and the rest with -m slow."""
    always = always or max(2, count // 4)
    return [seed if seed < always else slow(seed) for seed in range(count)]


def replay(tree, rows, history=None):
    return game_for(tree, history).play_text(rows)[-1]
