"""Past answers on the page: read as Python reads them, kept, and advised by as lookup does."""

import json
import random
from pathlib import Path

import pytest
from helpers import bundled, slow
from phone import phone_in, rows_for
from playwright.sync_api import expect

import treegen
from treegen.errors import InputError
from treegen.lists.past import parse_past
from treegen.lists.wordlists import History, WordList, bundled_list
from treegen.play.game.history import known_past

CASES = json.loads((Path(__file__).parents[1] / "lists/history_cases.json").read_text("utf-8"))
HISTORY = sorted(random.Random(0).sample(bundled_list("original").words, 1500))
READ = """(texts) => texts.map((text) => {
    try {
        const { answers, days, unknown, leftOut, skipped, undated } = modules.past.parsePast(text);
        return [answers, days, unknown, leftOut, skipped.length, undated.length];
    } catch (error) {
        return error.message;
    }
})"""


@pytest.fixture
def phone(browser, page_of):
    with phone_in(browser, permissions=["clipboard-read", "clipboard-write"]) as phone:
        yield phone.open(page_of("safe"))
        assert [url for url in phone.requests if not url.endswith(".html")] == []


def listed(phone):
    return phone.page.locator("#past-list").input_value().lower().split()


def test_the_shared_cases_are_read_alike(phone):
    results = phone.page.evaluate(READ, [case["text"] for case in CASES])
    for case, found in zip(CASES, results, strict=True):
        if "refused" in case:
            assert case["refused"] in found
        else:
            assert found[0] == case["answers"], case


def test_mixtures_of_the_cases_are_read_alike(phone):
    generator, lists = random.Random(0), bundled("safe").lists
    lines = [line for case in CASES for line in case["text"].splitlines()]
    texts = [case["text"] for case in CASES] + [
        generator.choice(["\n", "\n", "\n", " ", ",", "\t"]).join(
            generator.choice([str, str, str, str.upper, str.lower, str.title])(line)
            for line in generator.sample(lines, generator.randint(1, 4))
        )
        for _ in range(1500)
    ]
    for text, found in zip(texts, phone.page.evaluate(READ, texts), strict=True):
        try:
            *read, skipped, undated = parse_past(text, "it", lists)
        except InputError:
            assert isinstance(found, str), text
        else:
            assert found == [*read, len(skipped), len(undated)], text


@pytest.mark.parametrize(
    ("tree", "rows"),
    [("safe", "caret=BYBBB"), slow("safe", "adieu=BBBYB"), slow("safe-hard", "adieu=BBBBB")],
)
def test_it_advises_as_lookup_does(phone, page_of, tree, rows):
    assert phone.submit_past(" ".join(HISTORY)) == "Read 1,500 past answers."
    phone.set("Hard mode", tree == "safe-hard")
    phone.open("about:blank").open(f"{page_of('safe')}#{rows}").press("Play on from here")
    advice = treegen.lookup(bundled(tree), rows, history=HISTORY)
    assert phone.guess == advice.guess != treegen.lookup(bundled(tree), rows).guess
    answer = next(word for word in advice.candidates if word in HISTORY)
    phone.solve_by_keyboard(answer)
    played = ""
    for row in phone.fragment.split("&")[0].split(","):
        if played:
            assert row[:5] == treegen.lookup(bundled(tree), played, history=HISTORY).guess
        played += f" {row}"


KNOWN = """([own, cases]) => cases.map(([isBundled, given, game]) => {
    const { knownPast, extentOf } = modules.history;
    const treesOwn = { words: new Set(own), days: [], isBundled };
    const past = knownPast(treesOwn, { ...given, words: new Set(given.words) }, game);
    return [[...past.words].sort(), past.days, extentOf(past, treesOwn).total];
})"""


