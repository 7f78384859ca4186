"""Writing a chart as PDF, HTML, Markdown, text or CSV, and what the card shares with that."""

from pathlib import Path
from typing import Any

from treegen.display import TILES
from treegen.errors import check_choice
from treegen.files import FilePath, file_kind, write_file
from treegen.render.captions import TEXT_KEY, warn_of_offensive
from treegen.render.charts.content import Chart, Style, make_chart
from treegen.render.charts.layout import lay_out_booklet
from treegen.render.paper import LARGE_TYPE, MARGIN, PAPERS, Paper
from treegen.render.templating import fill
from treegen.render.typesetting import typeset
from treegen.rules.letters import Alphabet
from treegen.rules.patterns import COLOUR_NAMES
from treegen.tree.formats import spreadsheet
from treegen.tree.model import Tree

_TEMPLATES = Path(__file__).with_name("templates")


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
    if kind == "csv":
        write_file(path, _csv(chart))
    else:
        data = dict(vars(chart))
        if chart.style == "full":
            data |= lay_out_booklet(chart.opening[0], chart.lines, paper, large)._asdict()
        template = chart.style if kind == "pdf" else "chart"
        write_sheet(path, template, kind, data, tree.lists.casing, paper, large)
    warn_of_offensive(tree.lists, (*chart.opening, *(entry.guess for entry in chart.entries)))


def write_sheet(
    path: FilePath,
    template: str,
    kind: str,
    data: dict[str, Any],
    casing: Alphabet,
    paper: Paper,
    large: bool,
) -> None:
    """Fill a template with a sheet's own data, and with what every sheet needs."""
    data = data | {
        "tile_looks": TILES,
        "colour_names": COLOUR_NAMES,
        "text_key": TEXT_KEY,
        "right_to_left": casing.right_to_left,
        "paper": paper,
        "paper_size": PAPERS[paper],
        "margin": MARGIN,
        "large_type": LARGE_TYPE if large else None,
    }
    if kind == "pdf":
        remedy = "Use .html, and print that."
        write_file(path, typeset(_TEMPLATES / f"{template}.typ", data, remedy))
    else:
        write_file(path, fill(_TEMPLATES / f"{template}.{kind}", **data))


def _csv(chart: Chart) -> str:
    rows = [["kind", "guesses", "patterns", "play", "answers", "note"]]
    rows.append(["opening", "", "", " ".join(chart.opening), "", ""])
    for entry in sorted(chart.entries, key=lambda entry: entry not in chart.exceptions):
        kind = "exception" if entry in chart.exceptions else "entry"
        guesses, patterns = map(" ".join, zip(*entry.rows, strict=True))
        rows.append([kind, guesses, patterns, entry.guess, " ".join(entry.listed), ""])
    for note in (chart.title, *chart.instructions, TEXT_KEY, chart.facts):
        rows.append(["note", "", "", "", "", note])
    return spreadsheet(rows)
