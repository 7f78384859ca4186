import json
import unicodedata

import pytest
from helpers import random_words, slow
from hypothesis import given
from hypothesis import strategies as st
from pypdf import PdfReader

import treegen
from treegen.lists.listfile import parse_words
from treegen.rules.letters import LETTERS

WORDS = ["slate", "crane", "march", "house", "about"]


def lines(template, header=""):
    return header + "".join(
        template.format(w=word, n=n * 7 % 5 + 1) + "\n" for n, word in enumerate(WORDS)
    )


@pytest.mark.parametrize(
    "text",
    [
        lines("{w}", "word\n"),
        lines("{w}", "Answer\n"),
        lines("{w}", "Column1\n"),
        lines("{w}", "Spalte1\n").upper(),
        lines("{w}", "Column 1\n").upper(),
        lines("{w},{n}", "Column1,Column2\n"),
        lines("{w}", "My Wordle list, 2024\n\nword\n"),
        lines("{w}", "Some great words\n"),
        lines("{w}  # note", "# A comment\n\n"),
        lines('"{w}",'),
        lines("“{w}”"),
        lines("{w},,", "Past answers,,\n,,\n"),
        lines("- {w}"),
        lines("{w}", "wordlist\n"),
        lines("{w}", "sep=,\n"),
        lines("{w}", "---\ntitle: words\n---\n"),
        lines("| {w} | {n} |", "| word | count |\n|:--|--:|\n"),
        lines('"{w} {n}"'),
        f'"{", ".join(WORDS)}"',
        lines("{n}. {w}"),
        lines("{w},{n}"),
        lines("{w},{n}", "words,count\n"),
        lines("{w},{n}", "words,count\n") + "Total,15\n",
        lines('{w},"{n},234"', "Wordle 2024\nword,count\n"),
        lines("{w};{n},5", "sep=;\npalabra;frecuencia\n"),
        lines("2022-04-0{n}\t{w}", "date\tanswer\n"),
        lines('"April {n}, 2022",{w}'),
        lines("{w} {n} April 2022"),
        lines("   {n} {w}", "count words\n"),
        lines("{w},a thing", "word,meaning\n"),
        "My great list\n" + ", ".join(WORDS),
        "slate; crane, march\thouse about",
        "Five-letter words:\n" + ", ".join(WORDS),
        json.dumps(WORDS, indent=1),
        json.dumps({"words": WORDS}),
        json.dumps(dict.fromkeys(WORDS, 3)),
    ],
)
def test_files_as_people_save_them(text):
    assert sorted(parse_words(text, "f")) == sorted(WORDS)


@pytest.mark.parametrize(
    "text",
    [
        "count\ncrane\nslate",
        "words\nworld",
        "slate\nwords\ncount",
        "count,5\nwords,3",
        "words\ncount\nabout",
        "Crane slate about\nhouse water light",
        "Great words\ncrane\nslate\nhouse",
        "Crane\nslate\nhouse",
        "words,count\ncrane,slate",
        "crane, guess\nslate, about",
    ],
)
def test_words_that_look_like_headers_are_kept(text):
    expected = set(filter(str.isalpha, text.lower().replace(",", " ").split()))
    assert set(parse_words(text, "f")) == expected


@given(
    st.integers(3, 10),
    st.sampled_from(["abcdefg", "añéüøz", "абвгдё", "αβγδεώ"]),
    st.sampled_from(["\n", "\r\n", "\r", "\n\n", ",", ", ", ";", "\t", " "]),
    st.sampled_from(["{}", '"{}"', "'{}'", " {} "]),
    st.sampled_from([str.lower, str.upper, str.title]),
    st.sampled_from(["NFC", "NFD"]),
    st.sampled_from(["utf-8", "utf-8-sig"]),
)
def test_spelling_and_saving_make_no_difference(
    tmp_path_factory, length, alphabet, separator, quoting, case, form, encoding
):
    words, path = random_words(length, 12, alphabet, length), tmp_path_factory.mktemp("list") / "f"
    text = separator.join(quoting.format(case(word)) for word in words + words[:2])
    path.write_bytes(unicodedata.normalize(form, text).encode(encoding))
    assert treegen.load_lists(path).answers.words == tuple(sorted(words))


@given(st.text(st.sampled_from(list('abcİς1,;\t \n"#[]{}:.\x00\x1b')), max_size=60))
def test_any_text_gives_words_or_a_harmless_error(text):
    try:
        shown = "".join(parse_words(text, "f"))
    except treegen.InputError as error:
        shown = str(error)
    assert shown.isprintable()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("crane\nslate\nplanet\n", "line 3: 'planet' has 6 letters"),
        ("planet\ncrane\nslate\n", "line 1: 'planet' has 6 letters"),
        ("crane\ncan't\nslate", "line 2: .* not letters"),
        ("cr4ne\nslate\nhouse", "line 1: .* not letters"),
        ("notte\ncitta'\nsalto", "line 2: .* not letters"),
        ("ab\ncd", "3 to 10"),
        ("# nothing\n", "no words"),
        ('["crane",\n"sla', "line 2"),
        ("crane,slate,1\nhouse,about,2\n", "columns 1 and 2"),
        ("water about\nword,count\ncrane,5", "line 1: .* several words"),
        ("crane,5\nslate,9\nmarch,2\nwater,about", "line 4: .* several words"),
        ('{"answers": ["crane"], "guesses": ["slate"]}', "several lists"),
        ("λογος\nλογοσ", "line 2: .* same tiles"),
    ],
)
def test_ambiguity_is_named(text, cause):
    with pytest.raises(treegen.InputError, match=cause):
        parse_words(text, "f")


