"""No field of any page, however it is filled, is the server's fault."""

import pytest

from games.models import Win
from tests.lines import WINS
from tests.seat import Seat

pytestmark = pytest.mark.django_db

FIELDS = (
    "carry confirm dealt late minutes only ply post shuffle title was "
    "ask assisted at attempt back-to board cards cells difficulty do download game hand kept move moves name "
    "next number numbering page period pick scoring sort text username version wanted winnable"
)
PAGES = (
    "/ /play/ /freecell/ /klondike/rules/ /freecell/1/ /settings/ /settings/deals/ /games/ /account/ "
    "/account/sign-up/ /account/sign-in/ /leaderboard/ /leaderboard/players/ /leaderboard/eight-off/2/ "
    "/daily/ /analysis/ /analysis/freecell/number/1/ /coach/freecell/number/1/ /decks/ /decks/play/ /pairs/ "
    "/races/ /puzzles/ /pyramid/learn/ /spider/progress/ /tripeaks/1/ {game}again/ "
    "/boards/ /export/freecell/number/1/ /export/freecell/number/1/steps/ {game} {game}review/ {replay}"
)


@pytest.mark.slow
@pytest.mark.parametrize("value", ["\0", "9" * 30, "-1", "<i>²"], ids=["nul", "huge", "negative", "markup"])
def test_a_bad_value_is_refused_or_ignored_and_stays_text(value):
    seat = Seat("/eight-off/2/").play(WINS["eight-off", 2])
    faults, seat.client.raise_request_exception = [], False
    for page in PAGES.format(game=seat.state["url"], replay=Win.objects.get().get_absolute_url()).split():
        for field in FIELDS.split():
            for send in (seat.client.get, seat.client.post):
                response = send(page, {"version": "0", field: value})
                if response.status_code == 500 or "<i>²" in response.text:
                    faults.append((page, field, send.__name__))
    assert faults == []
