"""Reviewing many games together."""

import random
from statistics import fmean

import numpy as np

from treegen.lists.history import HistorySource
from treegen.play.game.game import game_for
from treegen.play.game.history import past_answers, report_past
from treegen.play.reviews.diary import Games, read_games
from treegen.play.reviews.review import Reviewer
from treegen.play.reviews.scorecard import Review
from treegen.play.reviews.standing import Season, summary_of
from treegen.search.background import OnProgress, Progress
from treegen.search.lexicon import Lexicon
from treegen.tree.model import Tree

#: The games that stand for a player of any word that fits, for each answer.
_RANDOM_GAMES = 20


def review_games(
    tree: Tree,
    games: Games,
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
    played, unread = read_games(tree, games, past)
    reviews, advised, random_play = [], [], []
    with Reviewer() as reviewer:
        for done, (_, rows, hidden, day, is_starred) in enumerate(played):
            if on_progress:
                on_progress(Progress(f"Reviewing {len(played):,} games", done, len(played), ""))
            judge = hard_tree if hard_tree and is_starred else tree
            start = game_for(judge, past, date=day, hidden=hidden)
            reviews.append(reviewer.review(judge, start, rows, hidden))
            advised.append(len(start.play_out([hidden]).rows))
            random_play.append(_mean_of_random_play(reviewer.lexicon, hidden))
    lines = tuple(each.line_number for each in played)
    summary = summary_of(reviews, fmean(advised), fmean(random_play))
    note = _past_note(reviews, game_for(tree, past).past_note)
    report_past(note, history)
    return Season(tuple(reviews), lines, tuple(unread), summary, note)


def _past_note(reviews: list[Review], todays: str) -> str:
    notes = {each.past_note for each in reviews}
    if len(notes) == 1:
        return notes.pop()
    return f"{todays} Each game is judged only by the past answers from before its day.".strip()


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
