"""Every state of the page passes axe-core, and fits a small screen with large text."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from helpers import slow
from phone import phone_in, rows_for

TRAP = ("bound", "found", "hound", "mound", "pound", "round")
STATES = {
    "start": ("", "Play"),
    "unsure": (rows_for("wound", *TRAP[:5]), "Play"),
    "slip": ("crane=GGGBG,doubt=BBBBY,slate=BYGGG", "No word fits"),
    "won": (rows_for("pound", "caret", "solid", "pound"), "Solved"),
    "lost": (rows_for("wound", *TRAP), "Out of guesses"),
    "eight boards": ("crane=" + ",".join(["BBBBB", "BYBBG"] * 4), "Play"),
    "bad link": ("nonsense", "Play"),
}
CUT_OFF = """() => [...document.querySelectorAll("button:not(#tabs *), input, select")]
    .filter((each) => {
        const { left, right } = each.getBoundingClientRect();
        return left < 0 || right > 320 || each.scrollWidth > each.clientWidth + 1;
    })
    .map((each) => each.outerHTML)"""


def each_state(phone, address):
    yield "welcome"
    phone.press("Hints only", "Next hint", "Next hint")
    yield "hints"
    phone.set("Hints only", False)
    phone.submit_past("mound")
    with phone.in_settings():
        yield "settings"
    phone.press("Review a game")
    yield "review"
    phone.press("Cancel")
    for name, (fragment, headline) in STATES.items():
        phone.open(f"{address}#{fragment}").shows("#suggestion", headline)
        yield name
    phone.open(f"{address}#caret=BYBBB&mode=normal").press("Play on from here")
    yield "own game"
    phone.tile(1, 3).tap()
    yield "edit"
    phone.press("Done")
    yield "question"


@pytest.mark.parametrize(
    ("scheme", "contrast"), [("light", False), slow("dark", False), slow("dark", True)]
)
def test_axe_finds_nothing(browser, page_of, scheme, contrast):
    with phone_in(browser, is_new=True, color_scheme=scheme) as phone:
        phone.open(page_of("safe")).set("High contrast", contrast)
        for state in each_state(phone, page_of("safe")):
            results = Axe().run(phone.page)
            assert results.violations_count == 0, (state, results.generate_report())


#: The page's greatest width at any moment of its animations, which must be paused.
WIDEST = """() => Math.max(...Array.from({ length: 60 }, (_, frame) => {
    for (const animation of document.getAnimations()) animation.currentTime = frame * 20;
    return document.documentElement.scrollWidth;
}))"""


def test_large_text_cuts_nothing_off(browser, page_of):
    style = "html { font-size: 150% } * { animation-play-state: paused !important }"
    with phone_in(browser, height=454, is_new=True) as phone:
        phone.open(page_of("safe")).page.add_style_tag(content=style)
        for state in each_state(phone, page_of("safe")):
            assert phone.page.evaluate(CUT_OFF) == [], state
            assert phone.page.evaluate(WIDEST) <= 320, state


IN_SIGHT = """() => [...document.querySelectorAll("#play > :not([hidden]), .row:not([hidden])")]
    .every((part) => {
        const [own, box] = [part, part.parentElement].map((each) => each.getBoundingClientRect());
        return own.top >= box.top && own.bottom <= Math.min(innerHeight, box.bottom) + 0.5;
    })"""


def test_a_whole_game_fits_a_small_phone_with_no_scrolling(browser, page_of):
    with phone_in(browser, 360, 640, is_new=True) as phone:
        assert phone.open(page_of("safe")).page.evaluate(IN_SIGHT)
        phone.press("Hints only", "Next hint", "Next hint")
        for row in STATES["unsure"][0].split(","):
            assert phone.page.evaluate(IN_SIGHT), row
            phone.play(row)
        phone.shows("#risk", "chance of losing")
        assert phone.page.evaluate(IN_SIGHT)
