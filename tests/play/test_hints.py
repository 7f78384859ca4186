"""Hints, ratings and modes while playing."""

import json
import os
import random
import re

import pytest
from helpers import build, bundled, process

import treegen
from treegen.lists.wordlists import bundled_set
from treegen.play.game.clues import clues_to
from treegen.rules.patterns import Row, fits, score

TWO_ROWS = ["crane=BBBYB", "moist=BGBBB"]


def spoilers(result):
    return bundled_set("accepted").intersection(re.findall("[a-z]+", result.output.lower()))


@pytest.mark.parametrize("flags", [[], ["--json"], ["--mode", "hard"], ["--tree", "original"]])
@pytest.mark.parametrize(
    ("rows", "status"),
    [
        ("", 0),
        ("BBBBB", 0),
        ("GGGGG", 0),
        ("crane=BBBYB moist=BGBBB", 0),
        ("bound=BGGGG found=BGGGG hound=BGGGG mound=BGGGG pound=BGGGG", 0),
        ("GGGGY", 1),
        ("BBQBB", 2),
        ("BBB", 2),
        ("zzzzz=BBBBB", 2),
        ("--top 3", 2),
        ("--rate crane", 2),
    ],
)
def test_a_hint_prints_no_word_at_all(run, flags, rows, status):
    result = run("lookup", "--hint", *flags, *rows.split(), status=status)
    assert result.output.strip()
    assert not spoilers(result)


def test_play_with_hints_names_only_the_words_played(run):
    typed = "help\nundo\ncrane=BBBYB\ntop\nrate pound\nGGGGY\nbbb\nhint\nwonky=GGGGG\n"
    result = run("play", "--hint", "--tree", "original", input=typed)
    assert spoilers(result) == {"crane"}
    assert result.stdout.endswith("Solved in 2.\n")
    assert "Play CARET" in run("play", "--hint", input="show\n").stdout


def test_the_letters_divide_the_words(run, tmp_path):
    (tmp_path / "words.txt").write_text("left\nlent\nlest\nnest\ntell\nmost\n")
    tree = build([tmp_path / "words.txt"], strategy="entropy")
    advice = treegen.lookup(tree, hint=True)
    assert (advice.guess, advice.candidates, advice.letters) == (None, (), ("s", "l", "n"))
    treegen.save(tree, "own.json")
    assert (
        run("lookup", "--hint", "--tree", "own.json").output == "Words: 6. Worth a go: S, L, N.\n"
    )


def test_ratings(run):
    found = json.loads(run("lookup", "--json", "--top", 2, "--rate", "FUZZY", *TWO_ROWS).stdout)
    advice = treegen.lookup(bundled("safe"), TWO_ROWS, top=2, rate="fuzzy")
    assert found["ratings"] == [vars(rating) for rating in advice.ratings]
    assert [rating.guess == "fuzzy" for rating in advice.ratings] == [False, False, True]
    played = run("play", input=" ".join(TWO_ROWS) + "\ntop x\ntop 2\nrate fuzzy\n").stdout
    assert "as in top 3" in played
    assert f"FUZZY   {advice.ratings[-1].expected:.3f}" in played


@pytest.mark.parametrize("command", [["lookup"], ["play"], ["solve", "pound"]])
def test_a_mode_chooses_the_tree(run, command):
    hard = run(*command, "--mode", "hard").output
    assert hard == run(*command, "--tree", "safe-hard").output != run(*command).output
    assert "build --mode strict" in run(*command, "--mode", "strict", status=2).stderr
    assert "not hard" in run(*command, "--mode", "hard", "--tree", "safe", status=2).stderr


def test_two_boards_pasted_into_play_leave_no_row(run):
    output = run("play", input="⬛🟩⬛⬛🟨 🟨⬛⬛⬛⬛\n" * 3 + "undo\n").stdout
    assert "--boards" in output
    assert "nothing to undo" in output


