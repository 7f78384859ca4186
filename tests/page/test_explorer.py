"""The explorer in Chromium, held to the tree and to the rings' own figures."""

import math
import re
import unicodedata

import pytest
from axe_playwright_python.sync_playwright import Axe
from helpers import build, bundled, random_words, slow
from phone import phone_in
from PIL import ImageColor
from playwright.sync_api import expect

import treegen
from treegen.lists.wordlists import bundled_set
from treegen.render.diagrams.branch import Branch
from treegen.render.diagrams.rings import POSTER_TYPE, Rings
from treegen.render.diagrams.sectors import mean_of, measure, spread
from treegen.tree.model import positions

WORDS = random_words(0, 120)
COLOUR_OF = "modules.zoom.colourOf"
TRAP = ["bound", "found", "hound", "mound", "pound", "round", "sound", "wound"]


def own(*lists, **settings):
    return treegen.build(treegen.load_lists(*lists, **settings))


TREES = {
    "safe": lambda: bundled("safe"),
    "hard": lambda: build([WORDS], mode="hard", strategy="entropy", allow_losses=True),
    "cover": lambda: build([WORDS[:40], WORDS, WORDS], strategy="entropy", allow_losses=True),
    "weights": lambda: own(WORDS[:30], weights={w: i + 1 for i, w in enumerate(WORDS[:30])}),
    "lost": lambda: build([TRAP, TRAP], strategy="entropy", allow_losses=True),
    "one word": lambda: own(["crane"], ["crane"]),
    "hebrew": lambda: own(["שלום", "חלום", "מלון", "חלון"], same_letters="מם,נן"),
    "korean": lambda: own(unicodedata.normalize("NFD", "한자 산나 한나 잔하").split()),
    "spanish": lambda: own(["árbol", "ángel", "débil", "fácil"], fold_accents=True),
    "sums": lambda: own(["1+2=3", "2+1=3", "4-1=3", "6/2=3"], alphabet="0123456789+-/="),
}

#: Follows every link that has a share, and gives what each position shows.
WALK = """() => {
    const all = (selector, within = document) => [...within.querySelectorAll(selector)];
    const texts = (selector) => all(selector).map((each) => each.textContent);
    const row = (tiles) => [tiles.textContent, all("i", tiles).map((i) => i.className).join("")];
    const seen = [], waiting = ["#start"];
    for (const address of waiting) {
        history.replaceState(null, "", address); // Far quicker than a click, which paints.
        dispatchEvent(new Event("hashchange"));
        const next = all("#next li > *")
            .filter((each) => each.querySelector(".share").textContent !== "rarer");
        waiting.push(...next.map((each) => each.href).filter(Boolean));
        seen.push({
            rows: all("#played .tiles").map(row),
            text: texts("#problem, #play, #figures p").join(" "),
            spread: texts("#spread .count"),
            next: next.map((each) => all(":scope > :not(.tiles, .dots)", each))
                .map((cells) => cells.map((cell) => cell.textContent)),
            drawn: texts("#rings .word"),
            labels: all("#rings .label").map((label) => [
                all(".tile", label).map((letter) => letter.textContent).join(""),
                all("rect", label).map((tile) => tile.getAttribute("class")).join(""),
                label.lastChild.textContent,
            ]),
        });
    }
    return seen;
}"""


@pytest.fixture
def phone(browser):
    with phone_in(browser, reduced_motion="reduce") as phone:
        yield phone


@pytest.fixture
def address_of(tmp_path):
    def address(tree, **settings):
        treegen.save_diagram(tree, path := tmp_path / "tree.html", **settings)
        assert path.stat().st_size < 1_000_000
        return path.as_uri()

    return address


