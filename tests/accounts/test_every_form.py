"""Every form of the site, sent twice and sent late. What the page then says must be so in the database."""

import re
from collections.abc import Callable
from typing import NamedTuple

import pytest
from django.contrib.auth.models import User
from django.test import Client, RequestFactory
from django.views.generic import RedirectView

from games.background import presence
from games.engine import deal, rules_for, shuffled
from games.models import Assistance, Challenge, Deal, Game, Player, Racer
from games.races import challenges
from games.views.common.visitor import player_of
from tests.leaderboard.wins import words
from tests.routes import routes
from tests.seat import Seat, board_url

from .people import PASSWORD, lose, sign_up, win
from .post import delivered, latest_link, sign_up_and_confirm
from .sending import OpenForm, expire_sign_in

NEW_PASSWORD = "a fresh deck of cards"
NEW = {"new_password1": NEW_PASSWORD, "new_password2": NEW_PASSWORD}
FREECELL = deal(rules_for("freecell"), 1)


class Form(NamedTuple):
    page: str | Callable  # or a function of the browser that prepares the page and gives its address
    typed: dict
    is_done: Callable  # given Ada's player as it was before; true if the form has acted just once
    says: str = ""  # a pattern for what the page may say only if that is so
    signed_in: bool = True  # whether Ada has an account and is signed in when the page is opened
    needs_sign_in: bool = True  # whether it must do nothing once that has expired
    name: str | None = None


def account():
    return User.objects.filter(username="Ada").first()


def has_new_password(_):
    return account().check_password(NEW_PASSWORD)


def is_marked(ada):
    return Assistance.objects.filter(player=ada).count() == 1


def is_in_a_room(ada):
    return Racer.objects.filter(player=ada).count() == 1


def has_moved(ply):
    return lambda ada: [game.ply for game in Game.objects.filter(player=ada).in_progress()] == [ply]


def game_in_progress(client):
    return Seat("/freecell/617/", client).play("2a").state["url"]


def sign_in_page(_):
    sign_up("Ada")
    return "/account/sign-in/"


def reset_link(client):
    sign_up_and_confirm()
    client.post("/account/reset/", {"email": "ada@example.org"})
    return latest_link()


def with_an_old_address(_):
    User.objects.update(email="old@example.org")
    return "/account/"


def saved_games(client):
    game_in_progress(client)
    return "/games/"


def owns_the_guests_game(_):
    return [game.player.user_id and game.player.name for game in Game.objects.all()] == ["Ada"]


