"""A reader who has only what the browser shows plays every answer, making every choice allowed."""

from typing import NamedTuple

import pytest
from helpers import bundled, slow

import treegen
from treegen.lists.wordlists import bundled_set
from treegen.rules.buckets import partition
from treegen.rules.modes import is_legal
from treegen.rules.patterns import Row, is_win

#: Each visible line of tiles that ends in a word, read from the tiles' own letters and colours.
READ_LINES = """() => [...(document.querySelector('.branch:target') ?? document)
    .querySelectorAll('main :is(p, a, li):has(> .tiles)')]
  .filter(line => line.checkVisibility())
  .map(line => ({
    rows: [...line.querySelectorAll('.tiles')].map(row => [
      row.textContent.toLowerCase(), [...row.children].map(tile => tile.className).join('')]),
    word: line.textContent.match(/([A-Z]{5})[\\s\\d]*$/)[1].toLowerCase(),
    isAnswer: line.matches('li'),
    indent: line.querySelector('.tiles').getBoundingClientRect().left
      - (line.closest('.family') ?? line).querySelector('.tiles')
        .getBoundingClientRect().left,
    level: +getComputedStyle(line).getPropertyValue('--level'),
    heading: line.closest('section')?.querySelector('h2')?.innerText ?? '',
    link: line.getAttribute('href'),
  }))"""


class Line(NamedTuple):
    word: str
    answers: list
    below: dict


@pytest.fixture
def show(browser, tmp_path):
    page = browser.new_page(viewport={"width": 375, "height": 600})

    def show(save, sheet, **settings):
        save(sheet, tmp_path / "sheet.html", **settings)
        page.goto((tmp_path / "sheet.html").as_uri())
        return page, page.inner_text("header")

    yield show
    page.close()


def outline(page):
    """The lines by their rows, each holding the answers and the lines indented under it."""
    top, trail = {}, []
    for seen in page.evaluate(READ_LINES):
        rows = tuple(Row(*row) for row in seen["rows"])
        if seen["isAnswer"]:
            assert rows == (Row(trail[-1].word, treegen.score(trail[-1].word, seen["word"])),)
            trail[-1].answers.append(seen["word"])
            continue
        del trail[seen["level"] :]
        assert (seen["indent"] > 0) == bool(trail)
        line = Line(seen["word"], [], {})
        (trail[-1].below if trail else top)[rows] = line
        trail.append(line)
    return top


class Reader:
    """Each method gives the most guesses that a game can take, and checks that they are legal."""

    def __init__(self, answers, mode):
        self.answers, self.mode = answers, mode

    def play(self, guess, words, board, then):
        assert is_legal(guess, board, self.mode)
        turns = [
            then(left, (*board, Row(guess, pattern)))
            for (pattern,), left in partition(words, [guess]).items()
            if not is_win(pattern) and self.answers.intersection(left)
        ]
        return max(turns, default=len(board) + 1)

    def guess_freely(self, words, board):
        if len(board) == 6:
            return 7
        return max(self.play(word, words, board, self.guess_freely) for word in words)

    def follow(self, line, words, board):
        def then(left, board):
            if board[-1:] in line.below:
                return self.follow(line.below[board[-1:]], left, board)
            listed = [word for word in left if word in line.answers] if line.answers else left
            assert self.answers.intersection(left) <= set(listed)
            return self.guess_freely(listed, board)

        return self.play(line.word, words, board, then)

    def worst_game(self, opening, lines, stop_at=None):
        def then(words, board):
            found = {a for row in board for a, tile in zip(*row, strict=True) if tile != "B"}
            due = opening[len(board) :][:1] if stop_at is None or len(found) < stop_at else []
            if line := lines.get(board):
                return self.follow(line, words, board)
            return self.play(due[0], words, board, then) if due else self.guess_freely(words, board)

        return then(self.answers | bundled_set("everyday"), ())


@pytest.mark.parametrize("name", ["tears", slow("files"), slow("pocket")])
def test_a_pocket_chart_wins_every_game(show, name):
    page, rule = show(treegen.save_chart, bundled(name))
    lines, opening = outline(page), page.inner_text(".opening").lower().split()
    assert "For normal mode and the word list “likely”" in page.inner_text("footer")
    assert ("indented under it" in rule) == any(line.below for line in lines.values())
    stop_at = 4 if "found four letters" in rule else None
    assert Reader(bundled_set("likely"), "normal").worst_game(opening, lines, stop_at) == 6


def test_the_index_leads_to_the_first_line_of_a_game(show):
    page, _ = show(treegen.save_chart, bundled("tears"))
    for word, first in {"FAXED": "MAWPS", "INFER": "FINER"}.items():
        page.click(f".index a:has-text('{word}')")
        assert page.locator(":target b").first.inner_text() == first
        assert word in page.inner_text(":target")


@pytest.mark.parametrize("mode", ["normal", slow("hard")])
def test_a_card_wins_every_game(show, mode):
    page, rule = show(treegen.save_card, treegen.make_card(mode=mode))
    assert f"for {mode} mode" in rule
    assert "play any everyday word that fits" in rule
    opening = page.inner_text(".opening").lower().split()
    assert Reader(bundled_set("likely"), mode).worst_game(opening, outline(page)) == 6


@pytest.mark.slow
def test_a_full_chart_wins_every_game_by_its_links(show):
    tree = bundled("safe")
    page, rule = show(treegen.save_chart, tree)
    assert "If that word is underlined, tap it" in rule

    def follow(guess, link, words, board):
        if link is None:
            assert list(words) == [guess]
            return len(board) + 1
        shown = page.evaluate(f"link => (location.replace(link), ({READ_LINES})())", link)
        lines = {Row(*seen["rows"][0]): seen for seen in shown}
        heading = f"Colours of {guess.upper()}, guess {len(board) + 1}"
        assert all(seen["heading"].startswith(heading) for seen in lines.values())

        def then(left, board):
            return follow(lines[board[-1]]["word"], lines[board[-1]]["link"], left, board)

        return Reader(tree.lists.answer_set, tree.options.mode).play(guess, words, board, then)

    first = rule.split("Play ")[1][:5].lower()
    assert follow(first, "#start", tree.lists.answers.words, ()) == treegen.stats(tree).worst


@pytest.mark.parametrize("depth", [2, slow(3)])
def test_a_chart_asks_for_a_tap_only_if_it_has_links(show, depth):
    page, rule = show(treegen.save_chart, bundled("safe"), depth=depth)
    assert ("tap" in rule) == bool(page.locator("main a").count()) == (depth > 2)
    shown = {seen["rows"][0][1]: seen["word"] for seen in page.evaluate(READ_LINES)}
    for (pattern,) in partition(bundled_set("likely") - {"caret"}, ["caret"]):
        assert shown[pattern] == bundled("safe").walk([pattern]).guess


def test_the_card_spreads_over_a_wide_screen_and_has_an_index(show):
    page, _ = show(treegen.save_card, treegen.make_card())
    page.click("nav a:has([aria-label='CARET GY'])")
    assert page.get_attribute(":target .tiles", "aria-label").startswith("CARET GY")
    page.set_viewport_size({"width": 1280, "height": 720})
    columns = page.locator(".family").evaluate_all("all => all.map(each => each.offsetLeft)")
    assert len(set(columns)) >= 3
