"""Reviewing a game: what each choice cost, and how lucky its colours were."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple, Self

import numpy as np

from treegen.errors import InputError
from treegen.lists.days import Day
from treegen.lists.history import HistorySource
from treegen.lists.wordlists import Lists, Weights, named_list
from treegen.play.game.game import Game, game_for
from treegen.play.game.history import report_past
from treegen.play.reviews.diary import read_game
from treegen.play.reviews.entries import holds_several_games
from treegen.play.reviews.odds import odds_between
from treegen.play.reviews.rating import narrowed_to
from treegen.play.reviews.reasons import Split, compare, describe_split, why_suggested
from treegen.play.reviews.report import verdict
from treegen.play.reviews.scorecard import Review, ReviewedTurn
from treegen.rules.modes import is_legal
from treegen.rules.pastes import puzzle_number
from treegen.rules.patterns import Row, fits
from treegen.search.background import OnProgress, Progress
from treegen.search.lexicon import Lexicon, Position
from treegen.search.rating import Rater, Value
from treegen.tree.model import Tree

#: Enough for the games of two modes, and for one with a word that the lists lack.
_RATERS_KEPT = 3


class _Figures(NamedTuple):
    played: Value
    best: Value
    best_word: str
    weight: int
    #: The answers that fit, likeliest first, and what the two words do to them.
    left: tuple[str, ...]
    split: Split
    best_split: Split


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
    with Reviewer() as reviewer:
        return reviewer.review(tree, start, rows, hidden, on_progress)


class Reviewer:
    """Games with the same odds share what it has solved. Use it in a `with` block."""

    #: That of the last game reviewed.
    lexicon: Lexicon

    def __init__(self) -> None:
        self._raters: dict[object, Rater] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        for rater in self._raters.values():
            rater.__exit__()

    def review(
        self,
        tree: Tree,
        start: Game,
        rows: list[Row],
        hidden: str,
        on_progress: OnProgress | None = None,
    ) -> Review:
        games = [start]
        for row in rows:
            games.append(games[-1].play_against([hidden], row.guess))
        lists = _including(start.lists, hidden)
        steps = [game for game in games if not game.solved]
        rated = {*(game.guess for game in steps), *(row.guess for row in rows)}
        rater, figures = self._rater(tree, lists, rated), []
        for turn, game in enumerate(steps):
            if on_progress:
                on_progress(Progress(f"Reviewing turn {turn + 1}", turn, len(steps), ""))
            figures.append(_figures(game, lists, rater, rows))
        turns = map(_turn, games, rows, figures, [*figures[1:], None])
        return Review(
            answer=tree.lists.casing.spelt(hidden),
            turns=tuple(turns),
            won=rows[-1].guess == hidden and len(rows) <= tree.options.max_guesses,
            still_needed=0.0 if games[-1].solved else figures[-1].best.total / figures[-1].weight,
            listed=hidden in tree.lists.answer_set,
            tree=tree,
            past_note=start.past_note,
        )

    def _rater(self, tree: Tree, lists: Lists, words: set[str]) -> Rater:
        key = lists, tree.options, frozenset(words - lists.playable)
        rater = self._raters.pop(key, None) or Rater(lists, tree.options, words)
        self._raters[key], self.lexicon = rater, rater.lexicon
        if len(self._raters) > _RATERS_KEPT:
            self._raters.pop(next(iter(self._raters))).__exit__()
        return rater


def _including(lists: Lists, hidden: str) -> Lists:
    """The lists with the hidden word as an answer, as unlikely as any that has a weight."""
    if hidden in lists.answer_set:
        return lists
    answers = named_list(lists.answers.name, [*lists.answers.words, hidden])
    least = min(filter(None, lists.weight_of.values()))
    values = tuple(lists.weight_of.get(word, least) for word in answers.words)
    return replace(lists, answers=answers, weights=lists.weights and Weights("", values))


def _figures(game: Game, lists: Lists, rater: Rater, rows: list[Row]) -> _Figures:
    """After the last row of a game that was not won, only the best is of use."""
    lexicon, position, turn = rater.lexicon, rater.position(game.rows), len(game.rows)
    if lexicon.weight(position.words) == 0:
        equal = narrowed_to(lists, list(lexicon.spell(position.words)))
        with Rater(equal, game.options, [game.guess, *(row.guess for row in rows)]) as other:
            return _figures(game, equal, other, rows)
    best = rater.best(position) if turn else None
    unnamed = lists.unwelcome.difference(row.guess for row in rows)
    if best is None or (lexicon.spellings[best.guess] in unnamed and len(position.words) > 1):
        best = rater.after(position, lexicon.numbers[game.guess])
    played = rater.after(position, lexicon.numbers[rows[turn].guess]) if turn < len(rows) else best
    # A word that is not preferred can beat the best, and so can any if that was an estimate.
    is_best = (not played.sure, played.total) <= (not best.sure, best.total)
    if is_best and is_legal(lexicon.spellings[played.guess], game.rows, game.options.mode):
        best = played._replace(exact=played.exact and best.exact)
    words = position.words
    splits = (_split(lexicon, position, value.guess) for value in (played, best))
    left = lexicon.spell(words.tolist())
    return _Figures(
        played, best, lexicon.spellings[best.guess], lexicon.weight(words), left, *splits
    )


def _split(lexicon: Lexicon, position: Position, guess: int) -> Split:
    """As `split_by`, but read from the matrix, which is far quicker for a first word."""
    words = position.words
    sizes = np.unique(lexicon.matrix[words, guess], return_counts=True)[1]
    chance = lexicon.weight(words[words == guess]) / lexicon.weight(words)
    return Split(len(sizes), int(sizes.max()), chance)


def _turn(game: Game, row: Row, figures: _Figures, following: _Figures | None) -> ReviewedTurn:
    """No figures follow the row that found the word."""
    (guess, pattern), (played, best, best_word, weight, left, split, best_split) = row, figures
    expected, best_expected = played.total / weight, best.total / weight
    to_go = following.best.total / following.weight if following else 0.0
    could_win, spelt = fits(guess, game.rows), game.lists.casing.spelt
    is_faulted = could_win and guess != game.guess and played.total > best.total
    turn = ReviewedTurn(
        guess=guess,
        pattern=pattern,
        before=len(left),
        after=len(following.left) if following else 1,
        expected=expected,
        best=best_word,
        best_expected=best_expected,
        exact=played.exact and best.exact,
        cost=expected - best_expected,
        luck=expected - 1 - to_go,
        legal=is_legal(guess, game.rows, game.options.mode),
        could_win=could_win,
        gave_up_win=best.sure and played.can_lose,
        **split._asdict(),
        suggested=game.guess,
        reason=_reason(game, guess, figures),
        left=tuple(map(spelt, left)),
    )
    if is_faulted and (odds := odds_between(game.lists, best_word, guess, best_split, split)):
        turn = replace(turn, reason=f"{turn.reason} {odds}", odds=odds)
    return replace(
        turn,
        verdict=verdict(turn, game),
        guess=spelt(guess),
        best=spelt(best_word),
        suggested=spelt(game.guess),
    )


def _reason(game: Game, guess: str, figures: _Figures) -> str:
    before, split, name = figures.left, figures.split, game.lists.casing.upper(figures.best_word)
    if guess == figures.best_word:
        return describe_split(split) if len(before) > 1 else ""
    if guess == game.guess:
        reason = why_suggested(game, figures.best_word)
        return f"{name} is quicker on average, but this was chosen because {reason}."
    if len(before) == 1:
        return f"{name} was the only answer left."
    if figures.best.sure and figures.played.can_lose:
        return f"{name} would have won in time, whichever answer was hidden."
    if figures.played.total <= figures.best.total:
        return describe_split(split)
    names = name, game.lists.casing.upper(guess)
    return compare(names, figures.best_split, split)
