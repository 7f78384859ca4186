"""Remake the pictures and charts in this folder. Needs Chromium and pdftoppm on the PATH."""

import contextlib
import shutil
import subprocess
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
        page = browser.new_page(viewport={"width": 375, "height": 548}, device_scale_factor=2)
        page.goto(source.as_uri())
        page.keyboard.type("byygb\nbby")
        page.screenshot(path=path)


def rings_side_by_side(names: list[str], path: str) -> None:
    width, height = 900, 1272
    sheet = Image.new("RGB", (width * len(names), height))
    with tempfile.TemporaryDirectory() as folder:
        poster = Path(folder, "poster.png")
        for place, name in enumerate(names):
            treegen.save_diagram(treegen.load(name), poster, style="rings")
            with Image.open(poster) as image:
                sheet.paste(image.resize((width, height), Image.Resampling.BOX), (place * width, 0))
    sheet.quantize(method=Image.Quantize.FASTOCTREE).save(path, optimize=True)


with contextlib.chdir(Path(__file__).parent):
    for name in ("tears", "pocket"):
        treegen.save_chart(treegen.load(name), f"{name}.pdf")
    rusin = treegen.Options(prefix=("blast", "midge", "porch"), max_guesses=5, repair=False)
    original = treegen.load_lists("original", "original-guesses")
    treegen.save_chart(treegen.build(original, rusin), "dordle.pdf")
    treegen.save_card(treegen.make_card(), "card.pdf")
    subprocess.run(["pdftoppm", "-png", "-r", "100", "-singlefile", "card.pdf", "card"], check=True)
    treegen.save_diagram(treegen.load("safe"), "diagram.png")
    rings_side_by_side(["safe", "tears"], "rings.png")
    screenshot_page("page.png")
