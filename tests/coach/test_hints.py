import pytest

from games.coach import searches
from games.coach.lines import described
from games.coach.searches import Allowance
from games.engine import TURN, deal, play, rules_for
from games.formats import write_moves
from games.models import Analysis, Assistance, Deal, Game, Job, Player, Worker
from games.solver import solve
from tests.coach.asking import answer, ask
from tests.coach.games import LOSING_FREECELL
from tests.seat import Seat


def lost_seat():
    number, moves, _ = LOSING_FREECELL
    return Seat(f"/freecell/{number}/").play(moves)


@pytest.mark.parametrize("autoplay", [True, False])
def test_hint_after_hint_wins_on_one_search(coach, autoplay):
    seat = Seat("/freecell/617/", autoplay=autoplay)
    seat.play(answer(seat, coach)["move"])
    while seat.state["status"] == "playing":
        seat.play(ask(seat)["move"])
    assert seat.game.win.assisted
    assert Job.objects.count() == 1


def test_a_hint_before_the_first_move_marks_the_deal_and_begins_no_game(coach):
    reply = answer(Seat(), coach)
    assert reply["words"].startswith("Move the ")
    assert "hidden" not in reply["words"]
    assert Assistance.objects.get().reason == "hint"
    assert not Game.objects.exists()


def test_a_hint_warns_when_autoplay_would_leave_its_line(coach):
    opening = deal(rules_for("klondike"), 3)
    # An ace lies ready, and this line leaves it there for two moves.
    moves = (TURN, TURN, *solve(play(play(opening, TURN), TURN)).moves)
    Analysis.objects.create(**described(opening), verdict="winnable", line=write_moves(moves, opening))
    assert "switch off autoplay" in ask(Seat("/klondike/3/"), "peek")["words"]
    assert "autoplay" not in ask(Seat("/klondike/3/", autoplay=False), "peek")["words"]


def test_a_result_is_shared_but_only_with_those_who_ask(coach):
    first, second = answer(Seat(), coach), Seat()
    assert ask(second, method="get")["state"] == "refused"
    assert "data-move" not in second.client.get("/freecell/617/?ask=hint").text.split('class="coach')[1]
    Worker.objects.all().delete()
    assert ask(second)["move"] == first["move"]
    assert Assistance.objects.count() == 2


def test_a_lost_game_goes_back_to_the_last_winnable_position(coach):
    seat = lost_seat()
    assert "Back to the last winnable position" in answer(seat, coach)["words"]
    way_back = answer(seat, coach, "rewind")
    assert 'name="back-to" value="3"' in way_back["html"]
    seat.post(**{"back-to": "3"})
    assert (seat.game.ply, seat.game.undos) == (3, 1)
    assert answer(seat, coach)["state"] == "winnable"


@pytest.mark.parametrize("ply", ["6", "-1", "x", "9" * 5000])
def test_there_is_no_going_back_to_what_is_not_behind(coach, ply):
    assert lost_seat().post(**{"back-to": ply}).status_code == 422


def test_an_impossible_deal_has_no_way_back(coach):
    seat = Seat("/freecell/11982/")
    assert "This deal is impossible" in answer(seat, coach)["words"]
    assert "impossible from the start" in answer(seat.play("1a"), coach, "rewind")["words"]


def test_a_search_that_runs_out_guesses_and_offers_to_look_longer(coach, monkeypatch):
    monkeypatch.setattr(searches, "BRIEF", Allowance(0))
    monkeypatch.setattr(searches, "EFFORTS", (Allowance(9, 1), Allowance(9, 1), Allowance(9)))
    seat = Seat()
    for question in ("hint", "longer"):
        reply = answer(seat, coach, question)
        assert reply["state"] == "unknown"
        assert all(words in reply["words"] for words in ("does not know", "A guess: Move", "Look longer"))
    assert answer(seat, coach, "longer")["state"] == "winnable"


