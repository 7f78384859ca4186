"""The card's search, against a reader that knows only the card's JSON and its own words."""

import json
import re
import subprocess
import sys

import pytest
from helpers import random_words, seeds, slow
from pypdf import PdfReader

import treegen
from treegen.lists.wordlists import bundled_set, named_list
from treegen.rules.buckets import is_foolproof, partition
from treegen.rules.modes import is_legal
from treegen.search.cards.choosing import search_card
from treegen.tree.card import Plan
from treegen.tree.card_check import check_card


def read_card(card, answers, reader):
    """The worst game and the mean, one hidden word at a time."""
    plays = {tuple(entry["rows"]): entry["play"] for entry in card["entries"]}

    def guesses(hidden, rows, fitting):
        printed = card["prefix"][len(rows) :][:1] or [plays.get(rows)]
        results = []
        for guess in printed if printed[0] else fitting:
            pattern = treegen.score(guess, hidden)
            left = [word for word in fitting if treegen.score(guess, word) == pattern]
            rest = (
                (0, 0) if guess == hidden else guesses(hidden, (*rows, f"{guess}={pattern}"), left)
            )
            results.append(rest)
        return 1 + max(w for w, _ in results), 1 + sum(m for _, m in results) / len(results)

    games = [guesses(hidden, (), reader) for hidden in answers]
    return max(worst for worst, _ in games), sum(mean for _, mean in games) / len(games)


def small_game(seed):
    words = random_words(seed, 420, "abcdefghij", 3)
    return words[:200], words[: 300 + 120 * (seed % 2)]


@pytest.mark.parametrize("seed", seeds(4))
def test_no_choice_loses_and_the_figures_are_true(seed):
    answers, reader = small_game(seed)
    card = treegen.make_card(answers=answers, reader=reader)
    assert card.entries
    assert card.worst <= 6
    assert read_card(card.as_json(), answers, reader) == (card.worst, pytest.approx(card.mean))


@pytest.mark.slow
def test_every_entry_of_the_smallest_card_is_needed_and_more_lower_the_mean():
    answers, reader = small_game(0)
    game = {"answers": answers, "reader": reader}
    prefix = treegen.make_card(**game).prefix
    least = treegen.make_card(prefix, entries=0, **game).safe_entries
    cards = [treegen.make_card(prefix, entries=least + n, **game) for n in (0, 3, 20)]
    assert [len(card.entries) for card in cards] == [least, least + 3, least + 20]
    assert cards[0].mean > cards[1].mean > cards[2].mean
    card = cards[0]
    for entry in card.entries:
        others = [each for each in card.entries if each.rows[: len(entry.rows)] != entry.rows]
        assert check_card(card.prefix, others, card.lists, card.reader).worst > 6


def test_an_answer_that_the_reader_does_not_know_is_on_the_card():
    card = treegen.make_card(
        ["crane"], answers=["crane", "kefir", "about"], reader=["crane", "about"]
    )
    assert [entry.play for entry in card.entries] == ["kefir"]
    with pytest.raises(treegen.InputError, match="never finds kefir"):
        check_card(card.prefix, [], card.lists, card.reader)


def test_the_checker_sees_a_family_that_can_be_lost():
    family = [letter + "ill" for letter in "bdfghkm"]
    lists, reader = treegen.load_lists(family[:2]), named_list("reader", family)
    assert not is_foolproof(partition(family, ["zzzz"])[("BBBB",)], 5)
    assert check_card(("zzzz",), [], lists, reader).worst == 8


def test_an_opening_that_cannot_be_safe_names_the_bucket(run):
    result = run("card", "--prefix", "fuzzy,mamma,vivid,queue", "-o", "card.json", status=3)
    assert "No card that opens with FUZZY MAMMA VIVID QUEUE can be safe. After " in result.stderr


@pytest.mark.parametrize(
    ("flags", "entries", "mean"),
    [("", 101, 3.712), ("--mode hard", 106, 3.856), slow("--prefix crane,plots", 73, 3.847)],
)
def test_the_cards_for_likely(run, tmp_path, flags, entries, mean):
    run("card", *flags.split(), "-o", "card.json")
    card = json.loads((tmp_path / "card.json").read_text())
    assert len(card["entries"]) <= entries
    assert (card["worst"], card["mean"] <= mean) == (6, True)
    played = {*card["prefix"], *(entry["play"] for entry in card["entries"])}
    assert played <= bundled_set("everyday") - bundled_set("offensive")


@pytest.mark.parametrize("mode", ["hard", "strict"])
def test_every_entry_of_a_hard_card_is_legal(mode):
    answers, reader = small_game(1)
    card = treegen.make_card(answers=answers[:120], reader=reader, mode=mode)
    assert card.entries
    assert all(is_legal(play, rows, mode) for rows, play in card.entries)
    assert card.as_json()["mode"] == mode
    assert read_card(card.as_json(), answers[:120], reader) == (6, pytest.approx(card.mean))


def test_the_checker_replays_hard_mode():
    card = treegen.make_card()
    with pytest.raises(treegen.InputError, match="against hard mode"):
        check_card(card.prefix, card.entries, card.lists, card.reader, "hard")


def test_hard_mode_has_one_opening_word(run):
    refusal = run("card", "--like", "tears", "--mode", "hard", "-o", "card.json", status=2)
    assert "opens with one word" in refusal.stderr


