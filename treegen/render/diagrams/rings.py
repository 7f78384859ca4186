"""The whole tree as a poster: a ring for each turn, coloured by the turn that wins."""

import math
import textwrap
from collections import Counter
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

from treegen.display import TILES
from treegen.phrases import counted
from treegen.render import captions
from treegen.render.diagrams.sectors import Sector, mean_of, measure, spread
from treegen.render.diagrams.wedges import Label, Wedge, text_width
from treegen.render.paper import LETTER_WIDTH
from treegen.render.templating import fill
from treegen.rules.patterns import Row
from treegen.tree.model import Node, Tree

#: A2 on its side, in points, which is also the shape of a computer's window.
PAGE = (1684, 1191)
#: The smallest type: for a poster, and for a picture that is shrunk to a window or a small sheet.
POSTER_TYPE, SHRUNK_TYPE = 6, 12

_TEMPLATE = Path(__file__).with_name("templates") / "rings.svg"
_RADIUS = 570
_PANEL_WIDTH, _PANEL_HEIGHT = 450, 790  # The room for text, beside the rings and above the key.
_LEADING = 1.3
_HUB_DEPTH = 1.0  # Relative to a ring that every game reaches.
_LEAST_DEPTH = 0.22
_GAP = math.radians(5)  # At the top, for the rings' numbers.
_CAP = 0.06  # The share of a ring's depth that marks a win by a guess that could also have missed.
#: Turns 1 to 6. Each is darker than the last, so the order survives any colour blindness.
_RAMP = ("#fffbe0", "#e9f3b4", "#93d5bd", "#3399c2", "#28499c", "#141a4a")
_LOST = "#e8590c"


class _Colour(NamedTuple):
    fill: str
    ink: str


class _Shape(NamedTuple):
    wedge: Wedge
    colour: _Colour
    tooltip: str
    word: str
    pattern: str
    label: Label | None
    #: The outline and fill of the strip where the guess itself wins.
    cap: tuple[str, str] | None


class _Text(NamedTuple):
    text: str
    y: float
    size: float
    is_title: bool


class _Key(NamedTuple):
    name: str
    colour: _Colour
    games: int
    share: float


