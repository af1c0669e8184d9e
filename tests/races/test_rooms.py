from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from threading import Barrier

import pytest
from django.contrib.auth.models import User
from django.db import connection, connections
from django.db.models import F
from django.test import Client
from django.utils import timezone

from games import accounts, play
from games.accounts import personal_data
from games.formats import write_moves
from games.models import Deal, Game, Placing, Player, Racer, Room
from games.races import rooms, tasks
from games.solver import solve
from tests.coach.asking import ask
from tests.seat import Seat


def gather(count, game="bakers-game"):
    clients = [Client() for _ in range(count)]
    url = clients[0].post("/races/", {"game": game}).url
    for client in clients[1:]:
        client.post(url, {"do": "join"})
    return url, clients


def let_pass(**time):
    back = timedelta(**time)
    Room.objects.update(starts_at=F("starts_at") - back, ends_at=F("ends_at") - back)
    Deal.objects.update(opens_at=F("opens_at") - back, closes_at=F("closes_at") - back)
    Game.objects.update(deadline=F("deadline") - back)


def start(url, client):
    room = Room.objects.get()
    while not Room.objects.get().next_deal:
        tasks.find_deal.call_local(room.pk)
    client.post(url, {"do": "start", "number": room.number + 1})


def race(count, game="bakers-game"):
    """The room's address, each racer's seat, and a line that wins."""
    url, clients = gather(count, game)
    start(url, clients[0])
    let_pass(seconds=6)
    room = Room.objects.get()
    opening = room.deal.opening(room.rules)
    return (
        url,
        [Seat(url + "table/", client, autoplay=False) for client in clients],
        write_moves(solve(opening).moves, opening).split(),
    )


def places():
    return list(
        Placing.objects.filter(number=Room.objects.get().number)
        .order_by("player")
        .values_list("place", flat=True)
    )


def test_first_home_wins_and_a_rematch_keeps_the_score(coach, django_capture_on_commit_callbacks):
    url, (first, second, idle), line = race(3)
    second.play(" ".join(line[:-5]))
    assert [each["progress"] for each in idle.client.get(url + "standing/").json()["racers"]] == [0, 90, 0]
    with django_capture_on_commit_callbacks(execute=True):
        first.play(" ".join(line))
    assert "You won!" in second.play(" ".join(line[-5:])).html
    assert places() == [1, 2, 3]
    replay = f"{url}replays/{Placing.objects.get(place=1).pk}/"
    assert (idle.client.get(replay).status_code, idle.client.post(replay, follow=True).status_code) == (
        302,
        200,
    )
    deal = Room.objects.get().deal
    start(url, idle.client)
    assert (Room.objects.get().number, Room.objects.get().deal != deal) == (2, True)
    assert list(Racer.objects.order_by("pk").values_list("points", flat=True)) == [1, 0, 0]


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
    assert "which is the most" in host.post("/races/", {"game": "spider"}, follow=True).text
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
    _, (first, _), line = race(2)
    first.play(" ".join(line))
    user = User.objects.create(username="ada")
    for player in Player.objects.order_by("-pk"):
        accounts.adopt(player, user)
    copy = personal_data.copy_of(Player.objects.get())
    assert ([racer["points"] for racer in copy["racers"]], len(copy["placings"])) == ([1], 2)
    personal_data.erase(Player.objects.get())
    tasks.close_rooms.call_local()
    assert not any(model.objects.exists() for model in (Racer, Placing, Room, Game))


def test_a_live_race_leads_the_lobby_and_its_table_offers_no_way_out_of_it(db):
    url, (seat, _), _ = race(2)
    assert (f'href="{url}">Go to the race' in seat.client.get("/").text, "/export/" in seat.html) == (
        True,
        False,
    )
    let_pass(minutes=11)
    assert "Go to the race" not in seat.client.get("/").text
