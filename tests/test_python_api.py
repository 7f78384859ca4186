"""The library as a program or a notebook uses it."""

import ast
import json
import re
from pathlib import Path

import pytest
from helpers import build, bundled
from IPython.core.formatters import DisplayFormatter

import treegen

NOTEBOOK = Path(__file__).parents[1] / "docs" / "example.ipynb"


def test_score_ignores_case_and_explains_lengths():
    assert treegen.score("CRANE", "crane") == treegen.score("señor", "SEN\u0303OR") == "GGGGG"
    with pytest.raises(treegen.InputError, match="'crane' has 5 letters, but 'planet' has 6"):
        treegen.score("crane", "planet")


def test_names_are_not_taken_for_words(tmp_path):
    (tmp_path / "extra").write_text("kefir")
    assert len(treegen.load_lists(["original", "accepted"]).answers) == 14855
    assert len(treegen.load_lists(["likely", tmp_path / "extra"]).answers) == 3159
    assert list(treegen.load_lists(["original", "absolute"]).answers) == ["absolute", "original"]
    assert treegen.select_words("likely") == list(treegen.load_lists().answers)


def test_lookup_takes_what_solve_gives():
    tree = bundled("safe")
    rows, turns = treegen.solve(tree, "pound"), treegen.solve(tree, ["pound", "crane"])
    assert treegen.lookup(tree, rows[:-1]).guess == "pound"
    assert treegen.lookup(tree, turns[:-1], boards=2).guess == turns[-1].guess
    assert treegen.review(tree, rows).answer == "pound"


def test_errors_name_arguments_to_a_program_and_flags_to_a_person(run):
    with pytest.raises(treegen.InputError, match=r"^`max_guesses` is 0"):
        treegen.Options(max_guesses=0)
    assert "--max-guesses is 0" in run("build", "--max-guesses", 0, "-o", "x", status=2).stderr
    with pytest.raises(treegen.NoTreeError) as failure:
        build((["bill", "fill", "gill", "hill"],), "bill", max_guesses=2)
    assert "--" not in str(failure.value)
    with pytest.raises(treegen.InputError, match="'--jsno'"):
        treegen.lookup(bundled("safe"), "--jsno")


@pytest.mark.parametrize("name", ["old --copy.txt", "it's --top.txt", "(--words).txt"])
def test_a_message_leaves_the_user_s_text_alone(name):
    with pytest.raises(treegen.InputError) as failure:
        treegen.load_lists(name)
    assert name in str(failure.value)


def bare_flags(node):
    """The texts in this code that name a flag by themselves, outside any quoted command."""
    if isinstance(node, ast.Call) and ast.unparse(node.func) in ("flag", "check_range"):
        return
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield from re.findall(r"(?<![^\s(])--[a-z][a-z-]+", re.sub("`.*?`", "", node.value))
    for child in ast.iter_child_nodes(node):
        yield from bare_flags(child)


def test_no_message_of_the_library_spells_a_flag_out():
    root = Path(treegen.__file__).parent
    # These hold the table of flags, and text that only a person reads.
    exempt = ("cli/", "errors.py", "lists/wordlists.py", "render/charts/content.py")
    found = {
        (name, flag)
        for path in root.rglob("*.py")
        if not (name := path.relative_to(root).as_posix()).startswith(exempt)
        for flag in bare_flags(ast.parse(path.read_text(encoding="utf-8")))
    }
    assert found == set()
    assert list(bare_flags(ast.parse("f'Raise --top to {n}.'"))) == ["--top"]


def test_everything_is_short_to_show():
    tree = bundled("safe-hard")
    drawn = [tree, treegen.stats(tree), treegen.lookup(tree), treegen.solve(tree, "pound")]
    drawn += [
        treegen.lookup(bundled("safe"), boards=2),
        treegen.solve(bundled("safe"), ["pound", "crane"]),
    ]
    drawn += [treegen.review(tree, ["sport", "pound"])]
    plain = [tree.lists, tree.lists.answers, tree.lists.weights, tree.options, tree.root]
    for value in [*drawn, *plain, treegen.score_openers(tree.lists, ["fuzzy"])]:
        shown, _ = DisplayFormatter().format(value)
        assert len(shown["text/plain"]) < 1000
        assert ("text/html" in shown) == any(value is each for each in drawn)
        assert len(shown.get("text/html", "")) < 15_000


def test_a_name_is_not_markup(tmp_path):
    (tmp_path / "<i>").write_text("crane slate")
    assert "&lt;i&gt;" in build([tmp_path / "<i>"])._repr_html_()


def test_drawings_need_no_file(tmp_path):
    tree = bundled("tears")
    treegen.save_chart(tree, tmp_path / "chart.pdf", paper="letter")
    assert (
        treegen.draw_chart(tree, "pdf", paper="letter").data
        == (tmp_path / "chart.pdf").read_bytes()
    )
    for drawing in (treegen.draw_diagram(tree), treegen.draw_plot({"tears": tree})):
        assert "TEARS" in DisplayFormatter().format(drawing)[0]["image/svg+xml"]


@pytest.mark.slow
def test_the_example_notebook_runs_and_stores_no_output():
    from IPython.core.interactiveshell import InteractiveShell

    shell = InteractiveShell()
    cells = [c for c in json.loads(NOTEBOOK.read_text())["cells"] if c["cell_type"] == "code"]
    assert len(cells) > 5
    for cell in cells:
        result = shell.run_cell("".join(cell["source"]))
        result.raise_error()
        assert cell["outputs"] == []
        assert set(shell.display_formatter.format(result.result)[0]) > {"text/plain"}
