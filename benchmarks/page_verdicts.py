"""How near the page's verdicts are to `review`'s, and how long a slow phone waits for them.

FILE has one won game on each line, as its words. This needs Chromium and the test tools.
"""

import random
import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

import click
from playwright.sync_api import Page, sync_playwright
from timing import report

import treegen
from treegen.files import read_text

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from verdicts import gaps, verdicts_on

SLOWER = 4
#: Chromium slows only the page's own thread, so the page is made to do the worker's part there.
WITHOUT_WORKERS = """window.Worker = undefined;
    addEventListener("DOMContentLoaded", () => (window.started = Date.now()));"""


def measure(page: Page, address: str, words: list[str]) -> tuple[list[int], float]:
    """Each turn's larger gap, and the seconds from the page's start to its last verdict."""
    ours = verdicts_on(page, address, words)
    seconds = time.time() - page.evaluate("started") / 1000
    turns = treegen.review(treegen.load("safe"), words).turns
    return [max(gaps(a, b.verdict)) for a, b in zip(ours, turns, strict=True)], seconds


@click.command(help=__doc__)
@click.argument("path", metavar="FILE", type=click.Path(exists=True))
@click.option("--games", default=120, help="The size of the seeded sample.")
def main(path: str, games: int) -> None:
    every = [line.split() for line in read_text(path).splitlines() if line.strip()]
    sample = random.Random(0).sample(every, min(games, len(every)))
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        file = Path(folder, "page.html")
        treegen.save_page(treegen.load("safe"), file)
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.add_init_script(WITHOUT_WORKERS)
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
        results = [measure(page, file.as_uri(), words) for words in sample]
    apart, waits = [gap for each, _ in results for gap in each], [each for _, each in results]
    near, same = (sum(gap <= most for gap in apart) / len(apart) for most in (1, 0))
    agreement = f"{near:.1%} of {len(apart)} turns, and {same:.1%} the same"
    waited = f"median {statistics.median(waits):.1f} s, longest {max(waits):.1f} s"
    is_near = report("within one grade", agreement, "95%", near >= 0.95)
    is_quick = report(f"{SLOWER} times slower", waited, "2 s", max(waits) <= 2)
    sys.exit(not (is_near and is_quick))


if __name__ == "__main__":
    main()
