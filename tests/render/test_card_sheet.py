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
from treegen.tree.card import CardEntry
from treegen.tree.card_check import check_card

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
    lists = dataclasses.replace(lists, answers=WordList(NAME, lists.answers.words))
    card = check_card(("señor",), (), lists, lists.answers)
    for kind in ("pdf", "html", "json"):
        save_card(card, tmp_path / f"card.{kind}")
    assert NAME in read_pdf(tmp_path / "card.pdf")[0]
    assert NAME in text_of((tmp_path / "card.html").read_text(encoding="utf-8"))
    assert json.loads((tmp_path / "card.json").read_bytes()) == card.as_json()


@pytest.mark.parametrize("kind", ["txt", "html", "pdf"])
def test_a_card_with_no_entries_prints_its_list_and_points_to_no_line(tmp_path, kind):
    lists = treegen.load_lists(["apple", "boner", "cloud", "night", "zebra"])
    save_card(check_card(("apple",), (), lists, lists.answers), path := tmp_path / f"c.{kind}")
    text = (
        read_pdf(path)[0]
        if kind == "pdf"
        else text_of(path.read_text("utf-8").split("</style>")[-1])
    )
    text = "".join(text.split())
    assert "APPLECLOUDNIGHTZEBRA(1notshown)" in text
    assert "BONER" not in text
    assert "line" not in text.lower()


def test_a_card_says_when_it_names_an_offensive_word(tmp_path, caplog):
    lists = treegen.load_lists(["apple", "boner"])
    save_card(check_card(("boner",), (), lists, lists.answers), tmp_path / "c.txt")
    assert "1 word from the offensive list" in caplog.text


def test_a_card_plays_words_of_a_second_list(run, tmp_path):
    (tmp_path / "answers.txt").write_text("\n".join(f"{c}äää" for c in "bcdfghjk"), "utf-8")
    (tmp_path / "guesses.txt").write_text("bcdf\nghjk\n")
    command = ["card", "--answers", "answers.txt", "-o", "c.json"]
    run(*command, status=3)
    run(*command, "--guesses", "guesses.txt")
    card = json.loads((tmp_path / "c.json").read_bytes())
    assert {"bcdf", "ghjk"} & {*card["prefix"], *(entry["play"] for entry in card["entries"])}


def test_a_card_keeps_to_the_guesses_given():
    words = [f"{c}ight" for c in "flmnrst"]
    card = treegen.make_card(answers=words, guesses="likely")
    played = {*card.prefix, *(entry.play for entry in card.entries), *card.reader.words}
    assert played <= card.lists.playable
