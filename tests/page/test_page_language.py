"""The page of a game with its own language and its own list of words."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from babel.messages.pofile import read_po
from phone import phone_in, rows_for

import treegen
from treegen.wording import FOLDER

WORDS = "abend apfel blume brief farbe insel kerze lampe nacht regen salat stern tisch wolke"
#: All that can be read or heard, whether or not it is on show.
TEXTS = """() => [...document.querySelectorAll("title, body :not(script)")].flatMap((each) => [
    ...[...each.childNodes].filter((node) => node.nodeType === 3).map((node) => node.data),
    ...["aria-label", "title", "placeholder"].map((name) => each.getAttribute(name) ?? ""),
]).join(" ")"""


@pytest.fixture(scope="module")
def tree(tmp_path_factory):
    path = tmp_path_factory.mktemp("lists") / "liste.txt"
    path.write_text("\n".join(WORDS.split()))
    weights = {word: 1 + place for place, word in enumerate(WORDS.split())}
    lists = treegen.load_lists(path, weights=weights)
    return treegen.build(lists, treegen.Options(prefix=("salat",), strategy="entropy"))


def page_in(language, tree, folder):
    treegen.save_page(replace(tree, lists=replace(tree.lists, language=language)), folder)
    return (folder / "index.html").as_uri()


def words_in(texts):
    return set(re.findall(r"[^\W\d]{2,}", re.sub(r"\{\w+\}", "", " ".join(texts)).lower()))


def tap(phone, selector):
    phone.pause()
    phone.page.locator(selector).tap(force=True)  # A dimmed button says what it lacks.


def test_a_german_page_has_no_english(browser, tree, tmp_path):
    with Path(FOLDER, "de.po").open("rb") as file:
        messages = [each for each in read_po(file) if each.id]
    english, german = (
        words_in(text if isinstance(text, str) else " ".join(text) for text in texts)
        for texts in ([each.id for each in messages], [each.string for each in messages])
    )
    with phone_in(browser, is_new=True) as phone:
        page = phone.open(page_in("de", tree, tmp_path)).page
        seen = [page.evaluate(TEXTS)]
        for step in ("#want-hints", "#next-hint", "#reveal", "#next", "#all-grey", "#next"):
            tap(phone, step)
            seen.append(page.evaluate(TEXTS))
        phone.type_word("birke")
        tap(phone, "#got-it")
        phone.shows("#turns", "BIRKE war")
        seen.append(page.evaluate(TEXTS))
        assert words_in(seen) & (english - german | {"past", "liste", "txt"}) == set()
        assert page.locator("html").get_attribute("lang") == "de"
        assert re.search(r"etwa \d,\d Versuche", seen[0])
        assert "".join(page.locator("[data-key]").all_inner_texts()).startswith("QWERTZ")
    assert '"lang": "de"' in (tmp_path / "manifest.webmanifest").read_text()
    page_in("fr", tree, tmp_path)  # It knows the folder for its own, in any language.


def test_a_word_that_the_list_lacks_is_taken_and_may_win(browser, tree, tmp_path):
    address = page_in("", tree, tmp_path)
    with phone_in(browser) as phone:
        phone.open(address).play(rows_for("birke", "quarz"))
        phone.shows("#unlisted", tree.lists.remark_on("quarz"))
        phone.play(rows_for("birke", "brief"))
        phone.shows("#suggestion", "No word fits")
        phone.shows("#unlisted", "the word list lacks the answer")
        phone.type_word("birke")
        phone.press("That was it")
        board = rows_for("birke", "quarz", "brief", "birke").upper().replace(",", " ")
        for link in (None, f"{address}#{phone.fragment}", f"{address}#quarz,brief,birke"):
            with phone_in(browser) as other:
                reader = other.open(link) if link else phone.reopen(address)
                assert reader.board == board
                reader.shows("#suggestion", "Solved in 3!")
                reader.shows("#turns", "BIRKE was the only answer left.")
                assert reader.page.locator("#own-game").is_hidden()
        phone.open(f"{address}#birkя=BBBBB").shows("#problem", "not in the word list")


@pytest.mark.parametrize("left", ["1.234 übrig", "1\u202f234 restants", "7 restantes", "1 rimasta"])
def test_a_shared_game_is_read_in_any_language(tree, run, tmp_path, left):
    treegen.save(tree, tmp_path / "tree.json")
    shared = f"Wordle X/6\n\n⬛⬛🟩⬛⬛ {left}\n"
    assert "WOLKE" in run("lookup", "--tree", "tree.json", "-", input=shared).stdout.upper()


def test_a_page_made_with_no_history_starts_without_past_answers(browser, run, tmp_path):
    run("page", "--history", "", "-o", "page.html")
    with phone_in(browser) as phone:
        phone.open((tmp_path / "page.html").as_uri())
        phone.shows("#past-in-use", "The advice uses no past answers.")
        phone.set("Old puzzle or another site", False)
        phone.page.reload()
        phone.shows("#past-in-use", "past answers, up to")
