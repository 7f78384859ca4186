"""The page's rules against Python's, on seeded positions."""

import json
import random
from itertools import product

import pytest
from helpers import build, bundled, random_words, replay, slow
from phone import phone_in

import treegen
from treegen import Row, score
from treegen.lists.wordlists import bundled_list, named_list
from treegen.play.game.game import game_for
from treegen.play.game.hints import hint_for
from treegen.play.game.history import played_before, with_history
from treegen.play.game.risk import describe_risk, warning
from treegen.play.game.slips import likeliest_mends
from treegen.play.policy.roster import roster_of
from treegen.rules.modes import MODES, is_legal
from treegen.tree.model import positions

WORDS = random_words(0, 60, "abcde")


@pytest.fixture
def phone(browser):
    with phone_in(browser) as phone:
        yield phone


def seeded_rows(generator, words):
    hidden, *guesses = generator.sample(words, generator.randint(2, 5))
    return [Row(guess, score(guess, hidden)) for guess in guesses]


def with_a_slip(generator, rows):
    index = generator.randrange(len(rows))
    pattern = list(rows[index].pattern)
    tile = generator.randrange(len(pattern))
    pattern[tile] = generator.choice("BYG".replace(pattern[tile], ""))
    return [*rows[:index], Row(rows[index].guess, "".join(pattern)), *rows[index + 1 :]]


def as_json(rows):
    return [row._asdict() for row in rows]


def test_scoring_and_legality(phone, page_of):
    generator = random.Random(1)
    cases = [
        (generator.choice(words), seeded_rows(generator, words)[:2], mode)
        for words in (WORDS, bundled("safe").lists.answers.words, random_words(2, 40, "aßж𐐨"))
        for mode in MODES
        for _ in range(600)
    ]
    found = phone.open(page_of("safe")).page.evaluate(
        """(cases) => cases.map(([word, rows, demands]) =>
            [modules.rules.score(rows[0].guess, word),
             !modules.rules.brokenRule(word, rows, demands)])""",
        [[word, as_json(rows), MODES[mode]._asdict()] for word, rows, mode in cases],
    )
    assert found == [[score(r[0].guess, word), is_legal(word, r, mode)] for word, r, mode in cases]


def check_slips(page, lists, count):
    generator, words = random.Random(3), sorted(lists.known)
    cases = [with_a_slip(generator, seeded_rows(generator, words)) for _ in range(count)]
    found = page.evaluate(
        """(cases) => cases.map((rows) =>
            modules.rules.likeliestMends(rows, modules.state.plan().roster))""",
        list(map(as_json, cases)),
    )
    assert all(found)
    assert found == [list(map(as_json, likeliest_mends(rows, words, lists))) for rows in cases]


@pytest.mark.slow
def test_slips_on_a_small_list(phone, tmp_path):
    for name, words in (("answers.txt", WORDS[:25]), ("guesses.txt", WORDS)):
        (tmp_path / name).write_text("\n".join(words))
    tree = build([tmp_path / "answers.txt", tmp_path / "guesses.txt"], strategy="entropy")
    treegen.save_page(tree, tmp_path / "page.html")
    check_slips(phone.open((tmp_path / "page.html").as_uri()).page, tree.lists, 2000)


@pytest.mark.slow
def test_slips_with_weights(phone, page_of):
    check_slips(phone.open(page_of("safe")).page, bundled("safe").lists, 12)


def test_slips_in_a_winning_row_and_probable_slips(phone, page_of):
    lists, page = bundled("safe").lists, phone.open(page_of("safe")).page
    stuck = [[Row("caret", "BBBBB"), Row("sound", last)] for last in ("GGGGY", "BGGGY")]
    stuck.append([Row("caret", "BBBBY"), Row("sound", "GGGGG")])
    stuck.append([Row("caret", "YBBBY"), Row("moist", "BBBBB"), Row("sound", "GGGGG")])
    stuck.append([Row("salet", "BBYYY"), Row("title", "BYYYG")])
    doubted = [[Row("crane", "GBYBB"), Row("coast", "GBYYY")], [Row("caret", "GGGGB")]]
    found = page.evaluate(
        "(cases) => cases.map((rows) => modules.plans.PLANS[0].position(rows).mends)",
        list(map(as_json, stuck + doubted)),
    )
    expected = [likeliest_mends(rows, lists.known, lists) for rows in stuck]
    expected += [likeliest_mends(doubted[0], lists.answers, lists), []]
    assert all(expected[:-1])
    assert found == [list(map(as_json, mends[:3])) for mends in expected]


