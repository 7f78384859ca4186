"""How hard a build searches.

A *width* is how many guesses are tried in a bucket: more is slower and better. A build makes a
quick draft, so that there is soon a tree to save, and then searches at the widths of its table.
"""

from dataclasses import dataclass, replace

from treegen.search.effort.tuning import Tuning
from treegen.search.kernels.state import EXHAUSTIVE
from treegen.search.lexicon import Lexicon, Position
from treegen.tree.options import Options, Strategy

#: How much longer than the limit a lost game may be searched. A deeper plan is not considered.
TURNS_PAST_THE_LIMIT = 24

#: For a quick search; and for one that looks hard for a way to win, but proves nothing.
NARROW_WIDTH, FINISHING_WIDTH = 12, 100
#: An exact total for more answers than this takes too long to serve as a floor.
_EXACT_FLOOR_UP_TO = 1000


@dataclass(frozen=True)
class Effort:
    lexicon: Lexicon
    tuning: Tuning
    #: The width for the least total, and for winning a cover; and that for the fewest losses.
    width: int
    losing: int = NARROW_WIDTH
    #: Whether it tries every guess before it gives up on winning every answer.
    is_thorough: bool = False
    #: A draft takes the first guess that gives up no more than it must.
    is_draft: bool = False
    #: Any other strategy is followed in place of the search.
    strategy: Strategy = "optimal"
    #: Whether the search takes over where that strategy loses a game or leaves the vocabulary.
    mends: bool = False

    def is_easy(self, position: Position) -> bool:
        """Whether an exhaustive search for the total is as quick as a narrow one."""
        return len(position.words) <= self.tuning.small_bucket or position.turns <= 2

    def for_total(self, position: Position) -> int:
        """For words that are all answers, or all cover."""
        # With a cover, the answers' total is the floor of every guess, so it is found exactly.
        is_floor = self.lexicon.has_cover and position.words[0] < self.lexicon.answer_count
        if self.is_easy(position) or (is_floor and len(position.words) <= _EXACT_FLOOR_UP_TO):
            return EXHAUSTIVE
        return self.width

    def for_finishing(self, position: Position, is_worth_a_proof: bool) -> list[int]:
        """The widths to try in turn: a narrow search is far quicker to find a rare plan."""
        if self.lexicon.has_cover_in(position):
            return [self.width]
        first = self.tuning.losing_width if self.lexicon.demands.restricts else FINISHING_WIDTH
        return [first, EXHAUSTIVE] if self.is_thorough and is_worth_a_proof else [first]

    def for_losses(self, position: Position) -> int:
        return EXHAUSTIVE if position.turns <= 2 else self.losing

    def for_mixed(self, position: Position, loses: bool) -> int:
        """For comparing whole plans, where no one kernel has the answer."""
        if loses:
            is_full = self.for_losses(position) == EXHAUSTIVE
            return self.width if is_full else min(self.width, NARROW_WIDTH)
        is_plain = not self.lexicon.has_cover_in(position)
        return self.for_total(position) if is_plain or position.turns <= 2 else self.width


def final_effort(lexicon: Lexicon, tuning: Tuning, options: Options) -> Effort:
    """The effort of a build's last stage, from the first row of the table that fits the build."""
    guesses, asked = len(lexicon.spellings), options.width or 0
    is_large = lexicon.answer_count > tuning.large_list
    usual = tuning.cover_width if lexicon.has_cover else EXHAUSTIVE
    # fmt: off
    kinds = (
        # The kind of build                  width                losing               thorough
        (asked >= guesses,                   EXHAUSTIVE,          EXHAUSTIVE,          True),
        (guesses <= tuning.short_guess_list, asked or EXHAUSTIVE, EXHAUSTIVE,          not asked),
        (is_large and options.allow_losses,  asked or usual,      NARROW_WIDTH,        False),
        (True,                               asked or usual,      tuning.losing_width, not asked),
    )
    # fmt: on
    _, width, losing, is_thorough = next(kind for kind in kinds if kind[0])
    return Effort(lexicon, tuning, width, losing, is_thorough)


def stages(lexicon: Lexicon, tuning: Tuning, options: Options, hurried: bool) -> list[Effort]:
    """A build's efforts, least first. A `hurried` one starts with a greedy tree."""
    last = final_effort(lexicon, tuning, options)
    # A narrow search seldom wins a whole cover, so its draft may be narrow only if it may lose.
    must_cover = lexicon.has_cover and not options.allow_losses
    width = min(last.width, tuning.cover_width if must_cover else NARROW_WIDTH)
    draft = replace(last, width=width, is_draft=True)
    if options.strategy != "optimal":
        # Weights and preferences must never cost a game, so the search steps in where they might.
        return [replace(draft, strategy=str(options.strategy), mends=lexicon.ranks_words)]
    greedy = [replace(last, strategy="entropy")] if hurried else []
    return [*greedy, replace(draft, is_thorough=False), last]
