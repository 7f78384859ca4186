"""The results file of a ranking: one JSON object a line, appended to as each word finishes."""

import json
import os
from typing import Any

from treegen.errors import InputError, printable
from treegen.files import FilePath, check_writable, read_text, write_file
from treegen.lists.wordlists import Lists, named_list
from treegen.rules.patterns import Mode
from treegen.tree.opener_score import TURNS

FORMAT = "treegen-ranking"
VERSION = 1


class ResultsFile:
    """`totals` maps each finished word to its total, or to None if it cannot meet the limit."""

    def __init__(self, path: FilePath, lists: Lists, mode: Mode) -> None:
        self._path = path
        self._name = printable(path)
        self._header = {
            "format": FORMAT,
            "version": VERSION,
            "answers": lists.answers.sha256,
            "guesses": named_list("", lists.playable).sha256,
            "mode": mode,
            "max_guesses": TURNS,
        }
        self.totals: dict[str, int | None] = {}
        check_writable(path)
        text = read_text(path) if os.path.exists(path) else ""
        clean = self._read(text) if text.strip() else json.dumps(self._header) + "\n"
        if clean != text:
            write_file(path, clean)

    def add(self, word: str, total: int | None) -> None:
        try:
            with open(self._path, "a", encoding="ascii") as file:
                file.write(json.dumps({"word": word, "total": total}) + "\n")
        except OSError as error:
            raise InputError(f"Cannot add to {self._name}: {error.strerror}.") from None

    def _read(self, text: str) -> str:
        """Load the totals, and return the text without a last line that a kill cut short."""
        lines = text.split("\n")
        if len(lines) > 1 and not _parse(lines[-1]):
            lines.pop()
        entries = [(number, _parse(line)) for number, line in enumerate(lines, 1) if line.strip()]
        self._check_header(entries[0][1] if entries else {})
        for number, entry in entries[1:]:
            word, total = entry.get("word"), entry.get("total", "")
            if type(word) is not str or not (total is None or (type(total) is int and total > 0)):
                raise InputError(
                    f"Line {number} of {self._name} is not a result. Delete that line."
                )
            self.totals[word] = total
        return "\n".join(lines) + "\n"

    def _check_header(self, header: dict[str, Any]) -> None:
        if header.get("format") != FORMAT:
            raise InputError(f"{self._name} is not a results file. Choose another --results.")
        if header.get("version") != VERSION:
            raise InputError(f"{self._name} is from a newer treegen. Upgrade treegen.")
        if differing := [key for key, value in self._header.items() if header.get(key) != value]:
            raise InputError(
                f"{self._name} holds results for different {' and '.join(differing)}. "
                "Use the same options as before, or another --results file."
            )


def _parse(line: str) -> dict[str, Any]:
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}
