import csv
import re
from html.parser import HTMLParser

import pytest
from helpers import FILES, LIKELY, build, bundled
from pypdf import PdfReader

import treegen
from treegen import score
from treegen.rules.patterns import Row, is_legal


def read_csv(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def chart_rows(tree, tmp_path, **settings):
    treegen.save_chart(tree, tmp_path / "chart.csv", **settings)
    return read_csv(tmp_path / "chart.csv")


def entries(tree, tmp_path, **settings):
    rows = [row for row in chart_rows(tree, tmp_path, **settings) if row["kind"] == "entry"]
    assert rows
    return rows


def worst_game(rows, words, mode="normal", leave_at=0):
    """The most guesses that a reader can need, over every choice that the sheet allows."""
    opening = rows[0]["play"].lower().split()
    plays = {row["patterns"]: row["play"].lower() for row in rows if row["patterns"]}

    def worst(words, board, on_sheet, in_opening):
        printed = plays.get(" ".join(row.pattern for row in board)) if on_sheet else None
        due = opening[len(board)] if in_opening and len(board) < len(opening) else None
        choices = [(word, False, False) for word in words]
        if printed:
            choices = [(printed, True, False)]
        elif due and is_legal(due, board, mode):
            choices = [(due, True, True), *(choices if board and len(words) <= leave_at else [])]
        turns = len(board) + 1
        for guess, *state in choices:
            buckets = {}
            for word in words:
                if word != guess:
                    buckets.setdefault(score(guess, word), []).append(word)
            for pattern, bucket in buckets.items():
                turns = max(turns, worst(bucket, [*board, Row(guess, pattern)], *state))
        return turns

    return worst(list(words), [], True, True)


@pytest.mark.parametrize(
    "settings", [{"style": "pocket"}, {"style": "pocket", "min_bucket": 9}, {"style": "full"}]
)
@pytest.mark.parametrize("name", treegen.bundled_trees())
def test_the_chart_alone_wins_every_game(tmp_path, name, settings):
    tree = bundled(name)
    rows, options = chart_rows(tree, tmp_path, **settings), tree.options
    assert worst_game(rows, tree.lists.answers.words, options.mode, options.leave_at) <= 6


def test_the_reader_loses_without_the_entries(tmp_path):
    rows = [row for row in chart_rows(bundled("tears"), tmp_path) if row["kind"] != "entry"]
    assert worst_game(rows, bundled("tears").lists.answers.words) > 6


def test_hard_mode_plan(tmp_path):
    tree = build(LIKELY, "tarse doing lucky", mode="hard")
    assert worst_game(chart_rows(tree, tmp_path), tree.lists.answers.words, "hard") <= 6


def test_the_cover_is_left_out_unless_asked_for(tmp_path):
    tree = bundled("safe")
    assert "Answers' branches only" in chart_rows(tree, tmp_path)[-1]["note"]
    assert worst_game(chart_rows(tree, tmp_path, with_cover=True), tree.lists.targets) <= 6


def read_pdf(path):
    """The pages' text with no spaces, after checking that all type is large and on the page."""
    pages = []
    for page in PdfReader(path).pages:

        def check(text, matrix, text_matrix, font, size, box=page.mediabox):
            if text.strip():
                assert size * abs(matrix[0] * text_matrix[0]) >= 7
                assert 20 < matrix[4] < box.width - 20
                assert 10 < matrix[5] < box.height

        pages.append(re.sub(r"\s", "", page.extract_text(visitor_text=check)).replace("·", "B"))
    return pages


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("plan", ["tears", "files", FILES])
def test_a_pocket_chart_is_one_page_with_every_entry(tmp_path, plan, paper):
    tree = build(LIKELY, plan) if " " in plan else bundled(plan)
    treegen.save_chart(tree, tmp_path / "chart.pdf", paper=paper)
    (page,) = read_pdf(tmp_path / "chart.pdf")
    for row in chart_rows(tree, tmp_path):
        assert (row["patterns"] + row["play"] + row["answers"]).replace(" ", "") in page


@pytest.mark.parametrize("paper", [pytest.param("a4", marks=pytest.mark.slow), "letter"])
def test_the_booklet_holds_the_whole_tree(tmp_path, paper):
    treegen.save_chart(bundled("original"), tmp_path / "chart.pdf", paper=paper)
    pages = read_pdf(tmp_path / "chart.pdf")
    assert len(pages) <= 8
    text, place = "".join(pages), 0
    for row in entries(bundled("original"), tmp_path):
        place = text.index(row["patterns"][-5:] + row["play"], place) + 10


def test_the_card_is_one_page(run, tmp_path):
    run("chart", "safe", "--depth", 2, "--all", "--paper", "letter", "-o", "card.pdf")
    (page,) = read_pdf("card.pdf")
    for row in entries(bundled("safe"), tmp_path, depth=2, with_cover=True):
        assert row["patterns"] + row["play"] in page


@pytest.mark.parametrize("kind", ["html", "md", "txt"])
@pytest.mark.parametrize("name", ["tears", "original"])
def test_other_formats_hold_every_entry(run, tmp_path, name, kind):
    run("chart", name, "-o", f"chart.{kind}")
    text = (tmp_path / f"chart.{kind}").read_text(encoding="utf-8")
    words = set(re.findall(r"[A-Z]{5}", text))
    assert {
        word for row in chart_rows(bundled(name), tmp_path) for word in row["play"].split()
    } <= words
    assert "worst case" in text


NAME = '=A1+<b>&*x*_#panic("no")$\\N$'


@pytest.fixture
def oddly_named(tmp_path):
    (tmp_path / NAME).write_text("señor\nλόγοι\nслово\n", encoding="utf-8")
    return build([tmp_path / NAME])


def text_of(markup):
    parser, parts = HTMLParser(), []
    parser.handle_data = parts.append
    parser.feed(markup)
    return "".join(parts)


def test_names_and_words_stay_text(oddly_named, tmp_path):
    for kind in ("pdf", "html", "md", "csv"):
        treegen.save_chart(oddly_named, tmp_path / f"c.{kind}")
    treegen.save_diagram(oddly_named, tmp_path / "d.svg")
    treegen.save_plot({NAME: oddly_named}, tmp_path / "p.svg")
    (page,) = read_pdf(tmp_path / "c.pdf")
    assert all(text in page for text in (NAME, "SEÑOR", "ΛΌΓΟΙ", "СЛОВО"))
    for file in ("c.html", "d.svg", "p.svg"):
        assert NAME in text_of((tmp_path / file).read_text(encoding="utf-8"))
    assert r"\<b\>\&\*x\*" in (tmp_path / "c.md").read_text(encoding="utf-8")
    assert all(
        cell[:1].isalpha() for row in read_csv(tmp_path / "c.csv") for cell in row.values() if cell
    )


@pytest.mark.parametrize(
    ("save", "file"), [(treegen.save_chart, "c.pdf"), (treegen.save_diagram, "d.png")]
)
def test_a_script_that_the_fonts_lack_is_reported(tmp_path, save, file):
    with pytest.raises(treegen.InputError, match=r"fonts cannot print '[さくらま]"):
        save(build([["さくら", "まくら"]]), tmp_path / file)
    assert not (tmp_path / file).exists()
