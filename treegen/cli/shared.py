"""Options and output that several commands share."""

import io
import os
import sys
from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Any, TextIO

import click
import orjson

from treegen.cli.inputs import guard_inputs
from treegen.errors import InputError, printable
from treegen.files import is_standard_output, read_whole
from treegen.lists.wordlists import BUNDLED_LISTS, Lists, caveat_for
from treegen.rules.modes import MODES, Mode
from treegen.rules.pastes import is_starred
from treegen.rules.patterns import MOST_BOARDS
from treegen.tree.file import DEFAULT_TREE, bundled_trees, load
from treegen.tree.model import Tree

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem


class _NameOrFile(click.ParamType[str]):
    """Text that the shell completes from some bundled names or, failing those, from files."""

    def __init__(self, name: str, bundled: Callable[[], list[str]]) -> None:
        self.name = name
        self._bundled = bundled

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        if param and ctx:
            guard_inputs(ctx, param, value, self._bundled)
        return value

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> "list[CompletionItem]":
        from click.shell_completion import CompletionItem

        names = [CompletionItem(name) for name in self._bundled() if name.startswith(incomplete)]
        return names or [CompletionItem(incomplete, type="file")]


TREE = _NameOrFile("tree", bundled_trees)
LIST = _NameOrFile("list", lambda: list(BUNDLED_LISTS))
FILE = _NameOrFile("file", list)

_TREE_FOR_MODE = {"normal": DEFAULT_TREE, "hard": "safe-hard"}

