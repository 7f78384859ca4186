import csv
import json
import re
from dataclasses import replace
from html.parser import HTMLParser

import pytest
from helpers import FILES, LIKELY, build, bundled, process, slow
from pypdf import PdfReader

import treegen
from treegen import score
from treegen.lists.wordlists import bundled_set
from treegen.render.charts.content import Line
from treegen.render.charts.layout import lay_out_booklet
from treegen.render.charts.sheets import chart_sheet
from treegen.render.summary import describe
from treegen.rules.buckets import partition
from treegen.rules.modes import MODES, Demands, is_legal
from treegen.rules.patterns import Row, fits

OFFENSIVE = bundled_set("offensive")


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


def worst_game(rows, answers, mode="normal", choose_from_entry=True, unnamed=OFFENSIVE):
    """The most guesses that a reader can need, over every choice that the sheet allows.

    The reader knows the sheet and the everyday words, and has no idea which of them are answers.
    """
    opening = rows[0]["play"].lower().split()
    printed = {row["patterns"]: row for row in rows if row["patterns"]}
    notes = " ".join(row["note"] for row in rows)
    stop = 4 if "found four letters" in notes else None
    answers = set(answers)

    def next_opening_word(board):
        found = {a for row in board for a, tile in zip(*row, strict=True) if tile != "B"}
        if len(board) < len(opening) and not (stop and len(found) >= stop):
            return opening[len(board)] if is_legal(opening[len(board)], board, mode) else None
        return None

    def worst(words, board, on_sheet, in_opening):
        if len(board) == 6:
            return 7
        line = printed.get(" ".join(row.pattern for row in board)) if on_sheet else None
        due = next_opening_word(board) if in_opening else None
        choices, listed = [(word, False, False) for word in words], set()
        if line:
            assert (line["kind"] == "exception") == bool(due)
            choices = [(line["play"].lower(), True, False)]
            if choose_from_entry:
                listed = set(line["answers"].lower().split())
                assert answers.intersection(words) <= listed | unnamed
        elif due:
            choices = [(due, True, True)]
        turns = len(board) + 1
        for guess, *state in choices:
            buckets = {}
            for word in words:
                if word != guess:
                    buckets.setdefault(score(guess, word), []).append(word)
            for pattern, bucket in buckets.items():
                below, left = [*board, Row(guess, pattern)], answers.intersection(bucket)
                has_line = " ".join(row.pattern for row in below) in printed
                # Where an answer is not shown, the reader may have to think of a word.
                fitting = left if left <= listed and not has_line else bucket
                if left:
                    turns = max(turns, worst(fitting, below, *state))
        return turns

    return worst(answers | bundled_set("everyday"), [], True, True)


@pytest.mark.parametrize(
    "settings", [{"style": "pocket"}, slow({"style": "pocket", "min_bucket": 9}), {"style": "full"}]
)
@pytest.mark.parametrize("name", treegen.bundled_trees())
def test_the_chart_alone_wins_every_game(tmp_path, name, settings):
    tree = bundled(name)
    rows = chart_rows(tree, tmp_path, **settings)
    assert worst_game(rows, tree.lists.answers.words, tree.options.mode) <= 6


def test_the_reader_needs_each_part_of_the_sheet(tmp_path):
    rows, answers = chart_rows(bundled("tears"), tmp_path), bundled("tears").lists.answers.words
    assert worst_game([row for row in rows if row["kind"] != "entry"], answers) > 6
    # Only VISED, which is no answer, makes this pair dangerous.
    assert worst_game([row for row in rows if row["answers"] != "SIDED SIZED"], answers) > 6
    assert worst_game(rows, answers, choose_from_entry=False) > 6
    assert any("play only answers listed with" in row["note"] for row in rows)


def test_an_opening_is_left_by_counting_letters(tmp_path):
    notes = " ".join(row["note"] for row in chart_rows(bundled("files"), tmp_path))
    assert "DUTCH and WOMBY, but stop as soon as you have found four letters." in notes


