import os
import signal
import subprocess
import sys
import tempfile
from functools import cache

import pytest
from click.testing import CliRunner
from hypothesis import settings

from treegen import load, save_page
from treegen.cli import treegen

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

# A developer's own past answers would change the advice.
os.environ.pop("TREEGEN_HISTORY", None)
_DATA_FOLDER = tempfile.TemporaryDirectory()
os.environ["XDG_DATA_HOME"] = os.environ["WIN_PD_OVERRIDE_LOCAL_APPDATA"] = _DATA_FOLDER.name

# A background job ignores Ctrl-C, and one under nohup a hang-up. The commands that the tests
# interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)


def pytest_configure(config):
    """The default tests are small enough to run the kernels with every index checked."""
    if config.option.markexpr == "not slow":
        os.environ.setdefault("TREEGEN_CHECKS", "1")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A test in a browser takes seconds, so all but a few wait for -m slow."""
    for item in items:
        if "browser" in item.fixturenames and not item.get_closest_marker("smoke"):
            item.add_marker(pytest.mark.slow)


@pytest.hookimpl(tryfirst=True)
def pytest_sessionstart(session):
    """Before the whole suite, compile once here rather than once in each worker."""
    config = session.config
    is_whole = (
        config.args_source == pytest.Config.ArgsSource.TESTPATHS and not config.option.keyword
    )
    if is_whole and config.getoption("numprocesses") and not hasattr(config, "workerinput"):
        subprocess.run([sys.executable, "-m", "treegen", "compile"], check=False)


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run a command in this process, in an empty folder, and check its exit status."""
    monkeypatch.chdir(tmp_path)

    def invoke(*args, status=0, input=None):
        result = CliRunner().invoke(treegen, list(map(str, args)), input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return invoke


@pytest.fixture(scope="module")
def browser():
    """Real Chromium. It closes with the module, since Playwright holds the thread's event loop."""
    from phone import program
    from playwright.sync_api import sync_playwright

    path = program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def page_of(tmp_path_factory):
    """The address of a bundled tree's page."""

    @cache
    def address(name):
        path = tmp_path_factory.mktemp("page") / "wordle.html"
        save_page(load(name), path)
        assert path.stat().st_size < 1_000_000
        return path.as_uri()

    return address
