"""Sets of opening words, described in plain text."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from treegen.phrases import some_words, table
from treegen.render.summary import histogram
from treegen.rules.letters import Alphabet
from treegen.tree.opener_score import OpeningScore


def describe(score: OpeningScore, casing: Alphabet, bar: str) -> str:
    facts = [
        ("words", casing.upper(" ".join(score.words))),
        ("buckets", f"{score.buckets:,}"),
        ("largest", f"{score.largest:,}"),
        ("singles", f"{score.singles:,}"),
        ("entries", f"{score.rows:,} (buckets of three or more)"),
        ("foolproof", "yes" if score.foolproof else "no"),
    ]
    if score.mean_left is not None:
        left, chance = f"{score.mean_left:,.2f}", f"{score.likeliest_chance:.1%}"
        facts.append(("left", f"{left} (the weighted mean number of answers that still fit)"))
        facts.append(("likeliest", f"{chance} (the chance that the likeliest left is right)"))
    facts.append(("letters", casing.upper(score.letters_covered)))
    facts.append(("missed", casing.upper(score.letters_missed) or "none"))
    sections = [table(facts, "<<"), _size_histogram(score.histogram, bar)]
    if score.largest_buckets:
        lines = (
            f"  {len(bucket):>3}  {some_words([casing.upper(word) for word in bucket], 10)}"
            for bucket in score.largest_buckets
        )
        sections.append("\n".join(["Largest buckets:", *lines]))
    return "\n\n".join(sections)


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
    lines = [("words", "buckets", "largest", "entries", "foolproof")]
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
