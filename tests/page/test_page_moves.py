"""Ordinary handling of the page neither loses a game nor falsifies it."""

import json
import shutil
from pathlib import Path

import pytest
from helpers import bundled, slow
from phone import Phone, phone_in, rows_for

import treegen
from treegen.lists.wordlists import bundled_list

LOST = rows_for("wound", "bound", "found", "hound", "mound", "pound", "round")
FIXTURES = Path(__file__).parents[1] / "fixtures"
FIRST_SAVES = json.loads((FIXTURES / "page-0.1.0.json").read_text())
SECOND_SAVES = json.loads((FIXTURES / "page-0.3.0.json").read_text())
THIRD_SAVES = json.loads((FIXTURES / "page-0.4.0.json").read_text())
STORE = """([stored, inTab = {}]) => {
    sessionStorage.clear();
    localStorage.clear();
    for (const [name, value] of Object.entries(stored))
        localStorage.setItem(`treegen ${location.pathname} ${name}`.trim(), JSON.stringify(value));
    for (const [name, value] of Object.entries(inTab))
        sessionStorage.setItem(`treegen ${location.pathname} ${name}`, JSON.stringify(value));
}"""


@pytest.fixture
def address(page_of):
    return page_of("safe")


@pytest.fixture
def phone(browser, address):
    with phone_in(browser, permissions=["clipboard-read", "clipboard-write"]) as phone:
        yield phone.open(address)


def clipboard(phone):
    phone.shows("#sent", "Copied")
    return phone.page.evaluate("navigator.clipboard.readText()")


def test_a_later_tab_skips_no_board(phone):
    phone.set("Boards", 2)
    phone.press("Board 2")
    phone.colour("BYBBB")
    phone.press("Next board")
    assert (phone.fragment, phone.text("#board-name")) == ("", "Board 1 of 2")
    phone.colour("BBYBB")
    phone.press("Next word")
    assert phone.fragment == "caret=BBYBB,BYBBB&boards=2"


@pytest.mark.slow
def test_a_board_visited_for_a_mend_is_still_asked_for(phone, address):
    phone.open(address + "#caret=BBYBB,BYBBB").press("Play on from here", "Board 2")
    word = phone.guess
    phone.tile(1, 5).tap()
    phone.press("Done")
    assert phone.button("Next board").is_disabled()
    phone.press("Board 1")
    phone.play("BYBBB", "BBBYB")
    assert phone.fragment == f"caret=BBYBB,BYBBY,{word}=BYBBB,BBBYB&boards=2"


@pytest.mark.slow
def test_a_win_taken_back_asks_for_the_rows_that_its_board_missed(phone, address):
    phone.open(address + "#crane=GGGGG,BBBBB,moist=BGBBB").press("Play on from here")
    phone.press("Board 1, solved")
    phone.tile(1, 5).tap()
    phone.press("Done")
    assert phone.fragment == "crane=GGGGB,BBBBB&boards=2"
    phone.page.reload()
    assert phone.board.startswith("CRANE=GGGGB MOIST=-----")
    phone.press("All grey", "Next word")
    assert phone.fragment == "crane=GGGGB,BBBBB,moist=BBBBB,BGBBB&boards=2"


def test_undo_takes_one_step_and_redo_gives_it_back(phone):
    phone.set("Boards", 3)
    phone.play("BYBBB", "BBYBB")
    phone.press("Undo")
    assert (phone.board, phone.text("#board-name")) == ("CARET=--Y--", "Board 2 of 3")
    assert phone.button("Board 1, coloured").is_visible()
    phone.press("Undo", "Undo", "Undo")
    assert phone.board == "CARET=-----"
    phone.page.reload()
    phone.press(*["Redo"] * 4)
    phone.play("BBBYB")
    assert phone.fragment == "caret=BYBBB,BBYBB,BBBYB&boards=3"


@pytest.mark.slow
def test_an_earlier_word_is_changed_alone(phone, address):
    phone.open(address + "#crate=BBBBB,moist=BGBBB,fully=BBBBG").press("Play on from here")
    phone.press("Edit row 1")
    phone.page.keyboard.type("crxne\n")
    phone.shows("#problem", "not in the word list")
    assert phone.fragment.startswith("crate=")
    phone.page.keyboard.type("crane\n")
    assert phone.fragment == "crane=BBBBB,moist=BGBBB,fully=BBBBG"


