from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from treegen import InputError, Row, score
from treegen.play.game.slips import can_occur
from treegen.rules.letters import LETTERS
from treegen.rules.notation import flag_among, parse_played, parse_turns

SPELLINGS = {
    "G": ["G", "g", "2", "🟩", "🟧", ":large_green_square:", ":large_orange_square:"],
    "Y": ["Y", "y", "1", "🟨", "🟦", ":yellow_square:", ":large_blue_square:"],
    "B": [*"Bb0.-_xX⬛⬜", "⬛\ufe0f", "⬜\ufe0f", ":white_large_square:", ":black_large_square:"],
}
patterns = st.text("GYB", min_size=5, max_size=5)


def parse_rows(text, length):
    return [(word, pattern) for word, (pattern,) in parse_turns(text, length)]


@given(st.lists(st.tuples(st.sampled_from([None, "crane"]), patterns), max_size=4), st.data())
def test_every_notation_reads_back(rows, data):
    def written(word, pattern):
        tiles = [data.draw(st.sampled_from(SPELLINGS[tile])) for tile in pattern]
        start = word + data.draw(st.sampled_from(["=", " = ", " "])) if word else ""
        return start + data.draw(st.sampled_from(["", " "])).join(tiles)

    text = data.draw(st.sampled_from(["\n", "\r\n", " ", ","])).join(written(*row) for row in rows)
    assert parse_rows(text, 5) == rows


PIECES = [
    *"=,-:\n 2🟩⬛",
    "⬛🟩⬛⬛🟨",
    "crane",
    "BYBBG",
    "4/6",
    "||",
    "http://",
    "Board 1\n",
    "\x1b",
]


