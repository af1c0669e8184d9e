"""Where cards are hidden, the coach uses only what the player has seen, until they ask it to look."""

import pytest

from games.coach import advice
from games.engine import TURN, Kind, Move, Pile
from games.formats.snapshot import pack
from games.models import Analysis, Game, Job, Player
from games.solver import odds
from tests.coach.asking import answer, ask
from tests.coach.players import lost_by_fair_hints
from tests.seat import Seat
from tests.solver.test_odds import reshuffled

SAYS_FAIR, SAYS_PEEKED = "only the cards that you have seen", "looked at hidden cards"


def followed(seat, coach):
    """Each hint, which is then played, until one gives no move."""
    while seat.state["status"] == "playing":
        yield (reply := answer(seat, coach))
        if "move" not in reply:
            return
        seat.play(reply["move"])


def lost_with_cards_face_down(coach):
    return lost_by_fair_hints("klondike", coach, lambda seat: any(seat.game.position.face_down), draw=3)


def test_a_hint_is_fair_says_so_once_and_offers_to_look(coach):
    seat = Seat("/klondike/3/")
    first = answer(seat, coach)
    second = answer(seat.play(first["move"]), coach)
    assert [(each["state"], SAYS_FAIR in each["words"]) for each in (first, second)] == [
        ("fair", True),
        ("fair", False),
    ]
    assert 'value="peek"' in second["html"]
    assert not Analysis.objects.exists()
    looked = answer(seat, coach, "peek")
    assert (looked["state"], SAYS_PEEKED in looked["words"]) == ("winnable", True)
    assert answer(seat, coach)["state"] == "fair"


@pytest.mark.parametrize("stored", [{}, {"hints": "fair"}])
def test_settings_stored_when_peeking_was_the_default_give_fair_hints(coach, stored):
    seat = Seat("/klondike/3/").play("sw")
    Player.objects.update(preferences={"felt": "wine"} | stored)
    assert answer(seat, coach)["state"] == "fair"


def test_a_choice_of_hidden_cards_is_kept(coach):
    seat = Seat("/klondike/3/")
    seat.client.post("/settings/", {"hints": "all", "only": "hints"})
    seat.client.post("/settings/", {"felt": "wine", "only": "felt"})
    assert SAYS_PEEKED in answer(seat, coach)["words"]
    assert answer(seat.play("sw"), coach, "lamp")["state"] == "winnable"


@pytest.mark.parametrize("game", ["klondike", "spider", "canfield", "gaps"])
def test_unseen_cards_change_neither_the_hint_nor_the_lamp(coach, game):
    seat, replies = Seat(f"/{game}/3/", autoplay=False), []
    seat.play(answer(seat, coach)["move"])
    for position in (seat.game.position, reshuffled(seat.game.position, False, 1)):
        Job.objects.all().delete()
        Game.objects.update(snapshot=pack(position))
        replies.append([answer(seat, coach, question)["html"] for question in ("hint", "lamp")])
    assert replies[0] == replies[1]
    assert 'data-state="fair"' in replies[0][1]


def test_a_run_of_draws_is_one_hint_with_its_reason(coach):
    seat = Seat("/klondike/5/?draw=3", autoplay=False).play("1h")
    assert "Press the stock 8 times. The aim is to see what it holds." in answer(seat, coach)["words"]
    during = ask(seat.play("sw"))["words"]
    assert ("Press the stock 7 times." in during, "Your chance" in during) == (True, False)
    after = answer(seat.play(" ".join(["sw"] * 7)), coach)
    best = odds.choices(seat.game.position, stock_seen=True)[0]
    assert f"Your chance of winning: {advice.in_ten(best.chance)}." in after["words"]


@pytest.mark.slow
def test_hints_win_without_claiming_to_have_seen_what_the_player_has_too(coach):
    seat = Seat("/klondike/30661/")
    replies = list(followed(seat, coach))
    assert seat.state["status"] == "won"
    assert {reply["state"] for reply in replies} == {"fair", "winnable"}
    assert not any(SAYS_PEEKED in reply["words"] for reply in replies)
    assert all("The aim is" in reply["words"] for reply in replies if "draws" in reply)


def test_a_dead_game_offers_a_new_deal_and_a_way_back_that_looks_at_no_card(coach):
    seat = lost_with_cards_face_down(coach)
    last = answer(seat, coach)
    assert last["state"] == answer(seat, coach, "lamp")["state"] == "dead"
    assert 'href="/klondike/?draw=3"' in last["html"]
    assert 'value="rewind"' in last["html"]
    way_back = answer(seat, coach, "rewind")
    assert not Analysis.objects.exists()
    found = Job.objects.get(kind="way_back").answer
    assert f'name="back-to" value="{found["ply"]}"' in way_back["html"]
    seat.post(**{"back-to": found["ply"]})
    assert ask(seat)["move"] == found["line"].split()[0]
    assert Job.objects.get(kind="fair_hint").answer["line"] == found["line"]


@pytest.mark.slow
def test_after_looking_the_way_back_looks_too(coach):
    seat = lost_with_cards_face_down(coach)
    assert answer(seat, coach, "peek")["state"] == "impossible"
    answer(seat, coach, "peek-rewind")
    assert "first_lost" in Job.objects.get(kind="way_back").answer


def test_no_hint_brings_back_the_card_that_has_just_gone_home(coach, monkeypatch):
    seat = Seat("/klondike/5/?draw=3", autoplay=False).play("1h")
    home = next(pile for pile in seat.game.rules.piles_of[Kind.FOUNDATION] if seat.game.position.cards(pile))
    back = Move(home, Pile(Kind.COLUMN))
    monkeypatch.setattr(
        odds, "choices", lambda *_, **__: [odds.Choice((move,), 0.5) for move in (back, TURN)]
    )
    assert answer(seat, coach)["move"] == "sw"
    assert not advice.takes_back(seat.play("sw").game, back)
