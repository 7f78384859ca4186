"""The page's verdicts on a game, and how far they are from a review's."""

import re

from treegen import score
from treegen.play.reviews.report import _CHOICES, _LUCK

_VERDICTS = """async () => {
    const texts = () => [...document.querySelectorAll("#turns .verdict")].map((p) => p.textContent);
    while (!texts().length || texts().includes("…")) await new Promise((go) => setTimeout(go, 5));
    return texts();
}"""


def verdicts_on(page, address, words, hidden=None, settings=""):
    """Open a finished game as a link, in a fresh page, and wait for every verdict."""
    rows = ",".join(f"{word}={score(word, hidden or words[-1])}" for word in words)
    page.goto("about:blank")
    page.goto(f"{address}#{rows}{settings}")
    return page.evaluate(_VERDICTS)


def grades(verdict):
    """The choice from 0 for no fault to 4, and the luck from -3 to 3. A gamble is off the scale."""
    choices = enumerate(reversed(_CHOICES), 1)
    choice = next((grade for grade, (_, text) in choices if text in verdict), 0)
    said = re.search(r"[tT]he colours were (.*?)(un)?lucky", verdict)
    phrases = [text.format("") for _, text in reversed(_LUCK)]
    luck = (phrases.index(said[1]) + 1) * (-1 if said[2] else 1) if said else 0
    return 9 if "a gamble" in verdict else choice, luck


def gaps(ours, reviewed):
    """How many grades apart two verdicts are: on the choice, and on the luck."""
    return [abs(a - b) for a, b in zip(grades(ours), grades(reviewed), strict=True)]
