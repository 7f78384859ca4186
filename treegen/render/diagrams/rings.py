"""The whole tree as a poster: a ring for each turn, beside a table of the next guess."""

import math
from collections import Counter
from itertools import accumulate, pairwise

from treegen.display import TileLook
from treegen.render.diagrams.branch import Branch
from treegen.render.diagrams.canvas import FAINT, INK, TILE, Canvas, Heading, Key, word_width
from treegen.render.diagrams.sectors import Sector, mean_of, spread
from treegen.render.diagrams.wedges import Wedge
from treegen.render.paper import MARGIN
from treegen.rules.patterns import Row

#: The smallest type: for a poster, and for a picture that is shrunk to a window or a small sheet.
POSTER_TYPE, SHRUNK_TYPE = 6, 12

_WIDTH, _HEIGHT = 1684, 1191  # A2 on its side, which is also the shape of a computer's window.
_RINGS_WIDTH = 960
_CAPTION_TYPE, _LARGEST_TYPE = 19, 26
_LEAST_RADIUS = 300
_HUB_DEPTH = 1.0  # Relative to a ring that every game reaches.
_LEAST_DEPTH = 0.22
_GAP = math.radians(5)  # At the top, for the rings' numbers.
_CAP = 0.06  # The share of a ring's depth that marks a win by a guess that could also have missed.
#: Turns 1 to 6. Each is darker than the last, so the order survives any colour blindness.
_RAMP = ("#fffbe0", "#e9f3b4", "#93d5bd", "#3399c2", "#28499c", "#141a4a")
_LOST = "#e8590c"
_LINE = "#d5d8e0"
_STYLE = ".sector:hover{fill:#ff5fa2}.sector~:not(.sector){pointer-events:none}"


