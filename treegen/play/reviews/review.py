"""Reviewing one game, or a season of them."""

import random
from collections.abc import Iterable, Iterator
from statistics import fmean

import numpy as np

from treegen.errors import InputError
from treegen.lists.days import Day
from treegen.lists.history import HistorySource
from treegen.phrases import counted
from treegen.play.game.game import game_for
from treegen.play.game.history import past_answers, report_past
from treegen.play.reviews.diary import Games, read_game, read_games
from treegen.play.reviews.entries import holds_several_games
from treegen.play.reviews.reviewer import Case, Reviewer
from treegen.play.reviews.scorecard import Review
from treegen.play.reviews.standing import Season, summary_of
from treegen.rules.pastes import puzzle_number
from treegen.rules.patterns import Row
from treegen.search.background import OnProgress, Progress
from treegen.search.lexicon import Lexicon
from treegen.tree.model import Tree

#: The games that stand for a player of any word that fits, for each answer.
_RANDOM_GAMES = 20


def review(
    tree: Tree,
    words: Iterable[str | Row] | str,
    *,
    answer: str | None = None,
    history: HistorySource | None = None,
    date: Day | None = None,
    on_progress: OnProgress | None = None,
) -> Review:
    """Review the words played. The last is the hidden word, unless `answer` says otherwise.

    It is judged by the past answers before its day: `date`, or that of a pasted heading, or else
    the last on which its word was the answer.
    """
    lines = [words] if isinstance(words, str) else words
    text = "\n".join(line if isinstance(line, str) else "=".join(line) for line in lines)
    if holds_several_games(text, tree.lists):
        remedy = "`review --games FILE`" if InputError.names_flags else "`review_games`"
        raise InputError(
            f"This holds several games. Give one at a time, or review them all with {remedy}."
        )
    rows, hidden = read_game(tree, text, answer)
    start = game_for(
        tree, history, date=puzzle_number(text) if date is None else date, hidden=hidden
    )
    report_past(start.past_note, history)
    ((found, _),) = _reviews([Case(tree, start, rows, hidden)], 1, on_progress)
    return found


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

    def cases() -> Iterator[Case]:
        for _, rows, hidden, day, is_starred in played:
            judge = hard_tree if hard_tree and is_starred else tree
            yield Case(judge, game_for(judge, past, date=day, hidden=hidden), rows, hidden)

    reviews, random_play = [], []
    for (found, lexicon), game in zip(
        _reviews(cases(), len(played), on_progress), played, strict=True
    ):
        reviews.append(found)
        random_play.append(_mean_of_random_play(lexicon, game.hidden))
    lines = tuple(each.line_number for each in played)
    summary = summary_of(reviews, fmean(random_play))
    note = _past_note(reviews, game_for(tree, past).past_note)
    report_past(note, history)
    return Season(tuple(reviews), lines, tuple(unread), summary, note)


def _reviews(
    cases: Iterable[Case], count: int, on_progress: OnProgress | None
) -> Iterator[tuple[Review, Lexicon]]:
    step, tell = f"Reviewing {counted(count, 'game')}", on_progress or str
    tell(Progress(step, 0, count, ""))
    with Reviewer() as reviewer:
        for done, found in enumerate(reviewer.reviews(cases), 1):
            yield found
            if done < count:
                tell(Progress(step, done, count, ""))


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
