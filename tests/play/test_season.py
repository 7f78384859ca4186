"""Many games reviewed together, and what a review teaches."""

import json

import pytest

import treegen
from treegen.lists.wordlists import History
from treegen.render.plots import save_season_plot

WORDS = [
    *(f"{letter}atch" for letter in "bchlmp"),
    "crane",
    "moist",
    "pound",
    "privy",
    "pricy",
    "blimp",
]
GAMES = ["crane batch catch hatch", "moist pound", "crane pricy privy", "blimp moist crane"]
PASTE = "Wordle 1,200 2/6{}\n\n⬛🟩⬛⬛⬛ moist\n🟩🟩🟩🟩🟩 pound\n"


@pytest.fixture(scope="module")
def tree():
    return treegen.build(treegen.load_lists(WORDS, WORDS))


def played(season):
    return [" ".join(turn.guess for turn in game.turns) for game in season.games]


def test_each_game_has_its_own_reviews_figures(tree):
    season = treegen.review_games(tree, [game.split() for game in GAMES])
    assert list(season.games) == [treegen.review(tree, game) for game in GAMES]
    summary = season.summary
    assert (summary.games, summary.won, summary.mean) == (4, 4, 3)
    assert summary.par + summary.cost - summary.luck == pytest.approx(3)
    assert sum(summary.cost_by_turn) == pytest.approx(summary.cost)
    assert sum(habit.cost for habit in summary.habits) == pytest.approx(summary.cost)
    assert summary.advice == sum(len(treegen.solve(tree, g.split()[-1])) for g in GAMES) / 4
    assert len(str(season).splitlines()) <= 24


@pytest.mark.parametrize(
    "label",
    [
        "",
        "2024-10-01 ",
        "2024-10-01,",
        "1 Oct 2024: ",
        "#1200 ",
        "Tue 2024-10-01\t",
        "1,200 ",
        "Wordle 1,200 2/6 ",
        "7. ",
    ],
)
def test_a_date_or_number_may_come_first(tree, label):
    season = treegen.review_games(
        tree, f"{label}moist pound # great\r\n\r\n{label}CRANE, PRIVY\r\n"
    )
    assert (played(season), season.unread) == (["moist pound", "crane privy"], ())


def test_pastes_and_lines_may_be_mixed(tree):
    listed = "Wordle 1,201 2/6\n⬛🟩⬛⬛⬛\n🟩🟩🟩🟩🟩\nmoist pound\n"
    text = PASTE.format("") + listed + "crane privy\nmoist=BGBBB\npound=GGGGG\ncatch"
    season = treegen.review_games(tree, text)
    assert played(season) == ["moist pound", "moist pound", "crane privy", "moist pound"]
    assert season.lines == (1, 5, 9, 10)


def test_a_line_that_cannot_be_read_is_named(tree):
    season = treegen.review_games(tree, "Crane\nmoist pound\ncrane qqqq\ncrane privy")
    assert played(season) == ["moist pound", "crane privy"]
    assert [message.split(",")[0] for message in season.unread] == [
        "Left out line 1",
        "Left out line 3",
    ]
    with pytest.raises(treegen.InputError, match="no game"):
        treegen.review_games(tree, "crane qqqq")


def test_a_dated_history_is_cut_at_each_game(tree):
    days = ((1199, "catch"), (1200, "hatch"), (1201, "batch"), (1202, "match"))

    def history(count):
        return History("past", tuple(sorted(word for _, word in days[:count])), days[:count])

    games = ["crane hatch", "#1202 crane patch", "crane latch"]
    season = treegen.review_games(tree, games, history=history(4))
    for game, words, count in zip(season.games, games, (1, 3, 4), strict=True):
        assert game == treegen.review(tree, words.split()[-2:], history=history(count))
    assert season.games[0] != treegen.review(tree, games[0], history=history(4), date=1203)


def test_what_past_answers_cost_is_counted_apart(tree, tmp_path):
    """PRICY before PRIVY is a toss of a coin, unless one remembers that it has been an answer."""
    games, past = ["crane batch catch hatch", "pound pricy privy"], ["pricy", "match"]
    season = treegen.review_games(tree, games, history=past)
    turn, plain = season.games[1].turns[1], treegen.review_games(tree, games, history=())
    assert turn.memory_cost == pytest.approx(turn.cost)
    assert turn.cost > 0.4
    assert turn.verdict.startswith("PRICY was as good as any, past answers aside.")
    assert "as likely as PRICY, which has been an answer. Past answers account for" in turn.reason
    for ours, theirs in zip(season.games, plain.games, strict=True):
        rest = [min(a.cost, b.cost) for a, b in zip(ours.turns, theirs.turns, strict=True)]
        assert [each.cost - each.memory_cost for each in ours.turns] == pytest.approx(rest)
        assert ours.as_json()["memory_cost"] == pytest.approx(ours.cost - sum(rest))
    summary = season.summary
    assert plain.summary.memory_cost == 0
    assert sum(h.cost for h in summary.habits) == pytest.approx(summary.cost - summary.memory_cost)
    assert "PRICY" not in str(season)
    save_season_plot(season, tmp_path / "season.svg")
    assert "memory, not skill" in (tmp_path / "season.svg").read_text()


def test_a_star_chooses_the_hard_tree(tree):
    hard = treegen.build(tree.lists, treegen.Options(mode="hard"))
    season = treegen.review_games(tree, PASTE.format("*") + PASTE.format(""), hard_tree=hard)
    assert [game.tree.options.mode for game in season.games] == ["hard", "normal"]


@pytest.mark.parametrize(
    ("game", "habit"),
    [
        ("moist pound", None),
        ("pound catch batch", "guessing among look-alikes"),
        ("crane moist privy", "playing a word that cannot win when one could"),
    ],
)
def test_habits_are_measured(tree, game, habit):
    names = {each.name for each in treegen.review_games(tree, [game]).summary.habits}
    assert names - {"a weak first word"} == ({habit} if habit else set())


def test_one_review_refuses_several_games(run):
    for text in ("hyena crash\nshalt crate trace\n", PASTE.format("") * 2):
        assert "--games" in run("review", "-", input=text, status=2).output


def test_a_word_to_a_line_is_one_game(tree):
    assert len(treegen.review(tree, "crane\nmoist\npound").turns) == 3


def test_the_command_reports_and_plots(run, tree, tmp_path):
    treegen.save(tree, "tree.json")
    flags = "--games", "-", "--plot", "season.svg", "--json"
    found = json.loads(run("review", "tree.json", *flags, input="\n".join(GAMES)).stdout)
    assert found == treegen.review_games(tree, GAMES).as_json()
    assert "Cost by habit" in (tmp_path / "season.svg").read_text()


def test_the_words_left_are_named_but_offensive_ones_only_counted():
    words = ["batch", "bitch", "botch", "moist"]
    weights = dict(zip(words, (1, 2, 8, 1), strict=True))
    tree = treegen.build(treegen.load_lists(words, words, weights=weights))
    review = treegen.review(tree, "batch botch")
    assert review.turns[0].left[:2] == ("botch", "bitch")
    assert "The words left were BOTCH, BATCH, MOIST and 1 offensive word." in str(review)
    assert "BOTCH is 8 times as likely as BATCH, by the tree's weights." in str(review)
