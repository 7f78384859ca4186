"""Playing on the page, by touch and by keyboard, in real Chromium."""

import random
from datetime import datetime, timedelta

import pytest
from helpers import build, bundled, slow
from phone import PAUSE_MS, phone_in, rows_for

import treegen

LOST = rows_for("wound", "bound", "found", "hound", "mound", "pound", "round")


@pytest.fixture
def phone(browser):
    with phone_in(browser) as phone:
        yield phone
        assert [url for url in phone.requests if not url.endswith(".html")] == []


@pytest.fixture
def safe(phone, page_of):
    return phone.open(page_of("safe"))


@pytest.fixture
def open_words(phone, tmp_path):
    def open_list(words, name="words.txt", title=None):
        (tmp_path / name).write_text("\n".join(words), encoding="utf-8")
        treegen.save_page(build([tmp_path / name]), tmp_path / "own.html", title=title)
        return phone.open((tmp_path / "own.html").as_uri())

    return open_list


@pytest.mark.parametrize("name", ["safe", slow("safe-hard")])
def test_whole_games_by_keyboard_follow_the_tree(safe, name):
    safe.set("Hard mode", name == "safe-hard")
    safe.press("New game")
    games = bundled(name).games()
    for word in random.Random(0).sample(bundled(name).lists.answers.words, 4):
        assert safe.solve_by_keyboard(word) == games[word]
        safe.button("New game").press("Enter")


def test_an_own_first_word_is_advised_as_lookup_does_and_opens_no_other_game(safe):
    safe.play("adieu=BYBBY")
    assert safe.guess == treegen.lookup(bundled("safe"), "adieu=BYBBY").guess
    assert len(safe.solve_by_keyboard("wound")) <= 5
    safe.press("New game")
    assert safe.guess == "caret"


@pytest.mark.smoke
def test_a_game_by_the_advice_takes_its_colours_and_a_press_for_each_row(safe):
    words = bundled("safe").games()["wound"]
    safe.play(*(treegen.score(word, "wound") for word in words[:-1]))
    safe.press("That was it")
    assert safe.fragment == rows_for("wound", *words)
    assert safe.page.evaluate("document.getAnimations().length")
    safe.page.emulate_media(reduced_motion="reduce")
    safe.press("Reopen", "That was it")
    safe.shows("#suggestion", "Solved")
    assert not safe.page.evaluate("document.getAnimations().length")


def test_the_keyboard_types_into_the_row_and_shows_what_is_known(safe):
    for key in ["E", "X", "Backspace", *"ERIE"]:
        safe.page.locator("#keyboard").get_by_role("button", name=key, exact=True).tap()
    safe.play("YBBBG")
    known = safe.page.locator("#keyboard [data-key][aria-label]")
    labels = [key.get_attribute("aria-label") for key in known.all()]
    assert (safe.fragment, labels) == ("eerie=YBBBG", ["E, green", "R, grey", "I, grey"])
    suggested = safe.board
    for typed, erased in (("s", 1), ("style", 5)):
        safe.type_word(typed)
        safe.press(*["Backspace"] * erased)
        assert safe.board == suggested


def test_the_keys_are_the_games_alphabet(safe):
    english = "abcdefghijklmnopqrstuvwxyz"
    layouts = {
        english + "ñ": "qwertyuiop asdfghjklñ zxcvbnm",
        english + "äöü": "qwertzuiopü asdfghjklöä yxcvbnm",
        english + "łą": "ął qwertyuiop asdfghjkl zxcvbnm",
        "абвгдежзийклмнопрстуфхцчшщъыьэюя": "йцукенгшщзхъ фывапролджэ ячсмитьбю",
        "0123456789+-*/=": "1234567890 +-*/=",
        "ბაგდევზთიკლმ": "აბგდევ ზთიკლმ",
    }
    found = safe.page.evaluate(
        """(alphabets) => alphabets.map((each) =>
            modules.keyboard.layoutOf(new Set(each)).map((row) => row.join("")).join(" "))""",
        list(layouts),
    )
    assert found == list(layouts.values())


