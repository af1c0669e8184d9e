"""The rankings of players by par, puzzles and the week's deals, and a visitor's own row."""

import pytest
from django.contrib.auth.models import User
from django.test import Client

from games import accounts, leaderboard
from games.deals import daily
from games.engine import rules_for
from games.leaderboard import paging, standings, statistics
from games.models import Deal, Win
from tests.benchmarks.leaderboard_rows import POPULAR, fill, token_of
from tests.deals.marks import mark

from .wins import MOVES, assert_standings_stand, deal_of, guest, listed, new_deal, words

PLAYERS = "/leaderboard/players/?"


def ranked(query):
    return [(row.player, row.value) for row in listed(PLAYERS + query)]


@pytest.fixture
def _short_spans(monkeypatch):
    monkeypatch.setattr(standings, "FEWEST_WINS", 2)
    monkeypatch.setattr(standings, "LATEST_WINS", 3)


@pytest.mark.usefixtures("_short_spans")
def test_par_is_over_the_latest_first_attempts_won_without_help(referee, client):
    ada, bob, helped = guest(), guest(), new_deal()

    def win(player, par, deal=None):
        leaderboard.set_par(referee.win(player, deal=deal or new_deal()), par)

    win(ada, MOVES // 4, first := new_deal())
    assert ranked("by=par") == []
    win(ada, MOVES, first)
    mark(ada, helped)
    win(ada, MOVES, helped)
    referee.win(ada, deal=new_deal())
    assert ranked("by=par") == []
    for player in (ada, bob, bob):
        win(player, MOVES // 2)
    assert ranked("by=par") == [(bob, 2000), (ada, 2667)]
    win(ada, MOVES)
    win(ada, MOVES)
    assert ranked("by=par") == ranked("by=par&game=eight-off&period=week") == [(ada, 1200), (bob, 2000)]
    assert "20.0% over par" in words(client.get(PLAYERS + "by=par"))
    assert_standings_stand()


@pytest.mark.usefixtures("_short_spans")
def test_last_weeks_wins_leave_this_weeks_rankings(referee, clock):
    ada = guest()
    for _ in range(2):
        leaderboard.set_par(referee.win(ada, deal=new_deal()), MOVES)
    assert (ranked("period=week"), ranked("by=par&period=week")) == ([(ada, 2)], [(ada, 1000)])
    clock.advance(days=7)
    for _ in range(2):
        leaderboard.set_par(referee.win(ada), MOVES)
    mark(ada, deal_of("bakers-game"))
    referee.win(ada, "bakers-game")
    assert (ranked("period=week"), ranked("by=par&period=week")) == ([(ada, 1)], [])
    assert ranked("period=week&assisted=yes&game=bakers-game") == [(ada, 1)]


def test_par_for_a_win_since_removed_is_ignored(referee):
    win = referee.win()
    leaderboard.remove_entry(win)
    leaderboard.set_par(win, 60)
    assert not Win.objects.exists()


def test_a_puzzle_rating_is_ranked_hidden_merged_and_withdrawn(referee, clock):
    ada, bob, account = guest(), guest(), guest()
    leaderboard.set_puzzle_rating(ada, 1700)
    clock.advance(days=7)
    leaderboard.set_puzzle_rating(bob, 1500)
    assert ranked("by=puzzles&game=freecell") == [(ada, 1700), (bob, 1500)]
    assert ranked("by=puzzles&period=week") == [(bob, 1500)]
    accounts.set_hidden(ada, True)
    leaderboard.set_puzzle_rating(ada, 1710)
    assert ranked("by=puzzles") == [(bob, 1500)]
    assert statistics.of(ada).puzzle_rating == 1710
    accounts.adopt(account, user := User.objects.create(username="Ada"))
    accounts.adopt(ada, user)
    accounts.adopt(bob, user)
    assert ranked("by=puzzles") == [(account, 1710)]
    leaderboard.set_puzzle_rating(account, None)
    assert ranked("by=puzzles") == []


@pytest.mark.parametrize(
    "address",
    [
        POPULAR,
        POPULAR + "?sort=time",
        *(PLAYERS + f"by={by}" for by in ("deals", "streak", "par", "puzzles")),
    ],
)
def test_ones_own_row_is_shown_in_its_true_place_on_any_page(db, monkeypatch, address):
    fill(100)
    everyone = listed(address)
    monkeypatch.setattr(paging, "PAGE_SIZE", 3)
    second_page = (
        f"{address}{'&' if '?' in address else '?'}after={Client().get(address).context['page'].after}"
    )
    for place, row in enumerate(everyone, 1):
        client = Client()
        client.cookies["guest"] = token_of(row.player_id)
        response = client.get(second_page)
        assert [each[:2] for each in response.context["page"].shown] == [
            (at, everyone[at - 1]) for at in sorted({4, 5, 6, place})
        ]
        assert response.text.count('class="tag">you<') == 1
        assert ("after-gap" in response.text) == (place not in range(3, 8))


def test_a_dailys_ranking_shows_ones_own_row_too(referee, monkeypatch):
    monkeypatch.setattr(paging, "PAGE_SIZE", 1)
    todays, ada = daily.fix(daily.today(), rules_for("eight-off"), deal_of(), checked=True), guest()
    wins = [referee.win(), referee.win(detours=1), referee.win(ada, detours=2)]
    shown = ada.client.get(todays.get_absolute_url()).context["page"].shown
    assert shown == [(1, wins[0], False), (3, wins[2], True)]


def test_a_deals_ranking_does_not_picture_a_race_before_its_start(referee, client, clock):
    deal = new_deal()
    Deal.objects.filter(pk=deal.pk).update(opens_at=clock.now.replace(year=2031))
    response = client.get(f"/leaderboard/eight-off/shuffle/{deal.slug}/")
    assert response.status_code == 403
    assert "data-card" not in response.text
