"""What both styles of diagram say and show in the same way."""

from treegen.render.summary import opening
from treegen.rules.patterns import Row
from treegen.tree.model import Tree

Rows = tuple[Row, ...]

#: Fill, text and border: dark, mid and light, so that they differ in greyscale too.
TILES = {
    "G": ("#1e6b34", "white", "#1e6b34"),
    "Y": ("#f2c230", "black", "black"),
    "B": ("#e4e4e4", "#555555", "#e4e4e4"),
}
LETTER_WIDTH = 0.61  # In ems, of a monospaced font.


def rows_text(tree: Tree, rows: Rows) -> str:
    return " ".join(f"{tree.lists.casing.upper(guess)}={pattern}" for guess, pattern in rows)


def title(tree: Tree, rows: Rows) -> str:
    return f"Wordle guesses after {rows_text(tree, rows) or opening(tree)}"


def unprinted_words(tree: Tree) -> frozenset[str]:
    """Words to keep off a picture. Whoever chose the opening words expects to see them."""
    return tree.lists.unwelcome.difference(tree.options.prefix)
