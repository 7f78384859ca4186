"""What is said of a turn, and when. The page's verdicts.js reads these same tables.

A table is a list of rules, and gives the sentence of the first whose conditions all hold. A
condition is a fact's name, `not` and a name, or a comparison with a number or another fact. The
facts are listed in `Facts`, and a sentence names them in braces. Those that a page in another
language can show are `translatable`: it has no past answers, and never says why it suggested.
"""

import operator
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypedDict

from treegen.wording import translatable

Rules = Sequence[tuple[str, str]]


class Facts(TypedDict):
    """Those that start with `best_` are the same figures for the best word."""

    guess: str
    best: str
    mode: str
    is_first: bool
    is_best: bool
    is_suggested: bool
    #: Why the advice chose it over the best word, if that is known.
    why_suggested: str
    legal: bool
    #: The answers that fitted before the guess.
    words: int
    could_win: bool
    best_could_win: bool
    expected: float
    best_expected: float
    memory_cost: float
    luck: float
    #: Whether a sure win was found after the best word but not after this, whether it was shown
    #: that there is none, and whether the colours that came left one.
    gave_up_win: bool
    is_proven: bool
    got_away: bool
    groups: int
    best_groups: int
    largest: int
    best_largest: int
    mean_left: float
    best_mean_left: float
    chance: float
    best_chance: float
    #: What sets its odds: "unlisted", "weights", "played", "seldom", "other" or "original".
    kind: str
    best_kind: str
    knows_past: bool


CHOICES: Rules = (
    ("is_best, could_win, words = 1", translatable("{guess} was the only answer left.")),
    (
        "is_suggested, is_best, not is_first",
        translatable("{guess} was the suggested word, and the best choice."),
    ),
    ("is_suggested", translatable("{guess} was the suggested word.")),
    ("is_best, is_first", translatable("{guess} was a strong start.")),
    ("is_best", translatable("{guess} was the best choice.")),
    ("skill_cost >= 0.5", translatable("{guess} was a costly choice.")),
    ("skill_cost >= 0.2", translatable("{guess} was a weak choice.")),
    ("skill_cost >= 0.08", translatable("{guess} was a fair choice.")),
    ("not legal", translatable("{guess} was not allowed.")),
    ("gave_up_win", translatable("{guess} was a gamble.")),
    ("cost < 0", translatable("{guess} was a gamble.")),
    ("skill_cost > 0", translatable("{guess} was a good choice.")),
    ("memory_cost > 0", "{guess} was as good as any, past answers aside."),
    ("", translatable("{guess} was as good as any.")),
)
LUCK: Rules = (
    ("luck >= 0.6", translatable("The colours were very lucky.")),
    ("luck >= 0.25", translatable("The colours were lucky.")),
    ("luck >= 0.08", translatable("The colours were a little lucky.")),
    ("luck > -0.08", ""),
    ("luck > -0.25", translatable("The colours were a little unlucky.")),
    ("luck > -0.6", translatable("The colours were unlucky.")),
    ("", translatable("The colours were very unlucky.")),
)
BROKEN: Rules = (("not legal", translatable("It broke {mode} mode.")),)
WASTED: Rules = (
    (
        "is_faulted, best_could_win, not could_win",
        translatable("It could not have been the answer."),
    ),
)
RISKS: Rules = (
    ("not is_faulted", ""),
    ("not gave_up_win", ""),
    (
        "is_proven, got_away",
        translatable("It risked a sure win, which other colours would have cost."),
    ),
    ("is_proven", translatable("It gave up a sure win.")),
    (
        "got_away",
        translatable("It probably risked a sure win, as none was found for some other colours."),
    ),
    ("", translatable("It probably gave up a sure win, as none was found after it.")),
)
#: A reason's conditions compare the figures that it prints, so it is given only if they show it.
REASONS: Rules = (
    ("is_best, words = 1", ""),
    ("is_best, largest = 1", translatable("It told every word apart.")),
    ("is_best, groups = 1", ""),
    ("is_best", translatable("It made {groups} groups, with {largest} in the largest.")),
    (
        "why_suggested",
        "{best} is quicker on average, but this was chosen because {why_suggested}.",
    ),
    ("is_suggested", ""),
    ("words = 1", translatable("{best} was the only answer left.")),
    ("gave_up_win", translatable("{best} would have won in time, whichever answer was hidden.")),
    ("skill_cost <= 0", ""),
    ("best_groups > groups, best_largest = 1", translatable("{best} tells every word apart.")),
    (
        "best_groups > groups, best_largest < largest",
        translatable(
            "{best} makes {best_groups} groups, against {groups}, and its largest has "
            "{best_largest} words, against {largest}."
        ),
    ),
    ("best_groups > groups", translatable("{best} makes {best_groups} groups, against {groups}.")),
    (
        "best_largest < largest",
        translatable("{best} leaves at most {best_largest} words, against {largest}."),
    ),
    (
        "not could_win, best_percent >= 1",
        translatable("{best} had a chance of {best_percent}% to win at once."),
    ),
    ("odds", ""),
    (
        "best_mean_left < mean_left",
        translatable(
            "The mean number of words left is {best_mean_left} after {best}, against {mean_left}."
        ),
    ),
    (
        "best_expected < expected",
        translatable("{best} expects {best_expected} guesses from here, against {expected}."),
    ),
)
#: Whether the odds help to decide the verdict. Beside a better split, only a large gap does.
ODDS_COUNT: Rules = (
    ("not is_faulted", ""),
    ("not could_win", ""),
    ("cost <= 0", ""),
    ("chance > 0, times < 1.5", ""),
    ("chance_gap >= 0.005, memory_cost >= 0.005", "yes"),
    ("chance_gap >= 0.1", "yes"),
    ("chance_gap >= 0.01, best_groups <= groups", "yes"),
)
ODDS: Rules = (
    ("not odds_count", ""),
    ("chance = 0", translatable("{guess} fitted, but is not among the likely answers.")),
    ("kind = unlisted", translatable("{guess} fitted, but is not among the likely answers.")),
    (
        "kind = weights",
        translatable("{best} is {times} times as likely as {guess}, by the tree's weights."),
    ),
    (
        "kind = played, best_kind = played",
        "{best} is {times} times as likely as {guess}, which was an answer more recently.",
    ),
    ("kind = played", "{best} is {times} times as likely as {guess}, which has been an answer."),
    (
        "kind = seldom",
        "{best} is {times} times as likely as {guess}, which is of a kind that the game seldom "
        "picks.",
    ),
    (
        "kind = other",
        "{best} is {times} times as likely as {guess}, which is not on the game's original list of "
        "answers.",
    ),
    (
        "not knows_past",
        "{best} is {times} times as likely as {guess}, which is on the game's original list, so "
        "may have been used already.",
    ),
    (
        "",
        "{best} is {times} times as likely as {guess}, since the game has lately favoured words "
        "that its original list lacks.",
    ),
)
MEMORY: Rules = (
    (
        "is_faulted, memory_cost >= 0.005",
        "Past answers account for {memory_cost} of the {cost} guesses that {guess} cost.",
    ),
)
#: For the page, which has no table of figures.
GAINS: Rules = (
    ("not is_faulted", ""),
    ("gave_up_win", ""),
    ("cost >= 0.05", translatable("{best} was better by about {rough_cost} guesses.")),
    ("cost > 0", translatable("{best} was a shade better.")),
)

