from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.contrib.auth.models import User
from django.db import connection, connections
from django.test import Client
from django.utils import timezone
from django.utils.html import escape

from games import accounts, play
from games.accounts import personal_data
from games.deals import dealing
from games.engine.catalogue import GAMES
from games.models import Deal, Game, Placing, Player, Racer, Room
from games.races import rooms, tasks
from tests.coach.asking import ask
from tests.races.racing import gather, let_pass, places, points, race, start


def test_at_the_time_limit_most_progress_wins_and_a_late_move_does_not_count(coach):
    url, (first, second), line = race(2)
    first.play(line[0])
    second.play(" ".join(line[:-1]))
    let_pass(minutes=10)
    assert (second.post(move=line[-1]).status_code, "time limit" in second.state["words"]) == (422, True)
    assert first.client.get(url + "standing/").json()["phase"] == "waiting"
    assert places() == [2, 1]


def test_nothing_shows_the_cards_before_the_start(coach):
    url, (host, _) = gather(2, "freecell")
    start(url, host)
    deal = Room.objects.get().deal
    for page in (url, url + "table/", url + "standing/", "/races/", "/", "/games/", "/account/data/"):
        text = host.get(page, follow=True).text
        assert deal.slug not in text
        assert page == "/" or "data-card" not in text
    token = f"freecell/shuffle/{deal.slug}/"
    for page in (
        f"/{token}",
        f"/leaderboard/{token}",
        f"/export/{token}",
        f"/solve/{token}",
        f"/coach/{token}",
        url + "table/",
    ):
        assert [
            "data-card" in send(page, {"version": 0, "move": "1a"}).text for send in (host.get, host.post)
        ] == [False] * 2


def test_a_race_has_no_pause_coach_export_or_second_game_and_its_clock_is_the_servers(coach):
    _, (seat, _), line = race(2, "klondike")
    deal = seat.play(line[0]).game.deal
    assert (seat.post(do="pause").status_code, ask(seat)["state"]) == (422, "refused")
    assert seat.client.get(f"/export/klondike/shuffle/{deal.slug}/").status_code == 403
    assert Client().get(deal.url()).status_code == 403
    seat.post(do="away")
    assert (seat.game.away, seat.game.elapsed_ms >= 1000) == (False, True)


def test_no_post_claims_a_place(coach):
    url, (seat, _), _ = race(2)
    claims = {"place": 1, "progress": 1000, "status": "won", "points": 9, "number": 1}
    for action in ("win", "finish", "start", "end"):
        for page in (url, url + "standing/"):
            seat.client.post(page, claims | {"do": action})
        seat.post(do=action, **claims)
    assert (Room.objects.get().is_racing, places(), Racer.objects.filter(points__gt=0).count()) == (
        True,
        [],
        0,
    )


@pytest.mark.django_db(transaction=True)
def test_two_finishes_at_once_give_one_winner(coach):
    _, seats, line = race(2)
    for seat in seats:
        seat.play(" ".join(line[:-1]))
    together = Barrier(2)

    def finish(seat):
        together.wait()
        seat.play(line[-1])
        connections.close_all()

    if connection.vendor == "sqlite":
        # The tests' SQLite is in memory, where threads cannot wait for each other. Each read is made first.
        games = [seat.game for seat in seats]
        for game in games:
            play.move(game, line[-1])
    else:
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(finish, seats))
    assert sorted(places()) == [1, 2]
    assert sorted(Racer.objects.values_list("points", flat=True)) == [0, 1]


def test_forms_sent_twice_make_one_room_one_racer_and_one_race(coach):
    client = Client()
    assert client.post("/races/").url == client.post("/races/").url
    url, other = Room.objects.get().get_absolute_url(), Client()
    assert "needs two players" in client.post(url, {"do": "start"}, follow=True).text
    for _ in range(2):
        other.post(url, {"do": "join"})
    start(url, client)
    started = Room.objects.values().get()
    other.post(url, {"do": "start", "number": 1})
    assert (Racer.objects.count(), Room.objects.values().get()) == (2, started)


def test_rooms_are_limited_names_stay_text_and_unused_rooms_close(coach, monkeypatch):
    monkeypatch.setattr(rooms, "MOST_RACERS", 2)
    monkeypatch.setattr(rooms, "MOST_ROOMS", 1)
    url, (host, guest, late) = gather(3)
    assert "This room is full" in late.get(url).text
    assert "Leave one of your race rooms" in host.post("/races/", {"game": "spider"}, follow=True).text
    guest.post("/account/", {"name": "</script><b>"})
    assert "</script><b>" not in host.get(url).text
    tasks.close_rooms.call_local()
    assert Room.objects.count() == 1
    Room.objects.update(used_at=timezone.now() - timedelta(days=2))
    tasks.close_rooms.call_local()
    assert host.get(url).status_code == 404