def test_a_game_is_reviewed_from_its_words_and_ends_with_treegens_own(safe, page_of):
    safe.play("BYBBB")
    safe.press("Review a game")
    safe.type_word("cranemoi")
    safe.page.reload()
    safe.type_word("stwound")
    safe.press("That was it")
    assert safe.fragment == rows_for("wound", "crane", "moist", "wound")
    own = [row.guess.upper() for row in treegen.solve(bundled("safe"), "wound")]
    safe.shows("#own-game", f"solved it in {len(own)}")
    assert safe.page.locator("#own-rows li").all_text_contents() == own
    safe.press("Review a game")
    safe.page.keyboard.type("bound\nfound\nhound\nmound\npound\nround\n")
    safe.shows("#suggestion", "What was the answer?")
    safe.page.keyboard.type("wound\n")
    assert safe.fragment == f"{LOST}&answer=wound"
    safe.press("Back to mine")
    assert safe.fragment == "caret=BYBBB"
    safe.open(f"{page_of('safe')}#crane,moist,pound").shows("#suggestion", "Solved in 3!")
    assert safe.fragment == rows_for("pound", "crane", "moist", "pound")


def test_the_first_word_is_a_setting(safe):
    for typed, guess in (("Adieu", "adieu"), ("adiex", "adieu"), ("", "caret")):
        safe.set("First word", typed)
        problem = safe.page.locator("#first-word-problem").text_content()
        assert ("not in the word list" in problem) == (typed == "adiex")
        assert safe.guess == guess
        safe.play("BYBBB")
        safe.press("New game")
        assert safe.guess == guess


def test_a_word_outside_the_tree_is_found(phone, page_of):
    phone.open(page_of("original")).shows("footer", "lacks 48 real answers")
    assert len(phone.solve_by_keyboard("gizmo")) <= 6


def test_a_reload_keeps_everything(safe, page_of):
    safe.play("adieu=BYBBB", "molds=BGBYB")
    safe.type_word("donor")
    safe.colour("YG")
    safe.set("Theme", "dark")
    safe.set("High contrast", True)
    assert safe.page.url.endswith("#adieu=BYBBB,molds=BGBYB")
    for reopen in (safe.page.reload, lambda: safe.open("about:blank").open(page_of("safe"))):
        reopen()
        assert safe.board == "ADIEU=BYBBB MOLDS=BGBYB DONOR=YG---"
        assert safe.page.locator("html.contrast[data-theme=dark]").count() == 1


def test_an_earlier_tile_changes_alone(safe):
    safe.play("crane=BBBBB", "moist=BGBBB", "fully=BBBBG")
    fourth = safe.guess.upper()
    safe.colour("Y")
    safe.tile(1, 2).tap()
    safe.press("Done")
    assert safe.board == f"CRANE=BYBBB MOIST=BGBBB FULLY=BBBBG {fourth}=Y----"


def test_hard_mode_names_the_broken_rule(phone, page_of):
    phone.open(page_of("hard")).play("tarse=GGBYG")
    phone.type_word("mound")
    phone.shows("#problem", "not allowed in hard mode. Letter 1 must be T")
    assert phone.page.url.endswith("#tarse=GGBYG&mode=hard")
    phone.type_word("table")
    phone.shows("#problem", "must contain S")


def test_six_rows_end_the_game(safe, page_of):
    safe.open(f"{page_of('safe')}#{LOST}").shows("#suggestion", "Out of guesses")
    assert "SOUND" in safe.text("#remaining")
    assert "WOUND" in safe.text("#remaining")
    safe.page.keyboard.type("bound")
    safe.shows("#problem", "does not fit")
    safe.page.keyboard.type("wound")
    safe.shows("#suggestion", "It was WOUND")
    assert (safe.board, safe.fragment) == (LOST.upper().replace(",", " "), f"{LOST}&answer=wound")


def test_it_says_when_a_win_is_not_certain(safe, page_of):
    safe.play("BYBBB")
    assert safe.text("#risk") == ""
    safe.open(f"{page_of('safe')}#{LOST.rsplit(',', 1)[0]}").shows("#risk", "chance of losing")


