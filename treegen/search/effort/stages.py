"""The effort of one search, and the ever greater efforts that a build makes.

A *width* is how many guesses are tried in a bucket: more is slower and better.
"""

from dataclasses import dataclass, replace

from treegen.search.effort.tuning import Tuning
from treegen.search.kernels.state import EXHAUSTIVE
from treegen.search.lexicon import Lexicon, Position
from treegen.tree.options import Options, Strategy

#: How much longer than the limit a lost game may be searched. A deeper plan is not considered.
TURNS_PAST_THE_LIMIT = 24

#: For the first stage, which should be instant, and for one between that and a large list's proof.
DRAFT_WIDTH, MIDDLE_WIDTH = 2, 12
#: How hard a narrow search looks for any guess that meets the limit before it gives up.
FINISHING_WIDTH = 100
#: For buckets of cover words alone, where the total hardly matters.
_COVER_ONLY_WIDTH = 16
#: For the fewest cover words lost.
_COVER_LOSING_WIDTH = 4
#: With a cover, a bucket of more answers takes too long to bound exactly.
_COVER_EXACT_ANSWERS = 1000
#: Up to this size a branch is proven so soon that a draft of it would only add to the wait.
QUICK_BRANCH = 150


@dataclass(frozen=True)
class Effort:
    lexicon: Lexicon
    tuning: Tuning
    #: The widths for the least total; for any plan that wins every answer, and for one that wins
    #: cover words too; and for the fewest losses.
    width: int
    finishing: int = FINISHING_WIDTH
    covering: int = FINISHING_WIDTH
    losing: int = MIDDLE_WIDTH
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
        if self.is_easy(position):
            return EXHAUSTIVE
        if self.width == EXHAUSTIVE or not self.lexicon.has_cover:
            return self.width
        if position.words[0] >= self.lexicon.answer_count:
            return min(self.width, _COVER_ONLY_WIDTH)
        return EXHAUSTIVE if len(position.words) <= _COVER_EXACT_ANSWERS else self.width

    def for_finishing(self, position: Position, is_thorough: bool) -> list[int]:
        """The widths to try in turn: a narrow search is far quicker to find a rare plan."""
        if self.lexicon.has_cover_in(position):
            return [self.covering]
        if len(position.words) <= self.tuning.small_bucket:
            return [EXHAUSTIVE if self.finishing == EXHAUSTIVE else FINISHING_WIDTH]
        quick = self.tuning.losing_width if self.lexicon.demands.restricts else FINISHING_WIDTH
        narrow = min(self.finishing, quick)
        return [narrow, EXHAUSTIVE] if is_thorough and self.finishing == EXHAUSTIVE else [narrow]

    def for_losses(self, position: Position) -> int:
        if position.turns <= 2 or self.losing == EXHAUSTIVE:
            return EXHAUSTIVE
        has_cover = self.lexicon.has_cover_in(position)
        return min(self.losing, _COVER_LOSING_WIDTH) if has_cover else self.losing

    def for_mixed(self, position: Position, loses: bool) -> int:
        """For comparing whole plans, where no one kernel has the answer."""
        if loses:
            is_full = self.for_losses(position) == EXHAUSTIVE
            return self.width if is_full else min(self.width, MIDDLE_WIDTH)
        is_plain = not self.lexicon.has_cover_in(position)
        return self.for_total(position) if is_plain or position.turns <= 2 else self.width


def stages(lexicon: Lexicon, tuning: Tuning, options: Options, hurried: bool) -> list[Effort]:
    """A build's efforts, least first. A `hurried` one starts with a greedy tree."""
    last = final_effort(lexicon, tuning, options)
    if options.strategy != "optimal":
        # Weights and preferences must never cost a game, so the search steps in where they might.
        mending = replace(last, width=DRAFT_WIDTH, is_draft=True)
        return [replace(mending, strategy=str(options.strategy), mends=lexicon.ranks_words)]
    efforts = [replace(last, strategy="entropy")] * hurried
    if lexicon.has_cover or last.width > DRAFT_WIDTH:
        efforts.append(_draft(last, options.allow_losses))
    middle = tuning.cover_width if lexicon.has_cover else MIDDLE_WIDTH
    if middle < last.width and (lexicon.has_cover or lexicon.answer_count > tuning.large_list):
        finishing, covering = min(last.finishing, FINISHING_WIDTH), _covering(tuning)
        efforts.append(replace(last, width=middle, finishing=finishing, covering=covering))
    return [*efforts, last]


def final_effort(lexicon: Lexicon, tuning: Tuning, options: Options) -> Effort:
    """The widths of a build's last stage, from the first row of the table that fits the build."""
    guesses, asked = len(lexicon.spellings), options.width or 0
    has_few_guesses = guesses <= tuning.short_guess_list
    has_many_answers = lexicon.answer_count > tuning.large_list
    has_cover = lexicon.has_cover and tuning.cover_width < guesses
    wider = _covering(tuning)
    few = MIDDLE_WIDTH if has_many_answers else tuning.losing_width
    # fmt: off
    kinds = (
        # The kind of build            the least total      winning the cover  the fewest losses
        (asked >= guesses,             EXHAUSTIVE,          EXHAUSTIVE,        EXHAUSTIVE),
        (has_few_guesses,              asked or EXHAUSTIVE, EXHAUSTIVE,        EXHAUSTIVE),
        (asked >= tuning.cover_width,  asked,               max(asked, wider), few),
        (asked > 0,                    asked,               asked,             few),
        (has_cover,                    tuning.cover_width,  wider,             few),
        (True,                         EXHAUSTIVE,          EXHAUSTIVE,        few),
    )
    # fmt: on
    width, covering, losing = next(widths for fits, *widths in kinds if fits)
    # Proving that no plan wins every answer is slow, so these builds give up on finding one sooner.
    gives_up = 0 < asked < guesses or (has_many_answers and options.allow_losses)
    finishing = FINISHING_WIDTH if gives_up else EXHAUSTIVE
    return Effort(lexicon, tuning, width, finishing, covering, losing)


def _draft(last: Effort, saves_answers: bool) -> Effort:
    """Failing to finish a bucket is the slow part, which a draft may leave to the next stage."""
    draft = replace(last, width=min(last.width, DRAFT_WIDTH), is_draft=True)
    covering = min(last.covering, _covering(last.tuning))
    if saves_answers:  # Then it saves nearly all that the last stage will.
        return replace(draft, finishing=FINISHING_WIDTH, covering=min(covering, MIDDLE_WIDTH))
    if last.lexicon.has_cover:
        return replace(draft, width=min(last.width, last.tuning.cover_width), covering=covering)
    return replace(draft, finishing=MIDDLE_WIDTH)


def _covering(tuning: Tuning) -> int:
    """Wider than the rest: a finishing guess that is missed condemns a good one before it."""
    return tuning.cover_width * 3 // 2
