"""Under the pseudo-language, no page shows a Latin word, and no number that a program reads has a comma."""

import re
from collections import Counter
from html.parser import HTMLParser
from random import Random
from urllib.parse import urljoin, urlsplit

import pytest
from django.test import Client
from django.urls import resolve

from games.engine import deal, legal_moves
from games.engine.catalogue import GAMES, families
from games.engine.text import move_text
from games.models import Placing, Win
from games.players import identity
from tests.accounts.people import lose, sign_up, try_signing_in, win
from tests.accounts.post import delivered
from tests.coach.asking import answer
from tests.languages.catalogues import ROOT
from tests.languages.pseudo import CODE, disguised
from tests.puzzles.samples import stored_puzzle
from tests.races.racing import race
from tests.seat import Seat
from tests.worker import coach  # noqa: F401

pytestmark = pytest.mark.usefixtures("with_pseudo")

SPOKEN = {"aria-label", "aria-valuetext", "title", "alt", "label"}
# What they hold is for programs, or is typed as it stands.
VERBATIM = {"script", "pre", "code", "kbd", "textarea"}
NOT_ENGLISH = re.compile(r"https?://\S+|Cardsite|Game \d+: .*|sample-decks\.txt|\b[0-9a-f]{5}\b|^Infinity$")
# Addresses that no page links to.
UNLINKED = (
    *("/offline/", "/no/such/page/here/", "/freecell/0/", "/freecell/1/?scoring=1", "/boards/"),
    *("/decks/?sample=1", "/pairs/?hand=7s+5h+7d", "/pairs/?hand=7s+7s", "/account/reset/1/2/", "/you/"),
    *("/account/email/confirm/1/", "/analysis/freecell/number/617/", "/?q=1", "/pyramid/learn/"),
    *(f"/{key}/rules/" for key in GAMES),
)
TEMPLATES = ROOT / "templates"
PAGES = {
    str(each.relative_to(TEMPLATES)) for each in TEMPLATES.rglob("*.html") if "{% extends" in each.read_text()
}


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.texts, self.links, self.misread, self.verbatim = [], [], [], None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        found = {name: value or "" for name, value in attributes}
        if tag in VERBATIM or (tag != "html" and "lang" in found):
            self.verbatim = self.verbatim or tag
        self.links += [found["href"]] if tag == "a" and "href" in found else []
        for name, value in found.items():
            is_sentence = name.startswith("data-") and re.match(r"[А-Я]|[A-Z][a-z]+( |\.|$)", value)
            is_shown = name == "content" and "description" in found.get("name", found.get("property", ""))
            if name in SPOKEN or is_shown or (is_sentence and not name.startswith("data-key")):
                self.texts.append(value)
            elif re.fullmatch(r"-?\d+[,\xa0]\d+%?", value):
                self.misread.append(f"{name}={value}")

    def handle_endtag(self, tag):
        self.verbatim = None if tag == self.verbatim else self.verbatim

    def handle_data(self, text):
        self.texts += [] if self.verbatim else [text]

    @property
    def faults(self):
        texts = (" ".join(NOT_ENGLISH.sub("", text).split()) for text in self.texts)
        return {text for text in texts if re.search("[A-Za-z][a-z]{2}", text)} | set(self.misread)


def reader(client=None):
    client = client or Client()
    client.cookies["language"] = CODE
    return client


@pytest.fixture(autouse=True)
def _names_are_not_english(monkeypatch):
    numbers = iter(range(1000))
    monkeypatch.setattr(identity, "generated_name", lambda: f"Гость {next(numbers)}")


def crawl(client, addresses, worker, each_route):
    """The faults of each page, and the templates that were used."""
    waiting, seen, visits, faults, reached = list(addresses), set(addresses), Counter(), {}, set()
    for address in waiting:
        reply = client.get(address, follow=True)
        if worker.work():
            faults |= dict.fromkeys(Page(reply.text).faults, address)
            reached |= {each.name for each in reply.templates}
            reply = client.get(address, follow=True)
        if not reply.get("Content-Type", "").startswith("text/html"):
            continue
        page = Page(reply.text)
        faults |= dict.fromkeys(page.faults, address)
        reached |= {each.name for each in reply.templates}
        for link in (urljoin(reply.wsgi_request.path, each).partition("#")[0] for each in page.links):
            if link.startswith("/") and not link.startswith("/static/") and link not in seen:
                seen.add(link)
                visits[route := resolve(urlsplit(link).path).url_name] += 1
                waiting += [link] * (visits[route] <= each_route)
    return faults, reached


