"""Asking the player for lines."""

import sys
from collections.abc import Container, Iterator
from contextlib import suppress

import click

from treegen.cli.shared import standard_input
from treegen.files import read_whole

_QUIT = ("quit", "exit", "q")


class Prompt:
    def __init__(self) -> None:
        self._is_terminal = standard_input().isatty()
        if self._is_terminal:
            with suppress(ImportError):
                import readline  # noqa: F401  (importing it gives `input` line editing)

    def lines(self, prompt: str, words: Container[str] = ()) -> Iterator[str]:
        """What the player types, until they quit or the input ends. None of `words` quits."""
        leaving = [name for name in _QUIT if name not in words] + [f"/{name}" for name in _QUIT]
        try:
            while (line := self._ask(prompt).strip()).lower() not in leaving:
                yield line
        except EOFError:
            click.echo()

    def _ask(self, prompt: str) -> str:
        if self._is_terminal:
            return input(prompt)
        click.echo(prompt, nl=False)
        if not (line := read_whole(sys.stdin.readline, "Standard input")):
            raise EOFError
        click.echo()
        return line

    def agrees(self, question: str) -> bool:
        return next(self.lines(f"{question} [y/N] "), "").lower() in ("y", "yes")