@given(st.text() | st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_gives_rows_or_a_harmless_error(text):
    try:
        shown = "".join(pattern for _, pattern in parse_rows(text, 5))
    except InputError as error:
        shown = str(error)
    assert shown.isprintable()


@pytest.mark.parametrize(
    "header",
    ["Wordle 1,010 4/6*\n\n", "Wordle 1.010 X/6\r\n", "Wordle 210 2/6 ", "Phew!\n#Wordle 3/6\n"],
)
def test_share_grids(header):
    rows = parse_rows(f"{header}⬛🟨⬛⬛⬛\n🟩🟩🟩🟩🟩\nhttps://example.com/play\n", 5)
    assert rows == [(None, "BYBBB"), (None, "GGGGG")]


ROW, WON = "⬛🟩⬛⬛🟨", "🟩🟩🟩🟩🟩"


@pytest.mark.parametrize(
    "text",
    [
        f"> {ROW}",
        f"> > Wordle 1,234 4/6\n>\n> > {ROW}  \\",
        f"{ROW} 112",
        f"Scoredle 4/6*\n2,210\n{ROW}\n---\nPhew!",
        f"Wordle 1 234 4/6 so close {ROW} #Wordle",
        "> BGBBY",
        "Wordle 1,234 4/6 BGBBY",
        "Wordle 1,234 4/6* 02001",
        "Wordle 1,234 BGBBY",
        "BGBBY Wordle 210 4/6",
        "Wordle 1,234 4/6 phew\nBGBBY\n#Wordle #Wordle1234",
        "BGBBY https://example.com/?a=1",
        "BGBBY\nwww.example.com\nexample.com/games/wordle\n[Play](https://example.com)",
    ],
)
def test_a_pasted_row(text):
    assert parse_rows(text, 5) == [(None, "BGBBY")]
    with pytest.raises(InputError, match="no words"):
        parse_played(text, 5)


@pytest.mark.parametrize("between", ["\n", " "])
@pytest.mark.parametrize(
    "count", ["", " 112", " 2", " (1,120)", " 12,001", " - 1120", " - 37 left"]
)
@pytest.mark.parametrize(
    "form", ["{0} {1}", "{0} ||{1}||", "{0}>!{1}!<", "{0} ||`{1}`||", "{1} {0}", "**{1}**: {0}"]
)
def test_pasted_words(form, count, between):
    rows = [form.format(*row) + count for row in [(ROW, "CARET"), (WON, "BUGGY")]]
    text = "Wordle 1,234 2/6" + between + between.join(rows)
    assert parse_rows(text, 5) == parse_played(text, 5) == [("CARET", "BGBBY"), ("BUGGY", "GGGGG")]


def test_rows_on_one_line():
    assert parse_rows(f"{ROW} {WON}", 5) == [(None, "BGBBY"), (None, "GGGGG")]
    assert parse_rows(f"{ROW} moist {WON}", 5) == [(None, "BGBBY"), ("moist", "GGGGG")]
    assert parse_rows(f"{ROW} ||caret|| {WON}", 5) == [("caret", "BGBBY"), (None, "GGGGG")]


def test_words_played():
    played = parse_played("crane, buggy\nmoist=BYBBB pound", 5)
    assert played == [("crane", None), ("buggy", None), ("moist", "BYBBB"), ("pound", None)]
    with pytest.raises(InputError, match="Row 2 has colours but no word"):
        parse_played(f"{ROW} CARET\n{WON}", 5)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("BBYG", "has 4 tiles"),
        ("BBYG BBBBBB", "has 4 tiles"),
        ("BBYGGG", "has 6 tiles"),
        ("BBQGG", "not a row of colours"),
        ("crane", "WORD="),
        (f"{ROW} {ROW}\n{ROW} {WON}", "`boards`"),
        (f"CARET\n{ROW}\n{WON}", "2 rows, but 1 word"),
        (f"{ROW}\n{ROW}\n{WON}\ncrane buggy", "3 rows, but 2 words"),
        (f"{ROW}\nBGBB", "has 4 tiles"),
        (f"{ROW} ....", "has 4 tiles"),
        ("crane BBQGG", "'BBQGG' is not"),
        ("BGBBY crane\nGGGGG", "'crane' is not"),
        (f"crane {ROW} moist", "'moist' is not a row"),
        ("BGBBY crane", "'crane' is not a row"),
        ("Wordle 1,234 4/6 BGBB", "has 4 tiles"),
        ("⬛🟩⬛⬛ CARET", "has 4 tiles"),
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


def test_a_typed_row_with_spaces_is_kept_among_squares():
    rows = parse_rows("BBBBB\ncrane B B B B B\nB🟩BBB", 5)
    assert rows == [(None, "BBBBB"), ("crane", "BBBBB"), (None, "BGBBB")]


GRID = f"{ROW}\n⬛🟩🟨⬛⬛\n{WON}"
GAME = [("crane", "BGBBY"), ("puppy", "BGYBB"), ("buggy", "GGGGG")]


@pytest.mark.parametrize("form", ["Wordle 3/6\n\n{0}\n\n{1}", "{1}\n{0}", "Tough\n{0}\n{1}"])
@pytest.mark.parametrize(
    "words",
    [
        "crane puppy buggy",
        "crane\npuppy\nbuggy",
        "My guesses: crane, puppy, buggy",
        "||crane -> puppy → buggy||",
        "1. crane\n2. puppy\n3. buggy",
    ],
)
def test_words_listed_with_a_grid(form, words):
    text = form.format(GRID, words)
    assert parse_played(text, 5) == parse_rows(text, 5) == GAME


def test_a_word_over_its_only_row():
    assert parse_rows(f"crane\n{ROW}", 5) == parse_rows("crane\nBGBBY", 5) == [("crane", "BGBBY")]


@pytest.mark.parametrize("remark", ["Tough", "tough", "Lucky guess", "by far my best", "my 2/6!"])
def test_remarks_are_left_out(remark):
    assert parse_rows(f"{remark}\n{GRID}\n", 5) == [(None, pattern) for _, pattern in GAME]


@pytest.mark.parametrize(
    ("typed", "flag"),
    [("--g-y", None), ("--g -y", None), ("crane=-y", None), ("BBBBB -y", "-y"), ("--a=1", "--a")],
)
def test_flags_among_rows(typed, flag):
    assert flag_among(typed.split(), 5, LETTERS) == flag


def test_a_remark_is_not_a_list_of_words():
    assert parse_rows(f"Great start\n{ROW}\n{WON}", 5) == [(None, "BGBBY"), (None, "GGGGG")]
    with pytest.raises(InputError, match="3 rows, but 2 words"):
        parse_played(f"{GRID}\ncrane buggy", 5)


def test_the_grid_that_the_page_shares():
    text = f"Wordle 3/6*\n\n{ROW} 1,204 left\n⬛🟩🟨⬛⬛ 1 left\n{WON}"
    assert parse_rows(text, 5) == [(None, pattern) for _, pattern in GAME]
    assert parse_played(f"{text}\ncrane puppy buggy", 5) == GAME


@pytest.mark.parametrize(
    "text", [f"{GRID}\n\n{GRID}", f"Wordle 1 X/6\n{ROW}\nWordle 2 3/6\n{GRID}"]
)
@pytest.mark.parametrize("parse", [parse_rows, parse_played])
def test_several_games_are_named(text, parse):
    with pytest.raises(InputError, match="2 games"):
        parse(text, 5)


def test_purple_is_yellow_and_words_with_p_stay_words():
    assert parse_rows("BPpGB puppy PPPPB", 5) == [(None, "BYYGB"), ("puppy", "YYYYB")]


@pytest.mark.parametrize("row", ["crane=-,BBBBY,-", "crane - BBBBY -", "crane = - , ....y , -"])
def test_a_dash_for_a_solved_board(row):
    assert parse_turns(row, 5, boards=4) == [("crane", ("", "BBBBY", ""))]
    assert parse_turns("crane - - BBBBY", 5, boards=3) == [("crane", ("", "", "BBBBY"))]
    assert parse_turns("-,-,-,-,-,BBBBY", 5, boards=6) == [(None, ("",) * 5 + ("BBBBY",))]
    assert parse_turns("- - g - y -----", 5, boards=4) == [(None, ("BBGBY", "BBBBB"))]


MISS, BLANK = "⬜🟨⬜⬜⬜", "⬛⬛⬛⬛⬛"
QUORDLE = f"""Daily Quordle 123
1️⃣2️⃣
🟥2️⃣
m-w.com/games/quordle
{WON} {MISS}{{}}
{BLANK} {WON}{{}}

{MISS} {MISS}
{MISS} {WON}
"""
TURNS = [
    ("crane", ("GGGGG", "BYBBB", "BYBBB", "BYBBB")),
    ("moist", ("", "GGGGG", "BYBBB", "GGGGG")),
]


def test_the_share_text_of_several_boards():
    assert parse_turns(QUORDLE.format("", "") + "\ncrane moist", 5, boards=4) == TURNS
    assert parse_turns(QUORDLE.format(" crane", " moist"), 5, boards=4) == TURNS
    by_board = f"Wordle 2/7\n\nBoard 1\n{WON}\n\nBoard 2\n{MISS} 7 left\n{WON}\ncrane moist"
    assert parse_turns(by_board, 5, boards=4) == [(word, patterns[:2]) for word, patterns in TURNS]


@pytest.mark.parametrize(
    "text",
    [
        QUORDLE.format("", ""),
        f"Wordle 2/7\n\nBoard 1\n{WON}\n\nBoard 2\n{MISS} 7 left\n{WON}",
        f"Daily Dordle 0123 1&2/7\n{WON} {MISS}\n{BLANK} {WON}\nzaratustra.itch.io/dordle",
    ],
)
def test_a_share_text_with_no_words_says_what_to_type(text):
    with pytest.raises(InputError, match="a word for each turn, so type each word"):
        parse_turns(text, 5, boards=4)
    with pytest.raises(InputError, match="`boards`"):
        parse_rows(text, 5)


@pytest.mark.parametrize("words", ["", "\ncrane moist pound"])
@pytest.mark.parametrize(
    "text",
    [
        "Daily Octordle #863\n🔟7️⃣\n🕛5️⃣\n8️⃣9️⃣\n🕚🟥\nScore: 76",
        "🙂 Daily Quordle 1346\n6️⃣5️⃣\n🟥4️⃣\nm-w.com/games/quordle/",
        "Daily Sedecordle #12\nGuesses: 21/21\n0️⃣5️⃣⬛1️⃣2️⃣\n🟥🟥⬛2️⃣1️⃣\nsedecordle.com",
        "Daily Duotrigordle #367\nGuesses: 36/37\n2️⃣1️⃣ 3️⃣3️⃣ 0️⃣4️⃣ 0️⃣5️⃣\nhttps://duotrigordle.com/",
        "Weekly Challenge 9\n6️⃣5️⃣\n9️⃣4️⃣",
    ],
)
def test_a_share_text_of_turn_numbers_says_what_to_type(text, words):
    with pytest.raises(InputError, match="has no grid of colours, so type each word"):
        parse_turns(text + words, 5, boards=8)
    with pytest.raises(InputError, match="`boards`"):
        parse_rows(text + words, 5)