def test_a_game_knows_the_past_answers_that_it_does_in_python(phone, monkeypatch):
    generator, words, cases, expected = random.Random(2), "abcdefghij", [], []
    monkeypatch.setattr("treegen.lists.days.today", lambda: 6)
    monkeypatch.setattr(WordList, "is_bundled", property(lambda self: self.name != "own"))
    for _ in range(600):
        own = WordList(generator.choice(["own", "played-2025"]), tuple("abc"))
        numbers = sorted(generator.sample(range(9), generator.randint(0, 5)))
        days = tuple((number, generator.choice(words)) for number in numbers)
        held = {*generator.sample(words, generator.randint(0, 2)), *(word for _, word in days)}
        given = History("given", tuple(sorted(held)), days)
        day, hidden = generator.choice([None, None, 2, 5, 6]), generator.choice([None, *words])
        game = {"today": 6, "day": day, "hidden": hidden}
        cases.append([own.is_bundled, {"words": given.words, "days": days}, game])
        past = known_past(own, given, day, hidden)
        total = len(past.days) + len(past.undated)
        expected.append([list(past.words), list(map(list, past.days)), total])
    assert phone.page.evaluate(KNOWN, [list("abc"), cases]) == expected


def test_a_game_goes_by_the_answers_before_its_own_day(browser, tmp_path):
    """At 01:00 UTC on 2 March it is still 1 March, puzzle 1716, in New York."""
    (tmp_path / "past.csv").write_text("2026-02-28,wound\n2026-03-01,mound\n")
    treegen.save_page(bundled("safe"), tmp_path / "page.html", history=tmp_path / "past.csv")
    with phone_in(browser, timezone_id="America/New_York") as phone:
        phone.page.clock.set_fixed_time("2026-03-02T01:00:00Z")
        phone.open((tmp_path / "page.html").as_uri()).play("BYBBB")
        assert listed(phone) == ["wound"]
        phone.page.clock.set_fixed_time("2026-03-02T06:00:00Z")
        phone.page.reload()
        phone.press("Keep it")
        phone.shows("#past-in-use", "1,565 past answers, up to 28 February 2026.")
        phone.press("New game")
        phone.shows("#past-in-use", "1,566 past answers, up to 1 March 2026.")


def test_an_old_puzzle_is_played_with_none(phone):
    phone.shows("#past-in-use", "1,564 past answers, up to 29 September 2025.")
    phone.submit_past("wound")
    phone.set("Old puzzle or another site", True)
    phone.shows("#past-in-use", "no past answers")
    games = [treegen.solve(bundled("safe"), "rebut", history=each) for each in ((), ["wound"])]
    none, some = (tuple(row.guess for row in game) for game in games)
    assert phone.solve_by_keyboard("rebut") == none != some
    assert phone.fragment.endswith("&history=none")
    assert listed(phone) == ["wound"]


def test_a_longer_history_changes_no_review_and_brings_back_no_cleared_word(phone, tmp_path):
    def publish(count):
        treegen.save_page(bundled("safe"), tmp_path / "page.html", history=HISTORY[:count])
        return phone.open("about:blank").open((tmp_path / "page.html").as_uri())

    publish(3).play("fuzzy=BYBBB", "mound=BGGGG", "wound=GGGGG")
    expect(phone.page.locator("#review")).not_to_contain_text("…")
    review = phone.text("#review")
    assert publish(1400).text("#review") == review
    phone.submit_past("", "Clear")
    assert listed(publish(1500)) == []
    phone.submit_past("", "Put back the cleared words")
    assert listed(phone) == sorted({*HISTORY, "wound"})


def test_a_whole_page_gives_its_dated_answers_and_names_the_rest(phone):
    note = phone.submit_past("Games\n986 FORTY\n987 URBAN\n988 STATE\nTerms")
    assert listed(phone) == ["forty", "state", "urban"]
    assert "Left out “GAMES”, “TERMS”." in note