def check_position(tree, sector, shown):
    upper, games = tree.lists.casing.upper, sector.games

    def named(word):
        return "•" * len(word) if word in tree.lists.unwelcome - {sector.guess} else upper(word)

    assert shown["rows"] == [[named(guess), pattern] for guess, pattern in sector.rows]
    heading = f" Guess {sector.turn}: play {upper(sector.guess)} {games.total():,} of the plan"
    assert shown["text"].startswith(heading)
    if sector.turn > tree.options.max_guesses:
        assert "the game is lost" in shown["text"]
    elif sector.children:
        means = [mean_of(games), *[sector.mean_turn] * bool(tree.lists.weights)]
        said = list(map(float, re.findall(r"\d+\.\d\d", shown["text"])))
        assert said == pytest.approx(means, abs=0.0051)
        assert f"at most {max(games)}." in shown["text"]
    assert "wins" not in shown["text"]
    drawn = tree.lists.casing.as_drawn
    below = {
        (*("".join(drawn(text)) for text in (named(guess), pattern)), named(each.guess))
        for each, _ in spread(sector, 100)
        for guess, pattern in each.rows[-1:]
    }
    assert set(map(tuple, shown["labels"])) <= below
    assert shown["labels"] or not 0 < len(sector.children) < 9
    assert shown["spread"] == [f"{games[turn]:,}" for turn in sorted(games)]
    branches = shown["next"][: len(sector.children)]
    assert len(shown["next"]) - len(branches) == bool(sector.own_weight)
    children = sorted(sector.children, key=lambda child: -child.weight)
    assert sorted(each[:2] for each in branches) == sorted(
        [named(child.guess), f"{child.games.total():,}"] for child in children
    )
    shares = [float(share.strip("<%")) for *_, share in branches]
    assert shares == pytest.approx([100 * c.weight / sector.weight for c in children], abs=0.5)
    assert not bundled_set("offensive") & set(map(str.lower, shown["drawn"])) - {sector.guess}


@pytest.mark.parametrize("name", [slow(name) if name == "safe" else name for name in TREES])
def test_every_answer_is_reached_with_the_rings_figures(phone, address_of, name):
    tree = TREES[name]()
    walked = phone.open(address := address_of(tree)).page.evaluate(WALK)
    shown = {tuple(pattern for _, pattern in each["rows"]): each for each in walked}
    sectors = [each for each, _ in spread(measure(tree.root, (), tree.lists.weight_of), 100)]
    assert len(walked) == len(sectors)
    for sector in sectors:
        check_position(tree, sector, shown[tuple(row.pattern for row in sector.rows)])
    assert phone.requests == [address]


@pytest.mark.parametrize("name", ["cover", "lost", "hebrew", "korean", "spanish", "sums"])
def test_a_typed_word_shows_its_game(phone, address_of, name):
    tree = TREES[name]()
    page, upper = phone.open(address_of(tree)).page, tree.lists.casing.upper
    for word, game in list(tree.games().items())[-8:]:
        page.fill("#word", f" {unicodedata.normalize('NFC', upper(word))}")
        assert page.locator("#game .tiles").all_text_contents() == list(map(upper, game))
        outcome = "lost: it takes" if len(game) > 6 else "won in"
        assert f"is {outcome} {len(game)}" in phone.text("#outcome")
    first, second = (page.locator("#game i").nth(i).bounding_box()["x"] for i in (0, 1))
    assert (first > second) == (name == "hebrew")


@pytest.mark.parametrize("name", ["lost", "weights"])
def test_the_colours_are_those_of_the_rings(phone, address_of, name):
    tree, turns = TREES[name](), [1, 2.25, 3.6, 4.9, 6, 7]
    poster = Rings(Branch(tree, "", None, False), POSTER_TYPE)
    page = phone.open(address_of(tree)).page
    for turn, ours in zip(turns, page.evaluate(f"{turns}.map({COLOUR_OF})"), strict=True):
        expected = ImageColor.getrgb(poster._turn_colour(turn).fill)
        assert ImageColor.getrgb(ours["fill"]) == pytest.approx(expected, abs=1)


def test_typing_zooms_out_to_the_game_and_picks_it_out(phone, address_of):
    page = phone.open(address_of(bundled("safe")) + "#caret=GGGGB").page
    page.fill("#word", "pound")
    phone.shows("#play", "Guess 1")
    assert page.locator("#rings .lit[d]").count() == len(bundled("safe").games()["pound"]) - 1
    for stranger in ("<B>HI", "12345"):
        page.fill("#word", stranger)
        phone.shows("#outcome", f"{stranger} is not one of the words")
        assert page.locator("#game li, #rings .lit[d]").count() == 0
    page.fill("#word", "poun")
    phone.shows("#outcome", "Type 5 letters.")


