"""A game in progress. An ordinary game is a game of one board."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from treegen.errors import InputError, NoFitError, check_range, flag
from treegen.lists.wordlists import NO_HISTORY, History, Lists
from treegen.phrases import counted
from treegen.play.game.advising import prefix_left, suggest
from treegen.play.game.history import (
    describe_past,
    known_past,
    own_history,
    past_answers,
    with_history,
)
from treegen.play.policy.suggestion import Suggestion
from treegen.rules.modes import MODES
from treegen.rules.notation import TypedTurn, parse_turns
from treegen.rules.pastes import puzzle_number
from treegen.rules.patterns import MOST_BOARDS, SPARE_TURNS, Row, fits, is_win, score
from treegen.tree.model import Node, Tree, node_after, words_under
from treegen.tree.options import Options

if TYPE_CHECKING:
    from treegen.lists.days import Day
    from treegen.lists.history import HistorySource
    from treegen.play.policy.policy import Policy

_MOST_GUESSES = 100


class Board(NamedTuple):
    #: They end when the board is solved.
    rows: tuple[Row, ...]
    #: Where the board is on the tree, or None once it has left.
    node: Node | None

    @property
    def solved(self) -> bool:
        return bool(self.rows) and is_win(self.rows[-1].pattern)

    def after(self, row: Row) -> "Board":
        if self.node is None or row.guess != self.node.guess:
            return Board((*self.rows, row), None)
        return Board((*self.rows, row), node_after(self.node, row.pattern))


@dataclass(frozen=True)
class Game:
    """Each move returns a new game, so undoing one is keeping the old."""

    #: The tree's lists, with the odds that any history gives.
    lists: Lists
    options: Options
    #: Without one, the policy chooses every word.
    tree: Tree | None
    boards: tuple[Board, ...]
    limit: int
    #: The player's own opening words, which are played in place of the tree's.
    prefix: tuple[str, ...] = ()
    #: Why the last row left the tree, if it was the one that did.
    departure: str = ""
    #: The past answers and the puzzle number as they were given, if they were.
    history: History | None = None
    day: int | None = None
    #: What to tell the player of the past answers in use, unless they are the tree's own.
    past_note: str = ""

    @cached_property
    def played(self) -> list[str]:
        return [row.guess for row in max((board.rows for board in self.boards), key=len)]

    @property
    def turns_left(self) -> int:
        return self.limit - len(self.played)

    @cached_property
    def open(self) -> list[int]:
        """The boards still to solve, counting from 0."""
        return [number for number, board in enumerate(self.boards) if not board.solved]

    @property
    def solved(self) -> bool:
        return not self.open

    @property
    def rows(self) -> tuple[Row, ...]:
        """Those of the first board, for whatever takes a game of one."""
        return self.boards[0].rows

    @cached_property
    def candidates(self) -> list[str]:
        """Those of the first board, likewise."""
        return self.candidates_on(self.boards[0])

    @property
    def at_stake(self) -> list[str]:
        """The answers among those or, if there is none, all of them."""
        return [w for w in self.candidates if w in self.lists.answer_set] or self.candidates

    def candidates_on(self, board: Board) -> list[str]:
        """The words that may be hidden, likeliest first."""
        if board.solved:
            winner = board.rows[-1].guess
            return [winner] if fits(winner, board.rows) else []
        if board.node:
            return self.lists.likeliest_first(board.node.words())
        return self.policy.candidates(board.rows)

    @property
    def has_other_odds(self) -> bool:
        """Whether the past answers in use are not those that the tree was built with."""
        return self.tree is not None and self.lists.weights is not self.tree.lists.weights

    @property
    def is_todays(self) -> bool:
        from treegen.lists.days import today  # Not loaded on lookup's quick path.

        return self.day in (None, today())

    @property
    def policy(self) -> "Policy":
        from treegen.play.policy.policy import policy_for  # The tree alone needs no numpy.
        from treegen.play.policy.roster import NEWER

        if len(self.boards) > 1:  # Those games refuse Wordle's newer words.
            return policy_for(self.lists, self.options.mode, self.limit, last_resort=NEWER)
        # After the tree's own first word, a history must not cost the tree's guarantee.
        is_due = self.tree is not None and self.played[:1] == [self.tree.root.guess]
        keeps_common = is_due and self.has_other_odds
        return policy_for(self.lists, self.options.mode, self.limit, keeps_common=keeps_common)

    @property
    def opening(self) -> tuple[str, ...]:
        """The words that are played first: the player's, or else the tree's."""
        return self.prefix or (opening_of(self.tree) if self.tree else ())

    @property
    def is_prefix_due(self) -> bool:
        """Whether the word to play is one of the player's own."""
        return bool(prefix_left(self))

    @cached_property
    def suggestion(self) -> Suggestion:
        """What to play, while some board is open."""
        return suggest(self)

    @property
    def guess(self) -> str:
        """The word to play; once the game is solved, the word that won."""
        if self.solved:
            return self.played[-1]
        # Finding what a tree's word may lose walks the whole branch, so do not ask needlessly.
        node = self.boards[0].node
        opens = len(self.boards) == 1 and not (self.played or self.prefix)  # At any odds.
        return node.guess if node and (opens or self._keeps_to_tree) else self.suggestion.guess

    @property
    def _keeps_to_tree(self) -> bool:
        """Several boards, a history and the player's own prefix all leave it as a rule."""
        return len(self.boards) == 1 and not self.has_other_odds and not self.prefix

    @property
    def on_tree(self) -> bool:
        """Whether that word is the tree's."""
        node = self.boards[0].node
        return node is not None and node.guess == self.guess

    def check_one_board(self) -> None:
        if len(self.boards) > 1:
            raise InputError(
                f"Ratings and hints are for one board, so they cannot go with {flag('--boards')}."
            )

    def dated_by(self, text: str) -> "Game":
        """A game that has not begun, and has no day yet, takes that of a pasted heading."""
        is_due = self.day is None and not self.played and len(self.boards) == 1
        day = puzzle_number(text) if is_due else None
        if day is None or self.tree is None:
            return self
        return game_for(self.tree, self.history, prefix=self.prefix, date=day)

    def play(self, typed: TypedTurn) -> "Game":
        """The game after one more row. Raises `NoFitError` if no known word fits some board."""
        patterns = self._open_patterns(typed.patterns)
        word = self.guess if typed.word is None else self.lists.played_word(typed.word)
        game = self if typed.word is None else replace(self, lists=self.lists.taking(word))
        boards = list(self.boards)
        for number, pattern in zip(self.open, patterns, strict=True):
            boards[number] = boards[number].after(Row(word, pattern))
            game._check_fit(number, boards[number])
        return replace(game, boards=tuple(boards), departure=self._departure(boards[0]))

    def play_text(self, text: str, tell: Callable[[str], object] = str) -> list["Game"]:
        """This game, and the game after each row. `tell` hears of a departure before any wait."""
        games = [self]
        for typed in parse_turns(text, self.lists.length, self.lists.alphabet, len(self.boards)):
            games.append(games[-1].play(typed))
            remarks = self.lists.remark_on(games[-1].played[-1]), games[-1].departure
            for remark in filter(None, remarks):
                tell(remark)
        return games

    def play_against(self, hidden: Sequence[str], word: str) -> "Game":
        """The game after a word, when the one `hidden` on each board is known."""
        return self.play(TypedTurn(word, tuple(score(word, hidden[i]) for i in self.open)))

    def play_out(self, words: Sequence[str], tell: Callable[[str], object] = str) -> "Game":
        """The end of following the advice, with one of these words hidden on each board."""
        game, hidden = self, [self.lists.known_word(word) for word in words]
        while not game.solved:
            game = game.play_against(hidden, game.guess)
            if game.departure:
                tell(game.departure)
        return game

    @property
    def doubt(self) -> str:
        """What to tell a player whose colours fit only words less likely than a slip."""
        for number in self.open:
            board = self.boards[number]
            # Every lookup waits for this, so on the tree it stops at the first answer.
            fitting = words_under(board.node) if board.node else self.candidates_on(board)
            if self.lists.answer_set.isdisjoint(fitting):
                from treegen.play.game.slips import explain_doubt  # Not for a quick lookup.

                if doubt := explain_doubt(board.rows, self.candidates_on(board)[0], self.lists):
                    return self._about_board(number, doubt)
        return ""

    def _about_board(self, number: int, remark: str) -> str:
        return f"Board {number + 1}: {remark}" if len(self.boards) > 1 else remark

    def _open_patterns(self, patterns: Sequence[str]) -> Sequence[str]:
        """A row may keep a cell for every board: all green, or empty, if the board is solved."""
        turn = len(self.played) + 1
        if self.solved:
            raise InputError(f"Row {turn - 1} won the game, so no row can follow it.")
        if len(patterns) == len(self.boards):
            for number, pattern in enumerate(patterns):
                if number not in self.open and not is_win(pattern):
                    raise InputError(
                        f"Row {turn} has colours for board {number + 1}, which is already solved. "
                        "Write - in their place, or leave them out."
                    )
            patterns = [patterns[number] for number in self.open]
        if len(patterns) != len(self.open):
            remedy = "is still open. Give its colours alone"
            if len(self.open) > 1:
                remedy = "are still open. Give one for each, in order, with commas between"
            raise InputError(
                f"Row {turn} has {counted(len(patterns), 'pattern')}, "
                f"but {name_boards(self.open)} {remedy}."
            )
        if "" in patterns:
            blank = self.open[patterns.index("")] + 1
            raise InputError(f"Row {turn} has no colours for board {blank}, which is open.")
        return patterns

    def _check_fit(self, number: int, board: Board) -> None:
        if board.node is None and not self.candidates_on(board):
            from treegen.play.game.slips import explain_no_fit  # Not for a quick lookup.

            raise NoFitError(self._about_board(number, explain_no_fit(board.rows, self.lists)))

    def _departure(self, board: Board) -> str:
        node = self.boards[0].node
        if not node or board.node or board.solved or not self._keeps_to_tree:
            return ""
        played, planned = map(self.lists.casing.upper, (board.rows[-1].guess, node.guess))
        reason = (
            "only unlisted words fit" if played == planned else f"{played} instead of {planned}"
        )
        return f"Off the tree ({reason}): working guesses out on the spot."


