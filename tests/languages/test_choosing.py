import re

import pytest
from django.contrib.auth.models import User
from django.test import Client

from cardsite.config.languages import offered
from games.models import Player
from tests.languages.pseudo import CODE, disguised

pytestmark = pytest.mark.usefixtures("with_pseudo")


def lang(client, path="/pairs/"):
    return re.search('<html[^>]* lang="(.*?)"', client.get(path).text, re.S)[1]


def choose(client, language, back=""):
    return client.post("/language/", {"language": language, "next": back})


def signed_in(client):
    client.post("/account/sign-in/", {"username": "Ada", "password": "a long enough phrase"})
    assert "_auth_user_id" in client.session
    return client


@pytest.mark.parametrize(
    ("accepted", "shown"),
    [("uk-UA,en;q=0.5", CODE), ("en-US,uk;q=0.5", "en-GB"), ("tlh", "en-GB"), ("?", "en-GB")],
)
@pytest.mark.parametrize("path", ["/pairs/", "/offline/", "/no/such/page/at/all/"])
def test_the_language_is_the_browsers(accepted, shown, path):
    client = Client(headers={"Accept-Language": accepted})
    assert lang(client, path) == shown
    assert {"Accept-Language", "Cookie"} <= set(client.get(path)["Vary"].split(", "))


def test_a_choice_returns_to_the_page_and_lasts_until_it_is_given_back(client):
    page = client.get("/language/", headers={"Referer": "http://testserver/klondike/3/?draw=3"}).text
    assert 'value="/klondike/3/?draw=3"' in page
    assert "model-translated" in page
    assert choose(client, CODE, "/klondike/3/?draw=3").url == "/klondike/3/?draw=3"
    assert lang(client) == CODE
    assert not Player.objects.exists()
    assert choose(client, "tlh").status_code == 400
    assert choose(client, "auto", "//elsewhere.example/").url == "/"
    assert lang(client) == "en-GB"


@pytest.mark.parametrize("chooses_first", [True, False])
def test_an_accounts_choice_follows_it_to_another_browser(client, chooses_first):
    User.objects.create_user("Ada", password="a long enough phrase")
    if chooses_first:
        choose(client, CODE)
    signed_in(client)
    if not chooses_first:
        choose(client, CODE)
    assert lang(signed_in(Client())) == CODE


def test_a_page_loads_only_its_own_languages_strings(client):
    assert "words.js" not in client.get("/pairs/").text.replace("common/words.js", "")
    choose(client, CODE)
    [address] = re.findall(r'src="(/words\.js[^"]*)"', client.get("/pairs/").text)
    reply = Client().get(address.replace("&amp;", "&"))
    assert ascii(disguised("Copied."))[1:-1] in reply.text
    assert "Skip to the content" not in reply.text
    assert "immutable" in reply["Cache-Control"]
    assert "Cookie" not in reply.get("Vary", "")


def test_the_service_worker_changes_with_the_language_so_that_the_offline_page_does(client):
    english = client.get("/service-worker.js").text
    choose(client, CODE)
    assert client.get("/service-worker.js").text != english


def test_a_language_is_offered_once_it_has_a_catalogue(tmp_path):
    for locale in ("pt_BR", "es"):
        (tmp_path / locale / "LC_MESSAGES").mkdir(parents=True)
    (tmp_path / "pt_BR" / "LC_MESSAGES" / "django.mo").touch()
    assert offered(tmp_path) == [("en-gb", "English"), ("pt-br", "Português Brasileiro")]
