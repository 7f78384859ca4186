"""The page's rules against Python's, on seeded positions."""

import random

import pytest
from helpers import build, bundled, random_words, slow
from phone import phone_in

import treegen
from treegen import Row, score
from treegen.play.advice import replay
from treegen.play.hints import hint_for
from treegen.play.slips import likeliest_slips
from treegen.rules.patterns import MODES, is_legal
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
        """(cases) => cases.map(([word, rows, mode]) =>
            [modules.rules.score(rows[0].guess, word),
             !modules.rules.brokenRule(word, rows, mode)])""",
        [[word, as_json(rows), mode] for word, rows, mode in cases],
    )
    assert found == [[score(r[0].guess, word), is_legal(word, r, mode)] for word, r, mode in cases]


def check_slips(page, lists, count):
    generator, words = random.Random(3), sorted(lists.known)
    cases = [with_a_slip(generator, seeded_rows(generator, words)) for _ in range(count)]
    found = page.evaluate(
        """(cases) => cases.map((rows) =>
            modules.rules.likeliestSlips(rows, modules.state.plan().roster))""",
        list(map(as_json, cases)),
    )
    assert all(found)
    assert found == [as_json(likeliest_slips(rows, words, lists)) for rows in cases]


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


def test_no_slip_is_an_overlooked_win():
    lists = bundled("safe").lists
    slips = likeliest_slips([Row("caret", "GGGGY")], lists.known, lists)
    assert [slip.colour for slip in slips if slip.tile == 4] == ["B"]


@pytest.mark.parametrize(("index", "name"), [(0, "safe"), slow(1, "safe-hard")])
def test_the_packed_tree_is_the_tree(phone, page_of, index, name):
    in_time = [(rows, node) for rows, node in positions(bundled(name).root) if len(rows) < 6]
    sample = random.Random(4).sample(in_time, 2000)
    found = phone.open(page_of("safe")).page.evaluate(
        "([i, cases]) => cases.map((rows) => modules.state.plans[i].advice(rows).guess)",
        [index, [as_json(rows) for rows, _ in sample]],
    )
    assert found == [node.guess for _, node in sample]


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