@pytest.mark.parametrize("command", [["lookup", "-"], ["play"]])
def test_piped_text_is_utf8_whatever_the_locale(command):
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    result = process(*command, input="\ufeff> ⬛🟩⬛⬛🟨\r\n", env=environment, encoding="utf-8")
    assert treegen.lookup(bundled("safe"), "BGBBY").guess in result.stdout.lower()


def test_each_clue_is_true_and_new():
    generator, words = random.Random(0), bundled("safe").lists.answers.words[::4]
    kinds = set()
    for _ in range(200):
        hidden, *guesses = generator.sample(words, generator.randint(1, 5))
        rows = [Row(guess, score(guess, hidden)) for guess in guesses]
        left = [word for word in words if fits(word, rows)]
        for letter, copy, tile, holders in clues_to(hidden, left, rows):
            kinds.add((copy, tile is None))
            if tile is None:
                true_of = [word for word in left if word.count(letter) >= copy]
                assert all(list(zip(*row, strict=True)).count((letter, "G")) < copy for row in rows)
                assert copy > 1 or all(letter not in guess for guess in guesses)
            else:
                true_of = [word for word in left if word[tile] == letter]
                assert all(row.pattern[tile] != "G" for row in rows)
            assert (hidden in true_of, len(true_of)) == (True, holders)
    assert kinds >= {(1, True), (2, True), (1, False)}


def test_a_place_that_the_rows_leave_no_doubt_of_is_no_clue():
    assert clues_to("pound", (), [Row("sound", "BGGGG")]) == [("p", 1, None, 1)]
    assert clues_to("least", (), [Row("leats", "GGGYY")]) == []


ONE_LEFT = ["caret=BBBBB", "sling=BBBGB", "dumpy=YYBYB"]
LADDER = ["O is in the only answer left.", "Letter 2 is O in the only answer left.", "Play POUND."]


def test_repeating_the_flag_climbs_the_ladder(run):
    def hint(count, *flags):
        return run("lookup", *["--hint"] * count, *flags, *ONE_LEFT)

    assert hint(1).stdout.endswith(f"{LADDER[0]} Repeat --hint for more.\n")
    assert hint(2).stdout.splitlines()[1:] == [f"{LADDER[1]} The next hint is the word to play."]
    assert not spoilers(hint(1)) | spoilers(hint(2))
    assert hint(3).stdout == hint(9).stdout
    assert hint(3).stdout.endswith(f"{LADDER[2]}\n")
    assert list(json.loads(hint(1, "--json").stdout)) == ["remaining", "answers", "letters"]
    assert json.loads(hint(3, "--json").stdout)["ladder"] == hint(3).stdout.splitlines()


def test_the_ladder_leads_to_the_word_to_play_and_not_to_the_likeliest(run):
    rows = [f"{guess}={score(guess, 'watch')}" for guess in ("audio", "stern", "match")]
    advice = treegen.lookup(bundled("safe"), rows)
    assert advice.guess not in advice.candidates
    _, aim, initial, word = run("lookup", *["--hint"] * 4, *rows).stdout.splitlines()
    assert "not likely to win" in aim
    assert initial.startswith(f"It begins with {advice.guess[0].upper()}.")
    assert word == f"Play {advice.guess.upper()}."
    assert not spoilers(run("lookup", *["--hint"] * 3, *rows))


@pytest.mark.parametrize("flags", [[], ["--hint"]])
def test_play_climbs_the_ladder_afresh_each_turn(run, flags):
    typed = f"hint\nhint\n{' '.join(ONE_LEFT)}\nhint\nhint\nhint\nhint\n"
    output = run("play", *flags, input=typed).stdout
    assert output.index(LADDER[0]) < output.index(LADDER[1]) < output.index(LADDER[2])


def test_practice_gives_clues_to_the_word_that_it_hid(run):
    output = run("practice", "--word", "jazzy", input="hint\n" * 4 + "jumpy\nhint\nhint\n").stdout
    ladder = ["Try CARET.", "J is in the word.", "Letter 1 is J in the word.", "The word is JAZZY."]
    assert re.search(".*".join([*ladder, "A is in the word."]), output, re.S)
