"""Drawing boxes: a column for each guess, with each box level with the first one after it."""

from treegen.display import TILES, TileLook
from treegen.lists.wordlists import Lists
from treegen.render.captions import one_in
from treegen.render.diagrams.branch import Branch
from treegen.render.diagrams.canvas import (
    FAINT,
    TILE,
    Canvas,
    Heading,
    Key,
    prose_width,
    word_width,
)
from treegen.render.diagrams.reader import Reading, known_words, reading
from treegen.render.diagrams.sketch import Box, Kind
from treegen.render.paper import MARGIN
from treegen.wording import Wording, translatable

TYPE = 11
_GREEN = TILES["G"].fill
KEYS: dict[Kind, Key] = {
    "trunk": Key(TileLook("#22303c", "#ffffff", "#22303c"), translatable("an opening word")),
    "exception": Key(
        TileLook("#fde9e7", "#a01810", "#a01810"), translatable("an exception: play it instead")
    ),
    "guess": Key(TileLook("#ffffff", "#000000", FAINT), translatable("a word to play")),
    "may win": Key(TileLook("#e6f3e8", "#000000", _GREEN), translatable("it may win")),
    "last": Key(TileLook("#93d5bd", "#000000", _GREEN), translatable("the last one left")),
}

_WORD_TYPE, _CAPTION_TYPE = 13, 13
_BOX_HEIGHT, _ROW_HEIGHT, _GAP = 18, 16, 4
_LINK = 24  # From a box to the tiles after it.
_LEAST_WIDTH = 560


def heading(branch: Branch, root: Box, title: str) -> Heading:
    kinds, lists, say = {box.kind for box in root.walk()}, branch.tree.lists, branch.wording.say
    word = lists.casing.upper(root.word)
    steps = [
        say("Play the opening words in turn, then find your colours and play the word beside them.")
        if "trunk" in kinds
        else say("Play {word}, then find your colours and play the word beside them.", word=word),
        say("If your colours are not drawn, play any word that fits all your colours so far.")
        if known_words(lists) == lists.answer_set
        else say(
            "If your colours are not drawn, play any everyday word that fits all your colours."
        ),
    ]
    figures = [*branch.figures(branch.start), *branch.rarer_words()]
    if sum(box.ends_a_game for box in root.walk()) < branch.start.games.total():
        steps += _readers_figures(branch.wording, reading(branch, root))
        figures.insert(0, say("Only part of the plan is drawn."))
    paragraphs = [branch.subject(), " ".join(steps), " ".join(figures)]
    keys = [Key(look, say(meaning)) for kind, (look, meaning) in KEYS.items() if kind in kinds]
    return Heading(title, branch.rows, paragraphs, keys)


def _readers_figures(wording: Wording, found: Reading | None) -> list[str]:
    say = wording.say
    if not found:
        return [say("Played like that, a game may take longer than the plan does, or be lost.")]
    mean, worst, rate = found
    said = [
        say(
            "Played like that, a game takes {mean} guesses on average, and at most {worst}.",
            mean=wording.number(mean, 2),
            worst=worst,
        )
    ]
    if rate > 0.1:
        said.append(say("About {share} of games are lost.", share=wording.percent(rate)))
    elif rate:
        said.append(say("About one game in {games} is lost.", games=one_in(wording, rate)))
    return said


def words_named(branch: Branch, root: Box) -> list[str]:
    return [*(row.guess for row in branch.rows), *(box.word for box in root.walk())]


def as_svg(root: Box, heading: Heading, lists: Lists) -> str:
    canvas = Canvas(lists)
    layout = _Layout(canvas, root)
    width = max(_LEAST_WIDTH, layout.reach(root))
    top = canvas.heading(heading, width, _CAPTION_TYPE)
    bottom = layout.draw(root, MARGIN, top)
    return canvas.svg(width + 2 * MARGIN, bottom + MARGIN)


class _Layout:
    def __init__(self, canvas: Canvas, root: Box) -> None:
        self._canvas = canvas
        self._tiles_width = len(root.word) * TILE * TYPE + _GAP
        boxes = [box for box in root.walk() if box.word]
        self._word_width = max(word_width(box.word) for box in boxes) * _WORD_TYPE + 3 * _GAP
        self._box_width = self._word_width + max(prose_width(box.note) for box in boxes) * TYPE

    def reach(self, box: Box) -> float:
        """The width of a box with its tiles and all that follows it."""
        if box.kind == "stub":
            return prose_width(box.note) * TYPE
        after = (_LINK + self.reach(child) for child in box.children)
        examples = _GAP + prose_width(box.examples) * TYPE
        return self._tiles_width * bool(box.rows) + self._box_width + max(after, default=examples)

    def draw(self, box: Box, x: float, top: float) -> float:
        """Draw a box and all that follows it, and give the height at which they end."""
        canvas, y = self._canvas, top + _BOX_HEIGHT / 2
        if box.kind == "stub":
            canvas.text(box.note, x, y, TYPE, FAINT, font_style="italic")
            return top + _BOX_HEIGHT + _GAP
        for place, row in enumerate(box.rows):
            canvas.tiles(row, x, y + place * _ROW_HEIGHT, TYPE)
        x += self._tiles_width * bool(box.rows)
        look = KEYS[box.kind].look
        canvas.box(x, y, self._box_width, _BOX_HEIGHT, look)
        canvas.word(box.word, x + _GAP, y, _WORD_TYPE, look.ink)
        canvas.text(box.note, x + self._word_width, y, TYPE, look.ink)
        x += self._box_width
        if box.examples:
            canvas.text(box.examples, x + _GAP, y, TYPE, FAINT)
        below = top
        for child in box.children:
            self._link(child, x, y, below + _BOX_HEIGHT / 2)
            below = self.draw(child, x + _LINK, below)
        stacked = (_ROW_HEIGHT + _GAP / 2) * max(len(box.rows) - 1, 0)
        return max(below, top + _BOX_HEIGHT + stacked + _GAP)

    def _link(self, child: Box, x: float, y: float, child_y: float) -> None:
        self._canvas.add(
            "path",
            d=f"M{x:.1f} {y:.1f}h{_LINK / 2}V{child_y:.1f}h{_LINK / 2 - 2}",
            fill="none",
            stroke="#777777",
            stroke_width=3 if child.kind == "trunk" else 0.8,
            stroke_dasharray="2" if child.kind == "stub" else "none",
        )
