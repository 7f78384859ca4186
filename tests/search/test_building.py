import math
import os
import signal
import subprocess
import threading
from collections import Counter

import pytest
from helpers import (
    COMMAND,
    LIKELY,
    ORIGINAL,
    ORIGINAL_FLAGS,
    TEARS,
    build,
    bundled,
    process,
    random_words,
    slow,
)

import treegen
from treegen.lists.wordlists import bundled_list
from treegen.rules.modes import MODES
from treegen.search.engine import Engine
from treegen.search.lexicon import Lexicon
from treegen.tree.model import positions
from treegen.tree.options import STRATEGIES


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("strategy", STRATEGIES)
def test_every_strategy_gives_a_sound_tree(strategy, mode):
    lists = (bundled_list("original").words[::5], "accepted")
    tree = build(lists, "tears doing", strategy=strategy, mode=mode, allow_losses=True)
    assert treegen.verify(tree) == []
    assert tree.proven == (strategy == "optimal")


@pytest.mark.parametrize(
    ("strategy", "measure"),
    [("entropy", lambda sizes: sum(n * math.log2(n) for n in sizes)), ("minimax", max)],
)
def test_one_step_strategies_take_the_best_split(strategy, measure):
    words = random_words(3, 200, "abcdefgh")
    for _, node in positions(build((words[:120], words), strategy=strategy, max_guesses=9).root):
        left = node.words()
        splits = {g: measure(Counter(treegen.score(g, w) for w in left).values()) for g in words}
        assert splits[node.guess] == pytest.approx(min(splits.values()))


def test_ties_go_to_a_possible_answer_then_to_the_answer_list():
    # With BATCH or with BLIMP, the total is 11 and the longest game takes three guesses.
    pairs = ["batch", "hatch", "latch", "moody", "goody"]
    assert build((pairs, ["blimp"])).root.guess in pairs
    # ABLMQ and BLMZZ both tell the family apart, but only BLMZZ is on the answer list.
    answers = ["batch", "hatch", "latch", "match", "blmzz"]
    tree = build((answers, ["ablmq", "zzzzz"]), "zzzzz")
    assert tree.walk(["BBBBB"]).guess == "blmzz"


@pytest.mark.parametrize(
    ("lists", "prefix", "options"),
    [
        (ORIGINAL, "crane", {}),
        (ORIGINAL, "crane", {"mode": "hard"}),
        slow(ORIGINAL, "crane", {"width": 5}),
        slow((bundled_list("original").words[::4], "likely", "likely"), "crane", {}),
    ],
)
def test_the_tree_does_not_depend_on_the_threads(lists, prefix, options):
    assert build(lists, prefix, jobs=1, **options) == build(lists, prefix, jobs=4, **options)


def test_only_the_same_question_gets_the_same_answer_without_a_search():
    words = [letter + "ight" for letter in "flmnrsw"]
    lexicon = Lexicon(treegen.load_lists(words, guesses=words))
    with Engine(lexicon, 7, jobs=1) as engine:
        answer, nodes = engine.best_guess(lexicon.start(7), 5), engine.nodes
        assert answer[0] == sum(range(1, 8))
        assert (engine.best_guess(lexicon.start(7), 5), engine.nodes) == (answer, nodes)
        engine.best_guess(lexicon.start(7), 6)
        assert engine.nodes > nodes
        assert engine.best_guess(lexicon.start(6), 6) is None


@pytest.mark.parametrize("name", treegen.bundled_trees())
def test_bundled_trees_are_sound(name):
    assert treegen.verify(name) == []


@pytest.mark.slow
@pytest.mark.parametrize("name", treegen.bundled_trees())
def test_bundled_trees_are_what_the_search_builds(name):
    tree = bundled(name)
    assert treegen.build(tree.lists, tree.options) == tree


def test_a_narrow_search_claims_no_proof():
    assert not build(ORIGINAL, "salet", width=3).proven
    with pytest.raises(treegen.NoTreeError) as failure:
        build(ORIGINAL, "salet", max_guesses=4, strategy="entropy")
    assert "impossible" not in str(failure.value)


def test_time_limit_keeps_a_valid_unproven_tree():
    lists = treegen.load_lists(*LIKELY)
    tree = treegen.build(lists, treegen.Options(prefix=("qajaq",)), time_limit=0)
    assert not tree.proven
    assert treegen.verify(tree) == []


@pytest.mark.slow
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_ctrl_c_saves_a_tree(tmp_path, stop):
    """This build has many long branches, so it reports a tree well before it ends."""
    flags = ["--answers", "accepted", "--prefix", "lanes", "--jobs", "1"]
    arguments = ["build", *flags, "-o", tmp_path / "tree.json"]
    with subprocess.Popen([*COMMAND, *arguments], stderr=subprocess.PIPE, text=True) as child:
        next(line for line in child.stderr if "best so far" in line)
        child.send_signal(stop)
        assert child.wait() == 130
    assert treegen.verify(tmp_path / "tree.json") == []
    assert not treegen.load(tmp_path / "tree.json").proven


