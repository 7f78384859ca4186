import math
import re
from itertools import pairwise
from xml.etree import ElementTree

import pytest
from helpers import bundled, slow
from PIL import Image, ImageColor
from pypdf import PdfReader

import treegen
from treegen.display import TILES
from treegen.lists.wordlists import bundled_set
from treegen.render.diagrams.branch import Branch
from treegen.render.diagrams.rings import POSTER_TYPE, Rings

LOST = "#e8590c"


@pytest.fixture
def draw(tmp_path):
    def rings(tree, **settings):
        tree = bundled(tree) if isinstance(tree, str) else tree
        treegen.save_diagram(tree, tmp_path / "r.svg", style="rings", **settings)
        return ElementTree.parse(tmp_path / "r.svg")

    return rings


def tree_of(words, **options):
    return treegen.build(treegen.load_lists(words, words), treegen.Options(**options))


def texts(svg):
    return [text.text for text in svg.iterfind(".//{*}text")]


def prose(svg):
    return " ".join(texts(svg))


def sectors(svg):
    """Each sector but the middle, by its rows: its element, its guess and its outcome."""
    paths = svg.iterfind(".//{*}path[@class='sector']")
    return {rows: (path, *rest) for path in paths for rows, *rest in [path[0].text.split("\n", 2)]}


def shown(word):
    return "•••••" if word in bundled_set("offensive") else word.upper()


def degrees(path, hub):
    numbers = [float(number) for number in re.findall(r"-?[\d.]+", path.get("d"))]
    start, end = (
        math.atan2(x - float(hub.get("cx")), float(hub.get("cy")) - y)
        for x, y in (numbers[:2], numbers[7:9])
    )
    return math.degrees(end - start) % 360


def legend(svg):
    """The colour of each turn, and of a loss."""
    return {
        text.text.partition(":")[0]: swatch.get("fill")
        for swatch, text in pairwise(svg.getroot())
        if text.get("class") == "key" and re.match("won in|lost", text.text)
    }


@pytest.mark.parametrize("name", ["original", "safe"])
def test_the_table_gives_the_second_guess_for_every_first_row(draw, name):
    root, shapes = bundled(name).root, list(draw(name).getroot())
    colour_of, table = {look.fill: colour for colour, look in TILES.items()}, {}
    for place, shape in enumerate(shapes):
        if shape.get("class") == "next":
            row = shapes[place - 10 : place]
            assert "".join(letter.text for letter in row[1::2]) == root.guess.upper()
            table["".join(colour_of[tile.get("fill")] for tile in row[::2])] = shape.text.lower()
    assert table == {pattern: child.guess for pattern, child in root.children.items()}


def test_a_second_opening_word_needs_no_table(draw):
    svg = draw("tears", depth=2)
    assert "Play TEARS and then DOING, whatever the colours." in prose(svg)
    assert "table" not in prose(svg)
    *_, width, height = map(int, svg.getroot().get("viewBox").split())
    assert width < height
    svg = draw("tears", at="BYYBB,YBBBB", depth=1)
    assert "Play LUCKY and then WHUMP, unless your colours are in the table." in prose(svg)
    assert [text.text for text in svg.iterfind(".//{*}text[@class='next']")] == ["MAWPS"]


@pytest.mark.parametrize("name", ["original", "safe"])
def test_every_answer_has_its_share_and_the_colour_of_its_turn(draw, name):
    tree, svg = bundled(name), draw(name)
    weights, colours, leaves = {}, legend(svg), 0
    for answer, game in tree.games().items():
        if answer in tree.lists.answer_set:
            rows = [f"{shown(guess)}={treegen.score(guess, answer)}" for guess in game[:-1]]
            for count in range(1, len(rows) + 1):
                key = " ".join(rows[:count])
                weights[key] = weights.get(key, 0) + tree.lists.weight_of[answer]
    drawn, total = sectors(svg), sum(tree.lists.weight_of.values())
    hub = svg.find(".//{*}circle[@class='sector']")
    assert drawn.keys() == weights.keys()
    for rows, (path, guess, outcome) in drawn.items():
        assert degrees(path, hub) == pytest.approx(355 * weights[rows] / total, abs=0.02)
        turn = rows.count("=") + 1
        assert guess == f"Guess {turn}: {shown(tree.walk(re.findall('=(.{5})', rows)).guess)}"
        if outcome == "1 answer":
            leaves += 1
            assert path.get("fill") == colours[f"won in {turn}"]
    assert leaves > 1500


def test_the_legend_has_the_figures_and_darkens_turn_by_turn(draw):
    svg = draw("original")
    assert "won in 3: 52.5% (1,216 answers)" in texts(svg)
    for words in (
        "2,315 answers",
        "The whole plan takes 3.42 guesses on average, and at most 5",
        "Wordle",
    ):
        assert words in prose(svg)
    greys = [ImageColor.getcolor(fill, "L") for fill in legend(draw("tears")).values()]
    assert greys == sorted(set(greys), reverse=True)


