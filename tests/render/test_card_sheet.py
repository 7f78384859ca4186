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
from treegen.lists.wordlists import WordList, bundled_list, bundled_set
from treegen.render.charts.card_content import card_sheet
from treegen.render.charts.card_sheet import save_card
from treegen.rules.buckets import partition
from treegen.rules.patterns import Row, fits
from treegen.tree.card import Card, CardEntry, letters_found
from treegen.tree.card_check import check_card

OPENINGS = ["caret", "slant price"]


@cache
def card_for(opening):
    return treegen.make_card(opening.split())


def entries_read_from(text, prefix):
    """The entries that a reader of the text would understand."""
    entries, trail = set(), []
    for indent, patterns, word in re.findall(r"^( *)([BYG ]+)  ([A-Z]{5})(?: ★)?$", text, re.M):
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


@pytest.mark.slow
@pytest.mark.parametrize("opening", OPENINGS)
def test_the_example_follows_the_rule_and_shuns_avoided_words(opening):
    card = card_for(opening)
    # The best example would otherwise use an indented line.
    indented = {play for rows, play in card.entries if len(rows) > len(card.prefix)}
    avoid = WordList("mine", tuple(sorted(indented - set(card.prefix))))
    lists = dataclasses.replace(card.lists, avoid=avoid)
    example = card_sheet(dataclasses.replace(card, lists=lists)).example
    rows = tuple(Row(step.row.guess.lower(), step.row.pattern) for step in example)
    plays, reasons = dict(card.entries), {step.reason for step in example}
    assert rows[-1].guess in lists.answer_set
    assert {"from a line", "no line: any word that fits"} <= reasons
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
    assert large or len(pages) == 1
    text, place = "".join(pages), 0
    for line in card_sheet(card).lines:
        rows = line.rows[-1:] if line.level else line.rows
        place = text.index("".join(row.guess for row in rows) + line.guess, place) + 10


@pytest.mark.slow
def test_a_family_cut_by_a_column_keeps_its_head(tmp_path):
    lists, first = treegen.load_lists("likely"), Row("caret", "BBBBB")
    below = [Row("gowns", "".join(pattern)) for pattern in product("BYG", repeat=5)]
    entries = (CardEntry((first,), "gowns"), *(CardEntry((first, row), "blimp") for row in below))
    save_card(Card(("caret",), entries, lists, lists.answers, 6, 4), tmp_path / "c.pdf", large=True)
    pages = read_pdf(tmp_path / "c.pdf")
    assert "".join(pages).count("GOWNSBLIMP") == len(below)
    assert len(pages) > 1
    assert all("CARETGOWNS" in page for page in pages if "BLIMP" in page)
    assert "".join(pages).count("continued") == "".join(pages).count("CARETGOWNS") - 1


@pytest.mark.slow
def test_a_word_is_much_nearer_its_own_tiles_than_the_next_columns(tmp_path):
    save_card(treegen.make_card(), tmp_path / "c.pdf", paper="letter")
    letters, words = [], []

    def note(text, matrix, text_matrix, font, size):
        if re.fullmatch("[A-Z]|[A-Z]{5}", text := text.strip()) and "Mono" in font["/BaseFont"]:
            x, y = matrix[4] + text_matrix[4], matrix[5]
            (words if text[1:] else letters).append((x, x + 0.6 * size * len(text), y))

    PdfReader(tmp_path / "c.pdf").pages[0].extract_text(visitor_text=note)
    assert len(words) == len(treegen.make_card().entries)
    for start, end, y in words:
        level = [letter for letter in letters if abs(letter[2] - y) < 8]
        own = min(start - right for _, right, _ in level if right < start)
        assert all(left - end > 2 * own for left, _, _ in level if left > end)


PLAN = ("darts", "clomp", "binge")


@cache
def plan(lines=0, stop_at=(4, 4)):
    """A card that can lose, with entries after one, two and three rows."""
    lists, entries = treegen.load_lists("likely"), []
    for played in (1, 2, 3):
        for patterns, words in partition(lists.answers.words, PLAN[:played]).items():
            rows = tuple(map(Row, PLAN, patterns))
            is_reached = letters_found(rows[:-1]) < 4 and all(
                rows[: len(entry.rows)] != entry.rows for entry in entries
            )
            if len(words) in (4, 5) and is_reached and len(entries) < (1, 3, lines)[played - 1]:
                entries.append(CardEntry(rows, words[0]))
    card = check_card(PLAN, entries[:lines], lists, bundled_list("everyday"), stop_at=stop_at)
    return dataclasses.replace(card, learn_first=card.entries[1:6], safe_entries=38)


