"""The kernel for the last three turns, against a search of every guess."""

import random
from itertools import product

import numpy as np
import pytest

from treegen import load_lists
from treegen.search.engine import Engine
from treegen.search.kernels.state import EXHAUSTIVE
from treegen.search.lexicon import Lexicon


def finishes(engine, position, guess):
    return all(can_finish(engine, each) for each in engine.lexicon.play(position, guess).values())


def can_finish(engine, position):
    guesses = np.flatnonzero(engine.moves.allowed(position))
    if position.turns == 2:
        patterns = np.sort(engine.lexicon.matrix[position.words][:, guesses], axis=0)
        return (patterns[1:] != patterns[:-1]).all(axis=0).any()
    return any(finishes(engine, position, guess) for guess in guesses)


def look_alikes(generator, answers, preferred):
    """A few families, with few words to tell them apart, and some of all kinds not preferred."""
    letters = "bcdfghjklm"
    words = generator.sample(["".join(each) for each in product(letters, "ae", "ns")], 26)
    others = ["".join(generator.sample(letters, 3)) for _ in range(6)]
    every = sorted({*words, *others})
    prefer, avoid = generator.sample(every, preferred), generator.sample(every, 5)
    return load_lists(words[:answers], every, cover=words, prefer=prefer, avoid=avoid)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("sizes", [(12, 14), (3, 3)])
def test_three_turns_are_searched_exactly_whatever_cores_are_remembered(sizes, seed):
    generator, outcomes = random.Random(seed), set()
    with Engine(Lexicon(look_alikes(generator, *sizes)), 3, jobs=1) as engine:
        root = engine.lexicon.start(3)
        for _ in range(60):
            words = sorted(generator.sample(range(26), generator.randint(6, 22)))
            vocabulary = generator.randint(0, engine.moves.widest)
            position = root._replace(words=np.array(words, np.uint32), vocabulary=vocabulary)
            allowed = np.flatnonzero(engine.moves.allowed(position))
            good = [guess for guess in allowed if finishes(engine, position, guess)]
            assert engine.finishing_guess(position, EXHAUSTIVE) in (good or [None])
            assert engine.finishing_guess(position, EXHAUSTIVE, allowed) == next(iter(good), None)
            outcomes.add(bool(good))
    assert outcomes == {True, False}
