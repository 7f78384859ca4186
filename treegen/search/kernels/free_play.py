"""The sums of tree/free_play.py, for a bucket that is too large for it. No search uses them.

A part of the bucket is known by the sum of its words' random keys, so that it is listed only if its
figures are not yet in the table.
"""

from typing import NamedTuple

import numpy as np

from treegen.search.kernels.jit import as_int, entry, kernel
from treegen.search.kernels.state import Array

PART = "the checker of short cards"

#: The longest game, the total, the weighted total and the losses.
Figures = tuple[float, float, float, float]


class Sums(NamedTuple):
    patterns: Array  # [guess, word]: a number below the count of words
    is_answer: Array  # [word]
    weights: Array  # [word]
    keys: Array  # [word], and then [turns left]
    words: Array  # each part being followed, with the smaller ones after it
    part_keys: Array  # [depth, pattern]; all zero between uses
    table_keys: Array  # a later part may take an earlier one's place
    table: Array  # [place]: its `Figures`
    is_lost: Array  # [word]
    steps_left: Array  # one number; below zero, the figures are of no use


@entry
def figures_of(sums: Sums, turns: int) -> Figures:
    return _follow(sums, as_int(0), as_int(len(sums.weights)), as_int(turns), as_int(0))


@kernel
def _follow(sums: Sums, start: int, end: int, turns: int, depth: int) -> Figures:
    """For the part in `words[start:end]`. Once the turns are used up, `turns` stays at 0."""
    words, part_keys, left = sums.words[start:end], sums.part_keys[depth], max(turns - 1, 0)
    sums.steps_left[0] -= len(words) ** 2
    if sums.steps_left[0] < 0:
        return 0.0, 0.0, 0.0, 0.0
    worst = total = weighted = losses = 0.0
    for guess in words:
        patterns = sums.patterns[guess]
        for word in words:
            part_keys[patterns[word]] += sums.keys[word]
        for word in words:
            if word == guess or not sums.is_answer[word] or not part_keys[patterns[word]]:
                continue
            key = part_keys[patterns[word]] + sums.keys[len(sums.weights) + left]
            part_keys[patterns[word]] = 0
            place = key % np.uint64(len(sums.table_keys))
            if sums.table_keys[place] != key:
                last = _list_part(sums, words, patterns, as_int(word), end)
                found = _follow(sums, as_int(end), as_int(last), as_int(left), as_int(depth + 1))
                sums.table_keys[place] = key
                for i in range(len(found)):
                    sums.table[place, i] = found[i]
            worst = max(worst, sums.table[place, 0])
            total += sums.table[place, 1] / len(words)
            weighted += sums.table[place, 2] / len(words)
            losses += sums.table[place, 3] / len(words)
        for word in words:
            part_keys[patterns[word]] = 0
    answers = 0.0
    for word in words:
        answers += sums.is_answer[word]
        weighted += sums.weights[word]
        sums.is_lost[word] |= sums.is_answer[word] and not turns
    return worst + 1, total + answers, weighted, losses if turns else answers


@kernel
def _list_part(sums: Sums, words: Array, patterns: Array, member: int, start: int) -> int:
    """List from `start` the words that share the member's pattern, and return where they end."""
    for word in words:
        if patterns[word] == patterns[member]:
            sums.words[start] = word
            start += 1
    return start
