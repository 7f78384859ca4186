import os
import random

import pexpect
import pytest
from helpers import COMMAND, bundled, process

from treegen.lists.wordlists import bundled_list


@pytest.fixture
def terminal():
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": "", "PYTHONUTF8": "1"}
    arguments = [*COMMAND[1:], "play", "--tree", "original"]
    with pexpect.spawn(
        COMMAND[0], arguments, env=environment, encoding="utf-8", timeout=90
    ) as child:
        child.expect("SALET.*colours> ")
        yield child


def reply(child, line):
    child.sendline(line)
    child.expect_exact("colours> ")
    return child.before


def test_a_game_with_slips(terminal):
    assert "nothing to undo" in reply(terminal, "undo")
    assert "has 3 tiles" in reply(terminal, "bbb")
    assert "cannot occur" in reply(terminal, "ggggy")
    assert "WORD=COLOURS" in reply(terminal, "help")
    assert "Off the tree" in reply(terminal, "crane ..gg.")
    assert "SALET" in reply(terminal, "undo")
    header = "Wordle 1,010 4/6*"
    assert reply(terminal, header).strip() == header  # Its echo, and no complaint.
    board = reply(terminal, "⬛⬛⬛⬛⬛")
    assert "COURD" in board
    assert "\x1b[48;5;240m" in board
    assert "SALET" in reply(terminal, "restart")
    assert "CRUMB" in reply(terminal, "gbyb\x01b")  # Ctrl-A moves to the start of the line.
    assert "SALET" in reply(terminal, "undo")
    assert "COURD" in reply(terminal, "bbbbb")
    terminal.sendline("ggggg")
    terminal.expect("Solved in 2")


@pytest.mark.parametrize(("key", "status"), [("c", 130), ("d", 0)])
def test_leaving_is_quiet(terminal, key, status):
    terminal.sendcontrol(key)
    echo = f"^{key.upper()}"  # Some line editors show the key.
    assert terminal.read().strip() in ("", echo)
    assert terminal.wait() == status


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_old_consoles_and_pipes(encoding):
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    result = process(
        "play", "--tree", "original", input="яяя\nbgbby\n", env=environment, errors="replace"
    )
    assert result.returncode == 0
    assert " S [A] L  E (T)" in result.stdout
    assert "\x1b" not in result.stdout


def test_practice(run):
    answer = random.Random(5).choice(bundled_list("likely").words)
    near = next(w for w in bundled_list("accepted").words if w != answer and w[0] == answer[0])
    typed = f"zzzzz\nhint\n{near}\nxylyl\n{answer}\n"
    output = run("practice", "--seed", 5, "--mode", "hard", input=typed).stdout
    assert "not in the guess list" in output
    assert f"Try {bundled('safe-hard').root.guess.upper()}." in output
    assert "In hard mode" in output
    assert "Solved in 2.\n\ntreegen practice 2/6*\n" in output


def test_practice_ends_after_six(run):
    assert "The word was" not in run("practice", "--seed", 5, input="xylyl\n" * 5).stdout
    assert "The word was" in run("practice", "--seed", 5, input="xylyl\n" * 6).stdout


def test_giving_up_shows_the_word_and_the_grid(run):
    output = run("practice", "--word", "Pound", input="moist\ngive up\nn\n").stdout
    assert "The word was POUND.\n\ntreegen practice X/6\n⬛🟩⬛⬛⬛\n\nReview this game?" in output
    assert "guess list" in run("practice", "--word", "zzzzz", status=2).stderr
    assert "one of them" in run("practice", "--word", "pound", "--seed", 1, status=2).stderr


def test_practice_offers_a_review(run):
    output = run("practice", "--word", "pound", input="caret\npound\ny\n").stdout
    assert "POUND" in output.partition("Review this game?")[2]


@pytest.fixture
def short_words(tmp_path):
    (tmp_path / "four.txt").write_text("help hint quit exit rate undo show late gate mate\n")


@pytest.mark.parametrize("word", ["help", "hint", "quit", "exit"])
def test_in_practice_a_word_of_the_game_is_a_guess(run, short_words, word):
    output = run("practice", "--answers", "four.txt", "--word", word, input=f"/hint\n{word}").stdout
    assert "Type a word, /hint, give up or /quit." in output
    assert "Try " in output
    assert "Solved in 1." in output
    assert "Solved" not in run("practice", "--answers", "four.txt", input=f"/quit\n{word}").stdout


def test_in_play_a_word_with_colours_is_a_row(run, short_words):
    run("build", "--answers", "four.txt", "--strategy", "letters", "-o", "four.json")
    assert "Solved in 2: GATE" in run("play", "four.json", input="rate BGGG\ngate GGGG").stdout
