import pytest

from games import play
from games.models import Game, PlayedMove, SolvedCount, SolvedDeal, Win
from tests.deals.marks import mark
from tests.lines import WINS
from tests.seat import Seat

from .wins import DEAL, LINE, MOVES, RANKING, deal_of, guest, listed, words

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("variant", "number"), [("klondike", 3), ("forty-thieves", 4), ("freecell", 1)])
def test_a_guests_win_is_listed_at_once_and_its_replay_ends_with_every_card_home(variant, number):
    seat = Seat(f"/{variant}/{number}/").play(WINS[variant, number])
    (solved,) = listed("/leaderboard/")
    assert (solved.number, solved.players, solved.moves) == (number, 1, seat.game.moves)
    assert seat.game.player.name in words(seat.client.get("/leaderboard/"))
    end = seat.client.get(solved.fewest.get_absolute_url(), {"at": solved.moves})
    assert end.context["line"]["position"].is_won


def test_no_post_can_claim_a_win_a_time_or_a_count(clock):
    claims = {"status": "won", "won": 1, "moves": 1, "elapsed_ms": 1, "time": 1, "undos": 0, "timed": 1}
    seat = Seat(DEAL)
    first, *rest = LINE.split()
    seat.post(move=first, **claims)
    assert seat.post(do="win", **claims).status_code == 400
    assert seat.post(do="finish", **claims).status_code == 422
    for address in ("/leaderboard/", RANKING, "/leaderboard/players/", "/daily/"):
        assert seat.client.post(address, claims).status_code == 405
    assert not Win.objects.exists()
    seat.play("undo redo")
    for move in rest:
        clock.advance(seconds=2)
        seat.post(move=move, attempt=7, **claims)
    win = Win.objects.get()
    assert (win.moves, win.elapsed_ms, win.game.undos, win.game.attempt) == (MOVES, 2000 * len(rest), 1, 1)


def test_two_racing_last_moves_record_one_win(referee):
    game, last = referee.almost_win(guest())
    rival = Game.objects.get(pk=game.pk)
    play.move(game, last)
    with pytest.raises(play.Stale):
        play.move(rival, last)
    assert (Win.objects.count(), SolvedDeal.objects.get().players) == (1, 1)
    assert {tally.deals for tally in SolvedCount.objects.all()} == {1}


def test_a_win_counts_once_through_reload_undo_and_removal():
    seat = Seat(DEAL).play(LINE)
    for action in ("undo", "redo", "restart", "finish", "give-up"):
        assert seat.post(do=action).status_code == 422
    seat.client.get(seat.state["url"])
    seat.client.post(seat.state["url"] + "remove/")
    assert seat.game.removed
    assert listed(RANKING) == [Win.objects.get()]


def test_a_pause_cannot_be_played_through_to_a_win(referee, clock):
    game, last = referee.almost_win(guest())
    before_pause = Game.objects.get(pk=game.pk)
    play.pause(game)
    with pytest.raises(play.Refused, match="paused"):
        play.move(game, last)
    with pytest.raises(play.Stale):
        play.move(before_pause, last)
    assert not Win.objects.exists()
    clock.advance(hours=1)
    play.resume(game)
    play.move(game, last)
    assert Win.objects.get().elapsed_ms == 16_000


@pytest.mark.parametrize("damage", [{"text": "88"}, {"text": "nonsense"}, {"text": ""}])
def test_a_game_whose_log_does_not_replay_is_not_listed(referee, caplog, damage):
    game, last = referee.almost_win(guest())
    PlayedMove.objects.filter(game=game, ply=3).update(**damage)
    play.move(game, last)
    assert not Win.objects.exists()
    assert "does not replay" in caplog.text


def test_a_win_faster_than_a_person_is_listed_but_has_no_rank_by_time(referee):
    machine = referee.win(pace=0.149)
    assert listed("/leaderboard/")[0].fastest is None
    assert listed("/leaderboard/?sort=time") == []
    person = referee.win(pace=0.15)
    assert listed(RANKING) == [machine, person]
    assert listed(RANKING + "?sort=time") == [person]
    assert listed("/leaderboard/")[0].fastest == person


def test_each_player_has_one_best_entry_by_moves_and_one_by_time(referee):
    ada = guest()
    quick, short = referee.win(ada, detours=2, pace=1), referee.win(ada, pace=5)
    referee.win(ada, pace=9)
    rival = referee.win(detours=1, pace=2)
    assert listed(RANKING) == [short, rival]
    assert listed(RANKING + "?sort=time") == [quick, rival]
    (solved,) = listed("/leaderboard/")
    assert (solved.players, solved.fewest, solved.fastest) == (2, short, quick)
    assert "attempt 2 · 0 undos" in words(ada.client.get(RANKING))


def test_options_rank_apart_and_players_are_ranked_by_distinct_deals(referee):
    ada, bob = guest(), guest()
    usual, stern = referee.win(ada), referee.win(ada, kings_only=True)
    second = referee.win(bob)
    assert [(tally.player, tally.deals) for tally in listed("/leaderboard/players/")] == [(ada, 1), (bob, 1)]
    referee.win(bob, "bakers-game")
    assert listed(RANKING) == [usual, second]
    assert listed(RANKING + "?kings-only=1") == [stern]
    assert [(tally.player, tally.deals) for tally in listed("/leaderboard/players/")] == [(bob, 2), (ada, 1)]
    assert [tally.player for tally in listed("/leaderboard/players/?game=bakers-game")] == [bob]


def test_help_outlives_an_attempt_and_ranks_apart_but_an_earlier_win_keeps_its_rank(referee):
    ada = guest()
    honest = referee.win(ada, detours=1)
    mark(ada, deal_of())
    referee.lose(ada)
    helped = referee.win(ada)
    assert listed(RANKING) == [honest]
    assert listed(RANKING + "?assisted=yes") == [helped]
    assert [tally.deals for tally in listed("/leaderboard/players/?assisted=yes")] == [1]
