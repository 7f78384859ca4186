"""Playing with a history, and no tree built for it."""

import datetime
import json

import pytest
from helpers import bundled

import treegen
from treegen.lists.recording import addition_for
from treegen.lists.wordlists import bundled_list

SAFE = bundled("safe")
ROWS = ["crane=BBBGB", "moist=BGBBB"]
#: All the likely words that fit those rows, but for WOUND.
PAST = [word for word in treegen.lookup(SAFE, ROWS).candidates[:9] if word != "wound"]


@pytest.fixture
def past(tmp_path):
    (tmp_path / "past.txt").write_text("\n".join(PAST) + "\n")
    return tmp_path / "past.txt"


def test_the_unplayed_word_comes_first_and_the_rest_stay_possible(run, past):
    advice = treegen.lookup(SAFE, ROWS, history=PAST)
    assert (advice.candidates[0], sorted(advice.played_before)) == ("wound", sorted(PAST))
    assert advice == treegen.lookup(SAFE, ROWS, history=past)
    printed = json.loads(run("lookup", "--json", "--history", past, *ROWS).stdout)
    assert (printed["guess"], printed["played_before"]) == (advice.guess, [*advice.played_before])
    screen = run("play", "--history", past, input="\n".join(ROWS)).stdout
    assert "9 answers left: WOUND; played before: BONNY" in screen


def test_the_variable_is_a_default(run, past, monkeypatch):
    monkeypatch.setenv("TREEGEN_HISTORY", str(past))
    assert "played_before" in run("lookup", "--json", *ROWS).stdout
    assert "played_before" not in run("lookup", "--json", "--history", "", *ROWS).stdout
    monkeypatch.setenv("TREEGEN_HISTORY", "gone.txt")
    assert "TREEGEN_HISTORY names" in run("solve", "wound", status=2).stderr


def test_a_hint_with_a_history_names_no_word(run, past, caplog):
    past.write_text("these are words\n" + past.read_text())
    assert "9 answers left" in run("lookup", "--hint", "--history", past, *ROWS).stdout
    assert not caplog.text
    assert treegen.lookup(SAFE, ROWS, hint=True, history=PAST).played_before == ()


@pytest.mark.parametrize("words", [["wound"], ["wound", "kefir"]])
def test_solve_follows_the_same_advice(run, tmp_path, words):
    history = bundled_list("original").words[:1500]
    (tmp_path / "long.txt").write_text("\n".join(history))
    turns = treegen.solve(SAFE, words, history=history)
    assert turns != treegen.solve(SAFE, words)
    for i, turn in enumerate(turns):
        assert treegen.lookup(SAFE, turns[:i], boards=len(words), history=history).guess == turn[0]
    printed = run("solve", *words, "--history", "long.txt", "--json").stdout
    assert json.loads(printed)["guesses"] == [turn.guess for turn in turns]


def test_a_review_takes_its_own_word_as_unplayed(run, past, caplog):
    past.write_text(past.read_text() + "wound\n")
    printed = run("review", "caret", "lousy", "wound", "--history", past, "--json").stdout
    assert caplog.text.count("past answers") == 1
    review = treegen.review(SAFE, "caret lousy wound", history=PAST)
    assert json.loads(printed) == review.as_json()
    assert review.turns[-1].chance > 1 / review.turns[-1].before


@pytest.mark.parametrize(("reply", "added"), [("y", "crane\n"), ("n", ""), ("", "")])
def test_play_offers_to_add_the_answer(run, past, reply, added):
    before = past.read_text()
    screen = run("play", "--history", past, input=f"crane=GGGGG\n{reply}").stdout
    assert "Add CRANE to" in screen
    assert past.read_text() == before + added


@pytest.mark.parametrize(
    ("text", "addition"),
    [
        ("", "crane\n"),
        ("cigar\nrebut", "\ncrane\n"),
        ("\ufeffCIGAR\r\nREBUT\r\n", "CRANE\r\n"),
        ("Cigar, Rebut\n", "Crane\n"),
        ("date,word\n", "{today},crane\n"),
        ('word;date\n"cigar";2021-06-19\n"rebut";2021-06-20\n', '"crane";{today}\n'),
        ("date,word,\n2021-06-19,cigar,\n,,\n", "{today},crane,\n"),
        ("cigar\ncrane\n", ""),
        ("2021-06-20,rebut\n2021-06-19,cigar\n", None),
        ("CIGAR 0 06/19/21\n", None),
        ("word,note\ncigar,hard one\n", None),
        ('[\n"cigar"\n]', None),
        ('["cigar"]', None),
    ],
)
def test_an_answer_is_added_in_the_files_own_layout(past, text, addition):
    past.write_bytes(text.encode())
    expected = addition and addition.format(today=datetime.date.today())
    assert addition_for(past, "crane", SAFE.lists) == expected


def test_a_limit_for_several_boards(run):
    assert "(guess 1 of 10)" in run("play", "--boards", 4, "--max-guesses", 10, input="").stdout
    assert "guesses are used" in run("solve", "kefir", "mango", "--max-guesses", 2).stdout
    rows = ["caret=BBBBB,BBBBB", "lousy=BBBBB,BGGBB"]
    assert "lost" in run("lookup", "--boards", 2, "--max-guesses", 2, *rows).stderr
    assert "several boards" in run("lookup", "--max-guesses", 10, status=2).stderr
