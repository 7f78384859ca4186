import json
import re
from dataclasses import replace
from pathlib import Path

import pytest
from helpers import build, bundled, random_words
from hypothesis import given, settings
from hypothesis import strategies as st

import treegen
from treegen.render.summary import describe
from treegen.tree.file import checksum, to_document

FIXTURES = Path(__file__).parent / "fixtures"
VERSION_1 = FIXTURES / "version-1.json"


def write_sealed(path, document):
    path.write_text(json.dumps(document | {"checksum": checksum(document)}))
    return path


def test_version_1_opens_whole():
    tree = treegen.load(VERSION_1)
    assert treegen.verify(VERSION_1) == []
    assert tree.options == treegen.Options(prefix=("tears", "doing"), max_guesses=4)
    assert tree.lists.cover.words == ("hatch", "kefir")
    assert [exception.guess for exception in tree.exceptions] == ["blimp"]
    assert tree.games()["hatch"] == ("tears", "blimp", "catch", "hatch")


def test_own_lists_travel_with_the_tree(tmp_path):
    words = random_words(1, 40)
    tree = build((words[:20], words, words[15:30]))
    treegen.save(tree, tmp_path / "tree.json")
    assert treegen.load(tmp_path / "tree.json") == tree


def test_a_reformatted_file_still_opens(tmp_path):
    text = json.dumps(json.loads(VERSION_1.read_text()), indent=1, sort_keys=True)
    (tmp_path / "tree.json").write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert treegen.load(tmp_path / "tree.json") == treegen.load(VERSION_1)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:300], "cut short"),
        (lambda text: "", "cut short"),
        (lambda text: text.replace("blimp", "plumb"), "edited"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "Upgrade"),
        (lambda text: "[1]", "not a treegen tree"),
    ],
)
def test_damage_is_named(run, tmp_path, damage, cause):
    (tmp_path / "tree.json").write_text(damage(VERSION_1.read_text()))
    assert cause in run("stats", "tree.json", status=2).stderr
    assert cause in run("lookup", "--tree", "tree.json", status=2).stderr


def swap_two_branches(document):
    branches = document["tree"]["next"]
    first, second = list(branches)[:2]
    branches[first], branches[second] = branches[second], branches[first]


@pytest.mark.parametrize(
    ("edit", "problem"),
    [
        (swap_two_branches, "never solved"),
        (lambda document: document["tree"]["next"].popitem(), "has no leaf"),
        (lambda document: document["stats"].update(total=1), '"total"'),
        (lambda document: document["lists"]["answers"].update(sha256="0"), '"answers"'),
        (lambda document: document["options"].update(max_guesses=3), "past the limit"),
        (lambda document: document["options"].update(mode="hard"), "illegal in hard mode"),
        (lambda document: document.update(exceptions=[]), "no exception recorded"),
    ],
)
def test_verify_finds(run, tmp_path, edit, problem):
    document = json.loads(VERSION_1.read_text())
    edit(document)
    assert problem in run("verify", write_sealed(tmp_path / "t.json", document), status=1).stdout


def test_verify_finds_an_edit_that_changes_no_game(run, tmp_path):
    document = to_document(replace(treegen.load(VERSION_1), proven=False))
    document["stats"]["proven"] = True
    (tmp_path / "tree.json").write_text(json.dumps(document))
    assert "edited" in run("verify", "tree.json", status=1).stdout


def test_the_documented_walker_works():
    page = (FIXTURES.parents[1] / "docs" / "tree-file.md").read_text(encoding="utf-8")
    names = {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names)
    document = to_document(bundled("original"))
    assert names["next_guess"](document, ["BBBBB"]) == "courd"


JUNK = [None, True, -1, 2.5, 10**18, "", "crane", "BBBBB", "\x1b[2J", [], [[1]], {}, {"guess": 1}]


def slots(value):
    """Every (container, key) in a document."""
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    for key in keys:
        yield value, key
        yield from slots(value[key])


@settings(max_examples=400)
@given(st.data())
def test_a_mutated_file_works_or_gives_our_own_error(tmp_path_factory, data):
    document = json.loads(VERSION_1.read_text())
    container, key = data.draw(st.sampled_from(list(slots(document))))
    action, junk = data.draw(st.integers(0, 3)), data.draw(st.sampled_from(JUNK))
    old = container.pop(key) if action < 2 else None
    if action >= 2:
        container[key] = junk
    elif action and isinstance(container, dict):
        container[str(junk)] = old
    folder = tmp_path_factory.mktemp("mutant")
    path = write_sealed(folder / "tree.json", document)
    try:
        shown = treegen.verify(path)
        tree = treegen.load(path)
        shown += [describe(tree, "#"), treegen.export_tree(tree, "selby")]
        treegen.save_chart(tree, folder / "chart.txt", style="pocket")
        treegen.save_diagram(tree, folder / "diagram.dot")
    except treegen.TreeFileError as error:
        shown = [str(error)]
    assert "".join(shown).replace("\n", "").isprintable()


@pytest.mark.parametrize("depth", [110, 400, 100_000])
def test_deep_nesting(run, tmp_path, depth):
    nested = '{"guess":"crane","next":{"BBBBB":' * depth + '"doing"' + "}}" * depth
    document = json.loads(VERSION_1.read_text()) | {"tree": "HERE"}
    text = json.dumps(document).replace('"HERE"', nested)
    (tmp_path / "tree.json").write_text(text)
    if depth == 110:
        write_sealed(tmp_path / "tree.json", json.loads(text))
    assert re.search("deep|depth", run("stats", "tree.json", status=2).stderr)
