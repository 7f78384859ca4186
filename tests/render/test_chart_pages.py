import pytest
from helpers import bundled

import treegen


@pytest.fixture
def open_chart(browser, tmp_path):
    def open_chart(name, scheme="light", **settings):
        treegen.save_chart(bundled(name), tmp_path / "chart.html", **settings)
        phone = {"width": 375, "height": 600}
        page = browser.new_page(viewport=phone, java_script_enabled=False, color_scheme=scheme)
        page.goto((tmp_path / "chart.html").as_uri())
        return page

    return open_chart


def style(page, selector, name):
    return page.locator(selector).first.evaluate(f"e => getComputedStyle(e).{name}")


@pytest.mark.slow
def test_one_tap_shows_the_third_guess_and_two_the_fourth(open_chart):
    page, tree = open_chart("safe"), bundled("safe")
    assert page.locator("body").bounding_box()["height"] < 4 * 600
    page.click("nav a:has([aria-label=BBBYB])")
    third = page.locator(":target > details > summary:has([aria-label=BBBBB])")
    assert tree.walk(["BBBYB", "BBBBB"]).guess.upper() in third.inner_text()
    third.click()
    for node in tree.walk(["BBBYB", "BBBBB"]).children.values():
        if tree.lists.answer_set.intersection(node.words()):
            assert node.guess.upper() in page.inner_text("details[open]")


def test_the_index_leads_to_each_word_beside_its_colours(open_chart):
    page = open_chart("tears")
    page.click(".index p:has-text('INFER') a")
    assert page.inner_text(":target b") == "FINER"
    for word, pattern in {"INFER": "YYYGG", "INNER": "BYGGG", "RIVEN": "BGYGY"}.items():
        assert page.get_attribute(f":target li:has-text('{word}') .tiles", "aria-label") == pattern


def test_dark_mode_and_large_type(open_chart):
    page = open_chart("pocket", "dark", large=True)
    assert style(page, "body", "backgroundColor") == "rgb(18, 18, 19)"
    for media in ("screen", "print"):
        page.emulate_media(media=media)
        for selector in (".facts", ".entries li", ".index a"):
            assert float(style(page, selector, "fontSize").removesuffix("px")) >= 18.66
    assert style(page, "body", "backgroundColor") == "rgb(255, 255, 255)"


def test_histograms_count_answers_too(run, tmp_path):
    text = run("openers", "score", "tears", "doing", "--plot", "p.svg").stdout
    lines = [line.split()[:3] for line in text.splitlines()]
    assert ["2", "183", "366"] in lines
    assert ["21-40", "14", "400"] in lines
    assert "3,158 answers" in (tmp_path / "p.svg").read_text()
