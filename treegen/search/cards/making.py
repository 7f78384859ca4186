"""Working out which card is asked for. A bundled one is returned without loading the search."""

from collections.abc import Iterable
from dataclasses import replace

from treegen.errors import InputError, check_choice, check_range, flag, quoted
from treegen.files import FilePath
from treegen.lists.sources import Joined, ListSource, load_lists, load_words
from treegen.lists.wordlists import Lists, WordList, bundled_list, bundled_set
from treegen.phrases import counted
from treegen.rules.letters import SameLetters
from treegen.rules.modes import MODES, Mode
from treegen.search.background import OnProgress
from treegen.tree.card import Card, Plan, StopRule, bundled_card, bundled_plans
from treegen.tree.card_check import check_card
from treegen.tree.file import load
from treegen.tree.model import Tree
from treegen.tree.opener_score import TURNS

#: The answers and the reader's words together. The search's time grows faster than their square.
MAX_CARD_WORDS = 15_000
#: A list of answers that an editor has chosen is seldom longer.
_MOST_CHOSEN_ANSWERS = 3500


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
    stop_at: int | Iterable[int | None] | str | None = None,
    avoid: ListSource | None = None,
    language: str | None = None,
) -> Card:
    """A short safe card or, with `entries`, the best found of at most so many, even if it can lose.

    `stop_at` is how many different letters end the opening: one number, or one for each word after
    the first. With `entries`, whatever is not given of the opening and that rule is chosen.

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
        avoid=avoid,
        language=language,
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
    if reader is None:
        lists = _with_everyday_answers(lists)
    known = _usual_reader(lists) if reader is None else load_words(reader, lists.alphabet)
    if guesses is not None and reader is None:
        known = replace(known, words=tuple(word for word in known.words if word in lists.playable))
    opening = tuple(map(load_lists(cover=known, like=lists).known_word, prefix))
    _check_limits(opening, lists, known, mode)

    plan = Plan(opening, _stop_rule(stop_at, opening, lists.length))

    def find(plan: Plan, lists: Lists, room: int | None) -> Card:
        bundled = bundled_card(lists, known, mode) if room is None and not lists.weights else None
        if bundled and plan.prefix in ((), bundled.prefix):
            return bundled

        from treegen.search.cards.choosing import search_card

        return search_card(plan, lists, known, mode, room, jobs, on_progress, allow_losses)

    if entries is not None and not opening and (plans := bundled_plans(lists, known, mode)):
        card = find([each for each in plans if each.entries <= entries][-1].plan, lists, entries)
        enough = next(each.entries for each in plans if each.is_safe)
        return replace(card, safe_entries=enough if card.lost else None)
    if entries is not None or not lists.weights:
        return find(plan, lists, entries)
    # Weights change where the entries go, and never make the card longer or slower.
    plain = find(plan, replace(lists, weights=None), None)
    plan = Plan(plain.prefix, plain.stop_at or (None,) * len(plain.prefix[1:]))
    same = check_card(plain.prefix, plain.entries, lists, known, mode, allow_losses, plain.stop_at)
    cards = same, find(plan, lists, len(plain.entries))
    return min(cards, key=lambda card: (len(card.lost), card.weighted_mean or 0))


def _stop_rule(
    given: int | Iterable[int | None] | str | None, opening: tuple[str, ...], length: int
) -> StopRule | None:
    if given is None:
        return None
    if isinstance(given, str):
        given = map(_number_or_none, given.replace(",", " ").split())
    numbers, later = (given,) if isinstance(given, int) else tuple(given), len(opening) - 1
    if later < 1:
        raise InputError(
            f"{flag('--stop-at')} says when to leave an opening, so give two or more words as "
            f"{flag('--prefix')}."
        )
    if len(numbers) not in (1, later):
        raise InputError(
            f"{flag('--stop-at')} has {counted(len(numbers), 'number')}. Give one for all, or one "
            f"for each opening word after the first, which is {later}."
        )
    for number in numbers:
        if number is not None:
            check_range("--stop-at", number, 1, length)
    return numbers * (later // len(numbers))


def _number_or_none(text: str) -> int | None:
    if text.isdecimal():
        return int(text)
    if text.lower() in ("none", "null", "-"):
        return None
    raise InputError(
        f"{flag('--stop-at')} takes numbers of letters, as in 4 or 5,3, not {quoted(text)}."
    )


def _with_everyday_answers(lists: Lists) -> Lists:
    """A list of all that a game accepts is mostly rare words, which would each need an entry."""
    if not (lists.language and lists.prefer and len(lists.answers) > _MOST_CHOSEN_ANSWERS):
        return lists
    everyday = lists.answer_set.intersection(lists.prefer)
    answers = replace(lists.answers, name=lists.prefer.name, words=tuple(sorted(everyday)))
    guesses = replace(lists.guesses, words=tuple(sorted(lists.playable)))
    return replace(lists.with_fewer_answers(answers), guesses=guesses)


def _usual_reader(lists: Lists) -> WordList:
    """Whoever brings a list of their own knows its words."""
    if lists.language and lists.prefer:
        words = lists.answer_set.union(lists.prefer)
        return WordList(lists.prefer.name, tuple(sorted(words)))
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
