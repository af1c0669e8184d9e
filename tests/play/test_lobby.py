"""The lobby: a player's own games first, stars, the search and its filters."""

import re
from gettext import NullTranslations
from html import unescape

import pytest

from games.engine import words as engine_words
from games.engine.catalogue import GAMES
from games.learn import finding
from games.models import Player, StarredGame
from tests.accounts.people import PASSWORD, sign_in, sign_up
from tests.markup import collapsed
from tests.seat import Seat

pytestmark = pytest.mark.django_db
FIVE = ["klondike", "freecell", "spider", "pyramid", "tripeaks"]


def games_in(html):
    return re.findall(r'class="whole" href="/([^/]+)/', collapsed(html))


def first(client):
    return games_in(client.get("/").text.partition('id="all-games"')[0])


def listed(client, **search):
    return games_in(client.get("/", search).text.partition('id="all-games"')[2])


def buttons(client):
    links = re.findall(
        r'class="button" href="([^"]+)"[^>]*aria-label="([^"]+)"', collapsed(client.get("/").text)
    )
    return {label: unescape(url) for url, label in links}


def options_dealt(client, url):
    return client.get(url).url.partition("?")[2]


def test_a_newcomer_sees_five_games_with_their_options_and_then_all(client):
    assert (first(client), sorted(listed(client))) == (FIVE, sorted(GAMES))
    assert {label: options_dealt(client, url) for label, url in buttons(client).items()} == {
        "Klondike, draw 1": "",
        "Klondike, draw 3": "draw=3",
        "Spider, 1 suit": "",
        "Spider, 2 suits": "suits=2",
        "Spider, 4 suits": "suits=4",
    }


def test_starred_games_come_first_and_then_those_lately_played(client):
    for key in ("golf", "canfield"):
        Seat(f"/{key}/1/", client).play("sw")
    client.post("/star/", {"star": "yukon"})
    assert first(client) == ["yukon", "canfield", "golf", "klondike", "freecell"]
    starred = ["yukon", "gaps", "cruel", "wasp", "golf", "penguin"]
    for key in starred:
        client.post("/star/", {"star": key})
    assert first(client) == [*starred, "canfield"]
    for _twice in range(2):
        client.post("/star/", {"unstar": "yukon"})
    assert first(client) == [*starred[1:], "canfield"]


def test_starring_keeps_the_search_and_takes_only_a_game(client):
    assert 'action="/star/?q=golf"' in client.get("/?q=golf").text
    assert client.post("/star/?q=golf", {"star": "golf"}).url == "/?q=golf#all-games"
    assert client.post("/star/", {"star": "chess"}).status_code == 404
    assert [each.variant for each in StarredGame.objects.all()] == ["golf"]


def test_stars_are_merged_at_sign_in_downloaded_and_deleted(client):
    account = sign_up("Ada")
    for browser, keys in ((account, ("golf", "gaps")), (client, ("gaps", "wasp"))):
        for key in keys:
            browser.post("/star/", {"star": key})
    sign_in("Ada", client=client)
    assert first(account) == first(client) == ["golf", "gaps", "wasp", "klondike", "freecell"]
    copy = client.get("/account/data/").json()
    assert [each["variant"] for each in copy["starred_games"]] == ["golf", "gaps", "wasp"]
    client.post("/account/delete/", {"password": PASSWORD})
    assert (StarredGame.objects.count(), Player.objects.count()) == (0, 0)


def test_a_bare_address_deals_under_the_options_last_chosen(client):
    usual = Seat("/klondike/1/", client).play("sw")
    Seat("/klondike/2/?draw=3&scoring=vegas", client).play("sw")
    assert options_dealt(client, "/klondike/") == "draw=3&passes=3&scoring=vegas"
    assert options_dealt(client, buttons(client)["Klondike, draw 1"]) == "passes=1&scoring=vegas"
    assert options_dealt(client, "/klondike/?passes=1") == "passes=1"
    assert client.get("/klondike/?number=7").url == "/klondike/7/"
    assert client.get("/play/", {"game": "klondike?draw=3", "number": 7}).url == "/klondike/7/?draw=3"
    new_deal = re.search(r'href="([^"]+)" data-key="n"', Seat(usual.state["url"], client).html)[1]
    assert options_dealt(client, new_deal) == ""


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("montana", ["gaps"]),
        (" DEMON ", ["canfield"]),
        ("idiots delight", ["aces-up"]),
        ("baker’s game", ["bakers-game", "bakers-dozen"]),
        ("free cell", ["freecell"]),
        ("Tri-Peaks", ["tripeaks"]),
        ("spider solitaire", ["spider", "spiderette"]),
        ("patience", ["klondike", "australian-patience"]),
        ("cannfield", ["canfield"]),
        ("40 thieves", ["forty-thieves"]),
        ("<b>chess\0" + "x" * 999, []),
    ],
    ids=lambda value: str(value)[:8],
)
def test_the_search_knows_other_names_and_forgives_spelling(client, typed, found):
    assert listed(client, q=typed) == found


def test_a_game_is_found_by_its_translated_name_and_by_its_english_one(monkeypatch):
    class French(NullTranslations):
        def pgettext(self, context, message):
            return {"Spider": "Araignée|also=Tarentule", "Gaps": "蒙大拿"}.get(message, message)

    monkeypatch.setattr(engine_words, "catalogue", French)
    found = [
        finding.search(GAMES.values(), typed)[0].key for typed in ("araignee", "tarentule", "spider", "大拿")
    ]
    assert found == ["spider", "spider", "spider", "gaps"]


def test_the_filters_follow_the_measured_figures(client):
    skill, luck = (set(listed(client, luck=each)) for each in ("skill", "luck"))
    short, long = (set(listed(client, length=each)) for each in ("short", "long"))
    assert skill >= {"freecell", "spider", "simple-simon"}
    assert luck >= {"golf", "pyramid", "tripeaks"}
    assert short >= {"golf", "pyramid"}
    assert long >= {"forty-thieves", "gypsy"}
    assert not {"calculation", "westcliff"} & (skill | luck)
    assert not skill & luck | short & long
    assert set(listed(client, luck="skill", length="long")) == skill & long
    assert len(listed(client, luck="x", length="")) == len(GAMES)
