"""Seeded mixes of options on families of 15 to 60 words. The `stalls` benchmark times them too."""

import random
from collections import defaultdict
from functools import cache
from itertools import combinations_with_replacement

import treegen
from treegen.lists.wordlists import bundled_list

LETTERS = "abcdefghijklmnopqrstuvwxyzабвгдежзиклмнопрстуфхцчшщыэюяβδζηθ"


@cache
def real_families():
    """Accepted words that differ at one place or two."""
    found = defaultdict(list)
    for word in bundled_list("accepted").words:
        for i, j in combinations_with_replacement(range(5), 2):
            found[i, j, word[:i] + word[i + 1 : j] + word[j + 1 :]].append(word)
    return [words for words in found.values() if 15 <= len(words) <= 60]


def some_family(generator):
    stem, kind = generator.choice(["ills", "ight", "atch", "ares"]), generator.randrange(4)
    if kind == 0:
        return generator.choice(real_families())
    if kind == 1:
        smallest = sorted(real_families(), key=len)[:100]
        return sorted({word for family in generator.sample(smallest, 3) for word in family})
    most = 26 if kind == 2 else 60
    return [
        letter + stem for letter in generator.sample(LETTERS[:most], generator.randint(15, most))
    ]


def family_mix(seed):
    generator = random.Random(seed)
    words = some_family(generator)

    def sometimes(value, otherwise=None):
        return value if generator.random() < 0.3 else otherwise

    def some(fewest):
        return generator.sample(words, generator.randint(fewest, len(words)))

    answers = sometimes(some(5), words)
    lists = treegen.load_lists(
        answers,
        generator.choice([words, "accepted"]),
        cover=None if answers == words else words,
        prefer=sometimes(generator.choice(["everyday", some(1)])),
        avoid=sometimes(some(1)[:3]),
        weights=sometimes({word: generator.choice([1, 1, 4, 50]) for word in answers}),
    )
    return lists, treegen.Options(
        prefix=tuple(generator.sample(words, generator.choice([0, 1, 1, 2]))),
        mode=generator.choice(["normal", "hard", "hard", "strict"]),
        max_guesses=generator.choice([4, 6, 6, 6, 8, 12, 30]),
        allow_losses=sometimes(False, True),
        aim=sometimes(generator.choice([3, 4])),
        width=sometimes(generator.choice([None, 1, 5])),
    )
