"""Working out which card is asked for. A bundled one is returned without loading the search."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from treegen.errors import InputError, NoTreeError, check_choice, check_range, flag
from treegen.files import FilePath
from treegen.lists.sources import Joined, ListSource, load_lists, load_words
from treegen.lists.wordlists import Lists, WordList, bundled_list, bundled_set
from treegen.rules.letters import SameLetters
from treegen.rules.modes import MODES, Mode
from treegen.search.background import OnProgress
from treegen.tree.card import Card, bundled_card
from treegen.tree.card_check import check_card
from treegen.tree.file import load
from treegen.tree.model import Tree
from treegen.tree.opener_score import TURNS

#: The answers and the reader's words together. The search's time grows faster than their square.
MAX_CARD_WORDS = 15_000


def make_card(
    prefix: Iterable[str] = (),
    *,
    answers: ListSource | None = None,
    guesses: ListSource | None = None,
    reader: ListSource | None = None,
    entries: int | None = None,
    jobs: int | None = None,
    on_progress: OnProgress | None = None,
    alphabet: str | None = None,
    fold_accents: bool = False,
    same_letters: SameLetters = None,
    like: Tree | FilePath | None = None,
    mode: Mode | None = None,
    allow_losses: bool = False,
) -> Card:
    """A short card or, with `entries`, the best found of at most so many.

    `like` gives the lists, weights, mode, tiles and opening, unless another argument does.
    Otherwise the answers are `likely`.
    The reader defaults to `everyday` or, for a game in other words, to the answers.
    With `allow_losses`, an opening that cannot be safe loses as few answers as were found.
    """
    if isinstance(prefix, str):
        raise InputError("Give the prefix as a tuple of words, such as ('salet',).")
    if entries is not None:
        check_range("--entries", entries, 0)
    tree = like if like is None or isinstance(like, Tree) else load(like)
    lists = load_lists(
        answers,
        guesses,
        alphabet=alphabet,
        fold_accents=fold_accents or None,
        same_letters=same_letters,
        like=tree.lists if tree else None,
    )
    if tree:
        prefix = tuple(prefix) or tree.options.prefix or (tree.root.guess,)
        mode = mode or tree.options.mode
    mode = mode or "normal"
    check_choice("mode", mode, MODES)
    known = _usual_reader(lists) if reader is None else load_words(reader, lists.alphabet)
    if guesses is not None and reader is None:
        known = replace(known, words=tuple(word for word in known.words if word in lists.playable))
    opening = tuple(map(load_lists(cover=known, like=lists).known_word, prefix))
    _check_limits(opening, lists, known, mode)

    def find(opening: tuple[str, ...], lists: Lists, room: int | None) -> Card:
        if bundled := bundled_card(lists, known, mode):
            opening = opening or bundled.prefix
            if opening == bundled.prefix and room is None and not lists.weights:
                return bundled

        from treegen.search.cards.maker import search_card

        return search_card(opening, lists, known, mode, room, jobs, on_progress, allow_losses)

    if entries is not None or not lists.weights:
        return find(opening, lists, entries)
    # Weights change where the entries go, and never make the card longer or slower.
    plain = find(opening, replace(lists, weights=None), None)
    cards = [check_card(plain.prefix, plain.entries, lists, known, mode, allow_losses)]
    with suppress(NoTreeError):
        cards.append(find(plain.prefix, lists, len(plain.entries)))
    return min(cards, key=lambda card: (len(card.lost), card.weighted_mean or 0))


def _usual_reader(lists: Lists) -> WordList:
    """Whoever brings a list of their own knows its words."""
    if not lists.guesses.is_bundled:
        return lists.answers
    if lists.answers.is_bundled or lists.answer_set <= bundled_set("everyday"):
        return bundled_list("everyday")
    return load_words(Joined(["everyday", lists.answers]), lists.alphabet)


def _check_limits(opening: tuple[str, ...], lists: Lists, reader: WordList, mode: Mode) -> None:
    check_range("The number of prefix words", len(opening), 0, TURNS - 1)
    if MODES[mode].restricts and len(opening) > 1:
        raise InputError(
            f"A card for {mode} mode opens with one word, since most colours forbid a second. Give "
            f"one as {flag('--prefix')}, such as {opening[0]}."
        )
    if (count := len(lists.answer_set.union(reader.words))) > MAX_CARD_WORDS:
        raise InputError(
            f"The answers and the reader's words come to {count:,}, and the limit for a card is "
            f"{MAX_CARD_WORDS:,}. Shorten them, for instance with `treegen words --top`."
        )