def test_the_chance_of_losing_is_worded_alike(phone, page_of):
    risks = [n / 200 for n in range(1, 201)] + [1 / n for n in range(1, 3000, 7)]
    cases = list(product(risks, (True, False), (True, False)))
    page = phone.open(page_of("safe")).page
    found = page.evaluate("(all) => all.map((each) => modules.risk.describeRisk(...each))", cases)
    assert found == [describe_risk(*each) for each in cases]


@pytest.mark.parametrize("name", ["safe", slow("original")])
def test_a_history_gives_the_same_roster(phone, page_of, name):
    lists, generator = bundled(name).lists, random.Random(6)
    histories = [generator.sample(lists.answers.words, count) for count in (1, 40, 300, 1500)]
    histories += [["kefir"], bundled_list("original").words]
    found = phone.open(page_of(name)).page.evaluate(
        """(histories) => histories.map((words) =>
            JSON.stringify(modules.plans.PLANS[0].withHistory(words).roster))""",
        histories,
    )
    for words, roster in zip(histories, found, strict=True):
        expected = roster_of(with_history(lists, named_list("past", words)))._asdict()
        assert [key for key, value in json.loads(roster).items() if value != expected[key]] == []


ADVISE_WITH_HISTORY = """async ([index, history, cases]) => {
    const plan = modules.plans.PLANS[index].withHistory(history);
    const found = [];
    for (const rows of cases) {
        while (!plan.advice(rows)) await new Promise((wake) => setTimeout(wake, 5));
        found.push(plan.advice(rows));
    }
    return found;
}"""


@pytest.mark.parametrize("count", [2, slow(25)])
@pytest.mark.parametrize(("index", "name"), [(0, "safe"), (1, "safe-hard")])
def test_a_history_gives_the_same_advice(phone, page_of, index, name, count):
    tree, generator = bundled(name), random.Random(count)
    history = named_list("past", generator.sample(bundled_list("original").words, 1500))
    hidden = ["waste", "fazed", *generator.sample(sorted(tree.lists.known), count)]
    games = []
    for word in hidden + generator.sample(tree.lists.answers.words, count):
        game = game_for(tree, history)
        guess = "slate" if word == "waste" else generator.choice([game.guess, "stare", "adieu"])
        while guess != word and len(game.rows) < 5:
            game = game.play_against([word], guess)
            games.append(game)
            guess = game.guess
    found = phone.open(page_of("safe")).page.evaluate(
        ADVISE_WITH_HISTORY,
        [
            index,
            [*history.words, *played_before(tree.lists)],
            [as_json(game.rows) for game in games],
        ],
    )
    assert found == [{"guess": g.guess, "warning": warning(g)} for g in games]


@pytest.mark.parametrize(("index", "name"), [(0, "safe"), slow(1, "safe-hard")])
def test_the_packed_tree_is_the_tree(phone, page_of, index, name):
    in_time = [(rows, node) for rows, node in positions(bundled(name).root) if len(rows) < 6]
    sample = random.Random(4).sample(in_time, 2000)
    found = phone.open(page_of("safe")).page.evaluate(
        "([i, cases]) => cases.map((rows) => modules.plans.PLANS[i].advice(rows).guess)",
        [index, [as_json(rows) for rows, _ in sample]],
    )
    assert found == [node.guess for _, node in sample]


def test_hints_pass_over_past_answers(phone, page_of):
    tree, played = bundled("safe"), bundled("original").lists.answers.words[::2]
    cases = [rows for rows, _ in positions(tree.root) if len(rows) == 1][:30]
    found = phone.open(page_of("safe")).page.evaluate(
        """([cases, played]) => cases.map(
            (rows) => modules.state.plan().withHistory(played).hint(rows).letters)""",
        [list(map(as_json, cases)), [*played, *played_before(tree.lists)]],
    )

    def letters(**history):
        return [list(treegen.lookup(tree, rows, hint=True, **history).letters) for rows in cases]

    assert found == letters(history=played) != letters()


def test_hints(phone, page_of):
    generator, tree = random.Random(5), bundled("safe")
    words = sorted(tree.lists.known)
    cases = [seeded_rows(generator, words)[:2] for _ in range(60)]
    cases += generator.sample([rows for rows, _ in positions(tree.root) if len(rows) < 3], 60)
    cases.append([])
    found = phone.open(page_of("safe")).page.evaluate(
        "(cases) => cases.map((rows) => modules.state.plan().hint(rows))", list(map(as_json, cases))
    )
    hints = [hint_for(replay(tree, " ".join(map("=".join, rows)))) for rows in cases]
    assert found == [hint._asdict() | {"letters": list(hint.letters)} for hint in hints]
