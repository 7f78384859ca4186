"""Proving the best first word."""

import json
import signal
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest
from brute_force import cheapest, solver
from games import TINY, family_game, weighted
from helpers import COMMAND, ORIGINAL, ORIGINAL_FLAGS, build, seeds

import treegen
from treegen.lists.wordlists import bundled_list, named_list
from treegen.search.effort.tuning import tuned
from treegen.search.openers import ranking

FIXTURES = Path(__file__).parents[1] / "fixtures"
SMALL = (bundled_list("original").words[::40], bundled_list("original").words[::20])


@pytest.mark.parametrize("top", [1, 4])
@pytest.mark.parametrize("seed", seeds(8))
def test_the_best_and_all_that_tie_equal_brute_force(seed, top, monkeypatch):
    lists, options = family_game(seed, "hard" if seed > 5 else "normal")
    lists = weighted(lists, seed) if seed % 2 else lists
    least = solver(lists, options)
    totals = {word: cost[0] for word in lists.playable if (cost := least((word,)))}
    expected = {w for w, total in totals.items() if total <= sorted(totals.values())[:top][-1]}
    for tuning, tried_first in (({}, 100), (TINY, 0)):
        monkeypatch.setattr(ranking, "_TRIED_FIRST", tried_first)
        with tuned(**tuning):
            found = treegen.rank_first_words(lists, top=top, mode=options.mode, prove=True)
        assert {each.word for each in found} == expected
        assert all(each.best_of_all for each in found)


@pytest.mark.parametrize("seed", seeds(8))
def test_the_best_for_an_aim_equal_brute_force(seed):
    lists, options = family_game(seed, "hard" if seed > 5 else "normal", answers=12)
    lists = replace(lists, guesses=named_list("few", lists.guesses.words[::3]))
    lists, aim = weighted(lists, seed) if seed % 2 else lists, 2 + seed % 3
    costs = {w: cheapest(lists, replace(options, prefix=(w,), aim=aim)) for w in lists.playable}
    third = sorted(filter(None, costs.values()))[2]
    found = treegen.rank_first_words(lists, top=3, mode=options.mode, prove=True, aim=aim)
    assert {each.word for each in found} == {w for w, c in costs.items() if c and c <= third}
    assert [costs[each.word] for each in found] == sorted(costs[each.word] for each in found)
    assert lists.weights or all(each.over == costs[each.word][3] for each in found)


def test_version_3_resumes_and_an_edit_is_noticed(tmp_path, monkeypatch):
    lists, results = treegen.load_lists(*SMALL), tmp_path / "results"
    results.write_text(saved := (FIXTURES / "ranking-version-3.jsonl").read_text())
    best = treegen.rank_first_words(lists, prove=True, aim=2)
    monkeypatch.delattr(ranking, "outcome_of")
    assert treegen.rank_first_words(lists, prove=True, aim=2, results=results) == best
    with pytest.raises(treegen.InputError, match="different aim"):
        treegen.rank_first_words(lists, prove=True, results=results)
    results.write_text(saved.replace(f'"total": {best[0].total}', '"total": 60'))
    with pytest.raises(treegen.InputError, match="was changed after it was written"):
        treegen.rank_first_words(lists, prove=True, aim=2, results=results)


@pytest.mark.parametrize("name", ["cover", "prefer", "avoid"])
def test_a_ranking_refuses_lists_that_it_would_ignore(name):
    with pytest.raises(treegen.InputError, match="cannot keep to"):
        treegen.rank_first_words(treegen.load_lists(*SMALL, **{name: SMALL[1]}))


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
    assert json.loads(header)["version"] == 3
    assert [json.loads(line)["total"] for line in lines[:2]] == [7920, 7923]
    assert json.loads(lines[2])["at_least"] > 7920


@pytest.mark.slow
def test_salet_is_the_best_of_all():
    (best,) = treegen.rank_first_words(treegen.load_lists(*ORIGINAL), prove=True)
    assert (best.word, best.total, best.best_of_all) == ("salet", 7920, True)


def test_a_family_that_only_its_own_words_can_split():
    family = [letter + "ight" for letter in "abcdefjklmnopqrsuv"]
    tree = build((family, family), max_guesses=30)
    assert (treegen.stats(tree).total, tree.proven) == (sum(range(19)), True)


def test_an_unfinished_proof_is_kept_with_no_flag_until_it_ends(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_data_dir", lambda *_, **__: str(tmp_path))
    lists, shown = treegen.load_lists(*SMALL), []
    best, count = treegen.rank_first_words(lists, prove=True), len(lists.playable)

    def stop_after_ten(progress):
        if progress.done == 10:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        treegen.rank_first_words(lists, prove=True, on_progress=stop_after_ten)
    treegen.rank_first_words(lists, prove=True, aim=2)  # Other settings have a file of their own.
    assert treegen.rank_first_words(lists, prove=True, on_progress=shown.append) == best
    assert shown[0].step == f"Ranking first words, {count - 11} left"
    assert list(tmp_path.iterdir()) == []


def test_a_proof_runs_where_its_work_cannot_be_kept(tmp_path, monkeypatch, caplog):
    (tmp_path / "file").touch()
    monkeypatch.setattr("platformdirs.user_data_dir", lambda *_, **__: str(tmp_path / "file"))
    assert treegen.rank_first_words(treegen.load_lists(*SMALL), prove=True)[0].best_of_all
    assert "cannot be kept" in caplog.text


def test_a_proof_that_left_a_word_out_keeps_its_work(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_data_dir", lambda *_, **__: str(tmp_path))
    every_word = ranking._every_word
    monkeypatch.setattr(ranking, "_every_word", lambda engine: every_word(engine)[:-1])
    assert not treegen.rank_first_words(treegen.load_lists(*SMALL), prove=True)[0].best_of_all
    assert len(list(tmp_path.iterdir())) == 1
