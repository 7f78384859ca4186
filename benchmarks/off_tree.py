"""The advice off the tree: how well it plays, and how quickly it answers."""

import shutil
import time
from collections import Counter
from collections.abc import Iterable, Iterator

from timing import in_turn, report, treegen

from treegen import Row, Tree, load, lookup, score
from treegen.page.linking import script
from treegen.play.game.game import Game, game_for
from treegen.play.policy.roster import roster_of
from treegen.rules.buckets import partition
from treegen.rules.modes import MODES, is_legal

#: The proven totals on `likely` with every accepted word as a guess.
OPTIMA = {
    "adieu": 11815,
    "audio": 11822,
    "crane": 11309,
    "raise": 11373,
    "slate": 11283,
    "stare": 11345,
}
#: In hard mode: the answers that a plain build loses, and the highest mean allowed.
HARD_MODE = {
    "stare": (0, 3.845),
    "train": (0, 3.829),
    "slate": (1, 3.798),
    "heart": (1, 3.855),
    "irate": (1, 3.875),
    "crane": (1, 3.831),
    "arise": (5, 3.902),
    "raise": (4, 3.885),
    "audio": (10, 4.049),
    "adieu": (37, 4.061),
}
PAIRS = [("adieu", "story"), ("crane", "moist"), ("stare", "cloud")]
HARD_CASES = [
    *("adieu=BBBYB", "audio=BBBBB", "qajaq=BBBBB", "fuzzy=BBBBB mamma=BBBBB cocco=BBBBB"),
    *(f"--mode hard {rows}" for rows in ("adieu=YYBGB", "nooks=BBBBB", "yummy=BBBBB")),
]


def positions_after(
    start: Game, own: tuple[str, ...], hidden: Iterable[str] = ()
) -> Iterator[Game]:
    """Every position that the answers, or else the `hidden` words, lead to.

    A word of `own` is skipped where it is illegal.
    """
    yield start
    if not start.solved:
        due = own[len(start.rows) : len(start.rows) + 1]
        guess = due[0] if due and is_legal(due[0], start.rows, start.options.mode) else start.guess
        for bucket in partition(hidden or start.lists.answers, [guess]).values():
            yield from positions_after(start.play_against(bucket, guess), own, bucket)


def lost_after(start: Game, own: tuple[str, ...], hidden: Iterable[str] = ()) -> list[str]:
    games = positions_after(start, own, hidden)
    return [game.guess for game in games if game.solved and game.turns_left < 0]


def turns_after(tree: Tree, own: tuple[str, ...]) -> Counter[int]:
    """How many answers are won on each turn."""
    start = game_for(tree, history=())  # Every answer counts once, so none is taken as played.
    return Counter(len(game.rows) for game in positions_after(start, own) if game.solved)


def own_words() -> Iterator[bool]:
    cases = [(name, (word,)) for name in ("optimal", "safe") for word in OPTIMA]
    for name, own in cases + [("safe", pair) for pair in PAIRS]:
        turns = turns_after(load(name), own)
        total = sum(turn * count for turn, count in turns.items())
        lost = sum(count for turn, count in turns.items() if turn > 6)
        measured = f"total {total:,}, mean {total / turns.total():.3f}, {lost} lost"
        target, met = "none lost", not lost
        if name == "optimal":
            measured += f", {total / OPTIMA[own[0]] - 1:.2%} above the optimum"
            target, met = "none lost, 1.5%", met and total <= 1.015 * OPTIMA[own[0]]
        yield report(f"{' '.join(own).upper()} on {name}", measured, target, met)
    for word, (most_lost, highest_mean) in HARD_MODE.items():
        turns = turns_after(load("safe-hard"), (word,))
        mean = sum(turn * count for turn, count in turns.items()) / turns.total()
        lost = sum(count for turn, count in turns.items() if turn > 6)
        measured, target = f"mean {mean:.3f}, {lost} lost", f"{highest_mean}, {most_lost} lost"
        met = lost <= most_lost and mean <= highest_mean
        yield report(f"{word.upper()} on safe-hard", measured, target, met)


def speed() -> Iterator[bool]:
    for rows in HARD_CASES:
        (ours,) = in_turn([treegen(f"lookup {rows}")], 3)
        yield report(f"lookup {rows[:23]}", f"{ours.seconds:.2f} s", "0.6 s", ours.seconds <= 0.6)
    tree, slowest = load("safe"), 0.0
    games = [
        game for game in positions_after(game_for(tree), ("adieu",)) if len(game.candidates) <= 10
    ]
    for game in games[::5]:
        game.policy.advise.cache_clear()
        start = time.perf_counter()
        lookup(tree, [f"{guess}={pattern}" for guess, pattern in game.rows])
        slowest = max(slowest, time.perf_counter() - start)
    measured = f"{slowest * 1000:.0f} ms, the slowest of {len(games[::5]):,}"
    yield report("ten words or fewer", measured, "30 ms", slowest <= 0.03)


_SLOWEST_SUGGESTION = """([roster, demands, positions]) => {
    let start = performance.now();
    const policy = new modules.policy.Policy(new modules.position.Words(roster, demands), 6);
    const setUp = performance.now() - start;
    return setUp + Math.max(...positions.map((rows) => {
        start = performance.now();
        policy.advise(rows);
        return performance.now() - start;
    }));
}"""


def page() -> Iterator[bool]:
    """The policy runs in the page itself here, since Chromium does not slow its workers."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name in ("safe", "safe-hard", "optimal"):
            tree, tab = load(name), browser.new_page()
            tab.add_script_tag(content=script("policy", "position"))
            tab.context.new_cdp_session(tab).send("Emulation.setCPUThrottlingRate", {"rate": 4})
            given = [
                roster_of(tree.lists)._asdict(),
                MODES[tree.options.mode]._asdict(),
                _large_positions(tree),
            ]
            seconds = tab.evaluate(_SLOWEST_SUGGESTION, given) / 1000
            yield report(f"page of {name}, 4 x slower", f"{seconds:.2f} s", "1 s", seconds <= 1)


def _large_positions(tree: Tree) -> list[list[dict[str, str]]]:
    """The five largest buckets of each first word, and the largest that its advice leaves."""
    positions = []
    for word in OPTIMA:
        buckets = sorted(partition(tree.lists.answers.words, [word]).values(), key=len)
        for bucket in buckets[-5:]:
            first = Row(word, score(word, bucket[0]))
            guess = lookup(tree, [f"{word}={first.pattern}"]).guess
            hidden = max(partition(bucket, [guess]).values(), key=len)[0]
            positions += [[first], [first, Row(guess, score(guess, hidden))]]
    return [[row._asdict() for row in rows] for rows in positions]