def text_for(card, tmp_path):
    save_card(card, tmp_path / "card.txt")
    return (tmp_path / "card.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("stop_at", "rule"),
    [
        ((4, 4), ", but stop as soon as you have found four letters."),
        ((1, 1), ", but stop as soon as you have found a letter."),
        (
            (5, 3),
            ", but stop if you have found enough letters: at least five after DARTS, or "
            "three after CLOMP.",
        ),
        ((None, 3), ", but stop if you have found enough letters: at least three after CLOMP."),
        ((None, None), ".\n"),
        (None, ".\n"),
    ],
)
def test_the_stop_rule_is_one_sentence(tmp_path, stop_at, rule):
    text = text_for(dataclasses.replace(plan(), stop_at=stop_at), tmp_path)
    assert f"1. Play DARTS, CLOMP and BINGE{rule}" in text
    assert "2. Then play any everyday word that fits" in text


def test_a_card_that_can_lose_says_so_before_its_rule(tmp_path):
    text = text_for(plan(), tmp_path)
    assert "loses about one game in 200. A card with 38 lines would never" in text.split("1.")[0]
    assert f"any of {len(plan().lost)} answers" in text
    assert sum(word.upper() in text for word in plan().lost) == 0
    few = dataclasses.replace(plan(), lost=("hatch", "watch"), loss_rate=0.25)
    assert "about 25% of games" in text_for(few, tmp_path)
    assert "lose 2 answers: HATCH WATCH." in text_for(few, tmp_path)


def test_early_lines_are_looked_for_after_each_row_and_five_are_marked(tmp_path):
    card = plan(30)
    text = text_for(card, tmp_path)
    assert entries_read_from(text, PLAN) == set(card.entries)
    marked = "\n".join(line for line in text.splitlines() if line.endswith("★"))
    assert entries_read_from(marked, PLAN) == set(card.learn_first)
    assert "Learn the five lines marked ★ first." in text
    assert "After each row, look below" in text
    assert re.findall(r"^After row (\d)$", text, re.M) == ["1", "2", "3"]


def test_the_example_stops_the_opening_by_the_rule():
    example = card_sheet(plan()).example
    rows = [Row(step.row.guess.lower(), step.row.pattern) for step in example]
    played = next(count for count in (1, 2) if letters_found(rows[:count]) >= 4)
    assert tuple(row.guess for row in rows[:played]) == PLAN[:played]
    assert example[played].reason.startswith("stop early")
    assert all(fits(rows[turn].guess, rows[:turn]) for turn in range(played, len(rows)))


@pytest.mark.parametrize("lines", [6, 14, 30])
def test_a_short_card_fits_a_wallet_and_a_phones_screen(browser, tmp_path, lines):
    card = plan(lines)
    save_card(card, tmp_path / "card.pdf", paper="letter")
    (sheet,) = read_pdf(tmp_path / "card.pdf", smallest=6.5)
    cut_out = sheet.split("TheWordlecard")[2]
    assert "stopassoonas" in cut_out
    assert all("".join(PLAN[: len(r)]).upper() + w.upper() in cut_out for r, w in card.entries)
    save_card(card, tmp_path / "card.html")
    page = browser.new_page(viewport={"width": 360, "height": 640})
    page.goto((tmp_path / "card.html").as_uri())
    boxes = page.locator("main b").evaluate_all("all => all.map(b => b.getBoundingClientRect())")
    assert len(boxes) == lines
    assert all(box["bottom"] <= 640 and box["right"] <= 360 for box in boxes)


def test_a_teachers_card_prints_her_words_and_no_file_name(tmp_path):
    words = sorted(bundled_set("everyday") - bundled_set("offensive"))[::110]
    (tmp_path / "class.txt").write_text("\n".join(words))
    lists = treegen.load_lists(tmp_path / "class.txt")
    save_card(check_card(PLAN, (), lists, bundled_list("everyday")), tmp_path / "c.pdf")
    (page,) = read_pdf(tmp_path / "c.pdf")
    assert "".join(words).upper() in page
    assert "“class”" in page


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
