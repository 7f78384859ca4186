"""The manual is true: its examples run and print what it shows, and its links lead somewhere.

Each page's examples run in order in one empty folder, as a reader would type them.
"""

import doctest
import os
import re
import shlex
import subprocess
from pathlib import Path
from typing import NamedTuple

import click
import pytest
from helpers import COMMAND

from treegen.cli import treegen

ROOT = Path(__file__).parents[1]
PAGES = {
    path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
    for pattern in ("*.md", "data/*.md", "docs/*.md")
    for path in sorted(ROOT.glob(pattern))
}

#: Commands that are not run, and why. Any treegen flags in them are still parsed.
NOT_RUN = {
    r"\bpip install|\bnpm |\.venv/bin/activate": "it installs; see test_install.py and .ci/run",
    r"^(pytest|ruff|mypy)\b": "it is one of the checks that .ci/run makes",
    r"^dask |--scheduler": "it needs a cluster; search/test_openers.py starts one",
    r"^python benchmarks/": "a benchmark needs a quiet machine",
    r"^trees/rebuild|docs/(regenerate|catalogues)": "it rewrites the project's files",
    r"openers rank .*--prove": "a proof over every first word takes minutes",
    r"treegen history": "it uses the network; lists/test_fetching.py starts a stand-in",
    r"^treegen compile": "conftest.py runs it before the whole suite",
}
#: Examples that search or draw wait for -m slow, as does any that reads a file of theirs.
SLOW = re.compile(
    r"treegen (build|review|card|chart|diagram|page|import|verify|openers (search|rank|disjoint))"
    r"|treegen lookup .*--(top|rate)|--plot|treegen\.(build|review|make_card|save_)"
)
#: Lines that come or not by the speed of the machine and what it has compiled before.
PASSING = re.compile(
    r"(Also c|C)ompiling .*|Preparing the word lists|Rating the guesses"
    r"|[A-Z].*: \d+%( best so far: .*)?"
)
TYPED = re.compile(r"^(colours>) (.*)$", re.MULTILINE)
FENCE = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.MULTILINE | re.DOTALL)
SHELL, PYTHON, DATA = ("sh", "console"), ("python", "pycon"), ("text", "json", "yaml")


class Example(NamedTuple):
    language: str
    source: str
    shown: str | None = None


def examples(text):
    for language, block in FENCE.findall(text):
        block = block.replace("\\\n", "") if language in SHELL else block
        if language == "sh":
            yield from (Example(language, line) for line in block.splitlines() if line)
        elif language == "console":
            before, *commands = re.split(r"^\$ ", block, flags=re.MULTILINE)
            assert not before, "a console block starts with a command"
            yield from (Example(language, *each.split("\n", 1)) for each in commands)
        elif language in PYTHON:
            yield Example(language, block)
        else:
            assert language in DATA, f"a block's language says whether to run it: {block}"


def runnable(page):
    return [
        example
        for example in examples(PAGES[page])
        if not any(re.search(pattern, example.source) for pattern in NOT_RUN)
    ]


def quick(page):
    unwritten, found = set(), []
    for example in runnable(page):
        if SLOW.search(example.source) or any(name in example.source for name in unwritten):
            unwritten.update(re.findall(r"-o (\S+)", example.source))
            if example.language in PYTHON:
                break  # Later blocks may use its variables.
        else:
            found.append(example)
    return found


def tidy(output):
    lines = (line.rstrip() for line in output.splitlines() if not PASSING.fullmatch(line))
    return "\n".join(lines).strip("\n")


def run_in_shell(example):
    """What follows a prompt is typed in, and a line `...` stands for any lines."""
    typed = "".join(f"{line}\n" for _, line in TYPED.findall(example.shown or ""))
    script = f'treegen() {{ {shlex.join(COMMAND)} "$@"; }}\n{example.source}'
    done = subprocess.run(
        ["bash", "-c", script],
        input=typed,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        env={**os.environ, "COLUMNS": "80", "PYTHONUTF8": "1"},
    )
    said = f"$ {example.source}\n{done.stdout}"
    assert bool(done.returncode) == ("Error: " in (example.shown or "")), said
    if example.shown is not None:
        shown, output = tidy(TYPED.sub(r"\1", example.shown)), tidy(done.stdout)
        pattern = ".*".join(map(re.escape, re.split(r"(?m)^\.\.\.$", shown)))
        assert re.fullmatch(pattern, output, re.DOTALL), f"{said}\nThe page shows:\n{shown}"


def run_in_python(example, names):
    if example.language == "python":
        exec(example.source, names)
        return
    test, report = doctest.DocTestParser().get_doctest(example.source, names, "", "", 0), []
    failed, tried = doctest.DocTestRunner(verbose=False).run(
        test, out=report.append, clear_globs=False
    )
    assert tried
    assert not failed, "".join(report)
    names.update(test.globs)


@pytest.fixture
def follow(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run_in_order(steps):
        names = {}
        for example in steps:
            run_in_shell(example) if example.language in SHELL else run_in_python(example, names)

    return run_in_order


@pytest.mark.parametrize("page", [page for page in PAGES if quick(page)])
def test_the_quick_examples(page, follow):
    follow(quick(page))


@pytest.mark.slow
@pytest.mark.parametrize("page", [page for page in PAGES if runnable(page) != quick(page)])
def test_all_the_examples(page, follow):
    follow(runnable(page))


def calls_of_treegen(source):
    for part in re.split(r" (?:&&|\|) ", source):
        program, *arguments = shlex.split(part, comments=True)
        if Path(program).name == "treegen":
            yield arguments


def parse(arguments):
    """Read a command line as treegen does, but run nothing."""
    command, context = treegen, click.Context(treegen)
    while isinstance(command, click.Group):
        name, command, arguments = command.resolve_command(context, arguments)
    command.make_context(name, arguments, parent=context)


def test_the_examples_that_are_not_run_have_real_flags():
    calls = [
        arguments
        for page, text in PAGES.items()
        for example in set(examples(text)) - set(runnable(page))
        for arguments in calls_of_treegen(example.source)
    ]
    assert calls
    for arguments in calls:
        parse(arguments)


def prose(page):
    return FENCE.sub("", PAGES[page])


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """Each link within the project, as a path from its root and an anchor."""
    for address in re.findall(r'(?:\]\(|(?:href|src)=")([^)"]+)', prose(page)):
        if "://" not in address:
            path, _, anchor = address.partition("#")
            target = (ROOT / page).parent / path if path else ROOT / page
            yield target.resolve().relative_to(ROOT.resolve()).as_posix(), anchor


def test_every_link_leads_somewhere():
    broken = [
        f"{page}: {path}#{anchor}"
        for page in PAGES
        for path, anchor in links(page)
        if not (ROOT / path).exists() or (anchor and anchor not in anchors(path))
    ]
    assert broken == []


def test_the_readme_leads_to_every_page():
    assert set(PAGES) - {path for path, _ in links("README.md")} == {"README.md"}


def test_every_source_file_that_is_named_exists():
    folders = ("treegen", "tests", "trees", "benchmarks", "docs")
    files = [path.as_posix() for folder in folders for path in (ROOT / folder).rglob("*.*")]
    gone = [
        f"{page}: {name}"
        for page in PAGES
        for name in re.findall(r"`([\w/-]+\.(?:py|js|sh))\b", prose(page))
        if not any(file.endswith(f"/{name}") for file in files)
    ]
    assert gone == []
