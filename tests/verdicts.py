"""The page's verdicts on a game, and how far they are from a review's."""

from treegen import score

_VERDICTS = """async () => {
    const texts = () => [...document.querySelectorAll("#turns .verdict")].map((p) => p.textContent);
    while (!texts().length || texts().includes("…")) await new Promise((go) => setTimeout(go, 5));
    return texts();
}"""
_CHOICES = ("a good", "a fair", "a weak", "a costly")
_LUCK = ("a little ", "", "very ")


def verdicts_on(page, address, words, hidden=None, settings=""):
    """Open a finished game as a link, in a fresh page, and wait for every verdict."""
    rows = ",".join(f"{word}={score(word, hidden or words[-1])}" for word in words)
    page.goto("about:blank")
    page.goto(f"{address}#{rows}{settings}")
    return page.evaluate(_VERDICTS)


def reasons_on(page):
    """For each row of the game that is open, what is said under its verdict."""
    rows = page.locator("#turns > li").all()
    return ["".join(row.locator(".better").all_text_contents()) for row in rows]


def grades(verdict):
    """The choice from 0 for no fault to 4, and the luck from -3 to 3. A gamble counts as 1."""
    choice = next((n for n, text in enumerate(_CHOICES, 1) if f"was {text} choice" in verdict), 0)
    luck = sum(
        grade * ((f"were {text}lucky" in verdict) - (f"were {text}unlucky" in verdict))
        for grade, text in enumerate(_LUCK, 1)
    )
    return choice + ("a gamble" in verdict), luck


def gaps(ours, reviewed):
    """How many grades apart two verdicts are: on the choice, and on the luck."""
    return [abs(a - b) for a, b in zip(grades(ours), grades(reviewed), strict=True)]
