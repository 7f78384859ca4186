"""Writing a chart as PDF, HTML, Markdown, text or CSV."""

import re
from pathlib import Path
from typing import Any

from treegen.errors import check_choice
from treegen.files import FilePath, file_kind, write_file
from treegen.render.charts.booklet import LARGE_TYPE, lay_out
from treegen.render.charts.content import Chart, Entry, Style, make_chart, nested
from treegen.render.paper import MARGIN, PAPERS, Paper
from treegen.render.templating import fill
from treegen.render.typesetting import check_printable, typeset
from treegen.rules.patterns import COLOUR_NAMES
from treegen.tree.formats import spreadsheet
from treegen.tree.model import Tree

TEMPLATES = Path(__file__).with_name("templates")
_SQUARES = str.maketrans("GYB", "🟩🟨⬜")


def save_chart(
    tree: Tree,
    path: FilePath,
    *,
    style: Style | None = None,
    depth: int | None = None,
    min_bucket: int = 3,
    paper: Paper = "a4",
    with_cover: bool = False,
    large: bool = False,
    title: str | None = None,
) -> None:
    """Write a cheat sheet, in the format that the path's extension names.

    `large` sets a PDF or an HTML page in type of 14 pt or more.
    """
    kind = file_kind(path, ("pdf", "html", "md", "txt", "csv"))
    check_choice("paper", paper, PAPERS)
    chart = make_chart(tree, style, depth, min_bucket, with_cover, title)
    if kind == "pdf":
        write_file(path, _pdf(chart, paper, large))
    elif kind == "csv":
        write_file(path, _csv(chart))
    else:
        is_booklet = kind == "html" and chart.style == "full"
        text = fill(
            TEMPLATES / f"chart.{kind}",
            chart=chart,
            booklet=lay_out(chart, paper, large) if is_booklet else None,
            paper=paper,
            large_type=LARGE_TYPE if large else None,
            legend=COLOUR_NAMES,
            nested=nested,
            squares=lambda pattern: chart.alphabet.as_drawn(pattern).translate(_SQUARES),
            right_to_left=chart.alphabet.right_to_left,
            markdown=_markdown_text,
        )
        write_file(path, text)


def sheet_data(title: str, paper: Paper, large: bool) -> dict[str, Any]:
    """What sheet.typ needs."""
    return {
        "title": title,
        "legend": COLOUR_NAMES,
        "paper": PAPERS[paper],
        "margin": MARGIN,
        "large_type": LARGE_TYPE if large else None,
    }


def _pdf(chart: Chart, paper: Paper, large: bool) -> bytes:
    words = (word for entry in chart.entries for word in (entry.guess, *entry.words))
    text = "".join([chart.title, chart.facts, *chart.opening, *words])
    check_printable(text, "Use .html, and print that.")
    data = sheet_data(chart.title, paper, large)
    data |= {"facts": chart.facts, "instructions": chart.instructions, "opening": chart.opening}
    data["right_to_left"] = chart.alphabet.right_to_left
    if chart.style == "pocket":
        data |= {"sections": chart.sections, "index": chart.index, "index_help": chart.index_help}
        return typeset(TEMPLATES / "pocket.typ", data)
    booklet = lay_out(chart, paper, large)
    pages = [
        [[[_outline_entry(entry) for entry in part] for part in column] for column in page]
        for page in booklet.pages
    ]
    return typeset(TEMPLATES / "full.typ", data | booklet._asdict() | {"pages": pages})


def _outline_entry(entry: Entry) -> dict[str, Any]:
    return {
        "level": len(entry.rows),
        "pattern": entry.rows[-1].pattern if entry.rows else "",
        "guess": entry.guess,
        "certain": entry.is_certain,
        "count": len(entry.words),
    }


def _csv(chart: Chart) -> str:
    legend = ", ".join(f"{tile} is {name}" for tile, name in COLOUR_NAMES.items())
    rows = [["kind", "guesses", "patterns", "play", "answers", "note"]]
    rows.append(["opening", "", "", " ".join(chart.opening), "", ""])
    for entry in sorted(chart.entries, key=lambda entry: entry not in chart.exceptions):
        kind = "exception" if entry in chart.exceptions else "entry"
        guesses, patterns = map(" ".join, zip(*entry.rows, strict=True))
        rows.append([kind, guesses, patterns, entry.guess, " ".join(entry.words), ""])
    for note in (chart.title, *chart.instructions, legend, chart.facts):
        rows.append(["note", "", "", "", "", note])
    return spreadsheet(rows)


def _markdown_text(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&|~$#!@]", r"\\\g<0>", text)
