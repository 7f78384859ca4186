"""`treegen card`."""

from typing import Any

import click

from treegen.cli import shared
from treegen.cli.drawing import PAPER, title_option
from treegen.cli.progress import showing_progress
from treegen.files import check_writable, file_kind
from treegen.lists.sources import union
from treegen.phrases import counted
from treegen.rules.letters import LETTERS


@click.command("card", context_settings={"show_default": True})
@shared.output_option
@click.option("--prefix", metavar="W,W,...", help="Your own opening words.")
@shared.answers_option
@shared.alphabet_options
@click.option(
    "--reader", type=shared.LIST, help="The words that you might think of.  [default: everyday]"
)
@click.option(
    "--entries", type=int, metavar="N", help="Print up to N entries: more is quicker to win."
)
@click.option("--large", is_flag=True, help="Large print, on more pages.")
@click.option("--paper", type=PAPER, default="a4")
@title_option
def card_command(
    output: str,
    prefix: str | None,
    answers: tuple[str, ...],
    alphabet: str | None,
    fold_accents: bool,
    same_letters: str | None,
    reader: str | None,
    entries: int | None,
    **layout: Any,
) -> None:
    """Write a one-page card that cannot lose, as .pdf, .html, .txt or .json.

    Play its opening. If your colours are on the card, play that word; otherwise play any everyday
    word that fits.

    \b
    Example:
      treegen card -o card.pdf
    """
    from treegen.render.charts.card_sheet import save_card
    from treegen.search.cards.making import make_card

    file_kind(output, ("pdf", "html", "txt", "json"))
    check_writable(output)
    with showing_progress() as show:
        words = shared.split_commas(prefix)
        card = make_card(
            words,
            answers=union(answers, LETTERS.changed(alphabet, fold_accents, same_letters)),
            reader=reader,
            entries=entries,
            on_progress=show,
            alphabet=alphabet,
            fold_accents=fold_accents,
            same_letters=same_letters,
        )
    save_card(card, output, **layout)
    opening = card.lists.casing.upper(" ".join(card.prefix))
    size = counted(len(card.entries), "entry", "entries")
    figures = f"mean {card.mean:.3f} guesses, at worst {card.worst}"
    shared.summarise(f"{opening}: {size}, {figures}.", output)
    shared.warn_of_answers(card.lists)
    shared.saved(output)
