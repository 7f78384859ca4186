"""A card's rule and its promise, in sentences. Each is whole, so that it can be translated."""

from collections.abc import Sequence

from treegen.lists.wordlists import bundled_set
from treegen.render import captions
from treegen.render.captions import plural, sentences
from treegen.render.charts.content import Line
from treegen.rules.modes import MODES
from treegen.tree.card import Card

STAR = "★"

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_LONGEST_LIST = 200
_MOST_LOST_NAMED = 40


def instructions(card: Card, lines: Sequence[Line]) -> tuple[str, ...]:
    anything = _free_choice(card)
    if not lines:
        return _opening(card), anything
    look_up = "If your colours are below, play the word beside them."
    no_line = "No line for your colours?"
    if any(len(line.rows) != len(card.prefix) for line in lines if not line.level):
        look_up = (
            "After each row, look below. If a line has exactly your rows, leave the opening and "
            "play the word beside them."
        )
    if len(card.prefix) > 1:
        no_line = "Opening over, and no line for your colours?"
    if any(line.level for line in lines):
        look_up += " Then look for its colours among the lines indented under it."
    if not card.listed:
        return _opening(card), look_up, sentences(no_line, anything)
    choose = "After that, play only answers listed with the last bold word: any that fits."
    if any(not pattern for line in lines for _, pattern in line.choices):
        choose += " If none does, the answer is not shown: use the next step."
    return _opening(card), look_up, choose, sentences(no_line, anything)


def _opening(card: Card) -> str:
    *firsts, last = map(card.casing.upper, card.prefix)
    if not firsts:
        return f"Play {last}."
    words, mode = f"{', '.join(firsts)} and {last}", card.mode
    forbidden = f"Stop at the first that {mode} mode forbids." if MODES[mode].restricts else ""
    stops = [
        (word, n) for word, n in zip(firsts, card.stop_at or (), strict=False) if n is not None
    ]
    if not stops:
        return sentences(f"Play {words}.", forbidden)
    if len(stops) == len(firsts) and len({count for _, count in stops}) == 1:
        rule = plural(
            "Play {words}, but stop as soon as you have found a letter.",
            "Play {words}, but stop as soon as you have found {number} letters.",
            stops[0][1],
            words=words,
            number=_number(stops[0][1]),
        )
    else:
        counts = ", or ".join(f"{_number(count)} after {word}" for word, count in stops)
        rule = f"Play {words}, but stop if you have found enough letters: at least {counts}."
    return sentences(rule, "Count each green or yellow letter once.", forbidden)


def _number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def _own_words(card: Card) -> frozenset[str]:
    """The reader's words that the rule cannot call everyday ones."""
    known, everyday = frozenset(card.reader.words), bundled_set("everyday")
    return known - everyday if everyday <= known else known


def _free_choice(card: Card) -> str:
    own, name = _own_words(card), captions.list_name(card.reader)
    is_printed = len(own) <= _LONGEST_LIST
    if not own:
        return "Then play any everyday word that fits all your rows. Avoid rare words and names."
    if len(own) == len(card.reader):
        if is_printed:
            return "Then play any word on the list below that fits all your rows."
        return f"Then play any word on the list “{name}” that fits all your rows."
    if is_printed:
        return "Then play any everyday word, or word on the list below, that fits all your rows."
    if card.lists.playable.issubset(card.reader):
        return "Then play any word that fits all your rows."
    return f"Then play any everyday word, or word on the list “{name}”, that fits all your rows."


def word_lists(card: Card) -> list[tuple[str, tuple[str, ...]]]:
    """A short list of answers, and the words that the rule says are on the list below."""
    answers, own = card.lists.answer_set, _own_words(card)
    if len(answers) > _LONGEST_LIST or not answers.issubset(card.reader):
        answers = frozenset()
    parts = {"The list: the answer is one of these": answers}
    if len(own) <= _LONGEST_LIST:
        parts["The list: words that you may play"] = own - answers
    return [
        (heading, captions.listed(card.lists, sorted(words), casing=card.casing))
        for heading, words in parts.items()
        if words
    ]


def notice(card: Card) -> str:
    learn = plural(
        "Learn the line marked {star} first.",
        "Learn the {number} lines marked {star} first.",
        len(card.learn_first),
        number=_number(len(card.learn_first)),
        star=STAR,
    )
    safe = plural(
        "A card with {count} line would never lose.",
        "A card with {count} lines would never lose.",
        card.safe_entries or 0,
    )
    return sentences(
        _how_often(card.loss_rate) if card.loss_rate else "",
        safe if card.safe_entries else "",
        learn if card.learn_first else "",
    )


def _how_often(rate: float) -> str:
    if rate > 0.1:  # "One in 3" would stand for anything from 29% to 40%.
        return f"This plan loses about {rate:.0%} of games."
    games = int(float(f"{1 / rate:.2g}"))
    return f"This plan loses about one game in {games:,}."


def figures(card: Card) -> str:
    return sentences(
        captions.figures(card.lists, card.mean, card.weighted_mean, card.worst),
        "A lost game is counted to its end." if card.lost else "",
    )


def facts(card: Card) -> str:
    lost = plural(
        "It can lose {count} answer: {words}.",
        "It can lose {count} answers: {words}."
        if len(card.lost) <= _MOST_LOST_NAMED
        else "With bad luck, it can lose any of {count} answers.",
        len(card.lost),
        words=" ".join(captions.listed(card.lists, card.lost)),
    )
    name, size = captions.list_name(card.reader), len(card.reader)
    is_printed = 0 < len(_own_words(card)) <= _LONGEST_LIST
    return sentences(
        "This was checked on every answer, with each word that the rule allows equally likely.",
        lost if card.lost else "",
        captions.game(card.lists, card.mode),
        "" if is_printed else f"Your own guesses must be on the list “{name}” ({size:,} words).",
        captions.rarer_words(card.lists, card.listed) if card.listed else "",
    )
