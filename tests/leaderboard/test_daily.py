from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.test import Client

from games import accounts, play
from games.deals import daily
from games.engine import rules_for, shuffled
from games.engine.catalogue import GAMES
from games.formats.snapshot import pack_cards
from games.models import Assistance, Daily, Deal, Win
from tests.deals.marks import mark

from .wins import RANKING, deal_of, guest, listed, words

pytestmark = pytest.mark.django_db
RULES = rules_for("eight-off")


@pytest.fixture
def todays(referee):
    return daily.fix(daily.today(), RULES, deal_of(), checked=True)


def test_each_game_has_one_deal_a_day_the_same_for_everyone(clock):
    def addresses():
        return [Client().get(f"/daily/{variant}/").url for variant in GAMES]

    first = addresses()
    assert ["/shuffle/" in address for address in first] == [False, True, False, False, True]
    clock.advance(hours=23, minutes=59)
    assert addresses() == first
    clock.advance(minutes=1)
    assert not set(addresses()) & set(first)
    yesterday = Client().get("/daily/2030-01-01/").content.decode()
    assert all(f'href="{address}"' in yesterday for address in first)
    assert 'href="/daily/2030-01-01/"' in Client().get("/daily/").content.decode()


def test_a_daily_once_shown_is_fixed_and_one_fixed_without_the_solver_is_unchecked(client, todays):
    page = words(client.get("/daily/"))
    assert "Eight Off winnable" in page
    assert "FreeCell unchecked" in page
    shown, rules = Daily.objects.get(variant="freecell"), GAMES["freecell"]
    assert daily.fix(shown.day, rules, daily.candidate(rules), checked=True).deal == shown.deal


def test_the_table_says_that_its_deal_is_a_daily(client, todays):
    assert "Eight Off #2 daily, 1 Jan" in words(client.get("/daily/eight-off/", follow=True))


def test_a_candidate_cannot_be_predicted_and_has_not_been_played(monkeypatch):
    for rules in GAMES.values():
        assert len({daily.candidate(rules).cards for _ in range(5)}) == 5
    draws = iter([deal_of().number, 5])
    monkeypatch.setattr("secrets.choice", lambda _: next(draws))
    assert daily.candidate(RULES).number == 5


def test_a_later_days_daily_is_never_shown(referee, client):
    tomorrow = daily.fix(daily.today() + timedelta(1), RULES, deal_of(), checked=True)
    for address in ("/daily/2030-01-02/", tomorrow.get_absolute_url()):
        response = client.get(address)
        assert response.status_code == 404
        assert "has not begun" in words(response)
    assert "/eight-off/2/" not in client.get("/daily/").content.decode()
    player = guest()
    win = referee.win(player)
    assert win.daily is None
    for address in ("/leaderboard/", RANKING, win.game.get_absolute_url()):
        assert "daily" not in words(player.client.get(address))


def test_the_ranking_is_of_first_attempts_won_on_the_day_under_the_usual_options(referee, todays, clock):
    second, first, retrier, helped = referee.win(detours=1), referee.win(pace=0), guest(), guest()
    referee.win(second.player)
    referee.lose(retrier)
    referee.win(retrier)
    referee.win(kings_only=True)
    mark(helped, todays.deal)
    assisted = referee.win(helped)
    late = referee.almost_win(guest())
    clock.advance(days=1)
    play.move(*late)
    assert listed(todays.get_absolute_url()) == [first, second]
    assert listed(todays.get_absolute_url() + "?sort=time") == [second]
    assert listed(todays.get_absolute_url() + "?assisted=yes") == [assisted]


def test_a_second_try_as_a_guest_is_no_first_attempt_once_signed_in(referee, todays):
    holder, user = guest(), User.objects.create(username="Ada")
    accounts.adopt(holder, user)
    referee.lose(holder)
    win = referee.win()
    assert listed(todays.get_absolute_url()) == [win]
    accounts.adopt(win.player, user)
    assert listed(todays.get_absolute_url()) == []


def test_until_the_day_ends_only_ones_own_replay_opens(referee, todays, clock):
    ada, bob, helped = guest(), guest(), guest()
    address = referee.win(ada).get_absolute_url()
    referee.win(bob)
    mark(helped, todays.deal)
    for tail in ("", "moves/"):
        assert ada.client.get(address + tail).status_code == 200
        for client in (Client(), bob.client, helped.client):
            for response in (client.get(address + tail), client.post(address + tail)):
                assert response.status_code == 403
                assert "open when the day ends" in words(response)
    assert Assistance.objects.count() == 1
    clock.advance(days=1)
    assert bob.client.post(address, follow=True).context["line"]["length"] == 68


def test_a_streak_lasts_until_a_whole_day_is_missed(referee, clock):
    ada, seen = guest(), []
    for day, plays in enumerate([True, True, True, False, False, True]):
        # Each day needs a deal of its own, so these have the cards of one that we can win.
        deal = Deal(variant=RULES.key, source="shuffle", slug=f"{day:020}", cards=pack_cards(shuffled(2)))
        fixed = daily.fix(daily.today(), RULES, deal, checked=True)
        if plays:
            referee.win(ada, deal=fixed.deal)
        seen.append(daily.streaks(ada)[RULES.key])
        clock.advance(days=1)
    assert seen == [(1, 1), (2, 2), (3, 3), (3, 3), (0, 3), (1, 3)]
    assert daily.streaks(ada)["freecell"] == (0, 0)
    assert len(listed(Win.objects.last().ranking_url)) == 1


def test_the_result_to_share_spoils_nothing(referee, todays):
    referee.win()
    ada = guest()
    assert "Share your result" not in words(ada.client.get("/daily/"))
    win = referee.win(ada, detours=1)
    assert "In the daily you are 2nd of 2." in words(ada.client.get(win.game.get_absolute_url()))
    shared = (
        "Cardsite daily, 1 January 2030\nEight Off: 70 moves, 0:18, attempt 1\n"
        "http://testserver/daily/2030-01-01/"
    )
    for address in ("/daily/", todays.get_absolute_url()):
        assert f'<pre id="share">{shared}</pre>' in ada.client.get(address).content.decode()


def test_the_lobby_leads_to_each_daily_without_fixing_it(client):
    page = client.get("/").content.decode()
    assert all(f'href="/daily/{variant}/"' in page for variant in GAMES)
    assert not Daily.objects.exists()
