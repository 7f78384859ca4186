"""`treegen card`."""

from typing import Any

import click

from treegen.cli import shared
from treegen.cli.build import given_flags
from treegen.cli.drawing import PAPER, title_option
from treegen.cli.progress import showing_progress
from treegen.files import check_writable, file_kind
from treegen.phrases import counted, some_words
from treegen.render.captions import title_or
from treegen.render.paper import Paper

_LOST_SHOWN = 8


@click.command("card", context_settings={"show_default": True})
@shared.output_option
@click.option("--prefix", metavar="W,W,...", help="Your own opening words.")
@shared.mode_option
@click.option(
    "--like", type=shared.TREE, help="Take this tree's answers, weights, mode and opening."
)
@shared.answers_option
@shared.guesses_option
@shared.alphabet_options
@click.option(
    "--reader", type=shared.LIST, help="The words that you might think of.  [default: everyday]"
)
@click.option(
    "--entries", type=int, metavar="N", help="Print up to N entries: more is quicker to win."
)
@click.option("--allow-losses", is_flag=True, help="Keep an opening that cannot win every answer.")
@click.option("--large", is_flag=True, help="Large print, on more pages.")
@click.option("--paper", type=PAPER, default="a4")
@title_option
def card_command(output: str, large: bool, paper: Paper, title: str | None, **flags: Any) -> None:
    """Write a one-page card that cannot lose, as .pdf, .html, .txt or .json.

    Play its opening. If your colours are on the card, play that word; otherwise play any everyday
    word that fits.

    \b
    Example:
      treegen card -o card.pdf
      treegen card --mode hard -o hard.pdf
    """
    from treegen.render.charts.card_sheet import KINDS, save_card
    from treegen.search.cards.making import make_card

    file_kind(output, KINDS)
    check_writable(output)
    title = title_or(title, "")  # Refused now, rather than after a search.
    with showing_progress() as show:
        card = make_card(on_progress=show, **given_flags(flags))
    save_card(card, output, large=large, paper=paper, title=title)
    opening = card.casing.upper(" ".join(card.prefix))
    size = counted(len(card.entries), "entry", "entries")
    weighted = f" ({card.weighted_mean:.3f} weighted)" if card.weighted_mean else ""
    figures = f"mean {card.mean:.3f} guesses{weighted}, at worst {card.worst}"
    lost = some_words(list(map(card.casing.upper, card.lost)), _LOST_SHOWN)
    losses = f" It can lose {counted(len(card.lost), 'answer')}: {lost}." if card.lost else ""
    shared.summarise(f"{opening}: {size}, {figures}.{losses}", output)
    shared.warn_of_answers(card.lists)
    shared.saved(output)
