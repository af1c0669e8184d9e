"""The pages of rules, and the measured figures that they tell."""

import json

import pytest

from games.coach import difficulty
from games.engine import figures, rules_for
from games.engine.catalogue import GAMES, every_rules, full_key
from games.engine.explaining import sentences, tips
from games.learn import words
from tests.benchmarks import figures as command
from tests.leaderboard.wins import words as text_of


@pytest.fixture
def no_figures(monkeypatch, tmp_path):
    monkeypatch.setattr(figures, "FILE", tmp_path / "figures.json")
    figures.FILE.write_text("{}")
    figures._by_rules.cache_clear()
    yield
    figures._by_rules.cache_clear()


def test_every_game_has_its_table_rules_chances_and_tips(db, client):
    for key, rules in GAMES.items():
        response = client.get(f"/{key}/rules/")
        page = text_of(response)
        assert response.text.count("data-pile=") == len(rules.piles)
        assert [each for each in map(str, sentences(rules) + tips(rules)) if each not in page] == []
        assert words.how_often_winnable(rules) in page
        assert bool(rules.parent) == ("It is played as" in page)


def test_the_page_follows_the_options_and_leads_to_the_others(db, client):
    response = client.get("/klondike/rules/?draw=3")
    assert "turns 3 cards" in text_of(response)
    assert 'href="/klondike/rules/?draw=3&amp;passes=1"' in response.text
    assert 'href="/klondike/?draw=1"' in client.get("/klondike/rules/").text


def test_a_game_is_told_by_what_it_changes_and_what_it_lacks():
    def told(key):
        changes = words.changes(GAMES[key], GAMES[GAMES[key].parent])
        return {str(heading): list(map(str, said)) for heading, said in changes}

    assert told("russian") == {"Columns": ["The two must be of one suit, such as hearts on hearts."]}
    assert told("simple-simon")["Stock"] == []
    assert all(told(key) for key, rules in GAMES.items() if rules.parent)


@pytest.mark.parametrize(
    ("deals", "won", "undecided", "said"),
    [
        (1000, 995, 5, "Nearly every deal can be won."),
        (1000, 2, 0, "Under 1 deal in 100 can be won."),
        (1000, 763, 0, "About 76 deals in 100 can be won."),
        (100, 83, 2, "About 85 deals in 100 can be won."),
        (100, 54, 46, "At least 50 deals in 100 can be won."),
        (100, 0, 60, ""),
    ],
)
def test_a_share_is_told_no_more_exactly_than_it_is_known(no_figures, deals, won, undecided, said):
    command.store(GAMES["golf"], "winnable", {"deals": deals, "won": won, "undecided": undecided})
    assert words.how_often_winnable(GAMES["golf"]) == said


def test_a_game_with_no_figures_says_nothing_of_them(db, client, no_figures):
    assert (words.traits(GAMES["golf"]), difficulty.band(GAMES["golf"], 50)) == ([], "")
    assert "Your chances" not in text_of(client.get("/golf/rules/"))


def test_figures_belong_to_exactly_the_rules_that_were_measured():
    assert set(json.loads(figures.FILE.read_text())) <= set(map(full_key, every_rules()))
    assert figures.measured(rules_for("freecell"), "winnable")["deals"] > 100
    assert figures.measured(rules_for("freecell").but(ranks=4), "winnable") == {}


def test_the_command_keeps_other_parts_and_passes_over_what_is_measured(no_figures, capsys):
    tripeaks = GAMES["tripeaks"]
    command.store(tripeaks, "weights", {"depth": 2})
    for _twice in range(2):
        command.measure([tripeaks], ["winnable"], 0.1)
        figures._by_rules.cache_clear()
    sample = figures.measured(tripeaks, "winnable")
    assert (figures.measured(tripeaks, "weights"), capsys.readouterr().out.count("\n")) == ({"depth": 2}, 1)
    assert 0 < sample["won"] <= sample["deals"]


def test_no_band_is_left_without_deals():
    assert command.thirds(list(range(9))) == {"medium": 3, "easy": 6}
    assert command.thirds([60, 80, *[100] * 10]) == {"medium": 80, "easy": 100}
    assert command.thirds([100] * 12) == {}