@pytest.mark.parametrize(
    "options", [{"mode": "hard"}, {"leave_at": 12}, {"mode": "hard", "leave_at": 2}]
)
@pytest.mark.slow
def test_other_plans(tmp_path, options):
    tree = build(LIKELY, "tarse doing lucky", **options)
    assert worst_game(chart_rows(tree, tmp_path), tree.lists.answers.words, tree.options.mode) <= 6


@pytest.mark.parametrize(("name", "mean"), [("files", "4.43"), ("tears", "5.13")])
def test_a_pocket_chart_gives_its_readers_mean_and_not_the_trees(tmp_path, name, mean):
    rows, answers = chart_rows(bundled(name), tmp_path), bundled_set("likely")
    lines = {row["patterns"]: row for row in rows if row["patterns"]}
    opening = rows[0]["play"].lower().split()

    def total(words, board, on_sheet, listed):
        """The guesses over all the answers, for a reader who picks at random."""
        found = {a for row in board for a, tile in zip(*row, strict=True) if tile != "B"}
        line = lines.get(" ".join(row.pattern for row in board)) if on_sheet else None
        stops = listed or (name == "files" and len(found) >= 4)
        if line:
            choices, listed = [line["play"].lower()], set(line["answers"].lower().split())
        elif on_sheet and not stops and len(board) < len(opening):
            choices = [opening[len(board)]]
        else:
            choices, on_sheet = listed.intersection(words) or words, False
        later = sum(
            total(left, (*board, Row(guess, pattern)), on_sheet, listed)
            for guess in choices
            for (pattern,), left in partition(words, [guess]).items()
            if pattern != "GGGGG" and answers.intersection(left)
        )
        return len(answers.intersection(words)) + later / len(choices)

    assert f"{total(bundled_set('everyday'), (), True, set()) / len(answers):.2f}" == mean
    assert rows[-2]["note"] == f"A game takes {mean} guesses on average, and at most 6."


@pytest.mark.parametrize("depth", [2, None])
def test_a_full_chart_says_whose_its_figures_are(tmp_path, depth):
    figures = chart_rows(bundled("safe"), tmp_path, depth=depth)[-2]["note"]
    games = treegen.stats(bundled("safe"))
    assert ("for a computer" in figures) == (depth == 2)
    assert f"equally likely, a game takes {games.mean:.2f}" in figures
    assert f"past answers seldom return, it takes {games.weighted_mean:.2f}" in figures


@pytest.mark.parametrize("depth", [2, None])
def test_a_full_chart_says_how_to_go_on_without_a_command(tmp_path, depth):
    notes = " ".join(row["note"] for row in chart_rows(bundled("hard"), tmp_path, depth=depth))
    assert "lay any word that fits all your rows" in notes
    assert ("After guess 2" in notes) == (depth == 2)
    assert "treegen" not in notes


def test_the_example_of_a_full_chart_is_a_game_of_its_tree():
    text = treegen.draw_chart(bundled("safe"), "txt").data.decode()
    rows = re.findall(r"([A-Z]{5}) ([BYG]{5})  the ", text)
    assert len(rows) == 3
    for turn, (guess, pattern) in enumerate(rows):
        assert guess.lower() == bundled("safe").walk([p for _, p in rows[:turn]]).guess
        assert pattern == score(guess, rows[-1][0])


@pytest.mark.parametrize("count", [16, 40, 60])
def test_a_short_chart_has_large_type_and_even_columns(count):
    lines = [Line(1, (Row("CRANE", "BBBBB"),), "MOIST")] * count
    layout = lay_out_booklet("CRANE", lines, "a4", False)
    (columns,) = layout.pages
    lengths = [len(column.lines) for column in columns]
    assert layout.type_size >= 14
    assert max(lengths) - min(lengths) < len(columns)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["tears", "files", "pocket"])
def test_the_index_has_every_everyday_word_that_fits_a_line(name):
    chart = chart_sheet(bundled(name))
    words = (bundled_set("everyday") | bundled_set("likely")) - OFFENSIVE
    expected = []
    for lines in (family for part in chart.sections for family in part.families):
        rows = [Row(guess.lower(), pattern) for guess, pattern in lines[0].rows]
        expected += [(word.upper(), lines[0].mark) for word in words if fits(word, rows)]
    assert chart.index == sorted(expected)
    assert name != "tears" or {"FIVER", "VISED", "FOXED"} <= dict(chart.index).keys()


