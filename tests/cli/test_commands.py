import ast
import errno
import json
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
from helpers import bundled, process

import treegen
import treegen.cli
from treegen.cli.streams import is_closed_pipe


def test_stats(run):
    figures = json.loads(run("stats", "original", "--json").stdout)
    histogram = figures.pop("histogram")
    assert sum(int(turn) * count for turn, count in histogram.items()) == 7920
    assert figures == {
        "answers": 2315,
        "total": 7920,
        "mean": pytest.approx(3.4212, abs=1e-4),
        "worst": 5,
        "losses": 0,
        "exceptions": 0,
        "proven": True,
        "cover": None,
        "weighted_mean": None,
        "missing": [],
    }
    assert "3.4212" in run("stats", "original").stdout


def test_compare_and_trees(run):
    lines = [line.split() for line in run("compare", "optimal", "tears").stdout.splitlines()]
    assert ["total", "11,219", "16,174"] in lines
    assert ["exceptions", "0", "2"] in lines
    assert "11,627" in run("trees").stdout


def test_export_lines(run):
    lines = run("export", "original", "--format", "lines").stdout.splitlines()
    assert sorted(line.split(",")[-1] for line in lines) == list(
        bundled("original").lists.answers.words
    )
    assert sum(len(line.split(",")) for line in lines) == 7920


def test_words(run):
    assert "14,855" in run("words").stdout
    assert len(run("words", "original", "accepted").stdout.split()) == 14855


def test_lookup_loads_only_the_light_layers():
    script = (
        "import sys; from treegen.cli import treegen;"
        "treegen(['lookup', 'BBBBB'], standalone_mode=False); print(*sys.modules)"
    )
    output = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    heavy = ("numpy", "numba", "rich", "treegen.search", "treegen.render")
    assert [module for module in output.stdout.split() if module.startswith(heavy)] == []


def test_every_public_name_exists():
    assert all(getattr(treegen, name) for name in treegen.__all__)


def test_type_checkers_see_the_same_names():
    with open(treegen.__file__ + "i", encoding="utf-8") as stub:
        imports = ast.parse(stub.read()).body
    seen = {name.asname: line.module for line in imports for name in line.names}
    assert seen == {name: getattr(treegen, name).__module__ for name in treegen.__all__}


def all_commands(group, path=()):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        yield (*path, name)
        if hasattr(command, "list_commands"):
            yield from all_commands(command, (*path, name))


@pytest.mark.parametrize("path", list(all_commands(treegen.cli.treegen)), ids=" ".join)
def test_every_help_has_an_example(run, path):
    assert f"treegen {' '.join(path)}" in run(*path, "--help").stdout.split("Example:")[1]


def test_completion(run):
    assert "_TREEGEN_COMPLETE" in run("completion", "bash").stdout
    asked = {
        "_TREEGEN_COMPLETE": "bash_complete",
        "COMP_WORDS": "treegen stats te",
        "COMP_CWORD": "2",
    }
    assert process(env=os.environ | asked).stdout == "plain,tears\n"


@pytest.mark.parametrize("command", ["lookup -", "review -", "play"])
def test_standard_input_has_the_size_limit(run, monkeypatch, command):
    monkeypatch.setattr("treegen.files.MAX_FILE_BYTES", 5_000_000)
    assert "is over 5,000,000" in run(*command.split(), input="B" * 5_000_001, status=2).stderr


def test_a_pipe_has_the_size_limit(monkeypatch):
    monkeypatch.setattr("treegen.files.MAX_FILE_BYTES", 10)
    reader, writer = os.pipe()
    os.write(writer, b"crane\nslate\n")
    os.close(writer)
    with pytest.raises(treegen.InputError, match="is over 10 bytes"):
        treegen.load_lists(f"/dev/fd/{reader}")
    os.close(reader)


def test_piped_text_in_a_code_page_is_named(run):
    assert "not UTF-8" in run("lookup", "-", input="señor=BBBBB".encode("cp850"), status=2).stderr


@pytest.mark.parametrize(("platform", "is_closed"), [("win32", True), ("linux", False)])
def test_a_closed_pipe_on_windows(monkeypatch, platform, is_closed):
    monkeypatch.setattr(sys, "platform", platform)
    assert is_closed_pipe(OSError(errno.EINVAL, "Invalid argument")) == is_closed


@pytest.mark.parametrize(("platform", "calls"), [("win32", 1), ("linux", 0)])
def test_colour_is_turned_on_for_a_windows_console(run, monkeypatch, platform, calls):
    made = []
    colorama = SimpleNamespace(just_fix_windows_console=lambda: made.append(True))
    monkeypatch.setitem(sys.modules, "colorama", colorama)
    monkeypatch.setattr("treegen.cli.sys", SimpleNamespace(platform=platform))
    run("lookup")
    assert len(made) == calls


def test_ctrl_c_while_importing_is_quiet(tmp_path):
    (tmp_path / "click.py").write_text("raise KeyboardInterrupt")
    paths = os.pathsep.join([str(tmp_path), *sys.path])
    result = process("lookup", env=os.environ | {"PYTHONPATH": paths})
    assert (result.returncode, result.stderr) == (130, "")
