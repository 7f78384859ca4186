"""With no guess list named, a tree is fit to print."""

import json
import shutil
from pathlib import Path

import pytest
from helpers import bundled

import treegen
from treegen.lists.wordlists import bundled_list, bundled_set
from treegen.tree.model import positions

OFFENSIVE = bundled_set("offensive")
FIXTURES = Path(__file__).parents[1] / "fixtures"
CLASS = bundled_list("original").words[::58]


def probes(tree):
    """The words that a tree plays where they cannot be the hidden one."""
    return {node.guess for _, node in positions(tree.root) if not node.can_win}


@pytest.mark.parametrize(
    ("flags", "total", "named"),
    [((), 11311, "accepted, less offensive words"), (("--guesses", "accepted"), 11309, "accepted")],
)
def test_offensive_words_are_played_only_from_a_named_list(run, flags, total, named):
    summary = run("build", "--prefix", "crane", *flags, "-o", "t.json").stdout
    tree = treegen.load("t.json")
    assert (treegen.stats(tree).total, f"({named})\n" in summary) == (total, True)
    assert bool(probes(tree) & OFFENSIVE - tree.lists.answer_set) == bool(flags)
    assert treegen.lookup(tree, "crane=BBBBB himbo=BYBBB").guess


@pytest.mark.parametrize("name", ["safe", "safe-hard", "files", "tears", "pocket"])
def test_the_bundled_trees_for_people_have_no_such_probes(name):
    tree = bundled(name)
    assert not probes(tree) & OFFENSIVE - tree.lists.answer_set


def test_a_list_of_ones_own_is_played_with_everyday_words():
    assert probes(treegen.build(treegen.load_lists(CLASS))) <= bundled_set("everyday")
    assert treegen.build(treegen.load_lists(CLASS, "accepted")).lists.prefer is None


def test_a_cover_does_not_bring_them_back():
    lists = treegen.load_lists(CLASS, cover=sorted(OFFENSIVE))
    assert not probes(treegen.build(lists, treegen.Options(prefix=("crane",)))) & OFFENSIVE


def test_a_ranking_resumes_with_the_defaults_that_it_was_begun_with(tmp_path, caplog):
    saved = Path(shutil.copy(FIXTURES / "ranking-0.3.0-defaults.jsonl", tmp_path))
    before = [json.loads(line) for line in saved.read_text().splitlines()]
    lists = treegen.load_lists([*CLASS, "kefir"], history=CLASS[:9])
    ranking = treegen.rank_first_words(lists, ["crane", "slate"], results=saved)
    assert {each.word: each.total for each in ranking}["crane"] == before[1]["total"]
    assert [json.loads(line) for line in saved.read_text().splitlines()][:-1] == before
    assert caplog.text.count("that it was begun with") == 2
