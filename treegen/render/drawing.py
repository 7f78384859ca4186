"""Charts, diagrams and plots as values, which a notebook shows and a program can pass on."""

import tempfile
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

from treegen.errors import check_choice
from treegen.tree.model import Tree

_MEDIA_TYPES = {
    "svg": "image/svg+xml",
    "png": "image/png",
    "pdf": "application/pdf",
    "html": "text/html",
    "md": "text/markdown",
    "txt": "text/plain",
    "csv": "text/plain",
    "dot": "text/plain",
}
#: Without this, a frame's links are relative to the notebook, and load it into the frame.
_OWN_LINKS = '<base href="about:srcdoc">'


@dataclass(frozen=True, repr=False)
class Drawing:
    """The bytes that a file of this format would hold."""

    format: str
    data: bytes

    def __repr__(self) -> str:
        return f"<Drawing: {self.format}, {len(self.data):,} bytes>"

    def _repr_mimebundle_(self, **unused: object) -> dict[str, bytes | str]:
        if self.format in ("png", "pdf"):
            return {_MEDIA_TYPES[self.format]: self.data}
        text = self.data.decode("utf-8-sig")
        if self.format == "html":  # In a frame, so that its styles leave the notebook alone.
            text = (
                f'<iframe srcdoc="{escape(_OWN_LINKS + text)}" width="100%" height="600"></iframe>'
            )
        return {_MEDIA_TYPES[self.format]: text}


def draw_chart(tree: Tree, format: str = "html", **options: Any) -> Drawing:
    """What `save_chart` would write with these options."""
    from treegen.render.charts.sheets import save_chart

    return drawn(format, lambda path: save_chart(tree, path, **options))


def draw_plot(trees: Mapping[str, Tree], format: str = "svg", **options: Any) -> Drawing:
    """What `save_plot` would write with these options."""
    from treegen.render.plots import save_plot

    return drawn(format, lambda path: save_plot(trees, path, **options))


def drawn(format: str, save: Callable[[Path], None]) -> Drawing:
    check_choice("format", format, _MEDIA_TYPES)
    with tempfile.TemporaryDirectory() as folder:
        save(path := Path(folder, f"drawing.{format}"))
        return Drawing(format, path.read_bytes())