def game_for(
    tree: Tree,
    history: "HistorySource | None" = None,
    boards: int = 1,
    max_guesses: int | None = None,
    prefix: Iterable[str] | str = (),
    date: "Day | None" = None,
    hidden: str | None = None,
) -> Game:
    """A new game by this tree, at the odds of its day. Only a review may give the `hidden` word."""
    given, day = past_answers(tree.lists, history), None
    if date is not None:
        from treegen.lists.days import puzzle_of  # Not loaded on lookup's quick path.

        day = puzzle_of(date)
    own = own_history(tree.lists) if boards == 1 else NO_HISTORY  # Those games have other answers.
    past = known_past(own, given, day, hidden)
    lists = with_history(tree.lists, past)
    lists = lists.taking(hidden) if hidden else lists
    game = new_game(lists, tree.options, tree, boards, max_guesses)
    is_news = given is not NO_HISTORY and past.words != own.words
    return replace(
        game,
        prefix=own_prefix(tree, prefix, game.limit),
        history=given,
        day=day,
        past_note=describe_past(past, own) if is_news else "",
    )


def opening_of(tree: Tree) -> tuple[str, ...]:
    return tree.options.prefix or (tree.root.guess,)


def own_prefix(tree: Tree, typed: Iterable[str] | str, limit: int) -> tuple[str, ...]:
    """The stored words, or none if the tree opens with them anyway, and so keeps its guarantee."""
    given = typed.replace(",", " ").split() if isinstance(typed, str) else typed
    words = tuple(map(tree.lists.known_word, given))
    if words == opening_of(tree)[: len(words)]:
        return ()
    if len(words) >= limit:
        raise InputError(
            f"{flag('--prefix')} has {counted(len(words), 'word')}, and the limit is {limit}. "
            "Leave a turn for the answer."
        )
    if len(set(words)) < len(words):
        raise InputError(f"{flag('--prefix')} repeats a word. Give each one once.")
    return words


def new_game(
    lists: Lists, options: Options, tree: Tree | None, boards: int, max_guesses: int | None = None
) -> Game:
    check_range("The number of boards", boards, 1, MOST_BOARDS)
    if boards == 1 and max_guesses is not None:
        raise InputError(
            f"{flag('--max-guesses')} is for several boards. One board has the limit that its tree "
            "was built with."
        )
    if boards > 1 and MODES[options.mode].restricts:
        raise InputError(
            f"Several boards have no {options.mode} mode, since one word can seldom obey all their "
            "colours. Use normal mode, and a tree built for it."
        )
    usual_limit = options.max_guesses if boards == 1 else boards + SPARE_TURNS
    limit = usual_limit if max_guesses is None else max_guesses
    check_range("--max-guesses", limit, boards, _MOST_GUESSES)
    return Game(lists, options, tree, (Board((), tree.root if tree else None),) * boards, limit)


def name_boards(boards: Sequence[int]) -> str:
    """As in "boards 1, 2 and 4"."""
    *others, last = (str(board + 1) for board in boards)
    return f"boards {', '.join(others)} and {last}" if others else f"board {last}"
