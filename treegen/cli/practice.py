"""`treegen practice`."""

import click

from treegen.cli import screen, shared
from treegen.cli.boards import show_position
from treegen.cli.prompt import Prompt
from treegen.errors import InputError
from treegen.lists.sources import load_union
from treegen.play.practice import BoardsPractice, Practice
from treegen.rules.modes import Mode


@click.command("practice")
@shared.answers_option
@shared.alphabet_options
@shared.mode_option
@click.option("--seed", type=int, metavar="N", help="The same seed hides the same word.")
@click.option("--word", multiple=True, metavar="WORD", help="Hide this word. Repeat it for boards.")
@shared.boards_option
def practice_command(
    answers: tuple[str, ...],
    alphabet: str | None,
    fold_accents: bool,
    same_letters: str | None,
    mode: Mode,
    seed: int | None,
    word: tuple[str, ...],
    boards: int,
) -> None:
    """Play Wordle in the terminal.

    \b
    Example:
      treegen practice --mode hard
      treegen practice --boards 4
    """
    lists = load_union(
        answers, alphabet=alphabet, fold_accents=fold_accents, same_letters=same_letters
    )
    words = shared.split_commas(" ".join(word))
    shared.warn_of_answers(lists)
    count = max(len(words), 1) if boards == 1 else boards
    if count == 1:
        _practise(Practice(lists, mode, seed, *words), Prompt())
    else:
        _practise_boards(BoardsPractice(lists, mode, count, seed, words), Prompt())


def _practise_boards(practice: BoardsPractice, prompt: Prompt) -> None:
    task = f"Find {len(practice.answers)} words in {practice.game.limit} guesses."
    if not _play_to_the_end(practice, prompt, task):
        return
    game = practice.game
    if game.solved:
        click.echo(f"Solved in {len(game.played)}.")
    for i in game.open:
        click.echo(f"Board {i + 1} was {game.lists.casing.upper(practice.answers[i])}.")
    if game.played:
        click.echo(f"\n{practice.share_grid()}")


def _practise(practice: Practice, prompt: Prompt) -> None:
    task = f"Find the {practice.game.lists.length}-letter word in six guesses."
    if not _play_to_the_end(practice, prompt, task):
        return
    game = practice.game
    if game.solved:
        click.echo(f"Solved in {len(game.rows)}.")
    else:
        click.echo(f"The word was {game.lists.casing.upper(practice.answer)}.")
    if game.rows:
        click.echo(f"\n{practice.share_grid()}\n")
        _offer_review(practice, prompt)


def _play_to_the_end(practice: Practice | BoardsPractice, prompt: Prompt, task: str) -> bool:
    """Returns whether the game was won, lost or given up, and not merely left."""
    lists = practice.game.lists
    rules = f"{task} Type a word, hint, give up or quit."
    click.echo(rules if screen.has_colour() else f"{rules}\n{screen.PLAIN_LEGEND}")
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


def _guess(practice: Practice | BoardsPractice, word: str) -> None:
    try:
        practice.guess(word)
    except InputError as error:
        click.echo(error)
        return
    if isinstance(practice, Practice):
        screen.show_rows(practice.game.rows, practice.game.lists)
    else:
        show_position(practice.game)
    click.echo()
    screen.show_keyboard(practice.letter_colours(), practice.game.lists)


def _offer_review(practice: Practice, prompt: Prompt) -> None:
    if practice.tree and prompt.agrees("Review this game?"):
        from treegen.play.review import review  # It loads the search.

        words = [row.guess for row in practice.game.rows]
        screen.show_review(review(practice.tree, words, answer=practice.answer))
