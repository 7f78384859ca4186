"""The results file of a ranking: one JSON object a line, appended to as each word finishes."""

import hashlib
import json
import os
from typing import Any

from treegen.errors import InputError, printable
from treegen.files import FilePath, check_writable, read_text, write_file
from treegen.lists.wordlists import Lists, named_list
from treegen.rules.patterns import Mode
from treegen.search.openers.totals import Bound, Outcome, Totals, keep_better
from treegen.tree.opener_score import TURNS

FORMAT = "treegen-ranking"
VERSION = 2


class ResultsFile:
    """Version 1 holds totals alone. Weights and bounds need version 2."""

    def __init__(self, path: FilePath, lists: Lists, mode: Mode, with_bounds: bool) -> None:
        self._path = path
        self._name = printable(path)
        self._header = {
            "format": FORMAT,
            "version": VERSION if with_bounds or lists.weights else 1,
            "answers": lists.answers.sha256,
            "guesses": named_list("", lists.playable).sha256,
            "mode": mode,
            "max_guesses": TURNS,
        }
        self._is_weighted = lists.weights is not None
        if lists.weights:
            digest = hashlib.sha256(" ".join(map(str, lists.weights.values)).encode()).hexdigest()
            self._header |= {"weights": digest}
        self.outcomes: dict[str, Outcome] = {}
        check_writable(path)
        text = read_text(path) if os.path.exists(path) else ""
        clean = self._read(text) if text.strip() else json.dumps(self._header) + "\n"
        if clean != text:
            write_file(path, clean)

    def add(self, word: str, outcome: Outcome) -> None:
        result: dict[str, object] = {"word": word}
        if isinstance(outcome, Bound):
            result["at_least"] = outcome.at_least
        else:
            result["total"] = outcome and outcome.plain
            if self._is_weighted:
                result["weighted_total"] = outcome and outcome.weighted
        try:
            with open(self._path, "a", encoding="ascii") as file:
                file.write(json.dumps(result) + "\n")
        except OSError as error:
            raise InputError(f"Cannot add to {self._name}: {error.strerror}.") from None

    def _read(self, text: str) -> str:
        """Load the totals, and return the text without a last line that a kill cut short."""
        lines = text.split("\n")
        if len(lines) > 1 and not _parse(lines[-1]):
            lines.pop()
        parsed = [(number, _parse(line)) for number, line in enumerate(lines, 1) if line.strip()]
        self._check_header(parsed[0][1] if parsed else {})
        for number, result in parsed[1:]:
            try:
                keep_better(self.outcomes, *self._outcome(result))
            except ValueError:
                raise InputError(
                    f"Line {number} of {self._name} is not a result. Delete that line."
                ) from None
        number, header = parsed[0]
        if header["version"] < self._header["version"]:  # Or an old release would meet a bound.
            lines[number - 1] = json.dumps(self._header)
        return "\n".join(lines) + "\n"

    def _outcome(self, result: dict[str, Any]) -> tuple[str, Outcome]:
        word, plain = result.get("word"), result.get("total", "")
        weighted = result.get("weighted_total", "") if self._is_weighted else plain
        if type(word) is str and plain is None:
            return word, None
        outcome = Bound(result["at_least"]) if "at_least" in result else Totals(weighted, plain)
        if type(word) is not str or not all(type(total) is int and total > 0 for total in outcome):
            raise ValueError
        return word, outcome

    def _check_header(self, header: dict[str, Any]) -> None:
        if header.get("format") != FORMAT:
            raise InputError(f"{self._name} is not a results file. Choose another --results.")
        if header.get("version") not in range(1, VERSION + 1):
            raise InputError(f"{self._name} is from a newer treegen. Upgrade treegen.")
        settings = ("answers", "guesses", "mode", "max_guesses", "weights")
        if differing := [key for key in settings if header.get(key) != self._header.get(key)]:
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
