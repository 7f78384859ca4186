import itertools
import json
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from helpers import (
    COMMAND,
    FILES,
    LIKELY,
    ORIGINAL,
    ORIGINAL_FLAGS,
    TEARS,
    bundled,
    process,
    random_words,
    slow,
)

import treegen
from treegen.rules.buckets import partition, unsolved_buckets
from treegen.search.openers.totals import Totals

TOTALS = {"salet": 7920, "reast": 7923, "crate": 7926, "trace": 7926}
VERSION_1 = Path(__file__).parents[1] / "fixtures" / "ranking-version-1.jsonl"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "answers", "figures"),
    [
        (TEARS, "original", [2118, 5, 30, False]),
        (TEARS, "likely", [2778, 8, 61, False]),
        (FILES, "original", [2223, 5, 7, False]),
        ("handy swift glove crump", "original", [2232, 3, 2, True]),
        ("handy swift glove crump", "likely", [2937, 6, 32, False]),
        ("carve downy sight plumb", "original", [2246, 3, 5, True]),
        ("carve downy sight plumb", "likely", [3002, 5, 21, False]),
    ],
)
def test_published_sets(run, words, answers, figures):
    score = json.loads(run("openers", "score", words, "--answers", answers, "--json").stdout)
    assert [score[key] for key in ("buckets", "largest", "rows", "foolproof")] == figures


def test_score_in_words_and_a_plot(run, tmp_path):
    output = run("openers", "score", FILES.replace(" ", ","), "--plot", "p.svg").stdout
    assert "missed     JKQVXZ" in output
    assert "ADDER EARED RAKED RAVED RAZED" in output
    assert "After FILES PRANG" in (tmp_path / "p.svg").read_text()


def losable(bucket, turns):
    if turns == 0:
        return set(bucket)
    rests = (rest for guess in bucket for rest in unsolved_buckets(bucket, [guess]))
    return {word for rest in rests for word in losable(rest, turns - 1)}


@pytest.mark.parametrize("goal", ["buckets", "rows", "foolproof"])
@pytest.mark.parametrize("size", [slow(1), slow(2), 3, slow(4)])
def test_search_finds_the_best_set_of_a_small_list(size, goal):
    answers = random_words(size, [70, 70, 120, 300][size - 1], "abcdefghijkl", 3)
    guesses = answers[:9]

    def cost(words):
        buckets = partition(answers, words).values()
        if goal == "foolproof":
            return sum(len(losable(b, 6 - size)) for b in buckets if len(b) > 6 - size)
        return sum(len(bucket) > 2 for bucket in buckets) if goal == "rows" else -len(buckets)

    best = treegen.search_openers(
        treegen.load_lists(answers, guesses), size, goal=goal, seconds=0.3
    )[0]
    assert cost(best.words) == min(map(cost, itertools.combinations(guesses, size)))
    assert best.losable == (cost(best.words) if goal == "foolproof" else None)


def test_search_keeps_a_word_and_ends_with_a_command(run):
    output = run("openers", "search", "--words", 2, "--keep", "carne").stdout
    assert output.splitlines()[1].split()[:3] == ["CARNE", "SLIPT", "1,244"]
    assert output.endswith("treegen build --answers likely --prefix carne,slipt -o plan.json\n")


@pytest.mark.parametrize(("size", "letters"), [(2, "abcdef"), (2, "abcdefghi"), (3, "abcdefghij")])
def test_disjoint_equals_trying_every_combination(size, letters):
    words = random_words(7, 90, "abcdefghijk", 3)
    sets = [
        chosen
        for chosen in itertools.combinations(words, size)
        if len(set("".join(chosen)) & set(letters)) == 3 * size
    ]
    lists = treegen.load_lists(words)
    assert treegen.count_disjoint(lists, size, letters) == len(sets) > 0
    best = sorted((len(partition(words, chosen)) for chosen in sets), reverse=True)[:5]
    assert [score.buckets for score in treegen.best_disjoint(lists, size, letters, top=5)] == best


def test_disjoint_count(run):
    flags = ["--words", 4, "--letters", FILES, "--count"]
    assert run("openers", "disjoint", *flags, *ORIGINAL_FLAGS).stdout == "361423\n"


def test_rank(run):
    ranking = json.loads(
        run("openers", "rank", *reversed(TOTALS), *ORIGINAL_FLAGS, "--json").stdout
    )
    assert [(row["word"], row["total"], row["proven"]) for row in ranking] == [
        (*row, True) for row in TOTALS.items()
    ]


def test_rank_reports_a_word_that_cannot_meet_the_limit():
    family = [letter + "ill" for letter in "bdfghjk"]
    lists = treegen.load_lists(family, ["bdfg", "hjkz"])
    ranking = treegen.rank_first_words(lists, ["bill", "bdfg"], mode="strict")
    assert [(row.word, row.total) for row in ranking] == [("bdfg", 17), ("bill", None)]


def test_results_resume_after_a_kill_and_refuse_other_lists(tmp_path, monkeypatch):
    results, lists = tmp_path / "results", treegen.load_lists(*ORIGINAL)
    results.write_text(VERSION_1.read_text() + '{"word": "cra')
    solved = []
    monkeypatch.setattr(
        "treegen.search.openers.totals.exact_totals",
        lambda engine, options, word: solved.append(word) or Totals(9000, 9000),
    )
    ranking = treegen.rank_first_words(lists, ["crate", "salet", "reast"], results=results)
    assert [row.total for row in ranking] == [7920, 7923, 9000]
    assert solved == ["crate"]
    header, *lines = map(json.loads, results.read_text().splitlines())
    assert header == json.loads(VERSION_1.read_text().splitlines()[0]) | {"version": 3}
    assert [line["total"] for line in lines] == [7920, 7923, 9000]
    assert treegen.rank_first_words(lists, ["crate", "salet", "reast"], results=results) == ranking
    assert solved == ["crate"]
    with pytest.raises(treegen.InputError, match="different mode"):
        treegen.rank_first_words(lists, ["salet"], mode="hard", results=results)
    with pytest.raises(treegen.InputError, match="different answers and guesses"):
        treegen.rank_first_words(treegen.load_lists(*LIKELY), ["salet"], results=results)


