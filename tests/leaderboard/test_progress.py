import pytest

from games import leaderboard, play
from games.deals import dealing
from games.engine import rules_for
from games.engine.catalogue import GAMES
from games.engine.deals import LAST_DEAL
from games.models import DealAnalysis, Player
from tests.deals.marks import mark

from .wins import deal_of, guest, new_deal, words

MAP = "/eight-off/progress/"


def states(response):
    return {number: state for number, state, *_ in response.context["cells"] if state != "unplayed"}


def test_the_map_marks_each_deal_and_names_the_first_unsolved(referee):
    ada, deals = guest(), {number: new_deal(number=number) for number in (1, 3, 4, 5, 6, 150, 32_001)}
    mark(ada, deals[3])
    for number in (1, 3, 150, 32_001):
        referee.win(ada, deal=deals[number])
    mark(ada, deals[1])
    referee.win(ada, deal=deals[1])
    referee.lose(ada, deal=deals[4])
    referee.win(ada, deal=deals[5], kings_only=True)
    referee.win(deal=deals[6])
    for number, options in ((2, ""), (7, "kings-only=1")):
        DealAnalysis.objects.create(
            key=number, variant="eight-off", options=options, number=number, verdict="impossible"
        )

    response = ada.client.get(MAP)

    assert states(response) == {1: "won", 2: "impossible", 3: "assisted", 4: "tried"}
    assert "You have won 3 of the first 32,000 deals. With help: 1." in words(response)
    assert "Continue at #4" in words(response)
    assert [block.won for block in response.context["hundreds"]][:3] == [2, 1, 0]
    assert [block.won for block in response.context["thousands"]] == [3] + [0] * 31
    assert states(ada.client.get(MAP, {"at": "#32,050"})) == {32_001: "won"}
    stern = ada.client.get(MAP, {"kings-only": 1})
    assert states(stern) == {5: "won", 7: "impossible"}
    assert stern.context["unsolved_url"] == "/eight-off/1/?kings-only=1"


@pytest.mark.parametrize("variant", GAMES)
def test_a_newcomer_sees_an_empty_map_and_is_not_stored(db, client, variant):
    assert "You have won 0 of the first 32,000" in words(client.get(f"/{variant}/progress/"))
    assert not Player.objects.exists()


def test_the_map_ends_with_the_last_deal(db, client):
    assert client.get(MAP, {"at": LAST_DEAL}).context["cells"][-1][0] == LAST_DEAL
    assert client.get(MAP, {"at": LAST_DEAL + 1}).status_code == 400


def test_the_best_on_a_deal_is_the_shortest_without_help_under_those_options(referee):
    ada, deal = guest(), deal_of()
    assert leaderboard.best_on_deal(Player(), deal, "") is leaderboard.best_on_deal(ada, deal, "") is None
    _, best = referee.win(ada, detours=2), referee.win(ada, detours=1)
    mark(ada, deal)
    referee.win(ada)
    stern = referee.win(ada, kings_only=True)
    assert [leaderboard.best_on_deal(ada, deal, options) for options in ("", "kings-only=1")] == [best, stern]


def test_a_player_goes_in_order_from_deal_1_or_after_a_number_just_before(referee):
    ada, rules = guest(), rules_for("eight-off")
    referee.lose(ada, deal=new_deal(number=700))
    referee.lose(ada, "bakers-game", deal=new_deal("bakers-game", number=9))
    deals = [dealing.numbered(rules, number) for number in (1, 10, 699, 701, 720, 721)] + [new_deal()]
    going = [deal.number for deal in deals if leaderboard.is_going_in_order(play.open_deal(ada, deal, rules))]
    assert going == [1, 701, 720]
