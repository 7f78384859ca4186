"""The choices that shape a tree. A tree file records them."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from treegen.errors import InputError, check_choice, check_range, flag
from treegen.rules.modes import MODES, Mode

#: One of `STRATEGIES`, or what a finished tree records: "imported", or `FUNCTION` and a name.
Strategy = str
STRATEGIES = ("optimal", "entropy", "minimax", "letters")
FUNCTION = "function "
MAX_GUESS_LIMIT = 30


@dataclass(frozen=True, kw_only=True)
class Options:
    """How a tree is built. Each field is the `treegen build` flag of the same name."""

    prefix: tuple[str, ...] = ()
    leave_at: int = 0
    #: A function is given a position, and returns the word to play.
    strategy: Strategy | Callable[[Any], str] = "optimal"
    max_guesses: int = 6
    mode: Mode = "normal"
    repair: bool = True
    allow_losses: bool = False
    width: int | None = None
    aim: int | None = None

    def __post_init__(self) -> None:
        if isinstance(self.prefix, str):
            raise InputError("Give the prefix as a tuple of words, such as ('salet',).")
        if self.strategy not in STRATEGIES and not (
            callable(self.strategy) or re.fullmatch(rf"imported|{FUNCTION}\w+", str(self.strategy))
        ):
            check_choice("strategy", self.strategy, STRATEGIES)
        check_choice("mode", self.mode, MODES)
        check_range("--max-guesses", self.max_guesses, 1, MAX_GUESS_LIMIT)
        check_range("--leave-at", self.leave_at, 0)
        if self.width is not None:
            check_range("--width", self.width, 1)
        if self.aim is not None:
            check_range("--aim", self.aim, 1, self.max_guesses)
        if len(self.prefix) > self.max_guesses:
            raise InputError(
                f"The prefix has {len(self.prefix)} words, but the limit is {self.max_guesses} "
                f"guesses. Shorten it or raise {flag('--max-guesses')}."
            )
