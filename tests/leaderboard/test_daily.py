from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.template.loader import render_to_string
from django.test import Client

from games import accounts, play
from games.coach.lines import described
from games.deals import daily
from games.engine import dailies, rules_for
from games.engine.catalogue import GAMES, options_key
from games.models import Assistance, Daily, DealAnalysis
from games.views.deals.daily import lobby_context
from tests.deals.marks import mark
from tests.seat import Seat

from .wins import RANKING, deal_of, guest, listed, new_deal, text_of, words

pytestmark = pytest.mark.django_db
RULES = rules_for("eight-off")


@pytest.fixture
def todays(referee):
    return daily.fix(daily.today(), RULES, deal_of(), checked=True)


def test_each_game_has_one_deal_a_day_the_same_for_everyone(clock):
    def addresses():
        return [Client().get(f"/daily/{rules.key}/?{options_key(rules)}").url for rules in daily.kinds()]

    first = addresses()
    assert ["/shuffle/" in address for address in first] == [rules.hides_cards for rules in daily.kinds()]
    assert len(set(first)) == 9
    clock.advance(hours=23, minutes=59)
    assert addresses() == first
    clock.advance(minutes=1)
    assert not set(addresses()) & set(first)
    yesterday = Client().get("/daily/2030-01-01/").content.decode()
    assert all(f'href="{address}"' in yesterday for address in first)
    assert 'href="/daily/2030-01-01/"' in Client().get("/daily/").content.decode()


def test_a_daily_once_shown_is_fixed_and_one_fixed_without_the_solver_is_unchecked(client, todays):
    page = words(client.get("/daily/"))
    assert "Eight Off Play" in page
    assert "FreeCell May not be winnable" in page
    shown, rules = Daily.objects.get(variant="freecell"), GAMES["freecell"]
    assert daily.fix(shown.day, rules, daily.candidate(rules), checked=True).deal == shown.deal


def test_a_daily_with_options_has_its_own_deal_and_ranking(referee, monkeypatch):
    stern, ada = rules_for("eight-off", kings_only=True), guest()
    monkeypatch.setattr(daily, "kinds", lambda: [RULES, stern])
    usual, other = (daily.fix(daily.today(), rules, new_deal(), checked=True) for rules in daily.kinds())
    assert ada.client.get("/daily/eight-off/?kings-only=1").url == other.deal.url("kings-only=1")
    assert referee.win(deal=other.deal).daily is None
    win = referee.win(ada, deal=other.deal, kings_only=True)
    assert (listed(usual.get_absolute_url()), listed(other.get_absolute_url())) == ([], [win])


def test_lists_call_a_daily_by_its_day(referee, todays):
    ada = guest()
    for address in ("/leaderboard/", RANKING, "/you/", referee.win(ada).get_absolute_url()):
        assert "Eight Off daily, 1 Jan 2030" in words(ada.client.get(address))


def test_klondike_has_a_daily_of_draw_3(client):
    seat = Seat(client.get("/daily/klondike/?draw=3").url, client).play("sw")
    assert daily.of_deal(seat.game.deal).rules == seat.game.rules == rules_for("klondike", draw=3)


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
        assert ada.client.get(address + tail).status_code == (403 if tail else 200)
        for client in (Client(), bob.client, helped.client):
            for response in (client.get(address + tail), client.post(address + tail)):
                assert response.status_code == 403
                assert "wait until its day ends" in words(response)
    assert Assistance.objects.count() == 1
    clock.advance(days=1)
    assert bob.client.post(address, follow=True).context["line"]["length"] == 68


def test_one_more_daily_features_each_of_the_other_games_in_turn(client, clock, monkeypatch):
    def extras(day):
        return [each.variant for each in daily.of_day(day) if each.rules not in daily.kinds()]

    monkeypatch.setattr(dailies, "_EVERY_DAY", (("freecell", ""),))
    others = sorted(GAMES.keys() - {"freecell"})
    days = [daily.today() + timedelta(ahead) for ahead in range(len(others))]
    assert sorted(rules.key for day in days for rules in daily.unfixed(day)[1:]) == others
    (key,) = extras(daily.today())
    assert words(client.get("/daily/")).count("game of the day") == 1
    assert client.get(f"/daily/{key}/").status_code == 302
    assert client.get(f"/daily/{next(each for each in others if each != key)}/").status_code == 404
    # The turns change with the catalogue, but not a day that has been fixed.
    monkeypatch.setattr(daily, "featured", lambda day: dailies.featured(day + timedelta(1)))
    assert extras(daily.today()) == [key]


def test_the_tile_gives_the_rank_and_the_result_to_share_spoils_nothing(referee, todays):
    assert "1st of" not in referee.result(referee.win().game)
    referee.win(detours=2)
    ada = guest()
    assert "Share your result" not in words(ada.client.get("/daily/"))
    assert "In the daily you are 2nd of 3." in referee.result(referee.win(ada, detours=1).game)
    for address, link in (("/daily/", ""), (todays.get_absolute_url(), "eight-off/")):
        response = ada.client.get(address)
        assert "Your rank: 2nd of 3" in words(response)
        assert (
            '<pre id="share">🃏 Cardsite daily, 1 January 2030\n🥈 Eight Off · 70 moves in 0:18 · 2nd of 3\n'
            f"Your turn: http://testserver/daily/2030-01-01/{link}</pre>"
        ) in response.text


def test_a_lost_daily_offers_another_try_unless_it_is_impossible(referee, todays):
    game = referee.lose(guest())
    assert "Try again" in referee.screen(game)
    assert "Play again" not in referee.result(game)
    DealAnalysis.objects.create(**described(game.opening), verdict="impossible")
    assert referee.screen(game).endswith("See your calendar")


def test_the_lobby_puts_the_dailies_first_after_a_star(referee, todays):
    def leads(html):
        assert html.count('id="daily-card"') == 1
        return html.index('id="daily-card"') < html.index('id="own-games"')

    ada = guest()
    assert not leads(ada.client.get("/").text)
    referee.win(ada)
    assert leads(ada.client.get("/").text)


def test_the_lobby_has_one_card_from_two_queries_and_fixes_no_daily(
    referee, todays, django_assert_num_queries
):
    ada = guest()
    referee.win(ada)
    referee.lose(ada)
    request = ada.client.get("/account/").wsgi_request
    with django_assert_num_queries(2):
        html = render_to_string("deals/_lobby.html", lobby_context(request))
    assert "1 day running. New dailies in 24 h 0 min." in text_of(html)
    assert (html.count("<a "), html.count('class="won"')) == (1, 1)
    assert Daily.objects.count() == 1