TABLES = (CHOICES, LUCK, BROKEN, WASTED, RISKS, REASONS, ODDS, MEMORY, GAINS)

#: The decimal places that each figure is printed with. Any other has one, unless it is whole.
PLACES = {"cost": 2, "memory_cost": 2, "expected": 2, "best_expected": 2, "rough_cost": 1}
#: Costs that differ by less than this differ only by rounding.
TINY = 1e-9

_COMPARISONS = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


class Remarks(NamedTuple):
    verdict: str
    reason: str
    #: The part of `reason` that says why the best word is likelier, if any does.
    odds: str


def remarks_on(given: Facts) -> Remarks:
    facts = _completed(given)
    facts["odds_count"] = _sentences(facts, ODDS_COUNT)
    facts["odds"] = _sentences(facts, ODDS)
    verdict = _sentences(facts, CHOICES, BROKEN, WASTED, RISKS, LUCK)
    return Remarks(verdict, _sentences(facts, REASONS, ODDS, MEMORY), facts["odds"])


def _completed(facts: Facts) -> dict[str, Any]:
    """With the facts that follow from these. What a reason compares is rounded as it prints it."""
    cost = facts["expected"] - facts["best_expected"]
    skill_cost = cost - facts["memory_cost"]
    times = facts["best_chance"] / facts["chance"] if facts["chance"] else 0
    return {
        **facts,
        "is_faulted": not (facts["is_best"] or facts["is_suggested"]),
        "cost": cost if abs(cost) > TINY else 0,
        "rough_cost": cost,
        "skill_cost": skill_cost if abs(skill_cost) > TINY else 0,
        "expected": round(facts["expected"], 2),
        "best_expected": round(facts["best_expected"], 2),
        "mean_left": round(facts["mean_left"], 1),
        "best_mean_left": round(facts["best_mean_left"], 1),
        "times": round(times) if times >= 3 else times,
        "chance_gap": facts["best_chance"] - facts["chance"],
        "best_percent": min(round(100 * facts["best_chance"]), 99),
    }


def _sentences(facts: Mapping[str, Any], *tables: Rules) -> str:
    """Each table's sentence, if it has one."""
    shown = {name: _shown(name, value) for name, value in facts.items()}
    found = (
        next((text for conditions, text in rules if _all_hold(conditions, facts)), "")
        for rules in tables
    )
    return " ".join(text.format_map(shown) for text in found if text)


def _all_hold(conditions: str, facts: Mapping[str, Any]) -> bool:
    return all(_holds(each.split(), facts) for each in conditions.split(",") if each)


def _holds(condition: list[str], facts: Mapping[str, Any]) -> bool:
    if len(condition) < 3:
        return bool(facts[condition[-1]]) != (condition[0] == "not")
    name, sign, other = condition
    if isinstance(facts[name], str):
        return bool(facts[name] == other)
    return bool(_COMPARISONS[sign](facts[name], facts[other] if other in facts else float(other)))


def _shown(name: str, value: str | float) -> str:
    if isinstance(value, str):
        return value
    return f"{value:,.{PLACES[name]}f}" if name in PLACES else f"{value:,.1f}".removesuffix(".0")
