"""The page's main games, a reload and the offline site, in WebKit and in Firefox."""

import os
import subprocess
from contextlib import contextmanager

import pytest
from helpers import bundled
from host import Host
from phone import TAPS, program

import treegen

webdriver = pytest.importorskip("selenium.webdriver")
ui = pytest.importorskip("selenium.webdriver.support.ui")
pytestmark = pytest.mark.slow


@contextmanager
def webkit(environment):
    """WebKitGTK has no headless mode, so it gets a screen of its own."""
    driver = program("WebKitWebDriver")
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            environment["DISPLAY"] = f":{screen.stdout.readline().strip()}"
            service = webdriver.WebKitGTKService(driver, env=environment)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
                yield browser
        finally:
            screen.terminate()


@contextmanager
def firefox(environment):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    service = webdriver.FirefoxService(program("geckodriver"), env=environment)
    with webdriver.Firefox(options, service) as browser:
        yield browser


class Player:
    def __init__(self, browser, host):
        self.browser, self.host = browser, host

    def open(self, path):
        self.browser.get("about:blank")
        self.browser.get(path if ":" in path else self.host.address + path)
        if self.find("#want-words").is_displayed():
            self.find("#want-words").click()

    def play_on_from(self, path):
        self.open(path)
        self.find("#play-on").click()

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def until(self, expression):
        wait = ui.WebDriverWait(self.browser, 60, poll_frequency=0.05)
        return wait.until(lambda browser: browser.execute_script(f"return {expression}"))

    @property
    def guess(self):
        return self.until("document.querySelector('#suggestion').dataset.guess")

    def play(self, pattern):
        if pattern == "BBBBB":
            self.find("#all-grey").click()
        for tile, colour in enumerate(pattern):
            for _ in range(TAPS[colour]):
                self.find(f"[aria-current=true] [data-tile='{tile}']").click()
        self.find("#next").click()

    def solve(self, answer, tree, rows="", **options):
        """Each word must be the one that lookup gives."""
        guess = None
        while guess != answer:
            guess = self.guess
            assert guess == treegen.lookup(bundled(tree), rows, **options).guess
            self.play(pattern := treegen.score(guess, answer))
            rows += f" {guess}={pattern}"
        assert self.find("#suggestion").text == f"Solved in {len(rows.split())}!"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("browsers")
    for name in ("site/", "wordle.html"):
        treegen.save_page(bundled("safe"), f"{folder}/{name}")
    return folder


@pytest.fixture(scope="module", params=[webkit, firefox])
def engine(request, tmp_path_factory):
    with request.param({**os.environ, "HOME": str(tmp_path_factory.mktemp("home"))}) as browser:
        yield browser


@pytest.fixture
def player(engine, folder):
    """Each test has a port, and so a storage, of its own."""
    with Host(folder) as host:
        yield Player(engine, host)


def test_an_own_first_word_in_the_single_file_with_a_reload(player, folder):
    player.open((folder / "wordle.html").as_uri())
    for letter in "adieu":
        player.find(f"[data-key={letter}]").click()
    player.play("BYBBY")
    player.browser.refresh()
    player.find("#undo").click()
    player.find("#redo").click()
    player.solve("wound", "safe", "adieu=BYBBY")


def test_an_edit_and_the_question_after_it(player):
    player.open("wordle.html")
    player.play("BYBBB")
    word = player.guess
    player.find("[data-row='0'][data-tile='2']").click()
    player.find("#done").click()
    assert player.find("#suggestion").text == f"Did you play {word.upper()}?"
    player.find("#not-played").click()
    player.solve("brash", "safe", "caret=BYYBB")


def test_hard_mode_from_a_link(player):
    player.play_on_from("wordle.html#stare=BBBBB&mode=hard")
    player.solve("moody", "safe-hard", "stare=BBBBB")


def test_two_boards_by_keyboard(player):
    player.open("wordle.html")
    player.find("#show-settings").click()
    ui.Select(player.find("#boards")).select_by_visible_text("2")
    player.find("#close-settings").click()
    turns = treegen.solve(bundled("safe"), ["mango", "wound"])
    for guess, patterns in turns:
        for pattern in filter(None, patterns):
            assert player.guess == guess
            keys = pattern.lower() + webdriver.Keys.ENTER
            webdriver.ActionChains(player.browser).send_keys(keys).perform()
    assert player.find("#suggestion").text == f"Solved in {len(turns)}!"


def test_past_answers_are_read_kept_and_used(player, tmp_path):
    history = tmp_path / "past.txt"
    history.write_text("March 1 #986 CHARD\nshard, hoard")
    player.open("wordle.html")
    player.find("#show-settings").click()
    player.find("#past summary").click()
    player.find("#past-text").send_keys("March 1 #986 CHARD", webdriver.Keys.ENTER, "shard, hoard")
    player.find("#past-add").click()
    player.play_on_from("wordle.html#caret=BYYBB")
    player.solve("brash", "safe", "caret=BYYBB", history=history)
    assert player.find("#past-list").get_property("value") == "BRASH CHARD HOARD SHARD"


def test_the_site_works_offline(player):
    player.open("site/")
    player.until("!!navigator.serviceWorker.controller")
    player.host.is_down = True
    player.open("site/index.html")
    player.solve("kefir", "safe")
