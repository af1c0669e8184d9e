import re
from io import BytesIO

import pytest
from django.test import Client
from PIL import Image

from games.accounts import personal_data
from games.models import Challenge, Win
from games.races import challenges
from tests.lines import WINS
from tests.markup import collapsed
from tests.seat import Seat

pytestmark = pytest.mark.django_db
LINE = WINS["eight-off", 2]


@pytest.fixture
def challenger():
    seat = Seat("/eight-off/2/").play("2h be eb " + LINE.partition(" ")[2])
    seat.link = re.search(r'href="(/challenges/[^"]+)"', seat.html)[1]
    return seat


def test_a_challenge_is_taken_beaten_and_seen_by_both(challenger, client):
    page = collapsed(client.get(challenger.link).text)
    assert (
        challenger.game.player.name in page,
        f"{challenger.game.moves} moves" in page,
        "data-card" in page,
    ) == (True, True, False)
    assert client.post(challenger.link).url == client.post(challenger.link).url == "/eight-off/2/"
    friend = Seat("/eight-off/2/", client)
    assert f"To beat: <strong>{challenger.game.moves} moves" in friend.html
    assert "You beat" in friend.play(LINE).html
    assert all(
        words in collapsed(client.get(challenger.link).text)
        for words in ("You are ahead", "Send your answer")
    )
    assert f"{friend.game.player}</bdi> is ahead" in collapsed(challenger.client.get(challenger.link).text)
    lobby = collapsed(challenger.client.get("/").text)
    assert (challenger.link in lobby, f"{friend.game.player}</bdi> leads" in lobby) == (True, True)
    assert Challenge.objects.count() == 1


def test_the_challengers_pace_is_progress_alone(challenger):
    pace = challenges.pace_of(Win.objects.get())
    assert (pace[0], pace[-1], sorted(pace)) == ((0, 0), (challenger.game.moves, 100), pace)


def test_the_link_has_a_picture_and_cannot_be_guessed(challenger):
    page = collapsed(Client().get(challenger.link).text)
    picture = Client().get(re.search(r'og:image" content="([^"]+)"', page)[1])
    assert Image.open(BytesIO(picture.content)).size == (1200, 630)
    assert Client().get(f"/challenges/{Win.objects.get().pk}/{'0' * 12}/").status_code == 404


def test_a_challenge_goes_with_its_sender(challenger, client):
    client.post(challenger.link)
    personal_data.erase(challenger.game.player)
    assert (client.get(challenger.link).status_code, Challenge.objects.count()) == (404, 0)
