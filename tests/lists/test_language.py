"""What `--language` gives a game, and words that a list of one's own lacks."""

import json
import sys
from functools import cache
from pathlib import Path

import pytest

import treegen
from treegen.lists.language import zipf_frequencies
from treegen.lists.wordlists import bundled_list

COMMON = ["notte", "fiore", "libro", "mondo", "tempo", "acqua", "donna", "paese", "festa", "citta"]
RARE, RUDE = ["zirlo", "abbio", "ebulo"], ["merda"]
WORDS = COMMON + RARE + RUDE


@cache
def italian():
    return treegen.build(treegen.load_lists(WORDS, language="it"))


@pytest.fixture
def parole(tmp_path):
    (tmp_path / "parole.txt").write_text("\n".join(WORDS))
    treegen.save(italian(), tmp_path / "it.json")


def test_known_words_are_likelier_but_the_commonest_gain_nothing_more():
    weight = italian().lists.weight_of
    assert min(weight[word] for word in COMMON) > 20 * max(weight[word] for word in RARE + RUDE)
    assert weight["tempo"] <= 1.1 * weight["fiore"]


def test_a_word_with_no_accent_gets_the_frequency_of_its_accented_spelling():
    frequency = zipf_frequencies(italian().lists)
    assert frequency["citta"] > frequency["notte"]


def test_everyday_words_are_preferred_and_offensive_ones_avoided():
    lists = italian().lists
    assert (set(lists.prefer), list(lists.avoid)) == ({*COMMON, *RUDE}, RUDE)
    assert "bitch" not in lists.unwelcome


def test_the_file_and_like_keep_the_language_with_no_need_of_wordfreq(run, parole, monkeypatch):
    monkeypatch.setitem(sys.modules, "wordfreq", None)
    assert treegen.load("it.json") == italian()
    run("build", "--like", "it.json", "--prefix", "notte", "-o", "again.json")
    assert treegen.load("again.json").lists == italian().lists
    assert treegen.make_card(like="it.json").lists.language == "it"
    refusal = run("build", "--language", "it", "--answers", "parole.txt", "-o", "x", status=2)
    assert "pip install wordfreq" in refusal.stderr


def test_a_saved_tree_with_a_language_opens():
    tree = treegen.load(Path(__file__).parents[1] / "fixtures" / "version-3-language.json")
    assert (tree.lists.language, tree.lists.weights.name) == ("it", "wordfreq it")


def test_other_answers_get_their_own_odds_but_chosen_weights_stay():
    fewer = treegen.load_lists(["notte", "sorte", "zirlo"], like=italian().lists)
    assert fewer.weight_of["sorte"] > 20 * fewer.weight_of["zirlo"]
    own = treegen.load_lists(WORDS, language="it", weights=dict.fromkeys(WORDS, 1))
    assert set(treegen.load_lists(WORDS[5:], like=own).weights.values) == {1}


@pytest.mark.parametrize(
    ("language", "word"), [("de", "größe"), ("pt-BR", "avião"), ("el", "λόγος")]
)
def test_a_word_is_found_however_wordfreq_spells_it(language, word):
    lists = treegen.load_lists([word, word[::-1]], language=language)
    assert list(lists.prefer) == [lists.casing.lower(word)]


@pytest.mark.parametrize("in_file", [False, True])
def test_the_commonest_spelling_is_shown(tmp_path, in_file):
    words = ["aviaõ", "avião", "noite"]
    (path := tmp_path / "pt.txt").write_text("\n".join(words), "utf-8")
    lists = treegen.load_lists(path if in_file else words, language="pt", fold_accents=True)
    assert lists.casing.upper("aviao") == "AVIÃO"


@pytest.mark.parametrize(
    ("flags", "said"), [((), "Á does not count as A; if"), (("--fold-accents",), "Á counts as A")]
)
def test_the_summary_says_how_accents_counted(run, tmp_path, flags, said):
    (tmp_path / "es.txt").write_text("árbol\nfácil\nnoche\n", "utf-8")
    lines = run("build", "--answers", "es.txt", *flags, "-o", "es.json").stdout.splitlines()
    (line,) = (each for each in lines if each.startswith("accents"))
    assert said in line
    assert "--fold-accents" in line


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--language xx --answers parole.txt", "one of these codes: ar,"),
        ("--language ../it --answers parole.txt", "one of these codes"),
        ("--language it", "--answers"),
        ("--weights nyt --answers parole.txt", "--language"),
        ("--language it --answers parole.txt --history parole.txt", "one or the other"),
    ],
)
def test_refusals(run, parole, flags, cause):
    assert cause in run("build", *flags.split(), "-o", "x.json", status=2).stderr


def test_a_language_with_no_translation_gets_a_notice(run, parole):
    for language, is_told in (("nl", True), ("it", False)):
        said = run(
            "build", "--language", language, "--answers", "parole.txt", "-o", "x.json"
        ).stderr
        assert ("no translation" in said) == is_told


def test_first_words_are_ranked_by_the_languages_odds(run, parole):
    ranked = run("openers", "rank", "--language", "it", "--answers", "parole.txt", "--json").stdout
    assert "notte" in ranked
    assert "merda" not in ranked


def test_a_card_for_all_accepted_words_is_for_the_everyday_ones(monkeypatch):
    assert len(treegen.make_card(like=italian()).lists.answers) == len(WORDS)
    monkeypatch.setattr("treegen.search.cards.making._MOST_CHOSEN_ANSWERS", 10)
    assert set(treegen.make_card(like=italian()).lists.answers) == {*COMMON, *RUDE}


@pytest.mark.parametrize("language", ["de", "es", "fr", "it", "pt"])
def test_each_translated_language_has_its_offensive_words(language):
    offensive = treegen.load_lists(WORDS, language=language).offensive
    assert {5, 6} <= set(map(len, offensive))
    assert len(offensive.intersection(bundled_list("offensive"))) < len(offensive) / 4


def test_a_played_word_that_the_list_lacks_is_taken_with_a_remark(run, parole, caplog):
    result = run("lookup", "it.json", "--json", f"tengo={treegen.score('tengo', 'tempo')}")
    assert json.loads(result.stdout)["candidates"] == ["tempo"]
    assert "TENGO is not in the word list" in result.stderr
    assert treegen.lookup(italian(), "tengo=GGGGG").solved
    assert treegen.review(italian(), "tengo sorte").answer == "sorte"
    assert caplog.text.count("is not in the word list") == 2
    run("lookup", "it.json", "тенго=BBBBB", status=2)
    run("lookup", "tengq=BBBBB", status=2)


def test_sutoms_squares_are_read_where_they_show_their_game():
    sutom = "notte=🟦🟡🟦🟦🟥\nfiore=🟥🟥🟥🟥🟥"
    assert treegen.lookup(italian(), sutom) == treegen.lookup(italian(), "notte=BYBBG fiore=GGGGG")
    assert treegen.lookup(italian(), "notte=⬛🟦⬛⬛🟧").candidates == ("fiore",)
