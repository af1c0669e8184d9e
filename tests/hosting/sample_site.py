"""Filling a site with a little of everything, through its own pages and services."""

from django.contrib.auth.models import Group, Permission, User
from django.test import Client
from django.test.utils import setup_test_environment

from games.deals import dealing
from games.engine import deal, rules_for, shuffled
from tests.accounts.people import sign_up, try_signing_in, win
from tests.seat import Seat, board_url

GUEST_TOKEN = "0123456789abcdef" * 2
NAME = "Zoë O'Neill 森"


def fill(site, solver=True):
    """The site's database is not the tests' own, so another process does the filling."""
    site.run("manage", "migrate")
    site.shell(f"from {__name__} import _fill; _fill({solver})")
    return site


def _fill(solver):
    setup_test_environment()
    guest, member = Client(), Client()
    guest.cookies["guest"] = GUEST_TOKEN
    win(guest, "eight-off", 2)
    Seat("/freecell/617/?cells=3", guest).play("2a 2b 2c undo undo redo pause")
    Seat("/forty-thieves/4/", guest).play("6h 90 sw sw give-up")
    Seat("/klondike/3/?draw=3&scoring=vegas", guest).play("6h sw sw restart sw")
    Seat(dealing.secret_shuffle(rules_for("forty-thieves"), "a" * 20).url(), guest).play("sw sw")

    win(member, "bakers-game", 2)
    sign_up(NAME, member)
    win(member, "klondike", 3)
    Seat(dealing.from_cards(rules_for("klondike"), shuffled(5, 1)[::-1]).url(), member).play("sw sw undo")
    Seat(board_url(deal(rules_for("freecell"), 7)), member).play("1a 2b")
    Seat(member.get("/daily/klondike/").url, member).play("sw give-up")
    member.post("/settings/", {"shortcuts": "on"})
    member.post("/coach/freecell/number/1/", {"ask": "hint"})
    if solver:
        _ask_the_solver(member)
    Seat("/freecell/1/", member).play("6a 6b")
    _administer()


def _ask_the_solver(client):
    from games.coach.worker import Coach

    coach = Coach("sample")
    coach._report()
    client.post("/coach/freecell/number/1/", {"ask": "hint"})
    client.post("/solve/", {"game": "freecell", "number": "2"})
    coach.work()


def _administer():
    owner, client = User.objects.create_superuser("owner"), Client()
    client.force_login(owner, "django.contrib.auth.backends.ModelBackend")
    permission = Permission.objects.get(codename="view_game")
    client.post("/admin/auth/group/add/", {"name": "Moderators", "permissions": [permission.pk]})
    owner.groups.add(Group.objects.get())
    owner.user_permissions.add(permission)
    try_signing_in(Client(), NAME, "a wrong password")
