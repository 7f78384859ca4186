"""Choosing a card's plan: its opening words, and the rule for leaving them.

A plan is judged by an estimate, in which the entries go to the buckets that gain most from one.
The search changes one word, the order or the rule at a time, for as long as that helps.
"""

import math
import random
from collections.abc import Iterator
from itertools import permutations
from typing import NamedTuple

import numpy as np

from treegen.search.cards.entries import reader_of
from treegen.search.engine import Engine
from treegen.search.kernels import reader
from treegen.search.kernels.state import Array
from treegen.tree.card import Card, Plan, StopRule
from treegen.tree.opener_score import TURNS

#: How many words are tried in each place of an opening, and how many a random start picks from.
_SWAPS, _STARTERS = 120, 40
#: Between plans that can lose, one loss in a thousand games is as bad as 0.17 on the mean.
_LOSS_PRICE = 170
#: What a rule with several numbers must take off the mean, since it is harder to remember.
_MIXED_RULE_PRICE = 0.01
#: What is added to the mean for each entry that a safe card has too many.
_EXCESS_PRICE = 0.03


class Goal(NamedTuple):
    room: int
    is_safe: bool


def merit(card: Card) -> tuple[bool, float]:
    """Less is better. A safe card beats any other."""
    cost = (card.weighted_mean or card.mean) + _LOSS_PRICE * card.loss_rate
    return bool(card.lost), cost + _rule_price(card.stop_at)


def _rule_price(stop_at: StopRule | None) -> float:
    return _MIXED_RULE_PRICE * (len(set(stop_at or ())) > 1)


def rules_for(words: int, length: int) -> list[StopRule | None]:
    """No rule, one number for all the later words, or a higher one for the second word."""
    numbers, later = range(max(2, length - 2), length + 1), words - 1
    same = [(number,) * later for number in numbers if later]
    mixed = [(a, *[b] * (later - 1)) for a in numbers for b in numbers if a > b and later > 1]
    return [None, *same, *mixed]


