"""A season's figures and its report, as `review_games` gives them."""

import textwrap
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any

from treegen.errors import flag
from treegen.phrases import counted, table
from treegen.play.reviews.habits import Habit, costly_moves, habits_in
from treegen.play.reviews.report import WIDTH, memory_in_words, sum_in_words
from treegen.play.reviews.scorecard import Review
from treegen.rules.modes import MODES, is_legal
from treegen.rules.patterns import Row

_MOVES_SHOWN, _TURNS_SHOWN = 3, 10
#: Fewer games than this could keep to hard mode by chance.
_TELLING_GAMES = 5


@dataclass(frozen=True)
class Summary:
    """The means are for one game: `mean` plus `still_needed` is `par`, plus `cost`, less `luck`."""

    games: int
    won: int
    mean: float
    par: float
    cost: float
    #: The part of `cost` that is due only to past answers. No habit is blamed for it.
    memory_cost: float
    luck: float
    still_needed: float
    #: What each turn cost, as a mean over all the games.
    cost_by_turn: list[float]
    #: The mean on the same answers of following the advice, and of playing any answer that fits.
    advice: float
    any_that_fits: float
    habits: list[Habit]


@dataclass(frozen=True)
class Season:
    games: tuple[Review, ...] = field(repr=False)
    #: The line on which each game starts.
    lines: tuple[int, ...] = field(repr=False)
    #: What was left out, and why.
    unread: tuple[str, ...]
    summary: Summary
    #: Which past answers the games were judged by, unless they are the tree's own.
    past_note: str = field(default="", repr=False)

    def __str__(self) -> str:
        parts = [_standing(self), _by_turn(self.summary), _costliest(self), _habit(self.summary)]
        return "\n\n".join(filter(None, [*parts, _doubt_about_mode(self.games)]))

    def as_json(self) -> dict[str, Any]:
        habits = [habit._asdict() for habit in self.summary.habits]
        return {
            "games": [game.as_json() for game in self.games],
            "summary": vars(self.summary) | {"habits": habits},
            "lines": list(self.lines),
            "unread": list(self.unread),
        }


def summary_of(games: list[Review], any_that_fits: float) -> Summary:
    by_turn = [0.0] * max(len(game.turns) for game in games)
    for game in games:
        for number, turn in enumerate(game.turns):
            by_turn[number] += turn.cost / len(games)
    return Summary(
        games=len(games),
        won=sum(game.won for game in games),
        mean=fmean(len(game.turns) for game in games),
        par=fmean(game.par for game in games),
        cost=fmean(game.cost for game in games),
        memory_cost=fmean(game.memory_cost for game in games),
        luck=fmean(game.luck for game in games),
        still_needed=fmean(game.still_needed for game in games),
        cost_by_turn=by_turn,
        advice=fmean(len(game.own_game) for game in games),
        any_that_fits=any_that_fits,
        habits=habits_in(games),
    )


def _standing(season: Season) -> str:
    summary, mean = season.summary, f"{season.summary.mean:.2f}"
    left_out = f" Left out: {len(season.unread):,} that could not be read." * bool(season.unread)
    sentences = [
        f"{counted(summary.games, 'game')}, {summary.won:,} won, in {mean} guesses on average."
        + left_out,
        sum_in_words(summary.par, summary.cost, summary.still_needed, mean),
        "Par is what best play expects, and cost is what your choices added to it.",
        memory_in_words(summary.memory_cost),
        f"On the same answers, treegen's advice takes {summary.advice:.2f}, and playing any word "
        f"that fits takes about {summary.any_that_fits:.1f}.",
    ]
    return "\n".join(textwrap.fill(each, WIDTH) for each in sentences if each)


def _by_turn(summary: Summary) -> str:
    costs = summary.cost_by_turn[:_TURNS_SHOWN]
    numbers = ["Turn", *(str(number + 1) for number in range(len(costs)))]
    return table([numbers, ["Cost a game", *(f"{x:z.2f}" for x in costs)]], "<" + ">" * len(costs))


def _costliest(season: Season) -> str:
    title = "Costliest moves" + ", memory aside" * (season.summary.memory_cost > 0)
    lines = [[title, "turn", "words left", "played", "best", "cost"]]
    for game, number, turn in costly_moves(season.games)[:_MOVES_SHOWN]:
        review = season.games[game]
        show = review.tree.lists.casing.upper
        lines.append([f"{show(review.answer)}, line {season.lines[game]}", str(number)])
        lines[-1] += [f"{turn.before:,}", show(turn.guess), show(turn.plain_best)]
        lines[-1].append(f"{turn.skill_cost:.2f}")
    return table(lines, "<>><<>") if lines[1:] else ""


def _habit(summary: Summary) -> str:
    if not summary.habits:
        aside = "Past answers aside, every" if summary.memory_cost else "Every"
        return f"{aside} move was the best or the suggested one."
    name, moves, cost, remedy = summary.habits[0]
    text = (
        f"Your costliest habit is {name}: {cost:.2f} guesses a game, in {counted(moves, 'move')}."
    )
    return textwrap.fill(f"{text} {remedy}", WIDTH)


def _doubt_about_mode(games: tuple[Review, ...]) -> str:
    """A hard-mode player should know why the best words are ones that the game would refuse."""
    free = [game for game in games if not MODES[game.tree.options.mode].restricts]
    if len(free) < _TELLING_GAMES or (kept := sum(map(_keeps_to_hard, free))) < 0.9 * len(free):
        return ""
    return textwrap.fill(
        f"{kept:,} of these games kept to hard mode, but were judged as if any word could be "
        f"played. If you play in hard mode, set {flag('--mode')} to hard.",
        WIDTH,
    )


def _keeps_to_hard(game: Review) -> bool:
    rows = [Row(game.tree.lists.casing.lower(turn.guess), turn.pattern) for turn in game.turns]
    return all(is_legal(row.guess, rows[:turn], "hard") for turn, row in enumerate(rows))
