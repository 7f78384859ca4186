"""Weights as they are shown, scoring on other words, and building like another tree."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from helpers import bundled

import treegen
from treegen.render.charts.sheets import chart_sheet
from treegen.render.opener_reports import ranking_table
from treegen.render.summary import catalogue, describe

PLAIN = Path(__file__).parents[1] / "fixtures" / "version-1.json"
#: Weighs MATCH 30, PATCH 20, CATCH, DOING and LATCH 10, and BATCH and CRANE 1.
WEIGHTED = PLAIN.with_name("version-2.json")
#: DOING takes two guesses, and the other answers three.
WEIGHTED_MEAN = (2 * 10 + 3 * 72) / 82


@pytest.fixture
def past(tmp_path):
    """An answer twice, a cover word, and a word with no leaf."""
    words = ["doing", "hatch", "doing", "zebra"]
    lines = [f"2024-01-0{day},{word}\n" for day, word in enumerate(words, 1)]
    (tmp_path / "past.csv").write_text("date,word\n" + "".join(lines))
    return "past.csv"


def test_only_the_weighted_mean_is_weighted(run):
    both = json.loads(run("compare", PLAIN, WEIGHTED, "--json").stdout)
    plain, weighted = both[str(PLAIN)], both[str(WEIGHTED)]
    assert weighted == json.loads(run("stats", WEIGHTED, "--json").stdout)
    assert plain["weighted_mean"] is None
    assert weighted == plain | {"weighted_mean": WEIGHTED_MEAN, "proven": False}


def test_weights_and_leanings_are_shown(run):
    tree = treegen.load(WEIGHTED)
    compared = run("compare", PLAIN, WEIGHTED).stdout
    for text in (run("stats", WEIGHTED).stdout, compared, catalogue({"mine": tree})):
        for fact in (f"{WEIGHTED_MEAN:.4f}", "nyt after 2 words", "prefer.txt", "avoid.txt"):
            assert fact in text
    assert "weight" not in run("stats", PLAIN).stdout + run("compare", PLAIN).stdout
    text = describe(replace(tree, proven=True))
    assert "smaller weighted mean" in text
    assert "rounded" in text
    assert "after YBYBB play BLIMP: the guarantee needs an avoided word here" in text


def test_scoring_on_past_answers(run, past):
    figures = json.loads(run("stats", PLAIN, "--answers", past, "--json").stdout)
    assert (figures["answers"], figures["total"], figures["missing"]) == (2, 6, ["zebra"])
    assert figures["histogram"] == {"1": 0, "2": 1, "3": 0, "4": 1}
    assert not figures["proven"]
    for command in ("stats", "compare"):
        text = run(command, PLAIN, "--answers", past, "--plot", "plot.svg").stdout
        assert "not counted: ZEBRA" in text
        assert "has a smaller total" not in text
        assert "mean 3.000" in Path("plot.svg").read_text(encoding="utf-8")


def test_scoring_on_the_same_words_changes_nothing():
    tree = treegen.load(PLAIN)
    assert treegen.stats(tree, answers=tree.lists.answers.words) == treegen.stats(tree)


def test_words_without_weight_have_no_weighted_mean():
    assert treegen.stats(treegen.load(WEIGHTED), answers=["hatch"]).weighted_mean is None


def test_a_list_with_no_leaf_is_refused(run):
    Path("other.txt").write_text("zebra\n")
    assert "No word of other.txt" in run("stats", PLAIN, "--answers", "other.txt", status=2).stderr


@pytest.mark.parametrize(
    ("fixture", "order"),
    [(WEIGHTED, "MATCH PATCH CATCH LATCH BATCH"), (PLAIN, "BATCH CATCH LATCH MATCH PATCH")],
)
def test_words_are_listed_by_weight(fixture, order):
    tree = treegen.load(fixture)
    assert f"because of {order} HATCH" in describe(tree)
    (exception,) = (line for line in chart_sheet(tree, "pocket").lines if line.is_exception)
    assert " ".join(exception.answers) == order
    bucket = treegen.score_openers(tree.lists, ["tears"]).largest_buckets[0]
    assert " ".join(bucket).upper() == order


def test_openers_score_by_weight(run):
    Path("odds.txt").write_text("batch 6\ncatch 2\ndoing 2\n")
    command = ("openers", "score", "tears", "--answers", "odds.txt")
    assert "mean_left" not in json.loads(run(*command, "--json").stdout)
    score = json.loads(run(*command, "--weights", "odds.txt", "--json").stdout)
    assert (score["mean_left"], score["likeliest_chance"]) == pytest.approx((1.8, 0.8))
    assert "80.0%" in run(*command, "--weights", "odds.txt").stdout


def test_a_ranking_shows_weighted_means():
    ranking = [
        {"word": "tears", "total": 20, "mean": 2.5, "weighted_mean": 2.25, "best_of_all": False},
        {"word": "blimp", "total": None, "mean": None, "weighted_mean": None},
    ]
    lines = ranking_table(ranking, treegen.load(PLAIN).lists.casing).splitlines()
    assert [line.split()[:4] for line in lines] == [
        ["word", "weighted", "total", "mean"],
        ["TEARS", "2.2500", "20", "2.5000"],
        ["BLIMP", "-", "-", "-"],
    ]


def test_like_keeps_all_but_the_flags_given(run):
    base = treegen.load(PLAIN)
    run("build", "--like", PLAIN, "-o", "same.json")
    same = treegen.load("same.json")
    assert (same.lists, same.options) == (base.lists, base.options)
    # Six is the flag's default, but it was typed.
    run("build", "--like", PLAIN, "--max-guesses", 6, "--prefix", "CRANE", "-o", "other.json")
    other = treegen.load("other.json")
    assert (other.lists, other.options) == (base.lists, treegen.Options(prefix=("crane",)))


def test_like_keeps_weights_and_leanings():
    base = treegen.load(WEIGHTED)
    assert treegen.settings_like(base) == (base.lists, base.options)


def test_like_an_imported_tree_with_no_prefix():
    base = replace(treegen.load(PLAIN), options=treegen.Options(strategy="imported"))
    assert treegen.settings_like(base)[1] == treegen.Options()


def test_like_names_an_opening_that_no_longer_suits():
    with pytest.raises(treegen.InputError, match="`prefix`"):
        treegen.settings_like(bundled("original"), answers=["cat"], guesses=["cat"])
