"""What the kernels read and write: named tuples of plain arrays.

Words are numbered: answers first, the heaviest first, then cover words, then the other guesses.
`turns` is always the number of guesses left, and a search's stack is indexed by it.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.search.effort.tuning import Tuning
from treegen.search.kernels.jit import plain_or_kernel
from treegen.search.kernels.machine import LANES
from treegen.search.kernels.pinning import pinned

Array = NDArray[Any]

#: Larger than any real total: the most that weights add up to, times the highest guess limit.
UNSOLVABLE = 1 << 25
#: A width that leaves no guess out.
EXHAUSTIVE = 1 << 20
NO_GUESS = -1
#: The last of the tiers, for words that are avoided or offensive.
UNWELCOME = 4
#: Scores are sorted a digit at a time, and a digit has this many bits.
DIGIT_BITS = 8
DIGIT_VALUES = 1 << DIGIT_BITS
#: The most patterns in all of a thread's narrowed views: memory, against narrowing less.
_VIEW_CELLS = 1 << 29
#: Enough bytes to have a bit for each pattern that fits in a byte.
MARK_ROWS = 32
#: The most words in a core on the stack.
_CORE_SIZE = 32
#: How many cores are remembered for each word, and how many numbers one of them takes.
_KNOWN_CORES = 24, 10
#: Up to this size one of its own words often finishes a bucket, which spares a full scan.
MEMBERS_TRIED = 40


class View(NamedTuple):
    """Patterns of guesses (columns) against the words that may be hidden.

    A bucket is an array of members, heaviest first, and member i is the word of column i.
    """

    cells: Array  # cells[member * stride + column]; columns past the last guess are zero
    stride: int
    guesses: Array  # the word in each column
    ceilings: Array  # for each block of LANES columns: no guess from there on makes more buckets
    weights: Array  # [member]
    is_weighted: bool  # if not, every weight is 1


class Words(NamedTuple):
    """Facts about the words.

    A feature is "letter L is at position p" or "letter L occurs at least c times". A word has two
    for each tile, and a pattern says exactly which of the guess's features the answer shares.
    """

    tiers: Array  # [word]: its place in a tie, from 0 for an answer to UNWELCOME
    alphabetical: Array  # [word]: its place in the order of the spellings
    features: Array  # [word, i]: first one for each place, then one for each count
    holders: Array  # [feature]: a bit set of the words that have it
    families: Array  # [word, place]: equal for words that differ at that place only
    keys: Array  # [word, 2]: 128 random bits
    feature_keys: Array  # [feature, present, 2]


class ModeDemands(NamedTuple):
    """The attributes of a mode's `Demands` that the search reads."""

    keeps_greens: bool
    reuses_letters: bool
    heeds_misses: bool
    restricts: bool


class Vocabulary(NamedTuple):
    """The guesses that a search may choose. `allowed.py` adds a bucket's own words."""

    number: int  # tells vocabularies apart in the table
    is_open: bool  # whether it holds every word
    answer_count: int
    pools: Array  # two bit sets: for while an answer remains, and for after that
    ends: Array  # for each pool: a number above those of its words and of the bucket's own
    avoided: Array  # [word]


class Allowed(NamedTuple):
    """The guesses that may be played in one bucket."""

    bits: Array
    columns: int  # no later column of the view holds one


class Stack(NamedTuple):
    """One thread's state for each level of the recursion, indexed by turns."""

    legal: Array  # bit sets of the legal guesses and the features not yet applied; a 128-bit key
    ranked: Array  # columns worth trying, best first
    ranked_floors: Array  # a lower bound on the total with each of them
    members: Array  # the bucket's members, grouped by the guess being tried
    buckets: Array  # [i]: START, SIZE, FLOOR and SETTLED of each group, largest first
    cells: Array  # these four hold a narrowed View
    guesses: Array
    ceilings: Array
    weights: Array
    cores: Array  # [slot]: the members of a subset that could not be finished
    core_sizes: Array
    family: Array  # a family among the bucket's members, which is tested ahead of it
    family_size: Array


START, SIZE, FLOOR, SETTLED = range(4)


class Thresholds(NamedTuple):
    """The fields of `Tuning` that the kernels read."""

    pairwise_up_to: int
    mark_above: int
    narrow_from_words: int
    narrow_from_contenders: int
    family_per_turn: int


