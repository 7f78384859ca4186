"""Building a tree by asking someone's function for each word. Nothing here is compiled."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, partial

from treegen.errors import InputError, NoTreeError, flag, quoted
from treegen.lists.wordlists import Lists
from treegen.phrases import counted, some_words
from treegen.rules.buckets import Bucket, partition
from treegen.rules.modes import MODES, Mode, is_legal
from treegen.rules.patterns import Row, score
from treegen.tree.model import MAX_DEPTH, Node, Tree, make_node
from treegen.tree.options import FUNCTION, Options

_WORDS_SHOWN = 12


@dataclass(frozen=True)
class Position:
    """What a strategy function is told."""

    rows: tuple[Row, ...]
    #: The answers that fit, likeliest first, and then the cover words that do.
    candidates: tuple[str, ...]
    #: The candidates' weights: 1 for an answer if the lists give none, and 0 for a cover word.
    weights: tuple[int, ...]
    #: This turn counts. It is 0 or less once the game is lost.
    turns_left: int
    _find_legal: Callable[[], Bucket] = field(repr=False)

    @cached_property
    def legal(self) -> tuple[str, ...]:
        """The words that may be played. They are sifted only if the function asks."""
        return self._find_legal()


def build_by_asking(
    function: Callable[[Position], str], lists: Lists, options: Options, time_limit: float | None
) -> Tree:
    """The tree holds the function's name in place of the function, so that it opens anywhere."""
    searches_only = (
        (options.width, flag("--width")),
        (options.aim, flag("--aim")),
        (lists.prefer, flag("--prefer")),
        (lists.avoid, flag("--avoid")),
        (time_limit, flag("--time-limit")),
    )
    for value, name in searches_only:
        if value is not None:
            raise InputError(f"Your function chooses every word, so {name} cannot apply.")
    words, playable = tuple(lists.likeliest_first(lists.targets)), tuple(sorted(lists.playable))
    start = Position((), words, _weights(lists, words), options.max_guesses, lambda: playable)
    root = _Asker(function, lists, options).node(start, options.prefix)
    name = re.sub(r"\W", "", getattr(function, "__name__", type(function).__name__))
    tree = Tree(root, lists, replace(options, strategy=FUNCTION + (name or "unnamed")))
    lost = [word for word, game in tree.games().items() if len(game) > options.max_guesses]
    if lost and not options.allow_losses:
        shown = some_words(list(map(lists.casing.upper, lost)), _WORDS_SHOWN)
        raise NoTreeError(
            f"Your function loses {counted(len(lost), 'game')}: {shown}. To keep its tree, set "
            f"{flag('--allow-losses')}."
        )
    return tree


@dataclass
class _Asker:
    function: Callable[[Position], str]
    lists: Lists
    options: Options

    def node(self, position: Position, prefix: tuple[str, ...]) -> Node:
        """`prefix` is what is left of it."""
        if len(position.rows) >= MAX_DEPTH:
            raise InputError(self._stall(position))
        if prefix and self._keeps_to(prefix[0], position):
            guess, prefix = prefix[0], prefix[1:]
        else:
            guess, prefix = self._ask(position), ()
        after = _positions_after(position, guess, self.lists, self.options.mode)
        children = {child.rows[-1].pattern: self.node(child, prefix) for child in after}
        return make_node(guess, guess in position.candidates, children)

    def _keeps_to(self, due: str, position: Position) -> bool:
        answers, leave_at = self.lists.answer_set, self.options.leave_at
        if position.rows and leave_at and len(answers & set(position.candidates)) <= leave_at:
            return False
        return is_legal(due, position.rows, self.options.mode)

    def _ask(self, position: Position) -> str:
        try:
            reply = self.function(position)
        except Exception as error:
            error.add_note(f"Your function was asked for a word {_place(position.rows)}.")
            raise
        word = self.lists.casing.lower(reply) if isinstance(reply, str) else None
        if word is None or word not in self.lists.playable:
            problem = "is not a word of the guess list"
        elif not is_legal(word, position.rows, self.options.mode):
            problem = f"is illegal in {self.options.mode} mode"
        else:
            return word
        raise InputError(
            f"Your function gave {quoted(reply)} {_place(position.rows)}, which {problem}. "
            "Return one of `position.legal`."
        )

    def _stall(self, position: Position) -> str:
        """Name the position in which the last useful guess left the function."""
        words, turn = self.lists.targets, 0
        while len(words) > len(position.candidates):
            guess, pattern = position.rows[turn]
            words, turn = frozenset(w for w in words if score(guess, w) == pattern), turn + 1
        return (
            f"Your function makes no progress {_place(position.rows[:turn])}: the game is still "
            f"not won after {MAX_DEPTH} guesses. A word of `position.candidates` always helps."
        )


def _positions_after(
    position: Position, guess: str, lists: Lists, mode: Mode
) -> Iterator[Position]:
    # Words that would give the guess one pattern are legal or illegal together.
    alike = cache(lambda: partition(position.legal, [guess]).values())

    def legal_after(row: Row) -> Bucket:
        if not MODES[mode].restricts:
            return position.legal
        return tuple(
            sorted(w for words in alike() if is_legal(words[0], [row], mode) for w in words)
        )

    buckets = partition((word for word in position.candidates if word != guess), [guess])
    for (pattern,), words in buckets.items():
        row, turns = Row(guess, pattern), position.turns_left - 1
        weights = _weights(lists, words)
        yield Position((*position.rows, row), words, weights, turns, partial(legal_after, row))


def _weights(lists: Lists, words: Bucket) -> tuple[int, ...]:
    return tuple(lists.weight_of.get(word, 0) for word in words)


def _place(rows: tuple[Row, ...]) -> str:
    return "after " + " ".join(map("=".join, rows)) if rows else "on the first turn"
