"""Advice from a history, with no build: python benchmarks/past_answers.py FILE

FILE lists the real game's answers, oldest first. Its last 365 are played, each with those before it
as the history.
"""

import sys
from collections import Counter
from collections.abc import Iterator

import click
from off_tree import lost_after
from timing import TREEGEN, report, within

from treegen import Tree, load
from treegen.files import read_text
from treegen.lists.past import parse_past
from treegen.lists.wordlists import WordList, bundled_list, named_list
from treegen.play.game.game import game_for

GAMES = 365
#: The highest mean allowed after each first word.
MEANS = {"caret": 3.25, "stare": 3.27, "adieu": 3.41}
SLOW_CASES = ["BBBBB", "adieu=YYBGB", "--mode hard stare=BBBYY", "--mode hard audio=BBBBB"]


def turns(tree: Tree, history: WordList, first: str, hidden: str) -> int:
    return len(game_for(tree, history).play_against([hidden], first).play_out([hidden]).rows)


def means(answers: list[str]) -> Iterator[bool]:
    tree, totals = load("safe"), Counter[str]()
    for day in range(len(answers) - GAMES, len(answers)):
        history = named_list("past", answers[:day])
        totals.update({first: turns(tree, history, first, answers[day]) for first in MEANS})
    for first, most in MEANS.items():
        mean = totals[first] / GAMES
        yield report(f"{first.upper()}, the last year", f"mean {mean:.3f}", str(most), mean <= most)


def losses(history: WordList) -> Iterator[bool]:
    tree, everyday = load("safe"), bundled_list("everyday").words
    for first in MEANS:
        lost = lost_after(game_for(tree, history), (first,), everyday)
        likely = tree.lists.answer_set.intersection(lost)
        measured = f"{len(likely)} likely and {len(lost) - len(likely)} other everyday words lost"
        yield report(first.upper(), measured, "no likely word", not likely)
    tree = load("safe-hard")
    for first in (tree.root.guess, "stare", "adieu"):
        ours, usual = (len(lost_after(game_for(tree, past), (first,))) for past in (history, None))
        yield report(f"{first.upper()} in hard mode", f"{ours} lost", str(usual), ours <= usual)


def speed(path: str) -> Iterator[bool]:
    for case in SLOW_CASES:
        yield within(case, [TREEGEN, "lookup", "--history", path, *case.split()], 1, 1000, 3)


@click.command(help=__doc__)
@click.argument("path", metavar="FILE", type=click.Path(exists=True))
def main(path: str) -> None:
    answers = parse_past(read_text(path), path, load("safe").lists).answers
    if len(answers) <= GAMES:
        raise click.UsageError(f"FILE needs more than {GAMES} answers.")
    sys.exit(not all([*speed(path), *means(answers), *losses(named_list("past", answers))]))


if __name__ == "__main__":
    main()
