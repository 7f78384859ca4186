"""Reviewing games: what each choice cost, and how lucky its colours were."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, Self
from weakref import WeakSet

from treegen.lists.odds import OTHER, SELDOM, unplayed_classes
from treegen.lists.weights import NYT
from treegen.lists.wordlists import NO_HISTORY, Lists, Weights, named_list
from treegen.play.game.game import Game
from treegen.play.game.history import played_before, with_history
from treegen.play.reviews.figures import Figures, figures_of
from treegen.play.reviews.habits import habit_of
from treegen.play.reviews.rating import narrowed_to
from treegen.play.reviews.reasons import why_suggested
from treegen.play.reviews.scorecard import Review, ReviewedTurn
from treegen.play.reviews.verdicts import TINY, Facts, remarks_on
from treegen.rules.modes import is_legal
from treegen.rules.patterns import Row, fits
from treegen.search.engine import thread_count
from treegen.search.lexicon import Lexicon
from treegen.search.rating import Rater
from treegen.tree.model import Tree

#: Enough for the games of two modes, each with and without past answers.
_RATERS_KEPT = 4
#: The games that are rated while the one before them is put into words.
_GAMES_AHEAD = 2
_classes_of = lru_cache(maxsize=1)(unplayed_classes)


class Case(NamedTuple):
    """A game to review. `start` has the odds of its day."""

    tree: Tree
    start: Game
    rows: list[Row]
    hidden: str


class _Begun(NamedTuple):
    case: Case
    #: The game before each row, and after the last.
    games: list[Game]
    #: For each turn that was due. The second list sets past answers aside, if there are any.
    figures: list[Future[Figures]]
    plain_figures: list[Future[Figures]]
    lexicon: Lexicon


class Reviewer:
    """Games with the same odds share what it has solved. Use it in a `with` block."""

    def __init__(self) -> None:
        self._raters: dict[object, Rater] = {}
        self._in_use: WeakSet[Rater] = WeakSet()
        self._pool = ThreadPoolExecutor(thread_count(None))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
        for rater in self._in_use:
            rater.__exit__()

    def reviews(self, cases: Iterable[Case]) -> Iterator[tuple[Review, Lexicon]]:
        """Each game's review, with the words that it was rated by."""
        begun: deque[_Begun] = deque()
        for case in cases:
            begun.append(self._begin(case))
            if len(begun) > _GAMES_AHEAD:
                yield _finish(begun.popleft())
        yield from map(_finish, begun)

    def _begin(self, case: Case) -> _Begun:
        tree, start, rows, hidden = case
        games = [start]
        for row in rows:
            games.append(games[-1].play_against([hidden], row.guess))
        suggested = [game.guess for game in games if not game.solved]
        words = {*suggested, *(row.guess for row in rows)}

        def rate(lists: Lists) -> Iterator[Future[Figures]]:
            rater = self._rater(tree, lists, words)
            for turn, word in enumerate(suggested):
                left = rater.position(rows[:turn]).words
                if rater.lexicon.weight(left) == 0:
                    equal = narrowed_to(lists, list(rater.lexicon.spell(left)))
                    rater = self._rater(tree, equal, words)
                yield self._pool.submit(figures_of, rater, rows, turn, word)

        lists = _including(start.lists, hidden)
        figures, lexicon = list(rate(lists)), self._rater(tree, lists, words).lexicon
        plain = _including(with_history(tree.lists, NO_HISTORY), hidden)
        plain_figures = list(rate(plain)) if played_before(start.lists) else figures
        return _Begun(case, games, figures, plain_figures, lexicon)

    def _rater(self, tree: Tree, lists: Lists, words: set[str]) -> Rater:
        key = lists, tree.options, frozenset(words - lists.playable)
        rater = self._raters.pop(key, None) or Rater(lists, tree.options, words)
        self._raters[key] = rater
        self._in_use.add(rater)
        if len(self._raters) > _RATERS_KEPT:
            del self._raters[next(iter(self._raters))]
        return rater


def _including(lists: Lists, hidden: str) -> Lists:
    """The lists with the hidden word as an answer, as unlikely as any that has a weight."""
    if hidden in lists.answer_set:
        return lists
    answers = named_list(lists.answers.name, [*lists.answers.words, hidden])
    least = min(filter(None, lists.weight_of.values()))
    values = tuple(lists.weight_of.get(word, least) for word in answers.words)
    return replace(lists, answers=answers, weights=lists.weights and Weights("", values))