def test_after_a_mend_it_asks_which_word_was_played(phone):
    phone.play("BYBBB")
    word, better = phone.guess, treegen.lookup(bundled("safe"), "BYYBB").guess
    phone.tile(1, 3).tap()
    assert phone.fragment == "caret=BYBBB"
    phone.press("Done")
    assert phone.text("#suggestion") == f"Did you play {word.upper()}?"
    phone.press("Yes, I did")
    assert phone.text("#suggestion") == f"You played {word.upper()}"
    phone.press("Undo", f"No, use {better.upper()}")
    assert phone.guess == better != word


@pytest.mark.slow
def test_an_earlier_row_is_retyped_by_keyboard(phone):
    phone.page.keyboard.type("bybbb\n")
    word = phone.guess.upper()
    for ending, pattern in (("Escape", "BYBBB"), ("Enter", "BYBBG")):
        phone.page.keyboard.press("ArrowUp")
        phone.page.keyboard.type("bybbgg")
        phone.page.keyboard.press(ending)
        assert phone.board == f"CARET={pattern} {word}=-----"


@pytest.mark.slow
def test_a_double_tap_on_done_does_not_press_what_takes_its_place(phone):
    phone.play("BYBBB")
    phone.colour("Y")
    phone.tile(1, 3).tap()
    phone.button("Done").dblclick(position={"x": 100, "y": 20})
    assert phone.fragment == "caret=BYYBB"


@pytest.mark.slow
def test_a_link_is_played_on_from_and_loses_no_game_or_setting(phone, address):
    phone.play("BYBBB")
    phone.open("about:blank").open(address + "#stare=BBBBB&mode=hard").page.reload()
    assert phone.guess == treegen.lookup(bundled("safe-hard"), "stare=BBBBB").guess
    phone.press("Play on from here")
    assert phone.reopen(address).fragment == "stare=BBBBB&mode=hard"
    for fragment in ("caret=BYBBB", "stare=BBBBB&mode=hard"):
        phone.press("Last game")
        assert phone.fragment == fragment
    phone.press("New game")
    assert (phone.guess, phone.field("Hard mode").is_checked()) == ("caret", False)


@pytest.mark.slow
def test_a_finished_game_keeps_its_mode(phone):
    phone.play("adieu=BYBBY", "stomp=BBYBB", "wound=GGGGG")
    phone.set("Hard mode", True)
    phone.press("Share")
    assert (clipboard(phone).split("\n")[0], phone.text("#breach")) == ("Wordle 3/6", "")
    phone.press("Play again")
    phone.shows("#mode", "Hard mode")


@pytest.mark.parametrize(
    ("fragment", "is_reader_hard", "mode"),
    [
        slow("stare=BBBBB&mode=hard", False, ["Hard mode"]),
        slow("stare=BBBBB", True, []),
        slow("crane=BYBBG,GBBBB&boards=2", True, []),
    ],
)
def test_a_copied_link_is_the_same_game(browser, phone, address, fragment, is_reader_hard, mode):
    phone.open(f"{address}#{fragment}").press("Copy link")
    with phone_in(browser) as reader:
        reader.open(address).set("Hard mode", is_reader_hard)
        reader.open(clipboard(phone))
        assert (reader.guess, reader.fragment) == (phone.guess, fragment)
        assert reader.page.locator("#mode:visible").all_text_contents() == mode


@pytest.mark.slow
def test_a_link_of_settings_alone_and_one_with_none(phone, address):
    assert phone.open(address + "#boards=4").text("#board-name") == "Board 1 of 4"
    phone.open(address + "#crane=BYBBG&boards=2").shows("#problem", "colours for 2 boards")
    phone.open(address + "#crane=BYBBG,BBBBB&mode=hard").shows("#problem", "for several boards")
    phone.open(address + "#crane=BYBBG&mode=strict").shows("#problem", "no “strict” mode")
    phone.press("New game")
    phone.set("Hard mode", True)
    phone.open(address + "#crane=BYBBG").shows("#mode", "Hard mode")


@pytest.mark.slow
def test_tabs_share_settings_and_keep_their_own_games(phone, address):
    other = Phone(phone.page.context.new_page()).open(address)
    phone.play("BYBBB")
    phone.set("High contrast", True)
    phone.set("Hard mode", True)
    other.shows("#mode", "Hard mode")
    other.play("crane=BBYBB")
    for tab, rows in ((phone, "caret=BYBBB"), (other, "crane=BBYBB")):
        tab.page.reload()
        assert tab.field("High contrast").is_checked()
        assert tab.fragment == f"{rows}&mode=hard"
        assert tab.button("Play on from here").is_hidden()


