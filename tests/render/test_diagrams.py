import os
import re
from xml.etree import ElementTree

import graphviz
import pytest
from helpers import build, bundled, process, random_words
from matplotlib.image import imread
from pypdf import PdfReader

import treegen
from treegen.render.diagrams.branch import Branch
from treegen.render.diagrams.sketch import sketch


def dot_of(run, tmp_path, *arguments):
    run("diagram", *arguments, "-o", "d.dot")
    return (tmp_path / "d.dot").read_text()


@pytest.mark.slow
@pytest.mark.parametrize("name", treegen.bundled_trees())
def test_the_default_picture_fits_a_screen(run, name):
    run("diagram", name, "-o", "d.png")
    assert max(imread("d.png").shape) < 2400


def texts_of(tree, **settings):
    svg = ElementTree.fromstring(treegen.draw_diagram(tree, **settings).data)
    return [text.text for text in svg.iterfind(".//{*}text")]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["safe", "original", "hard"])
def test_three_games_in_four_find_their_first_row(name):
    tree = bundled(name)
    root = sketch(Branch(tree, "", None, False))
    *boxes, stub = root.children
    drawn = {box.rows[0].pattern: box.word for box in boxes}
    assert all(tree.walk([pattern]).guess == word for pattern, word in drawn.items())
    weights = tree.lists.weight_of
    found = [word for word in weights if treegen.score(root.word, word) in drawn]
    assert len(found) >= 0.75 * len(weights)
    assert sum(map(weights.get, found)) >= 0.75 * sum(weights.values())
    assert stub.note == f"{len(weights) - len(found) - (root.word in weights)} answers not drawn"
    prose = " ".join(texts_of(tree))
    assert "play any everyday word that fits" in prose
    assert "Only part of the plan is drawn. The whole plan takes" in prose


def every_game(plays, known, answer, rows=()):
    """The chance and the length of each game that a reader might play."""
    fitting = [w for w in known if all(treegen.score(g, w) == pattern for g, pattern in rows)]
    choices = [word] if (word := plays(rows)) else fitting
    for guess in choices:
        if guess == answer:
            yield 1 / len(choices), len(rows) + 1
        else:
            row = (guess, treegen.score(guess, answer))
            for chance, length in every_game(plays, fitting, answer, (*rows, row)):
                yield chance / len(choices), length


@pytest.mark.parametrize(("words", "depth"), [(1, 2), (1, 1), (2, None)])
def test_the_readers_figures_are_those_of_every_game_by_the_printed_rule(words, depth):
    answers = [*random_words(3, 70), *(f"{letter}old" for letter in "ghmstv")]
    prefix = tuple(answers[:words])
    tree = build([answers, answers], " ".join(prefix), max_guesses=3, allow_losses=True)
    root = sketch(Branch(tree, "", depth, False))
    drawn = {box.rows: box.word for box in root.walk() if box.rows}

    def plays(rows):
        return drawn.get(rows) or (prefix[len(rows)] if len(rows) < words else None)

    games = [game for answer in answers for game in every_game(plays, answers, answer)]
    mean = sum(chance * length for chance, length in games) / len(answers)
    lost = sum(chance for chance, length in games if length > 3) / len(answers)
    prose = " ".join(texts_of(tree, depth=depth))
    worst = max(length for _, length in games)
    assert f"like that, a game takes {mean:.2f} guesses on average, and at most {worst}." in prose
    one_in, percent = re.search(r"About (?:one game in (\d+)|(\d+)%)", prose).groups()
    assert (1 / int(one_in) if one_in else int(percent) / 100) == pytest.approx(lost, rel=0.05)


def test_a_picture_that_leaves_nearly_all_to_its_reader_promises_nothing():
    assert "may take longer than the plan does" in " ".join(texts_of(bundled("safe"), depth=1))


def test_a_huge_family_does_not_hold_up_the_picture():
    words = [f"{letter}old" for letter in "abcefghijkmnpqrstuvwxyz"]
    tree = build([words, words], strategy="entropy", allow_losses=True)
    assert "may take longer than the plan does" in " ".join(texts_of(tree, depth=1))


def test_each_mean_says_how_it_counts_the_answers():
    figures, prose = treegen.stats(bundled("safe")), " ".join(texts_of(bundled("safe")))
    assert f"whole plan takes {figures.mean:.2f} guesses" in prose
    assert f"past answers seldom return, it takes {figures.weighted_mean:.2f}." in prose


def test_a_small_tree_is_drawn_whole():
    words = bundled("original").lists.answers.words[::40]
    texts = texts_of(treegen.build(treegen.load_lists(words, words)))
    assert {word.upper() for word in words} < {*texts}
    assert not [text for text in texts if text.endswith("not drawn")]
    assert not re.search("Only part|like that|wins", " ".join(texts))


@pytest.mark.parametrize("style", ["boxes", "rings"])
def test_a_branch_with_a_title_draws_the_rows_that_lead_to_it(style):
    texts = texts_of(bundled("original"), at="BBBBB,BBBBB", title="X", style=style)
    assert texts[:13] == ["X", "Guess 1 was", *"SALET", "Guess 2 was", *"COURD"]