hint_option = click.option(
    "--hint", is_flag=True, help="Name no word: say how many fit, and which letters to try."
)
boards_option = click.option(
    "--boards", default=1, metavar="N", help=f"Play N boards at once, up to {MOST_BOARDS}."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
output_option = click.option("-o", "--output", type=FILE, required=True, help="The file to write.")
answers_option = click.option(
    "--answers",
    type=LIST,
    multiple=True,
    default=["likely"],
    show_default=True,
    help="The words that may be hidden. Repeat it for a union.",
)
guesses_option = click.option(
    "--guesses",
    type=LIST,
    help="The words that may be played.  [default: accepted, less offensive words]",
)
weights_option = click.option(
    "--weights",
    type=_NameOrFile("file", lambda: ["nyt"]),
    metavar="FILE|nyt",
    help="How likely each answer is: words with numbers, or nyt for the real game's odds.",
)
language_option = click.option(
    "--language", metavar="CODE", help="Such as it or es: its odds, everyday words and wording."
)
history_option = click.option(
    "--history", type=LIST, help="The answers already played. Implies --weights nyt."
)
prefix_option = click.option(
    "--prefix",
    default="",
    metavar="W,W,...",
    help="Your own opening words, in place of the tree's.",
)
board_limit_option = click.option(
    "--max-guesses", type=int, metavar="N", help="The limit on several boards.  [default: 5 spare]"
)
mode_option = click.option(
    "--mode",
    type=click.Choice(MODES),
    default="normal",
    show_default=True,
    help="hard: reuse every hint. strict: play only words that fit.",
)
plot_option = click.option("--plot", type=FILE, help="Also draw a plot, as .svg, .png or .pdf.")
jobs_option = click.option("--jobs", type=int, metavar="N", help="Threads.  [default: all cores]")


def tree_argument(command: Callable[..., None]) -> Callable[..., None]:
    """The command's `tree`, named by position or by --tree."""

    @click.argument("tree", type=TREE, required=False)
    @click.option(
        "--tree", "flagged", type=TREE, help=f"The same as TREE.  [default: {DEFAULT_TREE}]"
    )
    @wraps(command)
    def with_tree(tree: str | None, flagged: str | None, **others: Any) -> None:
        named = one_tree(tree, flagged)
        command(tree=DEFAULT_TREE if named is None else named, **others)

    return with_tree


def one_tree(by_position: str | None, flagged: str | None) -> str | None:
    if by_position is None:
        return flagged
    if flagged not in (None, by_position):
        raise InputError(
            f"{printable(by_position)} and --tree {printable(flagged)} are two trees. Name one."
        )
    return by_position


def tree_and_rest(
    flagged: str | None, arguments: tuple[str, ...]
) -> tuple[str | None, tuple[str, ...]]:
    """Take a tree from before the words or rows, unless it could be one of them, as TEARS could."""
    first = arguments[0] if arguments else ""
    is_file = first.lower().endswith(".json") or (os.sep in first and os.path.isfile(first))
    # With no --tree the game is a bundled one, in which a word has five letters.
    if is_file or (flagged is None and len(first) != 5 and first in bundled_trees()):
        return one_tree(first, flagged), arguments[1:]
    return flagged, arguments


def tree_and_words(
    flagged: str | None, arguments: tuple[str, ...]
) -> tuple[str | None, tuple[str, ...]]:
    """As `tree_and_rest`, for a command that needs a word."""
    tree, words = tree_and_rest(flagged, arguments)
    if not words:
        raise InputError(f"{printable(tree)} is a tree. Give the words after it.")
    return tree, words


def tree_or_mode_options(command: Callable[..., None]) -> Callable[..., None]:
    """The two ways to choose what `load_for_play` loads."""
    tree = click.option(
        "--tree",
        type=TREE,
        help=f"A bundled tree or a file, as TREE is.  [default: {DEFAULT_TREE}]",
    )
    mode = click.option(
        "--mode", type=click.Choice(MODES), help="With no --tree, hard chooses safe-hard."
    )
    return tree(mode(command))


def alphabet_options(command: Callable[..., None]) -> Callable[..., None]:
    """How the words of the lists are spelt."""
    tiles = click.option(
        "--alphabet", metavar="CHARS", help="The tiles, for a game of digits or symbols."
    )
    fold = click.option(
        "--fold-accents", is_flag=True, help="Treat é as e. Letters in --alphabet stay apart."
    )
    same = click.option(
        "--same-letters", metavar="GROUP,...", help="Letters that are one tile, as in sß,oœ."
    )
    return tiles(fold(same(command)))


def standard_input() -> TextIO:
    """Piped text is UTF-8, with or without a byte-order mark; a terminal has its own encoding."""
    if isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.isatty():
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace")
    return sys.stdin


def text_of(arguments: tuple[str, ...], separator: str = " ") -> str:
    """The arguments joined or, for a lone dash, standard input."""
    if arguments != ("-",):
        return separator.join(arguments)
    text = read_whole(standard_input().read, "Standard input")
    if "\ufffd" in text:
        raise InputError(
            "Standard input is not UTF-8 text. Save or send it as UTF-8 (on Windows, run "
            "chcp 65001 first), or write the colours as letters."
        )
    return text


def split_commas(text: str | None) -> tuple[str, ...]:
    return tuple((text or "").replace(",", " ").split())


def notice(message: str) -> None:
    click.echo(message, err=True)


def mode_of_paste(text: str, tree: str | None, mode: Mode | None) -> Mode | None:
    """Hard mode for a game whose score has a star, unless a tree or a mode was asked for."""
    if tree is not None or mode or not is_starred(text):
        return mode
    # It has no word of five letters, which a hint could not show.
    notice("The result has a star, so this is hard mode. To ignore it, give --mode normal.")
    return "hard"


def load_for_play(name: str | None, mode: Mode | None = None, quietly: bool = False) -> Tree:
    """The named tree, which must be of `mode` if one is given, or else the usual one for it."""
    if name is None:
        name = _TREE_FOR_MODE.get(mode or "normal")
    if name is None:
        raise InputError(
            f"No bundled tree plays {mode} mode. Make one with treegen build --mode {mode}, "
            "and name it with --tree."
        )
    tree = load(name)
    if mode and tree.options.mode != mode:
        raise InputError(
            f"{printable(name)} plays {tree.options.mode} mode, not {mode}. "
            "Drop --tree or --mode, or name a tree for that mode."
        )
    if not quietly:
        warn_of_answers(tree.lists)
    return tree


def warn_of_answers(lists: Lists) -> None:
    if caveat := caveat_for(lists.answers):
        notice(caveat)


def warn_of_wording(lists: Lists) -> None:
    if lists.language not in ("", "en"):
        from treegen.wording import has_catalogue  # Not loaded on lookup's quick path.

        if not has_catalogue(lists.language):
            notice(
                f"treegen has no translation for {lists.language}, so its pages and sheets are in "
                "English, and it knows none of that language's offensive words."
            )


def command_line(command: str, *arguments: str, **flags: Any) -> str:
    """A command to suggest, ready to paste. A flag is left out if it has no value."""
    import shlex  # Not loaded on lookup's quick path.

    parts = ["treegen", *command.split(), *arguments]
    for name, given in flags.items():
        flag = "-o" if name == "output" else "--" + name.replace("_", "-")
        for value in filter(None, given if isinstance(given, tuple | list) else [given]):
            parts += [flag] if value is True else [flag, str(value)]
    return printable(shlex.join(parts))


def stats_command_line(tree: str, answers: str | None = None) -> str:
    """The command that names every word that a tree loses."""
    return command_line(
        "stats", "FILE" if is_standard_output(tree) else tree, answers=answers, all=True
    )


def saved(path: str) -> None:
    if not is_standard_output(path):
        notice(f"Saved {printable(path)}.")


def summarise(summary: str, output: str) -> None:
    """Say what was written to `output`, without mixing that into it."""
    click.echo(summary, err=is_standard_output(output))


def echo_json(value: Any) -> None:
    click.echo(orjson.dumps(value))
