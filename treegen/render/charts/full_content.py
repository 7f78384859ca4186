"""What a full chart says: every position of a tree."""

from collections.abc import Iterator, Sequence
from textwrap import shorten

from treegen.lists.wordlists import Lists
from treegen.render import captions
from treegen.render.charts.content import Line, Sheet, Step
from treegen.render.summary import opening
from treegen.rules.patterns import Row
from treegen.tree.model import Node, Tree, by_weight
from treegen.tree.stats import stats
from treegen.wording import wording_for


def full_sheet(tree: Tree, wanted: frozenset[str], depth: int | None) -> Sheet:
    lists, wording = tree.lists, wording_for(tree.lists.language)
    say, first, played = (
        wording.say,
        lists.casing.upper(tree.root.guess),
        shorten(opening(tree), 40),
    )
    lines = tuple(_outline(lists, wanted, tree.root, (), depth))
    play = say("Play {word}.", word=first)
    on_paper = on_screen = [say("Find its colours below, and play the word beside them.")]
    if any(line.level > 1 for line in lines):
        on_paper = [
            say(
                "Find its colours among the lines that are not indented, and play the word beside "
                "them."
            ),
            say("Find your next colours among the lines indented under that word, and so on."),
        ]
        on_screen = [
            *on_screen,
            say(
                "If that word is underlined, tap it. Find your next colours in the list that "
                "appears, and so on."
            ),
        ]
    ending = say("No line for your colours? Play any word that fits all your rows.")
    is_cut = any(line.level + 1 == depth and line.answers != (line.guess,) for line in lines)
    if is_cut:
        ending = say(
            "After guess {turn}, or with no line, play any word that fits all your rows.",
            turn=depth,
        )
    key = say("A word that is not bold is the only answer left. A number counts the answers left.")
    return Sheet(
        say("Wordle second guesses after {opening}", opening=played)
        if depth == 2
        else say("Wordle guesses after {opening}", opening=played),
        (first,),
        (play, *on_paper, ending),
        _example(lists, lines),
        lines,
        key=f"{key} {captions.tile_order(lists)}",
        figures=_figures(tree, is_cut),
        facts=captions.sentences(
            captions.game(lists, tree.options.mode), captions.rarer_words(lists, wanted)
        ),
        rule_heading=say("The rule"),
        language=wording.language,
        is_full=True,
        on_screen=(play, *on_screen, ending),
    )


def _figures(tree: Tree, is_cut: bool) -> str:
    games, limit, wording = stats(tree), tree.options.max_guesses, wording_for(tree.lists.language)
    whose = wording.say(
        "These figures are for a computer that plays on where the chart stops. Your own choices "
        "will take longer, and can lose."
    )
    lost = wording.say_count(
        "{count} answer needs more than {limit} guesses.",
        "{count} answers need more than {limit} guesses.",
        len(games.lost),
        limit=limit,
    )
    return captions.sentences(
        whose if is_cut else "",
        captions.figures(tree.lists, games.mean, games.weighted_mean, games.worst),
        lost if games.lost else "",
    )


def _outline(
    lists: Lists, wanted: frozenset[str], node: Node, rows: tuple[Row, ...], depth: int | None
) -> Iterator[Line]:
    if len(rows) + 1 == depth:
        return
    show = lists.casing.upper
    for pattern, child in node.children.items():
        if words := by_weight(lists, (word for word in child.words() if word in wanted)):
            below = (*rows, Row(show(node.guess), pattern))
            answers = captions.listed(lists, words, child.guess)
            yield Line(len(below), below, show(child.guess), len(words), answers)
            yield from _outline(lists, wanted, child, below, depth)


def _example(lists: Lists, lines: Sequence[Line]) -> list[Step]:
    """A game of up to three rows, in familiar words and with every colour if possible."""

    def played(rows: Sequence[Row]) -> set[str]:
        return {lists.casing.lower(row.guess) for row in rows}

    say, familiar = wording_for(lists.language).say, captions.familiar_words(lists)
    games = (
        (*line.rows, Row(line.guess, "G" * lists.length))
        for line in lines
        if line.level <= 2 and line.guess in line.answers
    )
    best = max(
        (rows for rows in games if lists.unwelcome.isdisjoint(played(rows))),
        key=lambda rows: (
            len(rows),
            len(played(rows) & familiar),
            len({colour for row in rows[:-1] for colour in row.pattern}),
        ),
        default=(),
    )
    reasons = [say("the first word"), *[say("the word beside that row")] * 2]
    return list(map(Step, best, reasons))
