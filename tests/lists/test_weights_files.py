from collections import Counter
from fractions import Fraction

import pytest

from treegen import InputError, load_lists
from treegen.lists.sources import Joined, load_words
from treegen.lists.weights import whole_numbers
from treegen.lists.wordlists import WEIGHT_SCALE, bundled_list

ANSWERS = ["about", "crane", "slate"]
ORIGINAL = bundled_list("original").words
OTHERS = sorted(set(bundled_list("likely").words) - set(ORIGINAL))


@pytest.mark.parametrize(
    "text",
    [
        "about 1\ncrane 2\nslate 3",
        "3 SLATE\n2 CRANE\n1 ABOUT",
        "word,number\nabout,10\ncrane,20\nslate,30",
        "rank,word,count\n1,slate,30\n2,crane,20\n3,about,10",
        "1,slate,30\n2,crane,20\n3,about,10",
        "word,count,weight\nabout,9,1\ncrane,5,2\nslate,7,3",
        "about,0.1\ncrane,.2\nslate,3e-1",
        "about,1/6\ncrane,1/3\nslate,50%",
        "mot;poids\nabout;0,5\ncrane;1\nslate;1,5",
        "about\t1,001\ncrane\t2,002\nslate\t3,003",
        "about;500.000\ncrane;1.000.000\nslate;1.500.000",
        'about,500\ncrane,"1,000"\nslate,"1,500"',
        "about,16.6%\ncrane,33.2%\nslate,49.8%\nTotal,100%",
        "the 90\nCrane 70\nabout 1\n1990 5\ncan't 4\ncrane 2\nSlate 3\nabout 1",
        "about 1\n'about 12\ncrane 2\ncrane’ 7\n\"crane 8\n'slate' 3",
        "about,1\n'about,12\ncrane,2\nslate,3",
        "| word | weight |\n|---|---|\n| about | 1 |\n| crane | 2 |\n| slate | 3 |",
        '{"about": 0.125, "CRANE": 0.25, "slate": 375e-3}',
    ],
)
def test_weights_as_people_write_them(saved, text):
    assert load_lists(ANSWERS, weights=saved(text)).weights.values == (1, 2, 3)


@pytest.mark.parametrize(
    "bad", ["n/a", "NaN", "1.2K", "-1", "inf", "1e999999999", "1e-999", "1/0", "lots", "#N/A"]
)
@pytest.mark.parametrize("separator", [",", "\t"])
@pytest.mark.parametrize("line", [1, 2, 3])
def test_a_bad_weight_is_refused_by_line(saved, bad, separator, line):
    rows = [f"about{separator}5", f"slate{separator}9"]
    rows.insert(line - 1, f"crane{separator}{bad}")
    with pytest.raises(InputError, match=f"line {line}: '{bad}'"):
        load_lists(ANSWERS, weights=saved("\n".join(rows)))


@pytest.mark.parametrize("bad", ["NaN", "-Infinity", "1e999", "-2", '"n/a"', "null", "true"])
def test_a_bad_json_weight_is_refused_by_item(saved, bad):
    with pytest.raises(InputError, match=r"item 2: .*'crane'"):
        load_lists(ANSWERS, weights=saved(f'{{\n"about": 1,\n"crane": {bad}\n}}'))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("about;1.234\ncrane;5", "line 1: '1.234' could be"),
        ("about\t5\ncrane\t1,234", "line 2: '1,234' could be"),
        ("about;1.5\ncrane;2.5\nslate;1,5", "line 3: .* unlike"),
        ("word,count\nabout,5\ncrane,1,234", "line 3: .* split"),
        ("crane 1 200\nslate 3 400\nabout 50", "line 1: columns 2 and 3"),
        ("crane 1 200\nthe 50\nslate 3\nof 9\nto 8", "line 1: "),
        ("about 50%\ncrane 25", "line 2: .* no % sign"),
        ("about,5\ncrane,2\nabout,7", "line 3: .* line 1"),
        ('{"about": 5,\n"about": 7}', "item 2: .* item 1"),
        ("about,5,70\ncrane,9,20", "columns 2 and 3"),
        ("ABOUT 0 06/19/21\nCRANE 1 06/20/21", "`history`"),
        ("1. about\n2. crane\n3. slate", "ranks"),
        ("rank,word\n1,about\n2,crane", "no weights"),
        ("about\ncrane", "no weights"),
        *((text, "is empty") for text in ["word,weight", "Word;Count\n\n", "", "# soon", "{}"]),
        ("about,0\ncrane,0\nhouse,4", "above zero"),
    ],
)
def test_unclear_weights_are_refused(saved, text, cause):
    with pytest.raises(InputError, match=cause):
        load_lists(ANSWERS, weights=saved(text))