@pytest.mark.parametrize("begun", [1, slow(0)])
def test_a_second_tab_never_saves_over_later_rows(phone, address, begun):
    rows = rows_for("wound", "crane", "moist", "fully").split(",")
    phone.play(*rows[:begun])
    other = Phone(phone.page.context.new_page()).open(f"{address}#stare=BBBBB")
    phone.play(*rows[begun:])
    other.press("Back to mine")
    other.tile(4, 1).tap()
    assert phone.reopen(address).fragment == other.fragment == ",".join(rows)


def test_every_game_that_was_put_aside_can_be_brought_back(phone, address):
    phone.play("BYBBB")
    for link in ("stare=BBBBB", "crane=BBYBB"):
        phone.open(f"{address}#{link}").press("Play on from here")
    phone.reopen(address).press("Open")
    assert phone.fragment == "caret=BYBBB"
    assert phone.page.locator("#earlier bdi").all_inner_texts() == ["CRANE", "STARE"]


def test_rows_that_were_undone_for_a_mend_are_asked_about(phone):
    first, *later = rows_for("wound", "caret", "vinyl", "sound").split(",")
    phone.play("YBBBB", later[0])
    phone.type_word("sound")
    while phone.board != "CARET=Y----":
        phone.press("Undo")
    phone.play("BBBBB")
    phone.page.reload()
    phone.shows("#suggestion", "Did you play VINYL?")
    phone.press("Yes, I did", "Next word")
    assert phone.fragment == f"{first},{later[0]}"
    assert phone.guess == "sound"


def test_the_suggestion_does_not_inherit_the_colours_of_the_word_that_it_replaces(phone):
    phone.type_word("adieu")
    phone.colour("YG")
    phone.press("Use CARET instead")
    assert phone.board == "CARET=-----"


@pytest.mark.slow
def test_a_mend_in_hard_mode_takes_away_a_word_that_it_makes_illegal(phone):
    phone.set("Hard mode", True)
    phone.play("adieu=BBBBB")
    illegal = phone.guess.upper()
    phone.tile(1, 1).tap()
    at_once = "() => (document.getElementById('done').click(), document.body.innerText)"
    assert illegal not in "".join(phone.page.evaluate(at_once).split())
    assert phone.guess == treegen.lookup(bundled("safe-hard"), "adieu=YBBBB").guess


@pytest.mark.slow
def test_no_press_of_next_board_says_five_greys(phone):
    phone.set("Boards", 4)
    phone.colour("BYBBB")
    phone.button("Next board").dblclick()
    phone.press("Board 3")
    phone.button("Next board").tap(force=True)
    phone.colour("Y")
    assert phone.page.get_by_role("button", name="coloured").all_inner_texts() == ["1"]
    assert phone.button("Board 3, not confirmed").inner_text().split() == ["3", "?"]


@pytest.mark.slow
def test_eight_boards_keep_the_button_still_and_on_screen(phone, address):
    hidden = ["kefir", "mango", "wound", "apple", "tiger", "chess", "flint", "abbey"]
    played = ["caret", "solid", "bumpy", "vixen", "gawky", "fjord"]
    rows = [f"{word}={','.join(treegen.score(word, each) for each in hidden)}" for word in played]
    phone.open(f"{address}#{','.join(rows[:5])}").press("Play on from here")
    phone.type_word(played[5])
    place = phone.page.locator("#next").bounding_box()
    phone.page.keyboard.type("\n".join(rows[5].split("=")[1].split(",")))
    phone.page.mouse.dblclick(place["x"] + 20, place["y"] + 20)
    assert phone.fragment == ",".join(rows) + "&boards=8"
    suggested = phone.guess.upper()  # Read first, since this waits for the suggestion.
    assert phone.board.endswith(f" {suggested}=-----")
    assert phone.page.locator("#next").bounding_box() == place
    assert place["y"] + place["height"] <= 640
    assert 0 < phone.tile(7, 1).bounding_box()["y"] < place["y"] - 44


@pytest.mark.parametrize("word", ["gybed", slow("adieu")])
def test_a_word_typed_outside_the_field_is_played(phone, word):
    phone.page.keyboard.type(f"{word}\n")
    assert (phone.board, phone.fragment) == (f"{word.upper()}=-----", "")
    phone.page.keyboard.type("bbybb\n")
    assert phone.fragment == f"{word}=BBYBB"


