"""The page in a phone-sized Chromium, used as a player uses it."""

import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

import treegen

TAPS = {"B": 0, "Y": 1, "G": 2}
#: Longer than the page takes two presses for one double tap.
PAUSE_MS = 550

#: Each row as WORD=COLOURS, with "-" for a tile that has been given no colour.
BOARD = """() => [...document.querySelectorAll('.row[aria-hidden=false]')]
    .map((row) => [...row.querySelectorAll('.tile')])
    .map((tiles) => tiles.map((tile) => tile.textContent).join("") + "=" +
        tiles.map((tile) => tile.dataset.colour).join(""))"""

SETTLED = """async () => {
    while (document.querySelector("#suggestion")?.textContent === "Thinking…")
        await new Promise((go) => setTimeout(go, 10));
}"""


TYPE = """(letters) => letters.forEach((letter) =>
    document.querySelector(`[data-key="${letter}"]`).click())"""

#: A player who chose to be given words. It waits for the page, since Chromium may drop a file's
#: whole storage if a script touches it first.
CHOOSE_WORDS = """addEventListener("DOMContentLoaded", () => {
    const { settings, controls } = typeof modules === "object" ? modules : {};
    if (!controls || settings.isChosen("hintsOnly")) return;
    settings.choose("hintsOnly", false);
    controls.refresh();
})"""


def program(*names):
    """The first of these on the PATH. Without one a test is skipped, but in CI it fails."""
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"This test needs {names[0]}, which is not on the PATH.")
    return path


class Phone:
    def __init__(self, page):
        self.errors, self.requests = [], []
        self._use(page)

    def _use(self, page):
        self._page = page
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("request", self._note_request)

    def _note_request(self, request):
        if not request.url.startswith("blob:"):  # The worker's own text, which is in memory.
            self.requests.append(request.url)

    @property
    def page(self):
        """The page, once it has its advice: off the tree that comes later, from a worker."""
        self._page.evaluate(SETTLED)
        return self._page

    def open(self, address):
        self.page.goto(address)
        return self

    def reopen(self, address):
        """Close the tab, and open the page in a new one."""
        closing = self._page
        self._use(closing.context.new_page())
        closing.close()
        return self.open(address)

    @property
    def board(self):
        return " ".join(self.page.evaluate(BOARD))

    @property
    def guess(self):
        return self.page.locator("#suggestion[data-guess]").get_attribute("data-guess")

    def text(self, selector):
        return self.page.locator(selector).inner_text()

    def shows(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def tile(self, row, tile):
        return self.page.locator(".row").nth(row - 1).locator(".tile").nth(tile - 1)

    def type_word(self, word):
        """On the page's own keyboard."""
        self.page.evaluate(TYPE, list(word))

    def colour(self, pattern):
        if set(pattern) == {"B"}:
            self.press("All grey")
        tiles = self.page.locator(".row[aria-current=true] .tile")
        for index, colour in enumerate(pattern):
            for _ in range(TAPS[colour]):
                tiles.nth(index).tap()

    def press(self, *names):
        """Tap buttons, as a player does who means each tap."""
        for name in names:
            self.pause()
            self.button(name).tap()

    def pause(self):
        """Stands for the time between two presses, which any other touch also ends."""
        self.page.locator("#theme").dispatch_event("change")

    @contextmanager
    def in_settings(self):
        self.press("Settings")
        yield self.page
        self.press("Close")

    def field(self, name):
        return self.page.locator("#settings").get_by_label(name)

    def set(self, name, value):
        """Change a setting: a switch, a menu or the first word."""
        with self.in_settings():
            if isinstance(value, bool):
                self.field(name).set_checked(value)
            elif name == "First word":
                self.field(name).fill(value)
                self.field(name).press("Enter")
            else:
                self.field(name).select_option(str(value))

    def submit_past(self, text, button="Add"):
        with self.in_settings() as page:
            page.locator("#past").evaluate("(panel) => (panel.open = true)")
            page.locator("#past-text").fill(text)
            self.press(button)
        return self.page.locator("#past-note").text_content()

    @property
    def fragment(self):
        return self.page.evaluate("location.hash.slice(1)")

    def play(self, *rows):
        for row in rows:
            word, _, pattern = row.rpartition("=")
            if word:
                self.type_word(word)
            self.colour(pattern)
            self.pause()
            self.page.locator("#next").tap()

    def solve_by_keyboard(self, answer):
        guesses = []
        while answer not in guesses:
            guesses.append(self.guess)
            self.page.keyboard.type(treegen.score(guesses[-1], answer) + "\n")
        self.shows("#suggestion", f"Solved in {len(self.board.split())}!")
        return tuple(guesses)


@contextmanager
def phone_in(browser, width=320, height=640, is_new=False, **settings):
    viewport = {"width": width, "height": height}
    with browser.new_context(viewport=viewport, has_touch=True, **settings) as context:
        context.set_default_timeout(15_000)
        if not is_new:
            context.add_init_script(CHOOSE_WORDS)
        phone = Phone(context.new_page())
        yield phone
        assert phone.errors == []


def rows_for(answer, *guesses):
    return ",".join(f"{guess}={treegen.score(guess, answer)}" for guess in guesses)
