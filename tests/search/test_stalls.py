"""Large families, whose every order a search could try, and builds that are stopped."""

import signal
import subprocess

import pytest
from families import family_mix
from helpers import COMMAND, random_words, seeds

import treegen
from treegen.errors import Interrupted
from treegen.search.building import builder
from treegen.search.effort.tuning import tuned

ILLS = [letter + "ills" for letter in "bcdfghjklmnprstvwyz"]
#: Any guess tests five of the letters, so the search is one for the best way to share them out.
ARES = [letter + "ares" for letter in "abcdefghijklmnopqrstuvwxyzабвгдежзиклмнопрст"]


@pytest.mark.parametrize(
    "lists",
    [
        {"prefer": "everyday"},
        {"guesses": ILLS, "avoid": ["fills"]},
        {"weights": {word: 20 - place for place, word in enumerate(ILLS)}},
        {"answers": ILLS[:17], "cover": ILLS, "guesses": ILLS},
    ],
)
def test_a_family_that_goes_one_by_one_is_proven(lists):
    lists = treegen.load_lists(**{"answers": ILLS} | lists)
    options = treegen.Options(prefix=("bills",), mode="hard", allow_losses=True)
    tree, count = treegen.build(lists, options), len(lists.answers.words)
    figures = treegen.stats(tree)
    assert (figures.total, len(figures.lost)) == (count * (count + 1) // 2, count - 6)
    assert tree.proven


@pytest.mark.parametrize("seed", seeds(60, always=6))
def test_any_mix_of_options_on_a_family_ends(seed):
    lists, options = family_mix(seed)
    try:
        with tuned(patience=0.5):
            problems = treegen.verify(treegen.build(lists, options))
    except treegen.NoTreeError as failure:
        problems = [failure] if options.allow_losses or "  after " not in str(failure) else []
    assert problems == []


@pytest.mark.slow
def test_a_short_list_is_searched_longer_only_on_request(caplog):
    lists = treegen.load_lists(ARES, "accepted")
    options = treegen.Options(prefix=("bares",), max_guesses=12, allow_losses=True)
    with tuned(patience=0.5):
        assert not treegen.build(lists, options).proven
        assert "To let it run longer, give `time_limit`" in caplog.text
        caplog.clear()
        treegen.build(lists, options, time_limit=1.5)
        assert "To let it run longer" not in caplog.text


@pytest.fixture
def stopped_at_once(monkeypatch):
    def interrupt(work, should_stop):
        monkeypatch.undo()
        raise KeyboardInterrupt

    monkeypatch.setattr(builder, "run_in_background", interrupt)


def test_a_build_that_is_stopped_before_its_draft_makes_one(stopped_at_once):
    with pytest.raises(Interrupted) as interrupt:
        treegen.build(treegen.load_lists(), treegen.Options(prefix=("qajaq",)))
    assert treegen.verify(interrupt.value.best) == []


@pytest.mark.slow
def test_with_no_draft_it_names_a_bucket(stopped_at_once, caplog):
    lists = treegen.load_lists(ARES, "accepted")
    with pytest.raises(Interrupted) as interrupt:
        treegen.build(lists, treegen.Options(prefix=("bares",), max_guesses=20))
    assert interrupt.value.best is None
    assert "after BGGGG: AARES" in caplog.text


@pytest.mark.slow
def test_a_signal_that_comes_twice_still_saves(tmp_path):
    """As it does from `timeout`, which signals the command and then its group."""
    (tmp_path / "words").write_text("\n".join(random_words(0, 1200, "abcdefghijklmnopqrst", 3)))
    flags = ["--answers", "words", "--max-guesses", "12", "--allow-losses", "-o", "tree.json"]
    with subprocess.Popen(
        [*COMMAND, "build", *flags], cwd=tmp_path, stderr=subprocess.PIPE, text=True
    ) as child:
        next(line for line in child.stderr if "Preparing" in line)
        with pytest.raises(subprocess.TimeoutExpired):
            child.wait(5)
        child.send_signal(signal.SIGTERM)
        with pytest.raises(subprocess.TimeoutExpired):
            child.wait(0.02)
        child.send_signal(signal.SIGTERM)
        assert child.wait() == 130
    assert treegen.verify(tmp_path / "tree.json") == []
