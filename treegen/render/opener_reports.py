"""Sets of opening words, described in plain text."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from treegen.lists.wordlists import Lists
from treegen.phrases import table
from treegen.render.captions import listed
from treegen.render.summary import histogram
from treegen.rules.letters import Alphabet
from treegen.tree.opener_score import OpeningScore

_WORDS_SHOWN = 10


def describe(
    scores: Sequence[OpeningScore], chart_lines: Sequence[int | None], lists: Lists, bar: str
) -> str:
    """Several sets side by side, or one with its buckets."""
    casing = lists.casing
    columns = [_facts(*each, casing) for each in zip(scores, chart_lines, strict=True)]
    facts = [(name, *(column[name] for column in columns)) for name in columns[0]]
    sections = [table(facts, "<" * len(facts[0]))]
    if len(scores) == 1:
        sections.append(_size_histogram(scores[0].histogram, bar))
        buckets = [list(map(casing.lower, bucket)) for bucket in scores[0].largest_buckets]
        if lines := [f"  {len(b):>3}  {_first_words(lists, b)}" for b in buckets]:
            sections.append("\n".join(["Largest buckets:", *lines]))
    return "\n\n".join(sections)


def _first_words(lists: Lists, bucket: list[str]) -> str:
    more = f" and {len(bucket) - _WORDS_SHOWN:,} more" if len(bucket) > _WORDS_SHOWN else ""
    return " ".join(listed(lists, bucket[:_WORDS_SHOWN], language="en")) + more


def _facts(score: OpeningScore, chart_lines: int | None, casing: Alphabet) -> dict[str, str]:
    facts = {
        "words": casing.upper(" ".join(score.words)),
        "buckets": f"{score.buckets:,}",
        "largest": f"{score.largest:,}",
        "singles": f"{score.singles:,}",
        "3 or more": f"{score.rows:,}",
        "entries": "no pocket chart"
        if chart_lines is None
        else f"{chart_lines:,} lines on its chart",
        "foolproof": "yes" if score.foolproof else "no",
    }
    if score.mean_left is not None:
        facts["left"] = f"{score.mean_left:,.2f} answers, by weight"
        facts["likeliest"] = f"right in {score.likeliest_chance:.1%} of games"
    missed = casing.upper(score.letters_missed) or "none"
    return facts | {"letters": casing.upper(score.letters_covered), "missed": missed}


def _size_histogram(sizes: dict[int, int], bar: str) -> str:
    """The bars show answers, since a player meets a bucket as often as it has answers."""
    answers = _banded({size: size * count for size, count in sizes.items()})
    buckets = [(band, f"{count:,}") for band, count in _banded(sizes).items()]
    heading, *labels = table([("size", "buckets"), *buckets], ">>").splitlines()
    return histogram(dict(zip(labels, answers.values(), strict=True)), (heading, "answers"), bar)


def _banded(sizes: dict[int, int]) -> dict[str, int]:
    """Sizes past 10 go in bands that double in width, to keep the histogram short."""
    bands: dict[str, int] = {}
    for size, count in sizes.items():
        top = 10 * 2 ** math.ceil(math.log2(size / 10))
        band = str(size) if size <= 10 else f"{top // 2 + 1}-{top}"
        bands[band] = bands.get(band, 0) + count
    return bands


def set_table(scores: Sequence[OpeningScore], casing: Alphabet) -> str:
    lines = [("words", "buckets", "largest", "3 or more", "foolproof")]
    for score in scores:
        words = casing.upper(" ".join(score.words))
        no = f"no ({score.losable:,} losable)" if score.losable else "no"
        figures = f"{score.buckets:,}", f"{score.largest:,}", f"{score.rows:,}"
        lines.append((words, *figures, "yes" if score.foolproof else no))
    return table(lines, "<>>><")


def _verdict(ranked: Mapping[str, Any]) -> str:
    if not ranked["total"]:
        return "impossible within the guess limit"
    return "proven, and no word left out is better" if ranked["best_of_all"] else "proven"


def ranking_table(ranking: Sequence[Mapping[str, Any]], casing: Alphabet) -> str:
    """`ranking` is as the JSON has it."""
    columns = [("total", "total", ","), ("mean", "mean", ".4f")]
    if any("weighted_mean" in each for each in ranking):
        columns.insert(0, ("weighted", "weighted_mean", ".4f"))
    if any("over" in each for each in ranking):
        columns.insert(0, ("over the aim", "over", ","))
    lines = [
        (
            casing.upper(each["word"]),
            *(format(each[key], style) if each["total"] else "-" for _, key, style in columns),
            _verdict(each),
        )
        for each in ranking
    ]
    headings = ("word", *(heading for heading, _, _ in columns), "")
    return table([headings, *lines], f"<{'>' * len(columns)}<")
