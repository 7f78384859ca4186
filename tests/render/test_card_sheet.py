import dataclasses
import json
import re
from functools import cache
from itertools import product

import pytest
from pypdf import PdfReader
from test_charts import NAME, read_pdf, text_of

import treegen
from treegen import score
from treegen.lists.wordlists import WordList
from treegen.render.charts.card_content import card_text
from treegen.render.charts.card_sheet import save_card
from treegen.render.charts.layout import Line, lay_out_card
from treegen.rules.patterns import Row, fits
from treegen.tree.card import CardEntry, check_card

OPENINGS = ["caret", "slant price"]


@cache
def card_for(opening):
    return treegen.make_card(opening.split())


def entries_read_from(text, prefix):
    """The entries that a reader of the text would understand."""
    entries, trail = set(), []
    for indent, patterns, word in re.findall(r"^( *)([BYG ]+)  ([A-Z]{5})$", text, re.M):
        del trail[len(indent) // 4 :]
        above, guesses = (trail[-1].rows, [trail[-1].play]) if trail else ((), prefix)
        trail.append(CardEntry((*above, *map(Row, guesses, patterns.split())), word.lower()))
        entries.add(trail[-1])
    return entries


@pytest.mark.parametrize("opening", OPENINGS)
@pytest.mark.slow
def test_the_text_is_the_card(tmp_path, opening):
    card = card_for(opening)
    save_card(dataclasses.replace(card, entries=card.entries[::-1]), tmp_path / "card.txt")
    text = (tmp_path / "card.txt").read_text(encoding="utf-8")
    assert entries_read_from(text, card.prefix) == set(card.entries)
    first_rows = re.findall(r"^([BYG][BYG ]+)  ", text, re.M)
    assert first_rows == sorted(first_rows, key=lambda row: [" BYG".index(tile) for tile in row])
    for fact in ("at most 6", f"{card.mean:.2f}", "“likely”", "“everyday”"):
        assert fact in text


@pytest.mark.parametrize("opening", OPENINGS)
def test_the_example_follows_the_rule_and_shuns_avoided_words(opening):
    card = card_for(opening)
    # The best example would otherwise use an indented line.
    indented = {play for rows, play in card.entries if len(rows) > len(card.prefix)}
    avoid = WordList("mine", tuple(sorted(indented - set(card.prefix))))
    lists = dataclasses.replace(card.lists, avoid=avoid)
    example = card_text(dataclasses.replace(card, lists=lists)).example
    rows = tuple(Row(step.row.guess.lower(), step.row.pattern) for step in example)
    plays, reasons = dict(card.entries), {step.reason for step in example}
    assert rows[-1].guess in lists.answer_set
    assert {"from the card", "no line: any word that fits"} <= reasons
    for turn, (guess, pattern) in enumerate(rows):
        assert guess not in lists.unwelcome
        assert pattern == score(guess, rows[-1].guess)
        due = card.prefix[turn] if turn < len(card.prefix) else plays.get(rows[:turn])
        assert guess == due if due else fits(guess, rows[:turn])


@pytest.mark.parametrize(("paper", "large"), [("a4", False), ("letter", False), ("letter", True)])
@pytest.mark.parametrize("opening", OPENINGS)
@pytest.mark.slow
def test_the_pdf_has_every_line(tmp_path, opening, paper, large):
    card = card_for(opening)
    save_card(card, tmp_path / "card.pdf", paper=paper, large=large)
    pages = read_pdf(tmp_path / "card.pdf", smallest=14 if large else 9)
    assert len(pages) == len(lay_out_card(card_text(card).lines, paper, large).pages)
    assert large or len(pages) == 1
    text, place = "".join(pages), 0
    for line in card_text(card).lines:
        place = text.index("".join(row.guess for row in line.rows) + line.guess, place) + 10


def test_a_family_cut_by_a_column_keeps_its_head():
    patterns = map("".join, product("BYG", repeat=5))
    parent = Line(0, (Row("CARET", "BBBBB"),), "GOWNS")
    lines = [parent, *(Line(1, (Row("GOWNS", pattern),), "BLIMP") for pattern in patterns)]
    first, *others = (column for page in lay_out_card(lines, "a4", False).pages for column in page)
    assert [line for column in (first, *others) for line in column.lines] == lines
    assert others
    assert all(column.head == [parent] for column in others)


@pytest.mark.slow
def test_the_html_prints_on_one_side_and_fits_a_phone(browser, tmp_path):
    card = card_for("slant price")
    save_card(card, tmp_path / "card.html", paper="letter")
    page = browser.new_page(viewport={"width": 375, "height": 600})
    page.goto((tmp_path / "card.html").as_uri())
    assert page.locator("main p:visible").count() == len(card.entries)
    assert page.evaluate("document.documentElement.scrollWidth") == 375
    page.pdf(path=tmp_path / "card.pdf", prefer_css_page_size=True)
    assert len(PdfReader(tmp_path / "card.pdf").pages) == 1


def test_a_card_with_no_entries_and_odd_names(tmp_path):
    lists = treegen.load_lists(["señor", "слово"])
    card = check_card(("señor",), (), lists, WordList(NAME, lists.answers.words))
    for kind in ("pdf", "html", "json"):
        save_card(card, tmp_path / f"card.{kind}")
    assert NAME in read_pdf(tmp_path / "card.pdf")[0]
    assert NAME in text_of((tmp_path / "card.html").read_text(encoding="utf-8"))
    assert json.loads((tmp_path / "card.json").read_bytes()) == card.as_json()
