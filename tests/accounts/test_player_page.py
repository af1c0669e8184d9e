import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games import accounts, leaderboard
from games.deals import dealing
from games.engine import deal, rules_for
from games.leaderboard import standings, statistics
from games.models import Game, Player
from tests.deals.marks import mark
from tests.leaderboard.wins import deal_of, guest, new_deal, words
from tests.markup import collapsed
from tests.seat import Seat

from .people import lose, sign_up, win


def test_the_record_counts_games_from_their_first_move_and_a_win_with_help_is_a_win(client):
    for play in (win, win, lose):
        game = play(client).game
    mark(game.player, game.deal)
    win(client)
    Seat("/freecell/1/", client)
    Seat("/freecell/617/", client).play("2a")
    Seat(dealing.from_board(deal(rules_for("freecell"), 1)).url(), client).play("6a give-up")

    figures = statistics.of(game.player)

    assert {each.rules.key: each.record for each in figures.games} == {
        "bakers-game": statistics.Record(played=4, won=3, unaided=2, lost=1),
        "freecell": statistics.Record(played=1),
    }
    assert (figures.total.played, figures.total.win_rate) == (5, 75)
    assert sum(day.played for day in figures.days.values()) == 5
    page = collapsed(Client().get(game.player.get_absolute_url()).text)
    assert "<dt>Win rate</dt><dd>75%</dd>" in page
    assert (page.count(">Watch<"), page.count("data-game=")) == (3, 2)
    assert "/games/" + Game.objects.in_progress().get().key not in page
    own = words(client.get("/statistics/"))
    assert "Without help: 2 (50%)" in own
    assert "Your streak goes on once you have won FreeCell #617." in own


def test_bests_and_averages_are_by_options_and_of_every_win(referee):
    ada = guest()
    referee.win(ada, detours=1, pace=3)
    referee.win(ada, detours=2, pace=1)
    referee.win(ada, detours=3, pace=2)
    referee.win(ada, pace=3, kings_only=True)
    mark(ada, deal_of())
    referee.win(ada, pace=0.2)
    assert {each.options: each.bests for each in statistics.of(ada).games} == {
        "": (68, 3_200, 71, 30_300, 70, 20_000),
        "kings-only=1": (68, 48_000, 68, 48_000, 68, 48_000),
    }
    response = ada.client.get("/statistics/")
    assert "Eight Off Wins 4 Win rate 100% Best time 0:03 Fewest moves 68 Without help: 3 (75%)" in words(
        response
    )
    assert '<a href="/statistics/" aria-current="page">Statistics</a>' in response.text


def test_the_page_has_the_trend_against_par_and_the_puzzle_rating(referee, monkeypatch):
    monkeypatch.setattr(standings, "LATEST_WINS", 2)
    monkeypatch.setattr(standings, "FEWEST_WINS", 2)
    ada = guest()
    for par in (34, 34, 56, 80):
        leaderboard.set_par(referee.win(ada, deal=new_deal()), par)
    leaderboard.set_puzzle_rating(ada, 1620)
    response = ada.client.get("/you/")
    assert "Latest 2 wins without help: level with par. Before that: 100.0% over par." in words(response)
    assert "Wins 4 Win rate 100% Puzzle rating 1620" in words(response)
    assert "68 moves · 12 under par" in words(response)
    assert [(bar["y"], bar["height"]) for bar in response.context["par_chart"]["bars"]] == [
        (-100, 100),
        (-100, 100),
        (-21, 21),
        (0, 15),
    ]


def test_a_newcomers_page_leads_to_the_account_and_stores_nobody(client):
    page = client.get("/you/").text
    assert "No games yet" in page
    assert 'href="/account/"' in page
    assert not Player.objects.exists()


@pytest.mark.parametrize(("won", "lost", "rate"), [(999, 1, 99), (1, 999, 1), (3, 0, 100), (0, 3, 0)])
def test_a_rate_is_never_rounded_to_all_or_nothing(won, lost, rate):
    assert statistics.Record(won=won, lost=lost).win_rate == rate


def test_a_hidden_player_is_seen_only_by_themselves(client):
    player = lose(client).game.player
    accounts.set_hidden(player, True)
    assert "has hidden you" in client.get(player.get_absolute_url()).text
    for pk in (player.pk, player.pk + 1, 10**30):
        assert Client().get(f"/players/{pk}/").status_code == 404


def test_no_page_asks_more_of_the_database_as_games_pile_up():
    client = sign_up("Ada")
    paths = [win(client).game.player.get_absolute_url(), "/account/", "/account/data/"]

    def counts():
        for path in paths:
            with CaptureQueriesContext(connection) as queries:
                assert client.get(path).status_code == 200
            yield len(queries)

    few = list(counts())
    win(client)
    lose(client)
    assert Game.objects.count() == 3
    assert list(counts()) == few
