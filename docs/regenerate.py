"""Remake the pictures and charts in this folder. Needs Chromium and pdftoppm on the PATH.

Name `charts`, `diagrams` or `page` to remake only that part.
"""

import contextlib
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

import treegen


def screenshot_page(path: str) -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        source = Path(folder, "wordle.html")
        treegen.save_page(treegen.load("safe"), source)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 360, "height": 640}, device_scale_factor=2)
        page.goto(source.as_uri())
        page.get_by_text("Suggest words").click()
        page.keyboard.type("byygb\nbby")
        page.screenshot(path=path)


def small_rings(name: str, path: str) -> None:
    treegen.save_diagram(treegen.load(name), path, style="rings")
    with Image.open(path) as image:
        small = image.convert("RGB").resize((1684, 1191), Image.Resampling.BOX)
    small.quantize(method=Image.Quantize.FASTOCTREE).save(path, optimize=True)


def charts() -> None:
    for name in ("tears", "pocket"):
        treegen.save_chart(treegen.load(name), f"{name}.pdf")
    rusin = treegen.Options(prefix=("blast", "midge", "porch"), max_guesses=5, repair=False)
    original = treegen.load_lists("original", "original-guesses")
    treegen.save_chart(treegen.build(original, rusin), "dordle.pdf")
    treegen.save_card(treegen.make_card(), "card.pdf")
    subprocess.run(["pdftoppm", "-png", "-r", "100", "-singlefile", "card.pdf", "card"], check=True)


def diagrams() -> None:
    treegen.save_diagram(treegen.load("safe"), "diagram.png")
    small_rings("safe", "rings.png")


PARTS = {"charts": charts, "diagrams": diagrams, "page": lambda: screenshot_page("page.png")}

if __name__ == "__main__":
    with contextlib.chdir(Path(__file__).parent):
        for part in sys.argv[1:] or PARTS:
            PARTS[part]()
