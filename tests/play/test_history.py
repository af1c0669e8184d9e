"""Undo, redo and restart, and the log that they rest on."""

import random
from functools import reduce

import pytest

from games import play
from games.deals import dealing
from games.engine import legal_moves, rules_for
from games.formats.notation import walk
from games.models import Game, Player
from tests.positions import EVERY_RULES, arranged, rules_id
from tests.seat import Seat, board_url

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("rules", EVERY_RULES, ids=rules_id)
def test_undo_and_redo_restore_exactly_and_the_log_replays_to_the_snapshot(rules):
    chance = random.Random(rules_id(rules))
    game = play.open_deal(Player(guest_key="x"), dealing.numbered(rules, chance.randrange(1, 10**6)), rules)
    states, at = [(game.position, 0, game.score)], 0
    for version in range(1, 31):
        choices = ["move"] * 5 * bool(legal_moves(game.position)) + ["undo"] * 2 * (at > 0)
        choices += ["redo"] * (at < len(states) - 1)
        match choices and chance.choice(choices):
            case "move":
                text = str(chance.choice(legal_moves(game.position)))
                steps = play.move(game, text, autoplay=chance.random() < 0.7)
                states[at + 1 :] = [(steps[-1].after, states[at][1] + len(steps), game.score)]
                at += 1
            case "undo":
                play.undo(game)
                at -= 1
            case "redo":
                play.redo(game)
                at += 1
            case _:
                break
        game = Game.objects.get(pk=game.pk)
        assert (game.position, game.moves, game.score, game.version) == (*states[at], version)
        replayed = walk(game.move_text(), game.opening)
        assert [game.opening, *(step.after for step in replayed)][-1] == game.position
        assert len(replayed) == game.moves
        if game.scoring:
            score = reduce(game.scoring.add, replayed, game.scoring.opening(game.opening))
            assert (game.score, game.carry) == score


def test_one_undo_takes_back_a_move_with_its_automatic_moves_and_none_follow_it():
    seat = Seat(board_url(arranged(rules_for("freecell"), "2D AD 9S", "AH", fill=True)))
    dealt = seat.piles
    assert dealt["2"] == ["AH"]
    assert seat.play("1a").piles["hd"] == ["AD", "2D"]
    assert seat.game.moves > 3
    assert (seat.play("undo").piles, seat.game.moves, seat.game.undos) == (dealt, 0, 1)


def test_autoplay_can_be_turned_off():
    seat = Seat(board_url(arranged(rules_for("freecell"), "AD 9S", fill=True)), autoplay=False)
    assert (seat.play("1a").piles["1"], seat.game.moves) == (["AD"], 1)


def test_undo_turns_a_card_face_down_again():
    seat = Seat(board_url(arranged(rules_for("klondike"), "QC|8S", "9H", fill=True)), autoplay=False)
    assert seat.play("12").piles["1"] == ["QC"]
    assert seat.state["words"].endswith("Turned up the queen of clubs.")
    assert seat.play("undo").piles["1"] == ["8S"]
    assert "QC" not in seat.html


def test_a_new_move_after_undo_drops_what_could_be_redone():
    seat = Seat().play("2a 2b 2c undo undo 3d")
    assert (seat.game.move_text(), seat.game.log.count()) == ("2a 3d", 2)
    assert "redo" not in seat.state["allowed"]


@pytest.mark.parametrize("kind", ["number", "shuffle", "deck"])
def test_restart_deals_the_same_cards(kind):
    rules = rules_for("klondike")
    deal = {
        "number": lambda: dealing.numbered(rules, 7),
        "shuffle": lambda: dealing.secret_shuffle(rules, dealing.random_token()),
        "deck": lambda: dealing.from_cards(rules, dealing.shuffled(9)),
    }[kind]()
    seat = Seat(deal.url())
    dealt, drawn = seat.piles, seat.play("sw sw").piles
    assert seat.play("restart").piles == dealt
    assert seat.play("sw sw").piles == drawn
    assert seat.game.attempt == 1
