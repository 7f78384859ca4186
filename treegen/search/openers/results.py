"""The results file of a ranking: one JSON object a line, appended to as each word finishes."""

import hashlib
import json
import logging
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from treegen.errors import InputError, flag, printable
from treegen.files import FilePath, check_writable, read_text, write_file
from treegen.lists.kept import data_folder
from treegen.lists.wordlists import Lists, named_list
from treegen.search.openers.totals import Bound, Outcome, Totals, keep_better
from treegen.tree.options import Options

log = logging.getLogger(__name__)

FORMAT = "treegen-ranking"
VERSION = 3
#: The lines of earlier versions have no check.
_CHECKED_SINCE = 3
_SETTINGS = ("answers", "guesses", "mode", "max_guesses", "weights", "aim")


class ResultsFile:
    """The outcomes saved so far. Opening a file of an older version rewrites it in the newest."""

    def __init__(self, path: FilePath, lists: Lists, options: Options) -> None:
        self._path = path
        self._name = printable(path)
        self._header: dict[str, Any] = {
            "format": FORMAT,
            "version": VERSION,
            **fingerprints(lists),
            "mode": options.mode,
            "max_guesses": options.max_guesses,
            **({"aim": options.aim} if options.aim else {}),
        }
        self._is_weighted = lists.weights is not None
        self.outcomes: dict[str, Outcome] = {}
        check_writable(path)
        text = read_text(path) if os.path.exists(path) else ""
        results = self._read(text) if text.strip() else []
        clean = json.dumps(self._header) + "\n" + "".join(map(self._line, results))
        if clean != text:
            write_file(path, clean)

    def add(self, word: str, outcome: Outcome) -> None:
        keep_better(self.outcomes, word, outcome)
        result: dict[str, object] = {"word": word}
        if isinstance(outcome, Bound):
            result["at_least"] = outcome.at_least
        else:
            result["total"] = outcome and outcome.plain
            if self._is_weighted:
                result["weighted_total"] = outcome and outcome.weighted
            if outcome and "aim" in self._header:
                result |= {"over": outcome.over, "weighted_over": outcome.weighted_over}
        try:
            with open(self._path, "a", encoding="ascii") as file:
                file.write(self._line(result))
        except OSError as error:
            raise InputError(f"Cannot add to {self._name}: {error.strerror}.") from None

    def _line(self, result: dict[str, Any]) -> str:
        return json.dumps(result | {"check": self._check(result)}) + "\n"

    def _check(self, result: dict[str, Any]) -> str:
        """A CRC of a line and the settings, so that no edit or mix-up passes for a proof."""
        content = {key: value for key, value in result.items() if key != "check"}
        text = json.dumps([content, *map(self._header.get, _SETTINGS)], sort_keys=True)
        return f"{zlib.crc32(text.encode()):08x}"

    def _read(self, text: str) -> list[dict[str, Any]]:
        """Load the outcomes, and return their lines, without a last one that a kill cut short."""
        lines = text.split("\n")
        if len(lines) > 1 and not parse_line(lines[-1]):
            lines.pop()
        parsed = [(n, parse_line(line)) for n, line in enumerate(lines, 1) if line.strip()]
        header = parsed[0][1] if parsed else {}
        self._check_header(header)
        for number, result in parsed[1:]:
            try:
                keep_better(self.outcomes, *self._outcome(result))
            except ValueError:
                raise InputError(
                    f"Line {number} of {self._name} is not a result. Delete that line."
                ) from None
            is_checked = header["version"] >= _CHECKED_SINCE or "check" in result
            if is_checked and result.get("check") != self._check(result):
                raise InputError(
                    f"Line {number} of {self._name} was changed after it was written. "
                    "Delete that line, and its word will be solved again."
                )
        return [result for _, result in parsed[1:]]

    def _outcome(self, result: dict[str, Any]) -> tuple[str, Outcome]:
        word, plain = result.get("word"), result.get("total", "")
        weighted = result.get("weighted_total", "") if self._is_weighted else plain
        if type(word) is str and plain is None:
            return word, None
        totals = Totals(weighted, plain, result.get("weighted_over", 0), result.get("over", 0))
        outcome = Bound(result["at_least"]) if "at_least" in result else totals
        if type(word) is not str or set(map(type, outcome)) != {int}:
            raise ValueError
        if min(outcome[:2]) < 1:  # Only the counts over the aim, which come last, may be 0.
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


@contextmanager
def kept_until_done(lists: Lists, options: Options) -> Iterator[ResultsFile | None]:
    """A file in the user's data folder, named for the settings. It goes once the proof ends."""
    settings = json.dumps([fingerprints(lists), options.mode, options.aim]).encode()
    path = Path(data_folder(), f"proof-{hashlib.sha256(settings).hexdigest()[:16]}.jsonl")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        file = ResultsFile(path, lists, options)
    except (OSError, InputError) as error:
        log.warning(f"This proof's work cannot be kept. {printable(error)}")
        file = None
    if file and file.outcomes:
        log.warning(f"Going on with the unfinished proof in {printable(path)}.")
    yield file
    if not file or file.outcomes.keys() >= lists.playable:  # A cluster may leave a word out.
        with suppress(OSError):
            path.unlink()


def fingerprints(lists: Lists) -> dict[str, str]:
    """What a header says of the lists."""
    found = {"answers": lists.answers.sha256, "guesses": named_list("", lists.playable).sha256}
    if lists.weights:
        values = " ".join(map(str, lists.weights.values))
        found["weights"] = hashlib.sha256(values.encode()).hexdigest()
    return found


def parse_line(line: str) -> dict[str, Any]:
    try:
        value = json.loads(line)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}