def test_letters_among_the_colours_lose_nothing(phone):
    for stray in "aq":  # BA may start a word, and BQ cannot.
        phone.tile(1, 1).focus()
        phone.page.keyboard.type(f"b{stray}")
        phone.page.keyboard.press("Escape")
        assert phone.board == "CARET=B----"
    phone.page.keyboard.type("bybbbbound\n")
    assert phone.board == "BOUND=BYBBB"


@pytest.mark.slow
def test_high_contrast_names_its_own_colours(phone, address):
    phone.set("High contrast", True)
    texts = [phone.text("main")]
    phone.open(address + "#crane=GGGBG,doubt=BBBBB,slate=BBGGG").press("Play on from here")
    phone.shows("#slips", "make T blue")
    texts += [phone.text("main"), phone.page.locator("#board").inner_html()]
    assert "C, orange" in texts[-1]
    assert not [text for text in texts if "green" in text or "yellow" in text]


@pytest.mark.slow
def test_hints_only_hides_the_words_of_a_lost_game(phone, address):
    phone.set("Hints only", True)
    phone.open(f"{address}#{LOST}").shows("#suggestion", "Out of guesses")
    assert "WOUND" not in phone.text("main")
    phone.press("Show the words")
    phone.shows("#remaining", "WOUND")


@pytest.mark.slow
def test_every_word_left_can_be_seen(phone):
    phone.play("BYBBB")
    phone.page.locator("#answers").get_by_role("button", name="Show all").tap()
    shown = phone.page.locator("#answers li:not(.more)").all_inner_texts()
    answers, offensive = bundled("safe").lists.answers.words, bundled_list("offensive").words
    left = {word for word in answers if treegen.score("caret", word) == "BYBBB"}
    assert len(shown) > 24
    assert {word.split()[0].lower() for word in shown} == left.difference(offensive)


def test_after_the_game_it_shows_and_shares_how_it_went(phone, address, run):
    tree = bundled("safe")
    phone.open(f"{address}#{rows_for('pound', 'adieu', 'pound')}")
    left = sum(treegen.score("adieu", word) == "BYBBY" for word in tree.lists.answers.words)
    phone.shows("#turns", f"ADIEU{left} likely words left")
    phone.press("Share")
    assert clipboard(phone) == f"Wordle 2/6\n\n⬛🟨⬛⬛🟨 {left} left\n🟩🟩🟩🟩🟩"

    phone.open(f"{address}#{rows_for('pound', *tree.games()['pound'])}")
    phone.set("High contrast", True)
    phone.page.evaluate("() => { navigator.share = async ({ text }) => (window.shared = text); }")
    phone.press("Share")
    assert "🟧" in (shared := phone.page.evaluate("shared"))
    assert json.loads(run("lookup", "-", "--json", input=shared).stdout)["candidates"] == ["pound"]


def check_it_opens(browser, phone, address, saved, stored):
    """Only a suggested word that was not stored may differ, and then the page says so."""
    for suffix in (f"#{saved['fragment']}", ""):
        phone.page.evaluate(STORE, [stored])
        phone.reopen(address + suffix)
        expected = saved["board"]
        if saved.get("lacks word"):
            phone.shows("#problem", "may have suggested another word")
            word = treegen.lookup(bundled("safe"), saved["fragment"]).guess
            expected = expected[:-11] + word.upper() + expected[-6:]
        else:
            assert phone.text("#problem") == ""
        assert phone.board.replace("-", "B") == expected
        assert phone.button("Back to mine").is_hidden()
    with phone_in(browser) as reader:
        assert reader.open(f"{address}#{saved['fragment']}").fragment.startswith(saved["fragment"])


@pytest.mark.parametrize("name", ["own words", *map(slow, list(FIRST_SAVES)[1:])])
def test_what_the_first_release_saved_still_opens(browser, phone, address, name):
    saved = FIRST_SAVES[name] | {"lacks word": name == "suggested words"}
    check_it_opens(browser, phone, address, saved, {"": saved["stored"]})
    settings = phone.page.evaluate("modules.settings.settings")
    assert settings.items() >= saved["stored"]["settings"].items()
    if previous := saved["stored"]["previous"]:
        phone.press("Last game")
        assert phone.fragment == previous


