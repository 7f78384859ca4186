"""A card's rule and its promise, in sentences. Each is whole, so that it can be translated."""

from collections.abc import Sequence

from treegen.render import captions
from treegen.render.captions import sentences
from treegen.render.charts.content import Line
from treegen.rules.modes import MODES
from treegen.tree.card import Card
from treegen.wording import ENGLISH, Wording, wording_for

STAR = "★"

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_LONGEST_LIST = 200
_MOST_LOST_NAMED = 40


def title(card: Card) -> str:
    wording = wording_for(card.lists.language)
    if card.listed:
        return wording.say("Wordle pocket chart")
    if MODES[card.mode].restricts:
        return wording.say(
            "The {mode}-mode Wordle card", mode=captions.mode_name(wording, card.mode)
        )
    return wording.say("The Wordle card")


def instructions(card: Card, lines: Sequence[Line]) -> tuple[str, ...]:
    say, anything = wording_for(card.lists.language).say, _free_choice(card)
    if not lines:
        return _opening(card), anything
    look_up = say("If your colours are below, play the word beside them.")
    no_line = say("No line for your colours?")
    if any(len(line.rows) != len(card.prefix) for line in lines if not line.level):
        look_up = say(
            "After each row, look below. If a line has exactly your rows, leave the opening and "
            "play the word beside them."
        )
    if len(card.prefix) > 1:
        no_line = say("Opening over, and no line for your colours?")
    if any(line.level for line in lines):
        look_up += " " + say("Then look for its colours among the lines indented under it.")
    if not card.listed:
        return _opening(card), look_up, sentences(no_line, anything)
    choose = say("After that, play only answers listed with the last bold word: any that fits.")
    if any(not pattern for line in lines for _, pattern in line.choices):
        choose += " " + say("If none does, the answer is not shown: use the next step.")
    return _opening(card), look_up, choose, sentences(no_line, anything)


def _opening(card: Card) -> str:
    wording, prefix = wording_for(card.lists.language), list(map(card.casing.upper, card.prefix))
    say, words = wording.say, wording.joined(prefix)
    rule, forbidden = say("Play {word}.", word=words), ""
    if prefix[1:] and MODES[card.mode].restricts:
        mode = captions.mode_name(wording, card.mode)
        forbidden = say("Stop at the first that {mode} mode forbids.", mode=mode)
    stops = [
        (word, n) for word, n in zip(prefix[:-1], card.stop_at or (), strict=False) if n is not None
    ]
    if not stops:
        return sentences(rule, forbidden)
    if len(stops) == len(prefix) - 1 and len({count for _, count in stops}) == 1:
        rule = wording.say_count(
            "Play {words}, but stop as soon as you have found a letter.",
            "Play {words}, but stop as soon as you have found {number} letters.",
            stops[0][1],
            words=words,
            number=_number(wording, stops[0][1]),
        )
    else:
        counts, *others = (
            say("{number} after {word}", number=_number(wording, n), word=word) for word, n in stops
        )
        for other in others:
            counts = say("{one}, or {other}", one=counts, other=other)
        rule = say(
            "Play {words}, but stop if you have found enough letters: at least {counts}.",
            words=words,
            counts=counts,
        )
    return sentences(rule, say("Count each green or yellow letter once."), forbidden)


def _number(wording: Wording, count: int) -> str:
    """Other languages keep to digits, which have no gender or case."""
    is_spelt = wording.language == ENGLISH and count < len(_NUMBERS)
    return _NUMBERS[count] if is_spelt else wording.number(count)


def _own_words(card: Card) -> frozenset[str]:
    """The reader's words that the rule cannot call everyday ones."""
    known, everyday = frozenset(card.reader.words), captions.everyday_words(card.lists)
    return known - everyday if everyday <= known else known