@pytest.mark.parametrize("style", ["boxes", "rings"])
def test_a_caption_names_no_flag_file_or_list(style):
    prose = " ".join(texts_of(bundled("original"), depth=2, style=style))
    assert "The whole plan takes 3.42 guesses on average, and at most 5." in prose
    assert not re.search("--|original|list|SVG|point at|treegen", prose)


def test_a_plan_is_drawn_as_a_trunk(run, tmp_path):
    dot = dot_of(run, tmp_path, "tears")
    assert dot.count("<B>WHUMP</B>") == 1
    assert dot.count('BGCOLOR="#fde9e7"') == 2


def test_the_graph_is_the_dot_file_and_can_be_restyled():
    tree, settings = bundled("original"), {"at": "BBBBB", "depth": 2}
    graph = treegen.to_graphviz(tree, **settings)
    assert isinstance(graph, graphviz.Digraph)
    assert graph.source == treegen.draw_diagram(tree, "dot", **settings).data.decode()
    boxes = list(sketch(Branch(tree, "BBBBB", 2, False)).walk())
    assert re.findall(r"<B>(\w+)</B>", graph.source) == [b.word.upper() for b in boxes if b.word]
    assert graph.source.count(" -> ") == len(boxes) - 1
    graph.graph_attr["rankdir"] = "TB"
    assert "rankdir=TB" in graph.source
    assert "rankdir=LR" not in graph.source


def test_a_title_stays_text_in_the_graph():
    graph = treegen.to_graphviz(bundled("tears"), title='<i>"A" & \\N')
    label = ElementTree.fromstring(graph.graph_attr["label"][1:-1])
    assert label.findtext(".//B") == '<i>"A" & \\\\N'


def test_at_depth_and_all(run, tmp_path):
    dot = dot_of(run, tmp_path, "original", "--at", "-----,courd=⬛⬛⬛⬛⬛", "--depth", 1)
    assert re.findall(r"<B>(\w+)</B>", dot) == ["NYMPH"]
    assert "answers not drawn" not in dot_of(run, tmp_path, "original", "--all")
    assert "too large" in run("diagram", "original", "--all", "-o", "d.png", status=2).stderr
    assert "Row 1" in run("diagram", "--at", "GGGGY", "-o", "d.svg", status=2).stderr
    assert ".svg" in run("diagram", "-o", "d.jpg", status=2).stderr


@pytest.mark.parametrize("output", ["d.svg", "d.dot", "r.svg --style rings"])
@pytest.mark.parametrize("word", ["bitch", "hitch"])
def test_an_offensive_word_to_play_is_named_with_a_notice(run, caplog, tmp_path, output, word):
    words = ["batch", word]
    tree = treegen.build(treegen.load_lists(words, words), treegen.Options(prefix=("batch",)))
    treegen.save(tree, "t.json")
    run("diagram", "t.json", "-o", *output.split())
    assert word.upper() in (tmp_path / output.split()[0]).read_text()
    assert ("offensive" in caplog.text) == (word == "bitch")


def test_an_offensive_answer_is_not_among_a_box_s_examples():
    fillers = [f"{a}{b}{a}{b}{a}" for a in "degklnorsv" for b in "jqwxuyz"]
    words, prefix = ["batch", "bitch", "pitch", *fillers], ("ccccc", "hhhhh")
    options = treegen.Options(prefix=prefix, strategy="entropy", max_guesses=20)
    tree = treegen.build(treegen.load_lists(words, [*words, *prefix]), options)
    examples = " ".join(box.examples for box in sketch(Branch(tree, "", None, False)).walk())
    assert "BATCH" in examples
    assert "BITCH" not in examples


def test_it_needs_no_dot_program(tmp_path):
    no_programs = os.environ | {"PATH": ""}
    result = process("diagram", "original", "-o", "d.pdf", cwd=tmp_path, env=no_programs)
    assert re.fullmatch("Read this .* offensive .*\nSaved d.pdf.\n", result.stderr)
    assert "COURD" in PdfReader(tmp_path / "d.pdf").pages[0].extract_text()


def test_plots(run, tmp_path):
    run("stats", "tears", "--plot", "p.svg")
    assert "2,778 groups" in (tmp_path / "p.svg").read_text()
    run("compare", "safe", "hard", "--plot", "p.png")
    assert imread("p.png").std() > 0.05
    run("compare", "safe", "tears", "--plot", "p.pdf")
    text = PdfReader("p.pdf").pages[0].extract_text()
    assert "Guesses per answer" in text
    assert not re.search("group|likely", text)


@pytest.mark.slow
@pytest.mark.parametrize("style", ["boxes", "rings"])
def test_paper(run, style):
    run("diagram", "--depth", 2, "--style", style, "--paper", "letter", "-o", "d.pdf")
    (page,) = PdfReader("d.pdf").pages
    assert sorted(page.mediabox[2:]) == [612, 792]
    assert "LYMPH" in page.extract_text()


def test_a_diagram_that_paper_would_make_unreadable_is_refused(run):
    refusal = run("diagram", "--all", "--depth", 2, "--paper", "a4", "-o", "d.pdf", status=2)
    assert "too small to read" in refusal.stderr
