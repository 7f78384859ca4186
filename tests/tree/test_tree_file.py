import json
import pickle
import re
from dataclasses import replace
from pathlib import Path

import pytest
from helpers import build, bundled, random_words
from hypothesis import given, settings
from hypothesis import strategies as st

import treegen
from treegen.files import bundled_path
from treegen.lists.wordlists import Weights, bundled_list, named_list
from treegen.render.summary import describe
from treegen.tree.file import VERSION, checksum, to_document
from treegen.tree.model import Node, positions

FIXTURES = Path(__file__).parents[1] / "fixtures"
VERSION_1 = FIXTURES / "version-1.json"
VERSION_2 = FIXTURES / "version-2.json"


def write_sealed(path, document):
    path.write_text(json.dumps(document | {"checksum": checksum(document)}))
    return path


@pytest.mark.parametrize("name", treegen.bundled_trees())
def test_a_bundled_tree_opens_the_same_with_every_check_made(name):
    trusted, checked = treegen.load(name), treegen.load(bundled_path("trees", f"{name}.json"))
    assert trusted == checked == pickle.loads(pickle.dumps(trusted))


def test_games_come_in_pattern_order():
    tree = bundled("original")
    games = [
        (node.guess, (*(row.guess for row in rows), node.guess))
        for rows, node in positions(tree.root)
        if node.can_win
    ]
    assert list(tree.games().items()) == games


def test_version_1_opens_whole():
    tree = treegen.load(VERSION_1)
    assert treegen.verify(VERSION_1) == []
    assert tree.options == treegen.Options(prefix=("tears", "doing"), max_guesses=4)
    assert tree.lists.cover.words == ("hatch", "kefir")
    assert [exception.guess for exception in tree.exceptions] == ["blimp"]
    assert tree.games()["hatch"] == ("tears", "blimp", "catch", "hatch")


def test_version_3_opens_whole(tmp_path):
    tree = treegen.load(saved := FIXTURES / "version-3.json")
    assert (tree.options.aim, tree.games()["batch"], treegen.verify(saved)) == (1, ("batch",), [])
    treegen.save(tree, tmp_path / "again.json")
    assert (tmp_path / "again.json").read_bytes() == saved.read_bytes()


def test_version_2_opens_whole():
    tree = treegen.load(VERSION_2)
    assert treegen.verify(VERSION_2) == []
    history = named_list("past.csv", ["batch", "crane"])
    assert tree.lists.weights == Weights("nyt", (1, 10, 1, 10, 10, 30, 20), history)
    assert tree.lists.prefer.words == ("catch", "doing", "match", "tears")
    assert tree.lists.avoid.words == ("blimp", "kefir")
    assert tree.forced == (("YBYBB",),)
    assert tree.games()["hatch"] == ("tears", "blimp", "catch", "hatch")


@pytest.mark.parametrize("fixture", [VERSION_1, VERSION_2])
def test_an_old_file_is_saved_in_the_newest_version_with_nothing_lost(tmp_path, fixture):
    treegen.save(treegen.load(fixture), path := tmp_path / "tree.json")
    assert json.loads(path.read_bytes())["version"] == VERSION
    assert treegen.load(path) == treegen.load(fixture)
    assert treegen.verify(path) == []


def opening_with(word):
    lists = treegen.Lists(named_list("one", ["jiffy"]), bundled_list("likely"))
    root = Node({"guess": word, "next": {treegen.score(word, "jiffy"): "jiffy"}})
    return treegen.Tree(root, lists, treegen.Options(prefix=(word,)))


def test_a_prefix_word_outside_the_guesses_must_be_one_that_the_game_accepts(tmp_path):
    path = tmp_path / "tree.json"
    treegen.save(opening_with("tarse"), path)
    assert treegen.load(path) == opening_with("tarse")
    assert treegen.verify(path) == []
    assert treegen.verify(opening_with("qqqqq")) != []
    treegen.save(opening_with("qqqqq"), path)
    with pytest.raises(treegen.TreeFileError, match="none of its word lists"):
        treegen.load(path)


def weights(*values):
    return lambda document: document["lists"]["weights"].update(values=list(values))


@pytest.mark.parametrize(
    ("fixture", "edit", "cause"),
    [
        (VERSION_1, lambda document: document["options"].update(boards=2), "boards"),
        (VERSION_2, lambda document: document["lists"].update(reader=None), "reader"),
        (VERSION_2, lambda document: document["lists"]["weights"].update(power=2), "power"),
        (VERSION_2, lambda document: document["lists"]["avoid"].update(words="oxen"), "lengths"),
        (VERSION_2, lambda document: document.update(forced=[[]]), "no avoided word"),
        (VERSION_2, lambda document: document.update(forced=[["GGGGB"]]), "no avoided word"),
        (VERSION_2, weights(1, 1), "each answer"),
        (VERSION_2, weights(-1, 1, 1, 1, 1, 1, 1), "whole number"),
        (VERSION_2, weights(0.5, 1, 1, 1, 1, 1, 1), "whole number"),
        (VERSION_2, weights(True, 1, 1, 1, 1, 1, 1), "whole number"),
        (VERSION_2, weights(0, 0, 0, 0, 0, 0, 0), "add up"),
        (VERSION_2, weights(1_100_000, 1, 0, 0, 0, 0, 0), "add up"),
    ],
)
def test_what_the_format_does_not_allow_is_refused(tmp_path, fixture, edit, cause):
    document = json.loads(fixture.read_text())
    edit(document)
    with pytest.raises(treegen.TreeFileError, match=f"usable tree file: .*{cause}"):
        treegen.load(write_sealed(tmp_path / "tree.json", document))


@pytest.mark.parametrize(
    ("avoid", "answers", "values", "problem"),
    [
        ("blimp", "catch hatch", None, "cannot be the hidden word"),
        ("catch", "catch hatch", None, "HATCH is at least as likely"),
        ("catch", "catch hatch", (1, 2), "HATCH is at least as likely"),
        ("catch", "catch hatch", (2, 1), None),
        ("catch hatch", "catch hatch", (1, 2), None),
        ("hatch", "catch hatch", None, None),
        ("catch", "catch crane", (0, 1), None),
        ("catch", "crane hatch", (1, 0), "HATCH is at least as likely"),
        ("catch", "crane", None, "HATCH is at least as likely"),
        ("tears", "crane", None, None),
    ],
)
def test_verify_checks_avoid(avoid, answers, values, problem):
    """The tree plays TEARS and BLIMP, and then CATCH with HATCH still possible."""
    tree = treegen.load(VERSION_1)
    lists = replace(
        tree.lists,
        answers=named_list("answers", answers.split()),
        cover=named_list("cover", tree.lists.targets),
        weights=values and Weights("weights", values),
        avoid=named_list("avoid", avoid.split()),
    )
    found = treegen.verify(replace(tree, lists=lists))
    assert [problem in each for each in found] == ([True] if problem else [])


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
        (lambda text: text.replace('"version": 1', '"version": 99'), "Upgrade"),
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
    page = (FIXTURES.parents[1] / "docs" / "files.md").read_text(encoding="utf-8")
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


@pytest.mark.slow
@settings(max_examples=400)
@given(st.data())
def test_a_mutated_file_works_or_gives_our_own_error(tmp_path_factory, data):
    document = json.loads(data.draw(st.sampled_from([VERSION_1, VERSION_2])).read_text())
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
