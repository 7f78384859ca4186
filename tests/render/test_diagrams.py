import os
import re

import pytest
from helpers import process
from matplotlib.image import imread
from pypdf import PdfReader

import treegen


def dot_of(run, tmp_path, *arguments):
    run("diagram", *arguments, "-o", "d.dot")
    return (tmp_path / "d.dot").read_text()


@pytest.mark.parametrize("name", treegen.bundled_trees())
def test_the_default_picture_fits_a_screen(run, name):
    run("diagram", name, "-o", "d.png")
    assert max(imread("d.png").shape) < 2400


def test_drawn_and_hidden_answers_add_up(run, tmp_path):
    dot = dot_of(run, tmp_path, "original")
    hidden = sum(int(n.replace(",", "")) for n in re.findall(r"([\d,]+) answers? not drawn", dot))
    drawn = dot.count("wins in") + dot.count('BGCOLOR="#e6f3e8"')
    assert hidden + drawn == 2315


def test_a_plan_is_drawn_as_a_trunk(run, tmp_path):
    dot = dot_of(run, tmp_path, "tears")
    assert dot.count("<B>WHUMP</B>") == 1
    assert dot.count("exception:") == 2


def test_at_depth_and_all(run, tmp_path):
    dot = dot_of(run, tmp_path, "original", "--at", "-----,courd=⬛⬛⬛⬛⬛", "--depth", 1)
    assert re.findall(r"<B>(\w+)</B>", dot) == ["NYMPH"]
    assert "not drawn" not in dot_of(run, tmp_path, "original", "--all")
    assert "too large" in run("diagram", "original", "--all", "-o", "d.png", status=2).stderr
    assert "Row 1" in run("diagram", "--at", "GGGGY", "-o", "d.svg", status=2).stderr
    assert ".svg" in run("diagram", "-o", "d.jpg", status=2).stderr


@pytest.mark.parametrize("prefix", [("batch",), ("fuzzy", "mummy")])
@pytest.mark.parametrize("others", [0, 40])
def test_offensive_words_are_drawn_only_with_all(tmp_path, prefix, others):
    fillers = [f"{a}{b}{a}{b}{a}" for a in "degklnorsv" for b in "jqwx"]
    words = ["batch", "bitch", "pitch", *fillers[:others]]
    lists = treegen.load_lists(words, [*words, *prefix])
    tree = treegen.build(lists, treegen.Options(prefix=prefix, strategy="entropy", max_guesses=20))
    for everything in (False, True):
        treegen.save_diagram(tree, tmp_path / "d.dot", everything=everything)
        assert ("BITCH" in (tmp_path / "d.dot").read_text()) == everything


def test_it_needs_no_dot_program(tmp_path):
    no_programs = os.environ | {"PATH": ""}
    result = process("diagram", "original", "-o", "d.pdf", cwd=tmp_path, env=no_programs)
    assert result.stderr == "Saved d.pdf.\n"
    assert "COURD" in PdfReader(tmp_path / "d.pdf").pages[0].extract_text()


def test_a_missing_renderer_says_what_to_install(run, tmp_path, monkeypatch):
    (tmp_path / "pygraphviz.py").write_text("raise ImportError('no libglib')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert "pip install pygraphviz" in run("diagram", "-o", "d.svg", status=2).stderr
    assert dot_of(run, tmp_path).startswith("digraph")


def test_plots(run, tmp_path):
    run("stats", "tears", "--plot", "p.svg")
    assert "2,778 groups" in (tmp_path / "p.svg").read_text()
    run("compare", "safe", "hard", "--plot", "p.png")
    assert imread("p.png").std() > 0.05


@pytest.mark.parametrize("style", ["boxes", "rings"])
def test_paper(run, style):
    run("diagram", "--depth", 2, "--style", style, "--paper", "letter", "-o", "d.pdf")
    (page,) = PdfReader("d.pdf").pages
    assert sorted(page.mediabox[2:]) == [612, 792]
    assert "LYMPH" in page.extract_text()


def test_a_diagram_that_paper_would_make_unreadable_is_refused(run):
    refusal = run("diagram", "--all", "--depth", 2, "--paper", "a4", "-o", "d.pdf", status=2)
    assert "too small to read" in refusal.stderr