def _free_choice(card: Card) -> str:
    say = wording_for(card.lists.language).say
    own, name = _own_words(card), captions.list_name(card.reader)
    has_everyday = len(own) < len(card.reader)
    if not own:
        return say(
            "Then play any everyday word that fits all your rows. Avoid rare words and names."
        )
    if len(own) <= _LONGEST_LIST:
        if has_everyday:
            return say(
                "Then play any everyday word, or word on the list below, that fits all your rows."
            )
        return say("Then play any word on the list below that fits all your rows.")
    if card.lists.playable.issubset(card.reader) and (has_everyday or card.lists.language):
        return say("Then play any word that fits all your rows.")
    if card.lists.language:
        return say("Then play any word that fits all your rows and could be the answer.")
    if has_everyday:
        return (
            f"Then play any everyday word, or word on the list “{name}”, that fits all your rows."
        )
    return f"Then play any word on the list “{name}” that fits all your rows."


def word_lists(card: Card) -> list[tuple[str, tuple[str, ...]]]:
    """A short list of answers, and the words that the rule says are on the list below."""
    say, answers, own = (
        wording_for(card.lists.language).say,
        card.lists.answer_set,
        _own_words(card),
    )
    if len(answers) > _LONGEST_LIST or not answers.issubset(card.reader):
        answers = frozenset()
    parts = {say("The list: the answer is one of these"): answers}
    if len(own) <= _LONGEST_LIST:
        parts[say("The list: words that you may play")] = own - answers
    return [
        (heading, captions.listed(card.lists, sorted(words), casing=card.casing))
        for heading, words in parts.items()
        if words
    ]


def notice(card: Card) -> str:
    wording = wording_for(card.lists.language)
    learn = wording.say_count(
        "Learn the line marked {star} first.",
        "Learn the {number} lines marked {star} first.",
        len(card.learn_first),
        number=_number(wording, len(card.learn_first)),
        star=STAR,
    )
    safe = wording.say_count(
        "A card with {count} line would never lose.",
        "A card with {count} lines would never lose.",
        card.safe_entries or 0,
    )
    return sentences(
        _how_often(wording, card.loss_rate) if card.loss_rate else "",
        safe if card.safe_entries else "",
        learn if card.learn_first else "",
    )


def _how_often(wording: Wording, rate: float) -> str:
    if rate > 0.1:  # "One in 3" would stand for anything from 29% to 40%.
        return wording.say("This plan loses about {share} of games.", share=wording.percent(rate))
    games = captions.one_in(wording, rate)
    return wording.say("This plan loses about one game in {games}.", games=games)


def figures(card: Card) -> str:
    say = wording_for(card.lists.language).say
    return sentences(
        captions.figures(card.lists, card.mean, card.weighted_mean, card.worst),
        say("A lost game is counted to its end.") if card.lost else "",
    )


def facts(card: Card) -> str:
    say = wording_for(card.lists.language).say
    return sentences(
        say(
            "This was checked on every answer, with each word that the rule allows equally likely."
        ),
        _lost_answers(card) if card.lost else "",
        captions.game(card.lists, card.mode),
        _own_guesses(card),
        captions.rarer_words(card.lists, card.listed) if card.listed else "",
    )


def _lost_answers(card: Card) -> str:
    wording, count = wording_for(card.lists.language), len(card.lost)
    if count > _MOST_LOST_NAMED:
        return wording.say(
            "With bad luck, it can lose any of {count} answers.", count=wording.number(count)
        )
    words = " ".join(captions.listed(card.lists, card.lost))
    return wording.say_count(
        "It can lose {count} answer: {words}.",
        "It can lose {count} answers: {words}.",
        count,
        words=words,
    )


def _own_guesses(card: Card) -> str:
    """Which of the reader's choices were checked, unless the card prints them."""
    wording, own = wording_for(card.lists.language), _own_words(card)
    name, size = captions.list_name(card.reader), wording.number(len(card.reader))
    if 0 < len(own) <= _LONGEST_LIST:
        return ""
    if not card.lists.language:
        return f"Your own guesses must be on the list “{name}” ({size} words)."
    if not own:
        return wording.say(
            "Your own guesses must be everyday words ({size} were checked).", size=size
        )
    return wording.say(
        "Your own guesses must be among the {size} words that were checked.", size=size
    )
