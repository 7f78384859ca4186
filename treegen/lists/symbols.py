"""Finding words of digits and symbols, which `find_cells` would take for counts and dates."""

import re
from collections import Counter

from treegen.lists.cells import Found, Line, find_cells
from treegen.rules.letters import MIN_LENGTH, Alphabet

_TOKEN = re.compile(r"[^\s,;|\"'“”‘’\[\]{}\ufeff]+")
_DATE = re.compile(r"\d{1,4}([-/.])\d\d?\1\d{1,4}")


def find_symbol_cells(
    text: str, origin: str, alphabet: Alphabet, weighted: bool, length: int | None
) -> Found:
    """Disguise the words as letters, so that every layout of a list is read as usual."""
    if text.lstrip().startswith(("[", "{")):
        text = _disguise_json(text, alphabet)
    else:
        text = _disguise_lines(text.split("\n"), alphabet, weighted, length)
    found, shown = find_cells(text, origin, weighted), alphabet.undisguised
    top = found.unnamed_header
    return found._replace(
        cells=[cell._replace(text=shown(cell.text)) for cell in found.cells],
        skipped=[Line(number, shown(line)) for number, line in found.skipped],
        unnamed_header=top and top._replace(text=shown(top.text)),
    )


def _disguise_json(text: str, alphabet: Alphabet) -> str:
    """In an array, bare numbers are words too."""
    word = r'"[^"\\]*"' if "[" not in text else r'"[^"\\]*"|\d+'
    return re.sub(word, lambda found: '"' + alphabet.disguised(found[0].strip('"')) + '"', text)


def _disguise_lines(
    lines: list[str], alphabet: Alphabet, weighted: bool, length: int | None
) -> str:
    """In a table, a line's word is the first thing on it of the right tiles and length."""
    records = [list(_TOKEN.finditer(line.partition("#")[0])) for line in lines]
    tokens = dict.fromkeys(token[0] for record in records for token in record)
    spelt = [t for t in tokens if alphabet.spells(alphabet.lower(t))]
    undated = [token for token in spelt if not _DATE.fullmatch(token)]
    lengths = Counter(len(token) for token in undated if len(token) >= MIN_LENGTH)
    length = length or max(lengths, key=lengths.__getitem__, default=0)
    words = {token for token in undated if len(token) == length}
    kinds = [{token[0] in words for token in record} for record in records]
    if not weighted and 2 * kinds.count({True, False}) <= sum(True in kind for kind in kinds):
        words = set(spelt)
        return _TOKEN.sub(
            lambda token: alphabet.disguised(token[0]) if token[0] in words else token[0],
            "\n".join(lines),
        )
    disguised = []
    for line, record in zip(lines, records, strict=True):
        if word := next((token for token in record if token[0] in words), None):
            line = line[: word.start()] + alphabet.disguised(word[0]) + line[word.end() :]
        disguised.append(line)
    return "\n".join(disguised)