def test_the_pocket_tree_has_everyday_words_and_no_exceptions():
    tree = bundled("pocket")
    assert len(tree.options.prefix) >= 3
    assert tree.lists.answer_set.issuperset(tree.options.prefix)
    assert tree.exceptions == ()


def wait_until(condition, seconds=180):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize("scheme", ["tls", slow("wss"), slow("ucx"), slow("unknown")])
def test_an_address_that_dask_cannot_use_is_one_error(scheme):
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"{scheme}://127.0.0.1:{server.getsockname()[1]}"
        result = process("openers", "rank", "salet", *ORIGINAL_FLAGS, "--scheduler", address)
    assert (result.returncode, "Traceback" in result.stderr) == (2, False)
    assert f"Cannot reach a Dask scheduler at {address}" in result.stderr


@pytest.fixture
def start(tmp_path):
    """Starts a program, which is killed when the test ends."""
    with ExitStack() as running:

        def started(*command, **settings):
            child = running.enter_context(subprocess.Popen(command, cwd=tmp_path, **settings))
            running.callback(child.kill)
            return child

        yield started


def dask(contact, *arguments):
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    return [sys.executable, "-m", "dask", *arguments, *local, "--scheduler-file", contact]


@pytest.mark.slow
def test_a_scheduler_that_dies_is_one_error(tmp_path, start):
    contact, results = tmp_path / "scheduler.json", tmp_path / "results"
    scheduler = start(*dask(contact, "scheduler", "--port", "0"))
    start(*dask(contact, "worker", "--nthreads", "1", "--no-nanny"))
    wait_until(lambda: contact.exists() and contact.read_text().rstrip().endswith("}"))
    flags = ["--scheduler", json.loads(contact.read_text())["address"], "--results", results]
    words = [*TOTALS, "qajaq", "xylyl"]
    rank = start(
        *COMMAND, "openers", "rank", *words, *ORIGINAL_FLAGS, *flags, stderr=subprocess.PIPE
    )
    wait_until(lambda: results.exists() and "total" in results.read_text())
    scheduler.kill()
    message = rank.communicate(timeout=180)[1].decode()
    assert (rank.returncode, "Traceback" in message) == (2, False)
    assert "Check that its scheduler is running" in message


@pytest.mark.slow
def test_a_cluster_survives_a_killed_worker(tmp_path, start):
    import distributed

    words = [*TOTALS, "raise", "tears", "crane", "slate", "least", "stale", "react", "caret"]
    contact, results = tmp_path / "scheduler.json", tmp_path / "results"
    start(*dask(contact, "scheduler", "--port", "0"))
    workers = [start(*dask(contact, "worker", "--nthreads", "1", "--no-nanny")) for _ in range(2)]
    with distributed.Client(scheduler_file=str(contact), timeout=60) as client:
        client.wait_for_workers(2, timeout=60)
        flags = ["--scheduler", client.scheduler.address, "--results", results, "--json"]
    rank = start(
        *COMMAND, "openers", "rank", *words, *ORIGINAL_FLAGS, *flags, stdout=subprocess.PIPE
    )
    wait_until(lambda: results.exists() and results.read_text().count("total") >= 2)
    workers[0].kill()
    assert results.read_text().count("total") < len(words)
    ranking = json.loads(rank.communicate(timeout=180)[0])
    recorded = [json.loads(line)["word"] for line in results.read_text().splitlines()[1:]]
    assert sorted(recorded) == sorted(words)
    expected = treegen.rank_first_words(treegen.load_lists(*ORIGINAL), words)
    assert [(row["word"], row["total"]) for row in ranking] == [(r.word, r.total) for r in expected]


@pytest.mark.slow
def test_a_cluster_proves_stops_when_cancelled_and_outlives_a_deadly_word(caplog):
    import distributed

    local = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with (
        distributed.LocalCluster(
            n_workers=1, scheduler_kwargs={"allowed_failures": 0}, **local
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        address, words = cluster.scheduler_address, bundled("original").lists.answers.words
        small = treegen.load_lists(words[::40], words[::20])
        on_cluster = treegen.rank_first_words(small, top=3, prove=True, scheduler=address)
        assert on_cluster == treegen.rank_first_words(small, top=3, prove=True)
        assert on_cluster[0].best_of_all

        def is_busy():
            return any(client.run(lambda dask_worker: len(dask_worker.state.executing)).values())

        with subprocess.Popen(
            [*COMMAND, "openers", "rank", "qajaq", "--scheduler", address]
        ) as child:
            wait_until(
                lambda: any("_work" in key for keys in client.processing().values() for key in keys)
            )
            time.sleep(3)
            assert is_busy()
            child.send_signal(signal.SIGINT)
        wait_until(lambda: not is_busy(), seconds=20)  # QAJAQ would take many minutes.

        class Poison(distributed.WorkerPlugin):
            def setup(self, worker):
                import os

                from treegen.search.openers import cluster

                solve = cluster.outcome_of
                cluster.outcome_of = lambda *args: (
                    os._exit(1) if args[2] == "aback" else solve(*args)
                )

        client.register_plugin(Poison())
        ranking = treegen.rank_first_words(small, words[:100:20], scheduler=address)
    assert sorted(each.word for each in ranking) == list(words[20:100:20])
    assert "ABACK is left out" in caplog.text