@pytest.mark.parametrize("kind", ["txt", "md", "html", "csv", "pdf"])
def test_an_offensive_word_is_only_counted_in_lists(run, tmp_path, kind):
    (tmp_path / "words.txt").write_text("boner\nboxer\nbower\nmight\n")
    tree = build((tmp_path / "words.txt", ["might", "boxer"]), "might")
    assert tree.walk(["BBBBB"]).guess != "boner"
    treegen.save_chart(tree, path := tmp_path / f"c.{kind}", style="pocket")
    text = read_pdf(path)[0] if kind == "pdf" else path.read_text("utf-8").replace(" ", "")
    assert "BONER" not in text
    assert "(1notshown)" in text


def test_a_chart_with_words_not_shown_still_wins(tmp_path):
    rows = chart_rows(build(LIKELY, "blast midge porch"), tmp_path, min_bucket=9)
    assert any("not shown" in row["answers"] for row in rows)
    assert all(OFFENSIVE & set(r["answers"].lower().split()) <= {r["play"].lower()} for r in rows)
    assert worst_game(rows, bundled_set("likely")) <= 6


def test_a_line_is_added_where_a_word_not_shown_could_be_lost(tmp_path):
    tree = bundled("tears")
    lists = treegen.load_lists(avoid=tree.lists.answers.words[::2], like=tree.lists)
    rows = chart_rows(replace(tree, lists=lists), tmp_path, min_bucket=9)
    assert worst_game(rows, lists.answers.words, unnamed=lists.unwelcome) <= 6


@pytest.mark.parametrize(("name", "names_one"), [("original", True), ("tears", False)])
def test_the_command_says_when_it_has_printed_an_offensive_word(tmp_path, name, names_one):
    said = process("chart", name, "-o", tmp_path / "c.txt").stderr
    assert ("from the offensive list" in said) == names_one


@pytest.mark.slow
def test_the_cover_is_left_out_unless_asked_for(tmp_path):
    tree = bundled("safe")
    assert "leaves out 11,697 rarer words" in chart_rows(tree, tmp_path)[-1]["note"]
    assert worst_game(chart_rows(tree, tmp_path, with_cover=True), tree.lists.targets) <= 6


def read_pdf(path, smallest=7):
    """The pages' text with no spaces, after checking that all type is large and on the page."""
    pages = []
    for page in PdfReader(path).pages:

        def check(text, matrix, text_matrix, font, size, box=page.mediabox):
            if text.strip():
                assert size * abs(matrix[0] * text_matrix[0]) >= smallest
                assert 20 < matrix[4] < box.width - 20
                assert 10 < matrix[5] < box.height

        pages.append(re.sub(r"\s", "", page.extract_text(visitor_text=check)))
    return pages


@pytest.mark.parametrize("paper", [slow("a4"), "letter"])
@pytest.mark.parametrize("plan", ["tears", slow("files"), slow(FILES)])
def test_a_pocket_chart_is_one_page_with_every_entry(tmp_path, plan, paper):
    tree = build(LIKELY, plan) if " " in plan else bundled(plan)
    treegen.save_chart(tree, tmp_path / "chart.pdf", paper=paper)
    (page,) = read_pdf(tmp_path / "chart.pdf")
    for row in entries(tree, tmp_path):
        assert row["guesses"][-5:] + row["play"] in page
        assert all(word in page for word in row["answers"].split())


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.slow
def test_the_booklet_holds_the_whole_tree(tmp_path, paper):
    treegen.save_chart(bundled("original"), tmp_path / "chart.pdf", paper=paper)
    pages = read_pdf(tmp_path / "chart.pdf")
    assert len(pages) <= 8
    text, place = "".join(pages), 0
    for row in entries(bundled("original"), tmp_path):
        place = text.index(row["guesses"][-5:] + row["play"], place) + 10


@pytest.mark.parametrize("arguments", [["tears"], ["safe", "--depth", 2]])
@pytest.mark.slow
def test_large_type(run, arguments):
    run("chart", *arguments, "--large", "-o", "chart.pdf")
    run("chart", *arguments, "-o", "chart.csv")
    text = "".join(read_pdf("chart.pdf", smallest=14))
    for row in read_csv("chart.csv"):
        assert row["guesses"][-5:] + row["play"].replace(" ", "") in text


