"""`treegen chart` and `diagram`."""

from typing import Any

import click

from treegen.cli import shared
from treegen.tree.file import load

PAPER = click.Choice(["a4", "letter"], case_sensitive=False)
title_option = click.option("--title", metavar="TEXT", help="A heading of your own.")


@click.command("chart", context_settings={"show_default": True})
@shared.tree_argument
@shared.output_option
@click.option(
    "--style",
    type=click.Choice(["pocket", "full"]),
    help="[default: pocket for three or more opening words, else full]",
)
@click.option("--depth", type=int, metavar="N", help="Stop a full chart at guess N.")
@click.option("--min-bucket", default=3, metavar="N", help="List groups of N or more answers.")
@click.option("--paper", type=PAPER, default="a4")
@click.option("--all", "with_cover", is_flag=True, help="Include the rarer words (the cover).")
@click.option("--large", is_flag=True, help="Use type of 14 pt or more, on more pages.")
@title_option
def chart_command(tree: str, output: str, **settings: Any) -> None:
    """Write a cheat sheet as .pdf, .html, .md, .txt or .csv.

    \b
    Example:
      treegen chart tears -o tears.pdf
    """
    from treegen.render.charts.sheets import save_chart

    save_chart(load(tree), output, **settings)
    shared.saved(output)


@click.command("diagram")
@shared.tree_argument
@shared.output_option
@click.option(
    "--style",
    type=click.Choice(["boxes", "rings"]),
    help="Draw the largest branches as boxes (a picture's default), or the whole tree as rings.",
)
@click.option("--at", default="", metavar="ROW,ROW,...", help="Start after these colours.")
@click.option("--depth", type=int, metavar="N", help="Draw N guesses deep.")
@click.option("--all", "everything", is_flag=True, help="Draw every branch, rarer words' too.")
@click.option("--paper", type=PAPER, help="Scale the picture to one sheet of this paper.")
@title_option
def diagram_command(tree: str, output: str, **settings: Any) -> None:
    """Draw a tree as .svg, .png, .pdf or .dot, or as .html to explore.

    \b
    Example:
      treegen diagram safe -o tree.html
      treegen diagram safe --style rings -o poster.pdf
      treegen diagram original --at BYBBG -o branch.svg
    """
    from treegen.page.explorer.saving import save_diagram

    save_diagram(load(tree), output, **settings)
    shared.saved(output)
