"""A function as the strategy."""

import json
from pathlib import Path

import pytest
from helpers import bundled, random_words

import treegen
from treegen.rules.modes import is_legal
from treegen.rules.patterns import fits
from treegen.tree.differences import differences

WORDS = ["batch", "catch", "hatch", "latch", "match", "moist", "climb"]


def first_that_fits(position):
    return position.candidates[0]


def built(function, lists=None, **options):
    lists = lists or treegen.load_lists(WORDS, WORDS)
    return treegen.build(lists, treegen.Options(strategy=function, **options))


def test_following_a_tree_gives_that_tree():
    tree = bundled("optimal")
    again = built(lambda at: tree.walk([row.pattern for row in at.rows]).guess, tree.lists)
    assert again.root == tree.root
    assert not again.proven


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
def test_the_position_is_true_with_weights_and_a_cover(mode):
    lists = treegen.load_lists(
        WORDS[:4], WORDS, cover=WORDS, weights={"batch": 1, "catch": 2, "hatch": 4, "latch": 3}
    )
    seen = []
    built(lambda at: seen.append(at) or at.candidates[0], lists, mode=mode)
    assert seen[0].candidates[:4] == ("hatch", "latch", "catch", "batch")
    for at in seen:
        assert set(at.candidates) == {word for word in WORDS if fits(word, at.rows)}
        assert set(at.legal) == {word for word in WORDS if is_legal(word, at.rows, mode)}
        weight_of = {"batch": 1, "catch": 2, "hatch": 4, "latch": 3}
        assert at.weights == tuple(weight_of.get(word, 0) for word in at.candidates)
        assert at.turns_left == 6 - len(at.rows)


@pytest.mark.parametrize("mode", ["hard", "strict"])
def test_the_legal_words_are_right_with_repeated_letters(mode):
    words, seen = random_words(0, 80, "abc", 5), []
    built(lambda at: seen.append(at) or at.candidates[0], treegen.load_lists(words), mode=mode)
    for at in seen:
        assert at.legal == tuple(word for word in sorted(words) if is_legal(word, at.rows, mode))


@pytest.mark.parametrize(
    ("options", "game"),
    [
        ({}, ("moist", "climb", "match")),
        ({"leave_at": 1}, ("moist", "match")),
        ({"mode": "hard"}, ("moist", "match")),
    ],
)
def test_the_function_takes_over_from_the_prefix(options, game):
    assert built(first_that_fits, prefix=("moist", "climb"), **options).games()["match"] == game


def test_long_games_are_losses():
    with pytest.raises(treegen.NoTreeError, match=r"loses 2 games: .*LATCH"):
        built(first_that_fits, max_guesses=3)
    tree = built(first_that_fits, max_guesses=3, allow_losses=True)
    assert treegen.stats(tree).lost == ("latch", "match")


@pytest.mark.parametrize(
    ("function", "options", "cause"),
    [
        (lambda at: None, {}, "'None' on the first turn, which is not a word"),
        (
            lambda at: "moist",
            {"prefix": ("batch",), "mode": "hard"},
            "after batch=BGGGG, .* illegal",
        ),
        (lambda at: "moist", {}, r"no progress after moist=\w{5}: "),
        (first_that_fits, {"aim": 3}, "`aim` cannot apply"),
    ],
)
def test_what_cannot_work_is_explained(function, options, cause):
    with pytest.raises(treegen.InputError, match=cause):
        built(function, **options)


def test_the_function_s_own_exception_names_the_position():
    with pytest.raises(ZeroDivisionError) as failure:
        built(lambda at: 1 / 0, prefix=("batch",))
    assert "after batch=" in failure.value.__notes__[0]


def test_the_saved_tree_is_an_ordinary_one(run):
    treegen.save(built(first_that_fits), "t.json")
    assert "function first_that_fits" in run("stats", "t.json").stdout
    for command in ("verify", "chart -o c.txt", "diagram -o d.dot", "page -o p.html"):
        run(*command.split(), "t.json")
    assert treegen.settings_like(treegen.load("t.json"))[1].strategy == "optimal"


def test_compare_names_the_costly_position(run):
    mine, best = (built(each, prefix=("moist",)) for each in (first_that_fits, "optimal"))
    [(rows, guess, _, answers, cost)] = differences(mine, best, mine.lists.weight_of)
    assert (rows, guess, answers) == ((("moist", "BBBBY"),), "batch", 4)
    assert cost == pytest.approx(treegen.stats(mine).mean - treegen.stats(best).mean)
    treegen.save(mine, "mine.json")
    treegen.save(best, "best.json")
    assert "MOIST=BBBBY" in run("compare", "mine.json", "best.json").stdout
    assert "loses most" not in run("compare", "best.json", "mine.json").stdout


@pytest.mark.parametrize("length", [3, 5, 6, 8])
def test_patterns_agree_with_score(length):
    guesses, answers = random_words(0, 20, "abñ", length), random_words(1, 25, "ABÑZ", length)
    digits = str.maketrans("BYG", "012")
    for hidden in (answers, answers[:2]):  # The second call finds the guesses ready.
        expected = [
            [int(treegen.score(a, b).translate(digits), 3) for b in hidden] for a in guesses
        ]
        assert treegen.patterns(iter(guesses), hidden).tolist() == expected
    assert treegen.patterns(guesses, []).shape == (20, 0)


@pytest.mark.parametrize(
    ("guesses", "answers", "cause"),
    [
        ("crane", ["moist"], "a list of guesses"),
        (["crane"], ["mist", "moists"], "'mist' has 4 letters"),
        (["a" * 40], ["b" * 40], "40 letters"),
    ],
)
def test_patterns_explains_wrong_words(guesses, answers, cause):
    with pytest.raises(treegen.InputError, match=cause):
        treegen.patterns(guesses, answers)


def test_compare_counts_the_answers_that_the_trees_share(run):
    weak = built(first_that_fits, treegen.load_lists(WORDS[:3], WORDS), prefix=("batch",))
    best = built("optimal", prefix=("batch",))
    trees = {"weak.json": weak, "best.json": best}
    for name, tree in trees.items():
        treegen.save(tree, name)
    compared = treegen.compare(trees)
    assert compared.stats["best.json"] == treegen.stats(best, answers=WORDS[:3])
    assert "the 3 answers that they share" in compared.note
    assert compared.note in compared._repr_html_()
    assert run("compare", *trees).stdout == f"{compared}\n"
    done = run("compare", *trees, "--json", "--plot", "p.svg")
    assert [each["answers"] for each in json.loads(done.stdout).values()] == [3, 3]
    assert compared.note in done.stderr
    assert Path("p.svg").read_text(encoding="utf-8").count("mode, 3 answers") == 2
    named = treegen.compare(trees, answers=WORDS)
    assert (named.note, named.stats["best.json"].answers) == ("", len(WORDS))


def test_compare_says_when_the_trees_share_no_answer():
    one, other = (built("optimal", treegen.load_lists(w, WORDS)) for w in (WORDS[:3], WORDS[3:]))
    assert "share none" in str(treegen.compare({"one": one, "other": other}))
    assert treegen.compare({"one": one, "again": one}).note == ""
