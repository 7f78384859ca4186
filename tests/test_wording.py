"""The catalogues of translations."""

import runpy
from functools import cache
from pathlib import Path
from string import Formatter

import pytest

from treegen.wording import wording_for

TOOL = runpy.run_path(Path(__file__).parents[1] / "docs" / "catalogues.py")
LANGUAGES = sorted(path.stem for path in TOOL["FOLDER"].glob("*.po"))
messages = cache(TOOL["messages"])


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def test_the_promised_languages_have_catalogues():
    assert {"de", "es", "fr", "it", "pt"} <= set(LANGUAGES)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_message_is_translated_with_its_placeholders(language):
    catalogue = [each for each in TOOL["read"](language) if each.id]
    assert {each.id: "script" in each.auto_comments for each in catalogue} == messages()
    for each in catalogue:
        first, last = (placeholders(text) for text in (forms(each.id)[0], forms(each.id)[-1]))
        assert all(forms(each.string)), each.id
        assert first <= placeholders(forms(each.string)[0]) <= first | last, each.id
        assert all(placeholders(text) == last for text in forms(each.string)[1:]), each.id


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("", ["12,345.60", "7.5%", "A, B and C"]),
        ("pl", ["12,345.60", "7.5%", "A, B and C"]),
        ("de", ["12.345,60", "7,5\xa0%", "A, B und C"]),
    ],
)
def test_numbers_and_lists_are_the_languages_own(language, expected):
    words = wording_for(language)
    assert [words.number(12345.6, 2), words.percent(0.075, 1), words.joined("ABC")] == expected