class Rings:
    """Draws from a position outward, `depth` guesses deep; `everything` adds the cover words."""

    def __init__(
        self, tree: Tree, rows: tuple[Row, ...], node: Node, depth: int | None, everything: bool
    ) -> None:
        self._tree, self._limit = tree, tree.options.max_guesses
        lists, words = tree.lists, node.words()
        self._cover = set(words) - lists.answer_set
        # Cover words have no weight, so wherever they are drawn every word counts the same.
        self._draws_all = (everything and bool(self._cover)) or not any(
            lists.weight_of.get(word) for word in words
        )
        weight_of = dict.fromkeys(words, 1) if self._draws_all else lists.weight_of
        self._weights = None if self._draws_all else lists.weights
        self._noun = "word" if self._draws_all else "answer"
        self._hub = measure(node, rows, weight_of)
        self._worst = max(self._hub.games)
        self._last_turn = min(self._worst, len(rows) + (depth or self._worst))
        self._radii = self._share_radius()
        self._unprinted = captions.unprinted_words(tree)

    def svg(self, title: str, smallest: float) -> str:
        hub = self._hub
        _, *outer = spread(hub, self._last_turn)
        shapes = [self._shape(sector, start, smallest) for sector, start in outer]
        paragraphs = self._paragraphs()
        return fill(
            _TEMPLATE,
            page=PAGE,
            description=" ".join([f"{title}.", *paragraphs]),
            panel=_panel(title, paragraphs),
            panel_width=_PANEL_WIDTH,
            smallest=smallest,
            keys=self._keys(),
            noun=self._noun,
            hub_word=self._tree.lists.casing.upper(hub.guess),
            hub_turn=hub.turn,
            hub_radius=self._radii[hub.turn][1],
            hub_colour=self._sector_colour(hub),
            hub_tooltip=self._tooltip(hub),
            rings={turn: radii for turn, radii in self._radii.items() if turn > hub.turn},
            shapes=shapes,
            patterns=sorted({s.pattern for s in shapes if s.label and s.label.tiles_at}),
            tiles=TILES,
            letter_width=LETTER_WIDTH,
            text_width=text_width,
            counted=counted,
        )

    def _share_radius(self) -> dict[int, tuple[float, float]]:
        """Each turn's inner and outer radius. A ring that few games reach is shallow."""
        hub, depths = self._hub, [_HUB_DEPTH]
        for turn in range(hub.turn + 1, self._last_turn + 1):
            reach = sum(weight for last, weight in hub.weights.items() if last >= turn) / hub.weight
            depths.append(_LEAST_DEPTH + (1 - _LEAST_DEPTH) * math.sqrt(reach))
        edges = [_RADIUS * edge / sum(depths) for edge in accumulate(depths, initial=0.0)]
        return dict(enumerate(pairwise(edges), hub.turn))

    def _angle(self, weight: int) -> float:
        return _GAP / 2 + (math.tau - _GAP) * weight / self._hub.weight

    def _shape(self, sector: Sector, start: int, smallest: float) -> _Shape:
        end = start + sector.weight
        wedge = Wedge(*self._radii[sector.turn], self._angle(start), self._angle(end))
        word = self._tree.lists.casing.upper(sector.guess)
        label = None if sector.guess in self._unprinted else wedge.label(word, smallest)
        cap = None
        if sector.own_weight and sector.children:
            inner = wedge.outer - _CAP * (wedge.outer - wedge.inner)
            strip = wedge._replace(inner=inner, start=self._angle(end - sector.own_weight))
            cap = strip.outline(), self._turn_colour(sector.turn).fill
        colour = self._sector_colour(sector)
        pattern = self._tree.lists.casing.as_drawn(sector.rows[-1].pattern)
        return _Shape(wedge, colour, self._tooltip(sector), word, pattern, label, cap)

    def _sector_colour(self, sector: Sector) -> _Colour:
        won = Counter({t: w for t, w in sector.weights.items() if w and t <= self._limit})
        return self._turn_colour(mean_of(won) if won else sector.mean_turn)

    def _turn_colour(self, turn: float) -> _Colour:
        """Pictures share one scale, which stretches only for wins after the sixth turn."""
        if turn > self._limit:
            return _Colour(_LOST, "black")
        steps = len(_RAMP) - 1
        place = (turn - 1) * steps / max(steps, min(self._limit, self._worst) - 1)
        below = min(int(place), steps - 1)
        pairs = zip(*(bytes.fromhex(each[1:]) for each in _RAMP[below : below + 2]), strict=True)
        mixed = bytes(round(light + (dark - light) * (place - below)) for light, dark in pairs)
        return _Colour(f"#{mixed.hex()}", "white" if place > 3.25 else "black")

    def _lost(self, turns: Counter[int]) -> int:
        return sum(count for turn, count in turns.items() if turn > self._limit)

    def _figures(self, sector: Sector) -> str:
        games, lost = sector.games, self._lost(sector.games)
        weighted = sector.mean_turn if self._weights else None
        taken = captions.guesses_taken(mean_of(games), weighted, max(games))
        return f"{counted(games.total(), self._noun)}: {taken}." + f" {lost:,} lost." * bool(lost)

    def _shown(self, word: str) -> str:
        return "•" * len(word) if word in self._unprinted else self._tree.lists.casing.upper(word)

    def _tooltip(self, sector: Sector) -> str:
        rows = " ".join(f"{self._shown(guess)}={pattern}" for guess, pattern in sector.rows)
        if sector.games != {sector.turn: 1}:
            outcome = self._figures(sector)
        else:
            outcome = "Too late: the game is lost" if sector.turn > self._limit else "It wins"
        return f"{rows}\nGuess {sector.turn}: {self._shown(sector.guess)}\n{outcome}".strip()

    def _facts(self) -> str:
        figures = self._figures(self._hub)
        if not self._cover:
            return figures
        shown = "Drawn too" if self._draws_all else "Not drawn"
        games = self._tree.games()
        lost = sum(len(games[word]) > self._limit for word in self._cover)
        ending = f", of which {lost:,} lost." if lost else "."
        return f"{figures} {shown}: {counted(len(self._cover), 'rarer word')}{ending}"

    def _paragraphs(self) -> list[str]:
        share = "likelier it is" if self._weights else f"more {self._noun}s lead there"
        stop = f" The rings stop at guess {self._last_turn}." * (self._last_turn < self._worst)
        return [
            captions.game(self._tree.lists, self._tree.options.mode),
            self._facts(),
            "How to read this Wordle plan: play the word in the middle. Move out one ring, to the "
            f"slice with the colours that you got, and play its word. Go on outward.{stop}",
            f"{captions.picture_key(self._tree.lists)} "
            "Thin slices have no label; in the SVG, point at one to read it.",
            f"The wider a slice, the {share}. Its colour shows how many guesses its games take, "
            "on average:",
        ]

    def _keys(self) -> list[_Key]:
        games, weights, total = self._hub.games, self._hub.weights, self._hub.weight
        keys = [
            _Key(f"won in {turn}", self._turn_colour(turn), games[turn], weights[turn] / total)
            for turn in range(self._hub.turn, min(self._worst, self._limit) + 1)
        ]
        if lost := self._lost(games):
            keys.append(
                _Key("lost", self._turn_colour(self._worst), lost, self._lost(weights) / total)
            )
        return keys


def _panel(title: str, paragraphs: list[str]) -> list[_Text]:
    """The title and the paragraphs, wrapped, in the largest type that leaves room for the key."""
    for size in range(21, SHRUNK_TYPE - 1, -1):
        lines, y = [], 0.0
        for is_title, text in [(True, title), *((False, each) for each in paragraphs)]:
            type_size = size * (1.8 if is_title else 1)
            letters = int(_PANEL_WIDTH / type_size * len(text) / text_width(text))
            for line in textwrap.wrap(text, letters, break_on_hyphens=False):
                y += type_size * _LEADING
                lines.append(_Text(line, y, type_size, is_title))
            y += size * 0.7
        if y <= _PANEL_HEIGHT:
            break
    return lines
