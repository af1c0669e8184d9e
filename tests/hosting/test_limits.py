import re
from datetime import timedelta

import pytest
from django.test import Client, RequestFactory

from cardsite.http.allowances import Allowances
from cardsite.http.proxy import client_address
from games.models import Game
from games.views.common import limits
from tests.hosting.manual import MANUAL
from tests.routes import routes
from tests.seat import Seat
from tests.server import wait_for

DAY = timedelta(days=1)


def lower(monkeypatch, limit, per_player, per_address):
    for name, value in {"per_player": per_player, "per_address": per_address, "period": DAY}.items():
        monkeypatch.setattr(limit, name, value)


@pytest.fixture
def few_moves(db, monkeypatch):
    """Three a day for a player, five for an address."""
    lower(monkeypatch, limits.MOVES, 3, 5)


def neighbour_of(seat, **meta):
    """Another player on the same server process: each test client has middleware of its own."""
    client = Client(**meta)
    client.handler = seat.client.handler
    return Seat(client=client)


def test_a_player_who_is_too_fast_is_told_when_to_retry_and_nothing_changes(
    few_moves, django_assert_num_queries
):
    seat = Seat().play("2a 2b 2c 26")
    with django_assert_num_queries(0):
        reply = seat.post(move="83")
    assert reply.status_code == 429
    assert 0 < int(reply["Retry-After"]) <= DAY.total_seconds() / 3
    assert f"Too many moves. Try again in {reply['Retry-After']} seconds." in seat.html
    assert seat.game.version == 4
    assert seat.client.get(seat.state["url"]).status_code == 200


def test_neighbours_share_only_the_looser_allowance_of_their_address(few_moves):
    first = Seat().play("2a 2b 2c 26")
    assert {first.post(move="83").status_code for _ in range(5)} == {429}
    second = neighbour_of(first).play("2a 2b 2c")
    assert second.post(move="26").status_code == 429
    assert "your network" in second.html
    neighbour_of(first, REMOTE_ADDR="127.0.0.2").play("2a 2b 2c 26")


def test_only_a_first_move_counts_as_a_new_game(db, monkeypatch):
    lower(monkeypatch, limits.NEW_GAMES, 1, 9)
    seat = Seat().play("2a")
    assert seat.client.post("/freecell/617/", {"move": "2b", "version": 1}).status_code == 302
    assert Seat("/freecell/1/", seat.client).post(move="6a").status_code == 429
    assert Game.objects.count() == 1


def test_any_other_post_has_a_limit_too(db, client, monkeypatch):
    lower(monkeypatch, limits.OTHER_POSTS, 9, 1)
    assert [client.post("/settings/").status_code == 429 for _ in range(2)] == [False, True]


@pytest.mark.parametrize(("path", "megabytes"), [("/freecell/617/", 1), ("/decks/", 32)])
def test_a_huge_post_is_refused_unread(path, megabytes):
    # The body is far shorter than it claims, so the test client would raise if it were read.
    reply = Client(enforce_csrf_checks=True).post(path, {"a": 1}, CONTENT_LENGTH=str(megabytes * 2**20 + 1))
    assert reply.status_code == 413
    assert f"over {megabytes} MB" in reply.text


def test_an_allowance_comes_back():
    allowances, period = Allowances(""), timedelta(seconds=1)
    wait_for(lambda: any(allowances.spend("key", 5, period) for _ in range(9)))
    wait_for(lambda: not allowances.spend("key", 5, period))


@pytest.mark.servers
def test_nobody_is_refused_because_the_clock_of_redis_was_set_back(redis):
    from redis import Redis

    allowances, hour = Allowances(redis.url), timedelta(hours=1)
    assert not allowances.spend("key", 2, hour)
    with Redis.from_url(redis.url) as store:
        # It holds the time at which the allowance will be whole again.
        [key] = store.keys()
        store.incrbyfloat(key, DAY.total_seconds())
    assert [bool(allowances.spend("key", 2, hour)) for _ in range(3)] == [False, False, True]


@pytest.mark.servers
def test_redis_is_reached_by_its_socket_and_a_wrong_password_only_leaves_a_process_alone(redis, caplog):
    by_socket = redis.url.replace("redis:", "unix:").partition("@")[0] + f"@{redis.folder}/socket"
    urls = (redis.url, by_socket, redis.url.replace("slashed", "hunter2"))
    assert [bool(Allowances(url).spend("key", 1, DAY)) for url in urls] == [False, True, False]
    assert ("counts alone" in caplog.text, "hunter2" in caplog.text) == (True, False)


def test_the_manual_gives_the_numbers_of_every_routes_limit():
    declared = [each for each in vars(limits).values() if isinstance(each, limits.Limit)]
    assert all(limits.limit_of(view).limit in declared for view in routes().values())
    periods = {limits.TEN_MINUTES: "10 minutes", limits.HOUR: "hour"}
    rows = re.findall(r"^\| (.+?) \|.*?\| ([\d,]+) \| ([\d,]+) \| (.+?) \| (\d+) MB \|$", MANUAL, re.M)
    assert rows == [
        (
            each.what,
            f"{each.per_player:,}",
            f"{each.per_address:,}",
            periods[each.period],
            str(each.megabytes),
        )
        for each in declared
    ]


@pytest.mark.parametrize(
    ("https", "forwarded", "address"),
    [
        (False, "192.0.2.7", "127.0.0.1"),
        (True, "192.0.2.7", "192.0.2.7"),
        (True, "198.51.100.1, 192.0.2.7", "192.0.2.7"),
        (True, "2001:db8:1:2:3:4:5:6", "2001:db8:1:2::"),
        (True, "::ffff:192.0.2.7", "192.0.2.7"),
        (True, "unknown", "127.0.0.1"),
        (True, "", "127.0.0.1"),
    ],
)
def test_only_the_proxys_own_word_on_the_address_is_believed(settings, https, forwarded, address):
    settings.HTTPS = https
    assert client_address(RequestFactory().get("/", HTTP_X_FORWARDED_FOR=forwarded)) == address


def test_sign_in_attempts_are_counted_by_the_same_address(db, client, settings):
    from axes.models import AccessAttempt

    settings.HTTPS = True
    client.post("/account/sign-in/", {"username": "Ada", "password": "no"}, HTTP_X_FORWARDED_FOR="192.0.2.7")
    assert AccessAttempt.objects.get().ip_address == "192.0.2.7"
