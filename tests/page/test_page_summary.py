"""How a game went, and advice in a browser whose worker fails."""

import json
import random
import re

import pytest
from helpers import bundled
from phone import phone_in, rows_for
from verdicts import gaps, grades, reasons_on, verdicts_on

import treegen
from treegen.lists.wordlists import bundled_set
from treegen.play.reviews import verdicts

SAFE = bundled("safe")


@pytest.fixture
def phone(browser):
    with phone_in(browser) as phone:
        yield phone


def texts(phone, selector):
    return phone.page.locator(f"#turns {selector}").all_text_contents()


def fitting(words, hidden, *guesses):
    return [
        w for w in words if all(treegen.score(g, w) == treegen.score(g, hidden) for g in guesses)
    ]


def casual_game(generator):
    """A player who always tries some answer that fits."""
    left = SAFE.lists.answers.words
    hidden, words = generator.choice(left), []
    while hidden not in words:
        words.append(hidden if len(words) == 5 else generator.choice(left))
        left = fitting(left, hidden, words[-1])
    return words


def random_facts(generator):
    """Each figure has few values, so that every rule is met. They need not fit any game."""
    kinds = ["unlisted", "weights", "played", "seldom", "other", "original"]
    values = {
        "kind": kinds,
        "why_suggested": ["", "", "", "the tree opens with it"],
        "expected": [2, 2, 2.001, 2.031, 2.1, 2.3, 2.9],
        "memory_cost": [0, 0, 0.031, 0.1],
        "chance": [0, 0.002, 0.011, 0.02, 0.4],
        "luck": [-1, -0.3, -0.1, 0, 0.1, 0.3, 1],
        "is_best": [False, False, False, True],
        "is_suggested": [False, False, False, True],
    }
    usual = {bool: [False, True], int: [1, 2, 1234], float: [1.0, 2.51], str: ["CRANE", "MOIST"]}
    return {
        name: generator.choice(values.get(name.removeprefix("best_"), usual[kind]))
        for name, kind in verdicts.Facts.__annotations__.items()
    }


def test_the_same_facts_get_the_same_words_in_both_homes(phone, page_of):
    generator = random.Random(0)
    cases = [random_facts(generator) for _ in range(4000)]
    page = phone.open(page_of("safe")).page
    script = "(text) => JSON.parse(text).map(modules.verdicts.remarksOn)"
    ours = [(each["verdict"], each["reason"]) for each in page.evaluate(script, json.dumps(cases))]
    assert ours == [verdicts.remarks_on(facts)[:2] for facts in cases]
    said = "\n".join({" ".join(each) for each in ours})
    for rules in (verdicts.CHOICES, verdicts.RISKS, verdicts.REASONS, verdicts.ODDS):
        for _, sentence in rules:
            assert re.search(re.sub(r"\{\w+\}", "[^{]{1,25}", sentence), said), sentence


def test_verdicts_and_reasons_are_near_those_of_a_review(phone, page_of):
    generator, pairs, reasons = random.Random(0), [], []
    for words in [["fuzzy", "mamma", "pound"], *(casual_game(generator) for _ in range(4))]:
        review = treegen.review(SAFE, words)
        found = verdicts_on(phone.page, page_of("safe"), words)
        pairs += zip(found, (turn.verdict for turn in review.turns), strict=True)
        phone.shows("#own-rows", "".join(review.own_game).upper())
        for ours, turn in zip(reasons_on(phone.page), review.turns, strict=True):
            if ours.startswith(f"{turn.best.upper()} was ") and "Past" not in ours + turn.reason:
                reasons.append((ours.partition(". ")[2], turn.reason))
    assert len(reasons) >= 5
    assert [pair for pair in reasons if pair[0] != pair[1]] == []
    assert [pair for pair in pairs if max(gaps(*pair)) > 1] == []
    choices, lucks = zip(*(grades(ours) for ours, _ in pairs), strict=True)
    assert {0, 4} < set(choices)
    assert min(lucks) < -1 < 1 < max(lucks)


@pytest.mark.parametrize(("name", "settings"), [("safe", ""), ("safe-hard", "&mode=hard")])
def test_its_own_suggestion_is_never_faulted(phone, page_of, name, settings):
    words = bundled(name).games()["wound"]
    found = verdicts_on(phone.page, page_of("safe"), words, settings=settings)
    assert all(re.search("the suggested word|the only answer left", verdict) for verdict in found)
    assert texts(phone, ".better") == []


@pytest.mark.parametrize("says_yes", [False, True])
def test_nor_is_a_suggestion_that_a_mend_has_outdated(phone, page_of, says_yes):
    phone.open(page_of("safe"))
    phone.play("BBBBB")
    shown = phone.guess
    phone.tile(1, 5).tap()
    phone.press("Done")
    phone.shows("#suggestion", "Did you play")
    if says_yes:
        phone.pause()
        phone.page.locator("#played").tap()
    phone.play(treegen.score(shown, "youth"), "youth=GGGGG")
    phone.shows("#turns > li:nth-child(2)", "was the suggested word")