def test_a_double_press_plays_one_row_and_moves_nothing(safe):
    place = safe.button("Next word").bounding_box()
    safe.colour("BYBBB")
    safe.button("Next word").dblclick()
    assert safe.board == f"CARET=BYBBB {safe.guess.upper()}=-----"
    assert safe.button("Next word").bounding_box() == place
    safe.button("Undo").tap()
    safe.page.keyboard.type("bybbb\n\n")
    assert safe.page.url.endswith("#caret=BYBBB")
    safe.page.wait_for_timeout(PAUSE_MS)
    safe.page.keyboard.press("Enter")
    safe.shows("#problem", "press All grey")
    safe.button("All grey").dblclick()
    assert safe.fragment == "caret=BYBBB"
    word = safe.guess
    safe.button("Next word").tap()
    assert safe.fragment == f"caret=BYBBB,{word}=BBBBB"


def test_undo_shows_one_word(safe):
    safe.play("adieu=BYBBB")
    safe.button("Undo").tap()
    assert (safe.board, safe.guess) == ("ADIEU=-Y---", "adieu")
    assert safe.text("#suggestion") == "Your word: ADIEU"


def test_a_new_game_can_be_taken_back(safe):
    safe.play("BYBBB")
    safe.button("New game").dblclick()
    safe.page.reload()
    assert safe.board == "CARET=-----"
    safe.button("Last game").tap()
    assert safe.board.startswith("CARET=BYBBB ")


def test_slips_are_marked_and_mended(safe):
    safe.play("crane=GGGBG", "doubt=BBBBY", "slate=BYGGG")
    safe.shows("#suggestion", "No word fits")
    assert safe.tile(3, 2).get_attribute("aria-label") == "L, yellow, perhaps grey"
    safe.button("Row 3: make L grey").tap()
    assert safe.guess == "crate"


def test_a_win_marks_every_wrong_tile(safe):
    safe.play("moist=YBBBB", "crane=BBBBB", "pound=GGGGG")
    assert safe.page.locator(".tile:not([data-slip=''])").count() == 3
    safe.press("Mend the 3 marked tiles to fit POUND")
    assert safe.fragment == rows_for("pound", "moist", "crane", "pound")


@pytest.mark.slow
def test_a_slip_may_be_in_a_word_that_was_typed(safe):
    safe.play("crane=GGGBG", "doubt=BBBBY", "slate=BYGGG")
    safe.shows("#typed-doubt", "a word that you typed: CRANE, DOUBT, SLATE")
    safe.press("Edit row 3")
    safe.page.keyboard.type("irate\n")
    assert safe.fragment.endswith("irate=BYGGG")


@pytest.mark.slow
def test_no_mend_is_offered_that_makes_a_played_row_illegal(safe, page_of):
    offered = {}
    for mode in ("normal", "hard"):
        safe.open(f"{page_of('safe')}#crane=BBBBB,moist=BBBBB,dully=BBBBB&mode={mode}")
        safe.press("Play on from here")
        offered[mode] = safe.page.locator("#slips button").all_inner_texts()
    assert set(offered["hard"]) < set(offered["normal"])
    for mend in offered["hard"]:
        safe.press(mend)
        assert safe.text("#breach") == ""
        safe.press("Undo")


def test_keys_go_to_the_tile_in_focus(safe):
    safe.tile(1, 3).focus()
    safe.page.keyboard.type("g")
    assert safe.board == "CARET=--G--"
    safe.page.keyboard.type("yyg")  # The last has no tile left to go to.
    safe.page.keyboard.press("Backspace")
    assert safe.board == "CARET=--GY-"
    safe.button("New game").press("Enter")
    safe.page.keyboard.type("bby\n")
    assert safe.page.url.endswith("#caret=BBYBB")


def test_an_own_word_by_keyboard_alone(safe):
    safe.page.keyboard.type("crxne\n")
    safe.shows("#problem", "not in the word list")
    for _ in "xne":
        safe.page.keyboard.press("Backspace")
    safe.page.keyboard.type("ane\nbybbg\n")
    assert safe.page.url.endswith("#crane=BYBBG")


