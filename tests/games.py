"""Small seeded games that brute force can solve."""

import random
from dataclasses import replace

from helpers import random_words

import treegen
from treegen.lists.wordlists import Weights

#: Thresholds so low that a list of twenty words takes the paths meant for thousands.
TINY = {
    "pairwise_up_to": 6,
    "mark_above": 9,
    "narrow_from_words": 4,
    "narrow_from_contenders": 2,
    "family_per_turn": 1,
    "race_from_words": 3,
    "max_table_pairs": 2,
    "cores": 2,
    "small_bucket": 2,
    "large_list": 10,
}


def cost_of(tree):
    turns, weight_of = {w: len(game) for w, game in tree.games().items()}, tree.lists.weight_of
    total = sum(weight * turns.pop(word) for word, weight in weight_of.items())
    return total, sum(turns.values())


def weighted(lists, seed):
    """Few classes, zeros, near ties and weights as large as they can be, by turns."""
    generator = random.Random(seed)
    choices = [[1, 4], [0, 0, 1, 3], range(90, 100), [1, 30, 1000, 30_000], range(1, 9)][seed % 5]
    values = [max(choices), *generator.choices(choices, k=len(lists.answers.words) - 1)]
    generator.shuffle(values)
    return replace(lists, weights=Weights("random", tuple(values)))


def random_game(seed, mode, cover, length=4):
    """Some words are random, and the rest come in families that differ in their first letter."""
    generator = random.Random(seed)
    stems = random_words(seed, 3, "abcdefgh", length - 1)
    families = [letter + stem for stem in stems for letter in "abcdefgh"]
    others = random_words(seed, 18, "abcdefgh", length)
    words = list(dict.fromkeys(generator.sample(families, 16) + others))
    generator.shuffle(words)
    lists = treegen.load_lists(
        words[: generator.randint(4, 22)], words, words[10:28] if cover else None
    )
    options = treegen.Options(
        prefix=tuple(generator.sample(words, generator.randint(1, 3))),
        leave_at=generator.choice([0, 0, 1, 3]),
        max_guesses=generator.randint(3, 5),
        repair=generator.random() < 0.8,
        mode=mode,
    )
    return lists, options


def family_game(seed, mode, answers=20, cover=False, max_guesses=6):
    """Four families, which need guesses from outside, under ZZZ, which splits nothing."""
    stems = random_words(seed, 4, "abcd", 2)
    words = random.Random(seed).sample([c + stem for stem in stems for c in "abcdefgh"], 20)
    guesses = [*random_words(seed, 30, "abcdefghxy", 3), "zzz"]
    lists = treegen.load_lists(words[:answers], guesses, words if cover else None)
    return lists, treegen.Options(prefix=("zzz",), mode=mode, max_guesses=max_guesses)
