"""What every sheet and picture says about itself, in a player's words."""

import re

from treegen.errors import InputError, flag
from treegen.lists.wordlists import Lists
from treegen.phrases import counted
from treegen.rules.modes import Mode

_LONGEST_TITLE = 100
#: White space, and the characters that a terminal would obey or that XML cannot hold.
_BLANKS = r"[\s\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]+"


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
    return f"For {mode} mode and the word list “{lists.answers.name}” ({answers})."


def guesses_taken(mean: float, weighted_mean: float | None, worst: int) -> str:
    weighted = f" ({weighted_mean:.2f} if likelier answers count more)" if weighted_mean else ""
    return f"{mean:.2f} guesses on average{weighted}, and at most {worst}"


def tile_order(lists: Lists) -> str:
    side = "right" if lists.casing.right_to_left else "left"
    return f"Lines are sorted by their tiles, from the {side}: grey, then yellow, then green."