def test_strays_and_gaps_get_one_notice_each(saved, caplog):
    lists = load_lists(ANSWERS, weights=saved("the,9\n1990,4\nParis,3\ncrane,7\nslate,"))
    assert lists.weights.values == (0, 1, 0)
    ignored, missing = caplog.messages
    assert "ignored 3" in ignored
    assert "2 of the 3 answers" in missing


def test_weights_from_a_program():
    weights = {"About": 0.1, "crane": Fraction(1, 5), "slate": 1}
    assert load_lists(ANSWERS, weights=weights).weights.values == (1, 2, 10)
    with pytest.raises(InputError, match="'nan'"):
        load_lists(ANSWERS, weights={"crane": float("nan")})


@pytest.mark.parametrize(
    ("shares", "rounded"),
    [
        (["1e30", "1e30", 0], (1, 1, 0)),
        ([6, 10, 15], (6, 10, 15)),
        ([3, 3 * WEIGHT_SCALE - 3], (1, WEIGHT_SCALE - 1)),
        ([10**9, 2 * 10**9, 1, 0], (333_333, 666_667, 1, 0)),
    ],
)
def test_rounding(shares, rounded):
    assert whole_numbers([*map(Fraction, shares)]) == rounded


def test_history_needs_the_real_games_odds():
    with pytest.raises(InputError, match="`history`"):
        load_lists(ANSWERS, weights={"crane": 1}, history=["crane"])


def test_unused_counts_are_mentioned_once(saved, caplog):
    first, second = saved("about,50\ncrane,7", "a"), saved("slate,3\nhouse,80", "b")
    lists = load_lists(Joined([first, second]), first, second)
    assert Counter("`weights`" in message for message in caplog.messages) == {True: 1}
    assert lists.guesses == load_words(first)
    caplog.clear()
    load_lists(first, weights=first)
    assert not caplog.messages


@pytest.mark.parametrize(
    "text",
    [
        "date,word\n2021-06-19,cigar\n2021-06-25,rebut",
        "CIGAR 0 06/19/21\nREBUT 7 06/26/21\nSISSY 9 06/28/21",
        "SISSY 12\nREBUT 11\nCIGAR 10",
        "cigar 19 June 2021\nrebut 25 June 2021",
        "20210619,cigar\n20210701,rebut",
        "1. cigar\n2. rebut",
        "rank,word\n7,cigar\n2,rebut",
        "puzzle,word\n7,cigar\n2,rebut",
    ],
)
def test_dates_ranks_and_puzzle_numbers_are_not_counts(saved, caplog, text):
    load_lists(saved(text))
    assert "`weights`" not in caplog.text


def test_like_keeps_what_is_not_given():
    base = load_lists(cover="accepted", history=ORIGINAL[:400], prefer="likely", avoid=["crane"])
    assert load_lists(like=base) == load_lists(weights="nyt", like=base) == base
    rest = {"cover": "accepted", "prefer": "likely", "avoid": ["crane"]}
    changed = load_lists("original", like=base)
    assert changed == load_lists("original", history=ORIGINAL[:400], **rest)
    added = load_lists(history=[*ORIGINAL[:400], "wound"], **rest)
    assert load_lists(history=["wound"], like=base) == added


def test_like_carries_a_files_weights_by_word(saved):
    base = load_lists(ANSWERS, weights=saved("about,1\ncrane,4\nslate,6", "nyt"))
    changed = load_lists(["crane", "house", "slate"], like=base)
    assert changed.weight_of == {"crane": 2, "house": 0, "slate": 3}


@pytest.mark.parametrize("role", ["prefer", "avoid"])
def test_preferred_and_avoided_words_have_the_games_length(role):
    with pytest.raises(InputError, match="one length"):
        load_lists(**{role: ["planet"]})