FORMS = {
    "account": Form(
        "/account/",
        {"name": "Grace"},
        lambda ada: Player.objects.filter(pk=ada.pk, name="Grace").exists(),
        "Your name is changed",
    ),
    "sign-up": Form(
        "/account/sign-up/",
        {"username": "Ada", "password1": PASSWORD, "password2": PASSWORD},
        owns_the_guests_game,
        "Your account is ready, and your games are in it|already signed in as Ada",
        signed_in=False,
    ),
    "sign-in": Form(
        sign_in_page,
        {"username": "Ada", "password": PASSWORD},
        owns_the_guests_game,
        "Any games from this browser are in your account|already signed in as Ada",
        signed_in=False,
    ),
    "sign-out": Form(
        "/account/",
        {},
        lambda ada: ada.client.get("/account/").wsgi_request.user.is_anonymous,
        "You are signed out|You were already signed out",
        needs_sign_in=False,
    ),
    "change-email": Form(
        "/account/email/",
        {"email": "new@example.org", "password": PASSWORD},
        lambda _: account().email == "new@example.org",
        "Your email address is saved",
    ),
    "ask-for-link": Form(
        with_an_old_address,
        {},
        lambda _: [sent.to for sent in delivered()] == [["old@example.org"]],
        "is on its way|was sent one lately",
    ),
    "change-password": Form(
        "/account/password/",
        {"old_password": PASSWORD} | NEW,
        has_new_password,
        "password has (already )?been changed",
    ),
    "ask-for-reset": Form(
        "/account/reset/",
        {"email": "ada@example.org"},
        lambda _: {to for sent in delivered() for to in sent.to} == {"ada@example.org"},
        "is on its way",
        needs_sign_in=False,
    ),
    "reset-password": Form(reset_link, NEW, has_new_password, "sign in with that", signed_in=False),
    "delete-data": Form(
        "/account/delete/",
        {"password": PASSWORD},
        lambda _: not (account() or Player.objects.exists() or Game.objects.exists()),
        "All your data is deleted|has already been deleted",
    ),
    "replay": Form(
        lambda _: win().game.win.get_absolute_url(), {}, is_marked, "Download moves Play this deal"
    ),
    "game": Form(game_in_progress, {"move": "2b"}, has_moved(2)),
    "deal-number": Form("/freecell/617/", {"move": "2a"}, has_moved(1)),
    "deal-shuffle": Form(f"/klondike/shuffle/{'a' * 20}/", {"move": "sw"}, has_moved(1)),
    "deal-custom": Form(lambda _: board_url(FREECELL), {"move": "6a"}, has_moved(1)),
    "remove-game": Form(
        saved_games, {}, lambda ada: Game.objects.filter(player=ada, removed=True).count() == 1, "was removed"
    ),
    "coach": Form(game_in_progress, {"ask": "hint"}, is_marked),
    "coach-at-deal": Form("/freecell/617/", {"ask": "hint"}, is_marked),
    "review": Form(
        lambda client: lose(client, "freecell", 1).state["url"] + "review/", {}, is_marked, name="review"
    ),
    "analysis": Form("/analysis/", {"game": "freecell", "number": "617"}, is_marked),
    "analysis-board": Form("/analysis/freecell/number/617/", {"add": ""}, is_marked),
    "solve": Form("/solve/", {"game": "freecell", "number": "617"}, is_marked),
    "export": Form("/export/klondike/number/3/", {"reveal": "1"}, is_marked),
    "play-deck": Form(
        "/decks/?sample=1",
        {"cards": " ".join(card.code for card in shuffled(1))},
        lambda _: Deal.objects.filter(source="custom").count() == 1,
        needs_sign_in=False,
    ),
    "settings": Form(
        "/settings/",
        {"felt": "blue"},
        lambda ada: Player.objects.get(pk=ada.pk).preferences.get("felt") == "blue",
        "Your settings are saved",
    ),
    "star": Form("/", {"star": "golf"}, lambda ada: ada.starred.count() == 1),
    "learn": Form("/freecell/learn/", {"move": "1a"}, has_moved(1)),
    "races": Form("/races/", {"game": "freecell"}, is_in_a_room),
    "room": Form(lambda _: Client().post("/races/", {"game": "freecell"}).url, {"do": "join"}, is_in_a_room),
    "challenge": Form(
        lambda _: challenges.link_to(win().game.win),
        {},
        lambda ada: Challenge.objects.filter(player=ada).count() == 1,
    ),
}
# Routes that take posts and are not sent here, each with the reason.
LEFT_OUT = {
    "puzzle": "the table's form and view",
    "race-table": "the table's form and view",
    "race-replay": "it only marks the deal, as a replay does",
    "compare": "the replay's form, for two wins",
    "shorter-way": "it only marks the deal, as a review does",
    "try-again": "it only stores a board, as pasting one does",
    "deal-choice": "a part of the settings",
    "language": "a part of the settings",
    "replay-moves": "the replay's form and view, under its other button",
    "solution": "the analysis board, at an older address",
    "step-through": "the export's form, under its other button",
    "download-marks": "it stores nothing",
    "boards": "it shows a board, or stores it as play-deck does a deck",
    "decks": "it stores nothing",
    "play": "it only leads to a deal",
    "new-deal": "it only leads to a deal",
}


def takes_posts(view):
    if view_class := getattr(view, "view_class", None):
        return hasattr(view_class, "post") and not issubclass(view_class, RedirectView)
    return "POST" in view(RequestFactory().generic("TRACE", "/")).get("Allow", "")


def test_every_route_that_takes_a_post_is_sent_here_or_left_out_with_a_reason():
    assert {name for name, view in routes().items() if takes_posts(view)} == FORMS.keys() | LEFT_OUT.keys()


@pytest.fixture(autouse=True)
def _worker_is_on_its_way(monkeypatch):
    monkeypatch.setenv(presence.SUPERVISED, "1")


def opened(route, settings):
    """Ada, who has lost one game, and the form that she has filled in."""
    settings.MAIL_IS_CONFIGURED, form = True, FORMS[route]
    client = lose().client
    if form.signed_in:
        sign_up_and_confirm("Ada", client)
    ada = player_of(client.get("/account/").wsgi_request)
    ada.client = client
    page = form.page(client) if callable(form.page) else form.page
    sent = OpenForm(client, page, route, form.typed, form.name)
    assert not form.is_done(ada)
    return ada, form, sent


@pytest.mark.parametrize("first", ["send", "send_and_drop_the_reply"])
@pytest.mark.parametrize("route", FORMS)
def test_sent_twice_it_acts_once_and_says_so(route, first, settings):
    ada, form, sent = opened(route, settings)
    assert getattr(sent, first)().status_code < 400
    response = sent.send()
    # A table answers a repeated move with 409, and the game as it stands.
    assert response.status_code in (200, 409)
    assert form.is_done(ada)
    assert re.search(form.says, words(response)), words(response)
    assert not re.search(r'<p class="note error"(?![^>]* hidden)', response.text)


@pytest.mark.parametrize("route", [name for name, form in FORMS.items() if form.signed_in])
def test_sent_after_its_sign_in_has_expired_it_claims_only_what_happened(route, settings):
    ada, form, sent = opened(route, settings)
    expire_sign_in(ada.client)
    response = sent.send()
    assert response.status_code in (200, 404, 409)
    assert form.is_done(ada) != form.needs_sign_in
    if form.says:
        assert bool(re.search(form.says, words(response))) != form.needs_sign_in, words(response)
    if form.says and form.needs_sign_in:
        assert re.search("Sign in, then try again|sign in first", words(response))
        assert not Player.objects.filter(user=None).exclude(games__status="won").exists()
