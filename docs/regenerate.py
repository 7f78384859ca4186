"""Remake the pictures and charts in this folder. Needs Chromium and pdftoppm on the PATH."""

import contextlib
import shutil
import subprocess
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import treegen
from treegen.render.charts.card_sheet import save_card


def screenshot_page(path: str) -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        source = Path(folder, "wordle.html")
        treegen.save_page(treegen.load("safe"), source)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 375, "height": 548}, device_scale_factor=2)
        page.goto(source.as_uri())
        page.keyboard.type("byygb\nbby")
        page.screenshot(path=path)


with contextlib.chdir(Path(__file__).parent):
    for name in ("tears", "pocket"):
        treegen.save_chart(treegen.load(name), f"{name}.pdf")
    save_card(treegen.make_card(), "card.pdf")
    for name in ("tears", "card"):
        subprocess.run(
            ["pdftoppm", "-png", "-r", "100", "-singlefile", f"{name}.pdf", name], check=True
        )
    treegen.save_diagram(treegen.load("safe"), "diagram.png")
    screenshot_page("page.png")
