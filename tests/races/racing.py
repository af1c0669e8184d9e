"""Setting up rooms and races."""

from datetime import timedelta

from django.db.models import F
from django.test import Client

from games.formats import write_moves
from games.models import Deal, Game, Placing, Racer, Room
from games.races import tasks
from games.solver import solve
from tests.markup import collapsed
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
    Game.objects.update(deadline=F("deadline") - back, played_at=F("played_at") - back)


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


def points():
    return list(Racer.objects.order_by("player").values_list("points", flat=True))


def phase(url):
    return Client().get(url + "standing/").json()["phase"]


def page(client, url, **post):
    return collapsed((client.post(url, post, follow=True) if post else client.get(url)).text)
