"""Reviewing many games together."""

import logging
import os
import random
from collections.abc import Iterable
from statistics import fmean
from typing import NamedTuple

import numpy as np

from treegen.errors import InputError, quoted
from treegen.files import read_text
from treegen.lists.days import days_of
from treegen.lists.history import HistorySource
from treegen.lists.wordlists import History, Lists
from treegen.play.game.game import game_for
from treegen.play.game.history import past_answers, report_past
from treegen.play.reviews.diary import Entry, entries_in
from treegen.play.reviews.review import Reviewer, read_game
from treegen.play.reviews.scorecard import Review
from treegen.play.reviews.standing import Season, summary_of
from treegen.rules.notation import parse_played
from treegen.rules.pastes import is_starred
from treegen.rules.patterns import Row, is_win
from treegen.search.background import OnProgress, Progress
from treegen.search.lexicon import Lexicon
from treegen.tree.model import Tree

log = logging.getLogger(__name__)

#: The games that stand for a player of any word that fits, for each answer.
_RANDOM_GAMES = 20


class _Played(NamedTuple):
    entry: Entry
    rows: list[Row]
    hidden: str
    day: int | None


def review_games(
    tree: Tree,
    games: Iterable[str | Iterable[str | Row]] | str | os.PathLike[str],
    *,
    history: HistorySource | None = None,
    hard_tree: Tree | None = None,
    on_progress: OnProgress | None = None,
) -> Season:
    """Review a list of games, or the text or `Path` of a file of them.

    Each is judged by the past answers before its own day. A game whose score has a star is judged
    by `hard_tree`, if there is one.
    """
    past = past_answers(tree.lists, history)
    played, unread = _read(tree, _text_of(games), past)
    reviews, advised, random_play = [], [], []
    with Reviewer() as reviewer:
        for done, (entry, rows, hidden, day) in enumerate(played):
            if on_progress:
                on_progress(Progress(f"Reviewing {len(played):,} games", done, len(played), ""))
            judge = hard_tree if hard_tree and is_starred(entry.heading) else tree
            start = game_for(judge, past, date=day, hidden=hidden)
            reviews.append(reviewer.review(judge, start, rows, hidden))
            advised.append(len(start.play_out([hidden]).rows))
            random_play.append(_mean_of_random_play(reviewer.lexicon, hidden))
    lines = tuple(each.entry.line_number for each in played)
    summary = summary_of(reviews, fmean(advised), fmean(random_play))
    note = _past_note(reviews, game_for(tree, past).past_note)
    report_past(note, history)
    return Season(tuple(reviews), lines, tuple(unread), summary, note)


def _past_note(reviews: list[Review], todays: str) -> str:
    notes = {each.past_note for each in reviews}
    if len(notes) == 1:
        return notes.pop()
    return f"{todays} Each game is judged only by the past answers from before its day.".strip()


def _text_of(games: Iterable[str | Iterable[str | Row]] | str | os.PathLike[str]) -> str:
    if isinstance(games, str | os.PathLike):
        return games if isinstance(games, str) else read_text(games)
    return "\n".join(
        game.rstrip("\n")
        if isinstance(game, str)
        else " ".join(word if isinstance(word, str) else "=".join(word) for word in game)
        for game in games
    )


def _read(tree: Tree, text: str, past: History | None) -> tuple[list[_Played], list[str]]:
    """The games that can be read, and what is wrong with the rest."""
    entries, answer_on = entries_in(text, tree.lists), dict(past.days if past else ())
    last_words = [entry.text.split()[-1].lower() for entry in entries]
    days = days_of(last_words, [entry.heading for entry in entries])
    played, unread = [], []
    has_pastes = any(entry.rows for entry in entries)
    for entry, day in zip(entries, days, strict=True):
        try:
            _check_not_remark(entry, has_pastes)
            answer = _unfound_answer(entry, tree.lists, None if day is None else answer_on.get(day))
            played.append(_Played(entry, *read_game(tree, entry.text, answer), day))
        except InputError as error:
            unread.append(f"Left out line {entry.line_number}, {quoted(entry.heading)}: {error}")
    if not played:
        raise InputError(
            " ".join(["There is no game to review.", *unread[:1]])
            + " Write each game's words on one line, as in: crane moist pound"
        )
    for message in unread:
        log.warning(message)
    return played, unread


def _check_not_remark(entry: Entry, has_pastes: bool) -> None:
    """A title such as Games, or a lone word among pastes, would pass for a win in one."""
    word = entry.heading.strip(' ,;"')
    if entry.words == 1 and word.isalpha() and (has_pastes or word.istitle()):
        raise InputError("It looks like a remark. If it is a game, put its date in front.")


def _unfound_answer(entry: Entry, lists: Lists, days_answer: str | None) -> str | None:
    """The hidden word of a game that does not end with it."""
    if not entry.rows or is_win(
        parse_played(entry.text, lists.length, lists.alphabet)[-1][1] or ""
    ):
        return None
    if days_answer is None:
        raise InputError("It has no winning row. Write its words on one line, and then the answer.")
    return days_answer


def _mean_of_random_play(lexicon: Lexicon, hidden: str) -> float:
    """The guesses taken by always playing some answer that fits. It is the same on every run."""
    generator, target, guesses = random.Random(hidden), lexicon.numbers[hidden], 0
    for _ in range(_RANDOM_GAMES):
        words, guess = np.arange(lexicon.answer_count), -1
        while guess != target:
            guess = words[generator.randrange(len(words))]
            words = words[lexicon.matrix[words, guess] == lexicon.matrix[target, guess]]
            guesses += 1
    return guesses / _RANDOM_GAMES
