"""Reviewing a game: what each choice cost, and how lucky its colours were."""

from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

from treegen.errors import InputError
from treegen.lists.wordlists import Lists, Weights, named_list
from treegen.play.rating import narrowed_to
from treegen.play.scorecard import Review, ReviewedTurn
from treegen.rules.notation import parse_played
from treegen.rules.patterns import Row, fits, is_legal, score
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
    on_progress: OnProgress | None = None,
) -> Review:
    """Review the words played. The last is the hidden word, unless `answer` says otherwise."""
    lines = [words] if isinstance(words, str) else words
    text = "\n".join(line if isinstance(line, str) else "=".join(line) for line in lines)
    rows, hidden = _rows(tree, text, answer)
    lists = _including(tree.lists, hidden)
    steps = len(rows) + (rows[-1].guess != hidden)
    figures = []
    with Rater(lists, tree.options, [tree.root.guess, *(row.guess for row in rows)]) as rater:
        for turn in range(steps):
            if on_progress:
                on_progress(Progress(f"Reviewing turn {turn + 1}", turn, steps, ""))
            figures.append(_figures(tree, lists, rater, rows, turn))
    to_go = [each.best.total / each.weight for each in figures] + [0.0]
    turns = [_turn(tree, lists, rows, i, figures[i], to_go[i + 1]) for i in range(len(rows))]
    return Review(
        answer=hidden,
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
    hidden = played[-1][0] if answer is None else lists.known_word(answer)
    rows = [Row(word, score(word, hidden)) for word, _ in played]
    for turn, ((word, given), row) in enumerate(zip(played, rows, strict=True), 1):
        if given not in (None, row.pattern):
            raise InputError(
                f"Row {turn} has {show(word)}={given}, but against {show(hidden)} it is "
                f"{row.pattern}. Check the words, or name the hidden one with --answer."
            )
        if word == hidden and turn < len(rows):
            raise InputError(f"{show(word)} won the game on turn {turn}, so no word can follow it.")
    return rows, hidden


def _including(lists: Lists, hidden: str) -> Lists:
    """The lists with the hidden word as an answer, as unlikely as any that has a weight."""
    if hidden in lists.answer_set:
        return lists
    answers = named_list(lists.answers.name, [*lists.answers.words, hidden])
    least = min(filter(None, lists.weight_of.values()))
    values = tuple(lists.weight_of.get(word, least) for word in answers.words)
    return replace(lists, answers=answers, weights=lists.weights and Weights("", values))


def _figures(tree: Tree, lists: Lists, rater: Rater, rows: list[Row], turn: int) -> _Figures:
    """After the last row of a game that was not won, only the best is of use."""
    lexicon, position = rater.lexicon, rater.position(rows[:turn])
    if lexicon.weight(position.words) == 0:
        equal = narrowed_to(lists, list(lexicon.spell(position.words)))
        with Rater(equal, tree.options, [row.guess for row in rows]) as other:
            return _figures(tree, equal, other, rows, turn)
    first = lexicon.numbers.get(tree.root.guess, 0)
    best = rater.best(position) if turn else rater.after(position, first)
    played = rater.after(position, lexicon.numbers[rows[turn].guess]) if turn < len(rows) else best
    word = lexicon.spellings[played.guess]
    is_welcome = not lists.prefer or word in lists.prefer.words
    # A search that was only an estimate, or was of one first word, can be beaten.
    merit = [(not value.sure, value.total) for value in (played, best)]
    is_best = merit[0] < merit[1] or (merit[0] == merit[1] and is_welcome)
    if is_best and is_legal(word, rows[:turn], tree.options.mode):
        best = played._replace(exact=played.exact and best.exact)
    return _Figures(played, best, lexicon.spellings[best.guess], lexicon.weight(position.words))


def _turn(
    tree: Tree, lists: Lists, rows: list[Row], i: int, figures: _Figures, to_go: float
) -> ReviewedTurn:
    (guess, pattern), (played, best, best_word, weight) = rows[i], figures
    before = [word for word in lists.answers.words if fits(word, rows[:i])]
    expected, best_expected = played.total / weight, best.total / weight
    return ReviewedTurn(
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
        legal=is_legal(guess, rows[:i], tree.options.mode),
        could_win=fits(guess, rows[:i]),
        gave_up_win=best.sure and played.can_lose,
    )
