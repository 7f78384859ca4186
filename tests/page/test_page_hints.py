"""The page's ladder of hints, its first screen, its title, and a pasted web page."""

import json
import random
import re

import pytest
from helpers import bundled, random_words
from phone import phone_in, rows_for

import treegen
from treegen import Row, score
from treegen.play.game.clues import clues_to
from treegen.rules.patterns import fits


@pytest.fixture
def phone(browser):
    with phone_in(browser, is_new=True) as phone:
        yield phone


def test_clues_are_the_same_as_pythons(phone, page_of):
    generator, cases = random.Random(1), []
    for words in (bundled("safe").lists.answers.words[::8], random_words(2, 40, "aßж𐐨")):
        for _ in range(150):
            hidden, *guesses = generator.sample(words, generator.randint(1, 4))
            rows = [Row(guess, score(guess, hidden)) for guess in guesses]
            cases.append((hidden, [word for word in words if fits(word, rows)], rows))
    found = phone.open(page_of("safe")).page.evaluate(
        "(cases) => cases.map((each) => modules.clues.cluesTo(...each))",
        [[word, words, [row._asdict() for row in rows]] for word, words, rows in cases],
    )
    assert found == [[clue._asdict() for clue in clues_to(*case)] for case in cases]


def facts(hint):
    """Its letters and its first figure, which the page and the terminal word differently."""
    return re.findall(r"\b[A-Z]\b", hint), re.findall(r"\d+", hint)[:1]


@pytest.mark.parametrize("rows", [rows_for("watch", "audio", "stern", "match"), "crane=BBBGB"])
def test_the_ladder_is_the_terminals_and_outlives_a_reload(phone, page_of, run, rows):
    *hints, word = run("lookup", *["--hint"] * 4, *rows.split(",")).stdout.splitlines()
    phone.open(page_of("safe")).button("Hints only").tap()
    phone.open(f"{page_of('safe')}#{rows}").press("Play on from here")
    phone.press(*["Next hint"] * (len(hints) - 1))
    phone.reopen(page_of("safe")).press("Show the word to play")
    phone.shows("#suggestion", word.removesuffix("."))
    shown = phone.page.locator("#letters.shown p").all_inner_texts()
    assert list(map(facts, shown)) == list(map(facts, hints))


@pytest.mark.parametrize("choice", ["Suggest words", "Hints only"])
def test_a_newcomer_sees_no_word_until_they_choose(phone, page_of, choice):
    def is_in_sight(word):
        return word.upper() in "".join(phone.text("#game").split())

    assert phone.open(page_of("safe")).guess == "caret"
    phone.tile(1, 1).tap()
    assert not is_in_sight("caret")
    phone.press("Undo")
    phone.play("crane=GGGBG")
    word = treegen.lookup(bundled("safe"), "crane=GGGBG").guess
    assert phone.guess == word
    assert not is_in_sight(word)
    assert not is_in_sight("craze")
    phone.press(choice)
    phone.page.reload()
    assert phone.page.locator("#welcome").is_hidden()
    assert is_in_sight(word) == (choice == "Suggest words")


def test_a_title_names_the_page_and_stays_text(phone, run, tmp_path):
    title = '</title><b>Tom & "Jo"</b> {{ 1 }}'
    run("page", "--title", title, "-o", f"{tmp_path}/site/")
    phone.open((tmp_path / "site/index.html").as_uri())
    assert phone.page.title() == phone.text("h1").strip() == title
    assert json.loads((tmp_path / "site/manifest.webmanifest").read_bytes())["name"] == title


def test_a_site_asks_to_keep_its_storage(phone, tmp_path):
    treegen.save_page(bundled("safe"), tmp_path)
    phone.page.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    phone.open((tmp_path / "index.html").as_uri()).button("Suggest words").tap()
    assert phone.page.evaluate("window.asked")
    phone.shows("footer", "seven days")


def test_a_pasted_web_page_gives_only_its_dated_answers(phone, page_of):
    answers = ["cigar", "rebut", "sissy", "humph", "awake", "blush", "focal", "evade"]
    dated = [f"Wordle #{day}: {word.upper()}" for day, word in enumerate(answers)]
    lines = ["GAMES", "LOGIN", "2 hours ago | Share | Tweet", *dated, "TERMS"]
    phone.open(page_of("safe")).submit_past("\n".join(lines))
    assert phone.page.locator("#past-list").input_value().lower().split() == sorted(answers)
    for skipped in ("GAMES", "LOGIN", "TERMS"):
        phone.shows("#past-note", skipped)
