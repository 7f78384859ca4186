"""Reading the games that a player has written down, and saying what is wrong with any other."""

import logging
import os
from collections.abc import Iterable
from typing import NamedTuple

from treegen.errors import InputError, flag, quoted
from treegen.files import read_text
from treegen.lists.days import days_of
from treegen.lists.wordlists import History, Lists
from treegen.phrases import counted
from treegen.play.reviews.entries import Entry
from treegen.play.reviews.tables import all_entries, number_of
from treegen.rules.notation import parse_played
from treegen.rules.pastes import stated_score
from treegen.rules.patterns import Row, is_win, score
from treegen.tree.model import Tree

log = logging.getLogger(__name__)

#: A list of games, or the text or path of a file of them.
Games = Iterable[str | Iterable[str | Row]] | str | os.PathLike[str]
#: The guesses that a score such as 4/6 is out of.
_TURNS = 6


class Played(NamedTuple):
    #: Its first line, or its item of JSON.
    line_number: int
    rows: list[Row]
    hidden: str
    day: int | None
    is_starred: bool


def read_games(tree: Tree, games: Games, past: History | None) -> tuple[list[Played], list[str]]:
    """The games that can be read, and what is wrong with the rest."""
    entries, answer_on = all_entries(_text_of(games), tree.lists), dict(past.days if past else ())
    last_words = [(entry.answer or "".join(entry.words[-1:])).lower() for entry in entries]
    days = days_of(last_words, [entry.dated for entry in entries])
    played, unread = [], []
    for entry, day, doubt in zip(entries, days, _doubts(entries), strict=True):
        try:
            if doubt:
                raise InputError(doubt)
            rows, hidden = _read_entry(tree, entry, None if day is None else answer_on.get(day))
            played.append(Played(number_of(entry.place), rows, hidden, day, entry.is_starred))
        except InputError as error:
            unread.append(f"Left out {entry.place}, {quoted(entry.written)}: {error}")
    if not played:
        advice = "Write each game's words on one line, as in: crane moist pound"
        raise InputError(f"There is no game to review. {unread[0] if unread else advice}")
    for message in unread:
        log.warning(message)
    return played, unread


def _text_of(games: Games) -> str:
    if isinstance(games, str | os.PathLike):
        return games if isinstance(games, str) else read_text(games)
    return "\n".join(game.rstrip("\n") if isinstance(game, str) else _line(game) for game in games)


def _line(game: Iterable[str | Row]) -> str:
    words = [word if isinstance(word, str) else "=".join(word) for word in game]
    is_lone = len(words) == 1 and "=" not in words[0]  # It would pass for a remark.
    return f"{words[0]}={'G' * len(words[0])}" if is_lone else " ".join(words)


def _doubts(entries: list[Entry]) -> list[str]:
    """For each entry, any reason to think that its words are not one game's."""
    has_pastes = any(entry.rows for entry in entries)
    lone = sum(len(entry.words) == 1 for entry in entries)
    has_many_lone = lone > 1 and 2 * lone > len(entries)
    has_few_sentences = 2 * sum(map(_starts_like_sentence, entries)) <= len(entries)

    def doubt(entry: Entry) -> str:
        words, is_plain = entry.words, not (entry.rows or entry.score)
        if not entry.lines:
            return "It has no guesses."
        if not entry.rows and (label := next((word for word in words if ":" in word), None)):
            return f"{quoted(label)} is no guess. Remove it, or start a remark with #."
        if is_plain and len(words) == 1 and (has_many_lone or not entry.dated):
            return "It is one word. If it is a game won in one, put 1/6 in front."
        is_unusual = has_pastes or (has_few_sentences and len(words) == 2)
        if is_plain and is_unusual and not entry.dated and _starts_like_sentence(entry):
            return "It looks like a remark. If it is a game, put its date in front."
        is_mixed = len({(word.isupper(), word.islower()) for word in words}) > 1
        if entry.is_stacked and (is_mixed or len(words) > _TURNS + 1):
            return "It may not start one game. Put a blank line after each game or title."
        return ""

    return list(map(doubt, entries))


def _starts_like_sentence(entry: Entry) -> bool:
    return len(entry.lines) == 1 and "".join(entry.words[:1]).istitle()


