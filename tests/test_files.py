"""Nothing is lost: streams, inputs named as outputs, permissions, long numbers and Ctrl-C."""

import json
import os
import resource
import shlex
import subprocess
import sys
from pathlib import Path

import click
import pytest
from click.testing import CliRunner
from helpers import COMMAND, bundled, process

import treegen
from treegen.cli import treegen as commands
from treegen.files import write_file

WORDS = "about\ncrane\nlight\nslate\n"


@pytest.fixture
def shell(tmp_path):
    (tmp_path / "w.txt").write_text(WORDS)

    def run(line):
        script = f"set -o pipefail; {shlex.join(COMMAND)} {line}"
        return subprocess.run(["bash", "-c", script], cwd=tmp_path, capture_output=True, text=True)

    return run


@pytest.mark.parametrize("target", ["- >>", "/dev/stdout >>", "/dev/fd/3 3>>"])
def test_a_built_tree_is_added_to_a_log_alone(shell, tmp_path, target):
    (tmp_path / "log").write_text("earlier\n")
    assert shell(f"build --answers w.txt --prefix crane -o {target} log").returncode == 0
    first, rest = (tmp_path / "log").read_text().split("\n", 1)
    assert (first, type(json.loads(rest))) == ("earlier", dict)
    assert sorted(os.listdir(tmp_path)) == ["log", "w.txt"]


def test_an_imported_tree_is_piped_alone(shell, tmp_path):
    (tmp_path / "t.txt").write_text(treegen.export_tree(bundled("original"), "lines"))
    result = shell("import t.txt -o -")
    assert json.loads(result.stdout)
    assert "7,920" in result.stderr


@pytest.mark.parametrize("command", ["lookup", "stats", "--help", "export -o -"])
@pytest.mark.parametrize("redirection", [">/dev/full", ">&-"])
def test_output_that_goes_nowhere_is_one_error(shell, command, redirection):
    result = shell(f"{command} {redirection}")
    (message,) = [line for line in result.stderr.splitlines() if "Error" in line]
    assert (result.returncode, message[:19]) == (2, "Error: Cannot write")
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize("redirection", ["2>/dev/full", "2>&-", ">&-", "<&- >&- 2>&-"])
def test_streams_that_are_not_needed_lose_nothing(shell, tmp_path, redirection):
    assert shell(f"words w.txt -o copy.txt {redirection}").returncode == 0
    assert (tmp_path / "copy.txt").read_text() == WORDS


def test_closed_input_is_empty(shell):
    assert shell("lookup --tree original - <&-").stdout == "salet\n"


@pytest.mark.parametrize("command", ["export", "export -o -"])
def test_a_reader_that_has_had_enough_is_no_error(shell, command):
    result = shell(f"{command} | head -c 1")
    assert (result.returncode, result.stderr) == (141, "")


@pytest.mark.parametrize("link", [None, os.symlink, os.link])
@pytest.mark.parametrize(
    "line",
    [
        *(
            f"build -o OUT --{flag} IN"
            for flag in ("answers", "guesses", "exclude", "cover", "prefer", "avoid")
        ),
        *(f"build --{flag} IN -o OUT" for flag in ("weights", "history", "like")),
        *(f"{name} IN -o OUT" for name in ("export", "import", "chart", "diagram", "page")),
        "words likely IN -o OUT",
        "words likely --within IN -o OUT",
        "card --reader IN -o OUT",
        "stats IN --plot OUT",
        "compare safe IN --plot OUT",
        "openers score stare --answers IN --plot OUT",
        "openers rank --answers IN --results OUT",
    ],
)
def test_an_input_is_never_the_output(run, line, link):
    Path("IN").write_text(WORDS)
    if link:
        link("IN", "OUT")
    arguments = line.replace("OUT", "OUT" if link else "./IN").split()
    assert "one of this command's inputs" in run(*arguments, status=2).stderr
    assert Path("IN").read_text() == WORDS


def test_a_drive_that_numbers_every_file_0(run, monkeypatch):
    def without_inode(real):
        def stat(*args, **settings):
            mode, _, _, *rest = real(*args, **settings)
            return os.stat_result((mode, 0, 0, *rest))

        return stat

    Path("in").write_text(WORDS)
    Path("out").write_text("old")
    with monkeypatch.context() as patch:
        for name in ("stat", "fstat"):
            patch.setattr(os, name, without_inode(getattr(os, name)))
        run("words", "in", "-o", "out")
        assert "one of this command's inputs" in run("words", "in", "-o", "./in", status=2).stderr
    assert Path("out").read_text() == WORDS


