"""Proving the best first word."""

import json
import signal
import subprocess
from pathlib import Path

import pytest
from brute_force import solver
from games import TINY, family_game, weighted
from helpers import COMMAND, ORIGINAL, ORIGINAL_FLAGS, build, seeds

import treegen
from treegen.lists.wordlists import bundled_list
from treegen.search.openers import ranking
from treegen.search.tuning import tuned

FIXTURES = Path(__file__).parents[1] / "fixtures"
SMALL = (bundled_list("original").words[::40], bundled_list("original").words[::20])


@pytest.mark.parametrize("top", [1, 4])
@pytest.mark.parametrize("seed", seeds(8))
def test_the_best_and_all_that_tie_equal_brute_force(seed, top):
    lists, options = family_game(seed, "hard" if seed > 5 else "normal")
    lists = weighted(lists, seed) if seed % 2 else lists
    least = solver(lists, options)
    totals = {word: cost[0] for word in lists.playable if (cost := least((word,)))}
    expected = {w for w, total in totals.items() if total <= sorted(totals.values())[:top][-1]}
    for tuning in ({}, TINY | {"proof_leaders": 0}):
        with tuned(**tuning):
            found = treegen.rank_first_words(lists, top=top, mode=options.mode, prove=True)
        assert {each.word for each in found} == expected
        assert all(each.best_of_all for each in found)


def test_a_named_word_is_ranked_beside_the_best():
    found = treegen.rank_first_words(
        treegen.load_lists(SMALL[0], [*SMALL[1], "fuzzy"]), ["fuzzy"], prove=True
    )
    assert (found[0].best_of_all, found[-1].word, found[-1].best_of_all) == (True, "fuzzy", False)


def test_no_word_at_all_is_an_error():
    family = [letter + "ill" for letter in "bdfghjk"]
    with pytest.raises(treegen.NoTreeError, match="No first word"):
        treegen.rank_first_words(treegen.load_lists(family, family), prove=True)


def test_version_2_resumes_and_is_searched_further_for_more_places(tmp_path, monkeypatch):
    lists, results = treegen.load_lists(*SMALL), tmp_path / "results"
    results.write_text((FIXTURES / "ranking-version-2.jsonl").read_text())
    best, five = (treegen.rank_first_words(lists, top=top, prove=True) for top in (1, 5))
    with monkeypatch.context() as patch:
        patch.delattr(ranking, "outcome_of")
        assert treegen.rank_first_words(lists, prove=True, results=results) == best
    assert treegen.rank_first_words(lists, top=5, prove=True, results=results) == five


@pytest.mark.slow
def test_sigterm_keeps_the_work_and_version_1_is_carried_on(tmp_path):
    results, old = tmp_path / "results", (FIXTURES / "ranking-version-1.jsonl").read_text()
    results.write_text(old)
    command = [
        *COMMAND,
        "openers",
        "rank",
        "--prove",
        *ORIGINAL_FLAGS,
        "--results",
        results,
        "--json",
    ]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as child:
        next(line for line in child.stderr if "best so far: SALET" in line)
        child.send_signal(signal.SIGTERM)
        (first,) = json.loads(child.stdout.read())
        assert child.wait() == 130
    assert (first["word"], first["best_of_all"]) == ("salet", False)
    header, *lines = results.read_text().splitlines()
    assert json.loads(header)["version"] == 2
    assert lines[:2] == old.splitlines()[1:]
    assert json.loads(lines[2])["at_least"] > 7920


@pytest.mark.slow
def test_salet_is_the_best_of_all():
    (best,) = treegen.rank_first_words(treegen.load_lists(*ORIGINAL), prove=True)
    assert (best.word, best.total, best.best_of_all) == ("salet", 7920, True)


def test_a_family_that_only_its_own_words_can_split():
    family = [letter + "ight" for letter in "abcdefjklmnopqrsuv"]
    tree = build((family, family), max_guesses=30)
    assert (treegen.stats(tree).total, tree.proven) == (sum(range(19)), True)
