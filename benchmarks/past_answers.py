"""Advice from a history, with no build: python benchmarks/past_answers.py FILE

FILE has the real game's answers with their dates, oldest first. Its last 365 are played, each with
those before it as the history. Those that came after the bundled answers are also played with
no set-up.
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from math import log2
from statistics import mean

import click
from off_tree import lost_after
from timing import TREEGEN, report, within

from treegen import load, lookup, score, solve
from treegen.lists.history import read_history
from treegen.lists.odds import nyt_weights
from treegen.lists.wordlists import History, bundled_list, bundled_set
from treegen.play.game.game import game_for

GAMES, MOST_BITS = 365, 9.98
#: The highest mean allowed after each first word. Hard mode is only measured.
MEANS = {"caret": 3.16, "stare": 3.21, "adieu": 3.35, "sport": None}
#: The same with no set-up, on the answers after the bundled ones.
NO_SET_UP = {"caret": 3.35, "sport": 3.52}
PLAYED = bundled_list("played-2025")
#: The seconds allowed for a lookup.
CASES = {"BBBBB": 0.4, "BYBBG": 0.4, "adieu=YYBGB": 0.4}
CASES |= {f"--mode hard {rows}": 1 for rows in ("BBBBB", "stare=BBBYY", "audio=BBBBB")}


def last_year(history: History) -> Iterator[tuple[History, str]]:
    """Each day's history, and its answer."""
    for end in range(len(history.days) - GAMES, len(history.days)):
        days = history.days[:end]
        yield History("past", tuple(sorted({word for _, word in days})), days), history.days[end][1]


def surprise(history: History) -> bool:
    answers, bits = load().lists.answers, []
    for before, hidden in last_year(history):
        weights = dict(zip(answers, nyt_weights(answers, before).values, strict=True))
        if hidden in weights:
            bits.append(log2(sum(weights.values()) / weights[hidden]))
    return report("surprise", f"{mean(bits):.3f} bits", str(MOST_BITS), mean(bits) <= MOST_BITS)


def means(history: History) -> Iterator[bool]:
    trees = {first: load("safe-hard" if first == "sport" else "safe") for first in MEANS}
    lengths = defaultdict[tuple[str, bool], list[int]](list)
    for before, hidden in last_year(history):
        is_later = before.days[-1][0] + 1 >= len(PLAYED)
        for first, tree in trees.items():
            for past in (before, None) if is_later else (before,):
                rows = solve(tree, hidden, history=past, prefix=first)
                lengths[first, past is not None].append(len(rows))
    for first, most in MEANS.items():
        fetched, bundled = lengths[first, True], lengths[first, False]
        ours, name = mean(fetched), first.upper()
        yield report(f"{name}, the last year", f"{ours:.3f}", str(most), ours <= (most or ours))
        ours, most = mean(bundled), NO_SET_UP.get(first)
        measured = f"{ours:.3f}; {mean(fetched[-len(bundled) :]):.3f} with the history"
        name += f", no set-up, {len(bundled)} games"
        yield report(name, measured, str(most), ours <= (most or ours))


def old_puzzles() -> bool:
    tree = load()
    ours = mean(len(solve(tree, word, history=())) for word in PLAYED)
    return report("the bundled answers, with no history", f"{ours:.3f}", "3.66", ours <= 3.66)


def second_words(history: History) -> Iterator[bool]:
    """In hard mode, how many more guesses the advice expects than the best word does."""
    tree, year = load("safe-hard"), list(last_year(history))
    for first in ("stare", "adieu", "slate"):
        patterns = Counter(score(first, word) for _, word in year if word in tree.lists.answer_set)
        cost = 0.0
        for pattern, count in patterns.items():
            advice = lookup(tree, f"{first}={pattern}", top=1, history=year[0][0])
            if advice.suggested:
                cost += count * (advice.suggested.expected - advice.ratings[0].expected)
        cost /= patterns.total()
        yield report(f"the word after {first.upper()}", f"costs {cost:.4f}", "0.02", cost <= 0.02)


def losses(history: History) -> Iterator[bool]:
    everyday = bundled_set("everyday")
    for name, words in (("safe", everyday | bundled_set("rarer")), ("safe-hard", everyday)):
        games = (game_for(load(name), past) for past in (history, None))
        ours, usual = (len(lost_after(game, (), words)) for game in games)
        yield report(f"common words on {name}", f"{ours} lost", str(usual), ours <= usual)


def speed(path: str) -> Iterator[bool]:
    for case, seconds in CASES.items():
        yield within(case, [TREEGEN, "lookup", "--history", path, *case.split()], seconds, 1000, 3)


@click.command(help=__doc__)
@click.argument("path", metavar="FILE", type=click.Path(exists=True))
def main(path: str) -> None:
    history = read_history(path, load().lists)
    if history is None or len(history.days) <= GAMES:
        raise click.UsageError(f"FILE needs more than {GAMES} answers with dates.")
    quality = [surprise(history), *losses(history), *means(history), old_puzzles()]
    quality += second_words(history)
    sys.exit(not all([*speed(path), *quality]))


if __name__ == "__main__":
    main()
