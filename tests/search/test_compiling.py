"""The compile cache, and compiling ahead."""

import json
import os
import resource
import subprocess
import sys

import pytest
from helpers import process

TINY = """
from treegen.search.kernels.jit import entry

@entry
def double(number):
    return 2 * number

print(double(21), "compiled" if double.stats.cache_misses else "loaded")
"""

#: Tells the notice that each entry kernel has started to compile, and prints what it then says.
NOTICES = """
import json, logging, pkgutil
from importlib import import_module
from logging.handlers import BufferingHandler
from numba.core.event import trigger_event
from treegen.search import kernels

logging.root.addHandler(log := BufferingHandler(1000))
said = {}
for _, name, _ in pkgutil.iter_modules(kernels.__path__, f"{kernels.__name__}."):
    for value in vars(import_module(name)).values():
        is_entry = isinstance(getattr(value, "_cache", None), kernels.internals.KernelCache)
        if is_entry and value.py_func.__module__ == name:
            with trigger_event("numba:compile", data={"dispatcher": value}):
                said.setdefault(name, []).extend(record.getMessage() for record in log.buffer)
            log.flush()
print(json.dumps(said))
"""

#: Prints each entry kernel's number of signatures after compiling ahead, and after real jobs.
AHEAD = """
import json, pkgutil, sys
from importlib import import_module
from click.testing import CliRunner
from treegen.cli import treegen
from treegen.search import kernels

def signatures():
    names = [module.name for module in pkgutil.iter_modules(kernels.__path__)]
    return {
        f"{name}.{key}": len(value.signatures)
        for name in names
        for key, value in vars(import_module(f"{kernels.__name__}.{name}")).items()
        if isinstance(getattr(value, "_cache", None), kernels.internals.KernelCache)
        and value.py_func.__module__.endswith(name)
    }

def run(job):
    result = CliRunner().invoke(treegen, job, catch_exceptions=False)
    assert result.exit_code == 0, result.output

run("compile")
ahead = signatures()
for job in sys.argv[1:]:
    run(job)
print(json.dumps([ahead, signatures()]))
"""


@pytest.fixture
def tiny(tmp_path):
    def run(script=TINY, **settings):
        env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        command = [sys.executable, "-c", script]
        return subprocess.run(command, env=env, capture_output=True, text=True, **settings)

    return run


@pytest.mark.slow
def test_a_damaged_cache_is_compiled_again(tiny, tmp_path):
    assert tiny().stdout == "42 compiled\n"
    (file,) = tmp_path.glob("cache/*/*")
    whole = file.read_bytes()
    code = whole.index(b"double", len(whole) // 4)
    for damaged in (b"", whole[: len(whole) // 2], whole[:code] + b"\xff" + whole[code + 1 :]):
        file.write_bytes(damaged)
        assert tiny().stdout == "42 compiled\n"
    assert tiny().stdout == "42 loaded\n"


@pytest.mark.slow
def test_a_kernel_is_cached_with_a_callee_that_came_from_the_cache(tiny):
    caller = TINY.replace("double(21)", "entry(lambda number: double(number) + 1)(4)")
    tiny()
    assert [tiny(caller).stdout for _ in range(2)] == ["9 loaded\n"] * 2


def test_a_full_disk_means_no_cache(tiny, tmp_path):
    result = tiny(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
    assert (result.returncode, result.stdout) == (0, "42 compiled\n")
    assert result.stderr == "Running without the compile cache: File too large.\n"
    assert not list(tmp_path.glob("cache/*/*"))


def test_nowhere_to_write_means_no_cache(tiny, tmp_path):
    (tmp_path / "cache").write_text("a file, not a folder")
    assert tiny().stdout == "42 compiled\n"


def test_checks_catch_an_index_past_the_end(tmp_path):
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path), "TREEGEN_CHECKS": "1"}
    script = TINY.replace("2 * number", "number[3]").replace("21", "__import__('numpy').ones(3)")
    result = subprocess.run([sys.executable, "-c", script], env=env, capture_output=True, text=True)
    assert "IndexError" in result.stderr


def signatures_around(jobs, folder):
    command = [sys.executable, "-c", AHEAD, *jobs]
    return json.loads(subprocess.run(command, cwd=folder, stdout=subprocess.PIPE).stdout)


@pytest.mark.slow
def test_compile_leaves_out_no_entry_kernel(tmp_path):
    ahead, _ = signatures_around([], tmp_path)
    assert [name for name, count in ahead.items() if not count] == []


@pytest.mark.slow
def test_real_jobs_need_nothing_more(tmp_path):
    build = "build -o t.json --answers original --prefix salet --allow-losses"
    jobs = [
        f"{build} --mode hard --width 3",
        f"{build} --mode strict --width 3",
        f"{build} --cover likely --prefer everyday --avoid offensive --width 3",
        f"{build} --weights nyt --width 3",
        *(f"{build} --strategy {name}" for name in ("entropy", "minimax", "letters")),
        "openers rank salet --answers original",
        *(
            f"openers search --words {size} --goal {goal} --seconds 1"
            for size, goal in [(1, "buckets"), (2, "buckets"), (3, "rows"), (4, "foolproof")]
        ),
        "openers disjoint --words 2 --guesses likely",
        "card --prefix slate -o card.json",
        "review crane moist pound",
        "lookup --top 3 BYBBG",
    ]
    ahead, afterwards = signatures_around(jobs, tmp_path)
    assert afterwards == ahead


def test_no_kernel_compiles_in_silence_and_no_part_is_named_twice(tiny):
    said = json.loads(tiny(NOTICES).stdout)
    assert [module for module, notices in said.items() if len(notices) != 1] == []
    first, *later = (notice for (notice,) in said.values())
    assert first.startswith("Compiling the ")
    assert later
    assert all(notice.startswith("Also compiling the ") for notice in later)


@pytest.mark.slow
def test_there_is_no_notice_for_cached_code_or_for_a_programs_own(tiny):
    script = f'PART = "the doubling"\n{TINY}\nimport numba\nnumba.njit(lambda: 0)()'
    assert tiny(script).stderr.startswith("Compiling the doubling (once only")
    assert tiny(script).stderr == ""


def test_a_command_says_what_it_is_compiling(tmp_path):
    env = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    result = process("openers", "disjoint", "--words", 1, "--count", env=env)
    assert result.stderr.startswith("Compiling the search for words that share no letter (once")
    assert "treegen compile" in result.stderr
