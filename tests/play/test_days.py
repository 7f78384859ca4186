"""Which past answers a game knows: the bundled ones, and only those from before its day."""

import datetime
import json

import pytest
from helpers import bundled

import treegen
from treegen.lists.days import date_of, today
from treegen.lists.wordlists import NO_HISTORY, History, bundled_list, named_list
from treegen.play.game.game import game_for
from treegen.play.game.history import known_past, played_before
from treegen.play.game.practice import Practice
from treegen.rules.pastes import puzzle_number

SAFE, BUNDLED = bundled("safe"), bundled_list("played-2025")
OWN = set(BUNDLED)


def history(days=(), undated=()):
    words = {*undated, *(word for _, word in days)}
    return History("past", tuple(sorted(words)), tuple(days))


#: CIGAR, BRASS and GRASS are among the bundled answers, and the others are not.
WHOLE = history([(0, "cigar"), (1181, "brass"), (1400, "grass"), (1700, "wound"), (1800, "cigar")])
LATE = history([(1700, "wound"), (1800, "cigar")], ["downy"])


@pytest.mark.parametrize(
    ("given", "day", "hidden", "expected"),
    [
        (None, None, None, OWN),
        (NO_HISTORY, None, None, set()),
        (None, 1564, None, OWN),
        (None, 1563, None, set()),
        (WHOLE, None, None, set(WHOLE)),
        (WHOLE, 1400, None, {"cigar", "brass"}),
        (LATE, None, None, OWN | {"wound", "downy"}),
        (LATE, 1701, None, OWN | {"wound"}),
        (LATE, 1700, None, OWN),
        (history([(today() - 1, "wound"), (today(), "downy")]), None, None, OWN | {"wound"}),
        # A finished game with no day of its own.
        (None, None, "wound", OWN),
        (None, None, "brass", set()),
        (WHOLE, None, "brass", {"cigar"}),
        (WHOLE, None, "cigar", set(WHOLE)),
        (WHOLE, None, "bonny", set(WHOLE)),
        (LATE, None, "cigar", OWN | {"wound"}),
        (LATE, None, "downy", OWN),
        (history(WHOLE.days, ["downy"]), None, "downy", set(WHOLE)),
        # And with one.
        (None, 1900, "brass", OWN),
        (LATE, today(), "downy", OWN | {"wound"}),
    ],
)
def test_the_past_answers_of_a_game(given, day, hidden, expected):
    assert set(known_past(BUNDLED, given, day, hidden)) == expected


def test_a_trees_own_list_may_run_past_its_length():
    own = named_list("mine", [*BUNDLED, "wound"])
    assert set(known_past(own, None, 1600, "downy")) == set(own)
    assert not known_past(own, None, 1600, "wound")


@pytest.mark.parametrize(
    "date", [1181, "1181", "1,181", "#1181", "2024-09-12", datetime.date(2024, 9, 12)]
)
def test_each_way_to_name_a_day(date):
    assert played_before(game_for(SAFE, WHOLE, date=date).lists) == {"cigar"}


@pytest.mark.parametrize("date", ["yesterday", "2021-06-18", "-1", "12/09/2024", ""])
def test_a_day_that_is_not_one_is_refused(run, date):
    assert "is not the day of a puzzle" in run("lookup", f"--date={date}", status=2).stderr


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("Wordle 1,181 4/6*", 1181),
        ("Wordle 1.181 X/6", 1181),
        ("Wordle #986", 986),
        ("Wordle 986 4/6", 986),
        ("Wordle 4/6", None),
        ("Wordle 2024-09-12", None),
        ("Wordle 01020", None),
    ],
)
def test_the_number_in_a_heading(text, number):
    assert puzzle_number(text) == number


def test_a_heading_gives_the_day_unless_a_date_does(run):
    rows, none = "Wordle 1,181 4/6\ncrane=BBBGB\nmoist=BGBBB\n", "uses no past answers"
    assert treegen.lookup(SAFE, rows) == treegen.lookup(SAFE, rows, history=())
    assert treegen.lookup(SAFE, rows, date=1900).played_before
    assert none in run("lookup", "-", input=rows).stderr
    assert none not in run("lookup", "--date", 1900, "-", input=rows).stderr
    at_prompt = run("play", input=rows)
    assert none in at_prompt.stderr
    assert "played before" not in at_prompt.stdout.split("MOIST")[-1]


def test_an_old_game_is_not_judged_by_later_answers(run):
    result = run("review", "--json", "roast", "crass", "brass")
    last = json.loads(result.stdout)["turns"][-1]
    assert (last["left"], last["chance"]) == (["brass", "grass"], 0.5)
    assert "uses no past answers" in result.stderr


def test_solve_never_peeks(run):
    rows = treegen.solve(SAFE, "pound")
    assert all(treegen.lookup(SAFE, rows[:i]).guess == row.guess for i, row in enumerate(rows))
    assert (rows.played_before, treegen.solve(SAFE, "wound").played_before) == (True, False)
    assert "POUND was a past answer" in run("solve", "pound").stderr
    assert run("solve", "--history", "", "pound").stderr + run("solve", "wound").stderr == ""


@pytest.mark.parametrize(
    ("given", "note"),
    [
        (None, ""),
        ((), ""),
        (["cigar"], ""),
        (WHOLE, f"5 past answers (4 different), up to {date_of(1800)}."),
        (["wound"], "1,565 past answers: 1,564 up to 2025-09-29, and 1 with no date."),
    ],
)
def test_what_is_in_use_is_told(given, note):
    assert game_for(SAFE, given).past_note.removeprefix("The advice uses ") == note


def test_practice_and_several_boards_use_none():
    assert played_before(game_for(SAFE).lists) == OWN
    assert not played_before(game_for(SAFE, boards=2).lists)
    assert not played_before(Practice(SAFE.lists, "normal", 1, 0, ()).game.lists)


@pytest.mark.parametrize(
    ("given", "expected"), [(["wound"], OWN | {"wound"}), (WHOLE, set(WHOLE)), ((), set())]
)
def test_a_build_adds_past_answers_by_the_same_rule(given, expected):
    assert played_before(treegen.load_lists(like=SAFE.lists, history=given)) == expected
