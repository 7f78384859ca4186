"""What every sheet and picture says about itself, in a player's words."""

import logging
import re
from collections.abc import Iterable, Sequence

from treegen.errors import InputError, flag
from treegen.lists.wordlists import Lists, WordList, bundled_set, caveat_for
from treegen.phrases import counted
from treegen.rules.letters import Alphabet
from treegen.rules.modes import Mode
from treegen.tree.model import Tree
from treegen.wording import Wording, translatable, wording_for

#: For the catalogues: `mode_name` says them.
_MODES = translatable("normal"), translatable("hard"), translatable("strict")
_LONGEST_TITLE = 100
#: White space, and the characters that a terminal would obey or that XML cannot hold.
_BLANKS = r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]+"

log = logging.getLogger(__name__)


def title_or(title: str | None, default: str) -> str:
    """The user's title as one line of text, if there is one."""
    title = re.sub(_BLANKS, " ", title or "").strip()
    if len(title) > _LONGEST_TITLE:
        raise InputError(
            f"{flag('--title')} has {len(title):,} characters, and the limit is {_LONGEST_TITLE}. "
            "Shorten it."
        )
    return title or default


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def mode_name(wording: Wording, mode: Mode) -> str:
    return wording.say(mode)


def one_in(wording: Wording, rate: float) -> str:
    """The number of games for each that is lost, to two figures."""
    return wording.number(float(f"{1 / rate:.2g}"))


def list_name(words: WordList) -> str:
    """A sheet's reader has never seen the file. In a game with a language, no list is named."""
    return re.sub(r"(?i)(?<=.)\.(txt|csv|tsv|json)$", "", words.name)


def everyday_words(lists: Lists) -> frozenset[str]:
    """Those of the game's language, or else the English ones."""
    return frozenset(lists.prefer or ()) if lists.language else bundled_set("everyday")


def familiar_words(lists: Lists) -> frozenset[str]:
    """The best words for an example."""
    return everyday_words(lists) if lists.language else bundled_set("original")


def game(lists: Lists, mode: Mode) -> str:
    wording, count = wording_for(lists.language), len(lists.answers)
    mode = mode_name(wording, mode)
    if not lists.language:
        name, answers = list_name(lists.answers), counted(count, "answer")
        text = f"For {mode} mode and the word list “{name}” ({answers})."
    elif lists.prefer and lists.answers.name == lists.prefer.name:
        text = wording.say_count(
            "For {mode} mode, with {count} everyday word as the answer. "
            "A rarer answer may be lost.",
            "For {mode} mode, with {count} everyday words as the answers. "
            "A rarer answer may be lost.",
            count,
            mode=mode,
        )
    else:
        text = wording.say_count(
            "For {mode} mode, with {count} possible answer.",
            "For {mode} mode, with {count} possible answers.",
            count,
            mode=mode,
        )
    return sentences(text, caveat_for(lists.answers))


def rarer_words(lists: Lists, wanted: frozenset[str]) -> str:
    """Whether a chart of the `wanted` words has the tree's cover."""
    say_count = wording_for(lists.language).say_count
    if not (count := len(lists.targets - lists.answer_set)):
        return ""
    if wanted == lists.targets:
        return say_count(
            "It includes {count} rarer word.", "It includes {count} rarer words.", count
        )
    return say_count(
        "It leaves out {count} rarer word.", "It leaves out {count} rarer words.", count
    )


def figures(lists: Lists, mean: float, weighted_mean: float | None, worst: int) -> str:
    wording = wording_for(lists.language)
    say, taken = wording.say, {"mean": wording.number(mean, 2), "worst": worst}
    if not (lists.weights and weighted_mean):
        return say("A game takes {mean} guesses on average, and at most {worst}.", **taken)
    weighted = wording.number(weighted_mean, 2)
    return sentences(
        say(
            "If all answers are equally likely, a game takes {mean} guesses on average, and at "
            "most {worst}.",
            **taken,
        ),
        real_odds(wording, weighted)
        if lists.weights.history is not None
        else say("If likelier answers count more, it takes {mean}.", mean=weighted),
    )


def real_odds(wording: Wording, mean: str) -> str:
    return wording.say(
        "By the real game's odds, where past answers seldom return, it takes {mean}.", mean=mean
    )


def tile_order(lists: Lists) -> str:
    say = wording_for(lists.language).say
    if lists.casing.right_to_left:
        return say(
            "Lines are sorted by their tiles, from the right: grey, then yellow, then green."
        )
    return say("Lines are sorted by their tiles, from the left: grey, then yellow, then green.")


def unprinted_words(tree: Tree) -> frozenset[str]:
    """Words to keep off a picture. Whoever chose the opening words expects to see them."""
    return tree.lists.unwelcome.difference(tree.options.prefix)


def listed(
    lists: Lists,
    words: Sequence[str],
    to_play: str = "",
    casing: Alphabet | None = None,
    language: str = "",
) -> tuple[str, ...]:
    """The words in capitals. An offensive one is only counted, last, unless it is `to_play`."""
    show = (casing or lists.casing).upper
    named = [show(w) for w in words if w == to_play or w not in lists.unwelcome]
    if not (hidden := len(words) - len(named)):
        return tuple(named)
    say_count = wording_for(language or lists.language).say_count
    return (*named, say_count("({count} not shown)", "({count} not shown)", hidden))


def warn_of_offensive(lists: Lists, played: Iterable[str]) -> None:
    """Tell whoever hands it out. `played` is the words that a sheet or picture says to play."""
    if found := lists.offensive.intersection(map(lists.casing.lower, played)):
        log.warning(
            f"Read this before you hand it out: it names {counted(len(found), 'word')} from the "
            "offensive list, each only where it is the word to play."
        )
