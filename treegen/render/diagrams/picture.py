"""From an SVG to a file: scaled to paper if asked, and turned into PNG or PDF by typst."""

import re
from pathlib import Path

from treegen.errors import InputError, flag
from treegen.render.paper import MARGIN, PAPERS, Paper
from treegen.render.typesetting import typeset

_TEMPLATE = Path(__file__).with_name("templates") / "picture.typ"
_MAX_PNG_PIXELS = 16_000
_PAPER_PPI = 200
_LEAST_PRINTED_TYPE = 3.5


def picture(
    svg: str, kind: str, paper: Paper | None, smallest_type: float, ppi: int, language: str
) -> bytes:
    """The SVG's units are points, and `smallest_type` is the size of its smallest text."""
    if paper:
        svg, ppi = _on_paper(svg, paper, smallest_type), _PAPER_PPI
    if kind == "svg":
        return svg.encode()
    width, height = _size(svg)
    if kind == "png" and (pixels := round(max(width, height) * ppi / 72)) > _MAX_PNG_PIXELS:
        raise InputError(
            f"A PNG {pixels:,} pixels across would be too large to read. Use .svg or "
            f"{flag('--style')} rings, or draw less with {flag('--at')} or {flag('--depth')}."
        )
    remedy = "Use .svg, which takes its fonts from the viewer."
    data = {"svg": svg, "width": width, "height": height, "language": language}
    return typeset(_TEMPLATE, data, remedy, ppi if kind == "png" else None)


def _size(svg: str) -> tuple[float, float]:
    *_, width, height = map(float, re.findall(r'viewBox="(.+?)"', svg)[0].split())
    return width, height


def _on_paper(svg: str, paper: Paper, smallest_type: float) -> str:
    """The picture in the middle of a sheet, which is turned to suit it."""
    width, height = _size(svg)
    across, down = sorted(PAPERS[paper], reverse=width > height)
    scale = min((across - 2 * MARGIN) / width, (down - 2 * MARGIN) / height)
    if smallest_type * scale < _LEAST_PRINTED_TYPE:
        raise InputError(
            f"On one sheet of {paper} paper, this diagram would be too small to read. Leave out "
            f"{flag('--paper')}, or draw less with {flag('--at')} or {flag('--depth')}."
        )
    root = re.search(r"<svg[^>]*>", svg)
    assert root
    unsized = re.sub(r'\s(?:width|height)="[^"]*"', "", root[0]).removesuffix(">")
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{across}pt" height="{down}pt" '
        f'viewBox="0 0 {across} {down}"><rect width="100%" height="100%" fill="white"/>\n'
        f'{unsized} x="{MARGIN}" y="{MARGIN}" width="{across - 2 * MARGIN:.1f}" '
        f'height="{down - 2 * MARGIN:.1f}">{svg[root.end() :]}</svg>\n'
    )
