"""How results show themselves at a prompt and in a notebook. Everything given is shown as text."""

import reprlib
from collections.abc import Iterable, Sequence
from dataclasses import fields
from typing import Any, NamedTuple


class TileLook(NamedTuple):
    fill: str
    ink: str
    edge: str


#: For notebooks, sheets and diagrams. Dark, framed and pale, so that they differ in greyscale too.
TILES = {
    "G": TileLook("#1e6b34", "#ffffff", "#1e6b34"),
    "Y": TileLook("#f5cd47", "#000000", "#4a3900"),
    "B": TileLook("#e6e6e6", "#555555", "#e6e6e6"),
}
_BAR_EMS = 12

_shortener = reprlib.Repr()
_shortener.maxother = 80


class Markup(str):
    """HTML made here, which needs no escaping."""


def short_repr(value: Any) -> str:
    """A dataclass's usual repr, with long fields cut short."""
    shown = (f"{f.name}={_shortener.repr(getattr(value, f.name))}" for f in fields(value) if f.repr)
    return f"{type(value).__name__}({', '.join(shown)})"


def _html(content: object) -> str:
    from html import escape  # Lookup loads this module, but never draws.

    return content if isinstance(content, Markup) else escape(str(content))


def tiles(word: str, pattern: str) -> Markup:
    look = "display:inline-block;width:1.6em;margin:1px;font-weight:bold;text-align:center"
    spans = (
        f'<span style="{look};background:{fill};color:{ink}">{_html(letter)}</span>'
        for letter, (fill, ink, _) in zip(word, map(TILES.__getitem__, pattern), strict=True)
    )
    label = f'role="img" aria-label="{_html(word)} {pattern}"'
    return Markup(f'<span dir="auto" style="white-space:nowrap" {label}>{"".join(spans)}</span>')


def bar(share: float) -> Markup:
    return Markup(
        f'<div style="width:{share * _BAR_EMS:.2f}em;height:1em;background:#1e6b34"></div>'
    )


def table(caption: str, headings: Sequence[str], lines: Iterable[Sequence[object]]) -> str:
    def line(tag: str, cells: Sequence[object]) -> str:
        return "".join(f'<{tag} style="text-align:left">{_html(cell)}</{tag}>' for cell in cells)

    body = [line("th", headings), *(line("td", cells) for cells in lines)]
    return f"<p><b>{_html(caption)}</b></p><table><tr>{'</tr><tr>'.join(body)}</tr></table>"
