"""Checking a tree by playing it. This shares no code with the search."""

from collections import Counter
from collections.abc import Iterator

from treegen.errors import InputError
from treegen.files import FilePath
from treegen.rules.modes import is_legal
from treegen.rules.patterns import Row, score
from treegen.tree.file import damaged, read_document, to_document, was_edited
from treegen.tree.model import Node, Tree, is_exception, node_after, positions
from treegen.tree.schema import parse_tree

Places = list[tuple[tuple[Row, ...], Node]]


def verify(tree: Tree | FilePath) -> list[str]:
    """Replay every word and return the problems found; none means that the tree is sound.

    Given a bundled name or a file, also check the figures, hashes and checksum recorded in it.
    """
    if not isinstance(tree, Tree):
        return _verify_file(tree)
    places = list(positions(tree.root))
    return [
        *_replay(tree, tree.root, sorted(tree.lists.targets), 1),
        *_illegal_guesses(tree, places),
        *_prefix_problems(tree, tree.root, ()),
        *_avoided_guesses(tree, places),
        *_unpreferred_guesses(tree, places),
    ]


def _verify_file(source: FilePath) -> list[str]:
    document = read_document(source)
    edited = was_edited(document, source)
    problems = ["The checksum does not match: the file was edited."] if edited else []
    try:
        tree = parse_tree(document)
    except InputError as error:
        return [*problems, str(damaged(source, str(error)))]
    actual = to_document(tree)
    for section in ("stats", "lists"):
        problems += [
            f'The recorded "{key}" under "{section}" is not what the tree gives.'
            for key, value in actual[section].items()
            if document[section].get(key) != value
        ]
    return problems + verify(tree)


def _replay(tree: Tree, node: Node, words: list[str], turn: int) -> Iterator[str]:
    """Play this node's guess against every word that reaches it."""
    show, options, guess = tree.lists.casing.upper, tree.options, node.guess
    buckets: dict[str, list[str]] = {}
    for word in words:
        if word != guess:
            buckets.setdefault(score(guess, word), []).append(word)
        elif not node.can_win:
            yield f"{show(word)} is guessed on turn {turn}, but the tree does not count the win."
        elif turn > options.max_guesses and not options.allow_losses:
            yield f"{show(word)} takes {turn} guesses, past the limit of {options.max_guesses}."
    for pattern, bucket in buckets.items():
        if child := node_after(node, pattern):
            yield from _replay(tree, child, bucket, turn + 1)
        else:
            for word in bucket:
                yield f"{show(word)} is never solved: {show(guess)} has no branch {pattern}."


def _illegal_guesses(tree: Tree, places: Places) -> Iterator[str]:
    show, mode = tree.lists.casing.upper, tree.options.mode
    allowed = tree.lists.playable | tree.lists.known.intersection(tree.options.prefix)
    for rows, node in places:
        if node.guess not in allowed:
            yield f"{show(node.guess)} {_place(rows)} is not in the guess list."
        elif not is_legal(node.guess, rows, mode):
            yield f"{show(node.guess)} {_place(rows)} is illegal in {mode} mode."


def _avoided_guesses(tree: Tree, places: Places) -> Iterator[str]:
    """An avoided word must be a possible answer, with no other word as likely to play instead."""
    lists, avoided, show = tree.lists, tree.lists.avoided, tree.lists.casing.upper

    def likelihood(word: str) -> int:
        return lists.weight_of.get(word, -1)  # Even an answer of no weight beats a cover word.

    for rows, node in places:
        if node.guess not in avoided or node.guess in tree.options.prefix:
            continue
        if tuple(row.pattern for row in rows) in tree.forced:
            continue
        problem = f"{show(node.guess)} {_place(rows)} is to be avoided"
        other = max((w for w in node.words() if w not in avoided), key=likelihood, default=None)
        if not node.can_win:
            yield f"{problem}, and cannot be the hidden word."
        elif other and likelihood(other) >= likelihood(node.guess):
            yield f"{problem}, and {show(other)} is at least as likely."


def _unpreferred_guesses(tree: Tree, places: Places) -> Iterator[str]:
    """Whether a word outside `prefer` was needed takes a search, but a plain case does not.

    It was not, if a preferred word leaves so few words together that each can be guessed in time.
    """
    lists, options, show = tree.lists, tree.options, tree.lists.casing.upper
    if not lists.prefer:
        return
    preferred = lists.playable.intersection(lists.prefer.words)
    for rows, node in places:
        is_answer = node.can_win and node.guess in lists.answer_set
        if is_answer or node.guess in preferred or node.guess in options.prefix:
            continue
        words, turns = node.words(), options.max_guesses - len(rows) - 1
        answers = lists.answer_set.intersection(words)
        for other in sorted((preferred | answers) - lists.avoided) if answers else ():
            if _leaves_at_most(turns, other, words) and is_legal(other, rows, options.mode):
                yield (
                    f"{show(node.guess)} {_place(rows)} is not a preferred word, "
                    f"and {show(other)} would also meet the limit."
                )
                break


def _leaves_at_most(most: int, guess: str, words: list[str]) -> bool:
    sizes: Counter[str] = Counter()
    for word in words:
        sizes[pattern := score(guess, word)] += 1
        if sizes[pattern] > most:
            return False
    return True


def _prefix_problems(tree: Tree, node: Node, rows: tuple[Row, ...]) -> Iterator[str]:
    """The prefix is played until the options or a recorded exception end it."""
    options, show = tree.options, tree.lists.casing.upper
    if len(rows) == len(options.prefix):
        return
    due = options.prefix[len(rows)]
    if node.guess == due:
        for pattern, child in node.children.items():
            yield from _prefix_problems(tree, child, (*rows, Row(due, pattern)))
        return
    answers = tree.lists.answer_set.intersection(node.words())
    may_leave = rows and options.leave_at and len(answers) <= options.leave_at
    if not (may_leave or is_exception(tree, rows)) and is_legal(due, rows, options.mode):
        yield f"{show(node.guess)} {_place(rows)} replaces {show(due)} with no exception recorded."


def _place(rows: tuple[Row, ...]) -> str:
    return "after " + " ".join(row.pattern for row in rows) if rows else "as the first guess"
