"""The page's ladder of hints, its first screen, its title, and a pasted web page."""

import json
import random

import pytest
from helpers import bundled, random_words
from phone import phone_in

import treegen
from treegen import Row, score
from treegen.play.game.clues import clues_to
from treegen.rules.patterns import fits


@pytest.fixture
def phone(browser):
    with phone_in(browser) as phone:
        yield phone


def test_clues_are_the_same_as_pythons(phone, page_of):
    generator, cases = random.Random(1), []
    for words in (bundled("safe").lists.answers.words[::8], random_words(2, 40, "aßж𐐨")):
        for _ in range(150):
            hidden, *guesses = generator.sample(words, generator.randint(1, 4))
            rows = [Row(guess, score(guess, hidden)) for guess in guesses]
            cases.append(([word for word in words if fits(word, rows)], rows))
    found = phone.open(page_of("safe")).page.evaluate(
        "(cases) => cases.map((each) => modules.clues.cluesTo(...each))",
        [[words, [row._asdict() for row in rows]] for words, rows in cases],
    )
    assert found == [[clue._asdict() for clue in clues_to(*case)] for case in cases]


def test_the_ladder_is_the_terminals(phone, page_of, run):
    phone.open(page_of("safe")).button("Hints only").tap()
    phone.open(f"{page_of('safe')}#crane=BBBGB")
    for rung in run("lookup", *["--hint"] * 4, "crane=BBBGB").stdout.splitlines()[1:]:
        phone.button("Next hint").tap()
        assert phone.text("#letters") == rung.replace("answer", "likely word")
    assert phone.button("Next hint").is_disabled()
    phone.open(f"{page_of('safe')}#crane=BBBBB").shows("#letters", "Letters to try")


@pytest.mark.parametrize("choice", ["Suggest words", "Hints only"])
def test_a_newcomer_chooses_before_seeing_a_word(phone, page_of, choice):
    def is_word_in_sight():
        return phone.page.evaluate(
            """() => [["#suggestion", "opacity", "0"], [".tile", "fontSize", "0px"]].some(
                ([selector, property, unseen]) => {
                    const found = document.querySelector(selector);
                    return found.textContent && getComputedStyle(found)[property] !== unseen;
                })"""
        )

    assert phone.open(page_of("safe")).guess == "caret"
    assert not is_word_in_sight()
    phone.button(choice).tap()
    phone.page.reload()
    assert phone.page.locator("#welcome").is_hidden()
    assert bool(is_word_in_sight()) == (choice == "Suggest words")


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
    phone.open(page_of("safe")).page.locator("#past > summary").tap()
    phone.page.locator("#past-text").fill("\n".join(lines))
    phone.page.locator("#past-add").tap()
    assert phone.page.locator("#past-list").input_value().lower().split() == sorted(answers)
    for skipped in ("GAMES", "LOGIN", "TERMS"):
        phone.shows("#past-note", skipped)