@pytest.mark.slow
def test_a_hard_opening_that_fails_is_answered_with_some_that_work(run):
    refusal = run("card", "--prefix", "slant", "--mode", "hard", "-o", "card.json", status=3)
    assert "SLANT can be safe. After " in refusal.stderr
    assert "These work as --prefix: SPLIT, SPORT" in refusal.stderr


def test_a_word_outside_the_readers_is_printed_only_to_save_a_game():
    family = [letter + "ight" for letter in "fmnrstlw"]
    card = treegen.make_card(["eight"], answers=family, reader=[*family, "eight"])
    assert card.worst <= 6
    assert len([play for _, play in card.entries if play not in family]) == 1
    card = treegen.make_card(["eight"], answers=family, reader=[*family, "eight", "forms"])
    assert [play for _, play in card.entries] == ["forms"]


@pytest.mark.slow
def test_like_takes_a_trees_game_and_its_weights_shorten_it():
    answers, reader = small_game(0)
    weights = {word: 50 if i % 9 == 0 else 1 for i, word in enumerate(answers)}
    lists = treegen.load_lists(answers, reader, weights=weights)
    tree = treegen.build(lists, treegen.Options(strategy="entropy", max_guesses=12))
    card = treegen.make_card(like=tree, reader=reader)
    plain = treegen.make_card([tree.root.guess], answers=answers, reader=reader)
    assert card.prefix == plain.prefix
    assert len(card.entries) <= len(plain.entries)

    def by_weight(card):
        means = [read_card(card.as_json(), [word], reader)[1] * weights[word] for word in answers]
        return sum(means) / sum(weights.values())

    assert by_weight(card) == pytest.approx(card.weighted_mean)
    assert by_weight(card) < by_weight(plain) - 0.05


def test_flags_override_the_tree_that_a_card_is_like(run, tmp_path):
    (tmp_path / "w.txt").write_text("crane\nslate\nplate\n")
    for flags, expected in {
        "": (["tarse"], "hard"),
        "--mode normal --prefix crane": (["crane"], "normal"),
    }.items():
        run("card", "--like", "hard", "--answers", "w.txt", *flags.split(), "-o", "card.json")
        card = json.loads((tmp_path / "card.json").read_text())
        assert (card["prefix"], card["mode"], card["answers"]) == (*expected, "w.txt")


@pytest.mark.slow
def test_a_class_list_with_a_name_in_it():
    words = [*sorted(bundled_set("original"))[::16], "egypt"]
    card = treegen.make_card(answers=words)
    assert card.prefix[0] in bundled_set("everyday")
    assert len(card.entries) <= 26
    assert treegen.make_card(["crane"], answers=words[-9:]).worst <= 6


def test_too_many_words_are_refused():
    with pytest.raises(treegen.InputError, match="limit for a card is 15,000"):
        treegen.make_card(answers=random_words(0, 15_001, "abcdefghij", 5))


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_the_usual_cards_need_no_search(tmp_path, mode):
    command = [sys.executable, "-X", "importtime", "-m", "treegen", "card", "--mode", mode]
    result = subprocess.run([*command, "-o", tmp_path / "c.pdf"], capture_output=True, text=True)
    assert "Saved" in result.stderr
    assert not re.search("numba|numpy", result.stderr)
    assert len(PdfReader(tmp_path / "c.pdf").pages) == 1


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_the_bundled_cards_are_what_the_search_makes(mode):
    card = treegen.make_card(mode=mode)
    assert search_card(Plan(card.prefix), card.lists, card.reader, mode) == card


FAMILY = ["bight", "eight", "fight", "light", "might", "night", "right", "sight", "tight"]


@pytest.mark.parametrize("reader", [FAMILY, FAMILY[:3]])
def test_allowing_losses_gives_up_just_the_answers_that_do_not_fit_in_time(reader):
    settings = {"answers": FAMILY, "guesses": FAMILY, "reader": reader, "mode": "hard"}
    with pytest.raises(treegen.NoTreeError, match="allow_losses"):
        treegen.make_card(["light"], **settings)
    card = treegen.make_card(["light"], allow_losses=True, **settings)
    assert len(card.lost) == len(FAMILY) - 6
    if reader == FAMILY:
        saved = card.as_json()
        assert saved["lost"] == [word for word in FAMILY if read_card(saved, [word], reader)[0] > 6]


@pytest.mark.parametrize("kind", ["txt", "html", "pdf"])
def test_the_sheet_names_the_lost_answers(run, tmp_path, kind):
    (tmp_path / "family.txt").write_text("\n".join(FAMILY))
    flags = "--answers family.txt --guesses family.txt --mode hard --prefix light --allow-losses"
    said = run("card", *flags.split(), "-o", f"card.{kind}").stdout
    path = tmp_path / f"card.{kind}"
    text = PdfReader(path).pages[0].extract_text() if kind == "pdf" else path.read_text("utf-8")
    assert re.search(r"can lose 3 answers: \w+ \w+ \w+\.", said)[0] in text


@pytest.mark.slow
def test_a_favourite_hard_mode_opening_loses_no_more_than_its_tree():
    assert len(treegen.make_card(["slate"], mode="hard", allow_losses=True).lost) == 1