@pytest.mark.parametrize("name", [*map(slow, SECOND_SAVES)])
def test_what_the_second_format_saved_still_opens(browser, phone, address, name):
    saved = SECOND_SAVES[name] | {"lacks word": name == "word not stored"}
    check_it_opens(browser, phone, address, saved, saved["stored"])
    assert not phone.board.endswith("=BBBBB")
    past = saved["stored"].get("past answers", {"words": []})["words"]
    listed = phone.page.locator("#past-list").input_value().lower().split()
    assert listed == sorted(word for word, _ in past)
    first_word = phone.field("First word").input_value().lower()
    assert first_word == saved["stored"].get("firstWord", "")


@pytest.fixture
def after_update(browser, address, tmp_path):
    """Open the page where an earlier one left this in the browser's storage, and in the tab's."""

    def update(stored, in_tab, fragment=""):
        path.write_text("")
        phone.open(f"{path.as_uri()}#{fragment}").page.evaluate(STORE, [stored, in_tab])
        shutil.copy(address.removeprefix("file://"), path)
        phone.page.reload()
        return phone

    path = tmp_path / "wordle.html"
    with phone_in(browser, is_new=True) as phone:
        yield update


@pytest.mark.parametrize("name", ["suggested words", *map(slow, list(THIRD_SAVES)[1:])])
def test_what_the_third_format_saved_still_opens(after_update, name):
    saved, stored = THIRD_SAVES[name], THIRD_SAVES[name]["stored"]
    phone = after_update(stored, saved["tab"] | {"game": stored["game"]}, saved["fragment"])
    assert (phone.board, phone.text("#problem")) == (saved["board"], "")
    assert phone.page.locator("#welcome").is_hidden()
    assert phone.reopen(phone.page.url.split("#")[0]).fragment == saved["fragment"]
    settings = phone.page.evaluate("modules.settings.settings")
    assert all(settings[key] == stored[key] for key in settings.keys() & stored.keys())
    if name == "suggested words":
        phone.press("Undo", "Undo", "Last game")
        assert phone.fragment == "adieu=BYBBB"
    if stored.get("cleared answers"):
        phone.submit_past("", "Put back the cleared words")
    words = stored.get("past answers", {}).get("words", []) + stored.get("cleared answers", [])
    listed = phone.page.locator("#past-list").input_value().lower().split()
    assert listed == sorted(word for word, _ in words)


@pytest.mark.slow
def test_old_tabs_that_took_one_game_two_ways_keep_both(after_update):
    one, other = (THIRD_SAVES[name]["stored"]["game"] for name in ("edit", "won"))
    other = json.loads(json.dumps(other).replace(other["present"]["id"], one["present"]["id"]))
    phone = after_update({"game": other}, {"game": one})
    assert phone.fragment == "caret=BYBBB"
    phone.press("Last game")
    assert phone.fragment == "wound=GGGGG"


@pytest.mark.slow
def test_it_plays_with_damaged_storage_and_with_none(phone, address):
    phone.play("BYBBB")
    phone.page.evaluate(
        """() => [localStorage, sessionStorage].forEach((area) =>
            Object.keys(area).forEach((key) => area.setItem(key, '{"past":[],"present":7}')))"""
    )
    assert phone.open("about:blank").open(address).board == "CARET=-----"
    phone.page.add_init_script("Storage.prototype.setItem = () => { throw new Error(); }")
    phone.page.reload()
    phone.play("BBYBB")
    phone.page.reload()
    assert phone.board.startswith("CARET=BBYBB ")
    assert phone.button("Play on from here").is_hidden()


@pytest.mark.slow
def test_a_browser_that_knows_no_worker_src_gets_advice(phone, address, tmp_path):
    html = Path(address.removeprefix("file://")).read_text(encoding="utf-8")
    (tmp_path / "old.html").write_text(html.replace("worker-src", "unknown-src"), encoding="utf-8")
    phone.open((tmp_path / "old.html").as_uri() + "#adieu=BYBBY")
    assert phone.guess == treegen.lookup(bundled("safe"), "adieu=BYBBY").guess


@pytest.mark.slow
@pytest.mark.parametrize("damage", ["const modules = ;", "const modules = {}; matchMedia = null;"])
def test_a_failure_to_start_shows_a_sentence(phone, address, tmp_path, damage):
    assert phone.page.locator("#not-started").is_hidden()
    html = Path(address.removeprefix("file://")).read_text(encoding="utf-8")
    damaged = damage.join(html.rsplit("const modules = {};", 1))
    (tmp_path / "bad.html").write_text(damaged, encoding="utf-8")
    assert "could not start" in phone.open((tmp_path / "bad.html").as_uri()).text("body")
    assert phone.page.locator("main").is_hidden()
    phone.errors.clear()