def test_second_guesses_take_one_page(run, tmp_path):
    run("chart", "safe", "--depth", 2, "--all", "--paper", "letter", "-o", "card.pdf")
    (page,) = read_pdf("card.pdf")
    for row in entries(bundled("safe"), tmp_path, depth=2, with_cover=True):
        assert row["guesses"] + row["play"] in page


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["html", "md", "txt"])
@pytest.mark.parametrize("name", ["tears", "original"])
def test_other_formats_hold_every_entry(run, tmp_path, name, kind):
    run("chart", name, "-o", f"chart.{kind}")
    text = (tmp_path / f"chart.{kind}").read_text(encoding="utf-8")
    words = set(re.findall(r"[A-Z]{5}", text))
    assert {
        word for row in chart_rows(bundled(name), tmp_path) for word in row["play"].split()
    } <= words
    assert "on average, and at most" in text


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
    treegen.save_diagram(oddly_named, tmp_path / "d.svg", title=NAME)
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


SHEETS = {
    "chart tears": ["pdf", "html", "md", "txt", "csv"],
    "chart hard --depth 2": ["pdf", "html"],
    "card": ["pdf", "html", "txt", "json"],
    "diagram hard --depth 1": ["svg", "pdf", "dot"],
    "diagram hard --depth 1 --style rings": ["svg", "pdf"],
}


@pytest.mark.parametrize(
    ("command", "kind"),
    [
        (slow(command, kind) if kind == "pdf" else (command, kind))
        for command, kinds in SHEETS.items()
        for kind in kinds
    ],
)
def test_every_sheet_has_its_title_as_text_and_names_its_game(run, tmp_path, command, kind):
    run(*command.split(), "--title", f"\t{NAME}\n\x1b", "-o", f"s.{kind}")
    read = {
        "pdf": lambda _: PdfReader(f"s.{kind}").pages[0].extract_text(),
        "html": text_of,
        "svg": text_of,
        "dot": lambda text: text_of(text).replace("\\\\", "\\"),
        "md": lambda text: re.sub(r"\\(.)", r"\1", text),
        "csv": lambda _: " ".join(row["note"] for row in read_csv("s.csv")),
        "json": lambda text: "{title} {mode} mode {answers}".format(**json.loads(text)),
    }.get(kind, str)
    text = "".join(read((tmp_path / f"s.{kind}").read_text("utf-8", "replace")).split())
    assert "'" * (kind == "csv") + NAME in text
    assert "\x1b" not in text
    assert ("hardmode" if "hard" in command else "normalmode") in text
    assert ("likely" in text) == ("diagram" not in command)
    assert not re.search("bucket|cover|proven|weighted", text)


def test_a_title_that_cannot_be_set_is_refused(run):
    assert "limit is 100" in run("chart", "--title", "x" * 101, "-o", "c.txt", status=2).stderr


@pytest.mark.slow
@pytest.mark.parametrize("title", ["さ", "नमस्ते", "Wordle 🟩"])
@pytest.mark.parametrize("command", ["chart tears -o c.pdf", "diagram hard --depth 1 -o d.png"])
def test_a_title_that_the_fonts_lack_is_refused(run, command, title):
    assert "cannot print" in run(*command.split(), "--title", title, status=2).stderr


def test_sheets_describe_any_mode_of_the_table(monkeypatch, tmp_path):
    monkeypatch.setitem(MODES, "greens", Demands(keeps_greens=True, rule="keep each green"))
    tree = build([["tears", "doing", "lucky", "tease"]], "tears doing lucky", mode="hard")
    tree = replace(tree, options=replace(tree.options, mode="greens"))
    treegen.save_card(replace(treegen.make_card(), mode="greens"), tmp_path / "card.txt")
    assert "The greens-mode Wordle card" in (tmp_path / "card.txt").read_text(encoding="utf-8")
    assert b"Stop at the first that greens mode forbids" in treegen.draw_chart(tree, "txt").data
    assert "greens mode" in describe(tree)
