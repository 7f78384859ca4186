"""`treegen practice`."""

import click

from treegen.cli import screen, shared
from treegen.cli.boards import PLAIN_LEGEND, has_colour, show_boards, show_keyboard
from treegen.cli.prompt import Prompt
from treegen.errors import InputError
from treegen.lists.sources import load_union
from treegen.play.game.game import Game
from treegen.play.game.practice import Practice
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
    practice, prompt = Practice(lists, mode, count, seed, words), Prompt()
    if _play_to_the_end(practice, prompt):
        _show_result(practice)
        _offer_review(practice, prompt)


def _play_to_the_end(practice: Practice, prompt: Prompt) -> bool:
    """Returns whether the game was won, lost or given up, and not merely left."""
    lists, rules = practice.game.lists, _rules(practice.game)
    click.echo(rules if has_colour() else f"{rules}\n{PLAIN_LEGEND}")
    for line in filter(None, prompt.lines("guess> ", lists.known)):
        is_word = lists.casing.lower(line) in lists.known
        match [] if is_word else line.lower().removeprefix("/").split():
            case ["give", "up"]:
                return True
            case ["hint" | "?"]:
                click.echo(practice.next_hint())
            case ["help"]:
                click.echo(rules)
            case _:
                _guess(practice, line)
        if practice.is_over:
            return True
    return False


def _rules(game: Game) -> str:
    """A word of the game is always a guess, so where a command is one, it needs a slash."""
    hint, leave = (f"/{name}" if name in game.lists.known else name for name in ("hint", "quit"))
    task = (
        f"{len(game.boards)} words" if game.boards[1:] else f"the {game.lists.length}-letter word"
    )
    return f"Find {task} in {game.limit} guesses. Type a word, {hint}, give up or {leave}."


def _guess(practice: Practice, word: str) -> None:
    try:
        practice.guess(word)
    except InputError as error:
        click.echo(error)
        return
    show_boards(practice.game)
    click.echo()
    show_keyboard(practice.letter_colours(), practice.game.lists)


def _show_result(practice: Practice) -> None:
    game = practice.game
    if game.solved:
        click.echo(f"Solved in {len(game.played)}.")
    for number in game.open:
        subject = f"Board {number + 1}" if game.boards[1:] else "The word"
        click.echo(f"{subject} was {game.lists.casing.upper(practice.answers[number])}.")
    if game.played:
        click.echo(f"\n{practice.share_grid()}")


def _offer_review(practice: Practice, prompt: Prompt) -> None:
    game = practice.game
    if game.tree and game.played and len(game.boards) == 1 and prompt.agrees("\nReview this game?"):
        from treegen.play.reviews.review import review  # It loads the search.

        screen.show_review(review(game.tree, game.played, answer=practice.answers[0], history=()))
