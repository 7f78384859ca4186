"""What happens when a person plays any word that they know and that fits."""

from typing import Any, NamedTuple

import numpy as np

from treegen.search.kernels.jit import as_int, entry, kernel, plain_or_kernel
from treegen.search.kernels.splitting import group
from treegen.search.kernels.state import Array, View

PART = "the search for cards"

CAN_LOSE = np.inf
#: Where games may be lost, no early exit shortens the sum, so this many choices stand for all.
_CHOICES_SAMPLED = 16


class Reader(NamedTuple):
    """A bucket holds answers, which come first, and the other words that the reader knows."""

    answer_count: int
    loss_price: float  # in guesses; CAN_LOSE if no game may be lost
    knows: Array  # [word]
    weights: Array  # [answer]: scaled to a mean of one
    grouped: Array  # [turns]: a bucket's members, grouped by the guess being tried
    starts: Array  # [turns]: where each group starts
    tally: Array  # [pattern]; all zero between uses


def new_reader(
    weights: Array, knows: Array, patterns: int, max_turns: int, loss_price: float
) -> Reader:
    grouped, starts = (np.zeros((max_turns + 1, len(knows) + 1), np.uint32) for _ in range(2))
    tally = np.zeros(patterns, np.int64)
    return Reader(len(weights), float(loss_price), knows, weights, grouped, starts, tally)


@entry
def unaided_total(reader: Reader, view: View, members: Array, turns: int) -> float:
    """The guesses to expect, summed by weight over the answers, plus the price of any losses."""
    return _unaided(reader, view, members, turns)


@entry
def unaided_totals(
    reader: Reader, view: View, members: Array, buckets: Array, totals: Array
) -> None:
    """The same for many buckets: each is a start and an end in `members`, and the turns left."""
    for i in range(len(buckets)):
        totals[i] = _unaided(reader, view, members[buckets[i, 0] : buckets[i, 1]], buckets[i, 2])


@kernel
def _unaided(reader: Reader, view: View, members: Array, turns: int) -> float:
    if len(members) == 1 and turns >= 1 and reader.knows[members[0]]:
        return float(reader.weights[members[0]])
    if len(members) == 1 or turns <= 1:
        return _last_guess(reader, members, turns)
    step = 1 if reader.loss_price == CAN_LOSE else max(1, len(members) // _CHOICES_SAMPLED)
    total, choices = 0.0, 0
    for place in range(0, len(members), step):
        if reader.knows[members[place]]:
            choices += 1
            grouped, starts = reader.grouped[turns], reader.starts[turns]
            for i in range(_split(reader, view, members, turns, as_int(members[place]))):
                total += _unaided(reader, view, grouped[starts[i] : starts[i + 1]], turns - 1)
                if total == CAN_LOSE:
                    return total
    return (
        _weigh(reader, members) + total / choices
        if choices
        else _last_guess(reader, members, turns)
    )


@kernel
def _last_guess(reader: Reader, members: Array, turns: int) -> float:
    """For a bucket in which some game is lost. Such a game is taken to end on the next turn."""
    if reader.loss_price == CAN_LOSE:
        return CAN_LOSE
    weight, won, choices = _weigh(reader, members), 0.0, 0
    for member in members:
        if turns >= 1 and reader.knows[member]:
            choices += 1
            won += reader.weights[member] if member < reader.answer_count else 0.0
    return weight + (weight - won / max(choices, 1)) * (reader.loss_price + 1)


@entry
def expected_losses(reader: Reader, view: View, members: Array, turns: int) -> float:
    """The weight of the games lost, on average, by someone who may pick any of the members."""
    return _losses(reader, view, members, turns)


@kernel
def _losses(reader: Reader, view: View, members: Array, turns: int) -> float:
    if len(members) <= turns:
        return 0.0
    if turns <= 1:
        return _weigh(reader, members) * (1 - turns / len(members))
    total, grouped, starts = 0.0, reader.grouped[turns], reader.starts[turns]
    for guess in members:
        for i in range(_split(reader, view, members, turns, as_int(guess))):
            total += _losses(reader, view, grouped[starts[i] : starts[i + 1]], turns - 1)
    return total / len(members)


@entry
def measure_entries(
    reader: Reader, view: View, members: Array, guesses: Array, steps: Array, results: Array
) -> None:
    """For each guess, the uncertainty that it leaves. A bucket's nth word adds `steps[n]`.

    Every word can mislead the reader, and an answer counts again by its weight.
    """
    tally, answers = reader.tally, _count_answers(reader, members)
    for g, guess in enumerate(guesses):
        patterns, total = view.cells[guess:], 0.0
        for i, member in enumerate(members):
            pattern = patterns[np.uint64(member * view.stride)]
            weight = 1 + reader.weights[member] if i < answers else 1.0
            total += weight * steps[np.uint64(tally[pattern])]
            tally[pattern] += 1
        for member in members:
            tally[patterns[np.uint64(member * view.stride)]] = 0
        results[g] = total


@entry
def judge_entries(
    reader: Reader, view: View, members: Array, turns: int, guesses: Array, results: Array
) -> None:
    """For each guess: how many of its buckets need an entry too, and an estimate of the total."""
    grouped, starts = reader.grouped[turns], reader.starts[turns]
    for g, guess in enumerate(guesses):
        unsafe, total = 0, _weigh(reader, members)
        for i in range(_split(reader, view, members, turns, as_int(guess))):
            bucket = grouped[starts[i] : starts[i + 1]]
            guesses_needed = _unaided(reader, view, bucket, turns - 1)
            if guesses_needed == CAN_LOSE:
                guesses_needed = aided_mean(_count_answers(reader, bucket)) * _weigh(reader, bucket)
                unsafe += 1
            total += guesses_needed
        results[0, g], results[1, g] = unsafe, total


@plain_or_kernel
def aided_mean(answers: Any) -> Any:
    """About how many guesses so many answers take, with entries to help. It is a fit to cards."""
    return 1.5 + 0.3 * np.log(answers)


@kernel
def _weigh(reader: Reader, members: Array) -> float:
    weight = 0.0
    for member in members[: _count_answers(reader, members)]:
        weight += reader.weights[member]
    return weight


@kernel
def _count_answers(reader: Reader, members: Array) -> int:
    count = 0
    while count < len(members) and members[count] < reader.answer_count:
        count += 1
    return count


@kernel
def _split(reader: Reader, view: View, members: Array, turns: int, guess: int) -> int:
    """Group the members by a guess's patterns, and count the groups that hold an answer."""
    tally, grouped, starts = reader.tally, reader.grouped[turns], reader.starts[turns]
    count = group(tally, view.cells[guess:], view.stride, members, guess, 1, grouped, starts)
    while count and grouped[starts[count - 1]] >= reader.answer_count:  # Answers' groups are first.
        count -= 1
    return count
