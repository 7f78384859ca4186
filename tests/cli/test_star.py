"""The star that marks a pasted game as one of hard mode."""

import re

import pytest

from treegen.rules.pastes import is_starred

ROWS = "\n⬛⬛⬛🟩⬛ crane\n⬛🟩⬛⬛⬛ moist\n"
STARRED = "Wordle 1,900 4/6*"


@pytest.mark.parametrize(
    "header",
    [
        STARRED,
        "Wordle 1,900 X/6*",
        r"Wordle 1,900 4/6\*",
        r"**Wordle 1,900 4/6\***",
        "**Wordle 1,900 4/6***",
        "**Wordle** 1,900 4/6*",
        "**Wordle 1,900 4/6* phew**",
        "* Wordle 1,900 4/6*",
        "Look!\n> Wordle 1,900 4/6* *phew*",
    ],
)
def test_a_star(header):
    assert is_starred(header + ROWS)


@pytest.mark.parametrize(
    "header",
    [
        "Wordle 1,900 4/6",
        "**Wordle 1,900 4/6**",
        ">*Wordle 1,900 4/6*",
        "Wordle 1,900 **4/6**",
        "Wordle 1,900 4/6 *phew*",
        "*Wordle 1,900 4/6* *phew*",
        "8/4*3=06",
    ],
)
def test_markup_is_no_star(header):
    assert not is_starred(header + ROWS)


@pytest.mark.parametrize("header", [STARRED, r"Wordle 1,900 4/6\*"])
def test_lookup_follows_the_star_unless_told_otherwise(run, header):
    paste = header + "\n⬛🟨⬛⬛🟩\n"
    result = run("lookup", "-", input=paste)
    assert result.stdout == run("lookup", "--mode", "hard", "BYBBG").stdout
    assert "hard mode" in result.stderr
    for flags in (["--mode", "normal"], ["safe"]):
        result = run("lookup", *flags, "-", input=paste)
        assert (result.stdout, result.stderr) == ("blond\n", "")


def test_the_notice_gives_no_word_away(run):
    notice = run("lookup", "--hint", "-", input=STARRED + "\nBYBBG").stderr
    assert "hard mode" in notice
    assert not re.search(r"\b\w{5}\b", notice)


def test_review_follows_the_star(run):
    result = run("review", "--json", "-", input=f"{STARRED}\n🟩🟩🟩🟩⬛ sport\n🟩🟩🟩🟩🟩 spore")
    typed = run("review", "--json", "--mode", "hard", "--date", "1900", "sport", "spore")
    assert result.stdout == typed.stdout
    assert "hard mode" in result.stderr
