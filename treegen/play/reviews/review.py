"""Reviewing a game: what each choice cost, and how lucky its colours were."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from treegen.errors import InputError, flag
from treegen.lists.history import HistorySource
from treegen.lists.wordlists import Lists, Weights, named_list
from treegen.play.game.game import Game, game_for
from treegen.play.game.history import past_answers
from treegen.play.reviews.rating import narrowed_to
from treegen.play.reviews.reasons import compare, describe_split, split_by, why_suggested
from treegen.play.reviews.report import verdict
from treegen.play.reviews.scorecard import Review, ReviewedTurn
from treegen.rules.modes import is_legal
from treegen.rules.notation import parse_played
from treegen.rules.patterns import Row, fits, is_win, score
from treegen.search.background import OnProgress, Progress
from treegen.search.rating import Rater, Value
from treegen.tree.model import Tree


class _Figures(NamedTuple):
    played: Value
    best: Value
    best_word: str
    weight: int


def review(
    tree: Tree,
    words: Iterable[str | Row] | str,
    *,
    answer: str | None = None,
    history: HistorySource | None = None,
    on_progress: OnProgress | None = None,
) -> Review:
    """Review the words played. The last is the hidden word, unless `answer` says otherwise.

    `history` is the answers of earlier days, and may hold this one too.
    """
    lines = [words] if isinstance(words, str) else words
    text = "\n".join(line if isinstance(line, str) else "=".join(line) for line in lines)
    rows, hidden = _rows(tree, text, answer)
    past = past_answers(tree.lists, history)
    games = [game_for(tree, past and past.without(hidden))]
    for row in rows:
        games.append(games[-1].play_against([hidden], row.guess))
    lists = _including(games[0].lists, hidden)
    steps = [game for game in games if not game.solved]
    rated = [*(game.guess for game in steps), *(row.guess for row in rows)]
    figures = []
    with Rater(lists, tree.options, rated) as rater:
        for turn, game in enumerate(steps):
            if on_progress:
                on_progress(Progress(f"Reviewing turn {turn + 1}", turn, len(steps), ""))
            figures.append(_figures(game, lists, rater, rows))
    to_go = [each.best.total / each.weight for each in figures] + [0.0]
    turns = [_turn(games[i], lists, row, figures[i], to_go[i + 1]) for i, row in enumerate(rows)]
    return Review(
        answer=tree.lists.casing.spelt(hidden),
        turns=tuple(turns),
        won=rows[-1].guess == hidden and len(rows) <= tree.options.max_guesses,
        still_needed=to_go[len(rows)],
        listed=hidden in tree.lists.answer_set,
        tree=tree,
    )


def _rows(tree: Tree, text: str, answer: str | None) -> tuple[list[Row], str]:
    lists, show = tree.lists, tree.lists.casing.upper
    typed: list[tuple[str, str | None]] = [(word, None) for word in text.split()]
    if not lists.known.issuperset(text.split()):  # A word such as 12011 could pass for colours.
        typed = parse_played(text, lists.length, lists.alphabet)
    played = [(lists.known_word(word), given) for word, given in typed]
    if not played:
        raise InputError("Give the words that you played, as in: treegen review crane moist pound")
    if answer is None and not is_win(played[-1][1] or "G"):
        raise InputError(
            f"The last row is not a win, so name the hidden word with {flag('--answer')}."
        )
    hidden = played[-1][0] if answer is None else lists.known_word(answer)
    rows = [Row(word, score(word, hidden)) for word, _ in played]
    for turn, (word, given) in enumerate(played[:-1], 1):
        if word == hidden or is_win(given or "B"):
            raise InputError(f"{show(word)} won the game on turn {turn}, so no word can follow it.")
    for turn, ((word, given), row) in enumerate(zip(played, rows, strict=True), 1):
        if given not in (None, row.pattern):
            raise InputError(
                f"Row {turn} has {show(word)}={given}, but against {show(hidden)} it is "
                f"{row.pattern}. Check the words, or name the hidden one with {flag('--answer')}."
            )
    return rows, hidden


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
    return _Figures(played, best, lexicon.spellings[best.guess], lexicon.weight(position.words))


def _turn(game: Game, lists: Lists, row: Row, figures: _Figures, to_go: float) -> ReviewedTurn:
    (guess, pattern), (played, best, best_word, weight) = row, figures
    before = [word for word in lists.answers.words if fits(word, game.rows)]
    expected, best_expected = played.total / weight, best.total / weight
    turn = ReviewedTurn(
        guess=guess,
        pattern=pattern,
        before=len(before),
        after=sum(score(guess, word) == pattern for word in before),
        expected=expected,
        best=best_word,
        best_expected=best_expected,
        exact=played.exact and best.exact,
        cost=expected - best_expected,
        luck=expected - 1 - to_go,
        legal=is_legal(guess, game.rows, game.options.mode),
        could_win=fits(guess, game.rows),
        gave_up_win=best.sure and played.can_lose,
        **split_by(guess, before, lists)._asdict(),
        suggested=game.guess,
        reason=_reason(game, lists, before, guess, figures),
    )
    spelt = game.lists.casing.spelt
    return replace(
        turn,
        verdict=verdict(turn, game),
        guess=spelt(guess),
        best=spelt(best_word),
        suggested=spelt(game.guess),
    )


def _reason(game: Game, lists: Lists, before: list[str], guess: str, figures: _Figures) -> str:
    split, name = split_by(guess, before, lists), game.lists.casing.upper(figures.best_word)
    if guess == figures.best_word:
        return describe_split(split) if len(before) > 1 else ""
    if guess == game.guess:
        return f"{name} is quicker on average, but this was chosen because {why_suggested(game)}."
    if len(before) == 1:
        return f"{name} was the only answer left."
    if figures.best.sure and figures.played.can_lose:
        return f"{name} would have won in time, whichever answer was hidden."
    if figures.played.total <= figures.best.total:
        return describe_split(split)
    names = name, game.lists.casing.upper(guess)
    return compare(names, split_by(figures.best_word, before, lists), split)
