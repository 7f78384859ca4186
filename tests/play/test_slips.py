"""Naming the tile that was probably copied wrongly."""

import pytest
from helpers import bundled, replay

import treegen
from treegen import NoFitError


@pytest.mark.parametrize(
    ("rows", "mend"),
    [
        ("caret=BBBBB sound=GGGGY", "row 2: if tile 5 of SOUND is green, not yellow, then GGGGG"),
        ("caret=BBBBB fluid=GGBGG", "row 2: if tile 3 of FLUID is green, not grey, then GGGGG"),
        ("caret=BBBBB might=BBBBB mound=GGGGG", "row 2: if tile 1 of MIGHT is green, not grey"),
        ("caret=BBBBY fluid=GGGGG", "row 1: if tile 5 of CARET is grey, not yellow"),
        (
            "moist=YBBBB crane=BBBBB pound=GGGGG",
            "POUND, then row 1 is MOIST=BGBBB, not YBBBB; row 2 is CRANE=BBBGB, not BBBBB",
        ),
    ],
)
def test_a_slip_is_found_in_a_game_that_was_won(rows, mend):
    with pytest.raises(NoFitError, match=mend):
        treegen.lookup(bundled("safe"), rows)


def test_a_yellow_on_the_wrong_copy_of_a_letter_is_one_slip():
    with pytest.raises(NoFitError, match="tiles 1 and 3 of TITLE swap colours, then YYBYG fits"):
        treegen.lookup(bundled("safe"), "salet=BBYYY title=BYYYG")


def test_a_slip_is_named_when_only_unlikely_words_fit():
    game = replay(bundled("safe"), "crane=GBYBB coast=GBYYY")
    assert "a slip is more probable" in game.doubt
    assert "row 2: if tile 4 of COAST is grey, not yellow" in game.doubt


def test_a_likely_word_that_the_tree_lacks_is_no_slip():
    tree = bundled("original")
    rows = [f"{guess}={treegen.score(guess, 'guano')}" for guess in ("salet", "guard", "guava")]
    game = replay(tree, " ".join(rows))
    assert (game.candidates[0], game.doubt) == ("guano", "")