def test_the_last_to_leave_closes_the_room(coach):
    url, clients = gather(2)
    assert [client.post(url, {"do": "leave"}) and Room.objects.count() for client in clients] == [1, 0]


def test_merging_downloading_and_deleting_cover_races(coach):
    _, (first, second), line = race(2)
    first.play(" ".join(line))
    second.play(f"{line[0]} give-up")
    user = User.objects.create(username="ada")
    for player in Player.objects.order_by("-pk"):
        accounts.adopt(player, user)
    copy = personal_data.copy_of(Player.objects.get())
    assert ([racer["points"] for racer in copy["racers"]], len(copy["placings"])) == ([1], 2)
    personal_data.erase(Player.objects.get())
    tasks.close_rooms.call_local()
    assert not any(model.objects.exists() for model in (Racer, Placing, Room, Game, Deal))


def test_a_live_race_leads_the_lobby_and_its_table_offers_no_way_out_of_it(db):
    url, (seat, _), _ = race(2)
    assert (f'href="{url}">Go to the race' in seat.client.get("/").text, "/export/" in seat.html) == (
        True,
        False,
    )
    let_pass(minutes=11)
    assert "Go to the race" not in seat.client.get("/").text


def test_deals_of_closed_rooms_are_swept_unless_something_holds_them(coach):
    url, seats, line = race(2)
    played = seats[0].play(line[0]).game.deal
    let_pass(minutes=11)
    seats[0].client.get(url)
    start(url, seats[0].client)
    while not Room.objects.get().next_deal:
        tasks.find_deal.call_local(Room.objects.get().pk)
    tasks.close_rooms.call_local()
    assert Deal.objects.count() == 3
    for seat in seats:
        seat.client.post(url, {"do": "leave"})
    numbered = dealing.stored(dealing.numbered(GAMES["freecell"], 1))
    tasks.close_rooms.call_local()
    assert set(Deal.objects.all()) == {played, numbered}


def test_a_room_for_which_no_winnable_deal_is_found_can_still_race(coach):
    url, (host, _) = gather(2)
    assert "still looking" in host.post(url, {"do": "start"}, follow=True).text
    Room.objects.update(used_at=timezone.now() - tasks.SEARCHED_FOR)
    assert (host.get(url + "standing/").json()["ready"], tasks.without_a_deal().exists()) == (True, False)
    assert "may be impossible" in host.post(url, {"do": "start"}, follow=True).text


def test_a_hidden_players_name_and_replay_are_theirs_alone(coach):
    url, (hidden, other), line = race(2)
    player = hidden.play(" ".join(line)).game.player
    accounts.set_hidden(player, True)
    for path in (url, url + "standing/", url + "table/"):
        assert player.name not in other.client.get(path).text
    other.play(f"{line[0]} give-up")
    replay = f"{url}replays/{Placing.objects.get(player=player).pk}/"
    seen, own = other.client.get(url).text, hidden.client.get(url).text
    assert ("Hidden player" in seen, player.name in seen, replay in seen) == (True, False, False)
    assert (player.name in own, replay in own) == (True, True)
    assert [seat.client.post(replay, follow=True).status_code for seat in (other, hidden)] == [404, 200]


def test_a_deleted_racer_leaves_no_trace_and_does_not_hold_the_race(coach):
    url, (deleted, other), line = race(2)
    player = deleted.play(line[0]).game.player
    other.play(" ".join(line))
    personal_data.erase(player)
    assert other.client.get(url + "standing/").json()["phase"] == "waiting"
    seen = other.client.get(url).text
    assert (player.name in seen, "Start a rematch" in seen, points()) == (False, False, [1])
    assert not Room.objects.get().is_racing


def test_every_game_in_the_menu_makes_a_room(db, monkeypatch):
    monkeypatch.setattr(rooms, "MOST_ROOMS", len(GAMES))
    client = Client()
    menu = client.get("/races/").text
    for key, rules in GAMES.items():
        assert f'value="{key}"' in menu
        assert escape(f"{rules.name} race") in client.post("/races/", {"game": key}, follow=True).text
