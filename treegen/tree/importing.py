"""Making a tree from another tool's games, once they prove consistent."""

import unicodedata
from collections import Counter
from dataclasses import dataclass, field, replace

from treegen.errors import InputError, flag, printable, quoted
from treegen.files import FilePath, read_text
from treegen.lists.listfile import check_length
from treegen.lists.sources import ListSource, default_guesses, load_words
from treegen.lists.wordlists import BUNDLED_LISTS, Lists, WordList, bundled_list, spelt_list
from treegen.rules.letters import LETTERS, Alphabet, SameLetters
from treegen.rules.modes import Mode, is_legal
from treegen.rules.patterns import Row, is_win, score
from treegen.tree.formats import WrittenGame, read_games, unknown_format
from treegen.tree.model import MAX_DEPTH, Node, Tree, make_node
from treegen.tree.options import Options


@dataclass
class _Branch:
    guess: str
    #: Where the file first gave this guess.
    place: str
    can_win: bool = False
    children: dict[str, "_Branch"] = field(default_factory=dict)

    def to_node(self) -> Node:
        children = {pattern: child.to_node() for pattern, child in self.children.items()}
        return make_node(self.guess, self.can_win, children)


def import_tree(
    path: FilePath,
    *,
    answers: ListSource | None = None,
    mode: Mode = "normal",
    max_guesses: int = Options.max_guesses,
    alphabet: str | None = None,
    fold_accents: bool = False,
    same_letters: SameLetters = None,
) -> Tree:
    """Read a file of games. Words outside `answers` are its cover, and longer games are losses."""
    options = Options(strategy="imported", max_guesses=max_guesses, mode=mode)
    text, name = read_text(path), printable(path)
    spelling = LETTERS.changed(alphabet, fold_accents, same_letters)
    try:
        written = read_games(text)
        games = _normalised(written, spelling)
        root = _Branch(games[0].guesses[0], games[0].place)
        for game in games:
            _add(root, game, mode)
    except InputError as error:
        raise InputError(f"Cannot import {name}: {str(error).rstrip('.')}.") from None
    worst = max(len(game.guesses) for game in games)
    opening = _shared_opening(root)[:max_guesses]
    options = replace(options, prefix=opening, allow_losses=worst > max_guesses)
    return Tree(root.to_node(), _lists(written, name, answers, spelling), options)


def _normalised(games: list[WrittenGame], alphabet: Alphabet) -> list[WrittenGame]:
    if not games:
        raise InputError("it holds no games")
    alphabet = alphabet.seen_in(word for game in games for word in game.guesses)
    games = [game._replace(guesses=list(map(alphabet.lower, game.guesses))) for game in games]
    length = Counter(len(word) for game in games for word in game.guesses).most_common(1)[0][0]
    for place, guesses, _ in games:
        if len(guesses) > MAX_DEPTH:
            raise InputError(
                f"{place}: the game has {len(guesses):,} guesses; the limit is {MAX_DEPTH}"
            )
        for word in guesses:
            if not alphabet.spells(word) or len(word) != length:
                is_heading = place == games[0].place and len(set(map(len, guesses))) > 1
                if is_heading or unicodedata.category(word[:1] or " ") == "So":  # Coloured squares.
                    raise unknown_format(place, guesses)
                hint = (
                    ""
                    if alphabet.spells(word)
                    else f"; name any other tiles with {flag('--alphabet')}"
                )
                raise InputError(f"{place}: {quoted(word)} is not a word of {length} letters{hint}")
    check_length(length, f"it has words of {length} letters")
    return games


def _add(root: _Branch, game: WrittenGame, mode: Mode) -> None:
    answer, branch = game.guesses[-1], root
    rows = [Row(guess, score(guess, answer)) for guess in game.guesses]
    for turn, (guess, pattern) in enumerate(rows):
        if turn:
            branch = branch.children.setdefault(rows[turn - 1].pattern, _Branch(guess, game.place))
        problem = None
        if turn < len(game.patterns) and game.patterns[turn] != pattern:
            problem = f"{guess} against {answer} gives {pattern}, not {quoted(game.patterns[turn])}"
        elif is_win(pattern) and turn + 1 < len(rows):
            problem = f"the game goes on after {answer} has won it"
        elif branch.guess != guess:
            seen = "after " + " ".join(row.pattern for row in rows[:turn]) if turn else "first"
            problem = f"it plays {guess} {seen}, but {branch.place} plays {branch.guess} there"
        elif not is_legal(guess, rows[:turn], mode):
            problem = f"{guess} is illegal in {mode} mode"
        if problem:
            raise InputError(f"{game.place}: {problem}")
    branch.can_win = True


def _shared_opening(root: _Branch) -> tuple[str, ...]:
    """The first word, and those after it that are played whatever the colours."""
    opening, level = [root.guess], list(root.children.values())
    while len(level) > 1 and len({branch.guess for branch in level}) == 1:
        opening.append(level[0].guess)
        level = [child for branch in level for child in branch.children.values()]
    return tuple(opening)


def _lists(
    games: list[WrittenGame], name: str, answers: ListSource | None, alphabet: Alphabet
) -> Lists:
    solved = _recognised(spelt_list(name, (game.guesses[-1] for game in games), alphabet))
    played = spelt_list(name, (word for game in games for word in game.guesses), alphabet)
    guesses = Lists(solved, default_guesses(played, alphabet)).with_offensive_guesses().guesses
    if not set(guesses.words).issuperset(played.words):
        guesses = played
    if answers is None:
        return Lists(solved, guesses, alphabet=alphabet)
    wanted = load_words(answers, alphabet)
    if missing := set(wanted.words).difference(solved.words):
        raise InputError(
            f"{name} does not solve {min(missing)}, which is in {wanted.name}. Check "
            f"{flag('--answers')}."
        )
    return Lists(
        wanted, guesses, solved if solved.words != wanted.words else None, alphabet=alphabet
    )


def _recognised(words: WordList) -> WordList:
    return next(
        (known for known in map(bundled_list, BUNDLED_LISTS) if known.words == words.words), words
    )
