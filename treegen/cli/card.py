"""`treegen card`."""

from typing import Any

import click

from treegen.cli import shared
from treegen.cli.build import given_flags
from treegen.cli.drawing import PAPER, title_option
from treegen.cli.progress import showing_progress
from treegen.files import check_writable, file_kind
from treegen.render.captions import title_or
from treegen.render.paper import Paper


@click.command("card", context_settings={"show_default": True})
@shared.output_option
@click.option("--prefix", metavar="W,W,...", help="Your own opening words.")
@click.option(
    "--stop-at", metavar="N,...", help="Leave the opening once so many letters are found."
)
@shared.mode_option
@click.option(
    "--like", type=shared.TREE, help="Take this tree's answers, weights, mode and opening."
)
@shared.answers_option
@shared.guesses_option
@shared.language_option
@shared.alphabet_options
@click.option(
    "--reader", type=shared.LIST, help="The words that you might think of.  [default: everyday]"
)
@click.option("--avoid", type=shared.LIST, help="Words to keep off the card.")
@click.option(
    "--entries",
    type=int,
    metavar="N",
    help="The best plan of up to N lines, from 0. With too few, it can lose.",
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
      treegen card --entries 10 -o wallet.pdf
    """
    from treegen.render.charts.card_sheet import KINDS, save_card
    from treegen.render.summary import describe_card
    from treegen.search.cards.making import make_card

    file_kind(output, KINDS)
    check_writable(output)
    title = title_or(title, "")  # Refused now, rather than after a search.
    with showing_progress() as show:
        card = make_card(on_progress=show, **given_flags(flags))
    save_card(card, output, large=large, paper=paper, title=title)
    shared.summarise(describe_card(card), output)
    shared.warn_of_answers(card.lists)
    shared.warn_of_wording(card.lists)
    shared.saved(output)
