"""Seeded random handling of the page, slips and all. After every move, five rules must hold:

1. The game holds just the colours that the player said, which a ledger here follows.
2. A word that was shown stays until the player changes it, or the game would refuse it.
3. Looking at a link changes nothing that is the player's.
4. A finished game does not change, and its word stays in the past answers.
5. A word that Undo took comes back in its turn, and no tab loses another's rows.
"""

import random
import shutil

import pytest
from helpers import bundled, slow
from phone import Phone, phone_in, rows_for

from treegen import Row, save_page, score
from treegen.rules.modes import is_legal

#: What the player sees, and what a new tab would find in storage.
LOOK = """() => {
    const find = (selector) => document.querySelector(selector);
    const key = Object.keys(localStorage).find((each) => each.endsWith(" game"));
    const { rows } = JSON.parse(localStorage[key]).present;
    const lines = [...document.querySelectorAll(".row[aria-hidden=false]")];
    return {
        rows: lines.map((line) => [...line.querySelectorAll(".tile")]).map((tiles) => [
            tiles.map((tile) => tile.textContent).join("").toLowerCase(),
            tiles.map((tile) => tile.dataset.colour).join("")]),
        current: lines.findIndex((line) => line.ariaCurrent === "true"),
        board: Number(find("#tabs [aria-pressed=true]").dataset.board),
        word: find("#suggestion").dataset.guess,
        isOver: find("#next").textContent === "Play again",
        canUndo: find("#undo").ariaDisabled === "false",
        mode: find("#mode").textContent,
        past: find("#past-list").value.toLowerCase().split(" "),
        fragment: location.hash.slice(1),
        entered: rows.flatMap(({ guess, colours, entered }, row) =>
            colours.flatMap((pattern, board) =>
                entered[board] ? [[row, board, guess, pattern]] : [])),
    };
}"""
CLICK = "(selectors) => selectors.forEach((each) => document.querySelector(each).click())"
STORED = "() => Object.entries(localStorage).sort()"


@pytest.fixture(scope="module")
def editions(tmp_path_factory):
    """The page with ever longer histories."""
    folder = tmp_path_factory.mktemp("editions")
    words = random.Random(0).sample(bundled("safe").lists.answers.words, 1500)
    for count in (1, 1500):
        save_page(bundled("safe"), folder / f"{count}.html", history=words[:count])
    return [folder / "1.html", folder / "1500.html"]


