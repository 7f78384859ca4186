"""Writing a sheet as PDF, HTML, Markdown, text or CSV, and choosing the chart of a tree."""

from dataclasses import replace
from pathlib import Path
from typing import Literal, get_args

from treegen.display import TILES
from treegen.errors import InputError, check_choice, check_range, flag
from treegen.files import FilePath, file_kind, write_file
from treegen.render.captions import title_or, warn_of_offensive
from treegen.render.charts.card_content import card_sheet
from treegen.render.charts.content import Sheet
from treegen.render.charts.full_content import full_sheet
from treegen.render.charts.layout import lay_out_booklet
from treegen.render.charts.pocket import POCKET_FROM_WORDS, pocket_card
from treegen.render.paper import LARGE_TYPE, MARGIN, PAPERS, Paper
from treegen.render.templating import fill
from treegen.render.typesetting import typeset
from treegen.rules.letters import Alphabet
from treegen.tree.card_check import checked
from treegen.tree.formats import spreadsheet
from treegen.tree.model import Tree
from treegen.tree.opener_score import ENTRY_SIZE
from treegen.wording import translatable, wording_for

Style = Literal["pocket", "full"]

_TEMPLATES = Path(__file__).with_name("templates")
_TEXT_KEY = translatable("G is green, Y is yellow and B is grey.")
#: A typst template cannot call `say`.
_TYPST_LABELS = {
    "example": translatable("An example"),
    "continued": translatable("continued"),
    "index": translatable("Index"),
    "cut_out": translatable("Cut this out and fold it in half, and it is the size of a bank card."),
}


def save_chart(
    tree: Tree,
    path: FilePath,
    *,
    style: Style | None = None,
    depth: int | None = None,
    min_bucket: int = ENTRY_SIZE,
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
    sheet = chart_sheet(tree, style, depth, min_bucket, with_cover)
    write_sheet(sheet, path, kind, tree.lists.casing, paper, large, title)
    warn_of_offensive(tree.lists, (*sheet.opening, *(line.guess for line in sheet.lines)))


def chart_sheet(
    tree: Tree,
    style: Style | None = None,
    depth: int | None = None,
    min_bucket: int = ENTRY_SIZE,
    with_cover: bool = False,
) -> Sheet:
    is_plan = len(tree.options.prefix) >= POCKET_FROM_WORDS and depth is None
    style = style or ("pocket" if is_plan else "full")
    check_choice("style", style, get_args(Style))
    if depth is not None and (depth < 2 or style == "pocket"):
        raise InputError(
            f"{flag('--depth')} counts the guesses in a full chart, and must be 2 or more."
        )
    check_range("--min-bucket", min_bucket, 1)
    wanted = tree.lists.targets if with_cover else tree.lists.answer_set
    if style == "full":
        return full_sheet(tree, wanted, depth)
    return card_sheet(checked(pocket_card(tree, wanted, min_bucket), allow_losses=True))


def write_sheet(
    sheet: Sheet,
    path: FilePath,
    kind: str,
    casing: Alphabet,
    paper: Paper,
    large: bool,
    title: str | None,
) -> None:
    sheet = replace(sheet, title=title_or(title, sheet.title))
    say = wording_for(sheet.language).say
    data = vars(sheet) | {
        "tile_looks": TILES,
        "colour_names": {"G": say("green"), "Y": say("yellow"), "B": say("grey")},
        "text_key": say(_TEXT_KEY),
        "labels": {name: say(label) for name, label in _TYPST_LABELS.items()},
        "right_to_left": casing.right_to_left,
        "paper": paper,
        "paper_size": PAPERS[paper],
        "margin": MARGIN,
        "large_type": LARGE_TYPE if large else None,
    }
    name = "full" if sheet.is_full else "card"
    if sheet.is_full:
        data |= lay_out_booklet(sheet.opening[0], sheet.lines, paper, large)._asdict()
    if kind == "csv":
        write_file(path, _csv(sheet))
    elif kind == "pdf":
        write_file(path, typeset(_TEMPLATES / f"{name}.typ", data, "Use .html, and print that."))
    else:
        template = _TEMPLATES / f"{name if kind == 'html' else 'sheet'}.{kind}"
        write_file(path, fill(template, sheet.language, **data))


def _csv(sheet: Sheet) -> str:
    rows = [["kind", "guesses", "patterns", "play", "answers", "note"]]
    rows.append(["opening", "", "", " ".join(sheet.opening), "", ""])
    for line in sheet.lines:
        kind = "exception" if line.is_exception else "entry"
        guesses, patterns = map(" ".join, zip(*line.rows, strict=True))
        rows.append([kind, guesses, patterns, line.guess, " ".join(line.answers), ""])
    lists = (" ".join([f"{heading}.", *words]) for heading, words in sheet.word_lists)
    rule = (sheet.notice, *sheet.instructions, *lists)
    text_key = wording_for(sheet.language).say(_TEXT_KEY)
    notes = (sheet.title, *rule, text_key, sheet.key, sheet.figures, sheet.facts)
    return spreadsheet(rows + [["note", "", "", "", "", note] for note in notes if note])
