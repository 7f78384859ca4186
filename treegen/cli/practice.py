"""`treegen practice`."""

import click

from treegen.cli import board, shared
from treegen.cli.prompt import Prompt
from treegen.errors import InputError
from treegen.lists.sources import load_lists, union
from treegen.play.practice import Practice
from treegen.rules.patterns import Mode


@click.command("practice")
@shared.answers_option
@shared.mode_option
@click.option("--seed", type=int, metavar="N", help="The same seed hides the same word.")
@click.option("--word", metavar="WORD", help="Hide this word.")
def practice_command(
    answers: tuple[str, ...], mode: Mode, seed: int | None, word: str | None
) -> None:
    """Play Wordle in the terminal.

    \b
    Example:
      treegen practice --mode hard
    """
    practice, prompt = Practice(load_lists(union(answers)), mode, seed, word), Prompt()
    shared.warn_of_answers(practice.game.lists)
    if not _play_to_the_end(practice, prompt):
        return
    game = practice.game
    if game.solved:
        click.echo(f"Solved in {len(game.rows)}.")
    else:
        click.echo(f"The word was {game.lists.casing.upper(practice.answer)}.")
    if game.rows:
        click.echo(f"\n{practice.share_grid()}\n")
        _offer_review(practice, prompt)


def _play_to_the_end(practice: Practice, prompt: Prompt) -> bool:
    """Returns whether the game was won, lost or given up, and not merely left."""
    lists = practice.game.lists
    rules = (
        f"Find the {lists.length}-letter word in six guesses. Type a word, hint, give up or quit."
    )
    click.echo(rules if board.has_colour() else f"{rules}\n{board.PLAIN_LEGEND}")
    for line in filter(None, prompt.lines("guess> ")):
        match line.lower().split():
            case ["give", "up"]:
                return True
            case ["hint" | "?"]:
                click.echo(f"Try {lists.casing.upper(practice.game.guess)}.")
            case ["help"]:
                click.echo(rules)
            case _:
                _guess(practice, line)
        if practice.is_over:
            return True
    return False


def _guess(practice: Practice, word: str) -> None:
    try:
        practice.guess(word)
    except InputError as error:
        click.echo(error)
        return
    board.show_rows(practice.game.rows, practice.game.lists)
    click.echo()
    board.show_keyboard(practice.letter_colours(), practice.game.lists)


def _offer_review(practice: Practice, prompt: Prompt) -> None:
    if practice.tree and prompt.agrees("Review this game?"):
        from treegen.play.reviewing import review  # It loads the search.
        from treegen.render.review_report import describe

        words = [row.guess for row in practice.game.rows]
        click.echo(describe(review(practice.tree, words, answer=practice.answer)))