def _finish(begun: _Begun) -> tuple[Review, Lexicon]:
    (tree, start, rows, hidden), games = begun.case, begun.games
    spelt, own_game = tree.lists.casing.spelt, start.play_out([hidden]).played
    figures = [each.result() for each in begun.figures]
    plain = [each.result() for each in begun.plain_figures]
    review = Review(
        answer=spelt(hidden),
        turns=tuple(map(_turn, games, games[1:], figures, plain, [*figures[1:], None])),
        won=rows[-1].guess == hidden and len(rows) <= tree.options.max_guesses,
        still_needed=0.0 if games[-1].solved else figures[-1].best.expected,
        listed=hidden in tree.lists.answer_set,
        own_game=tuple(map(spelt, own_game)),
        tree=tree,
        past_note=start.past_note,
    )
    return review, begun.lexicon


def _turn(
    game: Game, after: Game, figures: Figures, plain: Figures, following: Figures | None
) -> ReviewedTurn:
    """No figures follow the row that found the word."""
    (played, best, left), spelt = figures, game.lists.casing.spelt
    luck = played.expected - 1 - (following.best.expected if following else 0.0)
    memory_cost = figures.cost - max(plain.cost, 0.0)
    facts = _facts(game, after, figures, luck, memory_cost if memory_cost > TINY else 0.0)
    remarks, habit = remarks_on(facts), ""
    if figures.cost - facts["memory_cost"] > TINY and not facts["is_suggested"]:
        odds = (remarks if plain is figures else remarks_on(_facts(game, after, plain, 0, 0))).odds
        habit = habit_of(played.word, plain.best.word, left, game.rows, is_unlikely=bool(odds))
    return ReviewedTurn(
        guess=spelt(played.word),
        pattern=after.rows[-1].pattern,
        before=len(left),
        after=len(following.left) if following else 1,
        expected=played.expected,
        best=spelt(best.word),
        best_expected=best.expected,
        exact=played.value.exact and best.value.exact,
        cost=figures.cost,
        memory_cost=facts["memory_cost"],
        plain_best=spelt(plain.best.word),
        habit=habit,
        luck=luck,
        legal=facts["legal"],
        could_win=facts["could_win"],
        gave_up_win=facts["gave_up_win"],
        **played.split._asdict(),
        suggested=spelt(game.guess),
        **remarks._asdict(),
        left=tuple(map(spelt, left)),
    )


def _facts(game: Game, after: Game, figures: Figures, luck: float, memory_cost: float) -> Facts:
    (played, best, left), lists = figures, game.lists
    is_best, is_suggested = played.word == best.word, played.word == game.guess
    gave_up_win = best.value.sure and played.value.is_doubted
    return Facts(
        guess=lists.casing.upper(played.word),
        best=lists.casing.upper(best.word),
        mode=game.options.mode,
        is_first=not game.rows,
        is_best=is_best,
        is_suggested=is_suggested,
        why_suggested=why_suggested(game, best.word) if is_suggested and not is_best else "",
        legal=is_legal(played.word, game.rows, game.options.mode),
        words=len(left),
        could_win=fits(played.word, game.rows),
        best_could_win=fits(best.word, game.rows),
        expected=played.expected,
        best_expected=best.expected,
        memory_cost=memory_cost,
        luck=luck,
        gave_up_win=gave_up_win,
        is_proven=played.value.can_lose,
        # By what `lookup` says after the row, so that the two agree.
        got_away=gave_up_win and (after.solved or after.suggestion.is_safe),
        groups=played.split.buckets,
        best_groups=best.split.buckets,
        largest=played.split.largest,
        best_largest=best.split.largest,
        mean_left=played.mean_left,
        best_mean_left=best.mean_left,
        chance=played.split.chance,
        best_chance=best.split.chance,
        kind=_kind(lists, played.word),
        best_kind=_kind(lists, best.word),
        knows_past=bool(played_before(lists)),
    )


def _kind(lists: Lists, word: str) -> str:
    if word not in lists.answer_set:
        return "unlisted"
    if not lists.weights or lists.weights.name != NYT:
        return "weights"
    if word in played_before(lists):
        return "played"
    return {SELDOM: "seldom", OTHER: "other"}.get(_classes_of(lists.answers)[word], "original")
