"""A file of games is read as its owner meant it, or refused by line."""

import json

import pytest
from helpers import bundled
from hypothesis import given
from hypothesis import strategies as st

from treegen import InputError
from treegen.lists.wordlists import History
from treegen.play.reviews.diary import read_game, read_games

TREE = bundled("safe")
PAST = History("past", ("sound",), ((1888, "sound"),))
WIN, SIX = "crane moist pound", "crane moist pound bound found hound"
WORDS = WIN.split()
GRID = "⬛⬛⬛🟩⬛ crane\n⬛🟩⬛⬛⬛ moist\n🟩🟩🟩🟩🟩 pound\n"


def read(text):
    played, unread = read_games(TREE, text, PAST)
    games = [(" ".join(row.guess for row in each.rows), each.hidden, each.day) for each in played]
    return games, unread


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("Player,Guess1,Guess2,Guess3\nJames,crane,moist,pound", None),
        ("Date,Guess1,Guess2,Guess3,Guess4,Answer\n2024-03-01,crane,moist,pound,,pound", 986),
        (
            "Date;Score;Guess 1;Guess 2;Guess 3;Notes\n13.03.2024 08:15;3;crane;moist;pound;tough",
            998,
        ),
        ("Wordle\tScore\t1st\t2nd\t3rd\tWord\n986\t3/6\tcrane\tmoist\t-\tpound", 986),
        ('Wordle,Guess1,Guess2,Guess3\n"1,000",crane,moist,pound', 1000),
        ("| date | words | guesses |\n|---|---|---|\n| 2024-03-01 | crane moist pound | 3 |", 986),
        ("date,guesses\n2024-03-01T08:15:00Z,crane,moist,pound", 986),
        ("Guess3,Second guess,Opener\npound,moist,crane", None),
        ("2024-03-01 8:15 PM crane moist pound", 986),
        ("2024-03-01,crane,moist,pound,,,3", 986),
        ("2024-03-01,986,3,crane,moist,pound", 986),
        ("1,000 crane > moist > pound 3/6 🎉", 1000),
        (f"# Exported: 2026-06-24\n2024-03-01 {WIN}", 986),
        (f"# Exported: 2026-06-24\n{WIN} # as on 2024-03-01", None),
        (f"2026-06-24\n#986 {WIN}", 986),
        (f"Wordle 1.000 3/6 {WIN}", 1000),
        (f"Wordle 1 000 3/6\n\n{GRID}", 1000),
        (f"Wordle 1\u202f000 3/6\n{WIN}", 1000),
        (f"Scoredle 3/6\n\n14,855\n{GRID}", None),
        (f"Wordle 986 3/6\n⬛⬛⬛🟩⬛\n⬛🟩⬛⬛⬛\n🟩🟩🟩🟩🟩\nMy picks: {WIN}", 986),
        ("2024-03-01\n1. crane\n2. moist\n3. pound", 986),
        ('guesses: "crane, moist, pound"', None),
        ("- date: 2024-03-01\n  guesses: [crane, moist, pound]\n  answer: pound", 986),
        (json.dumps([{"guesses": "crane, moist, pound"}]), None),
        (json.dumps({"date": "2024-03-01", "guesses": WORDS}), 986),
        (json.dumps({"games": [{"player": "James", "guesses": WORDS, "answer": "pound"}]}), None),
        (json.dumps({"2024-03-01": WORDS}), 986),
        (json.dumps([WORDS], indent=1), None),
    ],
)
def test_a_win_in_three(text, day):
    assert read(text) == ([(WIN, "pound", day)], [])


@pytest.mark.parametrize(
    ("text", "day"),
    [
        (f"Wordle 1,888 X/6 {SIX}", 1888),
        (f"X/6 {SIX} (answer: sound)", None),
        (f"Wordle 7 x/6\n{SIX}\nAnswer: SOUND", 7),
        (f"guesses,answer\n{SIX},sound", None),
        (json.dumps([{"puzzle": 1888, "guesses": SIX, "won": False}]), 1888),
    ],
)
def test_a_loss(text, day):
    assert read(text) == ([(SIX, "sound", day)], [])


@pytest.mark.parametrize(
    ("text", "games"),
    [
        ("crane\nmoist\npound\n\nslate\ncrony\ncrown\n", [WIN, "slate crony crown"]),
        ("moist\npound\n---\nslate\ncrown", ["moist pound", "slate crown"]),
        ("first guess words\nwords,guess,score", ["first guess words", "words guess score"]),
        (f"Moist pound\nCrane privy\n{WIN}", ["moist pound", "crane privy", WIN]),
        (f"1/6 crane\n2024-03-01 slate\n{WIN}\n{WIN}", ["crane", "slate", WIN, WIN]),
        (f"X/6 {SIX} sound", [f"{SIX} sound"]),
        ([["crane"], ["moist"]], ["crane", "moist"]),
    ],
)
def test_where_each_game_ends(text, games):
    found, unread = read(text)
    assert ([words for words, _, _ in found], unread) == (games, [])


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (f"Wordle 986 3/6\n{GRID}Lucky guess", 5, "remark"),
        (f"{WIN}\nLucky guess", 2, "remark"),
        (f"MARCH\n{WIN}", 1, "one word"),
        (f"MARCH\nslate\ncrown\n\n{WIN}", 1, "blank line"),
        ("\n".join([*SIX.split(), "slate", "crown", "", WIN]), 1, "blank line"),
        (f"{WIN}\nJames: {WIN}", 2, "'James:' is no guess"),
        (f"{WIN}\nWordle 1,887 X/6 {SIX}", 2, "lost"),
        (f"{WIN}\nWordle 1,888 4/6 {WIN}", 2, "score is 4/6"),
        (f"{WIN}\nWordle 1,887 X/6 {WIN}", 2, "score is X/6"),
        (f"{WIN}\nWordle 1,888 X/6 {SIX.replace('hound', 'sound')}", 2, "score is X/6"),
        (f"guesses,answer\n{WIN},pound\ncrane moist,pound", 3, "ends early"),
        (f"date,guesses\n2024-03-01,{WIN}\n2024-03-02,", 3, "no guesses"),
        (f"{WIN}\ncrane m0ist pound", 2, "'m0ist'"),
        (f"{WIN}\ncrane=BBG pound=GGGGG", 2, "3 tiles"),
    ],
)
def test_what_is_in_doubt_is_named(text, line, cause):
    games, (message,) = read(text)
    assert [words for words, _, _ in games] == [WIN]
    assert message.startswith(f"Left out line {line},")
    assert cause in message


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("date,guess\n2024-03-01,crane\n2024-03-01,pound", "line 2, .* one word"),
        ('[\n{"guesses": "crane pound"},\n]', "not whole JSON: .* line"),
        ("Begin,Guess2,Guess3\ncrane,moist,pound", "line 1, no column before 'Guess2'"),
    ],
)
def test_a_table_that_would_mislead_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_one_lost_game_needs_its_answer_too():
    with pytest.raises(InputError, match="not a win"):
        read_game(TREE, f"Wordle 1,888 X/6\n{SIX}", None)


PIECES = ["crane", "pound", "guesses", "Guess1", "answer", "X/6", "2024-03-01", "BBG", "🟩" * 5]


@given(st.lists(st.sampled_from([*PIECES, *' \n\n,:="#[]{}1\x1b'])))
def test_no_message_tells_how_to_write_colours(pieces):
    try:
        said = " ".join(read("".join(pieces))[1])
    except InputError as error:
        said = str(error)
    assert said.isprintable()
    assert "for green" not in said
