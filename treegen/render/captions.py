"""What every sheet and picture says about itself, in a player's words."""

import logging
import re
from collections.abc import Iterable, Sequence

from treegen.errors import InputError, flag
from treegen.lists.wordlists import Lists, WordList, caveat_for
from treegen.phrases import counted
from treegen.rules.letters import Alphabet
from treegen.rules.modes import Mode
from treegen.tree.model import Tree
from treegen.wording import Wording, translatable

TEXT_KEY = "G is green, Y is yellow and B is grey."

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


def plural(one: str, many: str, count: int, **values: object) -> str:
    """The sentence that suits the count, with its placeholders filled."""
    return (one if count == 1 else many).format(count=f"{count:,}", **values)


def mode_name(words: Wording, mode: Mode) -> str:
    return words.say(mode)


def list_name(words: WordList) -> str:
    """A sheet's reader has never seen the file."""
    return re.sub(r"(?i)(?<=.)\.(txt|csv|tsv|json)$", "", words.name)


def game(lists: Lists, mode: Mode) -> str:
    text = plural(
        "For {mode} mode and the word list “{name}” ({count} answer).",
        "For {mode} mode and the word list “{name}” ({count} answers).",
        len(lists.answers),
        mode=mode,
        name=list_name(lists.answers),
    )
    return sentences(text, caveat_for(lists.answers))


def rarer_words(lists: Lists, wanted: frozenset[str]) -> str:
    """Whether a chart of the `wanted` words has the tree's cover."""
    if not (count := len(lists.targets - lists.answer_set)):
        return ""
    if wanted == lists.targets:
        return plural("It includes {count} rarer word.", "It includes {count} rarer words.", count)
    return plural("It leaves out {count} rarer word.", "It leaves out {count} rarer words.", count)


def figures(lists: Lists, mean: float, weighted_mean: float | None, worst: int) -> str:
    if not (lists.weights and weighted_mean):
        return f"A game takes {mean:.2f} guesses on average, and at most {worst}."
    weighted = (
        f"By the real game's odds, where past answers seldom return, it takes {weighted_mean:.2f}."
        if lists.weights.history is not None
        else f"If likelier answers count more, it takes {weighted_mean:.2f}."
    )
    return sentences(
        f"If all answers are equally likely, a game takes {mean:.2f} guesses on average, and at "
        f"most {worst}.",
        weighted,
    )


def tile_order(lists: Lists) -> str:
    if lists.casing.right_to_left:
        return "Lines are sorted by their tiles, from the right: grey, then yellow, then green."
    return "Lines are sorted by their tiles, from the left: grey, then yellow, then green."


def unprinted_words(tree: Tree) -> frozenset[str]:
    """Words to keep off a picture. Whoever chose the opening words expects to see them."""
    return tree.lists.unwelcome.difference(tree.options.prefix)


def listed(
    lists: Lists, words: Sequence[str], to_play: str = "", casing: Alphabet | None = None
) -> tuple[str, ...]:
    """The words in capitals. An offensive one is only counted, last, unless it is `to_play`."""
    show = (casing or lists.casing).upper
    named = [show(w) for w in words if w == to_play or w not in lists.unwelcome]
    hidden = len(words) - len(named)
    return (*named, f"({hidden:,} not shown)") if hidden else tuple(named)


def warn_of_offensive(lists: Lists, played: Iterable[str]) -> None:
    """Tell whoever hands it out. `played` is the words that a sheet or picture says to play."""
    if found := lists.offensive.intersection(map(lists.casing.lower, played)):
        log.warning(
            f"Read this before you hand it out: it names {counted(len(found), 'word')} from the "
            "offensive list, each only where it is the word to play."
        )