def test_guesses_never_repeat_a_position(coach, monkeypatch):
    monkeypatch.setattr(searches, "BRIEF", Allowance(0))
    monkeypatch.setattr(searches, "EFFORTS", (Allowance(0),))
    seat = Seat("/klondike/4/?draw=3")
    for _ in range(40):
        if not (move := answer(seat, coach, "peek").get("move")):
            break
        seat.play(move)
    snapshots = list(seat.game.log.values_list("snapshot", flat=True))
    assert len(set(snapshots)) == len(snapshots) > 5


def test_the_lamp_follows_each_move_and_marks_the_deal(coach):
    number, moves, lost_at = LOSING_FREECELL
    seat = Seat(f"/freecell/{number}/")
    lights = [answer(seat.play(move), coach, "lamp") for move in moves.split()]
    assert [light["state"] for light in lights].index("impossible") == lost_at - 1
    assert not any("move" in light for light in lights)
    assert Assistance.objects.count() == 1


def test_an_answer_about_an_older_position_is_not_given(coach):
    seat = lost_seat()
    answer(seat, coach)
    old_version = seat.state["version"]
    seat.play("restart")
    assert ask(seat, method="get", version=old_version)["status"] == 409
    assert ask(seat, method="get")["state"] == "refused"


def test_a_paused_game_gets_no_hint(coach):
    seat = Seat().play("3a")
    answer(seat, coach)
    seat.play("pause")
    assert "paused" in ask(seat)["words"]
    assert "move" not in ask(seat, method="get")


def test_without_a_worker_the_coach_is_away_and_nothing_is_marked(db):
    seat = Seat()
    reply = ask(seat)
    assert (reply["state"], "The coach is away" in reply["words"]) == ("away", True)
    assert not any(model.objects.exists() for model in (Job, Assistance, Player, Deal))
    seat.play("3a")


def test_a_hint_asked_while_the_worker_compiles_says_so_and_arrives(coach):
    Worker.objects.update(compiled=["klondike"])
    seat = Seat()
    assert "warming up" in ask(seat)["words"]
    coach.work()
    assert ask(seat, method="get")["state"] == "winnable"


def test_without_javascript_the_page_refreshes_until_the_hint_is_there(coach, client):
    waiting = client.post("/coach/freecell/number/1/?cells=3", {"ask": "hint"}, follow=True)
    assert 'http-equiv="refresh"' in waiting.text
    coach.work()
    page = client.get(waiting.redirect_chain[-1][0]).text
    assert 'http-equiv="refresh"' not in page
    assert "Play it" in page


def test_bad_questions_and_other_players_games_are_refused(coach, client):
    seat = Seat().play("3a")
    assert "no question “x”" in ask(seat, "x")["words"]
    assert client.post(seat.state["url"] + "coach/").status_code == 404
    assert client.post("/coach/freecell/number/0/").status_code == 404


def test_only_the_first_hint_says_that_it_marks_the_deal(coach):
    seat = Seat()
    first = answer(seat, coach)
    assert "now counts as played with help" in first["words"]
    assert "now counts" not in answer(seat.play(first["move"]), coach)["words"]


@pytest.mark.parametrize(
    ("address", "moves", "offers"), [("/freecell/11982/", "1a", False), (None, None, True)]
)
def test_a_lost_lamp_offers_the_way_back_unless_the_deal_was_impossible(coach, address, moves, offers):
    seat = Seat(address).play(moves) if address else lost_seat()
    reply = answer(seat, coach, "lamp")
    assert (reply["state"], 'value="rewind"' in reply["html"]) == ("impossible", offers)


def test_a_deal_that_a_longer_look_proves_impossible_stays_so(coach, monkeypatch):
    monkeypatch.setattr(searches, "BRIEF", Allowance(0))
    monkeypatch.setattr(searches, "EFFORTS", (Allowance(0), Allowance(9)))
    seat = Seat("/freecell/11982/")
    assert [answer(seat, coach, question)["state"] for question in ("hint", "longer")] == [
        "unknown",
        "impossible",
    ]
    assert "This deal is impossible" in Seat("/freecell/11982/").html
