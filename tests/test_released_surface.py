"""A program written against a release keeps working. A fixture here is never edited."""

from pathlib import Path

import pytest
from surface import surface

RELEASES = sorted((Path(__file__).parent / "fixtures").glob("surface-*.txt"))


def read(text):
    lines = (line.partition(":") for line in text.splitlines())
    return {subject: items.split() for subject, _, items in lines}


def split_parameters(spelled):
    """Those that may be given by position, and those that need their keyword."""
    star = spelled.index("*") if "*" in spelled else len(spelled)
    return spelled[:star], spelled[star + 1 :]


def still_callable(old, new):
    (old_order, old_keywords), (new_order, new_keywords) = map(split_parameters, (old, new))
    return (
        new_order[: len(old_order)] == old_order
        and set(old_keywords) <= set(new_keywords)
        and all("=" in added or added.startswith("*") for added in set(new) - set(old))
    )


def is_kept(subject, old, new):
    match subject.split()[0]:
        case "call":
            return still_callable(old, new)
        case "tuple":  # Programs unpack it, so even a field with a default would break them.
            return new == old
        case "requires":
            return set(new) <= set(old)
        case _:
            return set(old) <= set(new)


def broken(released, current):
    return [
        f"{subject}: was {old}, is {current.get(subject, 'gone')}"
        for subject, old in released.items()
        if subject not in current or not is_kept(subject, old, current[subject])
    ]


def test_every_release_is_kept():
    current = surface()
    assert RELEASES
    for release in RELEASES:
        problems = broken(read(release.read_text(encoding="utf-8")), current)
        assert not problems, "\n".join([release.name, *problems])


@pytest.mark.parametrize(
    ("old", "new", "kept"),
    [
        ("call f: a b=1 * c=2", "call f: a b=1 d=3 * e=4 c=2", True),
        ("call f: a b=1", "call f: a b=1 * c=2", True),
        ("call f: a", "call g: a", False),
        ("call f: a b", "call f: b a", False),
        ("call f: a b=1", "call f: a b=2", False),
        ("call f: a b=1", "call f: a c=0 b=1", False),
        ("call f: a b=1", "call f: a * b=1", False),
        ("call f: a * b=1", "call f: a", False),
        ("call f: a", "call f: a * b", False),
        ("tuple Row: a b", "tuple Row: a b c", False),
        ("accepts x: --mode= --mode=hard", "accepts x: --new --mode= --mode=hard", True),
        ("accepts x: --mode= --mode=hard", "accepts x: --mode= --mode=easy", False),
        ("requires x: #1", "requires x:", True),
        ("requires x: #1", "requires x: #1 --new=", False),
        ("json x: a a.b", "json x: a a.b a.c", True),
        ("json x: a a.b", "json x: a b", False),
    ],
)
def test_only_additions_are_allowed(old, new, kept):
    assert (broken(read(old), read(new)) == []) == kept
