import html
import re

import pytest
from django.test import Client

from games.models import Player
from games.players import preferences

pytestmark = pytest.mark.django_db


def page_attributes(client):
    return client.get("/freecell/1/").text.split("<html")[1].split(">")[0]


def test_settings_are_remembered_for_each_player(client):
    client.post("/settings/", {**preferences.DEFAULTS, "four_colour": "on", "felt": "wine"})
    assert Player.objects.get().preferences == {"four_colour": True, "felt": "wine"}
    assert 'data-four-colour="on"' in page_attributes(client)
    assert 'data-felt="wine"' in page_attributes(client)
    assert "four-colour" not in page_attributes(Client())


def test_sounds_are_off_and_autoplay_on_by_default(client):
    assert "data-sounds" not in page_attributes(client)
    assert 'data-autoplay="on"' in page_attributes(client)


def test_a_bad_setting_is_named_and_nothing_is_saved(client):
    response = client.post("/settings/", {"felt": "tartan"})
    assert (response.status_code, "tartan is not one of" in response.text) == (400, True)
    assert not Player.objects.exists()


@pytest.mark.parametrize(
    ("back", "target"),
    [("/freecell/1/", "/freecell/1/"), ("//example.org/", "/settings/"), ("x", "/settings/")],
)
def test_saving_returns_only_to_this_site(client, back, target):
    assert client.post("/settings/", {"next": back}).url == target


def test_an_older_page_overwrites_only_what_was_changed_on_it(client):
    was = html.unescape(re.search(r'name="was"\s+value="([^"]*)"', client.get("/settings/").text)[1])
    client.post("/settings/", {"only": "theme", "theme": "dark"})
    ticked = {name: value for name, value in preferences.DEFAULTS.items() if value}
    client.post("/settings/", {**ticked, "was": was, "back": "red"})
    assert Player.objects.get().preferences == {"theme": "dark", "back": "red"}


def test_without_javascript_save_returns_to_the_game(client):
    page = client.get("/settings/?next=/yukon/7/").text
    back = re.search(r'name="next"\s+value="([^"]*)"', page)[1]
    assert client.post("/settings/", {"next": back, "felt": "wine"}).url == "/yukon/7/"
