"""Writing a chart as PDF, HTML, Markdown, text or CSV."""

import csv
import io
import re
from pathlib import Path
from typing import Any

from treegen.errors import check_choice
from treegen.files import FilePath, file_kind, write_file
from treegen.render.charts.booklet import LARGE_TYPE, MARGIN, PAPERS, Paper, lay_out
from treegen.render.charts.content import Chart, Entry, Style, make_chart, nested
from treegen.render.templating import fill
from treegen.render.typesetting import check_printable, typeset
from treegen.rules.patterns import COLOUR_NAMES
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
) -> None:
    """Write a cheat sheet, in the format that the path's extension names.

    `large` sets a PDF or an HTML page in type of 14 pt or more.
    """
    kind = file_kind(path, ("pdf", "html", "md", "txt", "csv"))
    check_choice("paper", paper, PAPERS)
    chart = make_chart(tree, style, depth, min_bucket, with_cover)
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
    words = (
        word for entry in chart.exceptions + chart.entries for word in (entry.guess, *entry.words)
    )
    check_printable("".join([chart.facts, *chart.opening, *words]), "Use .html, and print that.")
    data = sheet_data(chart.title, paper, large)
    data |= {"facts": chart.facts, "instructions": chart.instructions, "opening": chart.opening}
    data["right_to_left"] = chart.alphabet.right_to_left
    if chart.style == "pocket":
        data["exceptions"] = [_pocket_entry(entry) for entry in chart.exceptions]
        data["entries"] = [_pocket_entry(entry) for entry in chart.entries]
        return typeset(TEMPLATES / "pocket.typ", data | {"index": chart.index})
    booklet = lay_out(chart, paper, large)
    pages = [
        [[[_outline_entry(entry) for entry in part] for part in column] for column in page]
        for page in booklet.pages
    ]
    return typeset(TEMPLATES / "full.typ", data | booklet._asdict() | {"pages": pages})


def _pocket_entry(entry: Entry) -> dict[str, Any]:
    return {"patterns": entry.patterns, "guess": entry.guess, "words": entry.words}


def _outline_entry(entry: Entry) -> dict[str, Any]:
    return {
        "level": len(entry.rows),
        "pattern": entry.rows[-1].pattern if entry.rows else "",
        "guess": entry.guess,
        "certain": entry.is_certain,
        "count": len(entry.words),
    }


def _csv(chart: Chart) -> bytes:
    legend = ", ".join(f"{tile} is {name}" for tile, name in COLOUR_NAMES.items())
    rows = [["kind", "guesses", "patterns", "play", "answers", "note"]]
    rows.append(["opening", "", "", " ".join(chart.opening), "", ""])
    for kind, entries in (("exception", chart.exceptions), ("entry", chart.entries)):
        for entry in entries:
            guesses, patterns = map(" ".join, zip(*entry.rows, strict=True))
            rows.append([kind, guesses, patterns, entry.guess, " ".join(entry.words), ""])
    for note in (chart.title, *chart.instructions, legend, chart.facts):
        rows.append(["note", "", "", "", "", note])
    buffer = io.StringIO()
    csv.writer(buffer, quoting=csv.QUOTE_ALL).writerows(map(_as_text, row) for row in rows)
    text = buffer.getvalue()
    return text.encode("ascii" if text.isascii() else "utf-8-sig")  # Excel needs the mark.


def _as_text(cell: str) -> str:
    """A spreadsheet takes a cell that starts with one of these for a formula."""
    return "'" + cell if cell.startswith(("=", "+", "-", "@")) else cell


def _markdown_text(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<>&|~$#!@]", r"\\\g<0>", text)