class Scratch(NamedTuple):
    """One thread's working space. Nothing in it outlives a recursive call."""

    counts: Array  # [column]: how many buckets it makes
    scores: Array  # [column]: what it saves, or a score made from that
    columns: Array  # a list of columns or members, for any brief use
    tally: Array  # indexed by pattern, digit, feature or family; all zero between uses
    starts: Array  # for `split`: where each bucket starts, so the first stays 0
    seen: Array  # [pattern]: when it was last met; the last slot is the clock
    marks: Array  # [pattern // 8 * LANES + lane], if a pattern fits a byte; zero between uses
    kept_holders: Array  # Words.holders, in bytes, over the columns kept; then one for each tier
    live_features: Array
    shared_features: Array
    allowed: Array  # as `Allowed.bits`
    contenders: Array  # a bit set of the guesses that may yet finish a bucket in three turns
    known_cores: Array  # [word, slot]: kept from one search to the next; see `cores.py`
    identity: Array  # 0, 1, 2, ...
    nodes: Array  # one number: how many guesses this thread has tried
    thresholds: Thresholds


class Search(NamedTuple):
    words: Words
    vocabulary: Vocabulary
    demands: ModeDemands
    width: int
    table: Array
    stop: Array  # set stop[0] to make every kernel return at once
    stack: Stack
    scratch: Scratch


@plain_or_kernel
def stride_for(columns: int) -> int:
    """An odd number of blocks, so that members do not collide in the processor's cache."""
    return ((columns + LANES - 1) // LANES | 1) * LANES


def aligned_zeros(shape: tuple[int, ...], dtype: Any) -> Array:
    """Zeros that start on a cache line, and take memory only once they are written."""
    size = int(np.prod(shape)) * np.dtype(dtype).itemsize
    raw = np.zeros(size + 64, np.uint8)
    start = -raw.ctypes.data % 64
    aligned: Array = raw[start : start + size].view(dtype)
    return aligned.reshape(shape)


def legal_length(words: Words) -> int:
    features, guess_words = words.holders.shape
    return int(guess_words + features // 64 + 1 + 2)


def new_stack(view: View, words: Words, max_turns: int, tuning: Tuning) -> Stack:
    levels, members = max_turns + 1, len(view.cells) // view.stride
    room = min(_VIEW_CELLS // levels // LANES * LANES, len(view.cells))
    stack = Stack(
        legal=np.zeros((levels, legal_length(words)), np.uint64),
        ranked=np.zeros((levels, view.stride), np.uint32),
        ranked_floors=np.zeros((levels, view.stride), np.int32),
        members=np.zeros((levels, members), np.uint32),
        buckets=np.zeros((levels, members, 4), np.int64),
        cells=aligned_zeros((levels, room), view.cells.dtype),
        guesses=np.zeros((levels, view.stride), np.uint32),
        ceilings=np.zeros((levels, len(view.ceilings)), np.int32),
        weights=np.zeros((levels, members), np.int64),
        cores=np.zeros((levels, tuning.cores + 1, _CORE_SIZE), np.uint32),
        family=np.zeros((levels, _CORE_SIZE), np.uint32),
        family_size=np.zeros(levels, np.int64),
        core_sizes=np.zeros((levels, tuning.cores), np.int64),
    )
    return pinned(stack)


def new_scratch(view: View, words: Words, tuning: Tuning) -> Scratch:
    patterns = 3 ** (words.features.shape[1] // 2)
    bit_set_bytes = stride_for(view.stride // 8 + 1)
    scratch = Scratch(
        counts=np.zeros(view.stride, np.uint32),
        scores=np.zeros(view.stride, np.uint32),
        columns=np.zeros(view.stride, np.uint32),
        tally=np.zeros(max(patterns, DIGIT_VALUES, len(words.holders), view.stride), np.int32),
        starts=np.zeros(len(view.weights) + 1, np.int64),
        seen=np.zeros(patterns + 1, np.int64),
        marks=aligned_zeros(
            (MARK_ROWS * LANES if view.cells.itemsize == 1 else 0,), view.cells.dtype
        ),
        kept_holders=aligned_zeros((len(words.holders) + UNWELCOME + 1, bit_set_bytes), np.uint8),
        live_features=np.zeros(words.features.shape[1], np.uint32),
        shared_features=np.zeros(words.features.shape[1], np.uint32),
        allowed=np.zeros(words.holders.shape[1], np.uint64),
        contenders=np.zeros(words.holders.shape[1], np.uint64),
        known_cores=np.zeros((len(view.weights), *_KNOWN_CORES), np.uint32),
        identity=np.arange(view.stride, dtype=np.uint32),
        nodes=np.zeros(8, np.int64),  # A cache line of its own.
        thresholds=pinned(Thresholds(*(getattr(tuning, name) for name in Thresholds._fields))),
    )
    return pinned(scratch)
