import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games import accounts
from games.deals import dealing
from games.engine import deal, rules_for
from games.leaderboard import statistics
from games.models import Game, Win
from tests.deals.marks import mark
from tests.markup import collapsed
from tests.seat import Seat

from .people import lose, sign_up, win


def test_the_record_counts_games_from_their_first_move_and_streaks_as_they_end(client):
    ends_last = Seat("/eight-off/2/", client).play("2h")
    for play in (win, win, lose, win):
        player = play(client).game.player
    Seat("/freecell/1/", client)
    Seat("/freecell/617/", client).play("2a")
    Seat(dealing.from_board(deal(rules_for("freecell"), 1)).url(), client).play("6a give-up")
    ends_last.play("give-up")

    total, games, days = statistics.of(player)

    baker = games["bakers-game"]
    assert (baker.played, baker.won, baker.win_rate, baker.streak, baker.best_streak) == (4, 3, 75, 1, 2)
    assert (games["freecell"].played, games["freecell"].win_rate) == (1, None)
    assert (total.played, total.won, total.win_rate, total.streak, total.best_streak) == (6, 3, 60, 0, 2)
    assert sum(day.played for day in days.values()) == 6
    page = collapsed(Client().get(player.get_absolute_url()).text)
    assert "<dt>Win rate</dt><dd>75%</dd>" in page
    assert page.count(">Watch</a>") == 3


def test_bests_leave_out_help_and_impossible_speed(client):
    first, second = win(client).game, win(client).game
    mark(first.player, first.deal)
    helped = win(client).game
    Win.objects.filter(game=first).update(moves=90, elapsed_ms=60_000, timed=True)
    Win.objects.filter(game=second).update(moves=80, elapsed_ms=100, timed=False)
    Win.objects.filter(game=helped).update(moves=70, elapsed_ms=30_000, timed=True)
    record = statistics.of(first.player).games["bakers-game"]
    assert (record.fewest_moves, record.best_time) == (80, 60_000)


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
    win(client, "eight-off", 2)
    lose(client, "freecell", 1)
    assert Game.objects.count() == 3
    assert list(counts()) == few