def test_the_check_sees_english_and_a_misread_number():
    page = Page('<p>Ход <b>Undo</b><code>solve</code></p><i aria-label="Menu" x="1,5" data-words="Paused.">')
    assert page.faults == {"Undo", "Menu", "x=1,5", "Paused."}


@pytest.mark.slow
def test_every_page(coach, settings):  # noqa: F811
    settings.MAIL_IS_CONFIGURED = True
    room, (racer, rival), line = race(2)
    client = reader(racer.client)
    racer.play(" ".join(line))
    rival.play(f"{line[0]} give-up")
    client.post("/settings/", {"autoplay": "on", "only": "autoplay"})
    ended = [win(client), lose(client), win()]
    sign_up("Ада", client)
    Seat(stored_puzzle().get_absolute_url(), client).play("1a give-up")
    reviews = [seat.state["url"] + "review/" for seat in ended[:2]]
    for review in reviews:
        client.post(review)
    starts = ["/", room, *(seat.state["url"] for seat in (racer, *ended[:2])), *reviews, *UNLINKED]
    first, second = Win.objects.filter(deal__variant="bakers-game").order_by("pk")
    client.post(replay := f"{room}replays/{Placing.objects.earliest('pk').pk}/")
    starts += [replay, f"/replays/compare/?win={first.pk}&against={second.pk}", "/puzzles/next/?game=gaps"]
    faults, reached = crawl(client, starts, coach, 3)
    as_guest, more = crawl(reader(), ["/account/", room, "/statistics/", first.get_absolute_url()], coach, 1)
    faults, reached = faults | as_guest, reached | more
    for reply in rare_pages(settings):
        faults |= dict.fromkeys(Page(reply.text).faults, reply.wsgi_request.path)
        reached |= {each.name for each in reply.templates}
    assert (faults, sorted(PAGES - reached)) == ({}, [])


def rare_pages(settings):
    client = reader()
    for _ in range(5):
        yield try_signing_in(client, "Ада", "не тот")
    yield client.get("/eight-off/next/?from=900")
    # A win begins a streak, which help would end.
    win(client)
    Seat("/bakers-game/3/", client).play("1a")
    yield client.post("/analysis/", {"game": "bakers-game", "number": "3"})
    settings.MAIL_IS_CONFIGURED, settings.MEMBERS_ONLY = False, True
    yield client.get("/account/reset/")
    yield client.get("/account/sign-up/")


@pytest.mark.parametrize("key", [games[0].key for games in families().values()])
def test_a_played_game_of_each_family(key):
    seat, random = Seat(f"/{key}/2/", reader()), Random(1)
    faults = Page(seat.html).faults

    def post(**fields):
        faults.update(Page(seat.post(**fields).text).faults)

    position = deal(GAMES[key], 2)
    for _ in range(10):
        if moves := legal_moves(position):
            post(move=move_text(random.choice(moves), position))
            position = seat.game.position
    for refused in ("12", "1h", "?"):
        post(move=refused)
    for control in ("undo", "redo", "redo", "pause", "undo", "resume", "restart", "give-up", "undo"):
        post(do=control)
    assert faults == set()


def test_a_hint_found_once_is_told_to_each_in_their_own_language(coach):  # noqa: F811
    assert "Move" in answer(Seat("/bakers-game/2/"), coach)["words"]
    reply = answer(Seat("/bakers-game/2/", reader()), coach)
    assert disguised("Move") in reply["words"]
    assert Page(reply["html"]).faults == set()


def test_two_racers_see_one_room_in_two_languages():
    room, (one, other), line = race(2)
    reader(one.client)
    other.play(f"{line[0]} give-up")
    assert Page(one.client.get(room).text).faults == set()
    assert "Gave up" in other.client.get(room).text


def test_mail_is_in_its_readers_language(coach, settings):  # noqa: F811
    settings.MAIL_IS_CONFIGURED = True
    sign_up("Ада", reader(), email="ada@example.org")
    [mail] = delivered()
    assert disguised("Confirm your email") in mail.subject
    assert Page(mail.body).faults == set()


def test_what_programs_read_is_the_same_in_every_language():
    seat = win()
    export = "/export/bakers-game/number/2/?attempt=1&download="
    addresses = ("/leaderboard/csv/", "/leaderboard/bakers-game/2/csv/", export + "board", export + "moves")
    addresses += ("/account/data/", "/manifest.webmanifest")
    english = [seat.client.get(address) for address in addresses]
    assert {reply.status_code for reply in english} == {200}
    assert [reader(seat.client).get(each).text for each in addresses] == [reply.text for reply in english]
    assert "Game 1: " in seat.client.get("/decks/?sample=1").text
