"""What every sheet and picture says about itself, in a player's words."""

import logging
import re
from collections.abc import Iterable, Sequence

from treegen.errors import InputError, flag
from treegen.lists.wordlists import Lists, bundled_set, caveat_for
from treegen.phrases import counted
from treegen.rules.modes import Mode
from treegen.tree.model import Tree

TEXT_KEY = "G is green, Y is yellow and B is grey."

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


def game(lists: Lists, mode: Mode) -> str:
    answers = counted(len(lists.answers.words), "answer")
    text = f"For {mode} mode and the word list “{lists.answers.name}” ({answers})."
    return f"{text} {caveat_for(lists.answers)}".strip()


def guesses_taken(mean: float, weighted_mean: float | None, worst: int) -> str:
    weighted = f" ({weighted_mean:.2f} if likelier answers count more)" if weighted_mean else ""
    return f"{mean:.2f} guesses on average{weighted}, and at most {worst}"


def tile_order(lists: Lists) -> str:
    start = "the first letter, on the right" if lists.casing.right_to_left else "the left"
    return f"Lines are sorted by their tiles, from {start}: grey, then yellow, then green."


def unprinted_words(tree: Tree) -> frozenset[str]:
    """Words to keep off a picture. Whoever chose the opening words expects to see them."""
    return tree.lists.unwelcome.difference(tree.options.prefix)


def listed(lists: Lists, words: Sequence[str], to_play: str = "") -> tuple[str, ...]:
    """The words in capitals. An offensive one is only counted, last, unless it is `to_play`."""
    named = [lists.casing.upper(w) for w in words if w == to_play or w not in lists.unwelcome]
    hidden = len(words) - len(named)
    return (*named, f"({hidden:,} not shown)") if hidden else tuple(named)


def warn_of_offensive(lists: Lists, played: Iterable[str]) -> None:
    """Tell whoever hands it out. `played` is the words that a sheet or picture says to play."""
    if found := bundled_set("offensive").intersection(map(lists.casing.lower, played)):
        log.warning(
            f"Read this before you hand it out: it names {counted(len(found), 'word')} from the "
            "offensive list, each only where it is the word to play."
        )
