"""Seeded random moves on the page, against a ledger of what the player has entered."""

import random

import pytest
from helpers import bundled, slow
from phone import phone_in

from treegen import score

#: What the player sees, and what the page has stored as entered.
LOOK = """() => {
    const find = (selector) => document.querySelector(selector);
    const { rows } = JSON.parse(sessionStorage.getItem(sessionStorage.key(0))).present;
    const lines = [...document.querySelectorAll(".row[aria-hidden=false]")];
    return {
        rows: lines.map((line) => [line.textContent.toLowerCase(),
            [...line.querySelectorAll(".tile")].map((tile) => tile.dataset.colour).join("")]),
        current: lines.findIndex((line) => line.ariaCurrent === "true"),
        board: Number(find("#tabs [aria-pressed=true]").dataset.board),
        canGoOn: find("#next").ariaDisabled === "false" &&
            find("#next").textContent !== "Play again",
        canUndo: find("#undo").ariaDisabled === "false",
        fragment: location.hash.slice(1),
        entered: rows.flatMap(({ guess, colours, entered }, row) =>
            colours.flatMap((pattern, board) =>
                entered[board] ? [[row, board, guess, pattern]] : [])),
    };
}"""
CLICK = "(selectors) => selectors.forEach((each) => document.querySelector(each).click())"


class Player:
    """Each move does to the ledger what it should do to the page."""

    def __init__(self, phone, address, boards, seed):
        self.phone, self.address, self.random = phone.open(address), address, random.Random(seed)
        self.words = bundled("safe").lists.answers.words
        self.hidden = self.random.sample(self.words, boards)
        self.ledger = {}  # (row, board): (word, pattern)
        phone.page.locator("#boards").select_option(str(boards))
        self.look()

    def look(self):
        self.seen = self.phone.page.evaluate(LOOK)
        return {(row, board): tuple(rest) for row, board, *rest in self.seen["entered"]}

    def click(self, *selectors):
        self.phone.page.evaluate(CLICK, selectors)

    def paint(self, row, wanted):
        word, pattern = self.seen["rows"][row]
        for tile, (old, new) in enumerate(zip(pattern, wanted, strict=True)):
            taps = ("BYG".index(new) - "BYG".index(old)) % 3
            self.click(*[f".tile[data-row='{row}'][data-tile='{tile}']"] * taps)
        if (key := (row, self.seen["board"])) in self.ledger:
            self.ledger[key] = word, wanted

    def truth(self, row):
        return score(self.seen["rows"][row][0], self.hidden[self.seen["board"]])

    def colour(self):
        if self.seen["canGoOn"] and (row := self.seen["current"]) >= 0:
            self.paint(row, self.truth(row))

    def go_on(self):
        """Only the row and board on the screen may be recorded, and must be if coloured."""
        self.colour()
        self.look()
        row, board = self.seen["current"], self.seen["board"]
        if self.seen["canGoOn"]:
            shown = tuple(self.seen["rows"][row]) if row >= 0 else None
            self.phone.pause()
            self.click("#next")
            if shown and (shown[1] != "BBBBB" or (row, board) in self.look()):
                self.ledger[row, board] = shown

    def mend(self):
        """Put a wrong row right, or else spoil one or make it a win."""
        if rows := [row for row in range(len(self.seen["rows"])) if self.is_entered(row)]:
            wrong = [row for row in rows if self.seen["rows"][row][1] != self.truth(row)]
            row = self.random.choice(wrong or rows)
            spoilt = self.random.choice(["GGGGG", "B" + self.truth(row)[1:], "BBBBB"])
            self.paint(row, self.truth(row) if wrong else spoilt)

    def is_entered(self, row):
        return (row, self.seen["board"]) in self.ledger

    def own_word(self):
        if not self.seen["rows"]:
            return
        row = self.random.choice([self.seen["current"]] * 3 + [0])
        word = self.random.choice([*self.hidden, *self.random.sample(self.words, 6)])
        if row != self.seen["current"] and self.is_entered(row):
            self.click(f".edit[data-row='{row}']")
        elif row < 0 or row != self.seen["current"] or not self.seen["canGoOn"]:
            return
        self.phone.page.locator("#word").fill(word)
        self.phone.page.keyboard.press("Enter")
        self.ledger |= {key: (word, each[1]) for key, each in self.ledger.items() if key[0] == row}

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
        self.click(f"#tabs [data-board='{self.random.randrange(len(self.hidden))}']")

    def reload(self):
        before = self.seen
        self.phone.page.reload()
        self.look()
        assert self.seen == before

    def link(self):
        before = self.seen
        if self.ledger:
            self.phone.open(self.address + "#fjord=BBBBB,nymph=BBBBB&mode=normal")
            self.phone.button("Back to mine").click()
            self.look()
            assert self.seen == before

    def check(self):
        assert self.look() == self.ledger
        for row, shown in enumerate(self.seen["rows"]):
            assert self.ledger.get((row, self.seen["board"]), tuple(shown)) == tuple(shown)
        row = -1
        for piece in filter(None, self.seen["fragment"].split("&")[0].split(",")):
            row += "=" in piece
            entered = [pattern for key, (_, pattern) in self.ledger.items() if key[0] == row]
            assert piece.split("=")[-1] in [*entered, "?"]


MOVES = {"go_on": 9, "colour": 1, "mend": 4, "own_word": 2, "undo": 1, "undo_and_redo": 1}
MOVES |= {"tab": 3, "reload": 0.7, "link": 0.7}


@pytest.mark.parametrize(("boards", "count"), [(2, 40), slow(1, 60), slow(3, 150)])
def test_only_what_was_entered_is_recorded_and_none_of_it_is_lost(browser, page_of, boards, count):
    with phone_in(browser) as phone:
        player, most = Player(phone, page_of("safe"), boards, seed=boards + count), 0
        for move in player.random.choices(list(MOVES), list(MOVES.values()), k=count):
            getattr(player, move)()
            player.check()
            most = max(most, len(player.ledger))
        assert most >= 2 * boards
