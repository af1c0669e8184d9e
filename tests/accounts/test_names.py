import pytest
from django.core.exceptions import ValidationError
from django.test import Client
from hypothesis import given
from hypothesis import strategies as st

from games.models import Player
from games.players.names import name_key, tidy_name

from .people import lose, sign_in, sign_up


def rename(name, client=None):
    return (client or Client()).post("/account/", {"name": name})


@pytest.mark.parametrize(
    "name",
    ["Zoë O’Brien", "李", "हिन्दी नाम", "علی\u200cرضا", "שָׁלוֹם", "ｗｉｄｅ", "👩\u200d👩\u200d👧", "=1+1"],
)
def test_any_script_is_a_name_to_sign_up_and_in_with(name):
    sign_up(name)
    assert Player.objects.get().name == name
    assert f"<h1><bdi>{name}</bdi></h1>" in sign_in(name).get("/account/").text


@pytest.mark.parametrize(
    "twin",
    [
        "ZOË STRASSE",
        "zoëstraße",
        " Zoë \xa0 Straße",
        "Ｚｏë\u3000Ｓｔｒａßｅ",
        "Zoe\u0308 Straße",
        "Zoe\u200b\u0308 Straße",
        "Zoë\u3164Straße\ufe0f",
        "Zoë Stra\xadße\U000e0041",
        "Zoë\u2800Straße\u200f",
    ],
)
def test_a_look_alike_is_refused(twin):
    assert rename("Zoë Straße").status_code == 302
    assert "Another player has this name, or one that looks like it" in rename(twin).text
    assert Player.objects.count() == 1


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("Ada\u202eecalevol", "U+202E"),
        ("\u2067Ada", "U+2067"),
        ("Ada\nLovelace", "U+000A"),
        ("Ada\x1b[31m", "U+001B"),
        ("Ada\x00", "Null characters"),
        ("\u3164\u200b", "can be seen"),
        ("\u0301", "can be seen"),
        ("   ", "required"),
        ("A" * 41, "this has 41"),
        ("\ufdfa" * 3, "this has 54"),
        ("x" + "\u0301" * 7, "accents or marks"),
    ],
)
def test_a_bad_name_is_refused_with_its_cause(name, cause):
    assert cause in rename(name).text
    assert not Player.objects.exists()


def test_a_player_may_respell_their_own_name(client):
    for name in ("ada", "A  da"):
        assert rename(name, client).status_code == 302
    assert Player.objects.get().name == "A da"


def test_the_first_name_of_an_account_stays_its_own():
    client = sign_up("Ada")
    rename("Countess", client)
    assert "Another player has this name" in rename("ADA").text
    assert rename("Ada", client).status_code == 302


def test_a_name_is_text_on_the_pages():
    seat = lose()
    rename('<b id="x">{{ 1 }}', seat.client)
    for path in ("/account/", "/account/sign-up/", seat.game.player.get_absolute_url()):
        page = seat.client.get(path).text
        assert "&lt;b id=&quot;x&quot;&gt;{{ 1 }}" in page
        assert "<b id" not in page


@given(st.text(max_size=12))
def test_tidying_is_final_and_keeps_the_key(typed):
    try:
        name = tidy_name(typed)
    except ValidationError:
        return
    assert tidy_name(name) == name
    assert name_key(name) == name_key(typed) != ""
