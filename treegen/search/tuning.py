"""The numbers that choose between code paths or limit effort, and what each one trades.

No setting can make a proven total wrong. A test or a benchmark replaces them with `tuned`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any


@dataclass(frozen=True)
class Tuning:
    # The exact search. These trade only time and memory.
    #: Up to this size, trying a bucket's own words is cheaper than a trip to the table.
    try_members_up_to: int = 5
    #: Up to this size one of its own words often finishes a bucket, which spares a full scan.
    finish_by_member_up_to: int = 40
    #: Up to this size (at most 255, which a lane can count) comparing words pairwise beats tallies.
    pairwise_up_to: int = 255
    #: Above this size, marking the patterns met beats both, if words are short and weigh the same.
    mark_above: int = 170
    #: From this size a bound is raised only as far as is needed: quicker, but it cannot be kept.
    lazy_from_words: int = 30
    #: Narrowing repays its copying from this many words, if there are this many guesses to try.
    narrow_from_words: int = 16
    narrow_family_from_words: int = 9
    narrow_from_contenders: int = 100
    #: The most patterns in a narrowed view: memory for each thread, against narrowing less.
    view_cells: int = 1 << 24
    #: A smaller bucket is solved before a second thread could join its race.
    race_from_words: int = 40
    #: The table's size, and its cap (256 MiB, a power of two): memory, against solving twice.
    table_pairs_per_word: int = 128
    max_table_pairs: int = 1 << 22
    #: How many unfinishable subsets a bucket keeps, and how large: each is checked for every guess.
    cores: int = 64
    core_size: int = 32

    # The stages of a build. A width is the guesses tried in a bucket: more is slower and better.
    #: Up to this size an exhaustive search is as quick as a narrow one.
    small_bucket: int = 24
    #: Up to this size a branch is proven so soon that a draft of it would only add to the wait.
    undrafted_up_to: int = 150
    #: With more words a proof takes long enough to want a warning and a middle stage.
    large_list: int = 5000
    #: With shorter words or more turns a greedy stage comes first: a little time, against a stall.
    shallow_length: int = 5
    shallow_turns: int = 6
    #: The first stage, which should be instant, and the one between that and a large list's proof.
    draft_width: int = 2
    middle_width: int = 12
    #: How hard a narrow stage looks for any guess that meets the limit before it gives up; the
    #: draft leaves that to the next stage sooner.
    draft_rescue_width: int = 12
    rescue_width: int = 100
    #: How long past the time limit to wait for a first tree, if the greedy stage found none.
    grace_seconds: float = 1.5

    # Covers and losses.
    #: The default width with a cover, and the longest guess list that is searched in full instead.
    cover_width: int = 100
    cover_exhaustive_guesses: int = 300
    #: From that width up, the guesses tried to finish a bucket: one missed condemns a good guess.
    cover_finishing_width: int = 150
    #: For buckets of cover words alone, where the total hardly matters.
    cover_only_width: int = 16
    #: A bucket with more answers takes too long to bound exactly.
    cover_exact_answers: int = 1000
    #: Guesses bounded for each one tried: more finds better guesses that look worse.
    contenders_per_width: int = 8
    #: Comparing guesses that tie on the answers gains little, so it gets this share of the width.
    ties_per_width: float = 1 / 16
    #: The width where games are being lost, which no search could prove best anyway.
    losing_width: int = 48
    #: A guess list this short is searched in full for the fewest losses.
    losing_exhaustive_guesses: int = 64
    #: With preferred words: the guesses that saving one obscure word is worth, over all answers,
    #: and how many obscure words a preferred one is worth. Fewer losses, against a lower mean.
    price_of_a_loss: float = 0.9
    preferred_loss: int = 8
    #: The width of the search for that balance, and the guesses bounded for each one tried.
    tradeoff_width: int = 6
    tradeoff_contenders_per_width: int = 40
    #: Guesses compared where the preferred words cannot win: time, against fewer other words.
    reluctant_width: int = 6

    # Choosing a first word.
    #: With this few answers, every first word can be searched in a moment.
    all_first_words_up_to: int = 150
    #: How many words get an estimate, in a build and in a ranking: time, against missing the best.
    shortlist: int = 60
    ranking_shortlist: int = 100
    #: The width of that estimate.
    estimate_width: int = 3
    #: A proof tries this many promising words first: a tight cut-off, against an even pace.
    proof_leaders: int = 100
    #: How many of the best estimates a build solves in full.
    finalists: int = 3

    # Rating guesses: each trades the wait against exact figures.
    #: A larger bucket is estimated at once, and a smaller one after this long without a proof.
    rated_exactly_up_to: int = 1100
    rating_seconds: float = 5
    #: The width of that estimate.
    rating_width: int = 10
    #: The guesses compared for a list of the best, times the square of the bucket's size.
    rated_cells: int = 15_000_000

    # Cards: each trades time against entries.
    #: What an entry that is not needed must take off the mean: a short card, against a good one.
    card_price: float = 0.0035
    #: The guesses judged one step deep in a bucket, and those of them that are followed in full.
    card_contenders: int = 300
    card_width: int = 16
    #: How many times fewer are followed on each later turn.
    card_narrowing: int = 4

    # Searching for sets of openers: each trades the quality of a step against the number of steps.
    #: How many estimated last words are judged exactly, for each goal.
    judged_for_buckets: int = 2
    judged_for_entries: int = 12
    judged_for_foolproof: int = 80
    #: A kick plays one of this many promising words, or pairs; the better ones more often.
    kick_words: int = 400
    kick_pairs: int = 30
    #: How often a kick is answered with a pair of words with new letters.
    pair_share: float = 0.8
    #: The words that such pairs are drawn from, and the pairs that are weighed.
    pair_words: int = 1200
    pairs_weighed: int = 1000
    #: Kicks with no gain before starting afresh.
    patience: int = 150
    #: The typical worsening that a kick may bring and still be kept.
    wander: float = 1.5
    #: Sets whose best completion is remembered: memory, against working it out again.
    sets_remembered: int = 30_000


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