def test_a_word_that_is_looked_up_is_in_the_address(phone, address_of):
    page = phone.open(address_of(bundled("safe"))).page
    page.locator("#word").press_sequentially("Pound")
    page.locator("#game a").nth(1).tap()
    phone.shows("#play", "Guess 2")
    assert phone.fragment == "caret=BBBBB&word=pound"
    page.go_back()
    assert phone.fragment == "start&word=pound"
    phone.reopen(page.url).shows("#outcome", "POUND is won in")
    phone.page.locator("#word").press("End")
    phone.page.keyboard.press("Backspace")
    phone.shows("#outcome", "Type 5 letters.")
    assert (phone.fragment, phone.page.input_value("#word")) == ("start", "poun")


@pytest.mark.parametrize("way", ["browser", "link"])
def test_back_returns_to_the_place_in_the_list(phone, address_of, way):
    page = phone.open(address_of(bundled("safe"))).page
    row = page.locator("#next a").nth(60)
    row.scroll_into_view_if_needed()
    before = row.bounding_box()["y"]
    row.tap()
    phone.shows("#play", "Guess 2")
    page.go_back() if way == "browser" else page.locator("#out").tap()
    phone.shows("#play", "Guess 1")
    assert row.bounding_box()["y"] == pytest.approx(before, abs=2)
    assert row.evaluate("(row) => row === document.activeElement")


def test_the_words_that_the_tree_loses_are_told(phone, address_of):
    tree = bundled("safe-hard")
    lost, games = treegen.stats(tree).cover_lost, tree.games()
    phone.open(address := address_of(tree)).shows("header", f"loses {len(lost)} of 11,697 rarer")
    rows, node = next(
        (rows, node)
        for rows, node in positions(tree.root)
        if tree.lists.answer_set.intersection(node.words()) == {node.guess}
        and len(set(node.words()).intersection(lost)) > 1
        and len(games[node.guess]) < 6
    )
    phone.open(f"{address}#{','.join(map('='.join, rows))}")
    phone.shows("#figures", f"{len(node.words()) - 1} rarer words fit too")
    phone.shows("#figures", f"loses {len(set(node.words()).intersection(lost))} rarer words.")
    tree = TREES["lost"]()
    assert len(treegen.stats(tree).lost) == 2
    phone.reopen(address_of(tree)).shows("header", "It loses 2 answers.")


def test_dark_mode_keeps_grey_tiles_grey_and_late_slices_in_sight(browser, address_of):
    with phone_in(browser, color_scheme="dark") as phone:
        page = phone.open(address_of(bundled("safe"))).page
        colour = "([selector, of]) => getComputedStyle(document.querySelector(selector))[of]"
        grey = page.evaluate(colour, ["#next i.B", "backgroundColor"])
        assert page.evaluate(colour, ["rect.B", "fill"]) == grey
        fills = page.evaluate(colour, [".disc", "fill"]), page.evaluate(f"{COLOUR_OF}(6).fill")
        disc, sixth = (ImageColor.getcolor(fill, "L") for fill in fills)
        assert disc - sixth > 128


@pytest.mark.parametrize("kind", ["chart", "explorer"])
def test_a_link_in_a_notebook_stays_in_its_frame(phone, tmp_path, kind):
    draw = treegen.draw_chart if kind == "chart" else treegen.draw_diagram
    frame = draw(TREES["hard"](), "html")._repr_mimebundle_()["text/html"]
    (notebook := tmp_path / "notebook.html").write_text(f"<meta charset=utf-8>{frame}", "utf-8")
    inside = phone.open(notebook.as_uri()).page.frames[1]
    inside.locator("a[href]:visible").first.click()
    inside.wait_for_url(re.compile("^about:srcdoc#."))
    if kind == "explorer":
        expect(inside.locator("#play")).to_contain_text("Guess 2")
        inside.fill("#word", WORDS[0])
        inside.wait_for_url(re.compile(f"^about:srcdoc#.*word={WORDS[0]}"))
    assert phone.requests == [notebook.as_uri()]