def test_at_and_depth(draw):
    svg = draw("original", at="BBBBB", depth=2)
    assert {"COURD", "NYMPH", "guess 2"} < {*texts(svg)}
    assert "for 221 answers." in prose(svg)
    assert {rows[:17] + str(rows.count("=")) for rows in sectors(svg)} == {"SALET=BBBBB COURD2"}
    assert not sectors(draw("original", depth=1))


@pytest.mark.slow
def test_cover_words_and_their_losses_are_drawn_on_request(draw):
    lost = len(treegen.stats(bundled("safe-hard")).cover_lost)
    svg = draw("safe-hard")
    assert "lost" not in legend(svg)
    assert f"leave out 11,697 rarer words. The plan loses {lost} rarer" in prose(svg)
    svg = draw("safe-hard", everything=True)
    assert f"({lost} words)" in prose(svg)
    late = {path.get("fill") for rows, (path, *_) in sectors(svg).items() if rows.count("=") > 5}
    assert late == {legend(svg)["lost"]} == {LOST}


def test_a_position_with_only_cover_words(draw):
    tree = bundled("safe")
    answers = tree.lists.answer_set
    pattern = next(p for p, node in tree.root.children.items() if answers.isdisjoint(node.words()))
    assert re.search(r"for \d+ words?\.", prose(draw(tree, at=pattern)))


@pytest.mark.parametrize(
    "words",
    [
        ["crane"],
        slow(["blackboard", "background", "basketball"]),  # Long words need their own compiling.
        ["слово", "олово"],
        ["さくら", "まくら"],
    ],
)
def test_a_small_tree_labels_every_word(draw, words):
    assert {word.upper() for word in words} < {*texts(draw(tree_of(words)))}


#: The four corners of each label's word, each with the tooltip of whatever lies under it.
UNDER_LABELS = """() => [...document.querySelectorAll('text.label')]
  .flatMap(text => [0.02, 0.98].flatMap(across => [0.25, 0.75].map(down => {
    const box = text.getBBox();
    const at = new DOMPoint(box.x + across * box.width, box.y + down * box.height)
      .matrixTransform(text.getScreenCTM());
    return [text.textContent, document.elementFromPoint(at.x, at.y).textContent];
  })))"""


def test_labels_stay_in_their_sectors_and_let_the_pointer_through(browser, tmp_path):
    """The poster has the most labels and the tightest, so its drawing is the one to test."""
    page, labels = browser.new_page(viewport={"width": 1684, "height": 1191}), []
    largest = Branch(bundled("original"), "", None, False).start.children[:10]
    for at in ("", *(sector.rows[0].pattern for sector in largest), "BBBBB,BBBYB"):
        poster = Rings(Branch(bundled("original"), at, None, False), POSTER_TYPE)
        (tmp_path / "r.svg").write_text(poster.svg("Rings"), encoding="utf-8")
        page.goto((tmp_path / "r.svg").as_uri())
        found = page.evaluate(UNDER_LABELS)
        assert [
            word for word, tooltip in found if f": {shown(word.lower())}\n" not in tooltip
        ] == []
        labels.append(len(found) // 4)
    assert min(labels) >= 5
    assert sum(labels) > 100


def test_formats(run):
    run("diagram", "original", "--style", "rings", "-o", "r.pdf")
    (page,) = PdfReader("r.pdf").pages
    assert "COURD" in page.extract_text()
    run("diagram", "original", "--style", "rings", "--depth", 2, "-o", "r.png")
    with Image.open("r.png") as image:
        assert image.size == (4210, 2978)
    assert ".pdf." in run("diagram", "--style", "rings", "-o", "r.dot", status=2).stderr
    with pytest.raises(treegen.InputError, match="boxes, rings"):
        treegen.save_diagram(bundled("original"), "r.svg", style="pie")
    with pytest.raises(treegen.InputError, match="cannot print"):
        treegen.save_diagram(tree_of(["さくら", "まくら"]), "r.pdf", style="rings")


def test_the_svg_fits_a_window_and_stays_readable(draw, browser, tmp_path):
    draw("tears")
    page = browser.new_page(viewport={"width": 1280, "height": 640})
    page.goto((tmp_path / "r.svg").as_uri())
    texts = page.evaluate("""() => [...document.querySelectorAll('text')].map(text => {
      const {a, b} = text.getScreenCTM(), box = text.getBoundingClientRect();
      return [text.getAttribute('font-size') * Math.hypot(a, b), box.right, box.bottom];
    })""")
    sizes, rights, bottoms = zip(*texts, strict=True)
    assert min(sizes) >= 6
    assert max(rights) <= 1280
    assert max(bottoms) <= 640
