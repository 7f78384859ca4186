"""The search's thresholds, and what each one trades. None can make a proven result wrong.

Tests replace them with `tuned`, so that small lists reach the code that is meant for large ones.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any


@dataclass(frozen=True)
class Tuning:
    # The kernels. These suit a processor, and trade only time and memory.
    #: Up to this size (at most 255, which a lane can count) comparing words pairwise beats tallies.
    pairwise_up_to: int = 255
    #: Above this size, marking the patterns met beats both, if words are short and weigh the same.
    mark_above: int = 64
    #: Narrowing repays its copying from this many words, if there are this many guesses to try.
    narrow_from_words: int = 16
    narrow_from_contenders: int = 300
    #: A family with more words than this for each turn but the last is tested ahead of its bucket.
    family_per_turn: int = 3
    #: A smaller bucket is solved before a second thread could join its race.
    race_from_words: int = 40
    #: The cap on the table (256 MiB, a power of two): memory, against solving a bucket twice.
    max_table_pairs: int = 1 << 22
    #: How many unfinishable subsets a bucket keeps: each is checked for every guess.
    cores: int = 64

    # Builds. Each trades time against a better result, or a proof.
    #: Up to this size an exhaustive search is as quick as a narrow one.
    small_bucket: int = 24
    #: With more answers a proof takes long enough to want a warning and a greedy stage.
    large_list: int = 5000
    #: So few words are solved in a moment or, if they are large families, perhaps never. With no
    #: time limit, their search gets this many seconds of processor time.
    short_list: int = 60
    patience: float = 3
    #: Up to this many guesses, covers and losses are searched in full; with more, at these widths.
    short_guess_list: int = 300
    cover_width: int = 100
    losing_width: int = 64

    # Ratings and reviews. Each trades time against an exact figure.
    #: A larger bucket is rated by an estimate; with weights, one of more than half this size.
    rated_exactly_up_to: int = 1100
    #: So is one whose proof has the kernels try more guesses than this.
    rating_steps: int = 500_000
    #: The same for finding a sure win in the hard modes: by a narrow search, and then a full one.
    escape_steps: tuple[int, int] = (300_000, 1_500_000)


_in_force = [Tuning()]


def current_tuning() -> Tuning:
    return _in_force[-1]


@contextmanager
def tuned(**changes: Any) -> Iterator[None]:
    """Replace some numbers for every search that starts inside the block, on any thread."""
    _in_force.append(replace(current_tuning(), **changes))
    try:
        yield
    finally:
        _in_force.pop()
