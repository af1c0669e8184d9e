"""Stepping through a stored game: every move is found, and no step replays the game."""

from games import play
from games.formats.notation import walk
from games.play import history
from tests.leaderboard.conftest import referee
from tests.leaderboard.wins import DEAL, guest
from tests.seat import Seat
from tests.work import calls_made

__all__ = ["referee"]


def test_each_move_is_found_with_the_positions_around_it(referee):
    game = referee.win(detours=2).game
    steps = walk(game.move_text(), game.opening)
    assert game.moves > game.ply
    assert [history.step_at(game, number) for number in range(1, game.moves + 1)] == steps


def test_undone_moves_are_not_stepped_through(db):
    seat = Seat(DEAL).play("2h 4a 6e undo")
    game = seat.game
    play.give_up(game)
    node = seat.client.get(f"/games/{game.key}/review/?at=99").context["node"]
    assert (node.depth, node.position) == (game.moves, game.position)


def test_a_step_does_no_more_work_in_a_long_game(referee):
    def work(detours):
        player = guest()
        win, client = referee.win(player, detours=detours), player.client
        url = f"/replays/{win.pk}/?at={win.moves - 60}"
        assert client.get(url).status_code == 200
        return calls_made(lambda: client.get(url, headers={"HX-Request": "true"}))

    assert work(150) < 1.05 * work(0)
