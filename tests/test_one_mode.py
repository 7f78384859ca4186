"""A mode is stated once: one more line in the table is all that any part of treegen needs."""

import random

import pytest
from helpers import random_words
from phone import phone_in

import treegen
from treegen import Row, score
from treegen.page.linking import script
from treegen.play.policy.position import Words
from treegen.play.policy.roster import roster_of
from treegen.rules.modes import MODES, Demands, is_legal
from treegen.search.lexicon import Lexicon
from treegen.search.moves.allowed import Moves

WORDS = sorted(random_words(0, 150, "abcde"))
LISTS = treegen.load_lists(WORDS)

#: The legal words by the page's rules, and by its policy.
ON_THE_PAGE = """(rows) => {
    const { roster, demands } = modules.plans.PLANS[0];
    const legal = new modules.position.Words(roster, demands).position(rows, 6).legal();
    return [
        roster.words.filter((word) => !modules.rules.brokenRule(word, rows, demands)),
        legal.map((word) => roster.words[word]),
    ];
}"""


@pytest.fixture(autouse=True)
def greens(monkeypatch):
    monkeypatch.setitem(MODES, "greens", Demands(keeps_greens=True))


def seeded_games():
    generator = random.Random(0)
    for hidden, *guesses in (generator.sample(WORDS, 2 + i % 2) for i in range(30)):
        yield hidden, tuple(Row(guess, score(guess, hidden)) for guess in guesses)


def keeping_greens(rows):
    greens = [(i, guess[i]) for guess, pattern in rows for i in range(4) if pattern[i] == "G"]
    return [word for word in WORDS if all(word[i] == letter for i, letter in greens)]


def test_the_rules_the_kernels_and_the_policy_agree():
    lexicon, words = Lexicon(LISTS, "greens"), Words(roster_of(LISTS), "greens")
    for hidden, rows in seeded_games():
        position = lexicon.start(6)
        for row in rows:
            buckets = lexicon.play(position, lexicon.numbers[row.guess]).values()
            position = next(each for each in buckets if lexicon.numbers[hidden] in each.words)
        by_kernels = lexicon.spell(Moves(lexicon).legal(position).nonzero()[0])
        by_policy = words.spell(words.legal(words.position(rows, 6).rows))
        by_rules = [word for word in WORDS if is_legal(word, rows, "greens")]
        assert sorted(by_kernels) == sorted(by_policy) == by_rules == keeping_greens(rows)


def test_the_page_agrees(browser, tmp_path):
    tree = treegen.build(LISTS, treegen.Options(mode="greens", strategy="entropy", max_guesses=9))
    treegen.save_page(tree, tmp_path / "page.html")
    with phone_in(browser) as phone:
        page = phone.open((tmp_path / "page.html").as_uri()).page
        page.evaluate(f"() => {{ {script('position')}; window.position = modules.position; }}")
        page.evaluate("modules.position = window.position")
        for _, rows in seeded_games():
            found = page.evaluate(ON_THE_PAGE, [row._asdict() for row in rows])
            assert list(map(sorted, found)) == [keeping_greens(rows)] * 2
