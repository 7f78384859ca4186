"""The explorer in Chromium, held to the tree and to the rings' own figures."""

import math
import re
import unicodedata

import pytest
from axe_playwright_python.sync_playwright import Axe
from helpers import build, bundled, random_words, slow
from phone import phone_in
from PIL import ImageColor

import treegen
from treegen.lists.wordlists import bundled_set
from treegen.render.diagrams.branch import Branch
from treegen.render.diagrams.rings import POSTER_TYPE, Rings
from treegen.render.diagrams.sectors import mean_of, measure, spread
from treegen.tree.model import positions

WORDS = random_words(0, 120)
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
        const next = all("#next li > *").filter((each) => !each.textContent.endsWith("rarer"));
        waiting.push(...next.map((each) => each.href).filter(Boolean));
        seen.push({
            rows: all("#played .tiles").map(row),
            text: texts("#problem, #play, #figures").join(" "),
            spread: texts("#spread .count"),
            next: next.map((each) => [...each.children].slice(1).map((cell) => cell.textContent)),
            drawn: texts("#rings text"),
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
    heading = f" Guess {sector.turn}: play {upper(sector.guess)} {games.total():,} answer"
    assert shown["text"].startswith(heading)
    if sector.turn > tree.options.max_guesses:
        assert "the game is lost" in shown["text"]
    elif sector.children:
        means = [mean_of(games), *[sector.mean_turn] * bool(tree.lists.weights)]
        said = list(map(float, re.findall(r"\d+\.\d\d", shown["text"])))
        assert said == pytest.approx(means, abs=0.0051)
        assert shown["text"].endswith(f"at most {max(games)}.")
    else:
        assert shown["text"].endswith("This guess wins.")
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
    for turn, ours in zip(turns, page.evaluate(f"{turns}.map(modules.zoom.colourOf)"), strict=True):
        expected = ImageColor.getrgb(poster._turn_colour(turn).fill)
        assert ImageColor.getrgb(ours["fill"]) == pytest.approx(expected, abs=1)


def test_typing_zooms_out_to_the_game_and_picks_it_out(phone, address_of):
    page = phone.open(address_of(bundled("safe")) + "#caret=GGGGB").page
    page.fill("#word", "pound")
    phone.shows("#play", "Guess 1")
    assert page.locator("#rings .lit[d]").count() == len(bundled("safe").games()["pound"]) - 1
    page.fill("#word", "<b>hi")
    phone.shows("#outcome", "<B>HI is not one of this tree")
    page.fill("#word", "poun")
    phone.shows("#outcome", "Type 5 letters.")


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
    phone.shows("#play:focus", "Guess 1")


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


@pytest.mark.parametrize("flags", [["--depth", "2"], ["--all"], ["--paper", "a4"]])
def test_the_command_refuses_what_only_a_picture_takes(run, flags):
    assert f"takes no {flags[0]}" in run("diagram", "safe", "-o", "t.html", *flags, status=2).output