def test_a_win_joins_the_list_unless_it_is_taken_back(phone):
    phone.submit_past("cigar")
    phone.play("wound=GGGGG")
    assert listed(phone) == ["cigar", "wound"]
    phone.press("Reopen")
    phone.shows("#problem", "WOUND is out of your past answers")
    assert listed(phone) == ["cigar"]
    phone.press("Finish", "Take it out")
    phone.page.reload()
    assert listed(phone) == ["cigar"]
    phone.press("Add WOUND to your past answers", "Play again")
    phone.play("mound=BGGGG")
    phone.shows("#answers", "WOUND played")


@pytest.mark.slow
def test_a_green_row_counts_unconfirmed_and_undo_stops_at_the_new_game(phone):
    phone.submit_past("cigar")
    phone.colour("GGGGG")
    phone.press("New game")
    assert phone.button("Undo").is_disabled()
    phone.press("Last game")
    phone.shows("#suggestion", "Solved in 1!")
    assert listed(phone) == ["caret", "cigar"]


@pytest.mark.slow
def test_a_reload_loses_no_cleared_word_nor_its_day_nor_what_is_being_typed(phone):
    phone.submit_past("986 FORTY\n987 URBAN")
    phone.submit_past("", "Clear")
    phone.submit_past("cigar")
    phone.play("BYBBB")
    phone.tile(1, 1).tap()
    phone.press("Settings")
    phone.page.locator("#past-text").fill("rebut")
    phone.page.reload()
    phone.press("Add", "Put back the cleared words", "Close", "Done")
    phone.page.reload()
    assert (listed(phone), phone.fragment) == (["cigar", "forty", "rebut", "urban"], "caret=YYBBB")
    days = phone.page.evaluate("modules['past-answers'].pastAnswers.days")
    assert days == [[986, "forty"], [987, "urban"]]


@pytest.mark.slow
def test_wins_start_no_list_and_a_link_adds_nothing(phone, page_of):
    phone.play("wound=GGGGG")
    assert listed(phone) == []
    phone.submit_past("cigar")
    phone.open(f"{page_of('safe')}#{rows_for('pound', 'caret', 'pound')}").shows("#turns", "solved")
    assert listed(phone) == ["cigar"]


@pytest.mark.slow
def test_the_list_is_opened_copied_cut_and_cleared(phone, tmp_path):
    def opened(encoding):
        text = "Date;Answer\r\n19.06.2021;cigar\r\n20.06.2021;rebut\r\n21.06.2021;qqqqq\r\n"
        (tmp_path / "past.csv").write_bytes(text.encode(encoding))
        phone.page.locator("#past-file").set_input_files(tmp_path / "past.csv")

    assert "not a history" in phone.submit_past(" ".join(bundled_list("accepted").words))
    phone.press("Settings")
    opened("utf-16")
    phone.shows("#past-note", "not UTF-8")
    opened("utf-8-sig")
    phone.shows("#past-note", "Read 2 past answers. Ignored 1 that the game does not accept")
    phone.press("Copy the list")
    phone.shows("#past-note", "Copied")
    assert phone.page.evaluate("navigator.clipboard.readText()") == "cigar\nrebut\n"
    phone.press("Clear")
    assert listed(phone) == []
    phone.press("Put back the cleared words", "Close")
    assert phone.submit_past("Rebut", "Take out") == "Took out 1 word."
    assert listed(phone) == ["cigar"]


@pytest.mark.slow
def test_a_starting_list_and_the_players_own_survive_an_update(phone, run, tmp_path):
    (tmp_path / "past.txt").write_text("cigar\nrebut\n")
    run("page", "original", "-o", "own.html", "--history", "past.txt")
    phone.open((tmp_path / "own.html").as_uri())
    phone.submit_past("wound")
    phone.submit_past("rebut", "Take out")
    (tmp_path / "past.txt").write_text("cigar\nrebut\nsissy\n")
    run("page", "original", "-o", "own.html", "--history", "past.txt")
    phone.page.reload()
    assert listed(phone) == ["cigar", "sissy", "wound"]
    treegen.save_page(bundled("original"), "own.html", history=["HUMPH"])
    phone.page.reload()
    assert listed(phone) == ["cigar", "humph", "sissy", "wound"]
