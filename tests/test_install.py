"""The product as installed outside the checkout."""

import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]

pytestmark = pytest.mark.slow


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