def test_the_better_word_comes_with_a_true_reason(phone, page_of):
    verdicts_on(phone.page, page_of("safe"), ["fuzzy", "pound"])
    ours, theirs = (
        len({treegen.score(guess, word) for word in SAFE.lists.answers.words})
        for guess in ("caret", "fuzzy")
    )
    better = texts(phone, ".better")[0]
    assert better.startswith("CARET was better by about ")
    assert f"CARET makes {ours} groups, against {theirs}, and" in better
    phone.shows("#summary-note", "estimates")


@pytest.mark.parametrize(
    ("words", "turn"), [(["stare", "cloud", "pound"], 1), (["slate", "pound"], 0)]
)
def test_both_homes_see_a_trap_in_hard_mode(phone, page_of, words, turn):
    ours = verdicts_on(phone.page, page_of("safe"), words, settings="&mode=hard")[turn]
    theirs = treegen.review(bundled("safe-hard"), words).turns[turn].verdict
    risks = [re.search("(risked|gave up) a sure win", each) for each in (ours, theirs)]
    assert risks[0][0] == risks[1][0]


def test_a_past_answer_is_named_as_the_cause_and_costs_no_skill(phone, tmp_path):
    words, path = ["crane", "burst", "marsh", "harsh"], tmp_path / "page.html"
    tree = treegen.build(treegen.load_lists(words, words, weights="nyt"))
    treegen.save_page(tree, path, history=["marsh"])
    turn = treegen.review(tree, words[1:], history=["marsh"]).turns[1]
    assert verdicts_on(phone.page, path.as_uri(), words[1:])[1] == turn.verdict
    assert reasons_on(phone.page)[1].endswith(turn.reason)
    assert "past answers aside" in turn.verdict
    assert "as likely as MARSH, which has been an answer." in turn.reason


def test_an_unlisted_answer_counts_every_word_all_the_way_down(phone, page_of):
    words = ["caret", "moils", "xylyl"]
    verdicts_on(phone.page, page_of("safe"), words)
    counts = [len(fitting(SAFE.lists.known, "xylyl", *words[:turns])) for turns in (1, 2)]
    assert [text.split()[0] for text in texts(phone, ".left")] == [
        *(f"{count:,}" for count in counts),
        "solved",
    ]


def test_offensive_words_are_only_counted(phone, page_of):
    verdicts_on(phone.page, page_of("safe"), ["dilly", "silly"])
    left = set(fitting(SAFE.lists.answers.words, "silly", "dilly"))
    *shown, withheld = texts(phone, ".words li")
    assert {word.lower() for word in shown} == left - bundled_set("offensive")
    assert withheld == "1 not shown"


def test_a_lost_game_names_no_word_to_a_player_of_hints(phone, page_of):
    phone.open(page_of("safe")).set("Hints only", True)
    words = ["bound", "found", "hound", "mound", "pound", "round"]
    assert len(verdicts_on(phone.page, page_of("safe"), words, "wound")) == 6
    assert texts(phone, ".better") == texts(phone, ".words") == []
    phone.button("Show the words").tap()
    phone.shows("#turns", "WOUND")
    assert texts(phone, ".better")


def test_the_games_own_word_counts_as_unplayed(phone, tmp_path):
    def verdicts(history):
        path = tmp_path / f"{len(history)}.html"
        treegen.save_page(SAFE, path, history=history or None)
        return verdicts_on(phone.page, path.as_uri(), ["bound", "wound"])

    with_it, without = verdicts(["wound"]), verdicts([])
    assert list(map(grades, with_it)) == list(map(grades, without))


def test_several_boards_get_counts_and_the_suggestion(phone, page_of):
    first = ",".join(treegen.score("fuzzy", word) for word in ("pound", "crane"))
    second = f"GGGGG,{treegen.score('pound', 'crane')}"
    phone.open(f"{page_of('safe')}#fuzzy={first},pound={second},crane=GGGGG&boards=2")
    phone.shows("#turns", "The suggestion was CARET.")
    phone.shows("#summary-note", "Only a game of one board")


@pytest.mark.parametrize(
    "damage",
    [
        "window.Worker = function () { throw new DOMException('No.', 'SecurityError'); }",
        "window.Worker = class extends Worker { constructor() { super('data:,'); } }",
        """window.Worker = class extends Worker { constructor() {
            super(URL.createObjectURL(new Blob(['onmessage = () => { throw 1; }']))); } }""",
    ],
    ids=["refused", "blocked", "dies"],
)
def test_a_worker_that_fails_changes_no_advice(phone, page_of, damage):
    phone.page.add_init_script(damage)
    rows = rows_for("pound", "adieu")
    advice = treegen.lookup(SAFE, rows)
    assert phone.open(f"{page_of('safe')}#{rows}").guess == advice.guess != advice.candidates[0]
    assert phone.page.evaluate("modules.plans.adviser.hasWorkerFailed")
    assert phone.text("#problem") == ""
    assert "costly" in verdicts_on(phone.page, page_of("safe"), ["fuzzy", "mamma", "pound"])[1]
    phone.errors.clear()
