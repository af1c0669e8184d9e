"""Filling a site with a little of everything, through its own pages and services."""

import re
from datetime import timedelta

from django.contrib.auth.models import Group, Permission, User
from django.db.models import F
from django.test import Client
from django.test.utils import setup_test_environment
from django.utils import timezone

from games.background import consumers
from games.deals import dealing, uploads
from games.engine import deal, legal_moves, rules_for, shuffled
from games.formats import write_moves
from games.models import ConfirmedAddress, Deal, Invitation, Player, Room, Worker
from games.races.tasks import find_deal
from games.solver import solve
from tests.accounts.people import sign_up, try_signing_in, win
from tests.puzzles.samples import ANSWER, stored_puzzle
from tests.seat import Seat, board_url
from tests.worker import Coach

GUEST_TOKEN = "0123456789abcdef" * 2
NAME = "Zoë O'Neill 森"


def fill(site):
    """The site's database is not the tests' own, so another process does the filling."""
    site.run("manage", "migrate")
    site.shell(f"from {__name__} import _fill; _fill()")
    return site


def _fill():
    setup_test_environment()
    guest, member = Client(), Client()
    guest.cookies["guest"] = GUEST_TOKEN
    challenge = re.search(r'href="(/challenges/[^"]+)"', win(guest, "eight-off", 2).html)[1]
    Seat("/freecell/617/?cells=3", guest).play("2a 2b 2c undo undo redo pause")
    Seat("/forty-thieves/4/", guest).play("6h 90 sw sw give-up")
    Seat("/klondike/3/?draw=3&scoring=vegas", guest).play("6h sw sw restart sw")
    Seat(dealing.secret_shuffle(rules_for("forty-thieves"), "a" * 20).url(), guest).play("sw sw")
    for path in ("/spider/1/?suits=2", "/pyramid/1/", "/tripeaks/1/"):
        _play_on(Seat(path, guest).play("sw"), 6).play("undo")
    # Between them they have reserves, a base rank, redeals and gaps.
    for key in ("canfield", "la-belle-lucie", "gaps", "flower-garden", "calculation"):
        first = write_moves(legal_moves(opening := deal(rules_for(key), 1))[:1], opening)
        _play_on(Seat(f"/{key}/1/", guest).play(first), 2).play("undo")

    win(member, "bakers-game", 2)
    sign_up(NAME, member)
    win(member, "klondike", 3)
    deck = dealing.from_cards(rules_for("klondike"), shuffled(5, 1)[::-1])
    Seat(uploads.keep(deck, Player.objects.get(name=NAME)).url(), member).play("sw sw undo")
    member.post("/star/", {"star": "yukon"})
    ConfirmedAddress.objects.create(user=User.objects.get(), digest="c" * 64)
    Seat(board_url(deal(rules_for("freecell"), 7)), member).play("1a 2b")
    Seat(member.get("/daily/klondike/").url, member).play("sw give-up")
    member.post("/settings/", {"shortcuts": "on"})
    _ask_the_solver(member)
    Seat("/freecell/1/", member).play("6a 6b")
    Seat(stored_puzzle().get_absolute_url(), member).play(ANSWER)
    Seat(stored_puzzle("6C").get_absolute_url(), guest).play("1a 1b 1c")
    Seat(member.post(challenge).url, member).play("2h")
    _race(member, guest)
    _administer()


def _play_on(seat, count):
    for _ in range(count):
        position = seat.game.position
        seat.play(write_moves([next(iter(legal_moves(position)))], position))
    return seat


def _ask_the_solver(client):
    consumers.load_tasks()
    Worker.objects.create(name="sample", seen_at=timezone.now())
    client.post("/coach/freecell/number/1/", {"ask": "hint"})
    client.post("/solve/", {"game": "freecell", "number": "2"})
    Coach().work()


def _race(winner, loser):
    url = winner.post("/races/", {"game": "bakers-game"}).url
    loser.post(url, {"do": "join"})
    while not (room := Room.objects.get()).next_deal:
        find_deal.call_local(room.pk)
    winner.post(url, {"do": "start"})
    countdown = timedelta(seconds=10)
    Room.objects.update(starts_at=F("starts_at") - countdown)
    Deal.objects.update(opens_at=F("opens_at") - countdown)
    Seat(f"{url}table/", loser).play("1a give-up")
    opening, seat = room.next_deal.opening(room.rules), Seat(f"{url}table/", winner, autoplay=False)
    for move in write_moves(solve(opening).moves, opening).split():
        if seat.state["status"] == "playing":
            seat.play(move)


def _administer():
    owner, client = User.objects.create_superuser("owner"), Client()
    client.force_login(owner, "django.contrib.auth.backends.ModelBackend")
    permission = Permission.objects.get(codename="view_game")
    client.post("/admin/auth/group/add/", {"name": "Moderators", "permissions": [permission.pk]})
    Invitation.objects.create(note="The class of 4B")
    owner.groups.add(Group.objects.get())
    owner.user_permissions.add(permission)
    try_signing_in(Client(), NAME, "a wrong password")
