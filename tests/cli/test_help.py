"""Finding one's way: help, naming a tree, mistyped flags, and the commands that hints suggest."""

import json
import shlex

import pytest
from helpers import bundled

import treegen
import treegen.cli


def test_help_is_grouped_with_everyday_things_first(run):
    text = run("--help").stdout
    assert text.index("Play:") < text.index("  lookup ") < text.index("Make your own:")
    assert not [line for line in text.splitlines()[1:] if line.endswith("...")]
    everyday = run("build", "--help").stdout.split("Everyday:")[1].split("\n\n")[0]
    flags = [word for word in everyday.split() if word.startswith("--")]
    assert flags == ["--output", "--prefix", "--mode", "--like"]


@pytest.mark.parametrize("tree", ["original", "mine.json"])
@pytest.mark.parametrize(
    "line", ["stats", "export", "lookup BBBBB", "solve crane", "play", "compare --tree hard"]
)
def test_a_tree_goes_by_position_or_by_flag(run, line, tree):
    treegen.save(bundled("original"), "mine.json")
    command, *rest = line.split()
    by_position = run(command, tree, *rest, input="quit\n").stdout
    assert by_position == run(command, "--tree", tree, *rest, input="quit\n").stdout
    assert by_position != run(command, *rest, input="quit\n").stdout


def test_a_tree_s_name_that_could_be_a_word_is_a_word(run):
    assert json.loads(run("solve", "tears", "--json").stdout)["guesses"][-1] == "tears"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("stats safe --tree hard", "two trees"),
        ("lookup a.json --tree hard", "two trees"),
        ("review hard", "Give the words after it"),
        ("compare", "Name the trees"),
        ("lokup", "Did you mean 'lookup'"),
        ("lookup --jsno", "Did you mean '--json'"),
        ("lookup BBBBB --mdoe=hard", "'--mode'?"),
        ("lookup --hint -json", "Did you mean '--json'"),
        ("lookup --boards 2 --tre hard", "'--tree'"),
        ("lookup -x", "No such option '-x'"),
    ],
)
def test_a_slip_is_named(run, line, cause):
    assert cause in run(*line.split(), status=2).stderr


@pytest.mark.parametrize("row", ["--g-y", "-y---", "-----", "-y--x", "--g -y"])
def test_a_pattern_may_look_like_a_flag(run, row):
    letters = row.upper().replace("-", "B").replace("X", "B").replace(" ", "")
    assert run("lookup", *row.split()).stdout == run("lookup", letters).stdout


def suggested(text):
    return shlex.split(text.split("run: treegen ")[1].splitlines()[0])


def test_stats_names_a_few_lost_words_and_the_way_to_the_rest(run):
    lost = {word.upper() for word in treegen.stats(bundled("safe-hard")).cover_lost}
    brief = run("stats", "safe-hard").stdout
    assert len(lost.intersection(brief.split())) == 12
    assert lost <= set(run(*suggested(brief)).stdout.split())
    assert "--answers accepted" in run("stats", "original", "--answers", "accepted").stdout


def test_the_hint_after_a_build_ranks_the_same_game(run, tmp_path):
    (tmp_path / "my words.txt").write_text("crane\nslate\nplate\nmoist\n")
    flags = ["--answers", "my words.txt", "--guesses", "my words.txt", "--mode", "hard"]
    hint = suggested(run("build", *flags, "-o", "a.json").stderr)
    assert hint == ["openers", "rank", "--prove", *flags]
    # A ranking cannot be told of another limit, nor of lists that only a tree file holds.
    assert "openers" not in run("build", *flags, "--max-guesses", 4, "-o", "b.json").stderr
    assert "openers" not in run("build", "--like", "a.json", "-o", "b.json").stderr
