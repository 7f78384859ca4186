"""How near the page's verdicts are to `review`'s, and how long a slow phone waits for them.

FILE has one won game on each line, as its words. This needs Chromium and the test tools.
"""

import random
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

import click
from playwright.sync_api import Page, sync_playwright
from timing import report

import treegen
from treegen.files import read_text

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from verdicts import gaps, verdicts_on

SLOWER = 4


class Browser:
    """Counts the processor's time, which other programs do not disturb as they do a clock's.

    The page is given no worker, so that one thread does all of the work.
    """

    def __init__(self, page: Page, address: str) -> None:
        self.page, self.address = page, address
        page.add_init_script("window.Worker = undefined")
        self.session = page.context.new_cdp_session(page)
        self.session.send("Performance.enable", {"timeDomain": "threadTicks"})
        page.goto(address)
        self.to_start = self._seconds()

    def _seconds(self) -> float:
        metrics = self.session.send("Performance.getMetrics")["metrics"]
        return next(each["value"] for each in metrics if each["name"] == "TaskDuration")

    def measure(self, words: list[str]) -> tuple[list[int], float]:
        """Each turn's larger gap, and the wait for a link's verdicts once the page has started."""
        ours = verdicts_on(self.page, self.address, words)
        wait = SLOWER * (self._seconds() - self.to_start)
        turns = treegen.review(treegen.load("safe"), words).turns
        return [max(gaps(a, b.verdict)) for a, b in zip(ours, turns, strict=True)], wait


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
        results = list(map(Browser(page, file.as_uri()).measure, sample))
    apart, waits = [gap for each, _ in results for gap in each], [each for _, each in results]
    near, same = (sum(gap <= most for gap in apart) / len(apart) for most in (1, 0))
    agreement = f"{near:.1%} of {len(apart)} turns, and {same:.1%} the same"
    waited = f"median {statistics.median(waits):.1f} s, longest {max(waits):.1f} s"
    is_near = report("within one grade", agreement, "95%", near >= 0.95)
    is_quick = report(f"{SLOWER} times slower", waited, "2 s", max(waits) <= 2)
    sys.exit(not (is_near and is_quick))


if __name__ == "__main__":
    main()
