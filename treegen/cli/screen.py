"""Advice, ratings and reviews in the terminal."""

import shutil
import sys
import textwrap
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import click

from treegen.cli.boards import has_colour, show_boards
from treegen.phrases import counted, table
from treegen.play.advice import rated_advice
from treegen.play.game.game import Game
from treegen.play.game.history import played_before
from treegen.play.game.risk import assurance, warning
from treegen.play.results import Advice
from treegen.play.reviews.reasons import percent, why_so_few, why_suggested
from treegen.play.reviews.report import describe

if TYPE_CHECKING:
    from treegen.play.reviews.scorecard import Review

_WORDS_SHOWN, _WORDS_SHOWN_A_BOARD = 24, 8
_SLOW_TO_RATE = 300


def show_advice(game: Game) -> None:
    """The boards, the word to play and what remains."""
    show_boards(game)
    word = click.style(game.lists.casing.upper(game.guess), bold=has_colour() or None)
    turn, is_lone = len(game.played) + 1, len(game.boards) == 1
    if game.solved:
        click.echo(f"Solved in {turn - 1}: {word}." if is_lone else f"Solved in {turn - 1}.")
    elif is_lone or game.turns_left < 1:
        click.echo(f"Play {word}")
    else:
        click.echo(f"Play {word} (guess {turn} of {game.limit})")
    for remark in filter(None, (warning(game), game.doubt, assurance(game), *_words_left(game))):
        click.echo(textwrap.fill(remark, 78, initial_indent="  ", subsequent_indent="    "))


def _words_left(game: Game) -> Iterator[str]:
    """A lone board has a line for its answers and one for other words. Several have one each."""
    lists = game.lists
    for number in game.open:
        words = game.candidates_on(game.boards[number])
        answers = [word for word in words if word in lists.answer_set]
        others = words[len(answers) :]
        if len(game.boards) == 1:
            yield f"{counted(len(answers), 'answer')} left{_word_list(answers, game, _WORDS_SHOWN)}"
            if others:
                yield f"{len(others):,} less likely{_word_list(others, game, _WORDS_SHOWN)}"
        elif game.played:
            count = counted(len(answers or others), "answer" if answers else "less likely word")
            listed = _word_list(answers or others, game, _WORDS_SHOWN_A_BOARD)
            yield f"Board {number + 1}: {count} left{listed}"


def _word_list(words: Sequence[str], game: Game, most: int) -> str:
    """What follows a count of words: the words, if few. Offensive ones are only counted."""
    lists, played = game.lists, played_before(game.lists)
    repeats = [word for word in words if word in played]
    fresh = [word for word in words if word not in played]

    def named(group: list[str]) -> str:
        shown = [word for word in group if word == game.guess or word not in lists.unwelcome]
        hidden = f"({len(group) - len(shown)} not shown)" * (len(shown) < len(group))
        return " ".join([*map(lists.casing.upper, shown), hidden]).strip()

    if not repeats:
        return f": {named(fresh)}" if 0 < len(fresh) <= most else ""
    if len(words) <= most:
        return f": {named(fresh)}{'; ' * bool(fresh)}played before: {named(repeats)}"
    listed = f": {named(fresh)};" if 0 < len(fresh) <= most else ","
    return f"{listed} {len(repeats):,} played before"


def rate(game: Game, top: int, words: tuple[str, ...]) -> Advice:
    """With a sign of life meanwhile, if so many answers are left that it will take a while."""
    if len(game.lists.answer_set.intersection(game.candidates)) < _SLOW_TO_RATE:
        return rated_advice(game, top, words)
    from treegen.cli.progress import showing_progress

    with showing_progress("Rating the guesses"):
        return rated_advice(game, top, words)


def show_ratings(game: Game, advice: Advice, top: int, own: Sequence[str]) -> None:
    """The ratings asked for, with the suggestion's among them or after them."""
    if advice.suggested is None:
        return
    casing, rated = game.lists.casing, list(dict.fromkeys([*advice.ratings, advice.suggested]))
    notes = {
        "suggested": {game.guess},
        "your word": {casing.lower(word.strip()) for word in own},
        "played before": played_before(game.lists).intersection(game.candidates),
        "can lose": {casing.lower(each.guess) for each in rated if each.can_lose},
    }
    lines = [("", "", "expect", "groups", "largest", "wins now", "")]
    for each in rated:
        said = ", ".join(note for note, words in notes.items() if casing.lower(each.guess) in words)
        figure = f"{'' if each.exact else '~'}{each.expected:.3f}"
        split = f"{each.buckets:,}", f"{each.largest:,}", percent(each.chance)
        lines.append(("", casing.upper(each.guess), figure, *split, said))
    click.echo(f"\n{table(lines, '<<>>>><')}\n")
    remarks = ['"Expect" is the guesses from here, this one included.']
    if not all(rating.exact for rating in rated):
        remarks.append("~ marks an estimate.")
    best = casing.lower(rated[0].guess)
    is_sure = rated[0].exact and not rated[0].can_lose
    if rated[0] != advice.suggested:
        reason = why_suggested(game, best)
        remarks.append(f"{casing.upper(game.guess)} is suggested because {reason}.")
    if is_sure and not game.suggestion.is_safe:
        remarks.append(
            f"With best play afterwards, {casing.upper(best)} does win every answer in time: "
            "this table searches further than the advice does."
        )
    if len(advice.ratings) < top:
        remarks.append(why_so_few(game, len(advice.ratings), is_sure))
    click.echo(textwrap.fill(" ".join(remarks), 78))


def show_review(review: "Review") -> None:
    width = min(shutil.get_terminal_size().columns, 100) if sys.stdout.isatty() else None
    click.echo(describe(review, width))
