import pytest
from click.testing import CliRunner
from hypothesis import settings

from treegen.cli import treegen

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Run a command in this process, in an empty folder, and check its exit status."""
    monkeypatch.chdir(tmp_path)

    def invoke(*args, status=0, input=None):
        result = CliRunner().invoke(treegen, list(map(str, args)), input, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    return invoke
