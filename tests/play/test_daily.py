"""Playing with a history, and no tree built for it."""

import datetime
import json
import re

import pytest
from helpers import bundled

import treegen
from treegen.lists.past import _parse_any, _parse_fetched, parse_past
from treegen.lists.recording import addition_for
from treegen.lists.wordlists import bundled_list

SAFE = bundled("safe")
ROWS = ["crane=BBBGB", "moist=BGBBB"]
#: All the likely words that fit those rows, but for WOUND. The bundled list has four of them.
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
    assert len(json.loads(run("lookup", "--json", *ROWS).stdout)["played_before"]) == len(PAST)
    assert "played_before" not in run("lookup", "--json", "--history", "", *ROWS).stdout


@pytest.mark.parametrize("command", ["solve wound", "page -o p.html"])
def test_the_variables_file_need_not_exist_yet(run, monkeypatch, command):
    monkeypatch.setenv("TREEGEN_HISTORY", "new.csv")
    assert "TREEGEN_HISTORY names new.csv" in run(*command.split()).stderr
    run(*command.split(), "--history", "new.csv", status=2)


@pytest.fixture
def kept(tmp_path, monkeypatch):
    """A kept history that ends a week ago."""
    monkeypatch.setattr("platformdirs.user_data_dir", lambda *_, **__: str(tmp_path))
    days = [datetime.date.today() - datetime.timedelta(7 + age) for age in range(len(PAST))]
    path = tmp_path / "history.csv"
    path.write_text("".join(map("{},{}\n".format, reversed(days), PAST)))
    return path


def test_the_kept_history_needs_no_flag_and_one_line_tells_of_it(run, kept, caplog):
    result, last = run("lookup", "--json", *ROWS), datetime.date.today() - datetime.timedelta(7)
    assert result.stderr == f"The advice uses 1,568 past answers, up to {last}.\n"
    assert not caplog.text
    assert result.stdout == run("lookup", "--json", "--history", kept, *ROWS).stdout
    assert len(json.loads(result.stdout)["played_before"]) == len(PAST)
    assert "played_before" not in run("lookup", "--json", "--history", "", *ROWS).stdout
    assert treegen.lookup(SAFE, ROWS).played_before == ("found", "hound", "pound", "young")


def test_the_variable_comes_before_the_kept_history(run, kept, past, monkeypatch):
    kept.write_text("nothing like a list")
    assert "the kept history; --history played-2025" in run("solve", "wound", status=2).stderr
    assert run("lookup", "--history", "played-2025", "BYBBG").output == "blond\n"
    monkeypatch.setenv("TREEGEN_HISTORY", str(past))
    run("solve", "wound")


@pytest.mark.parametrize("command", ["lookup", "lookup --hint", "play", "solve caret"])
def test_one_line_says_that_the_kept_history_is_old(run, kept, command):
    kept.write_text("".join(kept.read_text().splitlines(keepends=True)[:-1]))
    (line,) = run(*command.split(), input="").stderr.strip().splitlines()
    assert "over a week old" in line
    assert not re.search(r"\b[A-Za-z]{5}\b", line)


@pytest.mark.parametrize("is_named", [False, True])
def test_a_default_history_is_only_for_one_board_and_no_named_tree(
    run, kept, monkeypatch, is_named
):
    kept.write_text("nothing like a list")  # So any command that reads it fails.
    if is_named:
        monkeypatch.setenv("TREEGEN_HISTORY", str(kept))
    for command in (
        *("lookup original", "lookup --tree safe", "play safe", "solve --tree original pound"),
        *("page original -o p.html", "lookup --boards 2", "play --boards 2", "solve caret lousy"),
    ):
        run(*command.split(), input="")
        run(*command.split(), "--history", kept, status=2)
    for command in ("lookup --mode hard", "play", "solve caret", "review caret", "page -o p.html"):
        run(*command.split(), status=2)


def test_a_page_takes_the_mode(run, tmp_path):
    run("page", "--mode", "hard", "-o", "mode.html")
    run("page", "safe-hard", "-o", "named.html")
    assert (tmp_path / "mode.html").read_text() == (tmp_path / "named.html").read_text()


def test_play_never_adds_to_the_kept_history(run, kept):
    before = kept.read_text()
    for flags in ((), ("--history", kept)):
        assert "Add" not in run("play", *flags, input="crane=GGGGG\ny").stdout
    assert kept.read_text() == before


def test_the_short_cut_for_a_fetched_history_changes_nothing():
    words = [*bundled_list("original").words[::20], "march", "today", "guess", "false"]
    days = (datetime.date(2021, 6, 19) + datetime.timedelta(17 * i) for i in range(len(words)))
    text = "".join(map("{},{}\n".format, days, words))
    for each in (text, "date,word\n" + text):
        assert _parse_fetched(each, SAFE.lists) == _parse_any(each, "", SAFE.lists)
    assert parse_past(text + "2024-01-01,qqqqq\n", "", SAFE.lists).unknown == ["qqqqq"]
    assert len(parse_past(text + "2023-02-30,cigar\n", "", SAFE.lists).undated) == 1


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


@pytest.mark.slow
def test_a_review_takes_its_own_word_as_unplayed(run, past, caplog):
    past.write_text(past.read_text() + "wound\n")
    today = datetime.date.today()
    result = run("review", "caret", "lousy", "wound", "--history", past, "--date", today, "--json")
    assert (result.stderr + caplog.text).count("past answers") == 1
    review = treegen.review(SAFE, "caret lousy wound", history=PAST)
    assert json.loads(result.stdout) == review.as_json()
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
