"""`treegen play` and `solve`."""

import click

from treegen.cli import screen, shared
from treegen.cli.prompt import Prompt
from treegen.cli.table import Table
from treegen.errors import InputError, NoFitError, printable
from treegen.play.game.game import game_for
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
@shared.past_answers_option
@shared.hint_option
@shared.boards_option
@shared.board_limit_option
def play_command(
    named: str | None,
    tree: str | None,
    mode: Mode | None,
    prefix: str,
    history: str | None,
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
    loaded, prompt = shared.load_for_play(shared.one_tree(named, tree), mode, hint), Prompt()
    past = shared.load_history(loaded, history, boards, quietly=hint)
    table = Table(game_for(loaded, past, boards, max_guesses, prefix), hint)
    table.introduce()
    for line in prompt.lines("colours> "):
        try:
            table.obey(line)
        except (InputError, NoFitError) as error:
            table.say(click.wrap_text(str(error)))
        if table.game.solved:
            break
    if table.game.solved and (path := shared.history_to_add_to(loaded, history, boards)):
        _offer_to_record(table, path, prompt)


@click.command("solve")
@click.argument("words", nargs=-1, required=True, metavar="[TREE] WORD...")
@shared.tree_or_mode_options
@shared.prefix_option
@shared.past_answers_option
@click.option("--boards", type=int, metavar="N", help="One for each word, which is the default.")
@shared.board_limit_option
@shared.json_option
def solve_command(
    words: tuple[str, ...],
    tree: str | None,
    mode: Mode | None,
    prefix: str,
    history: str | None,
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
    past = shared.load_history(loaded, history, len(words))
    start = game_for(loaded, past, len(words), max_guesses, prefix)
    game = start.play_out(words, str if as_json else shared.notice)
    if as_json:
        shared.echo_json({"guesses": list(map(game.lists.casing.spelt, game.played))})
    else:
        screen.show_advice(game)
