"""The product as installed outside the checkout."""

import os
import re
import shlex
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]

pytestmark = pytest.mark.slow

PLAYING = [
    *("--help", "lookup adieu=BYBBB", "lookup --hint BYBBG", "solve crane", "practice --seed 1"),
    *("stats", "compare safe hard", "verify original", "trees", "export", "words"),
    "openers score stare,doing",
]
NEEDING_MORE = {
    "build -o t.json": "numba",
    "compile": "numba",
    "review crane moist pound": "numba",
    "lookup --top 3 BYBBG": "numba",
    "openers rank salet": "numba",
    "openers score tears,doing,lucky": "numba",
    "openers score tears,doing,lucky,whump": "numba",
    "card -o c.pdf": "babel|jinja2|typst",
    "chart -o c.pdf": "babel|jinja2|typst",
    "diagram -o d.png": "babel|jinja2|typst",
    "page -o p.html": "babel|jinja2",
    "stats --plot p.png": "matplotlib",
}


def output_of(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, capture_output=True, text=True).stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_copy_builds_and_looks_up(tmp_path, source):
    pip = [sys.executable, "-m", "pip"]
    if source == "wheel":
        output_of(*pip, "wheel", "--no-deps", ROOT, cwd=tmp_path)
    elif not (ROOT / ".git").exists():
        pytest.skip("not a git checkout")
    package = next(tmp_path.glob("*.whl")) if source == "wheel" else f"git+{ROOT.as_uri()}"
    output_of(*pip, "install", "--no-deps", "--target", "site", package, cwd=tmp_path)

    def treegen(arguments):  # The current folder comes first on the path, before the checkout.
        return output_of(sys.executable, "-m", "treegen", *arguments.split(), cwd=tmp_path / "site")

    treegen("build --answers original --guesses original-guesses --prefix salet -o salet.json")
    assert "7,920" in treegen("stats salet.json")
    assert treegen("lookup --tree salet.json BBBBB") == "courd\n"
    assert "11,219" in treegen("trees")


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    output_of(sys.executable, "-m", "pip", "wheel", "--no-deps", ROOT, cwd=folder)
    return next(folder.glob("*.whl"))


def test_the_wheel_carries_every_notice(wheel):
    with zipfile.ZipFile(wheel) as archive:
        notices = "".join(archive.read(n).decode() for n in archive.namelist() if "/licenses/" in n)
    for holder in ("the treegen authors", "doddle", "32word", "Kevin Atkinson"):
        assert holder in notices


def test_the_install_for_playing_alone(wheel, tmp_path):
    manual = (ROOT / "docs/installing.md").read_text(encoding="utf-8")
    libraries = shlex.split(re.search("pip install (click .*)", manual)[1])
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}

    def run(program, *arguments, status=0, input=""):
        command = [tmp_path / "env/bin" / program, *arguments]
        done = subprocess.run(
            command, cwd=tmp_path, env=env, input=input, capture_output=True, text=True
        )
        assert done.returncode == status, done.stderr
        return done.stdout + done.stderr

    output_of(sys.executable, "-m", "venv", "env", cwd=tmp_path)
    run("pip", "install", *libraries)
    run("pip", "install", "--no-deps", wheel)
    assert "courd" in run("treegen", "lookup", "--tree", "original", "BBBBB")
    assert "SALET" in run("treegen", "play", "--tree", "original", input="GGGGG\n").upper()
    kept = tmp_path / "data/treegen/history.csv"
    kept.parent.mkdir(parents=True)
    kept.write_text("2021-06-19,cigar\n")
    env["XDG_DATA_HOME"] = str(tmp_path / "data")
    assert "played_before" in run("treegen", "lookup", "--json", "adieu=BYBBB")
    assert "not a web address" in run("treegen", "history", "--from", "", status=2)
    for command in PLAYING:
        assert run("treegen", *command.split())
    for command, library in NEEDING_MORE.items():
        message = run("treegen", *command.split(), status=2)
        assert re.search(f"Error: This command needs ({library}),.* pip install .\n$", message)