class PlanSearch:
    """For one thread. `choices` are the words that an opening may have."""

    def __init__(self, engine: Engine, knows: Array, choices: Array, goal: Goal) -> None:
        self._engine, self._choices, self._goal = engine, choices, goal
        self._lexicon = lexicon = engine.lexicon
        self._careful = reader_of(lexicon, knows, math.inf)
        self._careless = reader_of(lexicon, knows, _LOSS_PRICE)
        is_answer = np.arange(len(knows)) < lexicon.answer_count
        self._words = np.flatnonzero(knows | is_answer).astype(np.uint32)
        self._weights = np.zeros(len(knows))
        self._weights[: lexicon.answer_count] = self._careful.weights
        #: [letter, word]: whether the word has it.
        self._has = np.zeros((lexicon.alphabet_size, len(knows)), np.uint8)
        self._has[lexicon.letters.T, np.arange(len(knows))] = 1
        self._estimates: dict[Plan, float] = {}

    def from_seed(self, seed: int, words: int, like: Plan | None = None) -> Plan:
        """A good plan of so many words, from a random start that has one word of `like`."""
        generator = random.Random(seed)
        prefix: tuple[str, ...] = (generator.choice(like.prefix if like else self._partners(())),)
        while len(prefix) < words:
            prefix += (generator.choice(self._partners(prefix)[:_STARTERS]),)
        return self.improved(self._rearranged(prefix))

    def improved(self, plan: Plan) -> Plan:
        before = None
        while plan != before:
            before = plan
            for place in reversed(range(len(plan.prefix))):
                plan = min(plan, *self._swapped(plan, place), key=self.estimate)
            plan = min(plan, self._rearranged(plan.prefix), key=self.estimate)
        return plan

    def _rearranged(self, words: tuple[str, ...]) -> Plan:
        return min(
            (self.with_each_rule(each)[0] for each in permutations(words)), key=self.estimate
        )

    def with_each_rule(self, prefix: tuple[str, ...]) -> list[Plan]:
        """Best first."""
        rules = rules_for(len(prefix), self._lexicon.length)
        return sorted((Plan(prefix, rule) for rule in rules), key=self.estimate)

    def estimate(self, plan: Plan) -> float:
        """The mean, plus the price of whatever falls short of the goal."""
        if plan not in self._estimates:
            self._engine.check_running()
            self._estimates[plan] = self._estimate(plan) + _rule_price(plan.stop_at)
        return self._estimates[plan]

    def _swapped(self, plan: Plan, place: int) -> Iterator[Plan]:
        before, after = plan.prefix[:place], plan.prefix[place + 1 :]
        for word in self._partners(before + after):
            yield plan._replace(prefix=(*before, word, *after))

    def _partners(self, others: tuple[str, ...]) -> tuple[str, ...]:
        """The words whose new letters come nearest to halving the answers."""
        lexicon, taken = self._lexicon, list(map(self._lexicon.numbers.__getitem__, others))
        share = self._has[:, : lexicon.answer_count].mean(axis=1)
        worth = share * (1 - share)
        worth[lexicon.letters[taken]] = 0
        choices = np.setdiff1d(self._choices, taken)
        order = np.argsort(-(worth[:, None] * self._has[:, choices]).sum(axis=0), kind="stable")
        return lexicon.spell(choices[order[:_SWAPS]])

    def _estimate(self, plan: Plan) -> float:
        members, buckets = self._buckets(plan)
        count, room, starts = self._lexicon.answer_count, self._goal.room, buckets[:, 0]
        weights = np.add.reduceat(self._weights[members], starts)
        answers = np.add.reduceat(members < count, starts)
        buckets, weights, answers = (each[answers > 0] for each in (buckets, weights, answers))
        aided = weights * reader.aided_mean(answers)
        totals = self._totals(self._careful, members, buckets)
        is_unsafe, excess = totals == math.inf, 0
        if self._goal.is_safe:
            totals[is_unsafe] = aided[is_unsafe]
            room, excess = max(0, room - is_unsafe.sum()), max(0, is_unsafe.sum() - room)
        else:
            totals[is_unsafe] = self._totals(self._careless, members, buckets[is_unsafe])
        saved = np.sort((totals - aided).clip(0))[::-1][:room].sum()
        total = (weights * (TURNS - buckets[:, 2])).sum() + totals.sum() - saved
        return float(total / count + _EXCESS_PRICE * excess)

    def _buckets(self, plan: Plan) -> tuple[Array, Array]:
        """The words by their buckets when the opening ends, and each one's start, end and turns."""
        lexicon, words = self._lexicon, self._words
        opening = list(map(lexicon.numbers.__getitem__, plan.prefix))
        keys, turns = np.zeros(len(words), np.int64), np.full(len(words), TURNS)
        goes_on = np.ones(len(words), np.bool_)
        for turn, guess in enumerate(opening):
            if turn and plan.stop_at and (enough := plan.stop_at[turn - 1]):
                found = self._has[np.unique(lexicon.letters[opening[:turn]])].sum(
                    axis=0, dtype="u1"
                )
                goes_on &= found[words] < enough
            patterns = lexicon.matrix[words, guess].astype(np.int64)
            keys = keys * (3**lexicon.length + 1) + goes_on * (patterns + 1)
            goes_on &= words != guess  # Its bucket of one then takes the guess that wins.
            turns -= goes_on
        order = np.argsort(keys, kind="stable")
        starts = np.flatnonzero(np.diff(keys[order], prepend=-1))
        ends = np.append(starts[1:], len(words))
        return words[order], np.column_stack([starts, ends, turns[order[starts]]])

    def _totals(self, who: reader.Reader, members: Array, buckets: Array) -> Array:
        totals = np.empty(len(buckets))
        reader.unaided_totals(who, self._lexicon.view, members, buckets, totals)
        return totals
