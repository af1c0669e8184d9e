"""The racer who comes second, gives up, vanishes, leaves or joins late; and the rematch."""

from importlib import import_module

from django.apps import apps
from django.db import connection
from django.test import Client

from games.models import Game, Placing, Room
from tests.races.racing import gather, let_pass, page, phase, places, points, race, start
from tests.seat import Seat


def give_up_late(seat, line):
    """One move short of Finish, since to give up then would be to win."""
    for move in line:
        if "finish" in seat.play(move).state["allowed"]:
            break
    return seat.play("undo give-up")


def test_the_race_goes_on_and_a_later_finisher_gets_a_place_and_a_time(coach):
    url, (first, second), line = race(2)
    second.play(" ".join(line[:-1]))
    assert "You won the race!" in first.play(" ".join(line)).html
    assert (phase(url), places(), points()) == ("racing", [1], [1, 0])
    replay = f"{url}replays/{Placing.objects.get().pk}/"
    assert [send(replay).status_code for send in (second.client.get, second.client.post)] == [403, 403]

    assert "You finished 2nd" in second.play(line[-1]).html
    assert (phase(url), places(), points()) == ("waiting", [1, 2], [1, 0])
    assert page(second.client, url).count("Finished in 0:") == 2
    assert (second.client.get(replay).status_code, second.client.post(replay, follow=True).status_code) == (
        302,
        200,
    )

    deal = Room.objects.get().deal
    start(url, second.client)
    assert (Room.objects.get().number, Room.objects.get().deal != deal, points()) == (2, True, [1, 0])


def test_who_gives_up_is_last_however_far_they_had_got(coach):
    url, (quitter, slow, absent), line = race(3)
    give_up_late(quitter, line)
    assert "Gave up" in Seat(url + "table/", slow.client).html
    Game.objects.filter(pk=slow.play(line[0]).game.pk).update(progress=1)
    let_pass(minutes=10)
    results = page(absent.client, url)
    assert results.index("Got 0%") < results.index("Did not play") < results.index("Gave up")
    assert (places(), points()) == ([3, 1, 2], [0, 1, 0])


def test_who_ends_with_no_moves_left_is_not_said_to_have_given_up(coach):
    url, (stuck, other), line = race(2)
    Game.objects.filter(pk=stuck.play(line[0]).game.pk).update(stuck_ply=1)
    assert "You gave up" not in stuck.play("give-up").html
    assert ">No moves left</span" in Seat(url + "table/", other.client).html
    results = page(other.client, url)
    assert ("No moves left" in results, "Gave up" in results) == (True, False)


def test_when_all_give_up_nobody_wins(coach):
    url, seats, line = race(2)
    for seat in seats:
        assert "You gave up" in give_up_late(seat, line).html
    assert (phase(url), places(), points()) == ("waiting", [2, 2], [0, 0])


def test_to_leave_in_a_race_is_to_give_up_and_coming_back_does_not_undo_it(coach):
    url, (begun, not_begun, winner), line = race(3)
    begun.play(line[0])
    for seat in (begun, not_begun, begun):
        assert seat.client.post(url, {"do": "leave"}).url == "/races/"
    assert (begun.game.status, phase(url)) == ("given-up", "racing")
    assert "You will be in the next race" in page(not_begun.client, url, do="join")
    assert not_begun.client.get(url + "table/").url == url
    winner.play(" ".join(line))
    assert (phase(url), places(), page(winner.client, url).count("Gave up")) == ("waiting", [3, 3, 1], 2)


def test_a_winner_who_leaves_keeps_first_place(coach):
    url, (first, second), line = race(2)
    first.play(" ".join(line)).client.post(url, {"do": "leave"})
    second.play(" ".join(line))
    assert (places(), points()) == ([1, 2], [0])


def test_a_racer_who_stops_playing_holds_the_room_for_a_minute(coach, django_capture_on_commit_callbacks):
    url, (winner, vanished), line = race(2)
    vanished.play(line[0])
    assert "You are still in this race" in page(winner.client, url, do="end")
    winner.play(" ".join(line))
    refused = page(winner.client, url, do="end")
    assert ("Someone is still playing" in refused, 'value="end"' in refused) == (True, False)
    let_pass(seconds=61)
    assert "Join the room first" in page(Client(), url, do="end")
    assert 'value="end"' in page(winner.client, url)
    with django_capture_on_commit_callbacks(execute=True):
        winner.client.post(url, {"do": "end", "number": 2})
    assert (phase(url), places(), vanished.game.mode) == ("waiting", [1, 2], "practice")

    start(url, winner.client)
    let_pass(minutes=2)
    late = Client()
    late.post(url, {"do": "join"})
    late.post(url, {"do": "end", "number": 2})
    assert phase(url) == "racing"


def test_a_racer_who_never_came_does_not_hold_up_a_rematch(coach):
    url, (winner, absent), line = race(2)
    winner.play(" ".join(line))
    start(url, winner.client)
    assert (phase(url), Placing.objects.filter(number=1).count()) == ("countdown", 2)
    let_pass(seconds=6)
    # Their table still shows the first race.
    assert (absent.post(move=line[0]).status_code, Game.objects.count()) == (409, 1)


def test_whoever_is_listed_in_the_countdown_races(coach):
    url, (host, leaver) = gather(2)
    start(url, host)
    in_time, late = Client(), Client()
    assert "3 players" in page(in_time, url, do="join")
    leaver.post(url, {"do": "leave"})
    let_pass(seconds=6)
    assert "In the next race" in page(late, url, do="join")
    tables = [client.get(url + "table/").status_code for client in (host, in_time, leaver, late)]
    assert (tables, places()) == ([200, 200, 302, 302], [])


def test_every_table_of_a_past_race_follows_the_room(coach):
    url, (winner, slow), line = race(2)
    winner.play(" ".join(line))
    slow.play(line[0])
    let_pass(minutes=10)
    winner.client.get(url)
    for race_shown in (1, 0):
        for seat in (winner, slow):
            table = page(seat.client, seat.state["url"])
            assert f'data-poll="{url}standing/"' in table
            assert f'data-race="{race_shown}"' in table
        start(url, winner.client)


def test_the_migration_marks_those_who_gave_up_in_a_race_and_not_after_it(coach):
    url, (during, after), line = race(2)
    during.play(f"{line[0]} give-up")
    after.play(line[0])
    let_pass(minutes=10)
    for _ in range(2):
        after.client.get(url)
    after.play("give-up")
    Placing.objects.update(gave_up=False)
    import_module("games.migrations.0013_who_gave_up").mark(apps, connection.schema_editor())
    assert list(Placing.objects.order_by("player").values_list("gave_up", flat=True)) == [True, False]
