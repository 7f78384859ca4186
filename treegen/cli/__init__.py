"""The command line. A command's module is imported only when it runs, so lookup stays quick."""

import os
import signal
import sys
import time
from importlib import import_module
from typing import Any

import click

from treegen.cli.streams import finish_output, prepare_streams
from treegen.errors import InputError, NoFitError, NoTreeError, TreegenError

#: Each command and the module that holds it, under the headings of --help.
_SECTIONS = {
    "Play": {
        "play": "play",
        "lookup": "lookup",
        "page": "page",
        "review": "review",
        "practice": "practice",
        "solve": "play",
        "history": "history",
    },
    "Print": {"card": "card", "chart": "drawing", "diagram": "drawing"},
    "Choose a tree": {"trees": "figures", "stats": "figures", "compare": "figures"},
    "Make your own": {"build": "build", "openers": "openers", "words": "exchange"},
    "Check and convert tree files": {
        "verify": "figures",
        "export": "exchange",
        "import": "exchange",
    },
    "Set up": {"compile": "compiling", "completion": "completion"},
}
_COMMANDS = {name: module for section in _SECTIONS.values() for name, module in section.items()}
_EXIT_STATUS = {NoFitError: 1, InputError: 2, NoTreeError: 3, TreegenError: 1}
_ECHO_SECONDS = 0.2
INTERRUPTED = 130
_PACKAGE_OF_MODULE = {"llvmlite": "numba"}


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

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        try:
            return super().resolve_command(ctx, args)
        except click.NoSuchCommand:  # Click suggests only the commands that are already loaded.
            raise click.NoSuchCommand(args[0], possibilities=_COMMANDS, ctx=ctx) from None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        column = max(map(len, _COMMANDS))
        for heading, names in _SECTIONS.items():
            with formatter.section(heading):
                formatter.write_dl(
                    [
                        (name.ljust(column), command.get_short_help_str(formatter.width))
                        for name in names
                        if (command := self.get_command(ctx, name))
                    ]
                )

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


@click.group(cls=_Commands, epilog="For a command's flags and examples: treegen COMMAND --help")
@click.version_option(package_name="wordle-treegen", prog_name="treegen")
def treegen() -> None:
    """Build Wordle guess trees, look guesses up in them, and print them.

    \b
    Example:
      treegen play            # be told each guess of today's game
      treegen lookup          # or ask for the first guess
      treegen lookup BYBBG    # and the second, after these colours
    """
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()  # Or a classic console shows colours as escape codes.
    TreegenError.names_flags = True
    click.get_current_context().call_on_close(lambda: setattr(TreegenError, "names_flags", False))


def _take_signals() -> None:
    """SIGTERM and a hang-up keep the work so far, as Ctrl-C does. Each may come twice at once."""
    latest = [float("-inf")]
    on_terminal = [number for number in (1, 2) if os.isatty(number)]

    def interrupt(*_: object) -> None:
        if time.monotonic() - latest[0] > _ECHO_SECONDS:
            latest[0] = time.monotonic()
            raise KeyboardInterrupt

    def hang_up(*_: object) -> None:
        for number in on_terminal:  # It has gone, and a failed message would cut the saving short.
            os.dup2(os.open(os.devnull, os.O_WRONLY), number)
        interrupt()

    signal.signal(signal.SIGTERM, interrupt)
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:  # As it is for a background job.
        signal.signal(signal.SIGINT, interrupt)
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # nohup
        signal.signal(signal.SIGHUP, hang_up)


def main() -> None:
    _take_signals()
    prepare_streams()
    status = 0
    try:
        treegen(prog_name="treegen")
    except SystemExit as done:
        status = int(done.code or 0)
    except TreegenError as error:  # --help and --version print before any command runs.
        status = _report(error)
    finish_output()
    # A normal exit would wait for any thread still compiling, and then free every object in turn.
    os._exit(status)
