"""The lookup page, in real Chromium."""

import random
import shutil

import pytest
from helpers import build, bundled
from playwright.sync_api import sync_playwright

import treegen

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not on the PATH")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def open_page(browser, tmp_path):
    path, page, events = tmp_path / "wordle.html", browser.new_page(), []
    page.set_viewport_size({"width": 360, "height": 700})
    page.on("request", lambda request: events.append(request.url))
    page.on("pageerror", events.append)

    def open_tree(tree):
        treegen.save_page(tree, path)
        assert path.stat().st_size < 1_000_000
        page.goto(path.as_uri())
        return page

    yield open_tree
    assert events == [path.as_uri()]
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.close()


def suggestion(page):
    return "".join(page.locator("#tiles button").all_inner_texts()).lower()


def play_by_keyboard(page, answer):
    guesses = []
    while "Solved" not in page.get_by_role("status").inner_text():
        assert len(guesses) < 6, guesses
        guesses.append(suggestion(page))
        page.keyboard.type(treegen.score(guesses[-1], answer))
        page.keyboard.press("Enter")
    page.get_by_role("button", name="Restart").click()
    return tuple(guesses)


def test_whole_games_follow_the_tree(open_page):
    page, games = open_page(bundled("safe")), bundled("safe").games()
    for word in ["kefir", *random.Random(0).sample(sorted(games), 6)]:
        assert play_by_keyboard(page, word) == games[word]


def test_a_word_outside_the_tree_is_found(open_page):
    assert play_by_keyboard(open_page(bundled("original")), "gizmo")[-1] == "gizmo"


def test_tapping_a_slip_and_undo(open_page):
    page = open_page(bundled("original"))
    page.get_by_role("button", name="A, grey").click()
    page.get_by_role("button", name="A, yellow").click()
    page.get_by_role("button", name="Next word").click()
    assert suggestion(page) == bundled("original").walk(["BGBBB"]).guess
    assert "82 answers left" in page.locator("#remaining").inner_text()
    page.keyboard.type("ggggy\n")
    assert "No word fits" in page.get_by_role("alert").inner_text()
    page.get_by_role("button", name="Undo").click()
    assert suggestion(page) == "salet"
    assert page.get_by_role("button", name="A, green").is_visible()


def test_a_different_word(open_page):
    page = open_page(bundled("original"))
    page.get_by_label("Played a different word?").fill("Crane")
    page.keyboard.press("Enter")
    page.keyboard.type("bybbg\n")
    assert "Off the tree" in page.get_by_role("status").inner_text()
    assert treegen.score("crane", suggestion(page)) == "BYBBG"


def test_long_words_and_markup_in_a_name(open_page, tmp_path):
    words = tmp_path / "<img src=x> <!--<script>.txt"
    words.write_text("достижение\nстраßenbau\n", encoding="utf-8")
    page = open_page(build([words]))
    assert words.name in page.locator("footer").inner_text()
    assert play_by_keyboard(page, "страßenbau")[-1] == "страßenbau"
