import pytest

from treegen.lists.wordlists import bundled_list
from treegen.rules.modes import is_legal
from treegen.rules.patterns import Row, score

EXAMPLES = """
infer finer YYYGG, geese those BBBGG, infer inner GGBGG, added dread YYBYG,
infer riven YYBGY, sease essay YYYYB, cribs batch YBBYB, speed abide BBYBY,
cribs catch GBBBB, leans elven YYBYB, señor sueño GYYYB, nature marine YGBBYG
"""


@pytest.mark.parametrize(("guess", "answer", "pattern"), [*map(str.split, EXAMPLES.split(","))])
def test_score(guess, answer, pattern):
    assert score(guess, answer) == pattern


@pytest.mark.parametrize(
    ("row", "word", "hard", "strict"),
    [
        (Row("tarse", "BGBBY"), "pagle", True, False),
        (Row("tarse", "BGBBY"), "bagel", True, True),
        (Row("tarse", "BGBBY"), "beach", False, False),
        (Row("cecum", "GBYBB"), "candy", False, False),
    ],
)
def test_legality(row, word, hard, strict):
    assert is_legal(word, [row], "normal")
    assert is_legal(word, [row], "hard") == hard
    assert is_legal(word, [row], "strict") == strict


@pytest.mark.parametrize(
    ("name", "sha256"),
    [
        ("original", "f40e47975cf360ff9febe7d49c8e285054d8fa3fb9644cea575922060951d6ee"),
        ("original-guesses", "feacc549249b5dcb43e2799fbbcda14ebc33d55904fb15d043779104e60c1579"),
        ("likely", "3e443482b78dee0f6f8de4f74dbb67537db781524279b1d40ca3353c592b03ce"),
        ("accepted", "ba86911aea83d038d53c0999fe6cbe310c8f59d2b79626c73bd0cd0773adc320"),
        ("everyday", "83d014d43853da2db07fc5c99b224c80d296142649b5eedce596ea72188847c5"),
    ],
)
def test_bundled_lists_never_change(name, sha256):
    assert bundled_list(name).sha256 == sha256