def test_a_write_that_fails_leaves_the_old_file(tmp_path):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    (tmp_path / "out").write_text("old")
    result = process("words", "likely", "-o", tmp_path / "out", preexec_fn=limit_file_size)
    assert (result.returncode, "Cannot write" in result.stderr) == (2, True)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("out", "old")]


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_piped_results_and_errors_are_utf8_whatever_the_locale(tmp_path, encoding):
    (tmp_path / "t.txt").write_text("слово\n", encoding="utf-8")
    treegen.save(treegen.import_tree(tmp_path / "t.txt"), tree := tmp_path / "t.json")
    settings = {"env": os.environ | {"PYTHONIOENCODING": encoding}, "encoding": "utf-8"}
    assert process("lookup", "--tree", tree, **settings).stdout == "слово\n"
    assert "слово" in process("lookup", "--tree", "слово", **settings).stderr


def test_a_bundled_name_is_not_the_file_of_that_name(run):
    Path("original").write_text("old")
    run("words", "original", "-o", "original")
    assert len(Path("original").read_text().split()) == 2315


def test_results_are_not_a_stream(run):
    assert "must be a file" in run("openers", "rank", "--results", "-", status=2).stderr


@pytest.mark.parametrize("mode", [0o600, 0o664, 0o755])
def test_permissions_are_kept(tmp_path, mode):
    (file := tmp_path / "file").touch()
    file.chmod(mode)
    (tmp_path / "link").symlink_to(file)
    write_file(tmp_path / "link", "new")
    assert (file.read_text(), file.stat().st_mode & 0o777) == ("new", mode)


#: What each command needs besides the number.
SMALL = {
    "build": "--answers w.txt --prefix crane,slate -o t.json",
    "card": "--answers w.txt -o c.json",
    "chart": "t.json -o c.txt",
    "diagram": "t.json -o d.dot",
    "import": "g.txt -o i.json",
    "words": "w.txt",
    "lookup": "--tree t.json",
    "play": "--tree t.json",
    "solve": "--tree t.json crane slate",
    "openers search": "--answers w.txt --words 2 --seconds 0",
    "openers disjoint": "--answers w.txt --words 1 --letters craneslt",
    "openers rank": "--answers w.txt --guesses w.txt",
}


def whole_number_flags(group=commands, prefix=""):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        if isinstance(command, click.Group):
            yield from whole_number_flags(command, f"{name} ")
        for param in command.params:
            if isinstance(param.type, click.types.IntParamType) and not getattr(param, "count", 0):
                yield prefix + name, param.opts[0]


@pytest.mark.parametrize(("command", "flag"), list(whole_number_flags()))
def test_a_long_number_is_used_or_refused(tmp_path, monkeypatch, command, flag):
    monkeypatch.chdir(tmp_path)
    Path("w.txt").write_text(WORDS)
    Path("g.txt").write_text("crane,slate")
    treegen.save(treegen.build(treegen.load_lists("w.txt", "w.txt")), "t.json")
    for number in (10**30, -(10**30), sys.maxsize):
        line = f"{command} {SMALL.get(command, '')} {flag} {number}"
        result = CliRunner().invoke(commands, line, catch_exceptions=False)
        assert result.exit_code == 0 or (result.exit_code == 2 and flag[2:] in result.stderr), line


@pytest.mark.parametrize(
    "text",
    [
        "crane\nslate\nabout\nlight 2\n",
        "crane\nslate\nabout,3\nlight,2\n",
        "crane\nslate 5\nabout 3\nlight 2\n",
        "My list\nCRANE\nSLATE\nABOUT\nLIGHT\t2\n",
        "word\ncrane\nslate\nabout\nlight 2\n",
    ],
)
def test_words_above_the_first_count_are_not_titles(tmp_path, text):
    (tmp_path / "w.txt").write_text(text)
    assert treegen.load_lists(tmp_path / "w.txt").answer_set == set(WORDS.split())


def test_ctrl_c_shows_the_best_disjoint_sets_so_far(run, monkeypatch):
    def interrupt(logger, progress):
        assert progress.done < progress.out_of
        raise KeyboardInterrupt

    monkeypatch.setattr("treegen.cli.progress._LineLogger.__call__", interrupt)
    flags = ["--words", 2, "--guesses", "likely", "--top", 1, "--json"]
    (best,) = json.loads(run("openers", "disjoint", *flags, status=130).stdout)
    assert len(set("".join(best["words"]))) == 10
