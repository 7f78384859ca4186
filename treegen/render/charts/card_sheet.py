"""Writing a card as PDF, HTML, text or JSON."""

from dataclasses import asdict

import orjson

from treegen.errors import check_choice
from treegen.files import FilePath, file_kind, write_file
from treegen.render import captions
from treegen.render.charts.card_content import card_text, parts
from treegen.render.charts.card_layout import lay_out
from treegen.render.charts.sheets import TEMPLATES, sheet_data
from treegen.render.paper import PAPERS, Paper
from treegen.render.templating import fill
from treegen.render.typesetting import check_printable, typeset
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
        return
    text = card_text(card, title)
    layout = lay_out(text.lines, paper, large)
    data = sheet_data(text.title, paper, large) | asdict(text) | layout._asdict()
    if kind == "pdf":
        words = [line.play for line in text.lines] + [step.row.guess for step in text.example]
        check_printable(
            "".join([text.title, text.promise, *text.opening, *words]), "Use .html, and print that."
        )
        write_file(path, typeset(TEMPLATES / "card.typ", data))
    else:
        write_file(path, fill(TEMPLATES / f"card.{kind}", **data, paper_name=paper, parts=parts))