class Player:
    """Each move does to the ledger what it should do to the page."""

    def __init__(self, phone, editions, path, boards, seed):
        self.editions, self.path, self.address = editions, path, path.as_uri()
        shutil.copy(editions[0], path)
        self.phone, self.random, self.boards = phone.open(self.address), random.Random(seed), boards
        self.words = bundled("safe").lists.answers.words
        self.hidden = self.random.sample(self.words, boards)
        self.ledger = {}  # (row, board): (word, pattern)
        self.most = self.finished = self.mended = 0
        phone.set("Boards", boards)
        self.look()

    def look(self):
        self.seen = self.phone.page.evaluate(LOOK)
        return {(row, board): tuple(rest) for row, board, *rest in self.seen["entered"]}

    def click(self, *selectors):
        self.phone.page.evaluate(CLICK, selectors)

    def double_tap(self, selector):
        self.phone.pause()
        self.phone.page.locator(selector).dblclick(force=True)

    def paint(self, row, wanted):
        for tile, (old, new) in enumerate(zip(self.seen["rows"][row][1], wanted, strict=True)):
            taps = ("BYG".index(new) - "BYG".index(old.replace("-", "B"))) % 3
            self.click(*[f".tile[data-row='{row}'][data-tile='{tile}']"] * taps)

    def truth(self, row):
        return score(self.seen["rows"][row][0], self.hidden[self.seen["board"]])

    def is_entered(self, row):
        return (row, self.seen["board"]) in self.ledger

    def is_asked(self):
        row = self.seen["current"]
        return row >= 0 and self.seen["word"] and not self.is_entered(row)

    def go_on(self):
        if not self.is_asked():
            self.stray_press()
            return
        row, board = self.seen["current"], self.seen["board"]
        if self.truth(row) == "BBBBB":
            self.double_tap("#all-grey")
        else:
            self.paint(row, self.truth(row))
        said = self.seen["word"], self.truth(row)
        self.click("#next")
        if "is not allowed" not in self.phone.text("#problem") or (row, board) in self.look():
            self.ledger[row, board] = said

    def stray_press(self):
        """Next, twice, on a board that has been given no colours."""
        row = self.seen["current"]
        if not self.seen["isOver"] and (
            not self.is_asked() or self.seen["rows"][row][1] == "-----"
        ):
            self.double_tap("#next")

    def edit(self):
        """Put a row right or spoil it, by touch or by keyboard; then finish, or think better."""
        rows = [row for row in range(len(self.seen["rows"])) if self.is_entered(row)]
        if not rows or self.seen["isOver"]:
            return
        wrong = [row for row in rows if self.seen["rows"][row][1] != self.truth(row)]
        row, keyboard = self.random.choice(wrong or rows), self.phone.page.keyboard
        pattern = self.truth(row) if wrong else self.random.choice(["GGGGG", "YBBBB", "BBBBB"])
        self.click(f".edit[data-row='{row}']")
        if self.random.random() < 0.5:
            self.paint(row, pattern)
        else:
            keyboard.type(pattern)
        if self.random.random() < 0.3:
            self.phone.type_word("qqqqq")
            keyboard.press("Enter")
            self.click("#next")
            keyboard.press("Escape")
            return
        self.double_tap("#done")
        self.ledger[row, self.seen["board"]] = self.seen["rows"][row][0], pattern

    def other_word(self):
        self.own_word(self.words)

    def own_word(self, words=None):
        if self.is_asked():
            row, word = self.seen["current"], self.random.choice(words or self.hidden)
            self.phone.type_word(word)
            self.phone.page.keyboard.press("Escape")  # In case hard mode refused it.
            self.look()
            if self.seen["word"] == word:
                ledger = self.ledger.items()
                self.ledger |= {key: (word, each[1]) for key, each in ledger if key[0] == row}

    def undo_and_redo(self):
        before, steps = self.seen["rows"], 0
        while steps < self.random.randint(1, 6) and self.seen["canUndo"]:
            later = self.look()
            self.click("#undo")
            earlier, steps = self.look(), steps + 1
            assert len(later) - len(earlier) in (0, 1)
            assert earlier.keys() <= later.keys()
        self.click(*["#redo"] * steps)
        self.look()
        assert self.seen["rows"] == before

    def undo(self):
        self.click("#undo")
        earlier = self.look()
        assert len(self.ledger) - len(earlier) in (0, 1)
        assert len({row for (row, _), _ in earlier.items() - self.ledger.items()}) <= 1
        self.ledger = earlier

    def tab(self):
        self.click(f"#tabs [data-board='{self.random.randrange(self.boards)}']")

    def setting(self):
        self.click("#hard")

    def undo_and_mend(self):
        """Go back to before the last row but one was confirmed, and confirm it again."""
        rows = self.seen["rows"]
        row = self.seen["current"] - 2
        if self.boards > 1 or row < 0 or rows[row][1] != self.truth(row):
            return
        while self.is_entered(row):
            self.undo()
        self.click("#next")
        self.ledger[row, 0] = tuple(rows[row])
        self.look()
        assert self.seen["word"] in (rows[row + 1][0], None)
        self.mended += self.seen["word"] is not None

    def second_tab(self):
        """It looks at a link while this one plays on, and then takes over."""
        other = Phone(self.phone.page.context.new_page()).open(f"{self.address}#fjord=BBBBB")
        self.go_on()
        first, self.phone = self.phone, other
        other.errors = first.errors
        self.click("#leave-link")
        first.page.close()

    def update(self):
        shutil.copy(self.editions[1], self.path)
        self.phone.page.reload()

    def close_tab(self):
        before = self.seen
        self.phone.reopen(self.address)
        self.look()
        assert self.seen == before

    def link(self):
        """Handle a friend's game in every way but playing on, and leave it in either."""
        before, stored = self.seen, self.phone.page.evaluate(STORED)
        rows = rows_for("nymph", *["fjord", "nymph"][: self.random.randint(1, 2)])
        self.phone.open(f"{self.address}#{rows}&mode=normal")
        self.click("#undo", "#redo", ".tile", ".edit", "#all-grey", "#reopen")
        self.phone.page.evaluate("document.activeElement.blur()")
        self.phone.page.keyboard.type("gybed\n")
        assert self.phone.fragment == rows
        if self.random.random() < 0.5:
            self.click("#leave-link")
        else:
            self.phone.reopen(self.address)
        self.look()
        assert (self.seen, self.phone.page.evaluate(STORED)) == (before, stored)

    def play_again(self):
        if self.seen["isOver"]:
            self.double_tap("#next")
            self.hidden, self.ledger = self.random.sample(self.words, self.boards), {}
            self.finished += 1

    def make(self, move):
        before = self.seen
        getattr(self, move)()
        assert self.look() == self.ledger, move
        after, self.most = self.seen, max(self.most, len(self.ledger))
        for row, shown in enumerate(after["rows"]):
            assert self.ledger.get((row, after["board"]), tuple(shown)) == tuple(shown)
        if move not in CHANGES_THE_WORD.split() and before["word"] and after["word"]:
            played = [Row(*row) for row in after["rows"][: after["current"]]]
            is_same_row = before["current"] == after["current"] or self.boards == 1
            is_refused = not is_legal(before["word"], played, after["mode"].split()[0].lower())
            assert after["word"] == before["word"] or not is_same_row or is_refused, move
        if before["isOver"] and move != "play_again":
            assert all(after[key] == before[key] for key in ("isOver", "mode", "fragment")), move
        assert set(after["past"]) >= set(before["past"]), move
        if after["isOver"] and self.boards == 1 and after["rows"][-1][1] == "GGGGG":
            assert after["rows"][-1][0] in after["past"]


CHANGES_THE_WORD = "go_on own_word other_word undo undo_and_mend second_tab play_again"
MOVES = {"go_on": 9, "stray_press": 2, "edit": 4, "own_word": 1, "undo": 1, "undo_and_redo": 1}
MOVES |= {"tab": 2, "setting": 1.5, "update": 0.7, "close_tab": 0.5, "link": 0.7, "play_again": 2}
MOVES |= {"undo_and_mend": 1.5, "second_tab": 0.7}


@pytest.mark.parametrize(("boards", "count"), [(1, 20), slow(1, 120), slow(2, 60), slow(4, 150)])
def test_the_rules_hold_after_every_move(browser, editions, tmp_path, boards, count):
    with phone_in(browser) as phone:
        player = Player(phone, editions, tmp_path / "wordle.html", boards, seed=boards + 30)
        moves = player.random.choices(list(MOVES), list(MOVES.values()), k=count)
        # Some moves come whatever the seed: these first, and two more whenever a game ends.
        first = "go_on stray_press update other_word second_tab undo_and_mend edit link"
        for move in [*first.split(), *moves]:
            was_over = player.seen["isOver"]
            player.make(move)
            if player.seen["isOver"] and not was_over:
                player.make("setting")
                player.make("undo")
        assert player.most >= 2 * boards
        assert (player.finished and player.mended) or boards > 1