class Rings:
    def __init__(self, branch: Branch, smallest: int) -> None:
        self._branch, self._wording, self._smallest = branch, branch.wording, smallest
        self._hub, self._worst = branch.start, branch.worst
        self._limit = branch.tree.options.max_guesses
        self._upper = branch.tree.lists.casing.upper
        self.canvas = Canvas(branch.tree.lists)

    def svg(self, title: str) -> str:
        branch, entries, say = self._branch, self._entries(), self._wording.say
        about_rings = [
            say(
                "Each ring is one more guess. Wide slices hold many games, "
                "and dark ones take longer."
            ),
            *[say("Percentages follow the odds.")] * branch.is_weighted,
        ]
        paragraphs = [
            f"{branch.subject()} {self._first_steps(bool(entries))}",
            " ".join([*branch.figures(self._hub), *branch.rarer_words()]),
            " ".join(about_rings),
        ]
        heading = Heading(title, branch.rows, paragraphs, self._keys())
        top = self.canvas.heading(heading, _RINGS_WIDTH, _CAPTION_TYPE)
        width: float = _RINGS_WIDTH + 2 * MARGIN
        if entries:
            width = max(_WIDTH, self._draw_table(entries, width))
        radius = max(_LEAST_RADIUS, (_HEIGHT - MARGIN - top) / 2)
        self._draw_rings(MARGIN + _RINGS_WIDTH / 2, top + radius, radius)
        return self.canvas.svg(width, top + 2 * radius + MARGIN, fits_window=True)

    def _entries(self) -> dict[Row, str]:
        """The word after each next row, unless it is the next opening word."""
        node, fixed = self._branch.node, self._branch.opening[1:2]
        entries = {Row(node.guess, p): child.guess for p, child in node.children.items()}
        return {row: word for row, word in entries.items() if word not in fixed}

    def _first_steps(self, has_table: bool) -> str:
        say, word = self._wording.say, self._upper(self._hub.guess)
        if self._branch.opening[1:] and self._branch.node.children:
            both = {"word": word, "second": self._upper(self._branch.opening[1])}
            if has_table:
                return say(
                    "Play {word} and then {second}, unless your colours are in the table.", **both
                )
            return say("Play {word} and then {second}, whatever the colours.", **both)
        if has_table:
            return say(
                "Play {word}, then find your colours in the table and play the word beside them.",
                word=word,
            )
        return say("Play {word}.", word=word)

    def _draw_table(self, entries: dict[Row, str], x: float) -> float:
        """In the largest type that fits. It gives the width that the page needs."""
        canvas, node, turn = self.canvas, self._branch.node, self._hub.turn + 1
        label = self._wording.say("Guess {turn}", turn=turn)
        canvas.text(label, x, MARGIN + 24, _LARGEST_TYPE, font_weight="bold")
        top, tiles = MARGIN + 56, TILE * len(node.guess) + 0.4
        across, down = tiles + word_width(node.guess) + 1.4, TILE + 0.25
        for size in range(_LARGEST_TYPE, SHRUNK_TYPE - 1, -1):
            columns = math.ceil(len(entries) / ((_HEIGHT - MARGIN - top) // (down * size)))
            if x + columns * across * size <= _WIDTH:
                break
        pitch = max(across * size, (_WIDTH - x) / columns)
        for place, (row, word) in enumerate(entries.items()):
            column, line = divmod(place, math.ceil(len(entries) / columns))
            left, y = x + column * pitch, top + (line + 0.5) * down * size
            canvas.tiles(row, left, y, size)
            canvas.word(word, left + tiles * size, y, size, INK, class_="next")
        return x + columns * pitch

    def _draw_rings(self, x: float, y: float, radius: float) -> None:
        canvas, hub, radii = self.canvas, self._hub, self._share_radius(radius)
        canvas.add("style", _STYLE)
        _, *outer = spread(hub, self._branch.last_turn)
        wedges = [
            (sector, Wedge(x, y, *radii[sector.turn], *map(self._angle, (at, at + sector.weight))))
            for sector, at in outer
        ]
        for sector, wedge in wedges:
            self._draw_slice(sector, wedge)
        look, (_, middle) = self._sector_colour(hub), radii.pop(hub.turn)
        tooltip = self._tooltip(hub)
        canvas.add("circle", "", tooltip, class_="sector", cx=x, cy=y, r=middle, fill=look.fill)
        size = middle * min(0.44, 1.6 / word_width(hub.guess))
        canvas.word(hub.guess, x, y - middle / 10, size, look.ink, text_anchor="middle")
        size, label = max(middle / 5, SHRUNK_TYPE), self._wording.say("guess {turn}", turn=hub.turn)
        canvas.text(label, x, y + middle / 3, size, look.ink, text_anchor="middle")
        for turn, (inner, rim) in radii.items():
            canvas.add("circle", cx=x, cy=y, r=rim, fill="none", stroke=_LINE, stroke_width=0.7)
            if (size := min(18, (rim - inner) * 0.6)) >= self._smallest:
                canvas.text(str(turn), x, y - (inner + rim) / 2, size, FAINT, text_anchor="middle")
        for sector, wedge in wedges:
            self._draw_label(sector, wedge)

    def _draw_slice(self, sector: Sector, wedge: Wedge) -> None:
        fill, breadth = self._sector_colour(sector).fill, wedge.breadth
        # White lines would bleach thin slices, and so would the seams if they had no line.
        edge, width = (fill, 0.35) if breadth < 2.4 else ("white", min(breadth / 10, 1.2))
        look = {"class_": "sector", "fill": fill, "stroke": edge, "stroke_width": width}
        self.canvas.add("path", "", self._tooltip(sector), d=wedge.outline(), **look)
        if sector.own_weight and sector.children:
            cap = wedge._replace(
                inner=wedge.outer - _CAP * (wedge.outer - wedge.inner),
                start=wedge.end - (wedge.end - wedge.start) * sector.own_weight / sector.weight,
            )
            self.canvas.add("path", d=cap.outline(), fill=self._turn_colour(sector.turn).fill)

    def _draw_label(self, sector: Sector, wedge: Wedge) -> None:
        """The row above its word, upright, if the slice has room for both."""
        width = TILE * len(sector.guess)
        for size in range(_LARGEST_TYPE, self._smallest - 1, -1):
            if place := wedge.place_for((width + 0.2) * size, 2.7 * size):
                (x, y), ink = place, self._sector_colour(sector).ink
                self.canvas.tiles(sector.rows[-1], x - width * size / 2, y - 0.65 * size, size)
                look = {"text_anchor": "middle", "class_": "label"}
                self.canvas.word(sector.guess, x, y + 0.7 * size, 1.2 * size, ink, **look)
                return

    def _share_radius(self, radius: float) -> dict[int, tuple[float, float]]:
        """Each turn's inner and outer radius. A ring that few games reach is shallow."""
        hub, depths = self._hub, [_HUB_DEPTH]
        for turn in range(hub.turn + 1, self._branch.last_turn + 1):
            reach = sum(weight for last, weight in hub.weights.items() if last >= turn) / hub.weight
            depths.append(_LEAST_DEPTH + (1 - _LEAST_DEPTH) * math.sqrt(reach))
        edges = [radius * edge / sum(depths) for edge in accumulate(depths, initial=0.0)]
        return dict(enumerate(pairwise(edges), hub.turn))

    def _angle(self, weight: int) -> float:
        return _GAP / 2 + (math.tau - _GAP) * weight / self._hub.weight

    def _sector_colour(self, sector: Sector) -> TileLook:
        won = Counter({t: w for t, w in sector.weights.items() if w and t <= self._limit})
        return self._turn_colour(mean_of(won) if won else sector.mean_turn)

    def _turn_colour(self, turn: float) -> TileLook:
        """Pictures share one scale, which stretches only for wins after the sixth turn."""
        if turn > self._limit:
            return TileLook(_LOST, "black", _LINE)
        steps = len(_RAMP) - 1
        place = (turn - 1) * steps / max(steps, min(self._limit, self._worst) - 1)
        below = min(int(place), steps - 1)
        pairs = zip(*(bytes.fromhex(each[1:]) for each in _RAMP[below : below + 2]), strict=True)
        mixed = bytes(round(light + (dark - light) * (place - below)) for light, dark in pairs)
        return TileLook(f"#{mixed.hex()}", "white" if place > 3.25 else "black", _LINE)

    def _shown(self, word: str) -> str:
        """Tooltips hold every word, and whoever shares the picture cannot read them all first."""
        return "•" * len(word) if word in self._branch.tree.lists.unwelcome else self._upper(word)

    def _tooltip(self, sector: Sector) -> str:
        rows = " ".join(f"{self._shown(guess)}={pattern}" for guess, pattern in sector.rows)
        outcome = self._branch.counted(sector.games.total())
        if sector.games != {sector.turn: 1}:
            outcome += "\n" + " ".join(self._branch.figures(sector))
        elif sector.turn > self._limit:
            outcome = self._wording.say("Too late: the game is lost")
        word = self._shown(sector.guess)
        play = self._wording.say("Guess {turn}: {word}", turn=sector.turn, word=word)
        return f"{rows}\n{play}\n{outcome}".strip()

    def _keys(self) -> list[Key]:
        hub, limit, keys = self._hub, self._limit, []
        say, percent = self._wording.say, self._wording.percent
        outcomes = [[turn] for turn in sorted(hub.games) if turn <= limit]
        for turns in filter(None, [*outcomes, [turn for turn in hub.games if turn > limit]]):
            share, turn = sum(hub.weights[turn] for turn in turns) / hub.weight, turns[0]
            values = {
                "share": f"<{percent(0.001, 1)}" if share < 0.0005 else percent(share, 1),
                "games": self._branch.counted(sum(hub.games[turn] for turn in turns)),
            }
            won = say("won in {turn}: {share} ({games})", turn=turn, **values)
            lost = say("lost: {share} ({games})", **values)
            keys.append(Key(self._turn_colour(turn), lost if turn > limit else won))
        return keys
