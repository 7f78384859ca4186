"""A game's review in plain text."""

import textwrap
from typing import TYPE_CHECKING

from treegen.phrases import counted, table

if TYPE_CHECKING:
    from treegen.play.reviews.scorecard import Review, ReviewedTurn

WIDTH = 80
#: The most words left that are named.
_FEW_LEFT = 8


def describe(review: "Review", width: int | None = None) -> str:
    """The table, the verdicts and the sum. A verdict is broken only to fit a given `width`."""
    remarks = [
        textwrap.fill(line, width or len(line), subsequent_indent="   ")
        for number, turn in enumerate(review.turns, 1)
        for line in (f"{number}  {turn.verdict}", f"   {_left(review, turn)}", f"   {turn.reason}")
        if line.strip()
    ]
    endings = [textwrap.fill(text, width or WIDTH) for text in (*notes(review), *_ending(review))]
    return "\n\n".join([_figures(review), "\n".join(remarks), "\n".join(endings)])


def _left(review: "Review", turn: "ReviewedTurn") -> str:
    """An offensive word is only counted, unless the player played it."""
    if not 1 < len(turn.left) <= _FEW_LEFT:
        return ""
    unnamed = review.tree.lists.offensive.difference(each.guess for each in review.turns)
    names = [review.tree.lists.casing.upper(word) for word in turn.left if word not in unnamed]
    if others := len(turn.left) - len(names):
        names.append(counted(others, "offensive word"))
    return f"The words left were {' and '.join(filter(None, [', '.join(names[:-1]), names[-1]]))}."


def _figures(review: "Review") -> str:
    show = review.tree.lists.casing.upper
    lines = [["", "played", "colours", "words left", "expect", "best", "expect", "cost", "luck"]]
    for number, turn in enumerate(review.turns, 1):
        mark = "" if turn.exact else "~"
        lines.append(
            [str(number), show(turn.guess), turn.pattern, f"{turn.before:,} to {turn.after:,}"]
        )
        lines[-1] += [f"{mark}{turn.expected:.2f}", show(turn.best)]
        lines[-1] += [f"{mark}{turn.best_expected:.2f}", f"{turn.cost:z.2f}", f"{turn.luck:+z.2f}"]
    return table(lines, "<<<>><>>>")


def notes(review: "Review") -> list[str]:
    word = review.tree.lists.casing.upper(review.answer)
    found = [
        '"Expect" is the guesses from that turn on, with best play afterwards. A group is the '
        "words that would get the same colours."
    ]
    if not all(turn.exact for turn in review.turns):
        found.append("~ marks an estimate, where a proof would take too long.")
    if not review.listed:
        name = review.tree.lists.answers.name
        found.append(f"{word} is not on the {name} list, so it counts as its least likely word.")
    if not review.won:
        is_over = len(review.turns) >= review.tree.options.max_guesses
        found.append(
            f"The game was {'lost' if is_over else 'left unfinished'}: the word was {word}."
        )
    return found


def _ending(review: "Review") -> list[str]:
    the_sum = sum_in_words(review.par, review.cost, review.still_needed, str(len(review.turns)))
    return list(filter(None, [the_sum, memory_in_words(review.memory_cost), own_game(review)]))


def own_game(review: "Review") -> str:
    words = ", ".join(map(review.tree.lists.casing.upper, review.own_game))
    return f"On the same answer, treegen would have played {words}."


def memory_in_words(cost: float) -> str:
    text = f"Past answers account for {cost:.2f} of the cost. That part tests memory, not skill."
    return text if cost >= 0.005 else ""


def sum_in_words(par: float, cost: float, needed: float, played: str) -> str:
    """Luck is what remains once the others are rounded, so that the line adds up as printed."""
    par, cost, needed = (round(x, 2) for x in (par, cost, needed))
    luck = par + cost - float(played) - needed
    middle = f"{'+' if cost >= 0 else '-'} cost {abs(cost):.2f}"
    end = f"- luck {luck:z.2f}" if luck > -0.005 else f"+ bad luck {-luck:.2f}"
    score = f"{played} played + {needed:.2f} still needed" if needed else played
    return f"Par {par:.2f} {middle} {end} = {score}"
