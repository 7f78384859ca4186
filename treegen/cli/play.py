"""`treegen play` and `solve`."""

import os

import click

from treegen.cli import past, screen, shared
from treegen.cli.prompt import Prompt
from treegen.cli.table import Table
from treegen.errors import InputError, NoFitError, printable
from treegen.play.game.game import game_for
from treegen.play.game.history import played_before
from treegen.rules.modes import Mode


def _offer_to_record(table: Table, path: str, prompt: Prompt) -> None:
    from treegen.lists.recording import add_answer, addition_for

    word, lists, name = table.game.guess, table.game.lists, printable(path)
    addition = addition_for(path, word, lists)
    subject = "the answer" if table.hints_only else lists.casing.upper(word)
    if addition is None:
        table.say(f"Add {subject} to {name} yourself, since its layout is not one to add to.")
    elif addition and prompt.agrees(f"Add {subject} to {name}?"):
        add_answer(path, word, lists)
        table.say("Added.")


@click.command("play")
@click.argument("named", type=shared.TREE, required=False, metavar="[TREE]")
@shared.tree_or_mode_options
@shared.prefix_option
@past.history_option
@past.date_option
@shared.hint_option
@shared.boards_option
@shared.board_limit_option
def play_command(
    named: str | None,
    tree: str | None,
    mode: Mode | None,
    prefix: str,
    history: str | None,
    date: str | None,
    hint: bool,
    boards: int,
    max_guesses: int | None,
) -> None:
    """Get each guess as you play, entering the colours in turn.

    With --history, it offers to add the answer to that file after a win.

    \b
    Example:
      treegen play --mode hard --prefix adieu
      treegen play --boards 4
    """
    tree = shared.one_tree(named, tree)
    loaded, prompt = shared.load_for_play(tree, mode, hint), Prompt()
    given = past.load(loaded, history, tree is None and boards == 1, quietly=hint)
    table = Table(game_for(loaded, given.history, boards, max_guesses, prefix, date), hint)
    given.tell(table.game.past_note)
    table.introduce()
    for line in prompt.lines("colours> "):
        try:
            table.obey(line)
        except (InputError, NoFitError) as error:
            table.say(click.wrap_text(str(error)))
        if table.game.solved:
            break
    # In the kept history, a practice word would pass for the day's answer for good.
    is_own_file = os.path.isfile(given.path) and not given.is_kept
    if is_own_file and boards == 1 and table.game.solved and table.game.is_todays:
        _offer_to_record(table, given.path, prompt)


@click.command("solve")
@click.argument("words", nargs=-1, required=True, metavar="[TREE] WORD...")
@shared.tree_or_mode_options
@shared.prefix_option
@past.history_option
@past.date_option
@click.option("--boards", type=int, metavar="N", help="One for each word, which is the default.")
@shared.board_limit_option
@shared.json_option
def solve_command(
    words: tuple[str, ...],
    tree: str | None,
    mode: Mode | None,
    prefix: str,
    history: str | None,
    date: str | None,
    boards: int | None,
    max_guesses: int | None,
    as_json: bool,
) -> None:
    """Show the tree playing against a hidden word, or several.

    \b
    Example:
      treegen solve kefir
      treegen solve kefir mango
    """
    tree, words = shared.tree_and_words(tree, words)
    loaded, words = shared.load_for_play(tree, mode), shared.split_commas(" ".join(words))
    if boards not in (None, len(words)):
        raise InputError(f"--boards is {boards}, so give as many words, not {len(words)}.")
    given = past.load(loaded, history, tree is None and len(words) == 1)
    start = game_for(loaded, given.history, len(words), max_guesses, prefix, date)
    given.tell(start.past_note)
    game = start.play_out(words, str if as_json else shared.notice)
    if len(words) == 1 and game.guess in played_before(game.lists):
        word = game.lists.casing.upper(game.guess)
        remedy = " For the game on its own day, give --date." * (date is None)
        shared.notice(f"{word} was a past answer, so the advice took it to be unlikely.{remedy}")
    if as_json:
        shared.echo_json({"guesses": list(map(game.lists.casing.spelt, game.played))})
    else:
        screen.show_advice(game)
