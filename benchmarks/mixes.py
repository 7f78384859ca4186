"""Aims, losses and mixes of options, and a count of the search's work."""

from collections.abc import Iterator

from timing import ORIGINAL, report, run, treegen

from treegen import load, settings_like, stats
from treegen.search.building.builder import engine_for
from treegen.search.building.job import Build

#: The first word, the aim, the fewest answers over it, and the seconds allowed.
AIMS = [("trace", 3, 927, 10), ("rance", 4, 18, 60)]
#: The most likely answers that each first word may lose in hard mode.
LOSSES = {"stare": 0, "train": 0, "slate": 1, "heart": 1, "irate": 1}
LOSSES |= {"crane": 1, "arise": 4, "raise": 4, "audio": 10, "adieu": 37}
LEANING = "--weights nyt --prefer everyday --avoid offensive"
#: Between them, these use every kernel of a build.
NODE_CASES = [
    {"prefix": ("chump",)},
    {"prefix": ("crane",), "weights": "nyt", "prefer": "everyday", "avoid": "offensive"},
    {"prefix": ("trace",), "aim": 3},
    {"prefix": ("audio",), "mode": "hard", "allow_losses": True},
    {"prefix": ("trope",), "cover": "everyday"},
]


def aims() -> Iterator[bool]:
    run(treegen("compile"))
    for word, aim, fewest, allowed in AIMS:
        seconds = run(treegen(f"build {ORIGINAL} --prefix {word} --aim {aim} -o tree.json")).seconds
        figures = stats(load("tree.json"))
        over = sum(count for turn, count in figures.histogram.items() if turn > aim)
        measured = (
            f"{seconds:.1f} s, {over} over, total {figures.total:,}, proven: {figures.proven}"
        )
        met = seconds <= allowed and over == fewest and figures.proven
        yield report(f"--aim {aim}, {word.upper()}", measured, f"{allowed} s, {fewest} over", met)


def losses() -> Iterator[bool]:
    run(treegen("compile"))
    cases = [(f"{word} --allow-losses", most, 60) for word, most in LOSSES.items()]
    proven = 0
    for flags, most, allowed in [*cases, (f"stare {LEANING}", 0, 20)]:
        seconds = run(treegen(f"build --mode hard --prefix {flags} -o tree.json")).seconds
        figures = stats(load("tree.json"))
        measured = f"{seconds:.1f} s, {len(figures.lost)} lost, proven: {figures.proven}"
        met = seconds <= allowed and len(figures.lost) <= most
        yield report(f"hard, {flags}"[:30], measured, f"{allowed} s, {most} lost", met)
        proven += figures.proven and "--allow-losses" in flags
    yield report("the fewest losses", f"proven for {proven} of {len(cases)}", "6", proven >= 6)


def nodes() -> Iterator[bool]:
    """On one thread the count is repeatable, so a change that should alter nothing can show it."""
    count = 0
    for case in NODE_CASES:
        lists, options = settings_like(None, answers="original", guesses="original-guesses", **case)
        with engine_for(lists, options, jobs=1) as engine:
            Build(engine, options).run()
            count += engine.nodes
    print(f"      nodes searched on one thread: {count:,}")
    yield from ()
