"""What `--top` and reviews say of the advice is the real reason, and agrees with `lookup`."""

import re
from string import Formatter

import pytest
from helpers import bundled, replay

import treegen
from treegen.play.reviews import verdicts
from treegen.play.reviews.reasons import why_suggested


def said(run, *arguments):
    return " ".join(run("lookup", *arguments).stdout.split())


@pytest.mark.parametrize(
    ("name", "rows", "other", "reason"),
    [
        ("safe-hard", "stare=BBBBY", "fewer", "could not show that FEWER wins in time"),
        ("safe", "crane=BBBGB", "gusto", "estimate behind the advice put it ahead of GUSTO"),
        ("safe", "fuzzy=BBBBB mamma=BYBBY crane=BBGBG", "abate", "sure of less likely words"),
        ("safe-hard", "adieu=YYBGB", "laden", "lost the fewest words"),
    ],
)
def test_the_reason_is_what_the_policy_went_by(name, rows, other, reason):
    assert reason in why_suggested(replay(bundled(name), rows), other)


def test_a_reason_compares_the_figures_that_it_prints():
    for conditions, sentence in verdicts.REASONS:
        names = {name for _, name, _, _ in Formatter().parse(sentence)}
        for name in (name for name in names if f"best_{name}" in names):
            assert re.search(f"best_{name} [<>] {name}", conditions), sentence


def test_a_past_answer_is_named_as_the_cause():
    words = ["marsh", "harsh", "blurt"]
    tree = treegen.build(treegen.load_lists(words, words))
    turn = treegen.review(tree, "blurt marsh harsh", history=["marsh"]).turns[1]
    assert turn.reason.startswith(turn.odds)
    assert re.fullmatch("HARSH is .* as likely as MARSH, which has been an answer.", turn.odds)


def test_a_short_list_says_why(run):
    assert "Only one answer is left" in said(
        run, "--top", 5, "crane=BBBGB", "bound=BGGGG", "whomp=GBYBB"
    )
    assert "No other word that" in said(run, "--mode", "hard", "--top", 9, "might=BGGGG")


@pytest.mark.slow
def test_a_review_and_lookup_agree_on_a_sure_win():
    tree = bundled("safe-hard")
    for hidden, is_kept in (("joker", True), ("faxed", False)):
        turn = treegen.review(tree, ["adieu", hidden]).turns[0]
        assert (treegen.lookup(tree, f"adieu={turn.pattern}").sure_of is not None) == is_kept
        assert ("It risked a sure win" if is_kept else "It gave up a sure win") in turn.verdict
