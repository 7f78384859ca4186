"""Asking the player for lines."""

from collections.abc import Iterator
from contextlib import suppress

import click

from treegen.cli.shared import standard_input

_QUIT = ("quit", "exit", "q")


class Prompt:
    def __init__(self) -> None:
        self._is_terminal = standard_input().isatty()
        if self._is_terminal:
            with suppress(ImportError):
                import readline  # noqa: F401  (importing it gives `input` line editing)

    def lines(self, prompt: str) -> Iterator[str]:
        """What the player types, until they quit or the input ends."""
        try:
            while (line := input(prompt).strip()).lower() not in _QUIT:
                if not self._is_terminal:
                    click.echo()
                yield line
        except EOFError:
            click.echo()

    def agrees(self, question: str) -> bool:
        return next(self.lines(f"{question} [y/N] "), "").lower() in ("y", "yes")
