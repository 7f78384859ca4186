import json
import re

import pytest
from helpers import bundled
from pypdf import PdfReader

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
def test_a_tap_shows_the_next_colours_and_back_undoes_it(open_chart):
    page, tree = open_chart("safe"), bundled("safe")
    second, third = (tree.walk(["BBBBB", "BBBBB"][:n]).guess.upper() for n in (1, 2))
    page.click("a:has([aria-label='CARET BBBBB'])")
    page.click(f"a:visible:has([aria-label='{second} BBBBB'])")
    assert third in page.inner_text("h2:visible")
    page.click("a:visible:text('Back')")
    assert second in page.inner_text("h2:visible")


def test_dark_mode_and_large_type(open_chart):
    page = open_chart("pocket", "dark", large=True)
    assert style(page, "body", "backgroundColor") == "rgb(18, 18, 19)"
    for media in ("screen", "print"):
        page.emulate_media(media=media)
        for selector in (".facts", ".line li", ".index a"):
            assert float(style(page, selector, "fontSize").removesuffix("px")) >= 18.66
    assert style(page, "body", "backgroundColor") == "rgb(255, 255, 255)"


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_pocket_chart_is_easy_to_tap_and_prints_on_one_page(open_chart, tmp_path, paper):
    page = open_chart("tears", paper=paper)
    box = page.locator(".index a").first.bounding_box()
    assert min(box["width"], box["height"]) >= 44
    page.pdf(path=tmp_path / "chart.pdf", prefer_css_page_size=True)
    assert len(PdfReader(tmp_path / "chart.pdf").pages) == 1


def test_a_link_in_a_notebook_stays_in_the_chart(browser, tmp_path):
    frame = treegen.draw_chart(bundled("tears"))._repr_mimebundle_()["text/html"]
    (tmp_path / "notebook.html").write_text(f'<meta charset="utf-8">{frame}', "utf-8")
    page = browser.new_page()
    page.goto((tmp_path / "notebook.html").as_uri())
    chart = page.frame_locator("iframe")
    chart.locator(".index a:has-text('FAXED')").click()
    assert chart.locator(":target b").first.inner_text(timeout=5000) == "MAWPS"


@pytest.mark.slow
@pytest.mark.parametrize("words", ["worst,gable,finch,dumpy", "blast,midge,porch"])
def test_a_score_counts_the_lines_of_the_chart(run, tmp_path, words):
    score = json.loads(run("openers", "score", words, "--json").stdout)
    run("build", "--prefix", words, "-o", "plan.json")
    run("chart", "plan.json", "-o", "plan.txt")
    lines = re.findall(r"[BYG]{5}  \*", (tmp_path / "plan.txt").read_text("utf-8"))
    assert score["entries"] == len(lines) > score["rows"]


def test_sets_are_scored_side_by_side(run):
    def sets(*arguments):
        return run("openers", "score", *arguments).stdout.splitlines()[0].split("  ")

    assert sets("crane,plots", "salet,", "round")[-2:] == sets("crane plots", "salet round")[-2:]
    both = json.loads(run("openers", "score", "crane,plots", "salet", "--json").stdout)
    assert [each["words"] for each in both] == [["crane", "plots"], ["salet"]]
    refusal = run("openers", "score", "crane,plots", "salet", "--plot", "p.svg", status=2)
    assert "one set" in refusal.stderr


def test_a_score_only_counts_an_offensive_word(run):
    text = run("openers", "score", "blast,midge,porch").stdout
    assert "(1 not shown)" in text
    assert "QUEER" not in text


def test_histograms_count_answers_too(run, tmp_path):
    text = run("openers", "score", "tears", "doing", "--plot", "p.svg").stdout
    lines = [line.split()[:3] for line in text.splitlines()]
    assert ["2", "183", "366"] in lines
    assert ["21-40", "14", "400"] in lines
    assert "3,158 answers" in (tmp_path / "p.svg").read_text()