def test_taps_zoom_in_and_out_and_back_works(phone, address_of):
    page = phone.open(address_of(bundled("safe"))).page
    rings = page.locator("#rings")
    middle = rings.bounding_box()["width"] / 2
    rings.tap(position={"x": middle * (1 + 0.5 * math.sin(0.3)), "y": middle * 0.52})
    phone.shows("#play", "Guess 2: play LYMPH")
    assert phone.fragment == "caret=BBBBB"
    rings.tap()
    phone.shows("#play", "Guess 1")
    page.go_back()
    phone.shows("#play", "Guess 2")
    page.go_back()
    phone.shows("#play", "Guess 1")


def test_the_keyboard_keeps_its_place(phone, address_of):
    page = phone.open(address_of(bundled("safe"))).page
    for key in ("Tab", "Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    phone.shows("#play:focus", "Guess 2: play LYMPH")
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    patterns = page.locator("#next a").evaluate_all("(all) => all.map((a) => a.hash.slice(-5))")
    assert patterns == list(bundled("safe").walk(["BBBBB"]).children)
    page.locator("#out").press("Enter")
    phone.shows("#next a:focus", "LYMPH")
    page.keyboard.press("Enter")
    phone.shows("#play:focus", "Guess 2")


def test_addresses(phone, address_of):
    address = address_of(bundled("safe"), at="BBBBB", title="<i>Mine</i> & </script>")
    phone.open(address).shows("#play", "Guess 2: play LYMPH")
    assert phone.text("h1") == phone.page.title() == "<i>Mine</i> & </script>"
    for fragment, turn, is_bad in [
        ("start", 1, False),
        ("CARET=bbbbb&mode=normal", 2, False),
        ("nonsense%", 1, True),
        ("caret=BBBBB,lymph=GGGGG", 2, False),
        ("crane=BBBBB", 1, True),
        ("caret=BBBBB,lymph=GGGGY", 2, True),
    ]:
        phone.open(f"{address}#{fragment}").shows("#play", f"Guess {turn}")
        assert (f"Row {turn} of this link" in phone.text("#problem")) == is_bad, fragment


def test_an_offensive_word_is_named_only_where_it_is_to_be_played(phone, address_of, caplog):
    tree = bundled("safe")
    rows, node = next(
        (rows, node) for rows, node in positions(tree.root) if node.guess in tree.lists.unwelcome
    )
    address, word = address_of(tree), node.guess.upper()
    assert "offensive list" in caplog.text
    before, there = (",".join(map("=".join, each)) for each in (rows[:-1], rows))
    phone.open(f"{address}#{before}").shows("#next", "•••••")
    for row in phone.page.locator("#next a", has_text="•••••").all():
        assert "Dots hide" in row.text_content()
    assert word not in phone.page.locator("main").text_content()
    phone.open(f"{address}#{there}").shows("#play", word)


@pytest.mark.parametrize("scheme", ["light", slow("dark")])
def test_axe_finds_nothing_and_nothing_overflows(browser, address_of, scheme):
    with phone_in(browser, color_scheme=scheme, reduced_motion="reduce") as phone:
        phone.open(address_of(bundled("safe")) + "#caret=BBBBB,lymph=BYBBB,oops")
        phone.page.fill("#word", "dying")
        results = Axe().run(phone.page)
        assert results.violations_count == 0, results.generate_report()
        assert phone.page.evaluate("document.documentElement.scrollWidth") <= 320


@pytest.mark.parametrize(
    "flags", [["--depth", "2"], ["--all"], ["--paper", "a4"], ["--style", "boxes"]]
)
def test_the_command_refuses_what_only_a_picture_takes(run, flags):
    assert f"takes no {flags[0]}" in run("diagram", "safe", "-o", "t.html", *flags, status=2).output
