"""`treegen compile`."""

import click

from treegen.cli import shared
from treegen.errors import printable


@click.command("compile")
def compile_command() -> None:
    """Compile every search now, so that no later command waits.

    This is optional: each command otherwise compiles what it needs, the first time that it runs.

    \b
    Example:
      treegen compile
    """
    from treegen.search.ahead import compile_ahead

    shared.notice(f"Every search is compiled, and kept in {printable(compile_ahead())}.")
