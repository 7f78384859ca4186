"""The command line. A command's module is imported only when it runs, so lookup stays quick."""

import gc
import os
import signal
import sys
from importlib import import_module
from typing import Any

import click

from treegen.cli.streams import finish_output, prepare_streams
from treegen.errors import InputError, NoFitError, NoTreeError, TreegenError

#: Each command and the module that holds it, in the order that --help lists them.
_COMMANDS = {
    "lookup": "lookup",
    "play": "play",
    "solve": "play",
    "practice": "practice",
    "review": "review",
    "build": "build",
    "stats": "figures",
    "compare": "figures",
    "verify": "figures",
    "trees": "figures",
    "card": "card",
    "chart": "drawing",
    "diagram": "drawing",
    "page": "page",
    "openers": "openers",
    "export": "exchange",
    "import": "exchange",
    "words": "exchange",
    "compile": "compiling",
    "completion": "completion",
}
_EXIT_STATUS = {NoFitError: 1, InputError: 2, NoTreeError: 3, TreegenError: 1}
INTERRUPTED = 130
_PACKAGE_OF_MODULE = {"PIL": "pillow", "llvmlite": "numba"}


def exit_status(error: TreegenError) -> int:
    return next(code for kind, code in _EXIT_STATUS.items() if isinstance(error, kind))


def _report(error: TreegenError) -> int:
    click.echo(f"Error: {error}", err=True)
    return exit_status(error)


def _lacking(module: str) -> InputError:
    return InputError(
        f"This command needs {_PACKAGE_OF_MODULE.get(module, module)}, which is not installed. "
        "For the full install, run this in a clone of treegen: pip install ."
    )


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module = import_module(f"treegen.cli.{_COMMANDS[cmd_name]}")
        command: click.Command = getattr(module, f"{cmd_name}_command")
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except TreegenError as error:
            ctx.exit(_report(error))
        except ModuleNotFoundError as error:  # The install for playing alone leaves most out.
            ctx.exit(_report(_lacking((error.name or "").partition(".")[0])))
        except MemoryError:
            ctx.exit(_report(InputError("There is not enough memory. Use shorter word lists.")))
        except KeyboardInterrupt:
            click.echo(err=True)
            ctx.exit(INTERRUPTED)


@click.group(cls=_Commands)
@click.version_option(package_name="wordle-treegen", prog_name="treegen")
def treegen() -> None:
    """Build Wordle guess trees, look guesses up in them, and print them.

    \b
    Example:
      treegen lookup          # the first guess
      treegen lookup BYBBG    # the second, after these colours
    """
    TreegenError.names_flags = True
    click.get_current_context().call_on_close(lambda: setattr(TreegenError, "names_flags", False))


def main() -> None:
    # A tree is thousands of small objects and no garbage, so collecting often only wastes time.
    gc.set_threshold(100_000)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So it too keeps the work so far.
    prepare_streams()
    status = 0
    try:
        treegen(prog_name="treegen")
    except SystemExit as done:
        status = int(done.code or 0)
    except TreegenError as error:  # --help and --version print before any command runs.
        status = _report(error)
    finish_output()
    if "numba" not in sys.modules:
        gc.freeze()  # Nor is there any point in collecting them on the way out.
        sys.exit(status)
    # A normal exit would wait for any thread still compiling, then unload the compiler.
    sys.stderr.flush()
    os._exit(status)
