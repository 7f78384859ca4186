from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from treegen import InputError, Row, score
from treegen.play.slips import can_occur
from treegen.rules.notation import TypedRow, parse_rows

SPELLINGS = {
    "G": ["G", "g", "2", "🟩", "🟧", ":large_green_square:", ":large_orange_square:"],
    "Y": ["Y", "y", "1", "🟨", "🟦", ":yellow_square:", ":large_blue_square:"],
    "B": [*"Bb0.-_xX⬛⬜", "⬛\ufe0f", "⬜\ufe0f", ":white_large_square:", ":black_large_square:"],
}
patterns = st.text("GYB", min_size=5, max_size=5)


@given(st.lists(st.tuples(st.sampled_from([None, "crane"]), patterns), max_size=4), st.data())
def test_every_notation_reads_back(rows, data):
    def written(word, pattern):
        tiles = [data.draw(st.sampled_from(SPELLINGS[tile])) for tile in pattern]
        start = word + data.draw(st.sampled_from(["=", " = ", " "])) if word else ""
        return start + data.draw(st.sampled_from(["", " "])).join(tiles)

    text = data.draw(st.sampled_from(["\n", "\r\n", " ", ","])).join(written(*row) for row in rows)
    assert parse_rows(text, 5) == rows


@given(st.text())
def test_any_text_gives_rows_or_a_harmless_error(text):
    try:
        shown = "".join(typed.pattern for typed in parse_rows(text, 5))
    except InputError as error:
        shown = str(error)
    assert shown.isprintable()


@pytest.mark.parametrize(
    "header",
    ["Wordle 1,010 4/6*\n\n", "Wordle 1.010 X/6\r\n", "Wordle 210 2/6 ", "Phew!\n#Wordle 3/6\n"],
)
def test_share_grids(header):
    rows = parse_rows(f"{header}⬛🟨⬛⬛⬛\n🟩🟩🟩🟩🟩\nhttps://example.com/play\n", 5)
    assert rows == [TypedRow(None, "BYBBB"), TypedRow(None, "GGGGG")]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("BBYG", "has 4 tiles"),
        ("BBYG BBBBBB", "has 4 tiles"),
        ("BBYGGG", "has 6 tiles"),
        ("BBQGG", "not a row of colours"),
        ("crane", "WORD="),
        ("crane=", "not a row"),
        ("=BBBBB", "not a row"),
    ],
)
def test_mistakes_are_named(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_rows(text, 5)


@pytest.mark.parametrize("guess", ["abcd", "aabc", "abab", "aaab"])
def test_can_occur_matches_trying_every_answer(guess):
    occurring = {score(guess, "".join(letters)) for letters in product("abcdz", repeat=4)}
    every_pattern = map("".join, product("GYB", repeat=4))
    assert {pattern for pattern in every_pattern if can_occur(Row(guess, pattern))} == occurring