def test_ctrl_c_keeps_the_best_tree_so_far():
    shown, is_over = [], threading.Event()

    def interrupt_at_the_first_tree(progress):
        if progress.best and not shown:
            shown.append(progress.best)
            signal.raise_signal(signal.SIGINT)
            is_over.wait(60)  # So that the search cannot improve on it meanwhile.

    options = treegen.Options(prefix=("chump",))
    with pytest.raises(treegen.Interrupted) as interrupt:
        treegen.build(treegen.load_lists(), options, on_progress=interrupt_at_the_first_tree)
    is_over.set()
    assert shown == [f"total {treegen.stats(interrupt.value.best).total:,}"]
    assert not interrupt.value.best.proven


def test_no_tree_names_a_bucket_and_leaves_the_file(run, tmp_path):
    (tmp_path / "old.json").write_text("old")
    flags = ["--prefix", "salet", "--max-guesses", 4, "-o", "old.json"]
    message = run("build", *ORIGINAL_FLAGS, *flags, status=3).stderr
    assert "impossible" in message
    assert "after BGBBB: BACON" in message
    assert "--allow-losses" in message
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_no_repair_names_every_bucket(run):
    message = run("build", "--prefix", TEARS, "--no-repair", "-o", "x.json", status=3).stderr
    assert "ADDED FADED FAXED FAZED JADED" in message
    assert "ADDER BARED BREAD" in message


def test_exceptions_and_losses_are_listed(run):
    assert "after BYYYB YBBBB BBBBB play" in run("build", "--prefix", TEARS, "-o", "x.json").stdout
    run("build", "--prefix", TEARS, "--no-repair", "--allow-losses", "-o", "x.json")
    lost = treegen.stats(treegen.load("x.json")).lost
    assert len(lost) == 2
    assert f"Lost: {' '.join(lost).upper()}" in run("stats", "x.json").stdout


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--prefix", "zzzzz"], "'zzzzz' is not in the guess list"),
        (["--prefix", "cranes"], "has 6 letters"),
        (["--prefix", TEARS, "--max-guesses", 3], "The prefix has 4 words"),
        (["--answers", "missing.txt"], "no word list called missing.txt"),
        (["--width", 0], "--width"),
        (["--jobs", 0], "--jobs"),
        (["--time-limit", "nan"], "--time-limit"),
        (["--exclude", "accepted"], "leaves no answers"),
        (["-o", "no/such/folder.json"], "Cannot write"),
        (["-o", "."], "folder"),
    ],
)
def test_bad_input_is_refused_before_the_search(run, monkeypatch, flags, cause):
    monkeypatch.delattr("treegen.search.building.builder.run_in_background")
    assert cause in run("build", "-o", "x.json", *flags, status=2).stderr


@pytest.mark.slow
def test_a_fresh_cache_is_announced_once_and_then_works(tmp_path):
    (tmp_path / "answers.txt").write_text("\n".join(bundled_list("original").words[::9]))
    arguments = ["build", "--answers", "answers.txt", "--cover", "original", "--prefix", "crane"]
    settings = {"cwd": tmp_path, "env": os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}}
    first, second = (process(*arguments, "-o", name, **settings) for name in ("1.json", "2.json"))
    assert (first.returncode, first.stderr.count("Compiling")) == (0, 1)
    assert (second.returncode, second.stderr.count("Compiling")) == (0, 0)
    assert (tmp_path / "1.json").read_bytes() == (tmp_path / "2.json").read_bytes()


def test_a_time_limit_gives_a_tree_where_a_narrow_search_would_stall():
    lists = treegen.load_lists(random_words(0, 1200, "abcdefghijklmnopqrst", 3))
    options = treegen.Options(max_guesses=12, allow_losses=True)
    assert treegen.verify(treegen.build(lists, options, time_limit=0)) == []


@pytest.mark.parametrize(("prefix", "worst"), [((), 2), (("crane",), 3)])
def test_of_equal_totals_the_shorter_longest_game_wins(prefix, worst):
    lists = treegen.load_lists(["batch", "hatch", "match"])
    figures = treegen.stats(treegen.build(lists, treegen.Options(prefix=prefix)))
    assert (figures.total, figures.worst) == (3 * worst, worst)


@pytest.mark.parametrize("prefix", ["", "fuzzy"])
@pytest.mark.parametrize(("word", "is_played"), [("bombs", True), ("bimbo", False)])
def test_an_offensive_word_is_not_played_for_a_shorter_game(prefix, word, is_played):
    tree = build((["batch", "hatch", "match"], [word, "fuzzy"]), prefix)
    assert (word in tree.games()["match"]) == is_played
