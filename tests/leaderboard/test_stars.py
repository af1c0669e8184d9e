"""The dailies' stars, days running and trophies, by the player's own day."""

from datetime import date

import pytest

from games import play
from games.deals import daily
from games.engine import rules_for
from games.leaderboard import stars
from games.models import Daily, Win
from tests.deals.marks import mark
from tests.seat import Seat

from .test_streaks import migrate
from .wins import LINE, guest, listed, new_deal, rows_of, words

pytestmark = pytest.mark.django_db


def fixed(day=None, variant="eight-off"):
    return daily.fix(day or daily.today(), rules_for(variant), new_deal(variant), checked=True)


def test_days_running_take_any_daily_and_last_until_a_whole_day_is_missed(referee, clock):
    ada, seen = guest(), []
    for variant in ["eight-off", "bakers-game", "eight-off", None, None, "eight-off"]:
        if variant:
            referee.win(ada, variant, deal=fixed(variant=variant).deal)
        seen.append(stars.of(ada).days_running())
        clock.advance(days=1)
    assert (seen, stars.of(ada).most_days_running) == ([1, 2, 3, 3, 0, 1], 3)
    assert "🔥 2 days running" in words(ada.client.get("/daily/2030-01-02/"))


@pytest.mark.parametrize("blemish", ["help", "a second try"])
def test_the_win_shows_its_star_though_it_has_no_rank(referee, clock, blemish):
    ada, todays = guest(), fixed()
    rival = referee.win(deal=todays.deal)
    mark(ada, todays.deal) if blemish == "help" else referee.lose(ada, deal=todays.deal)
    clock.advance(hours=20)
    game = referee.win(ada, deal=todays.deal).game
    assert "Days running 1 Today's star is yours. New dailies in 4 h 0 min." in referee.screen(game)
    assert not {"rank", "ranks", "ranked", "1st", "2nd"} & set(referee.result(game).split())
    assert listed(todays.get_absolute_url()) == [rival]
    page = words(ada.client.get("/daily/"))
    assert page.index("January 2030 Mon") < page.index("Star earned") < page.index("FreeCell")


def test_a_daily_begun_before_midnight_counts_for_that_day_and_a_later_one_only_makes_up_its_star(
    referee, clock
):
    ada, bob, todays = guest(), guest(), fixed()
    clock.advance(hours=23, minutes=59)
    late = referee.almost_win(ada, deal=todays.deal)
    clock.advance(minutes=2)
    play.move(*late)
    referee.win(bob, deal=todays.deal)
    assert [(list(each.won), each.days_running()) for each in map(stars.of, (ada, bob))] == [
        ([todays.day], 1),
        ([todays.day], 0),
    ]
    assert "The star for 1 January is yours. Today's dailies are ready." in referee.screen(late[0])
    assert listed(todays.get_absolute_url()) == []

    counted = rows_of(Win)
    Win.objects.update(daily=None, timing="day")
    migrate("count_streaks_and_stars", "count")
    assert rows_of(Win) == counted


@pytest.mark.parametrize(("offset", "hours", "wait"), [(-480, 27, "5 h 0 min"), (600, -7, "21 h 0 min")])
def test_the_day_is_the_players_own(clock, offset, hours, wait):
    ada, first = guest(), fixed()
    ada.client.cookies["utc-offset"] = str(offset)
    clock.advance(hours=hours)
    assert daily.today() != first.day
    seat = Seat(ada.client.get("/daily/eight-off/").url, ada.client).play(LINE)
    assert seat.game.deal == first.deal
    assert f"Today's star is yours.New dailies in {wait}." in words(seat.response).replace(". N", ".N")
    assert listed(first.get_absolute_url(), ada.client) == [seat.game.win]
    assert "1 day running" in words(ada.client.get("/"))


@pytest.mark.parametrize("offset", ["", "east", "999", "-999", "1" * 50])
def test_any_offset_gives_a_day_that_it_is_somewhere(client, clock, offset):
    clock.advance(hours=13)
    client.cookies["utc-offset"] = offset
    assert client.get("/daily/").context["today"] == date(2030, 1, 2 if offset == "999" else 1)


def test_missed_days_are_made_up_for_the_trophy(referee, clock):
    ada, days = guest(), [date(2030, 2, day) for day in range(1, 29)]
    clock.advance(days=31 + 28)
    first = referee.win(ada, deal=fixed(days[1]).deal)
    # Copies of that win, which are quicker than playing.
    for day in days[2:]:
        each = fixed(day)
        game = referee.lose(ada, deal=each.deal)
        vars(first).update(id=None, game_id=game.pk, deal_id=each.deal_id, daily_id=each.pk)
        first.save()
    page = ada.client.get("/daily/2030-02-28/")
    assert "27 of 28 stars. A full month earns a trophy. Make up a missed day" in words(page)
    assert (page.context["month"].missed, stars.of(ada).trophies) == (days[0], [])
    assert "So is the month's trophy!" in referee.screen(referee.win(ada, deal=fixed(days[0]).deal).game)
    assert "this month's trophy is yours" in words(ada.client.get("/daily/2030-02-28/"))
    assert "Trophies February 2030" in words(ada.client.get("/statistics/"))


def test_a_day_on_which_nobody_came_can_be_played_back_to_the_sites_first_month(client, clock):
    fixed(date(2030, 1, 20))
    clock.advance(days=40)
    month = client.get("/daily/").context["month"]
    assert (month.earlier, month.later) == (date(2030, 1, 31), None)
    month = client.get("/daily/2030-01-01/").context["month"]
    assert (month.earlier, month.later) == (None, daily.today())
    assert Daily.objects.filter(day="2030-01-01").count() >= len(daily.kinds())
    assert client.get("/daily/2029-12-31/").status_code == 404
