"""A page with an opening of its own suggests what `lookup` does."""

import pytest
from helpers import bundled
from phone import phone_in, rows_for

import treegen

PAST = ["cigar", "rebut", "sissy"]


@pytest.mark.parametrize(
    ("name", "prefix", "history", "answers"),
    [
        ("safe", "muzzy,fizzy,crane", None, ["fuzzy", "pound"]),
        ("safe", "caret,blond", PAST, ["adult", "pound"]),
        ("safe-hard", "adieu,sport", None, ["lymph", "mango"]),
    ],
)
def test_it_agrees_word_for_word(browser, tmp_path, name, prefix, history, answers):
    tree, path = bundled(name), tmp_path / "page.html"
    treegen.save_page(tree, path, prefix=prefix, history=history)
    for answer in answers:
        rows = treegen.solve(tree, answer, prefix=prefix, history=history)
        with phone_in(browser) as phone:
            phone.open(path.as_uri())
            assert phone.solve_by_keyboard(answer) == tuple(row.guess for row in rows)


def test_a_players_own_first_word_comes_first(browser, run, tmp_path):
    run("page", "--prefix", "adieu,sport", "-o", "page.html")
    with phone_in(browser) as phone:
        phone.open((tmp_path / "page.html").as_uri())
        assert phone.guess == "adieu"
        phone.page.locator("#first-word").evaluate(
            "(box) => { box.value = 'crane'; box.dispatchEvent(new Event('change')); }"
        )
        phone.play("BBBGB")
        assert phone.fragment == rows_for("pound", "crane")
        assert phone.guess == treegen.lookup(bundled("safe"), "crane=BBBGB").guess


def test_several_boards_agree(browser, tmp_path):
    tree, path, answers = bundled("safe"), tmp_path / "page.html", ["kefir", "mango"]
    treegen.save_page(tree, path, prefix="adieu,sport")
    turns = treegen.solve(tree, answers, prefix="adieu,sport")
    rows = [f"{guess}={','.join(patterns)}" for guess, patterns in turns[:2]]
    for count in range(3):
        with phone_in(browser) as phone:
            phone.open(f"{path.as_uri()}#{','.join(rows[:count])}&boards=2")
            assert phone.guess == turns[count].guess
