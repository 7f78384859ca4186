"""Searching for a whole card: which plans are tried, and which of their cards is kept."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from treegen.lists.wordlists import Lists, WordList, named_list
from treegen.rules.modes import Mode
from treegen.search.background import OnProgress, Progress, run_in_background
from treegen.search.cards.large_buckets import quick_outcome_of
from treegen.search.cards.losses import Losses
from treegen.search.cards.maker import CardMaker, Draft, card_lexicon
from treegen.search.cards.plans import Goal, PlanSearch, merit
from treegen.search.engine import Engine
from treegen.tree.card import Card, Plan
from treegen.tree.card_check import checked
from treegen.tree.opener_score import TURNS

T = TypeVar("T")

#: The number of words in each start of the search for a plan. Four take much longer to win.
_STARTS = (3, 2, 3, 3, 2, 3, 3, 3)
#: All the starts are made for up to this many words, and fewer for more.
_ALL_STARTS_UP_TO = 2500
#: How many plans get a whole card, for each of the two goals.
_FINALISTS = 2


def search_card(
    plan: Plan,
    lists: Lists,
    reader: WordList,
    mode: Mode,
    room: int | None = None,
    jobs: int | None = None,
    on_progress: OnProgress | None = None,
    allow_losses: bool = False,
) -> Card:
    """An opening that the plan lacks is chosen and, for a card of limited `room`, so is a rule.

    With `allow_losses`, it is a safe card for all the answers but those given up.
    """

    def search(lists: Lists, work: Callable[[CardMaker], T]) -> T:
        with Engine(card_lexicon(lists, reader, mode, plan.prefix), TURNS, jobs) as engine:
            maker = CardMaker(engine, reader, on_progress)
            found = run_in_background(lambda: work(maker))
        assert found
        return found

    def drafts(maker: CardMaker) -> list[Draft]:
        if room is None:
            return [
                maker.make(plan._replace(prefix=plan.prefix or maker.choose_opening()), guesses)
            ]
        made = [maker.make_within(each, room, guesses) for each in _finalists(maker, plan, room)]
        # A short opening that can lose leaves large buckets, which take long to check.
        longest = max(len(each.plan.prefix) for each in made)
        return [each for each in made if not each.may_lose or len(each.plan.prefix) == longest]

    lost, guesses = Losses(frozenset(), {})
    if allow_losses:
        plan, (lost, guesses) = search(lists, lambda maker: maker.give_up(plan))
    cards = []
    for draft in search(_without(lists, lost), drafts):
        if on_progress:
            on_progress(Progress("Checking every game", 0, 1, ""))
        card = run_in_background(partial(card_of, draft, lists, reader, mode, allow_losses))
        assert card
        assert draft.may_lose or lost.issuperset(card.lost), "only safe entries are kept"
        cards.append(card)
    return min(cards, key=merit)


def card_of(draft: Draft, lists: Lists, reader: WordList, mode: Mode, allow_losses: bool) -> Card:
    prefix, rule = draft.plan
    card = Card(prefix, draft.entries, lists, reader, 0, 0.0, mode)
    card = replace(card, stop_at=rule if any(rule or ()) else None, learn_first=draft.learn_first)
    card = checked(card, allow_losses or draft.may_lose, quick_outcome_of)
    return (
        replace(card, safe_entries=draft.safe_entries) if card.lost and not allow_losses else card
    )


def _finalists(maker: CardMaker, plan: Plan, room: int) -> list[Plan]:
    """The best by their estimates, both for a safe card and for one that may lose."""
    lexicon = maker.engine.lexicon
    if plan.stop_at or len(plan.prefix) == 1:
        return [plan]
    if lexicon.demands.restricts:
        return [Plan(maker.choose_opening())]
    choices = maker.opening_words()
    maker.on_progress(Progress("Choosing the plan", 0, 1, ""))

    def best_for(is_safe: bool) -> list[Plan]:
        search = PlanSearch(maker.engine, maker.knows, choices, Goal(room, is_safe))
        if plan.prefix:
            return search.with_each_rule(plan.prefix)[:_FINALISTS]
        starts = _STARTS[: max(2, len(_STARTS) * _ALL_STARTS_UP_TO // int(maker.knows.sum() + 1))]
        found = [search.from_seed(i, min(n, len(choices))) for i, n in enumerate(starts)]
        return sorted(dict.fromkeys(found), key=search.estimate)[:_FINALISTS]

    plans = [each for found in maker.engine.map(best_for, (True, False)) for each in found]
    if not plan.prefix:
        plans.append(Plan(maker.choose_opening()))
    return list(dict.fromkeys(plans))


def _without(lists: Lists, lost: frozenset[str]) -> Lists:
    """The lost answers may still be guessed."""
    if not lost:
        return lists
    kept = named_list("kept", lists.answer_set - lost)
    guesses = replace(
        lists.guesses, words=(*lists.guesses.words, *sorted(lost.difference(lists.guesses.words)))
    )
    return replace(lists.with_fewer_answers(kept), guesses=guesses)
