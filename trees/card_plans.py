"""Writes cards/MODE-plans.json: the best opening and stop rule found for each number of entries.

It takes about five minutes. The same code always gives the same files.
"""

import json
from pathlib import Path

from treegen import load_lists, make_card
from treegen.lists.wordlists import bundled_list
from treegen.rules.modes import Mode
from treegen.search.cards.choosing import card_of
from treegen.search.cards.maker import CardMaker, card_lexicon
from treegen.search.cards.plans import Goal, PlanSearch, merit
from treegen.search.engine import Engine
from treegen.tree.card import BundledPlan, Plan
from treegen.tree.opener_score import TURNS

LISTS, READER = load_lists(), bundled_list("everyday")
#: What is searched for, and with how many words. Four words take about 0.3 guesses more than three.
GOALS = {Goal(0, False): 3, Goal(10, False): 3, Goal(20, True): 3, Goal(30, True): 3}
GOALS |= {Goal(50, True): 3, Goal(70, True): 2}
#: The best openings of longer searches, which this one starts from as well.
STARTS = "darts clomp binge", "tangs clomp wider", "dares glint chomp", "dealt corns bumpy"
STARTS += ("trice plans",)
#: More rounds may find better plans. Each takes about half a minute.
ROUNDS, FINALISTS, FIRST_WORDS = 2, 2, 100
SIZES = 0, 3, 10, 25, 30, 40, 50, 75, 90, 110


def search_for(maker: CardMaker, goal: Goal) -> PlanSearch:
    return PlanSearch(maker.engine, maker.knows, maker.opening_words(), goal)


def good_plans(maker: CardMaker) -> list[Plan]:
    """Every other round starts from one word of the best plan so far."""
    searches = {goal: search_for(maker, goal) for goal in GOALS}
    plans = [searches[Goal(30, True)].with_each_rule(tuple(each.split()))[0] for each in STARTS]
    plans += [each.improved(min(plans, key=each.estimate)) for each in searches.values()]
    for round_number in range(ROUNDS):
        for goal, search in searches.items():
            like = min(plans, key=search.estimate) if round_number % 2 else None
            plans.append(search.from_seed(len(plans), GOALS[goal], like))
        print(f"Round {round_number + 1} of {ROUNDS}", flush=True)
    return list(dict.fromkeys(plans))


def finalists(maker: CardMaker, plans: list[Plan], goal: Goal, count: int) -> list[Plan]:
    """Each opening is tried with the rule that suits this goal."""
    search = search_for(maker, goal)
    promising = sorted(plans, key=search.estimate)[: 4 * count]
    with_rules = dict.fromkeys(search.with_each_rule(plan.prefix)[0] for plan in promising)
    return sorted(with_rules, key=search.estimate)[:count]


def fewest_safe(maker: CardMaker, plans: list[Plan]) -> tuple[int, Plan]:
    sizes = {plan: maker.make_within(plan, 0).safe_entries for plan in plans}
    return min(((size, plan) for plan, size in sizes.items() if size), key=lambda each: each[0])


def normal_plans(maker: CardMaker) -> list[BundledPlan]:
    plans, usual = good_plans(maker), Plan(make_card().prefix)
    fewest, smallest = fewest_safe(maker, finalists(maker, plans, Goal(10, True), 2 * FINALISTS))
    best: list[BundledPlan] = []
    for room in sorted({*SIZES, fewest}):
        tried = finalists(maker, plans, Goal(room, room >= fewest), FINALISTS)
        # The estimate counts too many entries, since an early one can mend several buckets.
        tried += finalists(maker, plans, Goal(room * 3 // 2, room >= fewest), FINALISTS)
        tried += [best[-1].plan if best else smallest, *[smallest] * (room == fewest)]
        tried += [usual] * (room >= 90)
        drafts = (maker.make_within(plan, room) for plan in dict.fromkeys(tried))
        cards = {each.plan: card_of(each, LISTS, READER, "normal", False) for each in drafts}
        plan, card = min(cards.items(), key=lambda each: merit(each[1]))
        print(f"{room}: {plan}, mean {card.mean:.4f}, {card.loss_rate:.3%} lost", flush=True)
        best.append(BundledPlan(room, plan, not card.lost))
    return best


def hard_plans(maker: CardMaker) -> list[BundledPlan]:
    """The opening is one word. Few can be made safe, so others may do better on a short card."""
    words = maker.engine.lexicon.spell(maker.opening_words()[:FIRST_WORDS])
    usual = Plan(make_card(mode="hard").prefix)
    plans = [usual, *(Plan((word,)) for word in words)]
    fewest, _ = fewest_safe(maker, [usual])
    short = [
        BundledPlan(room, min(plans, key=search_for(maker, Goal(room, False)).estimate), False)
        for room in (0, 10)
    ]
    return [*short, BundledPlan(fewest, usual, True)]


def write(mode: Mode, plans: list[BundledPlan]) -> None:
    lines = []
    for earlier, (entries, plan, is_safe) in zip([None, *plans], plans, strict=False):
        if not earlier or earlier[1:] != (plan, is_safe):
            rule = plan.stop_at or (None,) * len(plan.prefix[1:])
            saved = {"entries": entries, "prefix": plan.prefix, "stop_at": rule, "safe": is_safe}
            lines.append(json.dumps(saved))
    path = Path(__file__).parent / "cards" / f"{mode}-plans.json"
    path.write_text("[\n" + ",\n".join(lines) + "\n]\n", "utf-8")


if __name__ == "__main__":
    for mode, search in (("normal", normal_plans), ("hard", hard_plans)):
        with Engine(card_lexicon(LISTS, READER, mode), TURNS) as engine:
            write(mode, search(CardMaker(engine, READER)))
