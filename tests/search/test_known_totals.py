"""Totals from Alex Selby's exact solver, and from an independent search that agrees with it."""

import pytest
from helpers import FILES, LIKELY, ORIGINAL, TEARS, build, slow

import treegen
from treegen.lists.wordlists import bundled_list


@pytest.mark.parametrize(
    ("lists", "prefix", "options", "total"),
    [
        slow(ORIGINAL, "", {}, 7920),
        (ORIGINAL, "salet", {}, 7920),
        (ORIGINAL, "raise", {}, 8014),
        (ORIGINAL, "tears", {}, 8006),
        (ORIGINAL, "salet", {"mode": "hard"}, 8122),
        (ORIGINAL, "salet", {"mode": "strict"}, 8125),
        (ORIGINAL, "palet", {"mode": "hard", "max_guesses": 5}, 8206),
        (ORIGINAL, "parse clint", {}, 8325),
        (ORIGINAL, "clean trios", {}, 8480),
        (ORIGINAL, TEARS, {}, 11774),
        (ORIGINAL, FILES, {}, 11666),
        (ORIGINAL, FILES, {"leave_at": 3}, 9129),
        (LIKELY, "tarse", {}, 11219),
        slow(LIKELY, "tarse", {"mode": "hard"}, 11627),
        (LIKELY, FILES, {}, 15994),
        slow(LIKELY, "", {}, 11219),
        slow(ORIGINAL, "chump", {}, 8445),
    ],
)
def test_total(lists, prefix, options, total):
    tree = build(lists, prefix, **options)
    assert treegen.stats(tree).total == total
    assert tree.proven
    assert tree.exceptions == ()
    assert treegen.verify(tree) == []


@pytest.mark.parametrize(
    ("lists", "word", "aim", "over"),
    [
        (ORIGINAL, "trace", 3, 927),
        slow(ORIGINAL, "slate", 3, 928),
        slow(LIKELY, "tarse", 3, 1507),
        slow(ORIGINAL, "rance", 4, 18),
        slow(ORIGINAL, "tenor", 4, 17),
        slow(ORIGINAL, "raced", 4, 17),
    ],
)
def test_fewest_over_an_aim(lists, word, aim, over):
    tree = build(lists, word, aim=aim)
    figures = treegen.stats(tree)
    assert sum(count for turn, count in figures.histogram.items() if turn > aim) == over
    assert tree.proven
    assert word != "rance" or figures.total == 8016


@pytest.mark.slow
@pytest.mark.parametrize(("word", "fewest"), [("stare", 0), ("slate", 1), ("adieu", 37)])
def test_hard_mode_loses_the_fewest_games(word, fewest):
    tree = build(LIKELY, word, mode="hard", allow_losses=True)
    assert (len(treegen.stats(tree).lost), tree.proven) == (fewest, True)


@pytest.mark.parametrize("options", [{"max_guesses": 4}, {"max_guesses": 5, "mode": "hard"}])
def test_impossible(options):
    with pytest.raises(treegen.NoTreeError, match="impossible") as failure:
        build(ORIGINAL, "salet", **options)
    assert failure.value.exhaustive


@pytest.mark.slow
def test_tears_on_likely_needs_two_exceptions():
    tree = build(LIKELY, TEARS)
    assert treegen.stats(tree).total == 16174
    places = [" ".join(exception.patterns) for exception in tree.exceptions]
    assert places == ["BYYBB YBBBB BBBBB", "BYYYB YBBBB BBBBB"]
    for exception in tree.exceptions:  # The plain scorer agrees that no word tells these apart.
        guesses = tree.lists.playable
        most = max(len({treegen.score(g, word) for word in exception.bucket}) for g in guesses)
        assert most < len(exception.bucket)


def test_tears_goes_back_a_level_for_fiver():
    answers = [
        *bundled_list("original").words,
        "fifer",
        "fiver",
        "mixer",
        "rimer",
        "wiper",
        "wiver",
    ]
    tree = build((answers, "original-guesses"), TEARS)
    assert treegen.stats(tree).total == 11806
    (exception,) = tree.exceptions
    assert exception.patterns == ("BYBYB", "BBYBB", "BBBBB")
    assert exception.bucket == ("fiber", "fifer", "fiver", "fixer", "river")


def shares(**options):
    lists = ("original-guesses", "original-guesses")
    figures = treegen.stats(build(lists, FILES, allow_losses=True, **options))
    by_turn = {turn: count / figures.answers for turn, count in figures.histogram.items()}
    return by_turn, len(figures.lost) / figures.answers


@pytest.mark.slow
@pytest.mark.parametrize("repair", [True, False])
def test_letter_frequency_plan(repair):
    by_turn, lost = shares(strategy="letters", repair=repair)
    assert by_turn[5] == pytest.approx(0.817, abs=0.01)
    assert 0.02 < lost < 0.03
    by_turn, lost_leaving_early = shares(strategy="letters", leave_at=3, repair=repair)
    assert by_turn[4] == pytest.approx(0.35, abs=0.01)
    assert lost_leaving_early == pytest.approx(lost, abs=0.002)
    assert shares(repair=repair)[1] < lost / 2


@pytest.mark.parametrize(("word", "pattern"), [("tarse", "BBBYB"), ("salet", "YBGBB")])
def test_one_family_makes_a_cover_impossible(word, pattern):
    with pytest.raises(treegen.NoTreeError, match=f"(?s)impossible.*after {pattern}: .*ILLS"):
        build((*LIKELY, "accepted"), word)


@pytest.mark.slow
@pytest.mark.parametrize("word", ["tarse", "salet"])
def test_no_four_guesses_tell_that_family_apart(word):
    """The same by plain set cover: all but one of the words must get a pattern of their own."""
    accepted = bundled_list("accepted").words
    family = [w for w in accepted if treegen.score(word, w) == treegen.score(word, "bills")]
    family = [w for w in family if w.endswith("ills")]
    peeled = {
        sum(1 << i for i, w in enumerate(family) if treegen.score(guess, w) != usual)
        for guess in accepted
        for usual in [treegen.score(guess, "?ills")]
    }
    reached = {0}
    for turns_left in (3, 2, 1, 0):
        joined = {old | new for old in reached for new in peeled}
        reached = {both for both in joined if both.bit_count() + 5 * turns_left >= len(family) - 1}
    assert (len(family), reached) == (17, set())


@pytest.mark.slow
@pytest.mark.parametrize(("word", "released"), [("caret", 11332), ("trope", 11477)])
def test_a_cover_is_no_worse_than_it_was_released(word, released):
    """The search is narrow, so a change in the order of ties can cost it a good guess."""
    assert treegen.stats(build((*LIKELY, "accepted"), word)).total <= released
