"""`treegen completion`."""

import click
from click.shell_completion import get_completion_class

from treegen.cli import treegen


@click.command("completion")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
def completion_command(shell: str) -> None:
    """Print the script that makes Tab complete commands, flags, trees and lists.

    \b
    Example:
      eval "$(treegen completion bash)"
    """
    completer = get_completion_class(shell)
    assert completer, "click supports each of the choices"
    click.echo(completer(treegen, {}, "treegen", "_TREEGEN_COMPLETE").source())
