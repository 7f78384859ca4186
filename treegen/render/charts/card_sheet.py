"""Writing a card as PDF, HTML, text or JSON."""

import orjson

from treegen.errors import check_choice
from treegen.files import FilePath, file_kind, write_file
from treegen.render import captions
from treegen.render.charts.card_content import card_sheet
from treegen.render.charts.sheets import write_sheet
from treegen.render.paper import PAPERS, Paper
from treegen.tree.card import Card

KINDS = ("pdf", "html", "txt", "json")


def save_card(
    card: Card,
    path: FilePath,
    *,
    large: bool = False,
    paper: Paper = "a4",
    title: str | None = None,
) -> None:
    """Write a card, in the format that the path's extension names.

    `large` sets a PDF or an HTML page in type of 14 pt or more, which may take more pages.
    """
    kind = file_kind(path, KINDS)
    check_choice("paper", paper, PAPERS)
    if kind == "json":
        document = card.as_json() | ({"title": captions.title_or(title, "")} if title else {})
        write_file(path, orjson.dumps(document, option=orjson.OPT_APPEND_NEWLINE))
    else:
        write_sheet(card_sheet(card), path, kind, card.casing, paper, large, title)
    captions.warn_of_offensive(card.lists, (*card.prefix, *(each.play for each in card.entries)))