def test_what_is_skipped_is_reported(caplog):
    parse_words("My list\nwords\nslate\ncrane\nCRANE\n", "f")
    assert "line 1: skipped 'My list'" in caplog.text
    assert "line 2: kept 'words'. If it is a header" in caplog.text
    assert "1 repeated" in caplog.text


def test_excluding_warns(caplog):
    assert len(treegen.load_lists(exclude=["crane"]).answers.words) == 3157
    assert "repeats answers" in caplog.text


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_other_encodings_are_told_how_to_save(run, tmp_path, encoding):
    (tmp_path / "f.txt").write_text("señor\n", encoding=encoding)
    assert "UTF-8" in run("words", "f.txt", status=2).stderr


@pytest.mark.parametrize(
    ("text", "words", "shown"),
    [
        ("GRÜẞE maßen", ["grüße", "maßen"], "GRÜßE MAßEN"),
        ("KIRAZ KİRAZ", ["kıraz", "kiraz"], "KIRAZ KİRAZ"),
        ("ბავშვი ᲥᲐᲚᲐᲥᲘ", ["ბავშვი", "ქალაქი"], "ბავშვი ქალაქი"),
        ("ΛΟΓΟΣ σοφος", ["λογος", "σοφος"], "ΛΟΓΟΣ ΣΟΦΟΣ"),
    ],
)
def test_one_letter_stays_one_tile(text, words, shown):
    assert parse_words(text, "f") == words
    assert LETTERS.seen_in(words).upper(" ".join(words)) == shown


def test_a_list_from_a_dictionary(run, tmp_path):
    (tmp_path / "d").write_text(
        "a\nParis\nNASDQ\ncan't\nice cream\nzebra\napple\nqwxyz\nplanet\nto\n"
    )
    assert run("words", "d", "--length", 5).stdout == "apple\nqwxyz\nzebra\n"
    assert run("words", "d", "--length", 5, "--top", 1).stdout == "zebra\n"
    assert run("words", "d", "--within", "accepted").stdout == "apple\nzebra\n"
    assert "--length" in run("words", "d", status=2).stderr


@pytest.mark.parametrize("mark", [",", ",\n"])
def test_a_dictionary_may_hold_the_names_of_columns(mark):
    text = mark.join(["to,zebra"] * 7)
    assert parse_words(f"{text}{mark}word,world{mark}x,y", "f", 5) == ["zebra", "world"]


def test_ranks_are_not_counts_to_sort_by():
    assert parse_words("1,slate\n2,crane", "f", by_count=True) == ["slate", "crane"]


def test_german_nouns_can_be_kept(run, tmp_path, caplog):
    (tmp_path / "d").write_text("Apfel\nEssen\nessen\nklein\nund\n")
    assert run("words", "d", "--length", 5).stdout == "essen\nklein\n"
    assert "--keep-capitals" in caplog.text
    assert run("words", "d", "--length", 5, "--keep-capitals").stdout == "apfel\nessen\nklein\n"


def test_top_goes_by_count_not_rank(run, tmp_path):
    (tmp_path / "f").write_text(
        'rank,word,count\n1,APPLE,999\n2,THE,"9,000"\n3,ZEBRA,"1,200"\n4,CRANE,5\n'
    )
    assert run("words", "f", "--length", 5, "--top", 1).stdout == "zebra\n"


@pytest.mark.parametrize("bad", ["n/a", "NaN", "1.2K", "-3", "inf", "1e999"])
@pytest.mark.parametrize("line", [1, 2, 3])
def test_top_refuses_a_bad_count(tmp_path, bad, line):
    rows = ["apple,7", "zebra,90"]
    rows.insert(line - 1, f"crane,{bad}")
    (tmp_path / "f").write_text("\n".join(rows))
    with pytest.raises(treegen.InputError, match=f"line {line}: '{bad}'"):
        treegen.select_words([tmp_path / "f"], length=5, top=1)
    assert treegen.select_words([tmp_path / "f"], length=5) == ["apple", "crane", "zebra"]


@pytest.mark.parametrize(
    "words",
    [
        "señor sueño dueño niños cañón baños otoño perro gatos senor",
        "слово книга берёг школа песня место время земля рыбак голос",
        slow("balance cabinet dolphin example factory gallery harvest imagine journey kitchen"),
    ],
)
def test_from_file_to_tree_lookup_and_chart(run, tmp_path, words):
    (tmp_path / "w.txt").write_text("\n".join(words.split()), encoding="utf-8")
    run("build", "--answers", "w.txt", "-o", "t.json")
    (tmp_path / "w.txt").unlink()
    run("verify", "t.json")
    for word in words.split():
        rows = []
        while (guess := run("lookup", "--tree", "t.json", *rows).stdout.strip()) != word:
            rows.append(treegen.score(guess, word))
            assert len(rows) < 6
    run("chart", "t.json", "-o", "c.pdf")
    text = PdfReader(tmp_path / "c.pdf").pages[0].extract_text()
    assert all(word in text for word in words.upper().split())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("count", "length", "cause"), [(100_001, 5, "100,001 words"), (70_000, 6, "9.80 GB")]
)
def test_limits_are_refused_with_the_size(count, length, cause):
    lists = treegen.load_lists(random_words(0, count, "abcdefghijklmnop", length))
    with pytest.raises(treegen.InputError, match=f"{cause}.*limit is"):
        treegen.build(lists)


@pytest.mark.parametrize("role", ["answers", "guesses", "cover", "prefer", "avoid"])
def test_joined_files_are_read_in_the_games_alphabet(saved, role):
    paths = [saved("10007\n10211", "a"), saved("12011", "b")]
    lists = treegen.load_lists(**{"answers": paths[0], role: paths}, alphabet="0123456789")
    assert getattr(lists, role).words == ("10007", "10211", "12011")
