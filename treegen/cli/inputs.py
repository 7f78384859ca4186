"""Refusing a command line that would write over one of its own inputs."""

from collections.abc import Callable

import click

from treegen.errors import InputError, printable
from treegen.files import is_same_file, is_standard_output

#: The parameters that name a file to write. Any other that names a file reads it.
_OUTPUTS = ("output", "plot", "results")


def guard_inputs(
    ctx: click.Context, param: click.Parameter, path: str, bundled: Callable[[], list[str]]
) -> None:
    """Compare one file named on the command line with those met before it."""
    is_output = param.name in _OUTPUTS
    if ctx.resilient_parsing or (not is_output and path in bundled()):
        return
    if param.name == "results" and is_standard_output(path):
        raise InputError("--results is read back, so it must be a file. To print, use --json.")
    earlier = ctx.meta.setdefault(__name__, [])
    for other, other_path in earlier:
        if is_output != (other.name in _OUTPUTS) and is_same_file(path, other_path):
            writer, written = (param, path) if is_output else (other, other_path)
            raise InputError(
                f"{writer.opts[0]} names {printable(written)}, which is one of this command's "
                "inputs. Choose another file to write."
            )
    earlier.append((param, path))
