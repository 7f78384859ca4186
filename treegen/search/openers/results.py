"""The results file of a ranking: one JSON object a line, appended to as each word finishes."""

import hashlib
import json
import os
import zlib
from typing import Any

from treegen.errors import InputError, flag, printable
from treegen.files import FilePath, check_writable, read_text, write_file
from treegen.lists.wordlists import Lists, named_list
from treegen.search.openers.totals import Bound, Outcome, Totals, keep_better
from treegen.tree.options import Options

FORMAT = "treegen-ranking"
VERSION = 3
_SETTINGS = ("answers", "guesses", "mode", "max_guesses", "weights", "aim")


class ResultsFile:
    """Version 1 holds totals alone; 2 adds weights and bounds; 3 an aim, and a check on each line.

    A file of an older version stays so, unless it needs 2.
    """

    def __init__(self, path: FilePath, lists: Lists, options: Options, with_bounds: bool) -> None:
        self._path = path
        self._name = printable(path)
        self._header: dict[str, Any] = {
            "format": FORMAT,
            "version": VERSION,
            "answers": lists.answers.sha256,
            "guesses": named_list("", lists.playable).sha256,
            "mode": options.mode,
            "max_guesses": options.max_guesses,
            **({"aim": options.aim} if options.aim else {}),
        }
        self._with_bounds = with_bounds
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
            if outcome and "aim" in self._header:
                result |= {"over": outcome.over, "weighted_over": outcome.late}
        result["check"] = self._check(result)
        try:
            with open(self._path, "a", encoding="ascii") as file:
                file.write(json.dumps(result) + "\n")
        except OSError as error:
            raise InputError(f"Cannot add to {self._name}: {error.strerror}.") from None

    def _check(self, result: dict[str, Any]) -> str:
        """A CRC of a line and the settings, so that no edit or mix-up passes for a proof."""
        content = {key: value for key, value in result.items() if key != "check"}
        text = json.dumps([content, *map(self._header.get, _SETTINGS)], sort_keys=True)
        return f"{zlib.crc32(text.encode()):08x}"

    def _read(self, text: str) -> str:
        """Load the totals, and return the text without a last line that a kill cut short."""
        lines = text.split("\n")
        if len(lines) > 1 and not _parse(lines[-1]):
            lines.pop()
        parsed = [(number, _parse(line)) for number, line in enumerate(lines, 1) if line.strip()]
        first, header = parsed[0] if parsed else (0, {})
        self._check_header(header)
        for number, result in parsed[1:]:
            try:
                keep_better(self.outcomes, *self._outcome(result))
            except ValueError:
                raise InputError(
                    f"Line {number} of {self._name} is not a result. Delete that line."
                ) from None
            is_checked = header["version"] >= 3 or "check" in result
            if is_checked and result.get("check") != self._check(result):
                raise InputError(
                    f"Line {number} of {self._name} was changed after it was written. "
                    "Delete that line, and its word will be solved again."
                )
        if header["version"] == 1 and self._with_bounds:  # Or an old release would meet a bound.
            lines[first - 1] = json.dumps(header | {"version": 2})
        return "\n".join(lines) + "\n"

    def _outcome(self, result: dict[str, Any]) -> tuple[str, Outcome]:
        word, plain = result.get("word"), result.get("total", "")
        weighted = result.get("weighted_total", "") if self._is_weighted else plain
        if type(word) is str and plain is None:
            return word, None
        totals = Totals(weighted, plain, result.get("weighted_over", 0), result.get("over", 0))
        outcome = Bound(result["at_least"]) if "at_least" in result else totals
        if type(word) is not str or set(map(type, outcome)) != {int} or min(outcome[:2]) < 1:
            raise ValueError
        return word, outcome

    def _check_header(self, header: dict[str, Any]) -> None:
        if header.get("format") != FORMAT:
            raise InputError(
                f"{self._name} is not a results file. Choose another {flag('--results')}."
            )
        if header.get("version") not in range(1, VERSION + 1):
            raise InputError(f"{self._name} is from a newer treegen. Upgrade treegen.")
        if differing := [key for key in _SETTINGS if header.get(key) != self._header.get(key)]:
            raise InputError(
                f"{self._name} holds results for different {' and '.join(differing)}. Use the same "
                f"options as before, or another {flag('--results')} file."
            )


def _parse(line: str) -> dict[str, Any]:
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}
