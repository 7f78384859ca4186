"""`treegen review`."""

import click

from treegen.cli import screen, shared
from treegen.cli.progress import showing_progress
from treegen.rules.modes import Mode


@click.command("review")
@click.argument("words", nargs=-1, required=True, metavar="[TREE] WORD...")
@click.option(
    "--answer", metavar="WORD", help="The hidden word, if it was not the last you played."
)
@shared.tree_or_mode_options
@shared.past_answers_option
@shared.json_option
def review_command(
    words: tuple[str, ...],
    answer: str | None,
    tree: str | None,
    mode: Mode | None,
    history: str | None,
    as_json: bool,
) -> None:
    """Show what each guess of a game cost, and how lucky it was.

    Give the words that you played. A lone - reads them, or a pasted game, from standard input.

    \b
    Example:
      treegen review crane moist pound
    """
    from treegen.play.reviews.review import review

    tree, words = shared.tree_and_words(tree, words)
    text = shared.text_of(words)
    loaded = shared.load_for_play(tree, shared.mode_of_paste(text, tree, mode))
    past = shared.load_history(loaded, history)
    with showing_progress() as show:
        found = review(loaded, text, answer=answer, history=past, on_progress=show)
    if as_json:
        shared.echo_json(found.as_json())
    else:
        screen.show_review(found)
