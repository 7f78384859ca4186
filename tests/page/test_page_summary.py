"""How a game went, and advice in a browser whose worker fails."""

import random

import pytest
from helpers import bundled
from phone import phone_in, rows_for
from verdicts import gaps, grades, verdicts_on

import treegen
from treegen.lists.wordlists import bundled_set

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


def test_verdicts_are_near_those_of_a_review(phone, page_of):
    generator, pairs = random.Random(0), []
    for words in [["fuzzy", "mamma", "pound"], *(casual_game(generator) for _ in range(4))]:
        reviewed = [turn.verdict for turn in treegen.review(SAFE, words).turns]
        pairs += zip(verdicts_on(phone.page, page_of("safe"), words), reviewed, strict=True)
    assert [pair for pair in pairs if max(gaps(*pair)) > 1] == []
    choices, lucks = zip(*(grades(ours) for ours, _ in pairs), strict=True)
    assert {0, 4} < set(choices)
    assert min(lucks) < -1 < 1 < max(lucks)


@pytest.mark.parametrize(("name", "settings"), [("safe", ""), ("safe-hard", "&mode=hard")])
def test_its_own_suggestion_is_never_faulted(phone, page_of, name, settings):
    words = bundled(name).games()["wound"]
    found = verdicts_on(phone.page, page_of("safe"), words, settings=settings)
    assert all(verdict.startswith("It was the suggested word") for verdict in found)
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
    phone.shows("#turns > li:nth-child(2)", "It was the suggested word")


def test_the_better_word_comes_with_a_true_reason(phone, page_of):
    verdicts_on(phone.page, page_of("safe"), ["fuzzy", "pound"])
    ours, theirs = (
        len({treegen.score(guess, word) for word in SAFE.lists.answers.words})
        for guess in ("caret", "fuzzy")
    )
    better = texts(phone, ".better")[0]
    assert better.startswith("CARET was better by about ")
    assert better.endswith(f"{ours} groups, against {theirs}.")
    phone.shows("#summary-note", "estimates")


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
