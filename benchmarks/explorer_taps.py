"""How long a slow phone takes to answer a tap on the explorer. This needs Chromium.

It counts the time that the page's thread works, from a tap to the end of the zoom, and multiplies
that. Other programs do not disturb it as they do a clock.
"""

import shutil
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

from timing import report

import treegen

SLOWER, ROUNDS = 4, 5
#: The largest branch and the whole tree are the slowest to draw.
TAPS = {"zoom in": "#next a", "zoom out": "#out"}


def taps() -> Iterator[bool]:
    from playwright.sync_api import sync_playwright

    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        treegen.save_diagram(treegen.load("safe"), file := Path(folder, "tree.html"))
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 390, "height": 844})
        page.goto(file.as_uri())
        session = page.context.new_cdp_session(page)
        session.send("Performance.enable", {"timeDomain": "threadTicks"})

        def worked() -> float:
            page.wait_for_timeout(700)
            metrics = session.send("Performance.getMetrics")["metrics"]
            return next(each["value"] for each in metrics if each["name"] == "TaskDuration")

        waits: dict[str, list[float]] = {name: [] for name in TAPS}
        for name in [*TAPS] * ROUNDS:
            before = worked()
            page.evaluate("(selector) => document.querySelector(selector).click()", TAPS[name])
            waits[name].append(1000 * SLOWER * (worked() - before))
    for name, times in waits.items():
        measured = f"median {statistics.median(times):.0f} ms, longest {max(times):.0f} ms"
        yield report(f"{name}, {SLOWER} times slower", measured, "200 ms", max(times) <= 200)
