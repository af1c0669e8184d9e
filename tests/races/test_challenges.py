import re
from io import BytesIO

import pytest
from django.test import Client
from PIL import Image

from games.accounts import personal_data
from games.models import Challenge, Player, Win
from games.races import challenges
from tests.lines import WINS
from tests.markup import collapsed
from tests.seat import Seat

pytestmark = pytest.mark.django_db
LINE = WINS["eight-off", 2]


def win_in(detours, client=None):
    """Each detour adds two moves."""
    return Seat("/eight-off/2/", client).play("2h " + "be eb " * detours + LINE.partition(" ")[2])


def is_ahead(html):
    assert ("You are ahead" in html) != bool(re.search("is ahead of you|They are ahead", html))
    return "You are ahead" in html


@pytest.fixture
def challenger():
    seat = win_in(2)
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
    assert f"Their best: <b>{challenger.game.moves} moves" in friend.html
    assert "You are ahead" in friend.play(LINE).html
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


def test_the_table_the_end_panel_and_the_page_compare_each_players_best(challenger, client):
    client.post(challenger.link)
    sender, fewest = challenger.client, challenger.game.moves - 4
    # Who plays, with how many detours; whether they then lead; and their rival's best, over the fewest.
    games = [(client, 1, True, 4), (client, 3, True, 4), (sender, 4, False, 2), (sender, 0, True, 2)]
    for player, detours, leads, rivals in [*games, (client, 1, False, 0)]:
        panel = win_in(detours, player).html
        table, page = Seat("/eight-off/2/", player).html, collapsed(player.get(challenger.link).text)
        assert [is_ahead(html) for html in (panel, table, page)] == [leads] * 3
        assert ("Try again" in panel) != leads
        assert [f"Their best: <b>{fewest + rivals} moves" in html for html in (panel, table)] == [True] * 2
    assert f": {fewest} moves in" in collapsed(Client().get(challenger.link).text)


def test_the_challenge_last_taken_up_is_the_one_played(challenger, client):
    other = win_in(1)
    for seat in (challenger, other, challenger):
        client.post(challenges.link_to(seat.game.win))
        assert f"Their best: <b>{seat.game.moves} moves" in Seat("/eight-off/2/", client).html


def test_later_visitors_push_no_winner_off_the_page(challenger, client):
    client.post(challenger.link)
    winner, win = win_in(0, client).game.player, challenger.game.win
    for number in range(challenges.MOST_SHOWN + 1):
        challenges.take_up(win, Player.objects.create(name=f"v{number}", name_key=f"v{number}"))
    entries = challenges.entries(win, Player.objects.get(name="v0"))
    assert [entry.player.name for entry in entries[:3]] == [winner.name, win.player.name, "v0"]
    assert f"{winner}</bdi> is ahead" in collapsed(challenger.client.get(challenger.link).text)


def test_an_unbelievable_time_breaks_no_tie(challenger, client):
    client.post(challenger.link)
    win = win_in(2, client).game.win
    Win.objects.update(timed=True, elapsed_ms=60_000)
    Win.objects.filter(pk=win.pk).update(timed=False, elapsed_ms=1)
    assert not is_ahead(collapsed(client.get(challenger.link).text))


def test_a_name_in_any_script_is_in_the_title_and_leaves_the_picture_whole(challenger, client):
    before = client.get(challenger.link + "picture.png").content
    Player.objects.update(name='花子 "Юля" <b>')
    assert 'content="花子 &quot;Юля&quot; &lt;b&gt; won at' in collapsed(client.get(challenger.link).text)
    assert client.get(challenger.link + "picture.png").content == before
