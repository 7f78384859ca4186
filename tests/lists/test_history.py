import json
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from treegen import InputError, load_lists
from treegen.lists.past import parse_past
from treegen.lists.recording import add_answer
from treegen.lists.wordlists import bundled_list

CASES = json.loads(Path(__file__).with_name("history_cases.json").read_text(encoding="utf-8"))
LISTS = load_lists()


@pytest.mark.parametrize("case", CASES, ids=lambda case: ascii(case["text"][:30]))
def test_the_answer_in_each_line(case):
    if "refused" in case:
        with pytest.raises(InputError, match=case["refused"]):
            parse_past(case["text"], "f", LISTS)
    else:
        past = parse_past(case["text"], "f", LISTS)
        assert case.items() <= {"text": case["text"], **past._asdict()}.items()


@given(st.lists(st.sampled_from([*'1,;\t \n"#[]{}:\x00\x1b', "cigar", "word", "March"])))
def test_any_text_gives_answers_or_a_harmless_error(pieces):
    try:
        assert set(parse_past("".join(pieces), "f", LISTS).answers) <= {"cigar", "march"}
    except InputError as error:
        assert str(error).isprintable()  # noqa: PT017


def test_a_word_list_is_not_a_history(caplog):
    with pytest.raises(InputError, match="not a history"):
        load_lists(history=bundled_list("likely").words[100:])
    load_lists(history=bundled_list("original").words[:2000])
    assert "not a history" not in caplog.text
    load_lists(history=bundled_list("original"))
    assert "not a history" in caplog.text


def test_every_word_that_is_left_out_is_named(saved, caplog):
    load_lists(history=saved("Games\n986 FORTY\n987 URBAN\n988 STATE\nTerms"))
    assert "left out 'games' 'terms'" in caplog.text


@pytest.mark.parametrize("date", ["44366", "44366.0", "1624060800", "19 juin 2021", "01/02/2024"])
def test_dates_that_cannot_be_read_are_named(saved, caplog, date):
    load_lists(history=saved(f"date;word\n{date};cigar\n2021-06-20;rebut\n;sissy"))
    assert f"no day for 1 answer with a number, such as '{date};cigar' (line 2)" in caplog.text


def test_a_long_list_beside_an_alphabetical_one_is_no_menu():
    words = [word.upper() for word in bundled_list("original").words]
    for text in (words[:-30:-1] + words[:100], words[:100] + words[:-30:-1]):
        assert len(parse_past("Past answers so far\n" + "\n".join(text), "", LISTS).answers) == 129


def test_an_answer_is_added_and_every_byte_is_kept(tmp_path):
    (path := tmp_path / "f").write_bytes(b"\xef\xbb\xbfCIGAR\r\nREBUT")
    assert add_answer(path, "crane", LISTS)
    assert path.read_bytes() == b"\xef\xbb\xbfCIGAR\r\nREBUT\r\nCRANE\r\n"


@pytest.mark.parametrize("text", ["[]", "{}\n", '{"words": []}', "[\n]"])
def test_nothing_is_added_to_json(saved, text):
    path = saved(text)
    assert not add_answer(path, "crane", LISTS)
    assert path.read_text() == text


def test_a_full_disk_leaves_the_history_as_it_was(saved):
    resource = pytest.importorskip("resource")
    path, limits = saved("cigar\n"), resource.getrlimit(resource.RLIMIT_FSIZE)
    add = f"import treegen.lists.recording as r; r.add_answer({str(path)!r}, 'crane', lists)"
    done = subprocess.run(
        [sys.executable, "-Bc", f"import treegen; lists = treegen.load_lists(); {add}"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (8, limits[1])),
        capture_output=True,
        check=False,
    )
    assert b"Cannot write" in done.stderr
    assert path.read_text() == "cigar\n"


def test_a_line_with_no_answer_is_reported(saved, caplog):
    load_lists(history=saved("cigar\nit was rebut that day\n"))
    assert "no answer in 1 line, such as 'it was rebut that day' (line 2)" in caplog.text


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("", "{w}"),
        ("word,date\n", "{w},2021-06-1{n}"),
        ("Date,Answer\n", '"June 1{n}, 2021",{w}'),
        ("", "{W} {n} 06/1{n}/21"),
    ],
)
def test_histories_as_players_keep_them(saved, caplog, header, row, step):
    played = ["cigar", "rebut", "total", "cigar", "guano", "xxxxx", "cigars"]
    rows = [row.format(w=word, W=word.upper(), n=n) for n, word in enumerate(played)]
    lists = load_lists(history=saved(header + "\n".join(rows[::step])))
    assert lists.weights.history.words == ("cigar", "guano", "rebut", "total")
    assert "read 5 past answers (4 different)" in caplog.text
    assert "'xxxxx'" in caplog.text
    assert "'cigars'" in caplog.text
    assert "repeated" not in caplog.text


@pytest.mark.parametrize("text", ["", "\n", "date,word\n", "word\n", "# 2026\n"])
def test_an_empty_history_is_no_history(saved, caplog, text):
    assert load_lists(history=saved(text)) == load_lists(weights="nyt")
    assert "read 0 past answers" in caplog.text


def test_words_given_in_python_bring_a_notice_only_if_some_are_ignored(caplog):
    load_lists(history=["cigar", "REBUT"])
    assert not caplog.messages
    load_lists(history=["cigar", "xxxxx"])
    assert caplog.messages == ["The history: ignored 1 that the game does not accept: 'xxxxx'."]