def _read_entry(tree: Tree, entry: Entry, days_answer: str | None) -> tuple[list[Row], str]:
    typed = _typed(entry, tree.lists)
    answer = entry.answer and tree.lists.played_word(entry.answer)
    if answer and typed[-1][0] != answer and not entry.rows:
        if entry.score == str(len(typed) + 1):  # The winning guess is only in the answer's column.
            typed.append((answer, None))
        elif len(typed) < _TURNS:
            raise InputError(
                "It ends early, and not with its answer. Add the guesses that it lacks."
            )
    if not answer and _is_unfound(entry.score, len(typed), typed[-1][1]):
        if not entry.rows:
            _check_score(entry.score, len(typed), is_found=False)
        if days_answer is None:
            raise InputError('It was lost, and its answer is not known. Add "answer: WORD" to it.')
        answer = days_answer
    rows, hidden = _scored(typed, answer, tree.lists, "Check the words.")
    _check_score(entry.score, len(rows), rows[-1].guess == hidden)
    return rows, hidden


def _typed(entry: Entry, lists: Lists) -> list[tuple[str, str | None]]:
    if not entry.rows:
        return [(lists.played_word(word), None) for word in entry.words]
    try:
        typed = parse_played("\n".join(entry.lines), lists.length, lists.alphabet)
    except InputError as error:
        cause = str(error).partition(". ")[0].rstrip(".")  # The rest is for a game being typed.
        raise InputError(f"{cause}. Its words alone will do.") from None
    return [(lists.played_word(word), given) for word, given in typed]


def read_game(tree: Tree, text: str, answer: str | None) -> tuple[list[Row], str]:
    """One game's rows, and its hidden word."""
    lists = tree.lists
    typed: list[tuple[str, str | None]] = [(word, None) for word in text.split()]
    if not lists.known.issuperset(text.split()):  # A word such as 12011 could pass for colours.
        typed = parse_played(text, lists.length, lists.alphabet)
    typed = [(lists.played_word(word), given) for word, given in typed]
    if not typed:
        raise InputError("Give the words that you played, as in: treegen review crane moist pound")
    stated = None if lists.alphabet.symbols else stated_score(text)
    if answer is None and _is_unfound(stated, len(typed), typed[-1][1]):
        raise InputError(
            f"The last row is not a win, so name the hidden word with {flag('--answer')}."
        )
    remedy = f"Check the words, or name the hidden one with {flag('--answer')}."
    return _scored(typed, answer and lists.played_word(answer), lists, remedy)


def _is_unfound(stated: str | None, count: int, last_pattern: str | None) -> bool:
    """Whether the last of `count` words is not the hidden one. A seventh is, even in a loss."""
    return not is_win(last_pattern) if last_pattern else stated == "X" and count <= _TURNS


def _scored(
    typed: list[tuple[str, str | None]], answer: str | None, lists: Lists, remedy: str
) -> tuple[list[Row], str]:
    hidden, show = answer or typed[-1][0], lists.casing.upper
    rows = [Row(word, score(word, hidden)) for word, _ in typed]
    for turn, (word, given) in enumerate(typed[:-1], 1):
        if word == hidden or is_win(given or "B"):
            raise InputError(f"{show(word)} won the game on turn {turn}, so no word can follow it.")
    for turn, ((word, given), row) in enumerate(zip(typed, rows, strict=True), 1):
        if given not in (None, row.pattern):
            raise InputError(
                f"Row {turn} has {show(word)}={given}, but against {show(hidden)} it is "
                f"{row.pattern}. {remedy}"
            )
    for remark in filter(None, map(lists.remark_on, dict.fromkeys([*dict(rows), hidden]))):
        log.warning(remark)
    return rows, hidden


def _check_score(stated: str | None, count: int, is_found: bool) -> None:
    if stated == "X":
        fits = count > _TURNS or (count == _TURNS and not is_found)
    else:
        fits = stated is None or (is_found and stated == str(count))
    if not fits:
        outcome = "is won" if is_found else "stops"
        raise InputError(
            f"The score is {stated}/{_TURNS}, but the game {outcome} after "
            f"{counted(count, 'word')}. Correct one or the other."
        )
