"""Sheets, pictures and the explorer, for a game that has a language."""

import re
from dataclasses import replace
from functools import cache

import pytest
from helpers import random_words
from pypdf import PdfReader

import treegen
from treegen.lists.wordlists import WordList
from treegen.render.charts.pocket import pocket_card
from treegen.tree.card_check import checked

WORDS = random_words(1, 260, "bcjkqz", 4)
ENGLISH = re.compile(
    r"(?i)\b(the|and|your?|of|is|or|for|any|play|won|lost|back|made|shown|drawn|green|yellow|grey"
    r"|after|guess(es)?|(answer|word|line|row|colour|example|share|mode)s?)\b"
)


def in_language(made, language="de", **changes):
    return replace(made, lists=replace(made.lists, language=language, **changes))


@cache
def tree():
    lists = treegen.load_lists(WORDS[:240], WORDS, WORDS, weights=dict.fromkeys(WORDS[:240], 2))
    lists = replace(lists, answers=replace(lists.answers, name="parole.txt"))
    lists = replace(lists, avoid=WordList("rude.txt", tuple(sorted(WORDS[5::7]))))
    return in_language(treegen.build(lists, treegen.Options(prefix=tuple(WORDS[:2]))))


@cache
def card():
    pocket = pocket_card(tree(), tree().lists.answer_set)
    return checked(replace(pocket, entries=pocket.entries[:3], listed=frozenset(), limit=4), True)


def first_row():
    children = tree().root.children
    return max(children, key=lambda pattern: len(children[pattern].children))


SAVES = {
    "card": lambda path: treegen.save_card(card(), path),
    "pocket": lambda path: treegen.save_chart(tree(), path, style="pocket"),
    "full": lambda path: treegen.save_chart(tree(), path, style="full", depth=3),
    "boxes": lambda path: treegen.save_diagram(tree(), path),
    "rings": lambda path: treegen.save_diagram(tree(), path, style="rings", at=first_row()),
}


def check_is_german(text):
    assert "Versuch" in text
    assert ENGLISH.findall(text) == []
    assert "parole" not in text


@pytest.mark.parametrize(
    "name",
    [
        "card.txt",
        "card.pdf",
        "pocket.md",
        "pocket.txt",
        "pocket.pdf",
        "full.md",
        "full.pdf",
        "boxes.svg",
        "boxes.dot",
        "rings.svg",
        "rings.pdf",
    ],
)
def test_no_english_is_left(name, tmp_path):
    SAVES[name.split(".")[0]](path := tmp_path / name)
    if path.suffix == ".pdf":
        document = PdfReader(path)
        assert document.root_object["/Lang"] == "de"
        check_is_german(" ".join(page.extract_text() for page in document.pages))
    else:
        check_is_german(re.sub(r"<[^<>]*>", " ", path.read_text(encoding="utf-8")))


@pytest.mark.parametrize("kind", ["card", "pocket", "full", "rings"])
def test_html_is_german_and_fits_a_small_phone(kind, browser, tmp_path):
    SAVES[kind](path := tmp_path / "sheet.html")
    page = browser.new_page(viewport={"width": 320, "height": 600})
    page.goto(path.as_uri())
    assert page.get_attribute("html", "lang") == "de"
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    page.evaluate("document.querySelectorAll('script, style').forEach((each) => each.remove())")
    labels = page.eval_on_selector_all("[aria-label]", "all => all.map((each) => each.ariaLabel)")
    check_is_german(" ".join([page.title(), page.inner_text("body"), *labels]))


def test_a_card_for_the_everyday_answers_says_so(tmp_path):
    everyday = replace(card().lists.answers, name="everyday it")
    made = in_language(card(), "it", answers=everyday, prefer=everyday)
    treegen.save_card(made, path := tmp_path / "scheda.txt")
    text = path.read_text(encoding="utf-8")
    assert "con 240 parole comuni come soluzioni. Con una soluzione più rara si può perdere" in text
    assert "gioca una parola comune" in text
    assert f"in media {made.mean:.2f} tentativi".replace(".", ",") in text
    assert "everyday" not in text


def test_a_pocket_charts_reader_knows_the_languages_everyday_words():
    everyday = WordList("everyday de", tuple(sorted(WORDS[230:])))
    made = in_language(tree(), prefer=everyday)
    assert set(pocket_card(made, made.lists.answer_set).reader) == set(WORDS)
