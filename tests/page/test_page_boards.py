"""Several boards on the page, which must suggest what Python does."""

import random

import pytest
from helpers import build, bundled, random_words
from phone import phone_in

import treegen
from treegen import score
from treegen.page.linking import script
from treegen.play.game.game import game_for
from treegen.play.policy.roster import NEWER, roster_of

ADVISE = """([roster, lastResort, cases]) => {
    const words = new modules.position.Words(roster, {}, lastResort);
    return cases.map(([limit, boards]) =>
        new modules.joint.Joint(new modules.policy.Policy(words, limit)).advise(boards));
}"""


@pytest.fixture
def phone(browser):
    with phone_in(browser) as phone:
        yield phone


def seeded_games(tree, count):
    """Every position of some games in which the player wastes a few turns."""
    generator, words = random.Random(0), sorted(tree.lists.known)
    for _ in range(count):
        source = generator.choice([words, *[tree.lists.answers.words] * 3])
        hidden = generator.sample(source, generator.randint(2, 5))
        game, own = (
            game_for(tree, boards=len(hidden)),
            [generator.choice(words)] * generator.randint(1, 5),
        )
        while len(game.open) > 1:
            yield game
            game = game.play_against(hidden, own.pop() if own else game.guess)


def check_same_advice(phone, tree, count):
    games = [game for game in seeded_games(tree, count) if game.played]
    phone.page.add_script_tag(content=script("joint", "policy", "position"))
    cases = [
        [game.limit, [[row._asdict() for row in game.boards[i].rows] for i in game.open]]
        for game in games
    ]
    assert {game.suggestion.is_safe for game in games} == {True, False}
    found = phone.page.evaluate(ADVISE, [roster_of(games[0].lists)._asdict(), NEWER, cases])
    assert [(each["guess"], each["is_safe"]) for each in found] == [g.suggestion[:2] for g in games]


def test_the_same_advice_on_a_small_list_with_a_cover(phone):
    words = random_words(0, 300, "abcdefgh")
    tree = build([words[:120], words, words[:200]], strategy="entropy", allow_losses=True)
    check_same_advice(phone, tree, 30)


@pytest.mark.slow
def test_the_same_advice_with_weights_and_preferences(phone):
    check_same_advice(phone, bundled("safe"), 3)


@pytest.mark.parametrize("name", ["safe", "tears"])
@pytest.mark.slow
def test_a_game_by_keyboard_with_reloads(phone, page_of, name):
    phone.open(page_of(name)).set("Boards", 3)
    turns = treegen.solve(bundled(name), ["kefir", "mango", "wound"])
    for guess, patterns in turns:
        for pattern in filter(None, patterns):
            phone.page.reload()
            assert phone.guess == guess
            phone.page.keyboard.type(f"{pattern}\n")
    phone.shows("#suggestion", f"Solved in {len(turns)}!")


@pytest.mark.slow
def test_a_slip_names_its_board_and_undo_keeps_every_colour(phone, page_of):
    phone.open(page_of("safe") + "#crane=GGGGG,GGGGY")
    phone.shows("#suggestion", "No word fits board 2")
    phone.press("Play on from here", "Row 1: make E grey")
    assert phone.guess == "crank"
    phone.press("Undo", "Undo")
    assert phone.board == "CRANE=GGGGG"
    phone.press("Redo", "Redo")
    assert phone.page.url.endswith(f"#crane=GGGGG,{score('crane', 'crank')}&boards=2")


def test_a_link_with_too_few_colours(phone, page_of):
    phone.open(page_of("safe") + "#crane=BBBBB,BBBBY,moist=BBBBB")
    phone.shows("#problem", "Row 2 needs colours for 2 boards.")