def test_a_new_day_offers_a_new_game(safe):
    safe.play("BYBBB")
    assert not safe.button("Start today’s").is_visible()
    safe.page.clock.set_fixed_time(datetime.now() + timedelta(days=2))
    safe.page.reload()
    assert safe.board.startswith("CARET=BYBBB ")
    safe.button("Start today’s").tap()
    assert safe.board == "CARET=-----"


@pytest.mark.parametrize(
    ("fragment", "cause"),
    [
        ("<img src=x>=BBBBB", "“<IMG SRC=X>” has 11 letters"),
        slow("adieu=BYB", "is not a word, then ="),
        slow("pound,crane,pound", "the game ended at row 1"),
        slow(LOST + "&answer=crane", "does not fit"),
        slow("zzzzz=BBBBB", "not in the word list"),
        ("adieu=%E0%A4", "Part of it is missing"),
        slow(LOST + ",wound=GGGGG", "more than 6 rows"),
    ],
)
def test_a_bad_link_gets_a_message_and_loses_nothing(safe, page_of, fragment, cause):
    safe.play("BYBBB")
    safe.open(f"{page_of('safe')}#{fragment}").shows("#problem", cause)
    assert safe.page.locator("img").count() == 0
    assert safe.board.startswith("CARET=BYBBB ")


def test_offensive_words_are_only_counted(safe, page_of):
    safe.open(f"{page_of('safe')}#{rows_for('whore', 'chore')}").shows("#remaining", "SHORE")
    safe.shows("#remaining", "not shown")
    assert "WHORE" not in safe.page.locator("#remaining").text_content()


def test_hebrew_runs_from_right_to_left(open_words):
    phone = open_words(["שלום", "חלום", "ספרא"])
    assert phone.tile(1, 1).inner_text() == phone.guess[0]
    assert phone.tile(1, 1).bounding_box()["x"] > phone.tile(1, 4).bounding_box()["x"]
    phone.solve_by_keyboard("ספרא")
    board = phone.board
    phone.page.reload()
    assert (phone.board, phone.text("#problem")) == (board, "")


@pytest.mark.slow
def test_long_words_and_markup_in_a_name(open_words):
    name = "<img src=x> <!--<script>.txt"
    phone = open_words(["достижение", "страßenbau"], name, title=name)
    phone.shows("h1", name)
    assert "img" not in phone.text("footer")
    phone.solve_by_keyboard("страßenbau")
    assert phone.page.evaluate("document.documentElement.scrollWidth") <= 320


@pytest.mark.slow
def test_hints_only_hides_each_suggestion_until_it_is_tapped(safe):
    def board_top():
        return safe.page.evaluate(
            "document.getElementById('board').getBoundingClientRect().top + scrollY"
        )

    top = board_top()
    safe.set("Hints only", True)
    safe.button("Next word").tap(force=True)
    safe.shows("#problem", "Type the word")
    safe.play("crane=BBBYB")
    safe.page.reload()
    advice = treegen.lookup(bundled("safe"), "crane=BBBYB", hint=True)
    safe.shows("#letters", ", ".join(advice.letters).upper())
    assert safe.board == "CRANE=BBBYB =-----"
    assert safe.page.locator("#remaining").is_hidden()
    assert board_top() == top
    safe.page.locator("#reveal").tap()
    assert safe.guess == treegen.lookup(bundled("safe"), "crane=BBBYB").guess
    safe.play(treegen.score(safe.guess, "sunny"))
    assert safe.page.locator("#reveal").is_visible()


@pytest.mark.slow
def test_a_probable_slip_is_offered_while_play_goes_on(safe, page_of):
    safe.open(f"{page_of('safe')}#quick=GGGGB").shows("#doubt", "more probable")
    assert safe.guess == "quich"
    safe.press("Play on from here", "Row 1: make K green")
    assert safe.text("#doubt") == ""
    safe.shows("#suggestion", "Solved in 1!")
